//! Plans as Rust functions.

mod call;
mod expr;
mod stmt;
mod walk;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use self::walk::Node;
use super::names::{self, Namer, ident};
use super::scope::{Private, Scope};
use super::types::{self, Form};
use super::{externs, methods};
use crate::model::plan::{Code, Expr, LocalId, Role, Stmt};

/// The private functions that have been mentioned and not yet emitted, and all that they call.
pub(super) fn pending_functions(scope: &Scope) -> TokenStream {
    let emit = |(name, item)| match item {
        Private::Function(id) => function(scope, &name, &scope.model[id].code),
        Private::Extern(id) => externs::shim(scope, &name, &scope.model[id]),
        Private::Methods(table) => methods::call_hook(scope, &name, &table),
        Private::Builders(table) => methods::build_hook(scope, &name, &table),
    };
    std::iter::from_fn(|| scope.next_pending()).map(emit).collect()
}

fn function(scope: &Scope, name: &Ident, code: &Code) -> TokenStream {
    let mut body = Body::new(scope, code);
    let params = || (0..code.params).map(LocalId);
    // What is borrowed from the arena may be returned, or assigned to a parameter.
    let needs_lifetime =
        types::borrows(&code.result) || params().any(|it| body.locals[it.0].is_assigned);
    let lifetime = if needs_lifetime { quote!('a) } else { TokenStream::new() };
    let generics = needs_lifetime.then(|| quote!(<'a>));
    let params: Vec<_> = params()
        .map(|local| {
            let ty = types::value(scope, &code.locals[local.0].ty, Form::Plain, &lifetime);
            let pattern = body.declare(local);
            quote!(#pattern: #ty)
        })
        .collect();
    let stmts = body.outcome(&code.stmts, &code.value);

    let rt = scope.rt();
    let handed = |name: &'static str, ty: TokenStream| {
        let name = ident(if body.ambient_used.contains(&name) { name } else { "_" });
        quote!(#name: #ty)
    };
    let cx = handed("cx", quote!(&#lifetime #rt::Cx));
    let draft = || handed("draft", quote!(&mut #rt::Draft));
    let (read, write) =
        (handed("params", quote!(&#rt::Params)), handed("params", quote!(&mut #rt::Params)));
    let (before, after) = match code.role {
        Role::Plain => (vec![], None),
        Role::ParseOp => (vec![handed("parser", quote!(&mut #rt::OpParser)), draft()], None),
        Role::PrintOp => (vec![handed("printer", quote!(&mut #rt::OpPrinter))], None),
        Role::Draft => (vec![draft()], None),
        Role::Names => (vec![], Some(handed("names", quote!(&mut #rt::Names)))),
        Role::Effects => (vec![], Some(handed("effects", quote!(&mut #rt::Effects)))),
        Role::ParseParams => (vec![handed("parser", quote!(&mut #rt::Parser)), write], None),
        Role::PrintParams => (vec![handed("printer", quote!(&mut #rt::Printer)), read], None),
        Role::ReadParams => (vec![read], None),
        Role::WriteParams => (vec![write], None),
    };
    let params = before.iter().chain(&params).chain(&after);
    let result = scope.result_of(types::value(scope, &code.result, Form::Plain, &lifetime));
    quote!(fn #name #generics(#cx #(, #params)*) -> #result { #stmts })
}

/// The state of one function while its body is emitted.
struct Body<'a> {
    scope: &'a Scope<'a>,
    code: &'a Code,
    locals: Vec<Local>,
    namer: Namer,
    /// The locals in scope, innermost last.
    declared: Vec<LocalId>,
    /// Which of `cx`, `parser`, `draft` and so on were mentioned.
    ambient_used: Vec<&'static str>,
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
        let ambient: &[&str] = match code.role {
            Role::Plain => &[],
            Role::ParseOp => &["parser", "draft"],
            Role::PrintOp => &["printer"],
            Role::Draft => &["draft"],
            Role::Names => &["names"],
            Role::Effects => &["effects"],
            Role::ParseParams => &["parser", "params"],
            Role::PrintParams => &["printer", "params"],
            Role::ReadParams | Role::WriteParams => &["params"],
        };
        let mut namer = Namer::reserving(ambient.iter().copied().chain(["cx"]));
        let mut locals = vec![Local::default(); code.locals.len()];
        walk::code(code, &mut |node| match node {
            Node::Expr(Expr::Local(local) | Expr::Gathered(local)) => locals[local.0].reads += 1,
            Node::Stmt(Stmt::Assign(local, _) | Stmt::Push(local, _)) => {
                locals[local.0].is_assigned = true
            }
            // A local would hide a function of its name.
            Node::Expr(Expr::Call(id, _) | Expr::Test(id)) => namer.reserve(&scope.function(*id)),
            Node::Expr(Expr::Extern(id, _)) => namer.reserve(&scope.extern_shim(*id)),
            _ => {}
        });
        Self { scope, code, locals, namer, declared: Vec::new(), ambient_used: Vec::new() }
    }

    /// Brings a local into scope, and gives its pattern.
    fn declare(&mut self, id: LocalId) -> TokenStream {
        let local = &mut self.locals[id.0];
        let name = local.name.get_or_insert_with(|| {
            self.declared.push(id);
            let name = names::value(&self.code.locals[id.0].name);
            let unread = format!("_{}", name.trim_start_matches('_'));
            self.namer.fresh(if local.reads > 0 { &name } else { &unread })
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

    /// One of the things that the function is handed, by its name in the table of primitives.
    fn ambient(&mut self, name: &'static str) -> Ident {
        let name = call::variable(name);
        if !self.ambient_used.contains(&name) {
            self.ambient_used.push(name);
        }
        ident(name)
    }

    fn plain_type(&self, ty: &crate::model::Ty) -> TokenStream {
        types::elided(self.scope, ty, Form::Plain)
    }
}
