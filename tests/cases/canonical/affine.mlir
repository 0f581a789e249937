func.func @apply_folds(%n: index) -> (index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant -7 : index
  %same = affine.apply affine_map<(i, j) -> (j)>(%c7, %n)
  %number = affine.apply affine_map<(i) -> (i mod 4 + i floordiv 2)>(%c7)
  %none = affine.apply affine_map<(i)[s] -> (i floordiv s)>(%c7)[%c0]
  %stays = affine.apply affine_map<()[a, s] -> (a floordiv s)>()[%n, %c0]
  return %same, %number, %none, %stays : index, index, index, index
}

// -----

func.func @composes(%n: index, %m: memref<?x?xf32>) {
  affine.for %i = 0 to %n {
    %a = affine.apply affine_map<(i, n) -> (i * 2 + n)>(%i, %n)
    %b = affine.apply affine_map<(a, i, unused) -> (a - i + 1)>(%a, %i, %n)
    %x = affine.load %m[%b, %a] : memref<?x?xf32>
    affine.store %x, %m[%a - %n, %b] : memref<?x?xf32>
    %v = affine.vector_load %m[%b, 0] : memref<?x?xf32>, vector<4xf32>
    affine.vector_store %v, %m[0, %a] : memref<?x?xf32>, vector<4xf32>
    affine.prefetch %m[%a, %b], read, locality<1>, data : memref<?x?xf32>
  }
  return
}

// -----

func.func @divides_by_symbols(%a: index, %b: index) -> (index, index, index, index, index) {
  %0 = affine.apply affine_map<()[a, b] -> ((a * b + a * 3) floordiv a)>()[%a, %b]
  %1 = affine.apply affine_map<()[a, b] -> ((a * b) mod b)>()[%a, %b]
  %2 = affine.apply affine_map<()[a, b] -> ((a + 1 - (a + 1) mod b) mod b)>()[%a, %b]
  %3 = affine.apply affine_map<()[a, b] -> (((a * b) ceildiv 4 + a) ceildiv a)>()[%a, %b]
  %4 = affine.apply affine_map<()[a, b] -> (b + a * b + 2 + a)>()[%a, %b]
  return %0, %1, %2, %3, %4 : index, index, index, index, index
}

// -----

// differs: mlir-opt makes 0 of the first, rounds twice in the second, and counts `i * b` twice in the third.
func.func @keeps_its_value(%a: index, %b: index) {
  %0 = affine.apply affine_map<()[a, b] -> ((a - a mod b) floordiv b)>()[%a, %b]
  %1 = affine.apply affine_map<()[a, b] -> (((a * b) floordiv 2 + (a * b) floordiv 4) floordiv a)>()[%a, %b]
  affine.for %i = 0 to 8 {
    %2 = affine.apply affine_map<(i)[b] -> (i * b + i floordiv b + i)>(%i)[%b]
    "some.use"(%0, %1, %2) : (index, index, index) -> ()
  }
  return
}

// -----

