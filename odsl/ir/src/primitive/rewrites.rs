//! What rules call: to be tried, and to describe their edits. No IR changes until a rule has ended.

use smallvec::SmallVec;

use super::bodies::{as_value, registered, term_type, terms};
use super::{constants, show};
use crate::base::bail;
use crate::base::key::Key;
use crate::base::wording::counted;
use crate::hook::{Cx, Proposal};
use crate::ir::{Change, Step, Term, TermSource};
use crate::{Attr, Block, Ir, Op, Region, Result, Type, Use, Value};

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
    {
        let bodies = &mut *cx.bodies();
        bodies.clear();
        bodies.start(&[]);
        bodies.change = Some(Change::new(op));
    }
    let reason = match rule().and_then(|applies| {
        if applies { propose(cx, label) } else { Ok(Some("its condition does not hold")) }
    }) {
        Ok(None) => return Ok(true),
        Err(error) if error.needs_rust() => return Err(error),
        Ok(Some(reason)) => Ok(reason),
        Err(error) => Err(error),
    };
    // It may have failed by running out of steps.
    cx.refill();
    if let Some(reasons) = &mut cx.search().reasons {
        reasons.push((label, reason.map_or_else(|error| format!("it {error}"), str::to_owned)));
    }
    Ok(false)
}

/// Hands over what was described, or says why not.
fn propose(cx: &Cx<'_>, label: &'static str) -> Result<Option<&'static str>> {
    let bodies = &mut *cx.bodies();
    let (plan, change) =
        bodies.open.pop().zip(bodies.change.take()).expect("the attempt started both");
    if change.is_idle(cx.ir()?, &plan) {
        return Ok(Some("it has nothing to change"));
    }
    if cx.search().only_folds && !(plan.steps.is_empty() && change.erased.is_empty()) {
        return Ok(Some("it is no fold"));
    }
    cx.search().found = Some(Proposal { label, plan, change });
    Ok(None)
}

/// Has `values` take the place of the results of the op that is rewritten.
pub fn replace_root(cx: &Cx<'_>, values: &[Term]) -> Result<()> {
    let (ir, root) = (cx.ir()?, with_change(cx, |change| change.root)?);
    let results = root.results(ir);
    if values.len() != results.len() {
        bail!("gives {} for {}", counted(values.len(), "value"), counted(results.len(), "result"));
    }
    for (&value, result) in values.iter().zip(results) {
        let (given, wanted) = (term_type(cx, value)?, result.ty(ir));
        if given != wanted {
            bail!(
                "{}",
                show::format(
                    cx,
                    &[&"gives a value of type ", &given, &" for one of type ", &wanted]
                )
            );
        }
        // In a graph, or where control never goes, an op may use its own result.
        let is_placeholder = results.len() > 1 && !result.is_used(ir);
        if !is_placeholder && as_value(value).and_then(|value| value.defining_op(ir)) == Some(root)
        {
            bail!("gives the op's own result");
        }
    }
    with_change(cx, |change| change.replacement = Some(values.into()))
}

/// The type that a constant has if nothing else says: that of a result of the op that is rewritten.
pub fn result_type(cx: &Cx<'_>, position: i64) -> Result<Type> {
    let (ir, root) = (cx.ir()?, with_change(cx, |change| change.root)?);
    match root.results(ir).get(position as usize) {
        Some(result) => Ok(result.ty(ir)),
        None => bail!("makes a constant with no type, and has no result to take it from"),
    }
}

/// A constant, in the first op of the dialects at hand that can hold it.
pub fn constant(cx: &Cx<'_>, value: Attr, ty: Type) -> Result<Term> {
    let root = with_change(cx, |change| change.root)?;
    let value = constants::spread(cx, value, ty)?;
    let Some(constant) = constants::holder(cx, root, value, ty)? else {
        bail!("{}", show::format(cx, &[&"has no op to hold the constant ", &value, &" as ", &ty]));
    };
    with_change(cx, |change| change.add_constant(constant))
}

/// The attribute of a term that is a constant.
pub fn term_constant(cx: &Cx<'_>, term: Term) -> Result<Option<Attr>> {
    match term.0 {
        TermSource::Existing(value) => super::ops::constant(cx, value),
        TermSource::Constant(index) => {
            with_change(cx, |change| change.constants[index as usize].value)
        }
        TermSource::Planned(_) => Ok(None),
    }
}

