//! The edits of a pattern, and which ops deserve another look after them.

use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};

use crate::intern::FastSet;
use crate::{Builder, InsertPoint, Ir, Op, Result, Value};

/// A [`Builder`] that tells the driver of [`Patterns`](super::Patterns) what changes.
///
/// It starts just in front of the matched op, with its location. New ops are noticed by themselves.
/// Change existing ones through the methods here, so that their neighbours are looked at again soon.
#[derive(Debug)]
pub struct Rewriter<'a, 'ctx> {
    pub(super) builder: Builder<'a, 'ctx>,
    pub(super) worklist: Worklist,
}

impl<'ctx> Rewriter<'_, 'ctx> {
    /// Replaces each result of `op` by one of `values`, and erases it.
    ///
    /// # Errors
    /// As for [`Ir::replace_op`].
    pub fn replace(&mut self, op: impl Into<Op>, values: &[Value]) -> Result<()> {
        self.remove(op.into(), |ir, op| ir.replace_op(op, values))
    }

    /// Replaces the results of `op` by those of `replacement`, and erases it.
    ///
    /// # Errors
    /// As for [`Ir::replace_op`].
    pub fn replace_with(&mut self, op: impl Into<Op>, replacement: impl Into<Op>) -> Result<()> {
        let values = replacement.into().results(self.ir()).to_vec();
        self.replace(op, &values)
    }

    /// Erases `op`.
    ///
    /// # Errors
    /// If it is still used.
    pub fn erase(&mut self, op: impl Into<Op>) -> Result<()> {
        self.remove(op.into(), Ir::erase)
    }

    /// Runs `edit`, which changes `op` in place, as its setters do.
    pub fn modify<T>(&mut self, op: impl Into<Op>, edit: impl FnOnce(&mut Ir<'ctx>) -> T) -> T {
        let op = op.into();
        self.revisit_neighbors(op);
        self.worklist.push(op);
        edit(self.ir_mut())
    }

    /// Runs `erase`. An insertion point beside `op` or inside it stays where `op` was.
    fn remove(
        &mut self,
        op: Op,
        erase: impl FnOnce(&mut Ir<'ctx>, Op) -> Result<()>,
    ) -> Result<()> {
        self.revisit_neighbors(op);
        let ir = self.ir();
        let gap =
            op.next(ir).map(InsertPoint::Before).or(op.parent_block(ir).map(InsertPoint::End));
        erase(self.ir_mut(), op)?;
        if self.point().is_some_and(|point| point.is_erased(self.ir())) {
            self.set_point(gap);
        }
        Ok(())
    }

    /// Queues the ops that use `op`, those that it or an op inside it uses, and its parent.
    fn revisit_neighbors(&mut self, op: Op) {
        let ir = self.builder.ir();
        let users = op.results(ir).iter().flat_map(|result| result.users(ir));
        let operands = op.walk(ir).flat_map(|inner| inner.operands(ir));
        let definers = operands.filter_map(|operand| operand.defining_op(ir));
        users
            .chain(definers)
            .chain(op.parent_op(ir))
            .for_each(|neighbor| self.worklist.push(neighbor));
    }
}

impl<'a, 'ctx> Deref for Rewriter<'a, 'ctx> {
    type Target = Builder<'a, 'ctx>;

    fn deref(&self) -> &Self::Target {
        &self.builder
    }
}

impl DerefMut for Rewriter<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}

/// A queue that holds each op at most once.
#[derive(Debug, Default)]
pub(super) struct Worklist {
    queue: VecDeque<Op>,
    queued: FastSet<Op>,
}

impl Worklist {
    pub(super) fn push(&mut self, op: Op) {
        if self.queued.insert(op) {
            self.queue.push_back(op);
        }
    }

    pub(super) fn has(&self, op: Op) -> bool {
        self.queued.contains(&op)
    }

    /// The oldest op that still exists.
    pub(super) fn pop(&mut self, ir: &Ir<'_>) -> Option<Op> {
        let popped = std::iter::from_fn(|| self.queue.pop_front());
        popped.inspect(|op| _ = self.queued.remove(op)).find(|op| !op.is_erased(ir))
    }
}
