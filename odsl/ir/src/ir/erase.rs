//! Erasing. An erasure that would leave a dangling use fails and changes nothing.

use smallvec::SmallVec;

use super::records::{OpRecord, Owner};
use super::{Block, Edit, Ir, Op, Value};
use crate::{Diagnostic, Result};

/// An op or a block, with all that is nested in it.
#[derive(Default)]
struct Subtree {
    ops: SmallVec<[Op; 4]>,
    blocks: SmallVec<[Block; 4]>,
}

impl Subtree {
    fn add_op(&mut self, ir: &Ir<'_>, root: Op) {
        for op in root.walk(ir) {
            self.ops.push(op);
            for region in op.regions(ir) {
                region.blocks(ir).for_each(|block| self.blocks.push(block));
            }
        }
    }

    /// An op, outside by the judgment of `is_inside`, that uses a value or block of the subtree.
    fn outside_user(&self, ir: &Ir<'_>, is_inside: impl Fn(Op) -> bool) -> Option<Op> {
        let results = self.ops.iter().flat_map(|op| op.results(ir));
        let arguments = self.blocks.iter().flat_map(|block| block.arguments(ir));
        let value_users = results.chain(arguments).flat_map(|value| value.users(ir));
        let block_users = self.blocks.iter().flat_map(|block| block.users(ir));
        value_users.chain(block_users).find(|&user| !is_inside(user))
    }
}

