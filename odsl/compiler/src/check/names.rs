//! Resolves names: of modules, of their items, and of the members of a definition.
//!
//! Each answer is noted in the trace, which is how the editor learns it.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::Checker;
use super::builtin::builtin_names;
use super::function::CallableId;
use super::layout::{Layout, Member};
use super::overlay::{open_named, wait_for};
use super::scope::{Closure, Entity, Scope};
use crate::diagnostic::{Diagnostic, closest};
use crate::model::{DefinitionId, DefinitionKind, ModuleId};
use crate::source::Span;
use crate::stage::{Checked, Stage, Stop};
use crate::syntax::ast::{self, ExprKind, Ident};
use crate::trace::Fact;

/// The items of all modules.
#[derive(Default)]
pub(super) struct Names<'a> {
    /// By `ModuleId`.
    namespaces: Vec<Namespace<'a>>,
    pub(super) prelude: Option<ModuleId>,
    guess: Option<Guess<'a>>,
}

#[derive(Default)]
struct Namespace<'a> {
    items: HashMap<&'a str, (Entity<'a>, Span)>,
    definitions: HashMap<(DefinitionKind, String), DefinitionId>,
    /// Some op makes this the default dialect of its regions.
    may_be_default: bool,
}

/// How names are treated in text that nothing uses.
pub(super) struct Guess<'a> {
    /// The names that its users might well declare.
    pub(super) words: Rc<HashSet<&'a str>>,
    /// The class or fragment, whose users could declare any name.
    pub(super) open: Option<&'a Ident>,
    /// The names whose diagnostics stand as they are.
    pub(super) certain: Vec<Span>,
}

impl<'a> Names<'a> {
    pub(super) fn add_module(&mut self) {
        self.namespaces.push(Namespace::default());
    }

    /// Fails with the span of the item that has the name already.
    pub(super) fn add_item(
        &mut self,
        module: ModuleId,
        name: &'a Ident,
        entity: Entity<'a>,
    ) -> Result<(), Span> {
        let items = &mut self.namespaces[module.0].items;
        if let Some(&(_, first)) = items.get(name.text.as_str()) {
            return Err(first);
        }
        items.insert(&name.text, (entity, name.span));
        Ok(())
    }

    /// Gives the definition that has the name, which is `id` unless one had it before.
    pub(super) fn add_definition(
        &mut self,
        module: ModuleId,
        kind: DefinitionKind,
        name: &str,
        id: DefinitionId,
    ) -> DefinitionId {
        *self.namespaces[module.0].definitions.entry((kind, name.to_owned())).or_insert(id)
    }

    pub(super) fn allow_as_default(&mut self, module: ModuleId) {
        self.namespaces[module.0].may_be_default = true;
    }

    /// The ops that can be named without their dialect, where that is the default one.
    pub(super) fn bare_ops(&self) -> Vec<(ModuleId, String)> {
        let defaults = self.namespaces.iter().enumerate().filter(|it| it.1.may_be_default);
        let names = defaults.flat_map(|(module, namespace)| {
            let ops = namespace.definitions.keys().filter(|name| name.0 == DefinitionKind::Op);
            ops.map(move |name| (ModuleId(module), name.1.clone()))
        });
        names.collect()
    }

    pub(super) fn start_guessing(&mut self, guess: Guess<'a>) {
        self.guess = Some(guess);
    }

    /// Gives the names whose diagnostics stand as they are.
    pub(super) fn stop_guessing(&mut self) -> Vec<Span> {
        self.guess.take().map(|guess| guess.certain).unwrap_or_default()
    }

    pub(super) fn is_guessing(&self) -> bool {
        self.guess.is_some()
    }

    /// Whether a user of the text might declare a member that hides whatever else has this name.
    pub(super) fn may_be_hidden(&self, name: &str) -> bool {
        self.guess.as_ref().is_some_and(|guess| guess.open.is_some() && guess.words.contains(name))
    }

    /// Lets an error at `span` be a warning, like those about types.
    pub(super) fn be_lenient(&mut self, span: Span) {
        self.guess.iter_mut().for_each(|guess| guess.certain.retain(|it| *it != span));
    }

    /// Notes that no user of the text could mend the name at `span`.
    pub(super) fn be_certain(&mut self, span: Span) {
        self.guess.iter_mut().for_each(|guess| guess.certain.push(span));
    }
}

