func.func @integer_meanings() {
  %a = arith.constant -7 : i8
  %b = arith.constant 2 : i8
  %0 = arith.addi %a, %b : i8
  %1 = arith.subi %a, %b : i8
  %2 = arith.muli %a, %b : i8
  %3 = arith.divsi %a, %b : i8
  %4 = arith.divui %a, %b : i8
  %5 = arith.ceildivsi %a, %b : i8
  %6 = arith.ceildivui %a, %b : i8
  %7 = arith.floordivsi %a, %b : i8
  %8 = arith.remsi %a, %b : i8
  %9 = arith.remui %a, %b : i8
  %10 = arith.shli %a, %b : i8
  %11 = arith.shrsi %a, %b : i8
  %12 = arith.shrui %a, %b : i8
  %13 = arith.andi %a, %b : i8
  %14 = arith.ori %a, %b : i8
  %15 = arith.xori %a, %b : i8
  %16 = arith.minsi %a, %b : i8
  %17 = arith.minui %a, %b : i8
  %18 = arith.maxsi %a, %b : i8
  %19 = arith.maxui %a, %b : i8
  %sum, %carry = arith.addui_extended %a, %a : i8, i1
  %sl, %sh = arith.mulsi_extended %a, %b : i8
  %ul, %uh = arith.mului_extended %a, %b : i8
  %less = arith.cmpi slt, %a, %b : i8
  %below = arith.cmpi ult, %a, %b : i8
  "test.use"(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %sum, %carry, %sl, %sh, %ul, %uh, %less, %below)
    : (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i1, i8, i8, i8, i8, i1, i1) -> ()
  return
}

// -----

func.func @float_meanings() {
  %a = arith.constant -7.5 : f32
  %b = arith.constant 2.0 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %0 = arith.addf %a, %b : f32
  %1 = arith.subf %a, %b : f32
  %2 = arith.mulf %a, %b : f32
  %3 = arith.divf %a, %b : f32
  %4 = arith.remf %a, %b : f32
  %5 = arith.minimumf %nan, %b : f32
  %6 = arith.maxnumf %nan, %b : f32
  %7 = arith.maximumf %minus, %plus : f32
  %8 = arith.minnumf %minus, %plus : f32
  %9 = arith.negf %plus : f32
  %10 = arith.cmpf oeq, %minus, %plus : f32
  %11 = arith.cmpf olt, %minus, %plus : f32
  %12 = arith.cmpf une, %nan, %a : f32
  %13 = arith.cmpf one, %nan, %a : f32
  "test.use"(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13)
    : (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, i1, i1, i1, i1) -> ()
  return
}

// -----

func.func @cast_meanings() {
  %n = arith.constant -3 : i16
  %f = arith.constant 2.75 : f32
  %0 = arith.extsi %n : i16 to i32
  %1 = arith.extui %n : i16 to i32
  %2 = arith.trunci %n : i16 to i8
  %3 = arith.sitofp %n : i16 to f32
  %4 = arith.uitofp %n : i16 to bf16
  %5 = arith.index_cast %n : i16 to index
  %6 = arith.index_castui %n : i16 to index
  %7 = arith.bitcast %n : i16 to bf16
  %8 = arith.bitcast %f : f32 to i32
  %9 = arith.fptosi %f : f32 to i8
  %10 = arith.extf %f : f32 to f64
  %11 = arith.truncf %f toward_zero : f32 to f16
  "test.use"(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11)
    : (i32, i32, i8, f32, bf16, index, index, bf16, i32, i8, f64, f16) -> ()
  return
}

// -----

func.func @dense_meanings() {
  %mask = arith.constant dense<[true, false]> : vector<2xi1>
  %a = arith.constant dense<[1, 2]> : vector<2xi32>
  %b = arith.constant dense<5> : vector<2xi32>
  %0 = arith.subi %a, %b : vector<2xi32>
  %1 = arith.select %mask, %a, %b : vector<2xi1>, vector<2xi32>
  "test.use"(%0, %1) : (vector<2xi32>, vector<2xi32>) -> ()
  return
}

// -----

func.func @not_folded() {
  %zero = arith.constant 0 : i8
  %eight = arith.constant 8 : i8
  %least = arith.constant -128 : i8
  %ones = arith.constant -1 : i8
  %tenth = arith.constant -1.1 : f32
  %0 = arith.divui %eight, %zero : i8
  %1 = arith.remsi %eight, %zero : i8
  %2 = arith.divsi %least, %ones : i8
  %3 = arith.shli %ones, %eight : i8
  %4 = arith.fptoui %tenth : f32 to i8
  %5 = arith.truncf %tenth : f32 to f16
  "test.use"(%0, %1, %2, %3, %4, %5) : (i8, i8, i8, i8, i8, f16) -> ()
  return
}

