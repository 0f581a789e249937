//! Counts what was translated, and what was not.

use std::collections::BTreeMap;
use std::fmt;

use crate::tree::{MARK, Module, Part, Section};

/// A kind of thing that is marked in the output, to be written by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Gap {
    /// `hasVerifier`, `hasRegionVerifier` or `genVerifyDecl`.
    Verifier,
    /// A predicate that is no known idiom. What holds it accepts more than it did.
    Predicate,
    /// A parser and a printer in C++.
    Parser,
    /// A format with a `custom<>` directive that is not known.
    Directive,
    /// A format that the checker refuses, or that needs something that was not translated.
    Format,
    /// A default value that is no known idiom.
    Default,
    /// A type, an attribute or an op that is left undefined.
    Definition,
    /// A trait or an interface whose behaviour is in C++.
    Trait,
    /// Builders, folders, methods and the like.
    Helpers,
    /// An example that fails its check.
    Example,
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Verifier => "verifiers in C++",
            Self::Predicate => "unknown predicates",
            Self::Parser => "hand-written parsers",
            Self::Directive => "formats with unknown `custom<>` directives",
            Self::Format => "formats that odsl cannot use",
            Self::Default => "unknown default values",
            Self::Definition => "definitions left out",
            Self::Trait => "traits and interfaces without their behaviour",
            Self::Helpers => "definitions with builders, folders or methods in C++",
            Self::Example => "examples marked as unchecked",
        })
    }
}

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
