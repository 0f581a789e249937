//! Affine expressions: building them, taking them apart and rewriting them.

use super::show;
use crate::base::bail;
use crate::hook::Cx;
use crate::{AffineExpr, AffineExprKind, AffineOp, DYNAMIC, MAX_NESTING, Result};

/// The dimension at a position.
pub fn dim(cx: &Cx<'_>, position: i64) -> Result<AffineExpr> {
    variable_number(cx, position).map(AffineExpr::dim)
}

/// The symbol at a position.
pub fn symbol(cx: &Cx<'_>, position: i64) -> Result<AffineExpr> {
    variable_number(cx, position).map(AffineExpr::symbol)
}

/// A constant.
pub fn constant(cx: &Cx<'_>, value: i64) -> AffineExpr {
    AffineExpr::constant(cx.context(), value)
}

/// `left + right`
pub fn add(cx: &Cx<'_>, left: AffineExpr, right: AffineExpr) -> Result<AffineExpr> {
    binary(cx, AffineOp::Add, left, right)
}

/// `left * right`, where at most one side has dimensions.
pub fn multiply(cx: &Cx<'_>, left: AffineExpr, right: AffineExpr) -> Result<AffineExpr> {
    binary(cx, AffineOp::Mul, left, right)
}

/// `left floordiv right`, where `right` has no dimensions.
pub fn floor_div(cx: &Cx<'_>, left: AffineExpr, right: AffineExpr) -> Result<AffineExpr> {
    binary(cx, AffineOp::FloorDiv, left, right)
}

/// `left ceildiv right`, where `right` has no dimensions.
pub fn ceil_div(cx: &Cx<'_>, left: AffineExpr, right: AffineExpr) -> Result<AffineExpr> {
    binary(cx, AffineOp::CeilDiv, left, right)
}

/// `left mod right`, where `right` has no dimensions.
pub fn modulo(cx: &Cx<'_>, left: AffineExpr, right: AffineExpr) -> Result<AffineExpr> {
    binary(cx, AffineOp::Mod, left, right)
}

/// The position of an expression that is one dimension.
#[inline]
pub fn as_dim(expr: AffineExpr) -> Option<i64> {
    expr.as_dim().map(i64::from)
}

/// The position of an expression that is one symbol.
pub fn as_symbol(cx: &Cx<'_>, expr: AffineExpr) -> Option<i64> {
    match expr.kind(cx.context()) {
        AffineExprKind::Symbol(position) => Some(position.into()),
        _ => None,
    }
}

/// The value of an expression that is a constant.
pub fn as_constant(cx: &Cx<'_>, expr: AffineExpr) -> Option<i64> {
    expr.as_constant(cx.context())
}

/// The operator of an expression that has one, and its operands.
pub fn parts(cx: &Cx<'_>, expr: AffineExpr) -> Option<(&'static str, AffineExpr, AffineExpr)> {
    match expr.kind(cx.context()) {
        AffineExprKind::Binary(op, left, right) => Some((op.spelling(), left, right)),
        _ => None,
    }
}

/// Whether an expression mentions the dimension at a position.
pub fn uses_dim(cx: &Cx<'_>, expr: AffineExpr, position: i64) -> bool {
    position.try_into().is_ok_and(|position| expr.uses_dim(cx.context(), position))
}

/// The value of an expression, given those of the dimensions; `?` if it uses one that is.
pub fn evaluate(cx: &Cx<'_>, expr: AffineExpr, dims: &[i64]) -> Result<i64> {
    cx.spend(dims.len())?;
    if let Some(&value) = expr.as_dim().and_then(|position| dims.get(position as usize)) {
        return Ok(value);
    }
    if (0..).zip(dims).any(|(position, &value)| value == DYNAMIC && uses_dim(cx, expr, position)) {
        return Ok(DYNAMIC);
    }
    let value = expr.evaluate(cx.context(), dims, &[]);
    value.ok_or_else(|| cx.error(show::format(cx, &[&"cannot evaluate '", &expr, &"' at ", &dims])))
}

/// `expr` with the given expressions for its variables. Those past the end of a list stay.
pub fn substitute(
    cx: &Cx<'_>,
    expr: AffineExpr,
    dims: &[AffineExpr],
    symbols: &[AffineExpr],
) -> Result<AffineExpr> {
    cx.spend(1)?;
    match expr.kind(cx.context()) {
        AffineExprKind::Binary(op, left, right) => cx.recurse(|| {
            binary(
                cx,
                op,
                substitute(cx, left, dims, symbols)?,
                substitute(cx, right, dims, symbols)?,
            )
        }),
        _ => Ok(expr.substitute(cx.context(), dims, symbols)),
    }
}

/// An equal expression that is a sum of terms, no two of them alike.
pub fn simplify(cx: &Cx<'_>, expr: AffineExpr) -> Result<AffineExpr> {
    afford(cx, afford(cx, expr)?.flattened(cx.context()))
}

fn binary(cx: &Cx<'_>, op: AffineOp, left: AffineExpr, right: AffineExpr) -> Result<AffineExpr> {
    let ctx = cx.context();
    if !op.keeps_affine(ctx, left, right) {
        let text = show::format(cx, &[&"'(", &left, &") ", &op.spelling(), &" (", &right, &")'"]);
        bail!("cannot build {text}: that is not affine");
    }
    afford(cx, AffineExpr::binary(ctx, op, left, right))
}

/// Parts are shared, so a few steps could make an expression that takes for ever to walk.
fn afford(cx: &Cx<'_>, expr: AffineExpr) -> Result<AffineExpr> {
    let facts = expr.facts(cx.context());
    if facts.depth > MAX_NESTING {
        bail!("builds an affine expression deeper than the limit of {MAX_NESTING} levels");
    }
    cx.spend(facts.size as usize).map(|()| expr)
}

pub(super) fn variable_number(cx: &Cx<'_>, number: i64) -> Result<u32> {
    match u32::try_from(number) {
        Ok(number @ ..AffineExpr::MAX_VARIABLES) => Ok(number),
        _ => bail!(
            "{} is out of range for a dimension or a symbol of an affine map",
            show::format(cx, &[&number])
        ),
    }
}
