func.func @chains(%a: i32, %b: i32) -> (i32, i32, i32, i32, i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %b, %a : i32
  %2 = arith.subi %0, %b : i32
  %3 = arith.subi %1, %b : i32
  %4 = arith.subi %b, %1 : i32
  %5 = arith.addi %a, %b overflow<nsw> : i32
  %6 = arith.addi %a, %b {note} : i32
  %unused = arith.muli %a, %a : i32
  %also_unused = arith.muli %unused, %a : i32
  return %2, %3, %4, %5, %6 : i32, i32, i32, i32, i32
}

func.func @dominance(%c: i1, %a: i32) -> i32 {
  %0 = arith.muli %a, %a : i32
  cf.cond_br %c, ^left, ^right
^join(%x: i32):
  %1 = arith.xori %a, %0 : i32
  %2 = arith.addi %1, %x : i32
  return %2 : i32
^left:
  %3 = arith.muli %a, %a : i32
  %4 = arith.xori %a, %3 : i32
  cf.br ^join(%4 : i32)
^right:
  %5 = arith.xori %a, %0 : i32
  cf.br ^join(%5 : i32)
}

func.func @memory(%m: memref<4xf32>, %i: index) {
  %0 = memref.load %m[%i] : memref<4xf32>
  %fresh = memref.alloc() : memref<4xf32>
  %other = memref.alloc() : memref<4xf32>
  %1 = memref.load %m[%i] : memref<4xf32>
  memref.store %1, %fresh[%i] : memref<4xf32>
  %2 = memref.load %m[%i] : memref<4xf32>
  "test.unknown"(%0, %2, %other) : (f32, f32, memref<4xf32>) -> ()
  %3 = memref.load %m[%i] : memref<4xf32>
  cf.br ^next
^next:
  %4 = memref.load %m[%i] : memref<4xf32>
  "test.unknown"(%3, %4) : (f32, f32) -> ()
  return
}

func.func @regions(%c: i1, %a: i32) -> (i32, i32, i32, i32) {
  %one = arith.constant 1 : i32
  %0 = scf.if %c -> i32 {
    %inner = arith.constant 1 : i32
    %x = arith.subi %a, %inner : i32
    scf.yield %x : i32
  } else {
    scf.yield %a : i32
  }
  %1 = scf.if %c -> i32 {
    %x = arith.subi %a, %one : i32
    scf.yield %x : i32
  } else {
    scf.yield %a : i32
  }
  %2 = scf.if %c -> i32 {
    %x = arith.subi %one, %a : i32
    scf.yield %x : i32
  } else {
    scf.yield %a : i32
  }
  %3 = arith.subi %a, %one : i32
  "test.may_be_isolated"() ({
    %again = arith.constant 1 : i32
    "test.unknown"(%again) : (i32) -> ()
  }) : () -> ()
  return %0, %1, %2, %3 : i32, i32, i32, i32
}
