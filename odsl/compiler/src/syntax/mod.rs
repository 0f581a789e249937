//! From text to a tree of what was typed.
//!
//! [`scan`] checks the [`tokens`] and takes out comments, the pest [`grammar`] matches what is left, and
//! [`lower`] builds the [`ast`] from its pairs. [`pretty`] goes from the same pairs back to text. No
//! pest type leaves this module.

pub(crate) mod ast;
mod explain;
mod grammar;
mod lower;
mod one_line;
mod pretty;
mod scan;
#[cfg(test)]
mod tests;
pub(crate) mod tokens;
pub(crate) mod walk;

pub(crate) use self::one_line::one_line;
pub(crate) use self::pretty::format;
#[cfg(feature = "__analysis")]
pub(crate) use self::scan::doc_text;
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Span};

/// How deep brackets and expressions may nest.
const MAX_NESTING: usize = 64;

/// How many operators, suffixes and `else if`s may stand above any part of an expression. With
/// [`MAX_NESTING`] it bounds the height of the tree, and so every later recursion.
const MAX_LINKS: usize = 256;

/// More errors than this in one file help nobody, and each costs a pass over the text.
const MAX_ERRORS: usize = 50;

/// Stack for the deepest text within the limits, in a debug build. pest stops by itself, with an
/// error, when deeper text has used it up.
const STACK: usize = 6 << 20;

/// Parses one file. Items and members with errors are left out of the tree; there is no tree if
/// the header is bad or the brackets do not match.
pub(crate) fn parse(
    id: FileId,
    text: &str,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<ast::File> {
    let mut found = Vec::new();
    let file = stacker::maybe_grow(STACK, STACK, || {
        lower::file(Excerpt { text, file: id, offset: 0 }, &mut found)
    });
    found.sort_by_key(|diagnostic| diagnostic.span.start);
    found.truncate(MAX_ERRORS);
    diagnostics.append(&mut found);
    file
}

/// A whole file, or the expression in a string's hole.
#[derive(Clone, Copy)]
struct Excerpt<'a> {
    text: &'a str,
    file: FileId,
    /// Where `text` starts in the file.
    offset: usize,
}

impl Excerpt<'_> {
    fn span(&self, range: std::ops::Range<usize>) -> Span {
        let position = |index| (self.offset + index) as u32;
        // A token that stands in for a stray character may be shorter than that character.
        let start = self.text.floor_char_boundary(range.start);
        let end = self.text.ceil_char_boundary(range.end);
        Span { file: self.file, start: position(start), end: position(end) }
    }
}

fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error("too-deep", span, format!("this is nested more than {MAX_NESTING} deep"))
        .help("name a part of it with `let`, `fn` or `constraint`")
}
