//! The structs of ops and of views.

use proc_macro2::TokenStream;
use quote::quote;

use super::builder::Builders;
use super::docs::Doc;
use super::names::{self, ident};
use super::scope::Scope;
use super::{accessors, description, methods, types};
use crate::model::{Definition, DefinitionId, DefinitionKind, View};

/// What every one-field struct derives.
pub(super) fn derives() -> TokenStream {
    quote!(#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)])
}

pub(super) fn item(scope: &Scope, id: DefinitionId) -> TokenStream {
    let (op, rt, def) = (&scope.model[id], scope.rt(), scope.description(id));
    let name = names::definition(op);
    let Builders { constructors, builder } = Builders::new(scope, &name, op, &[]);
    let name = ident(&name);
    let (doc, derives, handle) = (doc(scope, op, "op"), derives(), scope.api("Op"));
    let getters = op.fields.iter().map(|field| accessors::getter(scope, field));
    let settable = op.fields.iter().filter(|field| accessors::has_setter(field));
    let setters = settable.map(|field| accessors::setter(scope, field));
    let methods = op.callable_methods().map(|method| methods::of_op(scope, &method.signature));
    let some = scope.std("Some");
    let cast = quote!(#rt::is_op(ir, op, &#def).then_some(Self(op)));
    let typed = typed_op(scope, &name, Some(quote!(#some(&#def))), cast, quote!(self.0));
    let description = description::op(scope, id);
    quote! {
        #doc
        #derives
        pub struct #name(#handle);

        impl #name {
            #constructors
            #(#getters)*
            #(#setters)*
            #(#methods)*
        }

        #typed
        #builder
        #description
    }
}

pub(super) fn view(scope: &Scope, view: &View) -> TokenStream {
    let (op, base, rt) = (&scope.model[view.base], scope.definition(view.base), scope.rt());
    let name = names::item(&view.name);
    let Builders { constructors, builder } = Builders::new(scope, &name, op, &view.fixed);
    let name = ident(&name);
    let fixed: Vec<_> = view
        .fixed
        .iter()
        .map(|&(position, it)| (&op.fields[position], scope.function(it)))
        .collect();

    let helpers = fixed.iter().map(|(field, value)| {
        let [default, is_default] =
            ["default", "is_default"].map(|prefix| ident(&names::derived(prefix, &field.name)));
        let [default_doc, is_default_doc] = ["The value", "Whether `attr` is the value"]
            .map(|start| Doc::default().text(&format!("{start} that this view gives `{}`.", field.name)));
        let (context, attr) = (scope.api("Context"), scope.api("Attr"));
        let result = scope.result_of(&attr);
        quote! {
            #default_doc
            pub fn #default(ctx: &#context) -> #result { #rt::fixed(ctx, #value) }

            #is_default_doc
            pub fn #is_default(ctx: &#context, attr: #attr) -> bool { #rt::is_fixed(ctx, attr, #value) }
        }
    });
    let slots = fixed.iter().map(|(field, value)| {
        let slot = types::index(field.index);
        quote!((#slot, #value))
    });
    let cast = quote!(op.cast(ir).filter(|_| #rt::has_fixed(ir, op, &[#(#slots),*])).map(Self));
    let typed = typed_op(scope, &name, Some(quote!(#base::DEF)), cast, quote!(self.0.as_op()));

    let fields: Vec<_> = fixed.iter().map(|(field, _)| format!("`{}`", field.name)).collect();
    let summary = match &fields[..] {
        [] => format!("A view of `{}`.", op.full_name),
        fields => format!("A view of `{}` that fixes {}.", op.full_name, fields.join(" and ")),
    };
    let doc =
        Doc::of(&view.docs).text(&format!("{summary} It derefs to that op, for its accessors."));
    let derives = derives();
    quote! {
        #doc
        #derives
        pub struct #name(#base);

        impl #name {
            #constructors
            #(#helpers)*
        }

        impl ::core::ops::Deref for #name {
            type Target = #base;
            fn deref(&self) -> &#base { &self.0 }
        }

        #typed
        #builder
    }
}

/// The impl of `TypedOp`. `cast` may use `ir` and `op`.
pub(super) fn typed_op(
    scope: &Scope,
    name: &proc_macro2::Ident,
    def: Option<TokenStream>,
    cast: TokenStream,
    as_op: TokenStream,
) -> TokenStream {
    let ([op, typed_op], ir) = (types::handle(scope, DefinitionKind::Op), scope.api("Ir"));
    let def = def.map(|def| {
        let rt = scope.rt();
        let ty = scope.option_of(quote!(&'static #rt::OpDef));
        quote!(const DEF: #ty = #def;)
    });
    let outcome = scope.option_of(quote!(Self));
    quote! {
        impl #typed_op for #name {
            #def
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
