//! The handle and storage of affine expressions.

use crate::Context;
use crate::base::intern::{INDEX_BITS, Stored, Tagged};
use crate::base::stack;

/// An expression over the dimensions and symbols of a map or a set. Equal expressions have equal
/// handles.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct AffineExpr(Tagged);

const INTERNED: u32 = 1;
const DIM: u32 = 2;
const SYMBOL: u32 = 3;
const SMALL_CONSTANT: u32 = 4;

/// Added to a small constant to make its payload.
const SMALL_BIAS: i64 = 1 << (INDEX_BITS - 1);

/// What an [`AffineExpr`] holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum AffineExprKind {
    /// `d0`
    Dim(u32),
    /// `s0`
    Symbol(u32),
    /// `42`
    Constant(i64),
    /// An operator and its left and right operands. `a - b` is `a + b * -1`.
    Binary(AffineOp, AffineExpr, AffineExpr),
}

/// An operator of affine expressions.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum AffineOp {
    /// `+`
    Add,
    /// `*`
    Mul,
    /// `mod`, whose result is never negative.
    Mod,
    /// `floordiv`
    FloorDiv,
    /// `ceildiv`
    CeilDiv,
}

impl AffineOp {
    /// How it is written.
    pub const fn spelling(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Mul => "*",
            Self::Mod => "mod",
            Self::FloorDiv => "floordiv",
            Self::CeilDiv => "ceildiv",
        }
    }

    /// Whether it gives an affine expression for these operands: it may neither multiply two
    /// dimensions nor divide by one.
    pub(crate) fn keeps_affine(self, ctx: &Context, left: AffineExpr, right: AffineExpr) -> bool {
        self == Self::Add || right.is_symbolic(ctx) || self == Self::Mul && left.is_symbolic(ctx)
    }

    /// The result, unless it overflows or is undefined.
    pub(crate) fn apply(self, left: i64, right: i64) -> Option<i64> {
        let is_inexact = || left % right != 0;
        let is_negative = (left < 0) != (right < 0);
        match self {
            Self::Add => left.checked_add(right),
            Self::Mul => left.checked_mul(right),
            Self::Mod => (right > 0).then(|| left.rem_euclid(right)),
            Self::FloorDiv => {
                Some(left.checked_div(right)? - i64::from(is_inexact() && is_negative))
            }
            Self::CeilDiv => {
                Some(left.checked_div(right)? + i64::from(is_inexact() && !is_negative))
            }
        }
    }
}

pub(crate) struct ExprData {
    kind: AffineExprKind,
    facts: Facts,
}

impl Stored for ExprData {
    type View<'a> = AffineExprKind;

    fn matches(&self, view: AffineExprKind) -> bool {
        self.kind == view
    }
}

/// What is known about a whole expression, stored so that no question has to walk it.
#[derive(Clone, Copy)]
pub(crate) struct Facts {
    /// One more than the last dimension that is used, or 0.
    pub(crate) dims: u32,
    /// One more than the last symbol that is used, or 0.
    pub(crate) symbols: u32,
    pub(crate) depth: u32,
    /// How many nodes it has when it is written out, at most `u32::MAX`.
    pub(crate) size: u32,
    /// A number that divides every value.
    pub(super) divisor: u64,
}

impl Facts {
    fn of(ctx: &Context, kind: AffineExprKind) -> Self {
        const LEAF: Facts = Facts { dims: 0, symbols: 0, depth: 0, size: 1, divisor: 1 };
        let (op, left, right) = match kind {
            AffineExprKind::Dim(position) => return Self { dims: position + 1, ..LEAF },
            AffineExprKind::Symbol(position) => return Self { symbols: position + 1, ..LEAF },
            AffineExprKind::Constant(value) => {
                return Self { divisor: value.unsigned_abs(), ..LEAF };
            }
            AffineExprKind::Binary(op, left, right) => (op, left, right),
        };
        let (a, b) = (left.facts(ctx), right.facts(ctx));
        let divisor = match op {
            AffineOp::Add | AffineOp::Mod => gcd(a.divisor, b.divisor),
            AffineOp::Mul => a.divisor.checked_mul(b.divisor).unwrap_or(a.divisor),
            AffineOp::FloorDiv | AffineOp::CeilDiv => match right.as_constant(ctx) {
                Some(by) if by != 0 && a.divisor.is_multiple_of(b.divisor) => a.divisor / b.divisor,
                _ => 1,
            },
        };
        Self {
            dims: a.dims.max(b.dims),
            symbols: a.symbols.max(b.symbols),
            depth: a.depth.max(b.depth) + 1,
            size: a.size.saturating_add(b.size).saturating_add(1),
            divisor,
        }
    }
}

