func.func @one_element(%m: memref<1x1xf16>) {
  %r = memref.collapse_shape %m [] : memref<1x1xf16> into memref<f16>
  return
}

func.func @reshape_within_a_space(%m: memref<6xf16, 5>, %shape: memref<2xindex>) {
  %r = memref.reshape %m(%shape) : (memref<6xf16, 5>, memref<2xindex>) -> memref<2x3xf16, 5>
  return
}

func.func @subview_back_to_the_start(%m: memref<9xf16>) {
  %r = memref.subview %m[2] [3] [-1] : memref<9xf16> to memref<3xf16, strided<[-1], offset: 2>>
  return
}

func.func @views_that_fit(%m: memref<30xi8>, %any: memref<?xi8>, %i: index) {
  %whole = memref.view %m[%i][] : memref<30xi8> to memref<3x5xf16>
  %packed = memref.view %m[%i][] : memref<30xi8> to memref<60xi4>
  %rows = memref.view %m[%i][%i] : memref<30xi8> to memref<?x64xf16>
  %of_any = memref.view %any[%i][] : memref<?xi8> to memref<64xf16>
  return
}

func.func @update_of_an_element(%m: memref<3x5xi16>, %i: index) {
  %r = memref.generic_atomic_rmw %m[%i, %i] : memref<3x5xi16> {
  ^bb0(%old: i16):
    memref.atomic_yield %old : i16
  }
  return
}

func.func @float_update(%m: memref<f16>, %x: f16) {
  %r = memref.atomic_rmw minnumf %x, %m[] : (f16, memref<f16>) -> f16
  return
}

func.func @strided_copy(%m: memref<9xf16>, %tag: memref<2xi32>, %i: index) {
  memref.dma_start %m[%i], %m[%i], %i, %tag[%i], %i, %i
      : memref<9xf16>, memref<9xf16>, memref<2xi32>
  return
}
