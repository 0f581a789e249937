%x = "test.source"() : () -> f32
%0 = toy.addi %x, %x : f32
// -----
%a, %b = "test.source"() : () -> (tensor<2x5xf32>, tensor<3x4xf32>)
%c = toy.matmul %a, %b : tensor<2x5xf32>, tensor<3x4xf32>
// -----
%v = "test.source"() : () -> vector<4xi8>
%w = toy.widen %v : (vector<4xi8>) -> vector<4xf32>
// -----
%v = "test.source"() : () -> vector<4xi8>
%w = toy.widen %v : (vector<4xi8>) -> vector<4x4xi32>
// -----
// A rule that cannot be evaluated is an error about the op.
%t = "test.source"() : () -> tensor<2x2xf32>
toy.pick %t {divisor = 1} : tensor<2x2xf32>
// -----
%t = "test.source"() : () -> tensor<*xf32>
toy.pick %t {divisor = 1} : tensor<*xf32>
// -----
%t = "test.source"() : () -> tensor<1x1x1x1xf32>
toy.pick %t {divisor = 0} : tensor<1x1x1x1xf32>
// -----
toy.settings 1 mode dwon
// -----
toy.settings 1 mode up mode down
// -----
toy.settings 1 {mode = 3 : i32}
// -----
toy.settings 1 at #toy.place<file = "a.c", line = 13>
// -----
"test.source"() : () -> !toy.buffer<4xf32, bank 4>
// -----
%x, %t = "test.source"() : () -> (f32, !toy.buffer<4xf32>)
%zero = toy.constant(0 : index)
toy.store %x, %t by %zero : !toy.buffer<4xf32>
// -----
// The error is moved to the terminator.
toy.repeat %k in [] {
  toy.end %k : index
}
// -----
"test.holder"() ({
  toy.end
}) : () -> ()
// -----
toy.address @nowhere
