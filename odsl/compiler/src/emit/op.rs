//! The structs of ops and of views.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::builder::Builders;
use super::docs::Doc;
use super::items::Items;
use super::names::{self, ident};
use super::scope::Scope;
use super::{description, fields, methods, private};
use crate::model::{Definition, DefinitionId, DefinitionKind, Field, FunctionId, View};

/// What every one-field struct derives.
pub(super) fn derives() -> TokenStream {
    quote!(#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)])
}

pub(super) fn item(scope: &Scope, out: &mut Items, id: DefinitionId) {
    let op = &scope.model[id];
    let name = names::definition(op);
    let (builders, name) = (Builders::new(scope, &name, op, &[]), ident(&name));
    let (doc, builder, start) =
        (doc(scope, op, "op"), builders.declaration(), builders.signature());
    let fields = op.fields.iter().map(|field| fields::accessors(scope, field));
    let description = description::op(scope, id);
    let whole = quote!(#doc pub struct #name { #(#fields),* } #builder #start #description);
    out.push_in_macro("op", whole);
    let named = builders.named();
    if !named.is_empty() {
        out.push(quote!(impl #name { #named }));
    }
    methods::calls(
        scope,
        out,
        &name,
        op.kind,
        op.callable_methods().map(|method| &method.signature),
    );
}

pub(super) fn view(scope: &Scope, out: &mut Items, view: &View) {
    let (op, base) = (&scope.model[view.base], scope.definition(view.base));
    let name = names::item(&view.name);
    let (builders, name) = (Builders::new(scope, &name, op, &view.fixed), ident(&name));
    let fixed = || view.fixed.iter().map(|&(position, value)| (&op.fields[position], value));
    let fields: Vec<_> = fixed().map(|(field, _)| format!("`{}`", field.name)).collect();
    let summary = match &fields[..] {
        [] => format!("A view of `{}`.", op.full_name),
        fields => format!("A view of `{}` that fixes {}.", op.full_name, fields.join(" and ")),
    };
    let doc =
        Doc::of(&view.docs).text(&format!("{summary} It derefs to that op, for its accessors."));
    let (handle, usual, named) = (handle(&doc, &name, &base), builders.usual(), builders.named());
    let values = fixed().map(|(field, value)| fixed_value(scope, field, value));
    let slots = fixed().map(|(field, value)| {
        let (at, value) =
            (private::position(scope, &field.position()), private::function(scope, value));
        quote!((#at, #value))
    });
    let (cast, typed) = (quote!(rt::view(ir, op, Self, &[#(#slots),*])), scope.api("TypedOp"));
    let def = Some(quote!(<#base as #typed>::DEF));
    let typed_op = typed_op(scope, &name, def, &cast, &quote!(self.0.into()));
    out.push(quote! {
        #handle
        impl #name { #usual #named #(#values)* }
        impl ::core::ops::Deref for #name {
            type Target = #base;
            fn deref(&self) -> &Self::Target { &self.0 }
        }
        #typed_op
    });
    let builder = builders.declaration();
    out.push_in_macro("builder", quote!(#[builds(#name)] #builder));
}

/// The functions that tell what a view gives `field`.
fn fixed_value(scope: &Scope, field: &Field, value: FunctionId) -> TokenStream {
    let (context, attr) = (scope.api("Context"), scope.api("Attr"));
    let (value, result) = (private::function(scope, value), scope.result_of(attr));
    let [default, is_default] =
        ["default", "is_default"].map(|prefix| ident(&names::derived(prefix, &field.name)));
    let [default_doc, is_default_doc] = ["The value", "Whether `attr` is the value"].map(|start| {
        Doc::default().text(&format!("{start} that this view gives `{}`.", field.name))
    });
    quote! {
        #default_doc
        #[inline]
        pub fn #default(ctx: &#context) -> #result { rt::fixed(ctx, #value) }
        #is_default_doc
        #[inline]
        pub fn #is_default(ctx: &#context, attr: #attr) -> bool { rt::is_fixed(ctx, attr, #value) }
    }
}

/// A struct whose one field is `inner`.
pub(super) fn handle(doc: &Doc, name: &Ident, inner: impl ToTokens) -> TokenStream {
    let derives = derives();
    quote!(#doc #derives pub struct #name(#inner);)
}

/// The impl of `TypedOp`. `cast` may use `ir` and `op`.
pub(super) fn typed_op(
    scope: &Scope,
    name: &Ident,
    def: Option<TokenStream>,
    cast: &TokenStream,
    as_op: &TokenStream,
) -> TokenStream {
    let [typed, op, ir] = ["TypedOp", "Op", "Ir"].map(|name| scope.api(name));
    let (shape, outcome) =
        (scope.option_of(quote!(&'static rt::OpShape)), scope.option_of(quote!(Self)));
    let def = def.into_iter();
    quote! {
        impl #typed for #name {
            #(const DEF: #shape = #def;)*
            #[inline]
            fn from_op(ir: &#ir, op: #op) -> #outcome { #cast }
            fn as_op(self) -> #op { #as_op }
        }
    }
}

/// The comment on the struct of a definition, which `noun` says the kind of.
pub(super) fn doc(scope: &Scope, definition: &Definition, noun: &str) -> Doc {
    let sigil = match definition.kind {
        DefinitionKind::Op => "",
        DefinitionKind::Type => "!",
        DefinitionKind::Attribute => "#",
    };
    let traits = definition.traits.iter().map(|&id| format!("`{}`", scope.model[id].full_name));
    let traits = match traits.collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => none,
        traits => format!(" Its traits: {traits}."),
    };
    let summary = format!("The {noun} `{sigil}{}`.{traits}", definition.full_name);
    let doc = Doc::of(&definition.docs).text(&summary);
    match definition.syntax {
        Some(syntax) => doc.source("Syntax", scope.sources.text(syntax)),
        None => doc,
    }
}
