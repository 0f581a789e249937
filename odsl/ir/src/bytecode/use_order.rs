//! The order of a value's uses. A file gives it only where it is not the usual one, in which the
//! last use in the text comes first.

use std::cmp::Reverse;
use std::mem;

use crate::ir::Id;
use crate::{Ir, Op, Use, Value};

/// The position of each op in the text.
pub(super) struct TextOrder(Vec<u32>);

impl TextOrder {
    pub(super) fn new(ir: &Ir<'_>, root: Op) -> Self {
        let mut positions = vec![0; ir.op_capacity()];
        for (position, op) in (1..).zip(root.walk(ir)) {
            positions[op.index()] = position;
        }
        Self(positions)
    }

    #[inline]
    fn key(&self, it: Use) -> Reverse<(u32, usize)> {
        Reverse((self.0[it.user.index()], it.index))
    }

    /// Whether the uses of `value` are in the usual order.
    #[inline]
    pub(super) fn is_usual(&self, ir: &Ir<'_>, value: Value) -> bool {
        // Nearly always the users alone tell.
        let mut last = u32::MAX;
        let is_earlier = |position| position < mem::replace(&mut last, position);
        value.users(ir).map(|user| self.0[user.index()]).all(is_earlier)
            || value.uses(ir).map(|it| self.key(it)).is_sorted()
    }

    /// For each use of `value`, taken in the usual order, where it really is.
    pub(super) fn places(&self, ir: &Ir<'_>, value: Value) -> Vec<usize> {
        let mut uses: Vec<_> = value.uses(ir).map(|it| self.key(it)).zip(0..).collect();
        uses.sort_unstable();
        uses.into_iter().map(|it| it.1).collect()
    }

    /// Undoes [`TextOrder::places`], given the uses that `moves` away from their usual places.
    /// Says whether that is a permutation.
    pub(super) fn arrange(&self, ir: &mut Ir<'_>, value: Value, moves: &[(usize, usize)]) -> bool {
        let mut usual: Vec<_> = value.uses(ir).collect();
        usual.sort_unstable_by_key(|&it| self.key(it));
        let mut places: Vec<_> = (0..usual.len()).collect();
        for &(from, to) in moves {
            let Some(place) = places.get_mut(from) else { return false };
            *place = to;
        }
        let mut arranged: Vec<_> = places.into_iter().zip(usual).collect();
        arranged.sort_unstable();
        if !arranged.iter().map(|it| it.0).eq(0..arranged.len()) {
            return false;
        }
        // Setting an operand moves its use to the front.
        arranged.into_iter().rev().for_each(|(_, it)| ir.set_operand(it.user, it.index, value));
        true
    }
}
