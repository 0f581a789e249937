//! Plans as Rust functions.

mod call;
mod expr;
mod steps;
mod stmt;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::names::{self, Namer, ident};
use super::private;
use super::scope::Scope;
use super::types::{self, Form};
use crate::model::Ty;
use crate::model::plan::walk::{self, Node};
use crate::model::plan::{Code, Expr, LocalId, Role, Stmt};

/// All of a function that follows its name.
pub(super) fn function(scope: &Scope, code: &Code) -> TokenStream {
    let mut body = Body::new(scope, code);
    let params = || (0..code.params).map(LocalId);
    // What is borrowed from the arena may be returned, or assigned to a parameter.
    let needs_lifetime =
        types::borrows(&code.result) || params().any(|it| body.locals[it.0].is_assigned);
    let (generics, lifetime) =
        if needs_lifetime { (quote!(<'a>), quote!('a)) } else { Default::default() };
    let own = params().map(|local| {
        let ty = types::value(scope, &code.locals[local.0].ty, Form::Plain, &lifetime);
        let pattern = body.declare(local);
        quote!(#pattern: #ty)
    });
    let own: Vec<_> = own.collect();
    let handed = handed(code.role).iter().map(|&(name, is_mutable, ty)| {
        let (name, mutable, ty) = (ident(name), is_mutable.then(|| quote!(mut)), scope.hidden(ty));
        quote!(#name: &#mutable #ty)
    });
    let params: Vec<_> = match code.role {
        Role::Names | Role::Effects => own.into_iter().chain(handed).collect(),
        _ => handed.chain(own).collect(),
    };
    let result = match code.result {
        Ty::Unit => quote!(rt::Done),
        _ => scope.result_of(types::value(scope, &code.result, Form::Plain, &lifetime)),
    };
    let (cx, stmts) = (scope.hidden("Cx"), body.outcome(&code.stmts, &code.value));
    quote!(#generics(cx: &#lifetime #cx #(, #params)*) -> #result { #stmts })
}

/// What a function gets besides `cx`: each name, whether it is mutable, and its type.
fn handed(role: Role) -> &'static [(&'static str, bool, &'static str)] {
    match role {
        Role::Plain => &[],
        Role::ParseOp => &[("parser", true, "OpParser"), ("draft", true, "Draft")],
        Role::PrintOp => &[("printer", true, "OpPrinter")],
        Role::Draft => &[("draft", true, "Draft")],
        Role::Names => &[("names", true, "Names")],
        Role::Effects => &[("effects", true, "Effects")],
        Role::ParseParams => &[("parser", true, "Parser"), ("params", true, "Params")],
        Role::PrintParams => &[("printer", true, "Printer"), ("params", false, "Params")],
        Role::ReadParams => &[("params", false, "Params")],
        Role::WriteParams => &[("params", true, "Params")],
    }
}

/// One of the things that a function is handed, by its name in the table of primitives.
fn ambient(name: &'static str) -> Ident {
    ident(call::variable(name))
}

/// The state of one function while its body is emitted.
struct Body<'a> {
    scope: &'a Scope<'a>,
    code: &'a Code,
    locals: Vec<Local>,
    namer: Namer,
    /// The locals in scope, innermost last.
    declared: Vec<LocalId>,
}

#[derive(Clone, Default)]
struct Local {
    /// Present while it is in scope.
    name: Option<Ident>,
    reads: usize,
    is_assigned: bool,
    /// Its value, if that is spelt where the local is read.
    inlined: Option<Expr>,
}

impl<'a> Body<'a> {
    fn new(scope: &'a Scope<'a>, code: &'a Code) -> Self {
        let mut namer = Namer::reserving(handed(code.role).iter().map(|it| it.0).chain(["cx"]));
        let mut locals = vec![Local::default(); code.locals.len()];
        walk::code(code, &mut |node| match node {
            Node::Expr(Expr::Local(local) | Expr::Gathered(local)) => locals[local.0].reads += 1,
            Node::Stmt(Stmt::Assign(local, _) | Stmt::Push(local, _)) => {
                locals[local.0].is_assigned = true
            }
            Node::Stmt(Stmt::Steps(table)) => {
                let tests = table.iter().filter_map(steps::test);
                tests.for_each(|id| namer.reserve(&private::function(scope, id)));
            }
            // A local would hide a function of its name.
            Node::Expr(Expr::Call(id, _) | Expr::Recurse(id, _) | Expr::Test(id))
            | Node::Stmt(Stmt::Attempt { rule: id, .. }) => {
                namer.reserve(&private::function(scope, *id))
            }
            Node::Expr(Expr::Extern(id, _)) => namer.reserve(&private::shim(scope, *id)),
            _ => {}
        });
        Self { scope, code, locals, namer, declared: Vec::new() }
    }

    /// Brings a local into scope, and gives its pattern.
    fn declare(&mut self, id: LocalId) -> TokenStream {
        let local = &mut self.locals[id.0];
        let name = local.name.get_or_insert_with(|| {
            self.declared.push(id);
            self.namer.fresh(&names::value(&self.code.locals[id.0].name))
        });
        let mutable = local.is_assigned.then(|| quote!(mut));
        quote!(#mutable #name)
    }

    fn local(&self, id: LocalId) -> &Ident {
        self.locals[id.0].name.as_ref().expect("plans use locals only in their scope")
    }

    /// Runs `emit` for what stands in braces. Its locals then go out of scope.
    fn scoped<T>(&mut self, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.declared.len();
        let emitted = emit(self);
        for id in self.declared.drain(outer..) {
            self.locals[id.0].name.take().inspect(|name| self.namer.release(name));
        }
        emitted
    }

    fn plain_type(&self, ty: &Ty) -> TokenStream {
        types::elided(self.scope, ty, Form::Plain)
    }
}
