//! Adding ops, blocks, regions and arguments to the arenas.

use smallvec::SmallVec;

use super::id::Run;
use super::list::{List, Neighbors};
use super::records::{
    ArgumentRecord, BlockRecord, Control, OpRecord, Owner, PackedOwner, RegionRecord, ValueRecord,
};
use super::{Block, Ir, Op, Region, Value};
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
        self.regions.push(RegionRecord {
            erased: false,
            parent: None,
            index: 0,
            blocks: List::EMPTY,
        })
    }

    /// Creates an empty block that is in no region yet.
    pub fn create_block(&mut self) -> Block {
        self.blocks.push(BlockRecord {
            erased: false,
            parent: None,
            neighbors: Neighbors::NONE,
            ops: List::EMPTY,
            arguments: SmallVec::new(),
            first_use: None,
        })
    }

    /// Adds an argument after those that `block` has.
    pub fn add_argument(&mut self, block: Block, ty: Type, location: Location) -> Value {
        let index = self.blocks[block].arguments.len() as u32;
        let value = self.create_value(ty, Owner::Argument(self.arguments.len()));
        self.arguments.push(ArgumentRecord { block, index, location });
        self.blocks[block].arguments.push(value);
        value
    }

    /// How many ops were ever created.
    pub(crate) fn ops_created(&self) -> usize {
        self.ops.len()
    }

    /// The ops, erased or not, that came after the first `count`.
    pub(crate) fn ops_since(&self, count: usize) -> impl Iterator<Item = Op> + use<> {
        (count..self.ops.len()).map(super::Id::new)
    }

    /// Creates an op that is in no block yet.
    #[inline]
    pub(crate) fn create_op(&mut self, parts: &OpParts<'_>) -> Op {
        debug_assert_eq!(parts.slots.len(), parts.kind.slot_count(self.ctx));
        let op = self.ops.next_id();
        let results = Run::new(self.values.len(), parts.result_types.len());
        for &ty in parts.result_types {
            self.create_value(ty, Owner::Op(op));
        }
        let slots = u32::try_from(self.slots.len()).expect("an `Ir` holds at most 2^32 attributes");
        // There are too few for `memcpy` to pay.
        parts.slots.iter().for_each(|&slot| self.slots.push(slot));
        let has_control = !parts.regions.is_empty() || !parts.successors.is_empty();
        let record = OpRecord {
            kind: Some(parts.kind),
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
        self.ops.push(record)
    }

    fn create_control(&mut self, op: Op, parts: &OpParts<'_>) -> u32 {
        for (index, &region) in (0..).zip(parts.regions) {
            let record = &mut self.regions[region];
            assert!(record.parent.is_none(), "{region:?} already belongs to an op");
            (record.parent, record.index) = (Some(op), index);
        }
        let regions = Run::new(self.region_lists.len(), parts.regions.len());
        self.region_lists.extend_from_slice(parts.regions);
        let successors = self.successors.add(&mut self.blocks, op, parts.successors);
        self.control.push(Control { regions, successors });
        self.control.len() as u32 - 1
    }

    #[inline]
    fn create_value(&mut self, ty: Type, owner: Owner) -> Value {
        let owner = PackedOwner::new(owner);
        let value = self.values.push(ValueRecord { ty, owner, first_use: None });
        self.value_ids.push(value);
        value
    }
}
