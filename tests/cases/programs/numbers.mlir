// Checks itself: edge values of the ops that take more than one op of LLVM.

func.func @is(%found: i64, %wanted: i64) {
  %ok = arith.cmpi eq, %found, %wanted : i64
  cf.assert %ok, "an integer is wrong"
  return
}

// Within a few last places, so a wanted zero must be exact.
func.func @near(%found: f64, %wanted: f64) {
  %error = arith.subf %found, %wanted : f64
  %ratio = arith.divf %error, %wanted : f64
  %size = math.absf %ratio : f64
  %limit = arith.constant 1.0e-14 : f64
  %close = arith.cmpf olt, %size, %limit : f64
  %equal = arith.cmpf oeq, %found, %wanted : f64
  %ok = arith.ori %close, %equal : i1
  cf.assert %ok, "a float is wrong"
  return
}

func.func @near_both(%found: complex<f64>, %wanted: complex<f64>) {
  %a = complex.re %found : complex<f64>
  %b = complex.im %found : complex<f64>
  %c = complex.re %wanted : complex<f64>
  %d = complex.im %wanted : complex<f64>
  call @near(%a, %c) : (f64, f64) -> ()
  call @near(%b, %d) : (f64, f64) -> ()
  return
}

func.func @lanes_are(%found: vector<8xi8>, %wanted: vector<8xi8>) {
  %a = llvm.bitcast %found : vector<8xi8> to i64
  %b = llvm.bitcast %wanted : vector<8xi8> to i64
  call @is(%a, %b) : (i64, i64) -> ()
  return
}

func.func @integers() {
  %a = arith.constant dense<[-128, -128, 127, -7, 7, 0, -1, 3]> : vector<8xi8>
  %b = arith.constant dense<[-3, 3, -128, 2, 2, -5, -3, 5]> : vector<8xi8>
  %up = arith.ceildivsi %a, %b : vector<8xi8>
  %ups = arith.constant dense<[43, -42, 0, -3, 4, 0, 1, 1]> : vector<8xi8>
  call @lanes_are(%up, %ups) : (vector<8xi8>, vector<8xi8>) -> ()
  %down = arith.floordivsi %a, %b : vector<8xi8>
  %downs = arith.constant dense<[42, -43, -1, -4, 3, 0, 0, 0]> : vector<8xi8>
  call @lanes_are(%down, %downs) : (vector<8xi8>, vector<8xi8>) -> ()
  %low, %high = arith.mulsi_extended %a, %b : vector<8xi8>
  %highs = arith.constant dense<[1, -2, -64, -1, 0, 0, 0, 0]> : vector<8xi8>
  call @lanes_are(%high, %highs) : (vector<8xi8>, vector<8xi8>) -> ()
  %n = arith.constant dense<[-3, 0, 2, 2, 1, 0, -3, 5]> : vector<8xi8>
  %power = math.ipowi %a, %n : vector<8xi8>
  %powers = arith.constant dense<[0, 1, 1, 49, 7, 1, -1, -13]> : vector<8xi8>
  call @lanes_are(%power, %powers) : (vector<8xi8>, vector<8xi8>) -> ()

  %least = index.constant -9223372036854775808
  %minus_two = index.constant -2
  %half = index.ceildivs %least, %minus_two
  %found = index.casts %half : index to i64
  %wanted = arith.constant 0x4000000000000000 : i64
  call @is(%found, %wanted) : (i64, i64) -> ()
  return
}

func.func @rows() {
  %x = arith.constant dense<[[1.0, 8.0], [-27.0, 0x7FF0000000000000]]> : vector<2x2xf64>
  %root = math.cbrt %x : vector<2x2xf64>
  %infinite = math.isinf %root : vector<2x2xf64>
  %nine = arith.constant dense<9.0> : vector<2x2xf64>
  %chosen = arith.select %infinite, %nine, %root : vector<2x2xi1>, vector<2x2xf64>
  %rounded = math.round %chosen : vector<2x2xf64>
  %whole = arith.fptosi %rounded : vector<2x2xf64> to vector<2x2xi32>
  %bytes = memref.alloca() {alignment = 16} : memref<16xi8>
  %0 = index.constant 0
  %cell = memref.view %bytes[%0][] : memref<16xi8> to memref<vector<2x2xi32>>
  memref.store %whole, %cell[] : memref<vector<2x2xi32>>
  %8 = index.constant 8
  %row = memref.view %bytes[%8][] : memref<16xi8> to memref<vector<2xi32>>
  %second = memref.load %row[] : memref<vector<2xi32>>
  %expected = arith.constant dense<[-3, 9]> : vector<2xi32>
  %found = llvm.bitcast %second : vector<2xi32> to i64
  %wanted = llvm.bitcast %expected : vector<2xi32> to i64
  call @is(%found, %wanted) : (i64, i64) -> ()
  return
}

