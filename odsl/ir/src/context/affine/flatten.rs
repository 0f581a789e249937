//! Writes an affine expression as a sum of terms, which shows what cancels.

use std::collections::BTreeMap;

use super::expr::gcd;
use super::{AffineExpr, AffineExprKind, AffineOp};
use crate::Context;
use crate::base::intern::FastMap;
use crate::base::stack;

impl AffineExpr {
    /// An equal expression that is multiplied out, with like terms collected and common factors
    /// taken out of quotients. If a coefficient would overflow, it is left as it is.
    #[must_use]
    pub(crate) fn flattened(self, ctx: &Context) -> Self {
        let mut flattener = Flattener { ctx, others: Vec::new(), positions: FastMap::default() };
        flattener.sum_of(self).map_or(self, |sum| flattener.expr_of(&sum))
    }
}

/// In the order in which a sum is written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    Dim(u32),
    Symbol(u32),
    /// A part that is not linear, by its position among those met so far.
    Other(usize),
    One,
}

/// The coefficient of each term.
type Sum = BTreeMap<Term, i64>;

struct Flattener<'ctx> {
    ctx: &'ctx Context,
    others: Vec<AffineExpr>,
    positions: FastMap<AffineExpr, usize>,
}

impl Flattener<'_> {
    fn sum_of(&mut self, expr: AffineExpr) -> Option<Sum> {
        let (op, left, right) = match expr.kind(self.ctx) {
            AffineExprKind::Dim(position) => return Some([(Term::Dim(position), 1)].into()),
            AffineExprKind::Symbol(position) => return Some([(Term::Symbol(position), 1)].into()),
            AffineExprKind::Constant(value) => return Some([(Term::One, value)].into()),
            AffineExprKind::Binary(op, left, right) => (op, left, right),
        };
        let (left, right) = stack::ensure(|| Some((self.sum_of(left)?, self.sum_of(right)?)))?;
        match (op, constant_of(&right)) {
            (AffineOp::Add, _) => add(left, right),
            (AffineOp::Mul, Some(factor)) => scale(left, factor),
            // `a mod b` is `a - (a floordiv b) * b`.
            (AffineOp::Mod, Some(by @ 1..)) => {
                let quotient = self.quotient(AffineOp::FloorDiv, left.clone(), by);
                add(left, scale(quotient, -by)?)
            }
            (_, Some(by @ 1..)) => Some(self.quotient(op, left, by)),
            _ => Some(self.other(op, &left, self.expr_of(&right))),
        }
    }

    fn quotient(&mut self, op: AffineOp, mut dividend: Sum, by: i64) -> Sum {
        let magnitudes = dividend.values().map(|coefficient| coefficient.unsigned_abs());
        let common = magnitudes.fold(by.unsigned_abs(), gcd).cast_signed();
        dividend.values_mut().for_each(|coefficient| *coefficient /= common);
        match by / common {
            1 => dividend,
            by => self.other(op, &dividend, AffineExpr::constant(self.ctx, by)),
        }
    }

    fn other(&mut self, op: AffineOp, left: &Sum, right: AffineExpr) -> Sum {
        let expr = AffineExpr::binary(self.ctx, op, self.expr_of(left), right);
        let position = *self.positions.entry(expr).or_insert_with(|| {
            self.others.push(expr);
            self.others.len() - 1
        });
        [(Term::Other(position), 1)].into()
    }

    fn expr_of(&self, sum: &Sum) -> AffineExpr {
        let ctx = self.ctx;
        sum.iter().fold(AffineExpr::constant(ctx, 0), |total, (&term, &coefficient)| {
            let term = match term {
                Term::Dim(position) => AffineExpr::dim(position),
                Term::Symbol(position) => AffineExpr::symbol(position),
                Term::Other(position) => self.others[position],
                Term::One => AffineExpr::constant(ctx, 1),
            };
            let coefficient = AffineExpr::constant(ctx, coefficient);
            AffineExpr::binary(
                ctx,
                AffineOp::Add,
                total,
                AffineExpr::binary(ctx, AffineOp::Mul, term, coefficient),
            )
        })
    }
}

fn constant_of(sum: &Sum) -> Option<i64> {
    let is_constant = sum.iter().all(|(&term, &coefficient)| term == Term::One || coefficient == 0);
    is_constant.then(|| sum.get(&Term::One).copied().unwrap_or(0))
}

fn add(mut left: Sum, right: Sum) -> Option<Sum> {
    for (term, coefficient) in right {
        let total = left.entry(term).or_default();
        *total = total.checked_add(coefficient)?;
    }
    Some(left)
}

fn scale(sum: Sum, factor: i64) -> Option<Sum> {
    sum.into_iter()
        .map(|(term, coefficient)| Some((term, coefficient.checked_mul(factor)?)))
        .collect()
}