// -----

// differs: MLIR folds no scaling casts.
func.func @scaled() {
  %small = arith.constant 1.5 : f4E2M1FN
  %large = arith.constant 6.0 : f32
  %scale = arith.constant 4.0 : f8E8M0FNU
  %0 = arith.scaling_extf %small, %scale : f4E2M1FN, f8E8M0FNU to f32
  %1 = arith.scaling_truncf %large, %scale : f32, f8E8M0FNU to f4E2M1FN
  "test.use"(%0, %1) : (f32, f4E2M1FN) -> ()
  return
}

// -----

func.func @neutral(%x: i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %ones = arith.constant -1 : i32
  %0 = arith.addi %x, %zero : i32
  %1 = arith.subi %x, %zero : i32
  %2 = arith.shli %x, %zero : i32
  %3 = arith.shrsi %x, %zero : i32
  %4 = arith.shrui %x, %zero : i32
  %5 = arith.muli %x, %zero : i32
  %6 = arith.andi %x, %zero : i32
  %7 = arith.ori %x, %zero : i32
  %8 = arith.xori %x, %zero : i32
  %9 = arith.minui %x, %zero : i32
  %10 = arith.maxui %x, %zero : i32
  %11 = arith.muli %x, %one : i32
  %12 = arith.divsi %x, %one : i32
  %13 = arith.divui %x, %one : i32
  %14 = arith.ceildivsi %x, %one : i32
  %15 = arith.ceildivui %x, %one : i32
  %16 = arith.floordivsi %x, %one : i32
  %17 = arith.remsi %x, %one : i32
  %18 = arith.remui %x, %one : i32
  %19 = arith.andi %ones, %x : i32
  %20 = arith.ori %ones, %x : i32
  %21 = arith.minui %ones, %x : i32
  %22 = arith.maxui %ones, %x : i32
  "test.use"(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22)
    : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> ()
  return
}

// -----

func.func @same_operands(%x: i32, %f: f32) {
  %0 = arith.subi %x, %x : i32
  %1 = arith.andi %x, %x : i32
  %2 = arith.ori %x, %x : i32
  %3 = arith.xori %x, %x : i32
  %4 = arith.minsi %x, %x : i32
  %5 = arith.maxsi %x, %x : i32
  %6 = arith.minui %x, %x : i32
  %7 = arith.maxui %x, %x : i32
  %8 = arith.cmpi sle, %x, %x : i32
  %9 = arith.cmpi ne, %x, %x : i32
  %10 = arith.minimumf %f, %f : f32
  %11 = arith.maximumf %f, %f : f32
  %12 = arith.minnumf %f, %f : f32
  %13 = arith.maxnumf %f, %f : f32
  %14 = arith.subf %f, %f : f32
  "test.use"(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14)
    : (i32, i32, i32, i32, i32, i32, i32, i32, i1, i1, f32, f32, f32, f32, f32) -> ()
  return
}

// -----

func.func @signed_ends(%x: i8) {
  %least = arith.constant -128 : i8
  %greatest = arith.constant 127 : i8
  %0 = arith.minsi %x, %least : i8
  %1 = arith.maxsi %x, %least : i8
  %2 = arith.minsi %x, %greatest : i8
  %3 = arith.maxsi %x, %greatest : i8
  "test.use"(%0, %1, %2, %3) : (i8, i8, i8, i8) -> ()
  return
}

// -----

func.func @undone(%x: i32, %y: i32) {
  %ones = arith.constant -1 : i32
  %sum = arith.addi %x, %y : i32
  %difference = arith.subi %x, %y overflow<nsw> : i32
  %product = arith.muli %x, %y overflow<nsw> : i32
  %natural = arith.muli %x, %y overflow<nuw> : i32
  %negated = arith.muli %y, %ones : i32
  %0 = arith.addi %y, %difference : i32
  %1 = arith.subi %sum, %x : i32
  %2 = arith.subi %difference, %x overflow<nsw, nuw> : i32
  %3 = arith.divsi %product, %x : i32
  %4 = arith.divui %natural, %y : i32
  %5 = arith.divui %product, %y : i32
  %6 = arith.addi %negated, %x overflow<nsw> : i32
  "test.use"(%0, %1, %2, %3, %4, %5, %6) : (i32, i32, i32, i32, i32, i32, i32) -> ()
  return
}

