//! What names mean: those bound around an expression, a definition's members, and a module's items.

use std::collections::HashMap;
use std::rc::Rc;

use super::builtin::builtin_names;
use super::format::Place;
use super::report::{Checked, Stop};
use super::{Checker, Fact, Typed};
use crate::diagnostic::Diagnostic;
use crate::model::{
    DataTypeId, DefinitionId, DefinitionKind, EnumId, ModuleId, OperandKindId, TraitId, Ty,
};
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind, Ident};

/// The names that can be seen from one place in the source.
#[derive(Clone)]
pub(super) struct Scope<'a> {
    pub(super) module: ModuleId,
    /// The definition whose members can be named.
    pub(super) owner: Option<DefinitionId>,
    innermost: Option<Rc<Link<'a>>>,
}

struct Link<'a> {
    name: &'a str,
    meaning: Meaning<'a>,
    outer: Option<Rc<Link<'a>>>,
}

#[derive(Clone)]
pub(super) enum Meaning<'a> {
    /// A value that only the function with this serial number can read.
    Local(usize, Typed),
    Constant(Typed),
    /// An argument of a class, a constraint or a fragment, checked where it is used. One without a
    /// type may be a pattern or a function as well as a value.
    Argument(Closure<'a>, Option<Ty>),
    Place(Place),
    /// A token given to a fragment.
    Literal(&'a str),
    /// Its definition had an error.
    Poisoned,
}

/// An expression with the scope that it was written in.
#[derive(Clone)]
pub(super) struct Closure<'a> {
    pub(super) expr: &'a ast::Expr,
    pub(super) scope: Scope<'a>,
}

#[derive(Clone)]
pub(super) enum Entity<'a> {
    Const(&'a Ident, Option<&'a ast::Ty>, Closure<'a>),
    Constraint(&'a ast::Constraint, Scope<'a>),
    /// A position in `Checker::callables`.
    Function(usize),
    Fragment(&'a ast::Fragment, Scope<'a>),
    Enum(EnumId),
    Feature(&'a str),
    Template(&'a ast::Template, Scope<'a>, Option<TraitId>),
    View,
    Op(DefinitionId),
    OperandKind(OperandKindId),
    DataType(DataTypeId),
}

#[derive(Default)]
pub(super) struct Namespace<'a> {
    pub(super) items: HashMap<&'a str, (Entity<'a>, Span)>,
    pub(super) definitions: HashMap<(DefinitionKind, String), DefinitionId>,
    /// Some op makes this the default dialect of its regions.
    pub(super) may_be_default: bool,
}

impl<'a> Scope<'a> {
    pub(super) fn of(module: ModuleId) -> Self {
        Scope { module, owner: None, innermost: None }
    }

    pub(super) fn inside(&self, owner: Option<DefinitionId>) -> Self {
        Scope { owner, ..self.clone() }
    }

    pub(super) fn with(&self, name: &'a str, meaning: Meaning<'a>) -> Self {
        let link = Link { name, meaning, outer: self.innermost.clone() };
        Scope { innermost: Some(Rc::new(link)), ..*self }
    }

    pub(super) fn close(&self, expr: &'a ast::Expr) -> Closure<'a> {
        Closure { expr, scope: self.clone() }
    }

    fn links(&self) -> impl Iterator<Item = &Link<'a>> {
        std::iter::successors(self.innermost.as_deref(), |link| link.outer.as_deref())
    }

    pub(super) fn get(&self, name: &str) -> Option<&Meaning<'a>> {
        self.links().find(|link| link.name == name).map(|link| &link.meaning)
    }

    /// Looks through arguments that have no type to what was given for them.
    pub(super) fn follow(&self, expr: &'a ast::Expr) -> Closure<'a> {
        let mut closure = self.close(expr);
        while let ExprKind::Name(name) = &closure.expr.kind
            && let Some(Meaning::Argument(given, None)) = closure.scope.get(&name.text)
        {
            closure = given.clone();
        }
        closure
    }
}

impl Drop for Link<'_> {
    /// A block of many `let`s makes a chain too long to drop by recursion.
    fn drop(&mut self) {
        let mut next = self.outer.take();
        while let Some(mut link) = next.and_then(Rc::into_inner) {
            next = link.outer.take();
        }
    }
}

