//! The structs of a dialect's types and attributes.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::docs::Doc;
use super::names::{self, Namer, ident};
use super::scope::Scope;
use super::writer::Writer;
use super::{accessors, description, op, types};
use crate::model::{Definition, DefinitionId, DefinitionKind, Field, Storage};

pub(super) fn item(scope: &Scope, out: &mut Writer, id: DefinitionId) {
    let (defined, rt, def) = (&scope.model[id], scope.rt(), scope.description(id));
    let (noun, word, value) = match defined.kind {
        DefinitionKind::Type => ("type", "type", ident("ty")),
        _ => ("attribute", "attr", ident("attr")),
    };
    let [from, into, is] = ["from", "as", "is"].map(|verb| format_ident!("{verb}_{word}"));
    let name = ident(&names::definition(defined));
    let ([handle, typed], context) = (types::handle(scope, defined.kind), scope.api("Context"));
    let constructor = constructor(scope, id, noun, word);
    let getters = defined.fields.iter().map(|field| getter(scope, defined, field, word));
    let (outcome, ir) = (scope.option_of("Self"), scope.option_of(format!("&{}", scope.api("Ir"))));
    op::handle(out, &op::doc(scope, defined, noun), &name.to_string(), &handle);
    out.tokens(quote! {
        impl #name {
            #constructor
            #(#getters)*
        }

        impl #typed for #name {
            fn #from(ctx: &#context, #value: #handle) -> #outcome {
                #rt::#is(ctx, #value, &#def).then_some(Self(#value))
            }
            fn #into(self) -> #handle { self.0 }
        }

        impl #rt::Leaf for #name {
            type Plain = #handle;
            fn from_plain(ctx: &#context, _: #ir, #value: #handle) -> #outcome { #value.cast(ctx) }
            fn plain(self) -> #handle { self.0 }
        }
    });
    description::parametric(scope, out, id);
}

fn constructor(scope: &Scope, id: DefinitionId, noun: &str, word: &str) -> TokenStream {
    let mut namer = Namer::reserving(["ctx"]);
    let may_be_left_out = |field: &Field| {
        accessors::is_removable(field)
            || (field.default.is_some() && field.storage != Storage::Unit)
    };
    let fields = &scope.model[id].fields;
    let (params, parts): (Vec<_>, Vec<_>) = (fields.iter())
        .map(|field| {
            let name = namer.fresh(&names::value(&field.name));
            let ty = accessors::written_type(scope, field, "");
            let ty = if may_be_left_out(field) { scope.option_of(ty) } else { ty };
            (quote!(#name: #ty), accessors::part(scope, field, &name))
        })
        .unzip();
    let has_default = fields.iter().any(|field| field.default.is_some());
    let defaults =
        if has_default { " `None` stands for the default of one that has any." } else { "" };
    let doc = Doc::new(&format!("The {noun} with these parameters.{defaults}"))
        .paragraph("# Errors\nIf they break its rules, or its dialect is not registered.");
    let (rt, def, make) = (scope.rt(), scope.description(id), format_ident!("make_{word}"));
    let (context, result) = (scope.api("Context"), scope.result_of("Self"));
    quote! {
        #doc
        #[inline]
        pub fn new(ctx: &#context #(, #params)*) -> #result {
            #rt::#make(ctx, &#def, &[#(#parts),*]).map(Self)
        }
    }
}

fn getter(scope: &Scope, defined: &Definition, field: &Field, word: &str) -> TokenStream {
    let (name, doc) = (
        ident(&names::member(defined.kind, &field.name)),
        accessors::doc(scope, field, "parameter"),
    );
    let (ty, _) = accessors::read_type(scope, field, "");
    let (rt, read, slot) = (scope.rt(), format_ident!("{word}_param"), types::index(field.index));
    let context = scope.api("Context");
    quote! {
        #doc
        #[inline]
        pub fn #name(self, ctx: &#context) -> #ty { #rt::#read(ctx, self.0, #slot) }
    }
}
