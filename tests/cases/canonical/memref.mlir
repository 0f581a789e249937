func.func @constant_sizes(%n: index) -> (memref<?x3x?xf32>, memref<?xf32, strided<[1], offset: ?>>, memref<?xf32>) {
  %two = arith.constant 2 : index
  %minus = arith.constant -1 : index
  %r0 = memref.alloc(%two, %n) {alignment = 16} : memref<?x3x?xf32>
  %r1 = memref.alloca(%two)[%n] : memref<?xf32, strided<[1], offset: ?>>
  %r2 = memref.alloc(%minus) : memref<?xf32>
  return %r0, %r1, %r2 : memref<?x3x?xf32>, memref<?xf32, strided<[1], offset: ?>>, memref<?xf32>
}

// -----

func.func @never_read(%x: f32, %old: memref<2xf32>, %i: index, %slot: memref<memref<f32>>) {
  %heap = memref.alloc() : memref<f32>
  memref.store %x, %heap[] : memref<f32>
  memref.dealloc %heap : memref<f32>
  %stack = memref.alloca() : memref<f32>
  memref.store %x, %stack[] : memref<f32>
  %grown = memref.realloc %old : memref<2xf32> to memref<4xf32>
  memref.store %x, %grown[%i] : memref<4xf32>
  %escapes = memref.alloc() : memref<f32>
  memref.store %escapes, %slot[] : memref<memref<f32>>
  return
}

// -----

// differs: MLIR erases both ops, and so leaks the old memory.
func.func @resized_and_freed(%old: memref<2xf32>) {
  %grown = memref.realloc %old : memref<2xf32> to memref<4xf32>
  memref.dealloc %grown : memref<4xf32>
  return
}

// -----

func.func @copies(%m: memref<4xf32>, %n: memref<5xf32>, %any: memref<?xf32>, %none: memref<0xf32>) {
  %vague = memref.cast %m : memref<4xf32> to memref<?xf32>
  %claimed = memref.cast %any : memref<?xf32> to memref<5xf32>
  memref.copy %m, %m : memref<4xf32> to memref<4xf32>
  memref.copy %any, %none : memref<?xf32> to memref<0xf32>
  memref.copy %vague, %any : memref<?xf32> to memref<?xf32>
  memref.copy %any, %vague : memref<?xf32> to memref<?xf32>
  memref.copy %claimed, %n : memref<5xf32> to memref<5xf32>
  return
}

// -----

func.func @scopes(%x: f32) -> f32 {
  %r = memref.alloca_scope -> (f32) {
    %y = arith.negf %x : f32
    memref.alloca_scope.return %y : f32
  }
  memref.alloca_scope {
    "demo.may_allocate"() : () -> ()
  }
  memref.alloca_scope {
    %m = memref.alloca() : memref<f32>
    "demo.use"(%m) : (memref<f32>) -> ()
  }
  return %r : f32
}

// -----

func.func @hoisted(%c: i1, %n: index) {
  scf.if %c {
    %k = "demo.size"() : () -> index
    memref.alloca_scope {
      %moves = memref.alloca(%n) : memref<?xf32>
      %stays = memref.alloca(%k) : memref<?xf32>
      "demo.use"(%moves, %stays) : (memref<?xf32>, memref<?xf32>) -> ()
    }
  }
  return
}

// -----

// differs: MLIR gives all the threads one buffer.
func.func @private_to_each_thread(%c: i1) {
  scf.if %c {
    memref.alloca_scope {
      "demo.may_allocate"() : () -> ()
      scf.forall (%i) in (4) {
        %m = memref.alloca() : memref<f32>
        "demo.use"(%m) : (memref<f32>) -> ()
      }
    }
  }
  return
}

// -----

func.func @past_casts(%m: memref<4xi32>, %unranked: memref<*xi32>, %i: index, %slot: memref<memref<?xi32>>) -> memref<?xi32> {
  %vague = memref.cast %m : memref<4xi32> to memref<?xi32>
  %ranked = memref.cast %unranked : memref<*xi32> to memref<?xi32>
  %x = memref.load %vague[%i] : memref<?xi32>
  %y = memref.atomic_rmw addi %x, %vague[%i] : (i32, memref<?xi32>) -> i32
  memref.store %y, %vague[%i] : memref<?xi32>
  memref.store %vague, %slot[] : memref<memref<?xi32>>
  memref.prefetch %vague[%i], read, locality<1>, data : memref<?xi32>
  memref.dma_start %vague[%i], %ranked[%i], %i, %vague[%i] : memref<?xi32>, memref<?xi32>, memref<?xi32>
  memref.dma_wait %vague[%i], %i : memref<?xi32>
  memref.dealloc %vague : memref<?xi32>
  return %ranked : memref<?xi32>
}

