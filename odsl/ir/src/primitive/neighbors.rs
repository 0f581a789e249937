//! Questions about uses and places that take no longer in a large function than in a small one.

use super::rewrites::is_in;
use crate::hook::Cx;
use crate::{Block, Definition, Op, Region, Result, Value};

/// Whether anything uses a value.
pub fn is_used(cx: &Cx<'_>, value: Value) -> Result<bool> {
    Ok(value.is_used(cx.ir()?))
}

/// Whether a value is just one operand of one op.
pub fn has_one_use(cx: &Cx<'_>, value: Value) -> Result<bool> {
    Ok(value.users(cx.ir()?).take(2).count() == 1)
}

/// The ops that use a value, each with the position of the operand.
pub fn uses<'c>(cx: &'c Cx<'_>, value: Value) -> Result<&'c [(Op, i64)]> {
    cx.list_of(value.uses(cx.ir()?).map(|it| (it.user, it.index as i64)))
}

/// The position of a value among the results of its op.
pub fn result_position(cx: &Cx<'_>, value: Value) -> Result<Option<i64>> {
    Ok(match value.definition(cx.ir()?) {
        Definition::Result(_, index) => Some(index as i64),
        Definition::Argument(..) => None,
    })
}

/// The op that branches to a block, if just one edge leads there.
pub fn only_branch(cx: &Cx<'_>, block: Block) -> Result<Option<Op>> {
    let mut branches = block.users(cx.ir()?);
    Ok(branches.next().filter(|_| branches.next().is_none()))
}

/// The op after this one in its block.
pub fn next_op(cx: &Cx<'_>, op: Op) -> Result<Option<Op>> {
    Ok(op.next(cx.ir()?))
}

/// The op before this one in its block.
pub fn previous_op(cx: &Cx<'_>, op: Op) -> Result<Option<Op>> {
    Ok(op.prev(cx.ir()?))
}

/// The first op of a block.
pub fn first_op(cx: &Cx<'_>, block: Block) -> Result<Option<Op>> {
    Ok(block.first_op(cx.ir()?))
}

/// Whether both are in one block, in this order.
pub fn is_before(cx: &Cx<'_>, op: Op, other: Op) -> Result<bool> {
    Ok(op.is_before(cx.ir()?, other))
}

/// Whether a value is defined in a region, at any depth.
pub fn is_defined_inside(cx: &Cx<'_>, value: Value, region: Region) -> Result<bool> {
    let ir = cx.ir()?;
    Ok(value
        .parent_block(ir)
        .and_then(|block| block.parent_region(ir))
        .is_some_and(|home| region.contains(ir, home)))
}

/// Whether an op is in a region, at any depth.
pub fn is_inside(cx: &Cx<'_>, op: Op, region: Region) -> Result<bool> {
    Ok(is_in(cx.ir()?, op, region))
}

/// Whether erasing an op would change nothing.
pub fn is_dead(cx: &Cx<'_>, op: Op) -> Result<bool> {
    let ir = cx.ir()?;
    Ok(op.results(ir).iter().all(|it| !it.is_used(ir))
        && op.is_removable(ir, || op.effects_in(cx))?)
}
