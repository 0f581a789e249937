//! Types and attributes that a dialect defines, with hooks written as the generator writes them.

use odsl_ir::__private::{
    AttrDef, Cx, DialectDef, EnumDef, ParametricDef, Params, Parser, Printer, Storage, attrs, lists,
};
use odsl_ir::{Context, PrintOptions, Source, Type};

use crate::text::{assert_canonical, assert_prints, assert_refused, reprint};

static CHECKS: EnumDef = EnumDef::new(
    "Checks",
    Type::I32,
    &[("none", 0), ("bounds", 1), ("null", 2), ("memory", 3), ("overflow", 0x8000_0000)],
)
.flags(", ");

static SIDE: EnumDef = EnumDef::new("Side", Type::I64, &[("left", 0), ("far-right", 1)]);

/// `!demo.buffer<2xf32, 1>`, whose bank defaults to 0.
static BUFFER: ParametricDef = ParametricDef::new("demo.buffer")
    .params(&[
        AttrDef::required("shape", Storage::DenseArray(Type::I64)),
        AttrDef::required("element", Storage::Type),
        AttrDef::defaulted("bank", Storage::Int(Type::I64)),
    ])
    .traits(&["Shaped", "MemRefElement"])
    .defaults(|cx, params| attrs::int_attr(cx, 0, Type::I64).map(|bank| params.set(2, Some(bank))))
    .parse(|cx, parser, params| {
        parser.expect_literal("<")?;
        let shape = lists::required(cx, parser.read_shape(cx)?, "shape")?;
        params.set(0, Some(attrs::int_array_attr(cx, shape, Type::I64)?));
        params.set(1, Some(attrs::type_attr(cx, parser.read_type()?)));
        if parser.eat_literal(",")? {
            params.set(2, Some(parser.read_stored(Storage::Int(Type::I64))?));
        }
        parser.expect_literal(">")
    })
    .print(|cx, printer, params| {
        printer.write("<");
        printer.write_shape(Some(attrs::as_ints(cx, params.get(cx.context(), 0)?)?));
        printer.write_type(attrs::as_type(cx, params.get(cx.context(), 1)?)?);
        if params.is_set(cx.context(), 2)? {
            printer.write(", ");
            printer.write_stored(params.get(cx.context(), 2)?, Storage::Int(Type::I64));
        }
        printer.write(">");
        Ok(())
    })
    .verify(|cx, params| {
        if attrs::as_int(cx, params.get(cx.context(), 2)?)? < 4 {
            Ok(())
        } else {
            Err(cx.error("has only four banks"))
        }
    });

/// `#demo.checks<bounds, overflow>`
static CHECKS_ATTR: ParametricDef = ParametricDef::new("demo.checks")
    .params(&[AttrDef::required("value", Storage::Enum(&CHECKS))])
    .parse(|cx, parser, params| {
        parser.expect_literal("<")?;
        params.set(0, Some(attrs::int_attr(cx, parser.read_case(&CHECKS)?, Type::I32)?));
        parser.expect_literal(">")
    })
    .print(|cx, printer, params| {
        printer.write("<");
        printer.write_case(&CHECKS, attrs::as_case(cx, params.get(cx.context(), 0)?)?);
        printer.write(">");
        Ok(())
    });

/// `#demo<side left>`
static SIDE_ATTR: ParametricDef = ParametricDef::new("demo.side")
    .params(&[AttrDef::required("value", Storage::Enum(&SIDE))])
    .alias("side")
    .parse(|_, parser, params| {
        parser.read_stored(Storage::Enum(&SIDE)).map(|side| params.set(0, Some(side)))
    })
    .print(|cx, printer, params| {
        printer.write(" ");
        params.get(cx.context(), 0).map(|side| printer.write_stored(side, Storage::Enum(&SIDE)))
    });

/// `#demo.zero : i32`
static ZERO: ParametricDef = ParametricDef::new("demo.zero")
    .params(&[AttrDef::required("type", Storage::Type)])
    .traits(&["Typed"]);

static DEMO: DialectDef =
    DialectDef::new("demo").types(&[&BUFFER]).attributes(&[&CHECKS_ATTR, &SIDE_ATTR, &ZERO]);
static PART: DialectDef = DialectDef::new("part").partial(true);

fn context() -> Context {
    let mut ctx = Context::new();
    ctx.register(&DEMO).unwrap();
    ctx.register(&PART).unwrap();
    ctx
}

