//! `custom<>` directives: MLIR's own, and those that an overlay supplies.

use std::collections::{BTreeSet, HashMap};

use super::Translator;
use super::format::{lex, spell};
use super::open::open_fragment;
use crate::cpp::tokens::{inside, items, outer_positions};
use crate::records::Record;

/// The C++ name of each bracket of `DynamicIndexList`.
const BRACKETS: [(&str, &str); 4] = [
    ("Paren", r#""(", ")""#),
    ("Square", r#""[", "]""#),
    ("LessGreater", r#""<", ">""#),
    ("Braces", r#""{", "}""#),
];

/// A use of a directive.
pub(super) struct Directive<'t> {
    name: &'t str,
    arguments: Vec<&'t [String]>,
    /// How many tokens it takes.
    pub(super) len: usize,
}

impl<'t> Directive<'t> {
    /// The one that `tokens` start with.
    pub(super) fn at(tokens: &'t [String]) -> Option<Self> {
        let (first, rest) = tokens.split_first()?;
        let name = first.strip_prefix("custom<")?.strip_suffix('>')?.trim();
        let end = outer_positions(rest).nth(1).unwrap_or(rest.len());
        let mut arguments = items(inside("(", &rest[..end])?);
        // A fragment can write a dictionary without being handed one.
        arguments.retain(|it| !it.iter().any(|token| token.ends_with("-dict")));
        Some(Directive { name, arguments, len: 1 + end })
    }

    /// The call of the fragment that stands for it.
    pub(super) fn call(&self, translator: &mut Translator<'_>) -> String {
        let arguments: Vec<_> = self.arguments.iter().map(|it| spell(it)).collect();
        match self.in_library(&arguments) {
            Some(call) => {
                translator.import("ods");
                format!("ods.{call}")
            }
            None => call(translator, self.name, &arguments),
        }
    }

    fn in_library(&self, arguments: &[String]) -> Option<String> {
        let all = arguments.join(", ");
        match (self.name, arguments) {
            ("DimensionList", [_]) | ("DynamicIndexList", [_, _]) => {
                Some(format!("{}({all})", self.name))
            }
            ("DynamicIndexList", [_, _, types]) if types.starts_with("type(") => {
                Some(format!("TypedIndexList({all})"))
            }
            ("DynamicIndexList", [values, numbers, none, bracket]) if none == "\"{}\"" => {
                let (_, pair) =
                    BRACKETS.iter().find(|it| bracket.ends_with(&format!("::{}\"", it.0)))?;
                Some(format!("DynamicIndexListIn({pair}, {values}, {numbers})"))
            }
            _ => None,
        }
    }
}

/// The call of the open fragment for the directive `name`.
pub(super) fn call(translator: &mut Translator<'_>, name: &str, arguments: &[String]) -> String {
    format!("{}({})", open_fragment(translator, name, arguments.len()), arguments.join(", "))
}

/// The numbers of arguments that each directive is used with.
pub(super) fn arities(definitions: &[Record<'_>]) -> HashMap<String, BTreeSet<usize>> {
    let mut arities = HashMap::<_, BTreeSet<_>>::new();
    for tokens in definitions.iter().filter_map(|it| lex(it.text("assemblyFormat"))) {
        for directive in (0..tokens.len()).filter_map(|start| Directive::at(&tokens[start..])) {
            arities.entry(directive.name.to_owned()).or_default().insert(directive.arguments.len());
        }
    }
    arities
}
