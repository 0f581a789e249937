//! Adds all that one [`Ir`] holds to another, by shifting its ids.

use super::edges::Edge;
use super::list::{List, Neighbors};
use super::records::{
    ArgumentRecord, BlockRecord, Control, OpRecord, Owner, PackedOwner, RegionRecord, ValueRecord,
};
use super::{Block, Id, Ir, Op, Region, Value};

/// How far the ids of each sort have moved.
#[derive(Clone, Copy)]
pub(crate) struct Shift {
    ops: u32,
    blocks: u32,
    regions: u32,
    values: u32,
}

impl Shift {
    pub(crate) fn op(self, op: Op) -> Op {
        op.plus(self.ops)
    }

    pub(crate) fn block(self, block: Block) -> Block {
        block.plus(self.blocks)
    }

    pub(crate) fn value(self, value: Value) -> Value {
        value.plus(self.values)
    }

    fn region(self, region: Region) -> Region {
        region.plus(self.regions)
    }
}

impl Ir<'_> {
    /// Whether no op, block, region or value was ever erased.
    pub(crate) fn is_intact(&self) -> bool {
        self.ops.is_intact()
            && self.blocks.is_intact()
            && self.regions.is_intact()
            && self.values.is_intact()
    }

    /// Takes over all of `other`, which must be [intact](Self::is_intact). No listener hears of it.
    pub(crate) fn absorb(&mut self, other: Self) -> Shift {
        let shift = Shift {
            ops: self.ops.capacity() as u32,
            blocks: self.blocks.capacity() as u32,
            regions: self.regions.capacity() as u32,
            values: self.values.capacity() as u32,
        };
        let operands = self.operands.append(other.operands, shift.ops, shift.values);
        let successors = self.successors.append(other.successors, shift.ops, shift.blocks);
        let slots = self.slots.append(other.slots, |slot| slot);
        let region_lists = self.region_lists.append(other.region_lists, |it| shift.region(it));
        let arguments = self
            .arguments
            .append(other.arguments, |it| ArgumentRecord { block: shift.block(it.block), ..it });
        let control = self.control.append(other.control, |it| Control {
            regions: it.regions.shifted(region_lists),
            successors: it.successors.shifted(successors),
        });
        self.ops.append(other.ops, |it| OpRecord {
            id: shift.op(it.id),
            parent: it.parent.map(|block| shift.block(block)),
            neighbors: neighbors(it.neighbors, shift.ops),
            results: it.results.shifted(shift.values),
            operands: it.operands.shifted(operands),
            slots: it.slots + slots,
            control: if it.control == 0 { 0 } else { it.control + control },
            ..it
        });
        self.blocks.append(other.blocks, |mut it| {
            it.arguments.iter_mut().for_each(|argument| *argument = shift.value(*argument));
            BlockRecord {
                id: shift.block(it.id),
                parent: it.parent.map(|region| shift.region(region)),
                neighbors: neighbors(it.neighbors, shift.blocks),
                ops: list(it.ops, shift.ops),
                first_use: Edge::shifted(it.first_use, successors),
                ..it
            }
        });
        self.regions.append(other.regions, |it| RegionRecord {
            id: shift.region(it.id),
            parent: it.parent.map(|op| shift.op(op)),
            blocks: list(it.blocks, shift.blocks),
            ..it
        });
        self.values.append(other.values, |it| ValueRecord {
            id: shift.value(it.id),
            owner: PackedOwner::new(match it.owner.unpack() {
                Owner::Op(index) => Owner::Op(index + shift.ops as usize),
                Owner::Argument(index) => Owner::Argument(index + arguments as usize),
            }),
            first_use: Edge::shifted(it.first_use, operands),
            ..it
        });
        self.value_ids.extend(other.value_ids.into_iter().map(|id| shift.value(id)));
        self.revision += 1;
        shift
    }
}

fn neighbors<T: Id>(Neighbors { prev, next }: Neighbors<T>, by: u32) -> Neighbors<T> {
    Neighbors { prev: prev.map(|it| it.plus(by)), next: next.map(|it| it.plus(by)) }
}

fn list<T: Id>(List { first, last }: List<T>, by: u32) -> List<T> {
    List { first: first.map(|it| it.plus(by)), last: last.map(|it| it.plus(by)) }
}
