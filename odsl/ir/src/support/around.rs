//! Looking around the IR from a hook. All of it fails in a parser, which has no IR to show yet.

use bumpalo::collections::CollectIn;

use super::cx::Cx;
use super::typed::has_trait;
use crate::dialect::Traits;
use crate::{Attr, Block, Op, Region, Result, Type, Value};

impl<'ir> Cx<'ir> {
    /// The type of a value.
    #[inline]
    pub fn type_of(&self, value: Value) -> Result<Type> {
        Ok(value.ty(self.ir()?))
    }

    /// The types of values.
    #[inline]
    pub fn types_of(&self, values: &[Value]) -> Result<&[Type]> {
        let ir = self.ir()?;
        self.spend(values.len())?;
        Ok(self.bump().alloc_slice_fill_iter(values.iter().map(|value| value.ty(ir))))
    }

    /// The op whose result a value is.
    pub fn defining_op(&self, value: Value) -> Result<Option<Op>> {
        Ok(value.defining_op(self.ir()?))
    }

    /// The first attribute of the `ConstantLike` op whose result a value is.
    pub fn constant(&self, value: Value) -> Result<Option<Attr>> {
        let ir = self.ir()?;
        let constant = value.defining_op(ir).filter(|op| op.is(ir, Traits::CONSTANT_LIKE));
        Ok(constant.and_then(|op| *op.slots(ir).first()?))
    }

    /// The ops that use a value, once for each use.
    pub fn users(&self, value: Value) -> Result<&[Op]> {
        self.list_of(value.users(self.ir()?))
    }

    /// The full name of an op.
    pub fn op_name(&self, op: Op) -> Result<&'ir str> {
        Ok(op.name(self.ir()?))
    }

    /// All the operands of an op.
    #[inline]
    pub fn all_operands(&self, op: Op) -> Result<&'ir [Value]> {
        Ok(op.operands(self.ir()?))
    }

    /// All the results of an op.
    #[inline]
    pub fn all_results(&self, op: Op) -> Result<&'ir [Value]> {
        Ok(op.results(self.ir()?))
    }

    /// All the regions of an op.
    pub fn all_regions(&self, op: Op) -> Result<&'ir [Region]> {
        Ok(op.regions(self.ir()?))
    }

    /// All the successors of an op.
    pub fn all_successors(&self, op: Op) -> Result<&'ir [Block]> {
        Ok(op.successors(self.ir()?))
    }

    /// An inherent or discardable attribute of an op, by name.
    pub fn named_attr(&self, op: Op, name: &str) -> Result<Option<Attr>> {
        Ok(op.attr(self.ir()?, name))
    }

    /// The discardable attributes of an op, ordered by name.
    pub fn discardable(&self, op: Op) -> Result<&[(&str, Attr)]> {
        let ctx = self.context();
        let entries = op.discardable_attrs(self.ir()?).as_dictionary(ctx).unwrap_or_default();
        self.list_of(entries.iter().map(|entry| (entry.name.as_hook_text(ctx), entry.value)))
    }

    /// The inherent and discardable attributes of an op, ordered by name.
    pub fn all_attrs(&self, op: Op) -> Result<&[(&str, Attr)]> {
        let (ctx, ir) = (self.context(), self.ir()?);
        let mut entries: Vec<_> =
            op.inherent_attrs(ir).map(|it| (it.name.as_hook_text(ctx), it.value)).collect();
        entries.extend(self.discardable(op)?);
        entries.sort_by_key(|entry| entry.0);
        self.list_of(entries.into_iter())
    }

    /// The op that holds an op.
    pub fn parent(&self, op: Op) -> Result<Option<Op>> {
        Ok(op.parent_op(self.ir()?))
    }

    /// The ops around an op, from its parent outwards.
    pub fn ancestors(&self, op: Op) -> Result<&[Op]> {
        self.list_of(op.ancestors(self.ir()?).skip(1))
    }

    /// The block that holds an op.
    pub fn parent_block(&self, op: Op) -> Result<Option<Block>> {
        Ok(op.parent_block(self.ir()?))
    }

    /// The region that holds an op.
    pub fn parent_region(&self, op: Op) -> Result<Option<Region>> {
        Ok(op.parent_region(self.ir()?))
    }

    /// Whether an op and those in it touch no memory.
    pub fn is_effect_free(&self, op: Op) -> Result<bool> {
        Ok(op.effects(self.ir()?)?.is_some_and(|effects| effects.is_empty()))
    }

    /// The op that a symbol reference names, from the symbol table nearest to `from`.
    pub fn lookup(&self, from: Op, reference: Attr) -> Result<Option<Op>> {
        Ok(self.symbol_tables().resolve(self.ir()?, from, reference))
    }

    /// The blocks of a region.
    pub fn blocks(&self, region: Region) -> Result<&[Block]> {
        self.list_of(region.blocks(self.ir()?))
    }

    /// The arguments of a region's first block; none if it has no block.
    pub fn entry_arguments(&self, region: Region) -> Result<&'ir [Value]> {
        Ok(region.arguments(self.ir()?))
    }

    /// Every op in a region, at any depth.
    pub fn nested_ops(&self, region: Region) -> Result<&[Op]> {
        let ir = self.ir()?;
        self.list_of(region.ops(ir).flat_map(|op| op.walk(ir)))
    }

    /// The arguments of a block.
    pub fn arguments(&self, block: Block) -> Result<&'ir [Value]> {
        Ok(block.arguments(self.ir()?))
    }

    /// The ops of a block.
    pub fn ops(&self, block: Block) -> Result<&[Op]> {
        self.list_of(block.ops(self.ir()?))
    }

    /// The last op of a block.
    pub fn terminator(&self, block: Block) -> Result<Option<Op>> {
        Ok(block.last_op(self.ir()?))
    }

    /// The last op of a region's last block.
    pub fn last_op(&self, region: Region) -> Result<Option<Op>> {
        let ir = self.ir()?;
        Ok(region.blocks(ir).next_back().and_then(|block| block.last_op(ir)))
    }

    /// Whether an op is the registered one with this full name.
    #[inline]
    pub fn op_is(&self, op: Op, name: &str) -> Result<bool> {
        Ok(op.info(self.ir()?).is_some_and(|info| info.def.name == name))
    }

    /// Whether an op has the trait or interface with this name.
    pub fn op_has_trait(&self, op: Op, name: &str) -> Result<bool> {
        Ok(has_trait(self.ir()?, op, name))
    }

    /// Parts of the IR as a list. There are no more than the IR holds, so it can charge afterwards.
    pub(super) fn list_of<T: Copy>(&self, items: impl Iterator<Item = T>) -> Result<&[T]> {
        let list = items.collect_in::<bumpalo::collections::Vec<'_, T>>(self.bump());
        self.spend(list.len())?;
        Ok(list.into_bump_slice())
    }
}
