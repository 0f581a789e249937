//! Dead-code elimination, from declared traits and effects alone.

use crate::{Block, Dominance, Ir, Op, Result};

impl Op {
    /// Whether erasing a valid op would change nothing: its results are unused, it is neither a
    /// terminator nor a symbol, and it at most reads memory or allocates its own.
    ///
    /// # Errors
    /// If its definition fails to work its effects out.
    #[inline]
    pub fn is_dead(self, ir: &Ir<'_>) -> Result<bool> {
        let is_used = self.results(ir).iter().any(|result| result.is_used(ir));
        Ok(!is_used && self.is_removable(ir, || self.effects(ir))?)
    }
}

impl Ir<'_> {
    /// Erases, inside a valid `root`, the blocks that cannot be reached, the ops that
    /// [are dead](Op::is_dead), and those that are dead once they are gone.
    ///
    /// # Errors
    /// If a definition fails to work its effects out.
    pub fn eliminate_dead_code(&mut self, root: Op) -> Result<()> {
        self.erase_blocks(&unreachable_blocks(self, root))?;
        // From the end, so that users mostly come before what they use.
        let mut pending: Vec<Op> = root.walk(self).skip(1).collect();
        while let Some(op) = pending.pop() {
            if op.is_erased(self) || !op.is_dead(self)? || op == root || !root.contains(self, op) {
                continue;
            }
            let operands = op.walk(self).flat_map(|inner| inner.operands(self));
            pending.extend(operands.filter_map(|operand| operand.defining_op(self)));
            self.erase(op)?;
        }
        Ok(())
    }
}

fn unreachable_blocks(ir: &Ir<'_>, root: Op) -> Vec<Block> {
    let mut dominance = Dominance::new();
    let regions = root.walk(ir).flat_map(|op| op.regions(ir));
    let blocks = regions.flat_map(|region| region.blocks(ir));
    blocks.filter(|&block| !dominance.is_reachable(ir, block)).collect()
}
