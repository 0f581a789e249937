//! The ops of the `builtin` dialect.

use super::{DialectDef, OpDef};
use crate::base::bail;
use crate::context::dialect::{AttrDef, FieldDef, Storage};
use crate::hook::{Cx, extension};
use crate::ir::Draft;
use crate::primitive::{fields, ops};
use crate::text::parse::{OpParser, parse_symbol_name};
use crate::text::print::OpPrinter;
use crate::text::token::TokenKind;
use crate::{Attr, Context, Op, Result};

static BUILTIN: DialectDef = DialectDef::new("builtin").ops(&[&MODULE, &CAST]).resources(true);

pub(crate) static MODULE: OpDef = OpDef::new("builtin.module")
    .regions(&[FieldDef::single("bodyRegion")])
    .attrs(&[
        AttrDef::optional("sym_name", Storage::String),
        AttrDef::optional("sym_visibility", Storage::String),
    ])
    .traits(&[
        "AffineScope",
        "GraphRegions",
        "IsolatedFromAbove",
        "NoRegionArguments",
        "NoTerminator",
        "SingleBlock",
        "Symbol",
        "SymbolTable",
    ])
    .default_dialect("builtin")
    .parse(parse_module)
    .print(print_module)
    .replay(replay_module)
    .verify(verify_module);

pub(crate) static CAST: OpDef = OpDef::new("builtin.unrealized_conversion_cast")
    .operands(&[FieldDef::variadic("inputs")])
    .results(&[FieldDef::variadic("outputs")])
    .traits(&["Pure"])
    .parse(parse_cast)
    .print(print_cast)
    .verify(verify_cast);

impl Context {
    /// A context that knows the `builtin` dialect.
    pub fn new() -> Self {
        let mut ctx = Self::empty(extension::UPCALLS);
        ctx.register(&BUILTIN).expect("no other dialect is registered yet");
        ctx
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}

fn parse_module(_: &Cx<'_>, parser: &mut OpParser<'_, '_>, draft: &mut Draft) -> Result<()> {
    if parser.at(TokenKind::SymbolId) {
        draft.set_attr(0, Some(Attr::from_name(parse_symbol_name(parser)?)));
    }
    parser.read_attr_dict_with_keyword(draft)?;
    let body = parser.read_region(draft, &[], &[])?;
    draft.set_regions(0, &[body]);
    Ok(())
}

fn print_module(cx: &Cx<'_>, printer: &mut OpPrinter<'_, '_>, op: Op) -> Result<()> {
    if let Some(name) = op.symbol_name(cx.ir()?) {
        printer.write(" ");
        printer.symbol_name(name);
    }
    printer.write_attr_dict_with_keyword(op, &["sym_name"]);
    printer.write(" ");
    printer.write_region(fields::region(cx, op, 0)?, true, true)
}

fn replay_module(cx: &Cx<'_>, draft: &mut Draft, op: Op) -> Result<()> {
    draft.set_attr(0, op.symbol_name(cx.ir()?).map(Attr::from_name));
    draft.set_regions(0, fields::regions(cx, op, 0)?);
    draft.reread_attr_dict(cx, op, &["sym_name"])
}

fn verify_module(cx: &Cx<'_>, op: Op) -> Result<()> {
    if fields::region(cx, op, 0)?.is_empty(cx.ir()?) {
        bail!("needs a block in its region");
    }
    match ops::discardable(cx, op)?.iter().find(|(name, _)| !name.contains('.')) {
        Some((name, _)) => bail!("takes only attributes with a dialect prefix, not `{name}`"),
        None => Ok(()),
    }
}

fn parse_cast(cx: &Cx<'_>, parser: &mut OpParser<'_, '_>, draft: &mut Draft) -> Result<()> {
    if parser.at(TokenKind::ValueId) {
        draft.set_operands(0, parser.read_operands(cx)?);
        parser.expect(TokenKind::Colon)?;
        draft.set_operand_types(0, parser.read_types(cx)?);
    }
    parser.expect_keyword("to")?;
    draft.set_result_types(0, parser.read_types(cx)?);
    parser.read_attr_dict(draft)
}

fn print_cast(cx: &Cx<'_>, printer: &mut OpPrinter<'_, '_>, op: Op) -> Result<()> {
    let inputs = fields::operands(cx, op, 0)?;
    if !inputs.is_empty() {
        printer.write(" ");
        printer.write_operands(inputs);
        printer.write(" : ");
        printer.write_types(ops::types_of(cx, inputs)?);
    }
    printer.write(" to ");
    printer.write_types(ops::types_of(cx, fields::results(cx, op, 0)?)?);
    printer.write_attr_dict(op, &[]);
    Ok(())
}

fn verify_cast(cx: &Cx<'_>, op: Op) -> Result<()> {
    if fields::results(cx, op, 0)?.is_empty() {
        bail!("needs at least one result");
    }
    Ok(())
}
