//! Affine expressions, maps and sets.

mod expr;
mod flatten;
mod simplify;
mod variables;

pub(crate) use expr::ExprData;
pub use expr::{AffineExpr, AffineExprKind, AffineOp};
use smallvec::SmallVec;
pub(crate) use variables::Variables;

use crate::base::bail;
use crate::{Attr, AttrKind, Context, Result};

/// A function from dimensions and symbols to a list of affine expressions. It is an [`Attr`] that is
/// known to be `affine_map<...>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct AffineMap(Attr);

/// What an [`AffineMap`] holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub struct AffineMapView<'ctx> {
    /// How many dimensions it takes.
    pub dims: u32,
    /// How many symbols it takes.
    pub symbols: u32,
    /// What it computes.
    pub results: &'ctx [AffineExpr],
}

/// What `affine_set<...>` holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub struct AffineSetView<'ctx> {
    /// How many dimensions it has.
    pub dims: u32,
    /// How many symbols it takes.
    pub symbols: u32,
    /// What holds for all of its points; never empty.
    pub constraints: &'ctx [AffineConstraint],
}

/// `expr >= 0` or `expr == 0`
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct AffineConstraint {
    /// What is compared with zero.
    pub expr: AffineExpr,
    /// Whether the comparison is `==`.
    pub is_equality: bool,
}

impl AffineMapView<'_> {
    /// Whether the results are the dimensions, in order.
    pub fn is_identity(self) -> bool {
        self.results.iter().map(|result| result.as_dim()).eq((0..self.dims).map(Some))
    }

    /// Whether there are no symbols, and the results are dimensions without repeats.
    pub fn is_projected_permutation(self) -> bool {
        let dims: Option<SmallVec<[u32; 8]>> =
            self.results.iter().map(|result| result.as_dim()).collect();
        dims.is_some_and(|mut dims| {
            dims.sort_unstable();
            self.symbols == 0 && dims.array_windows().all(|[a, b]| a != b)
        })
    }

    /// Whether there are no symbols, and the results are all the dimensions in some order.
    pub fn is_permutation(self) -> bool {
        self.results.len() == self.dims as usize && self.is_projected_permutation()
    }
}

impl AffineMap {
    /// A map whose `results` use only the first `dims` dimensions and `symbols` symbols.
    pub fn new(ctx: &Context, dims: u32, symbols: u32, results: &[AffineExpr]) -> Result<Self> {
        results.iter().try_for_each(|&result| check_variables(ctx, result, dims, symbols))?;
        Ok(Self(Attr::intern(ctx, AttrKind::AffineMap(AffineMapView { dims, symbols, results }))))
    }

    /// `(d0, d1, ...) -> (d0, d1, ...)`
    pub fn identity(ctx: &Context, dims: u32) -> Self {
        let results: SmallVec<[AffineExpr; 8]> = (0..dims).map(AffineExpr::dim).collect();
        Self(Attr::intern(
            ctx,
            AttrKind::AffineMap(AffineMapView { dims, symbols: 0, results: &results }),
        ))
    }

    /// What this holds.
    #[inline]
    pub fn view(self, ctx: &Context) -> AffineMapView<'_> {
        match self.0.kind(ctx) {
            AttrKind::AffineMap(view) => view,
            _ => panic!("the map belongs to another context"),
        }
    }

    /// How many dimensions it takes.
    pub fn dims(self, ctx: &Context) -> u32 {
        self.view(ctx).dims
    }

    /// How many symbols it takes.
    pub fn symbols(self, ctx: &Context) -> u32 {
        self.view(ctx).symbols
    }

    /// What it computes.
    pub fn results(self, ctx: &Context) -> &[AffineExpr] {
        self.view(ctx).results
    }

    /// This map as an attribute.
    pub const fn to_attr(self) -> Attr {
        self.0
    }
}

impl From<AffineMap> for Attr {
    fn from(map: AffineMap) -> Self {
        map.0
    }
}

impl Attr {
    /// The map that this is, if it is one.
    pub fn as_map(self, ctx: &Context) -> Option<AffineMap> {
        matches!(self.kind(ctx), AttrKind::AffineMap(_)).then_some(AffineMap(self))
    }

    /// `affine_set<...>`. No constraints are stored as `0 == 0`.
    pub fn affine_set(
        ctx: &Context,
        dims: u32,
        symbols: u32,
        constraints: &[AffineConstraint],
    ) -> Result<Self> {
        constraints
            .iter()
            .try_for_each(|constraint| check_variables(ctx, constraint.expr, dims, symbols))?;
        let always = [AffineConstraint { expr: AffineExpr::constant(ctx, 0), is_equality: true }];
        let constraints = if constraints.is_empty() { &always } else { constraints };
        Ok(Self::intern(ctx, AttrKind::AffineSet(AffineSetView { dims, symbols, constraints })))
    }
}

fn check_variables(ctx: &Context, expr: AffineExpr, dims: u32, symbols: u32) -> Result<()> {
    let facts = expr.facts(ctx);
    if facts.dims > dims || facts.symbols > symbols {
        bail!("'{}' needs more than {dims} dimensions and {symbols} symbols", expr.display(ctx));
    }
    Ok(())
}
