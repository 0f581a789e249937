func.func @splats() {
  %a = "tosa.const"() <{values = dense<7> : tensor<2xi32>}> : () -> tensor<2xi32>
  %b = "tosa.const"() <{values = dense<-2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %one = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %sum = tosa.add %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %difference = tosa.sub %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %quotient = tosa.intdiv %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %halved = tosa.mul %a, %a, %one : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %above = tosa.greater %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %at_least = tosa.greater_equal %b, %a : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %same = tosa.equal %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  "demo.use"(%sum, %difference, %quotient, %halved, %above, %at_least, %same) : (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>) -> ()
  return
}

// -----

func.func @float_splats_and_casts() {
  %a = "tosa.const"() <{values = dense<2.5> : tensor<2xf32>}> : () -> tensor<2xf32>
  %big = "tosa.const"() <{values = dense<1.0e6> : tensor<2xf32>}> : () -> tensor<2xf32>
  %n = "tosa.const"() <{values = dense<258> : tensor<2xi32>}> : () -> tensor<2xi32>
  %yes = "tosa.const"() <{values = dense<true> : tensor<2xi1>}> : () -> tensor<2xi1>
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %sum = tosa.add %a, %big : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %square = tosa.mul %a, %a, %none : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  %inverse = tosa.reciprocal %a : (tensor<2xf32>) -> tensor<2xf32>
  %even = tosa.cast %a : (tensor<2xf32>) -> tensor<2xi8>
  %saturated = tosa.cast %big : (tensor<2xf32>) -> tensor<2xi16>
  %half = tosa.cast %a : (tensor<2xf32>) -> tensor<2xf16>
  %low = tosa.cast %n : (tensor<2xi32>) -> tensor<2xi8>
  %nonzero = tosa.cast %n : (tensor<2xi32>) -> tensor<2xi1>
  %float = tosa.cast %n : (tensor<2xi32>) -> tensor<2xf32>
  %one = tosa.cast %yes : (tensor<2xi1>) -> tensor<2xi32>
  "demo.use"(%sum, %square, %inverse, %even, %saturated, %half, %low, %nonzero, %float, %one) : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xi8>, tensor<2xi16>, tensor<2xf16>, tensor<2xi8>, tensor<2xi1>, tensor<2xf32>, tensor<2xi32>) -> ()
  return
}

// -----

