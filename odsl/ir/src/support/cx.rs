//! The environment that every hook runs in.

use std::cell::{Cell, OnceCell, RefCell, RefMut};

use bumpalo::Bump;

use super::body::Bodies;
use crate::diagnostic::bail;
use crate::{Context, Diagnostic, Ir, Result, SymbolTables};

/// How many steps the hooks that share one [`Cx`] may take between resets.
const STEP_BUDGET: usize = 1 << 24;

/// What a hook works with. Making one allocates nothing.
#[derive(Debug)]
pub struct Cx<'a> {
    context: &'a Context,
    pub(super) ir: Option<&'a Ir<'a>>,
    symbol_tables: OnceCell<RefCell<SymbolTables>>,
    bodies: RefCell<Bodies>,
    bump: Bump,
    steps_left: Cell<usize>,
    /// How many calls of methods are under way.
    pub(super) method_depth: Cell<u32>,
}

impl<'a> Cx<'a> {
    /// An environment with a full budget.
    #[inline]
    pub fn new(context: &'a Context) -> Self {
        Self {
            context,
            ir: None,
            symbol_tables: OnceCell::new(),
            bodies: RefCell::default(),
            bump: Bump::new(),
            steps_left: Cell::new(STEP_BUDGET),
            method_depth: Cell::new(0),
        }
    }

    /// An environment for hooks that look at ops.
    #[inline]
    pub fn with_ir(ir: &'a Ir<'a>) -> Self {
        Self { ir: Some(ir), ..Self::new(ir.context()) }
    }

    /// The IR. A parser has none to show.
    #[inline]
    pub fn ir(&self) -> Result<&'a Ir<'a>> {
        match self.ir {
            Some(ir) => Ok(ir),
            None => bail!("cannot look at other ops while it is parsed"),
        }
    }

    /// The symbol tables indexed so far. They outlast [`Cx::reset`], since the IR cannot change.
    pub(super) fn symbol_tables(&self) -> RefMut<'_, SymbolTables> {
        self.symbol_tables.get_or_init(RefCell::default).borrow_mut()
    }

    pub(super) fn bodies(&self) -> RefMut<'_, Bodies> {
        self.bodies.borrow_mut()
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
    pub fn spend(&self, steps: usize) -> Result<()> {
        let Some(left) = self.steps_left.get().checked_sub(steps) else {
            bail!("takes more than {STEP_BUDGET} steps to evaluate");
        };
        self.steps_left.set(left);
        Ok(())
    }

    /// Charges for work that cannot fail. If that uses up the budget, the next [`Cx::spend`] fails.
    #[inline]
    pub(crate) fn charge(&self, steps: usize) {
        self.steps_left.set(self.steps_left.get().saturating_sub(steps));
    }

    /// An error that the caller of the hook will locate.
    #[cold]
    pub fn error(&self, message: &str) -> Diagnostic {
        Diagnostic::error(message)
    }

    /// Restores the budget and frees the scratch memory for reuse.
    #[inline]
    pub fn reset(&mut self) {
        self.bump.reset();
        self.bodies.get_mut().clear();
        self.steps_left.set(STEP_BUDGET);
    }
}
