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
