//! The structs of a dialect's types and attributes.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::docs::Doc;
use super::items::Items;
use super::names::{self, Namer, ident};
use super::scope::Scope;
use super::{description, fields, methods, op, types};
use crate::model::{Definition, DefinitionId, DefinitionKind, Field, Storage};

pub(super) fn item(scope: &Scope, out: &mut Items, id: DefinitionId) {
    let (defined, def) = (&scope.model[id], scope.description(id));
    let (noun, word, handle) = match defined.kind {
        DefinitionKind::Type => ("type", "type", "Type"),
        _ => ("attribute", "attr", "Attr"),
    };
    let (name, constructor) =
        (ident(&names::definition(defined)), constructor(scope, id, noun, word));
    let getters = defined.fields.iter().map(|field| getter(scope, defined, field, word));
    out.push(op::handle(&op::doc(scope, defined, noun), &name, scope.api(handle)));
    let handle = ident(handle);
    out.push(quote! {
        impl #name {
            #constructor
            #(#getters)*
        }
        rt::typed!(#name(#handle), #def);
    });
    methods::calls(
        scope,
        out,
        &name,
        defined.kind,
        defined.callable_methods().map(|method| &method.signature),
    );
    out.push_in_macro("describe", description::parametric(scope, id));
}

fn constructor(scope: &Scope, id: DefinitionId, noun: &str, word: &str) -> TokenStream {
    let mut namer = Namer::reserving(["ctx"]);
    let may_be_left_out = |field: &Field| {
        fields::is_removable(field) || (field.default.is_some() && field.storage != Storage::Unit)
    };
    let declared = &scope.model[id].fields;
    let (params, parts): (Vec<_>, Vec<_>) = (declared.iter())
        .map(|field| {
            let name = namer.fresh(&names::value(&field.name));
            let ty = fields::written_type(scope, field, &quote!());
            let ty = if may_be_left_out(field) { scope.option_of(ty) } else { ty };
            (quote!(#name: #ty), fields::part(scope, field, &name))
        })
        .unzip();
    let all = namer.fresh("parts");
    let has_default = declared.iter().any(|field| field.default.is_some());
    let defaults =
        if has_default { " `None` stands for the default of one that has any." } else { "" };
    let doc = Doc::new(&format!("The {noun} with these parameters.{defaults}"))
        .paragraph("# Errors\nIf they break its rules, or its dialect is not registered.");
    let (def, make) = (scope.description(id), format_ident!("make_{word}"));
    let (context, result) = (scope.api("Context"), scope.result_of(quote!(Self)));
    quote! {
        #doc
        #[inline]
        pub fn new(ctx: &#context #(, #params)*) -> #result {
            let #all = rt::parts![#(#parts),*];
            rt::#make(ctx, &#def.shape, &#all).map(Self)
        }
    }
}

fn getter(scope: &Scope, defined: &Definition, field: &Field, word: &str) -> TokenStream {
    let (name, doc) =
        (ident(&names::member(defined.kind, &field.name)), fields::doc(scope, field, "parameter"));
    let (ty, _) = fields::read_type(scope, field, &quote!());
    let (read, slot) = (format_ident!("{word}_param"), types::index(field.index));
    let context = scope.api("Context");
    quote! {
        #doc
        #[inline]
        pub fn #name(self, ctx: &#context) -> #ty { rt::#read(ctx, self.0, #slot) }
    }
}
