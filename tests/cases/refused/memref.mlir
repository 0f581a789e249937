func.func @empty_group(%t: memref<30x1xf16>) {
  // expected-error @below {{cannot have an empty group}}
  %r = memref.expand_shape %t [[0, 1], []] output_shape [5, 6]
      : memref<30x1xf16> into memref<5x6xf16>
  return
}

// -----

func.func @negative_output_size(%t: memref<?xf16>) {
  // expected-error @below {{cannot have negative output sizes}}
  %r = memref.expand_shape %t [[0, 1]] output_shape [-5, 6]
      : memref<?xf16> into memref<?x6xf16>
  return
}

// -----

func.func @unknown_size_into_rank_0(%m: memref<?xf16>) {
  // expected-error @below {{needs known sizes to go with rank 0}}
  %r = memref.collapse_shape %m [] : memref<?xf16> into memref<f16>
  return
}

// -----

func.func @reshape_into_another_space(%m: memref<6xf16>, %shape: memref<2xindex>) {
  // expected-error @below {{needs one memory space}}
  %r = memref.reshape %m(%shape) : (memref<6xf16>, memref<2xindex>) -> memref<2x3xf16, 5>
  return
}

// -----

func.func @subview_before_the_start(%m: memref<9xf16>) {
  // expected-error @below {{runs back to -1 in dimension 0}}
  %r = memref.subview %m[1] [3] [-1] : memref<9xf16> to memref<3xf16, strided<[-1], offset: 1>>
  return
}

// -----

func.func @view_larger_than_its_bytes(%m: memref<29xi8>, %i: index) {
  // expected-error @below {{needs 30 bytes}}
  %r = memref.view %m[%i][] : memref<29xi8> to memref<3x5xf16>
  return
}

// -----

func.func @update_without_a_column(%m: memref<3x5xi16>, %i: index) {
  // expected-error @below {{needs 2 indices}}
  %r = memref.generic_atomic_rmw %m[%i] : memref<3x5xi16> {
  ^bb0(%old: i16):
    memref.atomic_yield %old : i16
  }
  return
}

// -----

func.func @float_update_of_integers(%m: memref<i16>, %x: i16) {
  // expected-error @below {{must be a float}}
  %r = memref.atomic_rmw minnumf %x, %m[] : (i16, memref<i16>) -> i16
  return
}

// -----

func.func @tag_indices_for_a_stride(%m: memref<9xf16>, %tag: memref<2xi32>, %i: index) {
  // expected-error @below {{needs an index for each dimension}}
  memref.dma_start %m[%i], %m[%i], %i, %tag[%i, %i, %i]
      : memref<9xf16>, memref<9xf16>, memref<2xi32>
  return
}
