//! The owned form of interned attributes.

use std::sync::atomic::Ordering;

use super::{Attr, AttrKind, DenseArray, DenseElements, INTERNED, NamedAttr};
use crate::base::intern::{Stored, Tagged};
use crate::context::dialect::parametric::ParametricId;
use crate::{
    AffineConstraint, AffineExpr, AffineMapView, AffineSetView, Context, Location, LocationKind,
    Name, Parametric, Type,
};

pub(crate) enum AttrData {
    /// A kind that borrows nothing.
    Plain(AttrKind<'static>),
    WideInt {
        ty: Type,
        bytes: Box<[u8]>,
    },
    SymbolRef {
        root: Name,
        nested: Box<[Name]>,
    },
    Array(Box<[Attr]>),
    Dictionary(Box<[NamedAttr]>),
    DenseArray {
        element: Type,
        words: Box<[i64]>,
    },
    /// `header` has everything but the bytes.
    Dense {
        header: DenseElements<'static>,
        bytes: Box<[u8]>,
    },
    DenseStrings {
        ty: Type,
        values: Box<[Name]>,
    },
    Strided {
        strides: Box<[i64]>,
        offset: i64,
    },
    AffineMap {
        dims: u32,
        symbols: u32,
        results: Box<[AffineExpr]>,
    },
    AffineSet {
        dims: u32,
        symbols: u32,
        constraints: Box<[AffineConstraint]>,
    },
    Fused {
        metadata: Option<Attr>,
        locations: Box<[Location]>,
    },
    Dialect {
        id: ParametricId,
        params: Box<[Option<Attr>]>,
    },
}

impl Attr {
    /// The handle of a kind that is known to be valid and canonical, and has no inline form.
    pub(crate) fn intern(ctx: &Context, kind: AttrKind<'_>) -> Self {
        let index = ctx.attrs.intern(kind, || {
            // A location counts once it is used as an attribute.
            if kind.alias(ctx).is_some() && !matches!(kind, AttrKind::Location(_)) {
                ctx.has_aliases.store(true, Ordering::Relaxed);
            }
            ctx.note_input(kind.stored_len());
            AttrData::new(kind)
        });
        Self(Tagged::new(INTERNED, index))
    }

    /// The handle of a kind that has no inline form, if it has been interned.
    pub(crate) fn find(ctx: &Context, kind: AttrKind<'_>) -> Option<Self> {
        ctx.attrs.find(kind).map(|index| Self(Tagged::new(INTERNED, index)))
    }

    pub(super) fn intern_owned(ctx: &Context, data: AttrData) -> Self {
        ctx.note_input(data.view().stored_len());
        Self(Tagged::new(INTERNED, ctx.attrs.intern_owned(data, AttrData::view)))
    }
}

impl AttrKind<'_> {
    /// About how many items it holds in memory.
    fn stored_len(self) -> usize {
        match self {
            Self::Array(items) => items.len(),
            Self::Dictionary(entries) => entries.len(),
            Self::DenseArray(array) => array.words.len(),
            Self::Dense(dense) => dense.bytes().len(),
            _ => 0,
        }
    }

    /// The stem of the alias that an attribute of this kind is printed as.
    pub(crate) fn alias(self, ctx: &Context) -> Option<&'static str> {
        match self {
            Self::AffineMap(_) => Some("map"),
            Self::AffineSet(_) => Some("set"),
            Self::Location(_) => Some("loc"),
            Self::Distinct { referenced, .. } if referenced != Attr::UNIT => Some("distinct"),
            Self::Dialect(attr) => attr.def(ctx).alias,
            _ => None,
        }
    }
}

