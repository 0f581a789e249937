//! Statements and blocks.

use super::expr::{lower_expr, lower_exprs};
use super::item::lower_ty;
use super::literal::lower_text;
use super::{Lowerer, Result};
use crate::syntax::ast::{Binding, Expr, ExprKind, Require, Row, Stmt, StmtKind, Table};
use crate::syntax::grammar::{Pair, Parts, Rule, first_child, only_groups};

pub(super) fn lower_block<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<ExprKind> {
    let is_open_ended =
        Parts::of(pair.clone()).last().is_some_and(|last| !last.as_str().trim_end().ends_with(';'));
    let mut stmts = lower_stmts(lowerer, pair)?;
    let tail = match stmts.pop() {
        Some(Stmt { kind: StmtKind::Expr(tail), .. }) if is_open_ended => Some(Box::new(tail)),
        last => {
            stmts.extend(last);
            None
        }
    };
    Ok(ExprKind::Block { stmts, tail })
}

pub(super) fn lower_stmts<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Vec<Stmt>> {
    lowerer.each(Parts::of(pair), lower_stmt)
}

pub(super) fn lower_stmt<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Stmt> {
    let span = lowerer.span(&pair);
    Ok(Stmt { kind: lower_stmt_kind(lowerer, first_child(pair))?, span })
}

/// What follows `means`, as a block.
pub(super) fn lower_means<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Expr> {
    if pair.as_rule() == Rule::block {
        return lower_expr(lowerer, pair);
    }
    let span = lowerer.span(&pair);
    let stmts = vec![Stmt { kind: lower_stmt_kind(lowerer, pair)?, span }];
    Ok(Expr { kind: ExprKind::Block { stmts, tail: None }, span })
}

fn lower_stmt_kind<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<StmtKind> {
    let mut parts = Parts::of(pair.clone());
    Ok(match pair.as_rule() {
        Rule::verdict => StmtKind::Verdict {
            word: lowerer.ident(parts.expect()),
            condition: lower_expr(lowerer, parts.expect())?,
        },
        Rule::assignment => StmtKind::Assign {
            result: lowerer.ident(parts.expect()),
            value: lower_expr(lowerer, parts.expect())?,
        },
        Rule::requirement => StmtKind::Require(lower_require(lowerer, parts)?),
        Rule::let_stmt => StmtKind::Let {
            binding: lower_binding(lowerer, parts.expect()),
            ty: lowerer.maybe(parts.take_if(Rule::ty), lower_ty)?,
            value: lower_expr(lowerer, parts.expect())?,
        },
        Rule::for_stmt => StmtKind::For {
            binding: lower_binding(lowerer, parts.expect()),
            list: lower_expr(lowerer, parts.expect())?,
            body: lower_stmts(lowerer, parts.expect())?,
        },
        Rule::table => StmtKind::Table(Table {
            head: lower_row(lowerer, parts.expect())?,
            rows: lowerer.each(parts, lower_row)?,
        }),
        _ => StmtKind::Expr(lower_expr(lowerer, pair)?),
    })
}

pub(super) fn lower_require<'a>(
    lowerer: &mut Lowerer<'a>,
    mut parts: Parts<'a>,
) -> Result<Require> {
    Ok(Require {
        condition: lower_expr(lowerer, parts.expect())?,
        message: lowerer.maybe(parts.after(Rule::kw_else), lower_text)?,
        at: lowerer.maybe(parts.after(Rule::kw_at), lower_expr)?,
        note: lowerer.maybe(parts.next(), |lowerer, note| {
            let mut parts = Parts::of(note);
            Ok(Box::new((
                lower_text(lowerer, parts.expect())?,
                lowerer.maybe(parts.next(), lower_expr)?,
            )))
        })?,
    })
}

fn lower_row<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Row> {
    let span = lowerer.span(&pair);
    let mut parts = Parts::of(pair);
    Ok(Row {
        keys: lower_exprs(lowerer, parts.expect())?,
        values: lower_exprs(lowerer, parts.expect())?,
        span,
    })
}

pub(super) fn lower_binding<'a>(lowerer: &Lowerer<'a>, pair: Pair<'a>) -> Binding {
    let span = lowerer.span(&pair);
    let mut parts = Parts::of(pair.clone());
    match parts.take_if(Rule::word) {
        Some(word) => Binding::Name(lowerer.ident(word)),
        None if only_groups(&pair) => lower_binding(lowerer, parts.expect()),
        None => Binding::Tuple(parts.map(|part| lower_binding(lowerer, part)).collect(), span),
    }
}
