//! Carries the contents of an op from one [`Ir`] to another.
//!
//! Packing only reads, and unpacking is a plain replay. Uses keep their order, since what a pass
//! does first may depend on it.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::{Block, Id, Ir, Op, OpParts, Region, Value};
use crate::base::few;
use crate::{Attr, Location, OpKind, Type};

/// The attributes, the location and the regions of an op, with numbers in place of ids. Ops, values
/// and blocks are each numbered in the order of the parts.
pub(super) struct Parcel {
    location: Location,
    discardable: Attr,
    parts: Vec<Part>,
    /// Those of the op itself, then those of each op in it.
    slots: Vec<Option<Attr>>,
    result_types: Vec<Type>,
    /// Absent for one that a link sets.
    operands: Vec<Option<u32>>,
    /// The uses of the values that would not get theirs in order as the ops are made.
    operand_links: Vec<Link>,
    successor_links: Vec<Link>,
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

/// An operand or a successor.
struct Link {
    user: u32,
    index: u32,
    target: u32,
}

/// Packs ops. It keeps its memory from one to the next.
#[derive(Default)]
pub(super) struct Packer {
    /// Each with where its operands start in the parcel.
    ops: Vec<(Op, usize)>,
    blocks: Vec<Block>,
    /// Each with the number of the first op that comes after its definition.
    values: Vec<(Value, u32)>,
    /// The number of an op, by its slot. That of an op which is not in `ops` is stale.
    numbers: Vec<u32>,
}

impl Packer {
    /// Packs `op`, unless some use or branch leads into its regions or out of them.
    pub(super) fn pack(&mut self, ir: &Ir<'_>, op: Op) -> Option<Parcel> {
        // The next op is often about as large as the last.
        let room = self.ops.len().min(1024);
        let mut parcel = Parcel {
            location: op.location(ir),
            discardable: op.discardable_attrs(ir),
            parts: Vec::with_capacity(2 * room),
            slots: Vec::with_capacity(2 * room),
            result_types: Vec::with_capacity(room),
            operands: Vec::new(),
            operand_links: Vec::new(),
            successor_links: Vec::new(),
        };
        parcel.slots.extend_from_slice(op.slots(ir));
        let (operands, successors) = self.pack_parts(ir, op, &mut parcel);
        parcel.operands = vec![None; operands];
        let is_closed = self.pack_uses(ir, &mut parcel)? == operands
            && self.pack_branches(ir, &mut parcel)? == successors;
        is_closed.then_some(parcel)
    }

    /// Gives how many operands and successors there are.
    fn pack_parts(&mut self, ir: &Ir<'_>, root: Op, parcel: &mut Parcel) -> (usize, usize) {
        self.ops.clear();
        self.blocks.clear();
        self.values.clear();
        self.numbers.resize(self.numbers.len().max(ir.op_capacity()), 0);
        let (mut operands, mut successors) = (0, 0);
        let mut regions: VecDeque<Region> = root.regions(ir).iter().copied().collect();
        while let Some(region) = regions.pop_front() {
            parcel.parts.push(Part::Region);
            for block in region.blocks(ir) {
                parcel.parts.push(Part::Block);
                self.blocks.push(block);
                for &argument in block.arguments(ir) {
                    parcel.parts.push(Part::Argument(argument.ty(ir), argument.location(ir)));
                    self.values.push((argument, self.ops.len() as u32));
                }
                for op in block.ops(ir) {
                    let outline = OpOutline::of(ir, op);
                    self.numbers[op.index()] = self.ops.len() as u32;
                    self.ops.push((op, operands));
                    operands += outline.operands as usize;
                    successors += outline.successors as usize;
                    parcel.parts.push(Part::Op(outline));
                    op.slots(ir).iter().for_each(|&slot| parcel.slots.push(slot));
                    for &result in op.results(ir) {
                        parcel.result_types.push(result.ty(ir));
                        self.values.push((result, self.ops.len() as u32));
                    }
                    op.regions(ir).iter().for_each(|&region| regions.push_back(region));
                }
            }
        }
        (operands, successors)
    }

    #[inline]
    fn number(&self, op: Op) -> Option<u32> {
        let number = self.numbers[op.index()];
        self.ops.get(number as usize).is_some_and(|it| it.0 == op).then_some(number)
    }

