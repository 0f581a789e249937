//! Prints the ops of one block on several threads.
//!
//! Names and aliases are settled beforehand, so the text of an op does not depend on those before
//! it. Distinct attributes and resources are the exception: they are numbered as they are met. A
//! thread that meets one gives its run of ops back, as it does if the text grows too long to hold.

use std::ops::ControlFlow;

use super::regions::print_lines;
use super::{OpPrinter, Printer};
use crate::Op;
use crate::hook::Cx;
use crate::ir::parallel;

/// Writes each of `ops` on a line of its own, as [`print_lines`] does.
pub(super) fn print_lines_in_parallel<'a>(
    printer: &mut OpPrinter<'a, '_>,
    cx: &mut Cx<'a>,
    ops: &[Op],
) {
    let OpPrinter { ir, options, indent, default_dialect, .. } = *printer;
    let labels = printer.names.labels;
    let aliases = printer.aliases.share();
    let start = || {
        let printer = Printer { aliases: aliases.share(), ..Printer::aside(ir.context()) };
        let mut worker = OpPrinter::new(printer, ir, options, labels);
        (worker.indent, worker.default_dialect) = (indent, default_dialect);
        let mut cx = Cx::with_ir(ir);
        move |ops: &[Op]| {
            print_lines(&mut worker, &mut cx, ops.iter().copied());
            worker.printer.take_aside()
        }
    };
    let spread = parallel::map_runs(ir, ops, start, |ops, text| {
        match text {
            Some(text) => printer.append(&text),
            None => print_lines(printer, cx, ops.iter().copied()),
        }
        if printer.is_broken() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    printer.note(spread);
}
