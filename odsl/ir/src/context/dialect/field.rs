//! Descriptions of fields: attribute slots, the enums that they may hold, and groups of operands,
//! results, regions and successors.

use crate::base::bail;
use crate::{Attr, AttrKind, Context, Result, Type};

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
    /// `unit` or `true` if it is set, and else `false`.
    Flag,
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

impl Storage {
    /// Whether a slot of this kind can hold `attr`.
    pub fn accepts(&self, ctx: &Context, attr: Attr) -> bool {
        match (*self, attr.kind(ctx)) {
            (Self::Any, _)
            | (Self::Unit | Self::Flag, AttrKind::Unit)
            | (Self::Bool | Self::Flag | Self::Int(Type::I1), AttrKind::Bool(_))
            | (Self::String, AttrKind::String { .. })
            | (Self::Symbol, AttrKind::SymbolRef { nested: [], .. })
            | (Self::SymbolRef, AttrKind::SymbolRef { .. })
            | (Self::Type, AttrKind::Type(_))
            | (Self::AffineMap, AttrKind::AffineMap(_))
            | (Self::Dictionary, AttrKind::Dictionary(_)) => true,
            (Self::Int(expected), AttrKind::Int { ty, .. } | AttrKind::WideInt { ty, .. }) => {
                ty == expected
            }
            (Self::Float(expected), AttrKind::Float { kind, .. }) => Type::float(kind) == expected,
            (Self::DenseArray(element), AttrKind::DenseArray(array)) => array.element() == element,
            (Self::DenseInts(element), AttrKind::Dense(dense)) => {
                dense.ty().element(ctx) == Some(element)
                    && matches!(dense.ty().shape(ctx), Some([_]))
            }
            (Self::Array(element), AttrKind::Array(elements)) => {
                elements.iter().all(|&attr| element.accepts(ctx, attr))
            }
            (Self::Enum(def), _) => def.accepts(ctx, attr),
            (Self::Dialect(name) | Self::DialectEnum(name, _), AttrKind::Dialect(attr)) => {
                same_name(attr.name(ctx), name)
            }
            _ => false,
        }
    }

    /// What a slot of this kind holds, as a noun phrase for messages.
    pub fn describe(&self, ctx: &Context) -> String {
        match *self {
            Self::Any => "an attribute".into(),
            Self::Unit => "`unit`".into(),
            Self::Flag => "`unit`, `true` or `false`".into(),
            Self::Bool => "`true` or `false`".into(),
            Self::Int(ty) => format!("an integer of type {}", ty.display(ctx)),
            Self::Float(ty) => format!("a float of type {}", ty.display(ctx)),
            Self::String => "a string".into(),
            Self::Symbol => "a flat symbol reference".into(),
            Self::SymbolRef => "a symbol reference".into(),
            Self::Type => "a type".into(),
            Self::AffineMap => "an affine map".into(),
            Self::Dictionary => "a dictionary".into(),
            Self::DenseArray(ty) => format!("an array<{}>", ty.display(ctx)),
            Self::DenseInts(ty) => format!("dense {} elements of rank 1", ty.display(ctx)),
            Self::Array(Self::Any) => "an array".into(),
            Self::Array(element) => format!("an array, each element {}", element.describe(ctx)),
            Self::Enum(def) => format!("a value of {}, of type {}", def.name, def.ty.display(ctx)),
            Self::Dialect(name) | Self::DialectEnum(name, _) => format!("a #{name}"),
        }
    }
}

/// Equal literals usually share an address, which spares comparing them.
#[inline]
fn same_name(name: &str, other: &str) -> bool {
    std::ptr::eq(name, other) || name == other
}

/// What it means for a slot to be left empty.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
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

    /// Checks that the slot can hold `value`.
    #[inline]
    pub(crate) fn check(&self, ctx: &Context, value: Attr) -> Result<()> {
        if !self.storage.accepts(ctx, value) {
            let (expected, found) = (self.storage.describe(ctx), value.display(ctx));
            bail!("attribute `{}` must be {expected}, but is {found}", self.name);
        }
        Ok(())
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

    /// The value of the case that is spelled `keyword`.
    pub fn value(&self, keyword: &str) -> Option<i64> {
        self.cases.iter().find(|case| case.0 == keyword).map(|case| case.1)
    }

    /// The keyword of the case that is exactly `value`.
    pub fn keyword(&self, value: i64) -> Option<&'static str> {
        self.cases.iter().find(|case| self.bits(case.1) == self.bits(value)).map(|case| case.0)
    }

    /// Whether `value` is a case or, for a bit enum, a union of cases.
    pub fn contains(&self, value: i64) -> bool {
        match self.separator {
            None => self.keyword(value).is_some(),
            Some(_) => self.bits(self.cases.iter().fold(value, |rest, case| rest & !case.1)) == 0,
        }
    }

    /// `value` without its sign extension: `0x80000000` reads back from an `i32` as negative.
    pub fn bits(&self, value: i64) -> u64 {
        let width = self.ty.width().unwrap_or(64).clamp(1, 64);
        value.cast_unsigned() & (u64::MAX >> (64 - width))
    }

    fn accepts(&self, ctx: &Context, attr: Attr) -> bool {
        let value = attr.as_bits(ctx).map(u64::cast_signed);
        attr.ty(ctx) == Some(self.ty) && value.is_some_and(|value| self.contains(value))
    }
}

/// How many members a [`FieldDef`] has.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Arity {
    /// Exactly one.
    Single,
    /// None or one.
    Optional,
    /// Any number.
    Variadic,
    /// Any number of rows of operands. The attribute with this name holds their lengths.
    Nested(&'static str),
}

/// A group of an op's operands, results, regions or successors.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FieldDef {
    /// Its name.
    pub name: &'static str,
    /// How many members it has.
    pub arity: Arity,
}

impl FieldDef {
    /// A group of exactly one.
    pub const fn single(name: &'static str) -> Self {
        Self { name, arity: Arity::Single }
    }

    /// A group of none or one.
    pub const fn optional(name: &'static str) -> Self {
        Self { name, arity: Arity::Optional }
    }

    /// A group of any size.
    pub const fn variadic(name: &'static str) -> Self {
        Self { name, arity: Arity::Variadic }
    }

    /// Rows of operands, whose lengths are kept in the attribute `sizes`.
    pub const fn nested(name: &'static str, sizes: &'static str) -> Self {
        Self { name, arity: Arity::Nested(sizes) }
    }
}
