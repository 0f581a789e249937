//! Inlining, by the prelude's `CallLike`, `CallTarget` and `ReturnLike`.
//!
//! Callees are finished before their callers, so a body is simplified once however often it is
//! copied. That alone would copy the end of a chain of calls into each of its links. So functions
//! with one use go into their callers first, from the outside in.

mod call;
mod copy;
mod graph;

use self::call::{Call, body_of, is_function};
use self::graph::CallGraph;
use super::references::References;
use super::symbol_dce::{erase_all, is_discardable, unreferenced};
use crate::base::intern::{FastMap, FastSet};
use crate::base::key::Key;
use crate::context::dialect::Traits;
use crate::{Ir, MAX_NESTING, Op, Region, Result, SymbolTables};

/// Functions that each call the next twice would grow without bound. So one run copies at most
/// this many ops, and [`COPIES_PER_OP`] more for each that there was.
const COPIES: usize = 1 << 20;
const COPIES_PER_OP: usize = 64;

/// How deep inlining may nest regions. The rest is left to types and attributes.
const MAX_DEPTH: usize = MAX_NESTING as usize / 2;

/// How to inline.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    /// Whether each function is canonicalized before calls are inlined into it, and after.
    pub(crate) simplifies: bool,
    /// How often a function is searched for calls. Simplifying it may reveal new ones.
    pub(crate) rounds: usize,
}

/// Inlines the calls between the functions in `root`. It erases the hidden functions that had no
/// use, or have none left.
pub(crate) fn inline_calls(ir: &mut Ir<'_>, root: Op, settings: Settings) -> Result<()> {
    let mut tables = SymbolTables::new();
    let CallGraph { callees_first, recursive } = CallGraph::of(ir, root, &mut tables)?;
    let (unused, used_once) = rarely_used(ir, root, &mut tables);
    let budget = COPIES + COPIES_PER_OP * root.walk(ir).count();
    let candidates = callees_first.iter().copied().filter(|it| !recursive.contains(it)).collect();
    let mut inliner = Inliner { tables, candidates, budget, ..Inliner::default() };

    let mut unfinished = Vec::new();
    for &function in callees_first.iter().rev() {
        if !unused.contains(&function) && !inliner.inlined.contains(&function) {
            if settings.rounds > 0 {
                inliner.absorb(ir, function, &used_once)?;
            }
            unfinished.push(function);
        }
    }
    for function in unfinished.into_iter().rev() {
        // Simplifying a function may erase one that is nested in it.
        if !function.is_erased(ir) {
            inliner.finish(ir, function, settings)?;
        }
    }

    let is_spent = |op: &Op| inliner.inlined.contains(op) && is_discardable(ir, root, *op);
    let spent = unreferenced(ir, root, root.walk(ir).filter(is_spent).collect());
    erase_all(
        ir,
        spent.into_iter().chain(callees_first.into_iter().filter(|it| unused.contains(it))),
    )
}

/// The discardable functions that nothing refers to, and those that one op does.
fn rarely_used(ir: &Ir<'_>, root: Op, tables: &mut SymbolTables) -> (FastSet<Op>, FastSet<Op>) {
    let (mut references, mut counts) = (References::default(), FastMap::<Op, usize>::default());
    for target in root.walk(ir).flat_map(|op| references.targets(ir, tables, op)) {
        *counts.entry(target).or_default() += 1;
    }
    let hidden = root.walk(ir).filter(|&op| is_function(ir, op) && is_discardable(ir, root, op));
    hidden
        .filter(|op| counts.get(op).is_none_or(|&it| it == 1))
        .partition(|op| !counts.contains_key(op))
}

#[derive(Default)]
struct Inliner {
    tables: SymbolTables,
    references: References,
    /// The functions that may be inlined: those in the root that are not recursive.
    candidates: FastSet<Op>,
    /// Absent for a body that must stay where it is.
    bodies: FastMap<Op, Option<Body>>,
    inlined: FastSet<Op>,
    /// How many more ops may be copied.
    budget: usize,
}

impl Inliner {
    /// Inlines the functions among `used_once` that are called directly in the body of `function`,
    /// or come to be.
    fn absorb(&mut self, ir: &mut Ir<'_>, function: Op, used_once: &FastSet<Op>) -> Result<()> {
        let ops = function.regions(ir).iter().flat_map(|region| region.ops(ir));
        let mut calls: Vec<Call> = ops.filter_map(|op| Call::of(ir, op)).collect();
        while let Some(call) = calls.pop() {
            let callee = call.callee(ir, &mut self.tables)?;
            if let Some(callee) = callee.filter(|it| used_once.contains(it)) {
                calls.extend(self.inline(ir, call, callee)?.unwrap_or_default());
            }
        }
        self.bodies.remove(&function);
        Ok(())
    }

