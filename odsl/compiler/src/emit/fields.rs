//! Fields as the runtime's macros take them, and the Rust types that they are given as.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::docs::Doc;
use super::names::{self, ident};
use super::private;
use super::scope::Scope;
use super::types::{self, Access};
use crate::model::{Arity, DefinitionKind, Field, FieldKind, Storage};

/// The line that gives an op's field its getter and its setter.
pub(super) fn accessors(scope: &Scope, field: &Field) -> TokenStream {
    let name = ident(&names::member(DefinitionKind::Op, &field.name));
    let (doc, index) = (doc(scope, field, noun(field)), types::index(field.index));
    let kind = match (field.kind, &field.arity) {
        (FieldKind::Operand, Arity::Optional) => ident("OptionalOperand"),
        (FieldKind::Result, Arity::Optional) => ident("OptionalResult"),
        _ => kind(field),
    };
    let mut rest = Vec::new();
    if has_setter(field) {
        rest.push(ident(&names::derived("set", &field.name)).into_token_stream());
    }
    if field.kind == FieldKind::Attr {
        let (read, borrows) = read_type(scope, field, &quote!('ctx));
        let is_list = matches!(
            field.storage,
            Storage::Array(_) | Storage::DenseArray(_) | Storage::DenseInts(_)
        );
        rest.push(read);
        if borrows || is_list || (is_removable(field) && field.default.is_some()) {
            let written = written_type(scope, field, &quote!());
            rest.push(if is_removable(field) { scope.option_of(written) } else { written });
        }
    }
    quote!(#doc #name: #kind<#index #(, #rest)*>)
}

/// Results and regions are changed through the `Ir`, and successors cannot change in number.
pub(super) fn has_setter(field: &Field) -> bool {
    match field.kind {
        FieldKind::Operand | FieldKind::Attr => true,
        FieldKind::Successor => field.arity == Arity::Single,
        FieldKind::Result | FieldKind::Region => false,
    }
}

/// Whether `None` is a value for the field. A `unit` attribute has `false` for that.
pub(super) fn is_removable(field: &Field) -> bool {
    field.arity == Arity::Optional && field.storage != Storage::Unit
}

/// What reading an attribute gives, and whether that mentions `lifetime`.
pub(super) fn read_type(
    scope: &Scope,
    field: &Field,
    lifetime: &TokenStream,
) -> (TokenStream, bool) {
    let (ty, borrows) = types::stored(scope, &field.storage, Access::Read, lifetime);
    let may_be_absent = is_removable(field) && field.default.is_none();
    (if may_be_absent { scope.option_of(ty) } else { ty }, borrows)
}

/// What a field that is present is given as.
pub(super) fn written_type(scope: &Scope, field: &Field, lifetime: &TokenStream) -> TokenStream {
    let item = scope.api(match field.kind {
        FieldKind::Attr => return types::stored(scope, &field.storage, Access::Write, lifetime).0,
        FieldKind::Operand => "Value",
        FieldKind::Result => "Type",
        FieldKind::Region => "Region",
        FieldKind::Successor => "Block",
    });
    match field.arity {
        Arity::Single | Arity::Optional => quote!(#item),
        Arity::Variadic => quote!(&#lifetime [#item]),
        Arity::Nested(_) => quote!(&#lifetime [&#lifetime [#item]]),
    }
}

/// What the macros call the way in which a field is given.
pub(super) fn kind(field: &Field) -> Ident {
    let is_list = field.arity == Arity::Variadic;
    ident(match (field.kind, &field.storage) {
        (FieldKind::Attr, Storage::String | Storage::Symbol) => "Text",
        (FieldKind::Attr, &Storage::DenseArray(ty)) if types::is_rust_integer(ty) => "Ints",
        (FieldKind::Attr, _) => "Attr",
        _ if matches!(field.arity, Arity::Nested(_)) => "Rows",
        (FieldKind::Operand, _) => ["Operand", "Operands"][usize::from(is_list)],
        (FieldKind::Result, _) => ["Result", "Results"][usize::from(is_list)],
        (FieldKind::Region, _) => ["Region", "Regions"][usize::from(is_list)],
        (FieldKind::Successor, _) => ["Successor", "Successors"][usize::from(is_list)],
    })
}

/// An item of a recipe. `value` has the field's written type, or an option of it.
pub(super) fn part(scope: &Scope, field: &Field, value: &Ident) -> TokenStream {
    let (kind, at) = (kind(field), private::position(scope, &field.position()));
    quote!(#kind(#at, #value))
}

/// The user's comment on a field, and then what its declaration says.
pub(super) fn doc(scope: &Scope, field: &Field, noun: &str) -> Doc {
    let noun = match field.arity {
        Arity::Single => noun.to_owned(),
        Arity::Optional => format!("optional {noun}"),
        Arity::Variadic => format!("{noun}s"),
        Arity::Nested(_) => format!("lists of {noun}s"),
    };
    let mut summary = format!("The {noun} `{}`", field.name);
    if !field.constraint.is_empty() {
        summary += &format!(": {}", field.constraint);
    }
    summary.push('.');
    if let Some(default) = field.default.filter(|_| field.kind == FieldKind::Attr) {
        let words: Vec<_> = scope.sources.text(default).split_whitespace().collect();
        summary += &format!(" The default is `{}`.", words.join(" "));
    }
    Doc::of(&field.docs).text(&summary)
}

pub(super) fn noun(field: &Field) -> &'static str {
    match field.kind {
        FieldKind::Operand => "operand",
        FieldKind::Result => "result",
        FieldKind::Attr => "attribute",
        FieldKind::Region => "region",
        FieldKind::Successor => "successor",
    }
}
