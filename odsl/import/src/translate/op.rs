//! Ops.

use heck::ToUpperCamelCase;

use super::docs::documented;
use super::field::{Field, declaration, op_fields};
use super::format::{format, spells_type};
use super::index::class_of;
use super::names::{dotted, word};
use super::open::open_function;
use super::traits::apply_traits;
use super::{Translator, usual};
use crate::cpp::tokens::tokens;
use crate::gap::Gap;
use crate::records::Record;
use crate::tree::{Item, Member, Note, Part, Section, is_word};

/// An op as its traits add to it.
#[derive(Default)]
pub(super) struct Draft<'a> {
    pub(super) fields: Vec<Field<'a>>,
    pub(super) traits: Vec<String>,
    /// Members other than fields and the format.
    pub(super) rules: Vec<String>,
    pub(super) notes: Vec<Note>,
    /// The C++ names of its traits and interfaces.
    pub(super) cpp_traits: Vec<String>,
}

impl Draft<'_> {
    fn has(&self, cpp_trait: &str) -> bool {
        self.cpp_traits.iter().any(|it| it == cpp_trait)
    }
}

pub(super) fn op<'a>(translator: &mut Translator<'a>, record: Record<'a>) {
    let name = record.text("opName");
    let full_name = format!("{}.{name}", translator.dialect);
    if let Some(why) = translator.refusal(record, &Part::Whole) {
        let note = Note::new(Gap::Definition, format!("the op `{name}` is left out: {why}"));
        return translator.leave_out(record, full_name, Section::Op, note);
    }
    let mut draft = Draft { fields: op_fields(translator, record), ..Draft::default() };
    apply_traits(translator, record, &mut draft);
    add_names(record, &mut draft);
    for hook in ["hasVerifier", "hasRegionVerifier"].into_iter().filter(|it| record.flag(it)) {
        draft.notes.push(Note::new(Gap::Verifier, format!("`{hook}` is C++.")));
    }
    let settings = add_inference(translator, record, &mut draft);
    // Only the generic form can hold a name with a hyphen.
    let format = match name.contains('-') {
        true => Ok(None),
        false => syntax(translator, record, &mut draft),
    };

    let mut item = Item { name: full_name, ..documented(record, Section::Op) };
    item.head = head(translator, "op", name, record);
    item.source = record.place().0.to_owned();
    item.class = family(record).map(str::to_owned);
    let Draft { mut fields, traits, mut rules, notes, .. } = draft;
    item.traits = traits;
    item.members =
        fields.iter_mut().map(|it| declaration(translator, record, it, &mut rules)).collect();
    item.members.extend(rules.into_iter().map(|it| rule(translator, record, it)));
    item.members.extend(match format {
        Ok(format) => {
            format.map(|text| Member::new(Part::Format, format!("syntax {text}{settings};")))
        }
        Err(note) => Some(Member::note(Part::Format, note.gap, note.text)),
    });
    add_remarks(&mut item, notes);
    translator.add(item);
}

fn syntax<'a>(
    translator: &mut Translator<'a>,
    op: Record<'a>,
    draft: &mut Draft<'a>,
) -> Result<Option<String>, Note> {
    if !op.flag("hasCustomAssemblyFormat") || !op.text("assemblyFormat").is_empty() {
        return format(translator, op, &draft.fields);
    }
    let note = |gap| Note::new(gap, "the parser and the printer are C++.");
    if translator.refusal(op, &Part::Format).is_some() {
        return Err(note(Gap::Parser));
    } else if let Some(call) = usual::delegated(translator, op) {
        return Ok(Some(call));
    }
    let usual = match () {
        () if draft.has("FunctionOpInterface") => usual::function(translator, draft),
        () if draft.has("ConstantLike") => usual::constant(&draft.fields),
        () => None,
    };
    draft.notes.extend(usual.is_some().then(|| note(Gap::UsualSyntax)));
    usual.map(Some).ok_or_else(|| note(Gap::Parser))
}

