//! Statements and blocks.

use super::{Lowerer, Result};
use crate::syntax::ast::{Binding, ExprKind, Require, Row, Stmt, StmtKind, Table};
use crate::syntax::grammar::{Pair, Parts, Rule, first_child, only_groups};

impl<'a> Lowerer<'a> {
    pub(super) fn block(&mut self, pair: Pair<'a>) -> Result<ExprKind> {
        let is_open_ended = Parts::of(pair.clone())
            .last()
            .is_some_and(|last| !last.as_str().trim_end().ends_with(';'));
        let mut stmts = self.stmts(pair)?;
        let tail = match stmts.pop() {
            Some(Stmt { kind: StmtKind::Expr(tail), .. }) if is_open_ended => Some(Box::new(tail)),
            last => {
                stmts.extend(last);
                None
            }
        };
        Ok(ExprKind::Block { stmts, tail })
    }

    pub(super) fn stmts(&mut self, pair: Pair<'a>) -> Result<Vec<Stmt>> {
        self.each(Parts::of(pair), Self::stmt)
    }

    pub(super) fn stmt(&mut self, pair: Pair<'a>) -> Result<Stmt> {
        let span = self.span(&pair);
        let pair = first_child(pair);
        let mut parts = Parts::of(pair.clone());
        let kind = match pair.as_rule() {
            Rule::requirement => StmtKind::Require(self.require(parts)?),
            Rule::let_stmt => StmtKind::Let {
                binding: self.binding(parts.expect()),
                ty: self.maybe(parts.take_if(Rule::ty), Self::ty)?,
                value: self.expr(parts.expect())?,
            },
            Rule::for_stmt => StmtKind::For {
                binding: self.binding(parts.expect()),
                list: self.expr(parts.expect())?,
                body: self.stmts(parts.expect())?,
            },
            Rule::table => StmtKind::Table(Table {
                head: self.row(parts.expect())?,
                rows: self.each(parts, Self::row)?,
            }),
            _ => StmtKind::Expr(self.expr(pair)?),
        };
        Ok(Stmt { kind, span })
    }

    pub(super) fn require(&mut self, mut parts: Parts<'a>) -> Result<Require> {
        Ok(Require {
            condition: self.expr(parts.expect())?,
            message: self.maybe(parts.after(Rule::kw_else), Self::text)?,
            at: self.maybe(parts.next(), Self::expr)?,
        })
    }

    fn row(&mut self, pair: Pair<'a>) -> Result<Row> {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        Ok(Row { keys: self.exprs(parts.expect())?, values: self.exprs(parts.expect())?, span })
    }

    pub(super) fn binding(&self, pair: Pair<'a>) -> Binding {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair.clone());
        match parts.take_if(Rule::word) {
            Some(word) => Binding::Name(self.ident(word)),
            None if only_groups(&pair) => self.binding(parts.expect()),
            None => Binding::Tuple(parts.map(|part| self.binding(part)).collect(), span),
        }
    }
}
