//! One pass over the tokens before the grammar runs.
//!
//! It takes out comments, checks strings and brackets, and explains spellings brought from other
//! languages. What it hands on has the same byte offsets as the source.

use std::collections::BTreeMap;
use std::ops::Range;

use odsl_ir::__private::{Lookalike, curly_closer};

use super::ast::{Docs, Ident};
use super::tokens::{Sort, first_token};
use super::{Excerpt, MAX_ERRORS, MAX_NESTING, too_deep};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

pub(super) struct Scanned {
    /// The source with comments and white space turned into spaces.
    pub(super) code: String,
    /// Every comment, in order.
    pub(super) comments: Vec<Span>,
    /// Doc comments, by the offset of the token that follows them.
    pub(super) docs: BTreeMap<usize, Docs>,
}

/// Gives nothing if the structure of the text is lost, since any further error would be a guess.
pub(super) fn scan(source: Excerpt<'_>, diagnostics: &mut Vec<Diagnostic>) -> Option<Scanned> {
    let mut scanner = Scanner {
        source,
        position: 0,
        code: String::with_capacity(source.text.len()),
        comments: Vec::new(),
        docs: BTreeMap::new(),
        pending_docs: Vec::new(),
        open_brackets: Vec::new(),
        diagnostics,
    };
    scanner.run()?;
    Some(Scanned { code: scanner.code, comments: scanner.comments, docs: scanner.docs })
}

