//! Reading an op and its place in the IR.

use super::records::Control;
use super::{Block, Ir, Op, Region, Value};
use crate::base::key::Key;
use crate::context::dialect::{OpInfo, Traits};
use crate::{Attr, Diagnostic, Location, OpKind};

impl Op {
    /// Which op this is, as an id that is cheap to compare.
    #[inline]
    pub fn kind(self, ir: &Ir<'_>) -> OpKind {
        ir.ops[self].kind
    }

    /// The full name, such as `builtin.module`.
    #[inline]
    pub fn name<'ctx>(self, ir: &Ir<'ctx>) -> &'ctx str {
        self.kind(ir).name(ir.ctx)
    }

    /// Whether the op is gone. This is the one method that accepts an erased op.
    #[inline]
    pub fn is_erased(self, ir: &Ir<'_>) -> bool {
        !ir.ops.contains(self)
    }

    /// Where the op came from.
    #[inline]
    pub fn location(self, ir: &Ir<'_>) -> Location {
        ir.ops[self].location
    }

    /// The values that the op uses.
    #[inline]
    pub fn operands<'a>(self, ir: &'a Ir<'_>) -> &'a [Value] {
        ir.operands.targets(ir.ops[self].operands)
    }

    /// The values that the op defines.
    #[inline]
    pub fn results<'a>(self, ir: &'a Ir<'_>) -> &'a [Value] {
        &ir.value_ids[ir.ops[self].results.range()]
    }

    /// The operands, the results and the slots, with one look-up.
    #[inline(always)]
    pub(crate) fn fields<'a>(
        self,
        ir: &'a Ir<'_>,
        info: &OpInfo,
    ) -> (&'a [Value], &'a [Value], &'a [Option<Attr>]) {
        let record = &ir.ops[self];
        let slots = &ir.slots.items[record.slots as usize..][..info.slots.len()];
        (ir.operands.targets(record.operands), &ir.value_ids[record.results.range()], slots)
    }

    /// The regions that the op holds.
    #[inline]
    pub fn regions<'a>(self, ir: &'a Ir<'_>) -> &'a [Region] {
        &ir.region_lists.items[self.control(ir).regions.range()]
    }

    /// The blocks that the op may branch to.
    #[inline]
    pub fn successors<'a>(self, ir: &'a Ir<'_>) -> &'a [Block] {
        ir.successors.targets(self.control(ir).successors)
    }

    /// The block that holds the op, unless the op is detached.
    #[inline]
    pub fn parent_block(self, ir: &Ir<'_>) -> Option<Block> {
        ir.ops[self].parent
    }

    /// The region that holds the op's block.
    #[inline]
    pub fn parent_region(self, ir: &Ir<'_>) -> Option<Region> {
        self.parent_block(ir)?.parent_region(ir)
    }

    /// The closest op around this one.
    #[inline]
    pub fn parent_op(self, ir: &Ir<'_>) -> Option<Op> {
        self.parent_block(ir)?.parent_op(ir)
    }

    /// The op itself, then each op around it, outwards.
    pub fn ancestors(self, ir: &Ir<'_>) -> impl Iterator<Item = Op> {
        std::iter::successors(Some(self), |op| op.parent_op(ir))
    }

    /// Whether `other` is this op or is nested in it.
    pub fn contains(self, ir: &Ir<'_>, other: Op) -> bool {
        let mut inner = other;
        while inner != self {
            let Some(parent) = inner.parent_op(ir) else { return false };
            inner = parent;
        }
        true
    }

    /// The next op of the block.
    #[inline]
    pub fn next(self, ir: &Ir<'_>) -> Option<Op> {
        ir.ops[self].neighbors.next
    }

    /// The previous op of the block.
    #[inline]
    pub fn prev(self, ir: &Ir<'_>) -> Option<Op> {
        ir.ops[self].neighbors.prev
    }

    /// Whether both ops are in one block and this one comes first. Takes constant time.
    #[inline]
    pub fn is_before(self, ir: &Ir<'_>, other: Op) -> bool {
        let (this, other) = (&ir.ops[self], &ir.ops[other]);
        this.parent.is_some() && this.parent == other.parent && this.rank < other.rank
    }

    /// Whether the op's definition lists the trait or interface `name`.
    ///
    /// # Panics
    /// Unless the context [declares](crate::Context::declares_trait) such a trait.
    #[track_caller]
    pub fn has_trait(self, ir: &Ir<'_>, name: &str) -> bool {
        self.kind(ir).has_trait(ir.ctx, name)
    }

    /// Like [`Op::has_trait`], for one whose dialect need not be registered.
    #[inline]
    pub(crate) fn lists(self, ir: &Ir<'_>, name: &Key) -> bool {
        self.info(ir).is_some_and(|info| info.lists(ir.ctx, name.id()))
    }

    /// What a target must have to run the op.
    pub fn features(self, ir: &Ir<'_>) -> &'static [&'static str] {
        self.info(ir).map_or(&[], |info| info.def.features)
    }

    /// An error at this op, which reads `'dialect.name' op {message}`.
    #[cold]
    pub fn error(self, ir: &Ir<'_>, message: impl std::fmt::Display) -> Diagnostic {
        self.blame(ir, Diagnostic::error(message.to_string()))
    }

    /// Puts the op's name and location on an error from a hook, unless it has a location.
    #[cold]
    pub(crate) fn blame(self, ir: &Ir<'_>, error: Diagnostic) -> Diagnostic {
        self.kind(ir).blame(ir.ctx, error, self.location(ir))
    }

    /// What the registry knows of the op, unless it is unregistered.
    #[inline]
    pub(crate) fn info<'ctx>(self, ir: &Ir<'ctx>) -> Option<&'ctx OpInfo> {
        self.kind(ir).info(ir.ctx)
    }

    /// Whether the op is registered with one of `traits`.
    #[inline]
    pub(crate) fn is(self, ir: &Ir<'_>, traits: Traits) -> bool {
        self.info(ir).is_some_and(|info| info.traits.intersects(traits))
    }

    /// Like [`Op::is`], but an unregistered op gets the benefit of the doubt.
    #[inline]
    pub(crate) fn may_be(self, ir: &Ir<'_>, traits: Traits) -> bool {
        self.info(ir).is_none_or(|info| info.traits.intersects(traits))
    }

    /// Whether the op has regions and is isolated from above. Such ops can be worked on at once.
    #[inline]
    pub(crate) fn is_unit(self, ir: &Ir<'_>) -> bool {
        self.has_control(ir) && !self.regions(ir).is_empty() && self.is(ir, Traits::ISOLATED)
    }

    /// False only if the op has neither regions nor successors, as most have not.
    #[inline]
    pub(crate) fn has_control(self, ir: &Ir<'_>) -> bool {
        ir.ops[self].control != 0
    }

    #[inline]
    pub(super) fn control(self, ir: &Ir<'_>) -> Control {
        ir.control.items[ir.ops[self].control as usize]
    }
}
