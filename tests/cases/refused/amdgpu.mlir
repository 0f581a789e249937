func.func @negative_group_size(%a: vector<4xf16>, %c: vector<4xf32>) {
  // expected-error @below {{needs a `cbsz` from 0 to 31, but has -1}}
  %d = amdgpu.mfma 16x16x16 %a * %a + %c {cbsz = -1 : i32} blgp = none
      : vector<4xf16>, vector<4xf16>, vector<4xf32>
  return
}
