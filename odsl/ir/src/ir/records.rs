//! What the arenas store for each op, block, region and value.

use smallvec::SmallVec;

use super::arena::{Record, Run};
use super::edges::{Edge, Target};
use super::id::{Block, Id, Op, Region, Value};
use super::list::{Linked, List, Neighbors};
use crate::{Attr, Location, OpKind, Type};

pub(crate) struct OpRecord {
    pub(super) id: Op,
    pub(super) kind: OpKind,
    pub(super) location: Location,
    pub(super) parent: Option<Block>,
    pub(super) neighbors: Neighbors<Op>,
    /// Increases along a block.
    pub(super) rank: u32,
    pub(super) results: Run<Value>,
    pub(super) operands: Run<Value>,
    /// Where the op's inherent attributes start in `Ir::slots`. Its kind says how many there are.
    pub(super) slots: u32,
    pub(super) discardable: Attr,
    /// An index into `Ir::control`. Entry 0 is empty, and most ops share it.
    pub(super) control: u32,
}

/// The regions and successors of an op that has some.
#[derive(Clone, Copy)]
pub(crate) struct Control {
    pub(super) regions: Run<Region>,
    pub(super) successors: Run<Block>,
}

pub(crate) struct BlockRecord {
    pub(super) id: Block,
    pub(super) parent: Option<Region>,
    pub(super) neighbors: Neighbors<Block>,
    pub(super) ops: List<Op>,
    pub(super) arguments: SmallVec<[Value; 4]>,
    pub(super) first_use: Option<Edge>,
}

pub(crate) struct RegionRecord {
    pub(super) id: Region,
    pub(super) parent: Option<Op>,
    /// The position among the regions of the parent.
    pub(super) index: u32,
    pub(super) blocks: List<Block>,
}

pub(crate) struct ValueRecord {
    pub(super) id: Value,
    pub(super) ty: Type,
    pub(super) owner: PackedOwner,
    pub(super) first_use: Option<Edge>,
}

/// What a block argument has and a result does not.
#[derive(Clone, Copy)]
pub(crate) struct ArgumentRecord {
    pub(super) block: Block,
    pub(super) index: u32,
    pub(super) location: Location,
}

pub(super) enum Owner {
    /// The slot of an op.
    Op(usize),
    /// An index into `Ir::arguments`.
    Argument(usize),
}

/// An [`Owner`] in four bytes.
#[derive(Clone, Copy)]
pub(super) struct PackedOwner(u32);

impl PackedOwner {
    #[inline]
    pub(super) fn new(owner: Owner) -> Self {
        match owner {
            Owner::Op(index) => Self((index as u32) << 1),
            Owner::Argument(index) => Self((index as u32) << 1 | 1),
        }
    }

    #[inline]
    pub(super) fn unpack(self) -> Owner {
        let index = (self.0 >> 1) as usize;
        if self.0 & 1 == 0 { Owner::Op(index) } else { Owner::Argument(index) }
    }
}

macro_rules! records {
    ($($record:ty: $id:ty),*) => {$(
        impl Record for $record {
            type Id = $id;

            #[inline]
            fn id(&self) -> $id {
                self.id
            }

            fn vacate(&mut self) {
                self.id = Id::VACANT;
            }
        }
    )*};
}

records!(OpRecord: Op, BlockRecord: Block, RegionRecord: Region, ValueRecord: Value);

impl Linked for OpRecord {
    #[inline]
    fn neighbors(&self) -> Neighbors<Op> {
        self.neighbors
    }

    #[inline]
    fn neighbors_mut(&mut self) -> &mut Neighbors<Op> {
        &mut self.neighbors
    }
}

impl Linked for BlockRecord {
    #[inline]
    fn neighbors(&self) -> Neighbors<Block> {
        self.neighbors
    }

    #[inline]
    fn neighbors_mut(&mut self) -> &mut Neighbors<Block> {
        &mut self.neighbors
    }
}

impl Target for ValueRecord {
    #[inline]
    fn first_use(&mut self) -> &mut Option<Edge> {
        &mut self.first_use
    }
}

impl Target for BlockRecord {
    #[inline]
    fn first_use(&mut self) -> &mut Option<Edge> {
        &mut self.first_use
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hot_records_stay_small() {
        assert_eq!(size_of::<Option<Op>>(), 4);
        assert_eq!(size_of::<Option<Value>>(), 4);
        assert_eq!(size_of::<OpRecord>(), 56);
        assert_eq!(size_of::<ValueRecord>(), 16);
        assert_eq!(size_of::<RegionRecord>(), 20);
        assert!(size_of::<BlockRecord>() <= 64);
    }
}
