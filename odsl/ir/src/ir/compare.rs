//! Whether a draft would become an op that exists.

use super::{Draft, Ir, Op, Value};
use crate::Attr;
use crate::context::dialect::{Arity, OpInfo};

impl Draft {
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
            && (self.discardable == op.discardable_attrs(ir)
                || self.discardable == op.uncached_attrs(ir))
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
