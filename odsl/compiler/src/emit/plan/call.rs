//! Calls of primitives, of other plans, of externs and of methods.

use odsl_ir::__private::Key;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::expr::{Rust, Site, beside_typed, is_constant, key};
use super::{Body, ambient};
use crate::emit::names::ident;
use crate::emit::{private, types};
use crate::model::plan::Expr;
use crate::model::plan::walk::{self, Node};
use crate::model::primitive::{Owner, Row, Sort};
use crate::model::{ExternId, ExternKind, FunctionId, Model, Ty};

/// The Rust variable for a receiver. The parser of ops derefs to that of types, so they share one.
pub(super) fn variable(receiver: &'static str) -> &'static str {
    receiver.strip_prefix("op_").unwrap_or(receiver)
}

/// Whether `expr` is a call that gives nothing.
pub(super) fn is_unit(model: &Model, expr: &Expr) -> bool {
    match expr {
        Expr::Primitive(primitive, _) => primitive.row().result == Sort::Unit,
        Expr::Call(function, _) | Expr::Recurse(function, _) => {
            model[*function].code.result == Ty::Unit
        }
        Expr::Extern(function, _) => model[*function].signature.result == Ty::Unit,
        Expr::Method { result, .. } => *result == Ty::Unit,
        _ => false,
    }
}

/// Whether `expr` is a call that gives a `Result<()>`.
pub(super) fn is_fallible_unit(model: &Model, expr: &Expr) -> bool {
    is_unit(model, expr) && !matches!(expr, Expr::Primitive(it, _) if !it.row().is_fallible)
}

pub(super) fn primitive(body: &mut Body<'_>, row: &'static Row, args: &[Expr]) -> Rust {
    let method = ident(row.method);
    let callee = match row.owner {
        Owner::Topic(topic) => {
            let topic = ident(topic);
            quote!(#topic::#method)
        }
        Owner::Receiver(receiver) => {
            let receiver = ambient(receiver);
            quote!(#receiver.#method)
        }
    };
    let mut arguments = Vec::from_iter(row.ambient.map(|name| match name {
        "ctx" => quote!(cx.context()),
        _ => ambient(name).into_token_stream(),
    }));
    let mut setup = TokenStream::new();
    if clash(body, &borrows(row), args) {
        arguments.extend(hoisted(body, args, &mut setup));
    } else {
        arguments.extend((0..args.len()).map(|position| argument(body, row, args, position)));
    }
    Rust::call(quote!(#callee(#(#arguments),*)), row.is_fallible).after(setup)
}

fn argument(body: &mut Body<'_>, row: &Row, args: &[Expr], position: usize) -> TokenStream {
    let (arg, sort) = (&args[position], row.params[position]);
    // The terms that a description gives are new, whatever went into it.
    let is_lent = row.owner == Owner::Topic("bodies")
        || !has_part(row.result, |it| matches!(it, Sort::Str | Sort::List(_) | Sort::T));
    let is_generic = has_part(sort, |it| matches!(it, Sort::T | Sort::U));
    let site = match (sort, arg) {
        _ if !is_generic && is_lent => Site::Lent,
        _ if !is_generic => Site::Typed,
        (Sort::List(_), Expr::List(_, items)) if is_lent && !items.is_empty() => {
            let is_sought =
                row.params.get(1) == Some(&Sort::T) && beside_typed(&args[1]) == Site::Free;
            if !is_sought || items.iter().any(|it| beside_typed(it) == Site::Free) {
                let array = body.array(items);
                return quote!(&#array);
            }
            // The item that is sought shows the type of these literals.
            Site::Lent
        }
        (Sort::T, _) if position > 0 => beside_typed(arg),
        _ => Site::Free,
    };
    body.expr(arg, site).into_token_stream()
}

/// Whether an argument needs something that the call has already borrowed.
fn clash(body: &Body<'_>, held: &[Borrow], args: &[Expr]) -> bool {
    let mut clashes = false;
    if !held.is_empty() {
        walk::exprs(args, &mut |node| {
            let wanted = match node {
                Node::Expr(Expr::Primitive(primitive, _)) => borrows(primitive.row()),
                Node::Expr(Expr::Extern(id, _)) => {
                    extern_borrow(body.scope.model, *id).into_iter().collect()
                }
                _ => return,
            };
            clashes |=
                wanted.iter().any(|it| it.is_mutable && held.iter().any(|held| held.of == it.of));
        });
    }
    clashes
}

/// Evaluates the arguments in `setup`, in order, ahead of the call.
fn hoisted(body: &mut Body<'_>, args: &[Expr], setup: &mut TokenStream) -> Vec<TokenStream> {
    let mut hoist = |arg| {
        if is_constant(arg) {
            return body.expr(arg, Site::Typed).into_token_stream();
        }
        let (value, name) = (body.expr(arg, Site::Free), body.namer.fresh("argument"));
        setup.extend(quote!(let #name = #value;));
        name.into_token_stream()
    };
    args.iter().map(&mut hoist).collect()
}

pub(super) fn call(body: &mut Body<'_>, function: FunctionId, args: &[Expr]) -> Rust {
    let name = private::function(body.scope, function);
    let args = arguments(body, args, &body.scope.model[function].code.result);
    Rust::call(quote!(#name(cx #(, #args)*)), true)
}

pub(super) fn recurse(body: &mut Body<'_>, function: FunctionId, args: &[Expr]) -> Rust {
    let (name, code) = (private::function(body.scope, function), &body.scope.model[function].code);
    let given = arguments(body, args, &code.result);
    let call = quote!(|| #name(cx #(, #given)*));
    if !code.is_recalled() {
        return Rust::call(quote!(cx.recurse(#call)), true);
    }
    let data = args.iter().map(|it| body.expr(it, Site::Free));
    Rust::call(quote!(rt::recall(cx, #name as *const (), &[#(rt::datum(#data)),*], #call)), true)
}

pub(super) fn call_extern(body: &mut Body<'_>, function: ExternId, args: &[Expr]) -> Rust {
    let name = private::shim(body.scope, function);
    let (model, mut setup) = (body.scope.model, TokenStream::new());
    let held: Vec<_> = extern_borrow(model, function).into_iter().collect();
    let args = match clash(body, &held, args) {
        true => hoisted(body, args, &mut setup),
        false => arguments(body, args, &model[function].signature.result),
    };
    let text = held.iter().map(|borrow| ambient(borrow.of));
    Rust::call(quote!(#name(cx #(, #text)* #(, #args)*)), true).after(setup)
}

pub(super) fn call_method(
    body: &mut Body<'_>,
    op: &Expr,
    name: &Key,
    args: &[Expr],
    result: &Ty,
) -> Rust {
    let (op, name) = (body.expr(op, Site::Typed), key(name));
    let (result, args) = (body.plain_type(result), args.iter().map(|it| body.expr(it, Site::Free)));
    Rust::call(quote!(rt::ask::<#result>(cx, #op, #name, &[#(rt::datum(#args)),*])), true)
}

/// The arguments of a function whose `result` may borrow from them.
fn arguments(body: &mut Body<'_>, args: &[Expr], result: &Ty) -> Vec<TokenStream> {
    let site = if types::borrows(result) { Site::Typed } else { Site::Lent };
    args.iter().map(|arg| body.expr(arg, site).into_token_stream()).collect()
}

/// A use of something that a function is handed, other than `cx`.
struct Borrow {
    of: &'static str,
    is_mutable: bool,
}

fn borrows(row: &Row) -> Vec<Borrow> {
    let Owner::Receiver(receiver) = row.owner else { return Vec::new() };
    // A draft or parameters may be read in the arguments of a call that sets them.
    let is_reading = matches!(receiver, "draft" | "params") && row.result != Sort::Unit;
    let draft = row.ambient.filter(|&of| of == "draft").map(|of| Borrow { of, is_mutable: true });
    [Borrow { of: variable(receiver), is_mutable: !is_reading }].into_iter().chain(draft).collect()
}

fn extern_borrow(model: &Model, function: ExternId) -> Option<Borrow> {
    let of = match model[function].kind {
        ExternKind::Function => return None,
        ExternKind::Parser => "parser",
        ExternKind::Printer => "printer",
    };
    Some(Borrow { of, is_mutable: true })
}

fn has_part(sort: Sort, test: fn(Sort) -> bool) -> bool {
    test(sort)
        || match sort {
            Sort::List(part) | Sort::Optional(part) => has_part(*part, test),
            Sort::Tuple(members) => members.iter().any(|&member| has_part(member, test)),
            _ => false,
        }
}
