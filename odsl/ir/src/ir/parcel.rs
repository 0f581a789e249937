//! Carries the contents of an op from one [`Ir`] to another.
//!
//! Packing only reads, and does all the look-ups, so it can be done on any thread. Unpacking is a
//! plain replay. Uses keep their order, since what a pass does first may depend on it.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::{Block, Ir, Op, OpParts, Region, Value};
use crate::base::intern::FastMap;
use crate::{Attr, Location, OpKind, Result, Type};

/// The attributes, the location and the regions of an op, with numbers in place of ids.
pub(crate) struct Parcel {
    location: Location,
    discardable: Attr,
    parts: Vec<Part>,
    /// Those of the op itself, then those of each op in it.
    slots: Vec<Option<Attr>>,
    result_types: Vec<Type>,
    operands: Vec<Link>,
    successors: Vec<Link>,
}

/// Regions come breadth first, each followed by its blocks, and each of those by what it holds.
enum Part {
    Region,
    Block,
    Argument(Type, Location),
    Op(OpOutline),
}

struct OpOutline {
    kind: OpKind,
    location: Location,
    discardable: Attr,
    operands: u32,
    results: u32,
    regions: u32,
    successors: u32,
}

/// An operand or a successor. Ops, values and blocks are each numbered in the order of the parts.
struct Link {
    user: u32,
    index: u32,
    target: u32,
}

/// The ids of the parts, by their numbers.
#[derive(Default)]
struct Numbered {
    ops: Vec<Op>,
    blocks: Vec<Block>,
    values: Vec<Value>,
}

impl Parcel {
    /// Packs `op`, unless some use or branch leads into its regions or out of them.
    pub(crate) fn pack(ir: &Ir<'_>, op: Op) -> Option<Self> {
        let mut parcel = Self {
            location: op.location(ir),
            discardable: op.discardable_attrs(ir),
            parts: Vec::new(),
            slots: op.slots(ir).to_vec(),
            result_types: Vec::new(),
            operands: Vec::new(),
            successors: Vec::new(),
        };
        let numbered = parcel.pack_parts(ir, op);
        parcel.pack_links(ir, &numbered).map(|()| parcel)
    }

    fn pack_parts(&mut self, ir: &Ir<'_>, root: Op) -> Numbered {
        let mut numbered = Numbered::default();
        let mut regions: VecDeque<Region> = root.regions(ir).iter().copied().collect();
        while let Some(region) = regions.pop_front() {
            self.parts.push(Part::Region);
            for block in region.blocks(ir) {
                self.parts.push(Part::Block);
                numbered.blocks.push(block);
                for &argument in block.arguments(ir) {
                    self.parts.push(Part::Argument(argument.ty(ir), argument.location(ir)));
                    numbered.values.push(argument);
                }
                for op in block.ops(ir) {
                    self.parts.push(Part::Op(OpOutline::of(ir, op)));
                    self.slots.extend_from_slice(op.slots(ir));
                    self.result_types.extend(op.results(ir).iter().map(|result| result.ty(ir)));
                    numbered.ops.push(op);
                    numbered.values.extend_from_slice(op.results(ir));
                    regions.extend(op.regions(ir));
                }
            }
        }
        numbered
    }

    fn pack_links(&mut self, ir: &Ir<'_>, numbered: &Numbered) -> Option<()> {
        let numbers: FastMap<Op, u32> = numbered.ops.iter().copied().zip(0..).collect();
        let link = |user, index: usize, target| {
            Some(Link { user: *numbers.get(&user)?, index: index as u32, target })
        };
        for (target, value) in (0..).zip(&numbered.values) {
            for each in value.uses(ir) {
                self.operands.push(link(each.user, each.index, target)?);
            }
        }
        for (target, &block) in (0..).zip(&numbered.blocks) {
            for (edge, user) in ir.successors.uses(ir.blocks[block].first_use) {
                let index = edge.index() - user.control(ir).successors.range().start;
                self.successors.push(link(user, index, target)?);
            }
        }
        let edges = numbered.ops.iter().map(|op| op.operands(ir).len() + op.successors(ir).len());
        (edges.sum::<usize>() == self.operands.len() + self.successors.len()).then_some(())
    }

