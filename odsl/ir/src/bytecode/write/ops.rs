//! Ops, blocks and regions.

use smallvec::SmallVec;

use super::declared::record_properties;
use super::entries::Entries;
use super::output::Output;
use super::tables::{Encoder, Tables};
use crate::base::intern::FastMap;
use crate::base::stack;
use crate::bytecode::format::{Section, has, version};
use crate::bytecode::properties::{Property, layout};
use crate::bytecode::use_order::TextOrder;
use crate::context::dialect::Traits;
use crate::ir::Id;
use crate::{Attr, Block, Ir, Location, NamedAttr, Op, Region, Result, Value};

struct OpWriter<'w, 'a> {
    ir: &'a Ir<'a>,
    tables: &'w mut Tables<'a>,
    entries: &'w mut Entries<'a>,
    out: Output<'a>,
    order: TextOrder,
    /// The number of each value of the open regions, counted from 1 in the outermost. Others have 0.
    values: Vec<u32>,
    /// Those values, in order.
    defined: Vec<Value>,
    /// The position of each block in its region.
    blocks: Vec<u32>,
    /// By the number of the name.
    kinds: Vec<Properties>,
}

/// The properties of the ops of one kind.
struct Properties {
    layout: Vec<Property>,
    /// The position in the file of each list that has been recorded.
    known: FastMap<Box<[Option<Attr>]>, usize>,
}

/// The numbers, in [`OpWriter::values`], that an op can use.
#[derive(Clone, Copy)]
struct Visible {
    first: u32,
    end: u32,
}

/// Records the section of ops: one block that holds `root`.
pub(super) fn record_ops<'a>(
    ir: &'a Ir<'a>,
    root: Op,
    tables: &mut Tables<'a>,
    entries: &mut Entries<'a>,
) -> Result<Output<'a>> {
    if !root.results(ir).is_empty() || !root.successors(ir).is_empty() {
        return Err(
            root.error(ir, "has results or successors, so it cannot be a whole file of bytecode")
        );
    }
    let mut writer = OpWriter {
        ir,
        tables,
        entries,
        out: Output::default(),
        order: TextOrder::new(ir, root),
        values: vec![0; ir.value_capacity()],
        defined: Vec::new(),
        blocks: vec![0; ir.block_capacity()],
        kinds: Vec::new(),
    };
    writer.out.flagged(1, false);
    writer.record_op(root, Visible { first: 1, end: 1 })?;
    writer.entries.catch_up(writer.tables)?;
    Ok(writer.out)
}

impl OpWriter<'_, '_> {
    fn record_op(&mut self, op: Op, visible: Visible) -> Result<()> {
        let ir = self.ir;
        let name = self.tables.op_name(op.kind(ir));
        let properties = self.properties(op, name).map_err(|error| op.blame(ir, error))?;
        let (results, operands, successors) = (op.results(ir), op.operands(ir), op.successors(ir));
        let (dictionary, regions) = (dictionary(ir, op)?, op.regions(ir));
        let has_orders = self.has_use_orders(results);
        let parts = [
            (has::ATTRS, dictionary != Attr::EMPTY_DICTIONARY),
            (has::PROPERTIES, properties.is_some()),
            (has::RESULTS, !results.is_empty()),
            (has::OPERANDS, !operands.is_empty()),
            (has::SUCCESSORS, !successors.is_empty()),
            (has::USE_ORDERS, has_orders),
            (has::REGIONS, !regions.is_empty()),
        ];
        self.out.count(name);
        self.out
            .bytes
            .push(parts.into_iter().map(|(bit, is_there)| bit * u8::from(is_there)).sum());
        self.out.varint(self.tables.location(op.location(ir)));
        if dictionary != Attr::EMPTY_DICTIONARY {
            self.out.varint(self.tables.attr(dictionary));
        }
        properties.inspect(|&position| self.out.count(position));
        self.count_if_any(results.len());
        results.iter().for_each(|result| self.out.varint(self.tables.ty(result.ty(ir))));
        self.count_if_any(operands.len());
        for operand in operands {
            let number = self.values[operand.index()].checked_sub(visible.first);
            self.out.varint(
                number
                    .ok_or_else(|| {
                        op.error(ir, "uses a value that it cannot see in what is written")
                    })?
                    .into(),
            );
        }
        self.count_if_any(successors.len());
        for successor in successors {
            if successor.parent_region(ir) != op.parent_region(ir) {
                return Err(op.error(ir, "branches to a block of another region"));
            }
            self.out.varint(self.blocks[successor.index()].into());
        }
        if has_orders {
            self.record_use_orders(results);
        }
        // The name of a file gets a short number if its first location is not left to wait.
        self.entries.catch_up(self.tables).map_err(|error| error.or_at(op.location(ir)))?;
        if regions.is_empty() { Ok(()) } else { self.record_regions(op, visible) }
    }

    #[inline]
    fn count_if_any(&mut self, count: usize) {
        if count > 0 {
            self.out.count(count);
        }
    }

