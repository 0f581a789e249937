//! Plans as Rust functions.

mod call;
mod expr;
mod stmt;
mod table;
mod walk;

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;

use self::table::{Piece, Step};
use self::walk::Node;
use super::names::{self, Namer, ident};
use super::scope::{Private, Scope};
use super::snippet::{List, Snippet, lex, snippet};
use super::types::{self, Form};
use super::writer::{Function, Writer};
use super::{externs, methods};
use crate::model::plan::{Code, Expr, LocalId, Role, Stmt};

/// The private functions that have been mentioned and not yet emitted, and all that they call.
pub(super) fn pending_functions(scope: &Scope, out: &mut Writer) {
    while let Some((name, item)) = scope.next_pending() {
        match item {
            Private::Function(id) => function(scope, out, &name, &scope.model[id].code),
            Private::Extern(id) => out.tokens(externs::shim(scope, &name, &scope.model[id])),
            Private::Methods(table) => out.tokens(methods::call_hook(scope, &name, &table)),
            Private::Builders(table) => out.tokens(methods::build_hook(scope, &name, &table)),
        }
    }
}

fn function(scope: &Scope, out: &mut Writer, name: &Ident, code: &Code) {
    let mut body = Body::new(scope, code);
    let pieces = table::arrange(code, &mut body.locals);
    let params = || (0..code.params).map(LocalId);
    // What is borrowed from the arena may be returned, or assigned to a parameter.
    let needs_lifetime =
        types::borrows(&code.result) || params().any(|it| body.locals[it.0].is_assigned);
    let (generics, lifetime) = if needs_lifetime { ("<'a>", "'a ") } else { ("", "") };
    let params = params()
        .map(|local| {
            let ty = types::value(scope, &code.locals[local.0].ty, Form::Plain, lifetime);
            snippet!("{}: {ty}", body.declare(local))
        })
        .collect();
    let head = snippet!("fn {name}{generics}");
    let result = scope.result_of(types::value(scope, &code.result, Form::Plain, lifetime));
    if let ([Piece::Table(steps)], Expr::Unit) = (&pieces[..], &code.value) {
        let table = body.table(steps);
        let params = body.parameters(params, lifetime, &lex(&table.to_string()));
        out.blank();
        out.function(Function { head, params, result: Some(result), body: table });
    } else {
        let stmts = body.pieces(&pieces);
        let params = body.parameters(params, lifetime, &stmts);
        let signature = List::new(snippet!("{head}("), params, snippet!(") -> {result}"));
        let signature = lex(&signature.to_string());
        out.tokens(quote!(#signature { #stmts }));
    }
}

/// One of the things that a function is handed, by its name in the table of primitives.
fn ambient(name: &'static str) -> Ident {
    ident(call::variable(name))
}

/// Whether `tokens` use the variable `name`. A method may be called so too.
fn mentions(tokens: &TokenStream, name: &str) -> bool {
    let mut follows_dot = false;
    tokens.clone().into_iter().any(|token| {
        let is_dot = matches!(&token, TokenTree::Punct(it) if it.as_char() == '.');
        let is_method = std::mem::replace(&mut follows_dot, is_dot);
        match token {
            TokenTree::Ident(ident) => !is_method && ident == name,
            TokenTree::Group(group) => mentions(&group.stream(), name),
            _ => false,
        }
    })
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
    /// Tables have taken over all its uses.
    is_unneeded: bool,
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
        Self { scope, code, locals, namer, declared: Vec::new() }
    }

    /// The inside of the function.
    fn pieces(&mut self, pieces: &[Piece]) -> TokenStream {
        let (code, mut tokens) = (self.code, TokenStream::new());
        for (position, piece) in pieces.iter().enumerate() {
            let is_last = position + 1 == pieces.len();
            match piece {
                Piece::Stmt(stmt) if is_last => {
                    let rest = self.outcome(std::slice::from_ref(stmt), &code.value);
                    return quote!(#tokens #rest);
                }
                Piece::Stmt(stmt) => tokens.extend(self.stmt(stmt)),
                Piece::Table(steps) => {
                    tokens.extend(lex(&self.table(steps).to_string()));
                    if is_last && code.value == Expr::Unit {
                        return tokens;
                    }
                    tokens.extend(quote!(?;));
                }
            }
        }
        tokens.extend(self.outcome(&[], &code.value));
        tokens
    }

    /// The call that takes these steps.
    fn table(&mut self, steps: &[Step]) -> List {
        let (scope, rt, cx) = (self.scope, self.scope.rt(), ambient("cx"));
        let (call, owner) = match self.code.role {
            Role::ParseOp => {
                let (parser, draft) = (ambient("parser"), ambient("draft"));
                (snippet!("{rt}::read({cx}, {parser}, {draft}, &["), "Read")
            }
            Role::PrintOp => {
                let (printer, op) = (ambient("printer"), self.local(LocalId(0)));
                (snippet!("{rt}::write({cx}, {printer}, {op}, &["), "Write")
            }
            _ => (snippet!("{rt}::check({cx}, {}, &[", self.local(LocalId(0))), "Check"),
        };
        let owner = scope.hidden(owner);
        List::new(call, steps.iter().map(|step| step.spell(scope, &owner)), "])")
    }

    /// The function's `own` parameters among those of its role.
    fn parameters(&self, own: Vec<Snippet>, lifetime: &str, body: &TokenStream) -> Vec<Snippet> {
        let handed = |name: &'static str, reference: &str, ty: &'static str| {
            let name = if mentions(body, name) { name } else { "_" };
            snippet!("{name}: &{reference}{}", self.scope.hidden(ty))
        };
        let mutable = |name, ty| handed(name, "mut ", ty);
        let (read, write) = (|| handed("params", "", "Params"), || mutable("params", "Params"));
        let (before, after) = match self.code.role {
            Role::Plain => (vec![], None),
            Role::ParseOp => (vec![mutable("parser", "OpParser"), mutable("draft", "Draft")], None),
            Role::PrintOp => (vec![mutable("printer", "OpPrinter")], None),
            Role::Draft => (vec![mutable("draft", "Draft")], None),
            Role::Names => (vec![], Some(mutable("names", "Names"))),
            Role::Effects => (vec![], Some(mutable("effects", "Effects"))),
            Role::ParseParams => (vec![mutable("parser", "Parser"), write()], None),
            Role::PrintParams => (vec![mutable("printer", "Printer"), read()], None),
            Role::ReadParams => (vec![read()], None),
            Role::WriteParams => (vec![write()], None),
        };
        [handed("cx", lifetime, "Cx")].into_iter().chain(before).chain(own).chain(after).collect()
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

    fn plain_type(&self, ty: &crate::model::Ty) -> Snippet {
        types::elided(self.scope, ty, Form::Plain)
    }
}