    /// Puts it in place of all that `op` has, which is of the kind that was packed.
    ///
    /// # Errors
    /// If something in `op` is used outside. Nothing has changed then.
    pub(crate) fn unpack(&self, ir: &mut Ir<'_>, op: Op) -> Result<()> {
        let old: Vec<Block> = op.regions(ir).iter().flat_map(|region| region.blocks(ir)).collect();
        ir.erase_blocks(&old)?;
        let (own_slots, slots) = self.slots.split_at(op.slots(ir).len());
        let start = ir.ops[op].slots as usize;
        ir.slots.items[start..][..own_slots.len()].copy_from_slice(own_slots);
        ir.ops[op].discardable = self.discardable;
        ir.set_location(op, self.location);

        // A use may come before its definition, so every edge starts out at a stand-in.
        let stand_ins = ir.create_block();
        ir.add_argument(stand_ins, Type::I1, Location::UNKNOWN);
        let Numbered { ops, blocks, values } = self.unpack_parts(ir, op, slots, stand_ins);
        // A new use goes to the front of its list.
        for &Link { user, index, target } in self.operands.iter().rev() {
            ir.set_operand(ops[user as usize], index as usize, values[target as usize]);
        }
        for &Link { user, index, target } in self.successors.iter().rev() {
            ir.set_successor(ops[user as usize], index as usize, blocks[target as usize]);
        }
        ir.erase_block(stand_ins)
    }

    fn unpack_parts(
        &self,
        ir: &mut Ir<'_>,
        root: Op,
        mut slots: &[Option<Attr>],
        stand_ins: Block,
    ) -> Numbered {
        let (mut numbered, mut types) = (Numbered::default(), &self.result_types[..]);
        let mut regions: VecDeque<Region> = root.regions(ir).iter().copied().collect();
        let (mut region, mut block, stand_in) = (None, stand_ins, stand_ins.arguments(ir)[0]);
        for part in &self.parts {
            match *part {
                Part::Region => region = regions.pop_front(),
                Part::Block => {
                    block = ir.append_block(region.expect("a block follows its region"));
                    numbered.blocks.push(block);
                }
                Part::Argument(ty, at) => numbered.values.push(ir.add_argument(block, ty, at)),
                Part::Op(ref outline) => {
                    let own: Few<_> = (0..outline.regions).map(|_| ir.create_region()).collect();
                    let op = ir.create_op(&OpParts {
                        kind: outline.kind,
                        location: outline.location,
                        operands: &Few::from_elem(stand_in, outline.operands as usize),
                        result_types: take(&mut types, outline.results as usize),
                        slots: take(&mut slots, outline.kind.slot_count(ir.ctx)),
                        discardable: outline.discardable,
                        regions: &own,
                        successors: &Few::from_elem(stand_ins, outline.successors as usize),
                    });
                    ir.link_op(op, block, None);
                    numbered.ops.push(op);
                    numbered.values.extend_from_slice(op.results(ir));
                    regions.extend(own);
                }
            }
        }
        numbered
    }
}

type Few<T> = SmallVec<[T; 4]>;

fn take<'a, T>(items: &mut &'a [T], count: usize) -> &'a [T] {
    items.split_off(..count).expect("each op has packed its own")
}

impl OpOutline {
    fn of(ir: &Ir<'_>, op: Op) -> Self {
        Self {
            kind: op.kind(ir),
            location: op.location(ir),
            discardable: op.discardable_attrs(ir),
            operands: op.operands(ir).len() as u32,
            results: op.results(ir).len() as u32,
            regions: op.regions(ir).len() as u32,
            successors: op.successors(ir).len() as u32,
        }
    }
}
