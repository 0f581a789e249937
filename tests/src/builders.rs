//! Generated builders, of ops and of views.

use std::collections::HashSet;

use odsl::prelude::*;
use odsl::{Attr, Builder, Context, InsertPoint, Ir, Location, PrintOptions, Type};
use odsl_dialects::arith::{self, AddiOp, IntegerOverflowFlags};
use odsl_dialects::{amdgpu, func, linalg};

use crate::dialects::{client, toy};
use crate::support::{generated, parse, print, start, text};

#[test]
fn a_built_function_parses_back_as_the_same_ir() -> odsl::Result<()> {
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let (module, body) = ir.create_module(Location::UNKNOWN);
    let mut builder = Builder::at(&mut ir, InsertPoint::End(body));

    let (source, sum) = (Type::vector(&ctx, &[8], Type::I8)?, Type::vector(&ctx, &[8], Type::I32)?);
    let inputs = [source, source, sum];
    let function = func::FuncOp::builder("tile", Type::function(&ctx, &inputs, &[sum]))
        .insert(&mut builder)?;
    let (entry, mut inner) = builder.enter_new_block(function.body(builder.ir()), &inputs);
    let &[a, b, c] = entry.arguments(inner.ir()) else { panic!("the block has three arguments") };
    let wmma = amdgpu::WmmaOp::builder(16, 16, 16, a, b, c).clamp(true).insert(&mut inner)?;
    func::ReturnOp::builder(&[wmma.dest_d(inner.ir())]).insert(&mut inner)?;
    module.verify(&ir).unwrap();

    let printed = print(&ir, module, PrintOptions::new());
    let line = "%0 = amdgpu.wmma 16x16x16 %arg0 * %arg1 + %arg2 {clamp} : vector<8xi8>, vector<8xi8>, vector<8xi32>";
    assert!(printed.contains(line), "{printed}");
    let parsed = parse(&mut ir, &printed);
    let generic = |op| print(&ir, op, PrintOptions::new().generic(true));
    assert_eq!(generic(parsed), generic(module));
    Ok(())
}

#[test]
fn typed_ops_compare_hash_and_show_as_their_handles() -> odsl::Result<()> {
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let (mut builder, [a]) = start(&mut ir, ["i32"]);
    let first = AddiOp::builder(a, a).insert(&mut builder)?;
    let second = AddiOp::builder(a, a).insert(&mut builder)?;
    assert_ne!(first, second);
    assert_eq!(first.as_op().cast(&ir), Some(first));
    assert_eq!(HashSet::from([first, second, first]).len(), 2);
    assert_eq!(format!("{first:?}"), format!("AddiOp({:?})", first.as_op()));
    assert!(format!("{:?}", AddiOp::builder(a, a)).starts_with("AddiBuilder("));
    Ok(())
}

#[test]
fn result_types_are_inferred_through_variables() -> odsl::Result<()> {
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let (mut builder, [a, b]) = start(&mut ir, ["tensor<2x3xf32>", "tensor<3x?xf32>"]);
    let inferred = toy::MatmulOp::builder(a, b).insert(&mut builder)?;
    let sharper = ctx.parse_type("tensor<2x5xf32>")?;
    let given = toy::MatmulOp::builder(a, b).c(sharper).insert(&mut builder)?;
    assert_eq!(inferred.c(&ir).ty(&ir), ctx.parse_type("tensor<2x?xf32>")?);
    assert_eq!(given.c(&ir).ty(&ir), sharper);
    Ok(())
}

#[test]
fn segment_sizes_and_inference_hold_for_any_counts() -> odsl::Result<()> {
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let (mut builder, [index, key, mask]) = start(&mut ir, ["index", "f16", "i1"]);
    for count in 0..3 {
        let (before, rest) = (vec![index; count], vec![Type::I8; count]);
        let cases: [&[_]; 3] = [&[index, index], &[], &before];
        let op = toy::GatherOp::builder(&before, key, &cases, &rest, &[Type::I64])
            .mask((count == 1).then_some(mask))
            .insert(&mut builder)?;

        let ir = builder.ir();
        op.as_op().verify(ir).unwrap();
        assert_eq!((op.before(ir), op.key(ir)), (&before[..], key));
        assert_eq!(op.mask(ir).is_some(), count == 1);
        assert_eq!(op.cases(ir).collect::<Vec<_>>(), cases);
        assert_eq!(op.found(ir).ty(ir), Type::F16);
        assert_eq!((op.rest(ir).len(), op.extra(ir)[0].ty(ir)), (count, Type::I64));
    }
    Ok(())
}

