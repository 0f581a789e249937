//! Prints the ops of one block on several threads.
//!
//! Names and aliases are settled beforehand, so the text of an op does not depend on those before
//! it. Distinct attributes and resources are the exception: they are numbered as they are met. A
//! thread that meets one gives its run of ops back, as it does if the text grows too long to hold.

use std::ops::ControlFlow;

use super::{OpPrinter, Printer};
use crate::support::cx::Cx;
use crate::{Op, parallel};

impl<'a> OpPrinter<'a, '_> {
    /// Writes each of `ops` on a line of its own, as [`Self::print_lines`] does.
    pub(super) fn print_lines_in_parallel(&mut self, cx: &mut Cx<'a>, ops: &[Op]) {
        let Self { ir, options, labels, indent, default_dialect, .. } = *self;
        let aliases = self.aliases.share();
        let start = || {
            let printer = Printer { aliases: aliases.share(), ..Printer::aside(ir.context()) };
            let mut worker = OpPrinter::new(printer, ir, options, labels);
            (worker.indent, worker.default_dialect) = (indent, default_dialect);
            let mut cx = Cx::with_ir(ir);
            move |ops: &[Op]| {
                worker.print_lines(&mut cx, ops.iter().copied());
                worker.printer.take_aside()
            }
        };
        parallel::map_runs(ir, ops, start, |ops, text| {
            match text.flatten() {
                Some(text) => self.append(&text),
                None => self.print_lines(cx, ops.iter().copied()),
            }
            if self.is_broken() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }
}
