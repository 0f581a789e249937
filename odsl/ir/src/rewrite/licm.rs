//! Moving out of loops what is the same in every round.

use crate::base::key::Key;
use crate::context::dialect::Traits;
use crate::hook::{Cx, call_method};
use crate::{Datum, Dominance, Effect, EffectKind, InsertPoint, Ir, Op, Region, Result};

static LOOP: Key = Key::new("LoopLike");
static IS_SURE_TO_RUN: Key = Key::new("is_sure_to_run");
static PURE: Key = Key::new("Pure");
static SPECULATABLE: Key = Key::new("Speculatable");
static IS_SPECULATABLE: Key = Key::new("is_speculatable");

/// Hoists the invariant ops of each loop in `root`. Inner loops go first, so an op leaves as many
/// as it can.
pub(crate) fn hoist_loop_invariants(ir: &mut Ir<'_>, root: Op) -> Result<()> {
    let is_open_loop = |&op: &Op| op != root && op.lists(ir, &LOOP) && !op.is(ir, Traits::ISOLATED);
    let loops: Vec<Op> = root.walk_post_order(ir).filter(is_open_loop).collect();
    let mut dominance = Dominance::new();
    for loop_op in loops {
        for (position, body) in loop_op.regions(ir).to_vec().into_iter().enumerate() {
            let mut is_reached = position == 0 && holds(ir, loop_op, &IS_SURE_TO_RUN)?;
            // In this order an op comes after those that give its operands.
            let blocks = dominance.preorder(ir, body);
            for op in blocks.into_iter().flat_map(|block| block.ops(ir)).collect::<Vec<_>>() {
                if is_invariant(ir, op, body) && can_run_early(ir, op, is_reached)? {
                    ir.move_op(op, InsertPoint::Before(loop_op));
                } else {
                    is_reached = is_reached && always_goes_on(ir, op)?;
                }
            }
        }
    }
    Ok(())
}

fn holds(ir: &Ir<'_>, op: Op, method: &Key) -> Result<bool> {
    Ok(call_method(&Cx::with_ir(ir), op.into(), method, &[])? == Datum::Bool(true))
}

/// Whether the op after `op` is sure to run if `op` does. A failed assertion, for one, is a write.
fn always_goes_on(ir: &Ir<'_>, op: Op) -> Result<bool> {
    let only_reads = |effects: Vec<Effect>| effects.iter().all(|it| it.kind == EffectKind::Read);
    Ok(!op.has_control(ir) && op.effects(ir)?.is_some_and(only_reads))
}

/// An op that the first round is sure to reach runs anyway, so nothing is speculated.
fn can_run_early(ir: &Ir<'_>, op: Op, is_reached: bool) -> Result<bool> {
    let runs_anyway = is_reached && !op.has_control(ir) && op.lists(ir, &SPECULATABLE);
    Ok((runs_anyway || can_speculate(ir, op)?) && op.effects(ir)?.is_some_and(|it| it.is_empty()))
}

/// Whether `op`, which stands directly in `body`, uses nothing that `body` gives it.
fn is_invariant(ir: &Ir<'_>, op: Op, body: Region) -> bool {
    let mut used = op.walk(ir).flat_map(|inner| inner.operands(ir));
    !op.is(ir, Traits::TERMINATOR)
        && !op.is(ir, Traits::DEPENDS_ON_PARENT)
        && used.all(|it| it.parent_block(ir).and_then(|it| it.parent_region(ir)) != Some(body))
}

/// Whether `op` may run where the program would not have run it, as before a loop of no rounds.
fn can_speculate(ir: &Ir<'_>, op: Op) -> Result<bool> {
    let mut walk = op.walk(ir);
    while let Some(inner) = walk.next() {
        let is_safe = if inner.lists(ir, &SPECULATABLE) {
            holds(ir, inner, &IS_SPECULATABLE)?
        } else {
            inner.lists(ir, &PURE)
        };
        if !is_safe {
            return Ok(false);
        }
        if !inner.is(ir, Traits::RECURSIVE_EFFECTS) {
            walk.skip_nested();
        }
    }
    Ok(true)
}
