//! One form of an operand kind: its text, its payload and its code.

use super::{check_bounds, written_for};
use crate::check::Checker;
use crate::check::constant::{constant_int, docs_of};
use crate::check::scope::{Closure, Entity, Scope};
use crate::diagnostic::Diagnostic;
use crate::model::isa::{Family, Form, Ints, Notation, Shape};
use crate::source::Span;
use crate::stage::{Checked, Stage, Stop};
use crate::syntax::ast::{self, BinaryOp, ExprKind};

/// Codes stay far enough from the ends of `i64` that no sum of two overflows.
const MAX_CODE_BITS: u32 = 48;

pub(super) fn check_form<'a>(
    cx: &mut Checker<'a>,
    form: &'a ast::Form,
    family: Family,
    scope: &Scope<'a>,
) -> Checked<Form> {
    let shape = match &form.payload {
        Some(payload) => check_shape(cx, payload, family, scope)?,
        None => Shape::Text,
    };
    let name = &form.name.text;
    let before = match (&form.before, shape, family) {
        (Some(text), ..) => text.text.clone(),
        (_, Shape::Text, _) | (_, Shape::Ints(..), Family::Registers) => name.clone(),
        (_, Shape::Ints(..) | Shape::List { .. }, Family::Modifier) => format!("{name}:"),
        _ => String::new(),
    };
    let after = form.after.as_ref().map_or_else(String::new, |text| text.text.clone());
    if let Some(problem) = misspelling(&before, shape, &after) {
        return Err(bad_form(cx, form.span, problem));
    }
    let (base, is_reversed) = form_code(cx, form, shape, scope)?;
    Ok(Form {
        name: name.clone(),
        docs: docs_of(cx, &form.docs, scope),
        span: form.name.span,
        before,
        shape,
        after,
        base,
        is_reversed,
        is_alias: form.is_alias,
    })
}

fn check_shape<'a>(
    cx: &mut Checker<'a>,
    expr: &'a ast::Expr,
    family: Family,
    scope: &Scope<'a>,
) -> Checked<Shape> {
    let Closure { expr, scope } = written_for(cx, expr, scope);
    let notation = match family {
        Family::Registers => Notation::Register,
        Family::Operand | Family::Modifier => Notation::Decimal,
    };
    if let Some(value) = float(expr) {
        return Ok(Shape::Float(value));
    }
    let (callee, args) = match &expr.kind {
        ExprKind::Absent => return Ok(Shape::Absent),
        ExprKind::Binary(BinaryOp::Range | BinaryOp::RangeInclusive, ..) => {
            return Ok(Shape::Ints(check_ints(cx, expr, &scope)?, notation));
        }
        ExprKind::Call(callee, args) => (callee.path(), args.as_slice()),
        _ => match cx.callee(expr, &scope) {
            Some(Entity::OperandKind(id)) => return Ok(Shape::Nested(id)),
            _ if expr.path().is_some() => {
                return Err(cx.expected_item("an operand kind", expr, &scope));
            }
            _ => (None, &[][..]),
        },
    };
    let is_positional = args.iter().all(|arg| arg.name.is_none());
    match (callee.as_ref().filter(|_| is_positional).map(|it| it.text.as_str()), args) {
        (Some("hex"), [range]) => {
            Ok(Shape::Ints(check_ints(cx, &range.value, &scope)?, Notation::Hex))
        }
        (Some("multiples"), [step, range]) => {
            Ok(Shape::Ints(check_multiples(cx, &step.value, &range.value, &scope)?, notation))
        }
        (Some("list"), [count, item]) => list_shape(cx, &count.value, &item.value, &scope),
        (Some("literal"), [width]) => match constant_int(cx, &width.value, &scope)? {
            width @ (8 | 16 | 32) => Ok(Shape::Literal(width as u32)),
            _ => Err(bad_form(cx, width.value.span, "a literal has 8, 16 or 32 bits")),
        },
        _ => {
            let note = "a form holds a range, `hex(range)`, `multiples(step, range)`, \
                        `list(count, range)`, `literal(bits)`, a float, a kind or `absent`";
            let diagnostic = Diagnostic::error("bad-form", expr.span, "this is no payload");
            Err(cx.report(diagnostic.note(note)))
        }
    }
}

fn check_ints<'a>(cx: &mut Checker<'a>, range: &'a ast::Expr, scope: &Scope<'a>) -> Checked<Ints> {
    let (first, last) = check_bounds(cx, range, scope)?;
    let (first, last) = (check_small(cx, first, range.span)?, check_small(cx, last, range.span)?);
    Ok(Ints { first, last, step: 1 })
}

