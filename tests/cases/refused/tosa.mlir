// Shapes that no tensors can have, whatever the open sizes turn out to be.

func.func @matmul_with_nothing_in_common(%a: tensor<1x2x3xf32>, %b: tensor<2x5x4xf32>, %c: tensor<1xf32>, %d: tensor<1xf32>) {
  // expected-error @below {{the rows of `b`, but has [3, 5]}}
  %y = tosa.matmul %a, %b, %c, %d
    : (tensor<1x2x3xf32>, tensor<2x5x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<6x7x8xf32>
  return
}

// -----

func.func @matmul_batch(%a: tensor<3x2x3xf32>, %b: tensor<2x3x4xf32>, %c: tensor<1xf32>, %d: tensor<1xf32>) {
  // expected-error @below {{one size for the batch, but has [3, 2]}}
  %y = tosa.matmul %a, %b, %c, %d
    : (tensor<3x2x3xf32>, tensor<2x3x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @matmul_inner_sizes(%a: tensor<2x2x3xf32>, %b: tensor<2x5x4xf32>, %c: tensor<1xf32>, %d: tensor<1xf32>) {
  // expected-error @below {{the columns of `a` and the rows of `b`}}
  %y = tosa.matmul %a, %b, %c, %d
    : (tensor<2x2x3xf32>, tensor<2x5x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @matmul_output_rows(%a: tensor<2x2x3xf32>, %b: tensor<2x3x4xf32>, %c: tensor<1xf32>, %d: tensor<1xf32>) {
  // expected-error @below {{needs the sizes [2, 2, 4]}}
  %y = tosa.matmul %a, %b, %c, %d
    : (tensor<2x2x3xf32>, tensor<2x3x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x7x4xf32>
  return
}

// -----

func.func @matmul_output_batch_from_b(%a: tensor<*xf32>, %b: tensor<2x3x4xf32>, %c: tensor<1xf32>, %d: tensor<1xf32>) {
  // expected-error @below {{needs the sizes [2, ?, 4]}}
  %y = tosa.matmul %a, %b, %c, %d
    : (tensor<*xf32>, tensor<2x3x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<5x7x4xf32>
  return
}

// -----

func.func @max_pool2d_batch(%a: tensor<2x6x6x3xf32>) {
  // expected-error @below {{needs the sizes [2, 3, 3, 3]}}
  %y = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}
    : (tensor<2x6x6x3xf32>) -> tensor<5x3x3x3xf32>
  return
}

// -----

func.func @avg_pool2d_channels(%a: tensor<2x6x6x3xf32>, %b: tensor<1xf32>, %c: tensor<1xf32>) {
  // expected-error @below {{needs the sizes [2, 3, 3, 3]}}
  %y = tosa.avg_pool2d %a, %b, %c {acc_type = f32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}
    : (tensor<2x6x6x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3x3x7xf32>
  return
}

// -----

func.func @avg_pool2d_element(%a: tensor<2x6x6x3xf32>, %b: tensor<1xf32>, %c: tensor<1xf16>) {
  // expected-error @below {{needs f32 elements in `output`}}
  %y = tosa.avg_pool2d %a, %b, %c {acc_type = f32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}
    : (tensor<2x6x6x3xf32>, tensor<1xf32>, tensor<1xf16>) -> tensor<2x3x3x3xf16>
  return
}

// -----

func.func @resize_channels(%a: tensor<1x3x3x2xf32>) {
  %s1 = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s3 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{needs the sizes [1, 5, 5, 2]}}
  %y = tosa.resize %a, %s1, %s2, %s3 {mode = BILINEAR}
    : (tensor<1x3x3x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x5x5x4xf32>
  return
}

// -----

func.func @resize_batch_with_computed_scale(%a: tensor<1x3x3x2xf32>) {
  %c1 = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s1 = tosa.max_shape %c1, %c1 : (!tosa.shape<4>, !tosa.shape<4>) -> !tosa.shape<4>
  %s2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s3 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{needs the sizes [1, ?, ?, 2]}}
  %y = tosa.resize %a, %s1, %s2, %s3 {mode = BILINEAR}
    : (tensor<1x3x3x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<3x5x5x2xf32>
  return
}

// -----

func.func @resize_by_zero_with_computed_offset(%a: tensor<1x3x3x2xf32>) {
  %s1 = tosa.const_shape {values = dense<[2, 0, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s2 = tosa.max_shape %c2, %c2 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %s3 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{at least 1 in `scale`}}
  %y = tosa.resize %a, %s1, %s2, %s3 {mode = BILINEAR}
    : (tensor<1x3x3x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xf32>
  return
}

// -----

func.func @argmax_negative_axis(%a: tensor<*xf32>) {
  // expected-error @below {{works along axis -1}}
  %y = tosa.argmax %a {axis = -1 : i32} : (tensor<*xf32>) -> tensor<*xi32>
  return
}

// -----

func.func @argmax_axis_past_output(%a: tensor<*xf32>) {
  // expected-error @below {{by dropping axis 2}}
  %y = tosa.argmax %a {axis = 2 : i32} : (tensor<*xf32>) -> tensor<4xi32>
  return
}

// -----

func.func @dim_negative_axis(%a: tensor<*xf32>) {
  // expected-error @below {{works along axis -2}}
  %y = tosa.dim %a {axis = -2 : i32} : (tensor<*xf32>) -> !tosa.shape<1>
  return
}

// -----

func.func @fft2d_beside_unranked(%a: tensor<1x6x8xf32>, %b: tensor<*xf32>) {
  // expected-error @below {{powers of two}}
  %y:2 = tosa.fft2d %a, %b {inverse = false}
    : (tensor<1x6x8xf32>, tensor<*xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @fft2d_output_only(%a: tensor<1x4x?xf32>, %b: tensor<1x4x?xf32>) {
  // expected-error @below {{powers of two}}
  %y:2 = tosa.fft2d %a, %b {inverse = false}
    : (tensor<1x4x?xf32>, tensor<1x4x?xf32>) -> (tensor<1x4x?xf32>, tensor<1x4x12xf32>)
  return
}

// -----

func.func @rfft2d_imaginary_part(%a: tensor<1x4x8xf32>) {
  // expected-error @below {{for `output_imag`}}
  %y:2 = tosa.rfft2d %a : (tensor<1x4x8xf32>) -> (tensor<*xf32>, tensor<1x4x8xf32>)
  return
}

// -----

func.func @rfft2d_output_height(%a: tensor<*xf32>) {
  // expected-error @below {{cannot get}}
  %y:2 = tosa.rfft2d %a : (tensor<*xf32>) -> (tensor<1x6x5xf32>, tensor<1x6x5xf32>)
  return
}

// -----

func.func @rfft2d_output_width(%a: tensor<1x4x?xf32>) {
  // expected-error @below {{cannot get}}
  %y:2 = tosa.rfft2d %a : (tensor<1x4x?xf32>) -> (tensor<1x4x?xf32>, tensor<1x4x4xf32>)
  return
}

// -----

func.func @mul_output(%a: tensor<2x1xf32>, %b: tensor<1x3xf32>, %c: tensor<1xi8>) {
  // expected-error @below {{needs the sizes [2, 3]}}
  %y = tosa.mul %a, %b, %c : (tensor<2x1xf32>, tensor<1x3xf32>, tensor<1xi8>) -> tensor<2x4xf32>
  return
}

// -----

func.func @mul_stretched_output(%a: tensor<1x3xf32>, %b: tensor<1x3xf32>, %c: tensor<1xi8>) {
  // expected-error @below {{needs the sizes [1, 3]}}
  %y = tosa.mul %a, %b, %c : (tensor<1x3xf32>, tensor<1x3xf32>, tensor<1xi8>) -> tensor<5x3xf32>
  return
}

// -----

func.func @mul_beside_unranked(%a: tensor<*xf32>, %b: tensor<1x3xf32>, %c: tensor<1xi8>) {
  // expected-error @below {{needs the sizes [?, 3]}}
  %y = tosa.mul %a, %b, %c : (tensor<*xf32>, tensor<1x3xf32>, tensor<1xi8>) -> tensor<5x4xf32>
  return
}

// -----

func.func @rescale_output(%a: tensor<2x3xi8>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi8>, %e: tensor<1xi8>) {
  // expected-error @below {{needs the shape of tensor<2x3xi8>}}
  %y = tosa.rescale %a, %b, %c, %d, %e {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true}
    : (tensor<2x3xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3x2xi8>
  return
}

// -----

func.func @rescale_many_factors(%a: tensor<*xi8>, %b: tensor<3xi32>, %c: tensor<1xi8>, %d: tensor<1xi8>, %e: tensor<1xi8>) {
  // expected-error @below {{the sizes [1] for `multiplier`}}
  %y = tosa.rescale %a, %b, %c, %d, %e {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true}
    : (tensor<*xi8>, tensor<3xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<*xi8>
  return
}

// -----

func.func @rescale_channels_from_output(%a: tensor<*xi8>, %b: tensor<4xi32>, %c: tensor<4xi8>, %d: tensor<1xi8>, %e: tensor<1xi8>) {
  // expected-error @below {{the sizes [3] for `multiplier`}}
  %y = tosa.rescale %a, %b, %c, %d, %e {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = SINGLE_ROUND, scale32 = true}
    : (tensor<*xi8>, tensor<4xi32>, tensor<4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x3xi8>
  return
}

// -----

func.func @rescale_unpaired_factors(%a: tensor<*xi8>, %b: tensor<4xi32>, %c: tensor<5xi8>, %d: tensor<1xi8>, %e: tensor<1xi8>) {
  // expected-error @below {{the sizes [4] for `shift`}}
  %y = tosa.rescale %a, %b, %c, %d, %e {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = SINGLE_ROUND, scale32 = true}
    : (tensor<*xi8>, tensor<4xi32>, tensor<5xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<*xi8>
  return
}

// -----

func.func @rescale_without_channels(%a: tensor<*xi8>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi8>, %e: tensor<1xi8>) {
  // expected-error @below {{has no channels}}
  %y = tosa.rescale %a, %b, %c, %d, %e {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = SINGLE_ROUND, scale32 = true}
    : (tensor<*xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<i8>
  return
}

// -----

func.func @reverse_output(%a: tensor<2x3xf32>) {
  // expected-error @below {{needs the shape of tensor<2x3xf32>}}
  %y = tosa.reverse %a {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @concat_axis_past_output(%a: tensor<*xf32>, %b: tensor<*xf32>) {
  // expected-error @below {{works along axis 2}}
  %y = tosa.concat %a, %b {axis = 2 : i32} : (tensor<*xf32>, tensor<*xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @concat_short_output(%a: tensor<5xf32>, %b: tensor<?xf32>) {
  // expected-error @below {{at least 5 along axis 0}}
  %y = tosa.concat %a, %b {axis = 0 : i32} : (tensor<5xf32>, tensor<?xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @pad_odd_padding(%a: tensor<*xf32>, %b: tensor<1xf32>) {
  %s1 = tosa.const_shape {values = dense<[1, 1, 1]> : tensor<3xindex>} : () -> !tosa.shape<3>
  // expected-error @below {{two numbers for each axis}}
  %y = tosa.pad %a, %s1, %b : (tensor<*xf32>, !tosa.shape<3>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @pad_computed_padding_length(%a: tensor<2x3xf32>, %b: tensor<1xf32>) {
  %c1 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s1 = tosa.max_shape %c1, %c1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  // expected-error @below {{needs 4 number(s) in `padding`}}
  %y = tosa.pad %a, %s1, %b : (tensor<2x3xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @pad_negative(%a: tensor<4xf32>, %b: tensor<1xf32>) {
  %s1 = tosa.const_shape {values = dense<[-3, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{at least 0 in `padding`}}
  %y = tosa.pad %a, %s1, %b : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @pad_output_rank(%a: tensor<*xf32>, %b: tensor<1xf32>) {
  %s1 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{needs the sizes [?]}}
  %y = tosa.pad %a, %s1, %b : (tensor<*xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @pad_shrinks(%a: tensor<6xf32>, %b: tensor<1xf32>) {
  %c1 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s1 = tosa.max_shape %c1, %c1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  // expected-error @below {{at least 6 along axis 0}}
  %y = tosa.pad %a, %s1, %b : (tensor<6xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @pad_longer_than_output(%a: tensor<?xf32>, %b: tensor<1xf32>) {
  %s1 = tosa.const_shape {values = dense<[3, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{at least 7 along axis 0}}
  %y = tosa.pad %a, %s1, %b : (tensor<?xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @reshape_with_remainder(%a: tensor<10xf32>) {
  %s1 = tosa.const_shape {values = dense<[3, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{another number of elements}}
  %y = tosa.reshape %a, %s1 : (tensor<10xf32>, !tosa.shape<2>) -> tensor<3x?xf32>
  return
}

// -----

func.func @reshape_unranked_output(%a: tensor<10xf32>) {
  %s1 = tosa.const_shape {values = dense<[3, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{another number of elements}}
  %y = tosa.reshape %a, %s1 : (tensor<10xf32>, !tosa.shape<2>) -> tensor<*xf32>
  return
}

// -----

func.func @reshape_computed_count(%a: tensor<10xf32>) {
  %c1 = tosa.const_shape {values = dense<[3, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s1 = tosa.max_shape %c1, %c1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  // expected-error @below {{another number of elements}}
  %y = tosa.reshape %a, %s1 : (tensor<10xf32>, !tosa.shape<2>) -> tensor<3x4xf32>
  return
}

// -----

func.func @reshape_dynamic_input(%a: tensor<?x4xf32>) {
  %s1 = tosa.const_shape {values = dense<[3, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{another number of elements}}
  %y = tosa.reshape %a, %s1 : (tensor<?x4xf32>, !tosa.shape<2>) -> tensor<3x5xf32>
  return
}

// -----

func.func @reshape_to_nothing(%a: tensor<10xf32>) {
  %s1 = tosa.const_shape {values = dense<[0, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{another number of elements}}
  %y = tosa.reshape %a, %s1 : (tensor<10xf32>, !tosa.shape<2>) -> tensor<?x2xf32>
  return
}

// -----

func.func @reshape_computed_rank(%a: tensor<12xf32>) {
  %c1 = tosa.const_shape {values = dense<[3, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s1 = tosa.max_shape %c1, %c1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  // expected-error @below {{needs the sizes [?, ?]}}
  %y = tosa.reshape %a, %s1 : (tensor<12xf32>, !tosa.shape<2>) -> tensor<12xf32>
  return
}

// -----

func.func @reshape_negative(%a: tensor<?xf32>) {
  %s1 = tosa.const_shape {values = dense<[-4, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{at least 0 in `shape`}}
  %y = tosa.reshape %a, %s1 : (tensor<?xf32>, !tosa.shape<2>) -> tensor<*xf32>
  return
}

// -----

func.func @slice_negative_start(%a: tensor<8xf32>) {
  %s1 = tosa.const_shape {values = dense<[-2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s2 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @below {{at least 0 in `start`}}
  %y = tosa.slice %a, %s1, %s2 : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<3xf32>
  return
}

// -----

func.func @slice_empty(%a: tensor<8xf32>) {
  %s1 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s2 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @below {{at least 1 in `size`}}
  %y = tosa.slice %a, %s1, %s2 : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<?xf32>
  return
}

// -----

func.func @slice_output(%a: tensor<8xf32>) {
  %s1 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s2 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @below {{needs the sizes [3]}}
  %y = tosa.slice %a, %s1, %s2 : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<4xf32>
  return
}

// -----

func.func @slice_past_the_end(%a: tensor<8xf32>) {
  %s1 = tosa.const_shape {values = dense<[6]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s2 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @below {{at least 9 along axis 0 of `input1`}}
  %y = tosa.slice %a, %s1, %s2 : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<3xf32>
  return
}

// -----

func.func @slice_rest(%a: tensor<8xf32>) {
  %s1 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s2 = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @below {{needs the sizes [6]}}
  %y = tosa.slice %a, %s1, %s2 : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<5xf32>
  return
}

// -----

func.func @slice_computed_past_the_end(%a: tensor<8xf32>) {
  %c1 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s1 = tosa.max_shape %c1, %c1 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %c2 = tosa.const_shape {values = dense<[9]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s2 = tosa.max_shape %c2, %c2 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  // expected-error @below {{at least 9 along axis 0}}
  %y = tosa.slice %a, %s1, %s2 : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<9xf32>
  return
}

// -----

func.func @slice_unpaired(%a: tensor<*xf32>) {
  %s1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s2 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @below {{needs 2 number(s) in `size`}}
  %y = tosa.slice %a, %s1, %s2 : (tensor<*xf32>, !tosa.shape<2>, !tosa.shape<1>) -> tensor<*xf32>
  return
}

// -----

func.func @slice_output_rank(%a: tensor<*xf32>) {
  %s1 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s2 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @below {{needs rank 1 for `output`}}
  %y = tosa.slice %a, %s1, %s2 : (tensor<*xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<1x1xf32>
  return
}

// -----

func.func @tile_output(%a: tensor<2x3xf32>) {
  %s1 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{needs the sizes [4, 6]}}
  %y = tosa.tile %a, %s1 : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<4x3xf32>
  return
}

// -----

func.func @cast_from_block_scaled_scales_from_output(%a: tensor<*xf8E5M2>, %b: tensor<4x3xf8E8M0FNU>) {
  // expected-error @below {{for `input_scale`}}
  %y = tosa.cast_from_block_scaled %a, %b {block_size = BLOCK_SIZE_32}
    : (tensor<*xf8E5M2>, tensor<4x3xf8E8M0FNU>) -> tensor<4x64xf32>
  return
}

// -----

func.func @cast_from_block_scaled_partial_block(%a: tensor<4x?xf8E5M2>, %b: tensor<4x?xf8E8M0FNU>) {
  // expected-error @below {{cannot split 40 values}}
  %y = tosa.cast_from_block_scaled %a, %b {block_size = BLOCK_SIZE_32}
    : (tensor<4x?xf8E5M2>, tensor<4x?xf8E8M0FNU>) -> tensor<4x40xf32>
  return
}

// -----

func.func @cast_to_block_scaled_scales_from_input(%a: tensor<4x64xf32>) {
  // expected-error @below {{for `output_scale`}}
  %y:2 = tosa.cast_to_block_scaled %a {block_size = BLOCK_SIZE_32}
    : (tensor<4x64xf32>) -> (tensor<*xf8E5M2>, tensor<5x2xf8E8M0FNU>)
  return
}

// -----

func.func @cast_to_block_scaled_partial_output_block(%a: tensor<4x40xf32>) {
  // expected-error @below {{cannot split 40 values}}
  %y:2 = tosa.cast_to_block_scaled %a {block_size = BLOCK_SIZE_32}
    : (tensor<4x40xf32>) -> (tensor<*xf8E5M2>, tensor<*xf8E8M0FNU>)
  return
}

// -----

func.func @concat_shape_of_nothing() {
  // expected-error @below {{at least one input}}
  %y = tosa.concat_shape : () -> !tosa.shape<0>
  return
}

// -----

func.func @concat_shape_of_empty() {
  %s0 = tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  %s1 = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @below {{an empty shape}}
  %y = tosa.concat_shape %s0, %s1 : (!tosa.shape<0>, !tosa.shape<1>) -> !tosa.shape<1>
  return
}

// -----

func.func @slice_shape_too_long(%a: tensor<1xi32>, %b: tensor<1xi32>) {
  %s0 = tosa.const_shape {values = dense<[4, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{cannot take 3 of 2 sizes}}
  %y = tosa.slice_shape %s0, %a, %b
    : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<3>
  return
}

// -----

func.func @slice_shape_empty(%a: tensor<1xi32>, %b: tensor<1xi32>) {
  %s0 = tosa.const_shape {values = dense<[4, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{at least one size}}
  %y = tosa.slice_shape %s0, %a, %b
    : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<0>
  return
}

// -----

func.func @cond_if_several_conditions(%c: tensor<?x2xi1>, %a: tensor<f32>) {
  // expected-error @below {{one i1 as its condition}}
  %y = tosa.cond_if %c : tensor<?x2xi1> -> tensor<f32> {
    tosa.yield %a : tensor<f32>
  } else {
    tosa.yield %a : tensor<f32>
  }
  return
}

// -----

// expected-error @below {{at least 0 in `var_shape`}}
"tosa.variable"() <{sym_name = "v", type = f32, var_shape = dense<[-5, 2]> : tensor<2xindex>}>
  : () -> ()
