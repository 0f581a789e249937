//! A small dialect, written by hand against the interface that generated code uses, and helpers.

use odsl_ir::__private::*;
use odsl_ir::{
    Attr, Context, Datum, Diagnostic, Diagnostics, Ir, Op, PrintOptions, Result, Source, Type,
};

static TOY: DialectDef = DialectDef::new("toy").ops(&[
    &FUNC, &RETURN, &CALL, &CONSTANT, &ADD, &STORE, &SCOPE, &YIELD, &JUMP, &SPLIT, &GATHER, &TWICE,
    &TRACE,
]);

/// `toy.func @name(%a: i32) { ... }`
static FUNC: OpDef = OpDef::new("toy.func")
    .regions(&[FieldDef::single("body")])
    .attrs(&[AttrDef::required("sym_name", Storage::String)])
    .traits(&["IsolatedFromAbove", "Symbol"])
    .default_dialect("toy")
    .parse(|cx, parser, draft| {
        draft.set_attr(0, Some(attrs::str_attr(cx, parser.read_symbol(cx)?)));
        let (mut names, mut types) = (Vec::new(), Vec::new());
        parser.expect_literal("(")?;
        while !parser.eat_literal(")")? {
            let name = parser.read_operand()?;
            parser.expect_literal(":")?;
            types.push(parser.read_type()?);
            parser.read_location(name)?;
            names.push(name);
            parser.eat_literal(",")?;
        }
        let body = parser.read_region(draft, &names, &types)?;
        draft.set_regions(0, &[body]);
        Ok(())
    })
    .print(|cx, printer, op| {
        printer.write(" ");
        printer.write_symbol(attrs::as_str(cx, fields::attr(cx, op, 0)?)?);
        printer.write("(");
        let body = fields::region(cx, op, 0)?;
        for (index, &argument) in ops::entry_arguments(cx, body)?.iter().enumerate() {
            printer.write(if index > 0 { ", " } else { "" });
            printer.write_operand(argument);
            printer.write(": ");
            printer.write_type(ops::type_of(cx, argument)?);
            printer.write_location(argument);
        }
        printer.write(") ");
        printer.write_region(body, false, true)
    });

static RETURN: OpDef = OpDef::new("toy.return")
    .traits(&["Terminator", "Pure"])
    .parse(|_, parser, draft| parser.read_attr_dict(draft))
    .print(print_attrs);

static CALL: OpDef = OpDef::new("toy.call")
    .attrs(&[AttrDef::required("callee", Storage::SymbolRef)])
    .verify_symbols(|cx, op| match ops::lookup(cx, op, fields::attr(cx, op, 0)?)? {
        Some(_) => Ok(()),
        None => Err(Diagnostic::error("calls nothing")),
    });

/// `toy.constant "hint"`, an `i32` that is printed under that name.
static CONSTANT: OpDef = OpDef::new("toy.constant")
    .results(&[FieldDef::single("result")])
    .attrs(&[AttrDef::required("hint", Storage::String)])
    .traits(&["Pure", "ConstantLike"])
    .parse(|cx, parser, draft| {
        draft.set_attr(0, Some(attrs::str_attr(cx, parser.read_string(cx)?)));
        draft.set_result_type(0, Type::I32);
        Ok(())
    })
    .print(|cx, printer, op| {
        printer.write(" ");
        printer.write_attr(fields::attr(cx, op, 0)?);
        Ok(())
    })
    .names(|cx, op, names| {
        names.name(fields::result(cx, op, 0)?, attrs::as_str(cx, fields::attr(cx, op, 0)?)?);
        Ok(())
    });

/// `toy.add %a, %b {attributes} : i32`
static ADD: OpDef = OpDef::new("toy.add")
    .operands(&[FieldDef::single("lhs"), FieldDef::single("rhs")])
    .results(&[FieldDef::single("sum")])
    .attrs(&[AttrDef::defaulted("scale", Storage::Int(Type::I32))])
    .traits(&["Pure"])
    .features(&["adder"])
    .defaults(|cx, draft| {
        draft.set_attr(0, Some(attrs::int_attr(cx, 1, Type::I32)?));
        Ok(())
    })
    .complete(|_, draft| {
        draft.set_result_type(0, draft.operand_type(0)?);
        Ok(())
    })
    .parse(|cx, parser, draft| {
        draft.set_all_operands(parser.read_operands(cx)?)?;
        parser.read_attr_dict(draft)?;
        parser.expect_literal(":")?;
        let ty = parser.read_type()?;
        draft.set_all_operand_types(&[ty, ty])?;
        draft.set_result_type(0, ty);
        Ok(())
    })
    .print(|cx, printer, op| {
        printer.write(" ");
        printer.write_operands(ops::all_operands(cx, op)?);
        printer.write_attr_dict(op, &[]);
        printer.write(" : ");
        printer.write_type(ops::type_of(cx, fields::result(cx, op, 0)?)?);
        Ok(())
    })
    .verify(|cx, op| fields::check_operand(cx, op, 1, &|_, ty| Ok(ty.is_int()), "an integer"))
    .methods(&[Method::new("scale", 0, |cx, op, _| {
        Ok(Datum::Int(attrs::as_int(cx, fields::attr(cx, op, 0)?)?))
    })]);

static STORE: OpDef =
    OpDef::new("toy.store").operands(&[FieldDef::single("cell")]).effects(|cx, op, effects| {
        effects.add(cx, "write", Some(fields::operand(cx, op, 0)?), None);
        Ok(())
    });