// differs: MLIR folds none of these on data that is not a splat.
func.func @dense_integers() {
  %a = "tosa.const"() <{values = dense<[-128, -3, 100]> : tensor<3xi8>}> : () -> tensor<3xi8>
  %b = "tosa.const"() <{values = dense<[0, 1, 7]> : tensor<3xi8>}> : () -> tensor<3xi8>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %row = "tosa.const"() <{values = dense<[[1, 2]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %column = "tosa.const"() <{values = dense<[[10], [20]]> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %mask = "tosa.const"() <{values = dense<[true, false, true]> : tensor<3xi1>}> : () -> tensor<3xi1>
  %sums = tosa.add %row, %column : (tensor<1x2xi32>, tensor<2x1xi32>) -> tensor<2x2xi32>
  %flipped = tosa.negate %a, %zero, %zero : (tensor<3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3xi8>
  %most = tosa.maximum %a, %b : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>
  %both = tosa.bitwise_and %a, %b : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>
  %inverted = tosa.bitwise_not %a : (tensor<3xi8>) -> tensor<3xi8>
  %zeros = tosa.clz %b : (tensor<3xi8>) -> tensor<3xi8>
  %left = tosa.logical_left_shift %a, %b : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>
  %right = tosa.logical_right_shift %a, %b : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>
  %nearest = tosa.arithmetic_right_shift %a, %b {round = true} : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>
  %limited = tosa.clamp %a {min_val = -5 : i8, max_val = 5 : i8} : (tensor<3xi8>) -> tensor<3xi8>
  %picked = tosa.select %mask, %a, %b : (tensor<3xi1>, tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>
  %opposite = tosa.logical_not %mask : (tensor<3xi1>) -> tensor<3xi1>
  "demo.use"(%sums, %flipped, %most, %both, %inverted, %zeros, %left, %right, %nearest, %limited, %picked, %opposite) : (tensor<2x2xi32>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi1>) -> ()
  return
}

// -----

// differs: MLIR folds none of these.
func.func @dense_floats() {
  %a = "tosa.const"() <{values = dense<[-1.5, 0x7FC00000, 4.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %two = "tosa.const"() <{values = dense<2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %magnitude = tosa.abs %a : (tensor<3xf32>) -> tensor<3xf32>
  %up = tosa.ceil %a : (tensor<3xf32>) -> tensor<3xf32>
  %down = tosa.floor %a : (tensor<3xf32>) -> tensor<3xf32>
  %least = tosa.minimum %a, %two : (tensor<3xf32>, tensor<1xf32>) -> tensor<3xf32>
  %least_number = tosa.minimum %a, %two {nan_mode = IGNORE} : (tensor<3xf32>, tensor<1xf32>) -> tensor<3xf32>
  %limited = tosa.clamp %a {min_val = 0.0 : f32, max_val = 3.0 : f32, nan_mode = IGNORE} : (tensor<3xf32>) -> tensor<3xf32>
  %power = tosa.pow %two, %two : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  %grown = tosa.exp %two : (tensor<1xf32>) -> tensor<1xf32>
  "demo.use"(%magnitude, %up, %down, %least, %least_number, %limited, %power, %grown) : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> ()
  return
}

// -----

// differs: MLIR does not fold `tosa.rescale`.
func.func @rescaled() {
  %a = "tosa.const"() <{values = dense<[[10, -10], [3, 1000]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %multiplier = "tosa.const"() <{values = dense<[1073741824, 1073741824]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %shift = "tosa.const"() <{values = dense<[31, 30]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %from = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %to = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %y = tosa.rescale %a, %multiplier, %shift, %from, %to {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2x2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x2xi8>
  "demo.use"(%y) : (tensor<2x2xi8>) -> ()
  return
}

// -----

// differs: MLIR does not fold `tosa.table`.
func.func @looked_up() {
  %bytes = "tosa.const"() <{values = dense<[-128, 127]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %halves = "tosa.const"() <{values = dense<[-32768, 32767]> : tensor<2xi16>}> : () -> tensor<2xi16>
  %short = "tosa.const"() <{values = dense<5> : tensor<256xi8>}> : () -> tensor<256xi8>
  %long = "tosa.const"() <{values = dense<3> : tensor<513xi16>}> : () -> tensor<513xi16>
  %a = tosa.table %bytes, %short : (tensor<2xi8>, tensor<256xi8>) -> tensor<2xi8>
  %b = tosa.table %halves, %long : (tensor<2xi16>, tensor<513xi16>) -> tensor<2xi32>
  "demo.use"(%a, %b) : (tensor<2xi8>, tensor<2xi32>) -> ()
  return
}

// -----

func.func @weights_stay_narrow() {
  %weights = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %wide = tosa.cast %weights : (tensor<2xi8>) -> tensor<2xf32>
  "demo.use"(%wide) : (tensor<2xf32>) -> ()
  return
}

// -----

// differs: MLIR merges these into ops that do not verify.
func.func @hidden_contradictions(%x: tensor<2x3xf32>, %c: tensor<2xi1>, %y: tensor<3xf32>) {
  %any = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %five = tosa.const_shape {values = dense<[5]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %line = tosa.reshape %x, %any : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<?xf32>
  %a = tosa.reshape %line, %five : (tensor<?xf32>, !tosa.shape<1>) -> tensor<5xf32>
  %turned = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<?x?xf32>
  %b = tosa.transpose %turned {perms = array<i32: 1, 0>} : (tensor<?x?xf32>) -> tensor<5x5xf32>
  %pair = tosa.concat %y, %y {axis = 0 : i32} : (tensor<3xf32>, tensor<3xf32>) -> tensor<?xf32>
  %d = tosa.concat %pair, %y {axis = 0 : i32} : (tensor<?xf32>, tensor<3xf32>) -> tensor<5xf32>
  %not = tosa.logical_not %c : (tensor<2xi1>) -> tensor<?xi1>
  %e = tosa.select %not, %y, %y : (tensor<?xi1>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  "demo.use"(%a, %b, %d, %e) : (tensor<5xf32>, tensor<5x5xf32>, tensor<5xf32>, tensor<3xf32>) -> ()
  return
}

// -----

// differs: MLIR multiplies in 8 bits, and reads `true` and 200 as negative.
func.func @signs_and_widths() {
  %a = "tosa.const"() <{values = dense<100> : tensor<1xi8>}> : () -> tensor<1xi8>
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %yes = "tosa.const"() <{values = dense<true> : tensor<1xi1>}> : () -> tensor<1xi1>
  %large = "tosa.const"() <{values = dense<200> : tensor<1xui8>}> : () -> tensor<1xui8>
  %small = "tosa.const"() <{values = dense<1> : tensor<1xui8>}> : () -> tensor<1xui8>
  %fraction = "tosa.const"() <{values = dense<0.25> : tensor<1xf32>}> : () -> tensor<1xf32>
  %square = tosa.mul %a, %a, %none : (tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1xi32>
  %one = tosa.cast %yes : (tensor<1xi1>) -> tensor<1xf32>
  %above = tosa.greater %large, %small : (tensor<1xui8>, tensor<1xui8>) -> tensor<1xi1>
  %nonzero = tosa.cast %fraction : (tensor<1xf32>) -> tensor<1xi1>
  "demo.use"(%square, %one, %above, %nonzero) : (tensor<1xi32>, tensor<1xf32>, tensor<1xi1>, tensor<1xi1>) -> ()
  return
}

// -----

func.func @undefined_stays() {
  %a = "tosa.const"() <{values = dense<7> : tensor<1xi32>}> : () -> tensor<1xi32>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %far = "tosa.const"() <{values = dense<32> : tensor<1xi32>}> : () -> tensor<1xi32>
  %quotient = tosa.intdiv %a, %zero : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %shifted = tosa.logical_left_shift %a, %far : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  "demo.use"(%quotient, %shifted) : (tensor<1xi32>, tensor<1xi32>) -> ()
  return
}

// -----

func.func @neutral(%n: tensor<4xi32>, %x: tensor<?xf32>, %small: tensor<1xi32>) {
  %zero = "tosa.const"() <{values = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
  %one = "tosa.const"() <{values = dense<1> : tensor<4xi32>}> : () -> tensor<4xi32>
  %eight = "tosa.const"() <{values = dense<8> : tensor<1xi32>}> : () -> tensor<1xi32>
  %three = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %nought = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %unit = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a = tosa.add %zero, %n : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %b = tosa.sub %x, %nought : (tensor<?xf32>, tensor<1xf32>) -> tensor<?xf32>
  %c = tosa.mul %zero, %n, %none : (tensor<4xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>
  %d = tosa.mul %n, %zero, %none : (tensor<4xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>
  %e = tosa.mul %eight, %n, %three : (tensor<1xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>
  %f = tosa.mul %x, %unit, %none : (tensor<?xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<?xf32>
  %g = tosa.intdiv %zero, %n : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %h = tosa.intdiv %n, %one : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %stretched = tosa.add %small, %zero : (tensor<1xi32>, tensor<4xi32>) -> tensor<4xi32>
  %shifted = tosa.mul %n, %one, %three : (tensor<4xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>
  "demo.use"(%a, %b, %c, %d, %e, %f, %g, %h, %stretched, %shifted) : (tensor<4xi32>, tensor<?xf32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<?xf32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) -> ()
  return
}

// -----

// differs: a `?` may be stretched, NaN * 0 is NaN, -128 saturates, and an ignored NaN is replaced.
func.func @false_identities(%n: tensor<?xi32>, %x: tensor<1xf32>, %byte: tensor<1xi8>) {
  %zeros = "tosa.const"() <{values = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
  %nought = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.add %n, %zeros : (tensor<?xi32>, tensor<4xi32>) -> tensor<?xi32>
  %b = tosa.mul %x, %nought, %none : (tensor<1xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<1xf32>
  %flipped = tosa.negate %byte, %none, %none : (tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
  %c = tosa.negate %flipped, %none, %none : (tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
  %d = tosa.clamp %x {min_val = 0xFF800000 : f32, max_val = 0x7F800000 : f32, nan_mode = IGNORE} : (tensor<1xf32>) -> tensor<1xf32>
  "demo.use"(%a, %b, %c, %d) : (tensor<?xi32>, tensor<1xf32>, tensor<1xi8>, tensor<1xf32>) -> ()
  return
}

// -----

func.func @repeated(%x: tensor<4xf32>, %n: tensor<4xi32>) {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %magnitude = tosa.abs %x : (tensor<4xf32>) -> tensor<4xf32>
  %a = tosa.abs %magnitude : (tensor<4xf32>) -> tensor<4xf32>
  %flipped = tosa.negate %x, %zero, %zero : (tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4xf32>
  %b = tosa.negate %flipped, %zero, %zero : (tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4xf32>
  %c = tosa.cast %x : (tensor<4xf32>) -> tensor<4xf32>
  %d = tosa.equal %n, %n : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
  %maybe_nan = tosa.equal %x, %x : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  "demo.use"(%a, %b, %c, %d, %maybe_nan) : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi1>, tensor<4xi1>) -> ()
  return
}

// -----

func.func @choices(%c: tensor<4xi1>, %x: tensor<4xf32>, %y: tensor<4xf32>) {
  %no = "tosa.const"() <{values = dense<false> : tensor<4xi1>}> : () -> tensor<4xi1>
  %not = tosa.logical_not %c : (tensor<4xi1>) -> tensor<4xi1>
  %same = tosa.select %c, %x, %x : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %decided = tosa.select %no, %x, %y : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %swapped = tosa.select %not, %x, %y : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  "demo.use"(%same, %decided, %swapped) : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> ()
  return
}

// -----

func.func @clamps(%n: tensor<4xi8>, %x: tensor<4xf32>) {
  %a = tosa.clamp %n {min_val = -128 : i8, max_val = 127 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  %b = tosa.clamp %x {min_val = 0xFF800000 : f32, max_val = 0x7F800000 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  %inner = tosa.clamp %x {min_val = 0.0 : f32, max_val = 9.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  %overlap = tosa.clamp %inner {min_val = -1.0 : f32, max_val = 6.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  %apart = tosa.clamp %inner {min_val = 10.0 : f32, max_val = 11.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  %nan = tosa.clamp %inner {min_val = 1.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE} : (tensor<4xf32>) -> tensor<4xf32>
  "demo.use"(%a, %b, %overlap, %apart, %nan) : (tensor<4xi8>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> ()
  return
}

// -----

func.func @nothing_to_do(%x: tensor<2x1x1x3xf32>, %fill: tensor<1xf32>) {
  %zeros = tosa.const_shape {values = dense<[0, 0, 0, 0, 0, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %ones = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %origin = tosa.const_shape {values = dense<[0, 0, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %sizes = tosa.const_shape {values = dense<[2, 1, 1, 3]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %a = tosa.reduce_sum %x {axis = 1 : i32} : (tensor<2x1x1x3xf32>) -> tensor<2x1x1x3xf32>
  %b = tosa.reverse %x {axis = 2 : i32} : (tensor<2x1x1x3xf32>) -> tensor<2x1x1x3xf32>
  %c = tosa.argmax %x {axis = 1 : i32} : (tensor<2x1x1x3xf32>) -> tensor<2x1x3xi32>
  %d = tosa.pad %x, %zeros, %fill : (tensor<2x1x1x3xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<2x1x1x3xf32>
  %e = tosa.tile %x, %ones : (tensor<2x1x1x3xf32>, !tosa.shape<4>) -> tensor<2x1x1x3xf32>
  %f = tosa.resize %x, %ones, %none, %none {mode = BILINEAR} : (tensor<2x1x1x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x1x1x3xf32>
  %g = tosa.reshape %x, %sizes : (tensor<2x1x1x3xf32>, !tosa.shape<4>) -> tensor<2x1x1x3xf32>
  %h = tosa.slice %x, %origin, %sizes : (tensor<2x1x1x3xf32>, !tosa.shape<4>, !tosa.shape<4>) -> tensor<2x1x1x3xf32>
  %i = tosa.transpose %x {perms = array<i32: 0, 1, 2, 3>} : (tensor<2x1x1x3xf32>) -> tensor<2x1x1x3xf32>
  %j = tosa.max_pool2d %x {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<2x1x1x3xf32>) -> tensor<2x1x1x3xf32>
  %turned = tosa.reverse %x {axis = 0 : i32} : (tensor<2x1x1x3xf32>) -> tensor<2x1x1x3xf32>
  "demo.use"(%a, %b, %c, %d, %e, %f, %g, %h, %i, %j, %turned) : (tensor<2x1x1x3xf32>, tensor<2x1x1x3xf32>, tensor<2x1x3xi32>, tensor<2x1x1x3xf32>, tensor<2x1x1x3xf32>, tensor<2x1x1x3xf32>, tensor<2x1x1x3xf32>, tensor<2x1x1x3xf32>, tensor<2x1x1x3xf32>, tensor<2x1x1x3xf32>, tensor<2x1x1x3xf32>) -> ()
  return
}

// -----

func.func @moved_constants() {
  %splat = "tosa.const"() <{values = dense<5> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %once = "tosa.const"() <{values = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %shared = "tosa.const"() <{values = dense<[[5, 6], [7, 8]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %flat = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %at = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %one = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a = tosa.reverse %splat {axis = 0 : i32} : (tensor<2x3xi32>) -> tensor<2x3xi32>
  %b = tosa.transpose %splat {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %c = tosa.slice %splat, %at, %one : (tensor<2x3xi32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1xi32>
  %d = tosa.reshape %once, %flat : (tensor<2x2xi32>, !tosa.shape<1>) -> tensor<4xi32>
  %e = tosa.slice %shared, %at, %one : (tensor<2x2xi32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1xi32>
  %f = tosa.reshape %shared, %flat : (tensor<2x2xi32>, !tosa.shape<1>) -> tensor<4xi32>
  %g = tosa.reverse %shared {axis = 0 : i32} : (tensor<2x2xi32>) -> tensor<2x2xi32>
  "demo.use"(%a, %b, %c, %d, %e, %f, %g) : (tensor<2x3xi32>, tensor<3x2xi32>, tensor<1x1xi32>, tensor<4xi32>, tensor<1x1xi32>, tensor<4xi32>, tensor<2x2xi32>) -> ()
  return
}

// -----

func.func @chains(%x: tensor<2x3x4xf32>, %y: tensor<?x1xf32>) {
  %flat = tosa.const_shape {values = dense<[24]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %square = tosa.const_shape {values = dense<[4, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %line = tosa.reshape %x, %flat : (tensor<2x3x4xf32>, !tosa.shape<1>) -> tensor<24xf32>
  %a = tosa.reshape %line, %square : (tensor<24xf32>, !tosa.shape<2>) -> tensor<4x6xf32>
  %turned = tosa.transpose %x {perms = array<i32: 1, 0, 2>} : (tensor<2x3x4xf32>) -> tensor<3x2x4xf32>
  %b = tosa.transpose %turned {perms = array<i32: 0, 2, 1>} : (tensor<3x2x4xf32>) -> tensor<3x4x2xf32>
  %c = tosa.transpose %y {perms = array<i32: 1, 0>} : (tensor<?x1xf32>) -> tensor<1x?xf32>
  "demo.use"(%a, %b, %c) : (tensor<4x6xf32>, tensor<3x4x2xf32>, tensor<1x?xf32>) -> ()
  return
}

// -----

func.func @joins(%x: tensor<2x2xf32>, %y: tensor<2x2xf32>) {
  %at = tosa.const_shape {values = dense<[2, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %astride = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %sizes = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %pair = tosa.concat %x, %y {axis = 0 : i32} : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  %flat = tosa.concat %pair, %x {axis = 0 : i32} : (tensor<4x2xf32>, tensor<2x2xf32>) -> tensor<6x2xf32>
  %across = tosa.concat %pair, %pair {axis = 1 : i32} : (tensor<4x2xf32>, tensor<4x2xf32>) -> tensor<4x4xf32>
  %alone = tosa.concat %x {axis = 0 : i32} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %vague = tosa.concat %x {axis = 0 : i32} : (tensor<2x2xf32>) -> tensor<?x2xf32>
  %second = tosa.slice %pair, %at, %sizes : (tensor<4x2xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x1xf32>
  %both = tosa.slice %pair, %astride, %sizes : (tensor<4x2xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x1xf32>
  "demo.use"(%flat, %across, %alone, %vague, %second, %both) : (tensor<6x2xf32>, tensor<4x4xf32>, tensor<2x2xf32>, tensor<?x2xf32>, tensor<2x1xf32>, tensor<2x1xf32>) -> ()
  return
}

// -----

func.func @cut_padding(%x: tensor<?x4xf32>, %fill: tensor<1xf32>) {
  %amounts = tosa.const_shape {values = dense<[1, 1, 3, 3]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %at = tosa.const_shape {values = dense<[0, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %sizes = tosa.const_shape {values = dense<[-1, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %open = tosa.const_shape {values = dense<[-1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %padded = tosa.pad %x, %amounts, %fill : (tensor<?x4xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<?x10xf32>
  %a = tosa.slice %padded, %at, %sizes : (tensor<?x10xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x4xf32>
  %told = tosa.slice %x, %at, %open : (tensor<?x4xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x2xf32>
  "demo.use"(%a, %told) : (tensor<?x4xf32>, tensor<?x2xf32>) -> ()
  return
}

// -----

// differs: MLIR takes a size of -1 for a count, and loses the end of the slice.
func.func @cut_to_the_end(%x: tensor<4xf32>, %y: tensor<4xf32>, %fill: tensor<1xf32>) {
  %amounts = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %at = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %rest = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %padded = tosa.pad %x, %amounts, %fill : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<8xf32>
  %a = tosa.slice %padded, %at, %rest : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<?xf32>
  %pair = tosa.concat %x, %y {axis = 0 : i32} : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  %b = tosa.slice %pair, %at, %rest : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<?xf32>
  "demo.use"(%a, %b) : (tensor<?xf32>, tensor<?xf32>) -> ()
  return
}

// -----

func.func @padded_windows(%x: tensor<1x4x4x1xi8>, %w: tensor<1x3x3x1xi8>, %depth: tensor<3x3x1x1xi8>, %bias: tensor<1xi32>) {
  %amounts = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %least = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %padded = tosa.pad %x, %amounts, %least : (tensor<1x4x4x1xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x5x5x1xi8>
  %a = tosa.conv2d %padded, %w, %bias, %least, %zero {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x5x5x1xi8>, tensor<1x3x3x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x3x3x1xi32>
  %b = tosa.depthwise_conv2d %padded, %depth, %bias, %least, %zero {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x5x5x1xi8>, tensor<3x3x1x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x3x3x1xi32>
  %c = tosa.max_pool2d %padded {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x5x5x1xi8>) -> tensor<1x4x4x1xi8>
  %other_zero = tosa.conv2d %padded, %w, %bias, %zero, %zero {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x5x5x1xi8>, tensor<1x3x3x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x3x3x1xi32>
  %too_wide = tosa.max_pool2d %padded {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x5x5x1xi8>) -> tensor<1x5x5x1xi8>
  "demo.use"(%a, %b, %c, %other_zero, %too_wide) : (tensor<1x3x3x1xi32>, tensor<1x3x3x1xi32>, tensor<1x4x4x1xi8>, tensor<1x3x3x1xi32>, tensor<1x5x5x1xi8>) -> ()
  return
}

// -----

// differs: only minus infinity wins against nothing, and MLIR absorbs the lowest finite float.
func.func @padded_floats(%x: tensor<1x1x1x1xf32>) {
  %amounts = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %infinite = "tosa.const"() <{values = dense<0xFF800000> : tensor<1xf32>}> : () -> tensor<1xf32>
  %finite = "tosa.const"() <{values = dense<0xFF7FFFFF> : tensor<1xf32>}> : () -> tensor<1xf32>
  %low = tosa.pad %x, %amounts, %finite : (tensor<1x1x1x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  %lower = tosa.pad %x, %amounts, %infinite : (tensor<1x1x1x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  %a = tosa.max_pool2d %low {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>) -> tensor<1x1x1x1xf32>
  %b = tosa.max_pool2d %lower {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>) -> tensor<1x1x1x1xf32>
  "demo.use"(%a, %b) : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> ()
  return
}
