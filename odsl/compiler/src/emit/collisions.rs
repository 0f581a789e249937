//! Finds names that differ in the definitions and would be the same in Rust.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::builder::is_required;
use super::{fields, isa, names};
use crate::diagnostic::Diagnostic;
use crate::model::{Definition, DefinitionKind, Field, Model, Module, ModuleId, Signature, View};
use crate::source::Span;

/// An error for each pair of colliding names, and for each extern whose path is no Rust path.
pub(crate) fn check_names(model: &Model) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    let modules = model.modules.iter().filter(|module| module.is_given);
    report(&mut errors, modules.map(|it| claim(names::module(it), "module", &it.name, it.span)));
    for module in (0..model.modules.len()).map(ModuleId) {
        report(&mut errors, items(model, module));
    }
    for declared in &model.enums {
        let cases = declared.cases.iter();
        report(
            &mut errors,
            cases.map(|it| claim(names::case(declared, it), "case", &it.keyword, it.span)),
        );
    }
    for interface in model.traits.iter().filter(|it| it.is_interface) {
        let methods = interface.methods.iter().filter(|it| it.is_callable());
        report(
            &mut errors,
            methods.map(|it| member(interface.subject.unwrap_or(DefinitionKind::Op), "method", it)),
        );
    }
    for definition in model.definitions.iter().filter(|it| it.extends.is_none()) {
        report(&mut errors, members(definition));
        if definition.kind == DefinitionKind::Op {
            let options = definition.fields.iter().filter(|field| !is_required(field));
            report(&mut errors, options.map(|it| field(names::option(&it.name), it)));
        }
    }
    for view in &model.views {
        report(&mut errors, view_members(model, view));
    }
    for kind in &model.operand_kinds {
        let forms = kind.forms.iter().filter(|it| !it.is_alias);
        report(
            &mut errors,
            forms.map(|it| claim(names::item(&it.name), "form", &it.name, it.span)),
        );
    }
    for instruction in &model.instructions {
        let operands = instruction.operands.iter();
        report(
            &mut errors,
            operands.map(|it| claim(names::value(&it.name), "operand", &it.name, it.span)),
        );
    }
    for function in model.externs.iter().filter(|it| names::path(&it.path).is_none()) {
        let message = format!("`{}` is no Rust path", function.path);
        errors.push(Diagnostic::error("rust-path", function.signature.span, message));
    }
    errors
}

/// A Rust name, and what in the definitions wants it.
struct Claim<'a> {
    rust: String,
    noun: &'static str,
    name: &'a str,
    span: Span,
}

fn claim<'a>(rust: String, noun: &'static str, name: &'a str, span: Span) -> Claim<'a> {
    Claim { rust, noun, name, span }
}

fn field(rust: String, field: &Field) -> Claim<'_> {
    claim(rust, "field", &field.name, field.span)
}

fn member<'a>(kind: DefinitionKind, noun: &'static str, signature: &'a Signature) -> Claim<'a> {
    claim(names::member(kind, &signature.name), noun, &signature.name, signature.span)
}

/// The names of the public types in the Rust of `module`.
pub(crate) fn item_names(model: &Model, module: ModuleId) -> impl Iterator<Item = String> {
    items(model, module).into_iter().map(|claim| claim.rust)
}

