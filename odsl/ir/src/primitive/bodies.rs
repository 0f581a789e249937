//! Describing ops, one at a time: for the contents of a region, or for a rule.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::conversions;
use crate::base::bail;
use crate::base::key::Key;
use crate::context::dialect::OpInfo;
use crate::hook::{Behavior, Cx};
use crate::ir::{
    Body, BodyPlan, BodySource, Contents, Draft, Form, Label, LabelSource, Operand, OperandSource,
    Sketch, Step, Term, TermSource,
};
use crate::{Attr, Block, Location, Op, OpKind, Region, Result, Type, Value};

/// Far more than anyone writes, but an op whose body holds that op would never end.
const MAX_OPEN_BODIES: usize = 128;

/// Starts a block that takes these types, and gives its arguments.
pub fn start_body<'c>(cx: &'c Cx<'_>, types: &[Type]) -> Result<&'c [Term]> {
    if cx.bodies().open.len() == MAX_OPEN_BODIES {
        return cx.meet_limit(format!("describes bodies more than {MAX_OPEN_BODIES} deep"));
    }
    let arguments = cx.bodies().start(types);
    terms(cx, arguments)
}

/// Ends the block that was started last.
pub fn finish_body(cx: &Cx<'_>) -> Result<Body> {
    let bodies = &mut *cx.bodies();
    let Some(plan) = bodies.open.pop() else { bail!("ends a body that it did not start") };
    bodies.finished.push(Arc::new(plan));
    Ok(Body(BodySource::Planned(bodies.finished.len() as u32 - 1)))
}

/// Adds an op that has only operands, attributes and results. What is absent is inferred.
pub fn add_op<'c>(
    cx: &'c Cx<'_>,
    name: &Key,
    operands: &[&[Term]],
    attrs: &[Option<Attr>],
    results: &[Option<&[Type]>],
) -> Result<&'c [Term]> {
    let mut sketch = new_sketch(cx, registered(cx, name)?, Form::Grouped);
    for (group, terms) in operands.iter().enumerate() {
        set_terms(cx, &mut sketch.draft, group, terms)?;
    }
    sketch.draft.slots[..attrs.len()].copy_from_slice(attrs);
    for (group, types) in (0..).zip(results) {
        types.inspect(|types| sketch.draft.set_result_types(group, types));
    }
    add_sketch(cx, sketch)
}

/// Adds an op of any name, with all its operands, attributes and result types.
pub fn add_named_op<'c>(
    cx: &'c Cx<'_>,
    name: &str,
    operands: &[Term],
    attrs: Attr,
    results: &[Type],
) -> Result<&'c [Term]> {
    let mut sketch = new_sketch(cx, OpKind::new(cx.context(), name)?, Form::Generic);
    set_terms(cx, &mut sketch.draft, 0, operands)?;
    sketch.draft.set_result_types(0, results);
    sketch
        .draft
        .add_attrs(cx.context(), attrs)
        .map_err(|error| error.prefixed(&format!("cannot build '{name}': ")))?;
    add_sketch(cx, sketch)
}

/// Adds an op of one result and at most one attribute, whose operands are taken as they are.
pub(super) fn add_plain(
    cx: &Cx<'_>,
    kind: OpKind,
    operands: &[Term],
    attr: Option<Attr>,
    result: Type,
) -> Result<Term> {
    let mut sketch = new_sketch(cx, kind, Form::Generic);
    put_terms(cx, &mut sketch.draft, 0, operands)?;
    sketch.draft.slots.iter_mut().take(1).for_each(|slot| *slot = attr);
    sketch.draft.set_result_type(0, result);
    Ok(add_sketch(cx, sketch)?[0])
}

