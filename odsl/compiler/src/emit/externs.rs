//! Calls of the user's Rust. Each goes through a typed function pointer, so that a wrong signature
//! is one clear error from rustc that spells out the right one.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::names::{self, Namer};
use super::scope::Scope;
use super::types::{self, Form};
use crate::model::{Extern, ExternKind, Ty};

/// A function with the plain types of a plan, which calls the user's with typed values.
pub(super) fn shim(scope: &Scope, name: &Ident, function: &Extern) -> TokenStream {
    let (signature, lifetime) = (&function.signature, &quote!('a));
    let (own_param, first_type, first) = first_argument(scope, function);
    let mut namer = Namer::reserving(["cx", "text", "function", "result"]);
    let (mut params, mut param_types, mut arguments) = (Vec::new(), Vec::new(), Vec::new());
    for (name, ty) in &signature.params {
        let name = namer.fresh(&names::value(name));
        let plain = types::value(scope, ty, Form::Plain, lifetime);
        params.push(quote!(#name: #plain));
        param_types.push(types::elided(scope, ty, Form::Borrowed));
        let is_typed = ty.has_part(&|part| types::has_wrapper(scope, part));
        arguments.push(if is_typed { quote!(rt::Raise::raise(cx, #name)?) } else { quote!(#name) });
    }

    // A directive that reads one thing gives that, and no tuple of one.
    let (given, is_alone) = match (&signature.result, function.kind) {
        (Ty::Tuple(members), ExternKind::Parser) if members.len() == 1 => (&members[0], true),
        (result, _) => (result, false),
    };
    let needs_lowering =
        types::borrows(given) || given.has_part(&|it| types::has_wrapper(scope, it));
    let call = quote!(function(#first #(, #arguments)*));
    let ok = scope.std("Ok");
    let outcome = match (needs_lowering, is_alone) {
        (false, false) => call,
        (false, true) => quote!(#ok((#call?,))),
        (true, false) => quote!(#ok(rt::Lower::lower(#call?, cx))),
        (true, true) => quote!(#ok((rt::Lower::lower(#call?, cx),))),
    };
    let uses_cx = function.kind == ExternKind::Function
        || needs_lowering
        || signature.params.iter().any(|(_, ty)| ty.has_part(&|it| types::has_wrapper(scope, it)));
    let cx = if uses_cx { quote!(cx) } else { quote!(_) };
    let result = scope.result_of(types::value(scope, &signature.result, Form::Plain, lifetime));
    let given = scope.result_of(types::elided(scope, given, Form::Owned));
    let path = names::path(&function.path);
    quote! {
        fn #name<'a>(#cx: &'a rt::Cx #own_param #(, #params)*) -> #result {
            let function: fn(#first_type #(, #param_types)*) -> #given = #path;
            #outcome
        }
    }
}

/// The shim's parameter for the user's first argument if it needs one, its type, and its value.
fn first_argument(scope: &Scope, function: &Extern) -> (TokenStream, TokenStream, TokenStream) {
    let (facade, inner) = match function.kind {
        ExternKind::Parser => (scope.api("DirectiveParser"), quote!(Parser)),
        ExternKind::Printer => (scope.api("DirectivePrinter"), quote!(Printer)),
        ExternKind::Function => {
            let is_in_ir = |ty: &Ty| matches!(ty, Ty::Value | Ty::Op | Ty::Block | Ty::Region);
            let needs_ir = function.signature.params.iter().any(|(_, ty)| ty.has_part(&is_in_ir));
            let (ty, value) = match needs_ir {
                true => (scope.api("Ir"), quote!(cx.ir()?)),
                false => (scope.api("Context"), quote!(cx.context())),
            };
            return (TokenStream::new(), quote!(&#ty), value);
        }
    };
    (quote!(, text: &mut rt::#inner), quote!(&mut dyn #facade), quote!(text))
}
