func.func @two_reductions(%a: memref<5xi16>, %s: memref<i16>) {
  linalg.reduce ins(%a, %a : memref<5xi16>, memref<5xi16>)
      outs(%s, %s : memref<i16>, memref<i16>) dimensions = [0]
    (%w: i16, %x: i16, %y: i16, %z: i16) {
      linalg.yield %w, %x : i16, i16
    }
  return
}

func.func @product_with_another_body(%a: memref<5xi16>) {
  "linalg.mul"(%a, %a, %a) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: i16, %y: i16, %z: i16):
    linalg.yield %x : i16
  }) : (memref<5xi16>, memref<5xi16>, memref<5xi16>) -> ()
  return
}

func.func @copies_of_nothing(%none: memref<0xi16>, %any: memref<?xi16>) {
  linalg.copy ins(%none : memref<0xi16>) outs(%none : memref<0xi16>)
  linalg.copy ins(%any : memref<?xi16>) outs(%none : memref<0xi16>)
  linalg.copy ins(%none : memref<0xi16>) outs(%any : memref<?xi16>)
  return
}
