//! Looks up the names in classes, fragments and constraints that nothing uses.
//!
//! Such text has no types until it is expanded, so this is all that can be checked. A class or a
//! fragment may also name members that only its users declare.

use std::collections::HashSet;

use super::Checker;
use super::builtin::builtin_names;
use super::declare::Pending;
use super::format::read::DIRECTIVES;
use super::layout::declared_names;
use super::scope::{Entity, Meaning, Scope, application, path};
use super::storage::KINDS;
use super::types::scalar_type;
use crate::diagnostic::{Diagnostic, closest};
use crate::syntax::ast::{self, ExprKind, FragmentBody, FunctionBody, Ident, ItemKind, MemberKind};
use crate::syntax::walk::{Node, walk};

/// Words that mean something in their place, though nothing declares them.
const CONTEXTUAL: [&str; 4] = ["it", "self", "dim", "shape"];

impl<'a> Checker<'a> {
    pub(super) fn check_unused(&mut self, items: &Pending<'a>) {
        let mut words = None;
        for (item, scope) in items {
            let (name, params) = match &item.kind {
                ItemKind::Constraint(it) => (&it.name, &it.params),
                ItemKind::Fragment(it) => (&it.name, &it.params),
                ItemKind::Template(it) => (&it.name, &it.params),
                _ => continue,
            };
            if self.expanded.contains(&name.span) || !self.model[scope.module].is_given {
                continue;
            }
            let words = words.get_or_insert_with(|| self.words(items));
            let scope = with_params(scope, params);
            let check = |this: &mut Self, root, scope: &Scope<'a>| {
                let is_open = !matches!(item.kind, ItemKind::Constraint(_));
                this.check_names(root, scope, words, is_open.then_some(name));
            };
            match &item.kind {
                ItemKind::Constraint(it) => check(self, Node::Expr(&it.pattern), &scope),
                ItemKind::Fragment(ast::Fragment { body: FragmentBody::Format(it), .. }) => {
                    check(self, Node::Format(it), &scope);
                }
                ItemKind::Template(class) => {
                    for (parent, args) in class.parents.iter().map(application) {
                        if !matches!(self.callee(parent, &scope), Some(Entity::Template(..))) {
                            self.expected_item("a class or trait", parent, &scope);
                        }
                        args.iter().for_each(|arg| check(self, Node::Expr(&arg.value), &scope));
                    }
                    // The members of an instruction have names of their own kinds.
                    if class.members.iter().any(|it| matches!(it.kind, MemberKind::Isa(_))) {
                        continue;
                    }
                    for member in &class.members {
                        let (params, roots) = contents(&member.kind);
                        let scope = with_params(&scope, params);
                        roots.into_iter().for_each(|root| check(self, root, &scope));
                    }
                }
                _ => {}
            }
        }
    }

    /// Every built-in name, every case, and every name that some class or definition gives a member.
    fn words(&self, items: &Pending<'a>) -> HashSet<&'a str> {
        let mut words: HashSet<_> =
            builtin_names().chain(KINDS.map(|kind| kind.0)).chain(CONTEXTUAL).collect();
        let mut bodies: Vec<_> = self.declarations.iter().map(|it| &it.ast.members).collect();
        for (item, _) in items {
            match &item.kind {
                ItemKind::Template(class) => bodies.push(&class.members),
                ItemKind::Enum(it) => words.extend(it.cases.iter().map(|it| &*it.keyword.text)),
                _ => {}
            }
        }
        for member in bodies.into_iter().flatten() {
            words.extend(declared_names(&member.kind).into_iter().map(|name| &*name.text));
            if let MemberKind::Method(method) = &member.kind {
                words.insert(&method.name.text);
            }
        }
        words
    }

    /// `open` is the class or fragment around `root`, whose users could still declare a name.
    fn check_names(
        &mut self,
        root: Node<'a>,
        scope: &Scope<'a>,
        words: &HashSet<&str>,
        open: Option<&Ident>,
    ) {
        walk(root, |node, bound| {
            let is_local = |name: &str| {
                bound.contains(&name) || scope.get(name).is_some() || words.contains(name)
            };
            let is_item = |this: &Self, name: &str| this.item(name, scope).is_some();
            match node {
                Node::Callee(name) if !DIRECTIVES.contains(&&*name.text) => {
                    _ = self.fragment_named(name, scope);
                }
                Node::Expr(ast::Expr { kind: ExprKind::Defined(kind, name), .. }) => {
                    _ = self.defined(*kind, name, scope);
                }
                Node::Expr(expr) if let Some(name) = path(expr) => {
                    let text = name.text.as_str();
                    let ends = text.match_indices('.').map(|dot| dot.0).chain([text.len()]);
                    let is_known = ends.map(|end| &text[..end]).any(|start| {
                        is_local(start) || is_item(self, start) || scalar_type(start).is_some()
                    });
                    match open {
                        _ if is_known => {}
                        Some(owner) if self.module_path(expr, scope).is_none() => {
                            self.warn_of_name(&name, owner, scope, words);
                        }
                        _ => _ = self.unknown_item("name", &name, scope, Vec::new()),
                    }
                    return false;
                }
                _ => {}
            }
            true
        });
    }

    fn warn_of_name(&mut self, name: &Ident, owner: &Ident, scope: &Scope, words: &HashSet<&str>) {
        let text = name.text.split('.').next().unwrap_or_default();
        // The users of a library are elsewhere, but they do not name their members like this.
        let is_camel_case =
            text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase);
        if self.model[scope.module].is_library && !is_camel_case {
            return;
        }
        let modules = [scope.module].into_iter().chain(self.prelude);
        let items = modules.flat_map(|module| self.namespaces[module.0].items.keys());
        let nearest = closest(text, items.chain(words).copied());
        let warning =
            Diagnostic::warning("unknown-name", name.span, format!("cannot find `{text}`")).note(
                format!("nothing uses `{}` yet; whatever does must declare this", owner.text),
            );
        let help = nearest.map(|nearest| format!("did you mean `{nearest}`?"));
        self.report(Diagnostic { help, ..warning });
    }
}

