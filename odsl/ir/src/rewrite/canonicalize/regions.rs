//! What no single op shows: blocks that cannot be reached, and values that only feed each other.

use crate::base::intern::{FastMap, FastSet};
use crate::base::key::Key;
use crate::context::dialect::Traits;
use crate::hook::{Cx, call_method};
use crate::ir::retain_operands;
use crate::{Block, Datum, Definition, Dominance, Ir, Op, Result, Value};

/// Whether control or values can go in a circle directly inside the op.
#[inline]
pub(super) fn may_have_cycles(ir: &Ir<'_>, op: Op) -> bool {
    op.has_control(ir)
        && op
            .regions(ir)
            .iter()
            .filter_map(|region| region.entry(ir))
            .any(|entry| entry.next(ir).is_some() || op.may_be(ir, Traits::GRAPH_REGIONS))
}

/// Among the blocks of `scope` and of `ops`.
pub(super) fn erase_unreachable(ir: &mut Ir<'_>, scope: Op, ops: &[Op]) -> Result<()> {
    let mut dominance = Dominance::new();
    let holders = ops.iter().filter(|op| !op.is_unit(ir)).chain([&scope]);
    let blocks = holders.flat_map(|op| op.regions(ir)).flat_map(|region| region.blocks(ir));
    let unreachable: Vec<_> = blocks.filter(|&block| !dominance.is_reachable(ir, block)).collect();
    ir.erase_blocks(&unreachable)
}

/// Erases a block that nothing branches to, and those that only it leads to. If the block has
/// just one branch left, returns that.
///
/// A chain of branches that each settle the next so takes one sweep, and not one each.
pub(super) fn erase_if_abandoned(ir: &mut Ir<'_>, block: Block) -> Option<Op> {
    if block.is_erased(ir) || block.is_entry(ir) {
        return None;
    }
    if let Some(branch) = block.users(ir).next() {
        return block.users(ir).nth(1).is_none().then_some(branch);
    }
    let (mut doomed, mut is_doomed, mut next) = (vec![block], FastSet::from_iter([block]), 0);
    while let Some(&block) = doomed.get(next) {
        next += 1;
        for &successor in block.successors(ir) {
            if successor.predecessors(ir).all(|it| is_doomed.contains(&it))
                && is_doomed.insert(successor)
            {
                doomed.push(successor);
            }
        }
    }
    // If a loop that they lead to uses their values, they go with it after the sweep.
    let _ = ir.erase_blocks(&doomed);
    None
}

/// Erases the ops among `ops`, and the arguments of the blocks that they branch to, which nothing with an effect needs.
pub(super) fn erase_unneeded(ir: &mut Ir<'_>, ops: &[Op]) -> Result<()> {
    let liveness = Liveness::of(ir, ops)?;
    let dead: Vec<_> = ops.iter().copied().filter(|op| !liveness.ops.contains(op)).collect();
    dead.iter().for_each(|&op| ir.set_operands(op, &[]));
    let (mut blocks, mut seen) = (Vec::new(), FastSet::default());
    for (op, targets) in &liveness.branches {
        let is_kept: Vec<_> =
            targets.iter().map(|it| it.is_none_or(|it| liveness.values.contains(&it))).collect();
        if is_kept.contains(&false) {
            retain_operands(ir, *op, &is_kept);
            blocks.extend(op.successors(ir).iter().filter(|&&block| seen.insert(block)));
        }
    }
    for block in blocks {
        erase_arguments(ir, block, &liveness.values)?;
    }
    dead.into_iter().try_for_each(|op| if op.is_erased(ir) { Ok(()) } else { ir.erase(op) })
}

fn erase_arguments(ir: &mut Ir<'_>, block: Block, live: &FastSet<Value>) -> Result<()> {
    for index in (0..block.arguments(ir).len()).rev() {
        if !live.contains(&block.arguments(ir)[index]) {
            ir.erase_argument(block, index)?;
        }
    }
    Ok(())
}

#[derive(Default)]
struct Liveness {
    ops: FastSet<Op>,
    values: FastSet<Value>,
    /// For each operand of a branch, the argument that it is passed to.
    branches: Vec<(Op, Vec<Option<Value>>)>,
}

impl Liveness {
    fn of(ir: &Ir<'_>, ops: &[Op]) -> Result<Self> {
        let (mut liveness, mut needed) = (Self::default(), Vec::<Value>::new());
        let mut sources = FastMap::<Value, Vec<Value>>::default();
        for &op in ops {
            if let Some(targets) = passed_to(ir, op)? {
                for (&operand, target) in op.operands(ir).iter().zip(&targets) {
                    target.map_or(&mut needed, |it| sources.entry(it).or_default()).push(operand);
                }
                liveness.ops.insert(op);
                liveness.branches.push((op, targets));
            } else if !op.is_removable(ir, || op.effects(ir))? {
                liveness.ops.insert(op);
                needed.extend(op.operands(ir));
                needed.extend(op.successors(ir).iter().flat_map(|block| block.arguments(ir)));
            }
        }
        while let Some(value) = needed.pop() {
            match value.definition(ir) {
                _ if !liveness.values.insert(value) => {}
                Definition::Argument(..) => {
                    needed.extend(sources.remove(&value).unwrap_or_default())
                }
                Definition::Result(op, _) if liveness.ops.insert(op) => {
                    needed.extend(op.operands(ir))
                }
                Definition::Result(..) => {}
            }
        }
        Ok(liveness)
    }
}

/// For each operand of a branch, the argument that it becomes. Absent if the op does not say.
fn passed_to(ir: &Ir<'_>, op: Op) -> Result<Option<Vec<Option<Value>>>> {
    static BRANCH: Key = Key::new("BranchLike");
    static FIRST_PASSED: Key = Key::new("first_passed");
    if op.successors(ir).is_empty() || !op.lists(ir, &BRANCH) {
        return Ok(None);
    }
    let Datum::List(starts) = call_method(&Cx::with_ir(ir), op.into(), &FIRST_PASSED, &[])? else {
        return Ok(None);
    };
    let mut targets = vec![None; op.operands(ir).len()];
    for (position, block) in op.successors(ir).iter().enumerate() {
        let arguments = block.arguments(ir);
        let passed = match starts.get(position) {
            Some(&Datum::Int(start)) => {
                targets.get_mut(start as usize..).and_then(|it| it.get_mut(..arguments.len()))
            }
            _ => None,
        };
        let Some(passed) = passed.filter(|it| it.iter().all(Option::is_none)) else {
            return Ok(None);
        };
        passed.iter_mut().zip(arguments).for_each(|(target, &argument)| *target = Some(argument));
    }
    Ok(Some(targets))
}
