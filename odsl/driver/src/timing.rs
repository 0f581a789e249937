//! The wall time of each phase, for `--mlir-timing`.

use std::fmt::Write;
use std::time::{Duration, Instant};

use crate::failure::write_stderr;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Phase {
    Read,
    Parse,
    Verify,
    Passes,
    Print,
}

const PHASES: [Phase; 5] = [Phase::Read, Phase::Parse, Phase::Verify, Phase::Passes, Phase::Print];

pub(crate) struct Timing {
    start: Instant,
    phases: [Duration; PHASES.len()],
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

    pub(crate) fn report(&self) {
        let total = self.start.elapsed();
        let mut text = String::from("Execution time report\n");
        let mut row = |name: &str, time: Duration| {
            let share = 100.0 * time.div_duration_f64(total);
            _ = writeln!(text, "{:10.4} s ({share:5.1}%)  {name}", time.as_secs_f64());
        };
        for (phase, &time) in PHASES.iter().zip(&self.phases) {
            row(&format!("{phase:?}"), time);
        }
        row("Total", total);
        write_stderr(&text);
    }
}
