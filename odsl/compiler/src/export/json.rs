//! The model as JSON. `docs/export.md` promises this schema to users: within a version, keys may be
//! added, but none may be removed, renamed or given another meaning.

use serde_json::{Value, json};

use super::{given_modules, one_line, spell_rule, spell_scalar};
use crate::model::outline::{Outline, Phase};
use crate::model::pass::Pass;
use crate::model::rule::Rule;
use crate::model::sketch::Sketch;
use crate::model::{
    Arity, Definition, DefinitionKind, Docs, Enum, EnumId, Field, FieldKind, Known, Method, Model,
    ModuleId, Signature, Storage, Trait, View,
};
use crate::syntax::ast::ShapedKind;

const VERSION: u32 = 1;

pub(crate) fn json(model: &Model) -> String {
    let modules = each(given_modules(model), |id| module(model, id));
    format!("{:#}\n", json!({ "schema": "odsl-model", "version": VERSION, "modules": modules }))
}

fn each<T>(items: impl IntoIterator<Item = T>, convert: impl FnMut(T) -> Value) -> Value {
    items.into_iter().map(convert).collect()
}

fn docs(docs: &Docs) -> String {
    let lines = || docs.0.iter().map(|(line, _)| line.as_str());
    let is_indented = lines().all(|line| line.is_empty() || line.starts_with(' '));
    let lines = lines().map(|line| line.get(usize::from(is_indented)..).unwrap_or(""));
    lines.collect::<Vec<_>>().join("\n")
}

fn module(model: &Model, id: ModuleId) -> Value {
    let module = &model[id];
    let definitions =
        |kind| each(model.definitions_of(id, kind), |it| definition(model, &model[it]));
    json!({
        "name": module.name,
        "kind": if module.is_library { "library" } else { "dialect" },
        "docs": docs(&module.docs),
        "is_partial": module.is_partial,
        "version": module.version.as_ref().map(|it| &it.numbers),
        "open": each(&module.open, |it| json!({ "kind": it.kind.keyword(), "name": it.name, "signature": it.signature })),
        "imports": each(&module.imports, |&it| json!(model[it].name)),
        "ops": definitions(DefinitionKind::Op),
        "types": definitions(DefinitionKind::Type),
        "attributes": definitions(DefinitionKind::Attribute),
        "extensions": each(model.definitions.iter().filter(|it| it.module == id && it.extends.is_some()), |it| definition(model, it)),
        "hooks": each(&module.hooks, |it| signature(model, &it.signature)),
        "constants": each(&module.constants, |&it| json!(model[it].full_name)),
        "rewrites": each(model.rules.iter().filter(|it| it.module == id), |it| rewrite(model, it)),
        "passes": each(model.passes_of(id), |it| pass(model, it)),
        "clauses": each(model.clauses.iter().filter(|it| it.module == id), |it| json!({
            "pass": model[it.pass].full_name,
            "docs": docs(&it.docs),
            "source": one_line(&it.source),
        })),
        "enums": each(model.enums.iter().filter(|it| it.module == id), enumeration),
        "traits": each(model.traits.iter().filter(|it| it.module == id), |it| trait_of(model, it)),
        "views": each(model.views.iter().filter(|it| it.module == id), |it| view(model, it)),
    })
}

fn definition(model: &Model, definition: &Definition) -> Value {
    let outline = &definition.outline;
    let signatures = |methods: &[Method]| each(methods, |it| signature(model, &it.signature));
    json!({
        "name": definition.name,
        "full_name": definition.full_name,
        "docs": docs(&definition.docs),
        "fields": each(&definition.fields, |it| field(model, it, outline)),
        "traits": each(&definition.traits, |&it| json!(model[it].full_name)),
        "features": definition.features,
        "terminator": definition.terminator.map(|op| &model[op].full_name),
        "default_dialect": definition.default_dialect,
        "syntax": outline.syntax.as_deref().map(one_line),
        "rules": each(&outline.rules, |rule| json!({
            "stage": match rule.phase {
                None => "fields",
                Some(Phase::Regions) => "regions",
                Some(Phase::Symbols) => "symbols",
            },
            "source": spell_rule(rule),
        })),
        "effects": each(&outline.effects, |it| {
            json!({ "kind": it.kind, "target": it.target, "resource": it.resource, "condition": it.condition })
        }),
        "meaning": outline.meaning.as_deref().map(one_line),
        "bytecode": each(&definition.bytecode.sources, |it| json!(one_line(it))),
        "methods": signatures(&definition.methods),
        "builders": signatures(&definition.builders),
    })
}

fn field(model: &Model, field: &Field, outline: &Outline) -> Value {
    let (arity, sizes) = match &field.arity {
        Arity::Single => ("single", None),
        Arity::Optional => ("optional", None),
        Arity::Variadic => ("variadic", None),
        Arity::Nested(sizes) => ("nested", Some(sizes)),
    };
    let default = outline.values.iter().find(|(name, _)| *name == field.name);
    let is_value = matches!(field.kind, FieldKind::Operand | FieldKind::Result);
    json!({
        "kind": match field.kind {
            FieldKind::Operand => "operand",
            FieldKind::Result => "result",
            FieldKind::Attr => "attribute",
            FieldKind::Region => "region",
            FieldKind::Successor => "successor",
        },
        "name": field.name,
        "docs": docs(&field.docs),
        "arity": arity,
        "sizes": sizes,
        "constraint": field.constraint,
        "pattern": is_value.then(|| pattern(model, &field.sketch)),
        "storage": (field.kind == FieldKind::Attr).then(|| storage(model, &field.storage)),
        "default": default.map(|(_, value)| one_line(value)),
        "is_inferred": field.is_inferred,
        "is_loose": field.is_loose,
    })
}

