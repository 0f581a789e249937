//! Affine maps and sets, and the layouts of memrefs.

use super::affine::variable_number;
use super::{attrs, types};
use crate::base::bail;
use crate::base::wording::counted;
use crate::hook::Cx;
use crate::{
    AffineConstraint, AffineExpr, AffineMap, AffineMapView, AffineSetView, Attr, AttrKind, Result,
    Type, TypeKind,
};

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

/// Whether it is an `affine_set<...>`.
pub fn is_set(cx: &Cx<'_>, attr: Attr) -> bool {
    as_set(cx, attr).is_ok()
}

/// A map with a result for each constraint of a set.
pub fn set_map(cx: &Cx<'_>, set: Attr) -> Result<AffineMap> {
    let AffineSetView { dims, symbols, constraints } = as_set(cx, set)?;
    AffineMap::new(cx.context(), dims, symbols, cx.collect(constraints.iter().map(|it| it.expr))?)
}

/// For each constraint of a set, whether it is an equality.
pub fn set_equalities<'c>(cx: &'c Cx<'_>, set: Attr) -> Result<&'c [bool]> {
    cx.collect(as_set(cx, set)?.constraints.iter().map(|it| it.is_equality))
}

/// The set in which each result of `map` is zero if its flag is set, and else at least zero.
pub fn set_attr(cx: &Cx<'_>, map: AffineMap, equalities: &[bool]) -> Result<Attr> {
    let AffineMapView { dims, symbols, results } = map.view(cx.context());
    if results.len() != equalities.len() {
        bail!(
            "makes a set of {} from {}",
            counted(results.len(), "constraint"),
            counted(equalities.len(), "flag")
        );
    }
    let constraint = |(&expr, &is_equality)| AffineConstraint { expr, is_equality };
    let constraints = cx.collect(results.iter().zip(equalities).map(constraint))?;
    Attr::affine_set(cx.context(), dims, symbols, constraints)
}

fn as_set<'a>(cx: &Cx<'a>, attr: Attr) -> Result<AffineSetView<'a>> {
    match attr.kind(cx.context()) {
        AttrKind::AffineSet(set) => Ok(set),
        _ => Err(attrs::wrong_attr(cx, "an affine set", attr)),
    }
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
