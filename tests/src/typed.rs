//! Getters, setters, casts, enums, and the structs of types, attributes and interfaces.

use odsl::prelude::*;
use odsl::{Attr, Context, DYNAMIC, EffectKind, Ir, Location, Type};
use odsl_dialects::gpu;

use crate::dialects::toy::{self, Checks, Rounding};
use crate::dialects::{client, server};
use crate::support::{generated, parse, reprint, start, text};

#[test]
fn every_kind_of_attribute_reads_as_it_was_given() -> odsl::Result<()> {
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let map = odsl::AffineMap::identity(&ctx, 2);
    let place = toy::PlaceAttr::new(&ctx, "a.c", Some(u32::MAX), None)?;
    let op = toy::SettingsOp::builder(-5)
        .big(u64::MAX)
        .narrow(-64)
        .ratio(0.25)
        .flag(true)
        .text("some text")
        .target("main")
        .ty(Type::BF16)
        .sizes(&[1, DYNAMIC])
        .weights(&[0.5])
        .data(&[4, 4, 4])
        .maps(&[map])
        .modes(&[Rounding::ToOdd, Rounding::Up])
        .mode(Rounding::ToOdd)
        .checks(Checks::BOUNDS | Checks::NULL)
        .place(place)
        .build(&mut ir, Location::UNKNOWN)?;

    let printed = text(&ir, op);
    let module = parse(&mut ir, &printed);
    let op = module.walk(&ir).find_map(|op| op.cast::<toy::SettingsOp>(&ir)).unwrap();
    assert_eq!((op.count(&ir), op.big(&ir), op.narrow(&ir)), (-5, u64::MAX, Some(-64)));
    assert_eq!((op.ratio(&ir), op.flag(&ir), op.ty(&ir)), (0.25, true, Some(Type::BF16)));
    assert_eq!((op.text(&ir), op.target(&ir)), (Some("some text"), Some("main")));
    assert_eq!(op.sizes(&ir), Some(&[1, DYNAMIC][..]));
    assert_eq!((op.weights(&ir), op.data(&ir)), (Some(vec![0.5]), Some(vec![4, 4, 4])));
    assert_eq!(op.maps(&ir), Some(vec![map]));
    assert_eq!(op.modes(&ir), Some(vec![Rounding::ToOdd, Rounding::Up]));
    assert_eq!((op.mode(&ir), op.checks(&ir)), (Rounding::ToOdd, Checks::ALL));
    assert_eq!(op.place(&ir), Some(place));
    Ok(())
}

#[test]
fn absent_attributes_read_as_defaults_and_setters_change_them() -> odsl::Result<()> {
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let op = toy::SettingsOp::builder(1).build(&mut ir, Location::UNKNOWN)?;
    assert_eq!((op.ratio(&ir), op.flag(&ir), op.text(&ir)), (0.5, false, None));
    assert_eq!((op.mode(&ir), op.checks(&ir)), (Rounding::Nearest, Checks::NONE));

    op.set_count(&mut ir, 2)?;
    op.set_flag(&mut ir, true)?;
    op.set_sizes(&mut ir, Some(&[3]))?;
    op.set_checks(&mut ir, Checks::NULL)?;
    assert_eq!(text(&ir, op), "toy.settings 2 checks <null> {flag, sizes = array<i64: 3>}");
    op.set_flag(&mut ir, false)?;
    op.set_sizes(&mut ir, None)?;
    assert!(op.set_narrow(&mut ir, Some(-65)).is_err());
    assert_eq!(text(&ir, op), "toy.settings 2 checks <null>");
    Ok(())
}

#[test]
fn operand_setters_keep_the_groups_apart() -> odsl::Result<()> {
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let (mut builder, [index, key, mask]) = start(&mut ir, ["index", "f16", "i1"]);
    let op = toy::GatherOp::builder(&[], key, &[], &[], &[]).insert(&mut builder)?;
    op.set_cases(&mut ir, &[&[index], &[]])?;
    op.set_mask(&mut ir, Some(mask))?;
    op.set_before(&mut ir, &[key, index])?;
    op.as_op().verify(&ir).unwrap();
    assert_eq!(op.as_op().operands(&ir), [key, index, key, mask, index]);
    assert_eq!((op.key(&ir), op.mask(&ir), op.cases(&ir).len()), (key, Some(mask), 2));
    Ok(())
}

#[test]
#[should_panic = "'toy.settings' has no valid 'count'; verify an op before reading its fields"]
fn a_getter_names_the_field_that_an_invalid_op_lacks() {
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let op = toy::SettingsOp::builder(1).build(&mut ir, Location::UNKNOWN).unwrap();
    ir.set_attr(op.as_op(), "count", None).unwrap();
    op.count(&ir);
}

