func.func @other_output_shape(%t: tensor<30xf16>) {
  // expected-error @below {{is given the sizes [10, 3]}}
  %r = tensor.expand_shape %t [[0, 1]] output_shape [10, 3]
      : tensor<30xf16> into tensor<5x6xf16>
  return
}

// -----

func.func @other_size_beside_an_unknown_one(%t: tensor<?xf16>, %n: index) {
  // expected-error @below {{is given the sizes [?, 3]}}
  %r = tensor.expand_shape %t [[0, 1]] output_shape [%n, 3]
      : tensor<?xf16> into tensor<?x6xf16>
  return
}

// -----

func.func @negative_output_size(%t: tensor<?xf16>) {
  // expected-error @below {{cannot have negative output sizes}}
  %r = tensor.expand_shape %t [[0, 1]] output_shape [-5, 6]
      : tensor<?xf16> into tensor<?x6xf16>
  return
}

// -----

func.func @empty_group(%t: tensor<30x1xf16>) {
  // expected-error @below {{cannot have an empty group}}
  %r = tensor.expand_shape %t [[0, 1], []] output_shape [5, 6]
      : tensor<30x1xf16> into tensor<5x6xf16>
  return
}

// -----

func.func @one_element_into_three(%t: tensor<f16>) {
  // expected-error @below {{needs sizes of 1 to go with rank 0}}
  %r = tensor.expand_shape %t [] output_shape [3]
      : tensor<f16> into tensor<3xf16>
  return
}

// -----

func.func @one_element_into_three_untold(%t: tensor<f16>) {
  // expected-error @below {{cannot spread one element}}
  %r = tensor.expand_shape %t [] output_shape [3]
      : tensor<f16> into tensor<?xf16>
  return
}

// -----

func.func @rows_into_one_element(%t: tensor<?x3xf16>) {
  // expected-error @below {{needs sizes of 1 to go with rank 0}}
  %r = tensor.collapse_shape %t [] : tensor<?x3xf16> into tensor<f16>
  return
}

// -----

func.func @concat_shorter_than_a_part(%a: tensor<7xf16>, %b: tensor<?xf16>) {
  // expected-error @below {{at least 7 in dimension 0}}
  %r = tensor.concat dim(0) %a, %b : (tensor<7xf16>, tensor<?xf16>) -> tensor<6xf16>
  return
}

// -----

func.func @pad_shorter_than_its_padding(%t: tensor<?xf16>, %x: f16) {
  // expected-error @below {{adds 7 elements in dimension 0}}
  %r = tensor.pad %t low[3] high[4] {
  ^bb0(%i: index):
    tensor.yield %x : f16
  } : tensor<?xf16> to tensor<6xf16>
  return
}

// -----

func.func @pad_of_another_element(%t: tensor<5xf16>, %x: i16) {
  // expected-error @below {{needs one element type}}
  %r = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i16
  } : tensor<5xf16> to tensor<6xi16>
  return
}

// -----

func.func @extract_before_the_start(%t: tensor<?xf16>) {
  // expected-error @below {{runs back to -1 in dimension 0}}
  %r = tensor.extract_slice %t[5] [4] [-2] : tensor<?xf16> to tensor<4xf16>
  return
}

// -----

func.func @insert_before_the_start(%t: tensor<9xf16>, %part: tensor<3xf16>) {
  // expected-error @below {{runs back to -2 in dimension 0}}
  %r = tensor.insert_slice %part into %t[0] [3] [-1] : tensor<3xf16> into tensor<9xf16>
  return
}
