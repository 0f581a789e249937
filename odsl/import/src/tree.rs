//! Translated definitions, before they are laid out as text.

use std::collections::BTreeSet;

use crate::gap::Gap;

pub(crate) const MARK: &str = "TODO(import)";

#[derive(Clone, Debug, Default)]
pub(crate) struct Module {
    pub(crate) name: String,
    /// Only some of its types and attributes are here, for the sake of another dialect.
    pub(crate) is_excerpt: bool,
    /// It may have ops, types or attributes that are not here.
    pub(crate) is_open: bool,
    pub(crate) imports: BTreeSet<String>,
    pub(crate) items: Vec<Item>,
}

/// Decides the file that an item goes to, and its place there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Section {
    #[default]
    Header,
    Open,
    Constraint,
    Enum,
    Type,
    Attribute,
    Op,
    Rule,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Item {
    /// The name of the record that it comes from.
    pub(crate) record: String,
    /// How other items mention it.
    pub(crate) name: String,
    pub(crate) section: Section,
    /// The `.td` file of an op.
    pub(crate) source: String,
    /// The TableGen class that made an op, unless all ops of the dialect have it.
    pub(crate) class: Option<String>,
    pub(crate) notes: Vec<Note>,
    pub(crate) docs: Vec<String>,
    /// What precedes the traits, as in `op add`. Without it, the members stand alone.
    pub(crate) head: String,
    pub(crate) traits: Vec<String>,
    pub(crate) members: Vec<Member>,
}

impl Item {
    pub(crate) fn all_notes(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().chain(self.members.iter().flat_map(|member| &member.notes))
    }

    /// The names in its text, after its own.
    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        let members = self.members.iter().map(|member| &member.text);
        let texts = [&self.head].into_iter().chain(&self.traits).chain(members);
        texts.flat_map(|text| words(text)).filter(|word| *word != self.name)
    }
}

/// The names in `text` outside its strings, with their sigils and dots.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_apart = |c: char| !c.is_ascii_alphanumeric() && !"_!#.".contains(c);
    let mut is_escaped = false;
    let is_quote = move |c: char| {
        let was_escaped = is_escaped;
        is_escaped = c == '\\' && !was_escaped;
        c == '"' && !was_escaped
    };
    let code = text.split(is_quote).step_by(2);
    code.flat_map(move |code| code.split(is_apart)).filter(|it| !it.is_empty())
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Member {
    pub(crate) part: Part,
    pub(crate) notes: Vec<Note>,
    pub(crate) docs: Vec<String>,
    /// Empty if only the notes are left.
    pub(crate) text: String,
    /// Where in `text` a constraint stands that a class could take as a parameter.
    pub(crate) constraint: Option<std::ops::Range<usize>>,
}

impl Member {
    pub(crate) fn new(part: Part, text: impl Into<String>) -> Self {
        Member { part, notes: Vec::new(), docs: Vec::new(), text: text.into(), constraint: None }
    }

    pub(crate) fn note(part: Part, gap: Gap, text: impl AsRef<str>) -> Self {
        Member { notes: vec![Note::new(gap, text)], ..Member::new(part, "") }
    }
}

/// A piece of an item that can be given up by itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Whole,
    RustName,
    Field(String),
    /// Any other member, known by its text.
    Rule(String),
    Format,
    Remark,
}

/// Something that is left to an overlay.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Note {
    pub(crate) gap: Gap,
    pub(crate) text: String,
    /// The open functions whose supply settles it, if any do.
    pub(crate) until: Vec<String>,
}

impl Note {
    /// Puts `text` on one line, so that it cannot leave its comment.
    pub(crate) fn new(gap: Gap, text: impl AsRef<str>) -> Self {
        let words = text.as_ref().split(|c: char| c.is_whitespace() || c.is_control());
        let text = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        Note { gap, text, until: Vec::new() }
    }
}

/// A string literal, in which braces are not holes.
pub(crate) fn quote(text: &str) -> String {
    format!("{text:?}").replace("\\'", "'").replace('{', "{{").replace('}', "}}")
}

pub(crate) fn is_word(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
