//! Affine maps, and the layouts of memrefs.

use super::{show, types};
use crate::base::bail;
use crate::hook::Cx;
use crate::{AffineExpr, AffineMap, AffineOp, Attr, DYNAMIC, MAX_NESTING, Result, Type, TypeKind};

/// A map from its numbers of dimensions and symbols, and its results.
pub fn map_of(cx: &Cx<'_>, dims: i64, symbols: i64, results: &[AffineExpr]) -> Result<AffineMap> {
    let (dims, symbols) = (variable_number(cx, dims)?, variable_number(cx, symbols)?);
    cx.spend(dims as usize + symbols as usize)?;
    AffineMap::new(cx.context(), dims, symbols, results)
}

/// The number of dimensions of a map.
pub fn dims(cx: &Cx<'_>, map: AffineMap) -> i64 {
    map.dims(cx.context()).into()
}

/// The number of symbols of a map.
pub fn symbols(cx: &Cx<'_>, map: AffineMap) -> i64 {
    map.symbols(cx.context()).into()
}

/// The results of a map.
pub fn map_results<'a>(cx: &Cx<'a>, map: AffineMap) -> &'a [AffineExpr] {
    map.results(cx.context())
}

/// The dimension at a position.
pub fn affine_dim(cx: &Cx<'_>, position: i64) -> Result<AffineExpr> {
    variable_number(cx, position).map(AffineExpr::dim)
}

/// The symbol at a position.
pub fn affine_symbol(cx: &Cx<'_>, position: i64) -> Result<AffineExpr> {
    variable_number(cx, position).map(AffineExpr::symbol)
}

/// A constant.
pub fn affine_constant(cx: &Cx<'_>, value: i64) -> AffineExpr {
    AffineExpr::constant(cx.context(), value)
}

/// `left + right`
pub fn affine_add(cx: &Cx<'_>, left: AffineExpr, right: AffineExpr) -> Result<AffineExpr> {
    affine_binary(cx, AffineOp::Add, left, right)
}

/// `left * right`, where at most one side has dimensions.
pub fn affine_multiply(cx: &Cx<'_>, left: AffineExpr, right: AffineExpr) -> Result<AffineExpr> {
    if !left.is_symbolic(cx.context()) && !right.is_symbolic(cx.context()) {
        bail!(
            "{}",
            show::format(
                cx,
                &[&"cannot multiply '", &left, &"' by '", &right, &"': that is not affine"]
            )
        );
    }
    affine_binary(cx, AffineOp::Mul, left, right)
}

/// The position of an expression that is one dimension.
#[inline]
pub fn as_dim(expr: AffineExpr) -> Option<i64> {
    expr.as_dim().map(i64::from)
}

/// The value of an expression that is a constant.
pub fn as_constant(cx: &Cx<'_>, expr: AffineExpr) -> Option<i64> {
    expr.as_constant(cx.context())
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

/// The layout of a ranked memref, unless it is the identity.
pub fn layout(cx: &Cx<'_>, ty: Type) -> Option<Attr> {
    match ty.kind(cx.context()) {
        TypeKind::MemRef { layout, .. } => layout,
        _ => None,
    }
}

/// The layout of a ranked memref as an affine map.
pub fn layout_map(cx: &Cx<'_>, ty: Type) -> Result<AffineMap> {
    ty.layout_map(cx.context()).ok_or_else(|| types::wrong_type(cx, "a ranked memref", ty))
}

/// The strides and the offset of a ranked memref whose layout is strided.
pub fn strides_and_offset<'c>(cx: &'c Cx<'_>, ty: Type) -> Option<(&'c [i64], i64)> {
    ty.strides_and_offset(cx.context()).map(|(strides, offset)| (cx.list(&strides), offset))
}

/// The memory space of a memref, unless it is the default one.
pub fn memory_space(cx: &Cx<'_>, ty: Type) -> Option<Attr> {
    match ty.kind(cx.context()) {
        TypeKind::MemRef { space, .. } | TypeKind::UnrankedMemRef { space, .. } => space,
        _ => None,
    }
}

fn affine_binary(
    cx: &Cx<'_>,
    op: AffineOp,
    left: AffineExpr,
    right: AffineExpr,
) -> Result<AffineExpr> {
    let expr = AffineExpr::binary(cx.context(), op, left, right);
    if expr.facts(cx.context()).depth > MAX_NESTING {
        bail!("builds an affine expression deeper than the limit of {MAX_NESTING} levels");
    }
    Ok(expr)
}

fn variable_number(cx: &Cx<'_>, number: i64) -> Result<u32> {
    match u32::try_from(number) {
        Ok(number @ ..AffineExpr::MAX_VARIABLES) => Ok(number),
        _ => bail!(
            "{} is out of range for a dimension or a symbol of an affine map",
            show::format(cx, &[&number])
        ),
    }
}