impl Ir<'_> {
    /// Erases `op` and all that is nested in it.
    ///
    /// # Errors
    /// If an op outside it uses a value or block that would go.
    pub fn erase(&mut self, op: Op) -> Result<()> {
        if !op.has_control(self) && !op.results(self).iter().any(|result| result.is_used(self)) {
            self.detach_op(op);
            self.notify(Edit::Erasing(op));
            self.operands.remove(&mut self.values, self.ops[op].operands);
            self.release_op(op);
            return Ok(());
        }
        let mut subtree = Subtree::default();
        subtree.add_op(self, op);
        if let Some(user) = subtree.outside_user(self, |user| op.contains(self, user)) {
            return Err(self.note_user(op.error(self, "cannot be erased while it is used"), user));
        }
        self.detach_op(op);
        self.erase_all(&subtree.ops, &subtree.blocks);
        Ok(())
    }

    /// Erases `block`, its arguments and its ops.
    ///
    /// # Errors
    /// If an op outside it uses a value or block that would go.
    pub fn erase_block(&mut self, block: Block) -> Result<()> {
        self.erase_blocks(&[block])
    }

    /// Erases several blocks at once, which may use each other as the blocks of a dead loop do.
    ///
    /// # Errors
    /// If an op outside them uses a value or block that would go.
    pub fn erase_blocks(&mut self, blocks: &[Block]) -> Result<()> {
        if blocks.is_empty() {
            return Ok(());
        }
        let mut roots = SmallVec::<[Block; 4]>::from_slice(blocks);
        roots.sort_unstable();
        roots.dedup();
        let is_inside = |op: Op| {
            let mut around = op.ancestors(self).filter_map(|op| op.parent_block(self));
            around.any(|block| roots.binary_search(&block).is_ok())
        };
        let mut subtree = Subtree::default();
        // A block inside another of the blocks is reached through that one.
        for &block in roots.iter().filter(|block| !block.parent_op(self).is_some_and(is_inside)) {
            subtree.blocks.push(block);
            block.ops(self).for_each(|op| subtree.add_op(self, op));
        }
        if let Some(user) = subtree.outside_user(self, is_inside) {
            let error = Diagnostic::error("a block cannot be erased while it is used");
            return Err(self.note_user(error.at(user.location(self)), user));
        }
        roots.iter().for_each(|&block| self.detach_block(block));
        self.erase_all(&subtree.ops, &subtree.blocks);
        Ok(())
    }

    /// Erases all that the regions of `op` hold, of which nothing may be used outside them.
    pub(super) fn erase_closed_contents(&mut self, op: Op) {
        let mut subtree = Subtree::default();
        subtree.add_op(self, op);
        let own: SmallVec<[Block; 4]> =
            op.regions(self).iter().flat_map(|region| region.blocks(self)).collect();
        own.into_iter().for_each(|block| self.detach_block(block));
        self.erase_all(&subtree.ops[1..], &subtree.blocks);
    }

    /// Erases the argument of `block` at `index`. Branches to the block keep their operands.
    ///
    /// # Errors
    /// If the argument is used.
    ///
    /// # Panics
    /// If the block has no argument at `index`.
    pub fn erase_argument(&mut self, block: Block, index: usize) -> Result<()> {
        let value = block.arguments(self)[index];
        if let Some(user) = value.users(self).next() {
            let error = Diagnostic::error("a block argument cannot be erased while it is used");
            return Err(self.note_user(error.at(value.location(self)), user));
        }
        self.release_argument(value);
        let arguments = &mut self.blocks[block].arguments;
        arguments.remove(index);
        for &later in &arguments[index..] {
            if let Owner::Argument(argument) = self.values[later].owner.unpack() {
                self.arguments.items[argument].index -= 1;
            }
        }
        self.notify(Edit::Block(block));
        Ok(())
    }

    /// Replaces the uses of each result of `op` by one of `values`, and erases it.
    ///
    /// # Errors
    /// If there is not one value for each result, or if something inside `op` would stay in use.
    pub fn replace_op(&mut self, op: Op, values: &[Value]) -> Result<()> {
        if let (&[result], &[value], false) = (op.results(self), values, op.has_control(self))
            && value != result
        {
            self.replace_all_uses(result, value);
            return self.erase(op);
        }
        let results = SmallVec::<[Value; 4]>::from_slice(op.results(self));
        if results.len() != values.len() {
            let (expected, found) = (results.len(), values.len());
            return Err(op.error(self, format!("has {expected} results to replace, not {found}")));
        }
        let is_own = |value: &Value| {
            let owner =
                value.defining_op(self).or_else(|| value.parent_block(self)?.parent_op(self));
            owner.is_some_and(|owner| op.contains(self, owner))
        };
        if values.iter().any(is_own) {
            return Err(op.error(self, "cannot be replaced by a value that it defines"));
        }
        let mut subtree = Subtree::default();
        subtree.add_op(self, op);
        // The results of `op` itself are about to lose their uses.
        subtree.ops.remove(0);
        if let Some(user) = subtree.outside_user(self, |user| op.contains(self, user)) {
            return Err(self.note_user(op.error(self, "cannot be erased while it is used"), user));
        }
        for (result, &value) in results.into_iter().zip(values) {
            self.replace_all_uses(result, value);
        }
        subtree.ops.push(op);
        self.detach_op(op);
        self.erase_all(&subtree.ops, &subtree.blocks);
        Ok(())
    }

    fn note_user(&self, error: Diagnostic, user: Op) -> Diagnostic {
        error.with_note(user.location(self), format!("'{}' uses it here", user.name(self)))
    }

    fn erase_all(&mut self, ops: &[Op], blocks: &[Block]) {
        ops.iter().for_each(|&op| self.notify(Edit::Erasing(op)));
        // Every edge goes first, while what it points at is still live.
        for &op in ops {
            if op.has_control(self) {
                let successors = op.control(self).successors;
                self.successors.remove(&mut self.blocks, successors);
            }
            self.operands.remove(&mut self.values, self.ops[op].operands);
        }
        ops.iter().for_each(|&op| self.release_op(op));
        for &block in blocks {
            for argument in std::mem::take(&mut self.blocks[block].arguments) {
                self.release_argument(argument);
            }
            self.blocks.release(block, 1);
        }
    }

    fn release_op(&mut self, op: Op) {
        let OpRecord { kind, slots, control, results, .. } = self.ops[op];
        let (slots, control) = (slots as usize, control as usize);
        self.slots.release(slots..slots + kind.slot_count(self.ctx));
        if let results @ &[first, ..] = &self.value_ids[results.range()] {
            self.values.release(first, results.len());
        }
        if control != 0 {
            let regions = op.control(self).regions.range();
            self.region_lists.items[regions.clone()]
                .iter()
                .for_each(|&it| self.regions.release(it, 1));
            self.region_lists.release(regions);
            self.control.release(control..control + 1);
            self.external_resources.remove(&op);
        }
        self.ops.release(op, 1);
    }

    fn release_argument(&mut self, value: Value) {
        if let Owner::Argument(index) = self.values[value].owner.unpack() {
            self.arguments.release(index..index + 1);
        }
        self.values.release(value, 1);
    }
}

#[cfg(test)]
mod tests {
    use crate::{Context, Ir, Mapping, Source};

    #[test]
    fn what_is_erased_makes_room_for_what_is_built() {
        let mut ctx = Context::new();
        ctx.allow_unregistered(true);
        let mut ir = Ir::new(&ctx);
        let text = r#""a.outer"() ({
            ^start(%x: i32):
              %a:2 = "a.pair"(%x, %x) {size = 1} : (i32, i32) -> (i32, i8)
              "a.jump"(%a#0)[^next] : (i32) -> ()
            ^next:
              module @inner {}
            }) : () -> ()"#;
        let original = ir.parse(Source::new("in.mlir", text)).unwrap();
        let mut round = || {
            let copies = [(); 10].map(|()| ir.clone_op(original, &mut Mapping::new()));
            copies.into_iter().for_each(|copy| ir.erase(copy).unwrap());
            let arenas = [
                ir.ops.capacity(),
                ir.blocks.capacity(),
                ir.regions.capacity(),
                ir.values.capacity(),
            ];
            let lists = [
                ir.arguments.items.len(),
                ir.region_lists.items.len(),
                ir.control.items.len(),
                ir.slots.items.len(),
            ];
            (arenas, lists, [ir.operands.capacity(), ir.successors.capacity()])
        };
        let first = round();
        assert!((0..200).all(|_| round() == first));
    }
}
