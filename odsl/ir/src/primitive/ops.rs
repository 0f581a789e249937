//! Looking around the IR from a hook. All of it fails in a parser, which has no IR to show yet.

use crate::base::key::Key;
use crate::context::dialect::Traits;
use crate::context::dialect::field::Arity;
use crate::hook::{Behavior, Cx, extension};
use crate::{Attr, Block, Definition, Name, Op, OpKind, Region, Result, Type, Value};

/// The type of a value.
#[inline]
pub fn type_of(cx: &Cx<'_>, value: Value) -> Result<Type> {
    Ok(value.ty(cx.ir_for_fields()?))
}

/// The types of values.
#[inline]
pub fn types_of<'c>(cx: &'c Cx<'_>, values: &[Value]) -> Result<&'c [Type]> {
    let ir = cx.ir_for_fields()?;
    cx.spend(values.len())?;
    Ok(cx.bump().alloc_slice_fill_iter(values.iter().map(|value| value.ty(ir))))
}

/// The op whose result a value is.
#[inline]
pub fn defining_op(cx: &Cx<'_>, value: Value) -> Result<Option<Op>> {
    Ok(value.defining_op(cx.ir()?))
}

/// The first attribute of the `ConstantLike` op whose result a value is.
#[inline]
pub fn constant(cx: &Cx<'_>, value: Value) -> Result<Option<Attr>> {
    let ir = cx.ir()?;
    Ok(value.defining_op(ir).and_then(|op| {
        let info = op.info(ir).filter(|info| info.traits.intersects(Traits::CONSTANT_LIKE))?;
        *op.slots_as(ir, info).first()?
    }))
}

/// The ops that use a value, once for each use.
pub fn users<'c>(cx: &'c Cx<'_>, value: Value) -> Result<&'c [Op]> {
    cx.list_of(value.users(cx.ir()?))
}

/// The block that a value is an argument of, or that holds the op which gives it.
pub fn value_block(cx: &Cx<'_>, value: Value) -> Result<Option<Block>> {
    Ok(value.parent_block(cx.ir()?))
}

/// The position of a value among the arguments of its block.
pub fn argument_position(cx: &Cx<'_>, value: Value) -> Result<Option<i64>> {
    Ok(match value.definition(cx.ir()?) {
        Definition::Argument(_, index) => Some(index as i64),
        Definition::Result(..) => None,
    })
}

/// Whether `value` is defined on every path to `op`.
pub fn dominates(cx: &Cx<'_>, value: Value, op: Op) -> Result<bool> {
    Ok(cx.dominance().value_dominates(cx.ir()?, value, op))
}

/// The full name of an op.
pub fn op_name<'ir>(cx: &Cx<'ir>, op: Op) -> Result<&'ir str> {
    Ok(op.name(cx.ir_for_fields()?))
}

/// How many results the registered op `name` must have.
pub fn least_results(cx: &Cx<'_>, name: &str) -> Option<i64> {
    let shape = OpKind::find(cx.context(), name)?.def(cx.context())?;
    Some(shape.results.iter().filter(|group| group.arity == Arity::Single).count() as i64)
}

/// Whether the op `name` is registered, and its builder works out some of its parts.
pub fn is_inferring(cx: &Cx<'_>, name: &str) -> bool {
    let kind = OpKind::find(cx.context(), name).filter(|kind| kind.is_registered());
    kind.is_some_and(|kind| Behavior::of(cx.context(), kind).complete.is_some())
}

/// Whether a block is the first of its region.
pub fn is_entry(cx: &Cx<'_>, block: Block) -> Result<bool> {
    Ok(block.is_entry(cx.ir()?))
}

/// All the operands of an op.
#[inline]
pub fn all_operands<'ir>(cx: &Cx<'ir>, op: Op) -> Result<&'ir [Value]> {
    Ok(op.operands(cx.ir_for_fields()?))
}

/// All the results of an op.
#[inline]
pub fn all_results<'ir>(cx: &Cx<'ir>, op: Op) -> Result<&'ir [Value]> {
    Ok(op.results(cx.ir_for_fields()?))
}

