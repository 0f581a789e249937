//! What templates receive. `docs/documentation.md` promises it to users, so a field may be added,
//! but none may be removed, renamed or given another meaning.
//!
//! Nothing here belongs to one format. A [`Markdown`] is prose, and any other string is plain text.

use serde::Serialize;

use super::isa::data::InstructionSet;

/// CommonMark with tables, in which HTML is text.
pub(super) type Markdown = String;

#[derive(Serialize)]
pub(super) struct Site {
    pub(super) dialects: Vec<Dialect>,
    pub(super) instruction_sets: Vec<InstructionSet>,
}

/// A doc comment: its first paragraph, and the rest.
#[derive(Default, Serialize)]
pub(super) struct Prose {
    pub(super) summary: Markdown,
    pub(super) description: Markdown,
}

/// A mention of something, with its place if it is documented.
#[derive(Clone, Serialize)]
pub(super) struct Link {
    pub(super) name: String,
    pub(super) page: Option<String>,
    pub(super) anchor: Option<String>,
}

/// What everything with a section of its own starts with.
#[derive(Serialize)]
pub(super) struct Section {
    #[serde(flatten)]
    pub(super) link: Link,
    #[serde(flatten)]
    pub(super) prose: Prose,
    pub(super) kind: &'static str,
}

#[derive(Serialize)]
pub(super) struct Dialect {
    pub(super) name: String,
    pub(super) page: String,
    pub(super) kind: &'static str,
    #[serde(flatten)]
    pub(super) prose: Prose,
    pub(super) is_partial: bool,
    /// Those whose targets or instructions it declares.
    pub(super) instruction_sets: Vec<Link>,
    /// It only serves those sets, so it is reached from their pages and is not listed beside them.
    pub(super) is_appendix: bool,
    pub(super) ops: Vec<Definition>,
    pub(super) views: Vec<View>,
    pub(super) types: Vec<Definition>,
    pub(super) attributes: Vec<Definition>,
    pub(super) extensions: Vec<Definition>,
    /// Its rules for traits, and for the ops of other dialects.
    pub(super) rewrites: Vec<Rewrite>,
    pub(super) passes: Vec<Pass>,
    pub(super) enums: Vec<Enum>,
    pub(super) traits: Vec<Trait>,
    pub(super) helpers: Vec<Helper>,
}

/// An op, a type or an attribute.
#[derive(Serialize)]
pub(super) struct Definition {
    #[serde(flatten)]
    pub(super) section: Section,
    pub(super) rust_name: String,
    pub(super) syntax: Option<String>,
    /// The declarations of the fragments that `syntax` reaches.
    pub(super) fragments: Vec<String>,
    pub(super) traits: Vec<Link>,
    pub(super) interfaces: Vec<Link>,
    pub(super) effects: Vec<Effect>,
    pub(super) features: Vec<String>,
    pub(super) terminator: Option<Link>,
    pub(super) default_dialect: Option<String>,
    pub(super) operands: Vec<Field>,
    pub(super) attributes: Vec<Field>,
    pub(super) parameters: Vec<Field>,
    pub(super) results: Vec<Field>,
    pub(super) regions: Vec<Field>,
    pub(super) successors: Vec<Field>,
    pub(super) meaning: Option<String>,
    pub(super) rewrites: Vec<Rewrite>,
    pub(super) rules: Vec<Rule>,
    pub(super) builders: Vec<Builder>,
    pub(super) methods: Vec<Method>,
    pub(super) views: Vec<Link>,
    pub(super) helpers: Vec<Link>,
}

#[derive(Serialize)]
pub(super) struct Field {
    pub(super) name: String,
    pub(super) description: Markdown,
    pub(super) arity: &'static str,
    pub(super) constraint: Markdown,
    pub(super) default: Option<String>,
    pub(super) is_inferred: bool,
    /// The enum whose cases it holds.
    #[serde(rename = "enum")]
    pub(super) enumeration: Option<Link>,
    /// Those that `constraint` and `default` name.
    pub(super) helpers: Vec<Link>,
}

#[derive(Serialize)]
pub(super) struct Effect {
    pub(super) kind: String,
    pub(super) target: Option<String>,
    pub(super) resource: Option<String>,
    pub(super) condition: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Rule {
    pub(super) stage: &'static str,
    pub(super) text: Markdown,
    /// What is too long to stand in `text`.
    pub(super) code: Option<String>,
    pub(super) message: Option<Markdown>,
    pub(super) table: Option<Table>,
    /// Those that `text`, `code` and `message` name.
    pub(super) helpers: Vec<Link>,
}

#[derive(Serialize)]
pub(super) struct Table {
    pub(super) head: Row,
    pub(super) rows: Vec<Row>,
}

#[derive(Serialize)]
pub(super) struct Row {
    pub(super) keys: Vec<String>,
    pub(super) values: Vec<String>,
    /// Those that its cells name.
    pub(super) helpers: Vec<Link>,
}

#[derive(Serialize)]
pub(super) struct Builder {
    pub(super) call: String,
    pub(super) description: Markdown,
    /// The methods that set what `call` leaves out.
    pub(super) options: Vec<String>,
    /// The struct that `call` gives.
    pub(super) rust_name: String,
    /// Imports, and a function that builds the op from typed arguments.
    pub(super) example: String,
}

#[derive(Serialize)]
pub(super) struct Method {
    pub(super) name: String,
    pub(super) signature: String,
    pub(super) description: Markdown,
}

#[derive(Serialize)]
pub(super) struct View {
    #[serde(flatten)]
    pub(super) section: Section,
    pub(super) rust_name: String,
    pub(super) base: Link,
    pub(super) fixed: Vec<Fixed>,
    pub(super) builders: Vec<Builder>,
    pub(super) helpers: Vec<Link>,
}

#[derive(Serialize)]
pub(super) struct Fixed {
    pub(super) name: String,
    pub(super) value: String,
}

#[derive(Serialize)]
pub(super) struct Enum {
    #[serde(flatten)]
    pub(super) section: Section,
    pub(super) storage: String,
    pub(super) separator: Option<String>,
    pub(super) cases: Vec<Case>,
}

#[derive(Serialize)]
pub(super) struct Case {
    pub(super) name: String,
    pub(super) rust_name: String,
    pub(super) value: u64,
    pub(super) description: Markdown,
}

#[derive(Serialize)]
pub(super) struct Trait {
    #[serde(flatten)]
    pub(super) section: Section,
    pub(super) methods: Vec<Method>,
    /// What has it, on this page.
    pub(super) users: Vec<Link>,
}

#[derive(Serialize)]
pub(super) struct Helper {
    #[serde(flatten)]
    pub(super) section: Section,
    pub(super) source: String,
    pub(super) rules: Vec<Rule>,
    pub(super) helpers: Vec<Link>,
}

#[derive(Serialize)]
pub(super) struct Rewrite {
    pub(super) name: String,
    pub(super) description: Markdown,
    /// The whole rule, in odsl.
    pub(super) source: String,
}

/// What one module says of a pass.
#[derive(Serialize)]
pub(super) struct Pass {
    pub(super) name: String,
    pub(super) description: Markdown,
    /// Another module declares it.
    pub(super) is_extension: bool,
    pub(super) options: Vec<PassOption>,
    /// Its clauses, which have no names, and then its rules.
    pub(super) rewrites: Vec<Rewrite>,
}

#[derive(Serialize)]
pub(super) struct PassOption {
    pub(super) name: String,
    pub(super) description: Markdown,
    pub(super) kind: String,
    pub(super) default: Option<String>,
}
