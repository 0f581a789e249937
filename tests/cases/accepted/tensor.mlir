func.func @value_for_a_known_size(%t: tensor<30xf16>, %n: index) {
  %r = tensor.expand_shape %t [[0, 1]] output_shape [%n, 6]
      : tensor<30xf16> into tensor<5x6xf16>
  return
}

func.func @number_for_an_unknown_size(%t: tensor<?xf16>) {
  %r = tensor.expand_shape %t [[0, 1]] output_shape [0, 6]
      : tensor<?xf16> into tensor<?x6xf16>
  return
}

func.func @one_element(%t: tensor<f16>, %n: index) {
  %r = tensor.expand_shape %t [] output_shape [1, %n]
      : tensor<f16> into tensor<1x?xf16>
  %back = tensor.collapse_shape %r [] : tensor<1x?xf16> into tensor<f16>
  return
}

func.func @concat_with_an_empty_part(%a: tensor<7xf16>, %b: tensor<?xf16>) {
  %r = tensor.concat dim(0) %a, %b : (tensor<7xf16>, tensor<?xf16>) -> tensor<7xf16>
  return
}

func.func @nothing_but_padding(%t: tensor<?xf16>, %x: f16) {
  %r = tensor.pad %t low[3] high[4] {
  ^bb0(%i: index):
    tensor.yield %x : f16
  } : tensor<?xf16> to tensor<7xf16>
  return
}

func.func @unknown_padding(%t: tensor<?xf16>, %x: f16, %n: index) {
  %r = tensor.pad %t low[%n] high[4] {
  ^bb0(%i: index):
    tensor.yield %x : f16
  } : tensor<?xf16> to tensor<2xf16>
  return
}

func.func @backward_slices(%t: tensor<9xf16>, %n: index) {
  %to_start = tensor.extract_slice %t[6] [4] [-2] : tensor<9xf16> to tensor<4xf16>
  %from_any = tensor.extract_slice %t[%n] [4] [-2] : tensor<9xf16> to tensor<4xf16>
  %any_length = tensor.extract_slice %t[0] [%n] [-2] : tensor<9xf16> to tensor<?xf16>
  %empty = tensor.extract_slice %t[0] [0] [-2] : tensor<9xf16> to tensor<0xf16>
  return
}
