//! The expressions that loop or choose.

use super::Lowering;
use super::coerce::{coerce, common_ty, unify};
use super::expr::{Want, lower_as, lower_expr, lower_for, shown};
use super::pattern::test;
use super::stmt::{bind_value, emit_for};
use crate::model::Ty;
use crate::model::plan::{Each, Expr, Stmt, Typed};
use crate::source::Span;
use crate::stage::{Checked, LONGEST_CHAIN, Stage};
use crate::typed::{self, Binding, Pattern};

pub(super) fn lower_each(
    cx: &mut Lowering,
    how: Each,
    binding: &Binding,
    list: &typed::Expr,
    filters: &[typed::Expr],
    body: &typed::Expr,
    want: Want,
) -> Checked<Typed> {
    let mut items = lower_expr(cx, list)?;
    let stages = filters.iter().map(|filter| (Each::Filter, filter)).chain([(how, body)]);
    for (how, body) in stages {
        items = cx.each(how, binding.name(), items, |cx, item| {
            bind_value(cx, binding, item);
            lower_for(cx, body, want)
        })?;
    }
    Ok(items)
}

pub(super) fn lower_fold(
    cx: &mut Lowering,
    total: &typed::Local,
    start: &typed::Expr,
    binding: &Binding,
    list: &typed::Expr,
    step: &typed::Expr,
    want: Want,
) -> Checked<Typed> {
    let mut first = lower_for(cx, start, want)?;
    if first.ty.has(&Ty::Never) {
        let ty = start.ty.with_values_as(&cx.body.stand_in(want));
        first = coerce(cx, first, &ty, start.span)?.of(ty);
    }
    let ty = first.ty.clone();
    let total = cx.body.define(total, first);
    emit_for(cx, binding, list, |cx| {
        let next = lower_as(cx, step, &ty)?;
        cx.body.emit(Stmt::Assign(total, next));
        Ok(())
    })?;
    Ok(cx.body.read(total))
}

pub(super) fn lower_or_else(
    cx: &mut Lowering,
    left: &typed::Expr,
    right: &typed::Expr,
    want: Want,
) -> Checked<Typed> {
    let optional = lower_for(cx, left, want)?;
    let fallback = cx.lazily(|cx| lower_for(cx, right, want.beside(&optional.ty)))?;
    let ty = common_ty(cx, optional.ty.content(), &fallback.ty, right.span)?;
    let fallback = coerce(cx, fallback, &ty, right.span)?;
    if let Ty::Optional(_) = ty {
        return cx.lazily(|cx| {
            let first = coerce(cx, optional, &ty, left.span)?.of(ty.clone());
            let first = cx.body.keep("given", first).expr;
            Ok(first.clone().into_presence().choose(first, fallback).of(ty))
        });
    }
    let optional = coerce(cx, optional, &ty.clone().optional(), left.span)?;
    Ok(Expr::OrElse(Box::new(optional), Box::new(fallback)).of(ty))
}

pub(super) fn lower_match(
    cx: &mut Lowering,
    subject: &typed::Expr,
    arms: &[(Pattern, typed::Expr)],
    want: Want,
) -> Checked<Typed> {
    let value = lower_expr(cx, subject)?;
    let value = cx.body.keep("subject", value);
    let mut tested = Vec::new();
    for (pattern, result) in arms {
        tested.push((cx.lazy_test(|cx| test(cx, pattern, &value))?, result));
    }
    let text = format!("does not support `{}` being ", cx.spell(subject.span));
    let unmatched = Expr::joined([Expr::text(text), shown(cx, value)?]);
    lower_arms(cx, tested, Some(unmatched), want)
}

/// The value of the first arm whose condition holds. If none does, this fails with the message
/// `unmatched`, or without one does nothing.
pub(super) fn lower_arms(
    cx: &mut Lowering,
    arms: Vec<(Expr, &typed::Expr)>,
    unmatched: Option<Expr>,
    want: Want,
) -> Checked<Typed> {
    let mut values: Vec<(Typed, Span)> = Vec::new();
    for (_, value) in &arms {
        let want = values.first().map_or(want, |(first, _)| want.beside(&first.ty));
        values.push((cx.lazily(|cx| lower_for(cx, value, want))?, value.span));
    }
    let (values, ty) = unify(cx, values)?;
    let failure: Vec<_> = unmatched.map(|message| Stmt::Fail(message, None)).into_iter().collect();
    let arms = arms.into_iter().map(|(condition, _)| condition).zip(values);
    if ty == Ty::Unit || arms.len() > LONGEST_CHAIN {
        return cx.lazily(|cx| Ok(run_arms(cx, arms.collect(), failure, ty)));
    }
    let unreachable = Expr::Absent(ty.clone()).required("the value");
    let last = Expr::Block(failure, Box::new(unreachable));
    Ok(arms.rfold(last, |rest, (condition, value)| condition.choose(value, rest)).of(ty))
}

/// The same with statements, for arms that have no value or are many.
fn run_arms(cx: &mut Lowering, arms: Vec<(Expr, Expr)>, failure: Vec<Stmt>, ty: Ty) -> Typed {
    let absent = || Expr::Absent(ty.clone()).of(ty.clone().optional());
    let chosen = (ty != Ty::Unit).then(|| cx.body.bind("chosen", absent()));
    let run = |value| match (chosen, value) {
        (Some(chosen), value) => vec![Stmt::Assign(chosen, Expr::present(value))],
        (None, Expr::Unit) => Vec::new(),
        (None, Expr::Block(stmts, value)) if *value == Expr::Unit => stmts,
        (None, value) => vec![Stmt::Do(value)],
    };
    cx.body.first_of(arms.into_iter().map(|(test, value)| (test, run(value))).collect(), failure);
    chosen.map_or(Expr::Unit, |it| Expr::Local(it).required("the value")).of(ty)
}
