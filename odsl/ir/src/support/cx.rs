//! The environment that every hook runs in.

use std::cell::Cell;

use bumpalo::Bump;

use crate::diagnostic::bail;
use crate::{Context, Result};

/// How many steps the hooks that share one [`Cx`] may take between resets.
const STEP_BUDGET: u64 = 1 << 26;

/// What a hook works with. Making one allocates nothing.
#[derive(Debug)]
pub struct Cx<'a> {
    context: &'a Context,
    bump: Bump,
    steps_left: Cell<u64>,
}

impl<'a> Cx<'a> {
    /// An environment with a full budget.
    #[inline]
    pub fn new(context: &'a Context) -> Self {
        Self { context, bump: Bump::new(), steps_left: Cell::new(STEP_BUDGET) }
    }

    /// The context.
    #[inline]
    pub fn context(&self) -> &'a Context {
        self.context
    }

    /// Scratch memory for lists and strings, which lets every value in a hook be `Copy`.
    #[inline]
    pub fn bump(&self) -> &Bump {
        &self.bump
    }

    /// Charges for `steps` of work, so that no input keeps a hook running or allocating for long.
    #[inline]
    pub fn spend(&self, steps: u64) -> Result<()> {
        let Some(left) = self.steps_left.get().checked_sub(steps) else {
            bail!("takes more than {STEP_BUDGET} steps to evaluate");
        };
        self.steps_left.set(left);
        Ok(())
    }

    /// Restores the budget and frees the scratch memory for reuse.
    #[inline]
    pub fn reset(&mut self) {
        self.bump.reset();
        self.steps_left.set(STEP_BUDGET);
    }
}
