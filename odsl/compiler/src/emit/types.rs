//! The Rust types of plan values and of attributes.

use std::fmt::Display;

use odsl_ir::{Signedness, Type};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::names;
use super::scope::Scope;
use super::snippet::{List, Snippet, snippet};
use crate::model::{DefinitionKind, Known, Storage, Ty};

/// Which Rust type stands for a value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// What plans compute with: enums are integers, and everything is `Copy`.
    Plain,
    /// What users pass and externs are passed: generated types, `&str` and slices.
    Borrowed,
    /// What users get and externs give: generated types, `String` and `Vec`.
    Owned,
}

/// The Rust type of `ty`. Its references have `lifetime`, which is empty or ends with a space.
pub(super) fn value(scope: &Scope, ty: &Ty, form: Form, lifetime: &str) -> Snippet {
    let part = |ty| value(scope, ty, form, lifetime);
    match ty {
        // No value of `Never` is ever made, so any type will do.
        Ty::Unit | Ty::Never => "()".into(),
        Ty::Bool => "bool".into(),
        Ty::Int => "i64".into(),
        Ty::Float => "f64".into(),
        Ty::Str if form == Form::Owned => scope.std("String"),
        Ty::Str => snippet!("&{lifetime}str"),
        Ty::Type => scope.api("Type"),
        Ty::Attr => scope.api("Attr"),
        Ty::Map => scope.api("AffineMap"),
        Ty::Affine => scope.api("AffineExpr"),
        Ty::Value => scope.api("Value"),
        Ty::Op => scope.api("Op"),
        Ty::Block => scope.api("Block"),
        Ty::Region => scope.api("Region"),
        Ty::Operand => scope.hidden("Operand"),
        Ty::Term => scope.hidden("Term"),
        Ty::Body => scope.hidden("Body"),
        Ty::Enum(_) if form == Form::Plain => "i64".into(),
        Ty::Enum(id) => scope.enum_type(*id),
        Ty::Known(plain, _) if form == Form::Plain || !has_wrapper(scope, ty) => part(plain),
        Ty::Known(_, Known::Definition(id)) => scope.definition(*id),
        Ty::Known(_, Known::Trait(id)) => {
            scope.item(scope.model[*id].module, &names::item(&scope.model[*id].name))
        }
        Ty::List(item) if form == Form::Owned => vec_of(scope, part(item)),
        Ty::List(item) => slice_of(lifetime, part(item)),
        Ty::Optional(content) => scope.option_of(part(content)),
        Ty::Tuple(members) => {
            let close = if members.len() == 1 { ",)" } else { ")" };
            snippet!("{}", List::new("(", members.iter().map(part), close))
        }
    }
}

/// Like [`value`], with elided lifetimes.
pub(super) fn elided(scope: &Scope, ty: &Ty, form: Form) -> Snippet {
    value(scope, ty, form, "")
}

/// Whether users see `ty` as a generated type.
pub(super) fn has_wrapper(scope: &Scope, ty: &Ty) -> bool {
    match ty {
        Ty::Known(plain, Known::Trait(id)) => **plain == Ty::Op && scope.model[*id].is_interface,
        Ty::Known(..) | Ty::Enum(_) => true,
        _ => false,
    }
}

/// Whether the plain form of `ty` holds a reference.
pub(super) fn borrows(ty: &Ty) -> bool {
    ty.has_part(&|part| matches!(part, Ty::Str | Ty::List(_)))
}

