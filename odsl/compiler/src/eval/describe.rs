//! Builds the runtime's descriptions of what a model defines.

use std::mem::{Discriminant, discriminant};

use odsl_ir::__private::{
    AttrDef, BuildHook, DialectDef, Encoding, EnumDef, Extended, ExtensionDef, ExtensionHook,
    FieldDef, Item, Method, MethodHook, OpDef, OptionDef, OptionKind, ParametricDef, PassDef,
    Storage,
};
use odsl_ir::Type;

use super::hooks::{self, Payload};
use super::intern::{Interner, address, text, texts};
use super::machine::Program;
use crate::model::extension::Extension;
use crate::model::pass::{Pass, PassOption};
use crate::model::{self, Arity, Definition, DefinitionId, EnumId, FieldKind, Model, ModuleId, Ty};

/// The descriptions that plans mention, ready for use without a lock. What it lacks is interned on
/// demand.
#[derive(Default)]
pub(super) struct Storages {
    enums: Vec<&'static EnumDef>,
    /// The full name of each definition.
    names: Vec<&'static str>,
    arrays: Vec<(model::Storage, &'static Storage)>,
}

impl Storages {
    pub(super) fn of(model: &Model) -> Self {
        let mut storages = Self {
            enums: model.enums.iter().map(describe_enum).collect(),
            names: model.definitions.iter().map(|definition| text(&definition.full_name)).collect(),
            arrays: Vec::new(),
        };
        for field in model.definitions.iter().flat_map(|definition| &definition.fields) {
            if let model::Storage::Array(item) = &field.storage
                && storages.arrays.iter().all(|known| known.0 != **item)
            {
                storages.arrays.push(((**item).clone(), storages.item(model, item)));
            }
        }
        storages
    }

    pub(super) fn get(&self, model: &Model, storage: &model::Storage) -> Storage {
        use model::Storage as Stored;
        match *storage {
            Stored::Any => Storage::Any,
            Stored::Unit => Storage::Unit,
            Stored::Bool => Storage::Bool,
            Stored::Flag => Storage::Flag,
            Stored::Int(ty) => Storage::Int(ty),
            Stored::Float(ty) => Storage::Float(ty),
            Stored::String => Storage::String,
            Stored::Symbol => Storage::Symbol,
            Stored::SymbolRef => Storage::SymbolRef,
            Stored::Type => Storage::Type,
            Stored::AffineMap => Storage::AffineMap,
            Stored::Dictionary => Storage::Dictionary,
            Stored::DenseArray(ty) => Storage::DenseArray(ty),
            Stored::DenseInts(ty) => Storage::DenseInts(ty),
            Stored::Array(ref item) => Storage::Array(self.item(model, item)),
            Stored::Enum(id) => Storage::Enum(self.enum_def(model, id)),
            Stored::Dialect(id) => Storage::Dialect(self.name(model, id)),
            Stored::DialectEnum(id, cases) => {
                Storage::DialectEnum(self.name(model, id), self.enum_def(model, cases))
            }
        }
    }

    pub(super) fn enum_def(&self, model: &Model, id: EnumId) -> &'static EnumDef {
        self.enums.get(id.0).copied().unwrap_or_else(|| describe_enum(&model[id]))
    }

    fn name(&self, model: &Model, id: DefinitionId) -> &'static str {
        self.names.get(id.0).copied().unwrap_or_else(|| text(&model[id].full_name))
    }

    fn item(&self, model: &Model, item: &model::Storage) -> &'static Storage {
        let known = self.arrays.iter().find(|known| known.0 == *item);
        known.map_or_else(|| intern_storage(self.get(model, item)), |known| known.1)
    }
}

