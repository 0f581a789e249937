//! What is worked out while items are declared: loops, constants, and text with values in it.

use odsl_ir::Datum;

use super::Checker;
use super::expr::{check_as, check_list, check_text};
use super::field::check_patterns;
use super::scope::{Closure, Entity, Meaning, Scope};
use super::stmt::bind_constants;
use crate::diagnostic::Diagnostic;
use crate::model::{Docs, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage, Stop};
use crate::syntax::ast::{self, ExprKind, Ident};
use crate::typed::{Expr, Kind, Literal};

/// How many turns all loops over items may take together.
const MAX_TURNS: usize = 100_000;

/// One scope for each turn of a loop.
pub(super) fn loop_scopes<'a>(
    cx: &mut Checker<'a>,
    binding: &'a ast::Binding,
    list: &'a ast::Expr,
    scope: &Scope<'a>,
    turns: &mut usize,
) -> Checked<Vec<Scope<'a>>> {
    let mut count = |cx: &mut Checker<'a>, more: usize| {
        if *turns > MAX_TURNS {
            return Err(Stop::Reported);
        }
        *turns += more;
        let message = || format!("loops go past the limit of {MAX_TURNS} turns");
        (*turns <= MAX_TURNS).then_some(()).ok_or_else(|| cx.error("limit", list.span, message()))
    };
    // The items of a written list stay expressions, so they can be patterns and names too.
    let mut written = scope.follow(list);
    if let Some(Entity::Const(_, None, value)) = cx.entity(written.expr, &written.scope) {
        written = value;
    }
    if let ExprKind::List(items) = &written.expr.kind {
        count(cx, items.len())?;
        let items = items.iter().map(|item| written.scope.follow(item));
        return items.map(|item| bind_written(cx, binding, item, scope)).collect();
    }
    let list = check_list(cx, list, scope, None)?;
    let Datum::List(items) = evaluate(cx, &list)? else { return Ok(Vec::new()) };
    count(cx, items.len())?;
    let bind = |item| {
        let value = literal_of(cx, item, list.ty.item(), list.span)?;
        bind_constants(cx, binding, value, scope)
    };
    items.iter().map(bind).collect()
}

fn bind_written<'a>(
    cx: &mut Checker<'a>,
    binding: &'a ast::Binding,
    item: Closure<'a>,
    scope: &Scope<'a>,
) -> Checked<Scope<'a>> {
    match (binding, &item.expr.kind) {
        (ast::Binding::Name(name), _) => Ok(scope.with(&name.text, Meaning::Argument(item, None))),
        (ast::Binding::Tuple(names, _), ExprKind::Tuple(parts)) if names.len() == parts.len() => {
            names.iter().zip(parts).try_fold(scope.clone(), |scope, (name, part)| {
                bind_written(cx, name, item.scope.follow(part), &scope)
            })
        }
        (ast::Binding::Tuple(names, _), _) => {
            let message = format!("expected a tuple of {}", names.len());
            Err(cx.error("type-mismatch", item.expr.span, message))
        }
    }
}

/// Works out `value` now, by lowering it and running the plan.
fn evaluate(cx: &mut Checker, value: &Expr) -> Checked<Datum> {
    // A method of a type may read a `var`, which only its patterns say where to find.
    for layout in cx.layouts.take_unchecked_with_variables() {
        check_patterns(cx, &layout);
    }
    crate::lower::constant(cx.env, &cx.program, &mut cx.model, &mut cx.reporter, value)
}

pub(super) fn constant_as<'a>(
    cx: &mut Checker<'a>,
    expr: &'a ast::Expr,
    scope: &Scope<'a>,
    ty: &Ty,
) -> Checked<Datum> {
    check_as(cx, expr, scope, ty).and_then(|value| evaluate(cx, &value))
}

pub(super) fn constant_int<'a>(
    cx: &mut Checker<'a>,
    expr: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<i64> {
    match constant_as(cx, expr, scope, &Ty::Int)? {
        Datum::Int(value) => Ok(value),
        _ => unreachable!("the plan has type `int`"),
    }
}

/// `value`, of any type, as a message would show it.
pub(super) fn constant_str(cx: &mut Checker, value: Expr) -> Checked<String> {
    match evaluate(cx, &value.wrapped(|value| Kind::Text(vec![*value]), Ty::Str))? {
        Datum::Str(text) => Ok(text.to_string()),
        _ => unreachable!("the plan has type `str`"),
    }
}

pub(super) fn constant_text<'a>(
    cx: &mut Checker<'a>,
    text: &'a ast::Text,
    scope: &Scope<'a>,
) -> Checked<String> {
    match text.pieces.as_slice() {
        [ast::Piece::Text(plain)] => Ok(plain.clone()),
        _ => check_text(cx, text, scope).and_then(|text| constant_str(cx, text)),
    }
}

/// The expression that gives `value`.
fn literal_of(cx: &mut Checker, value: &Datum, ty: &Ty, span: Span) -> Checked<Expr> {
    let kind = match (value, ty) {
        (Datum::Bool(value), _) => Kind::Literal(Literal::Bool(*value)),
        (Datum::Int(value), Ty::Int | Ty::Enum(_)) => Kind::Literal(Literal::Int(*value)),
        (Datum::Str(text), Ty::Str) => Kind::Literal(Literal::Str(text.to_string())),
        (Datum::Type(it), Ty::Type) if it.is_int_or_index() || it.is_float() => {
            Kind::Literal(Literal::Scalar(*it))
        }
        (Datum::List(items), Ty::List(ty)) => Kind::List(
            items.iter().map(|item| literal_of(cx, item, ty, span)).collect::<Checked<_>>()?,
        ),
        (Datum::List(items), Ty::Tuple(types)) => {
            let items = items.iter().zip(types).map(|(item, ty)| literal_of(cx, item, ty, span));
            Kind::Tuple(items.collect::<Checked<_>>()?)
        }
        _ => {
            let message = format!("a loop cannot compute items of type {}", cx.model.show(ty));
            return Err(cx.report(
                Diagnostic::error("evaluation", span, message).help("write the list out"),
            ));
        }
    };
    Ok(kind.at(ty.clone(), span))
}

/// A doc comment, with each `${name}` of a loop or a class filled in.
pub(super) fn docs_of<'a>(cx: &mut Checker<'a>, lines: &ast::Docs, scope: &Scope<'a>) -> Docs {
    let fill = |line: &Ident| {
        let mut parts = line.text.split("${");
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            match part.split_once('}') {
                Some((name, rest)) if scope.get(name).is_some() => {
                    text += &spell_binding(cx, name, scope);
                    text += rest;
                }
                _ => text.extend(["${", part]),
            }
        }
        (text, line.span)
    };
    Docs(lines.iter().map(fill).collect())
}

fn spell_binding<'a>(cx: &mut Checker<'a>, name: &str, scope: &Scope<'a>) -> String {
    match scope.get(name).cloned() {
        Some(Meaning::Argument(given, _)) => {
            let Closure { expr, scope } = given.scope.follow(given.expr);
            match &expr.kind {
                ExprKind::Text(text) => constant_text(cx, text, &scope).unwrap_or_default(),
                ExprKind::Name(name) if scope.get(&name.text).is_some() => {
                    spell_binding(cx, &name.text, &scope)
                }
                _ => cx.spell(expr.span),
            }
        }
        Some(Meaning::Constant(value)) => constant_str(cx, value).unwrap_or_default(),
        _ => name.to_owned(),
    }
}
