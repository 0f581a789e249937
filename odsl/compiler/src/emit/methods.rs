//! Methods and interfaces: the typed functions that users call, and the tables that answer them.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::docs::Doc;
use super::items::Items;
use super::names::{self, Namer, ident};
use super::scope::Scope;
use super::types::{self, Form};
use super::{op, private};
use crate::model::{DefinitionKind, Method, Signature, TraitId};

/// A struct over any op that has the interface, whether generated or interpreted.
pub(super) fn interface(scope: &Scope, out: &mut Items, id: TraitId) {
    let interface = &scope.model[id];
    let (name, full_name) = (ident(&names::item(&interface.name)), &interface.full_name);
    let doc = Doc::of(&interface.docs).text(&format!("An op with the interface `{full_name}`."));
    out.push(op::handle(&doc, &name, scope.api("Op")));
    calls(scope, out, &name, interface.methods.iter().filter(|it| it.is_callable()));
    let cast = quote!(rt::has_trait(ir, op, rt::key!(#full_name)).then_some(Self(op)));
    out.push(op::typed_op(scope, &name, None, &cast, &quote!(self.0)));
}

/// The methods of the struct `owner`, whose one field is the op.
pub(super) fn calls<'a>(
    scope: &Scope,
    out: &mut Items,
    owner: &Ident,
    signatures: impl Iterator<Item = &'a Signature>,
) {
    let declare = |signature: &Signature| {
        let (name, (_, params)) = (&signature.name, parameters(scope, signature, &["ir"]));
        let function = ident(&names::member(DefinitionKind::Op, name));
        let called = (function != name).then(|| quote!(#[called(#name)]));
        let doc = Doc::of(&signature.docs).text(&format!("Calls the method `{name}`."));
        let result = scope.result_of(types::elided(scope, &signature.result, Form::Owned));
        let ir = scope.api("Ir");
        quote!(#doc #called pub fn #function(self, ir: &#ir #(, #params)*) -> #result;)
    };
    let functions: TokenStream = signatures.map(declare).collect();
    if !functions.is_empty() {
        out.push_in_macro("calls", quote!(impl #owner { #functions }));
    }
}

/// The names of a function's parameters, which avoid those in `taken`, and each with its type.
pub(super) fn parameters(
    scope: &Scope,
    signature: &Signature,
    taken: &[&str],
) -> (Vec<Ident>, Vec<TokenStream>) {
    let mut namer = Namer::reserving(taken.iter().copied());
    let parameter = |(name, ty): &(String, _)| {
        let (name, ty) =
            (namer.fresh(&names::value(name)), types::elided(scope, ty, Form::Borrowed));
        (name.clone(), quote!(#name: #ty))
    };
    signature.params.iter().map(parameter).unzip()
}

/// The row of a method or a named builder in its op's table.
pub(super) fn row(scope: &Scope, Method { signature, function }: &Method) -> TokenStream {
    let (name, function) = (&signature.name, private::function(scope, *function));
    let positions = (0..signature.params.len()).map(types::index);
    quote!((#name, #function(#(#positions),*)))
}
