//! Spreads independent jobs over threads, and hands their results back in order.

use std::ops::ControlFlow;

use rayon::prelude::*;

use crate::{Ir, Op, Result};

/// About how many ops, nested ones included, make one job.
const OPS_PER_JOB: usize = 2048;

/// How many jobs a thread does with one worker. That bounds the results that wait to be taken.
pub(crate) const JOBS_PER_TURN: usize = 8;

/// Whether `ir` is large enough for threads to pay off, and its context allows them.
#[inline]
pub(crate) fn is_worthwhile(ir: &Ir<'_>) -> bool {
    ir.context().threads().get() > 1 && ir.op_capacity() >= 2 * OPS_PER_JOB
}

/// How many of `ops` make one job. Counting what is nested in each would take a pass of its own.
pub(crate) fn run_len(ir: &Ir<'_>, ops: &[Op]) -> usize {
    (ops.len() * OPS_PER_JOB / ir.op_capacity()).max(1)
}

/// Cuts `ops` into runs, works on each on some thread, and calls `consume` on this one with each
/// run and its result, in order.
///
/// `start` makes a worker. It fails if the threads cannot be started.
pub(crate) fn map_runs<R: Send, W: FnMut(&[Op]) -> R>(
    ir: &Ir<'_>,
    ops: &[Op],
    start: impl Fn() -> W + Sync,
    mut consume: impl FnMut(&[Op], R) -> ControlFlow<()>,
) -> Result<()> {
    let pool = ir.context().thread_pool()?;
    let runs: Vec<_> = ops.chunks(run_len(ir, ops)).collect();
    let threads = pool.current_num_threads();
    let mut ready = Vec::new();
    // Each turn works on one batch while the last is consumed, so it takes one more to finish.
    for batch in runs.chunks(threads * JOBS_PER_TURN).chain([&[][..]]) {
        let mut last = std::mem::take(&mut ready).into_iter();
        let flow = pool.in_place_scope(|scope| {
            scope.spawn(|_| {
                let shares = batch.par_iter().with_min_len(batch.len() / threads);
                ready = shares.map_init(&start, |worker, &run| (run, worker(run))).collect();
            });
            last.try_for_each(|(run, result)| consume(run, result))
        });
        if flow.is_break() {
            break;
        }
    }
    Ok(())
}
