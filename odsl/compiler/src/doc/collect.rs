//! Gathers the data of the dialects' pages from the model.

use std::collections::BTreeSet;

use super::builders::{Builders, Paths};
use super::data::{self, Link, Section};
use super::isa::Set;
use super::markup::{code_spans, from_message, named_in, prose, text_of};
use super::places::{Places, Target};
use super::rewrites::{passes, rewrites};
use super::rules::{one_line, rules};
use crate::emit::summary;
use crate::model::outline::{HelperKind, Outline};
use crate::model::{
    Arity, Definition, DefinitionId, DefinitionKind, Docs, EnumId, Extends, Field, FieldKind,
    HelperId, Model, ModuleId, Signature, Storage, TraitId, Ty, ViewId,
};

pub(super) fn site(model: &Model, paths: &Paths) -> (data::Site, Places) {
    let mut modules: Vec<_> = (0..model.modules.len()).map(ModuleId).collect();
    modules.retain(|&module| model[module].is_given);
    modules.sort_by_key(|&module| (model[module].is_library, &model[module].name));

    // A page may link to any other, so all places are settled first.
    let mut places = Places::default();
    let sets = super::isa::sets(model, &mut places);
    let contents: Vec<_> = modules
        .into_iter()
        .filter_map(|module| Contents::new(model, module, &mut places))
        .collect();
    let dialects = contents.iter().map(|contents| {
        let builders = paths.builders_of(contents.module);
        Page { model, places: &places, sets: &sets, contents, builders: &builders }.dialect()
    });
    let instruction_sets = sets.iter().map(|set| set.data(&places)).collect();
    (data::Site { dialects: dialects.collect(), instruction_sets }, places)
}

/// What the page of one module holds, in order.
struct Contents {
    module: ModuleId,
    page: String,
    definitions: Vec<DefinitionId>,
    views: Vec<ViewId>,
    enums: Vec<EnumId>,
    traits: Vec<TraitId>,
    helpers: Vec<HelperId>,
}

impl Contents {
    /// Gives nothing for a library, or the module of an instruction set, with nothing to show.
    fn new(model: &Model, module: ModuleId, places: &mut Places) -> Option<Self> {
        let mut definitions: Vec<_> = (0..model.definitions.len()).map(DefinitionId).collect();
        definitions.retain(|&id| model[id].module == module);
        definitions.sort_by_key(|&id| &model[id].name);
        let mut views: Vec<_> = (0..model.views.len()).map(ViewId).collect();
        views.retain(|&id| model[id].module == module);
        views.sort_by_key(|&id| &model[id].name);
        let mut enums: Vec<_> = (0..model.enums.len()).map(EnumId).collect();
        enums.retain(|&id| model[id].module == module);
        enums.sort_by_key(|&id| &model[id].name);
        let used: BTreeSet<_> = definitions.iter().flat_map(|&id| &model[id].traits).collect();
        let mut traits: Vec<_> = (0..model.traits.len()).map(TraitId).collect();
        traits.retain(|id| model[*id].module == module || used.contains(id));
        traits.sort_by_key(|&id| &model[id].name);

        let outlines = definitions.iter().map(|&id| &model[id].outline);
        let outlines = outlines.chain(views.iter().map(|&id| &model[id].outline));
        let instructions = model.instructions.iter().filter(|it| it.module == module);
        let outlines = outlines.chain(instructions.map(|it| &it.outline));
        let used = outlines.flat_map(|outline| &outline.uses).chain(&model[module].hook_outlines);
        let mut helpers = reached(model, used, |_| true);
        helpers.retain(|&id| model[id].kind != HelperKind::Fragment);
        helpers.sort_by_key(|&id| model[id].name.to_lowercase());

        let counts = [definitions.len(), views.len(), enums.len(), traits.len(), helpers.len()];
        let has_targets = model.targets.iter().any(|target| target.module == module);
        if counts == [0; 5] && (!model[module].is_registered() || has_targets) {
            return None;
        }
        let page = places.add_page(&model[module].name, module_kind(model, module));
        let link =
            Link { name: model[module].name.clone(), page: Some(page.clone()), anchor: None };
        places.record(Target::Module(module), link);
        let targets = (definitions.iter().map(|&id| Target::Definition(id)))
            .chain(views.iter().map(|&id| Target::View(id)))
            .chain(enums.iter().map(|&id| Target::Enum(id)))
            .chain(traits.iter().map(|&id| Target::Trait(module, id)))
            .chain(helpers.iter().map(|&id| Target::Helper(module, id)));
        for target in targets {
            let (kind, name, _) = identify(model, target);
            let short = match target {
                Target::Definition(id) => &model[id].name,
                _ => &name,
            };
            let place = places.add_section(&page, kind, short);
            places.record(target, Link { name, ..place });
        }
        Some(Contents { module, page, definitions, views, enums, traits, helpers })
    }
}

