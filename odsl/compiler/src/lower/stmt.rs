//! Statements: bindings, loops, rules and tables.

use super::Lowering;
use super::coerce::unwrapped;
use super::expr::{Want, lower_exact, lower_expr, lower_for, project, shown};
use super::pattern::test;
use crate::model::Ty;
use crate::model::plan::{Expr, Stmt, Typed};
use crate::model::primitive::Primitive;
use crate::source::Span;
use crate::stage::{Checked, Stage, Stop};
use crate::typed::{self, Binding, Blame, Message, Require, Row, Table};

pub(super) fn lower_stmts(cx: &mut Lowering, stmts: &[typed::Stmt]) -> Checked<()> {
    stmts.iter().try_for_each(|stmt| match stmt {
        typed::Stmt::Let(binding, value) => {
            let value = lower_expr(cx, value)?;
            let local = cx.body.bind(binding.name(), value);
            bind_value(cx, binding, cx.body.read(local));
            Ok(())
        }
        typed::Stmt::Require(rule) => lower_require(cx, rule),
        typed::Stmt::For(binding, list, body) => {
            cx.nested(list.span, |cx| emit_for(cx, binding, list, |cx| lower_stmts(cx, body)))
        }
        typed::Stmt::Table(table) => lower_table(cx, table),
        typed::Stmt::Run(value) => lower_expr(cx, value).map(|value| cx.body.run(value.expr)),
    })
}

pub(super) fn lower_block(
    cx: &mut Lowering,
    stmts: &[typed::Stmt],
    tail: Option<&typed::Expr>,
    want: Want,
) -> Checked<Typed> {
    lower_stmts(cx, stmts)?;
    tail.map_or(Ok(Expr::Unit.of(Ty::Unit)), |tail| lower_for(cx, tail, want))
}

pub(super) fn emit_for(
    cx: &mut Lowering,
    binding: &Binding,
    list: &typed::Expr,
    body: impl FnOnce(&mut Lowering) -> Checked<()>,
) -> Checked<()> {
    let list = lower_expr(cx, list)?;
    let item = cx.body.local(binding.name(), list.ty.item().clone());
    let turn = |cx: &mut Lowering| {
        bind_value(cx, binding, cx.body.read(item));
        body(cx)
    };
    let stmts = cx.in_loop(|cx| cx.block(turn))?;
    cx.body.emit(Stmt::For(item, list.expr, stmts));
    Ok(())
}

/// Names the value of a local, or its parts.
pub(super) fn bind_value(cx: &mut Lowering, binding: &Binding, value: Typed) {
    match binding {
        Binding::Name(local) if matches!(value.expr, Expr::Local(_)) || local.name == "_" => {
            cx.body.name(local, value)
        }
        Binding::Name(local) => _ = cx.body.define(local, value),
        Binding::Tuple(parts, span) => {
            let tuple = unwrapped(cx, value, *span);
            for (position, part) in parts.iter().enumerate() {
                bind_value(cx, part, project(tuple.clone(), position));
            }
        }
    }
}

/// Fails with what `message` gives unless `holds`.
pub(super) fn insist(
    cx: &mut Lowering,
    holds: Expr,
    message: impl FnOnce(&mut Lowering) -> Checked<Expr>,
) -> Checked<()> {
    let failure = cx.block(|cx| {
        let message = message(cx)?;
        cx.body.emit(Stmt::Fail(message, None));
        Ok(())
    })?;
    cx.body.branch(holds.negated(), failure, Vec::new());
    Ok(())
}

/// It needs no message, since the op is then printed in generic form.
pub(super) fn insist_in_replay(cx: &mut Lowering, holds: Expr) -> Checked<()> {
    if holds != Expr::Bool(true) {
        cx.body.run(Primitive::Insist.on([holds]));
    }
    Ok(())
}