struct Scanner<'a> {
    source: Excerpt<'a>,
    position: usize,
    code: String,
    comments: Vec<Span>,
    docs: BTreeMap<usize, Docs>,
    pending_docs: Docs,
    open_brackets: Vec<(char, Span)>,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl<'a> Scanner<'a> {
    fn run(&mut self) -> Option<()> {
        while let Some((c, (sort, length))) =
            self.rest().chars().next().zip(first_token(self.rest()))
        {
            match sort {
                _ if c.is_ascii_whitespace() => {
                    self.blank(self.rest().len() - self.rest().trim_ascii_start().len())
                }
                Sort::Comment => self.comment(length),
                _ => {
                    self.attach_docs();
                    match sort {
                        Sort::Mark => self.mark(c)?,
                        Sort::OpenString => return self.unclosed_string(length),
                        _ => self.keep(length),
                    }
                }
            }
            if self.diagnostics.len() >= MAX_ERRORS {
                return None;
            }
        }
        self.attach_docs();
        match self.open_brackets.pop() {
            Some((bracket, span)) => self.give_up(unclosed(bracket, span)),
            None => Some(()),
        }
    }

    fn mark(&mut self, c: char) -> Option<()> {
        match c {
            '/' if self.rest().starts_with("/*") => {
                return self.give_up(error(self.ahead(0..2), "this comment is never closed"));
            }
            '(' | '[' | '{' => self.open(c)?,
            ')' | ']' | '}' => self.close(c)?,
            '`' | '\'' | '“' | '”' | '„' | '‘' | '’' => self.misquoted(c)?,
            '&' if self.rest().starts_with("&&") => self.foreign_operator("&&", "and"),
            '|' if self.rest().starts_with("||") => self.foreign_operator("||", "or"),

            _ if c.is_ascii_graphic() => self.keep(1),
            _ => self.stray(c),
        }
        Some(())
    }

    fn comment(&mut self, length: usize) {
        if let Some(text) = doc_text(&self.rest()[..length]) {
            let span = self.ahead(length - text.len()..length);
            self.pending_docs.push(Ident { text: text.to_owned(), span });
        }
        self.comments.push(self.ahead(0..length));
        self.blank(length);
    }

    fn attach_docs(&mut self) {
        if !self.pending_docs.is_empty() {
            self.docs.insert(self.position, std::mem::take(&mut self.pending_docs));
        }
    }

    fn unclosed_string(&mut self, length: usize) -> Option<()> {
        let problem = match curly_closer(&self.rest()[..length]) {
            Some((at, quote)) => {
                let span = self.ahead(at..at + '”'.len_utf8());
                error(span, format!("a {quote} does not close a string")).help(quote.advice)
            }
            None => error(self.ahead(0..1), "this string is not closed on its line")
                .help("end it with `\"`, or end the line with `\\` to go on in the next"),
        };
        self.give_up(problem)
    }

    fn open(&mut self, bracket: char) -> Option<()> {
        let span = self.ahead(0..1);
        if self.open_brackets.len() == MAX_NESTING {
            return self.give_up(too_deep(span));
        }
        self.open_brackets.push((bracket, span));
        self.keep(1);
        Some(())
    }

    fn close(&mut self, bracket: char) -> Option<()> {
        let span = self.ahead(0..1);
        let is_partner = |&(open, _): &(char, Span)| closer(open) == bracket;
        let problem = match self.open_brackets.pop() {
            Some(open) if is_partner(&open) => {
                self.keep(1);
                return Some(());
            }
            Some((open, start)) if self.open_brackets.iter().any(is_partner) => {
                unclosed(open, start)
                    .label(span, format!("expected `{}` before this", closer(open)))
            }
            Some((open, start)) => {
                error(span, format!("expected `{}`, found `{bracket}`", closer(open)))
                    .label(start, "the last bracket that is still open")
            }
            None => error(span, format!("this `{bracket}` closes nothing")),
        };
        self.give_up(problem)
    }

    /// Reports text in the wrong kind of quotes, and goes on as if it were an empty string.
    fn misquoted(&mut self, quote: char) -> Option<()> {
        let (kind, closers): (_, &[char]) = match quote {
            '`' => ("backticks", &['`']),
            '\'' => ("single quotes", &['\'']),
            '‘' | '’' => ("curly quotes", &['‘', '’']),
            _ => ("curly quotes", &['“', '”', '"']),
        };
        let line = self.rest().lines().next().unwrap_or_default();
        let inside = &line[quote.len_utf8()..];
        let message = format!("strings take plain double quotes, not {kind}");
        let Some((end, closer)) = inside.match_indices(closers).next() else {
            return self.give_up(error(self.ahead(0..quote.len_utf8()), message));
        };
        let length = quote.len_utf8() + end + closer.len();
        let problem = error(self.ahead(0..length), message);
        self.diagnostics.push(problem.help(format!("write \"{}\"", &inside[..end])));
        self.replace(length, "\"\"");
        Some(())
    }

    fn foreign_operator(&mut self, operator: &str, ours: &str) {
        let problem = error(self.ahead(0..2), format!("`{operator}` is not an operator"));
        self.diagnostics.push(problem.help(format!("logic is written in words: use `{ours}`")));
        // A word fits only between spaces.
        let has_room =
            self.code.ends_with(' ') && self.rest()[2..].starts_with(char::is_whitespace);
        self.replace(2, if has_room { "or" } else { &operator[..1] });
    }

    /// Reports a run of characters that no token holds, and goes on with the nearest that do.
    fn stray(&mut self, c: char) {
        let is_stray = |c: char| !c.is_ascii_graphic() && !c.is_ascii_whitespace();
        let run = self.rest().find(|c| !is_stray(c)).unwrap_or(self.rest().len());
        let length = run.max(c.len_utf8());
        let character = format!("character `{}` (U+{:04X})", c.escape_debug(), c as u32);
        let (shown, help) = match Lookalike::of(c) {
            Some(lookalike) => (lookalike.to_string(), lookalike.advice),
            None if c.is_alphanumeric() => {
                (character, "names are made of ASCII letters, digits and `_`")
            }
            None => (character, "only strings and comments can hold it"),
        };
        self.diagnostics
            .push(error(self.ahead(0..length), format!("unexpected {shown}")).help(help));
        let stand_in = match c {
            '–' | '—' | '−' => '-',
            '×' => 'x',
            _ if c.is_alphanumeric() => '_',
            _ => ' ',
        };
        let count = if stand_in == '_' { length } else { 1 };
        self.replace(length, &stand_in.to_string().repeat(count));
    }

    fn rest(&self) -> &'a str {
        &self.source.text[self.position..]
    }

    fn ahead(&self, range: Range<usize>) -> Span {
        self.source.span(self.position + range.start..self.position + range.end)
    }

    fn keep(&mut self, length: usize) {
        self.code.push_str(&self.rest()[..length]);
        self.position += length;
    }

    fn blank(&mut self, length: usize) {
        self.code.extend(std::iter::repeat_n(' ', length));
        self.position += length;
    }

    fn replace(&mut self, length: usize, text: &str) {
        self.code.push_str(text);
        self.position += text.len();
        self.blank(length - text.len());
    }

    fn give_up(&mut self, problem: Diagnostic) -> Option<()> {
        self.diagnostics.push(problem);
        None
    }
}

/// What a comment says, if it is a doc comment.
pub(crate) fn doc_text(comment: &str) -> Option<&str> {
    let text = comment.strip_prefix("///").filter(|text| !text.starts_with('/'))?;
    Some(text.strip_prefix([' ', '\t']).unwrap_or(text))
}

fn closer(open: char) -> char {
    match open {
        '(' => ')',
        '[' => ']',
        _ => '}',
    }
}

fn error(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error("syntax", span, message)
}

fn unclosed(bracket: char, span: Span) -> Diagnostic {
    error(span, format!("this `{bracket}` is never closed"))
}