fn pattern(model: &Model, sketch: &Sketch) -> Value {
    let all = |parts: &[Sketch]| each(parts, |part| pattern(model, part));
    match sketch {
        Sketch::Any => json!({ "kind": "any" }),
        Sketch::Scalar(ty) => json!({ "kind": "scalar", "type": spell_scalar(*ty) }),
        Sketch::Family(name) => json!({ "kind": "family", "name": name }),
        Sketch::Defined(id) => json!({ "kind": "defined", "name": model[*id].full_name }),
        Sketch::Shaped { kind, sizes, element, source } => json!({
            "kind": match kind {
                ShapedKind::Vector => "vector",
                ShapedKind::Tensor => "tensor",
                ShapedKind::MemRef => "memref",
            },
            "sizes": sizes,
            "element": pattern(model, element),
            "source": source,
        }),
        Sketch::SameAs(field) => json!({ "kind": "same_as", "field": field }),
        Sketch::Variable(name, own) => {
            json!({ "kind": "variable", "name": name, "pattern": pattern(model, own) })
        }
        Sketch::AnyOf(parts) => json!({ "kind": "any_of", "patterns": all(parts) }),
        Sketch::AllOf(parts) => json!({ "kind": "all_of", "patterns": all(parts) }),
        Sketch::Other(source) => json!({ "kind": "other", "source": source }),
    }
}

fn storage(model: &Model, stored: &Storage) -> Value {
    let typed = |kind, ty| json!({ "kind": kind, "type": spell_scalar(ty) });
    let enum_name = |id: EnumId| format!("{}.{}", model[model[id].module].name, model[id].name);
    let kind = match stored {
        Storage::Any => "any",
        Storage::Unit => "unit",
        Storage::Bool => "bool",
        Storage::Flag => "flag",
        Storage::String => "string",
        Storage::Symbol => "symbol",
        Storage::SymbolRef => "symbol_ref",
        Storage::Type => "type",
        Storage::AffineMap => "map",
        Storage::Dictionary => "dictionary",
        Storage::Int(ty) => return typed("int", *ty),
        Storage::Float(ty) => return typed("float", *ty),
        Storage::DenseArray(ty) => return typed("array", *ty),
        Storage::DenseInts(ty) => return typed("dense", *ty),
        Storage::Array(item) => return json!({ "kind": "list", "item": storage(model, item) }),
        Storage::Enum(id) => return json!({ "kind": "enum", "enum": enum_name(*id) }),
        Storage::Dialect(id) => return json!({ "kind": "defined", "name": model[*id].full_name }),
        Storage::DialectEnum(id, held) => {
            return json!({ "kind": "defined", "name": model[*id].full_name, "enum": enum_name(*held) });
        }
    };
    json!({ "kind": kind })
}

fn rewrite(model: &Model, rule: &Rule) -> Value {
    let (op, has_trait) = match rule.left.known {
        Known::Definition(id) => (Some(&model[id].full_name), None),
        Known::Trait(id) => (None, Some(&model[id].full_name)),
    };
    json!({ "name": rule.name, "docs": docs(&rule.docs), "op": op, "trait": has_trait, "pass": rule.pass.map(|it| &model[it].full_name), "source": one_line(&rule.source) })
}

fn pass(model: &Model, pass: &Pass) -> Value {
    json!({
        "name": pass.name,
        "docs": docs(&pass.docs),
        "options": each(&pass.options, |it| json!({
            "name": it.flag(),
            "docs": docs(&it.docs),
            "type": model.spell_ty(&it.ty),
            "default": it.default,
        })),
    })
}

fn enumeration(it: &Enum) -> Value {
    json!({
        "name": it.name,
        "docs": docs(&it.docs),
        "storage": spell_scalar(it.storage),
        "separator": it.separator,
        "cases": each(&it.cases, |case| {
            json!({ "name": case.keyword, "docs": docs(&case.docs), "value": case.value.cast_unsigned() })
        }),
    })
}

fn trait_of(model: &Model, it: &Trait) -> Value {
    json!({
        "name": it.name,
        "full_name": it.full_name,
        "docs": docs(&it.docs),
        "is_interface": it.is_interface,
        "for": it.subject.map(DefinitionKind::noun),
        "methods": each(&it.methods, |method| signature(model, method)),
    })
}

fn view(model: &Model, view: &View) -> Value {
    json!({
        "name": view.name,
        "docs": docs(&view.docs),
        "base": model[view.base].full_name,
        "fixed": each(&view.outline.values, |(name, value)| json!({ "name": name, "value": one_line(value) })),
    })
}

fn signature(model: &Model, signature: &Signature) -> Value {
    json!({
        "name": signature.name,
        "docs": docs(&signature.docs),
        "params": each(&signature.params, |(name, ty)| json!({ "name": name, "type": model.spell_ty(ty) })),
        "result": model.spell_ty(&signature.result),
    })
}