impl Entity<'_> {
    /// Whether it names a kind of value or of attribute, and so hides a built-in one.
    pub(super) fn is_kind(&self) -> bool {
        matches!(self, Entity::Constraint(..) | Entity::Enum(_) | Entity::Template(_, _, Some(_)))
    }

    pub(super) fn noun(&self) -> &'static str {
        match self {
            Entity::Const(..) => "a constant",
            Entity::Constraint(..) => "a constraint",
            Entity::Function(_) => "a function",
            Entity::Fragment(..) => "a syntax fragment",
            Entity::Enum(_) => "an enum",
            Entity::Feature(_) => "a feature",
            Entity::Template(_, _, None) => "a class",
            Entity::Template(..) => "a trait",
            Entity::View => "a view",
            Entity::Op(_) => "an op",
            Entity::OperandKind(_) => "an operand kind",
            Entity::DataType(_) => "a data type",
        }
    }
}

/// `a.b.c` as one name.
pub(super) fn path(expr: &ast::Expr) -> Option<Ident> {
    let text = match &expr.kind {
        ExprKind::Name(name) => name.text.clone(),
        ExprKind::Member(base, name) => format!("{}.{}", path(base)?.text, name.text),
        _ => return None,
    };
    Some(Ident { text, span: expr.span })
}

/// A name and its arguments, which are none if it stands alone.
pub(super) fn application(expr: &ast::Expr) -> (&ast::Expr, &[ast::Arg]) {
    match &expr.kind {
        ExprKind::Call(callee, args) => (callee, args),
        _ => (expr, &[]),
    }
}

impl<'a> Checker<'a> {
    fn visible_modules(&self, scope: &Scope) -> impl Iterator<Item = ModuleId> {
        let imports = self.model[scope.module].imports.iter().copied();
        [scope.module].into_iter().chain(imports).chain(self.prelude)
    }

    pub(super) fn module_named(&self, name: &str, scope: &Scope) -> Option<ModuleId> {
        self.visible_modules(scope).find(|&module| self.model[module].name == name)
    }

