//! Descriptions of a region's contents, such as the scalar body of a named `linalg` op.
//!
//! A hook describes a body without touching any IR. The same description then builds the region,
//! in a parser or a builder, and tells a printer whether the region can be left out.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{Draft, OpParts, OperandSource};
use crate::context::dialect::Arity;
use crate::{Attr, Context, Ir, Location, OpKind, Region, Type, Value};

/// A value of the body that is being described.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Term(pub(crate) u32);

/// A finished description. It lasts until the hook returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Body(pub(crate) u32);

/// One block. Its terms are its arguments, then the results of each op in turn.
#[derive(Debug)]
pub(crate) struct BodyPlan {
    pub(crate) term_types: SmallVec<[Type; 8]>,
    argument_count: usize,
    ops: Vec<PlannedOp>,
}

#[derive(Debug)]
struct PlannedOp {
    kind: OpKind,
    operands: SmallVec<[Term; 4]>,
    results: Range<usize>,
    slots: SmallVec<[Option<Attr>; 4]>,
    discardable: Attr,
}

/// The descriptions of one hook.
#[derive(Debug, Default)]
pub(crate) struct Bodies {
    /// Those that are unfinished, innermost last: the hook that completes an op may start another.
    pub(crate) open: Vec<BodyPlan>,
    pub(crate) finished: Vec<Arc<BodyPlan>>,
    pub(crate) spare_draft: Option<Box<Draft>>,
}

impl Bodies {
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.open.clear();
        self.finished.clear();
    }
}

impl BodyPlan {
    /// A block that takes these types, and has no ops yet.
    pub(crate) fn new(arguments: &[Type]) -> Self {
        Self { term_types: arguments.into(), argument_count: arguments.len(), ops: Vec::new() }
    }

    /// Returns the terms of the op's results.
    pub(crate) fn add(&mut self, draft: &Draft) -> Range<usize> {
        let first = self.term_types.len();
        self.term_types.extend(draft.result_types.all());
        let operands = draft.operands.all().filter_map(|operand| match operand.0 {
            OperandSource::Term(term) => Some(term),
            _ => None,
        });
        self.ops.push(PlannedOp {
            kind: draft.kind,
            operands: operands.collect(),
            results: first..self.term_types.len(),
            slots: draft.slots[..].into(),
            discardable: draft.discardable,
        });
        first..self.term_types.len()
    }

    /// Creates the region, with everything in it at `location`.
    pub(crate) fn build(&self, ir: &mut Ir<'_>, location: Location) -> Region {
        let region = ir.create_region();
        let block = ir.append_block(region);
        let arguments = &self.term_types[..self.argument_count];
        let mut values: SmallVec<[Value; 16]> =
            arguments.iter().map(|&ty| ir.add_argument(block, ty, location)).collect();
        for planned in &self.ops {
            let regions: SmallVec<[_; 1]> =
                (0..planned.region_count(ir.context())).map(|_| ir.create_region()).collect();
            let op = ir.create_op(&OpParts {
                kind: planned.kind,
                location,
                operands: &planned.operands(&values),
                result_types: &self.term_types[planned.results.clone()],
                slots: &planned.slots,
                discardable: planned.discardable,
                regions: &regions,
                successors: &[],
            });
            ir.link_op(op, block, None);
            values.extend_from_slice(op.results(ir));
        }
        region
    }

    pub(crate) fn matches(&self, ir: &Ir<'_>, region: Region) -> bool {
        let Some(block) = region.only_block(ir) else { return false };
        let mut values = SmallVec::<[Value; 16]>::from_slice(block.arguments(ir));
        let mut ops = block.ops(ir);
        for planned in &self.ops {
            let Some(op) = ops.next() else { return false };
            let is_same = values.len() == planned.results.start
                && op.kind(ir) == planned.kind
                && *op.operands(ir) == *planned.operands(&values)
                && *op.slots(ir) == *planned.slots
                && op.discardable_attrs(ir) == planned.discardable
                && op.successors(ir).is_empty()
                && op.regions(ir).len() == planned.region_count(ir.context())
                && op.regions(ir).iter().all(|region| region.is_empty(ir));
            if !is_same {
                return false;
            }
            values.extend_from_slice(op.results(ir));
        }
        ops.next().is_none()
            && values.iter().map(|value| value.ty(ir)).eq(self.term_types.iter().copied())
    }
}

impl PlannedOp {
    fn operands(&self, values: &[Value]) -> SmallVec<[Value; 4]> {
        self.operands.iter().map(|term| values[term.0 as usize]).collect()
    }

    /// The regions that the op cannot do without. They stay empty.
    fn region_count(&self, ctx: &Context) -> usize {
        let fields = self.kind.def(ctx).map_or(&[][..], |def| def.regions);
        fields.iter().filter(|field| field.arity == Arity::Single).count()
    }
}
