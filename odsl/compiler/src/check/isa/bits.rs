//! Bit fields: each bit of an instruction is given once, and each bit of an operand has a place.

use super::check_bounds;
use super::codes::CODE_WIDTH;
use super::kind::{kind_leaves, patterns};
use crate::check::Checker;
use crate::check::constant::{constant_int, docs_of};
use crate::check::scope::{Closure, Meaning, Scope};
use crate::diagnostic::Diagnostic;
use crate::model::isa::{BitField, Content, Instruction, Operand};
use crate::source::Span;
use crate::stage::{Checked, Stage, Stop, counted};
use crate::syntax::ast::{self, ExprKind, Ident};

const MAX_WIDTH: u32 = u128::BITS;

pub(super) fn check_width<'a>(
    cx: &mut Checker<'a>,
    width: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<u32> {
    let bits = u32::try_from(constant_int(cx, width, scope)?).ok();
    bits.filter(|bits| (8..=MAX_WIDTH).contains(bits) && bits % 8 == 0).ok_or_else(|| {
        bad_bits(cx, width.span, format!("a width is a multiple of 8, from 8 to {MAX_WIDTH}"))
    })
}

pub(super) fn check_bit_field<'a>(
    cx: &mut Checker<'a>,
    (name, docs): (&Ident, &ast::Docs),
    range: &'a ast::Expr,
    value: Option<&'a ast::Expr>,
    instruction: &Instruction,
    scope: &Scope<'a>,
) -> Checked<BitField> {
    let (first, last) = check_bounds(cx, range, scope)?;
    if first < 0 || last >= instruction.width.into() {
        let message = format!("the instruction has the bits 0..{}", instruction.width);
        return Err(bad_bits(cx, range.span, message));
    }
    let (at, len) = (first as u32, (last - first + 1) as u32);
    let operands = &instruction.operands;
    let content = match (value, position(operands, name)) {
        (Some(value), _) => check_content(cx, value, len, operands, scope)?,
        (None, Some(index)) => Content::Operand { index, from: 0 },
        (None, None) => {
            return Err(cx.reporter.unknown("operand", name, operands.iter().map(|it| &it.name)));
        }
    };
    if matches!(content, Content::Operand { from, .. } if from + len > CODE_WIDTH) {
        return Err(bad_bits(cx, range.span, format!("an operand has {CODE_WIDTH} bits at most")));
    }
    let docs = docs_of(cx, docs, scope);
    Ok(BitField { name: name.text.clone(), docs, span: name.span, at, len, content })
}

/// An operand, a slice of one, or a constant, for a field of `len` bits.
fn check_content<'a>(
    cx: &mut Checker<'a>,
    value: &'a ast::Expr,
    len: u32,
    operands: &[Operand],
    scope: &Scope<'a>,
) -> Checked<Content> {
    let operand = |expr: &ast::Expr| match &expr.kind {
        ExprKind::Name(name) => position(operands, name),
        _ => None,
    };
    let Closure { expr, scope } = scope.follow(value);
    let (index, from, to) = match &expr.kind {
        _ if let Some(index) = operand(expr) => return Ok(Content::Operand { index, from: 0 }),
        ExprKind::Index(base, bits) if let Some(index) = operand(base) => {
            let (first, last) = check_bounds(cx, bits, &scope)?;
            (index, first, last.saturating_add(1))
        }
        ExprKind::Slice { list, from, to } if let Some(index) = operand(list) => {
            let from = from.as_ref().map_or(Ok(0), |from| constant_int(cx, from, &scope))?;
            let end = Ok(from.saturating_add(len.into()));
            (index, from, to.as_ref().map_or(end, |to| constant_int(cx, to, &scope))?)
        }
        _ => {
            let value = constant_int(cx, expr, &scope)?;
            let bits = u64::try_from(value).ok().filter(|it| it.unbounded_shr(len) == 0);
            let message = || format!("{value} does not fit in {}", counted(len as usize, "bit"));
            return bits
                .map(Content::Fixed)
                .ok_or_else(|| bad_bits(cx, origin(expr, &scope), message()));
        }
    };
    if !(0..CODE_WIDTH.into()).contains(&from) || to.checked_sub(from) != Some(len.into()) {
        let message =
            format!("expected a slice of {}, as the field has", counted(len as usize, "bit"));
        return Err(bad_bits(cx, expr.span, message));
    }
    Ok(Content::Operand { index, from: from as u32 })
}