    /// The position of the op's properties, if it has any.
    #[inline]
    fn properties(&mut self, op: Op, name: usize) -> Result<Option<usize>> {
        let (info, slots) = (op.info(self.ir), op.slots(self.ir));
        if name == self.kinds.len() {
            let layout = info.map(|info| layout(info, version::CURRENT)).unwrap_or_default();
            self.kinds.push(Properties { layout, known: FastMap::default() });
        }
        let Properties { layout, known } = &mut self.kinds[name];
        let opaque = if info.is_some() { None } else { op.opaque_properties(self.ir) };
        if layout.is_empty() && opaque.is_none() {
            return Ok(None);
        }
        if let Some(&position) = known.get(slots) {
            return Ok(Some(position));
        }
        let mut out = Output::default();
        let encoder = &mut Encoder { out: &mut out, tables: self.tables };
        opaque.inspect(|&attr| encoder.attr(attr));
        info.map_or(Ok(()), |info| record_properties(encoder, info, layout, slots))?;
        let position = self.tables.property_count;
        self.tables.property_count += 1;
        self.tables.properties.count(out.len());
        self.tables.properties.append(out);
        known.insert(slots.into(), position);
        Ok(Some(position))
    }

    #[inline(never)]
    fn record_regions(&mut self, op: Op, outer: Visible) -> Result<()> {
        let (regions, is_isolated) = (op.regions(self.ir), op.is(self.ir, Traits::ISOLATED));
        self.out.flagged(regions.len() as u64, is_isolated);
        if !is_isolated {
            return regions
                .iter()
                .try_for_each(|&it| stack::ensure(|| self.record_region(it, outer)));
        }
        self.out.bytes.push(Section::Ops as u8);
        let start = self.out.bytes.len();
        let none = Visible { first: outer.end, ..outer };
        regions.iter().try_for_each(|&it| stack::ensure(|| self.record_region(it, none)))?;
        self.out.measure_from(start);
        Ok(())
    }

    fn record_region(&mut self, region: Region, outer: Visible) -> Result<()> {
        let ir = self.ir;
        let mut op_counts = SmallVec::<[u64; 1]>::new();
        for (position, block) in (0..).zip(region.blocks(ir)) {
            self.blocks[block.index()] = position;
            self.define(block.arguments(ir));
            let mut op_count = 0;
            for op in block.ops(ir) {
                self.define(op.results(ir));
                op_count += 1;
            }
            op_counts.push(op_count);
        }
        let visible = Visible { end: self.defined.len() as u32 + 1, ..outer };
        self.out.count(op_counts.len());
        if !op_counts.is_empty() {
            self.out.varint((visible.end - outer.end).into());
        }
        region
            .blocks(ir)
            .zip(op_counts)
            .try_for_each(|(block, count)| self.record_block(block, count, visible))?;
        self.defined
            .drain(outer.end as usize - 1..)
            .for_each(|value| self.values[value.index()] = 0);
        Ok(())
    }

    #[inline]
    fn define(&mut self, values: &[Value]) {
        for &value in values {
            self.defined.push(value);
            self.values[value.index()] = self.defined.len() as u32;
        }
    }

    fn record_block(&mut self, block: Block, op_count: u64, visible: Visible) -> Result<()> {
        let (ir, arguments) = (self.ir, block.arguments(self.ir));
        self.out.flagged(op_count, !arguments.is_empty());
        if !arguments.is_empty() {
            self.out.count(arguments.len());
            for argument in arguments {
                let location = Some(argument.location(ir)).filter(|&it| it != Location::UNKNOWN);
                self.out.flagged(self.tables.ty(argument.ty(ir)), location.is_some());
                location.inspect(|&it| self.out.varint(self.tables.location(it)));
            }
            let has_orders = self.has_use_orders(arguments);
            self.out.bytes.push(if has_orders { has::USE_ORDERS } else { 0 });
            if has_orders {
                self.record_use_orders(arguments);
            }
        }
        block.ops(ir).try_for_each(|op| self.record_op(op, visible))
    }

    /// Whether the uses of any of `values` are in an unusual order.
    #[inline]
    fn has_use_orders(&self, values: &[Value]) -> bool {
        !values.iter().all(|&value| self.order.is_usual(self.ir, value))
    }

    #[inline(never)]
    fn record_use_orders(&mut self, values: &[Value]) {
        let unusual = values.iter().enumerate().filter(|it| !self.order.is_usual(self.ir, *it.1));
        if values.len() > 1 {
            self.out.count(unusual.clone().count());
        }
        for (index, &value) in unusual {
            if values.len() > 1 {
                self.out.count(index);
            }
            let places = &self.order.places(self.ir, value);
            let moved = places.iter().enumerate().filter(|(usual, real)| usual != *real);
            // MLIR reads a pair the other way round than it writes one, which only swaps survive.
            let are_swaps = moved.clone().all(|(usual, &real)| places[real] == usual);
            let pairs: Vec<_> = moved.flat_map(|(usual, &real)| [real, usual]).collect();
            let has_pairs = are_swaps && pairs.len() < places.len();
            let numbers = if has_pairs { &pairs } else { places };
            self.out.flagged(numbers.len() as u64, has_pairs);
            numbers.iter().for_each(|&it| self.out.count(it));
        }
    }
}

/// The attributes that are no properties.
#[inline]
fn dictionary(ir: &Ir<'_>, op: Op) -> Result<Attr> {
    let (ctx, discardable) = (ir.context(), op.discardable_attrs(ir));
    let Some(info) = op.info(ir).filter(|info| !info.def.loose.is_empty()) else {
        return Ok(discardable);
    };
    let loose = op.inherent_attrs(ir).filter(|it| info.def.loose.contains(&it.name.as_str(ctx)));
    let others = discardable.as_dictionary(ctx).unwrap_or_default().iter().copied();
    Attr::dictionary(ctx, &loose.chain(others).collect::<SmallVec<[NamedAttr; 8]>>())
}
