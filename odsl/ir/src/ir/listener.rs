//! Hearing of edits. Every method that changes an [`Ir`] tells its listeners, whoever calls it.

use std::any::Any;

use super::{Block, Ir, Op, Value};

/// One change to an [`Ir`]. A larger one, such as replacing an op, is told as several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// The op was made, and is in no block yet.
    Created(Op),
    /// The op was put into a block.
    Attached(Op),
    /// The op is about to leave its block.
    Detaching(Op),
    /// The op is about to be erased. So is each op in it, and that is told too.
    Erasing(Op),
    /// An attribute, a successor, the location or the number of operands of the op has changed.
    Changed(Op),
    /// An operand was replaced or removed.
    Released {
        /// The op that has or had the operand.
        user: Op,
        /// What the operand was.
        value: Value,
    },
    /// The type of the value has changed.
    Retyped(Value),
    /// The arguments of the block have changed, or it has entered a region or is about to leave one.
    Block(Block),
}

/// Something that follows the changes to an [`Ir`], such as the driver of patterns.
pub trait Listener: Any + Send + Sync {
    /// Hears of one edit. All that it names can still be looked at.
    fn edited(&mut self, ir: &Ir<'_>, edit: Edit);
}

impl Ir<'_> {
    /// Has `listener` told of every edit until it is removed.
    pub fn add_listener(&mut self, listener: impl Listener) {
        self.listeners.push(Box::new(listener));
    }

    /// The listener of this type that was added last.
    pub fn listener<L: Listener>(&mut self) -> Option<&mut L> {
        self.listeners.iter_mut().rev().find_map(|it| (&mut **it as &mut dyn Any).downcast_mut())
    }

    /// Removes the listener of this type that was added last, and gives it back.
    pub fn remove_listener<L: Listener>(&mut self) -> Option<L> {
        let position = self.listeners.iter().rposition(|it| (&**it as &dyn Any).is::<L>())?;
        let listener: Box<dyn Any> = self.listeners.remove(position);
        listener.downcast().ok().map(|it| *it)
    }

    pub(crate) fn has_listeners(&self) -> bool {
        !self.listeners.is_empty()
    }

    #[inline]
    pub(crate) fn notify(&mut self, edit: Edit) {
        self.revision += 1;
        if !self.listeners.is_empty() {
            self.tell_listeners(edit);
        }
    }

    #[inline(never)]
    fn tell_listeners(&mut self, edit: Edit) {
        let mut listeners = std::mem::take(&mut self.listeners);
        listeners.iter_mut().for_each(|listener| listener.edited(self, edit));
        // What stood in for them is empty, and not worth a call to drop.
        std::mem::forget(std::mem::replace(&mut self.listeners, listeners));
    }
}
