//! What a replay calls.
//!
//! A replay tells whether an op's custom form would read back as that op, without any text. It
//! makes the printer's choices, gives a draft what the parser would read, and lets the parser's own
//! steps fill in the rest. The draft is then [compared](Draft::is_same_as) with the op.

use super::cx::Cx;
use crate::diagnostic::bail;
use crate::dialect::{Arity, OpInfo, Traits};
use crate::ir::{Draft, Form, Operand};
use crate::{Attr, AttrKind, DYNAMIC, Ir, Location, NamedAttr, Op, Region, Result, Type, Value};

impl Cx<'_> {
    /// The name that a value is printed with.
    #[inline]
    pub fn name_of(&self, value: Value) -> Operand {
        value.into()
    }

    /// The names that values are printed with.
    #[inline]
    pub fn names_of(&self, values: &[Value]) -> Result<&[Operand]> {
        self.collect(values.iter().map(|&value| value.into()))
    }

    /// Fails unless `attr`, printed without its type and read as a `ty`, is the same again.
    pub fn reread_untyped(&self, attr: Attr, ty: Type) -> Result<Attr> {
        let comes_back = match attr.kind(self.context()) {
            AttrKind::Bool(_) => true,
            AttrKind::Distinct { referenced, .. } => referenced == Attr::UNIT,
            _ => attr.ty(self.context()).is_none_or(|own| own == ty),
        };
        if comes_back { Ok(attr) } else { bail!("would lose the type of an attribute") }
    }

    /// Fails unless each of `sizes` can be written as a dimension.
    pub fn reread_sizes(&self, sizes: &[i64]) -> Result<()> {
        if sizes.iter().any(|&size| size < 0 && size != DYNAMIC) {
            bail!("has a negative dimension");
        }
        Ok(())
    }

    /// Fails if the parser would add a block or a terminator to `region`.
    pub fn reread_region(&self, region: Region) -> Result<Region> {
        let ir = self.ir()?;
        let is_added_to = |info: &OpInfo| match region.entry(ir) {
            Some(block) => info.def.terminator.is_some() && block.last_op(ir).is_none(),
            None => info.traits.intersects(Traits::SINGLE_BLOCK),
        };
        if region.parent_op(ir).and_then(|op| op.info(ir)).is_some_and(is_added_to) {
            bail!("has an empty region, which its parser fills");
        }
        Ok(region)
    }

    /// Fails unless `names` and `types` are those of the entry arguments of `region`.
    pub fn reread_arguments(
        &self,
        region: Region,
        names: &[Operand],
        types: &[Type],
    ) -> Result<()> {
        let ir = self.ir()?;
        let arguments = region.arguments(ir).iter();
        let has_types = || arguments.clone().map(|it| it.ty(ir)).eq(types.iter().copied());
        let has_names = arguments.clone().map(|&it| Operand::from(it)).eq(names.iter().copied());
        if has_names && (names.is_empty() || has_types()) {
            return Ok(());
        }
        bail!("has a region with other arguments than its syntax names")
    }

    /// Whether a builder that is given nothing makes an op like `op`.
    pub(super) fn is_built_from_nothing(&self, op: Op) -> bool {
        let Some(ir) = self.ir.filter(|ir| op.operands(ir).is_empty()) else { return false };
        let Some(info) = op.info(ir).filter(|_| op.results(ir).is_empty()) else { return false };
        if info.slots.is_empty() && !op.has_control(ir) {
            return op.discardable_attrs(ir) == Attr::EMPTY_DICTIONARY;
        }
        let mut draft = Draft::new(self.context(), info.kind, Location::UNKNOWN, Form::Grouped);
        info.def.complete.is_none_or(|complete| complete(self, &mut draft).is_ok())
            && draft.is_same_as(ir, op)
    }
}

impl Draft {
    /// Adds what `attr-dict` prints of `op`, given the names that it leaves out.
    #[inline]
    pub fn reread_attr_dict(&mut self, cx: &Cx<'_>, op: Op, elided: &[&str]) -> Result<()> {
        let ir = cx.ir()?;
        if op.has_only_defaults(ir) { Ok(()) } else { self.add_all(cx, op.shown_attrs(ir, elided)) }
    }

    /// Adds what `prop-dict` prints of `op`, given the names that it leaves out.
    pub fn reread_prop_dict(&mut self, cx: &Cx<'_>, op: Op, elided: &[&str]) -> Result<()> {
        self.add_all(cx, op.shown_inherent_attrs(cx.ir()?, elided))
    }

    fn add_all(&mut self, cx: &Cx<'_>, entries: impl Iterator<Item = NamedAttr>) -> Result<()> {
        let entries: smallvec::SmallVec<[NamedAttr; 8]> = entries.collect();
        if entries.is_empty() { Ok(()) } else { self.add_entries(cx.context(), &entries) }
    }

    /// Whether finishing the draft would give an op like `op`, with its very regions.
    pub(crate) fn is_same_as(&mut self, ir: &Ir<'_>, op: Op) -> bool {
        self.has_fields_of(ir, op)
            && self.successors.all().eq(op.successors(ir).iter().copied())
            && (0..self.regions.len()).all(|group| self.has_regions_of(ir, op, group))
    }

    /// Whether it has the operands, the types and the attributes of `op`. An absent attribute is
    /// the same as its default.
    pub(crate) fn has_fields_of(&mut self, ir: &Ir<'_>, op: Op) -> bool {
        let is_same = |(slot, &read): (usize, &Option<Attr>)| {
            read == op.slot(ir, slot)
                || read.or_else(|| op.slot_default(ir, slot)) == op.slot_or_default(ir, slot)
        };
        self.derive_attrs(ir.context()).is_ok()
            && self.discardable == op.discardable_attrs(ir)
            && self.slots.iter().enumerate().all(is_same)
            && self.result_types.all().eq(op.results(ir).iter().map(|result| result.ty(ir)))
            && self.has_values(ir, op.operands(ir))
    }

    fn has_values(&self, ir: &Ir<'_>, mut values: &[Value]) -> bool {
        let types = self.operand_types.iter().zip(&self.uniform_types);
        let has_all = self.operands.iter().zip(types).all(|(names, (types, uniform))| {
            let Some(group) = values.split_off(..names.items.len()) else { return false };
            let mut found = group.iter().map(|value| value.ty(ir));
            group.iter().zip(&names.items).all(|(&value, &name)| name == value.into())
                && match *uniform {
                    Some(ty) => found.all(|it| it == ty),
                    None => found.eq(types.items.iter().copied()),
                }
        });
        has_all && values.is_empty()
    }

    fn has_regions_of(&self, ir: &Ir<'_>, op: Op, group: usize) -> bool {
        let is_single = |info: &OpInfo| info.def.regions[group].arity == Arity::Single;
        let body = self.bodies.iter().find(|body| body.0 == group);
        match (body, &self.regions[group].items[..], op.region_group(ir, group)) {
            (Some((_, body)), _, &[region]) => body.matches(ir, region),
            (None, [], &[region]) if op.info(ir).is_some_and(is_single) => region.is_empty(ir),
            (body, read, regions) => body.is_none() && read == regions,
        }
    }
}