#[test]
fn either_wrapping_reads_and_the_fitting_one_prints() {
    let ctx = &context();
    assert_canonical(
        ctx,
        &[
            "memref<2x!demo.buffer<?x2xf32, 3>, #demo.checks<none>>",
            "#demo<side \"far-right\">",
            "#demo.zero : i32",
            "memref<2x!part.t, #part.space>",
        ],
    );
    assert_prints(
        ctx,
        &[
            ("!demo<buffer<f32, 0>>", "!demo.buffer<f32>"),
            ("#demo.checks<overflow, null, bounds>", "#demo.checks<memory, overflow>"),
        ],
    );
}

#[test]
fn mistakes_name_the_definition() {
    assert_refused(
        &context(),
        &[
            ("!demo.buffer<f32, 4>", "'!demo.buffer' has only four banks"),
            ("!demo.buffer<*xf32>", "needs `shape`"),
            ("vector<2x!demo.buffer<f32>>", "cannot hold"),
            ("#demo.zero", "needs the parameter 'type'"),
            ("#demo.checks<null, bonds>", "did you mean 'bounds'?"),
            ("#demo<side up>", "the cases are left, far-right"),
            ("#demo.buffer<f32>", "has no attribute 'buffer'"),
            ("!other.t", "unregistered dialect 'other'"),
        ],
    );
}

#[test]
fn shaped_types_answer_like_builtin_ones() {
    let ctx = &context();
    let ty = ctx.parse_type("!demo.buffer<2x3xf32, 1>").unwrap();
    assert_eq!((ty.shape(ctx), ty.element(ctx)), (Some(&[2, 3][..]), Some(Type::F32)));
    let changed = ty.with_shape(ctx, &[6]).unwrap().with_element(ctx, Type::I8);
    assert_eq!(changed, ctx.parse_type("!demo.buffer<6xi8, 1>"));
}

#[test]
fn parameters_are_checked_when_built() {
    let ctx = &context();
    let params =
        Params::for_attr(ctx, "demo.zero").unwrap().filled(&[ctx.parse_attr("1").ok()]).unwrap();
    assert_eq!(
        params.into_attr(ctx).unwrap_err().message(),
        "'#demo.zero' parameter 'type' must be a type, but is 1 : i64"
    );
    assert!(
        attrs::defined_attr(&Cx::new(ctx), odsl_ir::__private::key!("demo.zero"), &[None, None])
            .is_err()
    );
}

#[test]
fn a_definition_can_ask_for_an_alias() {
    let printed = reprint(
        &context(),
        "module attributes {demo.a = #demo<side left>} {}",
        PrintOptions::new(),
    );
    assert_eq!(
        printed.unwrap(),
        "#side = #demo<side left>\nmodule attributes {demo.a = #side} {\n}\n"
    );
}

#[test]
fn stored_attributes_drop_what_the_format_knows() {
    let ctx = &context();
    for (storage, short, full) in [
        (Storage::Int(Type::I8), "-3", "-3 : i8"),
        (Storage::Float(Type::F32), "5.000000e-01", "0.5 : f32"),
        (Storage::String, "\"a\"", "\"a\""),
        (Storage::DenseArray(Type::I32), "[1, 2]", "array<i32: 1, 2>"),
        (Storage::Enum(&CHECKS), "\"null, overflow\"", "0x80000002 : i32"),
        (Storage::DialectEnum("demo.checks", &CHECKS), "<null>", "#demo.checks<null>"),
    ] {
        let attr = ctx.parse_attr(full).unwrap();
        let mut printer = Printer::new(ctx);
        printer.write_stored(attr, storage);
        assert_eq!(printer.finish().unwrap(), short);

        let followed = format!("{short} : i1");
        let mut parser = Parser::new(ctx, Source::new("in", &followed));
        assert_eq!(parser.read_stored(storage), Ok(attr));
        assert!(parser.at_literal(0, ":") && parser.at_type(1));
        assert!(
            Parser::new(ctx, Source::new("in", "#demo<side left>")).read_stored(storage).is_err()
        );
    }
}

#[test]
fn a_comma_that_belongs_to_the_format_is_left() {
    let ctx = &context();
    let cx = &Cx::new(ctx);
    let mut parser = Parser::new(ctx, Source::new("in", "null, bounds, null = 4x?x0 i1, f32, -1"));
    assert_eq!(parser.read_case(&CHECKS), Ok(3));
    [",", "null", "="].into_iter().try_for_each(|literal| parser.expect_literal(literal)).unwrap();
    assert_eq!(parser.read_dimensions(cx), Ok(&[4, odsl_ir::DYNAMIC, 0][..]));
    assert_eq!(parser.read_types(cx), Ok(&[Type::I1, Type::F32][..]));
    assert!(parser.at_literal(0, ",") && parser.at_number(1));
}
