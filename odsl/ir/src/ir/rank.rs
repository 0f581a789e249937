//! Keeps the ranks of a block's ops increasing, so that "which comes first" is one comparison.
//!
//! Ranks are always valid, since readers share the `Ir` and cannot repair them. When there is no
//! gap for a new op, the smallest aligned range of ranks around it that is sparse enough is spread
//! out evenly. That is the list labelling of Bender et al., O(log n) amortized for an insertion.

use super::list::Neighbors;
use super::{Ir, Op};

/// The gap that appending leaves.
const STRIDE: u64 = 32;

/// A range of `2^i` ranks is sparse enough when it holds at most `GROWTH^i` ops.
const GROWTH: f64 = 1.75;

const RANKS: u64 = 1 << u32::BITS;

impl Ir<'_> {
    /// Ranks `op`, which was just linked into a block.
    #[inline]
    pub(super) fn assign_rank(&mut self, op: Op, neighbors: Neighbors<Op>) {
        let low = neighbors.prev.map_or(0, |prev| self.rank(prev) + 1);
        let high = neighbors.next.map_or(RANKS.min(low + 2 * STRIDE), |next| self.rank(next));
        if low < high {
            self.ops[op].rank = low.midpoint(high) as u32;
        } else {
            self.spread_ranks(op, low.saturating_sub(1));
        }
    }

    #[inline]
    fn rank(&self, op: Op) -> u64 {
        self.ops[op].rank.into()
    }

    #[cold]
    fn spread_ranks(&mut self, op: Op, near: u64) {
        let (mut first, mut last, mut count) = (op, op, 1);
        let (mut size, mut capacity) = (1, 1.0);
        let start = loop {
            size *= 2;
            capacity *= GROWTH;
            let start = near / size * size;
            while let Some(prev) = first.prev(self).filter(|&op| self.rank(op) >= start) {
                (first, count) = (prev, count + 1);
            }
            while let Some(next) = last.next(self).filter(|&op| self.rank(op) < start + size) {
                (last, count) = (next, count + 1);
            }
            if count as f64 <= capacity || size == RANKS {
                break start;
            }
        };
        let gap = size / count;
        let mut next = Some(first);
        for position in 0..count {
            let record = &mut self.ops[next.expect("the ops were just counted")];
            record.rank = (start + position * gap + gap / 2) as u32;
            next = record.neighbors.next;
        }
    }
}
