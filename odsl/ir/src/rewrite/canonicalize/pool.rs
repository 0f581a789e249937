//! Keeps one op for each constant, at the top of the nearest isolated region.

use smallvec::SmallVec;

use crate::base::intern::FastMap;
use crate::context::dialect::Traits;
use crate::ir::Constant;
use crate::primitive::constants;
use crate::{Attr, Block, InsertPoint, Ir, Op, OpKind, Region, Result, Type, Value};

type Key = (Region, OpKind, Type, SmallVec<[Option<Attr>; 2]>);

pub(super) struct Pool {
    /// Nothing is hoisted out of it.
    root: Op,
    known: FastMap<Key, Op>,
}

impl Pool {
    pub(super) fn new(root: Op) -> Self {
        Self { root, known: FastMap::default() }
    }

    pub(super) fn clear(&mut self) {
        self.known = FastMap::default();
    }

    /// The value of a constant, for use at `user`.
    pub(super) fn value(
        &mut self,
        ir: &mut Ir<'_>,
        constant: Constant,
        user: Op,
        hoists: bool,
    ) -> Result<Value> {
        let op = constants::create(ir, constant, user.location(ir))?;
        ir.move_op(op, InsertPoint::Before(user));
        let op = if hoists { self.adopt(ir, op)? } else { op };
        Ok(op.results(ir)[0])
    }

    /// Hoists a constant op, or replaces it by an equal one. Returns the one that is left.
    pub(super) fn adopt(&mut self, ir: &mut Ir<'_>, op: Op) -> Result<Op> {
        let Some((key, home)) = self.key(ir, op) else { return Ok(op) };
        match self
            .known
            .get(&key)
            .copied()
            .filter(|it| !it.is_erased(ir) && it.parent_block(ir) == Some(home))
        {
            Some(known) if known == op => Ok(op),
            Some(known) => ir.replace_op(op, &[known.results(ir)[0]]).map(|()| known),
            None => {
                let is_adopted = |other| {
                    self.key(ir, other).is_some_and(|(key, _)| self.known.get(&key) == Some(&other))
                };
                if op.parent_block(ir) != Some(home) || !op.prev(ir).is_none_or(is_adopted) {
                    ir.move_op(op, InsertPoint::Start(home));
                }
                self.known.insert(key, op);
                Ok(op)
            }
        }
    }

    /// With the block where it belongs.
    fn key(&self, ir: &Ir<'_>, op: Op) -> Option<(Key, Block)> {
        let (&[result], [], []) = (op.results(ir), op.operands(ir), op.regions(ir)) else {
            return None;
        };
        let is_outermost = |inner: &Op| {
            inner.parent_op(ir).is_none_or(|it| it == self.root || it.may_be(ir, Traits::ISOLATED))
        };
        let region = op
            .ancestors(ir)
            .find(is_outermost)
            .filter(|_| op.is(ir, Traits::CONSTANT_LIKE))?
            .parent_region(ir)?;
        Some(((region, op.kind(ir), result.ty(ir), op.slots(ir).into()), region.entry(ir)?))
    }
}
