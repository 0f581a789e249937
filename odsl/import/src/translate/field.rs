//! The fields of ops, and the parameters of types and attributes.

use super::Translator;
use super::docs::brief;
use super::kind::{Kind, attr_kind, property_kind, value};
use super::names::word;
use super::pattern::{Pattern, combination, type_constraint};
use crate::cpp::tokens::plain_name;
use crate::gap::Gap;
use crate::precedence::{Level, at_least, join};
use crate::records::Record;
use crate::tree::{Member, Note, Part};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arity<'a> {
    Single,
    Optional,
    Variadic,
    /// With the attribute that holds the lengths.
    Nested(&'a str),
}

pub(super) struct Field<'a> {
    /// `operand`, `attr` and so on.
    pub(super) keyword: &'static str,
    pub(super) name: String,
    pub(super) arity: Arity<'a>,
    pub(super) summary: &'a str,
    pub(super) kind: Kind<'a>,
    pub(super) default: Option<String>,
    /// Expressions over other fields that its type equals.
    pub(super) equals: Vec<String>,
    /// Whether `equals` gives the types of a whole list, and not that of each item.
    pub(super) equals_list: bool,
    pub(super) effects: Vec<Record<'a>>,
    /// ODS writes its type in full, since it does not know the class of that.
    pub(super) is_qualified: bool,
    /// Its type, as an expression that needs something open. Only a format that must uses it.
    pub(super) derived: Option<String>,
    /// The directive that reads and prints it, if it is a parameter with a parser of its own.
    pub(super) directive: Option<String>,
}

impl<'a> Field<'a> {
    pub(super) fn new(keyword: &'static str, name: &str, kind: Kind<'a>) -> Self {
        Field {
            keyword,
            name: word(name),
            arity: Arity::Single,
            summary: "",
            kind,
            default: None,
            equals: Vec::new(),
            equals_list: false,
            effects: Vec::new(),
            is_qualified: false,
            derived: None,
            directive: None,
        }
    }

    pub(super) fn is_value(&self) -> bool {
        matches!(self.keyword, "operand" | "result")
    }

    pub(super) fn is_list(&self) -> bool {
        matches!(self.arity, Arity::Variadic | Arity::Nested(_))
    }

    fn note(&mut self, gap: Gap, text: String) {
        self.kind.pattern.notes.push(Note::new(gap, text));
    }
}

pub(super) fn op_fields<'a>(translator: &mut Translator<'a>, op: Record<'a>) -> Vec<Field<'a>> {
    let mut fields: Vec<Field<'a>> = Vec::new();
    for (list, keyword) in [
        ("arguments", "operand"),
        ("results", "result"),
        ("regions", "region"),
        ("successors", "successor"),
    ] {
        let is_alone = op.arguments(list).count() == 1;
        for (position, argument) in op.arguments(list).enumerate() {
            let Some(declared) = argument.record else { continue };
            let is_free = is_alone && fields.iter().all(|field| field.name != keyword);
            let unnamed = if is_free { keyword.to_owned() } else { format!("{keyword}{position}") };
            let constraint = declared.record("constraint").filter(|_| declared.is("OpVariable"));
            let name = argument.name.unwrap_or(&unnamed);
            let mut field = op_field(translator, keyword, name, constraint.unwrap_or(declared));
            if constraint.is_some() {
                field.summary = declared.text("summary");
                field.effects = declared.records("decorators").collect();
            }
            fields.push(field);
        }
    }
    // A list of lists declares the attribute that holds its lengths.
    let arities: Vec<_> = fields.iter().map(|field| field.arity).collect();
    fields.retain(|field| !arities.contains(&Arity::Nested(&field.name)));
    fields
}

