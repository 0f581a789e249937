//! What parsers and builders set on a draft, and read back from it.
//!
//! Groups and slots are `i64`, like every integer in a hook. One that the op's description does not
//! have is a bug in the hook, and panics.

use super::bodies;
use crate::base::bail;
use crate::base::wording::counted;
use crate::context::dialect::{Arity, FieldDef, Grouping, OpInfo};
use crate::hook::{Behavior, Cx};
use crate::ir::{Body, Draft, Groups, Operand, OperandSource};
use crate::{Attr, Block, Diagnostic, NamedAttr, Op, Region, Result, Type, Value};

impl Draft {
    /// Gives its default body to each region that has one and was given nothing.
    pub fn add_default_bodies(&mut self, cx: &Cx<'_>) -> Result<()> {
        Behavior::of(cx.context(), self.kind).bodies.map_or(Ok(()), |hook| hook(cx, self))
    }

    /// Gives a group its one operand.
    #[inline]
    pub fn set_operand(&mut self, group: i64, operand: Operand) {
        self.operands[group as usize].set([operand]);
    }

    /// Gives a group its operands.
    #[inline]
    pub fn set_operands(&mut self, group: i64, operands: &[Operand]) {
        self.operands[group as usize].set(operands.iter().copied());
    }

    /// Gives a nested group its rows of operands.
    pub fn set_nested_operands(&mut self, group: i64, rows: &[&[Operand]]) {
        self.operands[group as usize].set(rows.iter().copied().flatten().copied());
        self.set_rows(group as usize, rows);
    }

    /// Divides operands among all the groups.
    pub fn set_all_operands(&mut self, operands: &[Operand]) -> Result<()> {
        divide(self.layout.map(|layout| layout.operands), "operand", operands, &mut self.operands)
    }

    /// Gives a group its operands, and with them their types.
    #[inline]
    pub fn set_values(&mut self, cx: &Cx<'_>, group: i64, values: &[Value]) -> Result<()> {
        let (ir, group) = (cx.ir_for_fields()?, group as usize);
        self.operands[group].set(values.iter().map(|&value| value.into()));
        self.operand_types[group].set(values.iter().map(|value| value.ty(ir)));
        self.uniform_types[group] = None;
        Ok(())
    }

    /// Gives a nested group its rows of operands, and with them their types.
    pub fn set_nested_values(&mut self, cx: &Cx<'_>, group: i64, rows: &[&[Value]]) -> Result<()> {
        self.set_rows(group as usize, rows);
        self.set_values(cx, group, &rows.concat())
    }

    /// Gives one type to every operand of a group, however many it has or gets.
    #[inline]
    pub fn set_operand_type(&mut self, group: i64, ty: Type) {
        self.uniform_types[group as usize] = Some(ty);
    }

    /// Gives a type to each operand of a group.
    #[inline]
    pub fn set_operand_types(&mut self, group: i64, types: &[Type]) {
        self.operand_types[group as usize].set(types.iter().copied());
        self.uniform_types[group as usize] = None;
    }

    /// Divides types among all the groups of operands.
    pub fn set_all_operand_types(&mut self, types: &[Type]) -> Result<()> {
        self.uniform_types.fill(None);
        if !self.operands.iter().any(|group| group.is_set) {
            let grouping = self.layout.map(|layout| layout.operands);
            return divide(grouping, "operand type", types, &mut self.operand_types);
        }
        let count = self.operands.all().count();
        if count != types.len() {
            bail!("has {}, but {}", counted(count, "operand"), counted(types.len(), "type"));
        }
        let mut types = types.iter().copied();
        for (operands, group) in self.operands.iter().zip(self.operand_types.iter_mut()) {
            group.set(types.by_ref().take(operands.items.len()));
        }
        Ok(())
    }

    /// Gives a group its one result.
    #[inline]
    pub fn set_result_type(&mut self, group: i64, ty: Type) {
        self.result_types[group as usize].set([ty]);
    }

    /// Gives a group a result of each type.
    #[inline]
    pub fn set_result_types(&mut self, group: i64, types: &[Type]) {
        self.result_types[group as usize].set(types.iter().copied());
    }

    /// Divides results among all the groups.
    pub fn set_all_result_types(&mut self, types: &[Type]) -> Result<()> {
        divide(self.layout.map(|layout| layout.results), "result", types, &mut self.result_types)
    }

    /// Fills or empties a slot.
    #[inline]
    pub fn set_attr(&mut self, slot: i64, value: Option<Attr>) {
        self.slots[slot as usize] = value;
    }

    /// Adds the entries of a dictionary, each to its slot or else as a discardable attribute.
    pub fn add_dictionary(&mut self, cx: &Cx<'_>, dictionary: Attr) -> Result<()> {
        self.add_attrs(cx.context(), dictionary)
    }

    /// Gives a group regions that belong to no op yet. A single one that is left out is made empty.
    pub fn set_regions(&mut self, group: i64, regions: &[Region]) {
        self.regions[group as usize].set(regions.iter().copied());
        self.bodies.retain(|body| body.0 != group as usize);
    }

    /// Has the region of a group built from a description when the op is created.
    pub fn set_body(&mut self, cx: &Cx<'_>, group: i64, body: Body) -> Result<()> {
        self.set_regions(group, &[]);
        self.bodies.push((group as usize, bodies::body_plan(cx, body)?));
        Ok(())
    }

    /// Gives a group its successors.
    pub fn set_successors(&mut self, group: i64, blocks: &[Block]) {
        self.successors[group as usize].set(blocks.iter().copied());
    }

    /// Whether a group has any operand.
    #[inline]
    pub fn has_operands(&self, group: i64) -> bool {
        !self.operands[group as usize].items.is_empty()
    }