/// Adds a copy of any op, with other operands and result types.
pub fn add_clone<'c>(
    cx: &'c Cx<'_>,
    op: Op,
    operands: &[Term],
    results: &[Type],
) -> Result<&'c [Term]> {
    let ir = cx.ir()?;
    let mut sketch = copied(cx, op, Form::Generic)?;
    set_terms(cx, &mut sketch.draft, 0, operands)?;
    sketch.draft.set_result_types(0, results);
    sketch.draft.set_successors(0, op.successors(ir));
    sketch.regions.push((0, existing(op.regions(ir))));
    add_sketch(cx, sketch)
}

/// Starts an op whose fields are then given one by one.
pub fn start_op(cx: &Cx<'_>, name: &Key) -> Result<()> {
    let sketch = new_sketch(cx, registered(cx, name)?, Form::Grouped);
    cx.bodies().sketches.push(sketch);
    Ok(())
}

/// The same, where a field that is not given is that of `op`.
pub fn start_copy(cx: &Cx<'_>, op: Op) -> Result<()> {
    let ir = cx.ir()?;
    let info = op.kind(ir).registered_info(cx.context())?;
    let mut sketch = copied(cx, op, Form::Grouped)?;
    let draft = &mut sketch.draft;
    for group in 0..info.def.operands.len() {
        draft.set_values(cx, group as i64, op.operand_group(ir, group))?;
        if info.row_slot(group).is_some() {
            draft.set_rows(group, &op.operand_rows(ir, group).collect::<Vec<_>>());
        }
    }
    for group in 0..info.def.results.len() {
        draft.result_types[group].set(op.result_group(ir, group).iter().map(|it| it.ty(ir)));
    }
    for group in 0..info.def.successors.len() {
        draft.set_successors(group as i64, op.successor_group(ir, group));
    }
    sketch.regions.extend(
        (0..info.def.regions.len()).map(|group| (group, existing(op.region_group(ir, group)))),
    );
    cx.bodies().sketches.push(sketch);
    Ok(())
}

/// Gives the op that was started last a group of operands.
pub fn give_operands(cx: &Cx<'_>, group: i64, terms: &[Term]) -> Result<()> {
    with_sketch(cx, |sketch| set_terms(cx, &mut sketch.draft, group as usize, terms))
}

/// The same for a list of lists.
pub fn give_rows(cx: &Cx<'_>, group: i64, rows: &[&[Term]]) -> Result<()> {
    with_sketch(cx, |sketch| {
        set_terms(cx, &mut sketch.draft, group as usize, &rows.concat())?;
        sketch.draft.set_rows(group as usize, rows);
        Ok(())
    })
}

/// The same for an attribute.
pub fn give_attr(cx: &Cx<'_>, slot: i64, value: Option<Attr>) -> Result<()> {
    with_sketch(cx, |sketch| {
        sketch.draft.set_attr(slot, value);
        Ok(())
    })
}

/// The same for the types of a group of results.
pub fn give_types(cx: &Cx<'_>, group: i64, types: &[Type]) -> Result<()> {
    with_sketch(cx, |sketch| {
        sketch.draft.set_result_types(group, types);
        Ok(())
    })
}

/// The same for a group of regions. A single region that is given none is empty.
pub fn give_regions(cx: &Cx<'_>, group: i64, bodies: &[Body]) -> Result<()> {
    with_sketch(cx, |sketch| {
        sketch
            .regions
            .push((group as usize, bodies.iter().map(|&it| cx.bodies().contents(it)).collect()));
        Ok(())
    })
}

/// The same for a group of successors.
pub fn give_successors(cx: &Cx<'_>, group: i64, labels: &[Label]) -> Result<()> {
    let root = cx.bodies().change.as_ref().map(|change| change.root);
    let stand_in = root.and_then(|root| root.parent_block(cx.any_ir()?));
    let block = |label: &Label| match label.0 {
        LabelSource::Existing(block) => Some(block),
        LabelSource::Planned(_) => stand_in,
    };
    let blocks: SmallVec<[Block; 2]> = labels.iter().filter_map(block).collect();
    with_sketch(cx, |sketch| {
        sketch.draft.set_successors(group, &blocks);
        sketch.labels.push((group as usize, labels.to_vec()));
        Ok(())
    })
}

