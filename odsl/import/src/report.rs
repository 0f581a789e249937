//! Counts what was translated, and what was not.

use std::collections::BTreeMap;
use std::fmt;

use crate::Gap;
use crate::tree::{MARK, Module, Part, Section};

/// The totals of an import. `Display` gives the closing report.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The dialects that have ops.
    pub dialects: Vec<String>,
    /// How many ops were defined.
    pub ops: usize,
    /// How many of them kept their custom syntax. The others work in generic form.
    pub ops_with_syntax: usize,
    /// How many types were defined.
    pub types: usize,
    /// How many attributes were defined.
    pub attributes: usize,
    /// How many enums were defined.
    pub enums: usize,
    /// How many marks of each kind there are. One in a class counts for each op of the class.
    pub gaps: BTreeMap<Gap, usize>,
}

impl Report {
    pub(crate) fn count(modules: &[Module]) -> Self {
        let mut report = Report::default();
        let imported = modules.iter().filter(|module| !module.is_excerpt);
        report.dialects.extend(imported.map(|module| module.name.clone()));
        for item in modules.iter().flat_map(|module| &module.items) {
            for note in item.members.iter().flat_map(|member| &member.notes).chain(&item.notes) {
                *report.gaps.entry(note.gap).or_default() += 1;
            }
            match item.section {
                _ if item.head.is_empty() => {}
                Section::Type => report.types += 1,
                Section::Attribute => report.attributes += 1,
                Section::Enum => report.enums += 1,
                Section::Op => {
                    let format = item.members.iter().find(|member| member.part == Part::Format);
                    report.ops += 1;
                    report.ops_with_syntax +=
                        usize::from(format.is_some_and(|it| !it.text.is_empty()));
                }
                _ => {}
            }
        }
        report
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Imported {}:", self.dialects.join(", "))?;
        for (count, what) in [
            (self.ops, "ops"),
            (self.ops_with_syntax, "ops with their custom syntax"),
            (self.types, "types"),
            (self.attributes, "attributes"),
            (self.enums, "enums"),
        ] {
            write!(f, "\n{count:6} {what}")?;
        }
        if !self.gaps.is_empty() {
            write!(f, "\nLeft to do by hand, each marked `{MARK}`:")?;
        }
        self.gaps.iter().try_for_each(|(gap, count)| write!(f, "\n{count:6} {gap}"))
    }
}