fn module_kind(model: &Model, module: ModuleId) -> &'static str {
    if model[module].is_library { "library" } else { "dialect" }
}

/// What kind of thing a target is, its name, and its comment.
fn identify(model: &Model, target: Target) -> (&'static str, String, &Docs) {
    match target {
        Target::Module(id) => (module_kind(model, id), model[id].name.clone(), &model[id].docs),
        Target::Definition(id) => {
            let (kind, sigil) = match model[id].kind {
                DefinitionKind::Op => ("op", ""),
                DefinitionKind::Type => ("type", "!"),
                DefinitionKind::Attribute => ("attribute", "#"),
            };
            let name = &model[id].full_name;
            match model[id].extends {
                None => (kind, format!("{sigil}{name}"), &model[id].docs),
                Some(Extends::Matches) => {
                    ("extension", format!("extend {kind} {name}"), &model[id].docs)
                }
                Some(_) => ("extension", format!("extend {sigil}{name}"), &model[id].docs),
            }
        }
        Target::View(id) => ("view", model[id].name.clone(), &model[id].docs),
        Target::Enum(id) => {
            let kind = if model[id].separator.is_some() { "flags" } else { "enum" };
            (kind, model[id].name.clone(), &model[id].docs)
        }
        Target::Trait(page, id) => {
            let it = &model[id];
            let name = if it.module == page { &it.name } else { &it.full_name };
            (if it.is_interface { "interface" } else { "trait" }, name.clone(), &it.docs)
        }
        Target::Helper(page, id) => {
            let it = &model[id];
            let kind = match it.kind {
                HelperKind::Constant => "constant",
                HelperKind::Constraint => "constraint",
                HelperKind::Function => "function",
                HelperKind::Fragment => "fragment",
            };
            let name = match model[it.module].name.as_str() {
                home if it.module != page && home != "prelude" => format!("{home}.{}", it.name),
                _ => it.name.clone(),
            };
            (kind, name, &it.docs)
        }
    }
}

/// The helpers that can be reached from `start` by way of those of a `wanted` kind, nearest first.
fn reached<'a>(
    model: &Model,
    start: impl IntoIterator<Item = &'a HelperId>,
    wanted: impl Fn(HelperKind) -> bool,
) -> Vec<HelperId> {
    let mut seen = BTreeSet::new();
    let mut is_new = |id: &HelperId| wanted(model[*id].kind) && seen.insert(*id);
    let mut found: Vec<_> = start.into_iter().copied().filter(&mut is_new).collect();
    let mut next = 0;
    while let Some(&id) = found.get(next) {
        found.extend(model[id].outline.uses.iter().copied().filter(&mut is_new));
        next += 1;
    }
    found
}

struct Page<'a> {
    model: &'a Model,
    places: &'a Places,
    sets: &'a [Set<'a>],
    contents: &'a Contents,
    builders: &'a Builders<'a>,
}

