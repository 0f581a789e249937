//! Reading blocks and regions.

use super::{Block, Ir, Op, Region, Value};
use crate::context::dialect::Traits;

impl Block {
    /// Whether the block is gone. This is the one method that accepts an erased block.
    pub fn is_erased(self, ir: &Ir<'_>) -> bool {
        !ir.blocks.contains(self)
    }

    /// The values that the block takes.
    #[inline]
    pub fn arguments<'a>(self, ir: &'a Ir<'_>) -> &'a [Value] {
        &ir.blocks[self].arguments
    }

    /// The ops of the block, in order.
    #[inline]
    pub fn ops(self, ir: &Ir<'_>) -> impl DoubleEndedIterator<Item = Op> + Clone {
        ir.blocks[self].ops.iter(&ir.ops)
    }

    /// The first op, unless the block is empty.
    #[inline]
    pub fn first_op(self, ir: &Ir<'_>) -> Option<Op> {
        ir.blocks[self].ops.first
    }

    /// The last op, unless the block is empty.
    #[inline]
    pub fn last_op(self, ir: &Ir<'_>) -> Option<Op> {
        ir.blocks[self].ops.last
    }

    /// The last op, if it is a terminator or is unregistered and so may be one.
    pub fn terminator(self, ir: &Ir<'_>) -> Option<Op> {
        self.last_op(ir).filter(|op| op.may_be(ir, Traits::TERMINATOR))
    }

    /// The blocks that the last op may branch to.
    pub fn successors<'a>(self, ir: &'a Ir<'_>) -> &'a [Block] {
        self.last_op(ir).map_or(&[], |op| op.successors(ir))
    }

    /// The ops that branch here, once for each branch, in no particular order.
    pub fn users(self, ir: &Ir<'_>) -> impl Iterator<Item = Op> + Clone {
        ir.successors.uses(ir.blocks[self].first_use).map(|(_, user)| user)
    }

    /// The blocks that branch here, once for each branch, in no particular order.
    pub fn predecessors(self, ir: &Ir<'_>) -> impl Iterator<Item = Block> + Clone {
        self.users(ir).filter_map(|user| user.parent_block(ir))
    }

    /// The region that holds the block, unless the block is detached.
    #[inline]
    pub fn parent_region(self, ir: &Ir<'_>) -> Option<Region> {
        ir.blocks[self].parent
    }

    /// The op that holds the block's region.
    #[inline]
    pub fn parent_op(self, ir: &Ir<'_>) -> Option<Op> {
        self.parent_region(ir)?.parent_op(ir)
    }

    /// Whether this is the first block of a region.
    pub fn is_entry(self, ir: &Ir<'_>) -> bool {
        self.parent_region(ir).is_some() && self.prev(ir).is_none()
    }

    /// The next block of the region.
    #[inline]
    pub fn next(self, ir: &Ir<'_>) -> Option<Block> {
        ir.blocks[self].neighbors.next
    }

    /// The previous block of the region.
    #[inline]
    pub fn prev(self, ir: &Ir<'_>) -> Option<Block> {
        ir.blocks[self].neighbors.prev
    }

    /// The op of this block that is `op` or has it nested inside.
    pub fn ancestor_of(self, ir: &Ir<'_>, op: Op) -> Option<Op> {
        op.ancestors(ir).find(|op| op.parent_block(ir) == Some(self))
    }
}

impl Region {
    /// Whether the region is gone. This is the one method that accepts an erased region.
    pub fn is_erased(self, ir: &Ir<'_>) -> bool {
        !ir.regions.contains(self)
    }

    /// The blocks of the region, in order.
    #[inline]
    pub fn blocks(self, ir: &Ir<'_>) -> impl DoubleEndedIterator<Item = Block> + Clone {
        ir.regions[self].blocks.iter(&ir.blocks)
    }

    /// The first block, unless the region is empty.
    #[inline]
    pub fn entry(self, ir: &Ir<'_>) -> Option<Block> {
        ir.regions[self].blocks.first
    }

    /// The block of a region that has exactly one.
    #[inline]
    pub fn only_block(self, ir: &Ir<'_>) -> Option<Block> {
        let blocks = ir.regions[self].blocks;
        blocks.first.filter(|_| blocks.first == blocks.last)
    }

    /// Whether the region has no blocks.
    #[inline]
    pub fn is_empty(self, ir: &Ir<'_>) -> bool {
        self.entry(ir).is_none()
    }

    /// The arguments of the entry block. An empty region has none.
    pub fn arguments<'a>(self, ir: &'a Ir<'_>) -> &'a [Value] {
        self.entry(ir).map_or(&[], |entry| entry.arguments(ir))
    }

    /// The ops of every block, in order, without those nested in them.
    #[inline]
    pub fn ops(self, ir: &Ir<'_>) -> impl DoubleEndedIterator<Item = Op> + Clone {
        self.blocks(ir).flat_map(|block| block.ops(ir))
    }

    /// The op that holds the region, unless none has been given it yet.
    #[inline]
    pub fn parent_op(self, ir: &Ir<'_>) -> Option<Op> {
        ir.regions[self].parent
    }

    /// The position among the regions of the parent op.
    #[inline]
    pub fn index(self, ir: &Ir<'_>) -> usize {
        ir.regions[self].index as usize
    }

    /// Whether `other` is this region or is nested in it.
    #[inline]
    pub fn contains(self, ir: &Ir<'_>, other: Region) -> bool {
        std::iter::successors(Some(other), |region| region.parent_op(ir)?.parent_region(ir))
            .any(|region| region == self)
    }
}
