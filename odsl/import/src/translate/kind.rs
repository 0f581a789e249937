//! Constraints on attributes and properties, as kinds with conditions.

use super::enums::enumeration;
use super::parametric::parametric;
use super::pattern::{
    Pattern, code, combination, compact_code, conjuncts, either, predicate_pattern,
};
use super::{Translator, enums};
use crate::cpp;
use crate::cpp::idioms::{CLASSES, SCALARS, look_up};
use crate::cpp::tokens::plain_name;
use crate::gap::Gap;
use crate::precedence::{Level, at_least};
use crate::records::Record;
use crate::tree::Note;

#[derive(Clone, Default)]
pub(super) struct Kind<'a> {
    pub(super) pattern: Pattern,
    /// The enum that its values are of.
    pub(super) enumeration: Option<Record<'a>>,
    /// A format cannot print it as ODS does, because that takes C++.
    pub(super) is_unprintable: bool,
    /// A string that formats write as `@name`.
    pub(super) is_symbol_name: bool,
    /// The type of an attribute, which is written after it.
    pub(super) is_self_type: bool,
}

impl Kind<'_> {
    pub(super) fn of(text: impl Into<String>) -> Self {
        Kind { pattern: Pattern::of(text), ..Kind::default() }
    }

    /// Whether its values are attributes of no one form.
    pub(super) fn is_any_attr(&self) -> bool {
        let is_wide = |head: &String| {
            matches!(head.as_str(), "attr" | "Elements" | "TypedAttr") || head.contains(" | ")
        };
        self.pattern.heads.first().is_some_and(is_wide)
    }

    fn with(mut self, condition: String) -> Self {
        self.pattern.conditions.push(condition);
        self
    }
}

pub(super) fn attr_kind<'a>(translator: &mut Translator<'a>, record: Record<'a>) -> Kind<'a> {
    if record.name == "SymbolNameAttr" {
        return Kind { is_symbol_name: true, ..Kind::of("str") };
    }
    let checks = record.record("predicate").map(conjuncts).unwrap_or_default();
    if let Some(base) = record.record("baseAttr").filter(|_| !is_enum(record)) {
        let inherited = base.record("predicate").map(conjuncts).unwrap_or_default();
        let inherited: Vec<_> = inherited.into_iter().map(code).collect();
        let mut kind = attr_kind(translator, base);
        let added = checks.iter().filter(|&&it| !inherited.contains(&code(it)));
        added.for_each(|&check| confine(translator, &mut kind, check));
        return kind;
    }
    if is_enum(record) {
        return enum_kind(translator, record);
    }
    if record.is("AnyAttrOf") {
        let choices: Vec<_> = record.records("allowedAttributes").collect();
        if !choices.is_empty() && choices.iter().all(|choice| !choice.is("AnyAttrOf")) {
            let choices: Vec<_> =
                choices.iter().map(|&it| attr_kind(translator, it).pattern).collect();
            return Kind { pattern: either(&choices), ..Kind::default() };
        }
    }

    let class = plain_name(record.text("storageType"));
    let exact = typed_kind(translator, record, &class, &checks);
    let is_exact = exact.is_some();
    let Some(mut kind) = exact.or_else(|| class_kind(translator, &class)) else {
        let mut kind = Kind::of("attr");
        checks.iter().for_each(|&check| confine(translator, &mut kind, check));
        return kind;
    };
    for check in checks {
        let code = compact_code(check);
        let is_about_contents =
            !check.is("CPred") || code.starts_with("isa<") || code.contains(".getType().");
        let is_implied =
            code.starts_with(&format!("isa<{class}>")) || is_exact && is_about_contents;
        if !is_implied {
            confine(translator, &mut kind, check);
        }
    }
    kind
}

/// The kind of a class that says more than its name: the type of a number, or of a list's items.
fn typed_kind<'a>(
    translator: &mut Translator<'a>,
    record: Record<'a>,
    class: &str,
    checks: &[Record<'a>],
) -> Option<Kind<'a>> {
    match class {
        "IntegerAttr" | "FloatAttr" => {
            let builder = record.record("valueType")?.text("builderCall");
            cpp::expression(builder, "it", translator).map(Kind::of)
        }
        "DenseIntElementsAttr" => {
            let codes: Vec<_> = checks.iter().map(|&check| compact_code(check)).collect();
            let number = |before: &str, after: &str| {
                let digits = codes.iter().find_map(|it| it.split_once(before)?.1.split_once(after));
                digits?.0.parse::<u32>().ok()
            };
            let width = number(".getElementType().isSignlessInteger(", ")")?;
            let length = number(".getShape()==ArrayRef<int64_t>({", "})")?;
            Some(Kind::of(format!("dense<i{width}>")).with(format!("len(it) == {length}")))
        }
        "ArrayAttr" => {
            let item = attr_kind(translator, record.record("elementAttr")?).pattern;
            let heads = vec![format!("[{}]", item.text())];
            let mut pattern = item;
            (pattern.heads, pattern.conditions) = (heads, Vec::new());
            Some(Kind { pattern, ..Kind::default() })
        }
        "TypeAttr" => {
            let mut held = Pattern::default();
            for check in checks.iter().skip(1) {
                held = held.and(match check.records("children").next() {
                    Some(inner) if check.is("SubstLeaves") => predicate_pattern(translator, inner),
                    _ => held_class(translator, *check),
                });
            }
            let text = format!("type<{}>", at_least(Level::Either, &held.text()));
            let head = if held.is_any() { "type".to_owned() } else { text };
            (held.heads, held.conditions) = (vec![head], Vec::new());
            Some(Kind { pattern: held, ..Kind::default() })
        }
        _ => None,
    }
}

