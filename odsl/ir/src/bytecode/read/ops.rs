//! Ops, blocks and regions.
//!
//! A value is known by a number. Those of a region are consecutive, and follow those of the regions
//! around it, as far out as the nearest op that the file says is isolated.

use smallvec::SmallVec;

use super::cursor::Cursor;
use super::entries::Entries;
use super::names::OpNames;
use crate::base::bail;
use crate::base::intern::FastSet;
use crate::base::stack;
use crate::bytecode::format::{Section, has, version};
use crate::bytecode::use_order::TextOrder;
use crate::ir::{OpParts, complete_generic};
use crate::{
    Attr, Block, Diagnostic, Ir, Location, MAX_NESTING, Op, OpKind, Region, Result, Type, Value,
};

pub(super) struct OpReader<'a, 'ctx> {
    ir: &'a mut Ir<'ctx>,
    entries: Entries<'a>,
    names: OpNames,
    /// Those of the open regions. One that is used before its definition has a stand-in.
    values: Vec<Option<Value>>,
    /// A block in no region, whose arguments are the stand-ins.
    stand_ins: Block,
    /// How many more blocks and values the file has the bytes for.
    room: usize,
    use_orders: Vec<(Value, UseOrder)>,
    lists: Lists,
}

/// Those of the op that is being read. Their memory is kept for the next.
#[derive(Default)]
struct Lists {
    slots: Vec<Option<Attr>>,
    result_types: Vec<Type>,
    operands: Vec<Value>,
    successors: Vec<Block>,
    regions: Vec<Region>,
}

/// The region that is being read.
struct Scope<'r> {
    blocks: &'r [Block],
    /// Where the value 0 is in [`OpReader::values`].
    first_visible: usize,
    /// Where the next value that it defines goes.
    next: usize,
    depth: u32,
}

struct UseOrder {
    /// The usual place of a use, and its real one.
    moves: Vec<(usize, usize)>,
    offset: usize,
}

impl<'a, 'ctx> OpReader<'a, 'ctx> {
    pub(super) fn new(ir: &'a mut Ir<'ctx>, entries: Entries<'a>) -> Result<Self> {
        let room = entries.file.section(Section::Ops)?.rest().len();
        // An op takes its name, its mask, its location, and nearly always more.
        ir.reserve(room / 8);
        Ok(Self {
            names: OpNames::read(&entries)?,
            values: Vec::new(),
            stand_ins: ir.create_block(),
            room,
            use_orders: Vec::new(),
            lists: Lists::default(),
            ir,
            entries,
        })
    }

    /// Reads the file's ops into the `body` of the module `wrapper`.
    pub(super) fn read_top_level(mut self, wrapper: Op, body: Block) -> Result<()> {
        let mut cursor = self.entries.file.section(Section::Ops)?;
        let mut scope = Scope { blocks: &[], first_visible: 0, next: 0, depth: 0 };
        self.read_block(&mut cursor, &mut scope, body)?;
        cursor.finish()?;
        self.ir.erase_block(self.stand_ins)?;
        if !self.use_orders.is_empty() {
            let order = TextOrder::new(self.ir, wrapper);
            for (value, UseOrder { moves, offset }) in self.use_orders {
                if !order.arrange(self.ir, value, &moves) {
                    return Err(cursor.error_at(offset, "this is no order of the value's uses"));
                }
            }
        }
        Ok(())
    }

    fn read_region(
        &mut self,
        cursor: &mut Cursor<'_>,
        region: Region,
        first_visible: usize,
        depth: u32,
    ) -> Result<()> {
        let block_count = self.claim(cursor)?;
        if block_count == 0 {
            return Ok(());
        }
        let (start, first) = (cursor.offset(), self.values.len());
        let value_count = self.claim(cursor)?;
        self.values.resize(first + value_count, None);
        let blocks: SmallVec<[Block; 4]> =
            (0..block_count).map(|_| self.ir.append_block(region)).collect();
        let mut scope = Scope { blocks: &blocks, first_visible, next: first, depth };
        blocks.iter().try_for_each(|&block| self.read_block(cursor, &mut scope, block))?;
        if scope.next < self.values.len() {
            let defined = scope.next - first;
            return Err(cursor.error_at(
                start,
                format_args!("this region has {defined} values, not {value_count}"),
            ));
        }
        self.values.truncate(first);
        Ok(())
    }