impl Page<'_> {
    fn dialect(&self) -> data::Dialect {
        let (contents, module) = (self.contents, &self.model[self.contents.module]);
        // An extension counts as of no kind.
        let of_kind = |kind| {
            let ids = contents.definitions.iter().filter(|&&id| {
                self.model[id].extends.map_or(Some(self.model[id].kind), |_| None) == kind
            });
            ids.map(|&id| self.definition(id)).collect()
        };
        let sets = self.sets.iter().filter(|set| set.modules.contains(&contents.module));
        let instruction_sets: Vec<Link> = sets.map(Set::link).collect();
        data::Dialect {
            name: module.name.clone(),
            page: contents.page.clone(),
            kind: module_kind(self.model, contents.module),
            prose: prose(&module.docs),
            is_partial: module.is_partial,
            is_appendix: !instruction_sets.is_empty()
                && contents.definitions.is_empty()
                && contents.views.is_empty(),
            instruction_sets,
            ops: of_kind(Some(DefinitionKind::Op)),
            views: contents.views.iter().map(|&id| self.view(id)).collect(),
            types: of_kind(Some(DefinitionKind::Type)),
            attributes: of_kind(Some(DefinitionKind::Attribute)),
            extensions: of_kind(None),
            rewrites: rewrites(self.model, contents.module, None),
            passes: passes(self.model, contents.module),
            enums: contents.enums.iter().map(|&id| self.enumeration(id)).collect(),
            traits: contents.traits.iter().map(|&id| self.trait_section(id)).collect(),
            helpers: contents.helpers.iter().map(|&id| self.helper(id)).collect(),
        }
    }

    fn link(&self, target: Target) -> Link {
        let unplaced = || Link { name: identify(self.model, target).1, page: None, anchor: None };
        self.places.link(target).cloned().unwrap_or_else(unplaced)
    }

    fn section(&self, target: Target) -> Section {
        let (kind, _, docs) = identify(self.model, target);
        Section { link: self.link(target), prose: prose(docs), kind }
    }

    fn definition(&self, id: DefinitionId) -> data::Definition {
        let (model, definition) = (self.model, &self.model[id]);
        let (outline, is_op) = (&definition.outline, definition.is_own_op());
        let nameable = self.nameable(outline);
        let fields = |kind| {
            definition.fields_of(kind).map(|it| self.field(it, outline, &nameable)).collect()
        };
        let traits = |are_interfaces| {
            let ids =
                definition.traits.iter().filter(|&&id| model[id].is_interface == are_interfaces);
            ids.map(|&id| self.link(Target::Trait(self.contents.module, id))).collect()
        };
        let fragments = reached(model, &outline.uses, |kind| kind == HelperKind::Fragment);
        let effects = outline.effects.iter().map(|effect| data::Effect {
            kind: effect.kind.clone(),
            target: effect.target.as_deref().map(one_line),
            resource: effect.resource.clone(),
            condition: effect.condition.as_deref().map(one_line),
        });
        let views = (0..model.views.len()).map(ViewId).filter(|&view| model[view].base == id);
        let rust_name = if definition.extends.is_some() {
            String::new()
        } else {
            summary::struct_name(definition)
        };
        data::Definition {
            section: self.section(Target::Definition(id)),
            syntax: outline.syntax.as_ref().map(|format| full_syntax(definition, format)),
            fragments: fragments.iter().map(|&id| model[id].source.clone()).collect(),
            traits: traits(false),
            interfaces: traits(true),
            effects: effects.collect(),
            features: definition.features.clone(),
            terminator: definition.terminator.map(|op| self.link(Target::Definition(op))),
            default_dialect: definition.default_dialect.clone(),
            operands: fields(FieldKind::Operand),
            attributes: if is_op { fields(FieldKind::Attr) } else { Vec::new() },
            parameters: if is_op { Vec::new() } else { fields(FieldKind::Attr) },
            results: fields(FieldKind::Result),
            regions: fields(FieldKind::Region),
            successors: fields(FieldKind::Successor),
            meaning: outline.meaning.as_ref().map(|it| format!("means {it}")),
            rewrites: rewrites(model, self.contents.module, Some(id)),
            rules: rules(model, outline, &nameable),
            builders: if is_op {
                self.builders.of(&rust_name, definition, &[])
            } else {
                Vec::new()
            },
            methods: definition.callable_methods().map(|it| self.method(&it.signature)).collect(),
            views: views.filter_map(|view| self.places.link(Target::View(view)).cloned()).collect(),
            helpers: self.helpers(outline),
            rust_name,
        }
    }

    fn field(&self, field: &Field, outline: &Outline, helpers: &[Link]) -> data::Field {
        let mut storage = &field.storage;
        while let Storage::Array(item) = storage {
            storage = item;
        }
        let default = outline.values.iter().find(|(name, _)| *name == field.name);
        let default = default.map(|(_, value)| one_line(value));
        let constraint = from_message(&self.qualified(field));
        let mut codes = code_spans(&constraint);
        codes.extend(default.clone());
        data::Field {
            name: field.name.clone(),
            description: text_of(&field.docs),
            arity: match field.arity {
                Arity::Single => "single",
                Arity::Optional => "optional",
                Arity::Variadic => "variadic",
                Arity::Nested(_) => "nested",
            },
            constraint,
            default,
            helpers: named_in(&codes, helpers),
            is_inferred: field.is_inferred,
            enumeration: match storage {
                Storage::Enum(id) | Storage::DialectEnum(_, id) => {
                    Some(self.link(Target::Enum(*id)))
                }
                _ => None,
            },
        }
    }

    /// The constraint, with the full name of the attribute that the field holds, which links to it.
    fn qualified(&self, field: &Field) -> String {
        let (Storage::Dialect(id) | Storage::DialectEnum(id, _)) = field.storage else {
            return field.constraint.clone();
        };
        let Definition { name, full_name, .. } = &self.model[id];
        field.constraint.replace(&format!("`#{name}`"), &format!("`#{full_name}`"))
    }

    /// The helpers that an outline mentions, itself or in its fragments.
    fn helpers(&self, outline: &Outline) -> Vec<Link> {
        let fragments = reached(self.model, &outline.uses, |kind| kind == HelperKind::Fragment);
        let in_fragments = fragments.iter().flat_map(|&id| &self.model[id].outline.uses);
        let mut seen = BTreeSet::new();
        let ids = outline.uses.iter().chain(in_fragments).filter(|id| seen.insert(**id));
        let link = |&id| self.places.link(Target::Helper(self.contents.module, id)).cloned();
        ids.filter_map(link).collect()
    }

    /// The helpers whose names may appear in an outline's fields and rules. A constraint that is put
    /// into words shows the names of those that it is made of.
    fn nameable(&self, outline: &Outline) -> Vec<Link> {
        let inner = reached(self.model, &outline.uses, |kind| kind == HelperKind::Constraint);
        let ids: BTreeSet<HelperId> = outline.uses.iter().copied().chain(inner).collect();
        let link = |id| self.places.link(Target::Helper(self.contents.module, id)).cloned();
        ids.into_iter().filter_map(link).collect()
    }

    fn method(&self, signature: &Signature) -> data::Method {
        let spell = |(name, ty): &(String, Ty)| format!("{name}: {}", self.model.spell_ty(ty));
        let params: Vec<_> = signature.params.iter().map(spell).collect();
        let result = match &signature.result {
            Ty::Unit => String::new(),
            ty => format!(" -> {}", self.model.spell_ty(ty)),
        };
        data::Method {
            name: signature.name.clone(),
            signature: format!("{}({}){result}", signature.name, params.join(", ")),
            description: text_of(&signature.docs),
        }
    }

    fn view(&self, id: ViewId) -> data::View {
        let view = &self.model[id];
        let rust_name = summary::view_name(view);
        let positions: Vec<_> = view.fixed.iter().map(|&(position, _)| position).collect();
        let fixed = view.outline.values.iter().cloned();
        data::View {
            section: self.section(Target::View(id)),
            base: self.link(Target::Definition(view.base)),
            fixed: fixed.map(|(name, value)| data::Fixed { name, value }).collect(),
            builders: self.builders.of(&rust_name, &self.model[view.base], &positions),
            helpers: self.helpers(&view.outline),
            rust_name,
        }
    }

    fn enumeration(&self, id: EnumId) -> data::Enum {
        let it = &self.model[id];
        let cases = it.cases.iter().map(|case| data::Case {
            name: case.keyword.clone(),
            rust_name: summary::case_name(it, case),
            value: case.value.cast_unsigned(),
            description: text_of(&case.docs),
        });
        data::Enum {
            section: self.section(Target::Enum(id)),
            storage: it.storage.display(&odsl_ir::Context::new()).to_string(),
            separator: it.separator.clone(),
            cases: cases.collect(),
        }
    }

    fn trait_section(&self, id: TraitId) -> data::Trait {
        let users =
            self.contents.definitions.iter().filter(|&&it| self.model[it].traits.contains(&id));
        data::Trait {
            section: self.section(Target::Trait(self.contents.module, id)),
            methods: self.model[id].methods.iter().map(|it| self.method(it)).collect(),
            users: users.map(|&user| self.link(Target::Definition(user))).collect(),
        }
    }

    fn helper(&self, id: HelperId) -> data::Helper {
        let helper = &self.model[id];
        data::Helper {
            section: self.section(Target::Helper(self.contents.module, id)),
            source: helper.source.clone(),
            rules: rules(self.model, &helper.outline, &self.nameable(&helper.outline)),
            helpers: self.helpers(&helper.outline),
        }
    }
}

/// The format, after the name that comes before it in the text.
fn full_syntax(definition: &Definition, format: &str) -> String {
    let sigil = match definition.kind {
        DefinitionKind::Op => "",
        DefinitionKind::Type => "!",
        DefinitionKind::Attribute => "#",
    };
    format!("\"{sigil}{}\" {format}", definition.full_name).trim_end().to_owned()
}
