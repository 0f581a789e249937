//! An op's operands, results, regions and successors, in the groups that its description names.
//!
//! A group is known by its position in the description. Every method here panics on an
//! unregistered op. On a malformed one it returns what there is.

use smallvec::SmallVec;

use super::{Block, Ir, Op, Region, Value};
use crate::context::dialect::{Arity, Grouping, OpInfo};
use crate::{Attr, Context, Result, Type};

impl Op {
    /// The operands of one group of a registered op. The rows of a nested group are run together.
    #[inline]
    pub fn operand_group<'a>(self, ir: &'a Ir<'_>, group: usize) -> &'a [Value] {
        self.group(ir, &self.described(ir).operands, self.operands(ir), group)
    }

    /// The rows of a nested group of operands of a registered op.
    pub fn operand_rows<'a>(self, ir: &'a Ir<'_>, group: usize) -> Rows<'a> {
        let slot = self.described(ir).row_slot(group).expect("the group is not nested");
        let lengths = self.slot(ir, slot).and_then(|lengths| lengths.as_ints(ir.ctx));
        Rows { lengths: lengths.unwrap_or_default(), values: self.operand_group(ir, group) }
    }

    /// The results of one group of a registered op.
    #[inline]
    pub fn result_group<'a>(self, ir: &'a Ir<'_>, group: usize) -> &'a [Value] {
        self.group(ir, &self.described(ir).results, self.results(ir), group)
    }

    /// The regions of one group of a registered op.
    #[inline]
    pub fn region_group<'a>(self, ir: &'a Ir<'_>, group: usize) -> &'a [Region] {
        self.group(ir, &self.described(ir).regions, self.regions(ir), group)
    }

    /// The successors of one group of a registered op.
    #[inline]
    pub fn successor_group<'a>(self, ir: &'a Ir<'_>, group: usize) -> &'a [Block] {
        self.group(ir, &self.described(ir).successors, self.successors(ir), group)
    }

    #[inline]
    fn group<'a, T>(self, ir: &Ir<'_>, grouping: &Grouping, all: &'a [T], group: usize) -> &'a [T] {
        let slots = if grouping.sizes_slot.is_some() { self.slots(ir) } else { &[] };
        &all[grouping.range(ir.ctx, slots, all.len(), group)]
    }

    #[inline]
    fn described<'ctx>(self, ir: &Ir<'ctx>) -> &'ctx OpInfo {
        self.info(ir).expect("an unregistered op has no groups")
    }
}

/// The iterator of [`Op::operand_rows`].
#[derive(Clone, Debug)]
pub struct Rows<'a> {
    lengths: &'a [i64],
    values: &'a [Value],
}

impl<'a> Iterator for Rows<'a> {
    type Item = &'a [Value];

    fn next(&mut self) -> Option<&'a [Value]> {
        let length = usize::try_from(*self.lengths.split_off_first()?).unwrap_or(0);
        self.values.split_off(..length.min(self.values.len()))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.lengths.len(), Some(self.lengths.len()))
    }
}

impl ExactSizeIterator for Rows<'_> {}

impl Ir<'_> {
    /// Replaces one group of the operands of a registered op, and keeps its segment sizes right.
    ///
    /// # Errors
    /// If the group cannot have that many operands, or is nested.
    pub fn set_operand_group(&mut self, op: Op, group: usize, values: &[Value]) -> Result<()> {
        let grouping = op.described(self).operands;
        let field = grouping.fields[group];
        let shares_size = grouping.variable > 1 && grouping.sizes_slot.is_none();
        let fits = match field.arity {
            Arity::Single => values.len() == 1,
            Arity::Nested(_) => {
                return Err(op.error(self, format!("takes `{}` in rows", field.name)));
            }
            _ if shares_size => values.len() == op.operand_group(self, group).len(),
            Arity::Optional => values.len() <= 1,
            Arity::Variadic => true,
        };
        if !fits {
            let message = format!("cannot take {} operands as `{}`", values.len(), field.name);
            return Err(op.error(self, message));
        }
        self.splice_operands(op, group, values);
        Ok(())
    }

    /// Replaces the rows of a nested group of operands, and keeps the op's segment sizes right.
    pub fn set_operand_rows(&mut self, op: Op, group: usize, rows: &[&[Value]]) {
        let slot = op.described(self).row_slot(group).expect("the group is not nested");
        self.splice_operands(op, group, &rows.concat());
        self.set_slot(op, slot, sizes_attr(self.ctx, rows.iter().map(|row| row.len())));
    }

    fn splice_operands(&mut self, op: Op, group: usize, values: &[Value]) {
        let grouping = op.described(self).operands;
        let mut operands = SmallVec::<[Value; 8]>::from_slice(op.operands(self));
        let range = grouping.range(self.ctx, op.slots(self), operands.len(), group);
        if let Some(slot) = grouping.sizes_slot {
            let size =
                |each| if each == group { values } else { op.operand_group(self, each) }.len();
            self.set_slot(op, slot, sizes_attr(self.ctx, (0..grouping.fields.len()).map(size)));
        }
        operands.drain(range.clone());
        operands.insert_from_slice(range.start, values);
        self.set_operands(op, &operands);
    }
}

/// The attribute that holds these segment sizes.
pub(crate) fn sizes_attr(ctx: &Context, sizes: impl Iterator<Item = usize>) -> Attr {
    let sizes: SmallVec<[i64; 8]> = sizes.map(|size| size as i64).collect();
    Attr::int_array(ctx, Type::I32, &sizes)
}

/// Removes the operands at the positions that are not kept, from whichever groups and rows they are in.
pub(crate) fn retain_operands(ir: &mut Ir<'_>, op: Op, is_kept: &[bool]) {
    let info = op.described(ir);
    let range =
        |ir: &Ir<'_>, group| info.operands.range(ir.ctx, op.slots(ir), is_kept.len(), group);
    let count = |range: std::ops::Range<usize>| is_kept[range].iter().filter(|&&it| it).count();
    for &(group, slot) in &info.row_slots {
        let mut end = range(ir, group).start;
        let rows = op.operand_rows(ir, group).map(|row| {
            end += row.len();
            count(end - row.len()..end)
        });
        let rows = sizes_attr(ir.ctx, rows);
        ir.set_slot(op, slot, rows);
    }
    if let Some(slot) = info.operands.sizes_slot {
        let sizes = sizes_attr(
            ir.ctx,
            (0..info.operands.fields.len()).map(|group| count(range(ir, group))),
        );
        ir.set_slot(op, slot, sizes);
    }
    let kept: Vec<_> =
        op.operands(ir).iter().zip(is_kept).filter(|it| *it.1).map(|it| *it.0).collect();
    ir.set_operands(op, &kept);
}
