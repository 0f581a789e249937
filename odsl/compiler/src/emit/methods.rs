//! Methods and interfaces: the typed functions that users call, and the hooks that answer them.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::docs::Doc;
use super::names::{self, Namer, ident};
use super::op;
use super::scope::Scope;
use super::types::{self, Form};
use crate::model::{DefinitionKind, FunctionId, Signature, TraitId};

/// A struct over any op that has the interface, whether generated or interpreted.
pub(super) fn interface(scope: &Scope, id: TraitId) -> TokenStream {
    let interface = &scope.model[id];
    let (name, full_name) = (ident(&names::item(&interface.name)), &interface.full_name);
    let doc = Doc::of(&interface.docs).text(&format!("An op with the interface `{full_name}`."));
    let methods = interface.methods.iter().filter(|it| it.is_callable()).map(|it| of_op(scope, it));
    let cast = quote!(op.has_trait(ir, #full_name).then_some(Self(op)));
    let typed = op::typed_op(scope, &name, None, cast, quote!(self.0));
    let (derives, handle) = (op::derives(), scope.api("Op"));
    quote! {
        #doc
        #derives
        pub struct #name(#handle);

        impl #name { #(#methods)* }

        #typed
    }
}

/// A method of a struct whose one field is the op.
pub(super) fn of_op(scope: &Scope, signature: &Signature) -> TokenStream {
    let (name, method) =
        (ident(&names::member(DefinitionKind::Op, &signature.name)), &signature.name);
    let doc = Doc::of(&signature.docs).text(&format!("Calls the method `{method}`."));
    let (params, arguments) = parameters(scope, signature, &["ir"]);
    let result = scope.result_of(types::elided(scope, &signature.result, Form::Owned));
    let (rt, ir) = (scope.rt(), scope.api("Ir"));
    quote! {
        #doc
        #[inline]
        pub fn #name(self, ir: &#ir #(, #params)*) -> #result {
            #rt::call(ir, self.0, #method, &[#(#arguments),*])
        }
    }
}

/// The typed parameters of a function, which avoid the names in `taken`, and each as a `Datum`.
pub(super) fn parameters(
    scope: &Scope,
    signature: &Signature,
    taken: &[&str],
) -> (Vec<TokenStream>, Vec<TokenStream>) {
    let (rt, mut namer) = (scope.rt(), Namer::reserving(taken.iter().copied()));
    let parameter = |(name, ty): &(String, _)| {
        let (name, ty) =
            (namer.fresh(&names::value(name)), types::elided(scope, ty, Form::Borrowed));
        (quote!(#name: #ty), quote!(#rt::datum(#name)))
    };
    signature.params.iter().map(parameter).unzip()
}

/// The `call` hook for these methods.
pub(super) fn call_hook(
    scope: &Scope,
    name: &Ident,
    table: &[(String, FunctionId)],
) -> TokenStream {
    let (rt, op, datum) = (scope.rt(), scope.api("Op"), scope.api("Datum"));
    let arms = arms(scope, table, 1, |call| quote!(#call.map(#rt::datum)), &quote!(op));
    let (result, err) = (scope.result_of(&datum), scope.std("Err"));
    quote! {
        fn #name(cx: &#rt::Cx, op: #op, name: &str, args: &[#datum]) -> #result {
            match name {
                #arms
                _ => #err(cx.no_method(name)),
            }
        }
    }
}

/// The `build` hook for these named builders.
pub(super) fn build_hook(
    scope: &Scope,
    name: &Ident,
    table: &[(String, FunctionId)],
) -> TokenStream {
    let (rt, datum) = (scope.rt(), scope.api("Datum"));
    let arms = arms(scope, table, 0, |call| call, &quote!(draft));
    let (result, err) = (scope.result_of(quote!(())), scope.std("Err"));
    quote! {
        fn #name(cx: &#rt::Cx, draft: &mut #rt::Draft, name: &str, args: &[#datum]) -> #result {
            match name {
                #arms
                _ => #err(cx.no_builder(name)),
            }
        }
    }
}

/// An arm for each function, whose first `skipped` parameters do not come from `args`.
fn arms(
    scope: &Scope,
    table: &[(String, FunctionId)],
    skipped: usize,
    finish: impl Fn(TokenStream) -> TokenStream,
    subject: &TokenStream,
) -> TokenStream {
    let arm = |(name, id): &(String, FunctionId)| {
        let count = scope.model[*id].code.params - skipped;
        let arguments = (0..count).map(types::index).map(|at| quote!(cx.argument(&args[#at])?));
        let (function, count) = (scope.function(*id), types::index(count));
        let call = finish(quote!(self::#function(cx, #subject #(, #arguments)*)));
        quote!(#name => {
            cx.count_arguments(args, #count)?;
            #call
        })
    };
    table.iter().map(arm).collect()
}
