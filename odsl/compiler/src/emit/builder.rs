//! The builders of ops and of views.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::docs::Doc;
use super::names::{self, Namer, ident};
use super::scope::Scope;
use super::{accessors, methods, types};
use crate::model::{Arity, Definition, Field, FieldKind, FunctionId, Method, Storage};

/// Whether `builder` takes the field as an argument. The others are set by name.
pub(super) fn is_required(field: &Field) -> bool {
    let can_be_left_out = field.arity == Arity::Optional
        || field.kind == FieldKind::Region
        || field.default.is_some()
        || field.is_inferred;
    !can_be_left_out
}

pub(super) struct Builders {
    /// The functions that start a builder, for the impl of the op or the view.
    pub(super) constructors: TokenStream,
    /// The builder's own struct and impls.
    pub(super) builder: TokenStream,
}

impl Builders {
    /// For the struct `built`, which is `op` with the `fixed` fields of a view.
    pub(super) fn new(
        scope: &Scope,
        built: &str,
        op: &Definition,
        fixed: &[(usize, FunctionId)],
    ) -> Self {
        let (rt, name) = (scope.rt(), ident(&names::builder(built)));
        let fixed_parts = fixed.iter().map(|&(position, value)| {
            let (slot, value) = (types::index(op.fields[position].index), scope.function(value));
            quote!(#rt::Part::fixed(#slot, #value))
        });
        let start = Start { scope, builder: &name, fixed: fixed_parts.collect() };
        let is_free = |&(position, _): &(usize, &Field)| fixed.iter().all(|it| it.0 != position);
        let free = op.fields.iter().enumerate().filter(is_free).map(|(_, field)| field);
        let (required, optional): (Vec<_>, Vec<_>) = free.partition(|field| is_required(field));

        let mut constructors = start.with_fields(&required);
        constructors.extend(op.callable_builders().map(|named| start.with_named(op, named)));

        let options = optional.iter().map(|field| option(scope, field));
        let options = (!optional.is_empty()).then(|| quote!(impl<'a> #name<'a> { #(#options)* }));
        let doc = Doc::new(&format!(
            "Builds a [`{built}`]. End with [`insert`](odsl::Build::insert) or [`build`](odsl::Build::build)."
        ));
        let (built, build) = (ident(built), scope.api("Build"));
        let builder = quote! {
            #doc
            #[derive(Debug)]
            #[must_use]
            pub struct #name<'a>(#rt::Recipe<'a>);

            #options

            impl<'a> #build<'a> for #name<'a> {
                type Op = #built;
                fn recipe(&mut self) -> &mut #rt::Recipe<'a> { &mut self.0 }
            }
        };
        Self { constructors, builder }
    }
}

/// Emits the functions that start one builder.
struct Start<'a> {
    scope: &'a Scope<'a>,
    builder: &'a Ident,
    fixed: Vec<TokenStream>,
}

impl Start<'_> {
    fn with_fields(&self, required: &[&Field]) -> TokenStream {
        let mut namer = Namer::default();
        let (params, parts) = (required.iter())
            .map(|field| {
                let name = namer.fresh(&names::value(&field.name));
                let ty = accessors::written_type(self.scope, field, &quote!('a));
                (quote!(#name: #ty), accessors::part(self.scope, field, &name))
            })
            .unzip();
        let doc = Doc::new(
            "Starts a new op from its required fields. The builder takes the others by name.",
        );
        self.function(&doc, "builder", params, parts)
    }

    fn with_named(&self, op: &Definition, named: &Method) -> TokenStream {
        let (signature, rt) = (&named.signature, self.scope.rt());
        let (params, arguments) = methods::parameters(self.scope, signature, &[]);
        let name = &signature.name;
        let part = quote!(#rt::Part::builder(#name, [#(#arguments),*]));
        let doc =
            Doc::of(&signature.docs).text(&format!("Starts a new op with the builder `{name}`."));
        self.function(&doc, &names::member(op.kind, name), params, vec![part])
    }

    fn function(
        &self,
        doc: &Doc,
        name: &str,
        params: Vec<TokenStream>,
        parts: Vec<TokenStream>,
    ) -> TokenStream {
        let (rt, name, builder) = (self.scope.rt(), ident(name), self.builder);
        let parts = parts.iter().chain(&self.fixed);
        quote! {
            #doc
            #[inline]
            pub fn #name<'a>(#(#params),*) -> #builder<'a> { #builder(#rt::Recipe::new([#(#parts),*])) }
        }
    }
}

/// The method of a builder that sets `field`.
fn option(scope: &Scope, field: &Field) -> TokenStream {
    let (name, value) = (ident(&names::option(&field.name)), ident("value"));
    let (ty, part) =
        (accessors::written_type(scope, field, &quote!('a)), accessors::part(scope, field, &value));
    let noun = accessors::noun(field);
    let summary = match field.kind {
        FieldKind::Result => format!("Gives the type of the result `{}`", field.name),
        _ => format!("Gives the {noun} `{}`", field.name),
    };
    let otherwise = match field.kind {
        _ if field.is_inferred => "is inferred",
        FieldKind::Region if field.default.is_some() => "is built",
        FieldKind::Region => "is empty",
        _ if field.default.is_some() => "has its default",
        _ => "is absent",
    };
    let doc = Doc::default().text(&format!("{summary}, which otherwise {otherwise}."));

    // Taking an option lets a field be copied from another op. A slice could not be coerced to it.
    let is_slice = matches!(field.arity, Arity::Variadic | Arity::Nested(_))
        || matches!(
            field.storage,
            Storage::Array(_) | Storage::DenseArray(_) | Storage::DenseInts(_)
        );
    if is_slice || !accessors::is_removable(field) {
        return quote!(#doc #[inline] pub fn #name(self, #value: #ty) -> Self { Self(self.0.with(#part)) });
    }
    let (into, ty) = (scope.std("Into"), scope.option_of(ty));
    quote! {
        #doc
        pub fn #name(self, #value: impl #into<#ty>) -> Self {
            let #value = #value.into();
            Self(self.0.with(#part))
        }
    }
}
