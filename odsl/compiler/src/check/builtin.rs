//! Calls of built-in functions, which are rows of the table of primitives but for a few.

use super::Checker;
use super::construct::{call_constant, call_splice, call_update};
use super::describe::describe;
use super::expr::{check_as, check_boxed, check_comprehension, check_expr, convert, expected_sort};
use super::name::check_subject;
use super::overlay::unless_open;
use super::scope::Scope;
use crate::model::Ty;
use crate::model::plan::Each;
use crate::model::primitive::{self, Generics, PRIMITIVES, Primitive};
use crate::source::Span;
use crate::stage::{Checked, Stage, counted, listing};
use crate::syntax::ast::{self, Arg, ExprKind, Ident};
use crate::typed::{Binding, Expr, Kind, Literal, Read};

/// The functions that the checker itself knows.
pub(crate) const SPECIAL: [&str; 8] =
    ["all", "any", "assumed", "describe", "has", "is_empty", "splice", "update"];

pub(super) fn call_builtin<'a>(
    cx: &mut Checker<'a>,
    name: &Ident,
    args: &'a [Arg],
    span: Span,
    scope: &Scope<'a>,
    hint: Option<&Ty>,
) -> Checked<Expr> {
    let rows: Vec<_> = PRIMITIVES.iter().filter(|row| row.name == Some(&name.text)).collect();
    if rows.is_empty() && !SPECIAL.contains(&name.text.as_str()) {
        let mut known: Vec<_> = builtin_names().map(str::to_owned).collect();
        known.extend(cx.method_names(scope));
        return Err(cx.unknown_member("function or constraint", name, scope, known));
    }
    match name.text.as_str() {
        "constant" => return call_constant(cx, args, span, scope),
        "splice" => return call_splice(cx, args, span, scope),
        "update" => return call_update(cx, args, span, scope),
        _ => {}
    }
    let count = rows.first().map_or(1, |row| row.params.len());
    if args.len() != count || args.iter().any(|arg| arg.name.is_some()) {
        let message = format!("`{}` takes {}", name.text, counted(count, "unnamed argument"));
        return Err(cx.error("arguments", span, message));
    }
    let first = &args[0].value;
    match (name.text.as_str(), rows.as_slice()) {
        ("has", _) => {
            let value = check_expr(cx, first, scope, None)?;
            match value.ty {
                Ty::Optional(_) => Ok(value.wrapped(Kind::Has, Ty::Bool)),
                _ => Err(expected_sort(cx, "an optional", &value.ty, first.span)),
            }
        }
        ("assumed", _) => {
            let condition = unless_open(cx, |cx| check_as(cx, first, scope, &Ty::Bool))?;
            Ok(condition.unwrap_or(Literal::Bool(true).at(Ty::Bool, span)))
        }
        ("describe", _) => Ok(Literal::Str(describe(cx, first, scope)).at(Ty::Str, span)),
        ("is_empty", _) => {
            let mut value = check_expr(cx, first, scope, Some(&Ty::Region))?.unwrapped();
            if !matches!(value.ty, Ty::List(_)) {
                value = convert(cx, value, &Ty::Region)?;
            }
            Ok(value.wrapped(Kind::IsEmpty, Ty::Bool))
        }
        ("all", _) => call_quantifier(cx, Each::All, first, scope),
        ("any", _) => call_quantifier(cx, Each::Any, first, scope),
        ("type", _) => call_type(cx, first, scope),
        (_, [row]) => call_row(cx, row, None, args, scope, hint),
        _ => {
            let hint = Some(Generics::default().instantiate(rows[0].params[0]))
                .filter(|it| *it == Ty::Float);
            let value = check_expr(cx, first, scope, hint.as_ref())?;
            let takes = |row: &primitive::Row| {
                let mut generics = Generics::default();
                generics.widen(row.params[0], &value.ty);
                generics.instantiate(row.params[0])
            };
            let exact = rows.iter().find(|row| *value.ty.content() == takes(row));
            let Some(row) =
                exact.or_else(|| rows.iter().find(|row| value.ty.converts_to(&takes(row))))
            else {
                let types: Vec<_> = rows.iter().map(|row| cx.model.show(&takes(row))).collect();
                return Err(expected_sort(cx, &listing(&types, "or"), &value.ty, first.span));
            };
            call_row(cx, row, Some(value), args, scope, hint.as_ref())
        }
    }
}

fn call_quantifier<'a>(
    cx: &mut Checker<'a>,
    how: Each,
    arg: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<Expr> {
    if let ExprKind::Comprehension { value, clauses } = &arg.kind {
        return check_comprehension(cx, how, value, clauses, scope, None);
    }
    let list = check_boxed(cx, arg, scope, &Ty::Bool.list())?;
    let (item, _) = cx.local("holds", Ty::Bool, scope);
    let body = Box::new(Read::Local(item.id).at(Ty::Bool, arg.span));
    Ok(Kind::Each { how, binding: Binding::Name(item), list, filters: Vec::new(), body }
        .at(Ty::Bool, arg.span))
}

fn call_type<'a>(cx: &mut Checker<'a>, arg: &'a ast::Expr, scope: &Scope<'a>) -> Checked<Expr> {
    let value = check_subject(cx, arg, scope)?;
    let mut inner = &value.ty;
    while inner.item() != inner {
        inner = inner.item();
    }
    let ty = match inner.plain() {
        Ty::Attr if !matches!(value.ty, Ty::List(_)) => {
            let attr = convert(cx, value, &Ty::Attr)?;
            return Ok(
                Kind::Primitive(Primitive::AttrType, vec![attr]).at(Ty::Type.optional(), arg.span)
            );
        }
        Ty::Term if value.ty != Ty::Term => Ty::Type.list(),
        Ty::Term => Ty::Type,
        Ty::Value | Ty::Type => value.ty.with_values_as(&Ty::Type),
        _ => return Err(cx.mismatch(&value.ty, &Ty::Value, arg.span)),
    };
    convert(cx, value, &ty)
}

/// `first` is the first argument, if that has been checked.
fn call_row<'a>(
    cx: &mut Checker<'a>,
    row: &primitive::Row,
    mut first: Option<Expr>,
    args: &'a [Arg],
    scope: &Scope<'a>,
    hint: Option<&Ty>,
) -> Checked<Expr> {
    let (mut generics, mut hinted) = (Generics::default(), Generics::default());
    if let Some(hint) = hint {
        hinted.widen(row.result, hint);
    }
    let mut values = Vec::new();
    for (&sort, arg) in row.params.iter().zip(args) {
        let settled = [&generics, &hinted].map(|types| types.instantiate(sort));
        let hint = settled.iter().find(|ty| !ty.has(&Ty::Never));
        let value = first.take().map_or_else(|| check_expr(cx, &arg.value, scope, hint), Ok)?;
        generics.widen(sort, &value.ty);
        values.push(value);
    }
    let values = values
        .into_iter()
        .zip(row.params)
        .map(|(value, &sort)| convert(cx, value, &generics.instantiate(sort)));
    let call = Kind::Primitive(row.primitive, values.collect::<Checked<_>>()?);
    Ok(call.at(generics.instantiate(row.result), args[0].value.span))
}

pub(super) fn builtin_names() -> impl Iterator<Item = &'static str> {
    PRIMITIVES.iter().filter_map(|row| row.name).chain(SPECIAL)
}
