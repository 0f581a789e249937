//! Runs a nested pipeline on several threads, with the result that one thread would give.
//!
//! Workers try each op in an [`Excerpt`], and their results are put back in order. A try that needs
//! more than the excerpt has, or fails, is dropped, and that op is done in place when its turn
//! comes. The other tries stay good, as they have seen nothing but their own op and those around
//! it. Once something edits outside its op, that no longer holds, and all the rest is done in place.

use rayon::prelude::*;

use crate::ir::excerpt::Excerpt;
use crate::ir::parallel::{self, JOBS_PER_TURN};
use crate::ir::parcel::Parcel;
use crate::{Diagnostic, Ir, Op, Result};

/// What a worker has made of one op.
struct Tried {
    /// Absent if nothing was edited.
    contents: Option<Parcel>,
    reports: Vec<Diagnostic>,
}

/// Works on some of the first `targets`, which are ops inside `parent`, and says on how many.
///
/// `try_copy` is told how many threads share the work, and says whether it has succeeded.
pub(super) fn spread(
    ir: &mut Ir<'_>,
    parent: Op,
    targets: &[Op],
    try_copy: impl Fn(&mut Ir<'_>, Op, u32) -> bool + Sync,
    mut run_in_place: impl FnMut(&mut Ir<'_>, Op),
) -> Result<usize> {
    // An excerpt needs to unwind, and listeners could not follow the edits in it.
    let is_possible = cfg!(panic = "unwind") && !ir.has_listeners();
    if !is_possible || targets.len() < 2 || !parallel::is_worthwhile(ir) {
        return Ok(0);
    }
    let pool = ir.context().thread_pool()?;
    let (threads, run_len) = (pool.current_num_threads(), parallel::run_len(ir, targets));
    let mut done = 0;
    for batch in targets.chunks(run_len * threads * JOBS_PER_TURN) {
        let busy = threads.min(batch.len().div_ceil(run_len)) as u32;
        let try_run = |run| try_each(ir, parent, run, |ir, op| try_copy(ir, op, busy));
        let tries: Vec<_> = pool
            .install(|| batch.par_chunks(run_len).with_max_len(1).flat_map_iter(try_run).collect());
        if tries.iter().all(Option::is_none) {
            break;
        }
        for (&op, tried) in batch.iter().zip(tries) {
            done += 1;
            if !tried.is_some_and(|tried| tried.put_back(ir, op)) {
                let ((), has_strayed) = ir.confined_to(op, |ir| run_in_place(ir, op));
                if has_strayed {
                    return Ok(done);
                }
            }
        }
    }
    Ok(done)
}

fn try_each(
    original: &Ir<'_>,
    parent: Op,
    ops: &[Op],
    work: impl Fn(&mut Ir<'_>, Op) -> bool,
) -> Vec<Option<Tried>> {
    let mut spare = None;
    let try_one = |&op| {
        let excerpt = spare.take().or_else(|| Excerpt::new(original, parent))?;
        let (excerpt, tried) = excerpt.edit(op, |ir, copy| {
            let revision = ir.revision;
            work(ir, copy).then_some(())?;
            let contents =
                if ir.revision == revision { None } else { Some(Parcel::pack(ir, copy)?) };
            Some(Tried { contents, reports: ir.take_reports() })
        })?;
        spare = Some(excerpt);
        Some(tried)
    };
    ops.iter().map(try_one).collect()
}

impl Tried {
    fn put_back(self, ir: &mut Ir<'_>, op: Op) -> bool {
        let fits = self.contents.is_none_or(|contents| contents.unpack(ir, op).is_ok());
        if fits {
            ir.reports.extend(self.reports);
        }
        fits
    }
}
