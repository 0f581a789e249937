// Folds wrap, at any width, and what is undefined stays.
"algebra.task"() ({
  %a = algebra.number 100 : i8
  %z = algebra.number 0 : i8
  %w = algebra.number 170141183460469231731687303715884105727 : i128
  %h = algebra.number 4660 : i16
  %0 = algebra.add %a, %a {checked} : i8
  %1 = algebra.divide %a, %z : i8
  %2 = algebra.add %w, %w : i128
  %3:2 = algebra.halves %h
  "t.use"(%0, %1, %2, %3#0, %3#1) : (i8, i8, i128, i8, i8) -> ()
}) : () -> ()
// -----
// Splats and dense data.
"algebra.task"() ({
  %s = algebra.number dense<1.5> : vector<2xf16>
  %d = algebra.number dense<[2.0, -0.0]> : vector<2xf16>
  %0 = algebra.scale %s, %s : vector<2xf16>
  %1 = algebra.scale %s, %d : vector<2xf16>
  %2 = algebra.scale %d, %d {later} : vector<2xf16>
  "t.use"(%0, %1, %2) : (vector<2xf16>, vector<2xf16>, vector<2xf16>) -> ()
}) : () -> ()
// -----
// The second quotient would differ at 32 bits.
"algebra.task"() ({
  %a = algebra.number 6 : index
  %b = algebra.number -6 : index
  %c = algebra.number 4 : index
  %0 = algebra.divide %a, %c : index
  %1 = algebra.divide %b, %c : index
  "t.use"(%0, %1) : (index, index) -> ()
}) : () -> ()
// -----
// Poison spreads, but a poison divisor is undefined.
"algebra.task"() ({
  %p = algebra.junk : i8
  %a = algebra.number 3 : i8
  %0 = algebra.add %a, %p : i8
  %1 = algebra.divide %a, %p : i8
  "t.use"(%0, %1) : (i8, i8) -> ()
}) : () -> ()
// -----
// Either way round, with one value in two operands, and through a trait.
"algebra.task"() ({
^entry(%x: i32):
  %a = algebra.number 5 : i32
  %b = algebra.number -5 : i32
  %0 = algebra.add %a, %x : i32
  %1 = algebra.add %b, %0 : i32
  %2 = algebra.add %1, %1 : i32
  %3 = algebra.mirror %2 : i32
  %4 = algebra.mirror %3 : i32
  %5 = algebra.turn %3 : i32
  "t.use"(%4, %5) : (i32, i32) -> ()
}) : () -> ()
// -----
// Lists. A copy keeps its attributes, and a replacement of other types is passed over.
"algebra.task"() ({
^entry(%x: i32, %y: f32):
  %0 = "algebra.pack"(%x, %y) : (i32, f32) -> none
  %1:2 = "algebra.unpack"(%0) : (none) -> (i32, f32)
  %2:2 = "algebra.unpack"(%0) : (none) -> (f32, i32)
  %3 = "algebra.pack"(%x, %x) <{tag = 7}> {t.mark} : (i32, i32) -> none
  "t.use"(%1#1, %2#0, %3) : (f32, f32, none) -> ()
}) : () -> ()
// -----
// A body that never runs.
"algebra.task"() ({
^entry(%x: i32):
  %0 = "algebra.repeat"(%x) <{times = 0}> ({
^turn(%v: i32):
  %c = algebra.number 3 : i32
  %w = "t.step"(%v, %c) : (i32, i32) -> i32
  "algebra.give"(%w) : (i32) -> ()
  }) : (i32) -> i32
  "t.use"(%0) : (i32) -> ()
}) : () -> ()
// -----
// A body is copied for each turn.
"algebra.task"() ({
^entry(%x: i32):
  %0 = "algebra.repeat"(%x) <{times = 2}> ({
^turn(%v: i32):
  %c = algebra.number 3 : i32
  %w = "t.step"(%v, %c) : (i32, i32) -> i32
  "algebra.give"(%w) : (i32) -> ()
  }) : (i32) -> i32
  "t.use"(%0) : (i32) -> ()
}) : () -> ()
// -----
// A region moves into one that is built.
"algebra.task"() ({
^entry(%x: i32):
  %0 = "algebra.repeat"(%x) <{times = 1000}> ({
^turn(%v: i32):
  %c = algebra.number 3 : i32
  %w = "t.step"(%v, %c) : (i32, i32) -> i32
  "algebra.give"(%w) : (i32) -> ()
  }) : (i32) -> i32
  "t.use"(%0) : (i32) -> ()
}) : () -> ()
// -----
// A decided branch leaves a cycle of blocks unreachable, where an op uses its own result.
"algebra.task"() ({
^entry(%x: i32):
  %no = algebra.number false
  %c = algebra.number 1 : i32
  "algebra.fork"(%no) [^start, ^end] : (i1) -> ()
^start:
  "algebra.jump"(%x) [^loop] : (i32) -> ()
^loop(%i: i32):
  %0 = algebra.add %i, %c : i32
  %1 = algebra.add %0, %c : i32
  "t.use"(%1) : (i32) -> ()
  "algebra.jump"(%1) [^loop] : (i32) -> ()
^end:
  "t.end"() : () -> ()
}) : () -> ()
// -----
// In a graph, a sound rule could unroll a cycle of values for ever.
%c = algebra.number 1 : i8
%0 = algebra.add %0, %c : i8
"t.use"(%0) : (i8) -> ()
// -----
// An argument that only feeds itself.
"algebra.task"() ({
^entry(%x: i32):
  "algebra.jump"(%x, %x) [^loop] : (i32, i32) -> ()
^loop(%i: i32, %j: i32):
  %0 = algebra.add %i, %j : i32
  %1 = "t.step"(%j) : (i32) -> i32
  "algebra.jump"(%0, %1) [^loop] : (i32, i32) -> ()
}) : () -> ()
// -----
// A region of many blocks.
"algebra.task"() ({
^entry(%c: i1, %x: i32):
  %0 = "algebra.maze"() ({
  "algebra.fork"(%c) [^left, ^right] : (i1) -> ()
^left:
  "algebra.give"(%x) : (i32) -> ()
^right:
  %y = "t.step"(%x) : (i32) -> i32
  "algebra.give"(%y) : (i32) -> ()
  }) : () -> i32
  "t.use"(%0, %x) : (i32, i32) -> ()
}) : () -> ()
// -----
// Other ops are erased, unless the cell escapes.
"algebra.task"() ({
^entry(%x: i32):
  %0 = "algebra.cell"() : () -> none
  %1 = "algebra.cell"() : () -> none
  "algebra.put"(%0, %x) : (none, i32) -> ()
  "algebra.put"(%1, %x) : (none, i32) -> ()
  "t.use"(%1) : (none) -> ()
}) : () -> ()
// -----
// Casts that change nothing.
"algebra.task"() ({
^entry(%x: i32):
  %0 = builtin.unrealized_conversion_cast %x : i32 to f32
  %1 = builtin.unrealized_conversion_cast %0 : f32 to i32
  "t.use"(%1) : (i32) -> ()
}) : () -> ()
// -----
// Rules that undo each other.
"algebra.faulty"() <{mode = "here"}> : () -> ()
// -----
// A rule that builds an invalid op.
"algebra.faulty"() <{mode = "invalid"}> : () -> ()
