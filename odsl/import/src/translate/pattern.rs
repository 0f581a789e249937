//! Predicates and constraints, as patterns. What is not understood makes a pattern wider.

use super::Translator;
use super::names::{without_prefix, word};
use super::open::{assumed, open_expression, open_function, waits_for};
use crate::cpp::tokens::tokens;
use crate::cpp::{self, Given, negate};
use crate::gap::Gap;
use crate::precedence::{Level, at_least, join, level};
use crate::records::Record;
use crate::tree::{Item, Note, Part, Section, is_word, quote};

/// Patterns of the prelude that say in one what a container holds.
const CONTAINERS: [(&str, &str, &str); 5] = [
    ("Vector", "VectorOf(", ")"),
    ("Tensor", "TensorOf(", ")"),
    ("MemRef", "MemRefOf(", ")"),
    ("RankedTensor", "tensor<.. x ", ">"),
    ("RankedMemRef", "memref<.. x ", ">"),
];

/// Matches what matches all of `heads`, and meets all of `conditions` as `it`.
#[derive(Clone, Default)]
pub(super) struct Pattern {
    pub(super) heads: Vec<String>,
    pub(super) conditions: Vec<String>,
    /// What it ought to check too.
    pub(super) notes: Vec<Note>,
    /// Also set when a named constraint in it has notes, or something in it is open.
    pub(super) is_widened: bool,
    /// Set if it matches anything for that reason, to the open functions that would change this.
    hole: Option<Vec<String>>,
    /// It matches one type, which a parser need not be told.
    pub(super) is_exact: bool,
    /// Set for a named constraint that matches only one type of a dialect.
    names_type: bool,
}

impl Pattern {
    pub(super) fn of(head: impl Into<String>) -> Self {
        Pattern { heads: vec![head.into()], ..Pattern::default() }
    }

    pub(super) fn unknown(code: &str) -> Self {
        let note = Note::new(Gap::Predicate, format!("not checked: `{}`", code.trim()));
        Pattern {
            notes: vec![note],
            is_widened: true,
            hole: Some(Vec::new()),
            ..Pattern::default()
        }
    }

    fn meeting(condition: String) -> Self {
        match condition.strip_prefix("it is ") {
            _ if condition == "true" => Pattern::default(),
            Some(head)
                if level(head) == Level::Atom
                    && let Some((head, condition)) = guarded(head) =>
            {
                let heads = (head != "_").then(|| head.to_owned()).into_iter().collect();
                Pattern { heads, conditions: vec![condition.to_owned()], ..Pattern::default() }
            }
            Some(head) if level(head) > Level::Comparison => Pattern::of(head),
            _ => Pattern { conditions: vec![condition], ..Pattern::default() },
        }
    }

    pub(super) fn is_any(&self) -> bool {
        self.heads.iter().all(|head| head == "Any") && self.conditions.is_empty()
    }

    pub(super) fn and(mut self, other: Pattern) -> Self {
        self.hole = match (self.is_open(), other.is_open()) {
            (true, true) => {
                [self.hole, other.hole].into_iter().flatten().reduce(|a, b| [a, b].concat())
            }
            _ => None,
        };
        extend_distinct(&mut self.heads, other.heads);
        extend_distinct(&mut self.conditions, other.conditions);
        extend_distinct(&mut self.notes, other.notes);
        self.is_widened |= other.is_widened;
        self.names_type |= other.names_type;
        self
    }

    /// Whether it matches only one type of a dialect, which odsl would print without its name.
    pub(super) fn names_type(&self) -> bool {
        let is_type = |head: &String| {
            (head.starts_with('!') || head.starts_with("quant.Per")) && level(head) > Level::Either
        };
        self.names_type || self.heads.iter().any(is_type)
    }

    /// Whether it matches anything, at least without an overlay.
    fn is_open(&self) -> bool {
        self.hole.is_some() || self.is_any()
    }

    /// Only what it has to say about what is not checked.
    fn remarks(&self) -> Self {
        Pattern { notes: self.notes.clone(), is_widened: self.is_widened, ..Pattern::default() }
    }

