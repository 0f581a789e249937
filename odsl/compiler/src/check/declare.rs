//! Gives every module and item its name.

use super::Checker;
use super::constant::{constant_text, docs_of, loop_scopes};
use super::enums::{declare_enum, define_enums};
use super::extension::declare_extension;
use super::function::define_trait;
use super::isa::declare_isa;
use super::layout::add_definition;
use super::overlay::{complete, match_headers, match_overlays};
use super::pass::{check_place, open_passes};
use super::scope::{Entity, Scope};
use crate::diagnostic::Diagnostic;
use crate::model::{self, DefinitionId, DefinitionKind, Docs, ModuleId, TraitId};
use crate::stage::{Checked, Stage, Stop};
use crate::syntax::ast::{self, Ident, ItemKind, ModuleKind, TemplateKind};

const PRELUDE: &str = "prelude";

/// Items with their scopes, in the order in which they were declared.
pub(super) type Pending<'a> = Vec<(&'a ast::Item, Scope<'a>)>;

pub(super) fn declare<'a>(cx: &mut Checker<'a>, files: &'a [(ast::File, bool)]) -> Pending<'a> {
    let modules: Vec<_> =
        files.iter().map(|(file, is_given)| declare_module(cx, file, *is_given)).collect();
    cx.names.prelude = find_module(cx, PRELUDE);
    let headers = files.iter().map(|(file, _)| &file.header).zip(modules.iter().copied());
    match_headers(cx, &headers.collect::<Vec<_>>());
    let items = files.iter().zip(modules).flat_map(|((file, _), module)| {
        file.items.iter().map(move |item| (item, Scope::of(module)))
    });
    let (imports, items): (Vec<_>, Vec<_>) =
        items.partition(|(item, _)| matches!(item.kind, ItemKind::Import(_)));
    let (mut pending, mut turns) = (Vec::new(), 0);
    for (item, scope) in imports {
        let _ = declare_item(cx, item, &scope, &mut pending, &mut turns);
    }
    let items = open_passes(cx, items);
    // Loops and the names of definitions are computed, maybe from items further down.
    let (late, early): (Vec<_>, Vec<_>) = match_overlays(cx, items)
        .into_iter()
        .partition(|(item, _)| matches!(item.kind, ItemKind::For { .. } | ItemKind::Definition(_)));
    for (item, scope) in early {
        let _ = declare_item(cx, item, &scope, &mut pending, &mut turns);
    }
    let early_count = pending.len();
    define_enums(cx, &pending);
    for (item, scope) in late {
        let _ = cx.metered(|cx| declare_item(cx, item, &scope, &mut pending, &mut turns));
    }
    define_enums(cx, &pending[early_count..]);
    for (item, scope) in &pending {
        let _ = cx.metered(|cx| match &item.kind {
            ItemKind::Template(template) => define_trait(cx, template, scope),
            ItemKind::Extension(it) => declare_extension(cx, item, it, scope),
            _ => Ok(()),
        });
    }
    cx.program.bare_ops = cx.names.bare_ops();
    pending
}

fn find_module(cx: &Checker, name: &str) -> Option<ModuleId> {
    cx.model.modules.iter().position(|module| module.name == name).map(ModuleId)
}

fn declare_module(cx: &mut Checker, file: &ast::File, is_given: bool) -> ModuleId {
    let ast::Header { docs, kind, name, .. } = &file.header;
    let is_library = *kind == ModuleKind::Library;
    let is_partial = *kind == ModuleKind::PartialDialect;
    let id = find_module(cx, &name.text).unwrap_or_else(|| {
        cx.names.add_module();
        cx.model.modules.push(model::Module {
            name: name.text.clone(),
            docs: Docs::default(),
            span: name.span,
            is_library,
            has_passes: false,
            is_partial,
            is_given,
            files: Vec::new(),
            imports: Vec::new(),
            hooks: Vec::new(),
            hook_outlines: Vec::new(),
            has_resources: false,
            open: Vec::new(),
            version: None,
            constants: Vec::new(),
            trees: Vec::new(),
        });
        ModuleId(cx.model.modules.len() - 1)
    });
    let module = &mut cx.model[id];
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
        cx.report(diagnostic);
    }
    if name.text == "builtin" {
        cx.error("header", name.span, "`builtin` is the runtime's own dialect".into());
    }
    id
}