fn with_params<'a>(scope: &Scope<'a>, params: &'a [ast::Param]) -> Scope<'a> {
    params.iter().fold(scope.clone(), |scope, it| scope.with(&it.name.text, Meaning::Poisoned))
}

/// The parameters of a member, and the parts of it that hold names.
fn contents(member: &MemberKind) -> (&[ast::Param], Vec<Node<'_>>) {
    let (params, exprs): (&[_], Vec<_>) = match member {
        MemberKind::Syntax(format) => return (&[], vec![Node::Format(format)]),
        MemberKind::Stmt(stmt) => return (&[], vec![Node::Stmts(std::slice::from_ref(stmt))]),
        MemberKind::Verify { stmts, .. } => return (&[], vec![Node::Stmts(stmts)]),
        MemberKind::Method(ast::Function { params, body: FunctionBody::Expr(body), .. }) => {
            (params, vec![body])
        }
        MemberKind::Builder { params, fields, .. } => {
            (params, fields.iter().map(|(_, value)| value).collect())
        }
        MemberKind::Field(field) => (&[], field.pattern.iter().chain(&field.default).collect()),
        MemberKind::Effect { target, condition, .. } => {
            (&[], target.iter().chain(condition).collect())
        }
        MemberKind::Terminator { op, shown } => (&[], shown.iter().chain([op]).collect()),
        MemberKind::Available(features) => (&[], features.iter().collect()),
        MemberKind::Var { pattern: expr, .. }
        | MemberKind::Infer { value: expr, .. }
        | MemberKind::Name { hint: expr, .. }
        | MemberKind::Generic(expr) => (&[], vec![expr]),
        _ => (&[], Vec::new()),
    };
    (params, exprs.into_iter().map(Node::Expr).collect())
}