    fn finish(&mut self, ir: &mut Ir<'_>, function: Op, settings: Settings) -> Result<()> {
        for round in 0..=settings.rounds {
            if settings.simplifies {
                ir.canonicalize(function)?;
            }
            if round == settings.rounds || !self.inline_all(ir, function)? {
                break;
            }
        }
        self.bodies.remove(&function);
        Ok(())
    }

    /// Inlines the calls that `function` has now, and says whether there were any to inline.
    fn inline_all(&mut self, ir: &mut Ir<'_>, function: Op) -> Result<bool> {
        let mut has_changed = false;
        // From the last, so that splitting a block at each call moves an op only once.
        for call in Call::all_in(ir, function).into_iter().rev() {
            if let Some(callee) = call.callee(ir, &mut self.tables)?.filter(|&it| it != function) {
                has_changed |= self.inline(ir, call, callee)?.is_some();
            }
        }
        Ok(has_changed)
    }

    /// Inlines one call if it can, and gives the calls that stand directly in its place.
    fn inline(&mut self, ir: &mut Ir<'_>, call: Call, callee: Op) -> Result<Option<Vec<Call>>> {
        if !self.candidates.contains(&callee) {
            return Ok(None);
        }
        let Self { tables, references, .. } = self;
        let describe = || Body::of(ir, callee, |op| !references.targets(ir, tables, op).is_empty());
        let body = *self.bodies.entry(callee).or_insert_with(describe);
        let (Some(body), Some(region)) = (body, call.0.parent_region(ir)) else { return Ok(None) };
        if body.size > self.budget
            || !body.can_replace(ir, call.0, callee)
            || !call.can_inline(ir, callee)?
        {
            return Ok(None);
        }
        self.budget -= body.size;
        let calls = copy::replace_call(ir, call, region, body.region)?;
        self.inlined.extend(calls.is_some().then_some(callee));
        Ok(calls)
    }
}

/// What decides where the body of a function can go.
#[derive(Clone, Copy)]
struct Body {
    region: Region,
    /// The number of its ops.
    size: usize,
    /// How many levels of regions its ops hold.
    depth: usize,
    refers_to_symbols: bool,
}

impl Body {
    /// Absent if an op in the body may mean something else elsewhere.
    fn of(ir: &Ir<'_>, function: Op, mut refers: impl FnMut(Op) -> bool) -> Option<Self> {
        static TIED: Key = Key::new("TiedToFunction");
        let region = body_of(ir, function)?;
        if function.is(ir, Traits::GRAPH_REGIONS)
            || region.blocks(ir).any(|block| block.terminator(ir).is_none())
            || region.ops(ir).any(|op| op.is(ir, Traits::DEPENDS_ON_PARENT))
        {
            return None;
        }
        let mut body = Self { region, size: 0, depth: 0, refers_to_symbols: false };
        let mut pending = vec![(region, 0)];
        while let Some((region, depth)) = pending.pop() {
            body.depth = body.depth.max(depth);
            for op in region.ops(ir) {
                let returns_early = || {
                    copy::is_return(ir, op)
                        && op.parent_op(ir).is_some_and(|it| !is_function(ir, it))
                };
                if !op.kind(ir).is_registered() || op.lists(ir, &TIED) || returns_early() {
                    return None;
                }
                body.size += 1;
                body.refers_to_symbols = body.refers_to_symbols || refers(op);
                pending.extend(op.regions(ir).iter().map(|&inner| (inner, depth + 1)));
            }
        }
        Some(body)
    }

    fn can_replace(self, ir: &Ir<'_>, call: Op, callee: Op) -> bool {
        static HOLDS_BRANCHES: Key = Key::new("HoldsBranches");
        let Some(holder) = call.parent_op(ir).filter(|op| op.kind(ir).is_registered()) else {
            return false;
        };
        let takes_blocks = holder.lists(ir, &HOLDS_BRANCHES)
            && !holder.is(ir, Traits::SINGLE_BLOCK)
            && !holder.is(ir, Traits::GRAPH_REGIONS);
        let sees_same_symbols = || call.nearest_symbol_table(ir) == callee.nearest_symbol_table(ir);
        !call.is(ir, Traits::TERMINATOR)
            && call.regions(ir).is_empty()
            && (takes_blocks || copy::is_straight(ir, self.region))
            && (self.depth == 0 || call.ancestors(ir).count() + self.depth <= MAX_DEPTH)
            && (!self.refers_to_symbols || sees_same_symbols())
    }
}
