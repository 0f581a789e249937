//! What the templates of instruction sets receive. It is promised to users, as the rest of the data is.

use serde::Serialize;

use crate::doc::data::{Link, Markdown, Prose, Rule, Section};

/// The instructions that some targets have in common, and no more.
#[derive(Serialize)]
pub(in crate::doc) struct InstructionSet {
    pub(super) name: String,
    pub(in crate::doc) page: String,
    pub(super) kind: &'static str,
    #[serde(flatten)]
    pub(super) prose: Prose,
    pub(in crate::doc) instructions_page: String,
    pub(in crate::doc) operands_page: String,
    pub(super) targets: Vec<Target>,
    /// The pages of the modules that declare it, which explain what its rules mention.
    pub(super) modules: Vec<Link>,
    pub(super) encodings: Vec<Encoding>,
    pub(super) operand_kinds: Vec<OperandKind>,
    pub(super) modifiers: Vec<OperandKind>,
    pub(super) data_types: Vec<Section>,
}

#[derive(Serialize)]
pub(super) struct Target {
    pub(super) name: String,
    pub(super) description: Markdown,
    pub(super) features: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct Encoding {
    #[serde(flatten)]
    pub(super) section: Section,
    pub(super) listing: Listing,
    pub(super) layouts: Vec<Layout>,
    pub(super) instructions: Vec<Instruction>,
}

/// The syntax of some instructions, in columns.
#[derive(Serialize)]
pub(super) struct Listing {
    pub(super) head: Vec<Cell>,
    pub(super) rows: Vec<Vec<Cell>>,
}

#[derive(Serialize)]
pub(super) struct Cell {
    /// Punctuation is a part with no page.
    pub(super) parts: Vec<Link>,
    /// The spaces that lead to the next column, in a font of fixed width.
    pub(super) padding: String,
}

/// One way in which the instructions of an encoding divide their bits.
#[derive(Serialize)]
pub(super) struct Layout {
    pub(super) instructions: Vec<Link>,
    /// The lowest word first, and in each the highest field first.
    pub(super) words: Vec<Vec<BitField>>,
}

#[derive(Serialize)]
pub(super) struct BitField {
    pub(super) name: String,
    pub(super) description: Markdown,
    pub(super) high: u32,
    pub(super) low: u32,
    /// In binary, if it is fixed.
    pub(super) value: Option<String>,
    pub(super) operand: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Instruction {
    #[serde(flatten)]
    pub(super) section: Section,
    pub(super) mnemonics: Vec<String>,
    pub(super) syntax: Vec<Link>,
    pub(super) features: Vec<String>,
    pub(super) operands: Vec<Operand>,
    pub(super) fields: Vec<BitField>,
    /// The same bits, as in a [`Layout`].
    pub(super) words: Vec<Vec<BitField>>,
    pub(super) rules: Vec<Rule>,
    pub(super) helpers: Vec<Link>,
}

#[derive(Serialize)]
pub(super) struct Operand {
    pub(super) name: String,
    pub(super) description: Markdown,
    pub(super) role: &'static str,
    pub(super) kind: Link,
    pub(super) data_type: Option<Link>,
    pub(super) is_optional: bool,
    /// What leaving it out stands for, if that can be written.
    pub(super) default: Option<String>,
}

#[derive(Serialize)]
pub(super) struct OperandKind {
    #[serde(flatten)]
    pub(super) section: Section,
    pub(super) forms: Vec<Form>,
}

#[derive(Serialize)]
pub(super) struct Form {
    pub(super) name: String,
    pub(super) description: Markdown,
    /// Empty for the form that stands for a modifier that is left out.
    pub(super) syntax: Vec<Link>,
    pub(super) codes: String,
    pub(super) is_alias: bool,
}