pub(super) fn lower_require(cx: &mut Lowering, rule: &Require) -> Checked<()> {
    let holds = lower_exact(cx, &rule.condition)?;
    if cx.body.is_replay && cx.body.is_parser {
        return insist_in_replay(cx, holds);
    }
    let failure = cx.block(|cx| {
        let text = match &rule.message {
            Message::Written(text) => lower_exact(cx, text)?,
            Message::Quoted(evidence) => quote_rule(cx, rule.condition.span, evidence)?,
        };
        let message = if cx.body.is_rewriting {
            text
        } else {
            cx.env.trace.of_rule(rule.condition.span, text)
        };
        let failure = match &rule.blame {
            _ if let Some((note, note_at)) = rule.note.as_deref() => {
                let at = if let Blame::Op(op) = &rule.blame { Some(&**op) } else { None };
                let [at, note_at] = [at, note_at.as_ref()].map(|op| {
                    op.map_or(Ok(Expr::Absent(Ty::Op)), |op| lower_exact(cx, op).map(Expr::present))
                });
                Stmt::Do(Primitive::FailWithNote.on([
                    message,
                    at?,
                    lower_exact(cx, note)?,
                    note_at?,
                ]))
            }
            Blame::Here => Stmt::Fail(message, None),
            Blame::Op(op) => Stmt::Fail(message, Some(lower_exact(cx, op)?)),
            Blame::Next(_) if cx.body.is_parser => Stmt::Do(Primitive::FailAtNext.on([message])),
            Blame::Next(span) => return Err(Stop::Unavailable(*span)),
        };
        cx.body.emit(failure);
        Ok(())
    })?;
    cx.body.branch(holds.negated(), failure, Vec::new());
    Ok(())
}

/// Quotes a rule that failed, with the values that made it fail.
fn quote_rule(cx: &mut Lowering, rule: Span, evidence: &[(typed::Expr, bool)]) -> Checked<Expr> {
    let (mut pieces, mut said) =
        (vec![Expr::text(format!("requires `{}`", cx.spell(rule)))], Vec::new());
    for (operand, is_name) in evidence {
        let text = cx.spell(operand.span);
        if said.contains(&text) {
            continue;
        }
        let value = lower_expr(cx, operand)?;
        if *is_name || !value.expr.is_literal() {
            let joint = if said.is_empty() { ", but" } else { " and" };
            pieces.extend([Expr::text(format!("{joint} `{text}` is ")), shown(cx, value)?]);
            said.push(text);
        }
    }
    Ok(Expr::joined(pieces))
}

fn lower_table(cx: &mut Lowering, table: &Table) -> Checked<()> {
    let (mut keys, mut given) = (Vec::new(), Vec::new());
    for key in &table.keys {
        let value = lower_expr(cx, key)?;
        let (value, joint) =
            (cx.body.keep("key", value), if keys.is_empty() { "" } else { " and " });
        given.extend([
            Expr::text(format!("{joint}`{}` is ", cx.spell(key.span))),
            shown(cx, value.clone())?,
        ]);
        keys.push(value);
    }
    let arms = table.rows.iter().map(|row| lower_row(cx, table, row, &keys, &given));
    let arms = arms.collect::<Checked<_>>()?;
    let message = match (&table.supported, keys.pop()) {
        (Some(supported), Some(value)) => {
            let key = cx.spell(table.keys[0].span);
            vec![Expr::text(format!("`{key}` must be {supported}, but is ")), shown(cx, value)?]
        }
        _ => [vec![Expr::text("is not supported when ")], given].concat(),
    };
    let message = cx.env.trace.of_rule(table.head, Expr::joined(message));
    cx.body.first_of(arms, vec![Stmt::Fail(message, None)]);
    Ok(())
}

/// Whether a row applies, and what it then checks. `given` says what the keys are.
fn lower_row(
    cx: &mut Lowering,
    table: &Table,
    row: &Row,
    keys: &[Typed],
    given: &[Expr],
) -> Checked<(Expr, Vec<Stmt>)> {
    let mut matches = Expr::Bool(true);
    for (pattern, key) in row.keys.iter().zip(keys) {
        matches = matches.and(cx.lazy_test(|cx| test(cx, pattern, key))?);
    }
    let checks = cx.block(|cx| {
        for (column, (pattern, fits)) in table.values.iter().zip(&row.values) {
            let value = lower_expr(cx, column)?;
            let value = cx.body.keep("found", value);
            let holds = test(cx, pattern, &value)?;
            let mut message =
                vec![Expr::text(format!("`{}` must be {fits} when ", cx.spell(column.span)))];
            message.extend(given.iter().cloned());
            message.extend([Expr::text(", but is "), shown(cx, value)?]);
            let message = cx.env.trace.of_rule(table.head, Expr::joined(message));
            insist(cx, holds, |_| Ok(message))?;
        }
        Ok(())
    })?;
    Ok((matches, checks))
}
