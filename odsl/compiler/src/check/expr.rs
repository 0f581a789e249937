//! Type-checks expressions.

use odsl_ir::DYNAMIC;

use super::Checker;
use super::arithmetic::check_negate;
use super::call::check_call;
use super::declared::check_declared;
use super::layout::layout_of;
use super::name::{check_dotted, check_name};
use super::operator::{check_binary, check_cast};
use super::pattern::check_pattern;
use super::scope::{Entity, Scope};
use super::stmt::{check_binding, check_stmts};
use super::types::{check_size, check_tuple};
use crate::diagnostic::Diagnostic;
use crate::model::plan::Each;
use crate::model::primitive::Primitive;
use crate::model::{Known, Ty, scalar_type};
use crate::source::Span;
use crate::stage::{Checked, Cost, LONGEST_CHAIN, Stage, Stop};
use crate::syntax::ast::{self, Applied, Clause, Dim, ExprKind, ShapedKind};
use crate::trace::Fact;
use crate::typed::{Expr, Kind, Literal};

/// `hint` settles what is ambiguous, such as a bare enum case. The result may have another type.
pub(super) fn check_expr<'a>(
    cx: &mut Checker<'a>,
    expr: &'a ast::Expr,
    scope: &Scope<'a>,
    hint: Option<&Ty>,
) -> Checked<Expr> {
    let hint = hint.map(Ty::content);
    cx.nested(expr.span, |cx| {
        if matches!(hint, Some(Ty::Known(plain, _)) if **plain == Ty::Type)
            && let Some(declared) = check_declared(cx, expr, scope)?
        {
            return Ok(declared);
        }
        let value = check_form_of(cx, expr, scope, hint)?;
        check_size(cx, &value.ty, expr.span).map(|()| Expr { span: expr.span, ..value })
    })
}

pub(super) fn check_as<'a>(
    cx: &mut Checker<'a>,
    expr: &'a ast::Expr,
    scope: &Scope<'a>,
    ty: &Ty,
) -> Checked<Expr> {
    let value = check_expr(cx, expr, scope, Some(ty))?;
    convert(cx, value, ty)
}

pub(super) fn check_boxed<'a>(
    cx: &mut Checker<'a>,
    expr: &'a ast::Expr,
    scope: &Scope<'a>,
    ty: &Ty,
) -> Checked<Box<Expr>> {
    check_as(cx, expr, scope, ty).map(Box::new)
}

/// Checks a value whose type the author has written down.
pub(super) fn check_ascribed<'a>(
    cx: &mut Checker<'a>,
    expr: &'a ast::Expr,
    scope: &Scope<'a>,
    ty: Ty,
) -> Checked<Expr> {
    Ok(check_as(cx, expr, scope, &ty)?.wrapped(Kind::Ascribe, ty))
}

/// Checks a value that stands in a pattern. There a type such as `index` hides a field.
pub(super) fn check_pinned<'a>(
    cx: &mut Checker<'a>,
    expr: &'a ast::Expr,
    scope: &Scope<'a>,
    hint: Option<&Ty>,
) -> Checked<Expr> {
    let given = scope.follow(expr);
    if let ExprKind::Name(name) = &given.expr.kind
        && hint.is_none_or(|hint| *hint.plain() == Ty::Type)
        && given.scope.get(&name.text).is_none()
        && let Some(ty) = scalar_type(&name.text)
        && !matches!(cx.item(&name.text, &given.scope), Some(Entity::Const(..)))
    {
        cx.env.trace.note(name.span, Fact::BuiltIn);
        return Ok(Literal::Scalar(ty).at(Ty::Type, expr.span));
    }
    check_expr(cx, expr, scope, hint)
}

/// `item` is a hint.
pub(super) fn check_list<'a>(
    cx: &mut Checker<'a>,
    expr: &'a ast::Expr,
    scope: &Scope<'a>,
    item: Option<&Ty>,
) -> Checked<Expr> {
    let hint = item.map(|item| item.clone().list());
    let value = check_expr(cx, expr, scope, hint.as_ref())?.unwrapped();
    match value.ty {
        Ty::List(_) => Ok(value),
        _ => Err(expected_sort(cx, "a list", &value.ty, expr.span)),
    }
}

