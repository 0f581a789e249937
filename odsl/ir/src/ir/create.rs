//! Adding ops, blocks, regions and arguments to the arenas.

use smallvec::SmallVec;

use super::arena::Run;
use super::list::{List, Neighbors};
use super::records::{
    ArgumentRecord, BlockRecord, Control, OpRecord, Owner, PackedOwner, RegionRecord, ValueRecord,
};
use super::{Block, Edit, Id, Ir, Op, Region, Value};
use crate::{Attr, Location, OpKind, Type};

/// Everything that an op is made of, with the groups of its definition laid end to end.
pub(crate) struct OpParts<'a> {
    pub(crate) kind: OpKind,
    pub(crate) location: Location,
    pub(crate) operands: &'a [Value],
    pub(crate) result_types: &'a [Type],
    /// Exactly as many as the kind has.
    pub(crate) slots: &'a [Option<Attr>],
    pub(crate) discardable: Attr,
    pub(crate) regions: &'a [Region],
    pub(crate) successors: &'a [Block],
}

impl Ir<'_> {
    /// Creates an empty region, to be given to one new op.
    pub fn create_region(&mut self) -> Region {
        let id = self.regions.claim(1);
        self.regions.put(RegionRecord { id, parent: None, index: 0, blocks: List::EMPTY })
    }

    /// Creates an empty block that is in no region yet.
    pub fn create_block(&mut self) -> Block {
        let id = self.blocks.claim(1);
        self.blocks.put(BlockRecord {
            id,
            parent: None,
            neighbors: Neighbors::NONE,
            ops: List::EMPTY,
            arguments: SmallVec::new(),
            first_use: None,
        })
    }

    /// Adds an argument after those that `block` has.
    pub fn add_argument(&mut self, block: Block, ty: Type, location: Location) -> Value {
        self.insert_argument(block, block.arguments(self).len(), ty, location)
    }

    /// Gives `block` an argument at `index`. Branches to the block keep their operands.
    ///
    /// # Panics
    /// If the block has fewer than `index` arguments.
    pub fn insert_argument(
        &mut self,
        block: Block,
        index: usize,
        ty: Type,
        location: Location,
    ) -> Value {
        for &later in &self.blocks[block].arguments[index..] {
            if let Owner::Argument(argument) = self.values[later].owner.unpack() {
                self.arguments.items[argument].index += 1;
            }
        }
        let record = ArgumentRecord { block, index: index as u32, location };
        let argument = self.arguments.add(&[record]);
        let value = self.values.claim(1);
        self.put_value(value, ty, Owner::Argument(argument as usize));
        self.blocks[block].arguments.insert(index, value);
        self.notify(Edit::Block(block));
        value
    }

    /// Creates an op that is in no block yet.
    #[inline]
    pub(crate) fn create_op(&mut self, parts: &OpParts<'_>) -> Op {
        debug_assert_eq!(parts.slots.len(), parts.kind.slot_count(self.ctx));
        let (op, first) = (self.ops.claim(1), self.values.claim(parts.result_types.len()));
        for (position, &ty) in (0..).zip(parts.result_types) {
            self.put_value(first.plus(position), ty, Owner::Op(op.index()));
        }
        let results = Run::new(first.index(), parts.result_types.len());
        let slots = self.slots.add(parts.slots);
        let has_control = !parts.regions.is_empty() || !parts.successors.is_empty();
        let record = OpRecord {
            id: op,
            kind: parts.kind,
            location: parts.location,
            parent: None,
            neighbors: Neighbors::NONE,
            rank: 0,
            results,
            operands: self.operands.add(&mut self.values, op, parts.operands),
            slots,
            discardable: parts.discardable,
            control: if has_control { self.create_control(op, parts) } else { 0 },
        };
        self.ops.put(record);
        self.notify(Edit::Created(op));
        op
    }

    fn create_control(&mut self, op: Op, parts: &OpParts<'_>) -> u32 {
        for (index, &region) in (0..).zip(parts.regions) {
            let record = &mut self.regions[region];
            assert!(record.parent.is_none(), "{region:?} already belongs to an op");
            (record.parent, record.index) = (Some(op), index);
        }
        let regions = Run::new(self.region_lists.add(parts.regions) as usize, parts.regions.len());
        let successors = self.successors.add(&mut self.blocks, op, parts.successors);
        self.control.add(&[Control { regions, successors }])
    }

    #[inline]
    fn put_value(&mut self, id: Value, ty: Type, owner: Owner) {
        self.values.put(ValueRecord { id, ty, owner: PackedOwner::new(owner), first_use: None });
        if id.is_first() { self.value_ids.push(id) } else { self.value_ids[id.index()] = id }
    }
}
