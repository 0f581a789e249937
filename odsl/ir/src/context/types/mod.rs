//! Types: the handle, what it holds, and questions about it.

mod build;
mod layout;
mod storage;

pub(crate) use build::{check_memref_element, check_tensor_element, is_layout};
pub(crate) use storage::{NamedTypes, TypeData};

use crate::base::intern::Tagged;
use crate::{Attr, Context, FloatKind, Opaque, Parametric};

/// A size, stride or offset that is known only at run time, written `?`.
pub const DYNAMIC: i64 = i64::MIN;

/// The type of a value. Equal types have equal handles.
///
/// Integer, float, `index` and `none` types live in the handle itself, so they are constants that
/// need no context.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Type(pub(crate) Tagged);

const INTERNED: u32 = 1;
const SIGNLESS: u32 = 2;
const SIGNED: u32 = 3;
const UNSIGNED: u32 = 4;
const FLOAT: u32 = 5;
const INDEX: u32 = 6;
const NONE: u32 = 7;

/// How an integer type reads its top bit.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Signedness {
    /// `i32`: each op decides.
    Signless,
    /// `si32`
    Signed,
    /// `ui32`
    Unsigned,
}

/// What a [`Type`] holds. Sizes in a shape may be [`DYNAMIC`], except in a vector.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum TypeKind<'ctx> {
    /// `i32`, `si8`, `ui1`
    Int { width: u32, signedness: Signedness },
    /// `f32`, `bf16` and the like.
    Float(FloatKind),
    /// `index`
    Index,
    /// `none`
    None,
    /// `complex<element>`
    Complex(Type),
    /// `tuple<types>`
    Tuple(&'ctx [Type]),
    /// `(inputs) -> (results)`
    Function { inputs: &'ctx [Type], results: &'ctx [Type] },
    /// `vector<2x[4]xelement>`, with a flag in `scalable` for each dimension.
    Vector { shape: &'ctx [i64], scalable: &'ctx [bool], element: Type },
    /// `tensor<2x?xelement, encoding>`
    Tensor { shape: &'ctx [i64], element: Type, encoding: Option<Attr> },
    /// `tensor<*xelement>`
    UnrankedTensor { element: Type },
    /// `memref<2x?xelement, layout, space>`. The identity layout and space 0 are `None`.
    MemRef { shape: &'ctx [i64], element: Type, layout: Option<Attr>, space: Option<Attr> },
    /// `memref<*xelement, space>`
    UnrankedMemRef { element: Type, space: Option<Attr> },
    /// A type that a registered dialect defines.
    Dialect(Parametric<'ctx>),
    /// A type that no registered dialect defines.
    Opaque(Opaque),
}

impl Type {
    /// The widest integer type.
    pub const MAX_INT_WIDTH: u32 = (1 << 24) - 1;

    /// `index`
    pub const INDEX: Self = Self(Tagged::new(INDEX, 0));
    /// `none`
    pub const NONE: Self = Self(Tagged::new(NONE, 0));
    /// `i1`
    pub const I1: Self = Self::int(1);
    /// `i8`
    pub const I8: Self = Self::int(8);
    /// `i16`
    pub const I16: Self = Self::int(16);
    /// `i32`
    pub const I32: Self = Self::int(32);
    /// `i64`
    pub const I64: Self = Self::int(64);
    /// `f16`
    pub const F16: Self = Self::float(FloatKind::F16);
    /// `bf16`
    pub const BF16: Self = Self::float(FloatKind::BF16);
    /// `f32`
    pub const F32: Self = Self::float(FloatKind::F32);
    /// `f64`
    pub const F64: Self = Self::float(FloatKind::F64);

    /// A signless integer type. Panics past [`Type::MAX_INT_WIDTH`].
    pub const fn int(width: u32) -> Self {
        Self::integer(width, Signedness::Signless)
    }

    /// A signed integer type. Panics past [`Type::MAX_INT_WIDTH`].
    pub const fn sint(width: u32) -> Self {
        Self::integer(width, Signedness::Signed)
    }

    /// An unsigned integer type. Panics past [`Type::MAX_INT_WIDTH`].
    pub const fn uint(width: u32) -> Self {
        Self::integer(width, Signedness::Unsigned)
    }

    /// An integer type of any signedness. Panics past [`Type::MAX_INT_WIDTH`].
    pub const fn integer(width: u32, signedness: Signedness) -> Self {
        assert!(width <= Self::MAX_INT_WIDTH, "the integer type is too wide");
        let tag = match signedness {
            Signedness::Signless => SIGNLESS,
            Signedness::Signed => SIGNED,
            Signedness::Unsigned => UNSIGNED,
        };
        Self(Tagged::new(tag, width))
    }

    /// A float type.
    pub const fn float(kind: FloatKind) -> Self {
        Self(Tagged::new(FLOAT, kind as u32))
    }

    /// What this holds.
    // Inlined into a `match`, this builds only the variant that is asked about.
    #[inline(always)]
    pub fn kind(self, ctx: &Context) -> TypeKind<'_> {
        let payload = self.0.payload();
        match self.0.tag() {
            INTERNED => ctx.types.get(payload).view(),
            SIGNLESS => TypeKind::Int { width: payload, signedness: Signedness::Signless },
            SIGNED => TypeKind::Int { width: payload, signedness: Signedness::Signed },
            UNSIGNED => TypeKind::Int { width: payload, signedness: Signedness::Unsigned },
            FLOAT => TypeKind::Float(FloatKind::ALL[payload as usize]),
            INDEX => TypeKind::Index,
            _ => TypeKind::None,
        }
    }

    /// The signedness of an integer type.
    #[inline]
    pub const fn signedness(self) -> Option<Signedness> {
        match self.0.tag() {
            SIGNLESS => Some(Signedness::Signless),
            SIGNED => Some(Signedness::Signed),
            UNSIGNED => Some(Signedness::Unsigned),
            _ => None,
        }
    }

    /// The format of a float type.
    #[inline]
    pub const fn float_kind(self) -> Option<FloatKind> {
        if self.is_float() { Some(FloatKind::ALL[self.0.payload() as usize]) } else { None }
    }

    /// Whether this is an integer type of any signedness. `index` is not one.
    #[inline]
    pub const fn is_int(self) -> bool {
        self.signedness().is_some()
    }

    /// Whether this is an integer type or `index`.
    #[inline]
    pub const fn is_int_or_index(self) -> bool {
        self.is_int() || self.0.tag() == INDEX
    }

    /// Whether this is a float type.
    #[inline]
    pub const fn is_float(self) -> bool {
        self.0.tag() == FLOAT
    }

    /// The bits in an integer or float type.
    #[inline]
    pub const fn width(self) -> Option<u32> {
        match self.float_kind() {
            Some(kind) => Some(kind.width()),
            None if self.is_int() => Some(self.0.payload()),
            None => None,
        }
    }

    /// The dimensions of a vector, a ranked tensor or memref, or a ranked dialect type with the
    /// trait `Shaped`.
    pub fn shape(self, ctx: &Context) -> Option<&[i64]> {
        match self.kind(ctx) {
            TypeKind::Vector { shape, .. }
            | TypeKind::Tensor { shape, .. }
            | TypeKind::MemRef { shape, .. } => Some(shape),
            TypeKind::Dialect(ty) => ty.shape(ctx),
            _ => None,
        }
    }

    /// The element type of a shaped type, ranked or not.
    pub fn element(self, ctx: &Context) -> Option<Type> {
        match self.kind(ctx) {
            TypeKind::Vector { element, .. }
            | TypeKind::Tensor { element, .. }
            | TypeKind::UnrankedTensor { element }
            | TypeKind::MemRef { element, .. }
            | TypeKind::UnrankedMemRef { element, .. } => Some(element),
            TypeKind::Dialect(ty) => ty.element(ctx),
            _ => None,
        }
    }

    /// How many elements a static shape has, if that fits in an `i64`.
    pub fn element_count(self, ctx: &Context) -> Option<i64> {
        match self.shape(ctx)? {
            shape if shape.contains(&DYNAMIC) => None,
            shape if shape.contains(&0) => Some(0),
            shape => shape.iter().try_fold(1i64, |count, &size| count.checked_mul(size)),
        }
    }

    /// The definition and parameters, if a registered dialect defines this.
    pub fn as_parametric(self, ctx: &Context) -> Option<Parametric<'_>> {
        match self.kind(ctx) {
            TypeKind::Dialect(ty) => Some(ty),
            _ => None,
        }
    }

    /// The position in the context's table; scalar types have none.
    #[inline]
    pub(crate) fn interned_index(self) -> Option<u32> {
        (self.0.tag() == INTERNED).then(|| self.0.payload())
    }
}
