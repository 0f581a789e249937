//! Copying ops and regions.

use smallvec::SmallVec;

use super::{Block, BlockPoint, Ir, Op, OpParts, Region, Value};
use crate::base::intern::FastMap;

/// What stands for which value and block in a copy.
///
/// Fill it in to redirect what a copy uses; cloning adds everything that it copies.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    values: FastMap<Value, Value>,
    blocks: FastMap<Block, Block>,
}

impl Mapping {
    /// Creates a mapping under which everything stands for itself.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes copies use `new` where the original uses `old`.
    pub fn map_value(&mut self, old: Value, new: Value) {
        self.values.insert(old, new);
    }

    /// Makes copies branch to `new` where the original branches to `old`.
    pub fn map_block(&mut self, old: Block, new: Block) {
        self.blocks.insert(old, new);
    }

    /// What stands for `value`: itself, unless it was mapped.
    pub fn value(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }

    /// What stands for `block`: itself, unless it was mapped.
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }
}

impl Ir<'_> {
    /// Copies `op` and all that is nested in it. The copy is detached.
    pub fn clone_op(&mut self, op: Op, mapping: &mut Mapping) -> Op {
        let mut cloner = Cloner::new(self, mapping);
        let copy = cloner.copy_op(op);
        cloner.finish();
        copy
    }

    /// Copies the blocks of `region` to `point`.
    pub fn clone_region(&mut self, region: Region, point: BlockPoint, mapping: &mut Mapping) {
        // The copy is made aside, so `point` may be inside the original.
        let copy = self.create_region();
        let mut cloner = Cloner::new(self, mapping);
        cloner.unfilled.push((region, copy));
        cloner.finish();
        self.inline_region(copy, point);
        self.regions.release(copy, 1);
    }
}

/// Copies the structure first and redirects uses last, since a use may precede its definition.
struct Cloner<'a, 'ctx> {
    ir: &'a mut Ir<'ctx>,
    mapping: &'a mut Mapping,
    /// Original regions, with copies that are still empty.
    unfilled: Vec<(Region, Region)>,
    copies: SmallVec<[Op; 4]>,
}

impl<'a, 'ctx> Cloner<'a, 'ctx> {
    fn new(ir: &'a mut Ir<'ctx>, mapping: &'a mut Mapping) -> Self {
        Self { ir, mapping, unfilled: Vec::new(), copies: SmallVec::new() }
    }

    fn copy_op(&mut self, op: Op) -> Op {
        let ir = &mut *self.ir;
        let regions: SmallVec<[_; 2]> =
            (0..op.regions(ir).len()).map(|_| ir.create_region()).collect();
        self.unfilled.extend(op.regions(ir).iter().copied().zip(regions.iter().copied()));
        let result_types: SmallVec<[_; 4]> = op.results(ir).iter().map(|v| v.ty(ir)).collect();
        let copy = ir.create_op(&OpParts {
            kind: op.kind(ir),
            location: op.location(ir),
            operands: &SmallVec::<[_; 8]>::from_slice(op.operands(ir)),
            result_types: &result_types,
            slots: &SmallVec::<[_; 8]>::from_slice(op.slots(ir)),
            discardable: op.discardable_attrs(ir),
            regions: &regions,
            successors: &SmallVec::<[_; 2]>::from_slice(op.successors(ir)),
        });
        for (&old, &new) in op.results(ir).iter().zip(copy.results(ir)) {
            self.mapping.map_value(old, new);
        }
        self.copies.push(copy);
        copy
    }

    fn copy_block(&mut self, block: Block, region: Region) {
        let copy = self.ir.append_block(region);
        self.mapping.map_block(block, copy);
        for index in 0..block.arguments(self.ir).len() {
            let old = block.arguments(self.ir)[index];
            let new = self.ir.add_argument(copy, old.ty(self.ir), old.location(self.ir));
            self.mapping.map_value(old, new);
        }
        let mut next = block.first_op(self.ir);
        while let Some(op) = next {
            let op_copy = self.copy_op(op);
            self.ir.link_op(op_copy, copy, None);
            next = op.next(self.ir);
        }
    }

    fn finish(mut self) {
        while let Some((region, copy)) = self.unfilled.pop() {
            let mut next = region.entry(self.ir);
            while let Some(block) = next {
                self.copy_block(block, copy);
                next = block.next(self.ir);
            }
        }
        let Self { ir, mapping, copies, .. } = self;
        for op in copies {
            for index in 0..op.operands(ir).len() {
                ir.set_operand(op, index, mapping.value(op.operands(ir)[index]));
            }
            for index in 0..op.successors(ir).len() {
                ir.set_successor(op, index, mapping.block(op.successors(ir)[index]));
            }
        }
    }
}
