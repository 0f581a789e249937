//! Tables of steps.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::Body;
use super::expr::Rust;
use crate::emit::names::ident;
use crate::emit::scope::Scope;
use crate::emit::{private, types};
use crate::model::FunctionId;
use crate::model::plan::{Group, LocalId, Position, Role, Step};

/// The call that takes these steps. Those of a verifier are long, so each gets a line.
pub(super) fn table(body: &mut Body<'_>, steps: &[Step]) -> Rust {
    let scope = body.scope;
    let rows = steps.iter().map(|step| row(scope, step));
    if body.code.role == Role::ParseOp {
        return Rust::call(quote!(rt::read!(cx, parser, draft; #(#rows),*)), true);
    }
    let op = body.local(LocalId(0)).clone();
    if body.code.role == Role::PrintOp {
        return Rust::call(quote!(rt::write!(cx, printer, #op; #(#rows),*)), true);
    }
    let (check, name) = (scope.hidden("Check"), body.namer.fresh("checks"));
    let setup = quote!(let #name = &[#(#check::#rows),*];);
    Rust::call(quote!(rt::steps::check(cx, #op, #name)), true).after(setup)
}

/// The function that a step calls.
pub(super) fn test(step: &Step) -> Option<FunctionId> {
    match *step {
        Step::CheckOperand(_, id, _) | Step::CheckResult(_, id, _) | Step::CheckAttr(_, id, _) => {
            Some(id)
        }
        _ => None,
    }
}

fn row(scope: &Scope, step: &Step) -> TokenStream {
    let field = |at: &Position| private::position(scope, at).into_token_stream();
    let group = |group: &Group| match group {
        Group::Operand(at) => typed(scope, "Operand", field(at)),
        Group::Result(at) => typed(scope, "Result", field(at)),
    };
    let check = |at, &id, fits: &String| {
        vec![field(at), private::function(scope, id).into_token_stream(), quote!(#fits)]
    };
    let (variant, args) = match step {
        Step::ReadLiteral(text) => ("Literal", vec![quote!(#text)]),
        Step::WriteText(text) => ("Text", vec![quote!(#text)]),
        Step::ReadOperand(at) | Step::WriteOperand(at) => ("Operand", vec![field(at)]),
        Step::ReadOperands(at) | Step::WriteOperands(at) => ("Operands", vec![field(at)]),
        Step::ReadAttr(at, how) | Step::WriteAttr(at, how) => {
            ("Attr", vec![field(at), private::storage(scope, how)])
        }
        Step::ReadAttrDict => return quote!(AttrDict),
        Step::WriteAttrDict(elided) => return quote!(AttrDict[#(#elided),*]),
        Step::ReadType(of) | Step::WriteType(of) => ("Type", vec![group(of)]),
        Step::ReadTypes(of) | Step::WriteTypes(of) => ("Types", vec![group(of)]),
        Step::CopyType(of, model) => ("SameType", vec![group(of), group(model)]),
        Step::FixType(of, ty) => ("FixedType", vec![group(of), types::scalar(scope, *ty)]),
        Step::CheckOperand(at, id, fits) => ("Operand", check(at, id, fits)),
        Step::CheckResult(at, id, fits) => ("Result", check(at, id, fits)),
        Step::CheckAttr(at, id, fits) => ("Attr", check(at, id, fits)),
        Step::CheckSameType(of, model, spelt) => {
            ("SameType", vec![group(of), group(model), quote!(#spelt)])
        }
    };
    let variant = ident(variant);
    quote!(#variant(#(#args),*))
}

fn typed(scope: &Scope, variant: &str, at: TokenStream) -> TokenStream {
    let (owner, variant) = (scope.hidden("Field"), ident(variant));
    quote!(#owner::#variant(#at))
}
