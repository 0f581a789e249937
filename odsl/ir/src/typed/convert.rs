//! Conversions among the three forms of a value: the typed one that Rust users see, the plain one
//! that hooks compute with, and [`Datum`].

use super::calls::{datum_items, datum_members, unexpected};
use super::{Enum, TypedOp};
use crate::hook::Cx;
use crate::ir::{Body, Label, Operand, Term};
use crate::{
    AffineExpr, AffineMap, Attr, Block, Context, Datum, Diagnostic, Ir, Op, Region, Result, Type,
    Value,
};

/// A type without parts, and the plain value that stands for it in hooks.
pub trait Leaf: Copy {
    /// An integer for an enum, an [`Attr`] for a dialect's attribute, and so on.
    type Plain: Copy;

    /// `plain`, if it is one of these.
    fn from_plain(ctx: &Context, ir: Option<&Ir<'_>>, plain: Self::Plain) -> Option<Self>;

    /// The plain value.
    fn plain(self) -> Self::Plain;
}

/// The case that is stored as `value`, which may have been sign-extended.
pub fn case<T: Enum>(value: i64) -> Option<T> {
    match T::DEF.ty.width() {
        Some(width @ ..64) if value < 0 => T::from_value(value.wrapping_add(1 << width)),
        _ => T::from_value(value),
    }
}

impl<T: TypedOp> Leaf for T {
    type Plain = Op;

    fn from_plain(_: &Context, ir: Option<&Ir<'_>>, op: Op) -> Option<Self> {
        T::from_op(ir?, op)
    }

    fn plain(self) -> Op {
        self.as_op()
    }
}

macro_rules! leaves {
    ($($($ty:ty),* as $plain:ty: |$value:ident| $from:expr, $to:expr;)*) => {$($(
        impl Leaf for $ty {
            type Plain = $plain;

            #[inline]
            fn from_plain(_: &Context, _: Option<&Ir<'_>>, $value: $plain) -> Option<Self> {
                $from
            }

            #[inline]
            fn plain(self) -> $plain {
                let $value = self;
                $to
            }
        }
    )*)*};
}

leaves! {
    bool, i64, f64, Type, Attr, AffineMap, AffineExpr, Value, Op, Block, Region, Operand, Term, Body, Label
        as Self: |value| Some(value), value;
    i8, i16, i32, u8, u16, u32 as i64: |value| value.try_into().ok(), value.into();
    u64 as i64: |value| Some(value.cast_unsigned()), value.cast_signed();
    f32 as f64: |value| Some(value as f32), value.into();
}

fn from_plain<T: Leaf>(cx: &Cx<'_>, plain: T::Plain) -> Result<T> {
    let value = T::from_plain(cx.context(), cx.any_ir_for_fields(), plain);
    value.ok_or_else(|| not_a(std::any::type_name::<T>()))
}

#[cold]
fn not_a(path: &str) -> Diagnostic {
    let name = path.rsplit("::").next().unwrap_or(path);
    Diagnostic::error(format!("has a value where Rust expects a `{name}`, but it is not one"))
}

/// What can be an argument or the result of a method.
pub trait ToDatum {
    /// The value in dynamic form. A tuple becomes a list.
    fn to_datum(&self) -> Datum;
}

/// The dynamic form of `value`.
#[inline]
pub fn datum(value: impl ToDatum) -> Datum {
    value.to_datum()
}

/// The reverse of [`ToDatum`]. Lists and strings are borrowed from the hook's arena, or owned.
pub trait FromDatum<'a>: Sized {
    /// Fails if `datum` holds something else.
    fn from_datum(cx: &'a Cx<'_>, datum: &Datum) -> Result<Self>;
}

/// An argument of an extern, made from a plain value `P`.
pub trait Raise<'a, P>: Copy {
    /// Fails if `plain` is none of these.
    fn raise(cx: &'a Cx<'_>, plain: P) -> Result<Self>;
}