    /// Reads a count of blocks or values, each of which takes a byte somewhere.
    fn claim(&mut self, cursor: &mut Cursor<'_>) -> Result<usize> {
        let (start, count) = (cursor.offset(), cursor.count()?);
        let left = self.room.checked_sub(count);
        self.room = left.ok_or_else(|| {
            cursor.error_at(start, "the file is too short for so many blocks and values")
        })?;
        Ok(count)
    }

    fn read_block(
        &mut self,
        cursor: &mut Cursor<'_>,
        scope: &mut Scope<'_>,
        block: Block,
    ) -> Result<()> {
        let (op_count, has_arguments) = cursor.flagged()?;
        if has_arguments {
            self.read_arguments(cursor, scope, block)?;
        }
        for _ in 0..op_count {
            let (start, read) = (cursor.offset(), self.read_op(cursor, scope, block));
            cursor.locate(start, read)?;
        }
        Ok(())
    }

    fn read_arguments(
        &mut self,
        cursor: &mut Cursor<'_>,
        scope: &mut Scope<'_>,
        block: Block,
    ) -> Result<()> {
        let file_version = self.entries.file.version;
        for _ in 0..cursor.count()? {
            let (ty, has_location) = match file_version >= version::OPTIONAL_ARGUMENT_LOCATIONS {
                true => self.entries.flagged_type(cursor)?,
                false => (self.entries.ty(cursor)?, true),
            };
            let location =
                if has_location { self.entries.location(cursor)? } else { Location::UNKNOWN };
            let argument = self.ir.add_argument(block, ty, location);
            self.define(cursor, scope, argument)?;
        }
        if file_version >= version::USE_ORDERS && cursor.byte()? != 0 {
            let arguments = block.arguments(self.ir);
            let orders = read_use_orders(cursor, arguments.len())?;
            self.use_orders.extend(orders.into_iter().map(|it| (arguments[it.0], it.1)));
        }
        Ok(())
    }

    #[inline]
    fn read_op(
        &mut self,
        cursor: &mut Cursor<'_>,
        scope: &mut Scope<'_>,
        block: Block,
    ) -> Result<()> {
        let ctx = self.entries.ctx;
        let ((kind, was_registered), mask) = (self.names.kind(ctx, cursor)?, cursor.byte()?);
        let blame = |error: Diagnostic| match error.location() {
            Some(_) => error,
            None => error.prefixed(&format!("'{}' op ", kind.name(ctx))),
        };
        let location = self.entries.location(cursor)?;
        let discardable = self.read_attrs(cursor, mask, kind, was_registered).map_err(blame)?;
        self.read_lists(cursor, scope, mask).map_err(blame)?;
        let orders = match mask & has::USE_ORDERS {
            0 => Vec::new(),
            _ => read_use_orders(cursor, self.lists.result_types.len())?,
        };
        let (region_count, is_isolated) =
            if mask & has::REGIONS != 0 { cursor.flagged()? } else { (0, false) };
        let Lists { slots, result_types, operands, successors, regions } = &mut self.lists;
        regions.clear();
        regions.resize_with(cursor.check_count(region_count)?, || self.ir.create_region());
        let parts = OpParts {
            kind,
            location,
            operands,
            result_types,
            slots,
            discardable,
            regions,
            successors,
        };
        let op = self.ir.create_op(&parts);
        self.ir.link_op(op, block, None);
        for index in 0..op.results(self.ir).len() {
            self.define(cursor, scope, op.results(self.ir)[index])?;
        }
        for (index, order) in orders {
            self.use_orders.push((op.results(self.ir)[index], order));
        }
        if region_count > 0 { self.read_regions(cursor, scope, op, is_isolated) } else { Ok(()) }
    }

    /// Fills the slots, and gives the discardable attributes.
    #[inline]
    fn read_attrs(
        &mut self,
        cursor: &mut Cursor<'_>,
        mask: u8,
        kind: OpKind,
        was_registered: bool,
    ) -> Result<Attr> {
        if mask & has::UNKNOWN != 0 {
            bail!("has a part that this version of bytecode does not");
        }
        let (ctx, entries, slots) = (self.entries.ctx, &mut self.entries, &mut self.lists.slots);
        slots.clear();
        (0..kind.slot_count(ctx)).for_each(|_| slots.push(None));
        let discardable = match mask & has::ATTRS {
            0 => Attr::EMPTY_DICTIONARY,
            _ => self.names.read_dictionary(entries, cursor, kind, slots)?,
        };
        if mask & has::PROPERTIES != 0 {
            self.names.read_properties(entries, cursor, (kind, was_registered), slots)?;
        }
        kind.info(ctx).map_or(Ok(()), |info| complete_generic(ctx, info, slots))?;
        Ok(discardable)
    }

