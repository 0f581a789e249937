//! Declares C++ as open items, for an overlay to supply by name.

use super::Translator;
use super::docs::documented;
use crate::cpp::{self, Given};
use crate::records::Record;
use crate::tree::{Item, Section, words};

/// The name of the function that stands for `name` with so many arguments.
pub(super) fn open_function(translator: &mut Translator<'_>, name: &str, arity: usize) -> String {
    let mut wanted = name.to_owned();
    wanted[..1].make_ascii_lowercase();
    // One word could hide a built-in function.
    if !wanted.contains(char::is_uppercase) {
        wanted.insert_str(0, "cpp_");
    }
    declare(translator, "fn", &wanted, arity)
}

/// The name of the fragment for a directive. Where that is used with several numbers of arguments,
/// each has its own.
pub(super) fn open_fragment(translator: &mut Translator<'_>, name: &str, arity: usize) -> String {
    let is_overloaded = translator.directives.get(name).is_some_and(|arities| arities.len() > 1);
    let wanted = if is_overloaded { format!("{name}{arity}") } else { name.to_owned() };
    declare(translator, "syntax", &wanted, arity)
}

fn declare(translator: &mut Translator<'_>, keyword: &str, wanted: &str, arity: usize) -> String {
    let scope = translator.scope();
    let name = scope.declared.entry(format!("{keyword} {wanted}/{arity}")).or_insert_with(|| {
        let name = scope.names.claim_exact(wanted, arity);
        let head = format!("open {keyword} {name}");
        scope.module.items.push(Item {
            name: name.clone(),
            section: Section::Open,
            head,
            ..Item::default()
        });
        name
    });
    name.clone()
}

/// Declares a trait or an interface that can be asked for, and does nothing until it is supplied.
pub(super) fn open_trait<'a>(
    translator: &mut Translator<'a>,
    record: Record<'a>,
    cpp_name: &str,
) -> String {
    translator.declare(&format!("trait {cpp_name}"), cpp_name, |name| {
        let keyword = if record.is("Interface") { "interface" } else { "trait" };
        let subject = match () {
            () if record.is("TypeInterface") => " for type",
            () if record.is("AttrInterface") => " for attribute",
            () => "",
        };
        Item {
            head: format!("open {keyword} {name}{subject}"),
            ..documented(record, Section::Open)
        }
    })
}

/// C++ in odsl, with open functions for what is no known idiom.
pub(super) fn open_expression(
    translator: &mut Translator<'_>,
    code: &str,
    given: Given<'_>,
) -> Option<String> {
    cpp::expression_with(code, given, translator)
        .or_else(|| cpp::expression_with(code, Given { may_open: true, ..given }, translator))
}

/// The open functions that `text` calls, and the open types and attributes that it looks into.
pub(super) fn waits_for(translator: &mut Translator<'_>, text: &str) -> Vec<String> {
    let is_looked_into =
        |name: &str| text.contains(&format!("as {name})")) || text.contains(&format!("{name}("));
    let definitions = translator.open_definitions.iter().filter(|name| is_looked_into(name));
    let mut names: Vec<_> =
        definitions.filter_map(|it| Some(it.split_once('.')?.1.to_owned())).collect();
    let items = &translator.scope().module.items;
    let is_open =
        |word: &&str| items.iter().any(|it| it.name == *word && it.head.starts_with("open fn"));
    names.extend(words(text).filter(is_open).map(str::to_owned));
    names
}

/// `condition`, which holds for as long as it needs something that is not supplied.
pub(super) fn assumed(translator: &mut Translator<'_>, condition: String) -> String {
    if waits_for(translator, &condition).is_empty() {
        condition
    } else {
        format!("assumed({condition})")
    }
}