// -----

func.func @two_constants(%x: i32) {
  %a = arith.constant 5 : i32
  %b = arith.constant 30 : i32
  %sum = arith.addi %x, %a overflow<nsw, nuw> : i32
  %difference = arith.subi %x, %a overflow<nsw, nuw> : i32
  %rest = arith.subi %a, %x overflow<nsw, nuw> : i32
  %product = arith.muli %x, %a overflow<nsw, nuw> : i32
  %0 = arith.addi %sum, %b overflow<nsw, nuw> : i32
  %1 = arith.addi %difference, %b overflow<nsw, nuw> : i32
  %2 = arith.addi %rest, %b overflow<nsw, nuw> : i32
  %3 = arith.subi %sum, %b overflow<nsw, nuw> : i32
  %4 = arith.subi %difference, %b overflow<nsw, nuw> : i32
  %5 = arith.subi %rest, %b overflow<nsw, nuw> : i32
  %6 = arith.subi %b, %sum overflow<nsw, nuw> : i32
  %7 = arith.subi %b, %difference overflow<nsw, nuw> : i32
  %8 = arith.subi %b, %rest overflow<nsw, nuw> : i32
  %9 = arith.muli %product, %b overflow<nsw, nuw> : i32
  "test.use"(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9)
    : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> ()
  return
}

// -----

// differs: MLIR keeps flags that the merged constants break.
func.func @wrapped_constants(%x: i8) {
  %one = arith.constant 1 : i8
  %c = arith.constant 100 : i8
  %sum = arith.addi %x, %c overflow<nsw> : i8
  %difference = arith.subi %x, %c overflow<nuw> : i8
  %0 = arith.addi %sum, %c overflow<nsw> : i8
  %1 = arith.addi %difference, %one overflow<nuw> : i8
  "test.use"(%0, %1) : (i8, i8) -> ()
  return
}

// -----

