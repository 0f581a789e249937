//! Moving ops and blocks, and changing what they use.

use smallvec::SmallVec;

use super::arena::Run;
use super::edges::Edge;
use super::records::Owner;
use super::{Block, Edit, Ir, Op, Region, Use, Value};
use crate::{Diagnostic, Location, Result, Type};

/// A place between the ops of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InsertPoint {
    /// In front of the block's first op.
    Start(Block),
    /// Behind the block's last op.
    End(Block),
    /// Just in front of an op.
    Before(Op),
    /// Just behind an op.
    After(Op),
}

/// A place between the blocks of a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlockPoint {
    /// In front of the region's entry block.
    Start(Region),
    /// Behind the region's last block.
    End(Region),
    /// Just in front of a block.
    Before(Block),
    /// Just behind a block.
    After(Block),
}

impl InsertPoint {
    /// Whether the op or the block that it goes by is gone.
    #[inline]
    pub(crate) fn is_erased(self, ir: &Ir<'_>) -> bool {
        match self {
            Self::Start(block) | Self::End(block) => !ir.blocks.contains(block),
            Self::Before(op) | Self::After(op) => op.is_erased(ir),
        }
    }

    /// The block of this place, and the op that follows it.
    #[inline]
    pub(super) fn resolve(self, ir: &Ir<'_>) -> (Block, Option<Op>) {
        let parent = |op: Op| op.parent_block(ir).expect("cannot insert beside a detached op");
        match self {
            Self::Start(block) => (block, block.first_op(ir)),
            Self::End(block) => (block, None),
            Self::Before(op) => (parent(op), Some(op)),
            Self::After(op) => (parent(op), op.next(ir)),
        }
    }
}

impl BlockPoint {
    /// The region of this place, and the block that follows it.
    fn resolve(self, ir: &Ir<'_>) -> (Region, Option<Block>) {
        let parent =
            |block: Block| block.parent_region(ir).expect("cannot insert beside a detached block");
        match self {
            Self::Start(region) => (region, region.entry(ir)),
            Self::End(region) => (region, None),
            Self::Before(block) => (parent(block), Some(block)),
            Self::After(block) => (parent(block), block.next(ir)),
        }
    }
}

