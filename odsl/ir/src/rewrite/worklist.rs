//! Which ops deserve another look, going by the edits that patterns make.

use std::collections::VecDeque;
use std::mem;

use crate::base::intern::FastSet;
use crate::{Edit, Ir, Listener, Op};

/// A queue that holds each op at most once, and listens for what to add.
#[derive(Debug, Default)]
pub(super) struct Worklist {
    queue: VecDeque<Op>,
    queued: FastSet<Op>,
    /// What the current pattern has made, in order and as a set. Until it is known to stay, edits
    /// to it concern nobody.
    new: (Vec<Op>, FastSet<Op>),
    /// The older ops that it has changed.
    changed: FastSet<Op>,
    has_touched_old: bool,
}

impl Worklist {
    pub(super) fn push(&mut self, op: Op) {
        if self.queued.insert(op) {
            self.queue.push_back(op);
        }
    }

    /// The oldest op, which may have been erased since.
    pub(super) fn pop(&mut self) -> Option<Op> {
        self.queue.pop_front().inspect(|op| _ = self.queued.remove(op))
    }

    /// Ends the turn of a pattern. Gives the ops that it made, and whether it changed any other.
    pub(super) fn end_turn(&mut self) -> (Vec<Op>, bool) {
        self.changed = FastSet::default();
        (mem::take(&mut self.new).0, mem::take(&mut self.has_touched_old))
    }

    fn touch(&mut self, ops: impl IntoIterator<Item = Op>) {
        self.has_touched_old = true;
        ops.into_iter().for_each(|op| self.push(op));
    }
}

impl Listener for Worklist {
    fn edited(&mut self, ir: &Ir<'_>, edit: Edit) {
        let subject = match edit {
            Edit::Created(op) => {
                self.new.0.push(op);
                self.new.1.insert(op);
                return;
            }
            Edit::Attached(op) | Edit::Detaching(op) | Edit::Erasing(op) | Edit::Changed(op) => {
                Some(op)
            }
            Edit::Released { user, .. } => Some(user),
            Edit::Retyped(value) => {
                value.defining_op(ir).or_else(|| value.parent_block(ir)?.parent_op(ir))
            }
            Edit::Block(block) => block.parent_op(ir),
        };
        let Some(op) = subject.filter(|op| !self.new.1.contains(op)) else { return };
        let definers = || op.operands(ir).iter().filter_map(|operand| operand.defining_op(ir));
        match edit {
            Edit::Released { value, .. } => {
                self.touch([op].into_iter().chain(value.defining_op(ir)))
            }
            Edit::Retyped(value) => self.touch(value.users(ir).chain([op])),
            Edit::Erasing(_) => self.touch(definers()),
            Edit::Detaching(_) => self.touch(op.parent_op(ir)),
            Edit::Changed(_) if self.changed.insert(op) => {
                let users = op.results(ir).iter().flat_map(|result| result.users(ir));
                self.touch(users.chain(definers()).chain(op.parent_op(ir)).chain([op]));
            }
            _ => self.touch([op].into_iter().chain(op.parent_op(ir))),
        }
    }
}