    pub(super) fn text(&self) -> String {
        let (mut heads, mut conditions) = (self.heads.clone(), self.conditions.clone());
        heads.retain(|head| head != "Any");
        for (container, open, close) in CONTAINERS {
            let element = |condition: &String| {
                let element = condition.strip_prefix("element(it) is ")?;
                (level(element) > Level::Comparison).then(|| element.to_owned())
            };
            if let Some(head) = heads.iter_mut().find(|head| *head == container)
                && let Some((position, element)) =
                    conditions.iter().enumerate().find_map(|(at, it)| Some((at, element(it)?)))
            {
                *head = format!("{open}{element}{close}");
                conditions.remove(position);
            }
        }
        let head = if heads.is_empty() { "Any".to_owned() } else { join("&", &heads) };
        match conditions.is_empty() {
            true => head,
            false if heads.is_empty() => format!("_ where {}", join("and", &conditions)),
            false => {
                format!("{} where {}", at_least(Level::Either, &head), join("and", &conditions))
            }
        }
    }
}

/// The two halves of `(Name where condition)`.
fn guarded(pattern: &str) -> Option<(&str, &str)> {
    let halves = pattern.strip_prefix('(')?.strip_suffix(')')?.split_once(" where ");
    halves.filter(|(head, _)| is_word(head))
}

fn extend_distinct<T: PartialEq>(items: &mut Vec<T>, more: Vec<T>) {
    for item in more {
        if !items.contains(&item) {
            items.push(item);
        }
    }
}

/// A constraint on types. One that has a name in the dialect keeps it.
pub(super) fn type_constraint<'a>(translator: &mut Translator<'a>, record: Record<'a>) -> Pattern {
    let pattern = expanded(translator, record);
    let text = pattern.text();
    let is_standard =
        ["Common", "Builtin", "OpBase"].iter().any(|it| record.place().0.starts_with(it));
    let needs_no_name = is_standard && level(&text) == Level::Atom && pattern.notes.is_empty();
    if record.is_anonymous() || needs_no_name || record.is("TypeDef") && !text.contains(' ') {
        return pattern;
    }
    let refusal = translator.refusal(record, &Part::Whole);
    let is_widened = pattern.is_widened || refusal.is_some();
    let hole = pattern.hole.clone();
    let (is_exact, names_type) = (pattern.is_exact, pattern.names_type());
    let name = translator.declare(record.name, record.name, |name| {
        let mut item = Item {
            record: record.name.to_owned(),
            section: Section::Constraint,
            head: format!("constraint {name} = {text}"),
            notes: pattern.notes,
            ..Item::default()
        };
        if let Some(why) = refusal {
            item.head = format!("constraint {name} = Any");
            item.notes.push(Note::new(Gap::Predicate, format!("not checked: `{text}`: {why}")));
        } else if !record.text("summary").is_empty() {
            item.head += &format!(" called {}", quote(record.text("summary")));
        }
        item
    });
    Pattern { is_widened, hole, is_exact, names_type, ..Pattern::of(name) }
}

fn expanded<'a>(translator: &mut Translator<'a>, record: Record<'a>) -> Pattern {
    let pattern =
        record.record("predicate").map(|it| combination(translator, it)).unwrap_or_default();
    // ODS parses a type that it can build as just that type.
    let built = cpp::expression(record.text("builderCall"), "it", translator);
    let has_choices = record.record("predicate").is_some_and(|predicate| predicate.is("Or"));
    let built = built.filter(|it| !has_choices && waits_for(translator, it).is_empty());
    match built {
        Some(built) => Pattern { is_exact: true, ..Pattern::of(built) },
        None if is_unread(&pattern) && !record.is_anonymous() => by_name(translator, record),
        None => pattern,
    }
}

/// Whether nothing at all could be made of it.
fn is_unread(pattern: &Pattern) -> bool {
    pattern.is_any() && pattern.notes.iter().any(|note| note.gap == Gap::Predicate)
}

