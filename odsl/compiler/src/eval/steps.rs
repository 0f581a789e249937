//! Takes the steps of a table, as the runtime does for generated code.

use odsl_ir::__private::{Cx, Field, Read, Write, fields, steps};
use odsl_ir::{Op, Result};
use smallvec::SmallVec;

use super::machine::{Ambient, Program};
use super::value::ill_typed;
use crate::model::plan::{Group, Step};

/// `op` is the function's first parameter, which a parser does not have.
pub(super) fn take(
    program: Program<'_>,
    cx: &Cx<'_>,
    ambient: &mut Ambient<'_, '_, '_>,
    op: Option<Op>,
    table: &[Step],
) -> Result<()> {
    let mut table = table.iter();
    match (ambient, op) {
        (Ambient::ParseOp(parser, draft), _) => {
            table.try_for_each(|step| steps::read_one(cx, parser, draft, read(program, step)))
        }
        (Ambient::PrintOp(printer), Some(op)) => table.try_for_each(|step| match step {
            Step::WriteAttrDict(elided) => {
                let elided: SmallVec<[&str; 8]> = elided.iter().map(String::as_str).collect();
                printer.write_attr_dict(op, &elided);
                Ok(())
            }
            _ => steps::write_one(cx, printer, op, write(program, step)),
        }),
        (_, Some(op)) => table.try_for_each(|step| check(program, cx, op, step)),
        _ => ill_typed(),
    }
}

#[inline]
fn read<'a>(program: Program<'_>, step: &'a Step) -> Read<'a> {
    match step {
        Step::ReadLiteral(text) => Read::Literal(text),
        Step::ReadOperand(at) => Read::Operand(at.index),
        Step::ReadOperands(at) => Read::Operands(at.index),
        Step::ReadAttr(at, how) => Read::Attr(at.index, program.storages.get(program.model, how)),
        Step::ReadAttrDict => Read::AttrDict,
        Step::ReadType(group) => Read::Type(field(group)),
        Step::ReadTypes(group) => Read::Types(field(group)),
        Step::CopyType(group, model) => Read::SameType(field(group), field(model)),
        Step::FixType(group, ty) => Read::FixedType(field(group), *ty),
        _ => ill_typed(),
    }
}

#[inline]
fn write<'a>(program: Program<'_>, step: &'a Step) -> Write<'a> {
    match step {
        Step::WriteText(text) => Write::Text(text),
        Step::WriteOperand(at) => Write::Operand(at.index),
        Step::WriteOperands(at) => Write::Operands(at.index),
        Step::WriteAttr(at, how) => Write::Attr(at.index, program.storages.get(program.model, how)),
        Step::WriteType(group) => Write::Type(field(group)),
        Step::WriteTypes(group) => Write::Types(field(group)),
        _ => ill_typed(),
    }
}

#[inline]
fn check(program: Program<'_>, cx: &Cx<'_>, op: Op, step: &Step) -> Result<()> {
    match step {
        Step::CheckOperand(at, test, fits) => {
            fields::check_operand(cx, op, at.index, &program.test(*test), fits)
        }
        Step::CheckResult(at, test, fits) => {
            fields::check_result(cx, op, at.index, &program.test(*test), fits)
        }
        Step::CheckAttr(at, test, fits) => {
            fields::check_attr(cx, op, at.index, &program.test(*test), fits)
        }
        Step::CheckSameType(group, model, spelt) => {
            steps::check_same_type(cx, op, field(group), field(model), spelt)
        }
        _ => ill_typed(),
    }
}

#[inline]
fn field(group: &Group) -> Field {
    match group {
        Group::Operand(at) => Field::Operand(at.index),
        Group::Result(at) => Field::Result(at.index),
    }
}
