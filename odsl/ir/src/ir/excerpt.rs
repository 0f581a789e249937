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
use crate::{Attr, Context, Location, OpKind};

/// An op with no operands, results or successors, and without what its regions hold.
pub(super) struct Hollow {
    kind: OpKind,
    location: Location,
    slots: Vec<Option<Attr>>,
    discardable: Attr,
    regions: usize,
    /// What stands for the ops before and after it.
    neighbors: Neighbors<Op>,
}

/// The ops around a block, outermost first.
pub(super) struct Surroundings(Vec<Hollow>);

/// Where copies of the ops in one block are edited, one at a time.
pub(super) struct Excerpt<'ctx> {
    ir: Ir<'ctx>,
    /// What stands for that block.
    home: Option<Block>,
}

impl Hollow {
    pub(super) fn of(ir: &Ir<'_>, op: Op) -> Option<Self> {
        let ([], [], []) = (op.operands(ir), op.results(ir), op.successors(ir)) else {
            return None;
        };
        let [before, after] = Op::LEFT_OUT;
        Some(Self {
            kind: op.kind(ir),
            location: op.location(ir),
            slots: op.slots(ir).to_vec(),
            discardable: op.discardable_attrs(ir),
            regions: op.regions(ir).len(),
            neighbors: Neighbors {
                prev: op.prev(ir).and(Some(before)),
                next: op.next(ir).and(Some(after)),
            },
        })
    }

    /// Makes it all that `block` shows.
    fn put(&self, ir: &mut Ir<'_>, block: Option<Block>) -> Op {
        let regions: Vec<Region> = (0..self.regions).map(|_| ir.create_region()).collect();
        let op = ir.create_op(&OpParts {
            kind: self.kind,
            location: self.location,
            operands: &[],
            result_types: &[],
            slots: &self.slots,
            discardable: self.discardable,
            regions: &regions,
            successors: &[],
        });
        if let Some(block) = block {
            let Neighbors { prev, next } = self.neighbors;
            (ir.ops[op].parent, ir.ops[op].neighbors) = (Some(block), self.neighbors);
            ir.blocks[block].ops = List { first: prev.or(Some(op)), last: next.or(Some(op)) };
        }
        op
    }
}

impl Surroundings {
    /// Those of the ops inside `parent`, unless more than their attributes ties them to those.
    pub(super) fn of(ir: &Ir<'_>, parent: Op) -> Option<Self> {
        let hollow = |op: Op| {
            let &[region] = op.regions(ir) else { return None };
            region.only_block(ir).filter(|block| block.arguments(ir).is_empty())?;
            Hollow::of(ir, op)
                .filter(|_| op.parent_block(ir).is_some() == op.parent_op(ir).is_some())
        };
        let mut all = parent.ancestors(ir).map(hollow).collect::<Option<Vec<_>>>()?;
        all.reverse();
        Some(Self(all))
    }
}

impl<'ctx> Excerpt<'ctx> {
    pub(super) fn new(ctx: &'ctx Context, surroundings: &Surroundings) -> Self {
        let (mut ir, mut home) = (Ir::new(ctx), None);
        for hollow in &surroundings.0 {
            let op = hollow.put(&mut ir, home);
            home = Some(ir.append_block(op.regions(&ir)[0]));
        }
        Self { ir, home }
    }

    /// Calls `work` with a copy of an op, and gives what it returns. The excerpt is of no further
    /// use if `work` looks at what was left out, or edits anything outside the copy.
    pub(super) fn edit<R>(
        mut self,
        hollow: &Hollow,
        contents: &Parcel,
        work: impl FnOnce(&mut Ir<'ctx>, Op) -> Option<R>,
    ) -> Option<(Self, R)> {
        let copy = hollow.put(&mut self.ir, self.home);
        contents.unpack(&mut self.ir, copy);
        let confined = AssertUnwindSafe(|| self.ir.confined_to(copy, |ir| work(ir, copy)));
        match panic::catch_unwind(confined) {
            Ok((outcome, has_strayed)) => Some((self, outcome.filter(|_| !has_strayed)?)),
            Err(cause) if cause.is::<LeftOut>() => None,
            Err(cause) => panic::resume_unwind(cause),
        }
    }
}

impl Ir<'_> {
    /// Gives what `work` returns, and whether it has edited the IR around `op`, or moved `op`.
    pub(super) fn confined_to<R>(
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
        let mut around = changed;
        while let Some(op) = around.filter(|&op| op != self.op) {
            self.is_crossed |= op == self.outermost;
            around = op.parent_op(ir);
        }
    }
}
