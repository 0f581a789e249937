func.func @init_among_the_inputs(%a: memref<5xi16>, %s: memref<i16>) {
  // expected-error @below {{needs an init for each of its 3 input(s), but has 1}}
  linalg.reduce ins(%a, %a, %s : memref<5xi16>, memref<5xi16>, memref<i16>)
      outs(%s : memref<i16>) dimensions = [0]
    (%w: i16, %x: i16, %y: i16, %z: i16) {
      linalg.yield %w, %x : i16, i16
    }
  return
}

// -----

func.func @input_among_the_inits(%a: memref<5xi16>, %s: memref<i16>) {
  // expected-error @below {{needs an init for each of its 1 input(s), but has 3}}
  linalg.reduce ins(%a : memref<5xi16>)
      outs(%a, %s, %s : memref<5xi16>, memref<i16>, memref<i16>) dimensions = [0]
    (%w: i16, %x: i16, %y: i16, %z: i16) {
      linalg.yield %w, %x : i16, i16
    }
  return
}

// -----

func.func @product_of_one_input(%a: memref<5xi16>) {
  // expected-error @below {{needs 2 input(s) and 1 output, but has 1 and 1}}
  "linalg.mul"(%a, %a) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%x: i16, %y: i16):
    linalg.yield %x : i16
  }) : (memref<5xi16>, memref<5xi16>) -> ()
  return
}

// -----

func.func @product_with_two_outputs(%a: memref<5xi16>) {
  // expected-error @below {{needs 2 input(s) and 1 output, but has 1 and 2}}
  "linalg.mul"(%a, %a, %a) <{operandSegmentSizes = array<i32: 1, 2>}> ({
  ^bb0(%x: i16, %y: i16, %z: i16):
    linalg.yield %x, %y : i16, i16
  }) : (memref<5xi16>, memref<5xi16>, memref<5xi16>) -> ()
  return
}

// -----

func.func @copy_into_nothing(%a: memref<5xi16>, %b: memref<0xi16>) {
  // expected-error @below {{runs over 5 elements in dimension 0 of operand 1}}
  linalg.copy ins(%a : memref<5xi16>) outs(%b : memref<0xi16>)
  return
}
