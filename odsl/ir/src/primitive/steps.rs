//! Tables of the steps that most parsers, printers and verifiers consist of.
//!
//! Each step stands for one or two primitives. A row costs rustc a fraction of what those calls
//! would, each with its `?`.

use super::{fields, ops};
use crate::context::dialect::field::Storage;
use crate::hook::Cx;
use crate::ir::Draft;
use crate::text::parse::OpParser;
use crate::text::print::OpPrinter;
use crate::{Attr, Op, Result, Type};

/// A group whose members have types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    /// The operands at this position.
    Operand(i64),
    /// The results at this position.
    Result(i64),
}

/// A step of a parser.
#[derive(Clone, Copy, Debug)]
pub enum Read<'a> {
    /// A keyword or punctuation.
    Literal(&'a str),
    /// The one operand of a group.
    Operand(i64),
    /// One or more operands of a group.
    Operands(i64),
    /// The attribute in a slot.
    Attr(i64, Storage),
    /// Any other attributes.
    AttrDict,
    /// The one type of a field.
    Type(Field),
    /// A type for each member of a field.
    Types(Field),
    /// Nothing: the first field gets the type of the second.
    SameType(Field, Field),
    /// Nothing: the field gets this type.
    FixedType(Field, Type),
}

/// A step of a printer.
#[derive(Clone, Copy, Debug)]
pub enum Write<'a> {
    /// Keywords, punctuation and spaces.
    Text(&'a str),
    /// The one operand of a group.
    Operand(i64),
    /// The operands of a group.
    Operands(i64),
    /// The attribute in a slot.
    Attr(i64, Storage),
    /// The attributes that have none of these names.
    AttrDict(&'a [&'a str]),
    /// The one type of a field.
    Type(Field),
    /// The type of each member of a field.
    Types(Field),
}

/// A step of a verifier. Its text says what would pass.
#[derive(Clone, Copy, Debug)]
pub enum Check {
    /// Tests the type of each operand of a group.
    Operand(i64, fn(&Cx<'_>, Type) -> Result<bool>, &'static str),
    /// Tests the type of each result of a group.
    Result(i64, fn(&Cx<'_>, Type) -> Result<bool>, &'static str),
    /// Tests the attribute in a slot, if there is one.
    Attr(i64, fn(&Cx<'_>, Attr) -> Result<bool>, &'static str),
    /// Tests that the first field has the type of the second.
    SameType(Field, Field, &'static str),
}

/// Takes the steps of a parser in order.
pub fn read(
    cx: &Cx<'_>,
    parser: &mut OpParser<'_, '_>,
    draft: &mut Draft,
    steps: &[Read<'_>],
) -> Result<()> {
    steps.iter().try_for_each(|&step| read_one(cx, parser, draft, step))
}

/// Takes one step of a parser.
#[inline(always)]
pub fn read_one(
    cx: &Cx<'_>,
    parser: &mut OpParser<'_, '_>,
    draft: &mut Draft,
    step: Read<'_>,
) -> Result<()> {
    match step {
        Read::Literal(text) => parser.expect_literal(text)?,
        Read::Operand(group) => draft.set_operand(group, parser.read_operand()?),
        Read::Operands(group) => draft.set_operands(group, parser.read_operands(cx)?),
        Read::Attr(slot, storage) => draft.set_attr(slot, Some(parser.read_stored(storage)?)),
        Read::AttrDict => parser.read_attr_dict(draft)?,
        Read::Type(field) => field.set_type(draft, parser.read_type()?),
        Read::Types(field) => field.set_types(draft, parser.read_types(cx)?),
        Read::SameType(field, model) => field.set_type(draft, model.drafted_type(draft)?),
        Read::FixedType(field, ty) => field.set_type(draft, ty),
    }
    Ok(())
}

/// Takes the steps of a printer in order.
pub fn write(
    cx: &Cx<'_>,
    printer: &mut OpPrinter<'_, '_>,
    op: Op,
    steps: &[Write<'_>],
) -> Result<()> {
    steps.iter().try_for_each(|&step| write_one(cx, printer, op, step))
}

/// Takes one step of a printer.
#[inline(always)]
pub fn write_one(
    cx: &Cx<'_>,
    printer: &mut OpPrinter<'_, '_>,
    op: Op,
    step: Write<'_>,
) -> Result<()> {
    match step {
        Write::Text(text) => printer.write_brief(text),
        Write::Operand(group) => printer.write_operand(fields::operand(cx, op, group)?),
        Write::Operands(group) => printer.write_operands(fields::operands(cx, op, group)?),
        Write::Attr(slot, storage) => printer.write_stored(fields::attr(cx, op, slot)?, storage),
        Write::AttrDict(elided) => printer.write_attr_dict(op, elided),
        Write::Type(field) => printer.write_type(field.ty(cx, op)?),
        Write::Types(field) => printer.write_types(field.types(cx, op)?),
    }
    Ok(())
}

/// Takes the steps of a verifier in order.
pub fn check(cx: &Cx<'_>, op: Op, steps: &[Check]) -> Result<()> {
    for step in steps {
        match *step {
            Check::Operand(group, test, fits) => fields::check_operand(cx, op, group, &test, fits)?,
            Check::Result(group, test, fits) => fields::check_result(cx, op, group, &test, fits)?,
            Check::Attr(slot, test, fits) => fields::check_attr(cx, op, slot, &test, fits)?,
            Check::SameType(field, model, fits) => check_same_type(cx, op, field, model, fits)?,
        }
    }
    Ok(())
}

/// Tests that `field` has the type of `model`, as the definition has `spelt` it.
#[inline]
pub fn check_same_type(cx: &Cx<'_>, op: Op, field: Field, model: Field, spelt: &str) -> Result<()> {
    let ty = model.ty(cx, op)?;
    match field {
        Field::Operand(group) => fields::check_operand_type(cx, op, group, ty, spelt),
        Field::Result(group) => fields::check_result_type(cx, op, group, ty, spelt),
    }
}

impl Field {
    #[inline(always)]
    fn ty(self, cx: &Cx<'_>, op: Op) -> Result<Type> {
        ops::type_of(
            cx,
            match self {
                Self::Operand(group) => fields::operand(cx, op, group)?,
                Self::Result(group) => fields::result(cx, op, group)?,
            },
        )
    }

    fn types<'a>(self, cx: &'a Cx<'_>, op: Op) -> Result<&'a [Type]> {
        ops::types_of(
            cx,
            match self {
                Self::Operand(group) => fields::operands(cx, op, group)?,
                Self::Result(group) => fields::results(cx, op, group)?,
            },
        )
    }

    #[inline]
    fn drafted_type(self, draft: &Draft) -> Result<Type> {
        match self {
            Self::Operand(group) => draft.operand_type(group),
            Self::Result(group) => draft.result_type(group),
        }
    }

    #[inline]
    fn set_type(self, draft: &mut Draft, ty: Type) {
        match self {
            Self::Operand(group) => draft.set_operand_type(group, ty),
            Self::Result(group) => draft.set_result_type(group, ty),
        }
    }

    fn set_types(self, draft: &mut Draft, types: &[Type]) {
        match self {
            Self::Operand(group) => draft.set_operand_types(group, types),
            Self::Result(group) => draft.set_result_types(group, types),
        }
    }
}
