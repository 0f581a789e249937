//! What the checker and the lowering have in common: how they stop, report and keep within limits.

mod meter;
mod reporter;

use odsl_ir::Context;

pub(crate) use self::meter::{Cost, LONGEST_CHAIN, Meter};
pub(crate) use self::reporter::{Reporter, counted, listing};
use crate::diagnostic::Diagnostic;
use crate::source::{Sources, Span};
use crate::syntax::one_line;
use crate::trace::Trace;

pub(crate) type Checked<T> = Result<T, Stop>;

#[derive(Clone, Debug)]
pub(crate) enum Stop {
    /// An error was recorded; callers stay silent.
    Reported,
    /// The text is sound, but names something that the function being lowered cannot see. This is
    /// an error only if no caller has another way.
    Unavailable(Span),
}

/// Lets checking go on after an error, so that one run finds several.
pub(crate) fn recover<T>(result: Checked<T>) -> Checked<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Stop::Reported) => Ok(None),
        Err(stop) => Err(stop),
    }
}

/// What every stage reads, and none changes.
#[derive(Clone, Copy)]
pub(crate) struct Env<'a> {
    pub(crate) sources: &'a Sources,
    pub(crate) trace: &'a Trace,
    /// For literals and constants.
    pub(crate) ctx: &'a Context,
}

/// The context of a stage.
pub(crate) trait Stage: Sized {
    fn sources(&self) -> &Sources;
    fn reporter(&mut self) -> &mut Reporter;
    fn meter(&mut self) -> &mut Meter;

    /// The source on one line.
    fn spell(&self, span: Span) -> String {
        one_line(self.sources().text(span))
    }

    fn report(&mut self, diagnostic: Diagnostic) -> Stop {
        self.reporter().report(diagnostic)
    }

    fn error(&mut self, code: &'static str, span: Span, message: String) -> Stop {
        self.report(Diagnostic::error(code, span, message))
    }

    fn charge(&mut self, span: Span, cost: Cost) -> Checked<()> {
        self.meter().charge(span, cost).map_err(|excess| match excess {
            Some(diagnostic) => self.report(*diagnostic),
            None => Stop::Reported,
        })
    }

    /// Counts one node, and goes one level deeper for `inner`.
    fn nested<T>(&mut self, span: Span, inner: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        self.charge(span, Cost::NODE)?;
        self.meter().depth += 1;
        let result = stacker::maybe_grow(128 << 10, 4 << 20, || inner(self));
        self.meter().depth -= 1;
        result
    }

    /// Gives `inner` a budget of its own, and says how much it used.
    fn metered<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> (T, Cost) {
        let outer = self.meter().restart();
        let result = inner(self);
        (result, self.meter().resume(outer))
    }
}