func.func @two_results(%x: i32, %y: i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %0, %1 = arith.addui_extended %x, %zero : i32, i1
  %2, %unused_carry = arith.addui_extended %x, %y : i32, i1
  %3, %4 = arith.mulsi_extended %x, %zero : i32
  %5, %6 = arith.mului_extended %zero, %x : i32
  %7, %8 = arith.mulsi_extended %x, %one : i32
  %9, %10 = arith.mului_extended %x, %one : i32
  %11, %unused_sign = arith.mulsi_extended %x, %y : i32
  %12, %unused_high = arith.mului_extended %x, %y : i32
  "test.use"(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12)
    : (i32, i1, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> ()
  return
}

// -----

// differs: MLIR makes dense data of an unknown size, which it cannot read back.
func.func @no_constant_of_unknown_size(%x: tensor<?xi32>) {
  %0 = arith.xori %x, %x : tensor<?xi32>
  "test.use"(%0) : (tensor<?xi32>) -> ()
  return
}

// -----

func.func @bits(%x: i32, %y: i32) {
  %ones = arith.constant -1 : i32
  %not = arith.xori %x, %ones : i32
  %both = arith.andi %x, %y : i32
  %different = arith.xori %x, %y : i32
  %0 = arith.andi %not, %x : i32
  %1 = arith.ori %x, %not : i32
  %2 = arith.andi %both, %y : i32
  %3 = arith.xori %x, %different : i32
  "test.use"(%0, %1, %2, %3) : (i32, i32, i32, i32) -> ()
  return
}

// -----

func.func @extended(%x: i8, %y: i8, %z: i16) {
  %sx = arith.extsi %x : i8 to i32
  %sy = arith.extsi %y : i8 to i32
  %sz = arith.extsi %z : i16 to i32
  %ux = arith.extui %x : i8 to i32
  %uy = arith.extui %y : i8 to i32
  %0 = arith.andi %sx, %sy : i32
  %1 = arith.ori %sx, %sy : i32
  %2 = arith.xori %sx, %sy : i32
  %3 = arith.cmpi eq, %sx, %sy : i32
  %4 = arith.cmpi slt, %sx, %sy : i32
  %5 = arith.andi %ux, %uy : i32
  %6 = arith.ori %ux, %uy : i32
  %7 = arith.xori %ux, %uy : i32
  %8 = arith.cmpi ne, %ux, %uy : i32
  %9 = arith.andi %sx, %sz : i32
  %10 = arith.extsi %sx : i32 to i64
  %11 = arith.extsi %ux : i32 to i64
  %12 = arith.extui %ux : i32 to i64
  %13 = arith.extui %sx : i32 to i64
  %14 = arith.trunci %sx : i32 to i4
  %15 = arith.trunci %sx : i32 to i8
  %16 = arith.trunci %sx : i32 to i16
  %17 = arith.trunci %ux : i32 to i4
  %18 = arith.trunci %ux : i32 to i8
  %19 = arith.trunci %ux : i32 to i16
  %20 = arith.index_cast %sx : i32 to index
  %21 = arith.index_castui %ux : i32 to index
  %22 = arith.index_castui %sx : i32 to index
  "test.use"(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22)
    : (i32, i32, i32, i1, i1, i32, i32, i32, i1, i32, i64, i64, i64, i64, i4, i8, i16, i4, i8, i16, index, index, index) -> ()
  return
}

// -----

func.func @truncated(%x: i64) {
  %c32 = arith.constant 32 : i64
  %half = arith.trunci %x : i64 to i32
  %high = arith.shrsi %x, %c32 exact : i64
  %0 = arith.trunci %half : i32 to i8
  %1 = arith.trunci %high : i64 to i32
  %2 = arith.trunci %high : i64 to i48
  "test.use"(%0, %1, %2) : (i8, i32, i48) -> ()
  return
}

// -----

// differs: MLIR keeps flags that no longer hold.
func.func @truncated_with_flags(%x: i64) {
  %c32 = arith.constant 32 : i64
  %half = arith.trunci %x : i64 to i32
  %high = arith.shrsi %x, %c32 : i64
  %0 = arith.trunci %half overflow<nuw> : i32 to i8
  %1 = arith.trunci %high overflow<nsw> : i64 to i32
  "test.use"(%0, %1) : (i8, i32) -> ()
  return
}

// -----

func.func @round_trips(%x: i32, %i: index, %f: f32) {
  %index = arith.index_cast %x : i32 to index
  %wide = arith.index_castui %i : index to i64
  %bits = arith.bitcast %f : f32 to i32
  %0 = arith.index_cast %index : index to i32
  %1 = arith.index_castui %wide : i64 to index
  %2 = arith.bitcast %bits : i32 to f32
  "test.use"(%0, %1, %2) : (i32, index, f32) -> ()
  return
}

// -----

// differs: MLIR forgets that the high bits are dropped.
func.func @lossy_round_trip(%i: index) {
  %short = arith.index_cast %i : index to i16
  %0 = arith.index_cast %short : i16 to index
  "test.use"(%0) : (index) -> ()
  return
}

// -----

func.func @floats(%x: f32, %y: f32) {
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %one = arith.constant 1.0 : f32
  %top = arith.constant 0x7F800000 : f32
  %bottom = arith.constant 0xFF800000 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %nx = arith.negf %x : f32
  %ny = arith.negf %y : f32
  %0 = arith.negf %nx : f32
  %1 = arith.addf %x, %minus : f32
  %2 = arith.subf %x, %minus : f32
  %3 = arith.addf %x, %plus : f32
  %4 = arith.subf %x, %plus : f32
  %5 = arith.mulf %x, %plus : f32
  %6 = arith.mulf %x, %plus fastmath<nnan,nsz> : f32
  %7 = arith.mulf %x, %one : f32
  %8 = arith.divf %x, %one : f32
  %9 = arith.mulf %nx, %ny fastmath<arcp> : f32
  %10 = arith.divf %nx, %ny fastmath<arcp> : f32
  %11 = arith.minimumf %x, %top : f32
  %12 = arith.minnumf %x, %top : f32
  %13 = arith.maximumf %x, %bottom : f32
  %14 = arith.minnumf %x, %nan : f32
  %15 = arith.maxnumf %x, %nan : f32
  %16 = arith.cmpf ult, %x, %nan : f32
  %17 = arith.cmpf olt, %nan, %x : f32
  "test.use"(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17)
    : (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, i1, i1) -> ()
  return
}

// -----

func.func @float_casts(%x: f32, %n: i32, %scale: f8E8M0FNU) {
  %wide = arith.extf %x : f32 to f64
  %loose = arith.truncf %x fastmath<contract> : f32 to f16
  %signed = arith.sitofp %n : i32 to f64
  %unsigned = arith.uitofp %n : i32 to f64
  %clipped = arith.extf %scale : f8E8M0FNU to f16
  %0 = arith.truncf %wide : f64 to f32
  %1 = arith.truncf %wide upward : f64 to f16
  %2 = arith.extf %loose fastmath<contract> : f16 to f32
  %3 = arith.extf %loose : f16 to f32
  %4 = arith.truncf %signed : f64 to f32
  %5 = arith.truncf %unsigned : f64 to f32
  %6 = arith.truncf %signed downward : f64 to f32
  %7 = arith.truncf %clipped : f16 to f8E8M0FNU
  "test.use"(%0, %1, %2, %3, %4, %5, %6, %7) : (f32, f16, f32, f32, f32, f32, f32, f8E8M0FNU) -> ()
  return
}

// -----

// differs: MLIR rounds once, which gives another float for 0x1010001.
func.func @rounded_twice(%n: i32) {
  %near = arith.sitofp %n : i32 to f32
  %0 = arith.truncf %near : f32 to bf16
  "test.use"(%0) : (bf16) -> ()
  return
}

// -----

func.func @comparisons(%x: i32, %y: i32, %b: i1) {
  %true = arith.constant true
  %false = arith.constant false
  %zero = arith.constant 0 : i32
  %less = arith.cmpi ult, %x, %y : i32
  %mask = arith.extsi %b : i1 to i32
  %digit = arith.extui %b : i1 to i32
  %0 = arith.cmpi sle, %zero, %x : i32
  %1 = arith.cmpi eq, %b, %true : i1
  %2 = arith.cmpi ne, %false, %b : i1
  %3 = arith.cmpi ne, %mask, %zero : i32
  %4 = arith.cmpi ne, %digit, %zero : i32
  %5 = arith.xori %less, %true : i1
  "test.use"(%0, %1, %2, %3, %4, %5) : (i1, i1, i1, i1, i1, i1) -> ()
  return
}

// -----

func.func @converted_comparisons(%x: i8, %y: i32) {
  %c = arith.constant -4.5 : f32
  %whole = arith.constant 9.0 : f32
  %large = arith.constant 3.0e7 : f32
  %signed = arith.sitofp %x : i8 to f32
  %unsigned = arith.uitofp %x : i8 to f32
  %rounded = arith.sitofp %y : i32 to f32
  %0 = arith.cmpf ole, %signed, %c : f32
  %1 = arith.cmpf ugt, %signed, %c : f32
  %2 = arith.cmpf oeq, %signed, %c : f32
  %3 = arith.cmpf ord, %signed, %c : f32
  %4 = arith.cmpf ogt, %unsigned, %c : f32
  %5 = arith.cmpf oge, %unsigned, %whole : f32
  %6 = arith.cmpf olt, %signed, %large : f32
  %7 = arith.cmpf olt, %rounded, %large : f32
  "test.use"(%0, %1, %2, %3, %4, %5, %6, %7) : (i1, i1, i1, i1, i1, i1, i1, i1) -> ()
  return
}

// -----

func.func @choices(%c: i1, %x: i32, %y: i32, %z: i32) {
  %true = arith.constant true
  %false = arith.constant false
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %not = arith.xori %c, %true : i1
  %equal = arith.cmpi eq, %x, %y : i32
  %unequal = arith.cmpi ne, %y, %x : i32
  %inner = arith.select %c, %x, %y : i32
  %0 = arith.select %c, %x, %x : i32
  %1 = arith.select %false, %x, %y : i32
  %2 = arith.select %c, %true, %false : i1
  %3 = arith.select %c, %false, %true : i1
  %4 = arith.select %c, %one, %zero : i32
  %5 = arith.select %c, %zero, %one : i32
  %6 = arith.select %equal, %x, %y : i32
  %7 = arith.select %unequal, %x, %y : i32
  %8 = arith.select %equal, %x, %z : i32
  %9 = arith.select %c, %inner, %z : i32
  %10 = arith.select %c, %z, %inner : i32
  %11 = arith.select %not, %x, %z : i32
  "test.use"(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11)
    : (i32, i32, i1, i1, i32, i32, i32, i32, i32, i32, i32, i32) -> ()
  return
}

// -----

func.func @poison(%c: i1, %x: i32, %f: f32) {
  %p = ub.poison : i32
  %q = ub.poison : f32
  %0 = arith.subi %p, %x : i32
  %1 = arith.addf %f, %q : f32
  %2 = arith.extsi %p : i32 to i64
  %3 = arith.select %c, %p, %x : i32
  %4 = arith.select %c, %x, %p : i32
  %5, %6 = arith.mului_extended %x, %p : i32
  "test.use"(%0, %1, %2, %3, %4, %5, %6) : (i32, f32, i64, i32, i32, i32, i32) -> ()
  return
}