impl AttrData {
    fn new(kind: AttrKind<'_>) -> Self {
        use AttrKind as K;
        match kind {
            K::Unit | K::Bool(_) => unreachable!("constants live in their handles"),
            K::Int { ty, value } => Self::Plain(K::Int { ty, value }),
            K::Float { kind, bits } => Self::Plain(K::Float { kind, bits }),
            K::String { value, ty } => Self::Plain(K::String { value, ty }),
            K::Type(ty) => Self::Plain(K::Type(ty)),
            K::DenseResource { ty, resource } => Self::Plain(K::DenseResource { ty, resource }),
            K::Sparse { ty, indices, values } => Self::Plain(K::Sparse { ty, indices, values }),
            K::Distinct { id, referenced } => Self::Plain(K::Distinct { id, referenced }),
            K::Opaque { opaque, ty } => Self::Plain(K::Opaque { opaque, ty }),
            K::WideInt { ty, bytes } => Self::WideInt { ty, bytes: bytes.into() },
            K::SymbolRef { root, nested } => Self::SymbolRef { root, nested: nested.into() },
            K::Array(elements) => Self::Array(elements.into()),
            K::Dictionary(entries) => Self::Dictionary(entries.into()),
            K::DenseArray(array) => {
                Self::DenseArray { element: array.element, words: array.words.into() }
            }
            K::Dense(dense) => {
                Self::Dense { header: dense.with_bytes(&[]), bytes: dense.bytes().into() }
            }
            K::DenseStrings { ty, values } => Self::DenseStrings { ty, values: values.into() },
            K::Strided { strides, offset } => Self::Strided { strides: strides.into(), offset },
            K::AffineMap(map) => Self::AffineMap {
                dims: map.dims,
                symbols: map.symbols,
                results: map.results.into(),
            },
            K::AffineSet(set) => Self::AffineSet {
                dims: set.dims,
                symbols: set.symbols,
                constraints: set.constraints.into(),
            },
            K::Location(location) => Self::location(location),
            K::Dialect(attr) => Self::Dialect { id: attr.id, params: attr.params.into() },
        }
    }

    fn location(kind: LocationKind<'_>) -> Self {
        use LocationKind as K;
        Self::Plain(AttrKind::Location(match kind {
            K::Unknown => unreachable!("constants live in their handles"),
            K::File { start, end_line, end_column } => K::File { start, end_line, end_column },
            K::Name { name, child } => K::Name { name, child },
            K::CallSite { callee, caller } => K::CallSite { callee, caller },
            K::Fused { metadata, locations } => {
                return Self::Fused { metadata, locations: locations.into() };
            }
        }))
    }

    #[inline(always)]
    pub(super) fn view(&self) -> AttrKind<'_> {
        use AttrKind as K;
        match *self {
            Self::Plain(kind) => kind,
            Self::WideInt { ty, ref bytes } => K::WideInt { ty, bytes },
            Self::SymbolRef { root, ref nested } => K::SymbolRef { root, nested },
            Self::Array(ref elements) => K::Array(elements),
            Self::Dictionary(ref entries) => K::Dictionary(entries),
            Self::DenseArray { element, ref words } => K::DenseArray(DenseArray { element, words }),
            Self::Dense { header, ref bytes } => K::Dense(header.with_bytes(bytes)),
            Self::DenseStrings { ty, ref values } => K::DenseStrings { ty, values },
            Self::Strided { ref strides, offset } => K::Strided { strides, offset },
            Self::AffineMap { dims, symbols, ref results } => {
                K::AffineMap(AffineMapView { dims, symbols, results })
            }
            Self::AffineSet { dims, symbols, ref constraints } => {
                K::AffineSet(AffineSetView { dims, symbols, constraints })
            }
            Self::Fused { metadata, ref locations } => {
                K::Location(LocationKind::Fused { metadata, locations })
            }
            Self::Dialect { id, ref params } => K::Dialect(Parametric { id, params }),
        }
    }
}

impl Stored for AttrData {
    type View<'a> = AttrKind<'a>;

    fn matches(&self, view: AttrKind<'_>) -> bool {
        self.view() == view
    }
}
