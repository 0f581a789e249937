func.func @last_block_of_a_group(%a: vector<4xf16>, %c: vector<4xf32>) {
  %d = amdgpu.mfma 16x16x16 %a * %a + %c {cbsz = 2 : i32, abid = 3 : i32} blgp = none
      : vector<4xf16>, vector<4xf16>, vector<4xf32>
  return
}
