//! Types and attributes, and what C++ means by their classes.

use heck::ToUpperCamelCase;

use super::Translator;
use super::docs::documented;
use super::field::{Arity, Field, declaration, set_default};
use super::format::format;
use super::index::{dialect_of, is_in, namespace_of};
use super::kind::{Kind, class_kind, enum_kind, is_enum};
use super::names::word;
use super::op::{add_remarks, head};
use super::open::open_function;
use super::pattern::type_constraint;
use super::traits::apply_parametric_traits;
use crate::cpp;
use crate::cpp::idioms::{CLASSES, SCALARS, SHIPPED_CLASSES, SHIPPED_GETTERS, look_up};
use crate::cpp::tokens::{plain_name, template_argument, tokens};
use crate::gap::Gap;
use crate::precedence::{Level, at_least};
use crate::records::{Argument, Record};
use crate::tree::{Item, Member, Note, Part, Section, words};

/// How long a chain of definitions, each a parameter of the one before, is followed.
const MAX_DEPTH: usize = 32;

/// `!dialect.name` or `#dialect.name`, if it can be defined. Otherwise its dialect lets it pass
/// as an unregistered one.
pub(super) fn parametric<'a>(
    translator: &mut Translator<'a>,
    record: Record<'a>,
) -> Option<String> {
    if translator.index.uses_shipped(dialect_of(record)) {
        translator.import(dialect_of(record));
        return is_in(&translator.index.shipped, record).then(|| spelling(record));
    }
    let is_defined = translator.within(dialect_of(record), |this| {
        if !this.is_defined.contains_key(record.name) {
            this.namespace = namespace_of(record);
            this.is_defined.insert(record.name, true);
            this.depth += 1;
            let is_defined = define(this, record);
            this.depth -= 1;
            this.is_defined.insert(record.name, is_defined);
        }
        this.is_defined[record.name]
    });
    is_defined.then(|| spelling(record))
}

fn define<'a>(translator: &mut Translator<'a>, record: Record<'a>) -> bool {
    let section = if record.is("TypeDef") { Section::Type } else { Section::Attribute };
    match definition(translator, record, section) {
        Ok(item) => translator.add(item),
        Err(Note { gap, text, .. }) => {
            let name = record.text("cppClassName");
            let note =
                Note::new(gap, format!("`{name}` is left out, and passes unchecked: {text}"));
            translator.leave_out(record, spelling(record), section, note);
            return false;
        }
    }
    true
}

