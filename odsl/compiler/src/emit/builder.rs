//! The builders of ops and of views.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::docs::Doc;
use super::names::{self, Namer, ident};
use super::scope::Scope;
use super::{fields, methods, private, types};
use crate::model::{Arity, Definition, Field, FieldKind, FunctionId, Method, Storage};

/// Whether `builder` takes the field as an argument. The others are set by name.
pub(super) fn is_required(field: &Field) -> bool {
    let can_be_left_out = field.arity == Arity::Optional
        || field.kind == FieldKind::Region
        || field.default.is_some()
        || field.is_inferred;
    !can_be_left_out
}

/// The builder of one struct, and the functions that start it.
pub(super) struct Builders<'a> {
    scope: &'a Scope<'a>,
    name: Ident,
    op: &'a Definition,
    fixed: &'a [(usize, FunctionId)],
}

impl<'a> Builders<'a> {
    /// For the struct `built`, which is `op` with the `fixed` fields of a view.
    pub(super) fn new(
        scope: &'a Scope<'a>,
        built: &str,
        op: &'a Definition,
        fixed: &'a [(usize, FunctionId)],
    ) -> Self {
        Self { scope, name: ident(&names::builder(built)), op, fixed }
    }

    /// An op's function `builder`, as the runtime's macro takes it.
    pub(super) fn signature(&self) -> TokenStream {
        let mut namer = Namer::default();
        let params = self.free_fields().filter(|field| is_required(field)).map(|field| {
            let name = namer.fresh(&names::value(&field.name));
            let (kind, index) = (fields::kind(field), types::index(field.index));
            let ty = (field.kind == FieldKind::Attr)
                .then(|| fields::written_type(self.scope, field, &quote!('a)))
                .into_iter();
            quote!(#name: #kind<#index #(, #ty)*>)
        });
        quote!(fn builder(#(#params),*);)
    }

    /// A view's function `builder`.
    pub(super) fn usual(&self) -> TokenStream {
        let (mut namer, lifetime) = (Namer::default(), quote!('a));
        let (params, parts) = (self.free_fields().filter(|field| is_required(field)))
            .map(|field| {
                let name = namer.fresh(&names::value(&field.name));
                let ty = fields::written_type(self.scope, field, &lifetime);
                (quote!(#name: #ty), fields::part(self.scope, field, &name))
            })
            .unzip();
        let doc = Doc::new(
            "Starts a new op from its required fields. The builder takes the others by name.",
        );
        self.constructor(&doc, "builder", params, parts)
    }

    /// The functions for the named builders.
    pub(super) fn named(&self) -> TokenStream {
        self.op.callable_builders().map(|builder| self.one_named(builder)).collect()
    }

    /// The builder's struct, as the runtime's macros take it.
    pub(super) fn declaration(&self) -> TokenStream {
        let fields = || self.free_fields().filter(|field| !is_required(field));
        let options = fields().map(|field| option(self.scope, field));
        let regions =
            fields().filter(|it| it.kind == FieldKind::Region && it.arity == Arity::Single);
        let closures = regions.filter_map(|field| {
            let name = names::option(&format!("{}_with", field.name));
            // A field of that name keeps its method.
            let is_free = fields().all(|other| names::option(&other.name) != name);
            is_free.then(|| closure_option(self.scope, field, &name))
        });
        let (name, options) = (&self.name, options.chain(closures));
        quote!(pub struct #name { #(#options),* })
    }

    fn free_fields(&self) -> impl Iterator<Item = &Field> {
        let is_free = |position| self.fixed.iter().all(|it| it.0 != position);
        self.op.fields.iter().enumerate().filter(move |it| is_free(it.0)).map(|it| it.1)
    }

    fn one_named(&self, Method { signature, .. }: &Method) -> TokenStream {
        let (name, (names, params)) =
            (&signature.name, methods::parameters(self.scope, signature, &[]));
        let doc =
            Doc::of(&signature.docs).text(&format!("Starts a new op with the builder `{name}`."));
        let part = quote!(Builder(#name #(, #names)*));
        self.constructor(&doc, &names::member(self.op.kind, name), params, vec![part])
    }

    fn constructor(
        &self,
        doc: &Doc,
        name: &str,
        params: Vec<TokenStream>,
        mut parts: Vec<TokenStream>,
    ) -> TokenStream {
        let (scope, builder, name) = (self.scope, &self.name, ident(name));
        parts.extend(self.fixed.iter().map(|&(position, value)| {
            let at = private::position(scope, &self.op.fields[position].position());
            let value = private::function(scope, value);
            quote!(Fixed(#at, #value))
        }));
        quote! {
            #doc
            #[inline]
            pub fn #name<'a>(#(#params),*) -> #builder<'a> {
                rt::start!(#builder #(, #parts)*)
            }
        }
    }
}

/// The line for the method of a builder that sets `field`.
fn option(scope: &Scope, field: &Field) -> TokenStream {
    let summary = match field.kind {
        FieldKind::Result => format!("Gives the type of the result `{}`", field.name),
        _ => format!("Gives the {} `{}`", fields::noun(field), field.name),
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
    let optional = (!is_slice && fields::is_removable(field)).then(|| quote!(, Optional));
    let (name, kind) = (ident(&names::option(&field.name)), fields::kind(field));
    let (index, ty) = (types::index(field.index), fields::written_type(scope, field, &quote!('a)));
    quote!(#doc #name: #kind<#index, #ty #optional>)
}

/// The line for the method of a builder that takes a closure for the region `field`.
fn closure_option(scope: &Scope, field: &Field, name: &str) -> TokenStream {
    let doc = Doc::default().text(&format!(
        "Has `fill` build the region `{}`, given a builder in its entry block and the arguments.",
        field.name
    ));
    let (name, kind) = (ident(name), fields::kind(field));
    let (index, ty) = (types::index(field.index), fields::written_type(scope, field, &quote!('a)));
    quote!(#doc #name: #kind<#index, #ty, Filled>)
}
