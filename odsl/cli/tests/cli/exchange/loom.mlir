irdl.dialect @loom {
  irdl.type @shuttle {
  }
  irdl.operation @weave {
    %0 = irdl.is f16
    %1 = irdl.is bf16
    %2 = irdl.is tf32
    %3 = irdl.is f32
    %4 = irdl.is f64
    %5 = irdl.is f80
    %6 = irdl.is f128
    %7 = irdl.is f8E5M2
    %8 = irdl.is f8E4M3
    %9 = irdl.is f8E4M3FN
    %10 = irdl.is f8E5M2FNUZ
    %11 = irdl.is f8E4M3FNUZ
    %12 = irdl.is f8E4M3B11FNUZ
    %13 = irdl.is f8E3M4
    %14 = irdl.is f8E8M0FNU
    %15 = irdl.is f6E2M3FN
    %16 = irdl.is f6E3M2FN
    %17 = irdl.is f4E2M1FN
    %18 = irdl.any_of(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17)
    %19 = irdl.is vector<4xi8>
    %20 = irdl.is vector<8xi8>
    %21 = irdl.any_of(%19, %20)
    %22 = irdl.any_of(%18, %21)
    %23 = irdl.base @loom::@"shuttle"
    %24 = irdl.is 0 : i32
    %25 = irdl.is 1 : i32
    %26 = irdl.any_of(%24, %25)
    irdl.operands(warp: %22, weft: %22, shuttle: %23)
    irdl.results(cloth: %22)
    irdl.attributes {"pattern" = %26}
  }
  irdl.operation @cut {
    %0 = irdl.base "!builtin.tensor"
    %1 = irdl.base "!builtin.unranked_tensor"
    %2 = irdl.any_of(%0, %1)
    %3 = irdl.region
    irdl.operands(cloths: variadic %2)
    irdl.regions(body: %3)
  }
}
