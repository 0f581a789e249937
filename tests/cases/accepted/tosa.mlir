// Shapes that some tensors can have, though the types leave sizes or ranks open.

func.func @matmul_dynamic(%a: tensor<?x2x?xf32>, %b: tensor<5x3x?xf32>, %c: tensor<1xf32>, %d: tensor<1xf32>) {
  %y = tosa.matmul %a, %b, %c, %d
    : (tensor<?x2x?xf32>, tensor<5x3x?xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<5x?x9xf32>
  return
}

// -----

func.func @matmul_unranked(%a: tensor<*xf32>, %b: tensor<5x3x4xf32>, %c: tensor<1xf32>, %d: tensor<1xf32>) {
  %y = tosa.matmul %a, %b, %c, %d
    : (tensor<*xf32>, tensor<5x3x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<5x7x4xf32>
  return
}

// -----

func.func @matmul_unranked_output(%a: tensor<5x2x3xf32>, %b: tensor<5x3x4xf32>, %c: tensor<1xf32>, %d: tensor<1xf32>) {
  %y = tosa.matmul %a, %b, %c, %d
    : (tensor<5x2x3xf32>, tensor<5x3x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @max_pool2d_dynamic(%a: tensor<?x6x6x3xf32>) {
  %y = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}
    : (tensor<?x6x6x3xf32>) -> tensor<5x3x3x?xf32>
  return
}

// -----

func.func @avg_pool2d_unranked(%a: tensor<*xf32>, %b: tensor<1xf32>, %c: tensor<1xf32>) {
  %y = tosa.avg_pool2d %a, %b, %c {acc_type = f32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}
    : (tensor<*xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3x3x7xf32>
  return
}

// -----

func.func @conv2d_grouped(%a: tensor<1x4x4x6xf32>, %b: tensor<4x1x1x3xf32>, %c: tensor<4xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  %y = tosa.conv2d %a, %b, %c, %d, %e {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
    : (tensor<1x4x4x6xf32>, tensor<4x1x1x3xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x4xf32>
  return
}

// -----

func.func @resize_dynamic(%a: tensor<?x3x?x2xf32>) {
  %s1 = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s3 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %y = tosa.resize %a, %s1, %s2, %s3 {mode = BILINEAR}
    : (tensor<?x3x?x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<4x5x9x?xf32>
  return
}

// -----

func.func @resize_computed_scale(%a: tensor<1x3x3x2xf32>) {
  %c1 = tosa.const_shape {values = dense<[3, 1, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s1 = tosa.max_shape %c1, %c1 : (!tosa.shape<4>, !tosa.shape<4>) -> !tosa.shape<4>
  %s2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s3 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %y = tosa.resize %a, %s1, %s2, %s3 {mode = BILINEAR}
    : (tensor<1x3x3x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x7x7x2xf32>
  return
}

// -----

func.func @resize_one_pixel(%a: tensor<1x1x1x2xf32>) {
  %s1 = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s3 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %y = tosa.resize %a, %s1, %s2, %s3 {mode = BILINEAR}
    : (tensor<1x1x1x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x6x6x2xf32>
  return
}

// -----

func.func @argmax_last_axis(%a: tensor<*xf32>) {
  %y = tosa.argmax %a {axis = 1 : i32} : (tensor<*xf32>) -> tensor<4xi32>
  return
}

// -----

func.func @dim_unranked(%a: tensor<*xf32>) {
  %y = tosa.dim %a {axis = 3 : i32} : (tensor<*xf32>) -> !tosa.shape<1>
  return
}

// -----

func.func @fft2d_dynamic(%a: tensor<1x?x8xf32>, %b: tensor<*xf32>) {
  %y:2 = tosa.fft2d %a, %b {inverse = false}
    : (tensor<1x?x8xf32>, tensor<*xf32>) -> (tensor<1x4x?xf32>, tensor<*xf32>)
  return
}

// -----

func.func @rfft2d_dynamic(%a: tensor<1x?x?xf32>) {
  %y:2 = tosa.rfft2d %a : (tensor<1x?x?xf32>) -> (tensor<1x4x9xf32>, tensor<*xf32>)
  return
}

// -----

func.func @rfft2d_one_column(%a: tensor<*xf32>) {
  %y:2 = tosa.rfft2d %a : (tensor<*xf32>) -> (tensor<1x1x1xf32>, tensor<1x1x1xf32>)
  return
}

// -----

func.func @mul_dynamic(%a: tensor<?x1xf32>, %b: tensor<1x3xf32>, %c: tensor<1xi8>) {
  %y = tosa.mul %a, %b, %c : (tensor<?x1xf32>, tensor<1x3xf32>, tensor<1xi8>) -> tensor<5x?xf32>
  return
}

// -----

func.func @mul_stretched_by_unranked(%a: tensor<*xf32>, %b: tensor<1x3xf32>, %c: tensor<1xi8>) {
  %y = tosa.mul %a, %b, %c : (tensor<*xf32>, tensor<1x3xf32>, tensor<1xi8>) -> tensor<5x3xf32>
  return
}

// -----

func.func @rescale_dynamic_channels(%a: tensor<2x?xi8>, %b: tensor<3xi32>, %c: tensor<?xi8>, %d: tensor<1xi8>, %e: tensor<1xi8>) {
  %y = tosa.rescale %a, %b, %c, %d, %e {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = SINGLE_ROUND, scale32 = true}
    : (tensor<2x?xi8>, tensor<3xi32>, tensor<?xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x3xi8>
  return
}

// -----

func.func @rescale_unranked(%a: tensor<*xi8>, %b: tensor<3xi32>, %c: tensor<3xi8>, %d: tensor<1xi8>, %e: tensor<1xi8>) {
  %y = tosa.rescale %a, %b, %c, %d, %e {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = SINGLE_ROUND, scale32 = true}
    : (tensor<*xi8>, tensor<3xi32>, tensor<3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<*xi8>
  return
}

// -----

func.func @table_dynamic(%a: tensor<?xi8>, %b: tensor<256xi8>) {
  %y = tosa.table %a, %b : (tensor<?xi8>, tensor<256xi8>) -> tensor<6xi8>
  return
}

// -----

func.func @reverse_dynamic(%a: tensor<?x3xf32>) {
  %y = tosa.reverse %a {axis = 0 : i32} : (tensor<?x3xf32>) -> tensor<2x?xf32>
  return
}

// -----

func.func @reverse_unranked(%a: tensor<*xf32>) {
  %y = tosa.reverse %a {axis = 1 : i32} : (tensor<*xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @concat_dynamic(%a: tensor<5x?xf32>, %b: tensor<?x2xf32>, %c: tensor<*xf32>) {
  %y = tosa.concat %a, %b, %c {axis = 0 : i32}
    : (tensor<5x?xf32>, tensor<?x2xf32>, tensor<*xf32>) -> tensor<9x2xf32>
  return
}

// -----

func.func @pad_open_amount(%a: tensor<4xf32>, %b: tensor<1xf32>) {
  %s1 = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %y = tosa.pad %a, %s1, %b : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<9xf32>
  return
}

// -----

func.func @pad_computed(%a: tensor<4xf32>, %b: tensor<1xf32>) {
  %c1 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s1 = tosa.max_shape %c1, %c1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %y = tosa.pad %a, %s1, %b : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<7xf32>
  return
}

// -----

func.func @pad_unranked(%a: tensor<*xf32>, %b: tensor<1xf32>) {
  %s1 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %y = tosa.pad %a, %s1, %b : (tensor<*xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<7xf32>
  return
}

// -----

func.func @reshape_dynamic(%a: tensor<?x4xf32>) {
  %s1 = tosa.const_shape {values = dense<[6, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %y = tosa.reshape %a, %s1 : (tensor<?x4xf32>, !tosa.shape<2>) -> tensor<6x?xf32>
  return
}

// -----

func.func @reshape_dynamic_input(%a: tensor<?x4xf32>) {
  %s1 = tosa.const_shape {values = dense<[6, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %y = tosa.reshape %a, %s1 : (tensor<?x4xf32>, !tosa.shape<2>) -> tensor<6x2xf32>
  return
}

// -----

func.func @reshape_unranked(%a: tensor<*xf32>) {
  %s1 = tosa.const_shape {values = dense<[3, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %y = tosa.reshape %a, %s1 : (tensor<*xf32>, !tosa.shape<2>) -> tensor<3x5xf32>
  return
}

// -----

func.func @reshape_computed(%a: tensor<12xf32>) {
  %c1 = tosa.const_shape {values = dense<[3, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s1 = tosa.max_shape %c1, %c1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %y = tosa.reshape %a, %s1 : (tensor<12xf32>, !tosa.shape<2>) -> tensor<?x4xf32>
  return
}

// -----

func.func @reshape_to_scalar(%a: tensor<1x1xf32>) {
  %s1 = tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  %y = tosa.reshape %a, %s1 : (tensor<1x1xf32>, !tosa.shape<0>) -> tensor<f32>
  return
}

// -----

func.func @reshape_maybe_empty(%a: tensor<?x4xf32>) {
  %s1 = tosa.const_shape {values = dense<[0, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %y = tosa.reshape %a, %s1 : (tensor<?x4xf32>, !tosa.shape<2>) -> tensor<?x2xf32>
  return
}

// -----

func.func @slice_to_the_end(%a: tensor<8x8xf32>) {
  %s1 = tosa.const_shape {values = dense<[5, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s2 = tosa.const_shape {values = dense<[3, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %y = tosa.slice %a, %s1, %s2
    : (tensor<8x8xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<3x6xf32>
  return
}

// -----

func.func @slice_open_start(%a: tensor<8xf32>) {
  %s1 = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s2 = tosa.const_shape {values = dense<[8]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %y = tosa.slice %a, %s1, %s2 : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<8xf32>
  return
}

// -----

func.func @slice_dynamic(%a: tensor<?x?xf32>) {
  %s1 = tosa.const_shape {values = dense<[50, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s2 = tosa.const_shape {values = dense<[30, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %y = tosa.slice %a, %s1, %s2
    : (tensor<?x?xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x7xf32>
  return
}

// -----

func.func @slice_unranked(%a: tensor<*xf32>) {
  %s1 = tosa.const_shape {values = dense<[5]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s2 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %y = tosa.slice %a, %s1, %s2 : (tensor<*xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<*xf32>
  return
}

// -----

func.func @slice_computed(%a: tensor<8xf32>) {
  %c1 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s1 = tosa.max_shape %c1, %c1 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %c2 = tosa.const_shape {values = dense<[7]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s2 = tosa.max_shape %c2, %c2 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %y = tosa.slice %a, %s1, %s2 : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<7xf32>
  return
}

// -----

func.func @tile_dynamic(%a: tensor<?x3xf32>) {
  %s1 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %y = tosa.tile %a, %s1 : (tensor<?x3xf32>, !tosa.shape<2>) -> tensor<8x?xf32>
  return
}

// -----

func.func @tile_open_count(%a: tensor<2x3xf32>) {
  %s1 = tosa.const_shape {values = dense<[2, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %y = tosa.tile %a, %s1 : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<4x9xf32>
  return
}

// -----

func.func @tile_computed(%a: tensor<2xf32>) {
  %c1 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s1 = tosa.max_shape %c1, %c1 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %y = tosa.tile %a, %s1 : (tensor<2xf32>, !tosa.shape<1>) -> tensor<6xf32>
  return
}

// -----

func.func @cast_from_block_scaled_dynamic(%a: tensor<4x?xf8E5M2>, %b: tensor<?x2xf8E8M0FNU>) {
  %y = tosa.cast_from_block_scaled %a, %b {block_size = BLOCK_SIZE_32}
    : (tensor<4x?xf8E5M2>, tensor<?x2xf8E8M0FNU>) -> tensor<4x64xf32>
  return
}

// -----

func.func @cast_to_block_scaled_unranked(%a: tensor<*xf32>) {
  %y:2 = tosa.cast_to_block_scaled %a {block_size = BLOCK_SIZE_32}
    : (tensor<*xf32>) -> (tensor<*xf8E5M2>, tensor<5x2xf8E8M0FNU>)
  return
}

// -----

func.func @matmul_t_block_scaled_shared_matrix(%a: tensor<?x3x32xf8E5M2>, %b: tensor<?x3x1xf8E8M0FNU>, %c: tensor<1x5x32xf8E5M2>, %d: tensor<1x5x1xf8E8M0FNU>) {
  %y = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32}
    : (tensor<?x3x32xf8E5M2>, tensor<?x3x1xf8E8M0FNU>, tensor<1x5x32xf8E5M2>, tensor<1x5x1xf8E8M0FNU>) -> tensor<4x3x5xf32>
  return
}

// -----

func.func @slice_shape_whole(%a: tensor<1xi32>, %b: tensor<1xi32>) {
  %s0 = tosa.const_shape {values = dense<[4, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %y = tosa.slice_shape %s0, %a, %b
    : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  return
}

// -----

func.func @cond_if_dynamic(%c: tensor<?x1xi1>, %a: tensor<f32>) {
  %y = tosa.cond_if %c : tensor<?x1xi1> -> tensor<f32> {
    tosa.yield %a : tensor<f32>
  } else {
    tosa.yield %a : tensor<f32>
  }
  return
}
