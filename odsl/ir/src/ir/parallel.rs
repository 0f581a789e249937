//! Spreads independent jobs over threads, and hands their results back in order.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::{Context, Ir, Result};

/// About how many ops, nested ones included, make one job.
const OPS_PER_JOB: usize = 2048;
/// How many jobs are under way for each thread. That bounds the results that wait to be taken.
const JOBS_PER_THREAD: usize = 4;

/// Whether `ir` is large enough for threads to pay off, and its context allows them.
#[inline]
pub(crate) fn is_worthwhile(ir: &Ir<'_>) -> bool {
    ir.context().threads().get() > 1 && ir.op_capacity() >= 2 * OPS_PER_JOB
}

/// Cuts ops or regions into jobs. Counting what is nested in each would take a pass of its own.
pub(crate) fn runs<'t, T>(ir: &Ir<'_>, parts: &'t [T]) -> std::slice::Chunks<'t, T> {
    parts.chunks((parts.len() * OPS_PER_JOB / ir.op_capacity()).max(1))
}

/// Works on each of the [`runs`] of `parts` on some thread, and calls `consume` on this one with
/// each run and its result, in order.
pub(crate) fn map_runs<T: Sync, R: Send, W: FnMut(&[T]) -> R>(
    ir: &Ir<'_>,
    parts: &[T],
    start: impl Fn() -> W + Sync,
    mut consume: impl FnMut(&[T], R) -> ControlFlow<()>,
) -> Result<()> {
    let start = || {
        let mut worker = start();
        move |run| (run, worker(run))
    };
    map_in_order(ir.context(), &mut runs(ir, parts), Iterator::next, start, |_, (run, result)| {
        consume(run, result)
    })
}

/// Takes jobs from `produce`, has each done by a worker that `start` has made on some thread, and
/// gives the results to `consume` in order. Both run on this thread, which works between them.
///
/// Fails if the threads cannot be started.
pub(crate) fn map_in_order<S, J: Send, R: Send, W: FnMut(J) -> R>(
    ctx: &Context,
    state: &mut S,
    mut produce: impl FnMut(&mut S) -> Option<J>,
    start: impl Fn() -> W + Sync,
    mut consume: impl FnMut(&mut S, R) -> ControlFlow<()>,
) -> Result<()> {
    let (helpers, queue) = (ctx.helpers()?, Queue::default());
    let window = ctx.threads().get() * JOBS_PER_THREAD;
    helpers.in_place_scope(|scope| {
        let _closer = Closer(&queue);
        for _ in 0..helpers.current_num_threads() {
            scope.spawn(|_| queue.help(start()));
        }
        let (mut worker, mut under_way, mut is_exhausted) = (start(), 0, false);
        loop {
            while !is_exhausted && under_way < window {
                is_exhausted = produce(state).map(|job| queue.add(job)).is_none();
                under_way += usize::from(!is_exhausted);
            }
            let result = (under_way > 0).then(|| queue.next_result(&mut worker)).flatten();
            if result.is_none_or(|result| consume(state, result).is_break()) {
                return;
            }
            under_way -= 1;
        }
    });
    Ok(())
}

struct Queue<J, R> {
    work: Mutex<Work<J, R>>,
    has_changed: Condvar,
}

struct Work<J, R> {
    /// Those that nobody has started.
    jobs: VecDeque<J>,
    /// One for each of the others, absent until it is done.
    results: VecDeque<Option<R>>,
    /// How many results were taken.
    taken: usize,
    is_closed: bool,
}

/// Ends everyone's waiting, also if a worker panics.
struct Closer<'q, J, R>(&'q Queue<J, R>);

impl<J, R> Drop for Closer<'_, J, R> {
    fn drop(&mut self) {
        self.0.lock().is_closed = true;
        self.0.has_changed.notify_all();
    }
}

impl<J, R> Default for Queue<J, R> {
    fn default() -> Self {
        let work =
            Work { jobs: VecDeque::new(), results: VecDeque::new(), taken: 0, is_closed: false };
        Self { work: Mutex::new(work), has_changed: Condvar::new() }
    }
}

impl<J, R> Queue<J, R> {
    fn lock(&self) -> MutexGuard<'_, Work<J, R>> {
        self.work.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add(&self, job: J) {
        self.lock().jobs.push_back(job);
        self.has_changed.notify_all();
    }

    fn help(&self, mut worker: impl FnMut(J) -> R) {
        let _closer = Closer(self);
        let mut work = self.lock();
        while !work.is_closed {
            work = self.work_or_wait(work, &mut worker);
        }
    }

    /// Works until the oldest job is done. Absent if a helper has panicked.
    fn next_result(&self, worker: &mut impl FnMut(J) -> R) -> Option<R> {
        let mut work = self.lock();
        while !work.is_closed {
            if let Some(result) = work.results.pop_front_if(|it| it.is_some()) {
                work.taken += 1;
                return result;
            }
            work = self.work_or_wait(work, worker);
        }
        None
    }

    fn work_or_wait<'q>(
        &'q self,
        mut work: MutexGuard<'q, Work<J, R>>,
        worker: &mut impl FnMut(J) -> R,
    ) -> MutexGuard<'q, Work<J, R>> {
        let Some(job) = work.jobs.pop_front() else {
            return self.has_changed.wait(work).unwrap_or_else(PoisonError::into_inner);
        };
        let number = work.taken + work.results.len();
        work.results.push_back(None);
        drop(work);
        let result = worker(job);
        let mut work = self.lock();
        let position = number - work.taken;
        work.results[position] = Some(result);
        self.has_changed.notify_all();
        work
    }
}
