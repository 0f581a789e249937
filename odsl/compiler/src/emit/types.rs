//! The Rust types of plan values and of attributes.

use odsl_ir::{Signedness, Type};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::names::{self, ident};
use super::scope::Scope;
use crate::model::{Known, Storage, Ty};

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

/// The Rust type of `ty`. Its references have `lifetime`, which may be empty.
pub(super) fn value(scope: &Scope, ty: &Ty, form: Form, lifetime: &TokenStream) -> TokenStream {
    let part = |ty| value(scope, ty, form, lifetime);
    let api = |name| scope.api(name).into_token_stream();
    let hidden = |name| scope.hidden(name).into_token_stream();
    match ty {
        // No value of `Never` is ever made, so any type will do.
        Ty::Unit | Ty::Never => quote!(()),
        Ty::Bool => quote!(bool),
        Ty::Int => quote!(i64),
        Ty::Float => quote!(f64),
        Ty::BigInt if lifetime.is_empty() => hidden("BigInt"),
        Ty::BigInt => {
            let name = hidden("BigInt");
            quote!(#name<#lifetime>)
        }
        Ty::ApFloat => hidden("ApFloat"),
        Ty::Str if form == Form::Owned => scope.std("String").into_token_stream(),
        Ty::Str => quote!(&#lifetime str),
        Ty::Type => api("Type"),
        Ty::Attr => api("Attr"),
        Ty::Map => api("AffineMap"),
        Ty::Affine => api("AffineExpr"),
        Ty::Value => api("Value"),
        Ty::Op => api("Op"),
        Ty::Block => api("Block"),
        Ty::Region => api("Region"),
        Ty::Operand => hidden("Operand"),
        Ty::Term => hidden("Term"),
        Ty::Body => hidden("Body"),
        Ty::Label => hidden("Label"),
        Ty::Enum(_) if form == Form::Plain => quote!(i64),
        Ty::Enum(id) => scope.enum_type(*id),
        Ty::Known(plain, _) if form == Form::Plain || !has_wrapper(scope, ty) => part(plain),
        Ty::Known(_, Known::Definition(id)) => scope.definition(*id),
        Ty::Known(_, Known::Trait(id)) => {
            scope.item(scope.model[*id].module, &names::item(&scope.model[*id].name))
        }
        Ty::List(item) if form == Form::Owned => vec_of(scope, &part(item)),
        Ty::List(item) => slice_of(lifetime, &part(item)),
        Ty::Optional(content) => scope.option_of(part(content)),
        Ty::Tuple(members) => tuple(members.iter().map(part).collect()),
    }
}

/// Like [`value`], with elided lifetimes.
pub(super) fn elided(scope: &Scope, ty: &Ty, form: Form) -> TokenStream {
    value(scope, ty, form, &TokenStream::new())
}

/// Whether users see `ty` as a generated type.
pub(super) fn has_wrapper(scope: &Scope, ty: &Ty) -> bool {
    match ty {
        Ty::Known(_, Known::Trait(id)) => scope.model[*id].is_interface,
        Ty::Known(..) | Ty::Enum(_) => true,
        _ => false,
    }
}

/// Whether the plain form of `ty` holds a reference.
pub(super) fn borrows(ty: &Ty) -> bool {
    ty.has_part(&|part| matches!(part, Ty::Str | Ty::List(_) | Ty::BigInt))
}

/// A tuple of types, values or patterns.
pub(super) fn tuple(members: Vec<TokenStream>) -> TokenStream {
    match &members[..] {
        [only] => quote!((#only,)),
        _ => quote!((#(#members),*)),
    }
}

fn slice_of(lifetime: &TokenStream, item: &TokenStream) -> TokenStream {
    quote!(&#lifetime [#item])
}

fn vec_of(scope: &Scope, item: &TokenStream) -> TokenStream {
    let vec = scope.std("Vec");
    quote!(#vec<#item>)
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
    lifetime: &TokenStream,
) -> (TokenStream, bool) {
    let list = |(item, borrows): (TokenStream, bool), is_slice: bool| {
        if is_slice || access == Access::Write {
            (slice_of(lifetime, &item), true)
        } else {
            (vec_of(scope, &item), borrows)
        }
    };
    let api = |name| scope.api(name).into_token_stream();
    let ty = match storage {
        Storage::Any | Storage::SymbolRef | Storage::Dictionary => api("Attr"),
        Storage::Unit | Storage::Bool | Storage::Flag => quote!(bool),
        Storage::Int(ty) if is_rust_integer(*ty) => integer(*ty),
        Storage::Float(ty) if ty.width() <= Some(32) => quote!(f32),
        Storage::Float(_) => quote!(f64),
        Storage::Type => api("Type"),
        Storage::AffineMap => api("AffineMap"),
        Storage::Enum(id) | Storage::DialectEnum(_, id) => scope.enum_type(*id),
        Storage::Dialect(id) => scope.definition(*id),
        Storage::String | Storage::Symbol => return (quote!(&#lifetime str), true),
        Storage::DenseArray(ty) if ty.is_float() => return list((quote!(f64), false), false),
        Storage::DenseArray(ty) if is_rust_integer(*ty) => return list((quote!(i64), false), true),
        Storage::DenseInts(ty) if is_rust_integer(*ty) => return list((quote!(i64), false), false),
        Storage::Int(_) | Storage::DenseArray(_) | Storage::DenseInts(_) => api("Attr"),
        Storage::Array(item) => {
            let is_slice =
                matches!(**item, Storage::Any | Storage::SymbolRef | Storage::Dictionary);
            return list(stored(scope, item, access, lifetime), is_slice);
        }
    };
    (ty, false)
}

/// Whether it is an integer type, and some Rust integer holds all its values.
pub(super) fn is_rust_integer(ty: Type) -> bool {
    !ty.is_float() && ty.width() <= Some(64)
}

/// The narrowest Rust integer that holds every value of `ty`.
fn integer(ty: Type) -> TokenStream {
    if ty == Type::I1 {
        return quote!(bool);
    }
    let sign = if ty.signedness() == Some(Signedness::Unsigned) { 'u' } else { 'i' };
    let width = ty.width().unwrap_or(64).next_power_of_two().max(8);
    format_ident!("{sign}{width}").into_token_stream()
}

/// The constant for a type that needs no context.
pub(super) fn scalar(scope: &Scope, ty: Type) -> TokenStream {
    let owner = scope.api("Type");
    if let Some(name) = scalar_name(ty).map(ident) {
        return quote!(#owner::#name);
    }
    if let Some(kind) = ty.float_kind() {
        let (kinds, kind) = (scope.api("FloatKind"), ident(&format!("{kind:?}")));
        return quote!(#owner::float(#kinds::#kind));
    }
    let constructor = ident(match ty.signedness() {
        Some(Signedness::Signed) => "sint",
        Some(Signedness::Unsigned) => "uint",
        _ => "int",
    });
    let width = Literal::u32_unsuffixed(ty.width().unwrap_or_default());
    quote!(#owner::#constructor(#width))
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

/// The position of a group or a slot.
pub(super) fn index(index: usize) -> Literal {
    Literal::usize_unsuffixed(index)
}
