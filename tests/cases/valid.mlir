// Classes, loops, name hints, and types that follow from variables.
%one = toy.constant(1 : i32)
%0 = toy.addi %one, %one : i32
%1 = toy.muli %0, %one {note} : i32
%a, %b = "test.source"() : () -> (tensor<2x?xf32>, tensor<3x4xf32>)
%c = toy.matmul %a, %b : tensor<2x?xf32>, tensor<3x4xf32>
"test.sink"(%c) : (tensor<2x4xf32>) -> ()
// -----
// Tables and folds.
%v = "test.source"() : () -> vector<4xf16>
%w = toy.widen %v : (vector<4xf16>) -> vector<2x4xf32>
// -----
// Clauses in any order, enums with the top bit set, flags, and attributes of a dialect.
toy.settings 1
toy.settings 2 checks <null, bounds> mode "to-odd"
toy.settings 3 at #toy.place<line = 7, file = "a.c"> {modes = [-2147483648 : i32, 4 : i32]}
"toy.settings"() <{count = 4 : i32, mode = 0x80000000 : i32}> : () -> ()
// -----
// Groups with an else, types of a dialect, and the constant behind a value.
%x, %t = "test.source"() : () -> (f32, !toy.buffer<4x?xf32, bank 2>)
%two = toy.constant(2 : index)
toy.store %x, %t by %two : !toy.buffer<4x?xf32, bank 2>
toy.store %x, %t dense : !toy.buffer<4x?xf32, bank 2>
// -----
// Zipped lists, entry arguments, implicit terminators, the default dialect and built regions.
%n = toy.constant(2 : index)
toy.repeat %k in [4, %n, 8] {
  %x = constant(3 : i8)
  square %x : i8
}
"toy.repeat"() <{sizes = array<i64>}> ({
^bb0(%k: index):
  "toy.end"() {why = "done"} : () -> ()
}) : () -> ()
// -----
// A built region that was changed prints in generic form.
%x = toy.constant(3 : i8)
"toy.square"(%x) ({
^bb0(%y: i8):
  toy.end %y : i8
}) : (i8) -> ()
// -----
// Successors, symbols and properties.
toy.variable @counter
toy.address @counter
"test.blocks"() ({
  toy.jump ^next
^next:
  "test.stop"() : () -> ()
}) : () -> ()
// -----
// Segment sizes.
%i, %k = "test.source"() : () -> (index, f16)
%r:2 = "toy.gather"(%k, %i, %i) <{case_sizes = array<i32: 0, 2>, operandSegmentSizes = array<i32: 0, 1, 0, 2>, resultSegmentSizes = array<i32: 1, 0, 1>}> : (f16, index, index) -> (f16, i8)
// -----
// Types that know their size, one of which holds itself.
data.reserve i20
data.reserve !data.record<(i8, link<f32>)> in #data.near {bytes = 9}
data.reserve !data.record<"node", (i32, link<record<"node">>)> {bytes = 16}
"data.reserve"() <{element = !data.link<!data.link<i1>>, bytes = 8}> : () -> ()
// -----
func.func private @f(memref<2x3xf32, #data.columns>, tensor<8xi1, #data.packed> {data.hot}) -> (i32 {data.space = #data.near})
  attributes {data.hot, icon = #data.image<logo>}
{-# dialect_resources: { data: { logo: "0x010000000102", unused: "0x0100000003" } } #-}
// -----
func.func private @g() -> i32
%0 = func.call @g() : () -> i32
data.budget %0 within 10 {is_strict} : i32
// -----
%i, %n = "test.source"() : () -> (index, index)
nest.at [%i + 1, symbol(%n) * 2 + %i floordiv 4]
nest.at []
nest.until %i - symbol(%n)
"nest.at"(%i, %i) <{index = affine_map<(d0, d1) -> (d1, d0)>}> : (index, index) -> ()
nest.composes (d0) -> (d0 floordiv 2) after (d0, d1) -> (d0 * 4 + d1 * 2) is (d0, d1) -> (d0 * 2 + d1)
nest.inside affine_set<(d0) : (d0 - 1 >= 0)>
// -----
%0 = toy.constant(1 : i32)
%1 = nest.guard { toy.addi %0, %0 : i32 } : i32
nest.fixed %0 : i32
nest.enter %1 : i32 {
  %2 = toy.addi %1, %1 : i32
}
// -----
nest.tune "lt"
nest.tune "gt" please <{level = 2 : i32}> {lanes = 2, owner = "me"}
"nest.tune"() <{order = 0 : i32, lanes = 1}> {owner = "me"} : () -> ()
// -----
wide.span 18446744073709551615 to 18446744073709551620
wide.step 4
wide.gap 1.0 to 0x3FFF0000000000000000000000000001
"test.sink"() {scale = #wide.scale<f16, 0.1>} : () -> ()
// -----
!byte = i8
data.fetch slow !byte
"data.fetch"() <{is_slow = false, ty = i1}> : () -> ()
"data.later"() : () -> ()
// -----
data.census tuple<i8, tensor<2xcomplex<f32>>, (i8) -> i1> has 7, 1
data.census !data.record<"ring", (i8, link<record<"ring">>)> has 3, 2
data.census !data.record<"ring", (i8, link<record<"ring">>)> has 3, 2
