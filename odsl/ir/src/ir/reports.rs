//! Warnings and remarks, which wait in the [`Ir`] until whoever runs the passes takes them.

use std::fmt::Display;

use super::{Ir, Op};
use crate::{Diagnostic, Severity};

impl Ir<'_> {
    /// Tells the user something, and goes on. An error makes the current pass fail when it ends.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.reports.push(diagnostic);
    }

    /// What was reported since the last call, in order.
    pub fn take_reports(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.reports)
    }
}

impl Op {
    /// A warning at this op, for [`Ir::report`].
    pub fn warning(self, ir: &Ir<'_>, message: impl Display) -> Diagnostic {
        Diagnostic::new(Severity::Warning, message.to_string()).at(self.location(ir))
    }

    /// A remark at this op, for [`Ir::report`].
    pub fn remark(self, ir: &Ir<'_>, message: impl Display) -> Diagnostic {
        Diagnostic::new(Severity::Remark, message.to_string()).at(self.location(ir))
    }
}