/// All the regions of an op.
pub fn all_regions<'ir>(cx: &Cx<'ir>, op: Op) -> Result<&'ir [Region]> {
    Ok(op.regions(cx.ir_for_fields()?))
}

/// All the successors of an op.
pub fn all_successors<'ir>(cx: &Cx<'ir>, op: Op) -> Result<&'ir [Block]> {
    Ok(op.successors(cx.ir()?))
}

/// An inherent or discardable attribute of an op, by name.
pub fn named_attr(cx: &Cx<'_>, op: Op, name: &str) -> Result<Option<Attr>> {
    Ok(op.attr(cx.ir_for_fields()?, name))
}

/// The discardable attributes of an op, ordered by name.
pub fn discardable<'c>(cx: &'c Cx<'_>, op: Op) -> Result<&'c [(&'c str, Attr)]> {
    let ctx = cx.context();
    let entries = op.discardable_attrs(cx.ir_for_fields()?).as_dictionary(ctx).unwrap_or_default();
    cx.list_of(entries.iter().map(|entry| (entry.name.as_hook_text(ctx), entry.value)))
}

/// The inherent and discardable attributes of an op, ordered by name.
pub fn all_attrs<'c>(cx: &'c Cx<'_>, op: Op) -> Result<&'c [(&'c str, Attr)]> {
    let (ctx, ir) = (cx.context(), cx.ir_for_fields()?);
    let mut entries: Vec<_> =
        op.inherent_attrs(ir).map(|it| (it.name.as_hook_text(ctx), it.value)).collect();
    entries.extend(discardable(cx, op)?);
    entries.sort_by_key(|entry| entry.0);
    cx.list_of(entries.into_iter())
}

/// The op that holds an op.
pub fn parent(cx: &Cx<'_>, op: Op) -> Result<Option<Op>> {
    Ok(op.parent_op(cx.ir()?))
}

/// The ops around an op, from its parent outwards.
pub fn ancestors<'c>(cx: &'c Cx<'_>, op: Op) -> Result<&'c [Op]> {
    cx.list_of(op.ancestors(cx.ir()?).skip(1))
}

/// The block that holds an op.
pub fn parent_block(cx: &Cx<'_>, op: Op) -> Result<Option<Block>> {
    Ok(op.parent_block(cx.ir()?))
}

/// The region that holds an op.
pub fn parent_region(cx: &Cx<'_>, op: Op) -> Result<Option<Region>> {
    Ok(op.parent_region(cx.ir()?))
}

/// Whether an op and those in it touch no memory.
pub fn is_effect_free(cx: &Cx<'_>, op: Op) -> Result<bool> {
    Ok(op.effects_in(cx)?.is_some_and(|effects| effects.is_empty()))
}

/// The kind, the value and the resource of an effect.
type Effect<'c> = (&'c str, Option<Value>, Option<&'c str>);

/// The effects of an op; `None` if it may do anything.
pub fn effects<'c>(cx: &'c Cx<'_>, op: Op) -> Result<Option<&'c [Effect<'c>]>> {
    let Some(effects) = op.effects_in(cx)? else { return Ok(None) };
    let resource = |name: Name| name.as_hook_text(cx.context());
    cx.collect(effects.iter().map(|it| (it.kind.keyword(), it.value, it.resource.map(resource))))
        .map(Some)
}

/// The op that a symbol reference names, from the symbol table nearest to `from`.
pub fn lookup(cx: &Cx<'_>, from: Op, reference: Attr) -> Result<Option<Op>> {
    Ok(cx.symbol_tables().resolve(cx.ir()?, from, reference))
}

/// The blocks of a region.
pub fn blocks<'c>(cx: &'c Cx<'_>, region: Region) -> Result<&'c [Block]> {
    cx.list_of(region.blocks(cx.ir()?))
}

/// The op that holds a region.
pub fn region_parent(cx: &Cx<'_>, region: Region) -> Result<Option<Op>> {
    Ok(region.parent_op(cx.ir()?))
}

/// The op that holds a block.
pub fn block_parent(cx: &Cx<'_>, block: Block) -> Result<Option<Op>> {
    Ok(block.parent_op(cx.ir()?))
}

/// The region that holds a block.
pub fn block_region(cx: &Cx<'_>, block: Block) -> Result<Option<Region>> {
    Ok(block.parent_region(cx.ir()?))
}

/// The blocks that branch to a block, once for each branch.
pub fn predecessors<'c>(cx: &'c Cx<'_>, block: Block) -> Result<&'c [Block]> {
    cx.list_of(block.predecessors(cx.ir()?))
}

/// The ops of a region's last block, but for its terminator.
pub fn before_terminator<'c>(cx: &'c Cx<'_>, region: Region) -> Result<&'c [Op]> {
    let ir = cx.ir()?;
    let ops = region.blocks(ir).next_back().into_iter().flat_map(|block| block.ops(ir));
    cx.list_of(ops.filter(|op| !op.is(ir, Traits::TERMINATOR)))
}

/// The arguments of a region's first block; none if it has no block.
pub fn entry_arguments<'ir>(cx: &Cx<'ir>, region: Region) -> Result<&'ir [Value]> {
    Ok(region.arguments(cx.ir()?))
}

