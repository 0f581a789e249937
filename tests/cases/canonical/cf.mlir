func.func @assertions() {
  %yes = arith.constant true
  %no = arith.constant false
  cf.assert %yes, "goes"
  cf.assert %no, "stays"
  return
}

// -----

func.func @known_condition_and_joined_blocks(%a: i32, %b: i32) -> i32 {
  %no = arith.constant false
  cf.cond_br %no, ^exit(%a : i32), ^next(%b : i32)
^next(%x: i32):
  "demo.use"(%x) : (i32) -> ()
  cf.br ^exit(%x : i32)
^exit(%y: i32):
  return %y : i32
}

// -----

func.func @relays(%c: i1, %a: i32, %b: i32) -> (i32, i32) {
  cf.cond_br %c weights([3, 1]), ^swap(%a, %b : i32, i32), ^work
^work:
  %n = "demo.make"() : () -> i32
  "demo.fork"()[^left, ^right] : () -> ()
^left:
  cf.br ^swap(%n, %a : i32, i32)
^right:
  cf.br ^exit(%n, %n : i32, i32)
^swap(%x: i32, %y: i32):
  cf.br ^exit(%y, %x : i32, i32)
^exit(%p: i32, %q: i32):
  return %p, %q : i32, i32
}

// -----

func.func @argument_used_past_the_relay(%c: i1, %a: i32) {
  cf.cond_br %c, ^relay(%a : i32), ^exit
^relay(%x: i32):
  cf.br ^loop
^loop:
  %again = "demo.test"(%x) : (i32) -> i1
  cf.cond_br %again, ^loop, ^exit
^exit:
  return
}

// -----

func.func @cycle_of_relays(%c: i1) {
  cf.cond_br %c, ^ping, ^pong
^ping:
  cf.br ^pong
^pong:
  cf.br ^ping
}

// -----

func.func @one_target(%c: i1, %a: i32, %b: i32) -> (i32, i32) {
  cf.cond_br %c, ^exit(%a, %a : i32, i32), ^exit(%a, %b : i32, i32)
^exit(%x: i32, %y: i32):
  return %x, %y : i32, i32
}

// -----

func.func @shared_target(%c: i1, %d: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^pick, ^exit(%a : i32)
^pick:
  cf.cond_br %d, ^exit(%a : i32), ^exit(%b : i32)
^exit(%x: i32):
  return %x : i32
}

// -----

func.func @outcome_known(%c: i1) -> i1 {
  cf.cond_br %c, ^yes, ^no
^yes:
  "demo.use"(%c, %c) : (i1, i1) -> ()
  cf.br ^exit
^no:
  "demo.use"(%c) : (i1) -> ()
  cf.cond_br %c, ^never, ^exit
^never:
  "demo.never"() : () -> ()
  cf.br ^exit
^exit:
  return %c : i1
}

// -----

func.func @dead_ends(%c: i1, %d: i1, %e: i1) {
  cf.cond_br %c, ^never, ^second
^second:
  cf.cond_br %d, ^third, ^never
^third:
  cf.cond_br %e, ^abort, ^exit
^abort:
  "demo.abort"() : () -> ()
  ub.unreachable
^never:
  ub.unreachable
^exit:
  return
}

// -----

func.func @known_flag(%n: i8, %a: i32, %b: i32) -> i32 {
  %flag = arith.constant -56 : i8
  cf.switch %n : i8, [default: ^hit]
^hit:
  cf.switch %flag : i8, [default: ^exit(%a : i32), 200: ^miss]
^miss:
  cf.switch %flag : i8, [default: ^exit(%b : i32), 1: ^exit(%a : i32)]
^exit(%x: i32):
  return %x : i32
}

// -----

func.func @same_as_default(%n: i32, %a: i32, %b: i32) -> i32 {
  cf.switch %n : i32, [default: ^exit(%a : i32), 1: ^relay, 2: ^exit(%b : i32), 3: ^exit(%a : i32)]
^relay:
  cf.br ^exit(%a : i32)
^exit(%x: i32):
  return %x : i32
}

// -----

// differs: the reference drops the first case, so that 1 leads to the second.
func.func @repeated_number(%n: i32, %a: i32, %b: i32) -> i32 {
  cf.switch %n : i32, [default: ^exit(%a : i32), 1: ^exit(%a : i32), 1: ^exit(%b : i32)]
^exit(%x: i32):
  return %x : i32
}

// -----

func.func @switched_before(%n: i32, %a: i32, %b: i32) -> i32 {
  cf.switch %n : i32, [default: ^rest, 1: ^one]
^one:
  cf.switch %n : i32, [default: ^exit(%a : i32), 1: ^exit(%b : i32)]
^rest:
  cf.switch %n : i32, [default: ^exit(%n : i32), 1: ^exit(%a : i32), 2: ^exit(%b : i32)]
^exit(%x: i32):
  return %x : i32
}
