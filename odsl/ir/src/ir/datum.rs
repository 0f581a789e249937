//! The dynamic value through which methods and builders are called without their Rust types.

use crate::{AffineExpr, AffineMap, Attr, Block, Op, Region, Type, Value};

/// An argument or the result of a method or a builder that is called by name.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Datum {
    /// An optional value that is not there.
    #[default]
    Absent,
    /// A truth value.
    Bool(bool),
    /// An integer, or a value of an enum.
    Int(i64),
    /// A float.
    Float(f64),
    /// Text.
    Str(String),
    /// A type.
    Type(Type),
    /// An attribute.
    Attr(Attr),
    /// An affine map.
    Map(AffineMap),
    /// One result of an affine map.
    Affine(AffineExpr),
    /// An SSA value.
    Value(Value),
    /// An op.
    Op(Op),
    /// A block.
    Block(Block),
    /// A region.
    Region(Region),
    /// Any number of others.
    List(Vec<Datum>),
}

macro_rules! from_variants {
    ($($variant:ident($ty:ty)),*) => {$(
        impl From<$ty> for Datum {
            fn from(value: $ty) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

from_variants! {
    Bool(bool), Int(i64), Float(f64), Str(String), Str(&str), Type(Type), Attr(Attr),
    Map(AffineMap), Affine(AffineExpr), Value(Value), Op(Op), Block(Block), Region(Region)
}

impl<T: Into<Datum>> From<Option<T>> for Datum {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Absent, Into::into)
    }
}

impl<T: Into<Datum> + Clone> From<&[T]> for Datum {
    fn from(values: &[T]) -> Self {
        values.iter().cloned().collect()
    }
}

impl<T: Into<Datum>> FromIterator<T> for Datum {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self::List(values.into_iter().map(Into::into).collect())
    }
}
