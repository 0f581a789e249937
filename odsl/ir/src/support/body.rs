//! Descriptions of a region's contents, such as the scalar body of a named `linalg` op.
//!
//! A hook describes a body without touching any IR. The same description then builds the region,
//! in a parser or a builder, and tells a printer whether the region can be left out.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::cx::Cx;
use crate::diagnostic::bail;
use crate::dialect::Arity;
use crate::ir::{Draft, Form, OpParts, Operand, OperandSource};
use crate::{Attr, Context, Ir, Location, OpKind, Region, Result, Type, Value};

/// A value of the body that is being described.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Term(u32);

/// A finished description. It lasts until the hook returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Body(u32);

/// One block. Its terms are its arguments, then the results of each op in turn.
#[derive(Debug)]
pub(crate) struct BodyPlan {
    term_types: SmallVec<[Type; 8]>,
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
pub(super) struct Bodies {
    /// Those that are unfinished, innermost last: the hook that completes an op may start another.
    open: Vec<BodyPlan>,
    finished: Vec<Arc<BodyPlan>>,
    spare_draft: Option<Box<Draft>>,
}

impl Bodies {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.open.clear();
        self.finished.clear();
    }
}

/// How deep the hooks that complete the ops of a body may describe bodies in turn.
const MAX_OPEN_BODIES: usize = 16;

impl Cx<'_> {
    /// Starts a body whose block takes these types, and returns its arguments.
    pub fn start_body(&self, types: &[Type]) -> Result<&[Term]> {
        let open = &mut self.bodies().open;
        if open.len() == MAX_OPEN_BODIES {
            bail!("describes bodies more than {MAX_OPEN_BODIES} deep");
        }
        open.push(BodyPlan { term_types: types.into(), argument_count: types.len(), ops: vec![] });
        self.terms(0..types.len())
    }

    /// Adds a registered op by groups and slots, inferring the result types that are absent.
    pub fn add_op(
        &self,
        name: &str,
        operands: &[&[Term]],
        attrs: &[Option<Attr>],
        results: &[Option<&[Type]>],
    ) -> Result<&[Term]> {
        let Some(kind) = OpKind::find(self.context(), name) else {
            bail!("builds the op '{name}', which is not registered");
        };
        self.add_draft(kind, Form::Grouped, |draft| {
            for (group, terms) in operands.iter().enumerate() {
                self.set_terms(draft, group, terms)?;
                draft.set_rows(group, &[terms]);
            }
            draft.slots[..attrs.len()].copy_from_slice(attrs);
            for (group, types) in (0..).zip(results) {
                types.inspect(|types| draft.set_result_types(group, types));
            }
            let complete = kind.def(self.context()).and_then(|def| def.complete);
            complete.map_or(Ok(()), |hook| hook(self, draft))
        })
    }

    /// Adds an op of any kind, as its generic form would give it.
    pub fn add_named_op(
        &self,
        name: &str,
        operands: &[Term],
        attrs: Attr,
        results: &[Type],
    ) -> Result<&[Term]> {
        self.add_draft(OpKind::new(self.context(), name)?, Form::Generic, |draft| {
            self.set_terms(draft, 0, operands)?;
            draft.set_result_types(0, results);
            draft.add_attrs(self.context(), attrs)
        })
    }

    /// Ends the body.
    pub fn finish_body(&self) -> Result<Body> {
        let bodies = &mut *self.bodies();
        let Some(plan) = bodies.open.pop() else { bail!("ends a body that it did not start") };
        bodies.finished.push(Arc::new(plan));
        Ok(Body(bodies.finished.len() as u32 - 1))
    }

    /// The type of a value of the body that is being described.
    pub fn term_type(&self, term: Term) -> Result<Type> {
        match self.bodies().open.last().and_then(|plan| plan.term_types.get(term.0 as usize)) {
            Some(&ty) => Ok(ty),
            None => bail!("uses a value outside the body that defines it"),
        }
    }

    /// Whether a region holds just what a body describes, whatever its locations.
    pub fn holds(&self, region: Region, body: Body) -> Result<bool> {
        Ok(self.body_plan(body).matches(self.ir()?, region))
    }

    pub(super) fn body_plan(&self, body: Body) -> Arc<BodyPlan> {
        Arc::clone(&self.bodies().finished[body.0 as usize])
    }

    fn terms(&self, range: Range<usize>) -> Result<&[Term]> {
        self.list_of(range.map(|index| Term(index as u32)))
    }

    fn set_terms(&self, draft: &mut Draft, group: usize, terms: &[Term]) -> Result<()> {
        let types: Result<SmallVec<[Type; 4]>> = terms.iter().map(|&t| self.term_type(t)).collect();
        draft.operand_types[group].set(types?);
        draft.operands[group].set(terms.iter().map(|&term| Operand(OperandSource::Term(term))));
        Ok(())
    }

    fn add_draft(
        &self,
        kind: OpKind,
        form: Form,
        fill: impl FnOnce(&mut Draft) -> Result<()>,
    ) -> Result<&[Term]> {
        let (ctx, location) = (self.context(), Location::UNKNOWN);
        let spare = self.bodies().spare_draft.take();
        let mut draft = spare.unwrap_or_else(|| Box::new(Draft::new(ctx, kind, location, form)));
        draft.reset(ctx, kind, location, form);
        fill(&mut draft)
            .and_then(|()| draft.derive_attrs(ctx))
            .map_err(|error| error.prefixed(&format!("cannot build '{}': ", kind.name(ctx))))?;
        if !draft.bodies.is_empty() {
            bail!("cannot build '{}' in a body, since it has a body of its own", kind.name(ctx));
        }
        let bodies = &mut *self.bodies();
        let Some(plan) = bodies.open.last_mut() else { bail!("builds an op outside a body") };
        let results = plan.add(&draft);
        bodies.spare_draft = Some(draft);
        self.terms(results)
    }
}

impl BodyPlan {
    /// Returns the terms of the op's results.
    fn add(&mut self, draft: &Draft) -> Range<usize> {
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

    pub(super) fn matches(&self, ir: &Ir<'_>, region: Region) -> bool {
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