/// Adds the op that was started last, and gives its results.
pub fn finish_op<'c>(cx: &'c Cx<'_>) -> Result<&'c [Term]> {
    let sketch = cx.bodies().sketches.pop().expect("a plan starts each op that it finishes");
    add_sketch(cx, sketch)
}

/// Gives the op that was added last the discardable attributes of `op`.
pub fn copy_attributes(cx: &Cx<'_>, op: Op) -> Result<()> {
    give_discardable(cx, op.discardable_attrs(cx.ir_for_fields()?))
}

/// The same for these entries, in place of any that it had.
pub fn set_attributes(cx: &Cx<'_>, entries: &[(&str, Attr)]) -> Result<()> {
    give_discardable(cx, super::attrs::dictionary_attr(cx, entries)?)
}

/// An entry that names a field which the op was not given fills that field, as it would when read.
fn give_discardable(cx: &Cx<'_>, given: Attr) -> Result<()> {
    let (ctx, bodies) = (cx.context(), &mut *cx.bodies());
    let Some(Step::Op(last)) = bodies.open.last_mut().and_then(|plan| plan.steps.last_mut()) else {
        bail!("gives attributes, but has not just built an op");
    };
    let (all, mut rest) = (given.as_dictionary(ctx).unwrap_or_default(), SmallVec::<[_; 4]>::new());
    for &entry in all {
        let fits = |info: &OpInfo| {
            info.slot_named(entry.name)
                .filter(|&slot| info.slots[slot].check(ctx, entry.value).is_ok())
        };
        match last.kind.info(ctx).and_then(fits).filter(|&slot| last.slots[slot].is_none()) {
            Some(slot) => last.slots[slot] = Some(entry.value),
            None => rest.push(entry),
        }
    }
    last.discardable = if rest.len() == all.len() { given } else { Attr::dictionary(ctx, &rest)? };
    Ok(())
}

/// An existing value, for described ops to use.
#[inline]
pub fn term_of(value: Value) -> Term {
    value.into()
}

/// The same for a list.
pub fn terms_of<'c>(cx: &'c Cx<'_>, values: &[Value]) -> Result<&'c [Term]> {
    cx.collect(values.iter().map(|&value| value.into()))
}

/// The value that a term is, if it exists already.
pub fn as_value(term: Term) -> Option<Value> {
    if let TermSource::Existing(value) = term.0 { Some(value) } else { None }
}

/// What an existing region holds, for a described op to hold.
pub fn body_of(region: Region) -> Body {
    Body(BodySource::Existing(region))
}

/// The type of a term whose block is still open.
pub fn term_type(cx: &Cx<'_>, term: Term) -> Result<Type> {
    let ty = match term.0 {
        TermSource::Existing(value) => Some(value.ty(cx.ir_for_fields()?)),
        TermSource::Planned(number) => cx.bodies().planned_type(number as usize),
        TermSource::Constant(index) => {
            cx.bodies().change.as_ref().map(|it| it.constants[index as usize].ty)
        }
    };
    ty.ok_or_else(|| cx.error("uses a value outside the body that defines it"))
}

/// Whether a region holds just what a body describes, whatever its locations.
pub fn holds(cx: &Cx<'_>, region: Region, body: Body) -> Result<bool> {
    Ok(body_plan(cx, body)?.matches(cx.ir()?, region))
}

pub(super) fn body_plan(cx: &Cx<'_>, body: Body) -> Result<Arc<BodyPlan>> {
    match cx.bodies().contents(body) {
        Contents::Planned(plan) => Ok(plan),
        _ => bail!("takes the region of another op, which only a rule can do"),
    }
}

pub(super) fn terms<'c>(cx: &'c Cx<'_>, numbers: Range<usize>) -> Result<&'c [Term]> {
    cx.collect(numbers.map(|number| Term(TermSource::Planned(number as u32))))
}