/// The fields are in the order of their lowest bits.
pub(super) fn check_coverage(cx: &mut Checker, instruction: &Instruction) -> Checked<()> {
    let (mut next, mut previous) = (0, None::<&BitField>);
    for field in &instruction.fields {
        if let Some(other) = previous.filter(|_| field.at < next) {
            let shared = bit_range(field.at, next.min(field.at + field.len));
            let message = format!("`{}` and `{}` overlap in {shared}", other.name, field.name);
            let diagnostic = Diagnostic::error("bad-bits", field.span, message);
            return Err(cx.report(diagnostic.label(other.span, "the other field")));
        }
        if field.at > next {
            return Err(unassigned(cx, instruction, next, field.at));
        }
        (next, previous) = (field.at + field.len, Some(field));
    }
    if next < instruction.width {
        return Err(unassigned(cx, instruction, next, instruction.width));
    }
    (0..instruction.operands.len()).try_for_each(|index| check_placed(cx, instruction, index))
}

fn unassigned(cx: &mut Checker, instruction: &Instruction, from: u32, to: u32) -> Stop {
    let encoding = &cx.model[instruction.encoding];
    let message = format!("no field of `{}` covers {}", encoding.name, bit_range(from, to));
    let help = format!("if they are unused, add `bits reserved: {from}..{to} = 0;`");
    let diagnostic = Diagnostic::error("bad-bits", instruction.span, message);
    cx.report(diagnostic.label(encoding.span, "the encoding").help(help))
}

/// Makes sure that every code of an operand can be got back from its fields.
fn check_placed(cx: &mut Checker, instruction: &Instruction, index: usize) -> Checked<()> {
    let operand = &instruction.operands[index];
    let (mut placed, mut highest) = (0_u64, None);
    for (field, from) in instruction.fields_of(index) {
        let bits = (field.mask() >> field.at << from) as u64;
        if placed & bits != 0 {
            let bit = (placed & bits).trailing_zeros();
            let message = format!("bit {bit} of `{}` is in two fields", operand.name);
            return Err(bad_bits(cx, field.span, message));
        }
        highest = if bits > placed { Some(field) } else { highest };
        placed |= bits;
    }
    let leaves = kind_leaves(cx, operand.kind, operand.span)?;
    let ends = leaves.iter().flat_map(|leaf| [leaf.codes.first, leaf.codes.last]);
    let magnitude = ends.map(|code| CODE_WIDTH - code.max(!code).leading_zeros()).max();
    let width = magnitude.unwrap_or(0) + u32::from(operand.is_signed);
    let room = CODE_WIDTH - placed.leading_zeros();
    let needed = patterns(&leaves).fold(0, |ones, pattern| ones | pattern.ones());
    let lost = needed & !placed & !u64::MAX.unbounded_shl(room);
    let (name, kind) = (&operand.name, &cx.model[operand.kind].name);
    let message = match highest {
        None if width > 0 => format!("no field holds `{name}`"),
        _ if width > room => {
            format!("`{name}` is too wide: `{kind}` needs {width} bits, and has room for {room}")
        }
        _ if lost != 0 => format!("no field holds bit {} of `{name}`", lost.trailing_zeros()),
        _ => return Ok(()),
    };
    let diagnostic = Diagnostic::error("bad-bits", operand.span, message);
    Err(cx.report(match highest {
        Some(field) => diagnostic.label(field.span, "its highest bits are here"),
        None => diagnostic,
    }))
}

fn bad_bits(cx: &mut Checker, span: Span, message: String) -> Stop {
    cx.error("bad-bits", span, message)
}

/// Where the value of `expr` was written, which for an argument is at the use of its class.
fn origin(expr: &ast::Expr, scope: &Scope) -> Span {
    match &expr.kind {
        ExprKind::Name(name) if let Some(Meaning::Argument(given, _)) = scope.get(&name.text) => {
            origin(given.expr, &given.scope)
        }
        _ => expr.span,
    }
}

fn position(operands: &[Operand], name: &Ident) -> Option<usize> {
    operands.iter().position(|operand| operand.name == name.text)
}

fn bit_range(from: u32, to: u32) -> String {
    if to == from + 1 { format!("bit {from}") } else { format!("bits {from}..{to}") }
}
