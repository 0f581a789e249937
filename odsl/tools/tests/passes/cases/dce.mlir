func.func private @never_called()

func.func @main(%c: i1, %m: memref<4xf32>, %i: index) -> index {
  %one = arith.constant 1 : index
  %sum = arith.addi %i, %one : index
  %read = memref.load %m[%sum] : memref<4xf32>
  %unused_buffer = memref.alloc() : memref<4xf32>
  %idle = scf.if %c -> f32 {
    scf.yield %read : f32
  } else {
    %zero = arith.constant 0.0 : f32
    scf.yield %zero : f32
  }
  %stored = arith.constant 2.0 : f32
  scf.if %c {
    %square = arith.mulf %stored, %stored : f32
    memref.store %stored, %m[%i] : memref<4xf32>
  }
  %unknown = "test.unknown"() : () -> i32
  %only_for_the_loop = arith.constant 7 : index
  return %i : index
^loop(%x: index):
  %next = arith.addi %x, %only_for_the_loop : index
  cf.br ^loop(%next : index)
}
