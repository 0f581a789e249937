//! The types that the sorts of a primitive stand for in one call.

use super::Sort;
use crate::model::Ty;

/// What `T` and `U` are known to be so far.
pub(crate) struct Generics([Ty; 2]);

impl Default for Generics {
    fn default() -> Self {
        Generics([Ty::Never, Ty::Never])
    }
}

impl Generics {
    /// Widens them so that `sort` covers `ty`.
    pub(crate) fn widen(&mut self, sort: Sort, ty: &Ty) {
        match (sort, ty) {
            (Sort::T | Sort::U, _) => {
                let known = &mut self.0[usize::from(sort == Sort::U)];
                *known = known.join(ty).unwrap_or_else(|| known.clone());
            }
            (Sort::List(sort), Ty::List(ty)) | (Sort::Optional(sort), Ty::Optional(ty)) => {
                self.widen(*sort, ty)
            }
            (Sort::Tuple(sorts), Ty::Tuple(types)) => {
                sorts.iter().zip(types).for_each(|(sort, ty)| self.widen(*sort, ty))
            }
            (_, Ty::Optional(content)) => self.widen(sort, content),
            _ => {}
        }
    }

    pub(crate) fn instantiate(&self, sort: Sort) -> Ty {
        match sort {
            Sort::Unit | Sort::Test | Sort::Storage | Sort::Enum | Sort::Key => Ty::Unit,
            Sort::Bool => Ty::Bool,
            Sort::Int => Ty::Int,
            Sort::Float => Ty::Float,
            Sort::BigInt => Ty::BigInt,
            Sort::ApFloat => Ty::ApFloat,
            Sort::Str => Ty::Str,
            Sort::Type => Ty::Type,
            Sort::Attr => Ty::Attr,
            Sort::Map => Ty::Map,
            Sort::Affine => Ty::Affine,
            Sort::Value => Ty::Value,
            Sort::Op => Ty::Op,
            Sort::Block => Ty::Block,
            Sort::Region => Ty::Region,
            Sort::Operand => Ty::Operand,
            Sort::Term => Ty::Term,
            Sort::Body => Ty::Body,
            Sort::Label => Ty::Label,
            Sort::T => self.0[0].clone(),
            Sort::U => self.0[1].clone(),
            Sort::List(item) => self.instantiate(*item).list(),
            Sort::Optional(item) => self.instantiate(*item).optional(),
            Sort::Tuple(items) => Ty::Tuple(items.iter().map(|it| self.instantiate(*it)).collect()),
        }
    }
}