fn intern_storage(storage: Storage) -> &'static Storage {
    type Key = (Discriminant<Storage>, Option<Type>, [usize; 2]);
    static STORAGES: Interner<Key, Storage> = Interner::new();
    let (ty, parts) = match storage {
        Storage::Int(ty)
        | Storage::Float(ty)
        | Storage::DenseArray(ty)
        | Storage::DenseInts(ty) => (Some(ty), [0, 0]),
        Storage::Array(item) => (None, [address(item), 0]),
        Storage::Enum(cases) => (None, [address(cases), 0]),
        Storage::Dialect(name) => (None, [address(name), 0]),
        Storage::DialectEnum(name, cases) => (None, [address(name), address(cases)]),
        _ => (None, [0, 0]),
    };
    STORAGES.get((discriminant(&storage), ty, parts), |_| Box::new(storage))
}

fn describe_enum(declared: &model::Enum) -> &'static EnumDef {
    type Cases = Vec<(&'static str, i64)>;
    static ENUMS: Interner<(&str, Type, Cases, Option<&str>), EnumDef> = Interner::new();
    let cases = declared.cases.iter().map(|case| (text(&case.keyword), case.value)).collect();
    let key =
        (text(&declared.name), declared.storage, cases, declared.separator.as_deref().map(text));
    ENUMS.get(key, |&(name, ty, ref cases, separator)| {
        let def = EnumDef::new(name, ty, cases.clone().leak());
        Box::new(separator.map_or(def, |separator| def.flags(separator)))
    })
}

pub(super) fn dialect(payload: &Payload, module: ModuleId) -> &'static DialectDef {
    /// The name, its flags, the addresses of its members, its unused traits and constants, its passes, and its version.
    type Key = (
        &'static str,
        [bool; 3],
        [Vec<usize>; 4],
        [&'static [&'static str]; 2],
        Vec<PassDef>,
        Vec<u64>,
    );
    static DIALECTS: Interner<Key, DialectDef> = Interner::new();
    let program @ Program { model, storages, .. } = payload.unit.program();
    let ops: Vec<_> = payload.ops.iter().map(|&id| op(model, storages, &model[id])).collect();
    let [types, attributes] = [&payload.types, &payload.attributes].map(|ids| {
        ids.iter().map(|&id| parametric(model, storages, &model[id])).collect::<Vec<_>>()
    });
    let extensions: Vec<_> =
        model.extensions_of(module).iter().map(|it| extension(program, it)).collect();
    let members =
        [addresses(&ops), addresses(&types), addresses(&attributes), addresses(&extensions)];
    let key = (
        text(&model[module].name),
        [model[module].is_partial, model[module].has_resources, model[module].is_library],
        members,
        [
            texts(model.unused_traits(module)),
            texts(model[module].constants.iter().map(|&id| &model[id].full_name)),
        ],
        model.passes_of(module).map(|it| pass(model, storages, it)).collect(),
        model[module].version().to_vec(),
    );
    DIALECTS.get(
        key,
        |&(
            name,
            [is_partial, has_resources, is_library],
            _,
            [unused_traits, constants],
            ref passes,
            ref version,
        )| {
            let def = DialectDef::new(name).ops(ops.leak()).types(types.leak());
            let def =
                def.attributes(attributes.leak()).unused_traits(unused_traits).constants(constants);
            let def = def.extensions(Vec::from_iter(extensions.into_iter().copied()).leak());
            Box::new(
                def.partial(is_partial)
                    .resources(has_resources)
                    .library(is_library)
                    .version(version.clone().leak())
                    .passes(passes.clone().leak()),
            )
        },
    )
}

fn pass(model: &Model, storages: &Storages, pass: &Pass) -> PassDef {
    static OPTIONS: Interner<Vec<OptionDef>, [OptionDef]> = Interner::new();
    let option = |it: &PassOption| OptionDef {
        name: text(&it.flag()),
        kind: match it.ty {
            Ty::Bool => OptionKind::Bool,
            Ty::Int => OptionKind::Int,
            Ty::Float => OptionKind::Float,
            Ty::Enum(id) => OptionKind::Cases(storages.enum_def(model, id).cases),
            _ => OptionKind::Str,
        },
        default: it.default.as_deref().map(text),
    };
    PassDef {
        name: text(&pass.full_name),
        summary: text(&pass.summary()),
        options: OPTIONS.get(pass.options.iter().map(option).collect(), |all| all[..].into()),
        constants: texts(pass.constants.iter().map(|&id| &model[id].full_name)),
        is_shipped: pass.is_shipped,
    }
}

