//! Traits: as the prelude's, as relations between fields, as rules, or by name only.

use super::Translator;
use super::docs::documented;
use super::field::{Arity, Field};
use super::index::dialect_of;
use super::op::Draft;
use super::pattern::{code, combination};
use crate::cpp::idioms::look_up;
use crate::cpp::tokens::plain_name;
use crate::precedence::join;
use crate::records::Record;
use crate::tree::{Item, Note, Section, quote};
use crate::{Gap, cpp};

/// C++ traits that the prelude has. An empty name needs no trait in odsl.
const PRELUDE: &[(&str, &str)] = &[
    ("IsTerminator", "Terminator"),
    ("NoTerminator", "NoTerminator"),
    ("SingleBlock", "SingleBlock"),
    ("NoRegionArguments", "NoRegionArguments"),
    ("IsIsolatedFromAbove", "IsolatedFromAbove"),
    ("HasOnlyGraphRegion", "GraphRegions"),
    ("SymbolOpInterface", "Symbol"),
    ("SymbolTable", "SymbolTable"),
    ("HasRecursiveMemoryEffects", "RecursiveEffects"),
    ("IsCommutative", "Commutative"),
    ("ConstantLike", "ConstantLike"),
    ("SameVariadicOperandSize", "SameVariadicOperandSize"),
    ("SameVariadicResultSize", "SameVariadicResultSize"),
    ("AutomaticAllocationScope", "AllocationScope"),
    ("VectorElementTypeInterface", "VectorElement"),
    ("MemRefElementTypeInterface", "MemRefElement"),
    ("AttrSizedOperandSegments", ""),
    ("AttrSizedResultSegments", ""),
];

/// C++ traits that only verify: what they range over, and what each value `a` has in common with
/// the first, `b`.
const UNIFORMITIES: &[(&str, &str, &str)] = &[
    ("SameOperandsAndResultShape", ALL_VALUES, "compatible_shapes(a, b)"),
    ("SameOperandsShape", "operands(self)", "compatible_shapes(a, b)"),
    ("SameOperandsAndResultElementType", ALL_VALUES, "element(a) == element(b)"),
    ("SameOperandsElementType", "operands(self)", "element(a) == element(b)"),
    (
        "SameOperandsAndResultRank",
        ALL_VALUES,
        "a is Ranked and b is Ranked implies rank(a) == rank(b)",
    ),
];
const ALL_VALUES: &str = "operands(self) ++ results(self)";

/// Classes of ODS that compare one property of several fields.
const MATCHES: &[(&str, &str)] = &[
    ("AllElementTypesMatch", "element(_)"),
    ("AllShapesMatch", "shape(_)"),
    ("AllRanksMatch", "rank(_)"),
    ("AllElementCountsMatch", "product(shape(_))"),
];

const EFFECTS: &[(&str, &str)] = &[
    ("MemoryEffects::Read", "read"),
    ("MemoryEffects::Write", "write"),
    ("MemoryEffects::Allocate", "allocate"),
    ("MemoryEffects::Free", "free"),
];

pub(super) fn apply_traits<'a>(
    translator: &mut Translator<'a>,
    op: Record<'a>,
    draft: &mut Draft<'a>,
) {
    let mut traits: Vec<_> = op.records("traits").flat_map(flatten).collect();
    let is_effect_free =
        |it: &Record<'_>| it.is("MemoryEffects") && it.records("effects").count() == 0;
    if traits.iter().any(is_effect_free) {
        let is_pure = traits.iter().any(|&it| cpp_name(it).0 == "AlwaysSpeculatableImplTrait");
        draft.traits.push(if is_pure { "Pure" } else { "NoMemoryEffect" }.to_owned());
        let implied = ["AlwaysSpeculatableImplTrait", "ConditionallySpeculatable"];
        traits.retain(|&it| !is_pure || !implied.contains(&cpp_name(it).0.as_str()));
    }
    // Equal types are settled first, so that other relations can build on them.
    traits.sort_by_key(|it| it.is("TypesMatchWith"));
    for record in traits {
        if record.is("PredTrait") {
            apply_predicate(translator, record, draft);
        } else if record.is("SideEffectsTraitBase") {
            record
                .records("effects")
                .for_each(|it| add_effect(it, "", &mut draft.rules, &mut draft.notes));
        } else {
            apply_native(translator, record, draft);
        }
    }
    for field in &draft.fields {
        // An effect on a symbol is one on any memory, as far as odsl can tell.
        let target = if field.is_value() { format!("({})", field.name) } else { String::new() };
        field
            .effects
            .iter()
            .for_each(|&it| add_effect(it, &target, &mut draft.rules, &mut draft.notes));
    }
    remove_repeats(&mut draft.traits);
    remove_repeats(&mut draft.rules);
}

