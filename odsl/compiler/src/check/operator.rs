//! Operators other than arithmetic, and casts.

use super::Checker;
use super::arithmetic::{check_arithmetic, int, number_ty};
use super::expr::{
    check_as, check_boxed, check_expr, check_list, convert, expected_sort, not_a_value, unify,
};
use super::name::check_subject;
use super::pattern::check_pattern;
use super::scope::Scope;
use super::types::resolve_ty;
use crate::model::Ty;
use crate::model::plan::Comparison;
use crate::model::primitive::Primitive;
use crate::source::Span;
use crate::stage::Checked;
use crate::syntax::ast::{self, BinaryOp, ExprKind};
use crate::typed::{Among, Expr, Kind};

pub(super) fn check_binary<'a>(
    cx: &mut Checker<'a>,
    op: BinaryOp,
    left: &'a ast::Expr,
    right: &'a ast::Expr,
    span: Span,
    scope: &Scope<'a>,
    hint: Option<&Ty>,
) -> Checked<Expr> {
    let mut compare = |how| check_comparison(cx, how, left, right, scope);
    let condition = match op {
        BinaryOp::Equal => compare(Comparison::Equal)?,
        BinaryOp::NotEqual => compare(Comparison::NotEqual)?,
        BinaryOp::Less => compare(Comparison::Less)?,
        BinaryOp::LessEqual => compare(Comparison::LessEqual)?,
        BinaryOp::Greater => compare(Comparison::Greater)?,
        BinaryOp::GreaterEqual => compare(Comparison::GreaterEqual)?,
        BinaryOp::Where | BinaryOp::Named => return Err(not_a_value(cx, span)),
        BinaryOp::Implies | BinaryOp::Or | BinaryOp::And => {
            let [left, right] = [left, right].map(|side| check_boxed(cx, side, scope, &Ty::Bool));
            match op {
                BinaryOp::And => Kind::And(left?, right?),
                BinaryOp::Or => Kind::Or(left?, right?),
                _ => Kind::Or(Box::new(left?.wrapped(Kind::Not, Ty::Bool)), right?),
            }
        }
        BinaryOp::In => {
            let item = check_expr(cx, left, scope, None)?;
            let among = check_among(cx, &item.ty, item.span, right, scope)?;
            Kind::In(Box::new(item), Box::new(among))
        }
        BinaryOp::Is => {
            let subject = check_subject(cx, left, scope)?;
            let pattern = check_pattern(cx, right, scope, &subject.ty)?;
            Kind::Is(Box::new(subject), Box::new(pattern))
        }
        BinaryOp::OrElse => return check_or_else(cx, left, right, scope, hint),
        BinaryOp::Range | BinaryOp::RangeInclusive => {
            let from = check_as(cx, left, scope, &Ty::Int)?;
            let mut to = check_as(cx, right, scope, &Ty::Int)?;
            if op == BinaryOp::RangeInclusive {
                to = Kind::Primitive(Primitive::Add, vec![to, int(1, span)]).at(Ty::Int, span);
            }
            return Ok(Kind::Primitive(Primitive::Range, vec![from, to]).at(Ty::Int.list(), span));
        }
        BinaryOp::Concat => {
            let first = check_list(cx, left, scope, hint.map(Ty::item))?;
            let second = check_list(cx, right, scope, hint.or(Some(&first.ty)).map(Ty::item))?;
            let (lists, ty) = unify(cx, vec![first, second])?;
            return Ok(Kind::Primitive(Primitive::Concat, lists).at(ty, span));
        }
        _ => return check_arithmetic(cx, op, left, right, scope, hint),
    };
    Ok(condition.at(Ty::Bool, span))
}

/// The type of the left one is the hint for the right one.
pub(super) fn check_operands<'a>(
    cx: &mut Checker<'a>,
    left: &'a ast::Expr,
    right: &'a ast::Expr,
    scope: &Scope<'a>,
    hint: Option<&Ty>,
) -> Checked<(Expr, Expr)> {
    let first = check_expr(cx, left, scope, hint);
    // Elsewhere the case of an enum would be blamed for lacking its hint.
    if first.is_err() && cx.names.is_guessing() {
        check_expr(cx, right, scope, None)?;
    }
    let first = first?;
    let second = check_expr(cx, right, scope, Some(&first.ty))?;
    // What a number means depends on what it is used with.
    let is_open = matches!(left.kind, ExprKind::Int(_))
        && matches!(second.ty.content(), Ty::BigInt | Ty::Float | Ty::ApFloat);
    Ok((if is_open { check_expr(cx, left, scope, Some(&second.ty))? } else { first }, second))
}

