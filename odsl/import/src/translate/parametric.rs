//! Types and attributes, and what C++ means by their classes.

use heck::ToUpperCamelCase;

use super::docs::documented;
use super::field::{Arity, Field, declaration, set_default};
use super::format::format;
use super::index::{dialect_of, namespace_of};
use super::kind::{Kind, class_kind, enum_kind, is_enum};
use super::names::word;
use super::op::{add_remarks, head};
use super::pattern::type_constraint;
use super::traits::apply_parametric_traits;
use super::{Translator, helpers};
use crate::cpp::idioms::{BODIES, CLASSES, SCALARS, UNRECORDED_TYPES, look_up};
use crate::cpp::tokens::{plain_name, template_argument};
use crate::precedence::{Level, at_least};
use crate::records::{Argument, Record};
use crate::tree::{Item, Member, Note, Part, Section};
use crate::{Gap, cpp};

/// How long a chain of definitions, each a parameter of the one before, is followed.
const MAX_DEPTH: usize = 32;

/// The one type without a record that has a parameter.
const POINTER: &str = "LLVM::LLVMPointerType";

/// `!dialect.name` or `#dialect.name`, if it can be defined. Otherwise its dialect lets it pass
/// as an unregistered one.
pub(super) fn parametric<'a>(
    translator: &mut Translator<'a>,
    record: Record<'a>,
) -> Option<String> {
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
        Err(Note { gap, text }) => {
            let name = record.text("cppClassName");
            let note =
                Note::new(gap, format!("`{name}` is left out, and passes unchecked: {text}"));
            translator.leave_out(record, section, note);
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
    } else if let Some(members) = known_members(record.text("cppType")) {
        let keyword = if section == Section::Type { "type" } else { "attribute" };
        let head = head(translator, keyword, record.text("mnemonic"), record);
        let mut item = Item { head, members, ..documented(translator, record, section) };
        finish(translator, record, &mut item);
        return Ok(item);
    } else if record.text("mnemonic").is_empty() || record.flag("hasCustomAssemblyFormat") {
        return Err(Note::new(Gap::Parser, "the parser and the printer are C++."));
    }
    let params = record.arguments("parameters").map(|it| param(translator, it));
    let mut fields = params.collect::<Result<Vec<_>, _>>()?;
    let mut item = documented(translator, record, section);
    let keyword = if section == Section::Type { "type" } else { "attribute" };
    item.head = head(translator, keyword, record.text("mnemonic"), record);
    item.members =
        fields.iter_mut().map(|it| declaration(translator, record, it, &mut Vec::new())).collect();
    let format = format(translator, record, &fields)?;

    let class = match format.as_deref() {
        Some(r#"syntax "<" $value ">";"#) => Some("EnumAttribute"),
        Some("syntax $value;") => Some("BareEnumAttribute"),
        _ => None,
    };
    match (class, fields.as_slice()) {
        (Some(class), [only]) if record.is("EnumAttr") && only.kind.enumeration.is_some() => {
            item.traits.push(format!("{class}({})", only.kind.pattern.text()));
            item.members.clear();
        }
        _ => item.members.extend(format.map(|text| Member::new(Part::Format, text))),
    }
    finish(translator, record, &mut item);
    Ok(item)
}

/// Adds the traits, and the notes on what is left in C++.
fn finish<'a>(translator: &mut Translator<'a>, record: Record<'a>, item: &mut Item) {
    let mut notes = apply_parametric_traits(translator, record, &mut item.traits);
    if record.flag("genVerifyDecl") {
        notes.push(Note::new(Gap::Verifier, "`genVerifyDecl` is C++."));
    }
    notes.extend(helpers(record));
    add_remarks(item, notes);
}

