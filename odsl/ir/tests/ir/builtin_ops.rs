//! The structs of the builtin ops, and through them what all typed ops can do.

use odsl_ir::builtin::{ModuleOp, UnrealizedConversionCastOp as CastOp};
use odsl_ir::{
    Build, Builder, Context, Definition, Diagnostic, InsertPoint, Ir, Location, Outcome, Patterns,
    Source, Type, TypedOp,
};

use crate::text::context;

#[test]
fn closures_build_regions_and_a_builder_gives_its_value() {
    let ctx = Context::new();
    let mut ir = Ir::new(&ctx);
    let outer = ModuleOp::builder().sym_name("outer").body_with(|b, arguments| {
        assert!(arguments.is_empty());
        let first = CastOp::builder(&[], &[Type::I8]).insert_value(b)?;
        let second = CastOp::builder(&[first], &[Type::I32]).insert_value(b)?;
        assert_eq!(second.defined_by::<CastOp>(b.ir()).unwrap().inputs(b.ir()), [first]);
        assert_eq!(second.defined_by::<ModuleOp>(b.ir()), None);
        ModuleOp::builder().insert(b)
    });
    let outer = outer.build(&mut ir, Location::UNKNOWN).unwrap();
    outer.as_op().verify(&ir).unwrap();
    assert_eq!((outer.sym_name(&ir), outer.sym_visibility(&ir)), (Some("outer"), None));
    let names: Vec<_> = outer.body(&ir).ops(&ir).map(|op| op.name(&ir)).collect();
    assert_eq!(names[1..], ["builtin.unrealized_conversion_cast", "builtin.module"]);
}

#[test]
fn a_builder_that_fails_leaves_nothing_behind() {
    let ctx = Context::new();
    let mut ir = Ir::new(&ctx);
    let (_, body) = ir.create_module(Location::UNKNOWN);
    let mut builder = Builder::at(&mut ir, InsertPoint::Start(body));
    let error = CastOp::builder(&[], &[Type::I8; 2]).insert_value(&mut builder).unwrap_err();
    assert!(error.message().ends_with("has 2 results, so it cannot stand for one value"));
    let failing = ModuleOp::builder().body_with(|b, _| {
        ModuleOp::builder().insert(b)?;
        Err::<(), _>(Diagnostic::error("gives up"))
    });
    assert_eq!(failing.insert(&mut builder).unwrap_err().message(), "'builtin.module' op gives up");
    let kept = ModuleOp::builder().insert(&mut builder).unwrap();
    assert!(body.ops(&ir).eq([kept.as_op()]));
}

#[test]
fn an_inserted_argument_moves_the_later_ones() {
    let ctx = Context::new();
    let mut ir = Ir::new(&ctx);
    let block = ir.create_block();
    let [a, b, c] = [0, 1, 1].map(|at| ir.insert_argument(block, at, Type::I1, Location::UNKNOWN));
    assert_eq!(block.arguments(&ir), [a, c, b]);
    let positions = [0, 2, 1].map(|index| Definition::Argument(block, index));
    assert_eq!([a, b, c].map(|value| value.definition(&ir)), positions);
}

#[test]
fn a_pattern_for_any_op_sees_unregistered_ones_and_debug_shows_them() {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(Source::new("in", r#"%x = "a.zero"() : () -> i8"#)).unwrap();
    let zero = module.walk(&ir).last().unwrap();
    let value = zero.results(&ir)[0];
    let shown = format!(r#"{zero:?} at in:1:6: %0 = "a.zero"() : () -> i8"#);
    assert_eq!(format!("{:?}", zero.debug(&ir)), shown);
    assert_eq!(format!("{:?}", value.debug(&ir)), format!("{value:?}: i8, result 0 of {shown}"));

    let erase = Patterns::new().with_any(|(), op, it| it.erase(op).map(|()| Outcome::Rewritten));
    assert_eq!(erase.apply(&mut (), &mut ir, module), Ok(1));
    assert_eq!(format!("{:?}", zero.debug(&ir)), format!("{zero:?}, erased"));
}