fn definition<'a>(
    translator: &mut Translator<'a>,
    record: Record<'a>,
    section: Section,
) -> Result<Item, Note> {
    if let Some(why) = translator.refusal(record, &Part::Whole) {
        return Err(Note::new(Gap::Definition, why));
    } else if translator.depth > MAX_DEPTH {
        return Err(Note::new(Gap::Definition, "it is nested too deeply."));
    } else if record.text("mnemonic").is_empty() {
        return Err(Note::new(Gap::Definition, "it has no mnemonic."));
    }
    // Its parameters may mention it.
    let has_parser =
        record.flag("hasCustomAssemblyFormat") && record.text("assemblyFormat").is_empty();
    translator.open_definitions.extend(has_parser.then(|| spelling(record)));
    let mut fields: Vec<_> =
        record.arguments("parameters").map(|it| param(translator, it)).collect();
    let mut item = Item { name: spelling(record), ..documented(record, section) };
    item.members =
        fields.iter_mut().map(|it| declaration(translator, record, it, &mut Vec::new())).collect();
    item.traits.extend(fields.iter().any(|it| it.kind.is_self_type).then(|| "Typed".to_owned()));

    let format = format(translator, record, &fields);
    let is_open = has_parser
        || format
            .as_ref()
            .map_or(true, |it| it.as_deref().is_some_and(|it| calls_open(translator, it)));
    let class = match format.as_ref().map(Option::as_deref) {
        Ok(Some(r#""<" $value ">""#)) => Some("EnumAttribute"),
        Ok(Some("$value")) => Some("BareEnumAttribute"),
        _ => None,
    };
    match (class, fields.as_slice(), format) {
        (Some(class), [only], _) if record.is("EnumAttr") && only.kind.enumeration.is_some() => {
            item.traits.push(format!("{class}({})", only.kind.pattern.text()));
            item.members.clear();
        }
        (.., Ok(format)) => {
            item.members
                .extend(format.map(|text| Member::new(Part::Format, format!("syntax {text};"))));
        }
        (.., Err(note)) => item.members.push(Member::note(Part::Format, note.gap, note.text)),
    }
    let keyword = if section == Section::Type { "type" } else { "attribute" };
    let keyword = if is_open { format!("open {keyword}") } else { keyword.to_owned() };
    item.head = head(translator, &keyword, record.text("mnemonic"), record);
    translator.open_definitions.extend(is_open.then(|| spelling(record)));

    let mut notes = apply_parametric_traits(translator, record, &mut item.traits);
    notes.extend(
        record.flag("genVerifyDecl").then(|| Note::new(Gap::Verifier, "`genVerifyDecl` is C++.")),
    );
    add_remarks(&mut item, notes);
    Ok(item)
}

fn calls_open(translator: &mut Translator<'_>, format: &str) -> bool {
    let items = &translator.scope().module.items;
    words(format).any(|word| items.iter().any(|it| it.section == Section::Open && it.name == word))
}

/// One that no kind holds is any attribute, until an overlay declares it anew.
fn param<'a>(translator: &mut Translator<'a>, param: Argument<'a>) -> Field<'a> {
    let name = param.name.unwrap_or("value");
    let text = |field| param.record.map_or("", |record| record.text(field));
    let is = |class| param.record.is_some_and(|it| it.is(class));
    if is("AttributeSelfTypeParameter") {
        let kind = Kind { is_self_type: true, ..Kind::of("type") };
        return Field { default: Some("none".to_owned()), ..Field::new("param", "type", kind) };
    }
    let class = plain_name(if param.record.is_some() { text("cppType") } else { param.text });
    let optional = template_argument(&class, "optional");
    let content = optional.unwrap_or(&class);
    let listed = ["ArrayRef", "SmallVector"].iter().find_map(|it| template_argument(content, it));
    let kind = match param.record.filter(|record| record.is("Type")) {
        Some(constraint) => {
            let mut pattern = type_constraint(translator, constraint);
            let head = format!("type<{}>", at_least(Level::Either, &pattern.text()));
            (pattern.heads, pattern.conditions) = (vec![head], Vec::new());
            Some(Kind { pattern, ..Kind::default() })
        }
        None => param_kind(translator, listed.unwrap_or(content)),
    };
    let mut kind = kind.unwrap_or_else(|| {
        let mut kind = Kind { is_unprintable: true, ..Kind::of("attr") };
        kind.pattern.notes.push(Note::new(Gap::Predicate, format!("no kind holds a `{class}`.")));
        kind
    });
    // A short form needs the syntax of its kind.
    kind.is_unprintable |= translator.open_definitions.contains(&kind.pattern.text());
    if listed.is_some() {
        let item = kind.pattern.text();
        let is_dense = matches!(item.as_str(), "i8" | "i16" | "i32" | "i64" | "f32" | "f64");
        kind.pattern.heads =
            vec![if is_dense { format!("array<{item}>") } else { format!("[{item}]") }];
        kind.pattern.conditions.clear();
        kind.enumeration = None;
    }
    let mut field = Field::new("param", name, kind);
    let has_own_code = !text("parser").is_empty() || !text("printer").is_empty();
    if has_own_code && !is("EnumParameter") && !is("StringRefParameter") {
        field.directive = directive_in(text("parser"));
        field.kind.is_unprintable = field.directive.is_none();
    }
    field.equals_list = listed.is_some();
    field.summary = text("summary");
    match text("defaultValue") {
        "" if optional.is_none() => {}
        code if listed.is_some() && optional.is_none() && code.ends_with("()") => {
            field.default = Some("[]".to_owned())
        }
        // A null handle, or an empty optional.
        code if code.is_empty()
            || code.ends_with("()")
                && look_up(SCALARS, &class).is_none_or(|it| it == "str")
                && (optional.is_some()
                    || field.kind.enumeration.is_none()
                    || class.ends_with("Attr")) =>
        {
            field.arity = Arity::Optional;
        }
        code => set_default(translator, &mut field, code),
    }
    field
}

/// `Sizes`, for the parser `parseSizes($_parser)`.
fn directive_in(parser: &str) -> Option<String> {
    let [callee, _, argument, _] = &tokens(parser)[..] else { return None };
    let name = callee.rsplit("::").next()?.strip_prefix("parse")?;
    (argument == "$_parser" && !name.is_empty()).then(|| name.to_owned())
}

fn param_kind<'a>(translator: &mut Translator<'a>, class: &str) -> Option<Kind<'a>> {
    let record = translator.index.class(class, translator.namespace);
    match class {
        "Type" => Some(Kind::of("type")),
        "Attribute" => Some(Kind::of("attr")),
        _ if class.ends_with("Attr") => class_kind(translator, class),
        _ if let Some(scalar) = look_up(SCALARS, class) => Some(Kind::of(scalar)),
        _ if let Some(record) = record.filter(|&it| is_enum(it)) => {
            Some(enum_kind(translator, record))
        }
        _ => {
            let pattern = cpp::Names::class(translator, class)?;
            Some(Kind::of(format!("type<{}>", at_least(Level::Either, &pattern))))
        }
    }
}

