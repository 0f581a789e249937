//! Collects the items of a module.
//!
//! Whatever has logic in it is handed over as tokens, for syn and prettyplease to lay out. Wrappers
//! and tables are most of the output and have one fixed shape, in which only a list can break. They
//! are written as finished text, which is more than ten times as fast.

use std::fmt::{Display, Write};
use std::mem;

use proc_macro2::TokenStream;

use super::docs::Doc;
use super::layout::{self, MAX_WIDTH};
use super::snippet::{List, Snippet, lex, snippet};

const INDENT: &str = "    ";

#[derive(Default)]
pub(super) struct Writer {
    finished: Vec<Piece>,
    /// What was written since the last tokens.
    text: String,
    depth: usize,
}

enum Piece {
    Text(String),
    Tokens(TokenStream),
}

/// A function whose body is one expression.
pub(super) struct Function {
    /// All before the parameters, as in `pub fn lhs`.
    pub(super) head: Snippet,
    pub(super) params: Vec<Snippet>,
    pub(super) result: Option<Snippet>,
    pub(super) body: List,
}

impl Writer {
    /// Adds whole items.
    pub(super) fn tokens(&mut self, items: TokenStream) {
        self.finished.extend([Piece::Text(mem::take(&mut self.text)), Piece::Tokens(items)]);
    }

    pub(super) fn line(&mut self, line: impl Display) {
        self.text.extend(std::iter::repeat_n(INDENT, self.depth));
        writeln!(self.text, "{line}").expect("writing to a string succeeds");
    }

    /// Sets an item off from the one before it, if there is one.
    pub(super) fn blank(&mut self) {
        if !self.text.ends_with("{\n") {
            self.text.push('\n');
        }
    }

    /// Starts an item with its comment.
    pub(super) fn doc(&mut self, doc: &Doc) {
        self.blank();
        doc.lines().for_each(|line| self.line(format_args!("///{line}")));
    }

    /// An impl, or another item with braces.
    pub(super) fn block(&mut self, head: impl Display, members: impl FnOnce(&mut Self)) {
        self.blank();
        self.line(format_args!("{head} {{"));
        self.indented(members);
        if self.text.ends_with(" {\n") { self.append("}") } else { self.line("}") }
    }

    /// A static whose value is `first` with `calls` chained to it.
    pub(super) fn chain(&mut self, first: impl Display, calls: impl IntoIterator<Item = List>) {
        self.blank();
        self.line(first);
        self.indented(|this| calls.into_iter().for_each(|call| this.list(&call)));
        self.append(";");
    }

    /// A public function. It is inline, so that rustc compiles it only where it is called.
    pub(super) fn wrapper(&mut self, doc: &Doc, function: Function) {
        self.doc(doc);
        self.line("#[inline]");
        self.function(function);
    }

    pub(super) fn function(&mut self, Function { head, params, result, body }: Function) {
        let close = result.map_or(") {".into(), |result| snippet!(") -> {result} {{"));
        let signature = List::new(snippet!("{head}("), params, close);
        if self.fits(signature.width() + body.width() + "  }".len()) {
            return self.line(format_args!("{signature} {body} }}"));
        }
        self.list(&signature);
        self.indented(|this| this.list(&body));
        self.line("}");
    }

    /// On one line if it fits. Otherwise each item gets a line, but for bare names, which share them.
    fn list(&mut self, list: &List) {
        if list.items.is_empty() || self.fits(list.width() + ";".len()) {
            return self.line(list);
        }
        let are_names = list.items.iter().all(|item| !item.as_str().contains(['(', ':', ' ']));
        self.line(&list.open);
        self.indented(|this| {
            let mut width = MAX_WIDTH;
            for item in &list.items {
                width += item.as_str().len() + ", ".len();
                if are_names && this.fits(width) {
                    this.append(format_args!(" {item},"));
                } else {
                    this.line(format_args!("{item},"));
                    width = item.as_str().len() + ",".len();
                }
            }
        });
        self.line(&list.close);
    }

    /// Continues the last line.
    fn append(&mut self, rest: impl Display) {
        self.text.pop();
        writeln!(self.text, "{rest}").expect("writing to a string succeeds");
    }

    fn indented(&mut self, inner: impl FnOnce(&mut Self)) {
        self.depth += 1;
        inner(self);
        self.depth -= 1;
    }

    fn fits(&self, width: usize) -> bool {
        self.depth * INDENT.len() + width <= MAX_WIDTH
    }

    fn into_pieces(self) -> impl Iterator<Item = Piece> {
        self.finished.into_iter().chain([Piece::Text(self.text)])
    }

    /// Adds the items to the text of a file.
    pub(super) fn print(self, file: &mut String) {
        for piece in self.into_pieces() {
            match piece {
                Piece::Text(text) => file.push_str(&text),
                Piece::Tokens(items) => layout::items(items, file),
            }
        }
    }

    /// The items, for a macro to return.
    pub(super) fn into_tokens(self) -> TokenStream {
        let tokens = |piece| match piece {
            Piece::Text(text) => lex(&text),
            Piece::Tokens(items) => items,
        };
        self.into_pieces().map(tokens).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(item: &'static str, count: usize) -> String {
        let mut out = Writer::default();
        out.function(Function {
            head: "fn f".into(),
            params: vec!["a: u8".into()],
            result: None,
            body: List::new("g(&[", vec![item.into(); count], "])"),
        });
        out.text
    }

    #[test]
    fn a_function_breaks_only_as_far_as_it_must() {
        let row = "Row::Text(\"some twenty letters\")";
        assert_eq!(written(row, 1), format!("fn f(a: u8) {{ g(&[{row}]) }}\n"));
        let row = "Row::Text(\"some thirty letters, or so\")";
        assert_eq!(written(row, 2), format!("fn f(a: u8) {{\n    g(&[{row}, {row}])\n}}\n"));
        let rows = format!("        {row},\n").repeat(3);
        assert_eq!(written(row, 3), format!("fn f(a: u8) {{\n    g(&[\n{rows}    ])\n}}\n"));
    }

    #[test]
    fn bare_names_fill_their_lines() {
        let widths: Vec<_> = written("&ADDI_OP", 20).lines().map(str::len).collect();
        assert_eq!(widths, [13, 8, 97, 97, 27, 6, 1]);
    }
}
