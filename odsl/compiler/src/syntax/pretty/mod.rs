//! The formatter: from text that parses to the same tokens and comments in the one style.
//!
//! [`tree`] keeps what the AST drops. The rules in [`node`], [`block`], [`expr`], [`assembly`] and
//! [`table`] hand each token once to a [`writer`], with the places where a line may end, and
//! [`layout`] fits the result into the width.

mod assembly;
mod block;
mod expr;
mod layout;
mod node;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod writer;

use pest::Parser as _;

use self::block::write_file;
use self::writer::Writer;
use super::grammar::{Grammar, Rule};
use super::scan::scan;
use super::{Excerpt, STACK, parse};
use crate::diagnostic::{Diagnostic, Severity};
use crate::source::FileId;

/// Formats one file, with the line ends that its first line has. Gives the errors of one that does
/// not parse.
pub(crate) fn format(id: FileId, text: &str) -> Result<String, Vec<Diagnostic>> {
    let mut errors = Vec::new();
    parse(id, text, &mut errors);
    errors.retain(|diagnostic| diagnostic.severity == Severity::Error);
    if !errors.is_empty() {
        return Err(errors);
    }
    let source = Excerpt { text, file: id, offset: 0 };
    let formatted = stacker::maybe_grow(STACK, STACK, || lay_out(source)).replace("\r\n", "\n");
    let has_crlf = text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
    Ok(if has_crlf { formatted.replace('\n', "\r\n") } else { formatted })
}

fn lay_out(source: Excerpt<'_>) -> String {
    let scanned = scan(source, &mut Vec::new()).expect("the text was scanned before");
    let file = Grammar::parse(Rule::file, &scanned.code).ok().and_then(|mut pairs| pairs.next());
    let file = file.expect("the text was parsed before");
    let (root, tokens) = tree::read(file, source.text, &scanned.comments);
    let mut writer = Writer { tokens: &tokens, pieces: Vec::new(), depth: 0 };
    write_file(&mut writer, &root);
    layout::print(&writer.pieces) + "\n"
}
