// The store may change the sizes, so one reshape must survive on each side of it. The two before
// it merge.
func.func @reshape_reads_its_shape(%m: memref<?xi16>, %sizes: memref<2xindex>, %i: index)
    -> (memref<?x?xi16>, memref<?x?xi16>, memref<?x?xi16>) {
  %0 = memref.reshape %m(%sizes) : (memref<?xi16>, memref<2xindex>) -> memref<?x?xi16>
  %1 = memref.reshape %m(%sizes) : (memref<?xi16>, memref<2xindex>) -> memref<?x?xi16>
  memref.store %i, %sizes[%i] : memref<2xindex>
  %2 = memref.reshape %m(%sizes) : (memref<?xi16>, memref<2xindex>) -> memref<?x?xi16>
  return %0, %1, %2 : memref<?x?xi16>, memref<?x?xi16>, memref<?x?xi16>
}

// Both paddings must survive: each reads the value that the memory holds at its time.
func.func @pad_that_reads(%t: tensor<3xi16>, %m: memref<i16>, %x: i16)
    -> (tensor<4xi16>, tensor<4xi16>) {
  %0 = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    %held = memref.load %m[] : memref<i16>
    tensor.yield %held : i16
  } : tensor<3xi16> to tensor<4xi16>
  memref.store %x, %m[] : memref<i16>
  %1 = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    %held = memref.load %m[] : memref<i16>
    tensor.yield %held : i16
  } : tensor<3xi16> to tensor<4xi16>
  return %0, %1 : tensor<4xi16>, tensor<4xi16>
}

// Neither padding is used, but the one that stores must survive.
func.func @pad_that_writes(%t: tensor<3xi16>, %m: memref<i16>, %x: i16) {
  %writes = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    memref.store %x, %m[] : memref<i16>
    tensor.yield %x : i16
  } : tensor<3xi16> to tensor<4xi16>
  %idle = tensor.pad %t low[2] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i16
  } : tensor<3xi16> to tensor<5xi16>
  return
}

// A reallocation reads its source, but also frees it, so it must survive though it is not used.
func.func @realloc_is_more_than_a_read(%m: memref<3xi16>) {
  %0 = memref.realloc %m : memref<3xi16> to memref<9xi16>
  return
}

// These can trap, but touch no memory: one remainder must survive, and nothing else.
func.func @divisions(%a: i16, %b: i16) -> (i16, i16) {
  %0 = arith.remsi %a, %b : i16
  %1 = arith.remsi %a, %b : i16
  %2 = arith.remui %a, %b : i16
  %3 = arith.floordivsi %a, %b : i16
  %4 = math.ipowi %a, %b : i16
  return %0, %1 : i16, i16
}

// These are undefined for a wrong position or size, but touch no memory: one `extract` must
// survive, and nothing else.
func.func @partial_tensor_ops(%t: tensor<?xi16>, %one: tensor<1xi16>, %at: tensor<1xindex>,
    %i: index) -> (i16, i16) {
  %0 = tensor.extract %t[%i] : tensor<?xi16>
  %1 = tensor.extract %t[%i] : tensor<?xi16>
  %2 = tensor.insert %0 into %t[%i] : tensor<?xi16>
  %3 = tensor.extract_slice %t[%i] [%i] [1] : tensor<?xi16> to tensor<?xi16>
  %4 = tensor.insert_slice %t into %t[%i] [%i] [1] : tensor<?xi16> into tensor<?xi16>
  %5 = tensor.gather %t[%at] gather_dims([0]) : (tensor<?xi16>, tensor<1xindex>) -> tensor<1xi16>
  %6 = tensor.cast %t : tensor<?xi16> to tensor<3xi16>
  %7 = tensor.bitcast %t : tensor<?xi16> to tensor<3xf16>
  %8 = tensor.reshape %t(%at) : (tensor<?xi16>, tensor<1xindex>) -> tensor<?xi16>
  %9 = tensor.expand_shape %t [[0, 1]] output_shape [%i, 3] : tensor<?xi16> into tensor<?x3xi16>
  %10 = tensor.concat dim(0) %t, %t : (tensor<?xi16>, tensor<?xi16>) -> tensor<8xi16>
  %11 = tensor.scatter %one into %t[%at] scatter_dims([0]) unique
      : (tensor<1xi16>, tensor<?xi16>, tensor<1xindex>) -> tensor<?xi16>
  return %0, %1 : i16, i16
}

// A view does not depend on what the memory holds: the store and one `cast` must survive, and
// nothing else.
func.func @partial_views(%m: memref<?x3xi16>, %x: i16, %i: index)
    -> (memref<2x3xi16>, memref<2x3xi16>) {
  %0 = memref.cast %m : memref<?x3xi16> to memref<2x3xi16>
  memref.store %x, %m[%i, %i] : memref<?x3xi16>
  %1 = memref.cast %m : memref<?x3xi16> to memref<2x3xi16>
  %2 = memref.subview %m[0, 0] [1, 3] [1, 1] : memref<?x3xi16> to memref<3xi16, strided<[1]>>
  %3 = memref.collapse_shape %m [[0, 1]] : memref<?x3xi16> into memref<?xi16>
  %4 = memref.expand_shape %m [[0, 1], [2]] output_shape [%i, 2, 3]
      : memref<?x3xi16> into memref<?x2x3xi16>
  return %0, %1 : memref<2x3xi16>, memref<2x3xi16>
}

// Each index counts the turns of its own loop, so the inner one must not become the outer one.
func.func @index_of_each_loop(%rows: memref<3xindex>, %columns: memref<5xindex>) {
  linalg.map outs(%rows : memref<3xindex>) (%old_row: index) {
    %row = linalg.index 0 : index
    linalg.map outs(%columns : memref<5xindex>) (%old_column: index) {
      %column = linalg.index 0 : index
      %again = linalg.index 0 : index
      %sum = arith.addi %column, %again : index
      linalg.yield %sum : index
    }
    linalg.yield %row : index
  }
  return
}