#[test]
fn an_op_can_be_detached_and_carry_other_attributes() -> odsl::Result<()> {
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let more = ctx.parse_attr("{b = 2 : i8, narrow = 3 : i7}")?;
    let builder = toy::SettingsOp::builder(1).attribute("a", Attr::UNIT).attributes(more);
    let op = builder.build(&mut ir, Location::UNKNOWN)?;
    assert_eq!(op.as_op().parent_block(&ir), None);
    assert_eq!(op.narrow(&ir), Some(3));
    assert_eq!(text(&ir, op), "toy.settings 1 {a, b = 2 : i8, narrow = 3 : i7}");
    Ok(())
}

#[test]
fn named_builders_and_built_regions() -> odsl::Result<()> {
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let (mut builder, [size]) = start(&mut ir, ["index"]);
    let fill = toy::FillOp::zeros(size).order(&[0]).insert(&mut builder)?;
    let three = toy::ConstantOp::of(3).insert(&mut builder)?;
    let square = toy::SquareOp::builder(three.result(builder.ir())).insert(&mut builder)?;

    assert_eq!((fill.value(&ir), fill.size(&ir), fill.order(&ir)), (0, size, Some(&[0][..])));
    assert_eq!(text(&ir, three), "toy.constant(3 : i64)");
    let body: Vec<_> = square.body(&ir).ops(&ir).map(|op| op.name(&ir)).collect();
    assert_eq!(body, ["toy.muli", "toy.end"]);
    Ok(())
}

#[test]
fn a_view_is_the_ops_whose_attributes_match() -> odsl::Result<()> {
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let (mut builder, [size]) = start(&mut ir, ["index"]);
    let view = toy::ColumnFill::builder(7, size).insert(&mut builder)?;
    let zeros = toy::ColumnFill::zeros(size).insert(&mut builder)?;
    let alike = toy::FillOp::builder(1, size).order(&[1, 0]).insert(&mut builder)?;
    let rows = toy::FillOp::builder(1, size).order(&[0, 1]).insert(&mut builder)?;
    let plain = toy::FillOp::builder(1, size).insert(&mut builder)?;
    let foreign = client::RoundDown::builder(2).insert(&mut builder)?;

    assert_eq!((view.value(&ir), view.order(&ir)), (7, Some(&[1, 0][..])));
    let is_view = |op: toy::FillOp| op.as_op().cast::<toy::ColumnFill>(&ir).is_some();
    assert_eq!([*view, *zeros, alike, rows, plain].map(is_view), [true, true, true, false, false]);
    assert_eq!(toy::ColumnFill::op_name(), Some("toy.fill"));
    assert!(toy::ColumnFill::is_default_order(&ctx, ctx.parse_attr("array<i64: 1, 0>")?));
    assert!(!toy::ColumnFill::is_default_order(&ctx, ctx.parse_attr("array<i32: 1, 0>")?));
    assert_eq!(foreign.mode(&ir), toy::Rounding::Down);
    Ok(())
}

#[test]
fn what_cannot_be_built_is_an_error() {
    let message = |ctx: &Context, builder: toy::SettingsBuilder<'_>| {
        builder.build(&mut Ir::new(ctx), Location::UNKNOWN).unwrap_err().message().to_owned()
    };
    let (ctx, settings) = (generated(), || toy::SettingsOp::builder(1));
    assert_eq!(message(&Context::new(), settings()), "the op 'toy.settings' is not registered");
    assert_eq!(
        message(&ctx, settings().narrow(-100)),
        "'toy.settings' op attribute `narrow` has the value -100, which is out of range for 'i7'"
    );
    assert_eq!(
        message(&ctx, settings().attribute("count", Attr::int(&ctx, Type::I32, 2))),
        "'toy.settings' op is given the attribute `count` twice"
    );
    assert_eq!(
        message(&crate::support::interpreted(), settings()),
        "'toy.settings' op is registered with another definition than its Rust type has"
    );
}