pub(super) fn apply_parametric_traits<'a>(
    translator: &mut Translator<'a>,
    record: Record<'a>,
    names: &mut Vec<String>,
) -> Vec<Note> {
    let mut notes = Vec::new();
    for record in record.records("traits").flat_map(flatten) {
        match look_up(PRELUDE, &cpp_name(record).0) {
            Some(name) => names.push(name.to_owned()),
            None if record.is("PredTrait") => {
                let note = format!("not checked: {}", record.text("summary"));
                notes.push(Note::new(Gap::Predicate, note));
            }
            None => names.push(by_name_only(translator, record)),
        }
    }
    remove_repeats(names);
    notes
}

fn apply_native<'a>(translator: &mut Translator<'a>, record: Record<'a>, draft: &mut Draft<'a>) {
    let (name, arguments) = cpp_name(record);
    let values = |keywords: &[&str]| {
        let fields = draft.fields.iter().filter(|field| keywords.contains(&field.keyword));
        fields.map(|field| field.name.clone()).collect::<Vec<_>>()
    };
    draft.names_results |= name == "OpAsmOpInterface";
    match name.as_str() {
        "SameOperandsAndResultType" => equate(&values(&["operand", "result"]), draft),
        "SameTypeOperands" => equate(&values(&["operand"]), draft),
        "HasParent" if let Some(parents) = ops_named(translator, &arguments) => {
            draft.traits.push(format!("Within({parents})"));
        }
        "SingleBlockImplicitTerminator" if let Some(op) = ops_named(translator, &arguments) => {
            draft.rules.push(format!("terminator {op};"));
        }
        _ if let Some(known) = look_up(PRELUDE, &name) => {
            draft.traits.extend((!known.is_empty()).then(|| known.to_owned()));
        }
        _ if let Some((_, values, test)) = UNIFORMITIES.iter().find(|it| it.0 == name) => {
            draft.traits.push(uniformity(translator, &name, values, test));
        }
        _ if !arguments.is_empty() => {
            draft
                .notes
                .push(Note::new(Gap::Trait, format!("the trait `{name}<{arguments}>` is C++.")));
        }
        _ => draft.traits.push(by_name_only(translator, record)),
    }
}

/// A pattern for the ops of these C++ classes, if all are in this dialect.
fn ops_named(translator: &Translator<'_>, classes: &str) -> Option<String> {
    let op = |class: &str| {
        let op = translator.index.class(class, translator.namespace);
        match op.filter(|&op| op.is("Op") && dialect_of(op) == translator.dialect) {
            Some(op) => Some(format!("{}.{}", translator.dialect, op.text("opName"))),
            None => (class == "ModuleOp").then(|| "Module".to_owned()),
        }
    };
    Some(classes.split(',').map(op).collect::<Option<Vec<_>>>()?.join(" | "))
}

fn uniformity(
    translator: &mut Translator<'_>,
    trait_name: &str,
    values: &str,
    test: &str,
) -> String {
    use crate::tree::{Member, Part};
    translator.declare(trait_name, trait_name, |_, name| {
        let message = format!("has the trait `{name}`, but mixes {{type(a)}} and {{type(b)}}");
        let rule = format!(
            "for a in {values} {{ for b in {values} {{ require {test} else \"{message}\"; }} }}"
        );
        Item {
            section: Section::Trait,
            head: format!("trait {name}"),
            members: vec![Member::new(Part::Whole, rule)],
            ..Item::default()
        }
    })
}

