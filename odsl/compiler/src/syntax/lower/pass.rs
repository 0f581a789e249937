//! Passes and their clauses.

use super::expr::{lower_expr, lower_exprs};
use super::item::{lower_items, lower_param};
use super::stmt::lower_require;
use super::{Lowerer, Result};
use crate::syntax::ast::{Legality, Pass, PassClause, Stmt, StmtKind};
use crate::syntax::grammar::{Pair, Parts, Rule, first_child};

pub(super) fn lower_pass<'a>(lowerer: &mut Lowerer<'a>, mut parts: Parts<'a>) -> Pass {
    Pass {
        is_extension: parts.eat(Rule::kw_extend),
        name: lowerer.ident(parts.expect()),
        items: lower_items(lowerer, parts),
    }
}

pub(super) fn lower_clause<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<PassClause> {
    let (span, mut parts) = (lowerer.span(&pair), Parts::of(pair.clone()));
    let verdict = match first_child(pair).as_rule() {
        Rule::kw_option => return lower_param(lowerer, parts.expect()).map(PassClause::Option),
        Rule::kw_convert => {
            let pattern = lower_expr(lowerer, parts.expect())?;
            return Ok(PassClause::Convert {
                pattern,
                value: lower_expr(lowerer, parts.expect())?,
            });
        }
        Rule::requirement => {
            let kind = StmtKind::Require(lower_require(lowerer, Parts::of(parts.expect()))?);
            return Ok(PassClause::Require(Stmt { kind, span }));
        }
        Rule::kw_illegal => Legality::Illegal,
        Rule::kw_legal => Legality::Legal,
        _ => Legality::Retype,
    };
    let ops = lower_exprs(lowerer, parts.expect())?;
    Ok(PassClause::Legality { verdict, ops, condition: lowerer.maybe(parts.next(), lower_expr)? })
}