fn check_multiples<'a>(
    cx: &mut Checker<'a>,
    step: &'a ast::Expr,
    range: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<Ints> {
    let (span, step) = (step.span, constant_int(cx, step, scope)?);
    if step < 1 || step.count_ones() != 1 {
        return Err(bad_form(cx, span, "a step is a power of two"));
    }
    let (step, Ints { first, last, .. }) =
        (check_small(cx, step, span)?, check_ints(cx, range, scope)?);
    let (first, last) = ((first + step - 1) & -step, last & -step);
    match first <= last {
        true => Ok(Ints { first, last, step }),
        false => Err(cx.error("bad-range", range.span, format!("this has no multiple of {step}"))),
    }
}

fn list_shape<'a>(
    cx: &mut Checker<'a>,
    count: &'a ast::Expr,
    item: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<Shape> {
    let ((shortest, len), items) =
        (check_bounds(cx, count, scope)?, check_bounds(cx, item, scope)?);
    let Some(bits) = (1..=8).find(|bits| items == (0, (1 << bits) - 1)) else {
        return Err(bad_form(
            cx,
            item.span,
            "the items of a list are in `0..2` to `0..256`, \
                                             up to a power of two",
        ));
    };
    if shortest < 1 || len > (MAX_CODE_BITS / bits).into() {
        let message = format!("such a list has 1 to {} items", MAX_CODE_BITS / bits);
        return Err(bad_form(cx, count.span, &message));
    }
    Ok(Shape::List { shortest: shortest as usize, len: len as usize, bits })
}

/// The base of the code, and whether the payload is subtracted from it.
fn form_code<'a>(
    cx: &mut Checker<'a>,
    form: &'a ast::Form,
    shape: Shape,
    scope: &Scope<'a>,
) -> Checked<(i64, bool)> {
    let has_payload = matches!(shape, Shape::Ints(..) | Shape::List { .. } | Shape::Nested(_));
    let is_it = |expr: &ast::Expr| matches!(&expr.kind, ExprKind::Name(it) if it.text == "it");
    let Some(code) = &form.code else {
        let message = format!("`{}` needs a code, as in `= 1`", form.name.text);
        return has_payload.then_some((0, false)).ok_or_else(|| bad_form(cx, form.span, &message));
    };
    let (base, is_reversed) = match &code.kind {
        _ if !has_payload => (code, false),
        _ if is_it(code) => return Ok((0, false)),
        ExprKind::Binary(BinaryOp::Add, base, it) if is_it(it) => (&**base, false),
        ExprKind::Binary(BinaryOp::Subtract, base, it) if is_it(it) => (&**base, true),
        _ => return Err(bad_form(cx, code.span, "expected `it`, `base + it` or `base - it`")),
    };
    let value = constant_int(cx, base, scope)?;
    Ok((check_small(cx, value, base.span)?, is_reversed))
}

pub(super) fn check_small(cx: &mut Checker, value: i64, span: Span) -> Checked<i64> {
    if value.unsigned_abs() >> MAX_CODE_BITS == 0 {
        return Ok(value);
    }
    Err(cx.error("limit", span, format!("{value} has more than {MAX_CODE_BITS} bits")))
}

pub(super) fn bad_form(cx: &mut Checker, span: Span, message: &str) -> Stop {
    cx.error("bad-form", span, message.to_owned())
}

fn float(expr: &ast::Expr) -> Option<f64> {
    match &expr.kind {
        ExprKind::Float(value) if value.is_finite() => Some(*value),
        ExprKind::Negate(operand) => float(operand).map(|value| -value),
        _ => None,
    }
}

pub(super) fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '.')
}

pub(super) fn is_plain_text(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_graphic() || c == ' ')
        && !text.contains("//")
        && !text.contains("/*")
}

/// Why the printed form would not be read back.
fn misspelling(before: &str, shape: Shape, after: &str) -> Option<&'static str> {
    let runs_in = match shape {
        Shape::Text | Shape::Absent | Shape::List { .. } | Shape::Ints(_, Notation::Register) => {
            false
        }
        _ => before.ends_with(is_word_char),
    };
    Some(match shape {
        _ if !is_plain_text(before) || !is_plain_text(after) => {
            "assembly is printable ASCII, in which `//` and `/*` start comments"
        }
        Shape::Text if before.trim().is_empty() => "for a form with no text, write `absent`",
        Shape::Absent if !(before.is_empty() && after.is_empty()) => "`absent` takes no text",
        Shape::Ints(ints, Notation::Register) if ints.first < 0 || before.starts_with(' ') => {
            "a register is a prefix and a number that is not negative"
        }
        _ if runs_in || after.starts_with(is_word_char) => {
            "this text would run into its payload; put punctuation or a space between them"
        }
        _ => return None,
    })
}