fn op_field<'a>(
    translator: &mut Translator<'a>,
    keyword: &'static str,
    name: &str,
    record: Record<'a>,
) -> Field<'a> {
    if record.is("Attr") || record.is("Property") {
        let kind = if record.is("Attr") {
            attr_kind(translator, record)
        } else {
            property_kind(translator, record)
        };
        let mut field = Field::new("attr", name, kind);
        if field.kind.pattern.heads != ["unit"] {
            field.arity = if record.flag("isOptional") { Arity::Optional } else { Arity::Single };
            set_default(translator, &mut field, record.text("defaultValue"));
        }
        return field;
    }
    let arity = match () {
        () if record.is("VariadicOfVariadic") => Arity::Nested(record.text("segmentAttrName")),
        () if record.classes().any(|class| class.starts_with("Variadic")) => Arity::Variadic,
        () if record.is("Optional") => Arity::Optional,
        () => Arity::Single,
    };
    let base = record.record("baseType").filter(|_| arity != Arity::Single).unwrap_or(record);
    let pattern = match (keyword, record.record("predicate")) {
        ("operand" | "result", _) => type_constraint(translator, base),
        (_, Some(predicate)) => combination(translator, predicate),
        (_, None) => Pattern::default(),
    };
    let is_qualified = pattern.names_type() && plain_name(record.text("cppType")) == "Type";
    let kind = Kind { pattern, ..Kind::default() };
    Field { arity, is_qualified, ..Field::new(keyword, name, kind) }
}

pub(super) fn set_default<'a>(translator: &mut Translator<'a>, field: &mut Field<'a>, code: &str) {
    if code.is_empty() {
        return;
    } else if code == "nullptr" {
        field.arity = Arity::Optional;
        return;
    }
    field.default = value(translator, &field.kind, code);
    if field.default.is_none() {
        field.arity = Arity::Optional;
        field.note(Gap::Default, format!("optional in place of the default `{code}`"));
    }
}

/// The declaration of a field, made plainer for each time that the checker refused it. What it
/// can no longer say about other fields goes to `rules`.
pub(super) fn declaration<'a>(
    translator: &Translator<'a>,
    owner: Record<'a>,
    field: &mut Field<'a>,
    rules: &mut Vec<String>,
) -> Member {
    let part = Part::Field(field.name.clone());
    for why in translator.refusals.of(owner.name, &part) {
        simplify(field, why, rules);
    }
    let Field { keyword, name, arity, equals, .. } = &*field;
    let own = (!field.kind.pattern.is_any()).then(|| field.kind.pattern.text());
    let item_equals = if field.equals_list { &[] } else { equals.as_slice() };
    let patterns: Vec<_> = own.into_iter().chain(item_equals.iter().cloned()).collect();
    let pattern = match *keyword {
        _ if !patterns.is_empty() => join("&", &patterns),
        "operand" | "result" => "Any".to_owned(),
        "attr" | "param" => "attr".to_owned(),
        _ => "_".to_owned(),
    };
    let (before, after) = match arity {
        Arity::Single => (": ", String::new()),
        Arity::Optional => ("?: ", String::new()),
        Arity::Variadic => (": [", "]".to_owned()),
        Arity::Nested(sizes) => (": [[", format!("]] sized {}", word(sizes))),
    };
    let mut text = format!("{keyword} {name}{before}");
    let constraint = text.len()..text.len() + pattern.len();
    text.extend([pattern.as_str(), &after]);
    if field.equals_list {
        equals.iter().for_each(|it| text += &format!(" & {}", at_least(Level::Both, it)));
    }
    text.extend(field.default.iter().flat_map(|default| [" = ", default]));
    Member {
        notes: field.kind.pattern.notes.clone(),
        docs: brief(field.summary),
        constraint: (field.is_value() && equals.is_empty()).then_some(constraint),
        ..Member::new(part, format!("{};", text.strip_suffix(": _").unwrap_or(&text)))
    }
}

/// Gives up the likeliest cause of a refusal.
fn simplify(field: &mut Field<'_>, why: &str, rules: &mut Vec<String>) {
    if !field.equals.is_empty() {
        let name = &field.name;
        rules.extend(field.equals.drain(..).map(|other| match field.arity {
            Arity::Variadic if !field.equals_list => {
                format!("require all(type(item) == {other} for item in {name});")
            }
            Arity::Optional => format!("require has({name}) implies type({name}) == {other};"),
            _ => format!("require type({name}) == {other};"),
        }));
    } else if let Some(default) = field.default.take() {
        field.arity = Arity::Optional;
        field.note(Gap::Default, format!("optional in place of the default `{default}`: {why}"));
    } else {
        let text = field.kind.pattern.text();
        field.note(Gap::Predicate, format!("not checked: `{text}`: {why}"));
        if std::mem::take(&mut field.kind.pattern.conditions).is_empty() {
            field.kind.pattern.heads.clear();
            field.kind.is_unprintable |= !field.is_value();
        }
    }
}