// -----

func.func @casts_in_a_row(%m: memref<4xf32>) -> (memref<?xf32>, memref<4xf32>, memref<4xf32>, memref<4xf32>, memref<4xf32>) {
  %unranked = memref.cast %m : memref<4xf32> to memref<*xf32>
  %r0 = memref.cast %unranked : memref<*xf32> to memref<?xf32>
  %r1 = memref.cast %unranked : memref<*xf32> to memref<4xf32>
  %far = memref.memory_space_cast %m : memref<4xf32> to memref<4xf32, 1>
  %r2 = memref.memory_space_cast %far : memref<4xf32, 1> to memref<4xf32>
  %aligned = memref.assume_alignment %m, 8 : memref<4xf32>
  %r3 = memref.assume_alignment %aligned, 8 : memref<4xf32>
  %r4 = memref.assume_alignment %aligned, 16 : memref<4xf32>
  return %r0, %r1, %r2, %r3, %r4 : memref<?xf32>, memref<4xf32>, memref<4xf32>, memref<4xf32>, memref<4xf32>
}

// -----

// differs: MLIR looks past the cast, and makes ops that do not verify.
func.func @sizes_that_cannot_hold(%m: memref<4xf32>, %n: memref<5xf32>, %four: memref<4xi8>) -> (memref<5xf32>, memref<5xf32>, memref<?x3xf32>, memref<?xf32>) {
  %vague = memref.cast %m : memref<4xf32> to memref<?xf32>
  memref.copy %vague, %n : memref<?xf32> to memref<5xf32>
  %r0 = memref.cast %vague : memref<?xf32> to memref<5xf32>
  %r1 = memref.subview %vague[0] [5] [1] : memref<?xf32> to memref<5xf32>
  %two = arith.constant 2 : index
  %r2 = memref.expand_shape %vague [[0, 1]] output_shape [%two, 3] : memref<?xf32> into memref<?x3xf32>
  %r3 = memref.view %four[%two][%two] : memref<4xi8> to memref<?xf32>
  return %r0, %r1, %r2, %r3 : memref<5xf32>, memref<5xf32>, memref<?x3xf32>, memref<?xf32>
}

// -----

func.func @reinterpreted(%m: memref<8xf32>, %n: index) -> (memref<8xf32>, memref<?xf32>) {
  %two = arith.constant 2 : index
  %vague = memref.cast %m : memref<8xf32> to memref<*xf32>
  %first = memref.reinterpret_cast %vague to offset: [0], sizes: [%n], strides: [1] : memref<*xf32> to memref<?xf32>
  %head = memref.subview %first[0] [4] [1] : memref<?xf32> to memref<4xf32>
  %r0 = memref.reinterpret_cast %head to offset: [0], sizes: [8], strides: [1] : memref<4xf32> to memref<8xf32>
  %r1 = memref.reinterpret_cast %m to offset: [0], sizes: [%two], strides: [1] : memref<8xf32> to memref<?xf32>
  return %r0, %r1 : memref<8xf32>, memref<?xf32>
}

// -----

// differs: MLIR takes equal types for equal strides, and drops the op.
!spread = memref<4xf32, strided<[?]>>
func.func @new_stride(%m: !spread, %stride: index) -> !spread {
  %r = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [%stride] : !spread to !spread
  return %r : !spread
}

// -----

