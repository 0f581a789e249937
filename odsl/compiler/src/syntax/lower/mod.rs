//! Builds the tree from the grammar's pairs, and checks what a grammar would explain badly.

mod expr;
mod format;
mod isa;
mod item;
mod literal;
mod member;
mod operator;
mod pass;
mod stmt;

use std::borrow::Cow;
use std::collections::BTreeMap;

use pest::Parser as _;
use pest::iterators::Pairs;

use self::item::lower_items;
pub(super) use self::operator::Precedence;
use super::ast::{Docs, File, Header, Ident, ModuleKind};
use super::explain::Failure;
use super::grammar::{Grammar, Pair, Parts, Rule, first_child};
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
    lowerer.advance(0);
    let header = lowerer.header();
    let mut items = Vec::new();
    while !lowerer.code.is_empty() && lowerer.diagnostics.len() < MAX_ERRORS {
        let pair = lowerer.run(Rule::next_item, 0).ok()?.next()?;
        let end = pair.as_span().end();
        items.extend(lower_items(&mut lowerer, std::iter::once(pair)));
        lowerer.advance(end);
    }
    warn_of_unused_docs(source.text, &lowerer.docs, lowerer.diagnostics);
    Some(File { id: source.file, header: header?, items })
}

fn warn_of_unused_docs(text: &str, docs: &BTreeMap<usize, Docs>, found: &mut Vec<Diagnostic>) {
    // After an error, they may belong to what was skipped.
    if !found.is_empty() {
        return;
    }
    found.extend(docs.values().filter_map(|docs| docs.first()).map(|line| {
        let slashes =
            text[..line.span.start as usize].trim_end_matches([' ', '\t']).len() - "///".len();
        let span = Span { start: slashes as u32, ..line.span };
        Diagnostic::warning("unused-doc", span, "this comment documents nothing")
            .help("`///` goes before an item, a member or a case; elsewhere, write `//`")
    }));
}

fn without_spaces(text: &str) -> Cow<'_, str> {
    if text.contains(' ') { text.replace(' ', "").into() } else { text.into() }
}

/// Stands for an error that is already among the diagnostics.
struct Reported;

type Result<T> = std::result::Result<T, Reported>;

struct Lowerer<'a> {
    /// What is left of the file, or a hole. Pairs count from its start.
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
    /// Moves to the first token at or after `position`.
    fn advance(&mut self, position: usize) {
        let rest = self.code[position..].trim_ascii_start();
        let passed = self.code.len() - rest.len();
        self.code = rest;
        self.source.text = &self.source.text[passed..];
        self.source.offset += passed;
    }

    fn header(&mut self) -> Option<Header> {
        let Ok(mut pairs) = self.run(Rule::header, 0) else {
            // The header may be missing, or this may be a bad one.
            if Grammar::parse(Rule::item, self.code).is_err() {
                let skipped = Grammar::parse(Rule::skipped, self.code);
                self.advance(skipped.map_or(self.code.len(), |pairs| pairs.as_str().len()));
            }
            return None;
        };
        let pair = pairs.next()?;
        let kind = match first_child(pair.clone()).as_rule() {
            Rule::kw_partial => ModuleKind::PartialDialect,
            Rule::kw_library => ModuleKind::Library,
            _ => ModuleKind::Dialect,
        };
        let (docs, stance) = (self.docs(&pair), item::lower_stance(&pair));
        let end = pair.as_span().end();
        let name = self.ident(Parts::of(pair).expect());
        self.advance(end);
        Some(Header { docs, kind, stance, name })
    }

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
        trimmed(lowered)
    }

    fn each<T>(
        &mut self,
        pairs: impl Iterator<Item = Pair<'a>>,
        lower: fn(&mut Self, Pair<'a>) -> Result<T>,
    ) -> Result<Vec<T>> {
        pairs.map(|pair| lower(self, pair)).collect::<Result<_>>().map(trimmed)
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
        let span = pair.as_span();
        self.source.span(span.start()..span.start() + span.as_str().trim_ascii_end().len())
    }

    /// A word, or words joined by dots or dashes, without spaces and raw prefixes.
    fn ident(&self, pair: Pair<'_>) -> Ident {
        let mut text = pair.as_str().to_owned();
        if text.bytes().any(|byte| matches!(byte, b' ' | b'#')) {
            text = text.replace(' ', "").replace("r#", "");
        }
        Ident { text, span: self.span(&pair) }
    }

    fn docs(&mut self, pair: &Pair<'_>) -> Docs {
        self.docs.remove(&(self.source.offset + pair.as_span().start())).unwrap_or_default()
    }

    fn report(&mut self, diagnostic: Diagnostic) -> Reported {
        self.diagnostics.push(diagnostic);
        Reported
    }

    fn error(&mut self, span: Span, message: impl Into<String>, help: &str) -> Reported {
        self.report(Diagnostic::error("syntax", span, message).help(help))
    }
}

/// Nodes are large and most lists short, so their spare room would be half of the tree.
fn trimmed<T>(mut nodes: Vec<T>) -> Vec<T> {
    nodes.shrink_to_fit();
    nodes
}
