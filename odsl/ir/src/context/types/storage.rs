//! The owned form of interned types.

use std::sync::atomic::Ordering;
use std::sync::{OnceLock, PoisonError};

use super::{INTERNED, Type, TypeKind};
use crate::base::intern::{FastMap, Stored, Tagged};
use crate::context::dialect::parametric::ParametricId;
use crate::{Attr, Context, Parametric};

pub(crate) enum TypeData {
    /// A kind that borrows nothing.
    Plain(TypeKind<'static>),
    Tuple(Box<[Type]>),
    Function {
        inputs: Box<[Type]>,
        results: Box<[Type]>,
    },
    Vector {
        shape: Box<[i64]>,
        scalable: Box<[bool]>,
        element: Type,
    },
    Tensor {
        shape: Box<[i64]>,
        element: Type,
        encoding: Option<Attr>,
    },
    MemRef {
        shape: Box<[i64]>,
        element: Type,
        layout: Option<Attr>,
        space: Option<Attr>,
    },
    Dialect {
        id: ParametricId,
        params: Box<[Option<Attr>]>,
    },
    /// It is found by its name alone, so its other parameters can come later and hold it.
    Named {
        id: ParametricId,
        name: Box<[Option<Attr>]>,
        params: OnceLock<Box<[Option<Attr>]>>,
    },
}

impl Type {
    /// The handle of a kind that is known to be valid and canonical, and is not a scalar.
    pub(crate) fn intern(ctx: &Context, kind: TypeKind<'_>) -> Self {
        let index = ctx.types.intern(kind, || {
            note_alias(ctx, kind);
            TypeData::new(kind)
        });
        Self(Tagged::new(INTERNED, index))
    }

    /// The named type that has the one parameter of `named`, whether or not it is defined yet.
    pub(crate) fn declare(ctx: &Context, named: Parametric<'_>) -> Self {
        let mut known = ctx.named_types.lock().unwrap_or_else(PoisonError::into_inner);
        *known.entry((named.id, named.params.into())).or_insert_with(|| {
            note_alias(ctx, TypeKind::Dialect(named));
            let data = TypeData::Named {
                id: named.id,
                name: named.params.into(),
                params: OnceLock::new(),
            };
            Self(Tagged::new(INTERNED, ctx.types.add_unlisted(data)))
        })
    }

    /// Whether a type was declared with these parameters, and has been given the others.
    pub(crate) fn is_defined(ctx: &Context, id: ParametricId, name: &[Option<Attr>]) -> bool {
        let known = ctx.named_types.lock().unwrap_or_else(PoisonError::into_inner);
        known.get(&(id, name.into())).is_some_and(|ty| {
            matches!(ctx.types.get(ty.0.payload()), TypeData::Named { params, .. } if params.get().is_some())
        })
    }

    /// Gives a declared type all its parameters. Says whether it has these, and not earlier ones.
    pub(crate) fn define(self, ctx: &Context, given: &[Option<Attr>]) -> bool {
        let TypeData::Named { params, .. } = ctx.types.get(self.0.payload()) else {
            unreachable!("only a named type is declared")
        };
        **params.get_or_init(|| given.into()) == *given
    }
}

fn note_alias(ctx: &Context, kind: TypeKind<'_>) {
    if kind.alias(ctx).is_some() {
        ctx.has_aliases.store(true, Ordering::Relaxed);
    }
}

/// Each named type, by its definition and by parameters that hold nothing but its name.
pub(crate) type NamedTypes = FastMap<(ParametricId, Box<[Option<Attr>]>), Type>;

impl TypeKind<'_> {
    /// The stem of the alias that a type of this kind is printed as.
    pub(crate) fn alias(self, ctx: &Context) -> Option<&'static str> {
        const LONGEST_INLINE_TUPLE: usize = 16;
        match self {
            Self::Tuple(types) if types.len() > LONGEST_INLINE_TUPLE => Some("tuple"),
            Self::Dialect(ty) => ty.def(ctx).alias,
            _ => None,
        }
    }
}

impl TypeData {
    fn new(kind: TypeKind<'_>) -> Self {
        match kind {
            TypeKind::Int { .. } | TypeKind::Float(_) | TypeKind::Index | TypeKind::None => {
                unreachable!("scalar types live in their handles")
            }
            TypeKind::Complex(element) => Self::Plain(TypeKind::Complex(element)),
            TypeKind::UnrankedTensor { element } => {
                Self::Plain(TypeKind::UnrankedTensor { element })
            }
            TypeKind::UnrankedMemRef { element, space } => {
                Self::Plain(TypeKind::UnrankedMemRef { element, space })
            }
            TypeKind::Opaque(opaque) => Self::Plain(TypeKind::Opaque(opaque)),
            TypeKind::Tuple(types) => Self::Tuple(types.into()),
            TypeKind::Function { inputs, results } => {
                Self::Function { inputs: inputs.into(), results: results.into() }
            }
            TypeKind::Vector { shape, scalable, element } => {
                Self::Vector { shape: shape.into(), scalable: scalable.into(), element }
            }
            TypeKind::Tensor { shape, element, encoding } => {
                Self::Tensor { shape: shape.into(), element, encoding }
            }
            TypeKind::MemRef { shape, element, layout, space } => {
                Self::MemRef { shape: shape.into(), element, layout, space }
            }
            TypeKind::Dialect(ty) => Self::Dialect { id: ty.id, params: ty.params.into() },
        }
    }

    #[inline(always)]
    pub(super) fn view(&self) -> TypeKind<'_> {
        match *self {
            Self::Plain(kind) => kind,
            Self::Tuple(ref types) => TypeKind::Tuple(types),
            Self::Function { ref inputs, ref results } => TypeKind::Function { inputs, results },
            Self::Vector { ref shape, ref scalable, element } => {
                TypeKind::Vector { shape, scalable, element }
            }
            Self::Tensor { ref shape, element, encoding } => {
                TypeKind::Tensor { shape, element, encoding }
            }
            Self::MemRef { ref shape, element, layout, space } => {
                TypeKind::MemRef { shape, element, layout, space }
            }
            Self::Dialect { id, ref params } => TypeKind::Dialect(Parametric { id, params }),
            Self::Named { id, ref name, ref params } => {
                TypeKind::Dialect(Parametric { id, params: params.get().unwrap_or(name) })
            }
        }
    }
}

impl Stored for TypeData {
    type View<'a> = TypeKind<'a>;

    fn matches(&self, view: TypeKind<'_>) -> bool {
        self.view() == view
    }
}
