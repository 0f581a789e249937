func.func @casts(%t: tensor<4x?xf32>, %b: tensor<4xi32>) {
  %same = tensor.cast %t : tensor<4x?xf32> to tensor<4x?xf32>
  %promise = tensor.cast %t : tensor<4x?xf32> to tensor<4x8xf32>
  %merged = tensor.cast %promise : tensor<4x8xf32> to tensor<?x8xf32>
  %kept = tensor.cast %promise : tensor<4x8xf32> to tensor<?x?xf32>
  %vague = tensor.cast %t : tensor<4x?xf32> to tensor<*xf32>
  %clash = tensor.cast %vague : tensor<*xf32> to tensor<5x?xf32>
  %float = tensor.bitcast %b : tensor<4xi32> to tensor<4xf32>
  %back = tensor.bitcast %float : tensor<4xf32> to tensor<4xi32>
  "use"(%same, %merged, %kept, %clash, %back)
      : (tensor<4x?xf32>, tensor<?x8xf32>, tensor<?x?xf32>, tensor<5x?xf32>, tensor<4xi32>) -> ()
  return
}

// -----

func.func @sizes(%t: tensor<4x?xf32>, %s: tensor<2xi32>, %n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %rank = tensor.rank %t : tensor<4x?xf32>
  %known = tensor.dim %t, %c0 : tensor<4x?xf32>
  %beyond = tensor.dim %t, %c7 : tensor<4x?xf32>
  %empty = tensor.empty(%n) : tensor<3x?xf32>
  %made = tensor.dim %empty, %c1 : tensor<3x?xf32>
  %slice = tensor.extract_slice %t[0, 0] [2, %n] [1, 1] : tensor<4x?xf32> to tensor<2x?xf32>
  %taken = tensor.dim %slice, %c1 : tensor<2x?xf32>
  %vague = tensor.cast %t : tensor<4x?xf32> to tensor<*xf32>
  %uncast = tensor.dim %vague, %n : tensor<*xf32>
  %copy = tensor.insert %x into %t[%n, %n] : tensor<4x?xf32>
  %copied = tensor.dim %copy, %c1 : tensor<4x?xf32>
  %shaped = tensor.reshape %t(%s) : (tensor<4x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %listed = tensor.dim %shaped, %c1 : tensor<?x?xf32>
  "use"(%rank, %known, %beyond, %made, %taken, %uncast, %copied, %listed)
      : (index, index, index, index, index, index, index, index) -> ()
  return
}

// -----

func.func @new_tensors(%n: index) {
  %c3 = arith.constant 3 : index
  %negative = arith.constant -3 : index
  %a = tensor.empty(%c3, %negative) : tensor<?x?xf32>
  %vague = tensor.empty(%n, %n) : tensor<?x?xf32>
  %b = tensor.cast %vague : tensor<?x?xf32> to tensor<?x5xf32>
  %c = tensor.generate %n, %c3 {
  ^bb0(%i: index, %j: index):
    tensor.yield %j : index
  } : tensor<?x?xindex>
  "use"(%a, %b, %c) : (tensor<?x?xf32>, tensor<?x5xf32>, tensor<?x?xindex>) -> ()
  return
}

// -----

func.func @joins(%a: tensor<2x?xf32>, %b: tensor<3x8xf32>) {
  %one = tensor.concat dim(0) %a : (tensor<2x?xf32>) -> tensor<?x?xf32>
  %two = tensor.concat dim(0) %a, %b : (tensor<2x?xf32>, tensor<3x8xf32>) -> tensor<?x?xf32>
  "use"(%one, %two) : (tensor<?x?xf32>, tensor<?x?xf32>) -> ()
  return
}

// -----

func.func @constants(%n: index, %at: tensor<3x1xindex>, %s: tensor<2xindex>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %seven = arith.constant 7 : i8
  %nine = arith.constant 9 : i8
  %list = tensor.from_elements %seven, %seven, %nine, %seven : tensor<2x2xi8>
  %splat = tensor.splat %seven : tensor<4xi8>
  %open = tensor.splat %seven[%n] : tensor<?xi8>
  %slice = tensor.extract_slice %splat[%n] [2] [1] : tensor<4xi8> to tensor<2xi8>
  %picked = tensor.gather %splat[%at] gather_dims([0]) : (tensor<4xi8>, tensor<3x1xindex>) -> tensor<3xi8>
  %square = tensor.reshape %splat(%s) : (tensor<4xi8>, tensor<2xindex>) -> tensor<2x2xi8>
  %flat = tensor.collapse_shape %list [[0, 1]] : tensor<2x2xi8> into tensor<4xi8>
  %same = tensor.insert %seven into %splat[%n] : tensor<4xi8>
  %other = tensor.insert %nine into %splat[%n] : tensor<4xi8>
  %any = tensor.extract %splat[%n] : tensor<4xi8>
  %third = tensor.extract %flat[%c2] : tensor<4xi8>
  %outside = tensor.extract %list[%c1, %c2] : tensor<2x2xi8>
  "use"(%open, %slice, %picked, %square) : (tensor<?xi8>, tensor<2xi8>, tensor<3xi8>, tensor<2x2xi8>) -> ()
  "use"(%same, %other, %any, %third, %outside) : (tensor<4xi8>, tensor<4xi8>, i8, i8, i8) -> ()
  return
}

// -----

func.func @complex_elements() -> (tensor<2xcomplex<f32>>, complex<f32>) {
  %c1 = arith.constant 1 : index
  %a = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %b = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
  %list = tensor.from_elements %a, %b : tensor<2xcomplex<f32>>
  %data = arith.constant dense<[(5.0, 6.0), (7.0, 8.0)]> : tensor<2xcomplex<f32>>
  %x = tensor.extract %data[%c1] : tensor<2xcomplex<f32>>
  return %list, %x : tensor<2xcomplex<f32>>, complex<f32>
}

// -----

func.func @elements(%t: tensor<4xi32>, %x: i32, %y: i32, %n: index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %list = tensor.from_elements %x, %y : tensor<2xi32>
  %listed = tensor.extract %list[%c1] : tensor<2xi32>
  %vague = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %copy = tensor.insert %x into %vague[%c1] : tensor<?xi32>
  %written = tensor.extract %copy[%c1] : tensor<?xi32>
  %beside = tensor.extract %copy[%c2] : tensor<?xi32>
  %wide = arith.index_cast %t : tensor<4xi32> to tensor<4xindex>
  %widened = tensor.extract %wide[%n] : tensor<4xindex>
  %squares = tensor.generate %n {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %generated = tensor.extract %squares[%widened] : tensor<?xindex>
  "use"(%listed, %written, %beside, %generated) : (i32, i32, i32, index) -> ()
  return
}

// -----

// differs: MLIR moves the load past the store.
func.func @generated_from_memory(%m: memref<4xf32>, %at: index, %x: f32) -> f32 {
  %before = tensor.generate {
  ^bb0(%i: index):
    %old = memref.load %m[%i] : memref<4xf32>
    tensor.yield %old : f32
  } : tensor<4xf32>
  memref.store %x, %m[%at] : memref<4xf32>
  %y = tensor.extract %before[%at] : tensor<4xf32>
  return %y : f32
}

// -----

// differs: MLIR crashes, or makes up a number.
func.func @poison_element() -> tensor<1xf32> {
  %poison = ub.poison : f32
  %list = tensor.from_elements %poison : tensor<1xf32>
  return %list : tensor<1xf32>
}

// -----

func.func @reshapes(%t: tensor<?x4xf32>, %row: tensor<?xf32>, %one: tensor<1xindex>, %two: tensor<2xindex>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %folded = tensor.reshape %row(%two) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %flat = tensor.reshape %folded(%one) : (tensor<?x?xf32>, tensor<1xindex>) -> tensor<?xf32>
  %rows = tensor.dim %t, %c0 : tensor<?x4xf32>
  %own = tensor.from_elements %rows, %c4 : tensor<2xindex>
  %same = tensor.reshape %t(%own) : (tensor<?x4xf32>, tensor<2xindex>) -> tensor<?x4xf32>
  %kept = tensor.reshape %t(%two) : (tensor<?x4xf32>, tensor<2xindex>) -> tensor<?x4xf32>
  "use"(%flat, %same, %kept) : (tensor<?xf32>, tensor<?x4xf32>, tensor<?x4xf32>) -> ()
  return
}

// -----

func.func @regroup_sources(%x: f32, %y: f32, %t: tensor<2x6xf32>, %n: index) {
  %c3 = arith.constant 3 : index
  %same = tensor.collapse_shape %t [[0], [1]] : tensor<2x6xf32> into tensor<2x6xf32>
  %splat = tensor.splat %x : tensor<6xf32>
  %a = tensor.expand_shape %splat [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %list = tensor.from_elements %x, %y : tensor<2x1xf32>
  %b = tensor.collapse_shape %list [[0, 1]] : tensor<2x1xf32> into tensor<2xf32>
  %vague = tensor.cast %same : tensor<2x6xf32> to tensor<2x?xf32>
  %c = tensor.collapse_shape %vague [[0, 1]] : tensor<2x?xf32> into tensor<?xf32>
  %d = tensor.expand_shape %vague [[0], [1, 2]] output_shape [2, %c3, 2] : tensor<2x?xf32> into tensor<2x?x2xf32>
  "use"(%a, %b, %c, %d) : (tensor<2x3xf32>, tensor<2xf32>, tensor<?xf32>, tensor<2x?x2xf32>) -> ()
  return
}

// -----

func.func @after_collapse(%t: tensor<?x2x3xf32>, %u: tensor<?x?xf32>, %n: index) {
  %rows = tensor.collapse_shape %t [[0], [1, 2]] : tensor<?x2x3xf32> into tensor<?x6xf32>
  %flat = tensor.collapse_shape %rows [[0, 1]] : tensor<?x6xf32> into tensor<?xf32>
  %back = tensor.expand_shape %rows [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
  %less = tensor.expand_shape %flat [[0, 1]] output_shape [%n, 3] : tensor<?xf32> into tensor<?x3xf32>
  %more = tensor.expand_shape %rows [[0], [1, 2, 3]] output_shape [%n, 2, 3, 1] : tensor<?x6xf32> into tensor<?x2x3x1xf32>
  %line = tensor.collapse_shape %u [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %kept = tensor.expand_shape %line [[0, 1]] output_shape [%n, %n] : tensor<?xf32> into tensor<?x?xf32>
  "use"(%flat, %back, %less, %more, %kept)
      : (tensor<?xf32>, tensor<?x2x3xf32>, tensor<?x3xf32>, tensor<?x2x3x1xf32>, tensor<?x?xf32>) -> ()
  return
}

// -----

func.func @after_expand(%t: tensor<?x4xf32>, %n: index) {
  %split = tensor.expand_shape %t [[0, 1, 2], [3]] output_shape [%n, 3, 2, 4] : tensor<?x4xf32> into tensor<?x3x2x4xf32>
  %finer = tensor.expand_shape %split [[0], [1], [2], [3, 4]] output_shape [%n, 3, 2, 2, 2]
      : tensor<?x3x2x4xf32> into tensor<?x3x2x2x2xf32>
  %flat = tensor.collapse_shape %split [[0, 1, 2, 3]] : tensor<?x3x2x4xf32> into tensor<?xf32>
  %pairs = tensor.collapse_shape %split [[0, 1], [2], [3]] : tensor<?x3x2x4xf32> into tensor<?x2x4xf32>
  %kept = tensor.collapse_shape %split [[0, 1], [2, 3]] : tensor<?x3x2x4xf32> into tensor<?x8xf32>
  "use"(%finer, %flat, %pairs, %kept) : (tensor<?x3x2x2x2xf32>, tensor<?xf32>, tensor<?x2x4xf32>, tensor<?x8xf32>) -> ()
  return
}

// -----

func.func @same_slices(%t: tensor<8xf32>, %u: tensor<8xf32>, %a: tensor<2xf32>, %b: tensor<2xf32>, %none: tensor<0xf32>, %n: index) {
  %all = tensor.extract_slice %t[0] [8] [1] : tensor<8xf32> to tensor<8xf32>
  %over = tensor.insert_slice %u into %t[0] [8] [1] : tensor<8xf32> into tensor<8xf32>
  %once = tensor.insert_slice %a into %t[%n] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %twice = tensor.insert_slice %b into %once[%n] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %read = tensor.extract_slice %once[%n] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %spread = tensor.extract_slice %once[%n] [2] [2] : tensor<8xf32> to tensor<2xf32>
  %part = tensor.extract_slice %u[%n] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %back = tensor.insert_slice %part into %u[%n] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %nothing = tensor.insert_slice %none into %t[%n] [0] [1] : tensor<0xf32> into tensor<8xf32>
  "use"(%all, %over, %twice, %back, %nothing) : (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>) -> ()
  "use"(%read, %spread) : (tensor<2xf32>, tensor<2xf32>) -> ()
  return
}

// -----

func.func @sharper_slices(%t: tensor<8x8xf32>, %row: tensor<?xf32>, %pair: tensor<2xf32>, %n: index) {
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %vague = tensor.cast %t : tensor<8x8xf32> to tensor<?x?xf32>
  %a = tensor.extract_slice %vague[%c2, %n] [1, %c2] [1, %c2] : tensor<?x?xf32> to tensor<?xf32>
  %long = tensor.extract_slice %t[%c2, 0] [1, %c9] [1, 1] : tensor<8x8xf32> to tensor<?xf32>
  %open = tensor.extract_slice %t[0, 0] [%n, 1] [1, 1] : tensor<8x8xf32> to tensor<?xf32>
  %b = tensor.cast %open : tensor<?xf32> to tensor<3xf32>
  %c = tensor.insert_slice %row into %t[%c2, 0] [1, %c2] [1, 1] : tensor<?xf32> into tensor<8x8xf32>
  %some = tensor.cast %pair : tensor<2xf32> to tensor<?xf32>
  %d = tensor.insert_slice %some into %vague[0, 0] [%n, 1] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
  "use"(%a, %long, %b, %c, %d) : (tensor<?xf32>, tensor<?xf32>, tensor<3xf32>, tensor<8x8xf32>, tensor<?x?xf32>) -> ()
  return
}

// -----

// differs: MLIR leaves out the other dimension of size 1, and casts `?x1` to `1x?`.
func.func @unit_dimensions(%t: tensor<8x8x8xf32>, %n: index) -> tensor<1x?xf32> {
  %c2 = arith.constant 2 : index
  %row = tensor.extract_slice %t[%c2, 0, 0] [1, %n, 1] [1, 1, 1] : tensor<8x8x8xf32> to tensor<1x?xf32>
  return %row : tensor<1x?xf32>
}

// -----

func.func @parallel_slices(%t: tensor<4x8xf32>, %row: tensor<?xf32>, %pair: tensor<2xf32>, %n: index) -> tensor<4x8xf32> {
  %c3 = arith.constant 3 : index
  %some = tensor.cast %pair : tensor<2xf32> to tensor<?xf32>
  %u = scf.forall (%i) in (4) shared_outs(%shared = %t) -> (tensor<4x8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %shared[%i, 0] [1, %c3] [1, 1] : tensor<?xf32> into tensor<4x8xf32>
      tensor.parallel_insert_slice %some into %shared[%i, 4] [1, %n] [1, 1] : tensor<?xf32> into tensor<4x8xf32>
    }
  }
  return %u : tensor<4x8xf32>
}

// -----

func.func @pads(%t: tensor<4xf32>, %x: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %zero = tensor.pad %t low[%c0] high[0] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<?xf32>
  %same = tensor.pad %t low[%n] high[0] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<4xf32>
  %kept = tensor.pad %t nofold low[0] high[0] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<4xf32>
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %a = tensor.pad %vague low[1] high[1] { ^bb0(%i: index): tensor.yield %x : f32 } {tag} : tensor<?xf32> to tensor<?xf32>
  %b = tensor.pad %t low[%c2] high[1] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<?xf32>
  %open = tensor.pad %t low[%n] high[1] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<?xf32>
  %c = tensor.cast %open : tensor<?xf32> to tensor<9xf32>
  "use"(%zero, %same, %kept, %a, %b, %c)
      : (tensor<?xf32>, tensor<4xf32>, tensor<4xf32>, tensor<?xf32>, tensor<?xf32>, tensor<9xf32>) -> ()
  return
}

// -----

func.func @pad_twice(%t: tensor<4xf32>, %x: f32, %y: f32, %n: index) -> (tensor<?xf32>, tensor<?xf32>) {
  %once = tensor.pad %t low[1] high[%n] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<?xf32>
  %twice = tensor.pad %once low[2] high[3] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<?xf32> to tensor<?xf32>
  %other = tensor.pad %once low[2] high[3] { ^bb0(%i: index): tensor.yield %y : f32 } : tensor<?xf32> to tensor<?xf32>
  return %twice, %other : tensor<?xf32>, tensor<?xf32>
}

// -----

// differs: MLIR forgets that negative amounts cut elements off.
func.func @negative_pads(%t: tensor<4xf32>, %x: f32) -> (tensor<4xf32>, tensor<6xf32>) {
  %moved = tensor.pad %t low[1] high[-1] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<4xf32>
  %longer = tensor.pad %moved low[0] high[2] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<6xf32>
  return %moved, %longer : tensor<4xf32>, tensor<6xf32>
}

// -----

func.func @pad_rows_then_columns(%t: tensor<20x30xf32>, %rows: index, %columns: index, %below: index, %right: index) -> tensor<6x5xf32> {
  %x = arith.constant 1.5 : f32
  %band = tensor.extract_slice %t[3, 0] [%rows, 30] [1, 1] : tensor<20x30xf32> to tensor<?x30xf32>
  %tall = tensor.pad %band low[0, 0] high[%below, 0] { ^bb0(%i: index, %j: index): tensor.yield %x : f32 } : tensor<?x30xf32> to tensor<6x30xf32>
  %tile = tensor.extract_slice %tall[0, 7] [6, %columns] [1, 1] : tensor<6x30xf32> to tensor<6x?xf32>
  %wide = tensor.pad %tile nofold low[0, 0] high[0, %right] { ^bb0(%i: index, %j: index): tensor.yield %x : f32 } : tensor<6x?xf32> to tensor<6x5xf32>
  return %wide : tensor<6x5xf32>
}

// -----

// differs: MLIR loses the encodings.
func.func @encodings(%t: tensor<2xf32, "e">, %n: index) -> (tensor<4xf32, "e">, tensor<?xf32, "e">) {
  %vague = tensor.empty(%n) : tensor<?xf32, "e">
  %sharp = tensor.cast %vague : tensor<?xf32, "e"> to tensor<4xf32, "e">
  %joined = tensor.concat dim(0) %t, %t : (tensor<2xf32, "e">, tensor<2xf32, "e">) -> tensor<?xf32, "e">
  return %sharp, %joined : tensor<4xf32, "e">, tensor<?xf32, "e">
}

// -----

// differs: MLIR builds ops that do not verify.
func.func @broken_promises(%t: tensor<2xf32>, %one: tensor<f32>, %x: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %vague = tensor.cast %t : tensor<2xf32> to tensor<?xf32>
  %single = tensor.collapse_shape %vague [] : tensor<?xf32> into tensor<f32>
  %padded = tensor.pad %t low[%c0] high[0] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<2xf32> to tensor<7xf32>
  %open = tensor.extract_slice %t[0] [%n] [1] : tensor<2xf32> to tensor<?xf32>
  %long = tensor.cast %open : tensor<?xf32> to tensor<9xf32>
  %unranked = tensor.cast %one : tensor<f32> to tensor<*xf32>
  %size = tensor.dim %unranked, %n : tensor<*xf32>
  "use"(%single, %padded, %long, %size) : (tensor<f32>, tensor<7xf32>, tensor<9xf32>, index) -> ()
  return
}