/// Infers the types that the format leaves to C++, and gives the elements that set them. These
/// make the format wait until an overlay supplies that.
fn add_inference<'a>(
    translator: &mut Translator<'a>,
    op: Record<'a>,
    draft: &mut Draft<'a>,
) -> String {
    let is_unknown =
        |it: &&Field<'_>| it.is_value() && it.equals.is_empty() && !it.kind.pattern.is_exact;
    let (infers, has_format) =
        (draft.has("InferTypeOpInterface"), !op.text("assemblyFormat").is_empty());
    let (mut settings, mut is_left) = (String::new(), false);
    for field in draft.fields.iter().filter(is_unknown) {
        let (name, is_result) = (&field.name, field.keyword == "result");
        let is_needed = has_format && !spells_type(op, field);
        let value = match &field.derived {
            Some(derived) if is_needed || is_result => derived.clone(),
            _ if !infers || !is_result => continue,
            _ if let Some(value) = constant_value(draft) => format!("type({value})"),
            _ if is_needed => inference_call(translator, op, &draft.fields, field),
            _ => {
                is_left = true;
                continue;
            }
        };
        draft.rules.extend(is_result.then(|| format!("infer {name} = {value};")));
        settings.extend(is_needed.then(|| format!(" set(type(${name}) = {value})")));
    }
    draft.notes.extend(is_left.then(|| Note::new(Gap::Inference, "`inferReturnTypes` is C++.")));
    settings
}

/// The attribute of a constant that has the type of its result.
fn constant_value<'d>(draft: &'d Draft<'_>) -> Option<&'d str> {
    let [value, result] = &draft.fields[..] else { return None };
    let is_builtin = !result.kind.pattern.text().starts_with('!');
    (draft.has("ConstantLike") && value.kind.is_any_attr() && is_builtin).then_some(&value.name)
}

/// A call of an open function that is given the types of the operands, and the attributes.
fn inference_call<'a>(
    translator: &mut Translator<'a>,
    op: Record<'a>,
    fields: &[Field<'a>],
    result: &Field<'a>,
) -> String {
    let argument = |field: &Field<'_>| match field.keyword {
        "operand" => Some(format!("type({})", field.name)),
        "attr" => Some(field.name.clone()),
        _ => None,
    };
    let arguments: Vec<_> = fields.iter().filter_map(argument).collect();
    let is_alone = op.arguments("results").count() == 1;
    let which = if is_alone { String::new() } else { result.name.to_upper_camel_case() };
    let function =
        open_function(translator, &format!("infer{}{which}", word(class_of(op))), arguments.len());
    format!("{function}({})", arguments.join(", "))
}

/// Takes the C++ name for the Rust struct if the default one is taken.
pub(super) fn head<'a>(
    translator: &Translator<'a>,
    keyword: &str,
    name: &str,
    record: Record<'a>,
) -> String {
    let head = format!("{keyword} {}", dotted(name));
    match translator.refusal(record, &Part::RustName) {
        Some(_) if is_word(name) && class_of(record).len() <= name.len() => {
            format!("{head} as {}Def", word(class_of(record)))
        }
        Some(_) => format!("{head} as {}", word(&record.name.replace('_', ""))),
        None => head,
    }
}

fn rule<'a>(translator: &Translator<'a>, owner: Record<'a>, text: String) -> Member {
    let part = Part::Rule(text.clone());
    match translator.refusal(owner, &part) {
        Some(why) => Member::note(part, Gap::Predicate, format!("left out: `{text}`: {why}")),
        None => Member::new(part, text),
    }
}

pub(super) fn add_remarks(item: &mut Item, notes: Vec<Note>) {
    let remark = |note: Note| Member::note(Part::Remark, note.gap, note.text);
    item.members.extend(notes.into_iter().map(remark));
}

/// The class that made an op, unless that is just its dialect's wrapper of `Op`.
fn family(op: Record<'_>) -> Option<&str> {
    let classes = op.classes().skip_while(|class| *class != "Op").skip(2);
    classes.filter(|class| class.contains("Op") || class.contains("Intr")).last()
}

/// What the printer calls the op's results, and the ops inside it.
fn add_names(op: Record<'_>, draft: &mut Draft<'_>) {
    // ODS names the results after their fields if there are several.
    if !draft.has("OpAsmOpInterface") && op.arguments("results").count() > 1 {
        let names = op.arguments("results").filter_map(|result| result.name).map(word);
        draft.rules.extend(names.map(|name| format!("name {name} = \"{name}\";")));
    }
    let methods = tokens(op.text("extraClassDeclaration"));
    let default_dialect = methods.windows(7).find_map(|window| {
        let name = window[5].strip_prefix('"')?.strip_suffix('"')?;
        (window[..5].concat() == "getDefaultDialect(){return" && is_word(name)).then_some(name)
    });
    draft.rules.extend(default_dialect.map(|name| format!("default dialect {name};")));
}