#[test]
fn an_inferred_attribute_is_stored_as_the_parser_stores_it() -> odsl::Result<()> {
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let (mut builder, [m]) = start(&mut ir, ["memref<2x2xf32>"]);
    let product = linalg::MatmulOp::builder(&[m, m], &[m]).insert(&mut builder)?.as_op();
    let kind = linalg::ElementwiseKind::Exp;
    let power = linalg::ElementwiseOp::builder(&[m], &[m], kind).insert(&mut builder)?.as_op();
    for built in [product, power] {
        let source = r#"%0 = "test.source"() : () -> memref<2x2xf32>"#;
        let custom = format!("{source}\n{}", text(&ir, built));
        let module = parse(&mut ir, &custom);
        let parsed = module.walk(&ir).find(|op| op.name(&ir) == built.name(&ir)).unwrap();
        assert!(built.attr(&ir, "indexing_maps").is_some());
        assert_eq!(built.attr(&ir, "indexing_maps"), parsed.attr(&ir, "indexing_maps"));
    }
    Ok(())
}

#[test]
fn the_transposed_batch_matmul_is_built_in_every_way() -> odsl::Result<()> {
    use linalg::{BatchMatmulOp, BatchMatmulTransposeA, BatchMatmulTransposeB, TypeFn};

    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let (mut builder, [a, b, c]) =
        start(&mut ir, ["tensor<2x3x3xi8>", "tensor<2x3x3xi8>", "tensor<2x3x3xi32>"]);
    let (inputs, outputs, types) = ([a, b], [c], [c.ty(builder.ir())]);
    let view = || BatchMatmulTransposeB::builder(&inputs, &outputs);
    let inferred = view().insert(&mut builder)?;
    let typed = view().result_tensors(&types).attribute("tag", Attr::UNIT).insert(&mut builder)?;
    let plain = BatchMatmulOp::builder(&inputs, &outputs).insert(&mut builder)?;
    let unsigned = view().cast(TypeFn::CastUnsigned).build(builder.ir_mut(), Location::UNKNOWN)?;
    builder.insert(unsigned.as_op());

    for op in [inferred, typed, unsigned] {
        assert!(text(&ir, op).starts_with("linalg.batch_matmul indexing_maps = ["));
        assert_eq!((op.inputs(&ir), op.result_tensors(&ir)[0].ty(&ir)), (&inputs[..], types[0]));
        assert_eq!(op.as_op().cast(&ir), Some(*op));
        assert_eq!(op.as_op().cast::<BatchMatmulTransposeA>(&ir), None);
    }
    assert_eq!(plain.as_op().cast::<BatchMatmulTransposeB>(&ir), None);
    assert_eq!(typed.as_op().attr(&ir, "tag"), Some(Attr::UNIT));
    assert_eq!(unsigned.region(&ir).ops(&ir).next().unwrap().name(&ir), "arith.extui");

    let maps = inferred.as_op().attr(&ir, "indexing_maps").unwrap();
    assert!(BatchMatmulTransposeB::is_default_indexing_maps(&ctx, maps));
    assert!(!BatchMatmulTransposeA::is_default_indexing_maps(&ctx, maps));
    Ok(())
}

/// Adding a dictionary, even an empty one, takes a builder through a draft.
#[test]
fn an_op_is_the_same_with_and_without_a_draft() -> odsl::Result<()> {
    let mut ctx = Context::new();
    arith::register(&mut ctx)?;
    let mut ir = Ir::new(&ctx);
    let (_, block) = ir.create_module(Location::UNKNOWN);
    let [a, b] = [Type::I8, Type::I16].map(|ty| ir.add_argument(block, ty, Location::UNKNOWN));
    let (none, wraps) = (IntegerOverflowFlags::NONE, IntegerOverflowFlags::NSW);
    let cases = || {
        let start = || AddiOp::builder(a, b);
        [
            (start(), Type::I8, none),
            (start().overflow_flags(none).overflow_flags(wraps), Type::I8, wraps),
            (start().result(Type::I32), Type::I32, none),
            (start().result(Type::I32).result(Type::I64), Type::I64, none),
        ]
    };
    for ((direct, ty, flags), (drafted, ..)) in cases().into_iter().zip(cases()) {
        let direct = direct.build(&mut ir, Location::UNKNOWN)?;
        let drafted = drafted.attributes(Attr::EMPTY_DICTIONARY);
        let drafted = drafted.build(&mut ir, Location::UNKNOWN)?;
        for op in [direct, drafted] {
            assert_eq!(op.as_op().operands(&ir), [a, b]);
            assert_eq!((op.result(&ir).ty(&ir), op.overflow_flags(&ir)), (ty, flags));
            assert!(op.as_op().attr(&ir, "overflowFlags").is_some());
        }
    }
    Ok(())
}