/// Leaves the whole of a named predicate or constraint to an open function.
fn by_name<'a>(translator: &mut Translator<'a>, record: Record<'a>) -> Pattern {
    let name = word(without_prefix(record.name));
    let is_question = ["Is", "Has"].iter().any(|start| name.starts_with(start));
    let function =
        open_function(translator, &if is_question { name } else { format!("is{name}") }, 1);
    condition(translator, format!("{function}(it)"))
}

/// What meets `text`, which may need something open.
fn condition(translator: &mut Translator<'_>, text: String) -> Pattern {
    match waits_for(translator, &text) {
        names if names.is_empty() => Pattern::meeting(text),
        names => Pattern {
            is_widened: true,
            hole: Some(names),
            ..Pattern::meeting(assumed(translator, text))
        },
    }
}

/// A predicate by its C++ alone.
fn from_code<'a>(translator: &mut Translator<'a>, predicate: Record<'a>) -> Pattern {
    let code = code(predicate);
    match open_expression(translator, &code, Given { subject: "it", ..Given::default() }) {
        Some(text) => condition(translator, text),
        None if !predicate.is_anonymous() && code.contains("$_self") => {
            by_name(translator, predicate)
        }
        None => Pattern::unknown(&code),
    }
}

pub(super) fn predicate_pattern<'a>(
    translator: &mut Translator<'a>,
    predicate: Record<'a>,
) -> Pattern {
    match translator.index.constraint_with(predicate) {
        Some(constraint) if !predicate.is("CPred") || constraint.name.contains('_') => {
            let plain = combination(translator, predicate);
            let is_short = !plain.text().contains(' ') && plain.notes.is_empty();
            if is_short { plain } else { type_constraint(translator, constraint) }
        }
        _ => combination(translator, predicate),
    }
}

pub(super) fn combination<'a>(translator: &mut Translator<'a>, predicate: Record<'a>) -> Pattern {
    let children: Vec<_> = predicate.records("children").collect();
    match (predicate.record("kind").map_or("", |kind| kind.name), children.as_slice()) {
        ("PredCombinerAnd", _) => children
            .iter()
            .fold(Pattern::default(), |all, &child| all.and(predicate_pattern(translator, child))),
        ("PredCombinerOr", _) => {
            let choices: Vec<_> =
                children.iter().map(|&child| predicate_pattern(translator, child)).collect();
            either(&choices)
        }
        ("PredCombinerNot", &[child]) => match predicate_pattern(translator, child) {
            // The opposite of too wide a pattern would be too narrow.
            inner if inner.is_widened => from_code(translator, predicate),
            inner if inner.heads.is_empty() && !inner.is_any() => {
                Pattern::meeting(negate(&join("and", &inner.conditions)))
            }
            inner => Pattern::of(format!("not {}", at_least(Level::Atom, &inner.text()))),
        },
        ("PredCombinerSubstLeaves", &[child]) if predicate.text("pattern") == "$_self" => {
            applied(translator, predicate, child, predicate.text("replacement"))
        }
        // A lambda that is called at once.
        // `NestedTupleOf`
        ("PredCombinerConcat", &[child])
            if predicate.text("prefix").contains("getFlattenedTypes(")
                && let Some(inner) = child.records("children").next() =>
        {
            translator.import("ods");
            let leaf = predicate_pattern(translator, inner);
            let items = format!("ods.tuple_leaves(it) is [{}]", leaf.text());
            leaf.remarks().and(Pattern::meeting(items))
        }
        ("PredCombinerConcat", &[child]) if predicate.text("prefix").starts_with("[](") => {
            match (child.records("children").next(), predicate.text("suffix").split_once('}')) {
                (Some(inner), Some((_, argument))) if child.is("SubstLeaves") => {
                    applied(translator, predicate, inner, argument)
                }
                _ => Pattern::unknown(&code(predicate)),
            }
        }
        _ => from_code(translator, predicate),
    }
}