func.func @digits_added_up(%n: index) -> (index, index) {
  %d:3 = affine.delinearize_index %n into (4, 8) : index, index, index
  %whole = affine.apply affine_map<(a, b, c) -> ((c + a * 32 + b * 8 + 1) floordiv 3)>(%d#0, %d#1, %d#2)
  %other = affine.apply affine_map<(a, b, c) -> (a * 32 + b * 4 + c)>(%d#0, %d#1, %d#2)
  return %whole, %other : index, index
}

// -----

func.func @uses_ranges(%n: index, %m: memref<?x?x?xf32>, %x: f32) {
  affine.for %tile = 0 to %n step 16 {
    affine.for %i = 0 to 16 {
      affine.store %x, %m[%i floordiv 16, %i mod 16, (%i + 1) ceildiv 16] : memref<?x?x?xf32>
      affine.store %x, %m[(%tile + %i) floordiv 32, (%tile + %i) mod 8, %tile mod 4] : memref<?x?x?xf32>
      affine.store %x, %m[%i floordiv 15, (%tile + %i) floordiv 8, %tile mod 32] : memref<?x?x?xf32>
    }
  }
  return
}

// -----

// differs: mlir-opt takes 3 for the least value of `%i mod 4`, and so stores to element 1 alone.
func.func @remainder_wraps(%m: memref<2xf32>, %x: f32) {
  affine.for %i = 3 to 10 {
    affine.store %x, %m[(%i mod 4) floordiv 2] : memref<2xf32>
  }
  return
}

// -----

func.func @extremes(%a: index, %b: index) -> (index, index, index, index, index) {
  %c5 = arith.constant 5 : index
  %number = affine.max affine_map<(i) -> (i, 9 - i, 2)>(%c5)
  %one = affine.min affine_map<(i) -> (i + 1, i + 1)>(%a)
  %inner = affine.min affine_map<()[a] -> (a * 2, 8)>()[%a]
  %nested = affine.min affine_map<()[x, b] -> (x, b)>()[%inner, %b]
  %mixed = affine.max affine_map<()[x, b] -> (x, b floordiv 2)>()[%inner, %b]
  %ordered = affine.max affine_map<()[a, b] -> (a, b + 1, b, 0)>()[%a, %b]
  return %number, %one, %nested, %mixed, %ordered : index, index, index, index, index
}

// -----

func.func @casts(%m: memref<8xf32>, %any: memref<*xf32>, %tag: memref<1xi32>, %n: index) {
  %vague = memref.cast %m : memref<8xf32> to memref<?xf32>
  %ranked = memref.cast %any : memref<*xf32> to memref<?xf32>
  %signal = memref.cast %tag : memref<1xi32> to memref<?xi32>
  %x = affine.load %vague[1] : memref<?xf32>
  affine.store %x, %vague[2] : memref<?xf32>
  affine.store %x, %ranked[2] : memref<?xf32>
  affine.prefetch %vague[3], write, locality<0>, data : memref<?xf32>
  affine.dma_start %vague[0], %ranked[0], %signal[0], %n : memref<?xf32>, memref<?xf32>, memref<?xi32>
  affine.dma_wait %signal[0], %n : memref<?xi32>
  return
}

// -----

memref.global constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
memref.global constant @ones : memref<4xi32> = dense<1>
memref.global @counts : memref<4xi32> = dense<0>
func.func @globals(%i: index) -> (i32, i32, i32, i32) {
  %table = memref.get_global @table : memref<2x2xi32>
  %ones = memref.get_global @ones : memref<4xi32>
  %counts = memref.get_global @counts : memref<4xi32>
  %0 = affine.load %table[1, 0] : memref<2x2xi32>
  %1 = affine.load %ones[%i] : memref<4xi32>
  %2 = affine.load %table[%i, 0] : memref<2x2xi32>
  %3 = affine.load %counts[0] : memref<4xi32>
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// -----

// differs: mlir-opt reads the next row for an index that is out of bounds.
memref.global constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
func.func @past_the_end() -> i32 {
  %table = memref.get_global @table : memref<2x2xi32>
  %0 = affine.load %table[0, 2] : memref<2x2xi32>
  return %0 : i32
}

// -----

func.func @bounds(%n: index) {
  %c4 = arith.constant 4 : index
  %next = affine.apply affine_map<(n) -> (n + 1)>(%n)
  affine.for %i = max affine_map<()[c] -> (c, 2)>()[%c4] to 8 {
    affine.for %j = max affine_map<(i) -> (i, 4)>(%i) to min affine_map<(i)[n] -> (n, n, i + 2, 9)>(%i)[%next] {
      "some.use"(%j) : (index) -> ()
    }
  }
  affine.parallel (%i, %j) = (%c4, 0) to (%next, min(%n, %c4)) {
    "some.use"(%i, %j) : (index, index) -> ()
  }
  return
}

// -----

func.func @idle_loops(%n: index, %a: i8, %b: i8) -> (i8, i8, i8, i8, i8, i8) {
  %never = affine.for %i = 4 to 4 iter_args(%x = %a) -> i8 {
    %y = "some.step"(%x) : (i8) -> i8
    affine.yield %y : i8
  }
  %same = affine.for %i = 0 to %n iter_args(%x = %a) -> i8 { affine.yield %x : i8 }
  %outer = affine.for %i = 0 to 3 iter_args(%x = %a) -> i8 { affine.yield %b : i8 }
  %maybe = affine.for %i = 0 to %n iter_args(%x = %a) -> i8 { affine.yield %b : i8 }
  %once:2 = affine.for %i = 0 to 3 step 4 iter_args(%x = %a, %y = %b) -> (i8, i8) { affine.yield %y, %x : i8, i8 }
  %twice:2 = affine.for %i = 0 to 2 iter_args(%x = %a, %y = %b) -> (i8, i8) { affine.yield %y, %x : i8, i8 }
  return %never, %same, %outer, %maybe, %once#0, %twice#0 : i8, i8, i8, i8, i8, i8
}

// -----

func.func @branches(%n: index, %a: i8, %b: i8) -> (i8, i8) {
  %c1 = arith.constant 1 : index
  %next = affine.apply affine_map<(n) -> (n + 1)>(%n)
  affine.if affine_set<(i, unused)[c] : (i - c >= 0)>(%next, %n)[%c1] {
    "some.effect"() : () -> ()
  } else {
  }
  affine.if affine_set<(i) : (i == 0)>(%c1) {
    "some.effect"() : () -> ()
  }
  %then = affine.if affine_set<(i) : (i - 1 == 0)>(%c1) -> i8 { affine.yield %a : i8 } else { affine.yield %b : i8 }
  %else = affine.if affine_set<() : (1 == 0)>() -> i8 { affine.yield %a : i8 } else { affine.yield %b : i8 }
  return %then, %else : i8, i8
}

// -----

func.func @splits(%n: index, %size: index) {
  %c4 = arith.constant 4 : index
  %c9 = arith.constant -9 : index
  %known:3 = affine.delinearize_index %n into (%size, %c4) : index, index, index
  %only = affine.delinearize_index %n into (8) : index
  %numbers:3 = affine.delinearize_index %c9 into (2, 4) : index, index, index
  %units:4 = affine.delinearize_index %n into (1, 4, 1, %size) : index, index, index, index
  "some.use"(%known#1, %only, %numbers#0, %numbers#1, %numbers#2) : (index, index, index, index, index) -> ()
  "some.use"(%units#0, %units#1, %units#2, %units#3) : (index, index, index, index) -> ()
  return
}

// -----

// differs: mlir-opt puts the 0 in the basis, which then does not verify.
func.func @size_zero(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %d:2 = affine.delinearize_index %n into (%c0) : index, index
  return %d#1 : index
}

// -----

func.func @splits_what_was_joined(%a: index, %b: index, %c: index) {
  %apart = affine.linearize_index disjoint [%a, %b, %c] by (2, 3, 32) : index
  %loose = affine.linearize_index [%a, %b, %c] by (2, 3, 32) : index
  %tail:3 = affine.delinearize_index %apart into (3, 2, 32) : index, index, index
  %finer:3 = affine.delinearize_index %apart into (8, 4) : index, index, index
  %stays:3 = affine.delinearize_index %loose into (2, 3, 32) : index, index, index
  "some.use"(%tail#0, %tail#2, %finer#0, %finer#1, %stays#2) : (index, index, index, index, index) -> ()
  return
}

// -----

func.func @joins(%a: index, %b: index) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %only = affine.linearize_index [%a] by (4) : index
  %number = affine.linearize_index [%c3, %c3, %c3] by (%c3, 5) : index
  %leading = affine.linearize_index [%c0, %a, %b] by (4, 8) : index
  %unit = affine.linearize_index disjoint [%a, %b, %a] by (4, 1, 8) : index
  %stays = affine.linearize_index [%a, %b, %c0] by (4, 1, 1) : index
  "some.use"(%only, %number, %leading, %unit, %stays) : (index, index, index, index, index) -> ()
  return
}

// -----

func.func @joins_what_was_split(%n: index, %size: index, %x: index) {
  %d:2 = affine.delinearize_index %n into (%size, 8) : index, index
  %whole = affine.linearize_index [%x, %d#0, %d#1] by (%size, 8) : index
  %swapped = affine.linearize_index [%d#1, %d#0] by (8, %size) : index
  %e:4 = affine.delinearize_index %x into (2, 3, 4, 5) : index, index, index, index
  %part = affine.linearize_index [%e#3, %e#1, %e#2] by (5, 3, 4) : index
  "some.use"(%whole, %swapped, %part, %e#1) : (index, index, index, index) -> ()
  return
}

// -----

// differs: mlir-opt multiplies two dimensions, which it cannot read back.
func.func @symbol_becomes_counter() {
  affine.for %i = 0 to 8 {
    %j = affine.for %once = 0 to 1 iter_args(%x = %i) -> index { affine.yield %x : index }
    %sum = affine.apply affine_map<(i)[j] -> (i + j)>(%i)[%j]
    %square = affine.apply affine_map<(i)[j] -> (i * j)>(%i)[%j]
    "some.use"(%sum, %square) : (index, index) -> ()
  }
  return
}

// -----

// differs: mlir-opt holds the first digit to the size 1, and returns 0 for it.
func.func @size_of_one_user(%n: index) -> (index, index) {
  %d:3 = affine.delinearize_index %n into (4, 8) : index, index, index
  %c0 = arith.constant 0 : index
  %at = affine.linearize_index [%c0, %d#0, %d#1] by (1, 4) : index
  return %d#0, %at : index, index
}

// -----

// differs: mlir-opt concludes from the outer size that `%a` is 0, and drops it.
func.func @no_digit_for_the_head(%a: index, %b: index) -> index {
  %at = affine.linearize_index disjoint [%a, %b] by (2, 32) : index
  %d:2 = affine.delinearize_index %at into (4, 8) : index, index
  return %d#0 : index
}