    /// Gives how many there are, unless one is outside.
    fn pack_uses(&self, ir: &Ir<'_>, parcel: &mut Parcel) -> Option<usize> {
        let (links, mut count) = (&mut parcel.operand_links, 0);
        for (target, &(value, first_user)) in (0..).zip(&self.values) {
            let start = links.len();
            for each in value.uses(ir) {
                links.push(Link {
                    user: self.number(each.user)?,
                    index: each.index as u32,
                    target,
                });
            }
            let own = &links[start..];
            count += own.len();
            // A new use goes to the front of its list.
            if own.is_sorted_by(|a, b| (a.user, a.index) > (b.user, b.index))
                && own.last().is_none_or(|earliest| earliest.user >= first_user)
            {
                for link in own {
                    parcel.operands[self.ops[link.user as usize].1 + link.index as usize] =
                        Some(target);
                }
                links.truncate(start);
            }
        }
        Some(count)
    }

    /// Gives how many there are, unless one is outside.
    fn pack_branches(&self, ir: &Ir<'_>, parcel: &mut Parcel) -> Option<usize> {
        for (target, &block) in (0..).zip(&self.blocks) {
            for (edge, user) in ir.successors.uses(ir.blocks[block].first_use) {
                let index = (edge.index() - user.control(ir).successors.range().start) as u32;
                parcel.successor_links.push(Link { user: self.number(user)?, index, target });
            }
        }
        Some(parcel.successor_links.len())
    }
}

/// The ids of the parts, by their numbers.
struct Numbered {
    ops: Vec<Op>,
    blocks: Vec<Block>,
    values: Vec<Value>,
}

impl Parcel {
    /// Puts it in place of all that `op` has, which is of the kind that was packed, and could be
    /// packed itself.
    pub(super) fn unpack(&self, ir: &mut Ir<'_>, op: Op) {
        ir.erase_closed_contents(op);
        let (own_slots, slots) = self.slots.split_at(op.slots(ir).len());
        let start = ir.ops[op].slots as usize;
        ir.slots.items[start..][..own_slots.len()].copy_from_slice(own_slots);
        ir.ops[op].discardable = self.discardable;
        ir.set_location(op, self.location);

        // An edge that a link sets starts out at a stand-in.
        let stand_ins = ir.create_block();
        ir.add_argument(stand_ins, Type::I1, Location::UNKNOWN);
        let Numbered { ops, blocks, values } = self.unpack_parts(ir, op, slots, stand_ins);
        for &Link { user, index, target } in self.operand_links.iter().rev() {
            ir.set_operand(ops[user as usize], index as usize, values[target as usize]);
        }
        for &Link { user, index, target } in self.successor_links.iter().rev() {
            ir.set_successor(ops[user as usize], index as usize, blocks[target as usize]);
        }
        ir.erase_block(stand_ins).expect("every link is set");
    }

    fn unpack_parts(
        &self,
        ir: &mut Ir<'_>,
        root: Op,
        mut slots: &[Option<Attr>],
        stand_ins: Block,
    ) -> Numbered {
        let room = self.parts.len();
        let mut numbered = Numbered {
            ops: Vec::with_capacity(room),
            blocks: Vec::new(),
            values: Vec::with_capacity(room),
        };
        let (mut types, mut operands) = (&self.result_types[..], &self.operands[..]);
        let mut regions: VecDeque<Region> = root.regions(ir).iter().copied().collect();
        let (mut region, mut block, stand_in) = (None, stand_ins, stand_ins.arguments(ir)[0]);
        let (mut own_regions, mut successors) = (Vec::new(), Vec::new());
        for part in &self.parts {
            match *part {
                Part::Region => region = regions.pop_front(),
                Part::Block => {
                    block = ir.append_block(region.expect("a block follows its region"));
                    numbered.blocks.push(block);
                }
                Part::Argument(ty, at) => numbered.values.push(ir.add_argument(block, ty, at)),
                Part::Op(ref outline) => {
                    let value =
                        |it: &Option<u32>| it.map_or(stand_in, |it| numbered.values[it as usize]);
                    let values: SmallVec<[Value; 8]> =
                        few(take(&mut operands, outline.operands as usize), value);
                    own_regions.resize_with(outline.regions as usize, || ir.create_region());
                    successors.resize(outline.successors as usize, stand_ins);
                    let op = ir.create_op(&OpParts {
                        kind: outline.kind,
                        location: outline.location,
                        operands: &values,
                        result_types: take(&mut types, outline.results as usize),
                        slots: take(&mut slots, outline.kind.slot_count(ir.ctx)),
                        discardable: outline.discardable,
                        regions: &own_regions,
                        successors: &successors,
                    });
                    ir.link_op(op, block, None);
                    numbered.ops.push(op);
                    op.results(ir).iter().for_each(|&result| numbered.values.push(result));
                    own_regions.iter().for_each(|&region| regions.push_back(region));
                    own_regions.clear();
                }
            }
        }
        numbered
    }
}

fn take<'a, T>(items: &mut &'a [T], count: usize) -> &'a [T] {
    items.split_off(..count).expect("each op has packed its own")
}

impl OpOutline {
    #[inline]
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
