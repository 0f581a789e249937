//! The types of the language's own values.

use super::{DefinitionId, EnumId, TraitId};

/// In a plan every value is `Copy`: lists and strings are borrowed from the hook's arena.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ty {
    Unit,
    Bool,
    Int,
    Float,
    Str,
    Type,
    Attr,
    Map,
    /// One result of an affine map.
    Affine,
    Value,
    Op,
    Block,
    Region,
    /// The name of a value that the parser has read and not yet resolved.
    Operand,
    /// A value in a body that is being described.
    Term,
    /// The description of a region's contents.
    Body,
    /// An `Int` in a plan.
    Enum(EnumId),
    /// An `Op`, a `Type` or an `Attr` in a plan, of which the checker knows more.
    Known(Box<Ty>, Known),
    List(Box<Ty>),
    Optional(Box<Ty>),
    Tuple(Vec<Ty>),
    /// The element type of `[]` or `absent` until a use settles it. It has no values.
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Known {
    Definition(DefinitionId),
    Trait(TraitId),
}

impl Ty {
    pub(crate) fn list(self) -> Ty {
        Ty::List(Box::new(self))
    }

    pub(crate) fn optional(self) -> Ty {
        Ty::Optional(Box::new(self))
    }

    /// The type of a list's items or an optional's content; any other type is its own.
    pub(crate) fn item(&self) -> &Ty {
        match self {
            Ty::List(item) | Ty::Optional(item) => item,
            other => other,
        }
    }

    /// How many types it is made of, and how deep they lie.
    pub(crate) fn extent(&self) -> (usize, usize) {
        let parts = match self {
            Ty::List(item) | Ty::Optional(item) => std::slice::from_ref(&**item),
            Ty::Tuple(members) => members,
            _ => return (1, 0),
        };
        let add = |all: (usize, usize), it: (usize, usize)| (all.0 + it.0, all.1.max(it.1 + 1));
        parts.iter().map(Ty::extent).fold((1, 0), add)
    }

    /// Without what the checker knows of an op, a type or an attribute.
    pub(crate) fn plain(&self) -> &Ty {
        match self {
            Ty::Known(plain, _) => plain,
            other => other,
        }
    }
}
