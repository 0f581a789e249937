//! Which ops the canonicalizer looks at next, going by the edits that are made.

use std::collections::VecDeque;
use std::mem;

use crate::base::intern::FastSet;
use crate::context::dialect::Traits;
use crate::ir::Id;
use crate::rewrite::apply::Staleness;
use crate::{Block, Edit, Ir, Listener, Op, Value};

#[derive(Default)]
pub(super) struct Agenda {
    /// What an edit touched comes first, as in MLIR, so both reach the same fixed point.
    stack: Vec<Op>,
    /// By slot: the op that is on the stack, and whether its operands have changed.
    waiting: Vec<Option<(Op, bool)>>,
    /// These wait until the stack is empty, so that a loop is not read again after each edit in its body.
    later: VecDeque<Op>,
    postponed: FastSet<Op>,
    abandoned: Vec<Block>,
    pub(super) created: Vec<Op>,
    pub(super) edits: usize,
    pub(super) staleness: Staleness,
}

pub(super) enum Job {
    /// With whether its operands have changed. It may have been erased.
    Visit(Op, bool),
    /// The block has lost a branch.
    Abandoned(Block),
}

impl Agenda {
    pub(super) fn install(ir: &mut Ir<'_>) {
        let waiting = mem::take(&mut ir.spare_marks);
        ir.add_listener(Self { waiting, ..Self::default() });
    }

    pub(super) fn remove(ir: &mut Ir<'_>) {
        if let Some(mut agenda) = ir.remove_listener::<Self>() {
            agenda.restart(Vec::new());
            ir.spare_marks = agenda.waiting;
        }
    }

    /// Has these visited, the last one first, and nothing else.
    pub(super) fn restart(&mut self, ops: Vec<Op>) {
        while self.pop().is_some() {}
        ops.into_iter().for_each(|op| self.push(op));
    }

    pub(super) fn push(&mut self, op: Op) {
        self.mark(op, false);
    }

    pub(super) fn postpone(&mut self, op: Op) {
        if !self.is_waiting(op) && self.postponed.insert(op) {
            self.later.push_back(op);
        }
    }

    #[inline]
    pub(super) fn next_job(&mut self) -> Option<Job> {
        let visit = |(op, has_changed)| Job::Visit(op, has_changed);
        self.abandoned.pop().map(Job::Abandoned).or_else(|| self.pop().map(visit))
    }

    #[inline]
    fn pop(&mut self) -> Option<(Op, bool)> {
        match self.stack.pop() {
            Some(op) => {
                Some(self.waiting[op.index()].take_if(|it| it.0 == op).unwrap_or((op, false)))
            }
            None => self
                .later
                .pop_front()
                .inspect(|op| _ = self.postponed.remove(op))
                .map(|op| (op, false)),
        }
    }

    fn is_waiting(&self, op: Op) -> bool {
        matches!(self.waiting.get(op.index()), Some(Some((waiting, _))) if *waiting == op)
    }

    #[inline]
    fn mark(&mut self, op: Op, has_changed: bool) {
        if self.waiting.len() <= op.index() {
            self.waiting.resize(op.index() + 1, None);
        }
        match &mut self.waiting[op.index()] {
            Some((waiting, changed)) if *waiting == op => *changed |= has_changed,
            slot => {
                *slot = Some((op, has_changed));
                self.stack.push(op);
            }
        }
    }

    /// Its op may be dead once `leaving` no longer uses it, or have just one user.
    fn release(&mut self, ir: &Ir<'_>, value: Value, leaving: Op) {
        if value.users(ir).filter(|&user| user != leaving).nth(1).is_none() {
            value.defining_op(ir).inspect(|&op| self.push(op));
        }
    }
}

impl Listener for Agenda {
    fn edited(&mut self, ir: &Ir<'_>, edit: Edit) {
        self.edits += 1;
        self.staleness.hear(ir, edit);
        let parent = match edit {
            Edit::Created(op) => return self.created.push(op),
            Edit::Released { user, value } => {
                self.mark(user, true);
                self.release(ir, value, user);
                user.parent_op(ir).filter(|_| user.is(ir, Traits::TERMINATOR))
            }
            Edit::Attached(op) | Edit::Changed(op) | Edit::Detaching(op) => {
                self.push(op);
                op.parent_op(ir)
            }
            Edit::Erasing(op) => {
                op.operands(ir).iter().for_each(|&value| self.release(ir, value, op));
                self.abandoned.extend(op.successors(ir));
                None
            }
            Edit::Block(block) => block.parent_op(ir),
            Edit::Retyped(_) => None,
        };
        parent.inspect(|&op| self.postpone(op));
    }
}