fn extension(
    program: Program<'_>,
    Extension { target, traits, methods, rules }: &Extension,
) -> &'static ExtensionDef {
    static EXTENSIONS: Interner<(Extended, [usize; 3]), ExtensionDef> = Interner::new();
    static METHODS: Tables<ExtensionHook> = Interner::new();
    let rows = methods.iter().map(|&(name, id)| (name, program.code(id).params));
    let (target, traits, methods) =
        (target.map(text), texts(traits.iter()), table(&METHODS, rows, hooks::extend));
    let rules = texts(rules.iter());
    EXTENSIONS.get((target, [address(traits), address(methods), address(rules)]), |_| {
        Box::new(ExtensionDef::new(target, traits, methods).rules(rules))
    })
}

fn addresses<T>(interned: &[&'static T]) -> Vec<usize> {
    interned.iter().map(|&each| address(each)).collect()
}

fn op(model: &Model, storages: &Storages, op: &Definition) -> &'static OpDef {
    type Key = ([Option<&'static str>; 3], [usize; 13], [bool; 13], bool, u64);
    static OPS: Interner<Key, OpDef> = Interner::new();
    static METHODS: Tables<MethodHook> = Interner::new();
    static BUILDERS: Tables<BuildHook> = Interner::new();
    let def = OpDef::new(text(&op.full_name))
        .operands(groups(op, FieldKind::Operand))
        .results(groups(op, FieldKind::Result))
        .regions(groups(op, FieldKind::Region))
        .successors(groups(op, FieldKind::Successor))
        .attrs(attrs(model, storages, op))
        .traits(traits(model, op))
        .loose(texts(op.loose_attrs()))
        .properties(items(&op.bytecode.properties))
        .shown(texts(op.shown_attrs()))
        .caches(texts(op.caches.iter()))
        .features(texts(op.features.iter()));
    let methods = table(&METHODS, op.callable_methods().map(row), hooks::call);
    let builders = table(&BUILDERS, op.callable_builders().map(row), hooks::build);
    let def = def.methods(methods).builders(builders);
    let def = op.default_dialect.as_ref().map_or(def, |name| def.default_dialect(text(name)));
    let def = op.terminator.map_or(def, |id| def.terminator(storages.name(model, id)));
    let def = def.rehearsed(op.hooks.is_rehearsed).bare_strings(op.hooks.bare_strings);
    let (def, hooks) = hooks::attach_to_op(def, op);
    let [operands, results, regions, successors] =
        [def.shape.operands, def.shape.results, def.shape.regions, def.shape.successors]
            .map(address);
    let (attrs, traits, features) =
        (address(def.shape.attrs), address(def.shape.traits), address(def.shape.features));
    let lists = [
        operands,
        results,
        regions,
        successors,
        attrs,
        traits,
        features,
        address(def.shape.loose),
        address(def.shape.shown),
        address(def.shape.caches),
        address(def.shape.properties),
        address(methods),
        address(builders),
    ];
    let names = [Some(def.shape.name), def.shape.default_dialect, def.shape.terminator];
    OPS.get((names, lists, hooks, op.hooks.is_rehearsed, op.hooks.bare_strings), |_| Box::new(def))
}

fn row(method: &model::Method) -> (&str, usize) {
    (&method.signature.name, method.signature.params.len())
}

type Tables<Hook> = Interner<Vec<(&'static str, usize)>, [Method<Hook>]>;

/// A table in which `hook` serves every row.
fn table<'a, Hook: Copy>(
    tables: &Tables<Hook>,
    rows: impl Iterator<Item = (&'a str, usize)>,
    hook: Hook,
) -> &'static [Method<Hook>] {
    let rows = rows.map(|(name, count)| (text(name), count)).collect();
    tables.get(rows, |rows| {
        rows.iter().map(|&(name, count)| Method::new(name, count, hook)).collect()
    })
}

fn parametric(model: &Model, storages: &Storages, defined: &Definition) -> &'static ParametricDef {
    type Key = (&'static str, Option<&'static str>, [usize; 3], [bool; 5], [bool; 3]);
    static PARAMETRICS: Interner<Key, ParametricDef> = Interner::new();
    let def = ParametricDef::new(text(&defined.full_name))
        .params(attrs(model, storages, defined))
        .encodings(encodings(&defined.bytecode.encodings))
        .traits(traits(model, defined));
    let def = defined.alias.as_ref().map_or(def, |alias| def.alias(text(alias)));
    let def = def.rehearsed(defined.hooks.is_rehearsed).bare_name(defined.hooks.has_bare_name);
    let (def, hooks) = hooks::attach_to_parametric(def, defined);
    let flags = [
        defined.kind == model::DefinitionKind::Type,
        defined.hooks.is_rehearsed,
        defined.hooks.has_bare_name,
    ];
    let key = (
        def.shape.name,
        def.shape.alias,
        [address(def.shape.params), address(def.shape.traits), address(def.shape.encodings)],
        hooks,
        flags,
    );
    PARAMETRICS.get(key, |_| Box::new(def))
}

fn encodings(declared: &[model::bytecode::Encoding]) -> &'static [Encoding] {
    static SLOTS: Interner<Vec<usize>, [usize]> = Interner::new();
    static ENCODINGS: Interner<Vec<Encoding>, [Encoding]> = Interner::new();
    let describe = |it: &model::bytecode::Encoding| Encoding {
        code: it.code,
        items: items(&it.items),
        restored: SLOTS.get(it.restored.clone(), |all| all[..].into()),
    };
    ENCODINGS.get(declared.iter().map(describe).collect(), |all| all[..].into())
}

