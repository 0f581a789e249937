//! Reading and checking the fields of an op from a hook, by group or slot.
//!
//! A hook may reach an op that is not verified yet, through a parent or a symbol. What such an op
//! lacks is an error at that op.

use std::slice;

use super::{ops, replay, show};
use crate::base::bail;
use crate::context::dialect::{Arity, FieldDef, OpInfo};
use crate::hook::Cx;
use crate::{Attr, Block, Diagnostic, Op, Region, Result, Type, Value};

/// A constraint on one type or attribute.
pub type Test<'a, T> = &'a dyn Fn(&Cx<'_>, T) -> Result<bool>;

/// The one operand of a group.
#[inline]
pub fn operand(cx: &Cx<'_>, op: Op, group: i64) -> Result<Value> {
    match cx.focused(op).and_then(|focus| focus.operands.get(group as usize)) {
        Some(&operand) => Ok(operand),
        None => find_operand(cx, op, group),
    }
}

fn find_operand(cx: &Cx<'_>, op: Op, group: i64) -> Result<Value> {
    let ir = cx.ir_for_fields()?;
    if op.info(ir).is_some_and(|info| info.operands.variable == 0)
        && let Some(&operand) = op.operands(ir).get(group as usize)
    {
        return Ok(operand);
    }
    let operand = optional_operand(cx, op, group)?;
    operand.ok_or_else(|| lacks(cx, op, "operand", |info| info.def.operands[group as usize]))
}

/// The operand of a group that has one or none.
#[inline]
pub fn optional_operand(cx: &Cx<'_>, op: Op, group: i64) -> Result<Option<Value>> {
    Ok(operands(cx, op, group)?.first().copied())
}

/// The operands of a group.
#[inline]
pub fn operands<'ir>(cx: &Cx<'ir>, op: Op, group: i64) -> Result<&'ir [Value]> {
    match cx.focused(op).and_then(|focus| focus.operand_group(group as usize)) {
        Some(operands) => Ok(operands),
        None => Ok(op.operand_group(cx.ir_for_fields()?, group as usize)),
    }
}

/// The rows of a nested group of operands.
pub fn nested_operands<'c>(cx: &'c Cx<'_>, op: Op, group: i64) -> Result<&'c [&'c [Value]]> {
    cx.list_of(op.operand_rows(cx.ir_for_fields()?, group as usize))
}

/// The one result of a group.
#[inline]
pub fn result(cx: &Cx<'_>, op: Op, group: i64) -> Result<Value> {
    match cx.focused(op).and_then(|focus| focus.results.get(group as usize)) {
        Some(&result) => Ok(result),
        None => find_result(cx, op, group),
    }
}

fn find_result(cx: &Cx<'_>, op: Op, group: i64) -> Result<Value> {
    let result = optional_result(cx, op, group)?;
    result.ok_or_else(|| lacks(cx, op, "result", |info| info.def.results[group as usize]))
}

/// The result of a group that has one or none.
#[inline]
pub fn optional_result(cx: &Cx<'_>, op: Op, group: i64) -> Result<Option<Value>> {
    Ok(results(cx, op, group)?.first().copied())
}

/// The results of a group.
#[inline]
pub fn results<'ir>(cx: &Cx<'ir>, op: Op, group: i64) -> Result<&'ir [Value]> {
    match cx.focused(op).and_then(|focus| focus.results.get(group as usize)) {
        Some(result) => Ok(slice::from_ref(result)),
        None => Ok(op.result_group(cx.ir_for_fields()?, group as usize)),
    }
}

/// The one region of a group.
pub fn region(cx: &Cx<'_>, op: Op, group: i64) -> Result<Region> {
    let region = regions(cx, op, group)?.first().copied();
    region.ok_or_else(|| lacks(cx, op, "region", |info| info.def.regions[group as usize]))
}

/// The regions of a group.
pub fn regions<'ir>(cx: &Cx<'ir>, op: Op, group: i64) -> Result<&'ir [Region]> {
    Ok(op.region_group(cx.ir_for_fields()?, group as usize))
}

/// The one successor of a group.
pub fn successor(cx: &Cx<'_>, op: Op, group: i64) -> Result<Block> {
    let block = successors(cx, op, group)?.first().copied();
    block.ok_or_else(|| lacks(cx, op, "successor", |info| info.def.successors[group as usize]))
}

/// The successors of a group.
pub fn successors<'ir>(cx: &Cx<'ir>, op: Op, group: i64) -> Result<&'ir [Block]> {
    Ok(op.successor_group(cx.ir()?, group as usize))
}

/// The attribute in a slot, or else its default.
pub fn attr(cx: &Cx<'_>, op: Op, slot: i64) -> Result<Attr> {
    if let Some(attr) = cx.focused(op).and_then(|focus| focus.slots[slot as usize]) {
        return Ok(attr);
    }
    let ir = cx.ir_for_fields()?;
    let attr = info(cx, op)?.attr_or_default(cx.context(), op.slots(ir), slot as usize);
    attr.map_err(|error| op.blame(ir, error))
}

/// The attribute in a slot, whatever its default.
pub fn optional_attr(cx: &Cx<'_>, op: Op, slot: i64) -> Result<Option<Attr>> {
    if let Some(focus) = cx.focused(op) {
        return Ok(focus.slots[slot as usize]);
    }
    let ir = cx.ir_for_fields()?;
    let attr = info(cx, op)?.checked_attr(cx.context(), op.slots(ir), slot as usize);
    attr.map_err(|error| op.blame(ir, error))
}

/// Whether a slot holds something other than its default.
#[inline]
pub fn attr_is_set(cx: &Cx<'_>, op: Op, slot: i64) -> Result<bool> {
    let (ir, slot) = (cx.ir_for_fields()?, slot as usize);
    let value = cx.focused(op).map_or_else(|| op.slot(ir, slot), |focus| focus.slots[slot]);
    Ok(value.is_some() && value != op.slot_default(ir, slot))
}

