//! `#[op]` outside a `#[dialect]`, in a scope that takes the names which generated code uses.

use odsl::{Context, Ir, Source, op};

use crate::round_trip;

#[allow(dead_code)]
mod crowd {
    pub(super) struct Result;
    pub(super) struct Option;
    pub(super) struct Value;
    pub(super) struct Some;
    pub(super) struct Ok;
    pub(super) struct Op;
}
#[allow(unused_imports)]
use self::crowd::{Ok, Op, Option, Result, Some, Value};

/// Multiplies by a constant.
///
/// ```mlir
/// %y = toy.scale %x by 2 : i8
/// ```
#[op("toy.scale", Pure)]
#[import("tests/fixtures/limits.odsl")]
#[require(factor <= limits.MAX_SIDE)]
#[syntax($input "by" $factor ("plus" $bias^)? attr-dict ":" type($input))]
struct ScaleOp {
    #[attr]
    factor: i32,
    #[attr(in 0..4, default = 0)]
    bias: Option<i64>,
    #[operand]
    input: limits::Byte,
    #[result(type(input))]
    output: Value,
}

#[op("toy.pick")]
#[verify(refuse_odd)]
#[syntax($register attr-dict)]
struct Pick {
    #[attr]
    register: i64,
}

fn refuse_odd(ir: &Ir<'_>, op: Pick) -> odsl::Result<()> {
    let is_even = op.register_(ir) % 2 == 0;
    is_even.then_some(()).ok_or_else(|| odsl::Diagnostic::error("needs an even register"))
}

odsl::include_dialects!("tests/fixtures/shapes.odsl", include = "tests/fixtures");

/// Adds to a dialect that is generated from a file.
#[op("shapes.area")]
#[import("tests/fixtures/shapes.odsl" as shapes, "tests/fixtures/limits.odsl")]
#[members { fn side() -> int = (type(square) as !square).side; }]
#[syntax($square attr-dict ":" qualified(type($square)))]
struct AreaOp {
    #[operand(!square)]
    square: Value,
    #[result]
    area: index,
}

#[test]
fn ops_of_one_dialect_are_registered_one_by_one() {
    let mut ctx = Context::new();
    ScaleOp::register(&mut ctx).unwrap();
    assert!(round_trip(&ctx, "toy.pick 2").is_err());
    for register in [Pick::register, ScaleOp::register] {
        register(&mut ctx).unwrap();
    }
    assert_eq!(ctx.dialects().collect::<Vec<_>>(), ["builtin", "toy"]);
    assert_eq!(round_trip(&ctx, "toy.pick 2").unwrap(), "toy.pick 2");
    assert_eq!(round_trip(&ctx, "toy.pick 3").unwrap_err(), "'toy.pick' op needs an even register");
    assert!(round_trip(&ctx, "toy.scale %x by 9 : i8").unwrap_err().contains("factor <= limits."));
}

#[test]
fn the_struct_is_the_generated_one() {
    let mut ctx = Context::new();
    ScaleOp::register(&mut ctx).unwrap();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse_snippet(Source::new("test", "toy.scale %x by 2 plus 3 : ui8")).unwrap();
    let scale: ScaleOp = module.walk(&ir).find_map(|op| op.cast(&ir)).unwrap();
    assert_eq!((scale.factor(&ir), scale.bias(&ir)), (2, 3));
    assert_eq!(scale.output(&ir).ty(&ir), odsl::Type::uint(8));
}

#[test]
fn an_op_extends_a_dialect_in_either_order() {
    for order in [[AreaOp::register, register_all], [register_all, AreaOp::register]] {
        let mut ctx = Context::new();
        order.iter().try_for_each(|register| register(&mut ctx)).unwrap();
        let printed = round_trip(&ctx, "%a = shapes.area %s : !shapes.square<2>").unwrap();
        assert_eq!(printed, "%1 = shapes.area %0 : !shapes.square<2>");
        assert!(round_trip(&ctx, r#""shapes.other"() : () -> ()"#).is_ok(), "it stays partial");
    }
}

#[test]
fn a_name_cannot_be_registered_twice() {
    #[op("toy.pick")]
    struct Again;

    let mut ctx = Context::new();
    Pick::register(&mut ctx).unwrap();
    let error = Again::register(&mut ctx).unwrap_err();
    assert_eq!(error.message(), "the op 'toy.pick' is defined twice");
}