#[test]
fn enums_and_flags() {
    assert_eq!(Rounding::ToOdd.value(), 0x8000_0000);
    assert_eq!([4, 2].map(Rounding::from_value), [Some(Rounding::Up), None]);
    assert_eq!(
        Rounding::cases().map(|it| it.0).collect::<Vec<_>>(),
        ["nearest", "down", "up", "to-odd"]
    );
    assert_eq!([3, 4].map(Checks::from_value), [Some(Checks::ALL), None]);
    assert!(Checks::ALL.contains(Checks::NULL) && !Checks::NULL.contains(Checks::ALL));
    assert_eq!(Checks::ALL.without(Checks::NULL), Checks::ALL & Checks::BOUNDS);
    assert_eq!(format!("{} {}", Rounding::Down, Checks::BOUNDS | Checks::NULL), "down all");
}

#[test]
fn types_and_attributes_are_made_checked_and_cast() -> odsl::Result<()> {
    let ctx = generated();
    let buffer = toy::BufferType::new(&ctx, &[4, DYNAMIC], Type::F32, None)?;
    assert_eq!(Type::from(buffer), ctx.parse_type("!toy.buffer<4x?xf32>")?);
    assert_eq!(
        (buffer.shape(&ctx), buffer.element(&ctx), buffer.bank(&ctx)),
        (&[4, DYNAMIC][..], Type::F32, 0)
    );
    assert_eq!(buffer.as_type().cast(&ctx), Some(buffer));
    assert_eq!(Type::F32.cast::<toy::BufferType>(&ctx), None);
    assert!(toy::BufferType::new(&ctx, &[], Type::F32, Some(4)).is_err());

    let place = ctx.parse_attr(r#"#toy.place<label = "x", file = "a.c">"#)?;
    let place: toy::PlaceAttr = place.cast(&ctx).unwrap();
    assert_eq!((place.file(&ctx), place.line(&ctx), place.label(&ctx)), ("a.c", 1, Some("x")));
    assert_eq!(Attr::from(place).cast::<toy::ChecksAttr>(&ctx), None);
    let unlucky = toy::PlaceAttr::new(&ctx, "a.c", Some(13), None).unwrap_err();
    assert_eq!(unlucky.message(), "'#toy.place' line 13 is unlucky");
    Ok(())
}

#[test]
fn an_interface_works_on_ops_of_unknown_kind() -> odsl::Result<()> {
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let module = parse(
        &mut ir,
        "%0 = toy.constant(1 : i32)
         %1 = toy.addi %0, %0 : i32
         %2 = toy.divi %1, %0 : i32
         %3 = toy.relay %2 : i32
         client.request <global> busy",
    );
    let costed: Vec<toy::Costed> = module.walk(&ir).filter_map(|op| op.cast(&ir)).collect();
    let costs = costed.iter().map(|op| Ok((op.cost(&ir)?, op.is_cheap(&ir)?)));
    assert_eq!(
        costs.collect::<odsl::Result<Vec<_>>>()?,
        [(1, true), (20, false), (21, false), (3, false)]
    );
    assert_eq!(
        costed[1].describe(&ir, "goes ", Rounding::Up)?,
        ("goes up".to_owned(), vec![20, 0])
    );
    assert_eq!(costed[1].as_op().cast::<toy::DiviOp>(&ir).unwrap().cost(&ir)?, 20);
    assert_eq!(costed[1].as_op().cast::<toy::AddiOp>(&ir), None);
    Ok(())
}

#[test]
fn methods_that_call_each_other_through_the_ir_end() {
    for ctx in [generated(), crate::support::interpreted()] {
        let mut ir = Ir::new(&ctx);
        let module = parse(&mut ir, "%0 = toy.relay %0 : i32");
        let relay: toy::Costed = module.walk(&ir).find_map(|op| op.cast(&ir)).unwrap();
        assert_eq!(
            relay.cost(&ir).unwrap_err().message(),
            "'toy.relay' op calls methods more than 64 deep, the last being 'cost'"
        );
    }
}

#[test]
fn effects_and_features_are_declared() -> odsl::Result<()> {
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let (mut builder, [value, target]) = start(&mut ir, ["f32", "!toy.buffer<4xf32>"]);
    let store = toy::StoreOp::builder(value, target).insert(&mut builder)?.as_op();
    let settings = toy::SettingsOp::builder(1).insert(&mut builder)?.as_op();
    let effects: Vec<_> =
        store.effects(&ir)?.unwrap().iter().map(|it| (it.kind, it.value)).collect();
    assert_eq!(effects, [(EffectKind::Write, Some(target))]);
    assert_eq!(settings.features(&ir), ["Fancy"]);
    Ok(())
}

#[test]
fn a_dialect_registers_and_uses_what_it_imports() -> odsl::Result<()> {
    let mut ctx = Context::new();
    server::register(&mut ctx)?;
    assert_eq!(
        ctx.dialects().filter(|it| ["server", "client", "toy", "gpu"].contains(it)).count(),
        4
    );
    client::register(&mut ctx)?;

    let mut ir = Ir::new(&ctx);
    let request =
        client::RequestOp::builder(gpu::AddressSpace::Private).status(server::Status::Busy);
    let request = request.build(&mut ir, Location::UNKNOWN)?;
    assert_eq!(request.space(&ir), gpu::AddressSpace::Private);
    assert_eq!(text(&ir, request), "client.request <private> busy");
    assert!(reprint(&ctx, "server.reply high").is_ok());
    Ok(())
}
