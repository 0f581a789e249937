//! Keeps one op for each constant, at the top of the nearest isolated region.
//!
//! A new constant stays where it was made until the next sweep, or until it is needed twice. So
//! the constants end up in the order that MLIR gives them.

use smallvec::SmallVec;

use crate::base::intern::FastMap;
use crate::context::dialect::Traits;
use crate::{Attr, Block, InsertPoint, Ir, Op, OpKind, Result, Type};

/// With the block where it belongs.
type Key = (Block, OpKind, Type, SmallVec<[Option<Attr>; 2]>);

pub(super) struct Pool {
    /// Nothing is hoisted out of it.
    root: Op,
    /// Each with whether it has been hoisted.
    known: FastMap<Key, (Op, bool)>,
}

impl Pool {
    pub(super) fn new(root: Op) -> Self {
        Self { root, known: FastMap::default() }
    }

    pub(super) fn clear(&mut self) {
        self.known = FastMap::default();
    }

    /// Replaces a constant op by an equal one, if there is any. Returns the one that is left.
    pub(super) fn adopt(&mut self, ir: &mut Ir<'_>, op: Op, hoists: bool) -> Result<Op> {
        let Some(key) = self.key(ir, op) else { return Ok(op) };
        let is_current = |known: &(Op, bool)| {
            !known.0.is_erased(ir) && self.key(ir, known.0).as_ref() == Some(&key)
        };
        let (kept, was_hoisted) =
            self.known.get(&key).copied().filter(is_current).unwrap_or((op, false));
        let is_hoisted = was_hoisted || hoists || kept != op;
        if is_hoisted && !(was_hoisted && kept.parent_block(ir) == Some(key.0)) {
            self.hoist(ir, kept, key.0);
        }
        self.known.insert(key, (kept, is_hoisted));
        if kept != op {
            ir.replace_op(op, &[kept.results(ir)[0]])?;
        }
        Ok(kept)
    }

    /// The hoisted ones are a run at the start of their block.
    fn hoist(&self, ir: &mut Ir<'_>, op: Op, home: Block) {
        let is_hoisted = |other| {
            self.key(ir, other).is_some_and(|key| self.known.get(&key) == Some(&(other, true)))
        };
        if op.parent_block(ir) != Some(home) || !op.prev(ir).is_none_or(is_hoisted) {
            ir.move_op(op, InsertPoint::Start(home));
        }
    }

    fn key(&self, ir: &Ir<'_>, op: Op) -> Option<Key> {
        let (&[result], [], [], true) =
            (op.results(ir), op.operands(ir), op.regions(ir), op.is(ir, Traits::CONSTANT_LIKE))
        else {
            return None;
        };
        let is_outermost = |inner: &Op| {
            inner.parent_op(ir).is_none_or(|it| it == self.root || it.may_be(ir, Traits::ISOLATED))
        };
        let home = op.ancestors(ir).find(is_outermost)?.parent_region(ir)?.entry(ir)?;
        Some((home, op.kind(ir), result.ty(ir), op.slots(ir).into()))
    }
}
