//! Descriptions of attribute slots and of the enums that they may hold.

use crate::Type;

/// The kind of attribute that a slot holds.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Storage {
    /// Any attribute.
    Any,
    /// `unit`
    Unit,
    /// `true` or `false`
    Bool,
    /// An integer of this type.
    Int(Type),
    /// A float of this type.
    Float(Type),
    /// A string.
    String,
    /// A symbol reference without a nested part.
    Symbol,
    /// Any symbol reference.
    SymbolRef,
    /// A type.
    Type,
    /// An affine map.
    AffineMap,
    /// A dictionary.
    Dictionary,
    /// A dense array of this element type.
    DenseArray(Type),
    /// Dense elements of rank 1 and this integer type.
    DenseInts(Type),
    /// An array of these.
    Array(&'static Storage),
    /// An integer that is a value of this enum.
    Enum(&'static EnumDef),
    /// The dialect attribute with this full name.
    Dialect(&'static str),
    /// The dialect attribute with this full name, whose one parameter is this enum.
    DialectEnum(&'static str, &'static EnumDef),
}

/// What it means for a slot to be left empty.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Presence {
    /// It is an error.
    Required,
    /// The value is absent.
    Optional,
    /// The default is filled in on creation.
    Defaulted,
    /// It stays empty, but reads as the default.
    OptionalDefaulted,
}

/// An attribute of an op, or a parameter of a dialect's type or attribute.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AttrDef {
    /// Its name.
    pub name: &'static str,
    /// What it holds.
    pub storage: Storage,
    /// Whether it may be left out.
    pub presence: Presence,
}

impl AttrDef {
    /// A slot that must be filled.
    pub const fn required(name: &'static str, storage: Storage) -> Self {
        Self { name, storage, presence: Presence::Required }
    }

    /// A slot that may be empty.
    pub const fn optional(name: &'static str, storage: Storage) -> Self {
        Self { name, storage, presence: Presence::Optional }
    }

    /// A slot that gets its default if it is left empty.
    pub const fn defaulted(name: &'static str, storage: Storage) -> Self {
        Self { name, storage, presence: Presence::Defaulted }
    }

    /// A slot that may be empty, and then reads as its default.
    pub const fn optional_defaulted(name: &'static str, storage: Storage) -> Self {
        Self { name, storage, presence: Presence::OptionalDefaulted }
    }
}

/// A set of keywords that stand for integers.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EnumDef {
    /// Its name, for messages.
    pub name: &'static str,
    /// The integer type that stores a value.
    pub ty: Type,
    /// Each keyword and its value.
    pub cases: &'static [(&'static str, i64)],
    /// What is printed between the cases of a bit enum; `None` for a plain one.
    pub separator: Option<&'static str>,
}

impl EnumDef {
    /// An enum whose value is exactly one of `cases`.
    pub const fn new(name: &'static str, ty: Type, cases: &'static [(&'static str, i64)]) -> Self {
        Self { name, ty, cases, separator: None }
    }

    /// Makes it a bit enum, whose value is any union of its cases.
    #[must_use]
    pub const fn flags(self, separator: &'static str) -> Self {
        Self { separator: Some(separator), ..self }
    }
}