impl<'a> Checker<'a> {
    fn visible_modules(&self, scope: &Scope) -> impl Iterator<Item = ModuleId> {
        let imports = self.model[scope.module].imports.iter().copied();
        [scope.module].into_iter().chain(imports).chain(self.names.prelude)
    }

    pub(super) fn module_named(&self, name: &str, scope: &Scope) -> Option<ModuleId> {
        self.visible_modules(scope).find(|&module| self.model[module].name == name)
    }

    /// The item or op that a name, with or without its module, stands for.
    pub(super) fn item(&self, name: &str, scope: &Scope) -> Option<Entity<'a>> {
        self.declared_item(name, scope).map(|(entity, _)| entity)
    }

    /// The span of the name in the declaration of that item.
    pub(super) fn declaration_of(&self, name: &str, scope: &Scope) -> Option<Span> {
        self.declared_item(name, scope).map(|(_, span)| span)
    }

    /// Like [`item`](Self::item), for a name where it is used.
    pub(super) fn mentioned_item(&self, name: &Ident, scope: &Scope) -> Option<Entity<'a>> {
        let (entity, declared) = self.declared_item(&name.text, scope)?;
        self.env.trace.note(name.span, Fact::Item(declared));
        Some(entity)
    }

    fn declared_item(&self, name: &str, scope: &Scope) -> Option<(Entity<'a>, Span)> {
        let item_of =
            |module: ModuleId, name: &str| self.names.namespaces[module.0].items.get(name).cloned();
        let Some((module, name)) = name.split_once('.') else {
            return item_of(scope.module, name).or_else(|| item_of(self.names.prelude?, name));
        };
        let module = self.module_named(module, scope)?;
        let op =
            self.names.namespaces[module.0].definitions.get(&(DefinitionKind::Op, name.to_owned()));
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
        self.mentioned_item(&expr.path()?, &scope)
    }

    /// The item that `expr` names where no value can stand, so that no value hides it.
    pub(super) fn callee(&self, expr: &'a ast::Expr, scope: &Scope<'a>) -> Option<Entity<'a>> {
        let Closure { expr, scope } = scope.follow(expr);
        self.mentioned_item(&expr.path()?, &scope)
    }

    /// Reports that `expr` does not name `what`, which starts with its article.
    pub(super) fn expected_item(
        &mut self,
        what: &str,
        expr: &'a ast::Expr,
        scope: &Scope<'a>,
    ) -> Stop {
        let Closure { expr, scope } = scope.follow(expr);
        match expr.path() {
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
        if name.text.contains('.') {
            self.names.be_certain(name.span);
        }
        if let Some(stop) = self.missing_import(name, scope) {
            return stop;
        }
        if !self.reporter.gives_hints() {
            return self.reporter.unknown(noun, name, others);
        }
        others.extend(scope.names().map(str::to_owned));
        for module in self.visible_modules(scope).collect::<Vec<_>>() {
            let namespace = &self.names.namespaces[module.0];
            let prefix = &self.model[module].name;
            let is_near = module == scope.module || Some(module) == self.names.prelude;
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
        self.reporter.unknown(noun, name, others)
    }

    /// Like [`unknown_item`](Self::unknown_item), for a name that a member could have.
    pub(super) fn unknown_member(
        &mut self,
        noun: &str,
        name: &Ident,
        scope: &Scope<'a>,
        others: Vec<String>,
    ) -> Stop {
        self.excuse(name, scope).unwrap_or_else(|| self.unknown_item(noun, name, scope, others))
    }

    /// Deals with an unknown name in text that nothing uses, if a user could yet declare it.
    fn excuse(&mut self, name: &Ident, scope: &Scope) -> Option<Stop> {
        self.names.be_certain(name.span);
        let Guess { words, open, .. } = self.names.guess.as_ref()?;
        if words.contains(name.text.as_str()) {
            return Some(Stop::Reported);
        }
        let owner = (*open)?;
        // The users of a library are elsewhere, but they do not name their members like this.
        let is_camel_case =
            name.text.starts_with(char::is_uppercase) && name.text.contains(char::is_lowercase);
        if self.model[scope.module].is_library && !is_camel_case {
            return Some(Stop::Reported);
        }
        let modules = [scope.module].into_iter().chain(self.names.prelude);
        let items = modules.flat_map(|module| self.names.namespaces[module.0].items.keys());
        let nearest = closest(
            &name.text,
            items.chain(&**words).copied().chain(builtin_names().map(|it| it as &str)),
        );
        let note = format!("nothing uses `{}` yet; whatever does must declare this", owner.text);
        let warning =
            Diagnostic::warning("unknown-name", name.span, format!("cannot find `{}`", name.text));
        let help = nearest.map(|nearest| format!("did you mean `{nearest}`?"));
        Some(self.report(Diagnostic { help, ..warning.note(note) }))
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
            self.names.namespaces[module.0].definitions.get(&(kind, name.to_owned())).copied()
        };
        let qualified = || {
            let (module, name) = name.text.split_once('.')?;
            find(self.module_named(module, scope)?, name)
        };
        if let Some(id) = qualified().or_else(|| find(scope.module, &name.text)) {
            self.env.trace.note(name.span, Fact::Item(self.model[id].span));
            return Ok(id);
        }
        if let Some(declared) = open_named(self, kind, name, scope).map(|it| it.1.span) {
            return Err(wait_for(self, declared, name.span));
        }
        self.names.be_certain(name.span);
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
        let definitions = definitions.take_while(|_| self.reporter.gives_hints());
        let known: Vec<_> =
            definitions.flat_map(|other| [other.name.clone(), other.full_name.clone()]).collect();
        Err(self.reporter.unknown(kind.noun(), name, known))
    }

    /// Whether `name` starts with something that has a value or gives one.
    pub(super) fn names_value(&self, name: &Ident, scope: &Scope) -> bool {
        let first = name.text.split('.').next().unwrap_or_default();
        scope.get(first).is_some()
            || self.member(first, scope).is_some()
            || self.method(first, scope).is_some()
            || matches!(self.item(&name.text, scope), Some(Entity::Const(..) | Entity::Function(_)))
            || builtin_names().any(|builtin| builtin == name.text)
    }

    /// `expr` as one name, if it starts with a module that no value hides.
    pub(super) fn module_path(&mut self, expr: &ast::Expr, scope: &Scope<'a>) -> Option<Ident> {
        let whole = expr.path()?;
        let (first, _) = whole.text.split_once('.')?;
        let is_module = self.model.modules.iter().any(|module| module.name == first);
        let is_hidden = scope.get(first).is_some() || self.member(first, scope).is_some();
        (is_module && !is_hidden).then_some(whole)
    }

    /// Notes that `name` is looked for in the definition that `scope` lies in, if there is one.
    pub(super) fn trace_member(&self, name: Span, scope: &Scope) {
        if let Some(owner) = scope.owner {
            self.env.trace.note(name, Fact::LookedUpIn(self.model[owner].span));
        }
    }

    pub(super) fn member(&self, name: &str, scope: &Scope) -> Option<(Rc<Layout<'a>>, Member)> {
        let layout = self.layouts.around(scope)?;
        layout.names.get(name).map(|&member| (Rc::clone(layout), member))
    }

    pub(super) fn member_names(&self, scope: &Scope) -> Vec<String> {
        let names = self.layouts.around(scope).into_iter().flat_map(|layout| layout.names.keys());
        names.map(|name| (*name).to_owned()).collect()
    }

    pub(super) fn method(&self, name: &str, scope: &Scope) -> Option<CallableId> {
        self.layouts.around(scope)?.method(name)
    }

    pub(super) fn method_names(&self, scope: &Scope) -> Vec<String> {
        let methods = self.layouts.around(scope).into_iter().flat_map(|layout| &layout.methods);
        methods.map(|method| method.0.to_owned()).collect()
    }

    pub(super) fn field_named(&mut self, layout: &Layout, name: &Ident) -> Checked<usize> {
        self.env.trace.note(name.span, Fact::LookedUpIn(self.model[layout.id].span));
        match layout.names.get(name.text.as_str()) {
            Some(Member::Field(index)) => Ok(*index),
            Some(Member::Poisoned) => Err(Stop::Reported),
            None if self.names.is_guessing() => Err(Stop::Reported),
            _ => Err(self.reporter.unknown(
                "field",
                name,
                layout.fields.iter().map(|it| &it.model.name),
            )),
        }
    }
}