/// The result of an extern.
pub trait Lower<'a> {
    /// Its plain form, which borrows from the hook's arena.
    type Plain: Copy;

    /// The plain value.
    fn lower(self, cx: &'a Cx<'_>) -> Self::Plain;
}

/// A plain value without parts that a [`Datum`] can hold.
pub trait Portable: Into<Datum> {
    /// Fails if `datum` holds something else.
    fn take(datum: &Datum) -> Result<Self>;
}

macro_rules! portables {
    ($($variant:ident($ty:ty) is $words:literal,)*) => {$(
        impl Portable for $ty {
            fn take(datum: &Datum) -> Result<Self> {
                let &Datum::$variant(value) = datum else { return Err(unexpected($words, datum)) };
                Ok(value)
            }
        }
    )*};
}

portables! {
    Bool(bool) is "a truth value",
    Int(i64) is "an integer",
    Float(f64) is "a float",
    Type(Type) is "a type",
    Attr(Attr) is "an attribute",
    Map(AffineMap) is "an affine map",
    Affine(AffineExpr) is "an affine expression",
    Value(Value) is "a value",
    Op(Op) is "an op",
    Block(Block) is "a block",
    Region(Region) is "a region",
}

impl<T: Leaf<Plain: Portable>> ToDatum for T {
    #[inline]
    fn to_datum(&self) -> Datum {
        self.plain().into()
    }
}

impl<T: Leaf<Plain: Portable>> FromDatum<'_> for T {
    fn from_datum(cx: &Cx<'_>, datum: &Datum) -> Result<Self> {
        from_plain(cx, Portable::take(datum)?)
    }
}

impl<T: Leaf> Raise<'_, T::Plain> for T {
    fn raise(cx: &Cx<'_>, plain: T::Plain) -> Result<Self> {
        from_plain(cx, plain)
    }
}

impl<T: Leaf> Lower<'_> for T {
    type Plain = T::Plain;

    fn lower(self, _: &Cx<'_>) -> T::Plain {
        self.plain()
    }
}

impl ToDatum for &str {
    fn to_datum(&self) -> Datum {
        Datum::from(*self)
    }
}

impl<'a> FromDatum<'a> for &'a str {
    fn from_datum(cx: &'a Cx<'_>, datum: &Datum) -> Result<Self> {
        let Datum::Str(text) = datum else { return Err(unexpected("a string", datum)) };
        Ok(cx.bump().alloc_str(text))
    }
}

impl FromDatum<'_> for String {
    fn from_datum(cx: &Cx<'_>, datum: &Datum) -> Result<Self> {
        <&str>::from_datum(cx, datum).map(str::to_owned)
    }
}

impl<'a> Raise<'a, &'a str> for &'a str {
    fn raise(_: &'a Cx<'_>, text: &'a str) -> Result<Self> {
        Ok(text)
    }
}

impl<'a> Lower<'a> for String {
    type Plain = &'a str;

    fn lower(self, cx: &'a Cx<'_>) -> &'a str {
        cx.bump().alloc_str(&self)
    }
}

impl<T: ToDatum> ToDatum for &[T] {
    fn to_datum(&self) -> Datum {
        self.iter().map(T::to_datum).collect()
    }
}

impl<'a, T: FromDatum<'a> + Copy> FromDatum<'a> for &'a [T] {
    fn from_datum(cx: &'a Cx<'_>, datum: &Datum) -> Result<Self> {
        let items = datum_items(datum)?.iter().map(|item| T::from_datum(cx, item));
        Ok(cx.bump().alloc_slice_try_fill_iter(items)?)
    }
}

impl<'a, T: FromDatum<'a>> FromDatum<'a> for Vec<T> {
    fn from_datum(cx: &'a Cx<'_>, datum: &Datum) -> Result<Self> {
        datum_items(datum)?.iter().map(|item| T::from_datum(cx, item)).collect()
    }
}

