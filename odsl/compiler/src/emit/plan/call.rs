//! Calls of primitives, of other plans, of externs and of methods.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::expr::{Rust, Site, beside_typed, is_constant};
use super::walk::{self, Node};
use super::{Body, ambient};
use crate::emit::names::ident;
use crate::emit::types;
use crate::model::plan::Expr;
use crate::model::primitive::{Row, Sort};
use crate::model::{ExternId, ExternKind, FunctionId, Model, Ty};

/// The Rust variable for a receiver. The parser of ops derefs to that of types, so they share one.
pub(super) fn variable(receiver: &'static str) -> &'static str {
    receiver.strip_prefix("op_").unwrap_or(receiver)
}

/// Whether `expr` is a call that gives nothing.
pub(super) fn is_unit(model: &Model, expr: &Expr) -> bool {
    match expr {
        Expr::Primitive(primitive, _) => primitive.row().result == Sort::Unit,
        Expr::Call(function, _) => model[*function].code.result == Ty::Unit,
        Expr::Extern(function, _) => model[*function].signature.result == Ty::Unit,
        Expr::Method { result, .. } => *result == Ty::Unit,
        _ => false,
    }
}

/// Whether `expr` is a call that gives a `Result<()>`.
pub(super) fn is_fallible_unit(model: &Model, expr: &Expr) -> bool {
    is_unit(model, expr) && !matches!(expr, Expr::Primitive(it, _) if !it.row().is_fallible)
}

impl Body<'_> {
    pub(super) fn primitive(&mut self, row: &'static Row, args: &[Expr]) -> Rust {
        let (receiver, method) = (ambient(row.receiver), ident(row.method));
        let mut arguments: Vec<_> =
            row.ambient.iter().map(|name| ambient(name).into_token_stream()).collect();
        let mut setup = TokenStream::new();
        if self.clash(&borrows(row), args) {
            arguments.extend(self.hoisted(args, &mut setup));
        } else {
            arguments.extend((0..args.len()).map(|position| self.argument(row, args, position)));
        }
        Rust::call(quote!(#receiver.#method(#(#arguments),*)), row.is_fallible).after(setup)
    }

    fn argument(&mut self, row: &Row, args: &[Expr], position: usize) -> TokenStream {
        let (arg, sort) = (&args[position], row.params[position]);
        let is_lent = !has_part(row.result, |it| matches!(it, Sort::Str | Sort::List(_) | Sort::T));
        let is_generic = has_part(sort, |it| matches!(it, Sort::T | Sort::U));
        let site = match (sort, arg) {
            _ if !is_generic && is_lent => Site::Lent,
            _ if !is_generic => Site::Typed,
            (Sort::List(_), Expr::List(_, items)) if is_lent && !items.is_empty() => {
                let is_sought =
                    row.params.get(1) == Some(&Sort::T) && beside_typed(&args[1]) == Site::Free;
                if !is_sought || items.iter().any(|it| beside_typed(it) == Site::Free) {
                    let array = self.array(items);
                    return quote!(&#array);
                }
                // The item that is sought shows the type of these literals.
                Site::Lent
            }
            (Sort::T, _) if position > 0 => beside_typed(arg),
            _ => Site::Free,
        };
        self.expr(arg, site).into_token_stream()
    }

    /// Whether an argument needs something that the call has already borrowed.
    fn clash(&self, held: &[Borrow], args: &[Expr]) -> bool {
        let mut clashes = false;
        if !held.is_empty() {
            walk::exprs(args, &mut |node| {
                let wanted = match node {
                    Node::Expr(Expr::Primitive(primitive, _)) => borrows(primitive.row()),
                    Node::Expr(Expr::Extern(id, _)) => {
                        extern_borrow(self.scope.model, *id).into_iter().collect()
                    }
                    _ => return,
                };
                clashes |= wanted
                    .iter()
                    .any(|it| it.is_mutable && held.iter().any(|held| held.of == it.of));
            });
        }
        clashes
    }

    /// Evaluates the arguments in `setup`, in order, ahead of the call.
    fn hoisted(&mut self, args: &[Expr], setup: &mut TokenStream) -> Vec<TokenStream> {
        let mut hoist = |arg| {
            if is_constant(arg) {
                return self.expr(arg, Site::Typed).into_token_stream();
            }
            let (value, name) = (self.expr(arg, Site::Free), self.namer.fresh("argument"));
            setup.extend(quote!(let #name = #value;));
            name.into_token_stream()
        };
        args.iter().map(&mut hoist).collect()
    }

    pub(super) fn call(&mut self, function: FunctionId, args: &[Expr]) -> Rust {
        let (cx, name) = (ambient("cx"), self.scope.function(function));
        let args = self.arguments(args, &self.scope.model[function].code.result);
        Rust::call(quote!(#name(#cx #(, #args)*)), true)
    }

    pub(super) fn call_extern(&mut self, function: ExternId, args: &[Expr]) -> Rust {
        let (cx, name) = (ambient("cx"), self.scope.extern_shim(function));
        let (model, mut setup) = (self.scope.model, TokenStream::new());
        let held: Vec<_> = extern_borrow(model, function).into_iter().collect();
        let args = match self.clash(&held, args) {
            true => self.hoisted(args, &mut setup),
            false => self.arguments(args, &model[function].signature.result),
        };
        let text = held.iter().map(|borrow| ambient(borrow.of));
        Rust::call(quote!(#name(#cx #(, #text)* #(, #args)*)), true).after(setup)
    }

    pub(super) fn call_method(
        &mut self,
        op: &Expr,
        name: &str,
        args: &[Expr],
        result: &Ty,
    ) -> Rust {
        let (cx, rt, op) = (ambient("cx"), self.scope.rt(), self.expr(op, Site::Typed));
        let (result, args) =
            (self.plain_type(result), args.iter().map(|it| self.expr(it, Site::Free)));
        Rust::call(quote!(#cx.call::<#result>(#op, #name, &[#(#rt::datum(#args)),*])), true)
    }

    /// The arguments of a function whose `result` may borrow from them.
    fn arguments(&mut self, args: &[Expr], result: &Ty) -> Vec<TokenStream> {
        let site = if types::borrows(result) { Site::Typed } else { Site::Lent };
        args.iter().map(|arg| self.expr(arg, site).into_token_stream()).collect()
    }
}

/// A use of something that a function is handed, other than `cx`.
struct Borrow {
    of: &'static str,
    is_mutable: bool,
}

fn borrows(row: &Row) -> Vec<Borrow> {
    // A draft or parameters may be read in the arguments of a call that sets them.
    let is_reading = matches!(row.receiver, "draft" | "params") && row.result != Sort::Unit;
    let receiver = Borrow { of: variable(row.receiver), is_mutable: !is_reading };
    let ambient = row.ambient.iter().map(|&of| Borrow { of, is_mutable: true });
    [receiver].into_iter().chain(ambient).filter(|borrow| borrow.of != "cx").collect()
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
