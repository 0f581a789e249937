//! What a pattern edits the IR with.

use std::ops::{Deref, DerefMut};

use crate::{Builder, Edit, InsertPoint, Ir, Op, Result, Value};

/// A [`Builder`] that starts just in front of the matched op, with its location, and keeps its place
/// when that op goes.
///
/// The driver of [`Patterns`](super::Patterns) listens to the IR itself, so it also hears of edits
/// that are made through [`Builder::ir_mut`].
#[derive(Debug)]
pub struct Rewriter<'a, 'ctx> {
    pub(super) builder: Builder<'a, 'ctx>,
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
        self.ir_mut().notify(Edit::Changed(op.into()));
        edit(self.ir_mut())
    }

    /// Runs `erase`. An insertion point beside `op` or inside it stays where `op` was.
    fn remove(
        &mut self,
        op: Op,
        erase: impl FnOnce(&mut Ir<'ctx>, Op) -> Result<()>,
    ) -> Result<()> {
        let ir = self.ir();
        let gap =
            op.next(ir).map(InsertPoint::Before).or(op.parent_block(ir).map(InsertPoint::End));
        erase(self.ir_mut(), op)?;
        if self.point().is_some_and(|point| point.is_erased(self.ir())) {
            self.set_point(gap);
        }
        Ok(())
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
