func.func @one_mapping_for_each() {
  scf.forall (%i, %j) in (3, 5) {
  } {mapping = [#gpu.warpgroup<linear_dim_9>, #gpu.memory_space<workgroup>]}
  return
}

func.func @mask_between_mappings() {
  scf.forall (%i, %j) in (3, 5) {
  } {mapping = [#gpu.thread<x>, #gpu.mask<0xFFFFFFFFFFFFFFFF>, #gpu.thread<y>]}
  return
}

func.func @empty_mapping() {
  scf.forall (%i, %j) in (3, 5) {
  } {mapping = []}
  return
}

func.func @unknown_step(%n: index) {
  scf.forall (%i, %j) = (0, 0) to (3, 5) step (%n, 2) {
  }
  return
}

func.func @updates(%t: tensor<1xf16>) {
  %r:2 = scf.forall (%i) in (1) shared_outs(%a = %t, %b = %t) -> (tensor<1xf16>, tensor<1xf16>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %a into %a[0] [1] [1] : tensor<1xf16> into tensor<1xf16>
      tensor.parallel_insert_slice %b into %a[0] [1] [1] : tensor<1xf16> into tensor<1xf16>
    }
  }
  return
}

func.func @constants_as_bounds() {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.forall (%i) = (%zero) to (6) step (%one) {
  }
  return
}
