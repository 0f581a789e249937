//! The two views of a memref's layout: strides and an offset, or an affine map.

use crate::base::stack;
use crate::{
    AffineExpr, AffineExprKind, AffineMap, AffineOp, AttrKind, Context, DYNAMIC, Type, TypeKind,
};

impl Type {
    /// The strides and the offset of a ranked memref, unless its layout is not linear. Those that
    /// depend on a symbol or on a dynamic size are [`DYNAMIC`].
    pub fn strides_and_offset(self, ctx: &Context) -> Option<(Vec<i64>, i64)> {
        let TypeKind::MemRef { shape, layout, .. } = self.kind(ctx) else { return None };
        match layout.map(|layout| layout.kind(ctx)) {
            None => Some((row_major_strides(shape), 0)),
            Some(AttrKind::Strided { strides, offset }) => Some((strides.to_vec(), offset)),
            Some(_) => {
                let &[address] = self.layout_map(ctx)?.results(ctx) else { return None };
                let mut linear = (vec![0; shape.len()], 0);
                accumulate(ctx, address, 1, &mut linear).map(|()| linear)
            }
        }
    }

    /// The layout of a ranked memref as a map. A dynamic offset or stride becomes a symbol.
    pub fn layout_map(self, ctx: &Context) -> Option<AffineMap> {
        let TypeKind::MemRef { shape, layout, .. } = self.kind(ctx) else { return None };
        let dims = u32::try_from(shape.len()).ok()?;
        let Some(layout) = layout else { return Some(AffineMap::identity(ctx, dims)) };
        let AttrKind::Strided { strides, offset } = layout.kind(ctx) else {
            return layout
                .as_map(ctx)
                .or_else(|| (ctx.upcalls.layout_map)(ctx, layout, shape).ok());
        };
        let mut symbols = 0;
        let mut factor = |value| {
            if value != DYNAMIC {
                return AffineExpr::constant(ctx, value);
            }
            symbols += 1;
            AffineExpr::symbol(symbols - 1)
        };
        let mut address = factor(offset);
        for (dim, &stride) in (0..dims).zip(strides) {
            let term = AffineExpr::binary(ctx, AffineOp::Mul, AffineExpr::dim(dim), factor(stride));
            address = AffineExpr::binary(ctx, AffineOp::Add, address, term);
        }
        AffineMap::new(ctx, dims, symbols, &[address]).ok()
    }
}

/// `apply(a, b)`, or [`DYNAMIC`] if either is or the result is too large.
fn combine(a: i64, b: i64, apply: fn(i64, i64) -> Option<i64>) -> i64 {
    if a == DYNAMIC || b == DYNAMIC { DYNAMIC } else { apply(a, b).unwrap_or(DYNAMIC) }
}

fn row_major_strides(shape: &[i64]) -> Vec<i64> {
    let mut strides = vec![1; shape.len()];
    for dim in (1..shape.len()).rev() {
        // As in MLIR, the strides outside an empty dimension are unknown rather than zero.
        let size = if shape[dim] == 0 { DYNAMIC } else { shape[dim] };
        strides[dim - 1] = combine(strides[dim], size, i64::checked_mul);
    }
    strides
}

/// Adds `expr * scale` to the strides and the offset, unless it divides.
fn accumulate(
    ctx: &Context,
    expr: AffineExpr,
    scale: i64,
    linear: &mut (Vec<i64>, i64),
) -> Option<()> {
    let scaled = |value: AffineExpr| {
        combine(scale, value.as_constant(ctx).unwrap_or(DYNAMIC), i64::checked_mul)
    };
    let (total, addend) = match expr.kind(ctx) {
        AffineExprKind::Dim(dim) => (&mut linear.0[dim as usize], scale),
        AffineExprKind::Constant(0) => return Some(()),
        AffineExprKind::Symbol(_) | AffineExprKind::Constant(_) => (&mut linear.1, scaled(expr)),
        AffineExprKind::Binary(AffineOp::Add, left, right) => {
            return stack::ensure(|| {
                [left, right].into_iter().try_for_each(|term| accumulate(ctx, term, scale, linear))
            });
        }
        AffineExprKind::Binary(AffineOp::Mul, left, right) if right.is_symbolic(ctx) => {
            return stack::ensure(|| accumulate(ctx, left, scaled(right), linear));
        }
        AffineExprKind::Binary(..) => return None,
    };
    *total = combine(*total, addend, i64::checked_add);
    Some(())
}
