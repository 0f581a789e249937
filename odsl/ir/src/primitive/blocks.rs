//! What rules call to move blocks and regions, and to add blocks of their own.

use smallvec::SmallVec;

use super::bodies::{as_value, registered, term_type};
use super::conversions::in_place_of;
use super::rewrites::{add_step, with_change};
use crate::base::bail;
use crate::base::key::Key;
use crate::base::wording::counted;
use crate::hook::Cx;
use crate::ir::{Label, LabelSource, NewBlock, Step, Term};
use crate::{Block, Op, Region, Result, Type, Value};

/// Puts the ops of a block here, but for its terminator, whose operands it gives.
pub fn inline<'c>(cx: &'c Cx<'_>, block: Block, arguments: &[Term]) -> Result<&'c [Term]> {
    let ir = cx.ir()?;
    let arguments = arguments_for(cx, block, arguments)?;
    let given = block.terminator(ir).map_or(&[][..], |op| op.operands(ir));
    let type_of = |value: &Value| match value.defining_op(ir).is_none()
        && value.parent_block(ir) == Some(block)
    {
        true => term_type(
            cx,
            arguments[super::ops::argument_position(cx, *value)?.unwrap_or(0) as usize],
        ),
        false => Ok(value.ty(ir)),
    };
    let types: SmallVec<[Type; 4]> = given.iter().map(type_of).collect::<Result<_>>()?;
    add_step(cx, &types, |_| Step::Inline { block, arguments })
}

/// The same for a region of one block.
pub fn inline_region<'c>(cx: &'c Cx<'_>, region: Region, arguments: &[Term]) -> Result<&'c [Term]> {
    match region.only_block(cx.ir()?) {
        Some(block) => inline(cx, block, arguments),
        None => bail!("inlines a region that does not have just one block"),
    }
}

/// Puts the blocks of a region here, joined by `jump`s, and gives what the `exits` pass on.
pub fn splice<'c>(cx: &'c Cx<'_>, region: Region, exits: &[Op], jump: &Key) -> Result<&'c [Term]> {
    let (ir, jump) = (cx.ir()?, registered(cx, jump)?);
    let block_of = |op: &Op| {
        op.parent_block(ir)
            .filter(|it| it.parent_region(ir) == Some(region) && op.next(ir).is_none())
    };
    let Some(mut blocks) = exits.iter().map(block_of).collect::<Option<Vec<_>>>() else {
        bail!("takes an op for an exit that ends no block of the region");
    };
    if region.is_empty(ir) || !region.arguments(ir).is_empty() {
        bail!("splices a region that is empty or takes arguments");
    }
    blocks.sort_unstable();
    blocks.dedup();
    let root = with_change(cx, |change| change.root)?;
    let given = exits.first().map_or(root.results(ir), |exit| exit.operands(ir));
    add_step(cx, super::ops::types_of(cx, given)?, |results| Step::Splice {
        region,
        exits: blocks,
        jump,
        results,
    })
}

/// Puts all the ops of a block here. Only the op that is rewritten may branch to it.
pub fn absorb<'c>(cx: &'c Cx<'_>, block: Block, arguments: &[Term]) -> Result<&'c [Term]> {
    let (ir, root) = (cx.ir()?, with_change(cx, |change| change.root)?);
    let arguments = arguments_for(cx, block, arguments)?;
    let is_its_own =
        |term: &Term| as_value(*term).is_some_and(|value| value.parent_block(ir) == Some(block));
    if block.users(ir).any(|user| user != root)
        || block.is_entry(ir)
        || root.parent_block(ir) == Some(block)
        || arguments.iter().any(is_its_own)
    {
        bail!("absorbs a block that can be reached in another way");
    }
    add_step(cx, &[], |_| Step::Absorb { block, arguments })
}

/// Puts all the ops of a region's first block here, and its other blocks after this one.
pub fn absorb_region<'c>(cx: &'c Cx<'_>, region: Region, arguments: &[Term]) -> Result<&'c [Term]> {
    let Some(entry) = region.entry(cx.ir()?) else { bail!("absorbs a region that is empty") };
    let arguments = arguments_for(cx, entry, arguments)?;
    add_step(cx, &[], |_| Step::AbsorbRegion { region, arguments })
}

/// A new block that takes these types. It has no place until it is entered.
pub fn label(cx: &Cx<'_>, types: &[Type]) -> Result<Label> {
    cx.spend(1 + types.len())?;
    with_change(cx, |change| {
        change.blocks.push(NewBlock { arguments: types.to_vec(), is_entered: false });
        Label(LabelSource::Planned(change.blocks.len() as u32 - 1))
    })
}

/// An existing block, for described ops to branch to.
pub fn label_of(block: Block) -> Label {
    block.into()
}

/// Has what follows built in a new block, and gives its arguments.
pub fn enter<'c>(cx: &'c Cx<'_>, label: Label) -> Result<&'c [Term]> {
    let LabelSource::Planned(index) = label.0 else { bail!("enters a block that exists already") };
    let (was_entered, types) = with_change(cx, |change| {
        let block = &mut change.blocks[index as usize];
        (std::mem::replace(&mut block.is_entered, true), block.arguments.clone())
    })?;
    if was_entered {
        bail!("enters one block twice");
    }
    add_step(cx, &types, |_| Step::Enter(index as usize))
}

fn arguments_for(cx: &Cx<'_>, block: Block, given: &[Term]) -> Result<Vec<Term>> {
    let arguments = block.arguments(cx.ir()?);
    if given.len() != arguments.len() {
        let (given, count) = (counted(given.len(), "argument"), arguments.len());
        bail!("gives {given} to a block that takes {count}");
    }
    given.iter().zip(arguments).map(|(&term, &old)| in_place_of(cx, term, old)).collect()
}
