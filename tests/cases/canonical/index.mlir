func.func @arithmetic() {
  %a = index.constant -7
  %b = index.constant 2
  %0 = index.add %a, %b
  %1 = index.sub %a, %b
  %2 = index.mul %a, %b
  %3 = index.divs %a, %b
  %4 = index.ceildivs %a, %b
  %5 = index.floordivs %a, %b
  %6 = index.rems %a, %b
  %7 = index.remu %a, %b
  "demo.use"(%0, %1, %2, %3, %4, %5, %6, %7) : (index, index, index, index, index, index, index, index) -> ()
  return
}

// -----

func.func @bits_and_bounds() {
  %a = index.constant -7
  %b = index.constant 3
  %0 = index.and %a, %b
  %1 = index.or %a, %b
  %2 = index.xor %a, %b
  %3 = index.shl %a, %b
  %4 = index.shrs %a, %b
  %5 = index.mins %a, %b
  %6 = index.minu %a, %b
  %7 = index.maxs %a, %b
  %8 = index.maxu %a, %b
  "demo.use"(%0, %1, %2, %3, %4, %5, %6, %7, %8) : (index, index, index, index, index, index, index, index, index) -> ()
  return
}

// -----

func.func @unsigned() {
  %a = index.constant 13
  %b = index.constant 2
  %0 = index.divu %a, %b
  %1 = index.ceildivu %a, %b
  %2 = index.shru %a, %b
  %3 = index.cmp ule(%a, %b)
  %4 = index.cmp sgt(%a, %b)
  "demo.use"(%0, %1, %2, %3, %4) : (index, index, index, i1, i1) -> ()
  return
}

// -----

func.func @depends_on_width() {
  %big = index.constant 4294967296
  %three = index.constant 3
  %far = index.constant 32
  %0 = index.divu %big, %three
  %1 = index.maxs %big, %three
  %2 = index.shl %three, %far
  %3 = index.cmp ult(%three, %big)
  %4 = index.sizeof
  "demo.use"(%0, %1, %2, %3, %4) : (index, index, index, i1, index) -> ()
  return
}

// -----

func.func @by_zero() {
  %a = index.constant 5
  %zero = index.constant 0
  %0 = index.divs %a, %zero
  %1 = index.remu %a, %zero
  "demo.use"(%0, %1) : (index, index) -> ()
  return
}

// -----

// differs: the reference negates the least index, which wraps, and gets a positive quotient.
func.func @least_rounded_up() {
  %least = index.constant -9223372036854775808
  %two = index.constant 2
  %0 = index.ceildivs %least, %two
  "demo.use"(%0) : (index) -> ()
  return
}

// -----

func.func @casts() {
  %byte = arith.constant -2 : i8
  %one = index.constant 1
  %0 = index.casts %byte : i8 to index
  %1 = index.castu %byte : i8 to index
  %2 = index.castu %one : index to i1
  %3 = index.casts %one : index to i32
  "demo.use"(%0, %1, %2, %3) : (index, index, i1, i32) -> ()
  return
}

// -----

func.func @neutral(%x: index) {
  %zero = index.constant 0
  %one = index.constant 1
  %0 = index.add %zero, %x
  %1 = index.sub %x, %zero
  %2 = index.sub %zero, %x
  %3 = index.mul %x, %one
  %4 = index.mul %x, %zero
  "demo.use"(%0, %1, %2, %3, %4) : (index, index, index, index, index) -> ()
  return
}

// -----

func.func @regroup(%x: index) {
  %a = index.constant 6
  %b = index.constant 12
  %add = index.add %x, %a
  %mul = index.mul %x, %a
  %and = index.and %x, %a
  %or = index.or %x, %a
  %xor = index.xor %x, %a
  %0 = index.add %add, %b
  %1 = index.mul %mul, %b
  %2 = index.and %and, %b
  %3 = index.or %or, %b
  %4 = index.xor %xor, %b
  "demo.use"(%0, %1, %2, %3, %4) : (index, index, index, index, index) -> ()
  return
}

// -----

func.func @tighter_bound(%x: index) {
  %a = index.constant -6
  %b = index.constant 12
  %big = index.constant 4294967296
  %mins = index.mins %x, %b
  %minu = index.minu %x, %b
  %maxs = index.maxs %x, %b
  %maxu = index.maxu %x, %b
  %0 = index.mins %mins, %a
  %1 = index.minu %minu, %a
  %2 = index.maxs %maxs, %a
  %3 = index.maxu %maxu, %a
  %4 = index.maxs %maxs, %big
  "demo.use"(%0, %1, %2, %3, %4) : (index, index, index, index, index) -> ()
  return
}

// -----

func.func @settled_by_bound(%x: index) {
  %three = index.constant 3
  %eight = index.constant 8
  %low = index.minu %x, %three
  %high = index.maxs %x, %eight
  %any = index.mins %x, %three
  %0 = index.cmp slt(%low, %eight)
  %1 = index.cmp eq(%low, %eight)
  %2 = index.cmp ule(%high, %three)
  %3 = index.cmp sgt(%high, %eight)
  %4 = index.cmp ult(%any, %eight)
  "demo.use"(%0, %1, %2, %3, %4) : (i1, i1, i1, i1, i1) -> ()
  return
}

// -----

func.func @comparisons(%x: index, %y: index) {
  %zero = index.constant 0
  %gap = index.sub %x, %y
  %0 = index.cmp sle(%x, %x)
  %1 = index.cmp eq(%gap, %zero)
  %2 = index.cmp ne(%zero, %gap)
  "demo.use"(%0, %1, %2) : (i1, i1, i1) -> ()
  return
}

// -----

// differs: the reference compares `%x` with `%y`, though their difference may wrap.
func.func @difference_may_wrap(%x: index, %y: index) {
  %zero = index.constant 0
  %gap = index.sub %x, %y
  %0 = index.cmp slt(%gap, %zero)
  %1 = index.cmp ugt(%gap, %zero)
  "demo.use"(%0, %1) : (i1, i1) -> ()
  return
}
