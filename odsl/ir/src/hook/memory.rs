//! What hooks work out and keep, and the part of it that outlasts an edit of the IR.

use std::cell::{OnceCell, RefCell, RefMut};

use bumpalo::Bump;

use super::answers::Answers;
use super::attr_index::AttrIndex;
use super::{Evaluation, Evaluator, Search};
use crate::ir::Bodies;
use crate::{Dominance, Ir, SymbolTables};

#[derive(Default)]
pub(super) struct Memory {
    pub(super) symbol_tables: OnceCell<RefCell<SymbolTables>>,
    pub(super) dominance: OnceCell<RefCell<Dominance>>,
    pub(super) answers: OnceCell<RefCell<Answers>>,
    pub(super) attr_index: OnceCell<RefCell<AttrIndex>>,
    pub(super) bodies: RefCell<Bodies>,
    pub(super) search: RefCell<Search>,
    pub(super) evaluation: RefCell<Option<Evaluation>>,
}

/// What a [`Cx`](super::Cx) has that is still of use once the IR has changed.
#[derive(Default)]
pub(crate) struct Leftovers {
    bump: Bump,
    memory: OnceCell<Box<Memory>>,
}

impl Leftovers {
    #[inline]
    pub(crate) fn search(&self) -> RefMut<'_, Search> {
        self.memory.get_or_init(Box::default).search.borrow_mut()
    }

    /// Whether a hook has asked about dominance or symbols.
    #[inline]
    pub(crate) fn has_analyses(&self) -> bool {
        self.memory
            .get()
            .is_some_and(|it| it.dominance.get().is_some() || it.symbol_tables.get().is_some())
    }

    /// Whoever changes a block or a branch must call this.
    pub(crate) fn forget_dominance(&mut self) {
        self.memory.get_mut().map(|memory| memory.dominance.take());
    }

    /// Whoever changes a symbol must call this, or mend the [tables](Self::symbol_tables).
    pub(crate) fn forget_symbols(&mut self) {
        self.memory.get_mut().map(|memory| memory.symbol_tables.take());
    }

    pub(crate) fn symbol_tables(&mut self) -> Option<&mut SymbolTables> {
        self.memory.get_mut()?.symbol_tables.get_mut().map(RefCell::get_mut)
    }

    /// Lends them to a context on `ir`, for the time of `run`.
    #[inline]
    pub(crate) fn lend<'a, T>(
        &mut self,
        ir: &'a Ir<'a>,
        run: impl FnOnce(&mut Evaluator<'a>) -> T,
    ) -> T {
        let mut evaluator = Evaluator::new(ir);
        evaluator.0.swap_memory(&mut self.bump, &mut self.memory);
        let result = run(&mut evaluator);
        evaluator.0.reset();
        evaluator.0.swap_memory(&mut self.bump, &mut self.memory);
        if let Some(memory) = self.memory.get_mut()
            && (memory.answers.get().is_some() || memory.attr_index.get().is_some())
        {
            (memory.answers, memory.attr_index) = Default::default();
        }
        result
    }
}
