//! Visiting nested ops. Parent links stand in for a stack, so a walk takes constant space.

use super::{Block, Ir, Op, Region};

impl Op {
    /// This op and every op nested in it, each before the ops that it holds.
    ///
    /// To edit as you go, collect the ops first and skip those that [`Op::is_erased`] by then.
    pub fn walk<'a>(self, ir: &'a Ir<'_>) -> Walk<'a> {
        Walk { ir, root: self, position: Position::Start }
    }

    /// This op and every op nested in it, each after the ops that it holds.
    pub fn walk_post_order(self, ir: &Ir<'_>) -> impl Iterator<Item = Op> {
        let innermost_first = |mut op: Op| {
            while let Some(child) = first_in_regions(ir, op.regions(ir)) {
                op = child;
            }
            op
        };
        std::iter::successors(Some(innermost_first(self)), move |&op| {
            if op == self {
                return None;
            }
            next_in_parent(ir, op).map(innermost_first).or_else(|| op.parent_op(ir))
        })
    }
}

/// The iterator of [`Op::walk`].
#[derive(Clone, Debug)]
pub struct Walk<'a> {
    ir: &'a Ir<'a>,
    root: Op,
    position: Position,
}

#[derive(Clone, Copy, Debug)]
enum Position {
    Start,
    Entering(Op),
    Leaving(Op),
}

impl Walk<'_> {
    /// Leaves out the ops nested in the one that was just returned.
    pub fn skip_nested(&mut self) {
        if let Position::Entering(op) = self.position {
            self.position = Position::Leaving(op);
        }
    }

    #[inline(never)]
    fn advance(&self) -> Option<Op> {
        match self.position {
            Position::Start => Some(self.root),
            Position::Entering(op) => {
                first_in_regions(self.ir, op.regions(self.ir)).or_else(|| self.next_outside(op))
            }
            Position::Leaving(op) => self.next_outside(op),
        }
    }

    fn next_outside(&self, mut op: Op) -> Option<Op> {
        while op != self.root {
            if let Some(next) = next_in_parent(self.ir, op) {
                return Some(next);
            }
            op = op.parent_op(self.ir)?;
        }
        None
    }
}

impl Iterator for Walk<'_> {
    type Item = Op;

    #[inline]
    fn next(&mut self) -> Option<Op> {
        // Most ops hold nothing, and have another behind them.
        let next = match self.position {
            Position::Entering(op) if op != self.root && !op.has_control(self.ir) => {
                op.next(self.ir)
            }
            _ => None,
        };
        let next = next.or_else(|| self.advance());
        self.position = next.map_or(Position::Leaving(self.root), Position::Entering);
        next
    }
}

/// The op that follows `op` in its block, a later block or a later region of its parent.
#[inline]
fn next_in_parent(ir: &Ir<'_>, op: Op) -> Option<Op> {
    op.next(ir).or_else(|| {
        let block = op.parent_block(ir)?;
        first_in_blocks(ir, block.next(ir)).or_else(|| {
            let region = block.parent_region(ir)?;
            first_in_regions(ir, &region.parent_op(ir)?.regions(ir)[region.index(ir) + 1..])
        })
    })
}

#[inline]
fn first_in_regions(ir: &Ir<'_>, regions: &[Region]) -> Option<Op> {
    regions.iter().find_map(|region| first_in_blocks(ir, region.entry(ir)))
}

fn first_in_blocks(ir: &Ir<'_>, first: Option<Block>) -> Option<Op> {
    std::iter::successors(first, |block| block.next(ir)).find_map(|block| block.first_op(ir))
}
