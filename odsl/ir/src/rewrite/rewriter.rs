//! The edits of a pattern, and which ops deserve another look after them.

use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};

use crate::intern::FastMap;
use crate::{Builder, Ir, Op, Result, Value};

/// A [`Builder`] that tells the driver of [`Patterns`](super::Patterns) what changes.
///
/// It starts just in front of the matched op, with its location. New ops are noticed by themselves.
/// Change existing ones through the methods here, or their neighbours are not looked at again.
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
        let op = op.into();
        self.revisit_neighbors(op);
        self.ir_mut().replace_op(op, values)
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
        let op = op.into();
        self.revisit_neighbors(op);
        self.ir_mut().erase(op)
    }

    /// Runs `edit`, which changes `op` in place, as its setters do.
    pub fn modify<T>(&mut self, op: impl Into<Op>, edit: impl FnOnce(&mut Ir<'ctx>) -> T) -> T {
        let op = op.into();
        self.revisit_neighbors(op);
        self.worklist.push(op);
        edit(self.ir_mut())
    }

    /// Queues the ops that use `op`, and those that it or an op inside it uses.
    fn revisit_neighbors(&mut self, op: Op) {
        let ir = self.builder.ir();
        let users = op.results(ir).iter().flat_map(|result| result.users(ir));
        let operands = op.walk(ir).flat_map(|inner| inner.operands(ir));
        let definers = operands.filter_map(|operand| operand.defining_op(ir));
        users.chain(definers).for_each(|neighbor| self.worklist.push(neighbor));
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
    queued: FastMap<Op, ()>,
}

impl Worklist {
    pub(super) fn push(&mut self, op: Op) {
        if self.queued.insert(op, ()).is_none() {
            self.queue.push_back(op);
        }
    }

    /// The oldest op that still exists.
    pub(super) fn pop(&mut self, ir: &Ir<'_>) -> Option<Op> {
        let popped = std::iter::from_fn(|| self.queue.pop_front());
        popped.inspect(|op| _ = self.queued.remove(op)).find(|op| !op.is_erased(ir))
    }
}