/// Declares a trait or an interface that ops can be asked for, and that does nothing.
fn by_name_only<'a>(translator: &mut Translator<'a>, record: Record<'a>) -> String {
    let cpp_name = cpp_name(record).0;
    translator.declare(&format!("trait {cpp_name}"), &cpp_name, |this, name| {
        let mut methods: Vec<_> = record.records("methods").map(|it| it.text("name")).collect();
        remove_repeats(&mut methods);
        let note = match methods.is_empty() {
            true => "what this checks or provides is C++.".to_owned(),
            false => format!("the methods are C++: {}.", methods.join(", ")),
        };
        let mut item = documented(this, record, Section::Trait);
        item.head =
            format!("{} {name}", if record.is("Interface") { "interface" } else { "trait" });
        item.notes.push(Note::new(Gap::Trait, note));
        item
    })
}

fn apply_predicate<'a>(translator: &mut Translator<'a>, record: Record<'a>, draft: &mut Draft<'a>) {
    let names: Vec<_> = record.texts("values").map(str::to_owned).collect();
    if record.is("AllTypesMatch") {
        return equate(&names, draft);
    } else if let Some((_, property)) = MATCHES.iter().find(|(class, _)| record.is(class)) {
        let is_attr = |name| draft.fields.iter().any(|it| it.name == name && !it.is_value());
        let subject = |it: String| if is_attr(it.clone()) { format!("type({it})") } else { it };
        let names: Vec<_> = names.into_iter().map(subject).collect();
        let of = |name: &String| property.replace('_', name);
        let pairs = names.iter().zip(names.iter().skip(1));
        return draft.rules.extend(pairs.map(|(a, b)| format!("require {} == {};", of(a), of(b))));
    } else if record.is("TypesMatchWith") && relate(translator, record, draft).is_some() {
        return;
    } else if record.is("ShapedTypeMatchesElementCountAndTypes")
        && let Some(list) = draft.fields.iter_mut().find(|it| it.name == record.text("elements"))
    {
        let shaped = record.text("shaped");
        list.equals_list = true;
        return list.equals.push(format!("repeat(element({shaped}), product(shape({shaped})))"));
    }
    let Some(predicate) = record.record("predicate") else { return };
    let (pattern, summary) = (combination(translator, predicate), record.text("summary"));
    if !pattern.notes.is_empty() || !pattern.heads.is_empty() {
        let note = format!("not checked: {summary}: `{}`", code(predicate));
        draft.notes.push(Note::new(Gap::Predicate, note));
    } else if !pattern.conditions.is_empty() {
        let message = quote(&format!("failed to verify that {summary}"));
        draft.rules.push(format!("require {} else {message};", join("and", &pattern.conditions)));
    }
}

/// Gives one field the type that `TypesMatchWith` works out from another.
fn relate<'a>(
    translator: &mut Translator<'a>,
    record: Record<'a>,
    draft: &mut Draft<'a>,
) -> Option<()> {
    let comparison = record.record("predicate").map(code)?;
    let is_ranged = comparison.trim_start_matches('(').starts_with("llvm::equal(");
    if !is_ranged && !comparison.contains("std::equal_to<>()") {
        return None;
    }
    let (from, to) = (record.text("lhs"), record.text("rhs"));
    let source = draft.fields.iter().find(|field| field.name == from)?;
    let is_optional = source.arity == Arity::Optional;
    let expected =
        cpp::expression(record.text("transformer"), &format!("type({from})"), translator)?;
    let is_circular = depends_on(&draft.fields, from, to, draft.fields.len());
    let target = draft.fields.iter_mut().find(|field| field.name == to)?;
    if target.is_value() && !is_optional && !is_circular {
        target.equals_list |= target.is_list();
        target.equals.push(expected);
    } else {
        let mut guards = Vec::new();
        guards.extend(is_optional.then(|| format!("has({from}) implies ")));
        guards.extend((target.arity == Arity::Optional).then(|| format!("has({to}) implies ")));
        draft.rules.push(format!("require {}type({to}) == {expected};", guards.concat()));
    }
    Some(())
}