/// `inner`, said of the C++ expression `subject`.
fn applied<'a>(
    translator: &mut Translator<'a>,
    whole: Record<'a>,
    inner: Record<'a>,
    subject: &str,
) -> Pattern {
    let given = Given { subject: "it", ..Given::default() };
    let Some(subject) = open_expression(translator, subject, given) else {
        return from_code(translator, whole);
    };
    match predicate_pattern(translator, inner) {
        inner if inner.is_any() => inner.remarks(),
        inner => {
            let text = format!("{subject} is {}", at_least(Level::Either, &inner.text()));
            // What is open in the inner pattern has been assumed there.
            let waits = !waits_for(translator, &subject).is_empty();
            inner.remarks().and(if waits {
                condition(translator, text)
            } else {
                Pattern::meeting(text)
            })
        }
    }
}

/// One alternative that matches anything makes the others pointless, which gets a note.
pub(super) fn either(choices: &[Pattern]) -> Pattern {
    let mut pattern = any_of(choices);
    let holes = choices.iter().filter_map(|choice| choice.hole.clone());
    pattern.hole = holes.reduce(|all, more| [all, more].concat());
    if let Some(mut until) = pattern.hole.clone().filter(|_| !choices.iter().all(Pattern::is_open))
    {
        until.sort();
        until.dedup();
        let text = match until.is_empty() {
            true => "one alternative is not checked, so this admits everything.".to_owned(),
            false => format!("this admits everything until `{}` is supplied.", until.join("`, `")),
        };
        pattern.notes.push(Note { until, ..Note::new(Gap::Hole, text) });
    }
    pattern
}

fn any_of(choices: &[Pattern]) -> Pattern {
    let remarks = choices.iter().map(Pattern::remarks).fold(Pattern::default(), Pattern::and);
    let mut texts = Vec::new();
    match choices {
        [] => Pattern::meeting("false".to_owned()),
        [only] => only.clone(),
        _ if choices.iter().any(Pattern::is_any) => remarks,
        _ if choices.iter().all(|choice| choice.heads.is_empty()) => {
            extend_distinct(
                &mut texts,
                choices.iter().map(|it| join("and", &it.conditions)).collect(),
            );
            remarks.and(Pattern::meeting(join("or", &texts)))
        }
        _ => {
            extend_distinct(&mut texts, choices.iter().map(Pattern::text).collect());
            remarks.and(Pattern::of(join("|", &texts)))
        }
    }
}

/// The C++ that a predicate stands for, cut short if it is long.
pub(super) fn code(predicate: Record<'_>) -> String {
    const MAX_LENGTH: usize = 4_000;
    let children: Vec<_> = predicate.records("children").map(code).collect();
    let mut code = match predicate.record("kind").map_or("", |kind| kind.name) {
        "PredCombinerAnd" => format!("({})", children.join(" && ")),
        "PredCombinerOr" => format!("({})", children.join(" || ")),
        "PredCombinerNot" => format!("!{}", children.concat()),
        "PredCombinerSubstLeaves" => {
            children.concat().replace(predicate.text("pattern"), predicate.text("replacement"))
        }
        "PredCombinerConcat" => {
            format!(
                "{} {}{}",
                predicate.text("prefix"),
                children.concat(),
                predicate.text("suffix")
            )
        }
        _ => predicate.text("predExpr").replace("::mlir::", "").replace("::llvm::", ""),
    };
    if code.len() > MAX_LENGTH {
        code.replace_range(code.floor_char_boundary(MAX_LENGTH).., " ...");
    }
    code
}

/// The predicates that must all hold for this one to.
pub(super) fn conjuncts(predicate: Record<'_>) -> Vec<Record<'_>> {
    match predicate.is("And") {
        true => predicate.records("children").flat_map(conjuncts).collect(),
        false => vec![predicate],
    }
}

/// The C++ of a predicate without spaces and outer parentheses, for comparing.
pub(super) fn compact_code(predicate: Record<'_>) -> String {
    tokens(&code(predicate)).concat().trim_start_matches('(').to_owned()
}