/// Checks a value that gets a name, and so needs its whole type now.
pub(super) fn check_settled<'a>(
    cx: &mut Checker<'a>,
    expr: &'a ast::Expr,
    scope: &Scope<'a>,
    hint: Option<&Ty>,
) -> Checked<Expr> {
    let value = check_expr(cx, expr, scope, hint)?;
    match hint {
        _ if !value.ty.has(&Ty::Never) => Ok(value),
        Some(ty) if value.ty.converts_to(ty) => Ok(value.converted(ty)),
        _ => {
            let message = format!("the type {} is incomplete", cx.model.show(&value.ty));
            let help = "say which it is, as in `[] as [int]`";
            Err(cx.report(Diagnostic::error("type-mismatch", expr.span, message).help(help)))
        }
    }
}

fn check_form_of<'a>(
    cx: &mut Checker<'a>,
    expr: &'a ast::Expr,
    scope: &Scope<'a>,
    hint: Option<&Ty>,
) -> Checked<Expr> {
    let (span, item_hint) = (expr.span, hint.map(Ty::item));
    Ok(match &expr.kind {
        ExprKind::Bool(value) => Literal::Bool(*value).at(Ty::Bool, span),
        ExprKind::Int(value) if matches!(hint, Some(Ty::Float | Ty::ApFloat)) => {
            Literal::Float(*value as f64).at(Ty::Float, span)
        }
        ExprKind::Int(bits @ ..0) if hint == Some(&Ty::BigInt) => {
            Kind::Primitive(Primitive::Unsigned, vec![Literal::Int(*bits).at(Ty::Int, span)])
                .at(Ty::BigInt, span)
        }
        ExprKind::Int(value) => Literal::Int(*value).at(Ty::Int, span),
        ExprKind::Float(value) => Literal::Float(*value).at(Ty::Float, span),
        ExprKind::Text(text) => check_text(cx, text, scope)?,
        ExprKind::Absent => Literal::Absent.at(Ty::Never.optional(), span),
        ExprKind::Unknown => Literal::Int(DYNAMIC).at(Ty::Int, span),
        ExprKind::Name(name) => check_name(cx, name, span, scope, hint)?,
        ExprKind::Member(base, name) => check_dotted(cx, expr, base, name, scope, hint)?,
        ExprKind::Defined(..) => check_call(cx, expr, &[], span, scope, hint)?,
        ExprKind::Call(callee, args) => check_call(cx, callee, args, span, scope, hint)?,
        ExprKind::AffineMap(text) => match cx.env.ctx.parse_attr(text) {
            Ok(_) => Literal::Map(text.clone()).at(Ty::Map, span),
            Err(error) => return Err(cx.error("bad-literal", span, error.message().to_owned())),
        },
        ExprKind::Shaped { kind, dims, element } => {
            check_shaped(cx, *kind, dims.as_deref(), element, span, scope)?
        }
        ExprKind::Applied(Applied::Complex, part) => {
            Kind::Primitive(Primitive::ComplexType, vec![check_as(cx, part, scope, &Ty::Type)?])
                .at(Ty::Type, span)
        }
        ExprKind::Wildcard | ExprKind::Applied(..) => return Err(not_a_value(cx, span)),
        ExprKind::List(items) => {
            let items = items.iter().map(|item| check_expr(cx, item, scope, item_hint));
            let items = items.collect::<Checked<_>>()?;
            let (items, ty) = unify(cx, items)?;
            Kind::List(items).at(ty.list(), span)
        }
        ExprKind::Tuple(items) if items.is_empty() => Literal::Unit.at(Ty::Unit, span),
        ExprKind::Tuple(items) => {
            check_tuple(cx, items.len(), span)?;
            let hint = |position| {
                if let Some(Ty::Tuple(hints)) = hint { hints.get(position) } else { None }
            };
            let items =
                items.iter().enumerate().map(|(at, item)| check_expr(cx, item, scope, hint(at)));
            let items: Vec<_> = items.collect::<Checked<_>>()?;
            let ty = Ty::Tuple(items.iter().map(|item| item.ty.clone()).collect());
            Kind::Tuple(items).at(ty, span)
        }
        ExprKind::Comprehension { value, clauses } => {
            check_comprehension(cx, Each::Map, value, clauses, scope, item_hint)?
        }
        ExprKind::Fold { name, start, binding, list, step } => {
            let start = Box::new(check_settled(cx, start, scope, hint)?);
            let (total, inner) = cx.local(&name.text, start.ty.clone(), scope);
            let list = Box::new(check_list(cx, list, scope, None)?);
            let (binding, inner) = check_binding(cx, binding, list.ty.item(), &inner)?;
            let (step, ty) = (check_boxed(cx, step, &inner, &start.ty)?, start.ty.clone());
            Kind::Fold { total, start, binding, list, step }.at(ty, span)
        }
        ExprKind::Index(list, position) => {
            let list = check_list(cx, list, scope, hint)?;
            let ty = list.ty.item().clone();
            Kind::Index(Box::new(list), check_boxed(cx, position, scope, &Ty::Int)?).at(ty, span)
        }
        ExprKind::Slice { list, from, to } => {
            let list = Box::new(check_expr(cx, list, scope, hint)?.unwrapped());
            if !matches!(list.ty, Ty::List(_) | Ty::Str) {
                return Err(expected_sort(cx, "a list or a string", &list.ty, list.span));
            }
            let [from, to] =
                [from, to].map(|it| it.as_ref().map(|it| check_boxed(cx, it, scope, &Ty::Int)));
            let ty = list.ty.clone();
            Kind::Slice { list, from: from.transpose()?, to: to.transpose()? }.at(ty, span)
        }
        ExprKind::Not(operand) => {
            Kind::Not(check_boxed(cx, operand, scope, &Ty::Bool)?).at(Ty::Bool, span)
        }
        ExprKind::Negate(operand) => check_negate(cx, operand, scope, hint)?,
        ExprKind::Binary(op, left, right) => check_binary(cx, *op, left, right, span, scope, hint)?,
        ExprKind::Cast(value, ty) => check_cast(cx, value, ty, scope)?,
        ExprKind::If { condition, then, otherwise } => {
            let condition = check_boxed(cx, condition, scope, &Ty::Bool)?;
            let (values, ty) =
                check_arms(cx, [then].into_iter().chain(otherwise).map(|it| &**it), scope, hint)?;
            if otherwise.is_none() && ty != Ty::Unit && condition.as_bool() != Some(true) {
                let message = "an `if` that gives a value needs an `else`";
                return Err(cx.error("type-mismatch", then.span, message.into()));
            }
            let mut values = values.into_iter().map(Box::new);
            let then = values.next().expect("each arm has a value");
            Kind::If { condition, then, otherwise: values.next() }.at(ty, span)
        }
        ExprKind::Match { subject, arms } => {
            let subject = check_expr(cx, subject, scope, None)?;
            let patterns = arms.iter().map(|arm| check_pattern(cx, &arm.0, scope, &subject.ty));
            let patterns: Vec<_> = patterns.collect::<Checked<_>>()?;
            let (values, ty) = check_arms(cx, arms.iter().map(|arm| &arm.1), scope, hint)?;
            Kind::Match(Box::new(subject), patterns.into_iter().zip(values).collect()).at(ty, span)
        }
        ExprKind::Block { stmts, tail } => {
            let (stmts, scope) = check_stmts(cx, stmts, scope);
            let tail = tail.as_ref().map(|tail| check_expr(cx, tail, &scope, hint)).transpose()?;
            let ty = tail.as_ref().map_or(Ty::Unit, |tail| tail.ty.clone());
            Kind::Block(stmts, tail.map(Box::new)).at(ty, span)
        }
        ExprKind::Build { arguments, types, stmts } => {
            let types = check_boxed(cx, types, scope, &Ty::Type.list())?;
            let (arguments, scope) = cx.local(&arguments.text, Ty::Term.list(), scope);
            Kind::Build { arguments, types, stmts: check_stmts(cx, stmts, &scope).0 }
                .at(Ty::Body, span)
        }
    })
}

