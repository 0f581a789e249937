//! Keeps one op for each constant, at the top of the nearest isolated region.
//!
//! A new constant stays where it was made until the next sweep, or until it is needed twice. So
//! the constants end up in the order that MLIR gives them.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::context::dialect::Traits;
use crate::{Attr, Block, InsertPoint, Ir, Op, OpKind, Result, Type};

pub(super) struct Pool {
    /// Nothing is hoisted out of it.
    root: Op,
    known: HashTable<Known>,
    hasher: RandomState,
}

#[derive(Clone, Copy)]
struct Known {
    hash: u64,
    op: Op,
    is_hoisted: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Key<'a> {
    /// The block where it belongs.
    home: Block,
    kind: OpKind,
    ty: Type,
    slots: &'a [Option<Attr>],
}

impl Pool {
    pub(super) fn new(root: Op) -> Self {
        Self { root, known: HashTable::new(), hasher: RandomState::default() }
    }

    pub(super) fn clear(&mut self) {
        // Clearing takes as long as the table is large, which one huge scope must not make it for all.
        self.known = HashTable::with_capacity(self.known.len().min(64));
    }

    /// Replaces a constant op by an equal one, if there is any. Returns the one that is left.
    pub(super) fn adopt(&mut self, ir: &mut Ir<'_>, op: Op, hoists: bool) -> Result<Op> {
        let Some(key) = Key::of(ir, op, self.root) else { return Ok(op) };
        let (hash, home, root) = (self.hash(key), key.home, self.root);
        let is_equal = |it: &Known| it.op == op || Key::of(ir, it.op, root) == Some(key);
        let is_its_place = |it: &Known| it.hash == hash && (it.op.is_erased(ir) || is_equal(it));
        let new = Known { hash, op, is_hoisted: false };
        let known = self.known.entry(hash, is_its_place, |it| it.hash).or_insert(new).into_mut();
        if known.op.is_erased(ir) {
            *known = new;
        }
        let Known { op: kept, is_hoisted: was_hoisted, .. } = *known;
        known.is_hoisted = was_hoisted || hoists || kept != op;
        if known.is_hoisted && !(was_hoisted && kept.parent_block(ir) == Some(home)) {
            self.hoist(ir, kept, home);
        }
        if kept != op {
            ir.replace_op(op, &[kept.results(ir)[0]])?;
        }
        Ok(kept)
    }

    /// The hoisted ones are a run at the start of their block.
    fn hoist(&self, ir: &mut Ir<'_>, op: Op, home: Block) {
        let is_hoisted = |other| {
            let hash = Key::of(ir, other, self.root).map(|key| self.hash(key));
            hash.and_then(|hash| self.known.find(hash, |it| it.op == other))
                .is_some_and(|it| it.is_hoisted)
        };
        if op.parent_block(ir) != Some(home) || !op.prev(ir).is_none_or(is_hoisted) {
            ir.move_op(op, InsertPoint::Start(home));
        }
    }

    #[inline]
    fn hash(&self, Key { home, kind, ty, slots }: Key<'_>) -> u64 {
        let start = self.hasher.hash_one((home, kind, ty));
        slots.iter().flatten().fold(start, |hash, attr| self.hasher.hash_one((hash, attr)))
    }
}

impl<'a> Key<'a> {
    #[inline]
    fn of(ir: &'a Ir<'_>, op: Op, root: Op) -> Option<Self> {
        let info = op.info(ir).filter(|info| info.traits.intersects(Traits::CONSTANT_LIKE))?;
        let ([], &[result], slots) = op.fields(ir, info) else { return None };
        if op.has_control(ir) && !op.regions(ir).is_empty() {
            return None;
        }
        let mut region = op.parent_region(ir)?;
        while let Some(outer) =
            region.parent_op(ir).filter(|&it| it != root && !it.may_be(ir, Traits::ISOLATED))
        {
            region = outer.parent_region(ir)?;
        }
        Some(Self { home: region.entry(ir)?, kind: info.kind, ty: result.ty(ir), slots })
    }
}
