func.func @spare_mapping() {
  // expected-error @below {{has 2 dimension(s), but maps 3}}
  scf.forall (%i, %j) in (3, 5) {
  } {mapping = [#gpu.block<x>, #gpu.block<y>, #gpu.block<z>]}
  return
}

// -----

func.func @mask_for_a_mapping() {
  // expected-error @below {{has 2 dimension(s), but maps 1}}
  scf.forall (%i, %j) in (3, 5) {
  } {mapping = [#gpu.warp<x>, #gpu.mask<6>]}
  return
}

// -----

func.func @two_masks() {
  // expected-error @below {{can have one mask, but has 2}}
  scf.forall (%i, %j) in (3, 5) {
  } {mapping = [#gpu.warp<x>, #gpu.warp<y>, #gpu.mask<6>, #gpu.mask<1>]}
  return
}

// -----

func.func @no_mapping_at_all() {
  // expected-error @below {{a mapping to hardware or a mask}}
  scf.forall (%i, %j) in (3, 5) {
  } {mapping = [#gpu.lane<x>, #gpu.address_space<private>]}
  return
}

// -----

func.func @unknown_axis() {
  // expected-error @below {{sideways}}
  scf.forall (%i) in (3) {} {mapping = [#gpu.lane<sideways>]}
  return
}

// -----

func.func @step_of_zero(%n: index) {
  // expected-error @below {{needs positive steps, but has 0}}
  scf.forall (%i, %j) = (0, 0) to (3, 5) step (%n, 0) {
  }
  return
}

// -----

func.func @updates(%t: tensor<1xf16>) {
  %r:2 = scf.forall (%i) in (1) shared_outs(%a = %t, %b = %t) -> (tensor<1xf16>, tensor<1xf16>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %a into %a[0] [1] [1] : tensor<1xf16> into tensor<1xf16>
      // expected-error @below {{can update only the `shared_outs` of its loop}}
      tensor.parallel_insert_slice %b into %t[0] [1] [1] : tensor<1xf16> into tensor<1xf16>
    }
  }
  return
}
