func.func @known_condition() {
  %no = arith.constant false
  scf.if %no { "t.never"() : () -> () }
  "t.between"() : () -> ()
  scf.if %no { "t.never"() : () -> () } else { "t.always"() : () -> () }
  return
}
// -----
func.func @negated_condition(%c: i1) {
  %yes = arith.constant true
  %not = arith.xori %c, %yes : i1
  scf.if %not { "t.off"(%c) : (i1) -> () } else { "t.on"(%c) : (i1) -> () } {kept}
  "t.between"() : () -> ()
  scf.if %not { "t.alone"(%not) : (i1) -> () }
  "t.between"() : () -> ()
  scf.if %c { "t.idle_else"() : () -> () } else { }
  return
}
// -----
func.func @neighbours(%c: i1, %d: i1) -> (i8, i8) {
  %a = scf.if %c -> i8 {
    %x = "t.one"() : () -> i8
    scf.yield %x : i8
  } else {
    %x = "t.two"() : () -> i8
    scf.yield %x : i8
  }
  %b = scf.if %c -> i8 {
    scf.yield %a : i8
  } else {
    %x = "t.three"(%a) : (i8) -> i8
    scf.yield %x : i8
  }
  scf.if %d { "t.other"() : () -> () }
  return %a, %b : i8, i8
}
// -----
func.func @opposite_neighbours(%c: i1) {
  %yes = arith.constant true
  %not = arith.xori %c, %yes : i1
  scf.if %not { "t.off"() : () -> () }
  scf.if %c { "t.on"() : () -> () }
  scf.if %not { "t.off_again"() : () -> () }
  return
}
// -----
// differs: MLIR joins the conditions with `andi`, which lets poison in the inner one through.
func.func @nested(%c: i1, %d: i1, %a: i8, %b: i8) -> (i8, i8, i8) {
  %r:2 = scf.if %c -> (i8, i8) {
    %in = scf.if %d -> i8 {
      %x = "t.both"() : () -> i8
      scf.yield %x : i8
    } else {
      scf.yield %a : i8
    }
    scf.yield %a, %in : i8, i8
  } else {
    scf.yield %b, %a : i8, i8
  }
  "t.between"() : () -> ()
  // Here it matters which condition fails.
  %s = scf.if %c -> i8 {
    %in = scf.if %d -> i8 {
      %x = "t.both"() : () -> i8
      scf.yield %x : i8
    } else {
      scf.yield %a : i8
    }
    scf.yield %in : i8
  } else {
    scf.yield %b : i8
  }
  return %r#0, %r#1, %s : i8, i8, i8
}
// -----
func.func @results_of_if(%c: i1, %a: i8, %b: i8) -> (i8, i8, i8, i8) {
  %r:5 = scf.if %c -> (i8, i8, i8, i8, i8) {
    %x:2 = "t.pair"() : () -> (i8, i8)
    scf.yield %a, %a, %x#0, %x#0, %x#1 : i8, i8, i8, i8, i8
  } else {
    scf.yield %a, %b, %b, %b, %b : i8, i8, i8, i8, i8
  }
  return %r#0, %r#1, %r#2, %r#3 : i8, i8, i8, i8
}
// -----
func.func @switches(%n: index, %a: i8) -> (i8, i8, i8) {
  %three = arith.constant 3 : index
  scf.index_switch %three
  case 3 { "t.three"() : () -> () scf.yield }
  default { "t.never"() : () -> () scf.yield }
  scf.index_switch %three
  case 4 { "t.never"() : () -> () scf.yield }
  default { "t.rest"() : () -> () scf.yield }
  %r:3 = scf.index_switch %n -> i8, i8, i8
  case 0 {
    %x = "t.zero"() : () -> i8
    scf.yield %a, %x, %x : i8, i8, i8
  }
  default { scf.yield %a, %a, %a : i8, i8, i8 }
  return %r#0, %r#1, %r#2 : i8, i8, i8
}
// -----
func.func @regions(%c: i1, %a: i8) -> (i8, i8, i8) {
  %one = scf.execute_region -> i8 {
    %x = "t.single"() : () -> i8
    scf.yield %x : i8
  }
  %many = scf.execute_region -> i8 {
    cf.cond_br %c, ^left, ^right
  ^left:
    %x = "t.left"() : () -> i8
    scf.yield %x : i8
  ^right:
    %y = "t.right"() : () -> i8
    scf.yield %y : i8
  }
  %apart:2 = scf.execute_region -> (i8, i8) no_inline {
    cf.cond_br %c, ^left, ^right
  ^left:
    %x = "t.left"() : () -> i8
    scf.yield %a, %x : i8, i8
  ^right:
    %y = "t.right"() : () -> i8
    scf.yield %a, %y : i8, i8
  }
  "t.use"(%apart#1) : (i8) -> ()
  return %one, %many, %apart#0 : i8, i8, i8
}
// -----
func.func @rounds(%n: index, %a: i8, %b: i8) -> (i8, i8) {
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  scf.for %i = %n to %n step %n { "t.never"() : () -> () }
  scf.for %i = %c9 to %c2 step %n { "t.never"() : () -> () }
  scf.for %i = %c2 to %c9 step %c9 { "t.once"(%i) : (index) -> () }
  %exact = arith.addi %n, %c2 overflow<nsw> : index
  scf.for %i = %n to %exact step %c2 { "t.once"(%i) : (index) -> () }
  scf.for unsigned %i = %n to %exact step %c2 { "t.may_wrap"(%i) : (index) -> () }
  %some = scf.for %i = %c2 to %c9 step %c2 iter_args(%x = %a) -> i8 { scf.yield %b : i8 }
  %maybe = scf.for %i = %c2 to %n step %c2 iter_args(%x = %a) -> i8 { scf.yield %b : i8 }
  return %some, %maybe : i8, i8
}
// -----
// differs: MLIR erases both loops, though the first runs 200 times and the second twice.
func.func @large_numbers() {
  %low = arith.constant -100 : i8
  %one = arith.constant 1 : i8
  %high = arith.constant 100 : i8
  %top = arith.constant 255 : i8
  scf.for %i = %low to %high step %one : i8 { "t.often"(%i) : (i8) -> () }
  scf.for unsigned %i = %one to %top step %low : i8 { "t.twice"(%i) : (i8) -> () }
  return
}
// -----
func.func @carried(%n: index, %s: index, %a: i8, %b: i8) -> (i8, i8, i8, i8) {
  %r:6 = scf.for %i = %s to %n step %s
      iter_args(%same = %a, %p = %a, %q = %a, %unused = %b, %u = %a, %v = %b)
      -> (i8, i8, i8, i8, i8, i8) {
    %x = "t.next"(%same, %p, %q) : (i8, i8, i8) -> i8
    scf.yield %same, %x, %x, %x, %v, %u : i8, i8, i8, i8, i8, i8
  } {kept}
  return %r#0, %r#1, %r#2, %r#4 : i8, i8, i8, i8
}
// -----
func.func @carried_cast(%n: index, %s: index, %t: tensor<6xi8>, %a: i8) -> tensor<?xi8> {
  %vague = tensor.cast %t : tensor<6xi8> to tensor<?xi8>
  %r = scf.for %i = %s to %n step %s iter_args(%x = %vague) -> tensor<?xi8> {
    %y = tensor.insert %a into %x[%i] : tensor<?xi8>
    scf.yield %y : tensor<?xi8>
  }
  return %r : tensor<?xi8>
}
// -----
// differs: MLIR casts the tensor to its first size, though a round may change that.
func.func @growing(%n: index, %s: index, %t: tensor<6xi8>) -> tensor<?xi8> {
  %vague = tensor.cast %t : tensor<6xi8> to tensor<?xi8>
  %r = scf.for %i = %s to %n step %s iter_args(%x = %vague) -> tensor<?xi8> {
    %y = "t.grow"(%x) : (tensor<?xi8>) -> tensor<?xi8>
    scf.yield %y : tensor<?xi8>
  }
  return %r : tensor<?xi8>
}
// -----
func.func @test_held(%limit: i8) {
  %r:2 = scf.while : () -> (i1, i8) {
    %x = "t.read"() : () -> i8
    %go = arith.cmpi ult, %x, %limit : i8
    scf.condition(%go) %go, %x : i1, i8
  } do {
  ^body(%went: i1, %y: i8):
    %same = arith.cmpi ult, %y, %limit : i8
    %opposite = arith.cmpi uge, %y, %limit : i8
    %mirrored = arith.cmpi ult, %limit, %y : i8
    "t.use"(%went, %same, %opposite, %mirrored) : (i1, i1, i1, i1) -> ()
    scf.yield
  }
  return
}
// -----
func.func @passed_in_order(%a: i8, %b: f32) -> (f32, i8) {
  %r:2 = scf.while (%x = %a, %y = %b) : (i8, f32) -> (f32, i8) {
    %go = "t.more"() : () -> i1
    scf.condition(%go) %y, %x : f32, i8
  } do {
  ^body(%q: f32, %p: i8):
    %next:2 = "t.next"(%p, %q) : (i8, f32) -> (i8, f32)
    scf.yield %next#0, %next#1 : i8, f32
  }
  return %r#0, %r#1 : f32, i8
}
// -----
func.func @guarded_tail(%a: i8) -> i8 {
  %r = scf.while (%x = %a) : (i8) -> i8 {
    %go, %seen = "t.more"(%x) : (i8) -> (i1, f32)
    %v = scf.if %go -> i8 {
      %y = "t.step"(%seen, %x) : (f32, i8) -> i8
      scf.yield %y : i8
    } else {
      scf.yield %x : i8
    }
    scf.condition(%go) %v : i8
  } do {
  ^body(%p: i8):
    %next = "t.next"(%p) : (i8) -> i8
    scf.yield %next : i8
  }
  return %r : i8
}
// -----
// differs: MLIR gives the second argument what the `else` yields, though that did not run.
func.func @guarded_tail_passed_twice(%a: i8) {
  %r:2 = scf.while : () -> (i8, i8) {
    %go = "t.more"() : () -> i1
    %v = scf.if %go -> i8 {
      %y = "t.step"() : () -> i8
      scf.yield %y : i8
    } else {
      scf.yield %a : i8
    }
    scf.condition(%go) %v, %v : i8, i8
  } do {
  ^body(%p: i8, %q: i8):
    "t.use"(%p, %q) : (i8, i8) -> ()
    scf.yield
  }
  return
}
// -----
func.func @passed(%a: i8, %b: i8) -> (i8, i8, i8) {
  %r:4 = scf.while (%same = %a, %x = %b, %y = %b, %unused = %a) : (i8, i8, i8, i8) -> (i8, i8, i8, i8) {
    %go, %v, %w = "t.more"(%same, %x, %y) : (i8, i8, i8) -> (i1, i8, i8)
    scf.condition(%go) %v, %same, %v, %w : i8, i8, i8, i8
  } do {
  ^body(%p: i8, %again: i8, %q: i8, %ignored: i8):
    %next = "t.next"(%p, %q) : (i8, i8) -> i8
    scf.yield %again, %next, %next, %next : i8, i8, i8, i8
  } attributes {kept}
  return %r#0, %r#1, %r#2 : i8, i8, i8
}
// -----
func.func @grids(%n: index, %a: i8) -> (i8, i8) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i, %j) = (%c1, %c2) to (%n, %c2) step (%c1, %c1) { "t.never"() : () -> () }
  %one = scf.parallel (%i) = (%c1) to (%c2) step (%c1) init (%a) -> i8 {
    %x = "t.once"(%i) : (index) -> i8
    scf.reduce(%x : i8) {
    ^both(%p: i8, %q: i8):
      %m = arith.maxsi %p, %q : i8
      scf.reduce.return %m : i8
    }
  }
  %row = scf.parallel (%i, %j) = (%c1, %c2) to (%c2, %n) step (%c1, %c1) init (%a) -> i8 {
    %x = "t.row"(%i, %j) : (index, index) -> i8
    scf.reduce(%x : i8) {
    ^both(%p: i8, %q: i8):
      %m = arith.maxsi %p, %q : i8
      scf.reduce.return %m : i8
    }
  }
  scf.parallel (%i) = (%c1) to (%n) step (%c1) {
    scf.parallel (%j) = (%c2) to (%n) step (%c2) { "t.square"(%i, %j) : (index, index) -> () }
  }
  scf.parallel (%i) = (%c1) to (%n) step (%c1) {
    scf.parallel (%j) = (%i) to (%n) step (%c2) { "t.triangle"(%i, %j) : (index, index) -> () }
  }
  return %one, %row : i8, i8
}
// -----
func.func @threads(%n: index) {
  %c4 = arith.constant 4 : index
  scf.forall (%i, %j) in (%n, 0) { "t.never"() : () -> () }
  scf.forall (%i, %j) = (3, %c4) to (%c4, %n) step (1, %c4) { "t.row"(%i, %j) : (index, index) -> () }
  scf.forall (%i, %j) in (1, %n) {
    "t.mapped"(%i, %j) : (index, index) -> ()
  } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  return
}
// -----
func.func @shared(%t: tensor<6xi8>, %u: tensor<6xi8>) -> (tensor<?xi8>, tensor<6xi8>) {
  %vague = tensor.cast %t : tensor<6xi8> to tensor<?xi8>
  %r:3 = scf.forall (%i) in (6) shared_outs(%x = %vague, %unused = %u, %read = %u)
      -> (tensor<?xi8>, tensor<6xi8>, tensor<6xi8>) {
    %part = "t.part"(%x, %read) : (tensor<?xi8>, tensor<6xi8>) -> tensor<1xi8>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %x[%i] [1] [1] : tensor<1xi8> into tensor<?xi8>
      tensor.parallel_insert_slice %part into %unused[%i] [1] [1] : tensor<1xi8> into tensor<6xi8>
    }
  }
  return %r#0, %r#2 : tensor<?xi8>, tensor<6xi8>
}
// -----
// differs: MLIR pairs the writes with the tensors in order, whichever they name.
func.func @one_thread(%t: tensor<6xi8>, %u: tensor<6xi8>, %n: index) -> (tensor<6xi8>, tensor<6xi8>) {
  %r:2 = scf.forall (%i) = (2) to (3) step (1) shared_outs(%x = %t, %y = %u)
      -> (tensor<6xi8>, tensor<6xi8>) {
    %part = "t.part"(%i) : (index) -> tensor<1xi8>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %y[%n] [1] [1] : tensor<1xi8> into tensor<6xi8>
      tensor.parallel_insert_slice %part into %x[%i] [1] [1] : tensor<1xi8> into tensor<6xi8>
      tensor.parallel_insert_slice %part into %x[5] [1] [1] : tensor<1xi8> into tensor<6xi8>
    }
  }
  return %r#0, %r#1 : tensor<6xi8>, tensor<6xi8>
}
