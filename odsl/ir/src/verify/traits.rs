//! The rules of the traits that the runtime defines.

use super::uses;
use crate::base::bail;
use crate::base::intern::FastMap;
use crate::context::dialect::{OpInfo, Traits};
use crate::{Ir, Op, Result};

/// The rules that hold before the ops inside `op` are checked.
#[inline(always)]
pub(super) fn check_op(ir: &Ir<'_>, op: Op, info: &OpInfo) -> Result<()> {
    let has_rules = op.has_control(ir)
        || info.traits.intersects(Traits::TERMINATOR)
        || info.traits.intersects(Traits::SYMBOL);
    if has_rules { check_place_and_regions(ir, op, info) } else { Ok(()) }
}

#[inline(never)]
fn check_place_and_regions(ir: &Ir<'_>, op: Op, info: &OpInfo) -> Result<()> {
    if info.traits.intersects(Traits::TERMINATOR) && op.next(ir).is_some() {
        bail!("is a terminator, so it must end its block");
    }
    for (index, region) in op.regions(ir).iter().enumerate() {
        let Some(entry) = region.entry(ir) else { continue };
        if info.traits.intersects(Traits::NO_REGION_ARGUMENTS) && !entry.arguments(ir).is_empty() {
            bail!("cannot have arguments in region #{index}");
        }
        if info.traits.intersects(Traits::SINGLE_BLOCK) && entry.next(ir).is_some() {
            bail!("cannot have more than one block in region #{index}");
        }
    }
    if info.traits.intersects(Traits::SYMBOL) {
        check_symbol(ir, op, info)?;
    }
    Ok(())
}

/// The rules that rely on the ops inside `op` being valid. Isolation can fail only if one of them
/// `has_distant_use`.
pub(super) fn check_regions(
    ir: &Ir<'_>,
    op: Op,
    info: &OpInfo,
    has_distant_use: bool,
) -> Result<()> {
    if let Some(terminator) = info.def.terminator {
        let mut last_ops = op.regions(ir).iter().filter_map(|region| region.entry(ir)?.last_op(ir));
        if let Some(last) = last_ops.find(|last| last.name(ir) != terminator) {
            let found = last.name(ir);
            let error =
                op.error(ir, format!("needs '{terminator}' to end a region, not '{found}'"));
            return Err(error.with_note(last.location(ir), "the region ends here"));
        }
    }
    if has_distant_use && info.traits.intersects(Traits::ISOLATED) {
        uses::check_isolation(ir, op)?;
    }
    if info.traits.intersects(Traits::SYMBOL_TABLE) {
        check_symbol_table(ir, op)?;
    }
    Ok(())
}

fn check_symbol(ir: &Ir<'_>, op: Op, info: &OpInfo) -> Result<()> {
    let ctx = ir.context();
    if op.symbol_name(ir).is_none() {
        // Whether an inherent name may be left out is for its slot to say.
        if info.def.attrs.iter().any(|def| def.name == "sym_name") {
            return Ok(());
        }
        bail!("needs the string attribute 'sym_name'");
    }
    if let Some(visibility) = op.attr(ir, "sym_visibility")
        && !matches!(visibility.as_str(ctx), Some("public" | "private" | "nested"))
    {
        let found = visibility.display(ctx);
        bail!(r#"must have the visibility "public", "private" or "nested", not {found}"#);
    }
    if let Some(parent) = op.parent_op(ir).filter(|op| !op.may_be(ir, Traits::SYMBOL_TABLE)) {
        bail!("is a symbol, but its parent '{}' is not a symbol table", parent.name(ir));
    }
    Ok(())
}

fn check_symbol_table(ir: &Ir<'_>, table: Op) -> Result<()> {
    let body = match table.regions(ir) {
        [region] => region.only_block(ir),
        _ => None,
    };
    let Some(body) = body else { bail!("is a symbol table, so it needs one region of one block") };
    let mut symbols = FastMap::default();
    for op in body.ops(ir) {
        if let Some(name) = op.symbol_name(ir)
            && let Some(earlier) = symbols.insert(name, op)
        {
            let name = name.as_str(ir.context());
            let error = op.error(ir, format!("defines the symbol '{name}' a second time"));
            return Err(error.with_note(earlier.location(ir), "it was first defined here"));
        }
    }
    Ok(())
}
