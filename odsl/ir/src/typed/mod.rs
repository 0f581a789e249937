//! The typed layer: the traits of generated types, and the logic behind their one-line methods.

mod by_name;
pub(crate) mod calls;
pub(crate) mod convert;
mod direct;
pub(crate) mod directive;
mod encode;
pub(crate) mod fill;
pub(crate) mod read;
pub(crate) mod recipe;

use std::fmt;

use crate::base::key::Key;
use crate::context::dialect::field::EnumDef;
use crate::context::dialect::{OpShape, ParametricShape};
use crate::hook::{Cx, extension};
use crate::{Attr, AttrKind, Context, Ir, Op, Parametric, Type, TypeKind, Value};

/// An [`Op`] of which more is known: its kind, a view that it fits, or an interface that it has.
pub trait TypedOp: Copy {
    #[doc(hidden)]
    const DEF: Option<&'static OpShape> = None;

    /// `op`, if it is one of these.
    fn from_op(ir: &Ir<'_>, op: Op) -> Option<Self>;

    /// The op itself, for what all ops can do.
    fn as_op(self) -> Op;

    /// The full name that all of these ops have, such as `arith.addi`. An interface has none.
    fn op_name() -> Option<&'static str> {
        Self::DEF.map(|def| def.name)
    }
}

/// A [`Type`] that a dialect defines, or that has an interface.
pub trait TypedType: Copy {
    /// `ty`, if it is one of these.
    fn from_type(ctx: &Context, ty: Type) -> Option<Self>;

    /// The type itself, for what all types can do.
    fn as_type(self) -> Type;
}

/// An [`Attr`] that a dialect defines, or that has an interface.
pub trait TypedAttr: Copy {
    /// `attr`, if it is one of these.
    fn from_attr(ctx: &Context, attr: Attr) -> Option<Self>;

    /// The attribute itself, for what all attributes can do.
    fn as_attr(self) -> Attr;
}

/// An enum or a set of flags that definitions declare.
pub trait Enum: Copy {
    #[doc(hidden)]
    const DEF: &'static EnumDef;

    /// The case with these stored bits, or the flags that have just these bits.
    fn from_value(value: i64) -> Option<Self>;

    /// The bits that are stored, zero-extended.
    fn value(self) -> i64;

    /// Every case that has a keyword, in the order of their declaration.
    fn cases() -> impl Iterator<Item = (&'static str, Self)> {
        let cases = Self::DEF.cases.iter();
        cases.filter_map(|&(keyword, value)| Some((keyword, Self::from_value(value)?)))
    }
}

/// Writes a value of an enum as IR text spells it.
pub fn show_case<T: Enum>(case: T, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let keywords = T::DEF.keywords(case.value()).unwrap_or_default();
    f.pad(&keywords.join(T::DEF.separator.unwrap_or_default()))
}

impl Op {
    /// The op as a generated struct, a view or an interface, if it is one.
    #[inline]
    pub fn cast<T: TypedOp>(self, ir: &Ir<'_>) -> Option<T> {
        T::from_op(ir, self)
    }
}

impl Value {
    /// The op that gives the value, if there is one and it casts to `T`.
    #[inline]
    pub fn defined_by<T: TypedOp>(self, ir: &Ir<'_>) -> Option<T> {
        self.defining_op(ir)?.cast(ir)
    }
}

impl Type {
    /// The type as a generated struct, if it is one.
    pub fn cast<T: TypedType>(self, ctx: &Context) -> Option<T> {
        T::from_type(ctx, self)
    }
}

impl Attr {
    /// The attribute as a generated struct, if it is one.
    pub fn cast<T: TypedAttr>(self, ctx: &Context) -> Option<T> {
        T::from_attr(ctx, self)
    }
}

impl<T: TypedOp> From<T> for Op {
    fn from(op: T) -> Self {
        op.as_op()
    }
}

impl<T: TypedType> From<T> for Type {
    fn from(ty: T) -> Self {
        ty.as_type()
    }
}

impl<T: TypedAttr> From<T> for Attr {
    fn from(attr: T) -> Self {
        attr.as_attr()
    }
}

/// `op` in a struct, if it has that struct's very description. Its name would not do: another
/// dialect of the same name may lay its fields out differently.
#[inline]
pub fn cast<T: TypedOp>(ir: &Ir<'_>, op: Op, wrap: fn(Op) -> T) -> Option<T> {
    std::ptr::eq(op.kind(ir).def(ir.context())?, T::DEF?).then(|| wrap(op))
}

/// Whether `ty` has this very description.
pub fn is_type(ctx: &Context, ty: Type, def: &ParametricShape) -> bool {
    matches!(ty.kind(ctx), TypeKind::Dialect(ty) if is_described(ctx, ty, def))
}

/// Whether `attr` has this very description.
pub fn is_attr(ctx: &Context, attr: Attr, def: &ParametricShape) -> bool {
    matches!(attr.kind(ctx), AttrKind::Dialect(attr) if is_described(ctx, attr, def))
}

fn is_described(ctx: &Context, parametric: Parametric<'_>, def: &ParametricShape) -> bool {
    std::ptr::eq(parametric.def(ctx), def)
}

/// Whether `op` has a trait, whose dialect need not be registered.
pub fn has_trait(ir: &Ir<'_>, op: Op, name: &Key) -> bool {
    op.lists(ir, name)
}

/// Whether `ty` has a trait. It does not if a pattern that would give it one fails.
pub fn type_has_trait(ctx: &Context, ty: Type, name: &Key) -> bool {
    extension::type_has_trait(&Cx::new(ctx), ty, name).unwrap_or(false)
}

/// Like [`type_has_trait`], for an attribute.
pub fn attr_has_trait(ctx: &Context, attr: Attr, name: &Key) -> bool {
    extension::attr_has_trait(&Cx::new(ctx), attr, name).unwrap_or(false)
}

/// Writes what `derive(Debug)` would for a struct called `name` around `inner`.
pub fn debug_wrapper(f: &mut fmt::Formatter, name: &str, inner: &dyn fmt::Debug) -> fmt::Result {
    f.debug_tuple(name).field(inner).finish()
}
