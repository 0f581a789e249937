//! The operands and modifiers of an instruction, and the text that they stand in.

use odsl_ir::{Datum, FloatKind};

use super::form::{is_plain_text, is_word_char};
use super::kind::{Leaf, kind_leaves, read_alike, unreadable_number};
use crate::check::Checker;
use crate::check::constant::{constant_as, constant_int, docs_of};
use crate::check::scope::{Closure, Entity, Scope, application};
use crate::diagnostic::Diagnostic;
use crate::model::isa::{Family, ModifierDefault, Operand, OperandRole, Shape, Syntax};
use crate::model::{OperandKindId, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage, Stop};
use crate::syntax::ast::{self, ElementKind, ExprKind, Ident};
use crate::trace::Fact;

/// `kind` is `Kind` or `Kind(datatype)`. A default comes with whether it is shown.
pub(super) fn check_operand<'a>(
    cx: &mut Checker<'a>,
    (name, docs): (&Ident, &ast::Docs),
    role: OperandRole,
    kind: &'a ast::Expr,
    default: Option<(&'a ast::Expr, bool)>,
    scope: &Scope<'a>,
) -> Checked<Operand> {
    let Closure { expr: written, scope: outer } = scope.follow(kind);
    let (callee, args) = application(written);
    let Some(Entity::OperandKind(kind)) = cx.callee(callee, &outer) else {
        return Err(cx.expected_item("an operand kind", callee, &outer));
    };
    let data_type = match args {
        [] => None,
        [ast::Arg { name: None, value }] => match cx.callee(value, &outer) {
            Some(Entity::DataType(id)) => Some(id),
            _ => return Err(cx.expected_item("a data type", value, &outer)),
        },
        _ => return Err(bad_operand(cx, written.span, "a kind takes one data type, or none")),
    };
    let leaves = kind_leaves(cx, kind, written.span)?;
    let floats = data_type.and_then(|id| cx.model[id].floats).unwrap_or(FloatKind::F32);
    if let Some(problem) = unreadable_number(&leaves, floats) {
        let message = format!("as `{}`, {problem}", name.text);
        return Err(cx.error("ambiguous", written.span, message));
    }
    let is_modifier = cx.model[kind].family == Family::Modifier;
    if is_modifier != (role == OperandRole::Modifier) {
        let verb = if is_modifier { "is" } else { "is not" };
        let message = format!("`{}` {verb} declared as a modifier", cx.model[kind].name);
        return Err(bad_operand(cx, written.span, &message));
    }
    let default = default.map(|(value, is_shown)| {
        let (form, payload) = default_value(cx, kind, value, scope)?;
        Ok(ModifierDefault { form, payload, is_shown })
    });
    let default = default.transpose()?;
    let hidden = default.filter(|it| !it.is_shown).map(|it| it.form);
    let mut forms = cx.model[kind].forms.iter().enumerate();
    if let Some((_, form)) = forms.find(|(at, it)| it.shape == Shape::Absent && hidden != Some(*at))
    {
        let message =
            format!("`{}` has no text, so it must be a default that is not shown", form.name);
        return Err(bad_operand(cx, name.span, &message));
    }
    Ok(Operand {
        name: name.text.clone(),
        docs: docs_of(cx, docs, scope),
        span: name.span,
        role,
        kind,
        data_type,
        is_signed: leaves.iter().any(|leaf| leaf.codes.first < 0),
        default,
    })
}

/// The form and the payload that `value` stands for: a form's name, or a payload of the first.
fn default_value<'a>(
    cx: &mut Checker<'a>,
    kind: OperandKindId,
    value: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<(usize, i64)> {
    let mut forms = cx.model[kind].forms.iter().enumerate().filter(|(_, it)| !it.is_alias);
    let written = scope.follow(value).expr;
    cx.env.trace.note(written.span, Fact::LookedUpIn(cx.model[kind].span));
    if let ExprKind::Name(name) = &written.kind
        && let Some((position, _)) = forms.clone().find(|(_, form)| {
            form.name == name.text && matches!(form.shape, Shape::Text | Shape::Absent)
        })
    {
        return Ok((position, 0));
    }
    let (position, form) = forms.next().expect("a checked kind has a form");
    let payload = match form.shape {
        Shape::Ints(ints, _) => {
            Some(constant_int(cx, value, scope)?).filter(|&it| ints.contains(it))
        }
        Shape::List { len, bits, .. } => match constant_as(cx, value, scope, &Ty::Int.list())? {
            Datum::List(items) if items.len() == len => packed(&items, bits),
            _ => None,
        },
        _ => None,
    };
    payload.map(|payload| (position, payload)).ok_or_else(|| {
        let message = format!("this is no value of `{}`", cx.model[kind].name);
        let note = "a default is the name of a form without a payload, or a payload of the first";
        cx.report(Diagnostic::error("bad-operand", value.span, message).note(note))
    })
}

