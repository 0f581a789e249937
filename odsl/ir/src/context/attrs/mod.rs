//! Attributes: the handle, what it holds, and questions about it.

mod build;
mod dense;
mod resource;
pub(crate) mod scalar;
mod storage;

pub use dense::{DenseArray, DenseElements};
pub(crate) use dense::{ElementLayout, static_count};
pub(crate) use resource::ResourceData;
pub use resource::{Blob, Resource};
pub(crate) use storage::AttrData;

use crate::base::intern::{INDEX_BITS, Tagged};
use crate::{
    AffineMapView, AffineSetView, Context, FloatKind, LocationKind, Name, Opaque, Parametric, Type,
};

/// Constant data on an op. Equal attributes have equal handles.
///
/// The commonest ones live in the handle itself: small `i32`, `i64` and `index` integers, and
/// strings and flat symbol references, which are just a [`Name`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Attr(pub(crate) Tagged);

// `Location` relies on the first two being below 4.
const INTERNED: u32 = 1;
const CONSTANT: u32 = 2;
const STRING: u32 = 3;
const SYMBOL: u32 = 4;
const SMALL_I32: u32 = 5;
const SMALL_I64: u32 = 6;
const SMALL_INDEX: u32 = 7;

/// What the payloads of the tag `CONSTANT` stand for.
const CONSTANTS: [AttrKind<'static>; 5] = [
    AttrKind::Bool(false),
    AttrKind::Bool(true),
    AttrKind::Unit,
    AttrKind::Dictionary(&[]),
    AttrKind::Location(LocationKind::Unknown),
];

/// Added to a small integer to make its payload.
const SMALL_BIAS: i64 = 1 << (INDEX_BITS - 1);

/// An entry of a dictionary.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct NamedAttr {
    /// The key.
    pub name: Name,
    /// The value.
    pub value: Attr,
}

