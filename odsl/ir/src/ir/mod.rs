//! Ops, blocks, regions and values.
//!
//! An [`Ir`] owns them all, and everything else holds small ids. Reading is a method on the id,
//! `op.operands(&ir)`; editing is a method on the owner, `ir.erase(op)`.

mod attributes;
mod block;
mod builder;
mod by_name;
mod clone;
mod create;
mod dominance;
mod draft;
mod edges;
mod edit;
mod effects;
mod erase;
mod groups;
mod id;
mod list;
mod op;
mod rank;
mod records;
mod symbols;
mod value;
mod walk;

use std::fmt;

pub use self::builder::{Builder, OpBuilder};
pub use self::clone::Mapping;
pub(crate) use self::create::OpParts;
pub use self::dominance::Dominance;
pub use self::draft::{Draft, Operand};
pub(crate) use self::draft::{Form, Groups, OperandSource, Referent, ValueName};
use self::edges::Edges;
pub use self::edit::{BlockPoint, InsertPoint};
pub use self::effects::{Effect, EffectKind, Effects};
pub use self::groups::Rows;
pub(crate) use self::id::Id;
use self::id::{Arena, Run};
pub use self::id::{Block, Op, Region, Value};
use self::records::{ArgumentRecord, BlockRecord, Control, OpRecord, RegionRecord, ValueRecord};
pub use self::symbols::SymbolTables;
pub use self::value::{Definition, Use};
pub use self::walk::Walk;
use crate::intern::FastMap;
use crate::text::resources::ExternalResources;
use crate::{Attr, Context};

/// The owner of ops, blocks, regions and values: any number of modules, and loose parts of them.
///
/// Ids are never reused. Passing the id of something erased to any method panics, and the memory
/// of erased things is returned when the `Ir` is dropped.
pub struct Ir<'ctx> {
    ctx: &'ctx Context,
    ops: Arena<OpRecord>,
    blocks: Arena<BlockRecord>,
    regions: Arena<RegionRecord>,
    values: Arena<ValueRecord>,
    /// Every value at its own index. An op's results are consecutive, so they are a slice of this.
    value_ids: Vec<Value>,
    arguments: Vec<ArgumentRecord>,
    operands: Edges<Value>,
    successors: Edges<Block>,
    region_lists: Vec<Region>,
    control: Vec<Control>,
    slots: Vec<Option<Attr>>,
    /// What the file of each parsed module had under `external_resources`.
    pub(crate) external_resources: FastMap<Op, ExternalResources>,
    #[expect(clippy::vec_box, reason = "a draft is large, and moves in and out for every op")]
    spare_drafts: Vec<Box<Draft>>,
}

impl<'ctx> Ir<'ctx> {
    /// Creates an owner with nothing in it.
    pub fn new(ctx: &'ctx Context) -> Self {
        Self {
            ctx,
            ops: Arena::default(),
            blocks: Arena::default(),
            regions: Arena::default(),
            values: Arena::default(),
            value_ids: Vec::new(),
            arguments: Vec::new(),
            operands: Edges::default(),
            successors: Edges::default(),
            region_lists: Vec::new(),
            control: vec![Control { regions: Run::EMPTY, successors: Run::EMPTY }],
            slots: Vec::new(),
            external_resources: FastMap::default(),
            spare_drafts: Vec::new(),
        }
    }

    /// The context that holds this IR's types, attributes and dialects.
    #[inline]
    pub fn context(&self) -> &'ctx Context {
        self.ctx
    }

    /// The size of a table that is indexed by values.
    pub(crate) fn value_capacity(&self) -> usize {
        self.values.len()
    }

    /// The size of a table that is indexed by blocks.
    pub(crate) fn block_capacity(&self) -> usize {
        self.blocks.len()
    }

    /// How many ops, blocks, values and uses have been made.
    pub(crate) fn size(&self) -> usize {
        self.ops.len() + self.blocks.len() + self.values.len() + self.operands.len()
    }
}

impl fmt::Debug for Ir<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ir").field("ops_created", &self.ops.len()).finish_non_exhaustive()
    }
}