/// The text between the mnemonic and the modifiers. Without a format, commas divide the operands.
pub(super) fn operand_syntax<'a>(
    cx: &mut Checker<'a>,
    operands: &[Operand],
    format: Option<(&'a [ast::Element], Span)>,
) -> Checked<Vec<Syntax>> {
    let plain = (0..operands.len()).filter(|&it| operands[it].role != OperandRole::Modifier);
    let mut missing: Vec<_> = plain.collect();
    let Some((elements, span)) = format else {
        let pieces =
            missing.iter().flat_map(|&it| [Syntax::Text(", ".into()), Syntax::Operand(it)]);
        return Ok(pieces.skip(1).collect());
    };
    let mut pieces = Vec::new();
    for element in elements {
        let piece = match &element.kind {
            ElementKind::Literal(text) if !element.anchor && is_plain_text(text) => {
                Syntax::Text(if text == "," { ", " } else { text }.to_owned())
            }
            ElementKind::Variable(name) if !element.anchor => {
                let found = missing.iter().position(|&it| operands[it].name == name.text);
                let message = format!("`{}` is no operand that is yet to be written", name.text);
                let found = found.ok_or_else(|| cx.error("bad-syntax", name.span, message))?;
                Syntax::Operand(missing.remove(found))
            }
            _ => {
                let message = "the syntax of an instruction is ASCII literals and `$operands`";
                return Err(cx.error("bad-syntax", element.span, message.into()));
            }
        };
        if let Some(previous) = pieces.last()
            && run_together(cx, operands, previous, &piece)?
        {
            let message = "this would be read as part of what stands before it";
            let diagnostic = Diagnostic::error("ambiguous", element.span, message);
            return Err(cx.report(diagnostic.help("put punctuation such as `\",\"` between them")));
        }
        pieces.push(piece);
    }
    if let Some(&index) = missing.first() {
        let message = format!("this syntax leaves out `{}`", operands[index].name);
        return Err(cx.error("bad-syntax", span, message));
    }
    Ok(pieces)
}

fn run_together(
    cx: &mut Checker,
    operands: &[Operand],
    first: &Syntax,
    next: &Syntax,
) -> Checked<bool> {
    Ok(match (first, next) {
        (Syntax::Operand(_), Syntax::Operand(_)) => true,
        (Syntax::Text(text), Syntax::Operand(_)) => text.is_empty() || text.ends_with(is_word_char),
        (Syntax::Text(text), Syntax::Text(next)) => {
            text.ends_with(is_word_char) && next.starts_with(is_word_char)
        }
        (Syntax::Operand(index), Syntax::Text(text)) => {
            let is_operator = |c| "+-*/%&|^<>".contains(c);
            let leaves = kind_leaves(cx, operands[*index].kind, operands[*index].span)?;
            let continues = text.trim().is_empty() || text.trim().starts_with(is_operator);
            text.starts_with(is_word_char) || (continues && leaves.iter().any(Leaf::is_number))
        }
    })
}

/// Refuses modifiers that could be taken for each other, and literals of two sizes.
pub(super) fn check_operand_pairs(cx: &mut Checker, operands: &[Operand]) -> Checked<()> {
    let literal = |leaves: &[Leaf]| {
        leaves.iter().map(|leaf| leaf.shape).find(|shape| matches!(shape, Shape::Literal(_)))
    };
    for (position, operand) in operands.iter().enumerate() {
        let own = kind_leaves(cx, operand.kind, operand.span)?;
        for earlier in &operands[..position] {
            cx.nested(operand.span, |_| Ok(()))?;
            let other = kind_leaves(cx, earlier.kind, earlier.span)?;
            let may_be_skipped = earlier.default.is_some() && operand.role == earlier.role;
            let problem = match (literal(&own), literal(&other)) {
                (Some(one), Some(another)) if one != another => "have literals of two sizes",
                _ if may_be_skipped && read_alike(&own, &other) => "can be written alike",
                _ => continue,
            };
            let message = format!("`{}` and `{}` {problem}", earlier.name, operand.name);
            let diagnostic = Diagnostic::error("ambiguous", operand.span, message);
            return Err(cx.report(diagnostic.label(earlier.span, "the other")));
        }
    }
    Ok(())
}

pub(super) fn bad_operand(cx: &mut Checker, span: Span, message: &str) -> Stop {
    cx.error("bad-operand", span, message.to_owned())
}

/// The payload of a list, if each item fits `bits`.
fn packed(items: &[Datum], bits: u32) -> Option<i64> {
    items.iter().rev().try_fold(0, |payload, item| match item {
        Datum::Int(item) if item >> bits == 0 => Some(payload << bits | item),
        _ => None,
    })
}