    /// Whether a group of operands was given types, even none.
    #[inline]
    pub fn has_operand_types(&self, group: i64) -> bool {
        self.operand_types[group as usize].is_set || self.uniform_types[group as usize].is_some()
    }

    /// Whether a group of results was given types, even none.
    #[inline]
    pub fn has_result_types(&self, group: i64) -> bool {
        self.result_types[group as usize].is_set
    }

    /// Whether a group was given a region or a body.
    pub fn has_region(&self, group: i64) -> bool {
        let group = group as usize;
        !self.regions[group].items.is_empty() || self.bodies.iter().any(|body| body.0 == group)
    }

    /// The operands that a parser gave a group.
    pub fn operand_names<'a>(&self, cx: &'a Cx<'_>, group: i64) -> &'a [Operand] {
        cx.bump().alloc_slice_copy(&self.operands[group as usize].items)
    }

    /// The operands that a builder gave a group.
    pub fn values<'a>(&self, cx: &'a Cx<'_>, group: i64) -> Result<&'a [Value]> {
        let values = self.operands[group as usize].items.iter().map(|operand| match operand.0 {
            OperandSource::Value(value) => Ok(value),
            _ => bail!("cannot look at its operands here, only at their types"),
        });
        Ok(cx.bump().alloc_slice_try_fill_iter(values)?)
    }

    /// The type of a group's one operand.
    #[inline]
    pub fn operand_type(&self, group: i64) -> Result<Type> {
        let group = group as usize;
        match (self.uniform_types[group], &self.operand_types[group].items[..]) {
            (Some(ty), _) | (None, &[ty, ..]) => Ok(ty),
            _ => Err(no_type("operand", self.layout.map(|layout| layout.operands), group)),
        }
    }

    /// The types of a group of operands.
    #[inline]
    pub fn operand_types<'a>(&self, cx: &'a Cx<'_>, group: i64) -> &'a [Type] {
        let group = group as usize;
        match self.uniform_types[group] {
            Some(ty) => cx.bump().alloc_slice_fill_copy(self.operands[group].items.len(), ty),
            None => cx.bump().alloc_slice_copy(&self.operand_types[group].items),
        }
    }

    /// The type of a group's one result.
    #[inline]
    pub fn result_type(&self, group: i64) -> Result<Type> {
        let ty = self.result_types[group as usize].items.first().copied();
        ty.ok_or_else(|| {
            no_type("result", self.layout.map(|layout| layout.results), group as usize)
        })
    }

    /// The types of a group of results.
    #[inline]
    pub fn result_types<'a>(&self, cx: &'a Cx<'_>, group: i64) -> &'a [Type] {
        cx.bump().alloc_slice_copy(&self.result_types[group as usize].items)
    }

    /// The attribute in a slot, or else its default.
    #[inline]
    pub fn attr(&self, cx: &Cx<'_>, slot: i64) -> Result<Attr> {
        self.info(cx)?.attr_or_default(cx.context(), &self.slots, slot as usize)
    }

    /// The attribute in a slot, whatever its default.
    #[inline]
    pub fn optional_attr(&self, cx: &Cx<'_>, slot: i64) -> Result<Option<Attr>> {
        self.info(cx)?.checked_attr(cx.context(), &self.slots, slot as usize)
    }

    /// Adds what `attr-dict` prints of `op`, given the names that it leaves out.
    #[inline]
    pub fn reread_attr_dict(&mut self, cx: &Cx<'_>, op: Op, elided: &[&str]) -> Result<()> {
        let ir = cx.ir_for_fields()?;
        if op.has_only_defaults(ir) { Ok(()) } else { self.add_all(cx, op.shown_attrs(ir, elided)) }
    }

    /// Adds what `prop-dict` prints of `op`, given the names that it leaves out.
    pub fn reread_prop_dict(&mut self, cx: &Cx<'_>, op: Op, elided: &[&str]) -> Result<()> {
        self.add_all(cx, op.shown_inherent_attrs(cx.ir_for_fields()?, elided))
    }

    fn add_all(&mut self, cx: &Cx<'_>, entries: impl Iterator<Item = NamedAttr>) -> Result<()> {
        let entries: smallvec::SmallVec<[NamedAttr; 8]> = entries.collect();
        if entries.is_empty() { Ok(()) } else { self.add_entries(cx.context(), &entries) }
    }

    pub(crate) fn set_rows<T>(&mut self, group: usize, rows: &[&[T]]) {
        self.rows.retain(|row| row.0 != group);
        self.rows.extend(rows.iter().map(|row| (group, row.len())));
    }

    #[inline]
    fn info<'a>(&self, cx: &Cx<'a>) -> Result<&'a OpInfo> {
        self.kind.registered_info(cx.context())
    }
}

fn divide<T: Copy>(
    grouping: Option<Grouping>,
    noun: &str,
    items: &[T],
    groups: &mut Groups<T>,
) -> Result<()> {
    let is_nested = |field: &FieldDef| matches!(field.arity, Arity::Nested(_));
    let Some(grouping) = grouping
        .filter(|grouping| grouping.sizes_slot.is_none() && !grouping.fields.iter().any(is_nested))
    else {
        bail!("cannot tell to which of its groups each {noun} belongs");
    };
    grouping.check_count(noun, items.len())?;
    for (index, group) in groups.iter_mut().enumerate() {
        group.set(items[grouping.even_range(items.len(), index)].iter().copied());
    }
    Ok(())
}

#[cold]
fn no_type(noun: &str, grouping: Option<Grouping>, group: usize) -> Diagnostic {
    let name = grouping.map_or("", |grouping| grouping.fields[group].name);
    Diagnostic::error(format!("needs a type for the {noun} `{name}`"))
}