/// The dialect and the pattern of a class of a shipped dialect, which is then imported.
fn shipped_class(
    translator: &mut Translator<'_>,
    class: &str,
) -> Option<(&'static str, &'static str)> {
    let local = plain_name(&format!("{}::{class}", translator.namespace));
    let &(_, dialect, pattern) =
        SHIPPED_CLASSES.iter().find(|(known, ..)| *known == class || *known == local)?;
    translator.index.uses_shipped(dialect).then(|| translator.import(dialect))?;
    Some((dialect, pattern))
}

fn recorded<'a>(translator: &Translator<'a>, class: &str) -> Option<Record<'a>> {
    translator.index.class(class, translator.namespace).filter(|record| record.is("AttrOrTypeDef"))
}

/// A pattern for the definitions that have `class` as their base class.
fn derived(translator: &mut Translator<'_>, class: &str) -> Option<String> {
    let is_derived = |it: &&Record<'_>| {
        let base = plain_name(it.text("cppBaseClassName"));
        base == class || base.ends_with(&format!("::{class}"))
    };
    let records: Vec<_> = translator.index.definitions.iter().filter(is_derived).copied().collect();
    let patterns: Vec<_> =
        records.into_iter().map(|it| parametric(translator, it)).collect::<Option<_>>()?;
    (!patterns.is_empty()).then(|| patterns.join(" | "))
}

fn spelling(record: Record<'_>) -> String {
    let sigil = if record.is("TypeDef") { '!' } else { '#' };
    format!("{sigil}{}.{}", dialect_of(record), record.text("mnemonic"))
}

/// The type that MLIR's classes such as `Float8E5M2Type` stand for.
fn float_type(class: &str) -> Option<String> {
    let format = class.strip_prefix("Float")?.strip_suffix("Type")?;
    format.starts_with(|c: char| c.is_ascii_digit()).then(|| format!("f{format}"))
}

impl cpp::Names for Translator<'_> {
    fn class(&mut self, class: &str) -> Option<String> {
        // A dialect's own class hides MLIR's only inside its namespace, where constraints are not.
        if let Some(pattern) =
            look_up(CLASSES, class).map(str::to_owned).or_else(|| float_type(class))
        {
            return Some(pattern);
        }
        let shipped = shipped_class(self, class).map(|(_, pattern)| pattern.to_owned());
        shipped
            .or_else(|| parametric(self, recorded(self, class)?))
            .or_else(|| derived(self, class))
    }

    fn construct(&mut self, class: &str, arguments: &[String]) -> Option<String> {
        let arity = match recorded(self, class) {
            Some(record) => record.arguments("parameters").count(),
            None => arguments.len(),
        };
        let name = self
            .class(class)
            .filter(|name| !name.contains([' ', '<']) && !name.starts_with("quant."))?;
        match arguments {
            _ if name.starts_with(char::is_uppercase) || arguments.len() != arity => None,
            [] => Some(name),
            _ => Some(format!("{name}({})", arguments.join(", "))),
        }
    }

    fn parameter(&mut self, class: &str, object: &str, getter: &str) -> Option<String> {
        if let Some((dialect, _)) = shipped_class(self, class) {
            let (.., text) = SHIPPED_GETTERS.iter().find(|it| (it.0, it.1) == (dialect, getter))?;
            return Some(text.replacen("(_", &format!("({object}"), 1));
        }
        let record = recorded(self, class)?;
        let mut names = record.arguments("parameters").filter_map(|param| param.name);
        let name = names.find(|name| getter == format!("get{}", name.to_upper_camel_case()))?;
        Some(format!("({object} as {}).{}", parametric(self, record)?, word(name)))
    }

    fn open_function(&mut self, name: &str, arity: usize) -> String {
        open_function(self, name, arity)
    }
}
