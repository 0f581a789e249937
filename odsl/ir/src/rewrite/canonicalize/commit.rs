//! Does what a rule or a meaning has proposed.

use smallvec::SmallVec;

use crate::hook::Proposal;
use crate::ir::Construction;
use crate::primitive::constants;
use crate::{Diagnostic, InsertPoint, Ir, Op, Result, Value};

/// Returns what has replaced the op's results.
pub(super) fn commit(ir: &mut Ir<'_>, proposal: &Proposal) -> Result<SmallVec<[Value; 2]>> {
    let (name, location) = (proposal.change.root.name(ir), proposal.change.root.location(ir));
    carry_out(ir, proposal).map_err(|error| {
        let message = format!(
            "the rule {} turns '{name}' into invalid IR: {}",
            proposal.label,
            error.message()
        );
        Diagnostic::error(message).at(location)
    })
}

fn carry_out(
    ir: &mut Ir<'_>,
    Proposal { plan, change, .. }: &Proposal,
) -> Result<SmallVec<[Value; 2]>> {
    let (root, movable) = (change.root, change.movable_regions(ir, plan));
    let location = root.location(ir);
    let mut place = |constant| {
        let op = constants::create(ir, constant, location)?;
        ir.move_op(op, InsertPoint::Before(root));
        Ok(op.results(ir)[0])
    };
    let constants = change.constants.iter().copied().map(&mut place).collect::<Result<_>>()?;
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
        change.erased.iter().copied().chain(change.replacement.as_ref().map(|_| root)).collect(),
    )?;
    ir.erase_blocks(&emptied)?;
    unverified.iter().filter(|op| !op.is_erased(ir)).try_for_each(|op| op.verify_alone(ir))?;
    Ok(values)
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