pub(super) fn check_text<'a>(
    cx: &mut Checker<'a>,
    text: &'a ast::Text,
    scope: &Scope<'a>,
) -> Checked<Expr> {
    let pieces = text.pieces.iter().map(|piece| match piece {
        ast::Piece::Text(plain) => Ok(Literal::Str(plain.clone()).at(Ty::Str, text.span)),
        ast::Piece::Hole(expr) => check_expr(cx, expr, scope, None),
    });
    Ok(Kind::Text(pieces.collect::<Checked<_>>()?).at(Ty::Str, text.span))
}

fn check_shaped<'a>(
    cx: &mut Checker<'a>,
    kind: ShapedKind,
    dims: Option<&'a [Dim]>,
    element: &'a ast::Expr,
    span: Span,
    scope: &Scope<'a>,
) -> Checked<Expr> {
    let mut size = |dim: &'a Dim| match dim {
        Dim::Rest(None, span) => Err(not_a_value(cx, *span)),
        Dim::Rest(Some(sizes), _) => check_as(cx, sizes, scope, &Ty::Int.list()),
        Dim::One(size) => check_as(cx, size, scope, &Ty::Int),
    };
    let dims = dims.map(|dims| dims.iter().map(&mut size).collect::<Checked<_>>()).transpose()?;
    let element = check_pinned(cx, element, scope, Some(&Ty::Type))?;
    let element = Box::new(convert(cx, element, &Ty::Type)?);
    if kind == ShapedKind::Vector && dims.is_none() {
        return Err(cx.error("bad-literal", span, "a vector always has a rank".into()));
    }
    Ok(Kind::Shaped { kind, dims, element }.at(Ty::Type, span))
}