impl<'a, P: Copy, T: Raise<'a, P>> Raise<'a, &[P]> for &'a [T] {
    fn raise(cx: &'a Cx<'_>, items: &[P]) -> Result<Self> {
        Ok(cx.bump().alloc_slice_try_fill_iter(items.iter().map(|&item| T::raise(cx, item)))?)
    }
}

impl<'a, T: Lower<'a, Plain: 'a>> Lower<'a> for Vec<T> {
    type Plain = &'a [T::Plain];

    fn lower(self, cx: &'a Cx<'_>) -> Self::Plain {
        cx.bump().alloc_slice_fill_iter(self.into_iter().map(|item| item.lower(cx)))
    }
}

impl<T: ToDatum> ToDatum for Option<T> {
    #[inline]
    fn to_datum(&self) -> Datum {
        self.as_ref().map_or(Datum::Absent, T::to_datum)
    }
}

impl<'a, T: FromDatum<'a>> FromDatum<'a> for Option<T> {
    fn from_datum(cx: &'a Cx<'_>, datum: &Datum) -> Result<Self> {
        if matches!(datum, Datum::Absent) { Ok(None) } else { T::from_datum(cx, datum).map(Some) }
    }
}

impl<'a, P, T: Raise<'a, P>> Raise<'a, Option<P>> for Option<T> {
    fn raise(cx: &'a Cx<'_>, plain: Option<P>) -> Result<Self> {
        plain.map(|content| T::raise(cx, content)).transpose()
    }
}

impl<'a, T: Lower<'a>> Lower<'a> for Option<T> {
    type Plain = Option<T::Plain>;

    fn lower(self, cx: &'a Cx<'_>) -> Self::Plain {
        self.map(|content| content.lower(cx))
    }
}

impl ToDatum for () {
    fn to_datum(&self) -> Datum {
        Datum::Absent
    }
}

impl FromDatum<'_> for () {
    fn from_datum(_: &Cx<'_>, _: &Datum) -> Result<Self> {
        Ok(())
    }
}

macro_rules! tuple {
    ($(($member:ident: $ty:ident, $plain:ident))*) => {
        impl<$($ty: ToDatum),*> ToDatum for ($($ty,)*) {
            fn to_datum(&self) -> Datum {
                let ($($member,)*) = self;
                Datum::List(vec![$($member.to_datum()),*])
            }
        }

        impl<'a, $($ty: FromDatum<'a>),*> FromDatum<'a> for ($($ty,)*) {
            fn from_datum(cx: &'a Cx<'_>, datum: &Datum) -> Result<Self> {
                let count = [$(stringify!($member)),*].len();
                let [$($member),*] = datum_members(datum, count)? else { unreachable!("they were counted") };
                Ok(($($ty::from_datum(cx, $member)?,)*))
            }
        }

        impl<'a, $($plain, $ty: Raise<'a, $plain>),*> Raise<'a, ($($plain,)*)> for ($($ty,)*) {
            fn raise(cx: &'a Cx<'_>, ($($member,)*): ($($plain,)*)) -> Result<Self> {
                Ok(($($ty::raise(cx, $member)?,)*))
            }
        }

        impl<'a, $($ty: Lower<'a>),*> Lower<'a> for ($($ty,)*) {
            type Plain = ($($ty::Plain,)*);

            fn lower(self, cx: &'a Cx<'_>) -> Self::Plain {
                let ($($member,)*) = self;
                ($($member.lower(cx),)*)
            }
        }
    };
}

/// Implements the conversions for a tuple of these members, and for each shorter one.
macro_rules! tuples {
    () => {};
    ($first:tt $($rest:tt)*) => {
        tuple!($first $($rest)*);
        tuples!($($rest)*);
    };
}

tuples! {
    (a: A, PA) (b: B, PB) (c: C, PC) (d: D, PD) (e: E, PE) (f: F, PF)
    (g: G, PG) (h: H, PH) (i: I, PI) (j: J, PJ) (k: K, PK) (l: L, PL)
}