/// Whether `attr-dict` would print anything, given the names that it leaves out.
pub fn has_attr_dict(cx: &Cx<'_>, op: Op, elided: &[&str]) -> Result<bool> {
    Ok(op.shown_attrs(cx.ir_for_fields()?, elided).next().is_some())
}

/// Whether a region ends in a terminator that the parser would not make the same by itself.
pub fn shows_terminator(cx: &Cx<'_>, region: Region) -> Result<bool> {
    Ok(ops::last_op(cx, region)?.is_some_and(|last| !replay::is_built_from_nothing(cx, last)))
}

/// Whether `region` ends in an op that has other operands than these, or anything besides.
pub fn shows_terminator_with(cx: &Cx<'_>, region: Region, operands: &[Value]) -> Result<bool> {
    let ir = cx.ir()?;
    let is_plain =
        |op: Op| op.results(ir).is_empty() && !op.has_control(ir) && op.has_only_defaults(ir);
    Ok(ops::last_op(cx, region)?
        .is_some_and(|last| last.operands(ir) != operands || !is_plain(last)))
}

/// Tests the type of each operand of a group. `expected` says what would fit.
#[inline]
pub fn check_operand(
    cx: &Cx<'_>,
    op: Op,
    group: i64,
    test: Test<'_, Type>,
    expected: &str,
) -> Result<()> {
    let field = || Ok(info(cx, op)?.def.operands[group as usize]);
    check_values(cx, "operand", field, operands(cx, op, group)?, test, expected)
}

/// Tests the type of each result of a group. `expected` says what would fit.
#[inline]
pub fn check_result(
    cx: &Cx<'_>,
    op: Op,
    group: i64,
    test: Test<'_, Type>,
    expected: &str,
) -> Result<()> {
    let field = || Ok(info(cx, op)?.def.results[group as usize]);
    check_values(cx, "result", field, results(cx, op, group)?, test, expected)
}

/// Tests the attribute in a slot, if there is one. `expected` says what would fit.
pub fn check_attr(
    cx: &Cx<'_>,
    op: Op,
    slot: i64,
    test: Test<'_, Attr>,
    expected: &str,
) -> Result<()> {
    if let Some(attr) = optional_attr(cx, op, slot)?
        && !test(cx, attr)?
    {
        let (name, found) =
            (info(cx, op)?.slots[slot as usize].def.name, show::format(cx, &[&attr]));
        bail!("attribute `{name}` must be {expected}, but is `{found}`");
    }
    Ok(())
}

/// Tests that the one operand of a group has the type that the definition has `spelt` so.
#[inline]
pub fn check_operand_type(cx: &Cx<'_>, op: Op, group: i64, ty: Type, spelt: &str) -> Result<()> {
    let found = ops::type_of(cx, operand(cx, op, group)?)?;
    if found == ty {
        return Ok(());
    }
    let field = info(cx, op)?.def.operands[group as usize];
    Err(other_type(cx, "operand", field, spelt, ty, found))
}

/// Tests that the one result of a group has the type that the definition has `spelt` so.
#[inline]
pub fn check_result_type(cx: &Cx<'_>, op: Op, group: i64, ty: Type, spelt: &str) -> Result<()> {
    let found = ops::type_of(cx, result(cx, op, group)?)?;
    if found == ty {
        return Ok(());
    }
    let field = info(cx, op)?.def.results[group as usize];
    Err(other_type(cx, "result", field, spelt, ty, found))
}

#[cold]
fn other_type(
    cx: &Cx<'_>,
    noun: &str,
    field: FieldDef,
    spelt: &str,
    ty: Type,
    found: Type,
) -> Diagnostic {
    let (name, ty, found) = (field.name, show::format(cx, &[&ty]), show::format(cx, &[&found]));
    Diagnostic::error(format!(
        "{noun} `{name}` must be `{spelt}`, which is {ty}, but has type {found}"
    ))
}

#[inline]
fn check_values(
    cx: &Cx<'_>,
    noun: &str,
    field: impl FnOnce() -> Result<FieldDef>,
    values: &[Value],
    test: Test<'_, Type>,
    expected: &str,
) -> Result<()> {
    for (position, &value) in values.iter().enumerate() {
        let ty = ops::type_of(cx, value)?;
        if !test(cx, ty)? {
            return Err(mismatch(cx, noun, field()?, position, ty, expected));
        }
    }
    Ok(())
}

#[cold]
fn mismatch(
    cx: &Cx<'_>,
    noun: &str,
    field: FieldDef,
    position: usize,
    ty: Type,
    expected: &str,
) -> Diagnostic {
    let subject = match field.arity {
        Arity::Single | Arity::Optional => format!("{noun} `{}`", field.name),
        Arity::Variadic | Arity::Nested(_) => format!("{noun} `{}[{position}]`", field.name),
    };
    let found = show::format(cx, &[&ty]);
    Diagnostic::error(format!("{subject} must be {expected}, but has type `{found}`"))
}

#[cold]
fn lacks(cx: &Cx<'_>, op: Op, noun: &str, field: impl FnOnce(&OpInfo) -> FieldDef) -> Diagnostic {
    match (cx.ir(), info(cx, op)) {
        (Ok(ir), Ok(info)) => op.error(ir, format!("needs the {noun} `{}`", field(info).name)),
        (Err(error), _) | (_, Err(error)) => error,
    }
}

#[inline]
fn info<'ir>(cx: &Cx<'ir>, op: Op) -> Result<&'ir OpInfo> {
    op.kind(cx.ir_for_fields()?).registered_info(cx.context())
}
