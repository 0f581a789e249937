func.func @buffer_casts(%a: memref<4xf32>, %b: memref<8xf32>, %c: memref<?xf32>) {
  %x = memref.cast %a : memref<4xf32> to memref<?xf32>
  linalg.exp ins(%x : memref<?xf32>) outs(%c : memref<?xf32>)
  linalg.softmax dimension(0) ins(%x : memref<?xf32>) outs(%c : memref<?xf32>)
  linalg.transpose ins(%x : memref<?xf32>) outs(%c : memref<?xf32>) permutation = [0]
  return
}

// -----

// differs: MLIR drops the casts, and then refuses its own result.
func.func @casts_that_disagree(%a: memref<4xf32>, %b: memref<8xf32>, %s: tensor<4xf32>, %t: tensor<8xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %x = memref.cast %a : memref<4xf32> to memref<?xf32>
  %y = memref.cast %b : memref<8xf32> to memref<?xf32>
  linalg.exp ins(%x : memref<?xf32>) outs(%y : memref<?xf32>)
  %u = tensor.cast %s : tensor<4xf32> to tensor<?xf32>
  %v = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %0 = linalg.exp ins(%u : tensor<?xf32>) outs(%v : tensor<?xf32>) -> tensor<?xf32>
  %1 = linalg.softmax dimension(0) ins(%u : tensor<?xf32>) outs(%v : tensor<?xf32>) -> tensor<?xf32>
  return %0, %1 : tensor<?xf32>, tensor<?xf32>
}

// -----

func.func @no_steps(%v: f32, %a: memref<3x0xf32>, %t: tensor<3x0xf32>) -> tensor<3x0xf32> {
  linalg.fill ins(%v : f32) outs(%a : memref<3x0xf32>)
  %0 = linalg.fill ins(%v : f32) outs(%t : tensor<3x0xf32>) -> tensor<3x0xf32>
  return %0 : tensor<3x0xf32>
}

// -----