/// The check that a `TypeAttr` holds a type of some class.
fn held_class<'a>(translator: &mut Translator<'a>, check: Record<'a>) -> Pattern {
    let code = compact_code(check);
    let class = code.strip_prefix("isa<").and_then(|rest| rest.split_once('>'));
    let pattern = class.and_then(|(class, _)| cpp::Names::class(translator, class));
    pattern.map_or_else(|| Pattern::unknown(&super::pattern::code(check)), Pattern::of)
}

/// The kind of the attributes of a C++ class.
pub(super) fn class_kind<'a>(translator: &mut Translator<'a>, class: &str) -> Option<Kind<'a>> {
    if let Some(kind) = look_up(CLASSES, class).filter(|_| class.ends_with("Attr")) {
        return Some(match kind.split_once(" where ") {
            Some((head, condition)) => Kind::of(head).with(condition.to_owned()),
            None => Kind::of(kind),
        });
    }
    let record =
        translator.index.class(class, translator.namespace).filter(|it| it.is("AttrDef"))?;
    Some(match parametric(translator, record) {
        Some(name) => Kind { enumeration: wrapped_enum(translator, record), ..Kind::of(name) },
        None => {
            let mut kind = Kind { is_unprintable: true, ..Kind::of("attr") };
            let note = format!("not checked: that this is a `{class}`");
            kind.pattern.notes.push(Note::new(Gap::Predicate, note));
            kind
        }
    })
}

fn wrapped_enum<'a>(translator: &Translator<'a>, attribute: Record<'a>) -> Option<Record<'a>> {
    let [only] = attribute.arguments("parameters").collect::<Vec<_>>()[..] else { return None };
    let class = only.record.map_or(only.text, |param| param.text("cppType"));
    translator.index.class(class, super::index::namespace_of(attribute)).filter(|&it| is_enum(it))
}

pub(super) fn enum_kind<'a>(translator: &mut Translator<'a>, record: Record<'a>) -> Kind<'a> {
    match enumeration(translator, record) {
        Some(name) => Kind { enumeration: Some(record), ..Kind::of(name) },
        None => {
            let storage = format!("i{}", record.int("bitwidth").unwrap_or(32));
            Kind { is_unprintable: true, ..Kind::of(storage) }
        }
    }
}

fn confine<'a>(translator: &mut Translator<'a>, kind: &mut Kind<'a>, check: Record<'a>) {
    let mut more = combination(translator, check);
    if kind.pattern.heads == ["attr"] && !more.heads.is_empty() {
        kind.pattern.heads.clear();
    } else if !more.heads.is_empty() {
        more = Pattern::unknown(&code(check));
    }
    kind.pattern = std::mem::take(&mut kind.pattern).and(more);
}

/// A property is kept in an attribute.
pub(super) fn property_kind<'a>(translator: &mut Translator<'a>, record: Record<'a>) -> Kind<'a> {
    let class = plain_name(record.text("interfaceType"));
    let mut kind = match look_up(SCALARS, &class) {
        _ if record.name == "UnitProp" => return Kind::of("unit"),
        Some(scalar) => Kind::of(scalar.trim_start_matches('u')),
        None => {
            let mut kind = Kind { is_unprintable: true, ..Kind::of("attr") };
            let note = format!("not checked: that this property is a `{class}`");
            kind.pattern.notes.push(Note::new(Gap::Predicate, note));
            return kind;
        }
    };
    let checks = record.record("predicate").map(conjuncts).unwrap_or_default();
    checks.into_iter().for_each(|check| confine(translator, &mut kind, check));
    kind
}

/// A C++ value of this kind.
pub(super) fn value<'a>(
    translator: &mut Translator<'a>,
    kind: &Kind<'a>,
    code: &str,
) -> Option<String> {
    if let Some(enumeration) = kind.enumeration {
        return enums::value(enumeration, code);
    }
    let head = kind.pattern.heads.first()?.as_str();
    let is_zero = code == "{}" || code.ends_with("()") && !code.contains('.');
    let is_number = SCALARS.iter().any(|(_, scalar)| *scalar == head) && head != "str";
    match head {
        "bool" if is_zero || code == "0" => Some("false".to_owned()),
        "bool" if code == "1" => Some("true".to_owned()),
        _ if is_zero && is_number => Some("0".to_owned()),
        _ if is_zero && (head.starts_with('[') || head.starts_with("array<")) => {
            Some("[]".to_owned())
        }
        "dictionary" if is_zero => Some("NO_ATTRIBUTES".to_owned()),
        "str" if is_zero => Some("\"\"".to_owned()),
        _ => cpp::expression(code, "it", translator),
    }
}

pub(super) fn is_enum(record: Record<'_>) -> bool {
    record.is("EnumInfo") || record.is("EnumAttrInfo")
}
