//! Spells Rust tokens as odsl text, with the spacing that they had, since messages quote it.

use std::ops::Range;

use proc_macro2::{Delimiter, Group, LineColumn, Literal, Spacing, Span, TokenStream, TokenTree};

use super::{Import, Target, Translation, Unit};

#[derive(Default)]
pub(super) struct Writer {
    unit: Unit,
    marks: Vec<(Range<usize>, Span)>,
    /// Where the last piece ends in the Rust, if it is one of the user's tokens.
    last_end: Option<LineColumn>,
    /// The last token is the first half of an operator.
    is_joint: bool,
    /// The columns at which the open levels of indentation start. Only their order is kept in the
    /// text, since a tab takes fewer columns than the spaces that it stands for.
    indents: Vec<usize>,
}

impl Writer {
    pub(super) fn finish(self, is_lone: bool) -> Translation {
        Translation { unit: Unit { is_lone, ..self.unit }, marks: self.marks }
    }

    /// Writes text that stands for the token at `span`.
    pub(super) fn text(&mut self, text: &str, span: Span) {
        let start = self.unit.text.len();
        self.unit.text.push_str(text);
        self.marks.push((start..self.unit.text.len(), span));
        (self.last_end, self.is_joint) = (None, false);
    }

    /// Writes text that stands for no token, and is blamed on the one before.
    pub(super) fn glue(&mut self, text: &str) {
        self.unit.text.push_str(text);
        (self.last_end, self.is_joint) = (None, false);
    }

    pub(super) fn string(&mut self, value: &str, span: Span) {
        self.text(&Literal::string(value).to_string(), span);
    }

    pub(super) fn doc(&mut self, doc: &syn::LitStr) {
        for line in doc.value().split('\n') {
            self.glue("\n");
            // A fourth slash would make it an ordinary comment.
            let gap = if line.starts_with('/') { " " } else { "" };
            self.text(&format!("///{gap}{line}"), doc.span());
        }
        self.glue("\n");
    }

    pub(super) fn import(&mut self, target: Target, span: Span, rust_path: Option<String>) {
        let start = self.unit.text.len();
        match &target {
            Target::Module(name) => self.text(&format!("import {name};"), span),
            // What the file declares is not known yet; the loader adds the import.
            Target::Path(_) => self.text("/* import */", span),
        }
        self.unit.imports.push(Import { target, bytes: start..self.unit.text.len(), rust_path });
        self.glue("\n");
    }

    pub(super) fn tokens(&mut self, tokens: impl IntoIterator<Item = TokenTree>) {
        let mut tokens = tokens.into_iter().peekable();
        while let Some(token) = tokens.next() {
            match token {
                TokenTree::Group(group) => self.group(&group),
                TokenTree::Ident(ident) => self.token(&ident.to_string(), ident.span()),
                TokenTree::Literal(literal) => self.token(&spelling(&literal), literal.span()),
                TokenTree::Punct(punct) => {
                    match tokens.peek().filter(|_| punct.as_char() == '#').and_then(doc_comment) {
                        Some(doc) => {
                            tokens.next();
                            self.doc(&doc);
                        }
                        None => {
                            self.token(&punct.to_string(), punct.span());
                            self.is_joint = punct.spacing() == Spacing::Joint;
                        }
                    }
                }
            }
        }
    }

    fn group(&mut self, group: &Group) {
        let (open, close) = match group.delimiter() {
            Delimiter::Parenthesis => ("(", ")"),
            Delimiter::Bracket => ("[", "]"),
            Delimiter::Brace => ("{", "}"),
            Delimiter::None => return self.tokens(group.stream()),
        };
        self.token(open, group.span_open());
        self.tokens(group.stream());
        self.token(close, group.span_close());
    }

    fn token(&mut self, text: &str, span: Span) {
        let (start, end) = (span.start(), span.end());
        // An editor may give every token one empty place, and a macro may give several one place.
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let would_merge = self.unit.text.ends_with(is_word) && text.starts_with(is_word);
        match self.last_end {
            None => self.indents.clear(),
            Some(_) if self.is_joint => {}
            Some(last) if last == start && start != end && !would_merge => {}
            Some(last) if last.line < start.line => {
                self.unit.text.push('\n');
                self.indents.retain(|&column| column < start.column);
                self.indents.push(start.column);
                self.unit.text.push_str(&"    ".repeat(self.indents.len()));
            }
            Some(_) => self.unit.text.push(' '),
        }
        self.text(text, span);
        self.last_end = Some(end);
    }
}

/// odsl has no raw strings, and none that span lines.
fn spelling(literal: &Literal) -> String {
    let text = literal.to_string();
    match syn::Lit::new(literal.clone()) {
        syn::Lit::Str(string) if text.starts_with('r') || text.contains('\n') => {
            Literal::string(&string.value()).to_string()
        }
        _ => text,
    }
}

/// The text of `[doc = "..."]`, which with a `#` before it is how a `///` comment arrives.
fn doc_comment(token: &TokenTree) -> Option<syn::LitStr> {
    let TokenTree::Group(group) = token else { return None };
    let mut tokens = group.stream().into_iter();
    match (group.delimiter(), tokens.next()?, tokens.next()?) {
        (Delimiter::Bracket, TokenTree::Ident(name), TokenTree::Punct(_)) if name == "doc" => {
            syn::parse2(tokens.collect::<TokenStream>()).ok()
        }
        _ => None,
    }
}
