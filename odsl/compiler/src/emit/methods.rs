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

/// A struct over any op, type or attribute that has the interface, whether generated or interpreted.
pub(super) fn interface(scope: &Scope, out: &mut Items, id: TraitId) {
    let interface = &scope.model[id];
    let (name, full_name) = (ident(&names::item(&interface.name)), &interface.full_name);
    let kind = interface.subject.unwrap_or(DefinitionKind::Op);
    let (noun, handle) = match kind {
        DefinitionKind::Op => ("An op", "Op"),
        DefinitionKind::Type => ("A type", "Type"),
        DefinitionKind::Attribute => ("An attribute", "Attr"),
    };
    let doc = Doc::of(&interface.docs).text(&format!("{noun} with the interface `{full_name}`."));
    out.push(op::handle(&doc, &name, scope.api(handle)));
    calls(scope, out, &name, kind, interface.methods.iter().filter(|it| it.is_callable()));
    let (handle, cast) =
        (ident(handle), quote!(rt::has_trait(ir, op, rt::key!(#full_name)).then_some(Self(op))));
    out.push(match kind {
        DefinitionKind::Op => op::typed_op(scope, &name, None, &cast, &quote!(self.0)),
        _ => quote!(rt::typed!(#name(#handle), #full_name);),
    });
}

/// The methods of the struct `owner`, whose one field is an op, a type or an attribute.
pub(super) fn calls<'a>(
    scope: &Scope,
    out: &mut Items,
    owner: &Ident,
    kind: DefinitionKind,
    signatures: impl Iterator<Item = &'a Signature>,
) {
    let (within, ty) = if kind == DefinitionKind::Op { ("ir", "Ir") } else { ("ctx", "Context") };
    let declare = |signature: &Signature| {
        let (name, (_, params)) = (&signature.name, parameters(scope, signature, &[within]));
        let function = ident(&names::member(kind, name));
        let called = (function != name).then(|| quote!(#[called(#name)]));
        let doc = Doc::of(&signature.docs).text(&format!("Calls the method `{name}`."));
        let result = scope.result_of(types::elided(scope, &signature.result, Form::Owned));
        let (within, ty) = (ident(within), scope.api(ty));
        quote!(#doc #called pub fn #function(self, #within: &#ty #(, #params)*) -> #result;)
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
