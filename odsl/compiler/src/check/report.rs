//! How checking stops, and the wording that many errors share.

use super::Checker;
use crate::diagnostic::{Diagnostic, closest};
use crate::source::Span;
use crate::syntax::ast::Ident;
use crate::syntax::one_line;

pub(super) type Checked<T> = Result<T, Stop>;

#[derive(Clone, Debug)]
pub(super) enum Stop {
    /// An error was recorded; callers stay silent.
    Reported,
    /// The text is sound, but names something that the current function cannot see. This is an error
    /// only if no caller has another way.
    Unavailable(Span),
}

impl Checker<'_> {
    pub(super) fn report(&mut self, diagnostic: Diagnostic) -> Stop {
        if self.reported.insert((diagnostic.span, diagnostic.message.clone())) {
            self.diagnostics.push(diagnostic);
        }
        Stop::Reported
    }

    pub(super) fn was_reported(&self, span: Span) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.span == span)
    }

    pub(super) fn error(&mut self, code: &'static str, span: Span, message: String) -> Stop {
        self.report(Diagnostic::error(code, span, message))
    }

    /// Reports `name` as unknown, with the nearest of `known`.
    pub(super) fn unknown(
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

    /// A hint looks at every name, so it would be slow to find one for each of countless errors.
    pub(super) fn gives_hints(&self) -> bool {
        const MOST_HINTS: usize = 200;
        self.diagnostics.len() < MOST_HINTS
    }

    pub(super) fn duplicate(&mut self, name: &str, span: Span, first: Span) -> Stop {
        let mut diagnostic =
            Diagnostic::error("duplicate", span, format!("`{name}` is defined twice"));
        if first != span {
            diagnostic = diagnostic.label(first, "first defined here");
        }
        self.report(diagnostic)
    }

    /// Reports each name that repeats an earlier one.
    pub(super) fn check_distinct<'n>(&mut self, names: impl IntoIterator<Item = &'n Ident>) {
        let mut seen = std::collections::HashMap::new();
        for name in names {
            if let Some(first) = seen.insert(&name.text, name.span) {
                self.duplicate(&name.text, name.span, first);
            }
        }
    }

    /// The source on one line.
    pub(super) fn spell(&self, span: Span) -> String {
        one_line(self.sources.text(span))
    }
}

/// Lets checking go on after an error, so that one run finds several.
pub(super) fn recover<T>(result: Checked<T>) -> Checked<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Stop::Reported) => Ok(None),
        Err(stop) => Err(stop),
    }
}

/// `a, b or c`, for the conjunction `or`.
pub(super) fn listing(items: &[String], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
