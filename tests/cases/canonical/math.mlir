func.func @rounding() {
  %x = arith.constant -2.5 : f64
  %y = arith.constant 1.0 : f64
  %0 = math.absf %x : f64
  %1 = math.ceil %x : f64
  %2 = math.floor %x : f64
  %3 = math.trunc %x : f64
  %4 = math.round %x : f64
  %5 = math.roundeven %x : f64
  %6 = math.copysign %y, %x : f64
  "demo.use"(%0, %1, %2, %3, %4, %5, %6) : (f64, f64, f64, f64, f64, f64, f64) -> ()
  return
}

// -----

func.func @powers() {
  %x = arith.constant 0.75 : f32
  %y = arith.constant 100.0 : f32
  %0 = math.sqrt %x : f32
  %1 = math.exp %x : f32
  %2 = math.exp2 %x : f32
  %3 = math.expm1 %x : f32
  %4 = math.log %x : f32
  %5 = math.log2 %x : f32
  %6 = math.log1p %x : f32
  %7 = math.log10 %y : f32
  %8 = math.powf %x, %y : f32
  "demo.use"(%0, %1, %2, %3, %4, %5, %6, %7, %8) : (f32, f32, f32, f32, f32, f32, f32, f32, f32) -> ()
  return
}

// -----

func.func @angles() {
  %x = arith.constant 0.5 : f32
  %y = arith.constant -2.0 : f32
  %0 = math.sin %x : f32
  %1 = math.cos %x : f32
  %2 = math.tan %x : f32
  %3 = math.asin %x : f32
  %4 = math.acos %x : f32
  %5 = math.atan %x : f32
  %6 = math.erf %x : f32
  %7 = math.erfc %x : f32
  %8 = math.atan2 %x, %y : f32
  "demo.use"(%0, %1, %2, %3, %4, %5, %6, %7, %8) : (f32, f32, f32, f32, f32, f32, f32, f32, f32) -> ()
  return
}

// -----

func.func @hyperbolic() {
  %x = arith.constant 0.5 : f32
  %y = arith.constant 2.0 : f32
  %0 = math.sinh %x : f32
  %1 = math.cosh %x : f32
  %2 = math.tanh %x : f32
  %3 = math.atanh %x : f32
  %4 = math.asinh %y : f32
  %5 = math.acosh %y : f32
  "demo.use"(%0, %1, %2, %3, %4, %5) : (f32, f32, f32, f32, f32, f32) -> ()
  return
}

// -----

// differs: the reference takes the last bit from its C library, which rounds this down.
func.func @last_bit() {
  %x = arith.constant 1.0 : f32
  %0 = math.expm1 %x : f32
  "demo.use"(%0) : (f32) -> ()
  return
}

// -----

func.func @outside_the_domain() {
  %x = arith.constant -1.5 : f32
  %0 = math.sqrt %x : f32
  %1 = math.log %x : f32
  %2 = math.log1p %x : f32
  "demo.use"(%0, %1, %2) : (f32, f32, f32) -> ()
  return
}

// -----

// differs: the reference gives NaN, where IEEE 754 and the C library give zero.
func.func @angle_of_the_origin() {
  %zero = arith.constant 0.0 : f32
  %0 = math.atan2 %zero, %zero : f32
  "demo.use"(%0) : (f32) -> ()
  return
}

// -----

// differs: the reference folds none of these. The clamp whose bounds cross stays.
func.func @folded_only_here() {
  %x = arith.constant 4.0 : f32
  %y = arith.constant 8.0 : f32
  %z = arith.constant 5.0 : f32
  %n = arith.constant -2 : i32
  %sin, %cos = math.sincos %x : f32
  %0 = math.rsqrt %x : f32
  %1 = math.cbrt %y : f32
  %2 = math.fma %sin, %y, %cos : f32
  %3 = math.clampf %y to [%x, %z] : f32
  %4 = math.clampf %x to [%y, %z] : f32
  %5 = math.fpowi %x, %n : f32, i32
  "demo.use"(%0, %1, %2, %3, %4, %5) : (f32, f32, f32, f32, f32, f32) -> ()
  return
}

// -----

func.func @subnormal() {
  %x = arith.constant 0x03FF : f16
  %y = arith.constant 0x8400 : f16
  %z = arith.constant 0x7C00 : f16
  %0 = math.isnormal %x : f16
  %1 = math.isnormal %y : f16
  %2 = math.isnormal %z : f16
  %3 = math.isfinite %x : f16
  %4 = math.isinf %z : f16
  %5 = math.isnan %z : f16
  "demo.use"(%0, %1, %2, %3, %4, %5) : (i1, i1, i1, i1, i1, i1) -> ()
  return
}

// -----

func.func @counts() {
  %n = arith.constant dense<[0, 12, -128, -3]> : vector<4xi8>
  %0 = math.absi %n : vector<4xi8>
  %1 = math.ctlz %n : vector<4xi8>
  %2 = math.cttz %n : vector<4xi8>
  %3 = math.ctpop %n : vector<4xi8>
  "demo.use"(%0, %1, %2, %3) : (vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>) -> ()
  return
}

// -----

func.func @integer_powers() {
  %base = arith.constant dense<[3, -1, 2, 0, -1]> : vector<5xi8>
  %n = arith.constant dense<[127, -3, -1, 0, -128]> : vector<5xi8>
  %zero = arith.constant 0 : i8
  %minus = arith.constant -1 : i8
  %0 = math.ipowi %base, %n : vector<5xi8>
  %1 = math.ipowi %zero, %minus : i8
  "demo.use"(%0, %1) : (vector<5xi8>, i8) -> ()
  return
}

// -----

func.func @poison(%x: f32) {
  %p = ub.poison : f32
  %0 = math.exp %p : f32
  %1 = math.powf %x, %p : f32
  "demo.use"(%0, %1) : (f32, f32) -> ()
  return
}