fn check_comparison<'a>(
    cx: &mut Checker<'a>,
    how: Comparison,
    left: &'a ast::Expr,
    right: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<Kind> {
    let (first, second) = check_operands(cx, left, right, scope, None)?;
    let ty = match how {
        Comparison::Equal | Comparison::NotEqual => common_ty(cx, &first.ty, &second)?,
        _ => number_ty(&first.ty, &second.ty),
    };
    let first = Box::new(convert(cx, first, &ty)?);
    Ok(Kind::Compare(how, first, Box::new(convert(cx, second, &ty)?)))
}

/// The type in which `value` and something of type `other` are compared.
pub(super) fn common_ty(cx: &mut Checker, other: &Ty, value: &Expr) -> Checked<Ty> {
    other.join(&value.ty).ok_or_else(|| cx.mismatch(&value.ty, other, value.span))
}

/// The list or the range in which an `item`, written at `span`, is looked for.
pub(super) fn check_among<'a>(
    cx: &mut Checker<'a>,
    item: &Ty,
    span: Span,
    among: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<Among> {
    if let ExprKind::Binary(op @ (BinaryOp::Range | BinaryOp::RangeInclusive), from, to) =
        &among.kind
    {
        if !item.converts_to(&Ty::Int) {
            return Err(cx.mismatch(item, &Ty::Int, span));
        }
        let ty = number_ty(item, &Ty::Int);
        let from = check_as(cx, from, scope, &ty)?;
        let to = check_as(cx, to, scope, &ty)?;
        return Ok(Among::Range { from, to, is_inclusive: *op == BinaryOp::RangeInclusive });
    }
    let list = check_list(cx, among, scope, Some(item))?;
    match item.join(list.ty.item()) {
        Some(ty) => convert(cx, list, &ty.list()).map(Among::List),
        None => Err(cx.mismatch(&list.ty, &item.clone().list(), among.span)),
    }
}

fn check_or_else<'a>(
    cx: &mut Checker<'a>,
    left: &'a ast::Expr,
    right: &'a ast::Expr,
    scope: &Scope<'a>,
    hint: Option<&Ty>,
) -> Checked<Expr> {
    let optional = check_expr(cx, left, scope, hint)?;
    let Ty::Optional(content) = &optional.ty else {
        return Err(expected_sort(cx, "an optional", &optional.ty, left.span));
    };
    let fallback = check_expr(cx, right, scope, Some(content))?;
    let ty = common_ty(cx, content, &fallback)?;
    let fallback = Box::new(convert(cx, fallback, &ty)?);
    let optional = convert(cx, optional, &ty.content().clone().optional())?;
    Ok(optional.wrapped(|optional| Kind::OrElse(optional, fallback), ty))
}

/// `value as ty`: a conversion, or a question whose answer is an optional.
pub(super) fn check_cast<'a>(
    cx: &mut Checker<'a>,
    operand: &'a ast::Expr,
    ty: &ast::Ty,
    scope: &Scope<'a>,
) -> Checked<Expr> {
    let to = resolve_ty(cx, ty, scope)?;
    let value = check_expr(cx, operand, scope, Some(to.plain()))?;
    Ok(match (&value.ty, &to) {
        (Ty::Enum(_), Ty::Int) => value.converted(&to),
        (from, Ty::Enum(id)) if from.content().narrowed() == Ty::Int => {
            value.unwrapped().wrapped(|value| Kind::CaseOf(value, *id), to.clone().optional())
        }
        (from, Ty::Known(plain, known)) => {
            if !from.content().converts_to(plain) {
                return Err(cx.mismatch(from.content(), plain, operand.span));
            }
            value.wrapped(|value| Kind::Narrow(value, *known), to.clone().optional())
        }
        _ => convert(cx, value, &to)?.wrapped(Kind::Ascribe, to),
    })
}
