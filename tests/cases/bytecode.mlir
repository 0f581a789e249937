// Something of every part of the format, and of every compact form that a shipped dialect has.
#file = #llvm.di_file<"a.c" in "/src">
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = true, emissionKind = Full>
#main = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "main", file = #file, line = 3, subprogramFlags = Definition, type = #llvm.di_subroutine_type<types = #int, #int>>

llvm.func @main(%x: i32, %p: !llvm.ptr) -> i32 {
  llvm.intr.dbg.value #llvm.di_local_variable<scope = #main, name = "x", arg = 1, type = #int> = %x : i32
  %sum = llvm.add %x, %x overflow<nsw> : i32 loc(fused<#main>["a.c":4:7, "sum"("a.c":4:9 to 5:1)])
  %at = llvm.getelementptr inbounds %p[%sum, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, i32)>
  llvm.return %sum : i32 loc(callsite("a.c":9:1 at unknown))
}

func.func private @quantized(
  !quant.any<i8<-8:7>>, !quant.any<u4:f32>, !quant.calibrated<f32<-1.5:2.25>>,
  !quant.uniform<i8:f32, 0.5:-3>, tensor<2x!quant.uniform<u8:f16:0, {0.5:1, 2.0}>>,
  tensor<2x4x!quant.uniform<i4:f32:{0:1, 1:2}, {{0.5:1, 2.0}, {4.0:-2, 8.0}}>>)

func.func @flow(%c: i1, %m: memref<?x4xf32, 1>, %i: index) -> f32 attributes {
    t.floats = [1.5 : bf16, -0.0 : f16, 2.0 : f80, 3.0 : f128, 0.5 : f8E4M3FN],
    t.ints = [-1 : i3, 200 : ui8, -5 : si64, 1 : index, -340282366920938463463374607431768211455 : i200, 0 : i0],
    t.dense = [dense<[true, false, true]> : tensor<3xi1>, dense<true> : tensor<9xi1>, dense<[1, -2]> : vector<2xi4>,
               dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>, dense<> : tensor<0xi8>, dense<["a", "b"]> : tensor<2x!t.s>,
               sparse<[[1]], [7]> : tensor<4xi16>, dense_resource<weights> : tensor<2xi16>, array<i1: true, false>, array<f32: 1.5>],
    t.names = [@a::@b, "typed" : i8, unit, affine_set<(i) : (i >= 0)>, #t.opaque<"x">],
    t.types = [tuple<none, vector<2x[4]xi8>>, tensor<*xf32>, memref<*xi8, 2>, tensor<?xi8, "sparse">, (i1) -> ()]} {
  %view = memref.subview %m[%i, 0] [2, 2] [1, 1] : memref<?x4xf32, 1> to memref<2x2xf32, strided<[4, 1], offset: ?>, 1>
  cf.br ^define
^use:
  %twice = arith.addf %late, %late fastmath<nnan> : f32
  cf.cond_br %c, ^end(%twice : f32), ^end(%late : f32)
^define:
  %late = memref.load %m[%i, %i] : memref<?x4xf32, 1>
  affine.for %j = 0 to %i step 2 {
    "t.unknown"(%j, %late) {note} : (index, f32) -> ()
  }
  cf.br ^use
^end(%result: f32 loc("result")):
  return %result : f32
}

{-#
  dialect_resources: { builtin: { weights: "0x1000000001000200" } }
#-}