impl Ir<'_> {
    /// Puts `op` at `point`, whether it was detached or somewhere else.
    ///
    /// # Panics
    /// If `point` is inside `op`, or beside a detached op.
    pub fn move_op(&mut self, op: Op, point: InsertPoint) {
        let (block, next) = point.resolve(self);
        if next == Some(op) {
            return;
        }
        let is_inside = op.has_control(self)
            && block.parent_op(self).is_some_and(|parent| op.contains(self, parent));
        assert!(!is_inside, "cannot move {op:?} into itself");
        self.detach_op(op);
        self.link_op(op, block, next);
    }

    /// Takes `op` out of its block. It keeps its operands and uses.
    #[inline]
    pub fn detach_op(&mut self, op: Op) {
        if let Some(block) = self.ops[op].parent {
            self.notify(Edit::Detaching(op));
            self.ops[op].parent = None;
            self.blocks[block].ops.remove(&mut self.ops, op);
        }
    }

    /// Puts the detached `op` into `block`, in front of `next` or at the end.
    #[inline]
    pub(crate) fn link_op(&mut self, op: Op, block: Block, next: Option<Op>) {
        let neighbors = self.blocks[block].ops.insert(&mut self.ops, op, next);
        self.ops[op].parent = Some(block);
        self.assign_rank(op, neighbors);
        self.notify(Edit::Attached(op));
    }

    /// Puts `block` at `point`, whether it was detached or somewhere else.
    ///
    /// # Panics
    /// If `point` is inside `block`, or beside a detached block.
    pub fn move_block(&mut self, block: Block, point: BlockPoint) {
        let (region, next) = point.resolve(self);
        if next == Some(block) {
            return;
        }
        let is_inside = block.first_op(self).is_some()
            && region.parent_op(self).is_some_and(|op| block.ancestor_of(self, op).is_some());
        assert!(!is_inside, "cannot move {block:?} into itself");
        self.detach_block(block);
        self.blocks[block].parent = Some(region);
        self.regions[region].blocks.insert(&mut self.blocks, block, next);
        self.notify(Edit::Block(block));
    }

    /// Takes `block` out of its region. It keeps its ops and the branches to it.
    pub fn detach_block(&mut self, block: Block) {
        if let Some(region) = self.blocks[block].parent {
            self.notify(Edit::Block(block));
            self.blocks[block].parent = None;
            self.regions[region].blocks.remove(&mut self.blocks, block);
        }
    }

    /// Adds an empty block to the end of `region`.
    pub fn append_block(&mut self, region: Region) -> Block {
        let block = self.create_block();
        self.move_block(block, BlockPoint::End(region));
        block
    }

    /// Moves the ops that follow `point` to a new block, just behind the one that held them.
    pub fn split_block(&mut self, point: InsertPoint) -> Block {
        let (block, first) = point.resolve(self);
        let tail = self.create_block();
        if block.parent_region(self).is_some() {
            self.move_block(tail, BlockPoint::After(block));
        }
        self.move_ops_from(first, tail, None);
        tail
    }

    /// Moves the ops of `source` to `point` and erases it. `values` take the place of its arguments.
    ///
    /// # Errors
    /// If an op still branches to `source`, or there is not one value for each argument.
    ///
    /// # Panics
    /// If `point` is inside `source`, or one of `values` is an argument of it.
    pub fn inline_block(
        &mut self,
        source: Block,
        point: InsertPoint,
        values: &[Value],
    ) -> Result<()> {
        let (block, next) = point.resolve(self);
        let is_inside = block == source
            || block.parent_op(self).is_some_and(|op| source.ancestor_of(self, op).is_some());
        assert!(!is_inside, "cannot inline {source:?} into itself");
        let is_own = |value: &Value| {
            value.defining_op(self).is_none() && value.parent_block(self) == Some(source)
        };
        assert!(!values.iter().any(is_own), "an argument of {source:?} cannot outlive it");
        if let Some(user) = source.users(self).next() {
            return Err(user.error(self, "still branches to the block that is being inlined"));
        }
        let arguments = source.arguments(self).to_vec();
        if arguments.len() != values.len() {
            return Err(Diagnostic::error(format!(
                "cannot inline a block with {} arguments, given {} values",
                arguments.len(),
                values.len()
            )));
        }
        for (argument, &value) in arguments.into_iter().zip(values) {
            self.replace_all_uses(argument, value);
        }
        self.move_ops_from(source.first_op(self), block, next);
        self.erase_block(source)
    }

    /// Appends the ops of `source` to `target`: [`Ir::inline_block`] at the end of `target`.
    ///
    /// # Errors
    /// As for [`Ir::inline_block`].
    pub fn merge_blocks(&mut self, source: Block, target: Block, values: &[Value]) -> Result<()> {
        self.inline_block(source, InsertPoint::End(target), values)
    }

    /// Moves every block of `source` to `point`, and leaves `source` empty.
    ///
    /// # Panics
    /// If `point` is inside `source`.
    pub fn inline_region(&mut self, source: Region, point: BlockPoint) {
        let (region, next) = point.resolve(self);
        assert!(!source.contains(self, region), "cannot inline {source:?} into itself");
        while let Some(block) = source.entry(self) {
            self.move_block(block, next.map_or(BlockPoint::End(region), BlockPoint::Before));
        }
    }

    /// Moves `first` and the ops behind it into `block`, in front of `before` or at the end.
    pub(crate) fn move_ops_from(&mut self, first: Option<Op>, block: Block, before: Option<Op>) {
        let mut next = first;
        while let Some(op) = next {
            next = op.next(self);
            self.detach_op(op);
            self.link_op(op, block, before);
        }
    }

    /// Makes every use of `old` a use of `new`.
    pub fn replace_all_uses(&mut self, old: Value, new: Value) {
        if old == new {
            return;
        }
        while let Some(edge) = self.values[old].first_use {
            self.retarget_operand(edge, new);
        }
    }

    /// Makes the uses of `old` that `filter` accepts into uses of `new`.
    pub fn replace_uses_if(
        &mut self,
        old: Value,
        new: Value,
        mut filter: impl FnMut(&Ir<'_>, Use) -> bool,
    ) {
        let chosen: Vec<Use> = old.uses(self).filter(|&each| filter(self, each)).collect();
        for Use { user, index } in chosen {
            self.set_operand(user, index, new);
        }
    }

    /// Makes every branch to `old` a branch to `new`.
    pub fn replace_all_branches(&mut self, old: Block, new: Block) {
        if old == new {
            return;
        }
        while let Some(edge) = self.blocks[old].first_use {
            self.retarget_successor(edge, new);
        }
    }

    /// Changes one operand.
    ///
    /// # Panics
    /// If the op has no operand at `index`.
    pub fn set_operand(&mut self, op: Op, index: usize, value: Value) {
        let edge = edge_at(self.ops[op].operands, index);
        self.retarget_operand(edge, value);
    }

    fn retarget_operand(&mut self, edge: Edge, value: Value) {
        let (user, old) = self.operands.retarget(&mut self.values, edge, value);
        self.notify(Edit::Released { user, value: old });
    }

    /// Replaces the whole list of operands. Segment sizes stay as they are: to change the length of
    /// one group of a registered op, use [`Ir::set_operand_group`].
    pub fn set_operands(&mut self, op: Op, values: &[Value]) {
        let run = self.ops[op].operands;
        let old: SmallVec<[Value; 8]> = op.operands(self).into();
        self.operands.remove(&mut self.values, run);
        self.ops[op].operands = self.operands.add(&mut self.values, op, values);
        old.into_iter().for_each(|value| self.notify(Edit::Released { user: op, value }));
        self.notify(Edit::Changed(op));
    }

    /// Changes one successor.
    ///
    /// # Panics
    /// If the op has no successor at `index`.
    pub fn set_successor(&mut self, op: Op, index: usize, block: Block) {
        let edge = edge_at(op.control(self).successors, index);
        self.retarget_successor(edge, block);
    }

    fn retarget_successor(&mut self, edge: Edge, block: Block) {
        let (user, _) = self.successors.retarget(&mut self.blocks, edge, block);
        self.notify(Edit::Changed(user));
    }

    /// Changes the type of a value.
    pub fn set_type(&mut self, value: Value, ty: Type) {
        self.values[value].ty = ty;
        self.notify(Edit::Retyped(value));
    }

    /// Changes the location of an op.
    pub fn set_location(&mut self, op: Op, location: Location) {
        self.ops[op].location = location;
        self.notify(Edit::Changed(op));
    }

    /// Changes what [`Value::location`] returns: for a result, that is the location of its op.
    pub fn set_value_location(&mut self, value: Value, location: Location) {
        match self.values[value].owner.unpack() {
            Owner::Op(index) => self.set_location(self.ops.at(index).id, location),
            Owner::Argument(argument) => {
                self.arguments.items[argument].location = location;
                self.notify(Edit::Block(self.arguments.items[argument].block));
            }
        }
    }
}

fn edge_at<T>(run: Run<T>, index: usize) -> Edge {
    let range = run.range();
    assert!(index < range.len(), "index {index} is out of range: the op has {}", range.len());
    Edge::new(range.start + index)
}