/// `toy.scope { ... }`, whose `toy.yield` goes without saying.
static SCOPE: OpDef = OpDef::new("toy.scope")
    .regions(&[FieldDef::single("body")])
    .traits(&["RecursiveEffects"])
    .terminator("toy.yield")
    .parse(|_, parser, draft| {
        let body = parser.read_region(draft, &[], &[])?;
        draft.set_regions(0, &[body]);
        Ok(())
    })
    .print(|cx, printer, op| {
        let body = fields::region(cx, op, 0)?;
        printer.write(" ");
        printer.write_region(body, true, fields::shows_terminator(cx, body)?)
    });

static YIELD: OpDef = OpDef::new("toy.yield")
    .operands(&[FieldDef::variadic("values")])
    .traits(&["Terminator", "Pure"]);

static JUMP: OpDef =
    OpDef::new("toy.jump").successors(&[FieldDef::variadic("targets")]).traits(&["Terminator"]);

/// Names its first and third results.
static SPLIT: OpDef =
    OpDef::new("toy.split").results(&[FieldDef::variadic("parts")]).names(|cx, op, names| {
        let parts = fields::results(cx, op, 0)?;
        names.name(parts[0], "head");
        names.name(parts[2], "tail");
        Ok(())
    });

static GATHER: OpDef = OpDef::new("toy.gather").operands(&[
    FieldDef::optional("mask"),
    FieldDef::variadic("indices"),
    FieldDef::nested("cases", "case_sizes"),
]);

/// `toy.twice : i32`, with a body that doubles a value of that type.
static TWICE: OpDef = OpDef::new("toy.twice")
    .regions(&[FieldDef::single("body")])
    .attrs(&[AttrDef::required("ty", Storage::Type)])
    .parse(|cx, parser, draft| {
        parser.expect_literal(":")?;
        draft.set_attr(0, Some(attrs::type_attr(cx, parser.read_type()?)));
        draft.set_body(cx, 0, doubling(cx, draft.attr(cx, 0)?)?)?;
        Ok(())
    })
    .replay(|cx, draft, op| {
        draft.set_attr(0, Some(fields::attr(cx, op, 0)?));
        draft.set_body(cx, 0, doubling(cx, draft.attr(cx, 0)?)?)?;
        Ok(())
    })
    .print(|cx, printer, op| {
        printer.write(" : ");
        printer.write_attr(fields::attr(cx, op, 0)?);
        Ok(())
    });

/// `toy.trace %a, %b <{level = 1}>`, where all that follows the name may be left out.
static TRACE: OpDef = OpDef::new("toy.trace")
    .operands(&[FieldDef::variadic("values")])
    .attrs(&[AttrDef::optional("level", Storage::Int(Type::I64))])
    .parse(|cx, parser, draft| {
        draft.set_operand_type(0, Type::I32);
        if !parser.at_op_end(0) && !parser.at_literal(0, "<") {
            draft.set_operands(0, parser.read_operands(cx)?);
        }
        parser.read_prop_dict(draft)
    })
    .print(|cx, printer, op| {
        let values = fields::operands(cx, op, 0)?;
        printer.write(if values.is_empty() { "" } else { " " });
        printer.write_operands(values);
        if fields::optional_attr(cx, op, 0)?.is_some() {
            printer.write_prop_dict(op, &[]);
        }
        Ok(())
    });

fn doubling(cx: &Cx<'_>, ty: Attr) -> Result<Body> {
    let argument = bodies::start_body(cx, &[attrs::as_type(cx, ty)?])?;
    let sum = bodies::add_op(cx, key!("toy.add"), &[argument, argument], &[None], &[None])?;
    bodies::add_op(cx, key!("toy.yield"), &[sum], &[], &[])?;
    bodies::finish_body(cx)
}

fn print_attrs(_: &Cx<'_>, printer: &mut OpPrinter<'_, '_>, op: Op) -> Result<()> {
    printer.write_attr_dict(op, &[]);
    Ok(())
}

/// A context with the toy dialect, which accepts unregistered ones too.
pub(crate) fn context() -> Context {
    let mut ctx = Context::new();
    ctx.register(&TOY).unwrap();
    ctx.allow_unregistered(true);
    ctx
}

#[track_caller]
pub(crate) fn parse<'ctx>(ctx: &'ctx Context, text: &str) -> (Ir<'ctx>, Op) {
    let mut ir = Ir::new(ctx);
    let module = ir.parse(Source::new("in", text));
    let module = module.unwrap_or_else(|error| panic!("{}\n{text}", error.display(ctx)));
    (ir, module)
}

pub(crate) fn print(ir: &Ir<'_>, op: Op, options: PrintOptions) -> String {
    let mut bytes = Vec::new();
    op.print(ir, options, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// What is wrong with `text`, as `line: message` for each error.
pub(crate) fn errors(text: &str) -> Vec<String> {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let parsed = ir.parse(Source::new("in", text)).map_err(Diagnostics::from);
    let Err(errors) = parsed.and_then(|module| module.verify(&ir)) else { return Vec::new() };
    let line = |error: &Diagnostic| error.location().unwrap().position(&ctx).unwrap().line;
    errors.iter().map(|error| format!("{}: {error}", line(error))).collect()
}

/// The ops in `root` with this name, in order.
pub(crate) fn find<const N: usize>(ir: &Ir<'_>, root: Op, name: &str) -> [Op; N] {
    root.walk(ir).filter(|op| op.name(ir) == name).collect::<Vec<_>>().try_into().unwrap()
}
