//! Charges a hook for the written-out size of the types and attributes that it makes.
//!
//! Parts are shared, so a few steps can make a type whose text no disk would hold.

use crate::base::{bail, stack};
use crate::hook::Cx;
use crate::{Attr, AttrKind, MAX_NESTING, Result, Type, TypeKind};

pub(super) fn afford_type(cx: &Cx<'_>, ty: Type) -> Result<Type> {
    Extent(cx).of_type(ty, 0).map(|()| ty)
}

pub(super) fn afford_attr(cx: &Cx<'_>, attr: Attr) -> Result<Attr> {
    Extent(cx).of_attr(attr, 0).map(|()| attr)
}

/// So few levels fit on any stack that a hook runs on. Most types and attributes have no more.
const SHALLOW: u32 = 8;

struct Extent<'c, 'a>(&'c Cx<'a>);

impl Extent<'_, '_> {
    fn of_type(&self, ty: Type, depth: u32) -> Result<()> {
        match ty.kind(self.0.context()) {
            TypeKind::Tuple(members) => self.of_parts(depth, &[members], &[]),
            TypeKind::Function { inputs, results } => self.of_parts(depth, &[inputs, results], &[]),
            TypeKind::Tensor { element, encoding: Some(attr), .. }
            | TypeKind::MemRef { element, space: Some(attr), .. } => {
                self.of_parts(depth, &[&[element]], &[Some(attr)])
            }
            TypeKind::Vector { element, .. }
            | TypeKind::Tensor { element, .. }
            | TypeKind::UnrankedTensor { element }
            | TypeKind::MemRef { element, .. }
            | TypeKind::UnrankedMemRef { element, .. } => self.of_type(element, depth + 1),
            // It may hold itself, and was paid for when it was made.
            TypeKind::Dialect(it) if depth > 0 && it.identity(self.0.context()).is_some() => Ok(()),
            TypeKind::Dialect(it) if depth == 0 || it.def(self.0.context()).alias.is_none() => {
                self.of_parts(depth, &[], it.params())
            }
            _ => Ok(()),
        }
    }

    fn of_attr(&self, attr: Attr, depth: u32) -> Result<()> {
        match attr.kind(self.0.context()) {
            AttrKind::Type(ty) => self.of_type(ty, depth),
            AttrKind::Array(items) => self.of_attrs(depth, items.iter().copied()),
            AttrKind::Dictionary(entries) => {
                self.of_attrs(depth, entries.iter().map(|it| it.value))
            }
            AttrKind::Dialect(it) if depth == 0 || it.def(self.0.context()).alias.is_none() => {
                self.of_parts(depth, &[], it.params())
            }
            _ => Ok(()),
        }
    }

    fn of_parts(&self, depth: u32, types: &[&[Type]], attrs: &[Option<Attr>]) -> Result<()> {
        for list in types {
            self.of_each(depth, list.iter().copied(), Self::of_type)?;
        }
        self.of_attrs(depth, attrs.iter().flatten().copied())
    }

    fn of_attrs(&self, depth: u32, attrs: impl Iterator<Item = Attr>) -> Result<()> {
        self.of_each(depth, attrs, Self::of_attr)
    }

    fn of_each<T>(
        &self,
        depth: u32,
        mut parts: impl Iterator<Item = T>,
        visit: impl Fn(&Self, T, u32) -> Result<()>,
    ) -> Result<()> {
        if depth >= MAX_NESTING {
            bail!("makes something that is nested deeper than the limit of {MAX_NESTING} levels");
        }
        let mut visit_all = || {
            parts.try_for_each(|part| self.0.spend(1).and_then(|()| visit(self, part, depth + 1)))
        };
        if depth < SHALLOW { visit_all() } else { stack::ensure(visit_all) }
    }
}
