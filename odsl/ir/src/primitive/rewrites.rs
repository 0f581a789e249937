//! What rules call: to be tried, and to describe their edits. No IR changes until a rule has ended.

use super::bodies::{add_plain, as_value, term_type, terms};
use super::conversions::{in_place_of, stands_for};
use super::{constants, show};
use crate::base::wording::counted;
use crate::base::{bail, few};
use crate::context::dialect::Traits;
use crate::hook::pass::convert_type;
use crate::hook::{Cx, Proposal};
use crate::ir::{Change, Step, Term, TermSource};
use crate::{Attr, Diagnostic, Ir, Op, OpKind, Region, Result, Type, Use, Value};

/// Tries a rule whose left side has matched `op`. If it fires, the search has its proposal.
pub fn attempt(
    cx: &Cx<'_>,
    label: &'static str,
    op: Op,
    rule: impl FnOnce() -> Result<bool>,
) -> Result<bool> {
    if cx.search().only.as_ref().is_some_and(|only| only != label) {
        return Ok(false);
    }
    cx.bodies().start_rule(op);
    let was_unheard = cx.is_unheard.replace(cx.search().reasons.is_none());
    let applies = rule();
    cx.is_unheard.set(was_unheard);
    let reason = match applies.and_then(|applies| {
        if applies { propose(cx, label) } else { Ok(Some("its condition does not hold")) }
    }) {
        Ok(None) => return Ok(true),
        Err(error) if error.needs_rust() => return Err(error),
        Ok(Some(reason)) => Ok(reason),
        Err(error) => Err(error),
    };
    // Canonical forms are optional, but what a pass leaves undone would be a silent loss.
    if cx.refill()
        && cx.search().pass.is_some()
        && let Err(error) = reason
    {
        return Err(error.prefixed(&format!("cannot be rewritten, since the rule {label} ")));
    }
    if let Some(reasons) = &mut cx.search().reasons {
        reasons.push((label, reason.map_or_else(as_clause, str::to_owned)));
    }
    Ok(false)
}

/// Most messages lack their subject, and those that quote a condition do not.
fn as_clause(error: Diagnostic) -> String {
    if error.message().starts_with('`') { error.to_string() } else { format!("it {error}") }
}

/// Hands over what was described, or says why not.
fn propose(cx: &Cx<'_>, label: &'static str) -> Result<Option<&'static str>> {
    let (ir, bodies) = (cx.ir_for_fields()?, &mut *cx.bodies());
    let (plan, change) =
        bodies.open.last().zip(bodies.change.as_ref()).expect("the attempt started both");
    if change.is_idle(ir, plan) {
        return Ok(Some("it has nothing to change"));
    }
    if !change.blocks.iter().all(|block| block.is_entered) {
        return Ok(Some("it makes a label that it never enters"));
    }
    if change.nests_in_itself(ir, plan) {
        return Ok(Some("it puts a region inside itself"));
    }
    if cx.search().only_folds && !(plan.steps.is_empty() && change.erased.is_empty()) {
        return Ok(Some("it is no fold"));
    }
    let described = bodies.open.pop().zip(bodies.change.take());
    cx.search().found = described.map(|(plan, change)| Proposal::new(label, plan, change));
    Ok(None)
}

/// Has `values` take the place of the results of the op that is rewritten.
pub fn replace_root(cx: &Cx<'_>, values: &[Term]) -> Result<()> {
    let (ir, root) = (cx.ir_for_fields()?, with_change(cx, |change| change.root)?);
    let results = root.results(ir);
    if values.len() != results.len() {
        bail!("gives {} for {}", counted(values.len(), "value"), counted(results.len(), "result"));
    }
    for (&value, result) in values.iter().zip(results) {
        let (given, wanted) = (term_type(cx, value)?, result.ty(ir));
        if !stands_for(cx, given, wanted)? {
            bail!(
                "{}",
                show::format(
                    cx,
                    &[&"gives a value of type ", &given, &" for one of type ", &wanted]
                )
            );
        }
        // In a graph, or where control never goes, an op may use its own result.
        if as_value(value).and_then(|value| value.defining_op(ir)) == Some(root)
            && (results.len() == 1 || result.is_used(cx.ir()?))
        {
            bail!("gives the op's own result");
        }
    }
    with_change(cx, |change| change.replacement = Some(few(values, |&term| term)))
}

/// The type that a constant has if nothing else says: that of a result of the op that is rewritten.
pub fn result_type(cx: &Cx<'_>, position: i64) -> Result<Type> {
    let (ir, root) = (cx.ir_for_fields()?, with_change(cx, |change| change.root)?);
    match root.results(ir).get(position as usize) {
        Some(result) => Ok(result.ty(ir)),
        None => bail!("makes a constant with no type, and has no result to take it from"),
    }
}

/// A constant, in the first op of the dialects at hand that can hold it.
pub fn constant(cx: &Cx<'_>, value: Attr, ty: Type) -> Result<Term> {
    let root = with_change(cx, |change| change.root)?;
    let value = constants::spread(cx, value, ty)?;
    let of_pass = cx.search().pass.as_ref().map(|it| it.chosen.def.constants);
    let held = match of_pass.unwrap_or_default() {
        [] => None,
        names => constants::first_holder(cx, names.iter().copied(), value, convert_type(cx, ty)?),
    };
    let Some(constant) =
        held.map_or_else(|| constants::holder(cx, root, value, ty), |it| Ok(Some(it)))?
    else {
        bail!("{}", show::format(cx, &[&"has no op to hold the constant ", &value, &" as ", &ty]));
    };
    // A pass may build inside an isolated op, which cannot use what stands before the root.
    match of_pass {
        Some(_) => add_plain(cx, constant.kind, &[], constant.value, constant.ty),
        None => with_change(cx, |change| change.add_constant(constant)),
    }
}

