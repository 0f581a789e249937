//! An op in an [`Ir`] of its own, where another thread can edit it.
//!
//! The ops around it are there too, but not their other contents. In place of those stand the ids
//! [`Op::LEFT_OUT`]. Looking one up unwinds to [`Excerpt::edit`], so no code ever takes the gap
//! for the truth. It costs other code nothing, since only a look-up that fails checks for them.

use std::panic::{self, AssertUnwindSafe};

use super::arena::LeftOut;
use super::list::{List, Neighbors};
use super::parcel::Parcel;
use super::{Block, Edit, Ir, Listener, Op, OpParts, Region};

/// Makes excerpts of the ops in one block.
pub(crate) struct Excerpt<'a, 'ctx> {
    original: &'a Ir<'ctx>,
    ir: Ir<'ctx>,
    /// What stands for that block.
    home: Block,
}

impl<'a, 'ctx> Excerpt<'a, 'ctx> {
    /// For the ops inside `parent`, unless more than their attributes ties them to the ops around.
    pub(crate) fn new(original: &'a Ir<'ctx>, parent: Op) -> Option<Self> {
        let (mut ir, mut home) = (Ir::new(original.ctx), None);
        for op in parent.ancestors(original).collect::<Vec<_>>().into_iter().rev() {
            let &[region] = op.regions(original) else { return None };
            region.only_block(original).filter(|block| block.arguments(original).is_empty())?;
            let copy = copy_hollow(original, op, &mut ir, home)?;
            home = Some(ir.append_block(copy.regions(&ir)[0]));
        }
        Some(Self { original, ir, home: home? })
    }

    /// Calls `work` with a copy of `op`, and gives what it returns. The excerpt is of no further
    /// use if `work` looks at what was left out, or edits anything outside the copy.
    pub(crate) fn edit<R>(
        mut self,
        op: Op,
        work: impl FnOnce(&mut Ir<'ctx>, Op) -> Option<R>,
    ) -> Option<(Self, R)> {
        let copy = copy_hollow(self.original, op, &mut self.ir, Some(self.home))?;
        Parcel::pack(self.original, op)?.unpack(&mut self.ir, copy).ok()?;
        let confined = AssertUnwindSafe(|| self.ir.confined_to(copy, |ir| work(ir, copy)));
        match panic::catch_unwind(confined) {
            Ok((outcome, has_strayed)) => Some((self, outcome.filter(|_| !has_strayed)?)),
            Err(cause) if cause.is::<LeftOut>() => None,
            Err(cause) => panic::resume_unwind(cause),
        }
    }
}

/// Copies `op` with empty regions to `block`, between ops that are left out.
fn copy_hollow(original: &Ir<'_>, op: Op, ir: &mut Ir<'_>, block: Option<Block>) -> Option<Op> {
    let is_tied = !op.operands(original).is_empty()
        || !op.results(original).is_empty()
        || !op.successors(original).is_empty()
        || op.parent_block(original).is_some() != block.is_some();
    if is_tied {
        return None;
    }
    let regions: Vec<Region> = op.regions(original).iter().map(|_| ir.create_region()).collect();
    let copy = ir.create_op(&OpParts {
        kind: op.kind(original),
        location: op.location(original),
        operands: &[],
        result_types: &[],
        slots: op.slots(original),
        discardable: op.discardable_attrs(original),
        regions: &regions,
        successors: &[],
    });
    if let Some(block) = block {
        let [before, after] = Op::LEFT_OUT;
        let (prev, next) =
            (op.prev(original).and(Some(before)), op.next(original).and(Some(after)));
        (ir.ops[copy].parent, ir.ops[copy].neighbors) = (Some(block), Neighbors { prev, next });
        ir.blocks[block].ops = List { first: prev.or(Some(copy)), last: next.or(Some(copy)) };
    }
    Some(copy)
}

impl Ir<'_> {
    /// Gives what `work` returns, and whether it has edited the IR around `op`, or moved `op`.
    pub(crate) fn confined_to<R>(
        &mut self,
        op: Op,
        work: impl FnOnce(&mut Self) -> R,
    ) -> (R, bool) {
        let outermost = op.ancestors(self).last().unwrap_or(op);
        self.add_listener(Fence { op, outermost, is_crossed: false });
        let outcome = work(self);
        (outcome, self.remove_listener::<Fence>().is_none_or(|fence| fence.is_crossed))
    }
}

struct Fence {
    op: Op,
    outermost: Op,
    is_crossed: bool,
}

impl Listener for Fence {
    fn edited(&mut self, ir: &Ir<'_>, edit: Edit) {
        let changed = match edit {
            Edit::Created(_) => None,
            Edit::Attached(op) | Edit::Detaching(op) => op.parent_op(ir),
            Edit::Erasing(op) | Edit::Changed(op) | Edit::Released { user: op, .. } => Some(op),
            Edit::Retyped(value) => value.parent_block(ir).and_then(|block| block.parent_op(ir)),
            Edit::Block(block) => block.parent_op(ir),
        };
        // What is in neither of the two is still being built.
        let is_mark = |op: &Op| *op == self.op || *op == self.outermost;
        self.is_crossed |= changed
            .and_then(|op| op.ancestors(ir).find(is_mark))
            .is_some_and(|mark| mark != self.op);
    }
}