func.func @shared_sizes(%a: tensor<2x?xf32>, %b: tensor<3x5xf32>, %c: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %x = tensor.cast %b : tensor<3x5xf32> to tensor<?x?xf32>
  %0 = linalg.matmul ins(%a, %x : tensor<2x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = linalg.transpose ins(%x : tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) permutation = [1, 0]
  return %0, %1 : tensor<?x?xf32>, tensor<?x?xf32>
}

// -----

func.func @windows_share_no_sizes(%a: tensor<9xf32>, %w: tensor<3xf32>, %c: tensor<?xf32>) -> tensor<?xf32> {
  %x = tensor.cast %a : tensor<9xf32> to tensor<?xf32>
  %0 = linalg.conv_1d ins(%x, %w : tensor<?xf32>, tensor<3xf32>) outs(%c : tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

func.func @promised_sizes(%a: tensor<?x?xf32>, %c: tensor<?xf32>, %if: i1) -> tensor<?xf32> {
  %0 = linalg.reduce { arith.addf } ins(%a : tensor<?x?xf32>) outs(%c : tensor<?xf32>) dimensions = [1]
  %1 = linalg.exp ins(%c : tensor<?xf32>) outs(%c : tensor<?xf32>) -> tensor<?xf32>
  %2 = tensor.cast %0 : tensor<?xf32> to tensor<6xf32>
  "some.use"(%2) : (tensor<6xf32>) -> ()
  scf.if %if {
    %3 = tensor.cast %1 : tensor<?xf32> to tensor<6xf32>
    "some.use"(%3) : (tensor<6xf32>) -> ()
  }
  return %0 : tensor<?xf32>
}

// -----

func.func @other_destinations(%a: tensor<8xf32>, %f: tensor<2x3x3x5xf32>, %t: tensor<6x6x5x2xf32>) -> (tensor<?xf32>, tensor<6x6x?x?xf32>) {
  %x = tensor.cast %a : tensor<8xf32> to tensor<?xf32>
  %0 = linalg.softmax dimension(0) ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  %y = tensor.cast %t : tensor<6x6x5x2xf32> to tensor<6x6x?x?xf32>
  %1 = linalg.winograd_filter_transform fmr(F_4_3) ins(%f : tensor<2x3x3x5xf32>) outs(%y : tensor<6x6x?x?xf32>) -> tensor<6x6x?x?xf32>
  return %0, %1 : tensor<?xf32>, tensor<6x6x?x?xf32>
}

// -----

func.func @only_step(%out: memref<1x4xindex>) {
  linalg.map outs(%out : memref<1x4xindex>) (%old: index) {
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = arith.addi %i, %j : index
    linalg.yield %k : index
  }
  return
}

// -----

#same = affine_map<(i) -> (i)>
func.func @unchanged(%a: tensor<4xf32>, %b: tensor<4xf32>, %m: memref<4xf32>, %n: memref<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  %1 = linalg.broadcast ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) dimensions = []
  %2 = linalg.transpose ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) permutation = [0]
  %3 = linalg.copy ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  linalg.broadcast ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) dimensions = []
  linalg.broadcast ins(%m : memref<4xf32>) outs(%n : memref<4xf32>) dimensions = []
  linalg.copy ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return %0, %1, %2, %3 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// -----

// differs: MLIR gives all of the input, though only its diagonal is copied.
#diagonal = affine_map<(i) -> (i, i)>
func.func @diagonal(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %0 = linalg.generic {indexing_maps = [#diagonal, #diagonal], iterator_types = ["parallel"]} ins(%a : tensor<4x4xf32>) outs(%b : tensor<4x4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<4x4xf32>
  return %0 : tensor<4x4xf32>
}

// -----

func.func @transpose_twice(%a: tensor<2x3x4xf32>, %b: tensor<3x4x2xf32>, %c: tensor<4x3x2xf32>) -> tensor<4x3x2xf32> {
  %0 = linalg.transpose ins(%a : tensor<2x3x4xf32>) outs(%b : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  %1 = linalg.transpose ins(%0 : tensor<3x4x2xf32>) outs(%c : tensor<4x3x2xf32>) permutation = [1, 0, 2]
  return %1 : tensor<4x3x2xf32>
}

// -----

func.func @broadcast_twice(%a: tensor<3xf32>, %b: tensor<2x3xf32>, %c: tensor<5x2x3x4xf32>) -> tensor<5x2x3x4xf32> {
  %0 = linalg.broadcast ins(%a : tensor<3xf32>) outs(%b : tensor<2x3xf32>) dimensions = [0]
  %1 = linalg.broadcast ins(%0 : tensor<2x3xf32>) outs(%c : tensor<5x2x3x4xf32>) dimensions = [3, 0]
  return %1 : tensor<5x2x3x4xf32>
}

// -----

func.func @transpose_first(%a: tensor<?x3xf32>, %b: tensor<5x?x4x3xf32>, %c: tensor<4x3x?x5xf32>) -> tensor<4x3x?x5xf32> {
  %0 = linalg.broadcast ins(%a : tensor<?x3xf32>) outs(%b : tensor<5x?x4x3xf32>) dimensions = [0, 2]
  %1 = linalg.transpose ins(%0 : tensor<5x?x4x3xf32>) outs(%c : tensor<4x3x?x5xf32>) permutation = [2, 3, 1, 0]
  return %1 : tensor<4x3x?x5xf32>
}

// -----

func.func @fills(%v: f32, %i: index, %a: tensor<2x4xf32>, %b: tensor<2x4xf32>, %c: tensor<4x2xf32>, %d: tensor<2x2x2xf32>) {
  %all = linalg.fill ins(%v : f32) outs(%a : tensor<2x4xf32>) -> tensor<2x4xf32>
  %0 = tensor.extract %all[%i, %i] : tensor<2x4xf32>
  %1 = linalg.transpose ins(%all : tensor<2x4xf32>) outs(%c : tensor<4x2xf32>) permutation = [1, 0]
  %2 = linalg.copy ins(%all : tensor<2x4xf32>) outs(%b : tensor<2x4xf32>) -> tensor<2x4xf32>
  %3 = linalg.copy ins(%b : tensor<2x4xf32>) outs(%all : tensor<2x4xf32>) -> tensor<2x4xf32>
  %4 = tensor.collapse_shape %all [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
  %5 = tensor.expand_shape %all [[0], [1, 2]] output_shape [2, 2, 2] : tensor<2x4xf32> into tensor<2x2x2xf32>
  %6 = linalg.pack %all inner_dims_pos = [1] inner_tiles = [2] into %d : tensor<2x4xf32> -> tensor<2x2x2xf32>
  %7 = tensor.concat dim(0) %all, %2 : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<4x4xf32>
  %8 = tensor.concat dim(0) %all, %b : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<4x4xf32>
  "some.use"(%0, %1, %3, %4) : (f32, tensor<4x2xf32>, tensor<2x4xf32>, tensor<8xf32>) -> ()
  "some.use"(%5, %6, %7, %8) : (tensor<2x2x2xf32>, tensor<2x2x2xf32>, tensor<4x4xf32>, tensor<4x4xf32>) -> ()
  return
}

// -----

// differs: MLIR fills with a value of the wrong type, and forgets that a copy is unsigned.
func.func @copies_that_convert(%v: i8, %w: i32, %a: tensor<4xi8>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %narrow = linalg.fill ins(%v : i8) outs(%a : tensor<4xi8>) -> tensor<4xi8>
  %wide = linalg.fill ins(%w : i32) outs(%b : tensor<4xi32>) -> tensor<4xi32>
  %0 = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%narrow : tensor<4xi8>) outs(%wide : tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// -----

func.func @pad_of_fill(%v: f32, %w: f32, %n: index, %a: tensor<?x4xf32>) -> (tensor<?x7xf32>, tensor<?x7xf32>) {
  %all = linalg.fill ins(%v : f32) outs(%a : tensor<?x4xf32>) -> tensor<?x4xf32>
  %0 = tensor.pad %all low[%n, 1] high[3, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<?x4xf32> to tensor<?x7xf32>
  %1 = tensor.pad %all low[%n, 1] high[3, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %w : f32
  } : tensor<?x4xf32> to tensor<?x7xf32>
  return %0, %1 : tensor<?x7xf32>, tensor<?x7xf32>
}

// -----

func.func @padding_into_fill(%v: f32, %n: index, %a: tensor<?xf32>, %b: tensor<32xf32>) -> (tensor<32xf32>, tensor<32xf32>) {
  %all = linalg.fill ins(%v : f32) outs(%b : tensor<32xf32>) -> tensor<32xf32>
  %p = tensor.pad %a low[%n] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<8xf32>
  %some = "some.value"() : () -> tensor<4xf32>
  %0 = tensor.insert_slice %some into %all[0] [4] [1] : tensor<4xf32> into tensor<32xf32>
  %apart = tensor.insert_slice %p into %0[4] [8] [1] : tensor<8xf32> into tensor<32xf32>
  %over = tensor.insert_slice %p into %0[3] [8] [1] : tensor<8xf32> into tensor<32xf32>
  return %apart, %over : tensor<32xf32>, tensor<32xf32>
}

// -----

// differs: MLIR moves the offset by the padding, and not by the padding times the stride.
func.func @strided_padding(%v: f32, %n: index, %a: tensor<2xf32>, %b: tensor<32xf32>) -> tensor<32xf32> {
  %all = linalg.fill ins(%v : f32) outs(%b : tensor<32xf32>) -> tensor<32xf32>
  %p = tensor.pad %a low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<4xf32>
  %0 = tensor.insert_slice %p into %all[%n] [4] [3] : tensor<4xf32> into tensor<32xf32>
  return %0 : tensor<32xf32>
}

// -----

func.func @splats(%a: tensor<4x8xf32>, %b: tensor<30xf32>) -> (tensor<4x8xf32>, tensor<4x8xf32>, tensor<30xf32>) {
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %plain = arith.constant dense<1.0> : tensor<30xf32>
  %tiles = arith.constant dense<3.0> : tensor<4x8xf32>
  %0 = linalg.pack %plain padding_value(%one : f32) inner_dims_pos = [0] inner_tiles = [8] into %a : tensor<30xf32> -> tensor<4x8xf32>
  %1 = linalg.pack %plain padding_value(%two : f32) inner_dims_pos = [0] inner_tiles = [8] into %a : tensor<30xf32> -> tensor<4x8xf32>
  %2 = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [8] into %b : tensor<4x8xf32> -> tensor<30xf32>
  return %0, %1, %2 : tensor<4x8xf32>, tensor<4x8xf32>, tensor<30xf32>
}

// -----

// differs: MLIR drops a padding that is no constant.
func.func @splat_with_unknown_padding(%v: f32, %a: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %plain = arith.constant dense<1.0> : tensor<30xf32>
  %0 = linalg.pack %plain padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [8] into %a : tensor<30xf32> -> tensor<4x8xf32>
  return %0 : tensor<4x8xf32>
}

// -----

func.func @forgotten_sizes(%a: tensor<32xf32>, %b: tensor<4x8xf32>) -> (tensor<?x?xf32>, tensor<32xf32>) {
  %n = arith.constant 8 : index
  %x = tensor.cast %b : tensor<4x8xf32> to tensor<?x?xf32>
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%n] into %x {kept} : tensor<32xf32> -> tensor<?x?xf32>
  %1 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [%n] into %a : tensor<?x?xf32> -> tensor<32xf32>
  return %0, %1 : tensor<?x?xf32>, tensor<32xf32>
}

// -----

func.func @round_trips(%a: tensor<?xf32>, %b: tensor<?x8xf32>, %c: tensor<?x8xf32>, %v: f32) -> (tensor<?xf32>, tensor<?x8xf32>, tensor<?x8xf32>) {
  %zero = arith.constant 0 : index
  %n = tensor.dim %a, %zero : tensor<?xf32>
  %out = tensor.empty(%n) : tensor<?xf32>
  %tiles = linalg.pack %a inner_dims_pos = [0] inner_tiles = [8] into %b : tensor<?xf32> -> tensor<?x8xf32>
  %0 = linalg.unpack %tiles outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [8] into %out : tensor<?x8xf32> -> tensor<?xf32>
  %plain = linalg.unpack %b inner_dims_pos = [0] inner_tiles = [8] into %a : tensor<?x8xf32> -> tensor<?xf32>
  %1 = linalg.pack %plain inner_dims_pos = [0] inner_tiles = [8] into %c : tensor<?xf32> -> tensor<?x8xf32>
  %2 = linalg.pack %plain padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [8] into %c : tensor<?xf32> -> tensor<?x8xf32>
  return %0, %1, %2 : tensor<?xf32>, tensor<?x8xf32>, tensor<?x8xf32>
}

// -----

// differs: MLIR gives the source back, though the destination may be shorter.
func.func @round_trip_of_unknown_length(%a: tensor<?xf32>, %b: tensor<?x8xf32>, %out: tensor<?xf32>) -> tensor<?xf32> {
  %tiles = linalg.pack %a inner_dims_pos = [0] inner_tiles = [8] into %b : tensor<?xf32> -> tensor<?x8xf32>
  %0 = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [8] into %out : tensor<?x8xf32> -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

func.func @needless_operands(%v: f32, %a: tensor<32xf32>, %b: tensor<4x8xf32>) -> (tensor<4x8xf32>, tensor<32xf32>) {
  %0 = linalg.pack %a padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [8] into %b : tensor<32xf32> -> tensor<4x8xf32>
  %out = linalg.exp ins(%a : tensor<32xf32>) outs(%a : tensor<32xf32>) -> tensor<32xf32>
  %1 = linalg.unpack %b inner_dims_pos = [0] inner_tiles = [8] into %out : tensor<4x8xf32> -> tensor<32xf32>
  return %0, %1 : tensor<4x8xf32>, tensor<32xf32>
}

// -----

func.func @slice_of_unpack(%a: tensor<4x8xf32>, %b: tensor<32xf32>) -> (tensor<25xf32>, tensor<24xf32>) {
  %x = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [8] into %b : tensor<4x8xf32> -> tensor<32xf32>
  %y = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [8] into %b : tensor<4x8xf32> -> tensor<32xf32>
  %0 = tensor.extract_slice %x[0] [25] [1] : tensor<32xf32> to tensor<25xf32>
  %1 = tensor.extract_slice %y[0] [24] [1] : tensor<32xf32> to tensor<24xf32>
  return %0, %1 : tensor<25xf32>, tensor<24xf32>
}

// -----

func.func @untiled_sizes(%a: tensor<3x?x?xf32>, %b: tensor<5x?x?x8xf32>) -> (tensor<5x?x?x8xf32>, tensor<3x?x?xf32>) {
  %0 = linalg.pack %a outer_dims_perm = [1, 2, 0] inner_dims_pos = [2] inner_tiles = [8] into %b : tensor<3x?x?xf32> -> tensor<5x?x?x8xf32>
  %1 = linalg.unpack %b outer_dims_perm = [1, 2, 0] inner_dims_pos = [2] inner_tiles = [8] into %a : tensor<5x?x?x8xf32> -> tensor<3x?x?xf32>
  return %0, %1 : tensor<5x?x?x8xf32>, tensor<3x?x?xf32>
}
