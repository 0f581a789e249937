//! Affine maps, and the layouts of memrefs.

use super::cx::Cx;
use crate::diagnostic::bail;
use crate::{AffineExpr, AffineMap, AffineOp, Attr, DYNAMIC, MAX_NESTING, Result, Type, TypeKind};

impl<'a> Cx<'a> {
    /// A map from its numbers of dimensions and symbols, and its results.
    pub fn map_of(&self, dims: i64, symbols: i64, results: &[AffineExpr]) -> Result<AffineMap> {
        let (dims, symbols) = (self.variable_number(dims)?, self.variable_number(symbols)?);
        self.spend(dims as usize + symbols as usize)?;
        AffineMap::new(self.context(), dims, symbols, results)
    }

    /// The number of dimensions of a map.
    pub fn dims(&self, map: AffineMap) -> i64 {
        map.dims(self.context()).into()
    }

    /// The number of symbols of a map.
    pub fn symbols(&self, map: AffineMap) -> i64 {
        map.symbols(self.context()).into()
    }

    /// The results of a map.
    pub fn map_results(&self, map: AffineMap) -> &'a [AffineExpr] {
        map.results(self.context())
    }

    /// The dimension at a position.
    pub fn affine_dim(&self, position: i64) -> Result<AffineExpr> {
        self.variable_number(position).map(AffineExpr::dim)
    }

    /// The symbol at a position.
    pub fn affine_symbol(&self, position: i64) -> Result<AffineExpr> {
        self.variable_number(position).map(AffineExpr::symbol)
    }

    /// A constant.
    pub fn affine_constant(&self, value: i64) -> AffineExpr {
        AffineExpr::constant(self.context(), value)
    }

    /// `left + right`
    pub fn affine_add(&self, left: AffineExpr, right: AffineExpr) -> Result<AffineExpr> {
        self.affine_binary(AffineOp::Add, left, right)
    }

    /// `left * right`, where at most one side has dimensions.
    pub fn affine_multiply(&self, left: AffineExpr, right: AffineExpr) -> Result<AffineExpr> {
        if !left.is_symbolic(self.context()) && !right.is_symbolic(self.context()) {
            bail!(
                "{}",
                self.format(&[
                    &"cannot multiply '",
                    &left,
                    &"' by '",
                    &right,
                    &"': that is not affine"
                ])
            );
        }
        self.affine_binary(AffineOp::Mul, left, right)
    }

    /// The position of an expression that is one dimension.
    #[inline]
    pub fn as_dim(&self, expr: AffineExpr) -> Option<i64> {
        expr.as_dim().map(i64::from)
    }

    /// The value of an expression that is a constant.
    pub fn as_constant(&self, expr: AffineExpr) -> Option<i64> {
        expr.as_constant(self.context())
    }

    /// Whether an expression mentions the dimension at a position.
    pub fn uses_dim(&self, expr: AffineExpr, position: i64) -> bool {
        position.try_into().is_ok_and(|position| expr.uses_dim(self.context(), position))
    }

    /// The value of an expression, given those of the dimensions; `?` if it uses one that is.
    pub fn evaluate(&self, expr: AffineExpr, dims: &[i64]) -> Result<i64> {
        self.spend(dims.len())?;
        if let Some(&value) = expr.as_dim().and_then(|position| dims.get(position as usize)) {
            return Ok(value);
        }
        if (0..)
            .zip(dims)
            .any(|(position, &value)| value == DYNAMIC && self.uses_dim(expr, position))
        {
            return Ok(DYNAMIC);
        }
        let value = expr.evaluate(self.context(), dims, &[]);
        value
            .ok_or_else(|| self.error(self.format(&[&"cannot evaluate '", &expr, &"' at ", &dims])))
    }

    /// The layout of a ranked memref, unless it is the identity.
    pub fn layout(&self, ty: Type) -> Option<Attr> {
        match ty.kind(self.context()) {
            TypeKind::MemRef { layout, .. } => layout,
            _ => None,
        }
    }

    /// The layout of a ranked memref as an affine map.
    pub fn layout_map(&self, ty: Type) -> Result<AffineMap> {
        ty.layout_map(self.context()).ok_or_else(|| self.wrong_type("a ranked memref", ty))
    }

    /// The strides and the offset of a ranked memref whose layout is strided.
    pub fn strides_and_offset(&self, ty: Type) -> Option<(&[i64], i64)> {
        ty.strides_and_offset(self.context()).map(|(strides, offset)| (self.list(&strides), offset))
    }

    /// The memory space of a memref, unless it is the default one.
    pub fn memory_space(&self, ty: Type) -> Option<Attr> {
        match ty.kind(self.context()) {
            TypeKind::MemRef { space, .. } | TypeKind::UnrankedMemRef { space, .. } => space,
            _ => None,
        }
    }

    fn affine_binary(
        &self,
        op: AffineOp,
        left: AffineExpr,
        right: AffineExpr,
    ) -> Result<AffineExpr> {
        let expr = AffineExpr::binary(self.context(), op, left, right);
        if expr.facts(self.context()).depth > MAX_NESTING {
            bail!("builds an affine expression deeper than the limit of {MAX_NESTING} levels");
        }
        Ok(expr)
    }

    fn variable_number(&self, number: i64) -> Result<u32> {
        match u32::try_from(number) {
            Ok(number @ ..AffineExpr::MAX_VARIABLES) => Ok(number),
            _ => bail!(
                "{} is out of range for a dimension or a symbol of an affine map",
                self.format(&[&number])
            ),
        }
    }
}
