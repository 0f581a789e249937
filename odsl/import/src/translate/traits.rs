//! Traits: as the prelude's, as relations between fields, as rules, or by name only.

use super::Translator;
use super::field::{Arity, Field};
use super::index::dialect_of;
use super::op::Draft;
use super::open::{assumed, open_expression, open_trait, waits_for};
use super::pattern::{code, combination};
use crate::cpp::Given;
use crate::cpp::idioms::look_up;
use crate::cpp::tokens::{items, plain_name, tokens};
use crate::gap::Gap;
use crate::precedence::join;
use crate::records::Record;
use crate::tree::{Note, quote};

/// C++ traits that the prelude has.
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
    ("AffineScope", "AffineScope"),
    ("AlwaysSpeculatableImplTrait", "Speculatable"),
    ("RecursivelySpeculatableImplTrait", "Speculatable"),
];

/// MLIR's traits that the library `ods` has, under the same names.
const LIBRARY: &str = "Elementwise IsIdempotent IsInvolution OperandsAreFloatLike \
    OperandsAreSignlessIntegerLike ResultsAreBoolLike ResultsAreFloatLike \
    ResultsAreSignlessIntegerLike ResultsBroadcastableShape SameOperandsAndResultElementType \
    SameOperandsAndResultRank SameOperandsAndResultShape SameOperandsElementType SameOperandsShape";

/// MLIR's traits and interfaces that need none in odsl, or that only its own passes ask for.
const NEEDLESS: &str = "ArgAndResultAttrsOpInterface AttrSizedOperandSegments AttrSizedResultSegments \
    BytecodeOpInterface CallableOpInterface ConditionallySpeculatable FunctionOpInterface \
    InferIntRangeInterface InferShapedTypeOpAdaptor InferShapedTypeOpInterface InferTensorType \
    InferTypeOpAdaptor InferTypeOpInterface MemRefsNormalizable MemoryEffectOpInterface OpAsmAttrInterface \
    OpAsmOpInterface OpAsmTypeInterface RegionKindInterface ReifyRankedShapedTypeOpInterface ReturnLike \
    Scalarizable Tensorizable TypedAttr Vectorizable";

/// MLIR's interfaces through which an op is verified in C++.
const VERIFYING: &str = "CastOpInterface SymbolUserOpInterface";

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
    draft.cpp_traits = traits.iter().map(|&it| cpp_name(it).0).collect();
    let is_effect_free =
        |it: &Record<'_>| it.is("MemoryEffects") && it.records("effects").count() == 0;
    if traits.iter().any(is_effect_free) {
        let is_pure = traits.iter().any(|&it| cpp_name(it).0 == "AlwaysSpeculatableImplTrait");
        draft.traits.push(if is_pure { "Pure" } else { "NoMemoryEffect" }.to_owned());
        traits.retain(|&it| cpp_name(it).0 != "AlwaysSpeculatableImplTrait");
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
        let cpp_name = cpp_name(record).0;
        match look_up(PRELUDE, &cpp_name) {
            Some(name) => names.push(name.to_owned()),
            None if is_listed(NEEDLESS, &cpp_name) => {}
            None if record.is("PredTrait") => {
                let note = format!("not checked: {}", record.text("summary"));
                notes.push(Note::new(Gap::Predicate, note));
            }
            None => names.push(open_trait(translator, record, &cpp_name)),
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
    match name.as_str() {
        "SameOperandsAndResultType" => equate(&values(&["operand", "result"]), draft),
        "SameTypeOperands" => equate(&values(&["operand"]), draft),
        "HasParent" if let Some(parents) = ops_named(translator, &arguments) => {
            draft.traits.push(format!("Within({parents})"));
        }
        "SingleBlockImplicitTerminator" if let Some(op) = ops_named(translator, &arguments) => {
            draft.rules.push(format!("terminator {op};"));
        }
        _ if let Some(known) = look_up(PRELUDE, &name) => draft.traits.push(known.to_owned()),
        _ if is_listed(NEEDLESS, &name) => {}
        _ if is_listed(VERIFYING, &name) => {
            draft.notes.push(Note::new(Gap::Verifier, format!("what `{name}` checks is C++.")));
        }
        _ if is_listed(LIBRARY, &name) => {
            translator.import("ods");
            draft.traits.push(format!("ods.{name}"));
        }
        _ if !arguments.is_empty() => {
            draft
                .notes
                .push(Note::new(Gap::Trait, format!("the trait `{name}<{arguments}>` is C++.")));
        }
        _ => draft.traits.push(open_trait(translator, record, &name)),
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

fn is_listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|it| it == name)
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
    } else if record.is("AllMatchSameOperatorTrait")
        && compare_all(translator, record, draft).is_some()
        || record.is("TypesMatchWith") && relate(translator, record, draft).is_some()
    {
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

/// Requires that a C++ expression gives the same for each of several fields.
fn compare_all<'a>(
    translator: &mut Translator<'a>,
    record: Record<'a>,
    draft: &mut Draft<'a>,
) -> Option<()> {
    let code = record.record("predicate").map(code)?;
    let (_, listed) = code.split_once('{')?;
    let tokens = tokens(listed.rsplit_once('}')?.0);
    let given = Given::default();
    let values =
        items(&tokens).into_iter().map(|it| open_expression(translator, &it.join(" "), given));
    let values: Vec<_> = values.collect::<Option<_>>()?;
    let tests: Vec<_> = values.windows(2).map(|pair| pair.join(" == ")).collect();
    let condition = assumed(translator, join("and", Some(&tests).filter(|it| !it.is_empty())?));
    let message = quote(&format!("failed to verify that {}", record.text("summary")));
    draft.rules.push(format!("require {condition} else {message};"));
    Some(())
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
    let given = Given { subject: &format!("type({from})"), ..Given::default() };
    let expected = open_expression(translator, record.text("transformer"), given)?;
    let is_open = !waits_for(translator, &expected).is_empty();
    let is_circular = depends_on(&draft.fields, from, to, draft.fields.len());
    let target = draft.fields.iter_mut().find(|field| field.name == to)?;
    if target.is_value() && !is_optional && !is_circular && !is_open {
        target.equals_list |= target.is_list();
        target.equals.push(expected);
    } else {
        let mut guards = Vec::new();
        guards.extend(is_optional.then(|| format!("has({from}) implies ")));
        guards.extend((target.arity == Arity::Optional).then(|| format!("has({to}) implies ")));
        target.derived = (is_open && !is_optional).then(|| expected.clone());
        let condition = assumed(translator, format!("{}type({to}) == {expected}", guards.concat()));
        let message = quote(&format!("failed to verify that {}", record.text("summary")));
        draft.rules.push(format!("require {condition} else {message};"));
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
