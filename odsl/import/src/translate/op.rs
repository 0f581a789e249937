//! Ops.

use super::docs::documented;
use super::field::{Field, declaration, op_fields};
use super::format::format;
use super::index::class_of;
use super::names::{dotted, word};
use super::traits::apply_traits;
use super::{Translator, helpers};
use crate::Gap;
use crate::cpp::tokens::tokens;
use crate::records::Record;
use crate::tree::{Item, Member, Note, Part, Section, is_word};

/// An op as its traits add to it.
pub(super) struct Draft<'a> {
    pub(super) fields: Vec<Field<'a>>,
    pub(super) traits: Vec<String>,
    /// Members other than fields and the format.
    pub(super) rules: Vec<String>,
    pub(super) notes: Vec<Note>,
    pub(super) names_results: bool,
}

pub(super) fn op<'a>(translator: &mut Translator<'a>, record: Record<'a>) {
    let name = record.text("opName");
    if let Some(why) = translator.refusal(record, &Part::Whole) {
        let note = Note::new(Gap::Definition, format!("the op `{name}` is left out: {why}"));
        return translator.leave_out(record, Section::Op, note);
    }
    let mut draft = Draft {
        fields: op_fields(translator, record),
        traits: Vec::new(),
        rules: Vec::new(),
        notes: Vec::new(),
        names_results: false,
    };
    apply_traits(translator, record, &mut draft);
    add_names(record, &mut draft);
    for hook in ["hasVerifier", "hasRegionVerifier"].into_iter().filter(|it| record.flag(it)) {
        draft.notes.push(Note::new(Gap::Verifier, format!("`{hook}` is C++.")));
    }
    draft.notes.extend(helpers(record));

    let mut item = documented(translator, record, Section::Op);
    item.head = head(translator, "op", name, record);
    item.source = record.place().0.to_owned();
    item.class = family(record).map(str::to_owned);
    let Draft { mut fields, traits, mut rules, notes, .. } = draft;
    item.traits = traits;
    item.members =
        fields.iter_mut().map(|it| declaration(translator, record, it, &mut rules)).collect();
    item.members.extend(rules.into_iter().map(|it| rule(translator, record, it)));
    match format(translator, record, &fields) {
        Ok(format) => item.members.extend(format.map(|text| Member::new(Part::Format, text))),
        Err(note) => item.members.push(Member::note(Part::Format, note.gap, note.text)),
    }
    add_remarks(&mut item, notes);
    translator.add(item);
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
    if !draft.names_results && op.arguments("results").count() > 1 {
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