/// The attribute of a term that is a constant.
pub fn term_constant(cx: &Cx<'_>, term: Term) -> Result<Option<Attr>> {
    match term.0 {
        TermSource::Existing(value) => super::ops::constant(cx, value),
        TermSource::Constant(index) => {
            with_change(cx, |change| change.constants[index as usize].value)
        }
        TermSource::Planned(_) => {
            let is_constant = |kind: OpKind| {
                kind.info(cx.context())
                    .is_some_and(|it| it.traits.intersects(Traits::CONSTANT_LIKE))
            };
            let bodies = cx.bodies();
            Ok(bodies
                .planned_op(term)
                .filter(|op| is_constant(op.kind))
                .and_then(|op| *op.slots.first()?))
        }
    }
}

/// Changes all the uses that a value has now.
pub fn replace(cx: &Cx<'_>, old: Value, new: Term) -> Result<()> {
    redirect(cx, old.uses(cx.ir()?).collect(), old, new)
}

/// The same for those inside a region.
pub fn replace_in(cx: &Cx<'_>, region: Region, old: Value, new: Term) -> Result<()> {
    let ir = cx.ir()?;
    let inside = || region.ops(ir).flat_map(|op| op.walk(ir));
    // Either may be huge, so the shorter one is searched.
    let shorter = old.uses(ir).zip(inside()).count();
    let uses = match old.uses(ir).nth(shorter) {
        None => old.uses(ir).filter(|it| is_in(ir, it.user, region)).collect(),
        Some(_) => inside()
            .flat_map(|user| (0..user.operands(ir).len()).map(move |index| Use { user, index }))
            .filter(|it| it.user.operands(ir)[it.index] == old)
            .collect(),
    };
    redirect(cx, uses, old, new)
}

/// Changes one use.
pub fn set_operand(cx: &Cx<'_>, user: Op, position: i64, new: Term) -> Result<()> {
    let index = position as usize;
    match user.operands(cx.ir()?).get(index) {
        Some(&old) => redirect(cx, vec![Use { user, index }], old, new),
        None => bail!("sets the operand {position} of an op that has none there"),
    }
}

/// Erases an op when the rule ends.
pub fn erase(cx: &Cx<'_>, op: Op) -> Result<()> {
    let (ir, scope) = (cx.ir()?, cx.search().scope);
    let has_regions = !op.regions(ir).is_empty();
    if op.parent_block(ir).is_none() || has_regions && scope.is_some_and(|it| op.contains(ir, it)) {
        bail!("erases the op that the pass is working on");
    }
    with_change(cx, |change| change.erased.push(op))
}

/// Has the ops that follow built before `op`.
pub fn insert_before(cx: &Cx<'_>, op: Op) -> Result<()> {
    if op.parent_block(cx.ir()?).is_none() {
        bail!("builds before an op that is in no block");
    }
    add_step(cx, &[], |_| Step::InsertBefore(op)).map(drop)
}

/// Gives a warning at the op that is rewritten, if the rule fires.
pub fn warn(cx: &Cx<'_>, message: &str) -> Result<()> {
    report(cx, message, |op, ir, text| op.warning(ir, text))
}

/// The same for a remark.
pub fn remark(cx: &Cx<'_>, message: &str) -> Result<()> {
    report(cx, message, |op, ir, text| op.remark(ir, text))
}

fn report(cx: &Cx<'_>, message: &str, make: fn(Op, &Ir<'_>, &str) -> Diagnostic) -> Result<()> {
    let (ir, decoded) = (cx.ir()?, cx.error(message));
    with_change(cx, |change| change.reports.push(make(change.root, ir, decoded.message())))
}

pub(super) fn is_in(ir: &Ir<'_>, op: Op, region: Region) -> bool {
    op.parent_region(ir).is_some_and(|inner| region.contains(ir, inner))
}

fn redirect(cx: &Cx<'_>, uses: Vec<Use>, from: Value, to: Term) -> Result<()> {
    cx.spend(uses.len())?;
    if !uses.is_empty() && as_value(to) != Some(from) {
        let to = in_place_of(cx, to, from)?;
        add_step(cx, &[], |_| Step::Redirect { uses, from, to })?;
        with_change(cx, |change| change.redirects = true)?;
    }
    Ok(())
}

pub(super) fn add_step<'c>(
    cx: &'c Cx<'_>,
    results: &[Type],
    step: impl FnOnce(std::ops::Range<usize>) -> Step,
) -> Result<&'c [Term]> {
    with_change(cx, |_| ())?;
    let numbers = cx
        .bodies()
        .open
        .last_mut()
        .expect("a rule has a block open")
        .add(results.iter().copied(), step);
    terms(cx, numbers)
}

pub(super) fn with_change<T>(cx: &Cx<'_>, edit: impl FnOnce(&mut Change) -> T) -> Result<T> {
    cx.bodies().change.as_mut().map(edit).ok_or_else(|| cx.error("does what only a rule can do"))
}
