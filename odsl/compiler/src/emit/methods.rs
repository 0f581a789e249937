//! Methods and interfaces: the typed functions that users call, and the hooks that answer them.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::docs::Doc;
use super::names::{self, Namer, ident};
use super::op;
use super::scope::Scope;
use super::snippet::{List, Snippet, snippet};
use super::types::{self, Form};
use super::writer::{Function, Writer};
use crate::model::{DefinitionKind, FunctionId, Signature, TraitId};

/// A struct over any op that has the interface, whether generated or interpreted.
pub(super) fn interface(scope: &Scope, out: &mut Writer, id: TraitId) {
    let interface = &scope.model[id];
    let (name, full_name) = (names::item(&interface.name), &interface.full_name);
    let doc = Doc::of(&interface.docs).text(&format!("An op with the interface `{full_name}`."));
    op::handle(out, &doc, &name, scope.api("Op"));
    let methods = interface.methods.iter().filter(|it| it.is_callable());
    out.block(format_args!("impl {name}"), |out| methods.for_each(|it| of_op(scope, out, it)));
    let cast = snippet!("{}::has_trait(ir, op, {full_name:?}).then_some(Self(op))", scope.rt());
    op::typed_op(scope, out, &name, None, cast.into(), "self.0");
}

/// A method of a struct whose one field is the op.
pub(super) fn of_op(scope: &Scope, out: &mut Writer, signature: &Signature) {
    let name = &signature.name;
    let (params, arguments) = parameters(scope, signature, &["ir"]);
    let handed = ["self".into(), snippet!("ir: &{}", scope.api("Ir"))];
    let method = Function {
        head: snippet!("pub fn {}", ident(&names::member(DefinitionKind::Op, name))),
        params: handed.into_iter().chain(params).collect(),
        result: Some(scope.result_of(types::elided(scope, &signature.result, Form::Owned))),
        body: List::new(snippet!("{}::call(ir, self.0, {name:?}, &[", scope.rt()), arguments, "])"),
    };
    out.wrapper(&Doc::of(&signature.docs).text(&format!("Calls the method `{name}`.")), method);
}

/// The typed parameters of a function, which avoid the names in `taken`, and each as a `Datum`.
pub(super) fn parameters(
    scope: &Scope,
    signature: &Signature,
    taken: &[&str],
) -> (Vec<Snippet>, Vec<Snippet>) {
    let mut namer = Namer::reserving(taken.iter().copied());
    let parameter = |(name, ty): &(String, _)| {
        let (name, ty) =
            (namer.fresh(&names::value(name)), types::elided(scope, ty, Form::Borrowed));
        (snippet!("{name}: {ty}"), snippet!("{}::datum({name})", scope.rt()))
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
    let (cx, result, err) = (scope.hidden("Cx"), scope.result_of(&datum), scope.std("Err"));
    quote! {
        fn #name(cx: &#cx, op: #op, name: &str, args: &[#datum]) -> #result {
            match (name, args) {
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
    let (cx, draft, datum) = (scope.hidden("Cx"), scope.hidden("Draft"), scope.api("Datum"));
    let arms = arms(scope, table, 0, |call| call, &quote!(draft));
    let (result, err) = (scope.result_of("()"), scope.std("Err"));
    quote! {
        fn #name(cx: &#cx, draft: &mut #draft, name: &str, args: &[#datum]) -> #result {
            match (name, args) {
                #arms
                _ => #err(cx.no_builder(name)),
            }
        }
    }
}

/// An arm for each function, whose first `skipped` parameters do not come from `args`. Then one for
/// each number of arguments that is expected, in case it is not met.
fn arms(
    scope: &Scope,
    table: &[(String, FunctionId)],
    skipped: usize,
    finish: impl Fn(TokenStream) -> TokenStream,
    subject: &TokenStream,
) -> TokenStream {
    let (mut arms, mut by_count) = (TokenStream::new(), BTreeMap::<_, Vec<_>>::new());
    for (name, id) in table {
        let count = scope.model[*id].code.params - skipped;
        let wildcards = (0..count).map(|_| quote!(_));
        let arguments = (0..count).map(types::index).map(|at| quote!(cx.argument(&args[#at])?));
        let function = scope.function(*id);
        let call = finish(quote!(self::#function(cx, #subject #(, #arguments)*)));
        arms.extend(quote!((#name, [#(#wildcards),*]) => #call,));
        by_count.entry(count).or_default().push(name);
    }
    for (count, names) in by_count {
        let (count, err) = (types::index(count), scope.std("Err"));
        arms.extend(quote!((#(#names)|*, _) => #err(cx.wrong_count(args, #count)),));
    }
    arms
}
