//! What each piece of a file is, for an editor to colour.
//!
//! Names come from the index. `lexical` classes all else by its tokens, and so also covers what the
//! parser skipped.

mod lexical;

use std::collections::BTreeMap;
use std::ops::Range;

use super::index::{DeclarationId, Kind, Link, Role};
use super::{Analysis, PRELUDE, keywords};
use crate::check::{SPECIAL, UNTYPED, built_in_kind, directives};
use crate::model::NAMED;
use crate::model::primitive::PRIMITIVES;
use crate::source::{FileId, Span};

/// What a piece of text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A comment that documents nothing.
    Comment,
    /// A `///` comment.
    Documentation,
    /// A string, less the names in it.
    String,
    /// An integer or a float.
    Number,
    /// An operator or a sigil.
    Operator,
    /// A name where it is declared.
    Declaration(Kind),
    /// A name where it is used, or a keyword.
    Word(Kind),
    /// A use of a name that the language or its prelude declares.
    BuiltIn(Kind),
}

/// A piece of a file. It may span lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Highlight {
    /// Where it is.
    pub bytes: Range<usize>,
    /// What it is.
    pub class: Class,
}

/// The names in a file by where they start: where each ends, and its class if that is known.
type Names = BTreeMap<usize, (usize, Option<Class>)>;

pub(super) fn highlights(analysis: &Analysis, file: FileId, text: &str) -> Vec<Highlight> {
    let names = names(analysis, file);
    let mut pieces: Vec<_> = names
        .iter()
        .filter_map(|(&start, &(end, class))| Some(Highlight { bytes: start..end, class: class? }))
        .collect();
    for Highlight { bytes, class } in lexical::highlights(text, |start| names.contains_key(&start))
    {
        // A name may lie in a string, or have dots in it.
        let around = names.range(..bytes.start).next_back();
        let mut start = bytes.start;
        for (&name_start, &(name_end, _)) in around.into_iter().chain(names.range(bytes.clone())) {
            pieces.push(Highlight { bytes: start..name_start, class });
            start = start.max(name_end);
        }
        pieces.push(Highlight { bytes: start..bytes.end, class });
    }
    pieces.retain(|piece| !piece.bytes.is_empty());
    pieces.sort_by_key(|piece| piece.bytes.start);
    pieces.dedup_by(|next, last| next.bytes.start < last.bytes.end);
    pieces
}

fn names(analysis: &Analysis, file: FileId) -> Names {
    let Analysis { index, sources, .. } = analysis;
    let entry = |span: Span, class| (span.start as usize, (span.end as usize, class));
    let is_code = |link: &&Link| !matches!(link.role, Role::Prose(_) | Role::Filled);
    let links = index.links.iter().filter(|link| link.span.file == file).filter(is_code);
    let used = links.map(|link| match link.targets.first() {
        Some(&target) => entry(link.span, Some(use_of(analysis, target))),
        None => entry(link.span, undeclared(sources.text(link.span), link.role)),
    });
    // Neither an extension nor a name with holes is one word.
    let declared = index.declarations.iter().filter(|it| {
        it.name_span.file == file
            && !it.is_computed()
            && sources.text(it.name_span).trim_start_matches("r#") == it.name
    });
    used.chain(declared.map(|it| entry(it.name_span, Some(Class::Declaration(it.kind))))).collect()
}

fn use_of(analysis: &Analysis, id: DeclarationId) -> Class {
    let declaration = &analysis.index[id];
    match analysis.model[declaration.scope.module].name == PRELUDE {
        true => Class::BuiltIn(declaration.kind),
        false => Class::Word(declaration.kind),
    }
}

/// The class of a name that nothing declares, if it is one of the language.
fn undeclared(word: &str, role: Role) -> Option<Class> {
    let is_function =
        || SPECIAL.contains(&word) || PRIMITIVES.iter().any(|it| it.name == Some(word));
    let is_type = || UNTYPED.contains(&word) || NAMED.iter().any(|(name, _)| *name == word);
    let is_value = || keywords::has(&["self it operands results regions successors"], word);
    Some(match role {
        Role::Callee if is_function() => Class::BuiltIn(Kind::Function),
        Role::Directive if directives().any(|it| it == word) => Class::BuiltIn(Kind::Fragment),
        Role::Ty if is_type() => Class::BuiltIn(Kind::Type),
        Role::Value | Role::Callee if is_value() => Class::Word(Kind::Keyword),
        Role::Value | Role::Callee | Role::Ty if built_in_kind(word).is_some() => {
            Class::BuiltIn(Kind::Type)
        }
        _ => return None,
    })
}
