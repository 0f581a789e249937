//! Reading and checking the fields of an op from a hook, by group or slot.
//!
//! A hook may reach an op that is not verified yet, through a parent or a symbol. What such an op
//! lacks is an error at that op.

use std::slice;

use super::cx::Cx;
use crate::diagnostic::bail;
use crate::dialect::{Arity, FieldDef, OpInfo};
use crate::{Attr, Block, Diagnostic, Op, Region, Result, Type, Value};

/// A constraint on one type or attribute.
pub type Test<'a, T> = &'a dyn Fn(&Cx<'_>, T) -> Result<bool>;

impl<'ir> Cx<'ir> {
    /// The one operand of a group.
    #[inline]
    pub fn operand(&self, op: Op, group: i64) -> Result<Value> {
        match self.focused(op).and_then(|focus| focus.operands.get(group as usize)) {
            Some(&operand) => Ok(operand),
            None => self.find_operand(op, group),
        }
    }

    fn find_operand(&self, op: Op, group: i64) -> Result<Value> {
        let operand = self.optional_operand(op, group)?;
        operand.ok_or_else(|| self.lacks(op, "operand", |info| info.def.operands[group as usize]))
    }

    /// The operand of a group that has one or none.
    #[inline]
    pub fn optional_operand(&self, op: Op, group: i64) -> Result<Option<Value>> {
        Ok(self.operands(op, group)?.first().copied())
    }

    /// The operands of a group.
    #[inline]
    pub fn operands(&self, op: Op, group: i64) -> Result<&'ir [Value]> {
        match self.focused(op).and_then(|focus| focus.operand_group(group as usize)) {
            Some(operands) => Ok(operands),
            None => Ok(op.operand_group(self.ir()?, group as usize)),
        }
    }

    /// The rows of a nested group of operands.
    pub fn nested_operands(&self, op: Op, group: i64) -> Result<&[&[Value]]> {
        self.list_of(op.operand_rows(self.ir()?, group as usize))
    }

    /// The one result of a group.
    #[inline]
    pub fn result(&self, op: Op, group: i64) -> Result<Value> {
        match self.focused(op).and_then(|focus| focus.results.get(group as usize)) {
            Some(&result) => Ok(result),
            None => self.find_result(op, group),
        }
    }

    fn find_result(&self, op: Op, group: i64) -> Result<Value> {
        let result = self.optional_result(op, group)?;
        result.ok_or_else(|| self.lacks(op, "result", |info| info.def.results[group as usize]))
    }

    /// The result of a group that has one or none.
    #[inline]
    pub fn optional_result(&self, op: Op, group: i64) -> Result<Option<Value>> {
        Ok(self.results(op, group)?.first().copied())
    }

    /// The results of a group.
    #[inline]
    pub fn results(&self, op: Op, group: i64) -> Result<&'ir [Value]> {
        match self.focused(op).and_then(|focus| focus.results.get(group as usize)) {
            Some(result) => Ok(slice::from_ref(result)),
            None => Ok(op.result_group(self.ir()?, group as usize)),
        }
    }

    /// The one region of a group.
    pub fn region(&self, op: Op, group: i64) -> Result<Region> {
        let region = self.regions(op, group)?.first().copied();
        region.ok_or_else(|| self.lacks(op, "region", |info| info.def.regions[group as usize]))
    }

    /// The regions of a group.
    pub fn regions(&self, op: Op, group: i64) -> Result<&'ir [Region]> {
        Ok(op.region_group(self.ir()?, group as usize))
    }

    /// The one successor of a group.
    pub fn successor(&self, op: Op, group: i64) -> Result<Block> {
        let block = self.successors(op, group)?.first().copied();
        block.ok_or_else(|| self.lacks(op, "successor", |info| info.def.successors[group as usize]))
    }

    /// The successors of a group.
    pub fn successors(&self, op: Op, group: i64) -> Result<&'ir [Block]> {
        Ok(op.successor_group(self.ir()?, group as usize))
    }

    /// The attribute in a slot, or else its default.
    pub fn attr(&self, op: Op, slot: i64) -> Result<Attr> {
        if let Some(attr) = self.focused(op).and_then(|focus| focus.slots[slot as usize]) {
            return Ok(attr);
        }
        let ir = self.ir()?;
        let attr = self.info(op)?.attr_or_default(self.context(), op.slots(ir), slot as usize);
        attr.map_err(|error| op.blame(ir, error))
    }

    /// The attribute in a slot, whatever its default.
    pub fn optional_attr(&self, op: Op, slot: i64) -> Result<Option<Attr>> {
        if let Some(focus) = self.focused(op) {
            return Ok(focus.slots[slot as usize]);
        }
        let ir = self.ir()?;
        let attr = self.info(op)?.checked_attr(self.context(), op.slots(ir), slot as usize);
        attr.map_err(|error| op.blame(ir, error))
    }

    /// Whether a slot holds something other than its default.
    #[inline]
    pub fn attr_is_set(&self, op: Op, slot: i64) -> Result<bool> {
        let (ir, slot) = (self.ir()?, slot as usize);
        let value = self.focused(op).map_or_else(|| op.slot(ir, slot), |focus| focus.slots[slot]);
        Ok(value.is_some() && value != op.slot_default(ir, slot))
    }

    /// Whether `attr-dict` would print anything, given the names that it leaves out.
    pub fn has_attr_dict(&self, op: Op, elided: &[&str]) -> Result<bool> {
        Ok(op.shown_attrs(self.ir()?, elided).next().is_some())
    }

    /// Whether a region ends in a terminator that the parser would not make the same by itself.
    pub fn shows_terminator(&self, region: Region) -> Result<bool> {
        Ok(self.last_op(region)?.is_some_and(|last| !self.is_built_from_nothing(last)))
    }

    /// Tests the type of each operand of a group. `expected` says what would fit.
    #[inline]
    pub fn check_operand(
        &self,
        op: Op,
        group: i64,
        test: Test<'_, Type>,
        expected: &str,
    ) -> Result<()> {
        let field = || Ok(self.info(op)?.def.operands[group as usize]);
        self.check_values("operand", field, self.operands(op, group)?, test, expected)
    }

    /// Tests the type of each result of a group. `expected` says what would fit.
    #[inline]
    pub fn check_result(
        &self,
        op: Op,
        group: i64,
        test: Test<'_, Type>,
        expected: &str,
    ) -> Result<()> {
        let field = || Ok(self.info(op)?.def.results[group as usize]);
        self.check_values("result", field, self.results(op, group)?, test, expected)
    }

    /// Tests the attribute in a slot, if there is one. `expected` says what would fit.
    pub fn check_attr(
        &self,
        op: Op,
        slot: i64,
        test: Test<'_, Attr>,
        expected: &str,
    ) -> Result<()> {
        if let Some(attr) = self.optional_attr(op, slot)?
            && !test(self, attr)?
        {
            let (name, found) =
                (self.info(op)?.slots[slot as usize].def.name, self.format(&[&attr]));
            bail!("attribute `{name}` must be {expected}, but is `{found}`");
        }
        Ok(())
    }

    /// Tests that the one operand of a group has the type that the definition has `spelt` so.
    #[inline]
    pub fn check_operand_type(&self, op: Op, group: i64, ty: Type, spelt: &str) -> Result<()> {
        let found = self.type_of(self.operand(op, group)?)?;
        if found == ty {
            return Ok(());
        }
        let field = self.info(op)?.def.operands[group as usize];
        Err(self.other_type("operand", field, spelt, ty, found))
    }

    /// Tests that the one result of a group has the type that the definition has `spelt` so.
    #[inline]
    pub fn check_result_type(&self, op: Op, group: i64, ty: Type, spelt: &str) -> Result<()> {
        let found = self.type_of(self.result(op, group)?)?;
        if found == ty {
            return Ok(());
        }
        let field = self.info(op)?.def.results[group as usize];
        Err(self.other_type("result", field, spelt, ty, found))
    }

    #[cold]
    fn other_type(
        &self,
        noun: &str,
        field: FieldDef,
        spelt: &str,
        ty: Type,
        found: Type,
    ) -> Diagnostic {
        let (name, ty, found) = (field.name, self.format(&[&ty]), self.format(&[&found]));
        Diagnostic::error(format!(
            "{noun} `{name}` must be `{spelt}`, which is {ty}, but has type {found}"
        ))
    }

    #[inline]
    fn check_values(
        &self,
        noun: &str,
        field: impl FnOnce() -> Result<FieldDef>,
        values: &[Value],
        test: Test<'_, Type>,
        expected: &str,
    ) -> Result<()> {
        for (position, &value) in values.iter().enumerate() {
            let ty = self.type_of(value)?;
            if !test(self, ty)? {
                return Err(self.mismatch(noun, field()?, position, ty, expected));
            }
        }
        Ok(())
    }

    #[cold]
    fn mismatch(
        &self,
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
        let found = self.format(&[&ty]);
        Diagnostic::error(format!("{subject} must be {expected}, but has type `{found}`"))
    }

    #[cold]
    fn lacks(&self, op: Op, noun: &str, field: impl FnOnce(&OpInfo) -> FieldDef) -> Diagnostic {
        match (self.ir(), self.info(op)) {
            (Ok(ir), Ok(info)) => op.error(ir, format!("needs the {noun} `{}`", field(info).name)),
            (Err(error), _) | (_, Err(error)) => error,
        }
    }

    #[inline]
    fn info(&self, op: Op) -> Result<&'ir OpInfo> {
        op.kind(self.ir()?).registered_info(self.context())
    }
}
