//! Dialects in IRDL, which `mlir-opt --irdl-file` loads.

use std::collections::{HashMap, HashSet};

use heck::ToSnakeCase;
use odsl_ir::Type;

use super::constraint::Constraints;
use super::{given_modules, one_line, spell_rule};
use crate::model::outline::RuleKind;
use crate::model::{
    Arity, Definition, DefinitionId, DefinitionKind, Field, FieldKind, Model, Storage,
};

/// Dialects in MLIR's IR definition language.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Irdl {
    /// An `irdl.dialect` for each dialect.
    pub text: String,
    /// What the definitions say and IRDL cannot, one sentence each.
    pub losses: Vec<String>,
}

pub(crate) fn irdl(model: &Model) -> Irdl {
    let mut irdl = Irdl { text: String::new(), losses: Vec::new() };
    let mut dialects = Vec::new();
    // Definitions refer to each other, so all symbols are settled first.
    let mut symbols = HashMap::new();
    for module in given_modules(model).into_iter().filter(|&module| !model[module].is_library) {
        let dialect = &model[module].name;
        if !is_name(dialect) {
            irdl.losses.push(format!("`{dialect}` is left out: {NAMES}"));
            continue;
        }
        let kinds = [DefinitionKind::Type, DefinitionKind::Attribute, DefinitionKind::Op];
        let mut ids: Vec<_> =
            kinds.into_iter().flat_map(|it| model.definitions_of(module, it)).collect();
        let mut taken = HashSet::new();
        ids.retain(|&id| {
            let name = &model[id].name;
            let problem = match () {
                () if !is_name(name) => NAMES,
                () if !taken.insert(name) => "IRDL's ops, types and attributes cannot share a name",
                () => return symbols.insert(id, format!("@{dialect}::@\"{name}\"")).is_none(),
            };
            irdl.losses.push(format!("`{}` is left out: {problem}", title(&model[id])));
            false
        });
        dialects.push((dialect, ids));
    }
    for (dialect, ids) in dialects {
        irdl.text += &format!("irdl.dialect @{dialect} {{\n");
        ids.into_iter().for_each(|id| irdl.add(model, &symbols, &model[id]));
        irdl.text += "}\n";
    }
    irdl
}

const NAMES: &str = "IRDL's names have only lowercase letters, digits and single underscores";

fn is_name(name: &str) -> bool {
    name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_')
        && !name.starts_with('_')
        && !name.contains("__")
}

fn title(definition: &Definition) -> String {
    let sigil = match definition.kind {
        DefinitionKind::Op => "",
        DefinitionKind::Type => "!",
        DefinitionKind::Attribute => "#",
    };
    format!("{sigil}{}", definition.full_name)
}

impl Irdl {
    fn add(
        &mut self,
        model: &Model,
        symbols: &HashMap<DefinitionId, String>,
        definition: &Definition,
    ) {
        let mut constraints = Constraints::new(model, symbols, definition);
        let (keyword, lists) = match definition.kind {
            DefinitionKind::Op => ("operation", op_lists(&mut constraints, definition)),
            DefinitionKind::Type => ("type", parameter_list(&mut constraints, definition)),
            DefinitionKind::Attribute => {
                ("attribute", parameter_list(&mut constraints, definition))
            }
        };
        let (lines, mut losses) = constraints.finish();
        let name = &definition.name;
        let symbol = if name.starts_with(char::is_alphabetic) {
            name.clone()
        } else {
            format!("\"{name}\"")
        };
        self.text += &format!("  irdl.{keyword} @{symbol} {{\n");
        lines.iter().chain(&lists).for_each(|line| self.text += &format!("    {line}\n"));
        self.text += "  }\n";

        if definition.kind != DefinitionKind::Op && !has_plain_text(definition) {
            let names: Vec<_> = definition.fields.iter().map(|it| it.name.as_str()).collect();
            losses.push(format!(
                "MLIR cannot read its text, but only `{}<{}>` with each as a whole attribute",
                title(definition),
                names.join(", ")
            ));
        }
        let rules = definition.outline.rules.iter();
        let checks =
            rules.filter(|it| !matches!(it.kind, RuleKind::Let { .. } | RuleKind::Variable { .. }));
        losses.extend(checks.map(|rule| format!("the rule `{}` is not checked", spell_rule(rule))));
        let traits: Vec<_> = definition.traits.iter().map(|&it| model[it].name.as_str()).collect();
        if !traits.is_empty() {
            losses.push(format!("its traits are lost: {}", traits.join(", ")));
        }
        self.losses.extend(losses.iter().map(|loss| format!("`{}`: {loss}", title(definition))));
    }
}

