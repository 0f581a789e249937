//! Chooses names that are free in a dialect.

use std::collections::HashSet;

use heck::ToUpperCamelCase;

use crate::tree::{Module, is_word};

pub(crate) struct Names(HashSet<String>);

impl Default for Names {
    /// The prelude's names are taken, since the translation relies on them.
    fn default() -> Self {
        let prelude = odsl_defs::FILES.iter().filter(|(path, _)| *path == "prelude.odsl");
        Names(prelude.flat_map(|(_, text)| text.lines().filter_map(declared_name)).collect())
    }
}

impl Names {
    pub(crate) fn of(module: &Module) -> Self {
        let mut names = Names::default();
        names.0.extend(module.items.iter().filter_map(|item| declared_name(&item.head)));
        names
    }

    /// `wanted`, with a number after it if it is taken.
    pub(crate) fn claim(&mut self, wanted: &str) -> String {
        let wanted = match is_word(wanted) && wanted.starts_with(char::is_uppercase) {
            true => wanted.to_owned(),
            false => word(&wanted.to_upper_camel_case()),
        };
        let mut name = wanted.clone();
        for number in 2.. {
            if self.0.insert(name.clone()) {
                break;
            }
            name = format!("{wanted}{number}");
        }
        name
    }

    /// `wanted` as it is, or with `number` and then underscores after it if it is taken.
    pub(crate) fn claim_exact(&mut self, wanted: &str, number: usize) -> String {
        let mut name =
            if self.0.contains(wanted) { format!("{wanted}{number}") } else { wanted.to_owned() };
        while !self.0.insert(name.clone()) {
            name.push('_');
        }
        name
    }

    /// The name of a record, without its prefix if that is free.
    pub(crate) fn claim_short(&mut self, record: &str) -> String {
        let short = without_prefix(record);
        let is_taken = self.0.contains(short);
        self.claim(if is_taken { record } else { short })
    }
}

fn declared_name(line: &str) -> Option<String> {
    let (keyword, rest) =
        line.trim_start_matches("intrinsic ").trim_start_matches("open ").split_once(' ')?;
    let declares = ["class", "constraint", "enum", "flags", "fn", "interface", "syntax", "trait"];
    let name = rest.split([' ', '(', ':', ';']).next()?;
    declares.contains(&keyword).then(|| name.to_owned())
}

/// TableGen has no namespaces, so its names start with their dialect, as in `Toy_Matrix`.
pub(crate) fn without_prefix(name: &str) -> &str {
    let short = name.split_once('_').map(|(_, short)| short);
    short.filter(|short| short.starts_with(char::is_uppercase)).unwrap_or(name)
}

/// The nearest thing to `text` that is an identifier.
pub(crate) fn word(text: &str) -> String {
    let word = text.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if is_word(&word) { word } else { format!("_{word}") }
}

/// The name of an op, a type or an attribute, as its definition spells it.
pub(crate) fn dotted(name: &str) -> String {
    let is_plain =
        name.split('.').all(|segment| !segment.is_empty() && is_word(&format!("_{segment}")));
    if is_plain { name.to_owned() } else { crate::tree::quote(name) }
}