fn items(model: &Model, module: ModuleId) -> Vec<Claim<'_>> {
    let mut claims = Vec::new();
    for it in model.enums.iter().filter(|it| it.module == module) {
        claims.push(claim(names::item(&it.name), "enum", &it.name, it.span));
    }
    for it in model.traits.iter().filter(|it| it.module == module && it.is_interface) {
        claims.push(claim(names::item(&it.name), "interface", &it.name, it.span));
    }
    for it in model.operand_kinds.iter().filter(|it| it.module == module) {
        claims.push(claim(names::item(&it.name), "operand kind", &it.name, it.span));
    }
    for it in isa::targets(model, module) {
        claims.push(claim(names::target(&it.name), "target", &it.name, it.span));
    }
    let instructions = model.instructions.iter().filter(|it| it.module == module);
    let Module { name, span, .. } = &model[module];
    claims.extend(
        instructions
            .clone()
            .next()
            .map(|_| claim(isa::SET_ENUM.into(), "instruction set", name, *span)),
    );
    for it in instructions {
        let rust = [names::item(&it.name), names::description(&it.name, "INSTRUCTION")];
        claims.extend(rust.map(|rust| claim(rust, "instruction", &it.name, it.span)));
    }
    let definitions = model
        .definitions
        .iter()
        .filter(|it| it.module == module && it.extends.is_none())
        .map(|it| {
            let noun = match it.kind {
                DefinitionKind::Op => "op",
                DefinitionKind::Type => "type",
                DefinitionKind::Attribute => "attribute",
            };
            (claim(names::definition(it), noun, &it.name, it.span), it.kind == DefinitionKind::Op)
        });
    let views = model.views.iter().filter(|it| it.module == module);
    let views = views.map(|it| (claim(names::item(&it.name), "view", &it.name, it.span), true));
    for (own, has_builder) in definitions.chain(views) {
        let builder = has_builder.then(|| Claim { rust: names::builder(&own.rust), ..own });
        claims.extend([own].into_iter().chain(builder));
    }
    claims
}

fn members(definition: &Definition) -> Vec<Claim<'_>> {
    let kind = definition.kind;
    let getters = definition.fields.iter().map(|it| field(names::member(kind, &it.name), it));
    let settable =
        definition.fields.iter().filter(|it| kind == DefinitionKind::Op && fields::has_setter(it));
    let setters = settable.map(|it| field(names::derived("set", &it.name), it));
    let methods = definition.callable_methods().map(|it| member(kind, "method", &it.signature));
    let builders = definition.callable_builders().map(|it| member(kind, "builder", &it.signature));
    getters.chain(setters).chain(methods).chain(builders).collect()
}

fn view_members<'a>(model: &'a Model, view: &View) -> Vec<Claim<'a>> {
    let base = &model[view.base];
    let fixed = view.fixed.iter().map(|&(position, _)| &base.fields[position]);
    let helpers = fixed.flat_map(|it| {
        ["default", "is_default"].map(|prefix| field(names::derived(prefix, &it.name), it))
    });
    let builders = base.callable_builders().map(|it| member(base.kind, "builder", &it.signature));
    helpers.chain(builders).collect()
}

/// Reports the collisions within one namespace. A pair that collides in several gets one error.
fn report<'a>(errors: &mut Vec<Diagnostic>, claims: impl IntoIterator<Item = Claim<'a>>) {
    let mut seen = HashMap::default();
    for mut claim in claims {
        let (rust, other) = match seen.entry(std::mem::take(&mut claim.rust)) {
            Entry::Vacant(entry) => {
                entry.insert(claim);
                continue;
            }
            Entry::Occupied(entry) => (entry.key().clone(), &*entry.into_mut()),
        };
        let [first, second] =
            if claim.span < other.span { [&claim, other] } else { [other, &claim] };
        let is_known =
            |error: &Diagnostic| error.span == second.span && error.labels[0].0 == first.span;
        if !errors.iter().any(is_known) {
            errors.push(collision(&rust, first, second));
        }
    }
}

fn collision(rust: &str, first: &Claim<'_>, second: &Claim<'_>) -> Diagnostic {
    let [one, other] = [first, second].map(|claim| format!("the {} `{}`", claim.noun, claim.name));
    let help = match second.noun {
        "op" | "type" | "attribute" => "rename one, or choose its Rust name with `as Name`",
        _ => "rename one of them",
    };
    Diagnostic::error(
        "rust-name",
        second.span,
        format!("{one} and {other} both need the Rust name `{rust}`"),
    )
    .label(first.span, one)
    .label(second.span, other)
    .help(help)
}
