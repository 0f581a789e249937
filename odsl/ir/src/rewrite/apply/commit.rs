//! Does what a rule or a meaning has proposed.

use smallvec::SmallVec;

use super::casts;
use crate::base::few;
use crate::hook::Proposal;
use crate::ir::{Construction, NewBlock};
use crate::primitive::constants;
use crate::{Diagnostic, InsertPoint, Ir, Op, Result, Value};

/// What a rule has done.
pub(in crate::rewrite) struct Committed {
    /// What has replaced the op's results.
    pub(in crate::rewrite) values: SmallVec<[Value; 2]>,
    /// The ops that were built, or given an operand of another type. Some may be gone again.
    pub(in crate::rewrite) unverified: SmallVec<[Op; 8]>,
}

/// Returns what has replaced the op's results.
pub(in crate::rewrite) fn commit(
    ir: &mut Ir<'_>,
    proposal: &Proposal,
) -> Result<SmallVec<[Value; 2]>> {
    let (kind, location) = (proposal.change.root.kind(ir), proposal.change.root.location(ir));
    let Committed { values, unverified } = commit_unverified(ir, proposal)?;
    let verified =
        unverified.iter().filter(|op| !op.is_erased(ir)).try_for_each(|op| op.verify_alone(ir));
    verified
        .map(|()| values)
        .map_err(|error| invalid(proposal.label, kind.name(ir.context()), &error).at(location))
}

/// The same, for a driver that verifies later.
pub(in crate::rewrite) fn commit_unverified(
    ir: &mut Ir<'_>,
    proposal: &Proposal,
) -> Result<Committed> {
    let (kind, location) = (proposal.change.root.kind(ir), proposal.change.root.location(ir));
    carry_out(ir, proposal)
        .map_err(|error| invalid(proposal.label, kind.name(ir.context()), &error).at(location))
}

/// The error for what a rule has made of an op.
pub(in crate::rewrite) fn invalid(rule: &str, op: &str, cause: &Diagnostic) -> Diagnostic {
    Diagnostic::error(format!("the rule {rule} turns '{op}' into invalid IR: {}", cause.message()))
}

fn carry_out(ir: &mut Ir<'_>, Proposal { plan, change, .. }: &Proposal) -> Result<Committed> {
    let (root, movable) = (change.root, change.movable_regions(ir, plan));
    let location = root.location(ir);
    let mut constants = SmallVec::new();
    for &constant in &change.constants {
        let op = constants::create(ir, constant, location)?;
        ir.move_op(op, InsertPoint::Before(root));
        constants.push(op.results(ir)[0]);
    }
    let create = |new: &NewBlock| {
        let block = ir.create_block();
        new.arguments.iter().for_each(|&ty| _ = ir.add_argument(block, ty, location));
        block
    };
    let blocks = change.blocks.iter().map(create).collect();
    let mut construction = Construction::new(ir, location);
    construction.blocks = blocks;
    (construction.constants, construction.movable) = (constants, movable);
    construction.take_steps(plan, InsertPoint::Before(root))?;
    let values =
        few(change.replacement.as_deref().unwrap_or_default(), |&term| construction.value(term));
    let Construction { unverified, emptied, .. } = construction;

    for (index, &value) in values.iter().enumerate() {
        let old = root.results(ir)[index];
        casts::redirect(ir, old, old.ty(ir), value, InsertPoint::Before(root))?;
    }
    let replaced = change.replacement.as_ref().map(|_| root);
    match (&change.erased[..], replaced) {
        ([], Some(root)) if !root.is_erased(ir) => ir.erase(root)?,
        (erased, _) => erase_all(ir, erased.iter().copied().chain(replaced).collect())?,
    }
    ir.erase_blocks(&emptied)?;
    change.reports.iter().for_each(|report| ir.report(report.clone()));
    Ok(Committed { values, unverified })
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