func.func @floats() {
  %tiny = arith.constant 1.0e-20 : f64
  %a = math.expm1 %tiny : f64
  %b = math.log1p %a : f64
  call @near(%b, %tiny) : (f64, f64) -> ()

  %two = arith.constant 2.0 : f64
  %lowest = arith.constant -1074 : i32
  %c = math.fpowi %two, %lowest : f64, i32
  %least = arith.constant 0x0000000000000001 : f64
  call @near(%c, %least) : (f64, f64) -> ()
  %d = math.clampf %two to [%least, %tiny] : f64
  call @near(%d, %tiny) : (f64, f64) -> ()

  %zero = arith.constant 0.0 : f64
  %minus_zero = arith.negf %zero : f64
  %e = arith.minnumf %zero, %minus_zero : f64
  %bits = arith.bitcast %e : f64 to i64
  %sign = arith.constant 0x8000000000000000 : i64
  call @is(%bits, %sign) : (i64, i64) -> ()

  %over_one = arith.constant 1.0001 : f64
  %f = arith.truncf %over_one upward : f64 to f16
  %g = arith.extf %f : f16 to f64
  %next = arith.constant 1.0009765625 : f64
  call @near(%g, %next) : (f64, f64) -> ()
  return
}

func.func @small_floats() {
  %x = arith.constant dense<[1.0625, 1.1875, -0.0, 464.0, 465.0, 1.0e-3, 9.0e-4, -3.0]> : vector<8xf32>
  %small = arith.truncf %x : vector<8xf32> to vector<8xf8E4M3FN>
  %found = arith.bitcast %small : vector<8xf8E4M3FN> to vector<8xi8>
  %wanted = arith.constant dense<[0x38, 0x3A, 0x80, 0x7E, 0x7F, 0x01, 0x00, 0xC4]> : vector<8xi8>
  call @lanes_are(%found, %wanted) : (vector<8xi8>, vector<8xi8>) -> ()

  %number = arith.constant 11.0 : f64
  %scale = arith.constant 8.0 : f8E8M0FNU
  %part = arith.scaling_truncf %number, %scale : f64, f8E8M0FNU to f4E2M1FN
  %twice = arith.addf %part, %part : f4E2M1FN
  %rough = arith.constant 9.0 : f32
  %back = arith.scaling_extf %twice, %rough : f4E2M1FN, f32 to f64
  %expected = arith.constant 24.0 : f64
  call @near(%back, %expected) : (f64, f64) -> ()
  return
}

func.func @complex_numbers() {
  %huge = complex.constant [3.0e200, -4.0e200] : complex<f64>
  %size = complex.abs %huge : complex<f64>
  %five = arith.constant 5.0e200 : f64
  call @near(%size, %five) : (f64, f64) -> ()

  %z = complex.constant [-3.0, -4.0] : complex<f64>
  %product = complex.mul %z, %huge : complex<f64>
  %quotient = complex.div %product, %huge : complex<f64>
  call @near_both(%quotient, %z) : (complex<f64>, complex<f64>) -> ()
  %root = complex.sqrt %z : complex<f64>
  %wanted = complex.constant [1.0, -2.0] : complex<f64>
  call @near_both(%root, %wanted) : (complex<f64>, complex<f64>) -> ()
  %two = arith.constant 2 : i8
  %square = complex.powi %root, %two : complex<f64>, i8
  call @near_both(%square, %z) : (complex<f64>, complex<f64>) -> ()

  %sin = complex.sin %root : complex<f64>
  %cos = complex.cos %root : complex<f64>
  %ratio = complex.div %sin, %cos : complex<f64>
  %tan = complex.tan %root : complex<f64>
  call @near_both(%tan, %ratio) : (complex<f64>, complex<f64>) -> ()

  %tiny = complex.constant [1.0e-20, -1.0e-12] : complex<f64>
  %there = complex.expm1 %tiny : complex<f64>
  %back = complex.log1p %there : complex<f64>
  %bits = complex.bitcast %back : complex<f64> to i128
  %again = complex.bitcast %bits : i128 to complex<f64>
  call @near_both(%again, %tiny) : (complex<f64>, complex<f64>) -> ()
  return
}

func.func @main() -> i32 {
  call @integers() : () -> ()
  call @rows() : () -> ()
  call @floats() : () -> ()
  call @small_floats() : () -> ()
  call @complex_numbers() : () -> ()
  %status = arith.constant 0 : i32
  return %status : i32
}
