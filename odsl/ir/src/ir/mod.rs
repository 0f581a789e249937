//! Ops, blocks, regions and values.
//!
//! An [`Ir`] owns them all, and everything else holds small ids. Reading is a method on the id,
//! `op.operands(&ir)`; editing is a method on the owner, `ir.erase(op)`.

mod absorb;
mod arena;
mod attributes;
mod block;
mod body;
mod clone;
mod compare;
mod create;
mod datum;
mod dominance;
mod draft;
mod edges;
mod edit;
mod erase;
mod excerpt;
mod groups;
mod id;
mod list;
mod listener;
mod op;
pub(crate) mod parallel;
mod parcel;
mod rank;
mod records;
mod reports;
pub(crate) mod resources;
mod signature;
pub(crate) mod spread;
mod symbols;
mod value;
mod walk;

use std::fmt;

use self::arena::{Arena, Lists, Run};
pub(crate) use self::body::{
    Bodies, BodyPlan, BodySource, Change, Constant, Construction, Contents, LabelSource, NewBlock,
    Sketch, Step, TermSource,
};
pub use self::body::{Body, Label, Term};
pub use self::clone::Mapping;
pub(crate) use self::create::OpParts;
pub use self::datum::Datum;
pub use self::dominance::Dominance;
pub use self::draft::{Draft, Operand};
pub(crate) use self::draft::{Form, Groups, OperandSource, Referent, ValueName, complete_generic};
use self::edges::Edges;
pub use self::edit::{BlockPoint, InsertPoint};
pub use self::groups::Rows;
pub(crate) use self::groups::{retain_operands, sizes_attr};
pub(crate) use self::id::Id;
pub use self::id::{Block, Op, Region, Value};
pub use self::listener::{Edit, Listener};
use self::records::{ArgumentRecord, BlockRecord, Control, OpRecord, RegionRecord, ValueRecord};
use self::resources::ExternalResources;
pub(crate) use self::signature::{Signature, SignatureMap};
pub use self::symbols::SymbolTables;
pub use self::value::{Definition, Use};
pub use self::walk::Walk;
use crate::base::intern::FastMap;
use crate::{Attr, Context, Diagnostic};

/// The owner of ops, blocks, regions and values: any number of modules, and loose parts of them.
///
/// The memory of what is erased goes to what is made next, but no id is used twice. Passing the id
/// of something erased to any method panics.
pub struct Ir<'ctx> {
    ctx: &'ctx Context,
    ops: Arena<OpRecord>,
    blocks: Arena<BlockRecord>,
    regions: Arena<RegionRecord>,
    values: Arena<ValueRecord>,
    /// The id that each slot of `values` has or last had. An op's results are consecutive, so they are a slice of this.
    value_ids: Vec<Value>,
    arguments: Lists<ArgumentRecord>,
    operands: Edges<Value>,
    successors: Edges<Block>,
    region_lists: Lists<Region>,
    control: Lists<Control>,
    slots: Lists<Option<Attr>>,
    /// What the file of each parsed module had under `external_resources`.
    pub(crate) external_resources: FastMap<Op, ExternalResources>,
    #[expect(clippy::vec_box, reason = "a draft is large, and moves in and out for every op")]
    spare_drafts: Vec<Box<Draft>>,
    /// An empty table by the slots of ops. Making one for each function would take quadratic time.
    pub(crate) spare_marks: Vec<Option<(Op, bool)>>,
    listeners: Vec<Box<dyn Listener>>,
    /// How many edits there have been.
    pub(crate) revision: u64,
    /// An op that was valid at a revision.
    pub(crate) last_verified: Option<(Op, u64)>,
    /// What passes have reported, and nobody has taken yet.
    pub(crate) reports: Vec<Diagnostic>,
}

impl<'ctx> Ir<'ctx> {
    /// Creates an owner with nothing in it.
    pub fn new(ctx: &'ctx Context) -> Self {
        let mut control = Lists::default();
        control.add(&[Control { regions: Run::EMPTY, successors: Run::EMPTY }]);
        Self {
            ctx,
            ops: Arena::default(),
            blocks: Arena::default(),
            regions: Arena::default(),
            values: Arena::default(),
            value_ids: Vec::new(),
            arguments: Lists::default(),
            operands: Edges::default(),
            successors: Edges::default(),
            region_lists: Lists::default(),
            control,
            listeners: Vec::new(),
            revision: 0,
            last_verified: None,
            reports: Vec::new(),
            slots: Lists::default(),
            external_resources: FastMap::default(),
            spare_drafts: Vec::new(),
            spare_marks: Vec::new(),
        }
    }

    /// The context that holds this IR's types, attributes and dialects.
    #[inline]
    pub fn context(&self) -> &'ctx Context {
        self.ctx
    }

    /// Makes room for about `ops` more ops. Room that stays unused takes no memory, while growing
    /// may copy everything.
    pub(crate) fn reserve(&mut self, ops: usize) {
        self.ops.reserve(ops);
        self.values.reserve(2 * ops);
        self.operands.reserve(3 * ops);
        _ = (self.value_ids.try_reserve(2 * ops), self.slots.items.try_reserve(2 * ops));
    }

    /// The most ops that there have been at once, or a few more.
    pub(crate) fn op_capacity(&self) -> usize {
        self.ops.capacity()
    }

    /// The size of a table that is indexed by values.
    pub(crate) fn value_capacity(&self) -> usize {
        self.values.capacity()
    }

    /// The size of a table that is indexed by blocks.
    pub(crate) fn block_capacity(&self) -> usize {
        self.blocks.capacity()
    }

    /// How many ops, blocks, values and uses there is room for.
    pub(crate) fn size(&self) -> usize {
        self.ops.capacity() + self.blocks.capacity() + self.values.capacity() + self.operands.len()
    }
}

impl fmt::Debug for Ir<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ir").field("op_capacity", &self.ops.capacity()).finish_non_exhaustive()
    }
}