/// Whether a type or an attribute is written as IRDL has it: a list of attributes in `<` and `>`.
fn has_plain_text(definition: &Definition) -> bool {
    let is_whole = |field: &Field| match field.storage {
        Storage::Int(ty) => ty == Type::I64,
        Storage::Float(ty) => ty == Type::F64,
        ref other => {
            matches!(other, Storage::Any | Storage::Bool | Storage::String | Storage::Type)
        }
    };
    let places: Vec<_> = definition.fields.iter().map(|it| format!("${}", it.name)).collect();
    let is_listed = |syntax: &String| {
        let syntax = one_line(syntax);
        syntax == r#""<" params ">""# || syntax == format!(r#""<" {} ">""#, places.join(r#" "," "#))
    };
    let is_required = |field: &Field| field.arity == Arity::Single && field.default.is_none();
    definition.outline.syntax.iter().all(is_listed)
        && definition.fields.iter().all(|field| is_whole(field) && is_required(field))
}

fn op_lists(constraints: &mut Constraints<'_>, op: &Definition) -> Vec<String> {
    let mut lists = Vec::new();
    let mut labels = Labels::default();
    for (kind, keyword) in [(FieldKind::Operand, "operands"), (FieldKind::Result, "results")] {
        let entries = op.fields_of(kind).map(|field| {
            let variadicity = match field.arity {
                Arity::Single => "",
                Arity::Optional => "optional ",
                Arity::Variadic | Arity::Nested(_) => "variadic ",
            };
            format!("{}: {variadicity}{}", labels.of(field), constraints.value(field))
        });
        lists.extend(list(&format!("irdl.{keyword}("), entries.collect(), ")"));
    }

    let mut attributes = Vec::new();
    for field in op.fields_of(FieldKind::Attr) {
        if constraints.is_required(field) {
            attributes.push(format!("\"{}\" = {}", field.name, constraints.attribute(field)));
        } else {
            constraints.lose(field, "is not checked, since IRDL has no optional attributes");
        }
    }
    lists.extend(list("irdl.attributes {", attributes, "}"));

    let mut regions = Vec::new();
    for field in op.fields_of(FieldKind::Region) {
        if field.arity != Arity::Single {
            constraints.lose(field, "must be just one region, since IRDL has no lists of them");
        }
        regions.push(format!("{}: {}", labels.of(field), constraints.region(field)));
    }
    lists.extend(list("irdl.regions(", regions, ")"));
    for field in op.fields_of(FieldKind::Successor) {
        constraints.lose(field, "is not checked, since IRDL has no successors");
    }
    lists
}

fn parameter_list(constraints: &mut Constraints<'_>, definition: &Definition) -> Vec<String> {
    let mut labels = Labels::default();
    let entries = definition.fields.iter().map(|field| {
        if !constraints.is_required(field) {
            constraints.lose(field, "must be given, since IRDL has no optional parameters");
        }
        format!("{}: {}", labels.of(field), constraints.attribute(field))
    });
    list("irdl.parameters(", entries.collect(), ")").into_iter().collect()
}

fn list(open: &str, entries: Vec<String>, close: &str) -> Option<String> {
    (!entries.is_empty()).then(|| format!("{open}{}{close}", entries.join(", ")))
}

/// Names for fields that IRDL accepts. They do not appear in the IR.
#[derive(Default)]
struct Labels(HashSet<String>);

impl Labels {
    fn of(&mut self, field: &Field) -> String {
        let mut label = field.name.to_snake_case();
        if !label.starts_with(char::is_alphabetic) {
            label.insert(0, 'v');
        }
        while !self.0.insert(label.clone()) {
            label.push('0');
        }
        label
    }
}
