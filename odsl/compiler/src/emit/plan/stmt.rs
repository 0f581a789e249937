//! The statements of a plan.

use proc_macro2::TokenStream;
use quote::quote;

use super::call::{is_fallible_unit, is_unit};
use super::expr::{Site, is_constant, needs_type};
use super::{Body, steps};
use crate::emit::private;
use crate::model::Ty;
use crate::model::plan::{Expr, LocalId, Stmt};
use crate::model::primitive::Owner;

impl Body<'_> {
    /// The inside of a function or a closure that runs `stmts` and returns `Ok(value)`.
    pub(super) fn outcome(&mut self, stmts: &[Stmt], value: &Expr) -> TokenStream {
        if let ([earlier @ .., Stmt::Steps(last)], Expr::Unit) = (stmts, value) {
            let (earlier, last) =
                (self.stmts(earlier), steps::table(self, last).outcome(self.scope));
            return quote!(#earlier #last);
        }
        let (stmts, value) = match (stmts, value) {
            ([earlier @ .., Stmt::Do(last)], Expr::Unit)
                if is_fallible_unit(self.scope.model, last) =>
            {
                (earlier, last)
            }
            ([earlier @ .., Stmt::Let(local, last)], Expr::Local(read)) if local == read => {
                (earlier, last)
            }
            whole => whole,
        };
        let (stmts, value) = self.flattened(stmts, value);
        let value = self.expr(value, Site::Typed).outcome(self.scope);
        quote!(#stmts #value)
    }

    /// `stmts` and then those of the blocks that `value` is, and what is left of `value`.
    pub(super) fn flattened<'e>(
        &mut self,
        stmts: &[Stmt],
        mut value: &'e Expr,
    ) -> (TokenStream, &'e Expr) {
        let (mut tokens, mut stmts) = (TokenStream::new(), stmts);
        while let Expr::Block(inner_stmts, inner) = value {
            tokens.extend(self.stmts(stmts));
            (stmts, value) = (inner_stmts, inner);
        }
        // The subject of a pattern needs no name if it is used once, and before anything else.
        if let [earlier @ .., Stmt::Let(local, subject)] = stmts
            && self.code.locals[local.0].name == "it"
            && self.locals[local.0].reads == 1
            && starts_with(value, *local)
        {
            self.locals[local.0].inlined = Some(subject.clone());
            stmts = earlier;
        }
        tokens.extend(self.stmts(stmts));
        (tokens, value)
    }

    fn stmts(&mut self, stmts: &[Stmt]) -> TokenStream {
        stmts.iter().map(|stmt| self.stmt(stmt)).collect()
    }

    fn braced(&mut self, stmts: &[Stmt]) -> TokenStream {
        let stmts = self.scoped(|this| this.stmts(stmts));
        quote!({ #stmts })
    }

    pub(super) fn stmt(&mut self, stmt: &Stmt) -> TokenStream {
        match stmt {
            Stmt::Let(local, value) => self.bind(*local, value),
            Stmt::Assign(local, value) => {
                let (value, local) = (self.expr(value, Site::Typed), self.local(*local));
                quote!(#local = #value;)
            }
            Stmt::Gather(local) => {
                let Ty::List(item) = &self.code.locals[local.0].ty else {
                    unreachable!("only a list is gathered")
                };
                let (item, pattern) = (self.plain_type(item), self.declare(*local));
                quote!(let #pattern = lists::Gather::<#item>::new();)
            }
            Stmt::Push(local, item) => {
                let (item, local) = (self.expr(item, Site::Typed), self.local(*local));
                quote!(#local.push(#item);)
            }
            Stmt::Do(expr) => self.discard(expr),
            Stmt::Steps(table) => steps::table(self, table).statement(),
            Stmt::If(condition, then, otherwise) => self.branch(condition, then, otherwise),
            Stmt::For(local, list, body) => {
                let list = self.expr(list, Site::Free);
                self.scoped(|this| {
                    let (pattern, body) = (this.declare(*local), this.stmts(body));
                    quote!(for #pattern in lists::each(cx, #list)? { #body })
                })
            }
            Stmt::IfPresent(local, optional, then) => {
                let (optional, some) = (self.expr(optional, Site::Free), self.scope.std("Some"));
                self.scoped(|this| {
                    let (pattern, then) = (this.declare(*local), this.stmts(then));
                    quote!(if let #some(#pattern) = #optional { #then })
                })
            }
            Stmt::Loop(body) => {
                let body = self.braced(body);
                quote!(loop #body)
            }
            Stmt::Break => quote!(break;),
            Stmt::Attempt { label, rule, args } => {
                let (label, rule) = (label.text(), private::function(self.scope, *rule));
                let args = args.iter().map(|arg| self.expr(arg, Site::Typed));
                quote!(rt::attempt!(cx, #label, #rule(#(#args),*));)
            }
            Stmt::Fail(message, at) => self.failure(message, at.as_ref()),
        }
    }

    /// The message stays in one piece, with `{}` for each value in it.
    fn failure(&mut self, message: &Expr, at: Option<&Expr>) -> TokenStream {
        let parts = match message {
            Expr::Format(parts) => parts.as_slice(),
            other => std::slice::from_ref(other),
        };
        let (mut template, mut values) = (String::new(), Vec::new());
        for part in parts {
            match part {
                Expr::Str(text) if !text.contains("{}") => template.push_str(text),
                _ => {
                    template.push_str("{}");
                    values.push(self.expr(part, Site::Free));
                }
            }
        }
        // Two pieces of text may meet to spell a `{}` that stands for nothing.
        if template.matches("{}").count() != values.len() {
            template = "{}".repeat(parts.len());
            values = parts.iter().map(|part| self.expr(part, Site::Free)).collect();
        }
        match at.map(|op| self.expr(op, Site::Typed)) {
            Some(op) => quote!(rt::fail!(cx, #template #(, #values)*; at #op);),
            None => quote!(rt::fail!(cx, #template #(, #values)*);),
        }
    }

    fn bind(&mut self, local: LocalId, value: &Expr) -> TokenStream {
        let ty = needs_type(value).then(|| self.plain_type(&self.code.locals[local.0].ty));
        let value = self.expr(value, if ty.is_some() { Site::Typed } else { Site::Free });
        let (pattern, ty) = (self.declare(local), ty.into_iter());
        quote!(let #pattern #(: #ty)* = #value;)
    }

    /// Evaluates `expr` for what it does.
    fn discard(&mut self, expr: &Expr) -> TokenStream {
        match expr {
            Expr::Unit => TokenStream::new(),
            Expr::Block(stmts, value) => {
                let (stmts, value) = self.flattened(stmts, value);
                stmts.into_iter().chain(self.discard(value)).collect()
            }
            _ if is_unit(self.scope.model, expr) => self.expr(expr, Site::Free).statement(),
            _ => {
                let value = self.expr(expr, Site::Free);
                quote!(let _ = #value;)
            }
        }
    }

    fn branch(&mut self, condition: &Expr, then: &[Stmt], otherwise: &[Stmt]) -> TokenStream {
        if then.is_empty() {
            let (condition, otherwise) = (self.negation(condition), self.braced(otherwise));
            return quote!(if #condition #otherwise);
        }
        let (condition, then) = (self.expr(condition, Site::Typed), self.braced(then));
        let otherwise = match otherwise {
            [] => None,
            [Stmt::If(condition, then, otherwise)] => Some(self.branch(condition, then, otherwise)),
            _ => Some(self.braced(otherwise)),
        };
        let otherwise = otherwise.into_iter();
        quote!(if #condition #then #(else #otherwise)*)
    }
}

/// Whether reading `local` is the first thing that `expr` does.
fn starts_with(expr: &Expr, local: LocalId) -> bool {
    match expr {
        Expr::Local(read) => *read == local,
        Expr::Not(first) | Expr::IsPresent(first) | Expr::Compare(_, first, _) => {
            starts_with(first, local)
        }
        Expr::Primitive(primitive, _) if matches!(primitive.row().owner, Owner::Receiver(_)) => {
            false
        }
        Expr::Primitive(_, args) | Expr::Call(_, args) => {
            args.iter().find(|arg| !is_constant(arg)).is_some_and(|first| starts_with(first, local))
        }
        _ => false,
    }
}
