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
// -----
data.reserve index {bytes = 8}
// -----
data.reserve i8 in "far"
// -----
data.reserve !data.link<link<link<i8>>>
// -----
"test.sink"() : () -> (!data.record<"twice", (i8)>, !data.record<"twice", (i16)>)
// -----
"test.sink"() : () -> memref<4xf32, #data.columns>
// -----
"test.sink"() : () -> tensor<4xf32, #data.packed>
// -----
"test.sink"() {data.cold} : () -> ()
// -----
func.func private @f(i32 {data.hot})
// -----
func.func private @f() -> (i32 {data.space = 1})
// -----
func.func private @secret_sum()
func.call @secret_sum() : () -> ()
// -----
func.func private @g() -> i32
%0 = func.call @g() : () -> i32
data.budget %0 within 4 : i32
// -----
%i = "test.source"() : () -> index
nest.at [%i * %i]
// -----
nest.composes (d0) -> (d0 mod 2) after (d0) -> (d0 * 4 + 1) is (d0) -> (d0)
// -----
nest.inside affine_set<(d0) : (d0 == 0)>
// -----
%0 = "test.source"() : () -> i32
%1 = toy.addi %0, %0 : i32
nest.fixed %1 : i32
// -----
wide.span 18446744073709551615 to -1
// -----
wide.step 18446744073709551615
// -----
wide.gap 0x3FFF0000000000000000000000000001 to 1.0
// -----
"test.sink"() {scale = #wide.scale<f16, 1.0e10>} : () -> ()
// -----
"data.later"() ({}) : () -> ()
// -----
"data.fetch"() <{is_slow = 1, ty = i1}> : () -> ()
// -----
"test.sink"() : () -> !data.record<(i8,
    i16>
