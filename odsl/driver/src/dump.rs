//! `--mlir-print-ir-after-all` and its kin: the IR between passes, on standard error.

use std::io::{self, BufWriter, Write};

use clap::Args;
use odsl_ir::{Ir, Op, PassObserver, PassRun, PrintOptions};

#[derive(Args, Clone, Copy, Debug)]
pub(crate) struct DumpOptions {
    /// Print the IR before each pass, on standard error
    #[arg(long = "mlir-print-ir-before-all")]
    before_all: bool,

    /// Print the IR after each pass, on standard error
    #[arg(long = "mlir-print-ir-after-all")]
    after_all: bool,

    /// With --mlir-print-ir-after-all, leave out the passes that change nothing
    #[arg(long = "mlir-print-ir-after-change")]
    after_change: bool,

    /// Print the IR after a pass only if that fails
    #[arg(long = "mlir-print-ir-after-failure")]
    after_failure: bool,
}

pub(crate) struct Dumper {
    options: DumpOptions,
    format: PrintOptions,
    /// The op before the current pass, if that is to be compared.
    before: Option<Vec<u8>>,
}

impl Dumper {
    /// One that prints in `format`, unless the options ask for no dumps.
    pub(crate) fn new(options: DumpOptions, format: PrintOptions) -> Option<Self> {
        let is_wanted = options.before_all || options.after_all || options.after_failure;
        is_wanted.then_some(Self { options, format: format.assume_verified(false), before: None })
    }

    fn dump(&self, ir: &Ir<'_>, run: PassRun<'_>, when: &str, outcome: &str) {
        let PassRun { name, title, op, .. } = run;
        let format =
            if op.parent_op(ir).is_some() { self.format.local_scope(true) } else { self.format };
        let mut out = BufWriter::new(io::stderr().lock());
        // A dump that is cut short is no reason to stop.
        _ = writeln!(out, "// -----// IR Dump {when} {title}{outcome} ({name}) //----- //");
        _ = op.print(ir, format, &mut out);
        _ = write!(out, "\n\n");
    }
}

impl PassObserver for Dumper {
    fn before(&mut self, ir: &Ir<'_>, run: PassRun<'_>) {
        if self.options.before_all {
            self.dump(ir, run, "Before", "");
        }
        self.before = self.options.after_change.then(|| contents(ir, run.op));
    }

    fn after(&mut self, ir: &Ir<'_>, run: PassRun<'_>, has_failed: bool) {
        let DumpOptions { after_all, after_failure, .. } = self.options;
        if has_failed {
            if (after_all || after_failure) && !run.op.is_erased(ir) {
                self.dump(ir, run, "After", " Failed");
            }
        } else if after_all
            && !after_failure
            && self.before.take().is_none_or(|before| before != contents(ir, run.op))
        {
            self.dump(ir, run, "After", "");
        }
    }
}

/// All that there is to an op. A pass may edit it and still leave this as it was.
fn contents(ir: &Ir<'_>, op: Op) -> Vec<u8> {
    let mut text = Vec::new();
    _ = op.print(
        ir,
        PrintOptions::new().generic(true).locations(true).local_scope(true),
        &mut text,
    );
    text
}
