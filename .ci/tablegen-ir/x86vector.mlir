%eight, %ints, %mask, %wide = "test.source"() : () -> (vector<8xf32>, vector<16xi32>, vector<16xi1>, vector<16xf32>)
%root = x86vector.avx.rsqrt %eight : vector<8xf32>
%dot = x86vector.avx.intr.dot %eight, %root : vector<8xf32>
%packed = x86vector.avx512.mask.compress %mask, %wide : vector<16xf32>
%left, %right = x86vector.avx512.vp2intersect %ints, %ints : vector<16xi32>
