//! Translated definitions, before they are laid out as text.

use std::collections::BTreeSet;

use crate::Gap;

pub(crate) const MARK: &str = "TODO(import)";

#[derive(Default)]
pub(crate) struct Module {
    pub(crate) name: String,
    /// Only some of its types and attributes are here, for the sake of another dialect.
    pub(crate) is_excerpt: bool,
    pub(crate) is_partial: bool,
    pub(crate) imports: BTreeSet<String>,
    pub(crate) items: Vec<Item>,
}

/// Decides the file that an item goes to, and its place there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Section {
    #[default]
    Header,
    Fragment,
    Trait,
    Constraint,
    Enum,
    Type,
    Attribute,
    Op,
}

#[derive(Clone, Default)]
pub(crate) struct Item {
    /// The name of the record that it comes from.
    pub(crate) record: String,
    pub(crate) section: Section,
    /// The `.td` file of an op.
    pub(crate) source: String,
    /// The TableGen class that made an op, unless all ops of the dialect have it.
    pub(crate) class: Option<String>,
    pub(crate) notes: Vec<Note>,
    pub(crate) docs: Vec<DocLine>,
    /// What precedes the traits, as in `op add`. Empty if only the notes are left.
    pub(crate) head: String,
    pub(crate) traits: Vec<String>,
    pub(crate) members: Vec<Member>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct DocLine {
    pub(crate) text: String,
    /// The number of the example that the line is in.
    pub(crate) example: Option<usize>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Member {
    pub(crate) part: Part,
    pub(crate) notes: Vec<Note>,
    pub(crate) docs: Vec<DocLine>,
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
    Example(usize),
    Field(String),
    /// Any other member, known by its text.
    Rule(String),
    Format,
    Remark,
}

/// Something that is left to do by hand.
#[derive(Clone, PartialEq)]
pub(crate) struct Note {
    pub(crate) gap: Gap,
    pub(crate) text: String,
}

impl Note {
    /// Puts `text` on one line, so that it cannot leave its comment.
    pub(crate) fn new(gap: Gap, text: impl AsRef<str>) -> Self {
        let words = text.as_ref().split(|c: char| c.is_whitespace() || c.is_control());
        Note { gap, text: words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ") }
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
