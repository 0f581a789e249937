//! Describing the contents of a region, an op at a time.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::base::bail;
use crate::base::key::Key;
use crate::hook::{Behavior, Cx};
use crate::ir::{Body, BodyPlan, Draft, Form, Operand, OperandSource, Term};
use crate::{Attr, Location, OpKind, Region, Result, Type};

/// How deep the hooks that complete the ops of a body may describe bodies in turn.
const MAX_OPEN_BODIES: usize = 16;

/// Starts a body whose block takes these types, and returns its arguments.
pub fn start_body<'c>(cx: &'c Cx<'_>, types: &[Type]) -> Result<&'c [Term]> {
    let open = &mut cx.bodies().open;
    if open.len() == MAX_OPEN_BODIES {
        bail!("describes bodies more than {MAX_OPEN_BODIES} deep");
    }
    open.push(BodyPlan::new(types));
    terms(cx, 0..types.len())
}

/// Adds a registered op by groups and slots, inferring the result types that are absent.
pub fn add_op<'c>(
    cx: &'c Cx<'_>,
    name: &Key,
    operands: &[&[Term]],
    attrs: &[Option<Attr>],
    results: &[Option<&[Type]>],
) -> Result<&'c [Term]> {
    let Some(kind) = OpKind::by_key(cx.context(), name) else {
        bail!("builds the op '{}', which is not registered", name.text());
    };
    add_draft(cx, kind, Form::Grouped, |draft| {
        for (group, terms) in operands.iter().enumerate() {
            set_terms(cx, draft, group, terms)?;
            draft.set_rows(group, &[terms]);
        }
        draft.slots[..attrs.len()].copy_from_slice(attrs);
        for (group, types) in (0..).zip(results) {
            types.inspect(|types| draft.set_result_types(group, types));
        }
        let complete = Behavior::of(cx.context(), kind).complete;
        complete.map_or(Ok(()), |hook| hook(cx, draft))
    })
}

/// Adds an op of any kind, as its generic form would give it.
pub fn add_named_op<'c>(
    cx: &'c Cx<'_>,
    name: &str,
    operands: &[Term],
    attrs: Attr,
    results: &[Type],
) -> Result<&'c [Term]> {
    add_draft(cx, OpKind::new(cx.context(), name)?, Form::Generic, |draft| {
        set_terms(cx, draft, 0, operands)?;
        draft.set_result_types(0, results);
        draft.add_attrs(cx.context(), attrs)
    })
}

/// Ends the body.
pub fn finish_body(cx: &Cx<'_>) -> Result<Body> {
    let bodies = &mut *cx.bodies();
    let Some(plan) = bodies.open.pop() else { bail!("ends a body that it did not start") };
    bodies.finished.push(Arc::new(plan));
    Ok(Body(bodies.finished.len() as u32 - 1))
}

/// The type of a value of the body that is being described.
pub fn term_type(cx: &Cx<'_>, term: Term) -> Result<Type> {
    match cx.bodies().open.last().and_then(|plan| plan.term_types.get(term.0 as usize)) {
        Some(&ty) => Ok(ty),
        None => bail!("uses a value outside the body that defines it"),
    }
}

/// Whether a region holds just what a body describes, whatever its locations.
pub fn holds(cx: &Cx<'_>, region: Region, body: Body) -> Result<bool> {
    Ok(body_plan(cx, body).matches(cx.ir()?, region))
}

pub(super) fn body_plan(cx: &Cx<'_>, body: Body) -> Arc<BodyPlan> {
    Arc::clone(&cx.bodies().finished[body.0 as usize])
}

fn terms<'c>(cx: &'c Cx<'_>, range: Range<usize>) -> Result<&'c [Term]> {
    cx.list_of(range.map(|index| Term(index as u32)))
}

fn set_terms(cx: &Cx<'_>, draft: &mut Draft, group: usize, terms: &[Term]) -> Result<()> {
    let types: Result<SmallVec<[Type; 4]>> = terms.iter().map(|&t| term_type(cx, t)).collect();
    draft.operand_types[group].set(types?);
    draft.operands[group].set(terms.iter().map(|&term| Operand(OperandSource::Term(term))));
    Ok(())
}

fn add_draft<'c>(
    cx: &'c Cx<'_>,
    kind: OpKind,
    form: Form,
    fill: impl FnOnce(&mut Draft) -> Result<()>,
) -> Result<&'c [Term]> {
    let (ctx, location) = (cx.context(), Location::UNKNOWN);
    let spare = cx.bodies().spare_draft.take();
    let mut draft = spare.unwrap_or_else(|| Box::new(Draft::new(ctx, kind, location, form)));
    draft.reset(ctx, kind, location, form);
    fill(&mut draft)
        .and_then(|()| draft.derive_attrs(ctx))
        .map_err(|error| error.prefixed(&format!("cannot build '{}': ", kind.name(ctx))))?;
    if !draft.bodies.is_empty() {
        bail!("cannot build '{}' in a body, since it has a body of its own", kind.name(ctx));
    }
    let bodies = &mut *cx.bodies();
    let Some(plan) = bodies.open.last_mut() else { bail!("builds an op outside a body") };
    let results = plan.add(&draft);
    bodies.spare_draft = Some(draft);
    terms(cx, results)
}