/// The list of `value`s, or whether all or any of them hold.
pub(super) fn check_comprehension<'a>(
    cx: &mut Checker<'a>,
    how: Each,
    value: &'a ast::Expr,
    clauses: &'a [Clause],
    scope: &Scope<'a>,
    hint: Option<&Ty>,
) -> Checked<Expr> {
    let Some((Clause::For(binding, list), mut rest)) = clauses.split_first() else {
        return match how {
            Each::Map => check_expr(cx, value, scope, hint),
            _ => check_as(cx, value, scope, &Ty::Bool),
        };
    };
    let list = Box::new(check_list(cx, list, scope, None)?);
    let (binding, scope) = check_binding(cx, binding, list.ty.item(), scope)?;
    let mut filters = Vec::new();
    while let Some((Clause::If(condition), after)) = rest.split_first() {
        filters.push(check_as(cx, condition, &scope, &Ty::Bool)?);
        rest = after;
    }
    let body =
        cx.nested(list.span, |cx| check_comprehension(cx, how, value, rest, &scope, hint))?;
    let (span, item) = (body.span, body.ty.clone());
    let each = Kind::Each { how, binding, list, filters, body: Box::new(body) };
    Ok(match how {
        Each::Map if rest.is_empty() => each.at(item.list(), span),
        Each::Map => Kind::Primitive(Primitive::Flatten, vec![each.at(item.clone().list(), span)])
            .at(item, span),
        _ => each.at(Ty::Bool, span),
    })
}

/// The values of an `if` or a `match`, and their one type.
fn check_arms<'a>(
    cx: &mut Checker<'a>,
    arms: impl Iterator<Item = &'a ast::Expr>,
    scope: &Scope<'a>,
    hint: Option<&Ty>,
) -> Checked<(Vec<Expr>, Ty)> {
    let mut values: Vec<Expr> = Vec::new();
    for arm in arms {
        let hint = hint.or(values.first().map(|first| &first.ty));
        values.push(check_expr(cx, arm, scope, hint)?);
    }
    if let Some(first) = values.first() {
        cx.charge(first.span, Cost::chain(values.len().min(LONGEST_CHAIN)))?;
    }
    unify(cx, values)
}

pub(super) fn convert(cx: &mut Checker, value: Expr, to: &Ty) -> Checked<Expr> {
    if let (Ty::Known(_, Known::Definition(id)), &Ty::Known(_, wanted @ Known::Trait(interface))) =
        (&value.ty, to)
        && layout_of(cx, *id)?.traits.contains(&interface)
    {
        return Ok(value
            .wrapped(|value| Kind::Narrow(value, wanted), to.clone().optional())
            .unwrapped());
    }
    expect_ty(cx, &value, to).map(|()| value.converted(to))
}

pub(super) fn expect_ty(cx: &mut Checker, value: &Expr, to: &Ty) -> Checked<()> {
    if value.ty.converts_to(to) { Ok(()) } else { Err(cx.mismatch(&value.ty, to, value.span)) }
}

/// Converts the values to one type.
pub(super) fn unify(cx: &mut Checker, values: Vec<Expr>) -> Checked<(Vec<Expr>, Ty)> {
    let mut common = Ty::Never;
    for value in &values {
        common =
            common.join(&value.ty).ok_or_else(|| cx.mismatch(&value.ty, &common, value.span))?;
    }
    let values = values.into_iter().map(|value| convert(cx, value, &common));
    Ok((values.collect::<Checked<_>>()?, common))
}

/// `sort` has its article.
pub(super) fn expected_sort(cx: &mut Checker, sort: &str, found: &Ty, span: Span) -> Stop {
    let message = format!("expected {sort}, found {}", cx.model.show(found));
    cx.error("type-mismatch", span, message)
}

pub(super) fn not_a_value(cx: &mut Checker, span: Span) -> Stop {
    let message = format!("`{}` is a pattern, but a value is needed here", cx.spell(span));
    cx.error("wrong-kind", span, message)
}
