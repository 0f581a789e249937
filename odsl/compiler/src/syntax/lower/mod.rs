//! Builds the tree from the grammar's pairs, and checks what a grammar would explain badly.

mod expr;
mod format;
mod item;
mod literal;
mod member;
mod operator;
mod stmt;

use std::collections::BTreeMap;

use pest::Parser as _;
use pest::iterators::Pairs;

use super::ast::{Docs, File, Ident};
use super::explain::Failure;
use super::grammar::{Grammar, Pair, Rule};
use super::scan::scan;
use super::{Excerpt, MAX_ERRORS, MAX_LINKS, MAX_NESTING, too_deep};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

pub(super) fn file(source: Excerpt<'_>, diagnostics: &mut Vec<Diagnostic>) -> Option<File> {
    let scanned = scan(source, diagnostics)?;
    let mut lowerer = Lowerer {
        source,
        code: &scanned.code,
        docs: scanned.docs,
        depth: Depth::default(),
        diagnostics,
    };
    let mut pairs = lowerer.run(Rule::file, 0).ok()?.peekable();
    let header = pairs.next_if(|pair| pair.as_rule() == Rule::header);
    let header = header.map(|pair| lowerer.header(pair));
    if header.is_none() {
        lowerer.explain(Rule::header, 0);
        pairs.next_if(|pair| pair.as_rule() == Rule::skipped);
    }
    let items = lowerer.items(pairs.filter(|pair| pair.as_rule() != Rule::EOI));
    lowerer.warn_of_unused_docs();
    Some(File { id: source.file, header: header?, items, comments: scanned.comments })
}

/// Stands for an error that is already among the diagnostics.
struct Reported;

type Result<T> = std::result::Result<T, Reported>;

struct Lowerer<'a> {
    source: Excerpt<'a>,
    /// The scanned form of `source`.
    code: &'a str,
    /// The doc comments that nothing has claimed yet.
    docs: BTreeMap<usize, Docs>,
    depth: Depth,
    diagnostics: &'a mut Vec<Diagnostic>,
}

/// What stands above the part of an expression that is being built.
#[derive(Clone, Copy, Default)]
struct Depth {
    nesting: usize,
    links: usize,
}

impl<'a> Lowerer<'a> {
    /// Matches `rule` against the code from `start` on.
    fn run(&mut self, rule: Rule, start: usize) -> Result<Pairs<'a, Rule>> {
        Grammar::parse(rule, &self.code[start..]).map_err(|error| {
            let failure = Failure { source: self.source, code: self.code, rule, start };
            self.report(failure.explain(error))
        })
    }

    /// Reports why the code at `start` is no `rule`. pest forgets a failure that it recovered
    /// from, so the rule is run again by itself.
    fn explain(&mut self, rule: Rule, start: usize) {
        if self.diagnostics.len() < MAX_ERRORS {
            let start = self.code.len() - self.code[start..].trim_start().len();
            let is_explained = self.run(rule, start).is_err();
            debug_assert!(is_explained, "the rule failed here before");
        }
    }

    /// Lowers each `rule` among `pairs`, and explains the text that was skipped between them.
    fn recovering<T>(
        &mut self,
        rule: Rule,
        pairs: impl Iterator<Item = Pair<'a>>,
        lower: fn(&mut Self, Pair<'a>) -> Result<T>,
    ) -> Vec<T> {
        let mut lowered = Vec::new();
        for pair in pairs {
            if pair.as_rule() == rule {
                lowered.extend(lower(self, pair).ok());
            } else {
                self.explain(rule, pair.as_span().start());
            }
        }
        lowered
    }

    fn each<T>(
        &mut self,
        pairs: impl Iterator<Item = Pair<'a>>,
        lower: fn(&mut Self, Pair<'a>) -> Result<T>,
    ) -> Result<Vec<T>> {
        pairs.map(|pair| lower(self, pair)).collect()
    }

    fn maybe<T>(
        &mut self,
        pair: Option<Pair<'a>>,
        lower: fn(&mut Self, Pair<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        pair.map(|pair| lower(self, pair)).transpose()
    }

    /// Runs `lower` further down the tree, unless that breaks a limit.
    fn descend<T>(
        &mut self,
        span: Span,
        by: Depth,
        lower: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = self.depth;
        let inner = Depth { nesting: outer.nesting + by.nesting, links: outer.links + by.links };
        let start = Span { end: span.start + 1, ..span };
        // The outermost expression is not itself nested.
        if inner.nesting > MAX_NESTING + 1 {
            return Err(self.report(too_deep(start)));
        }
        if inner.links > MAX_LINKS {
            let message = format!("this expression chains more than {MAX_LINKS} operations");
            let problem = Diagnostic::error("too-deep", start, message);
            return Err(self.report(problem.help("split it up, or loop over a list")));
        }
        self.depth = inner;
        let result = lower(self);
        self.depth = outer;
        result
    }

    /// pest counts the spaces before a missing optional part as part of a match.
    fn span(&self, pair: &Pair<'_>) -> Span {
        let start = pair.as_span().start();
        self.source.span(start..start + pair.as_str().trim_end_matches(' ').len())
    }

    /// A word, or words joined by dots or dashes, without spaces and raw prefixes.
    fn ident(&self, pair: Pair<'_>) -> Ident {
        let mut text = pair.as_str().to_owned();
        if text.contains([' ', '#']) {
            text = text.replace(' ', "").replace("r#", "");
        }
        Ident { text, span: self.span(&pair) }
    }

    fn docs(&mut self, pair: &Pair<'_>) -> Docs {
        self.docs.remove(&pair.as_span().start()).unwrap_or_default()
    }

    fn warn_of_unused_docs(&mut self) {
        // After an error, they may belong to what was skipped.
        if !self.diagnostics.is_empty() {
            return;
        }
        for line in self.docs.values().filter_map(|docs| docs.first()) {
            let before = &self.source.text[..line.span.start as usize];
            let slashes = before.trim_end_matches(' ').len() - "///".len();
            let span = Span { start: slashes as u32, ..line.span };
            let warning = Diagnostic::warning("unused-doc", span, "this comment documents nothing");
            self.diagnostics.push(
                warning
                    .help("`///` goes before an item, a member or a case; elsewhere, write `//`"),
            );
        }
    }

    fn report(&mut self, diagnostic: Diagnostic) -> Reported {
        self.diagnostics.push(diagnostic);
        Reported
    }

    fn error(&mut self, span: Span, message: impl Into<String>, help: &str) -> Reported {
        self.report(Diagnostic::error("syntax", span, message).help(help))
    }
}
