//! Notices rewriting that would never end.

use crate::base::intern::FastSet;
use crate::{Diagnostic, Ir, Op, Result};

/// An op may swallow the ops around it one by one, so each of those allows one more rewrite.
const SPARE_GENERATIONS: usize = 1000;
/// The first generation at which an op is suspected of hanging on a cycle of values.
const SUSPECT: u32 = 64;
const REMEMBERED_RULES: usize = 32;

/// Watches the generations of ops: how many rewrites in a row each descends from.
pub(in crate::rewrite) struct Lineage {
    scope: Op,
    /// How many generations may follow the spare ones. It is worked out when those are used up.
    limit: Option<usize>,
    /// The last rules that fired, in a ring.
    recent: [&'static str; REMEMBERED_RULES],
    fired: usize,
}

impl Lineage {
    pub(in crate::rewrite) fn new(scope: Op) -> Self {
        Self { scope, limit: None, recent: [""; REMEMBERED_RULES], fired: 0 }
    }

    /// That of the ops that `rule` makes of `op`, which is of `generation`. Absent if the op is to be left alone.
    pub(in crate::rewrite) fn next_generation(
        &mut self,
        ir: &Ir<'_>,
        op: Op,
        generation: u32,
        rule: &'static str,
    ) -> Result<Option<u32>> {
        // Sound rules can unroll such a cycle for ever. It is in a graph, or where control never goes.
        if generation >= SUSPECT
            && generation.is_power_of_two()
            && reaches_cycle(ir, op, 4 * generation as usize)
        {
            return Ok(None);
        }
        self.recent[self.fired % REMEMBERED_RULES] = rule;
        self.fired += 1;
        let size = || self.scope.walk(ir).map(|op| 1 + op.operands(ir).len()).sum();
        let beyond_spare = (generation as usize).checked_sub(SPARE_GENERATIONS);
        if beyond_spare.is_some_and(|beyond| beyond >= *self.limit.get_or_insert_with(size)) {
            return Err(self.endless(ir, op));
        }
        Ok(Some(generation + 1))
    }

    /// The error, with the rules that fired last.
    pub(in crate::rewrite) fn endless(&self, ir: &Ir<'_>, op: Op) -> Diagnostic {
        let mut rules = self.recent[..self.fired.min(REMEMBERED_RULES)].to_vec();
        rules.sort_unstable();
        rules.dedup();
        let blame = match rules[..] {
            [only] => format!("the rule {only} applies to what it makes"),
            _ => format!("these rules undo each other: {}", rules.join(", ")),
        };
        op.error(ir, format!("is rewritten without end, since {blame}"))
    }
}

/// Whether an op among the first `limit` that `start` depends on depends on itself.
fn reaches_cycle(ir: &Ir<'_>, start: Op, limit: usize) -> bool {
    let (mut path, mut on_path, mut seen) =
        (vec![(start, 0)], FastSet::from_iter([start]), FastSet::default());
    while let Some((op, next)) = path.pop().filter(|_| seen.len() < limit) {
        let Some(operand) = op.operands(ir).get(next) else {
            on_path.remove(&op);
            continue;
        };
        path.push((op, next + 1));
        match operand.defining_op(ir) {
            Some(source) if on_path.contains(&source) => return true,
            Some(source) if seen.insert(source) => {
                on_path.insert(source);
                path.push((source, 0));
            }
            _ => {}
        }
    }
    false
}