pub(super) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl AffineExpr {
    /// The most dimensions, and the most symbols, that a map or a set can have.
    pub const MAX_VARIABLES: u32 = 1 << INDEX_BITS;

    /// The dimension at `position`. Panics unless that is below [`Self::MAX_VARIABLES`].
    pub const fn dim(position: u32) -> Self {
        assert!(position < Self::MAX_VARIABLES, "too many dimensions");
        Self(Tagged::new(DIM, position))
    }

    /// The symbol at `position`. Panics unless that is below [`Self::MAX_VARIABLES`].
    pub const fn symbol(position: u32) -> Self {
        assert!(position < Self::MAX_VARIABLES, "too many symbols");
        Self(Tagged::new(SYMBOL, position))
    }

    /// A constant.
    pub fn constant(ctx: &Context, value: i64) -> Self {
        if (-SMALL_BIAS..SMALL_BIAS).contains(&value) {
            Self(Tagged::new(SMALL_CONSTANT, (value + SMALL_BIAS) as u32))
        } else {
            Self::intern(ctx, AffineExprKind::Constant(value))
        }
    }

    /// What this holds.
    #[inline]
    pub fn kind(self, ctx: &Context) -> AffineExprKind {
        let payload = self.0.payload();
        match self.0.tag() {
            INTERNED => ctx.exprs.get(payload).kind,
            DIM => AffineExprKind::Dim(payload),
            SYMBOL => AffineExprKind::Symbol(payload),
            _ => AffineExprKind::Constant(i64::from(payload) - SMALL_BIAS),
        }
    }

    /// The position of a bare dimension.
    #[inline]
    pub fn as_dim(self) -> Option<u32> {
        (self.0.tag() == DIM).then(|| self.0.payload())
    }

    /// The value of a constant.
    pub fn as_constant(self, ctx: &Context) -> Option<i64> {
        match self.kind(ctx) {
            AffineExprKind::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// Whether no dimension occurs in this.
    pub fn is_symbolic(self, ctx: &Context) -> bool {
        self.facts(ctx).dims == 0
    }

    /// Whether the dimension at `position` occurs in this.
    pub fn uses_dim(self, ctx: &Context, position: u32) -> bool {
        match self.kind(ctx) {
            AffineExprKind::Binary(_, left, right) if position < self.facts(ctx).dims => {
                stack::ensure(|| left.uses_dim(ctx, position) || right.uses_dim(ctx, position))
            }
            kind => kind == AffineExprKind::Dim(position),
        }
    }

    /// The value at a point. `None` if a variable is missing, or a step overflows or is undefined.
    pub fn evaluate(self, ctx: &Context, dims: &[i64], symbols: &[i64]) -> Option<i64> {
        match self.kind(ctx) {
            AffineExprKind::Dim(position) => dims.get(position as usize).copied(),
            AffineExprKind::Symbol(position) => symbols.get(position as usize).copied(),
            AffineExprKind::Constant(value) => Some(value),
            AffineExprKind::Binary(op, left, right) => stack::ensure(|| {
                op.apply(left.evaluate(ctx, dims, symbols)?, right.evaluate(ctx, dims, symbols)?)
            }),
        }
    }

    /// Replaces each variable by the expression at its position, and simplifies. Variables past
    /// the end of their list are kept.
    #[must_use]
    pub fn substitute(self, ctx: &Context, dims: &[AffineExpr], symbols: &[AffineExpr]) -> Self {
        match self.kind(ctx) {
            AffineExprKind::Dim(position) => dims.get(position as usize).copied().unwrap_or(self),
            AffineExprKind::Symbol(position) => {
                symbols.get(position as usize).copied().unwrap_or(self)
            }
            AffineExprKind::Constant(_) => self,
            AffineExprKind::Binary(op, left, right) => stack::ensure(|| {
                Self::binary(
                    ctx,
                    op,
                    left.substitute(ctx, dims, symbols),
                    right.substitute(ctx, dims, symbols),
                )
            }),
        }
    }

    pub(crate) fn facts(self, ctx: &Context) -> Facts {
        if self.0.tag() == INTERNED {
            ctx.exprs.get(self.0.payload()).facts
        } else {
            Facts::of(ctx, self.kind(ctx))
        }
    }

    pub(super) fn intern(ctx: &Context, kind: AffineExprKind) -> Self {
        Self(Tagged::new(
            INTERNED,
            ctx.exprs.intern(kind, || ExprData { kind, facts: Facts::of(ctx, kind) }),
        ))
    }
}