    /// The item or op that a name, with or without its module, stands for.
    pub(super) fn item(&self, name: &str, scope: &Scope) -> Option<Entity<'a>> {
        self.declared_item(name, scope).map(|(entity, _)| entity)
    }

    /// Like [`item`](Self::item), for a name where it is used.
    pub(super) fn mentioned_item(&self, name: &Ident, scope: &Scope) -> Option<Entity<'a>> {
        let (entity, declared) = self.declared_item(&name.text, scope)?;
        self.trace.note(name.span, Fact::Item(declared));
        Some(entity)
    }

    fn declared_item(&self, name: &str, scope: &Scope) -> Option<(Entity<'a>, Span)> {
        let item_of =
            |module: ModuleId, name: &str| self.namespaces[module.0].items.get(name).cloned();
        let Some((module, name)) = name.split_once('.') else {
            return item_of(scope.module, name).or_else(|| item_of(self.prelude?, name));
        };
        let module = self.module_named(module, scope)?;
        let op = self.namespaces[module.0].definitions.get(&(DefinitionKind::Op, name.to_owned()));
        op.map(|&id| (Entity::Op(id), self.model[id].span)).or_else(|| item_of(module, name))
    }

    /// The item that `expr` names, unless a nearer name hides it.
    pub(super) fn entity(&mut self, expr: &'a ast::Expr, scope: &Scope<'a>) -> Option<Entity<'a>> {
        let Closure { expr, scope } = scope.follow(expr);
        if let ExprKind::Name(name) = &expr.kind
            && (scope.get(&name.text).is_some() || self.member(&name.text, &scope).is_some())
        {
            return None;
        }
        self.mentioned_item(&path(expr)?, &scope)
    }

    /// The item that `expr` names where no value can stand, so that no value hides it.
    pub(super) fn callee(&self, expr: &'a ast::Expr, scope: &Scope<'a>) -> Option<Entity<'a>> {
        let Closure { expr, scope } = scope.follow(expr);
        self.mentioned_item(&path(expr)?, &scope)
    }

    /// Reports that `expr` does not name `what`, which starts with its article.
    pub(super) fn expected_item(
        &mut self,
        what: &str,
        expr: &'a ast::Expr,
        scope: &Scope<'a>,
    ) -> Stop {
        let Closure { expr, scope } = scope.follow(expr);
        match path(expr) {
            Some(name) => self.expected_named(what, &name, &scope),
            None => self.error("wrong-kind", expr.span, format!("expected the name of {what}")),
        }
    }

    pub(super) fn expected_named(&mut self, what: &str, name: &Ident, scope: &Scope<'a>) -> Stop {
        if let Some(entity) = self.item(&name.text, scope) {
            let message = format!("expected {what}, but `{}` is {}", name.text, entity.noun());
            return self.error("wrong-kind", name.span, message);
        }
        let noun = what.split_once(' ').map_or(what, |(_, noun)| noun);
        self.unknown_item(noun, name, scope, Vec::new())
    }

    /// Reports an unknown name, suggesting one of `others` or an item.
    pub(super) fn unknown_item(
        &mut self,
        noun: &str,
        name: &Ident,
        scope: &Scope<'a>,
        mut others: Vec<String>,
    ) -> Stop {
        if let Some(stop) = self.missing_import(name, scope) {
            return stop;
        }
        if !self.gives_hints() {
            return self.unknown(noun, name, others);
        }
        others.extend(scope.links().map(|link| link.name.to_owned()));
        for module in self.visible_modules(scope).collect::<Vec<_>>() {
            let namespace = &self.namespaces[module.0];
            let prefix = &self.model[module].name;
            let is_near = module == scope.module || Some(module) == self.prelude;
            let items = namespace.items.keys().copied();
            others.extend(items.clone().filter(|_| is_near).map(str::to_owned));
            let ops = namespace.definitions.keys().filter(|key| key.0 == DefinitionKind::Op);
            for item in items.chain(ops.map(|key| key.1.as_str())) {
                if item == name.text {
                    let message = format!("cannot find {noun} `{item}`");
                    let help = format!("did you mean `{prefix}.{item}`?");
                    let diagnostic = Diagnostic::error("unknown-name", name.span, message);
                    return self.report(diagnostic.help(help));
                }
                others.push(format!("{prefix}.{item}"));
            }
        }
        self.unknown(noun, name, others)
    }

    fn missing_import(&mut self, name: &Ident, scope: &Scope) -> Option<Stop> {
        let (module, _) = name.text.split_once('.')?;
        let exists = self.model.modules.iter().any(|other| other.name == module);
        (exists && self.module_named(module, scope).is_none()).then(|| {
            let message = format!("`{module}` is not imported here");
            let help = format!("add `import {module};`");
            self.report(Diagnostic::error("unknown-name", name.span, message).help(help))
        })
    }

    /// Resolves `!name` or `#name`.
    pub(super) fn defined(
        &mut self,
        kind: DefinitionKind,
        name: &Ident,
        scope: &Scope,
    ) -> Checked<DefinitionId> {
        let find = |module: ModuleId, name: &str| {
            self.namespaces[module.0].definitions.get(&(kind, name.to_owned())).copied()
        };
        let qualified = || {
            let (module, name) = name.text.split_once('.')?;
            find(self.module_named(module, scope)?, name)
        };
        if let Some(id) = qualified().or_else(|| find(scope.module, &name.text)) {
            self.trace.note(name.span, Fact::Item(self.model[id].span));
            return Ok(id);
        }
        if let Some(stop) = self.missing_import(name, scope) {
            return Err(stop);
        }
        if kind == DefinitionKind::Type && self.names_value(name, scope) {
            let message = format!("cannot find type `{}`", name.text);
            let help = "`!` starts the name of a type; negate with `not`";
            return Err(
                self.report(Diagnostic::error("unknown-name", name.span, message).help(help))
            );
        }
        let definitions = self.model.definitions.iter().filter(|other| other.kind == kind);
        let definitions = definitions.take_while(|_| self.gives_hints());
        let known: Vec<_> =
            definitions.flat_map(|other| [other.name.clone(), other.full_name.clone()]).collect();
        Err(self.unknown(noun_of(kind), name, known))
    }

    /// Whether `name` starts with something that has a value or gives one.
    fn names_value(&self, name: &Ident, scope: &Scope) -> bool {
        let first = name.text.split('.').next().unwrap_or_default();
        scope.get(first).is_some()
            || self.member(first, scope).is_some()
            || self.method(first, scope).is_some()
            || matches!(self.item(&name.text, scope), Some(Entity::Const(..) | Entity::Function(_)))
            || builtin_names().any(|builtin| builtin == name.text)
    }
}

pub(super) fn noun_of(kind: DefinitionKind) -> &'static str {
    match kind {
        DefinitionKind::Op => "op",
        DefinitionKind::Type => "type",
        DefinitionKind::Attribute => "attribute",
    }
}
