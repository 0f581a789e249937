//! Runs the builders and the inference of the shipped definitions, which no parser or verifier does.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use odsl_ir::{Builder, Context, Datum, InsertPoint, Ir, Op, PrintOptions, Result, Source, Type};

use super::reference::shipped;
use super::{collect, fence};
use crate::model::{Definition, FieldKind, Model};

fn context(model: &Arc<Model>) -> Context {
    let mut ctx = Context::new();
    crate::eval::register(Arc::clone(model), &mut ctx).unwrap();
    ctx
}

fn ops(model: &Model) -> impl Iterator<Item = &Definition> {
    model.definitions.iter().filter(|it| it.is_own_op())
}

fn generic(ir: &Ir<'_>, op: Op) -> String {
    let mut text = Vec::new();
    op.print(ir, PrintOptions::new().generic(true).local_scope(true), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// Builds `op` again beside itself, without the result types and regions that can be inferred.
fn rebuild(ir: &mut Ir<'_>, op: Op, definition: &Definition) -> Result<Op> {
    // A body that is not the usual one is printed.
    let shows_body = op.display(ir).to_string().contains('\n');
    crate::variants::rebuild(ir, definition, op, |field| match field.kind {
        FieldKind::Result => !field.is_inferred,
        FieldKind::Region => !field.is_inferred || shows_body,
        _ => true,
    })
}

#[test]
fn each_op_in_an_example_is_built_again_from_its_fields() {
    let (model, files) = shipped();
    let ctx = context(&model);
    let definitions: HashMap<_, _> = ops(&model).map(|it| (&*it.full_name, it)).collect();
    let (mut rebuilt, mut differing) = (BTreeSet::new(), BTreeMap::new());
    for comment in collect::comments(&model, files.iter().map(|(file, _)| file)) {
        let Some(name) = comment.op else { continue };
        let examples = fence::examples(&comment.lines, &mut Vec::new());
        for example in examples.iter().filter(|it| it.expected_error.is_none()) {
            let mut ir = Ir::new(&ctx);
            let module = ir.parse_snippet(Source::new("example", &example.text())).unwrap();
            let ops = module.walk_post_order(&ir).filter(|op| op.name(&ir) == name);
            for op in ops.collect::<Vec<_>>() {
                let before = generic(&ir, module);
                let new = match rebuild(&mut ir, op, definitions[name]) {
                    Ok(new) => new,
                    Err(error) => {
                        differing.insert(name, error.to_string());
                        continue;
                    }
                };
                let results = new.results(&ir).to_vec();
                if results.len() != op.results(&ir).len() {
                    ir.erase(new).unwrap();
                    differing.insert(name, format!("{} results", results.len()));
                    continue;
                }
                ir.replace_op(op, &results).unwrap();
                rebuilt.insert(name);
                if new.verify(&ir).is_err() {
                    differing.insert(name, "an invalid op".to_owned());
                } else if generic(&ir, module) != before {
                    let types = results.iter().map(|it| it.ty(&ir).display(&ctx).to_string());
                    differing.insert(name, types.collect::<String>());
                }
            }
        }
    }
    assert_eq!(rebuilt, definitions.into_keys().collect());
    // These examples choose a type that inference cannot: several elements, a lower rank, a
    // layout, an address space, a width, one more index, a shape or an array.
    let chosen = [
        ("affine.delinearize_index", "1 results"),
        ("amdgpu.raw_buffer_load", "f32"),
        ("bufferization.to_buffer", "memref<8xf32>"),
        ("llvm.mlir.addressof", "!llvm.ptr"),
        ("ptr.ptr_diff", "index"),
        ("memref.subview", "memref<1x4xf32, strided<[8, 2], offset: 16>>"),
        ("shape.const_shape", "tensor<2xindex>"),
        ("spirv.Constant", "'spirv.Constant' op needs `type(value)`, which is absent"),
        ("tensor.extract_slice", "tensor<1x4xf32>"),
        ("tensor.gather", "tensor<3x1x4xf32>"),
    ];
    assert_eq!(differing, chosen.map(|(name, ty)| (name, ty.to_owned())).into());
}

#[test]
fn each_named_builder_makes_a_valid_op() {
    let (model, _) = shipped();
    let ctx = context(&model);
    let mut ir = Ir::new(&ctx);
    // A place that suits both what is on the stack and what is a symbol.
    let source = "func.func @f() {
        builtin.module {
            %0:7 = unrealized_conversion_cast
                to index, i32, !llvm.ptr, tensor<2xf32>, vector<4xi1>, vector<2x4xi8>, memref<2xf32>
            llvm.func @g(i32) -> f32
        }
        return
    }";
    let module = ir.parse(Source::new("values", source)).unwrap();
    let cast = module.walk(&ir).find(|op| !op.results(&ir).is_empty()).unwrap();
    let [size, int, pointer, tensor, mask, matrix, buffer] = cast.results(&ir).try_into().unwrap();
    let list = |items: &[Datum]| Datum::from(items);
    let sized = [list(&[2.into(), odsl_ir::DYNAMIC.into()]), Type::I8.into(), list(&[size.into()])];

    let (zero, one) = (Datum::from(0), Datum::from(1));
    let cases: [(_, _, &[Datum], _); 29] = [
        ("affine.for", "between", &[2.into(), 8.into()], "%arg0 = 2 to 8 {\n}"),
        ("affine.for", "up_to", &[size.into()], "%arg0 = 0 to %0#0 {\n}"),
        (
            "affine.parallel",
            "over",
            &[list(&[2.into(), 3.into()])],
            "(%arg0, %arg1) = (0, 0) to (2, 3) {\n}",
        ),
        (
            "bufferization.alloc_tensor",
            "copy_of",
            &[tensor.into()],
            "() copy(%0#3) : tensor<2xf32>",
        ),
        ("gpu.alloc", "of_shape", &sized, "(%0#0) : memref<2x?xi8>"),
        (
            "llvm.call",
            "direct",
            &["g".into(), list(&[int.into()]), Type::F32.into()],
            "@g(%0#1) : (i32) -> f32",
        ),
        (
            "llvm.intr.masked.compressstore",
            "aligned",
            &[mask.into(), pointer.into(), mask.into(), 8.into()],
            r#""(%0#4, %0#2, %0#4) <{arg_attrs = [{}, {llvm.align = 8 : i64}, {}]}> : (vector<4xi1>, !llvm.ptr, vector<4xi1>) -> ()"#,
        ),
        (
            "llvm.intr.masked.expandload",
            "aligned",
            &[pointer.into(), mask.into(), mask.into(), 8.into()],
            r#""(%0#2, %0#4, %0#4) <{arg_attrs = [{llvm.align = 8 : i64}, {}, {}]}> : (!llvm.ptr, vector<4xi1>, vector<4xi1>) -> vector<4xi1>"#,
        ),
        (
            "llvm.mlir.global",
            "string",
            &["s".into(), "hi".into()],
            r#"internal constant @s("hi") {addr_space = 0 : i32}"#,
        ),
        ("vector.constant_mask", "empty", &[mask.ty(&ir).into()], "[0] : vector<4xi1>"),
        ("vector.constant_mask", "full", &[mask.ty(&ir).into()], "[4] : vector<4xi1>"),
        (
            "vector.extract_strided_slice",
            "contiguous",
            &[mask.into(), list(&[one]), list(&[2.into()])],
            "%0#4 {offsets = [1], sizes = [2], strides = [1]} : vector<4xi1> to vector<2xi1>",
        ),
        (
            "vector.from_elements",
            "row",
            &[list(&[int.into(), int.into()])],
            "%0#1, %0#1 : vector<2xi32>",
        ),
        (
            "vector.insert_strided_slice",
            "contiguous",
            &[matrix.into(), matrix.into(), list(&[zero.clone(), zero])],
            "%0#5, %0#5 {offsets = [0, 0], strides = [1, 1]} : vector<2x4xi8> into vector<2x4xi8>",
        ),
        ("vector.print", "text", &["hi".into()], r#"str "hi""#),
        (
            "vector.type_cast",
            "whole",
            &[buffer.into()],
            "%0#6 : memref<2xf32> to memref<vector<2xf32>>",
        ),
        ("arith.constant", "integer", &[7.into(), Type::I8.into()], "7 : i8"),
        ("arith.constant", "float", &[0.5.into(), Type::F16.into()], "5.000000e-01 : f16"),
        ("arith.constant", "index", &[7.into()], "7 : index"),
        ("arith.constant", "boolean", &[true.into()], "true"),
        (
            "complex.constant",
            "from_parts",
            &[1.0.into(), 2.0.into(), Type::F32.into()],
            "[1.000000e+00 : f32, 2.000000e+00 : f32] : complex<f32>",
        ),
        (
            "llvm.getelementptr",
            "at_offset",
            &[pointer.into(), int.into(), Type::F32.into()],
            "%0#2[%0#1] : (!llvm.ptr, i32) -> !llvm.ptr, f32",
        ),
        ("llvm.mlir.constant", "of", &[ctx.parse_attr("7 : i8").unwrap().into()], "(7 : i8) : i8"),
        ("memref.alloc", "of_shape", &sized, "(%0#0) : memref<2x?xi8>"),
        ("memref.alloca", "of_shape", &sized, "(%0#0) : memref<2x?xi8>"),
        ("tensor.empty", "of_shape", &sized, "(%0#0) : tensor<2x?xi8>"),
        (
            "tensor.from_elements",
            "flat",
            &[list(&[int.into(), int.into()])],
            "%0#1, %0#1 : tensor<2xi32>",
        ),
        (
            "tosa.const_shape",
            "of",
            &[list(&[2.into(), 3.into()])],
            "{values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>",
        ),
        ("tosa.variable", "of_type", &["v".into(), tensor.ty(&ir).into()], "@v : tensor<2xf32>"),
    ];
    for (name, builder, arguments, expected) in cases {
        let op =
            Builder::at(&mut ir, InsertPoint::After(cast)).build(name, builder, arguments).unwrap();
        let text = op.display(&ir).to_string();
        assert_eq!(text.split_once(name).map(|it| it.1.trim_start()), Some(expected), "{text}");
    }
    let builders = ops(&model)
        .flat_map(|op| op.builders.iter().map(|it| (&*op.full_name, &*it.signature.name)));
    assert_eq!(builders.collect::<BTreeSet<_>>(), cases.map(|case| (case.0, case.1)).into());
}
