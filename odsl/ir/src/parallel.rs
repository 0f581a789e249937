//! Spreads independent jobs over threads, and hands their results back in order.

use std::ops::ControlFlow;
use std::sync::mpsc;
use std::thread;

use crate::{Ir, Op};

/// About how many ops, nested ones included, make one job.
const OPS_PER_JOB: usize = 2048;

/// How many finished jobs a thread may hold before it waits for them to be taken.
const BACKLOG: usize = 4;

/// Whether `ir` is large enough for threads to pay off, and its context allows them.
#[inline]
pub(crate) fn is_worthwhile(ir: &Ir<'_>) -> bool {
    ir.context().threads().get() > 1 && ir.ops_created() >= 2 * OPS_PER_JOB
}

/// Cuts `ops` into runs, works on each on some thread, and calls `consume` on this one with each
/// run and its result, in order.
///
/// Each thread gets its own worker from `start`. The result is `None` where the system refused a
/// thread, and the run is then left to `consume`.
pub(crate) fn map_runs<R: Send, W: FnMut(&[Op]) -> R>(
    ir: &Ir<'_>,
    ops: &[Op],
    start: impl Fn() -> W + Sync,
    mut consume: impl FnMut(&[Op], Option<R>) -> ControlFlow<()>,
) {
    // Counting what is nested in each op would take a pass of its own.
    let runs = ops.chunks((ops.len() * OPS_PER_JOB / ir.ops_created()).max(1));
    let threads = ir.context().threads().get().min(runs.len());
    thread::scope(|scope| {
        let spawn = |first| {
            let (sender, receiver) = mpsc::sync_channel(BACKLOG);
            let (mut share, start) = (runs.clone().skip(first).step_by(threads), &start);
            let work = move || {
                let mut worker = start();
                _ = share.try_for_each(|run| sender.send(worker(run)));
            };
            // A thread that does not start drops its sender, and so yields no results.
            _ = thread::Builder::new().spawn_scoped(scope, work);
            receiver
        };
        let results: Vec<_> = (0..threads).map(spawn).collect();
        let mut in_order = runs.clone().zip(results.iter().cycle());
        _ = in_order.try_for_each(|(run, results)| consume(run, results.recv().ok()));
    });
}
