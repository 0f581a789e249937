//! Converts the types of what stays: the arguments of blocks, and whole ops.

use crate::hook::Leftovers;
use crate::hook::pass::convert_type;
use crate::rewrite::apply::casts;
use crate::{Attr, InsertPoint, Ir, Op, Result, Type, TypeKind, Value};

/// Converts the types of an op's operands, results and blocks, and those that its attributes hold.
pub(super) fn retype(ir: &mut Ir<'_>, leftovers: &mut Leftovers, op: Op) -> Result<()> {
    for (index, operand) in op.operands(ir).to_vec().into_iter().enumerate() {
        let ty = converted(ir, leftovers, op, operand.ty(ir))?;
        let bridged = casts::bridge(ir, operand, ty, InsertPoint::Before(op))?;
        ir.set_operand(op, index, bridged);
    }
    for result in op.results(ir).to_vec() {
        convert_value(ir, leftovers, op, result, InsertPoint::After(op))?;
    }
    let ctx = ir.context();
    for (slot, attr) in op.slots(ir).to_vec().into_iter().enumerate() {
        let Some(held) = attr.and_then(|attr| attr.as_type(ctx)) else { continue };
        let mut convert = |&ty: &Type| converted(ir, leftovers, op, ty);
        // A signature stays one, whatever becomes of the values of a function type.
        let ty = match held.kind(ctx) {
            TypeKind::Function { inputs, results } => {
                let mut all =
                    |types: &[Type]| types.iter().map(&mut convert).collect::<Result<Vec<_>>>();
                Type::function(ctx, &all(inputs)?, &all(results)?)
            }
            _ => convert(&held)?,
        };
        if ty != held {
            ir.set_slot(op, slot, Attr::from_type(ctx, ty));
        }
    }
    convert_blocks(ir, leftovers, op)
}

/// Converts the arguments of the blocks that an op holds or branches to.
pub(super) fn convert_blocks(ir: &mut Ir<'_>, leftovers: &mut Leftovers, op: Op) -> Result<()> {
    let held = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
    for block in held.chain(op.successors(ir).iter().copied()).collect::<Vec<_>>() {
        for argument in block.arguments(ir).to_vec().into_iter().rev() {
            convert_value(ir, leftovers, op, argument, InsertPoint::Start(block))?;
        }
    }
    Ok(())
}

/// Any cast back to the old type is put at `point`.
fn convert_value(
    ir: &mut Ir<'_>,
    leftovers: &mut Leftovers,
    op: Op,
    value: Value,
    point: InsertPoint,
) -> Result<()> {
    let old = value.ty(ir);
    let new = converted(ir, leftovers, op, old)?;
    if new == old {
        return Ok(());
    }
    ir.set_type(value, new);
    casts::redirect(ir, value, old, value, point)
}

fn converted(ir: &Ir<'_>, leftovers: &mut Leftovers, op: Op, ty: Type) -> Result<Type> {
    leftovers.lend(ir, |it| convert_type(&it.0, ty)).map_err(|error| op.blame(ir, error))
}
