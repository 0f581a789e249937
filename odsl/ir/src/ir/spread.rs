//! Edits isolated ops on several threads, with the result that one thread would give.
//!
//! Workers try each op in an [`Excerpt`], and their results are put back in order. A try that needs
//! more than the excerpt has, or fails, is dropped, and that op is done in place when its turn
//! comes. The other tries stay good, as they have seen nothing but their own op and those around
//! it. Once something edits outside its op, that no longer holds, and all the rest is done in place.

use std::ops::ControlFlow;

use super::excerpt::{Excerpt, Hollow, Surroundings};
use super::parallel;
use super::parcel::{Packer, Parcel};
use crate::{Diagnostic, Ir, Op, Result};

/// After so many runs in a row with no good try, the rest is not worth trying.
const PATIENCE: usize = 4;

/// An op on its way to a worker.
type Packed = (Hollow, Parcel);

/// What a worker has made of one op.
struct Tried {
    /// Absent if nothing was edited.
    contents: Option<Parcel>,
    reports: Vec<Diagnostic>,
}

/// Works on some of the first `targets`, which are ops inside `parent`, and says on how many.
///
/// `start` makes a worker, which says whether it has succeeded on a copy. `run_in_place` says
/// whether to go on.
pub(crate) fn spread<'ctx, W: FnMut(&mut Ir<'ctx>, Op) -> bool>(
    ir: &mut Ir<'ctx>,
    parent: Op,
    targets: &[Op],
    start: impl Fn() -> W + Sync,
    mut run_in_place: impl FnMut(&mut Ir<'ctx>, Op) -> ControlFlow<()>,
) -> Result<usize> {
    // An excerpt needs to unwind, and listeners could not follow the edits in it.
    let is_possible = cfg!(panic = "unwind") && !ir.has_listeners();
    if !is_possible || targets.len() < 2 || !parallel::is_worthwhile(ir) {
        return Ok(0);
    }
    let Some(surroundings) = Surroundings::of(ir, parent) else { return Ok(0) };
    let (ctx, mut runs, mut packer) =
        (ir.context(), parallel::runs(ir, targets).enumerate(), Packer::default());
    // This thread does its own share in place, which spares the copies. The more threads there are,
    // the more of its time goes to packing for them.
    let own_period = ctx.threads().get().pow(2) / 2;
    let pack = |ir: &mut Ir<'_>| {
        let (number, run) = runs.next()?;
        let is_given_away = (number + 1) % own_period != 0;
        let pack_one = |&op| {
            let hollow = is_given_away.then(|| Hollow::of(ir, op))??;
            Some((hollow, packer.pack(ir, op)?))
        };
        Some(Vec::from_iter(run.iter().map(pack_one)))
    };
    let start = || {
        let (mut work, mut packer, surroundings) = (start(), Packer::default(), &surroundings);
        move |run| try_each(|| Excerpt::new(ctx, surroundings), run, &mut packer, &mut work)
    };
    let (mut done, mut failures) = (0, 0);
    parallel::map_in_order(ctx, ir, pack, start, |ir, tries: Vec<Option<Tried>>| {
        failures = if tries.iter().any(Option::is_some) { 0 } else { failures + 1 };
        for tried in tries {
            let op = targets[done];
            done += 1;
            match tried {
                Some(tried) => tried.put_back(ir, op),
                None => match ir.confined_to(op, |ir| run_in_place(ir, op)) {
                    (flow, false) => flow?,
                    (_, true) => return ControlFlow::Break(()),
                },
            }
        }
        if failures < PATIENCE { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    Ok(done)
}

fn try_each<'ctx>(
    new_excerpt: impl Fn() -> Excerpt<'ctx>,
    run: Vec<Option<Packed>>,
    packer: &mut Packer,
    work: &mut impl FnMut(&mut Ir<'ctx>, Op) -> bool,
) -> Vec<Option<Tried>> {
    let mut spare = None;
    let try_one = |packed: Option<Packed>| {
        let (hollow, parcel) = packed?;
        let excerpt = spare.take().unwrap_or_else(&new_excerpt);
        let (excerpt, tried) = excerpt.edit(&hollow, &parcel, |ir, copy| {
            let revision = ir.revision;
            work(ir, copy).then_some(())?;
            let contents =
                if ir.revision == revision { None } else { Some(packer.pack(ir, copy)?) };
            Some(Tried { contents, reports: ir.take_reports() })
        })?;
        spare = Some(excerpt);
        Some(tried)
    };
    run.into_iter().map(try_one).collect()
}

impl Tried {
    fn put_back(self, ir: &mut Ir<'_>, op: Op) {
        self.contents.inspect(|contents| contents.unpack(ir, op));
        ir.reports.extend(self.reports);
    }
}
