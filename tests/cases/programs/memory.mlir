// Checks itself: memrefs, their views, and calls.

memref.global "private" constant @grid : memref<3x4xi32> =
  dense<[[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]]> {alignment = 32}
memref.global "private" @counter : memref<index> = dense<7>
memref.global "private" @scratch : memref<2xf32> = uninitialized
memref.global "private" constant @sizes : memref<3xindex> = dense<[2, 3, 2]>
memref.global "private" constant @unit : memref<complex<f32>> = dense<(0.0, 1.0)>

!any = memref<?x?xi32, strided<[?, ?], offset: ?>>

func.func @same(%a: index, %b: index) {
  %ok = index.cmp eq(%a, %b)
  cf.assert %ok, "two indices differ"
  return
}

func.func @holds(%m: !any, %i: index, %j: index, %wanted: i32) {
  %found = memref.load %m[%i, %j] : !any
  %ok = arith.cmpi eq, %found, %wanted : i32
  cf.assert %ok, "an element is wrong"
  return
}

func.func @views() {
  %0 = index.constant 0
  %1 = index.constant 1
  %2 = index.constant 2
  %3 = index.constant 3
  %12 = arith.constant 12 : i32
  %21 = arith.constant 21 : i32
  %23 = arith.constant 23 : i32
  %grid = memref.get_global @grid : memref<3x4xi32>
  %any = memref.cast %grid : memref<3x4xi32> to !any

  %odd = memref.subview %any[%1, 1] [2, %2] [1, %2] : !any to memref<2x?xi32, strided<[?, ?], offset: ?>>
  %a = memref.cast %odd : memref<2x?xi32, strided<[?, ?], offset: ?>> to !any
  call @holds(%a, %1, %1, %23) : (!any, index, index, i32) -> ()
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %a : !any
    -> memref<i32>, index, index, index, index, index
  %5 = index.constant 5
  call @same(%offset, %5) : (index, index) -> ()
  call @same(%strides#1, %2) : (index, index) -> ()

  %turned = memref.transpose %any (i, j) -> (j, i) : !any to !any
  call @holds(%turned, %2, %1, %12) : (!any, index, index, i32) -> ()
  %columns = memref.dim %turned, %1 : !any
  call @same(%columns, %3) : (index, index) -> ()

  %back = index.constant -1
  %mirror = memref.subview %any[%2, %3] [%3, %3] [%back, %back] : !any to !any
  call @holds(%mirror, %0, %2, %21) : (!any, index, index, i32) -> ()

  // The inner size is 1 only at run time, so its stride must not count.
  %column = memref.subview %any[0, 1] [%3, %1] [1, 1] : !any to !any
  %line = memref.collapse_shape %column [[0, 1]] : !any into memref<?xi32, strided<[?], offset: ?>>
  %row = memref.expand_shape %line [[0, 1]] output_shape [%1, %3]
    : memref<?xi32, strided<[?], offset: ?>> into !any
  call @holds(%row, %0, %2, %21) : (!any, index, index, i32) -> ()

  %last = memref.subview %grid[2, 0] [1, 4] [1, 1] : memref<3x4xi32> to memref<4xi32, strided<[1], offset: 8>>
  %square = memref.reinterpret_cast %last to offset: [%2], sizes: [%2, %2], strides: [%3, %1]
    : memref<4xi32, strided<[1], offset: 8>> to !any
  call @holds(%square, %1, %1, %12) : (!any, index, index, i32) -> ()
  return
}

// The descriptor must outlive this frame.
func.func @forget_rank(%m: !any) -> (memref<*xi32>, index) {
  %unranked = memref.cast %m : !any to memref<*xi32>
  %rank = memref.rank %unranked : memref<*xi32>
  return %unranked, %rank : memref<*xi32>, index
}

func.func @copies() {
  %0 = index.constant 0
  %1 = index.constant 1
  %2 = index.constant 2
  %3 = index.constant 3
  %13 = arith.constant 13 : i32
  %21 = arith.constant 21 : i32
  %grid = memref.get_global @grid : memref<3x4xi32>
  %any = memref.cast %grid : memref<3x4xi32> to !any
  %turned = memref.transpose %any (i, j) -> (j, i) : !any to !any

  %first = memref.alloc(%3) {alignment = 256} : memref<4x?xi32>
  %address = memref.extract_aligned_pointer_as_index %first : memref<4x?xi32> -> index
  %256 = index.constant 256
  %rest = index.remu %address, %256
  call @same(%rest, %0) : (index, index) -> ()
  memref.copy %turned, %first : !any to memref<4x?xi32>
  %second = memref.alloca() : memref<4x3xi32>
  memref.copy %first, %second : memref<4x?xi32> to memref<4x3xi32>
  memref.dealloc %first : memref<4x?xi32>
  %a = memref.cast %second : memref<4x3xi32> to !any
  call @holds(%a, %3, %1, %13) : (!any, index, index, i32) -> ()

  %forget = func.constant @forget_rank : (!any) -> (memref<*xi32>, index)
  %from, %rank = func.call_indirect %forget(%turned) : (!any) -> (memref<*xi32>, index)
  call @same(%rank, %2) : (index, index) -> ()
  %padded = memref.alloc() : memref<4x3xi32, strided<[8, 2], offset: 5>>
  %b = memref.cast %padded : memref<4x3xi32, strided<[8, 2], offset: 5>> to !any
  %to, %_ = call @forget_rank(%b) : (!any) -> (memref<*xi32>, index)
  %far = memref.memory_space_cast %from : memref<*xi32> to memref<*xi32, 1>
  memref.copy %far, %to : memref<*xi32, 1> to memref<*xi32>
  call @holds(%b, %1, %2, %21) : (!any, index, index, i32) -> ()
  call @holds(%b, %3, %1, %13) : (!any, index, index, i32) -> ()
  memref.dealloc %to : memref<*xi32>

  %sizes = memref.get_global @sizes : memref<3xindex>
  %list = memref.cast %sizes : memref<3xindex> to memref<?xindex>
  %cube = memref.alloca_scope -> (memref<*xi32>) {
    %inner = memref.reshape %grid(%list) : (memref<3x4xi32>, memref<?xindex>) -> memref<*xi32>
    memref.alloca_scope.return %inner : memref<*xi32>
  }
  %middle = memref.dim %cube, %1 : memref<*xi32>
  call @same(%middle, %3) : (index, index) -> ()
  %ranked = memref.cast %cube : memref<*xi32> to memref<?x?x?xi32>
  %again = memref.reshape %grid(%sizes) : (memref<3x4xi32>, memref<3xindex>) -> memref<?x?x?xi32>
  %x = memref.load %ranked[%1, %1, %1] : memref<?x?x?xi32>
  %y = memref.load %again[%1, %1, %1] : memref<?x?x?xi32>
  %both = arith.andi %x, %y : i32
  %ok = arith.cmpi eq, %both, %21 : i32
  cf.assert %ok, "a reshaped element is wrong"
  return
}

func.func @growing() {
  %0 = index.constant 0
  %1 = index.constant 1
  %8 = index.constant 8
  %9 = index.constant 9
  %bytes = memref.alloc() : memref<16xi8>
  %view = memref.view %bytes[%8][] : memref<16xi8> to memref<1xindex>
  memref.store %9, %view[%0] : memref<1xindex>
  %many = index.constant 100000
  %more = memref.realloc %bytes(%many) {alignment = 64} : memref<16xi8> to memref<?xi8>
  %promised = memref.assume_alignment %more, 64 : memref<?xi8>
  %moved = memref.view %promised[%8][%1] : memref<?xi8> to memref<?xindex>
  memref.prefetch %moved[%0], read, locality<3>, data : memref<?xindex>
  %kept = memref.load %moved[%0] : memref<?xindex>
  call @same(%kept, %9) : (index, index) -> ()

  %counter = memref.get_global @counter : memref<index>
  %tag = memref.alloca() : memref<i32>
  %to, %from = memref.distinct_objects %moved, %counter : memref<?xindex>, memref<index>
  memref.dma_start %from[], %to[%0], %1, %tag[] : memref<index>, memref<?xindex>, memref<i32>
  memref.dma_wait %tag[], %1 : memref<i32>
  %sent = memref.load %to[%0] : memref<?xindex>
  %7 = index.constant 7
  call @same(%sent, %7) : (index, index) -> ()
  memref.dealloc %more : memref<?xi8>
  return
}

func.func @atomics() {
  %1 = index.constant 1
  %unit = memref.get_global @unit : memref<complex<f32>>
  %i = memref.load %unit[] : memref<complex<f32>>
  %one = complex.im %i : complex<f32>
  %three = arith.constant 3.0 : f32
  %cell = memref.get_global @scratch : memref<2xf32>
  %unset = memref.atomic_rmw assign %one, %cell[%1] : (f32, memref<2xf32>) -> f32
  %a = memref.atomic_rmw addf %three, %cell[%1] : (f32, memref<2xf32>) -> f32
  %b = memref.atomic_rmw mulf %three, %cell[%1] : (f32, memref<2xf32>) -> f32
  %c = memref.generic_atomic_rmw %cell[%1] : memref<2xf32> {
  ^bb0(%old: f32):
    %new = arith.subf %old, %b : f32
    memref.atomic_yield %new : f32
  }
  %d = memref.load %cell[%1] : memref<2xf32>
  %product = arith.mulf %c, %d : f32
  %whole = arith.fptosi %product : f32 to i32
  cf.switch %whole : i32, [default: ^wrong, 12: ^wrong, 96: ^right, 96: ^wrong]
^wrong:
  %false = arith.constant false
  cf.assert %false, "an atomic update is wrong"
  ub.unreachable
^right:
  return
}

// `interface.c` defines the twin of the first, and calls that of the second.
func.func private @corner_in_c(!any) -> memref<i32, strided<[], offset: ?>> attributes {llvm.emit_c_interface}

func.func @shape_of(%m: !any) -> (index, index) attributes {llvm.emit_c_interface} {
  %0 = index.constant 0
  %1 = index.constant 1
  %rows = memref.dim %m, %0 : !any
  %columns = memref.dim %m, %1 : !any
  return %rows, %columns : index, index
}

func.func @through_c() {
  %grid = memref.get_global @grid : memref<3x4xi32>
  %any = memref.cast %grid : memref<3x4xi32> to !any
  %corner = call @corner_in_c(%any) : (!any) -> memref<i32, strided<[], offset: ?>>
  %found = memref.load %corner[] : memref<i32, strided<[], offset: ?>>
  %23 = arith.constant 23 : i32
  %ok = arith.cmpi eq, %found, %23 : i32
  cf.assert %ok, "C finds the wrong corner"
  return
}

func.func @main() -> i32 {
  call @views() : () -> ()
  call @copies() : () -> ()
  call @growing() : () -> ()
  call @atomics() : () -> ()
  call @through_c() : () -> ()
  %status = arith.constant 0 : i32
  return %status : i32
}
