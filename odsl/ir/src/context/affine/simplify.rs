//! The local rewrites that are applied whenever an affine expression is built.
//!
//! They decide what is printed, so they are MLIR's rules in MLIR's order, no more and no fewer.

use super::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
use super::{AffineExpr, AffineExprKind, AffineOp};
use crate::Context;
use crate::base::stack;

impl AffineExpr {
    /// `left op right`, simplified.
    pub fn binary(ctx: &Context, op: AffineOp, left: Self, right: Self) -> Self {
        Simplifier(ctx).build(op, left, right)
    }

    /// `left - right`, simplified.
    pub fn difference(ctx: &Context, left: Self, right: Self) -> Self {
        Self::binary(ctx, Add, left, right.negated(ctx))
    }

    /// `-self`, simplified.
    #[must_use]
    pub fn negated(self, ctx: &Context) -> Self {
        Simplifier(ctx).with_constant(Mul, self, -1)
    }

    /// The operands, if this applies `op`.
    pub(crate) fn split(self, ctx: &Context, op: AffineOp) -> Option<(Self, Self)> {
        match self.kind(ctx) {
            AffineExprKind::Binary(found, left, right) if found == op => Some((left, right)),
            _ => None,
        }
    }

    /// The operands, if this applies `op` with a constant on the right.
    pub(crate) fn split_constant(self, ctx: &Context, op: AffineOp) -> Option<(Self, i64)> {
        let (left, right) = self.split(ctx, op)?;
        Some((left, right.as_constant(ctx)?))
    }
}

/// Each rule returns `None` to leave the expression as it is.
#[derive(Clone, Copy)]
struct Simplifier<'ctx>(&'ctx Context);

impl Simplifier<'_> {
    fn build(self, op: AffineOp, left: AffineExpr, right: AffineExpr) -> AffineExpr {
        use AffineExprKind::{Binary, Dim, Symbol};
        stack::ensure(|| self.simplify(op, left, right)).unwrap_or_else(|| {
            let is_backwards = match (op, left.kind(self.0), right.kind(self.0)) {
                (Add | Mul, Dim(a), Dim(b)) | (Add | Mul, Symbol(a), Symbol(b)) => a > b,
                _ => false,
            };
            AffineExpr::intern(
                self.0,
                if is_backwards { Binary(op, right, left) } else { Binary(op, left, right) },
            )
        })
    }

    fn with_constant(self, op: AffineOp, left: AffineExpr, right: i64) -> AffineExpr {
        self.build(op, left, AffineExpr::constant(self.0, right))
    }

    fn simplify(self, op: AffineOp, left: AffineExpr, right: AffineExpr) -> Option<AffineExpr> {
        let ctx = self.0;
        let constants = (left.as_constant(ctx), right.as_constant(ctx));
        match (op, constants) {
            (_, (Some(a), Some(b))) => Some(AffineExpr::constant(ctx, op.apply(a, b)?)),
            // Constants go last, and symbols after dimensions.
            (Add | Mul, (constant, _))
                if constant.is_some() || left.is_symbolic(ctx) && !right.is_symbolic(ctx) =>
            {
                Some(self.build(op, right, left))
            }
            (Add, (_, Some(0))) | (Mul | FloorDiv | CeilDiv, (_, Some(1))) => Some(left),
            (Mul, (_, Some(0))) => Some(right),
            (Add, _) => self.sum(left, right),
            (Mul, _) if right.is_symbolic(ctx) => self.reassociate(Mul, left, right),
            (FloorDiv | CeilDiv, (_, Some(by))) if by != 0 => self.quotient(op, left, by),
            (Mod, (_, Some(by))) if by > 0 => self.remainder(left, by),
            _ => None,
        }
    }

    /// Keeps the constant of `(x op c) op y` last, folding `y` into it if that is constant too.
    fn reassociate(self, op: AffineOp, left: AffineExpr, right: AffineExpr) -> Option<AffineExpr> {
        let (inner, constant) = left.split_constant(self.0, op)?;
        Some(match right.as_constant(self.0) {
            Some(other) => self.with_constant(op, inner, op.apply(constant, other)?),
            None => self.with_constant(op, self.build(op, inner, right), constant),
        })
    }

    fn sum(self, left: AffineExpr, right: AffineExpr) -> Option<AffineExpr> {
        let term = |expr: AffineExpr| expr.split_constant(self.0, Mul).unwrap_or((expr, 1));
        let ((first, a), (second, b)) = (term(left), term(right));
        if first == second {
            return Some(self.with_constant(Mul, first, a.checked_add(b)?));
        }
        self.reassociate(Add, left, right).or_else(|| self.spelled_out_remainder(left, right))
    }

    /// Finds `x - (x floordiv q) * q`, which is `x mod q`.
    fn spelled_out_remainder(self, left: AffineExpr, right: AffineExpr) -> Option<AffineExpr> {
        let ctx = self.0;
        let (factor, scale) = right.split(ctx, Mul)?;
        if scale.as_constant(ctx) == Some(-1)
            && let Some((quotient, multiplier)) = factor.split(ctx, Mul)
        {
            let matches = quotient.split(ctx, FloorDiv)? == (left, multiplier);
            return matches.then(|| self.build(Mod, left, multiplier));
        }
        let (dividend, divisor) = factor.split(ctx, FloorDiv)?;
        if dividend == left
            && divisor.as_constant(ctx).is_some_and(|by| by > 0)
            && divisor == scale.negated(ctx)
        {
            return Some(self.build(Mod, left, divisor));
        }
        let (earlier, last) = left.split(ctx, Add)?;
        Some(self.build(Add, earlier, stack::ensure(|| self.simplify(Add, last, right))?))
    }

    fn quotient(self, op: AffineOp, dividend: AffineExpr, by: i64) -> Option<AffineExpr> {
        if let Some((inner, factor)) = dividend.split_constant(self.0, Mul) {
            return (factor.checked_rem(by)? == 0)
                .then(|| self.with_constant(Mul, inner, factor / by));
        }
        let (a, b) = dividend.split(self.0, Add)?;
        (op == FloorDiv && (self.is_multiple(a, by) || self.is_multiple(b, by)))
            .then(|| self.build(Add, self.with_constant(op, a, by), self.with_constant(op, b, by)))
    }

    fn remainder(self, dividend: AffineExpr, by: i64) -> Option<AffineExpr> {
        let ctx = self.0;
        let reduced = match dividend.kind(ctx) {
            _ if self.is_multiple(dividend, by) => return Some(AffineExpr::constant(ctx, 0)),
            AffineExprKind::Binary(Add, a, b) if self.is_multiple(a, by) => b,
            AffineExprKind::Binary(Add, a, b) if self.is_multiple(b, by) => a,
            AffineExprKind::Binary(Mod, a, b)
                if b.as_constant(ctx).is_some_and(|b| b > 0 && b % by == 0) =>
            {
                a
            }
            _ => return None,
        };
        Some(self.with_constant(Mod, reduced, by))
    }

    fn is_multiple(self, expr: AffineExpr, of: i64) -> bool {
        expr.facts(self.0).divisor.is_multiple_of(of.unsigned_abs())
    }
}