fn declare_item<'a>(
    cx: &mut Checker<'a>,
    item: &'a ast::Item,
    scope: &Scope<'a>,
    pending: &mut Pending<'a>,
    turns: &mut usize,
) -> Checked<()> {
    check_place(cx, item, scope)?;
    let (name, entity) = match &item.kind {
        ItemKind::Import(name) => {
            // The loader has reported an import that it could not find.
            let imported = find_module(cx, &name.text).ok_or(Stop::Reported)?;
            let imports = &mut cx.model[scope.module].imports;
            if imported != scope.module && !imports.contains(&imported) {
                imports.push(imported);
            }
            return Ok(());
        }
        ItemKind::OpenFunction(_) | ItemKind::OpenFragment(_) => unreachable!("it was matched"),
        ItemKind::For { binding, list, items } => {
            if let Some(marked) = items.iter().find(|it| it.stance.is_some()) {
                let message = "a loop can neither leave something open nor supply it";
                return Err(cx.error("misplaced", marked.span, message.into()));
            }
            for scope in loop_scopes(cx, binding, list, scope, turns)? {
                for item in items {
                    cx.metered(|cx| declare_item(cx, item, &scope, pending, turns)).0?;
                }
            }
            return Ok(());
        }
        ItemKind::Definition(definition) => {
            return declare_definition(cx, item, definition, scope);
        }
        ItemKind::Const { name, ty, value } => {
            (name, Entity::Const(name, ty.as_ref(), scope.close(value)))
        }
        ItemKind::Constraint(it) => (&it.name, Entity::Constraint(it, scope.clone())),
        ItemKind::Extension(_)
        | ItemKind::Rewrite(_)
        | ItemKind::Constants(_)
        | ItemKind::Version(_)
        | ItemKind::Pass(_)
        | ItemKind::PassClause(_) => {
            pending.push((item, scope.clone()));
            return Ok(());
        }
        ItemKind::Function(it) | ItemKind::Hook(it) => {
            (&it.name, Entity::Function(cx.callables.declare(it, &item.docs, scope)))
        }
        ItemKind::Fragment(it) => (&it.name, Entity::Fragment(it, scope.clone())),
        ItemKind::Enum(it) => (&it.name, Entity::Enum(declare_enum(cx, item, it, scope))),
        ItemKind::Feature(name) => (name, Entity::Feature(&name.text)),
        ItemKind::Template(it) => {
            note_default_dialects(cx, &it.members);
            let id = declare_trait(cx, item, it, scope);
            (&it.name, Entity::Template(it, scope.clone(), id))
        }
        ItemKind::View { name, .. } => (name, Entity::View),
        ItemKind::Isa(it) => match declare_isa(cx, it, &item.docs, scope) {
            Some(named) => named,
            None => return Ok(()),
        },
    };
    cx.names
        .add_item(scope.module, name, entity)
        .map_err(|first| cx.reporter.duplicate(&name.text, name.span, first))?;
    pending.push((item, scope.clone()));
    Ok(())
}

fn declare_definition<'a>(
    cx: &mut Checker<'a>,
    item: &'a ast::Item,
    definition: &'a ast::Definition,
    scope: &Scope<'a>,
) -> Checked<()> {
    let (kind, span) = (definition.kind, definition.name.span);
    let module = &cx.model[scope.module];
    if module.is_library {
        let message = format!("a library cannot define this {}", kind.noun());
        let help = format!("start the file with `dialect {};`", module.name);
        return Err(cx.report(Diagnostic::error("header", span, message).help(help)));
    }
    let name = constant_text(cx, &definition.name, scope)?;
    // The generic form quotes the name of an op.
    let separators = if kind == DefinitionKind::Op { &['.', '-'][..] } else { &['.'] };
    // That of an op follows its dialect's, but a type or an attribute may stand without.
    let starts_badly = kind != DefinitionKind::Op && name.starts_with(|c: char| c.is_ascii_digit());
    if !name.split(separators).all(is_word) || starts_badly {
        let message = format!("{name:?} cannot be a name in MLIR text");
        let note = "a name is letters, digits and `_`, with dots between its parts";
        return Err(cx.report(Diagnostic::error("bad-name", span, message).note(note)));
    }
    let rust_name = definition.rust_name.as_ref();
    let rust_name = rust_name.map(|text| constant_text(cx, text, scope)).transpose()?;
    let id = DefinitionId(cx.model.definitions.len());
    let first = cx.names.add_definition(scope.module, kind, &name, id);
    if first != id {
        return Err(cx.reporter.duplicate(&name, span, cx.model[first].span));
    }
    note_default_dialects(cx, &definition.members);
    let docs = docs_of(cx, &item.docs, scope);
    add_definition(
        cx,
        kind,
        &Ident { text: name, span },
        &definition.parents,
        &definition.members,
        scope,
    );
    (cx.model[id].rust_name, cx.model[id].docs) = (rust_name, docs);
    complete(cx, id);
    Ok(())
}

fn note_default_dialects(cx: &mut Checker, members: &[ast::Member]) {
    for member in members {
        if let ast::MemberKind::DefaultDialect(name) = &member.kind
            && let Some(module) = find_module(cx, &name.text)
        {
            cx.names.allow_as_default(module);
        }
    }
}

fn declare_trait<'a>(
    cx: &mut Checker<'a>,
    item: &ast::Item,
    template: &ast::Template,
    scope: &Scope<'a>,
) -> Option<TraitId> {
    let name = &template.name;
    let in_prelude = Some(scope.module) == cx.names.prelude;
    match template.kind {
        TemplateKind::Class => return None,
        TemplateKind::IntrinsicTrait if !in_prelude => {
            let message = "only the prelude declares the traits that the runtime knows";
            cx.error("misplaced", name.span, message.into());
        }
        _ => {}
    }
    let full_name = match in_prelude {
        true => name.text.clone(),
        false => format!("{}.{}", cx.model[scope.module].name, name.text),
    };
    let docs = docs_of(cx, &item.docs, scope);
    cx.model.traits.push(model::Trait {
        module: scope.module,
        name: name.text.clone(),
        full_name,
        docs,
        span: name.span,
        is_interface: template.kind == TemplateKind::Interface,
        is_intrinsic: template.kind == TemplateKind::IntrinsicTrait,
        subject: template.subject,
        methods: Vec::new(),
    });
    Some(TraitId(cx.model.traits.len() - 1))
}

pub(super) fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