func.func @parts(%m: memref<?x4xf32>) -> (memref<?x?xf32>, memref<?xf32>) {
  %vague = memref.cast %m : memref<?x4xf32> to memref<?x?xf32>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %vague : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
  %r0 = memref.reinterpret_cast %base to offset: [0], sizes: [%sizes#0, %sizes#1], strides: [%strides#0, 1] : memref<f32> to memref<?x?xf32>
  %r1 = memref.reinterpret_cast %base to offset: [0], sizes: [%sizes#0], strides: [1] : memref<f32> to memref<?xf32>
  return %r0, %r1 : memref<?x?xf32>, memref<?xf32>
}

// -----

func.func @sizes(%m: memref<4x?xf32>, %bytes: memref<?xi8>, %a: index, %b: index) -> (memref<?xf32>, index, index, index, index, index, index, index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %minus = arith.constant -1 : index
  %heap = memref.alloc(%a, %b) : memref<?x?xf32>
  %stack = memref.alloca(%a) : memref<2x?xf32>
  %view = memref.view %bytes[%a][%b] : memref<?xi8> to memref<?xf32>
  %row = memref.subview %m[0, 0] [1, %a] [1, 1] : memref<4x?xf32> to memref<?xf32>
  %vague = memref.cast %m : memref<4x?xf32> to memref<?x?xf32>
  %r0 = memref.rank %m : memref<4x?xf32>
  %r1 = memref.dim %heap, %one : memref<?x?xf32>
  %r2 = memref.dim %stack, %one : memref<2x?xf32>
  %r3 = memref.dim %view, %zero : memref<?xf32>
  %r4 = memref.dim %row, %zero : memref<?xf32>
  %r5 = memref.dim %vague, %zero : memref<?x?xf32>
  %r6 = memref.dim %vague, %minus : memref<?x?xf32>
  return %row, %r0, %r1, %r2, %r3, %r4, %r5, %r6 : memref<?xf32>, index, index, index, index, index, index, index
}

// -----

func.func @reshaped_size(%m: memref<*xf32>, %shape: memref<?xi32>, %i: index, %x: i32) -> (index, index) {
  %n = memref.reshape %m(%shape) : (memref<*xf32>, memref<?xi32>) -> memref<*xf32>
  memref.store %x, %shape[%i] : memref<?xi32>
  %later = "demo.position"() : () -> index
  %r0 = memref.dim %n, %i : memref<*xf32>
  %r1 = memref.dim %n, %later : memref<*xf32>
  return %r0, %r1 : index, index
}

// -----

// differs: MLIR reads the shape before the branch, where the position may be out of bounds.
func.func @guarded_size(%m: memref<*xf32>, %shape: memref<?xindex>, %i: index, %in_bounds: i1) {
  %n = memref.reshape %m(%shape) : (memref<*xf32>, memref<?xindex>) -> memref<*xf32>
  scf.if %in_bounds {
    %size = memref.dim %n, %i : memref<*xf32>
    "demo.use"(%size) : (index) -> ()
  }
  return
}

// -----

!any = memref<?xf32, strided<[?], offset: ?>>
func.func @slices(%m: memref<8xf32>, %n: index) -> (memref<8xf32>, memref<8xf32, strided<[1]>>, !any, !any, !any, !any) {
  %two = arith.constant 2 : index
  %nine = arith.constant 9 : index
  %vague = memref.cast %m : memref<8xf32> to !any
  %part = memref.subview %m[%n] [%n] [%n] : memref<8xf32> to !any
  %r0 = memref.subview %m[0] [8] [1] : memref<8xf32> to memref<8xf32>
  %r1 = memref.subview %m[0] [8] [1] : memref<8xf32> to memref<8xf32, strided<[1]>>
  %r2 = memref.subview %part[0] [%n] [1] : !any to !any
  %r3 = memref.subview %m[%two] [%two] [%two] : memref<8xf32> to !any
  %r4 = memref.subview %vague[1] [%n] [2] : !any to !any
  %r5 = memref.subview %m[%nine] [%n] [%n] : memref<8xf32> to !any
  return %r0, %r1, %r2, %r3, %r4, %r5 : memref<8xf32>, memref<8xf32, strided<[1]>>, !any, !any, !any, !any
}

// -----

func.func @slice_of_lower_rank(%m: memref<4x5x6xf32>) -> memref<1x?xf32, strided<[30, 6]>> {
  %one = arith.constant 1 : index
  %r = memref.subview %m[0, 0, 0] [1, %one, 1] [1, 1, 1] : memref<4x5x6xf32> to memref<1x?xf32, strided<[30, 6]>>
  return %r : memref<1x?xf32, strided<[30, 6]>>
}

// -----

!swapped = memref<2x4x3xf32, strided<[12, 1, 4]>>
func.func @transposes(%m: memref<2x3x4xf32>) -> (memref<3x2x4xf32, strided<[4, 12, 1]>>, memref<2x3x4xf32>) {
  %t = memref.transpose %m (i, j, k) -> (i, k, j) : memref<2x3x4xf32> to !swapped
  %r0 = memref.transpose %t (i, j, k) -> (k, i, j) : !swapped to memref<3x2x4xf32, strided<[4, 12, 1]>>
  %r1 = memref.transpose %t (i, j, k) -> (i, k, j) : !swapped to memref<2x3x4xf32>
  return %r0, %r1 : memref<3x2x4xf32, strided<[4, 12, 1]>>, memref<2x3x4xf32>
}

// -----

func.func @bytes(%m: memref<8xi8>, %shift: index) -> (memref<8xi8>, memref<8xi8>, memref<?x?xf32>) {
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : index
  %heap = memref.alloc() : memref<64xi8>
  %vague = memref.cast %heap : memref<64xi8> to memref<?xi8>
  %r0 = memref.view %m[%zero][] : memref<8xi8> to memref<8xi8>
  %r1 = memref.view %m[%shift][] : memref<8xi8> to memref<8xi8>
  %r2 = memref.view %vague[%shift][%two, %shift] : memref<?xi8> to memref<?x?xf32>
  return %r0, %r1, %r2 : memref<8xi8>, memref<8xi8>, memref<?x?xf32>
}

// -----

func.func @after_collapsing(%m: memref<2x3x4xf32>) -> (memref<6x4xf32>, memref<24xf32>, memref<2x3x4xf32>, memref<2x3x2x2xf32>, memref<3x2x2x2xf32>, memref<2x12xf32>) {
  %flat = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
  %r0 = memref.collapse_shape %flat [[0], [1]] : memref<6x4xf32> into memref<6x4xf32>
  %r1 = memref.collapse_shape %flat [[0, 1]] : memref<6x4xf32> into memref<24xf32>
  %r2 = memref.expand_shape %flat [[0, 1], [2]] output_shape [2, 3, 4] : memref<6x4xf32> into memref<2x3x4xf32>
  %r3 = memref.expand_shape %flat [[0, 1], [2, 3]] output_shape [2, 3, 2, 2] : memref<6x4xf32> into memref<2x3x2x2xf32>
  %r4 = memref.expand_shape %flat [[0, 1], [2, 3]] output_shape [3, 2, 2, 2] : memref<6x4xf32> into memref<3x2x2x2xf32>
  %line = memref.collapse_shape %m [[0, 1, 2]] : memref<2x3x4xf32> into memref<24xf32>
  %r5 = memref.expand_shape %line [[0, 1]] output_shape [2, 12] : memref<24xf32> into memref<2x12xf32>
  return %r0, %r1, %r2, %r3, %r4, %r5 : memref<6x4xf32>, memref<24xf32>, memref<2x3x4xf32>, memref<2x3x2x2xf32>, memref<3x2x2x2xf32>, memref<2x12xf32>
}

// -----

func.func @after_expanding(%m: memref<?x4xf32>, %a: index, %b: index) -> (memref<?x4xf32>, memref<?xf32>, memref<?x?x4xf32>, memref<?x3x?xf32>, memref<?x3x?x2x2xf32>) {
  %split = memref.expand_shape %m [[0, 1, 2], [3]] output_shape [%a, 3, %b, 4] : memref<?x4xf32> into memref<?x3x?x4xf32>
  %r0 = memref.collapse_shape %split [[0, 1, 2], [3]] : memref<?x3x?x4xf32> into memref<?x4xf32>
  %r1 = memref.collapse_shape %split [[0, 1, 2, 3]] : memref<?x3x?x4xf32> into memref<?xf32>
  %r2 = memref.collapse_shape %split [[0, 1], [2], [3]] : memref<?x3x?x4xf32> into memref<?x?x4xf32>
  %r3 = memref.collapse_shape %split [[0], [1], [2, 3]] : memref<?x3x?x4xf32> into memref<?x3x?xf32>
  %r4 = memref.expand_shape %split [[0], [1], [2], [3, 4]] output_shape [%a, 3, %b, 2, 2] : memref<?x3x?x4xf32> into memref<?x3x?x2x2xf32>
  return %r0, %r1, %r2, %r3, %r4 : memref<?x4xf32>, memref<?xf32>, memref<?x?x4xf32>, memref<?x3x?xf32>, memref<?x3x?x2x2xf32>
}

// -----

func.func @two_unknown_sizes(%m: memref<?x?xf32>, %a: index, %b: index) -> memref<?x?xf32> {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %r = memref.expand_shape %flat [[0, 1]] output_shape [%a, %b] : memref<?xf32> into memref<?x?xf32>
  return %r : memref<?x?xf32>
}

// -----

// differs: MLIR drops both ops, though any number of empty rows has no elements.
func.func @empty_rows(%m: memref<?x0xf32>, %rows: index) -> memref<?x0xf32> {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<?x0xf32> into memref<?xf32>
  %r = memref.expand_shape %flat [[0, 1]] output_shape [%rows, 0] : memref<?xf32> into memref<?x0xf32>
  return %r : memref<?x0xf32>
}

// -----

func.func @regrouped_casts(%m: memref<6x4xf32>, %n: index) -> (memref<?xf32>, memref<?x2x4xf32>, memref<?x2x4xf32>) {
  %three = arith.constant 3 : index
  %vague = memref.cast %m : memref<6x4xf32> to memref<?x4xf32>
  %r0 = memref.collapse_shape %vague [[0, 1]] : memref<?x4xf32> into memref<?xf32>
  %r1 = memref.expand_shape %vague [[0, 1], [2]] output_shape [%three, 2, 4] : memref<?x4xf32> into memref<?x2x4xf32>
  %r2 = memref.expand_shape %vague [[0, 1], [2]] output_shape [%n, 2, 4] : memref<?x4xf32> into memref<?x2x4xf32>
  return %r0, %r1, %r2 : memref<?xf32>, memref<?x2x4xf32>, memref<?x2x4xf32>
}
