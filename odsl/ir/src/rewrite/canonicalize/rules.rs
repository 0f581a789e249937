//! Finds what the meaning or a rule of one op would do.

use std::mem;
use std::rc::Rc;

use super::{Settings, fold};
use crate::base::intern::FastMap;
use crate::context::dialect::extension::Extension;
use crate::hook::{Leftovers, Proposal, extension};

use crate::{Context, Ir, Op, OpKind, Result};

pub(super) struct Rules<'ctx> {
    ctx: &'ctx Context,
    trees: FastMap<OpKind, Rc<[&'ctx Extension]>>,
    uses_meanings: bool,
    pub(super) leftovers: Leftovers,
}

impl<'ctx> Rules<'ctx> {
    pub(super) fn new(ctx: &'ctx Context, settings: &Settings<'_>) -> Self {
        let leftovers = Leftovers::default();
        leftovers.search().only = settings.only.map(str::to_owned);
        leftovers.search().reasons = settings.explains.then(Vec::new);
        Self { ctx, trees: FastMap::default(), uses_meanings: settings.only.is_none(), leftovers }
    }

    pub(super) fn propose(&mut self, ir: &Ir<'_>, op: Op) -> Result<Option<Proposal>> {
        let kind = op.kind(ir);
        if self.uses_meanings
            && let Some(folded) = fold::propose(ir, op, &mut self.leftovers)?
        {
            return Ok(Some(folded));
        }
        let trees =
            self.trees.entry(kind).or_insert_with(|| extension::trees(self.ctx, kind).into());
        for tree in trees.iter() {
            self.leftovers.lend(ir, |it| extension::walk_tree(&it.0, tree, op))?;
            if let Some(found) = self.leftovers.search().found.take() {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The rules that have passed an op over since this was last asked, with their reasons.
    pub(super) fn take_reasons(&mut self) -> Vec<(&'static str, String)> {
        self.leftovers.search().reasons.as_mut().map(mem::take).unwrap_or_default()
    }
}