/// Every op in a region, at any depth.
pub fn nested_ops<'c>(cx: &'c Cx<'_>, region: Region) -> Result<&'c [Op]> {
    let ir = cx.ir()?;
    let mut all = bumpalo::collections::Vec::new_in(cx.bump());
    for op in region.ops(ir) {
        if op.has_control(ir) { all.extend(op.walk(ir)) } else { all.push(op) }
    }
    cx.spend(all.len())?;
    Ok(all.into_bump_slice())
}

/// The ops in a region, at any depth, whose attribute of that name has that value. Only the first
/// call for a region and a name walks it.
pub fn ops_with<'c>(cx: &'c Cx<'_>, region: Region, name: &str, value: Attr) -> Result<&'c [Op]> {
    cx.ops_with(region, name, value)
}

/// The arguments of a block.
pub fn arguments<'ir>(cx: &Cx<'ir>, block: Block) -> Result<&'ir [Value]> {
    Ok(block.arguments(cx.ir()?))
}

/// The ops of a block.
pub fn ops<'c>(cx: &'c Cx<'_>, block: Block) -> Result<&'c [Op]> {
    cx.list_of(block.ops(cx.ir()?))
}

/// The last op of a block.
pub fn terminator(cx: &Cx<'_>, block: Block) -> Result<Option<Op>> {
    Ok(block.last_op(cx.ir()?))
}

/// The last op of a region's last block.
pub fn last_op(cx: &Cx<'_>, region: Region) -> Result<Option<Op>> {
    let ir = cx.ir()?;
    Ok(region.blocks(ir).next_back().and_then(|block| block.last_op(ir)))
}

/// Whether an op is the registered one with this full name.
#[inline]
pub fn op_is(cx: &Cx<'_>, op: Op, name: &Key) -> Result<bool> {
    Ok(op.info(cx.ir_for_fields()?).is_some_and(|info| info.key == name.id()))
}

/// Whether an op has the trait or interface with this name.
#[inline]
pub fn op_has_trait(cx: &Cx<'_>, op: Op, name: &Key) -> Result<bool> {
    Ok(op.lists(cx.ir_for_fields()?, name))
}

/// Has the dialects check their attributes in the dictionary of an argument of `holder`.
pub fn check_argument_attrs(
    cx: &Cx<'_>,
    holder: Op,
    position: i64,
    dictionary: Attr,
) -> Result<()> {
    static HOOK: Key = Key::new("verify_argument_attribute");
    extension::check_entries(cx, &HOOK, holder, Some(position), dictionary)
}

/// Has the dialects check their attributes in the dictionary of a result of `holder`.
pub fn check_result_attrs(cx: &Cx<'_>, holder: Op, position: i64, dictionary: Attr) -> Result<()> {
    static HOOK: Key = Key::new("verify_result_attribute");
    extension::check_entries(cx, &HOOK, holder, Some(position), dictionary)
}
