//! Ops, blocks and regions.

use smallvec::SmallVec;

use super::declared::record_properties;
use super::record::Record;
use super::tables::{Encoder, Tables};
use crate::base::intern::FastMap;
use crate::base::stack;
use crate::bytecode::format::{has, version};
use crate::bytecode::properties::{Property, layout};
use crate::bytecode::use_order::TextOrder;
use crate::context::dialect::Traits;
use crate::ir::Id;
use crate::{Attr, Block, Ir, Location, NamedAttr, Op, Region, Result, Value};

struct OpWriter<'w, 'a> {
    ir: &'a Ir<'a>,
    tables: &'w mut Tables<'a>,
    out: Record<'a>,
    order: TextOrder,
    /// The number of each value of the open regions, counted from 1 in the outermost. Others have 0.
    values: Vec<u32>,
    /// The position of each block in its region.
    blocks: Vec<u32>,
    /// By the id of the name.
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
) -> Result<Record<'a>> {
    if !root.results(ir).is_empty() || !root.successors(ir).is_empty() {
        return Err(
            root.error(ir, "has results or successors, so it cannot be a whole file of bytecode")
        );
    }
    let mut writer = OpWriter {
        ir,
        tables,
        out: Record::default(),
        order: TextOrder::new(ir, root),
        values: vec![0; ir.value_capacity()],
        blocks: vec![0; ir.block_capacity()],
        kinds: Vec::new(),
    };
    writer.out.flagged(1, false);
    writer.record_op(root, Visible { first: 1, end: 1 })?;
    Ok(writer.out)
}

impl OpWriter<'_, '_> {
    fn record_op(&mut self, op: Op, visible: Visible) -> Result<()> {
        let ir = self.ir;
        let name = self.tables.op_name(op.kind(ir));
        let properties =
            self.properties(op, name.1 as usize).map_err(|error| op.blame(ir, error))?;
        let (results, operands, successors) = (op.results(ir), op.operands(ir), op.successors(ir));
        let (dictionary, orders) = (dictionary(ir, op)?, self.use_orders(results));
        let parts = [
            (has::ATTRS, dictionary != Attr::EMPTY_DICTIONARY),
            (has::PROPERTIES, properties.is_some()),
            (has::RESULTS, !results.is_empty()),
            (has::OPERANDS, !operands.is_empty()),
            (has::SUCCESSORS, !successors.is_empty()),
            (has::USE_ORDERS, !orders.is_empty()),
            (has::REGIONS, !op.regions(ir).is_empty()),
        ];
        self.out.row(name);
        self.out
            .bytes
            .push(parts.into_iter().map(|(bit, is_there)| bit * u8::from(is_there)).sum());
        self.out.row(self.tables.location(op.location(ir)));
        if dictionary != Attr::EMPTY_DICTIONARY {
            self.out.row(self.tables.attr(dictionary));
        }
        properties.inspect(|&position| self.out.count(position));
        self.count_if_any(results.len());
        results.iter().for_each(|result| self.out.row(self.tables.ty(result.ty(ir))));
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
        self.record_use_orders(&orders, results.len());
        if op.regions(ir).is_empty() { Ok(()) } else { self.record_regions(op, visible) }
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
        let (Properties { layout, known }, opaque) =
            (&mut self.kinds[name], op.opaque_properties(self.ir));
        if layout.is_empty() && opaque.is_none() {
            return Ok(None);
        }
        if let Some(&position) = known.get(slots) {
            return Ok(Some(position));
        }
        let mut out = std::mem::take(&mut self.tables.properties);
        let encoder = &mut Encoder { out: &mut out, tables: self.tables };
        opaque.inspect(|&attr| encoder.attr(attr));
        info.map_or(Ok(()), |info| record_properties(encoder, info, layout, slots))?;
        let position = self.tables.property_ends.len();
        self.tables.property_ends.push(out.mark());
        self.tables.properties = out;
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
        self.out.open_section();
        let none = Visible { first: outer.end, ..outer };
        regions.iter().try_for_each(|&it| stack::ensure(|| self.record_region(it, none)))?;
        self.out.close_section();
        Ok(())
    }

    fn record_region(&mut self, region: Region, outer: Visible) -> Result<()> {
        let ir = self.ir;
        let values = region.blocks(ir).flat_map(|block| {
            block.arguments(ir).iter().chain(block.ops(ir).flat_map(|op| op.results(ir)))
        });
        let (mut visible, mut block_count) = (outer, 0);
        values.clone().for_each(|value| {
            self.values[value.index()] = visible.end;
            visible.end += 1;
        });
        for block in region.blocks(ir) {
            self.blocks[block.index()] = block_count;
            block_count += 1;
        }
        self.out.varint(block_count.into());
        if block_count > 0 {
            self.out.varint((visible.end - outer.end).into());
        }
        region.blocks(ir).try_for_each(|block| self.record_block(block, visible))?;
        values.for_each(|value| self.values[value.index()] = 0);
        Ok(())
    }

    fn record_block(&mut self, block: Block, visible: Visible) -> Result<()> {
        let (ir, arguments) = (self.ir, block.arguments(self.ir));
        self.out.flagged(block.ops(ir).count() as u64, !arguments.is_empty());
        if !arguments.is_empty() {
            self.out.count(arguments.len());
            for argument in arguments {
                let location = Some(argument.location(ir)).filter(|&it| it != Location::UNKNOWN);
                self.out.flagged_row(self.tables.ty(argument.ty(ir)), location.is_some());
                location.inspect(|&it| self.out.row(self.tables.location(it)));
            }
            let orders = self.use_orders(arguments);
            self.out.bytes.push(if orders.is_empty() { 0 } else { has::USE_ORDERS });
            self.record_use_orders(&orders, arguments.len());
        }
        block.ops(ir).try_for_each(|op| self.record_op(op, visible))
    }

    /// The positions of those `values` whose uses are in an unusual order, each with that order.
    #[inline]
    fn use_orders(&self, values: &[Value]) -> Vec<(usize, Vec<usize>)> {
        let mut orders = Vec::new();
        for (index, &value) in values.iter().enumerate() {
            orders.extend(self.order.places(self.ir, value).map(|places| (index, places)));
        }
        orders
    }

    #[inline]
    fn record_use_orders(&mut self, orders: &[(usize, Vec<usize>)], value_count: usize) {
        if value_count > 1 {
            self.count_if_any(orders.len());
        }
        for (index, places) in orders {
            if value_count > 1 {
                self.out.count(*index);
            }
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
