// Nothing is joined, though the store stands before the load. Volatility is kept.
func.func @copy(%from: !llvm.ptr, %to: !llvm.ptr, %stride: i32) {
  cf.br ^first
^second:
  llvm.intr.matrix.column.major.store %m, %to, <stride = %stride>
    {isVolatile = false, rows = 2 : i32, columns = 3 : i32} : vector<6xf64> to !llvm.ptr stride i32
  return
^first:
  %m = llvm.intr.matrix.column.major.load %from, <stride = %stride>
    {isVolatile = true, rows = 2 : i32, columns = 3 : i32} : vector<6xf64> from !llvm.ptr stride i32
  cf.br ^second
}

// The loaded vector is read as another shape, and the result has another user.
llvm.func @reshape(%from: !llvm.ptr, %stride: i64) -> vector<2xi16> {
  %m = llvm.intr.matrix.column.major.load %from, <stride = %stride>
    {isVolatile = false, rows = 1 : i32, columns = 2 : i32} : vector<2xi16> from !llvm.ptr stride i64
  %t = llvm.intr.matrix.transpose %m {rows = 2 : i32, columns = 1 : i32}
    : vector<2xi16> into vector<2xi16>
  llvm.return %t : vector<2xi16>
}

// In a graph region, an op may use its own result.
%cycle = llvm.intr.matrix.multiply %cycle, %cycle
  {lhs_rows = 1 : i32, lhs_columns = 1 : i32, rhs_columns = 1 : i32}
  : (vector<1xf32>, vector<1xf32>) -> vector<1xf32>
