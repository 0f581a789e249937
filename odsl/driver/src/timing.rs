//! The wall time of each phase and each pass, for `--mlir-timing`.

use std::fmt::Write;
use std::time::{Duration, Instant};

use odsl_ir::PassTime;

use crate::failure::write_stderr;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Phase {
    Read,
    Parser,
    Verifier,
    Output,
}

pub(crate) struct Timing {
    start: Instant,
    phases: [Duration; Phase::Output as usize + 1],
}

impl Timing {
    pub(crate) fn start() -> Self {
        Self { start: Instant::now(), phases: Default::default() }
    }

    pub(crate) fn measure<T>(&mut self, phase: Phase, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let outcome = work();
        self.phases[phase as usize] += start.elapsed();
        outcome
    }

    /// Prints the table in the layout of `mlir-opt`, which scripts read.
    pub(crate) fn report(&self, passes: &[PassTime]) {
        let total = self.start.elapsed();
        let rule = format!("==={}===", "-".repeat(73));
        let mut table = Table { total, text: String::new() };
        _ = writeln!(table.text, "{rule}\n{:25}... Execution time report ...\n{rule}", "");
        _ = writeln!(table.text, "  Total Execution Time: {:.4} seconds\n", total.as_secs_f64());
        _ = writeln!(table.text, "  ----Wall Time----  ----Name----");
        for phase in [Phase::Read, Phase::Parser, Phase::Verifier] {
            table.row(0, &format!("{phase:?}"), self.phases[phase as usize]);
        }
        table.pass_rows(0, passes);
        table.row(0, "Output", self.phases[Phase::Output as usize]);
        let listed = passes.iter().map(|pass| pass.time).chain(self.phases).sum();
        table.row(0, "Rest", total.saturating_sub(listed));
        table.row(0, "Total", total);
        write_stderr(&table.text);
    }
}

struct Table {
    total: Duration,
    text: String,
}

impl Table {
    fn pass_rows(&mut self, indent: usize, passes: &[PassTime]) {
        for pass in passes {
            self.row(indent, &pass.title, pass.time);
            self.pass_rows(indent + 2, &pass.nested);
        }
    }

    fn row(&mut self, indent: usize, name: &str, time: Duration) {
        let (seconds, share) = (time.as_secs_f64(), 100.0 * time.div_duration_f64(self.total));
        _ = writeln!(self.text, "{seconds:10.4} ({share:5.1}%)  {:indent$}{name}", "");
    }
}
