//! The getters and setters of fields, and the Rust types that fields are given as.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::docs::Doc;
use super::names::{self, ident};
use super::scope::Scope;
use super::types::{self, Access};
use crate::model::{Arity, DefinitionKind, Field, FieldKind, Storage};

pub(super) fn getter(scope: &Scope, field: &Field) -> TokenStream {
    let name = ident(&names::member(DefinitionKind::Op, &field.name));
    let (doc, rt, ir) = (doc(scope, field, noun(field)), scope.rt(), scope.api("Ir"));
    let index = types::index(field.index);
    if field.kind == FieldKind::Attr {
        let (ty, borrows) = read_type(scope, field, &quote!('ctx));
        let lifetime = borrows.then(|| quote!(<'ctx>));
        return quote! {
            #doc
            #[inline]
            pub fn #name #lifetime(self, ir: &#ir #lifetime) -> #ty { #rt::attr(ir, self.0, #index) }
        };
    }
    let item = scope.api(if field.kind == FieldKind::Result { "Value" } else { item_type(field) });
    let (one, group) = (ident(noun(field)), ident(&format!("{}_group", noun(field))));
    let function = match field.arity {
        Arity::Single => quote!(#name(self, ir: &#ir) -> #item { #rt::#one(ir, self.0, #index) }),
        Arity::Optional => {
            let ty = scope.option_of(item);
            quote!(#name(self, ir: &#ir) -> #ty { self.0.#group(ir, #index).first().copied() })
        }
        Arity::Variadic => {
            quote!(#name<'a>(self, ir: &'a #ir) -> &'a [#item] { self.0.#group(ir, #index) })
        }
        Arity::Nested(_) => {
            let rows = scope.api("Rows");
            quote!(#name<'a>(self, ir: &'a #ir) -> #rows<'a> { self.0.operand_rows(ir, #index) })
        }
    };
    quote!(#doc #[inline] pub fn #function)
}

/// Results and regions are changed through the `Ir`, and successors cannot change in number.
pub(super) fn has_setter(field: &Field) -> bool {
    match field.kind {
        FieldKind::Operand | FieldKind::Attr => true,
        FieldKind::Successor => field.arity == Arity::Single,
        FieldKind::Result | FieldKind::Region => false,
    }
}

pub(super) fn setter(scope: &Scope, field: &Field) -> TokenStream {
    let (name, value) = (ident(&names::derived("set", &field.name)), ident("value"));
    let mut ty = written_type(scope, field, &TokenStream::new());
    let mut summary = format!("Replaces the {} `{}`", noun(field), field.name);
    if is_removable(field) {
        ty = scope.option_of(ty);
        summary.push_str(", or removes it");
    }
    let (doc, part) = (Doc::default().text(&(summary + ".")), part(scope, field, &value));
    let (rt, ir, result) = (scope.rt(), scope.api("Ir"), scope.result_of(quote!(())));
    quote! {
        #doc
        #[inline]
        pub fn #name(self, ir: &mut #ir, #value: #ty) -> #result { #rt::set(ir, self.0, #part) }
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
    if field.kind == FieldKind::Attr {
        return types::stored(scope, &field.storage, Access::Write, lifetime).0;
    }
    let item = scope.api(item_type(field));
    match field.arity {
        Arity::Single | Arity::Optional => item,
        Arity::Variadic => types::slice_of(lifetime, item),
        Arity::Nested(_) => types::slice_of(lifetime, types::slice_of(lifetime, item)),
    }
}

/// The runtime's `Part` for `value`, which has the field's written type or an option of it.
pub(super) fn part(scope: &Scope, field: &Field, value: &Ident) -> TokenStream {
    let constructor = match (field.kind, &field.arity, &field.storage) {
        (FieldKind::Attr, _, Storage::String | Storage::Symbol) => "text".to_owned(),
        (FieldKind::Attr, _, &Storage::DenseArray(ty))
            if !ty.is_float() && types::integer(ty).is_some() =>
        {
            "ints".to_owned()
        }
        (FieldKind::Attr, ..) => "attr".to_owned(),
        (_, Arity::Nested(_), _) => "rows".to_owned(),
        (_, Arity::Variadic, _) => format!("{}s", noun(field)),
        _ => noun(field).to_owned(),
    };
    let (rt, constructor, index) = (scope.rt(), ident(&constructor), types::index(field.index));
    quote!(#rt::Part::#constructor(#index, #value))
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

/// What a builder takes for one member of a group.
fn item_type(field: &Field) -> &'static str {
    match field.kind {
        FieldKind::Operand => "Value",
        FieldKind::Result => "Type",
        FieldKind::Attr => "Attr",
        FieldKind::Region => "Region",
        FieldKind::Successor => "Block",
    }
}