/// What an [`Attr`] holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum AttrKind<'ctx> {
    /// `unit`
    Unit,
    /// `true` or `false`, the integers of type `i1`.
    Bool(bool),
    /// `value : ty`, an integer that fits in an `i64`. Signless types read as signed.
    Int { ty: Type, value: i64 },
    /// Any other integer, as the fewest little-endian two's-complement bytes that hold it.
    WideInt { ty: Type, bytes: &'ctx [u8] },
    /// `1.5 : f32`, as the bits of its format.
    Float { kind: FloatKind, bits: u128 },
    /// `"value" : ty`, where `ty` is usually `none`.
    String { value: Name, ty: Type },
    /// `@root::@nested`
    SymbolRef { root: Name, nested: &'ctx [Name] },
    /// A type.
    Type(Type),
    /// `[a, b]`
    Array(&'ctx [Attr]),
    /// `{key = value}`, sorted by key.
    Dictionary(&'ctx [NamedAttr]),
    /// `array<i32: 1, 2>`
    DenseArray(DenseArray<'ctx>),
    /// `dense<[1, 2]> : tensor<2xi32>`
    Dense(DenseElements<'ctx>),
    /// `dense<["a", "b"]> : ty`. A splat has one value.
    DenseStrings { ty: Type, values: &'ctx [Name] },
    /// `dense_resource<resource> : ty`
    DenseResource { ty: Type, resource: Resource },
    /// `sparse<indices, values> : ty`, where both are dense attributes.
    Sparse { ty: Type, indices: Attr, values: Attr },
    /// `strided<[strides], offset: offset>`. Any of them may be [`DYNAMIC`](crate::DYNAMIC).
    Strided { strides: &'ctx [i64], offset: i64 },
    /// `affine_map<...>`
    AffineMap(AffineMapView<'ctx>),
    /// `affine_set<...>`
    AffineSet(AffineSetView<'ctx>),
    /// `loc(...)`
    Location(LocationKind<'ctx>),
    /// `distinct[0]<referenced>`, equal only to itself. `id` is not the number that is printed.
    Distinct { id: u32, referenced: Attr },
    /// An attribute that a registered dialect defines.
    Dialect(Parametric<'ctx>),
    /// An attribute that no registered dialect defines. `ty` is `none` unless one was written.
    Opaque { opaque: Opaque, ty: Type },
}

impl Attr {
    /// `unit`
    pub const UNIT: Self = Self(Tagged::new(CONSTANT, 2));
    /// `{}`
    pub const EMPTY_DICTIONARY: Self = Self(Tagged::new(CONSTANT, 3));
    pub(crate) const UNKNOWN_LOCATION: Self = Self(Tagged::new(CONSTANT, 4));

    /// `true` or `false`
    pub const fn bool(value: bool) -> Self {
        Self(Tagged::new(CONSTANT, value as u32))
    }

    /// What this holds.
    // Inlined into a `match`, this builds only the variant that is asked about.
    #[inline(always)]
    pub fn kind(self, ctx: &Context) -> AttrKind<'_> {
        let payload = self.0.payload();
        let small = |ty| AttrKind::Int { ty, value: i64::from(payload) - SMALL_BIAS };
        match self.0.tag() {
            INTERNED => ctx.attrs.get(payload).view(),
            CONSTANT => CONSTANTS[payload as usize],
            STRING => AttrKind::String { value: Name::from_index(payload), ty: Type::NONE },
            SYMBOL => AttrKind::SymbolRef { root: Name::from_index(payload), nested: &[] },
            SMALL_I32 => small(Type::I32),
            SMALL_I64 => small(Type::I64),
            _ => small(Type::INDEX),
        }
    }

    /// The type of the value that this stands for, if it stands for one.
    pub fn ty(self, ctx: &Context) -> Option<Type> {
        match self.kind(ctx) {
            AttrKind::Bool(_) => Some(Type::I1),
            AttrKind::Float { kind, .. } => Some(Type::float(kind)),
            AttrKind::Dense(dense) => Some(dense.ty()),
            AttrKind::Int { ty, .. }
            | AttrKind::WideInt { ty, .. }
            | AttrKind::String { ty, .. }
            | AttrKind::DenseStrings { ty, .. }
            | AttrKind::DenseResource { ty, .. }
            | AttrKind::Sparse { ty, .. }
            | AttrKind::Opaque { ty, .. } => Some(ty),
            AttrKind::Dialect(attr) => attr.ty(ctx),
            _ => None,
        }
    }

    /// The value of `true` or `false`.
    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        [false, true].into_iter().find(|&value| self == Self::bool(value))
    }

    /// The value of an integer that fits in an `i64`. `true` is 1.
    pub fn as_int(self, ctx: &Context) -> Option<i64> {
        match self.kind(ctx) {
            AttrKind::Int { value, .. } => Some(value),
            AttrKind::Bool(value) => Some(value.into()),
            _ => None,
        }
    }

    /// The bits of an integer of up to 64 bits, zero-extended.
    pub fn as_bits(self, ctx: &Context) -> Option<u64> {
        let (ty, bits) = match self.kind(ctx) {
            AttrKind::Bool(value) => return Some(value.into()),
            AttrKind::Int { ty, value } => (ty, value.cast_unsigned()),
            AttrKind::WideInt { ty, bytes } => (ty, u64::from_le_bytes(*bytes.first_chunk()?)),
            _ => return None,
        };
        let unused = u64::BITS.checked_sub(ty.width().unwrap_or(u64::BITS))?;
        Some(bits & u64::MAX.unbounded_shr(unused))
    }

    /// The value of a float, rounded to the nearest `f64`.
    pub fn as_float(self, ctx: &Context) -> Option<f64> {
        match self.kind(ctx) {
            AttrKind::Float { kind, bits } => Some(kind.to_f64(bits)),
            _ => None,
        }
    }

    /// The value of a string.
    pub fn as_name(self, ctx: &Context) -> Option<Name> {
        match self.kind(ctx) {
            AttrKind::String { value, .. } => Some(value),
            _ => None,
        }
    }

    /// The text of a string; see [`Name::as_str`].
    pub fn as_str(self, ctx: &Context) -> Option<&str> {
        self.as_name(ctx).map(|name| name.as_str(ctx))
    }

    /// The name in a symbol reference that has no nested part.
    #[inline]
    pub fn as_symbol(self) -> Option<Name> {
        (self.0.tag() == SYMBOL).then(|| Name::from_index(self.0.payload()))
    }

    /// The type that a type attribute holds.
    pub fn as_type(self, ctx: &Context) -> Option<Type> {
        match self.kind(ctx) {
            AttrKind::Type(ty) => Some(ty),
            _ => None,
        }
    }

    /// The elements of `[a, b]`.
    pub fn as_array(self, ctx: &Context) -> Option<&[Attr]> {
        match self.kind(ctx) {
            AttrKind::Array(elements) => Some(elements),
            _ => None,
        }
    }

    /// The elements of a dense array of integers of up to 64 bits.
    pub fn as_ints(self, ctx: &Context) -> Option<&[i64]> {
        match self.kind(ctx) {
            AttrKind::DenseArray(array) => array.ints(),
            _ => None,
        }
    }

    /// The entries of a dictionary, sorted by key.
    pub fn as_dictionary(self, ctx: &Context) -> Option<&[NamedAttr]> {
        match self.kind(ctx) {
            AttrKind::Dictionary(entries) => Some(entries),
            _ => None,
        }
    }

    /// The definition and parameters, if a registered dialect defines this.
    pub fn as_parametric(self, ctx: &Context) -> Option<Parametric<'_>> {
        match self.kind(ctx) {
            AttrKind::Dialect(attr) => Some(attr),
            _ => None,
        }
    }

    /// The value of `key`, if this is a dictionary that has it.
    pub fn get(self, ctx: &Context, key: &str) -> Option<Attr> {
        let entries = self.as_dictionary(ctx)?;
        let index =
            entries.binary_search_by(|entry| entry.name.as_bytes(ctx).cmp(key.as_bytes())).ok()?;
        Some(entries[index].value)
    }

    /// Whether this lives in the context's table, as everything with parts does.
    #[inline]
    pub(crate) fn is_interned(self) -> bool {
        self.0.tag() == INTERNED
    }
}