fn items(declared: &[Item]) -> &'static [Item] {
    static ITEMS: Interner<Vec<Item>, [Item]> = Interner::new();
    ITEMS.get(declared.to_vec(), |all| all[..].into())
}

fn traits(model: &Model, definition: &Definition) -> &'static [&'static str] {
    texts(definition.traits.iter().map(|&id| &model[id].full_name))
}

fn groups(op: &Definition, kind: FieldKind) -> &'static [FieldDef] {
    static GROUPS: Interner<Vec<(&str, Arity)>, [FieldDef]> = Interner::new();
    let key = op.fields_of(kind).map(|field| (text(&field.name), field.arity.clone())).collect();
    let describe = |(name, arity): &(&'static str, Arity)| match arity {
        Arity::Single => FieldDef::single(name),
        Arity::Optional => FieldDef::optional(name),
        Arity::Variadic => FieldDef::variadic(name),
        Arity::Nested(sizes) => FieldDef::nested(name, text(sizes)),
    };
    GROUPS.get(key, |fields| fields.iter().map(describe).collect())
}

fn attrs(model: &Model, storages: &Storages, definition: &Definition) -> &'static [AttrDef] {
    type Key = Vec<(&'static str, usize, bool, bool)>;
    static ATTRS: Interner<Key, [AttrDef]> = Interner::new();
    let (key, defs): (_, Vec<_>) = (definition.fields_of(FieldKind::Attr))
        .map(|field| {
            let (is_optional, has_default) =
                (field.arity == Arity::Optional, field.has_constant_default());
            let describe = match (is_optional, has_default) {
                (false, false) => AttrDef::required,
                (false, true) => AttrDef::defaulted,
                (true, false) => AttrDef::optional,
                (true, true) => AttrDef::optional_defaulted,
            };
            let (name, storage) = (text(&field.name), storages.get(model, &field.storage));
            let key = (name, address(intern_storage(storage)), is_optional, has_default);
            (key, describe(name, storage))
        })
        .unzip();
    ATTRS.get(key, |_| defs.into())
}
