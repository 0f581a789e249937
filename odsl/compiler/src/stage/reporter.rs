//! Collects diagnostics, and has the wording that many of them share.

use std::collections::{HashMap, HashSet};

use super::Stop;
use crate::diagnostic::{Diagnostic, Severity, closest};
use crate::model::{Model, Ty};
use crate::source::Span;
use crate::syntax::ast::Ident;

/// A hint looks at every name, so it would be slow to find one for each of countless errors.
const MOST_HINTS: usize = 200;

#[derive(Default)]
pub(crate) struct Reporter {
    found: Vec<Diagnostic>,
    /// A class is checked once for each use, and should be blamed once.
    seen: HashSet<(Span, String)>,
}

impl Reporter {
    pub(crate) fn report(&mut self, diagnostic: Diagnostic) -> Stop {
        if self.is_new(diagnostic.span, &diagnostic.message) {
            self.found.push(diagnostic);
        }
        Stop::Reported
    }

    /// True only the first time that it is asked of a problem.
    pub(crate) fn is_new(&mut self, span: Span, problem: &str) -> bool {
        self.seen.insert((span, problem.to_owned()))
    }

    /// Replaces or drops each diagnostic.
    pub(crate) fn revise(&mut self, revise: impl FnMut(Diagnostic) -> Option<Diagnostic>) {
        self.found = std::mem::take(&mut self.found).into_iter().filter_map(revise).collect();
    }

    pub(crate) fn has_error(&self) -> bool {
        self.found.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    pub(crate) fn was_reported(&self, span: Span) -> bool {
        self.found.iter().any(|diagnostic| diagnostic.span == span)
    }

    pub(crate) fn gives_hints(&self) -> bool {
        self.found.len() < MOST_HINTS
    }

    /// In the order of the source.
    pub(crate) fn finish(mut self) -> Vec<Diagnostic> {
        self.found.sort_by_key(|diagnostic| diagnostic.span);
        self.found
    }

    /// Reports `name` as unknown, with the nearest of `known`.
    pub(crate) fn unknown(
        &mut self,
        what: &str,
        name: &Ident,
        known: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Stop {
        let message = format!("cannot find {what} `{}`", name.text);
        let mut diagnostic = Diagnostic::error("unknown-name", name.span, message);
        let known: Vec<_> = known.into_iter().take_while(|_| self.gives_hints()).collect();
        if let Some(nearest) = closest(&name.text, known.iter().map(AsRef::as_ref)) {
            diagnostic = diagnostic.help(format!("did you mean `{nearest}`?"));
        }
        self.report(diagnostic)
    }

    pub(crate) fn mismatch(
        &mut self,
        model: &Model,
        found: &Ty,
        expected: &Ty,
        span: Span,
    ) -> Stop {
        let message = format!("expected {}, found {}", model.show(expected), model.show(found));
        self.report(Diagnostic::error("type-mismatch", span, message))
    }

    pub(crate) fn duplicate(&mut self, name: &str, span: Span, first: Span) -> Stop {
        let mut diagnostic =
            Diagnostic::error("duplicate", span, format!("`{name}` is defined twice"));
        if first != span {
            diagnostic = diagnostic.label(first, "first defined here");
        }
        self.report(diagnostic)
    }

    /// Reports each name that repeats an earlier one.
    pub(crate) fn check_distinct<'n>(&mut self, names: impl IntoIterator<Item = &'n Ident>) {
        let mut seen = HashMap::new();
        for name in names {
            if let Some(first) = seen.insert(&name.text, name.span) {
                self.duplicate(&name.text, name.span, first);
            }
        }
    }
}

/// `a, b or c`, for the conjunction `or`.
pub(crate) fn listing(items: &[String], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