fn param<'a>(translator: &mut Translator<'a>, param: Argument<'a>) -> Result<Field<'a>, Note> {
    let name = param.name.unwrap_or("value");
    let text = |field| param.record.map_or("", |record| record.text(field));
    let class = plain_name(if param.record.is_some() { text("cppType") } else { param.text });
    let is_standard =
        param.record.is_some_and(|it| it.is("EnumParameter") || it.is("StringRefParameter"));
    let is_self_type = param.record.is_some_and(|it| it.is("AttributeSelfTypeParameter"));
    if is_self_type
        || !is_standard && ["parser", "printer"].iter().any(|code| !text(code).is_empty())
    {
        return Err(Note::new(Gap::Parser, format!("it takes C++ to print `${name}`.")));
    }

    let optional = template_argument(&class, "optional");
    let listed = ["ArrayRef", "SmallVector"].iter().find_map(|it| template_argument(&class, it));
    let mut kind = match param.record.filter(|record| record.is("Type")) {
        Some(constraint) => {
            let mut pattern = type_constraint(translator, constraint);
            let head = format!("type<{}>", at_least(Level::Either, &pattern.text()));
            (pattern.heads, pattern.conditions) = (vec![head], Vec::new());
            Kind { pattern, ..Kind::default() }
        }
        None => param_kind(translator, optional.or(listed).unwrap_or(&class)).ok_or_else(|| {
            Note::new(Gap::Definition, format!("no kind holds the `{class}` in `${name}`."))
        })?,
    };
    if listed.is_some() {
        kind.pattern.heads = vec![format!("[{}]", kind.pattern.text())];
        kind.pattern.conditions.clear();
        kind.enumeration = None;
    }
    let mut field = Field::new("param", name, kind);
    field.equals_list = listed.is_some();
    field.summary = text("summary");
    match text("defaultValue") {
        "" => {}
        _ if listed.is_some() => field.default = Some("[]".to_owned()),
        // A null handle, or an empty optional.
        code if code.ends_with("()")
            && look_up(SCALARS, &class).is_none_or(|it| it == "str")
            && (optional.is_some()
                || field.kind.enumeration.is_none()
                || class.ends_with("Attr")) =>
        {
            field.arity = Arity::Optional;
        }
        code => set_default(translator, &mut field, code),
    }
    Ok(field)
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

/// Defines one of the types that are known without a record.
fn unrecorded_type(translator: &mut Translator<'_>, class: &str) -> Option<String> {
    let local = plain_name(&format!("{}::{class}", translator.namespace));
    let &(class, dialect, mnemonic) =
        UNRECORDED_TYPES.iter().find(|(known, ..)| *known == class || *known == local)?;
    translator.within(dialect, |this| {
        if this.is_defined.insert(class, true).is_some() {
            return;
        }
        let mut item =
            Item { section: Section::Type, head: format!("type {mnemonic}"), ..Item::default() };
        if class == POINTER {
            item.traits = vec!["VectorElement".to_owned(), "MemRefElement".to_owned()];
        }
        item.members = known_members(class).unwrap_or_default();
        this.add(item);
    });
    Some(format!("!{dialect}.{mnemonic}"))
}

fn recorded<'a>(translator: &Translator<'a>, class: &str) -> Option<Record<'a>> {
    translator.index.class(class, translator.namespace).filter(|record| record.is("AttrOrTypeDef"))
}

fn known_members(class: &str) -> Option<Vec<Member>> {
    let (_, params, format) = BODIES.iter().find(|(known, ..)| *known == plain_name(class))?;
    let params = params.iter().map(|param| Member::new(Part::Whole, *param));
    Some(params.chain([Member::new(Part::Format, *format)]).collect())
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
        let Some(record) = recorded(self, class) else { return unrecorded_type(self, class) };
        parametric(self, record).or_else(|| {
            let has_name = record.is("TypeDef") && !record.text("mnemonic").is_empty();
            has_name
                .then(|| format!("_ where split(\"{{it}}\", \"<\")[0] == {:?}", spelling(record)))
        })
    }

    fn construct(&mut self, class: &str, arguments: &[String]) -> Option<String> {
        let arity = match recorded(self, class) {
            Some(record) => record.arguments("parameters").count(),
            None => usize::from(POINTER.ends_with(&format!("::{class}")) || class == POINTER),
        };
        let name = self.class(class).filter(|name| !name.contains([' ', '<']))?;
        match arguments {
            _ if name.starts_with(char::is_uppercase) || arguments.len() != arity => None,
            [] => Some(name),
            _ => Some(format!("{name}({})", arguments.join(", "))),
        }
    }

    fn parameter(&mut self, class: &str, object: &str, getter: &str) -> Option<String> {
        let param = match recorded(self, class) {
            Some(record) => {
                let mut names = record.arguments("parameters").filter_map(|param| param.name);
                let name =
                    names.find(|name| getter == format!("get{}", name.to_upper_camel_case()))?;
                parametric(self, record)?;
                word(name)
            }
            None if class == POINTER && getter == "getAddressSpace" => "addressSpace".to_owned(),
            None => return None,
        };
        Some(format!("({object} as {}).{param}", self.class(class)?))
    }
}
