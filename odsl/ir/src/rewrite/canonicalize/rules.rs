//! Finds what the meaning or a rule of one op would do, and does it.

use std::mem;
use std::rc::Rc;

use smallvec::SmallVec;

use super::pool::Pool;
use super::{Settings, fold};
use crate::base::intern::FastMap;
use crate::context::dialect::extension::Extension;
use crate::hook::{Leftovers, Proposal, extension};
use crate::ir::Construction;
use crate::{Context, Diagnostic, InsertPoint, Ir, Op, OpKind, Result, Value};

pub(super) struct Rules<'ctx> {
    ctx: &'ctx Context,
    trees: FastMap<OpKind, Rc<[&'ctx Extension]>>,
    uses_meanings: bool,
    pub(super) leftovers: Leftovers,
    pub(super) pool: Pool,
}

impl<'ctx> Rules<'ctx> {
    pub(super) fn new(ctx: &'ctx Context, root: Op, settings: &Settings<'_>) -> Self {
        let leftovers = Leftovers::default();
        leftovers.search().only = settings.only.map(str::to_owned);
        leftovers.search().reasons = settings.explains.then(Vec::new);
        Self {
            ctx,
            trees: FastMap::default(),
            uses_meanings: settings.only.is_none(),
            leftovers,
            pool: Pool::new(root),
        }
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

    /// Returns what has replaced the op's results.
    pub(super) fn commit(
        &mut self,
        ir: &mut Ir<'_>,
        proposal: &Proposal,
        hoists: bool,
    ) -> Result<SmallVec<[Value; 2]>> {
        let (name, location) = (proposal.change.root.name(ir), proposal.change.root.location(ir));
        self.carry_out(ir, proposal, hoists).map_err(|error| {
            let message = format!(
                "the rule {} turns '{name}' into invalid IR: {}",
                proposal.label,
                error.message()
            );
            Diagnostic::error(message).at(location)
        })
    }

    fn carry_out(
        &mut self,
        ir: &mut Ir<'_>,
        Proposal { plan, change, .. }: &Proposal,
        hoists: bool,
    ) -> Result<SmallVec<[Value; 2]>> {
        let (root, movable) = (change.root, change.movable_regions(ir, plan));
        let constants = change
            .constants
            .iter()
            .map(|&it| self.pool.value(ir, it, root, hoists))
            .collect::<Result<_>>()?;
        let location = root.location(ir);
        let mut construction = Construction::new(ir, location);
        (construction.constants, construction.movable) = (constants, movable);
        construction.take_steps(plan, InsertPoint::Before(root))?;
        let values: SmallVec<_> =
            change.replacement.iter().flatten().map(|&term| construction.value(term)).collect();
        let Construction { unverified, emptied, .. } = construction;

        for (index, &value) in values.iter().enumerate() {
            ir.replace_all_uses(root.results(ir)[index], value);
        }
        erase_all(
            ir,
            change
                .erased
                .iter()
                .copied()
                .chain(change.replacement.as_ref().map(|_| root))
                .collect(),
        )?;
        ir.erase_blocks(&emptied)?;
        unverified.iter().filter(|op| !op.is_erased(ir)).try_for_each(|op| op.verify_alone(ir))?;
        Ok(values)
    }
}

/// They may use each other, so all let go of their operands first.
fn erase_all(ir: &mut Ir<'_>, mut ops: SmallVec<[Op; 2]>) -> Result<()> {
    ops.retain(|op| !op.is_erased(ir));
    if ops.len() > 1 {
        let inside: Vec<_> = ops.iter().flat_map(|op| op.walk(ir)).collect();
        inside.into_iter().for_each(|op| ir.set_operands(op, &[]));
    }
    ops.into_iter().try_for_each(|op| if op.is_erased(ir) { Ok(()) } else { ir.erase(op) })
}
