//! Checks that each operand is visible where it is used.

use crate::{Diagnostic, Dominance, Ir, Op, Result, Value};

/// Checks the ops in `root`, but not those inside other units. Unreachable code is exempt.
pub(super) fn check_dominance(ir: &Ir<'_>, root: Op, mut dominance: Dominance) -> Result<()> {
    let mut parents = vec![root];
    while let Some(parent) = parents.pop() {
        for block in parent.regions(ir).iter().flat_map(|region| region.blocks(ir)) {
            let is_reachable = dominance.is_reachable(ir, block);
            for op in block.ops(ir) {
                let operands = if is_reachable { op.operands(ir) } else { &[] };
                if let Some(index) =
                    operands.iter().position(|&value| !dominance.value_dominates(ir, value, op))
                {
                    let message =
                        format!("uses operand #{index} where its definition does not dominate");
                    return Err(note_definition(ir, op.error(ir, message), operands[index]));
                }
                if !op.regions(ir).is_empty() && !op.is_unit(ir) {
                    parents.push(op);
                }
            }
        }
    }
    Ok(())
}

/// Checks that the ops in each region of `root` use only the values of that region.
pub(super) fn check_isolation(ir: &Ir<'_>, root: Op) -> Result<()> {
    for &outer in root.regions(ir) {
        let mut regions = vec![outer];
        while let Some(region) = regions.pop() {
            let is_inside = |value: &Value| {
                let home = value.parent_block(ir).and_then(|block| block.parent_region(ir));
                home.is_some_and(|home| home == region || outer.contains(ir, home))
            };
            for op in region.ops(ir) {
                if let Some(&value) = op.operands(ir).iter().find(|value| !is_inside(value)) {
                    let name = root.name(ir);
                    let message = format!("uses a value from outside the isolated op '{name}'");
                    return Err(note_definition(ir, op.error(ir, message), value));
                }
                if !op.is_unit(ir) {
                    regions.extend_from_slice(op.regions(ir));
                }
            }
        }
    }
    Ok(())
}

fn note_definition(ir: &Ir<'_>, error: Diagnostic, value: Value) -> Diagnostic {
    error.with_note(value.location(ir), "the value is defined here")
}