pub(super) fn registered(cx: &Cx<'_>, name: &Key) -> Result<OpKind> {
    match OpKind::by_key(cx.context(), name) {
        Some(kind) => Ok(kind),
        None => bail!("builds the op '{}', which is not registered", name.text()),
    }
}

fn existing(regions: &[Region]) -> Vec<Contents> {
    regions.iter().copied().map(Contents::Existing).collect()
}

fn set_terms(cx: &Cx<'_>, draft: &mut Draft, group: usize, terms: &[Term]) -> Result<()> {
    if cx.bodies().change.is_none() || !conversions::takes_converted(cx, draft.kind()) {
        return put_terms(cx, draft, group, terms);
    }
    let mut converted = SmallVec::<[Term; 4]>::new();
    for &term in terms {
        converted.push(conversions::operand(cx, term)?);
    }
    put_terms(cx, draft, group, &converted)
}

fn put_terms(cx: &Cx<'_>, draft: &mut Draft, group: usize, terms: &[Term]) -> Result<()> {
    draft.operand_types[group].set([]);
    for &term in terms {
        draft.operand_types[group].items.push(term_type(cx, term)?);
    }
    // Inference may look at the values that exist.
    let operand = |&term| as_value(term).map_or(Operand(OperandSource::Term(term)), Operand::from);
    draft.operands[group].set(terms.iter().map(operand));
    draft.set_rows(group, &[terms]);
    Ok(())
}

fn new_sketch(cx: &Cx<'_>, kind: OpKind, form: Form) -> Sketch {
    let (ctx, location) = (cx.context(), Location::UNKNOWN);
    let spare = cx.bodies().spare_draft.take();
    let mut draft = spare.unwrap_or_else(|| Box::new(Draft::new(ctx, kind, location, form)));
    draft.reset(ctx, kind, location, form);
    Sketch { draft, regions: Vec::new(), labels: Vec::new(), is_copy: false }
}

/// A sketch with the attributes of `op`.
fn copied(cx: &Cx<'_>, op: Op, form: Form) -> Result<Sketch> {
    let ir = cx.ir()?;
    let mut sketch = new_sketch(cx, op.kind(ir), form);
    sketch.draft.slots.copy_from_slice(op.slots(ir));
    sketch.draft.discardable = op.discardable_attrs(ir);
    Ok(Sketch { is_copy: true, ..sketch })
}

/// The sketch is taken out meanwhile, since `change` looks at the other descriptions.
fn with_sketch(cx: &Cx<'_>, change: impl FnOnce(&mut Sketch) -> Result<()>) -> Result<()> {
    let mut sketch = cx.bodies().sketches.pop().expect("a plan starts each op that it fills in");
    change(&mut sketch).map(|()| cx.bodies().sketches.push(sketch))
}

fn add_sketch<'c>(cx: &'c Cx<'_>, mut sketch: Sketch) -> Result<&'c [Term]> {
    let (ctx, kind) = (cx.context(), sketch.draft.kind());
    let complete = Behavior::of(ctx, kind)
        .complete
        .filter(|_| !sketch.is_copy && sketch.draft.layout.is_some());
    // A region that was given needs no default, which may not even exist for these operands.
    for &(group, _) in sketch.regions.iter().filter(|_| complete.is_some()) {
        sketch.draft.bodies.push((group, Arc::new(BodyPlan::new(0, &[]))));
    }
    let completed = complete.map_or(Ok(()), |hook| hook(cx, &mut sketch.draft));
    completed
        .and_then(|()| sketch.draft.derive_attrs(ctx))
        .map_err(|error| error.prefixed(&format!("cannot build '{}': ", kind.name(ctx))))?;
    let bodies = &mut *cx.bodies();
    let Some(plan) = bodies.open.last_mut() else { bail!("builds an op outside a body") };
    let results = plan.add_op(ctx, &sketch);
    bodies.spare_draft = Some(sketch.draft);
    terms(cx, results)
}