/// A tuple of values or patterns.
pub(super) fn tuple(members: Vec<TokenStream>) -> TokenStream {
    match &members[..] {
        [only] => quote!((#only,)),
        _ => quote!((#(#members),*)),
    }
}

pub(super) fn slice_of(lifetime: &str, item: impl Display) -> Snippet {
    snippet!("&{lifetime}[{item}]")
}

fn vec_of(scope: &Scope, item: Snippet) -> Snippet {
    snippet!("{}<{item}>", scope.std("Vec"))
}

/// Whether an attribute is read or written. Only what the context holds as a slice is read as one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    Read,
    Write,
}

/// The Rust type of an attribute, and whether it mentions `lifetime`.
pub(super) fn stored(
    scope: &Scope,
    storage: &Storage,
    access: Access,
    lifetime: &str,
) -> (Snippet, bool) {
    let list = |(item, borrows): (Snippet, bool), is_slice: bool| {
        if is_slice || access == Access::Write {
            (slice_of(lifetime, item), true)
        } else {
            (vec_of(scope, item), borrows)
        }
    };
    let ty = match storage {
        Storage::Any | Storage::SymbolRef | Storage::Dictionary => scope.api("Attr"),
        Storage::Unit | Storage::Bool => "bool".into(),
        Storage::Int(ty) => integer(*ty).unwrap_or_else(|| scope.api("Attr")),
        Storage::Float(ty) if ty.width() <= Some(32) => "f32".into(),
        Storage::Float(_) => "f64".into(),
        Storage::Type => scope.api("Type"),
        Storage::AffineMap => scope.api("AffineMap"),
        Storage::Enum(id) | Storage::DialectEnum(_, id) => scope.enum_type(*id),
        Storage::Dialect(id) => scope.definition(*id),
        Storage::String | Storage::Symbol => return (snippet!("&{lifetime}str"), true),
        Storage::DenseArray(ty) | Storage::DenseInts(ty)
            if integer(*ty).is_none() && !ty.is_float() =>
        {
            scope.api("Attr")
        }
        Storage::DenseArray(ty) if ty.is_float() => return list(("f64".into(), false), false),
        Storage::DenseArray(_) => return list(("i64".into(), false), true),
        Storage::DenseInts(_) => return list(("i64".into(), false), false),
        Storage::Array(item) => {
            let is_slice =
                matches!(**item, Storage::Any | Storage::SymbolRef | Storage::Dictionary);
            return list(stored(scope, item, access, lifetime), is_slice);
        }
    };
    (ty, false)
}

/// The narrowest Rust integer that holds every value of `ty`, if there is one.
pub(super) fn integer(ty: Type) -> Option<Snippet> {
    if ty == Type::I1 {
        return Some("bool".into());
    }
    let sign = if ty.signedness() == Some(Signedness::Unsigned) { 'u' } else { 'i' };
    let width = ty.width().unwrap_or(64).next_power_of_two().max(8);
    (width <= 64).then(|| snippet!("{sign}{width}"))
}

/// The constant for a type that needs no context.
pub(super) fn scalar(scope: &Scope, ty: Type) -> Snippet {
    let owner = scope.api("Type");
    if let Some(name) = scalar_name(ty) {
        return snippet!("{owner}::{name}");
    }
    if let Some(kind) = ty.float_kind() {
        return snippet!("{owner}::float({}::{kind:?})", scope.api("FloatKind"));
    }
    let constructor = match ty.signedness() {
        Some(Signedness::Signed) => "sint",
        Some(Signedness::Unsigned) => "uint",
        _ => "int",
    };
    snippet!("{owner}::{constructor}({})", ty.width().unwrap_or_default())
}

/// The associated constant of `Type` that is `ty`.
pub(super) fn scalar_name(ty: Type) -> Option<&'static str> {
    let named = [
        (Type::INDEX, "INDEX"),
        (Type::NONE, "NONE"),
        (Type::I1, "I1"),
        (Type::I8, "I8"),
        (Type::I16, "I16"),
        (Type::I32, "I32"),
        (Type::I64, "I64"),
        (Type::F16, "F16"),
        (Type::BF16, "BF16"),
        (Type::F32, "F32"),
        (Type::F64, "F64"),
    ];
    named.into_iter().find(|&(named, _)| named == ty).map(|(_, name)| name)
}

/// The handle that the struct of a definition wraps, and the trait that converts between them.
pub(super) fn handle(scope: &Scope, kind: DefinitionKind) -> [Snippet; 2] {
    let names = match kind {
        DefinitionKind::Op => ["Op", "TypedOp"],
        DefinitionKind::Type => ["Type", "TypedType"],
        DefinitionKind::Attribute => ["Attr", "TypedAttr"],
    };
    names.map(|name| scope.api(name))
}

/// The position of a group or a slot.
pub(super) fn index(index: usize) -> Literal {
    Literal::usize_unsuffixed(index)
}
