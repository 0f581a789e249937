//! Checks an op against the fields of its description, so that no hook sees a malformed op.

use crate::base::bail;
use crate::base::wording::counted;
use crate::context::dialect::{Arity, Grouping, OpInfo, Presence};
use crate::{Ir, Op, Result};

#[inline]
pub(super) fn check_counts(ir: &Ir<'_>, op: Op, info: &OpInfo) -> Result<()> {
    let counts = (op.operands(ir).len(), op.results(ir).len());
    if info.plain_counts == Some(counts) && !op.has_control(ir) {
        return Ok(());
    }
    check_groups(ir, op, info)
}

fn check_groups(ir: &Ir<'_>, op: Op, info: &OpInfo) -> Result<()> {
    let check = |noun, grouping: &Grouping, count: usize| {
        if grouping.variable == 0 && count == grouping.fields.len() {
            return Ok(());
        }
        match grouping.sizes_slot {
            Some(slot) => check_segments(ir, op, info, noun, grouping, slot, count),
            None => grouping.check_count(noun, count),
        }
    };
    check("region", &info.regions, op.regions(ir).len())?;
    check("result", &info.results, op.results(ir).len())?;
    check("successor", &info.successors, op.successors(ir).len())?;
    check("operand", &info.operands, op.operands(ir).len())?;
    for &(group, slot) in &info.row_slots {
        checked_sizes(ir, op, info, "operand", slot, op.operand_group(ir, group).len())?;
    }
    Ok(())
}

#[inline]
pub(super) fn check_attrs(ir: &Ir<'_>, op: Op, info: &OpInfo) -> Result<()> {
    for (slot, value) in info.slots[..info.def.attrs.len()].iter().zip(op.slots_as(ir, info)) {
        match (value, slot.def.presence) {
            (Some(value), _) => slot.check(ir.context(), *value)?,
            (None, Presence::Required | Presence::Defaulted) => {
                bail!("needs the attribute `{}`", slot.def.name)
            }
            (None, _) => {}
        }
    }
    Ok(())
}

fn check_segments(
    ir: &Ir<'_>,
    op: Op,
    info: &OpInfo,
    noun: &str,
    grouping: &Grouping,
    slot: usize,
    count: usize,
) -> Result<()> {
    let sizes = checked_sizes(ir, op, info, noun, slot, count)?;
    if sizes.len() != grouping.fields.len() {
        let (name, expected) = (info.slots[slot].def.name, counted(grouping.fields.len(), "size"));
        bail!("attribute `{name}` must hold {expected}, but holds {}", sizes.len());
    }
    for (field, &size) in grouping.fields.iter().zip(sizes) {
        let bound = match field.arity {
            Arity::Single if size != 1 => "exactly",
            Arity::Optional if size > 1 => "at most",
            _ => continue,
        };
        bail!("needs {bound} one {noun} as `{}`, but has {size}", field.name);
    }
    Ok(())
}

/// The sizes in `slot`, which must add up to `total`.
fn checked_sizes<'ctx>(
    ir: &Ir<'ctx>,
    op: Op,
    info: &OpInfo,
    noun: &str,
    slot: usize,
    total: usize,
) -> Result<&'ctx [i64]> {
    let (ctx, def) = (ir.context(), &info.slots[slot].def);
    let Some(attr) = op.slot(ir, slot) else { bail!("needs the attribute `{}`", def.name) };
    info.slots[slot].check(ctx, attr)?;
    let sizes = attr.as_ints(ctx).unwrap_or_default();
    if let Some(size) = sizes.iter().find(|&&size| size < 0) {
        bail!("attribute `{}` holds the negative size {size}", def.name);
    }
    let sum = sizes.iter().fold(0_i64, |sum, &size| sum.saturating_add(size));
    if usize::try_from(sum) != Ok(total) {
        bail!("attribute `{}` adds up to {sum}, not to the {}", def.name, counted(total, noun));
    }
    Ok(sizes)
}
