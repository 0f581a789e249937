//! Gives every module and item its name.

use odsl_ir::Type;

use super::report::{Checked, Stop};
use super::scope::{Entity, Meaning, Namespace, Scope, noun_of};
use super::types::scalar_type;
use super::{Checker, Declaration, Lazy};
use crate::diagnostic::Diagnostic;
use crate::model::plan::Expr;
use crate::model::{self, DefinitionId, Docs, EnumId, ModuleId, TraitId, Ty};
use crate::syntax::ast::{self, Ident, ItemKind, ModuleKind, TemplateKind};

const PRELUDE: &str = "prelude";

/// Items with their scopes, in the order in which they were declared.
pub(super) type Pending<'a> = Vec<(&'a ast::Item, Scope<'a>)>;

impl<'a> Checker<'a> {
    pub(super) fn declare(&mut self, files: &'a [(ast::File, bool)]) -> Pending<'a> {
        let modules: Vec<_> =
            files.iter().map(|(file, is_given)| self.declare_module(file, *is_given)).collect();
        self.prelude = self.find_module(PRELUDE);
        let items = files.iter().zip(modules).flat_map(|((file, _), module)| {
            file.items.iter().map(move |item| (item, Scope::of(module)))
        });
        // Loops and the names of definitions are computed, maybe from items further down.
        let (late, early): (Vec<_>, Vec<_>) = items.partition(|(item, _)| {
            matches!(item.kind, ItemKind::For { .. } | ItemKind::Definition(_))
        });
        let mut pending = Vec::new();
        let mut turns = 0;
        for (item, scope) in early {
            let _ = self.declare_item(item, &scope, &mut pending, &mut turns);
        }
        let early_count = pending.len();
        self.define_enums(&pending);
        for (item, scope) in late {
            let _ = self.metered(|this| this.declare_item(item, &scope, &mut pending, &mut turns));
        }
        self.define_enums(&pending[early_count..]);
        for (item, scope) in &pending {
            if let ItemKind::Template(template) = &item.kind {
                let _ = self.metered(|this| this.define_trait(template, scope));
            }
        }
        pending
    }

    fn find_module(&self, name: &str) -> Option<ModuleId> {
        self.model.modules.iter().position(|module| module.name == name).map(ModuleId)
    }

    fn declare_module(&mut self, file: &ast::File, is_given: bool) -> ModuleId {
        let ast::Header { docs, kind, name } = &file.header;
        let is_library = *kind == ModuleKind::Library;
        let is_partial = *kind == ModuleKind::PartialDialect;
        let id = self.find_module(&name.text).unwrap_or_else(|| {
            self.namespaces.push(Namespace::default());
            self.model.modules.push(model::Module {
                name: name.text.clone(),
                docs: Docs::default(),
                span: name.span,
                is_library,
                is_partial,
                is_given,
                files: Vec::new(),
                imports: Vec::new(),
            });
            ModuleId(self.model.modules.len() - 1)
        });
        let module = &mut self.model[id];
        module.files.push(file.id);
        module.is_given |= is_given;
        if !module.docs.0.is_empty() && !docs.is_empty() {
            module.docs.0.push((String::new(), name.span));
        }
        module.docs.0.extend(docs.iter().map(|line| (line.text.clone(), line.span)));
        if (module.is_library, module.is_partial) != (is_library, is_partial) {
            let message = format!("the files of `{}` disagree on what it is", name.text);
            let diagnostic = Diagnostic::error("header", name.span, message);
            let diagnostic = diagnostic.label(module.span, "this header differs");
            self.report(diagnostic);
        }
        if name.text == "builtin" {
            self.error("header", name.span, "`builtin` is the runtime's own dialect".into());
        }
        id
    }

    fn declare_item(
        &mut self,
        item: &'a ast::Item,
        scope: &Scope<'a>,
        pending: &mut Pending<'a>,
        turns: &mut usize,
    ) -> Checked<()> {
        let (name, entity) = match &item.kind {
            ItemKind::Import(name) => {
                // The loader has reported an import that it could not find.
                let imported = self.find_module(&name.text).ok_or(Stop::Reported)?;
                let imports = &mut self.model[scope.module].imports;
                if imported != scope.module && !imports.contains(&imported) {
                    imports.push(imported);
                }
                return Ok(());
            }
            ItemKind::For { binding, list, items } => {
                for scope in self.loop_scopes(binding, list, scope, turns)? {
                    for item in items {
                        self.metered(|this| this.declare_item(item, &scope, pending, turns)).0?;
                    }
                }
                return Ok(());
            }
            ItemKind::Definition(definition) => {
                return self.declare_definition(item, definition, scope);
            }
            ItemKind::Const { name, ty, value } => {
                (name, Entity::Const(name, ty.as_ref(), scope.close(value)))
            }
            ItemKind::Constraint(it) => (&it.name, Entity::Constraint(it, scope.clone())),
            ItemKind::Function(it) => {
                (&it.name, Entity::Function(self.declare_callable(it, &item.docs, scope)))
            }
            ItemKind::Fragment(it) => (&it.name, Entity::Fragment(it, scope.clone())),
            ItemKind::Enum(it) => (&it.name, Entity::Enum(self.declare_enum(item, it, scope))),
            ItemKind::Feature(name) => (name, Entity::Feature(&name.text)),
            ItemKind::Template(it) => {
                self.note_default_dialects(&it.members);
                let id = self.declare_trait(item, it, scope);
                (&it.name, Entity::Template(it, scope.clone(), id))
            }
            ItemKind::View { name, .. } => (name, Entity::View),
            ItemKind::Isa(it) => match self.declare_isa(it, &item.docs, scope) {
                Some(named) => named,
                None => return Ok(()),
            },
        };
        let items = &mut self.namespaces[scope.module.0].items;
        if let Some(&(_, first)) = items.get(name.text.as_str()) {
            return Err(self.duplicate(&name.text, name.span, first));
        }
        items.insert(&name.text, (entity, name.span));
        pending.push((item, scope.clone()));
        Ok(())
    }

    fn declare_definition(
        &mut self,
        item: &'a ast::Item,
        definition: &'a ast::Definition,
        scope: &Scope<'a>,
    ) -> Checked<()> {
        let (kind, span) = (definition.kind, definition.name.span);
        let module = &self.model[scope.module];
        if module.is_library {
            let message = format!("a library cannot define this {}", noun_of(kind));
            let help = format!("start the file with `dialect {};`", module.name);
            return Err(self.report(Diagnostic::error("header", span, message).help(help)));
        }
        let name = self.constant_text(&definition.name, scope)?;
        if !name.split('.').all(is_word) || name.starts_with(|c: char| c.is_ascii_digit()) {
            let message = format!("{name:?} cannot be a name in MLIR text");
            let note = "a name is letters, digits and `_`, with dots between its parts";
            return Err(self.report(Diagnostic::error("bad-name", span, message).note(note)));
        }
        let rust_name = definition.rust_name.as_ref();
        let rust_name = rust_name.map(|text| self.constant_text(text, scope)).transpose()?;
        let id = DefinitionId(self.model.definitions.len());
        let definitions = &mut self.namespaces[scope.module.0].definitions;
        let first = *definitions.entry((kind, name.clone())).or_insert(id);
        if first != id {
            return Err(self.duplicate(&name, span, self.model[first].span));
        }
        self.note_default_dialects(&definition.members);
        let docs = self.docs(&item.docs, scope);
        self.model.definitions.push(model::Definition {
            kind,
            module: scope.module,
            full_name: format!("{}.{name}", self.model[scope.module].name),
            name,
            rust_name,
            docs,
            span,
            fields: Vec::new(),
            traits: Vec::new(),
            features: Vec::new(),
            default_dialect: None,
            terminator: None,
            alias: None,
            hooks: model::Hooks::default(),
            methods: Vec::new(),
            builders: Vec::new(),
            syntax: None,
            outline: Default::default(),
        });
        let scope = scope.inside(Some(id));
        self.declarations.push(Declaration { ast: definition, scope, layout: Lazy::Waiting });
        Ok(())
    }

    fn note_default_dialects(&mut self, members: &[ast::Member]) {
        for member in members {
            if let ast::MemberKind::DefaultDialect(name) = &member.kind
                && let Some(module) = self.find_module(&name.text)
            {
                self.namespaces[module.0].may_be_default = true;
            }
        }
    }

    fn declare_enum(&mut self, item: &ast::Item, it: &ast::Enum, scope: &Scope<'a>) -> EnumId {
        let separator = it.separator.as_ref().map_or(" | ", |separator| &separator.text);
        let docs = self.docs(&item.docs, scope);
        self.model.enums.push(model::Enum {
            module: scope.module,
            name: it.name.text.clone(),
            docs,
            span: it.name.span,
            storage: Type::I32,
            separator: it.is_flags.then(|| separator.to_owned()),
            cases: Vec::new(),
        });
        EnumId(self.model.enums.len() - 1)
    }

    fn define_enums(&mut self, items: &[(&'a ast::Item, Scope<'a>)]) {
        for (item, scope) in items {
            if let ItemKind::Enum(it) = &item.kind
                && let Some(Entity::Enum(id)) = self.item(&it.name.text, scope)
            {
                let _ = self.metered(|this| this.define_enum(id, it, scope));
            }
        }
    }

    fn define_enum(&mut self, id: EnumId, it: &'a ast::Enum, scope: &Scope<'a>) -> Checked<()> {
        if let Some(name) = &it.storage {
            let fits = |ty: &Type| ty.is_int() && matches!(ty.width(), Some(1..=64));
            let message = "an enum is stored as an integer type of at most 64 bits";
            self.model[id].storage = scalar_type(&name.text)
                .filter(fits)
                .ok_or_else(|| self.error("bad-enum", name.span, message.into()))?;
        }
        if let Some(separator) = &it.separator
            && !(it.is_flags && matches!(separator.text.trim_matches(' '), "," | "|"))
        {
            let message = "only flags have a separator: `,` or `|`, with any spaces around it";
            self.error("bad-enum", separator.span, message.into());
        }
        if it.cases.is_empty() {
            self.error("bad-enum", it.name.span, format!("`{}` has no cases", it.name.text));
        }
        self.check_distinct(it.cases.iter().map(|case| &case.keyword));
        let width = self.model[id].storage.width().unwrap_or(64);
        let mut scope = scope.clone();
        let mut next = i64::from(it.is_flags);
        for case in &it.cases {
            let Ident { text: keyword, span } = &case.keyword;
            let value = match &case.value {
                Some(value) => self.constant_int(value, &scope)?,
                None => next,
            };
            let cases = &self.model[id].cases;
            let problem = if width < 64 && value >> width != 0 {
                Some(format!("{value} does not fit the enum's {width} bits"))
            } else if let Some(other) = cases.iter().find(|other| other.value == value) {
                Some(format!("`{keyword}` has the same value as `{}`", other.keyword))
            } else if keyword.is_empty() || (it.is_flags && !is_word(keyword)) {
                Some(format!("{keyword:?} cannot be a keyword here"))
            } else {
                None
            };
            if let Some(message) = problem {
                self.error("bad-enum", *span, message);
            }
            next = match it.is_flags {
                true => (value as u64).checked_ilog2().map_or(1, |bit| 2 << bit),
                false => value.wrapping_add(1),
            };
            scope = scope.with(keyword, Meaning::Constant(Expr::Int(value).of(Ty::Int)));
            let docs = self.docs(&case.docs, &scope);
            let rust_name = case.rust_name.as_ref().map(|name| name.text.clone());
            let case =
                model::Case { keyword: keyword.clone(), rust_name, docs, span: *span, value };
            self.model[id].cases.push(case);
        }
        Ok(())
    }

    fn declare_trait(
        &mut self,
        item: &ast::Item,
        template: &ast::Template,
        scope: &Scope<'a>,
    ) -> Option<TraitId> {
        let name = &template.name;
        let in_prelude = Some(scope.module) == self.prelude;
        match template.kind {
            TemplateKind::Class => return None,
            TemplateKind::IntrinsicTrait if !in_prelude => {
                let message = "only the prelude declares the traits that the runtime knows";
                self.error("misplaced", name.span, message.into());
            }
            _ => {}
        }
        let full_name = match in_prelude {
            true => name.text.clone(),
            false => format!("{}.{}", self.model[scope.module].name, name.text),
        };
        let docs = self.docs(&item.docs, scope);
        self.model.traits.push(model::Trait {
            module: scope.module,
            name: name.text.clone(),
            full_name,
            docs,
            span: name.span,
            is_interface: template.kind == TemplateKind::Interface,
            methods: Vec::new(),
        });
        Some(TraitId(self.model.traits.len() - 1))
    }
}

pub(super) fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