/// Puts the ops of a block here, but for its terminator, whose operands it gives.
pub fn inline<'c>(cx: &'c Cx<'_>, block: Block, arguments: &[Term]) -> Result<&'c [Term]> {
    let ir = cx.ir()?;
    check_arguments(cx, block, arguments)?;
    let given = block.terminator(ir).map_or(&[][..], |op| op.operands(ir));
    let type_of = |value: &Value| match value.defining_op(ir).is_none()
        && value.parent_block(ir) == Some(block)
    {
        true => term_type(
            cx,
            arguments[super::ops::argument_position(cx, *value)?.unwrap_or(0) as usize],
        ),
        false => Ok(value.ty(ir)),
    };
    let types: SmallVec<[Type; 4]> = given.iter().map(type_of).collect::<Result<_>>()?;
    add_step(cx, &types, |_| Step::Inline { block, arguments: arguments.to_vec() })
}

/// The same for a region of one block.
pub fn inline_region<'c>(cx: &'c Cx<'_>, region: Region, arguments: &[Term]) -> Result<&'c [Term]> {
    match region.only_block(cx.ir()?) {
        Some(block) => inline(cx, block, arguments),
        None => bail!("inlines a region that does not have just one block"),
    }
}

/// Puts the blocks of a region here, joined by `jump`s, and gives what the `exits` pass on.
pub fn splice<'c>(cx: &'c Cx<'_>, region: Region, exits: &[Op], jump: &Key) -> Result<&'c [Term]> {
    let (ir, jump) = (cx.ir()?, registered(cx, jump)?);
    let block_of = |op: &Op| {
        op.parent_block(ir)
            .filter(|it| it.parent_region(ir) == Some(region) && op.next(ir).is_none())
    };
    let Some(mut blocks) = exits.iter().map(block_of).collect::<Option<Vec<_>>>() else {
        bail!("takes an op for an exit that ends no block of the region");
    };
    if region.is_empty(ir) || !region.arguments(ir).is_empty() {
        bail!("splices a region that is empty or takes arguments");
    }
    blocks.sort_unstable();
    blocks.dedup();
    let root = with_change(cx, |change| change.root)?;
    let given = exits.first().map_or(root.results(ir), |exit| exit.operands(ir));
    add_step(cx, super::ops::types_of(cx, given)?, |results| Step::Splice {
        region,
        exits: blocks,
        jump,
        results,
    })
}

/// Puts all the ops of a block here. Only the op that is rewritten may branch to it.
pub fn absorb<'c>(cx: &'c Cx<'_>, block: Block, arguments: &[Term]) -> Result<&'c [Term]> {
    let (ir, root) = (cx.ir()?, with_change(cx, |change| change.root)?);
    check_arguments(cx, block, arguments)?;
    let is_its_own =
        |term: &Term| as_value(*term).is_some_and(|value| value.parent_block(ir) == Some(block));
    if block.users(ir).any(|user| user != root)
        || block.is_entry(ir)
        || root.parent_block(ir) == Some(block)
        || arguments.iter().any(is_its_own)
    {
        bail!("absorbs a block that can be reached in another way");
    }
    add_step(cx, &[], |_| Step::Absorb { block, arguments: arguments.to_vec() })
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
    with_change(cx, |change| change.erased.push(op))
}

/// Has the ops that follow built before `op`.
pub fn insert_before(cx: &Cx<'_>, op: Op) -> Result<()> {
    if op.parent_block(cx.ir()?).is_none() {
        bail!("builds before an op that is in no block");
    }
    add_step(cx, &[], |_| Step::InsertBefore(op)).map(drop)
}

pub(super) fn is_in(ir: &Ir<'_>, op: Op, region: Region) -> bool {
    op.parent_region(ir).is_some_and(|inner| region.contains(ir, inner))
}

fn redirect(cx: &Cx<'_>, uses: Vec<Use>, from: Value, to: Term) -> Result<()> {
    cx.spend(uses.len())?;
    if !uses.is_empty() && as_value(to) != Some(from) {
        term_type(cx, to)?;
        add_step(cx, &[], |_| Step::Redirect { uses, from, to })?;
        with_change(cx, |change| change.redirects = true)?;
    }
    Ok(())
}

fn check_arguments(cx: &Cx<'_>, block: Block, arguments: &[Term]) -> Result<()> {
    let count = block.arguments(cx.ir()?).len();
    if arguments.len() != count {
        bail!("gives {} to a block that takes {count}", counted(arguments.len(), "argument"));
    }
    arguments.iter().try_for_each(|&term| term_type(cx, term).map(drop))
}

fn add_step<'c>(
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

fn with_change<T>(cx: &Cx<'_>, edit: impl FnOnce(&mut Change) -> T) -> Result<T> {
    cx.bodies().change.as_mut().map(edit).ok_or_else(|| cx.error("does what only a rule can do"))
}