    /// Reads the results, the operands and the successors.
    #[inline]
    fn read_lists(&mut self, cursor: &mut Cursor<'_>, scope: &Scope<'_>, mask: u8) -> Result<()> {
        let Lists { result_types, operands, successors, .. } = &mut self.lists;
        result_types.clear();
        operands.clear();
        successors.clear();
        let count =
            |cursor: &mut Cursor<'_>, part| if mask & part != 0 { cursor.count() } else { Ok(0) };
        for _ in 0..count(cursor, has::RESULTS)? {
            result_types.push(self.entries.ty(cursor)?);
        }
        for _ in 0..count(cursor, has::OPERANDS)? {
            let visible = &mut self.values[scope.first_visible..];
            let value = visible[cursor.index(visible.len(), "value")?].get_or_insert_with(|| {
                self.ir.add_argument(self.stand_ins, Type::NONE, Location::UNKNOWN)
            });
            operands.push(*value);
        }
        for _ in 0..count(cursor, has::SUCCESSORS)? {
            successors.push(scope.blocks[cursor.index(scope.blocks.len(), "block")?]);
        }
        Ok(())
    }

    #[inline(never)]
    fn read_regions(
        &mut self,
        cursor: &mut Cursor<'_>,
        scope: &Scope<'_>,
        op: Op,
        is_isolated: bool,
    ) -> Result<()> {
        if scope.depth > MAX_NESTING {
            bail!("this is nested deeper than the limit of {MAX_NESTING} levels");
        }
        let first_visible = if is_isolated { self.values.len() } else { scope.first_visible };
        let has_section = is_isolated && self.entries.file.version >= version::ISOLATED_SECTIONS;
        let mut section = has_section.then(|| cursor.section(Section::Ops)).transpose()?;
        for index in 0..op.regions(self.ir).len() {
            let (region, cursor) = (op.regions(self.ir)[index], section.as_mut().unwrap_or(cursor));
            stack::ensure(|| self.read_region(cursor, region, first_visible, scope.depth + 1))?;
        }
        section.map_or(Ok(()), |section| section.finish())
    }

    #[inline]
    fn define(&mut self, cursor: &Cursor<'_>, scope: &mut Scope<'_>, value: Value) -> Result<()> {
        let Some(slot) = self.values.get_mut(scope.next) else {
            return Err(cursor.error("the region has more values than it says"));
        };
        scope.next += 1;
        if let Some(stand_in) = slot.replace(value) {
            self.ir.replace_all_uses(stand_in, value);
            self.use_orders.push((value, UseOrder { moves: Vec::new(), offset: cursor.offset() }));
        }
        Ok(())
    }
}

/// Gives orders with the positions of their values. An order lists the real place of every use,
/// or pairs of a real and a usual place.
fn read_use_orders(cursor: &mut Cursor<'_>, value_count: usize) -> Result<Vec<(usize, UseOrder)>> {
    let is_alone = value_count == 1;
    let (mut orders, mut given) = (Vec::new(), FastSet::default());
    for _ in 0..if is_alone { 1 } else { cursor.count()? } {
        let (start, index) =
            (cursor.offset(), if is_alone { 0 } else { cursor.index(value_count, "value")? });
        let (len, has_pairs) = cursor.flagged()?;
        let places = (0..cursor.check_count(len)?).map(|_| cursor.narrow("the place of a use"));
        let places: Vec<usize> = places.collect::<Result<_>>()?;
        let moves = match places.as_chunks() {
            _ if !given.insert(index) => {
                return Err(cursor.error_at(start, "this value's uses are ordered twice"));
            }
            _ if !has_pairs => places.into_iter().enumerate().collect(),
            (pairs, []) => pairs.iter().map(|&[real, usual]| (usual, real)).collect(),
            _ => return Err(cursor.error_at(start, "the places of these uses are not in pairs")),
        };
        orders.push((index, UseOrder { moves, offset: start }));
    }
    Ok(orders)
}
