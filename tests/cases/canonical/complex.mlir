func.func @parts(%a: f32, %b: f32) {
  %c = complex.constant [1.5 : f32, -2.0 : f32] : complex<f32>
  %made = complex.create %a, %b : complex<f32>
  %minus = complex.neg %made : complex<f32>
  %0 = complex.re %c : complex<f32>
  %1 = complex.im %c : complex<f32>
  %2 = complex.re %made : complex<f32>
  %3 = complex.im %made : complex<f32>
  %4 = complex.re %minus : complex<f32>
  %5 = complex.im %minus : complex<f32>
  "demo.use"(%0, %1, %2, %3, %4, %5) : (f32, f32, f32, f32, f32, f32) -> ()
  return
}

// -----

func.func @undone(%z: complex<f32>, %w: complex<f32>) {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %other = complex.im %w : complex<f32>
  %neg = complex.neg %z : complex<f32>
  %conj = complex.conj %z : complex<f32>
  %0 = complex.create %re, %im : complex<f32>
  %1 = complex.create %re, %other : complex<f32>
  %2 = complex.neg %neg : complex<f32>
  %3 = complex.conj %conj : complex<f32>
  %4 = complex.neg %conj : complex<f32>
  "demo.use"(%0, %1, %2, %3, %4) : (complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>) -> ()
  return
}

// -----

func.func @exact_zeros(%z: complex<f32>) {
  %plus = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %minus = complex.constant [-0.0 : f32, -0.0 : f32] : complex<f32>
  %0 = complex.add %z, %minus : complex<f32>
  %1 = complex.sub %z, %plus : complex<f32>
  "demo.use"(%0, %1) : (complex<f32>, complex<f32>) -> ()
  return
}

// -----

func.func @with_flags(%z: complex<f32>, %w: complex<f32>) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %s = complex.add %z, %w fastmath<fast> : complex<f32>
  %d = complex.sub %z, %w fastmath<fast> : complex<f32>
  %l = complex.log %z fastmath<fast> : complex<f32>
  %0 = complex.add %z, %zero fastmath<fast> : complex<f32>
  %1 = complex.mul %z, %one fastmath<fast> : complex<f32>
  %2 = complex.div %z, %one fastmath<fast> : complex<f32>
  %3 = complex.sub %s, %w fastmath<fast> : complex<f32>
  %4 = complex.add %d, %w fastmath<fast> : complex<f32>
  %5 = complex.add %w, %d fastmath<fast> : complex<f32>
  %6 = complex.exp %l fastmath<fast> : complex<f32>
  "demo.use"(%0, %1, %2, %3, %4, %5, %6) : (complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>) -> ()
  return
}

// -----

// differs: the reference ignores rounding, infinities and the signs of zeros.
func.func @without_flags(%z: complex<f32>, %w: complex<f32>) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %s = complex.add %z, %w : complex<f32>
  %d = complex.sub %z, %w : complex<f32>
  %l = complex.log %z : complex<f32>
  %0 = complex.add %z, %zero : complex<f32>
  %1 = complex.mul %z, %one : complex<f32>
  %2 = complex.div %z, %one : complex<f32>
  %3 = complex.sub %s, %w : complex<f32>
  %4 = complex.add %d, %w : complex<f32>
  %5 = complex.add %w, %d : complex<f32>
  %6 = complex.exp %l : complex<f32>
  "demo.use"(%0, %1, %2, %3, %4, %5, %6) : (complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>) -> ()
  return
}

// -----

// differs: the reference gives `%z`, though `log` takes the angle modulo a full turn.
func.func @log_of_exp(%z: complex<f32>) {
  %e = complex.exp %z : complex<f32>
  %0 = complex.log %e : complex<f32>
  "demo.use"(%0) : (complex<f32>) -> ()
  return
}

// -----

// differs: the reference does no arithmetic on complex constants.
func.func @constants() {
  %z = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
  %w = complex.constant [1.0 : f32, -2.0 : f32] : complex<f32>
  %0 = complex.add %z, %w : complex<f32>
  %1 = complex.sub %z, %w : complex<f32>
  %2 = complex.mul %z, %w : complex<f32>
  %3 = complex.div %z, %w : complex<f32>
  %4 = complex.conj %z : complex<f32>
  %5 = complex.abs %z : complex<f32>
  %6 = complex.eq %z, %w : complex<f32>
  "demo.use"(%0, %1, %2, %3, %4, %5, %6) : (complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, f32, i1) -> ()
  return
}

// -----

// differs: the reference does not fold it.
func.func @root_of_minus_zero() {
  %z = complex.constant [-0.0 : f32, 0.0 : f32] : complex<f32>
  %0 = complex.sqrt %z : complex<f32>
  "demo.use"(%0) : (complex<f32>) -> ()
  return
}

// -----

// differs: the reference folds none of these. The one off the real axis stays.
func.func @functions_of_reals() {
  %x = complex.constant [4.0 : f32, 0.0 : f32] : complex<f32>
  %z = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
  %0 = complex.sqrt %x : complex<f32>
  %1 = complex.rsqrt %x : complex<f32>
  %2 = complex.exp %x : complex<f32>
  %3 = complex.log %x : complex<f32>
  %4 = complex.sin %x : complex<f32>
  %5 = complex.cos %x : complex<f32>
  %6 = complex.tan %x : complex<f32>
  %7 = complex.tanh %x : complex<f32>
  %8 = complex.exp %z : complex<f32>
  "demo.use"(%0, %1, %2, %3, %4, %5, %6, %7, %8) : (complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>) -> ()
  return
}

// -----

func.func @casts(%z: complex<f32>, %n: i64) {
  %a = complex.bitcast %z : complex<f32> to i64
  %b = complex.bitcast %n : i64 to complex<f32>
  %c = arith.bitcast %n : i64 to f64
  %0 = complex.bitcast %z : complex<f32> to complex<f32>
  %1 = complex.bitcast %a : i64 to complex<f32>
  %2 = complex.bitcast %b : complex<f32> to f64
  %3 = complex.bitcast %c : f64 to complex<f32>
  %4 = arith.bitcast %a : i64 to f64
  "demo.use"(%0, %1, %2, %3, %4) : (complex<f32>, complex<f32>, f64, complex<f32>, f64) -> ()
  return
}

// -----

// differs: the reference merges these into casts that do not verify.
func.func @no_single_cast(%z: complex<f32>, %n: si64) {
  %a = complex.bitcast %z : complex<f32> to i64
  %b = complex.bitcast %n : si64 to complex<f32>
  %0 = complex.bitcast %a : i64 to complex<i32>
  %1 = complex.bitcast %b : complex<f32> to f64
  "demo.use"(%0, %1) : (complex<i32>, f64) -> ()
  return
}