/// Makes the types of the named fields equal to that of the first one that is always there.
fn equate(names: &[String], draft: &mut Draft<'_>) {
    let named = || names.iter().filter_map(|name| draft.fields.iter().find(|it| it.name == *name));
    let rank = |field: &&Field<'_>| {
        (
            field.arity != Arity::Single,
            field.is_value(),
            field.equals.is_empty(),
            field.keyword == "result",
        )
    };
    let Some(anchor) = named().min_by_key(rank) else { return };
    let (name, arity, own) = (anchor.name.clone(), anchor.arity, anchor.kind.pattern.text());
    let expected = format!("type({name})");
    for other in names.iter().filter(|other| **other != name) {
        let is_circular = depends_on(&draft.fields, &name, other, draft.fields.len());
        let Some(field) = draft.fields.iter_mut().find(|field| field.name == *other) else {
            continue;
        };
        if field.equals.contains(&expected) {
            continue;
        } else if !field.is_value() || is_circular || arity == Arity::Optional {
            let guard = if arity == Arity::Optional {
                format!("has({name}) implies ")
            } else {
                String::new()
            };
            draft.rules.push(format!("require {guard}type({other}) == {expected};"));
            continue;
        }
        field.equals.push(expected.clone());
        field.equals_list |= arity != Arity::Single;
        if field.kind.pattern.text() == own && !field.equals_list {
            field.kind.pattern = Default::default();
        }
    }
}

/// Whether the type of the field `from` is worked out from that of `on`, in at most `steps` steps.
fn depends_on(fields: &[Field<'_>], from: &str, on: &str, steps: usize) -> bool {
    let mut reached = vec![from];
    for _ in 0..steps {
        let sources = fields.iter().filter(|source| {
            let mention = format!("type({})", source.name);
            let users = fields.iter().filter(|field| reached.contains(&field.name.as_str()));
            !reached.contains(&source.name.as_str())
                && users.flat_map(|field| &field.equals).any(|it| it.contains(&mention))
        });
        let sources: Vec<_> = sources.map(|field| field.name.as_str()).collect();
        if sources.is_empty() {
            break;
        }
        reached.extend(sources);
    }
    reached.contains(&on)
}

fn add_effect(effect: Record<'_>, target: &str, rules: &mut Vec<String>, notes: &mut Vec<Note>) {
    match look_up(EFFECTS, &plain_name(effect.text("effect"))) {
        Some(verb) => rules.push(format!("effect {verb}{target};")),
        None => notes
            .push(Note::new(Gap::Trait, format!("the effect `{}` is C++.", effect.text("effect")))),
    }
}

fn flatten(record: Record<'_>) -> Vec<Record<'_>> {
    match record.is("TraitList") {
        true => record.records("traits").flat_map(flatten).collect(),
        false => vec![record],
    }
}

/// The C++ name of a trait without its namespace, and its template arguments.
fn cpp_name(record: Record<'_>) -> (String, String) {
    let spelt = [record.text("cppInterfaceName"), record.text("trait"), record.name];
    let spelt = plain_name(spelt.into_iter().find(|it| !it.is_empty()).unwrap_or(""));
    let (path, arguments) = spelt.split_once('<').unwrap_or((&spelt, ""));
    let name = path.trim_end_matches("::Trait").rsplit("::").next().unwrap_or(path);
    (name.to_owned(), arguments.rsplit_once('>').map_or("", |(inner, _)| inner).to_owned())
}

fn remove_repeats<T: Clone + Eq + std::hash::Hash>(items: &mut Vec<T>) {
    let mut seen = std::collections::HashSet::new();
    items.retain(|item| seen.insert(item.clone()));
}
