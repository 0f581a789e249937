//! Canonicalization: meanings and rules to a fixed point, with the clean-ups between them.

mod agenda;
mod pool;
mod regions;

use std::ops::ControlFlow;

use smallvec::SmallVec;

use self::agenda::{Agenda, Job};
use self::pool::Pool;
use super::apply::{Lineage, Rules, Settings, commit, fold};
use crate::base::intern::FastMap;
use crate::base::stack;
use crate::context::dialect::Traits;
use crate::ir::parallel;
use crate::ir::spread::spread;
use crate::{Builder, InsertPoint, Ir, Op, Result, Value};

/// Nearly always the second sweep finds nothing. Only rules that look far need more.
const MAX_SWEEPS: usize = 1000;

impl Ir<'_> {
    /// Folds the ops inside `root` and applies the rules of their dialects, until none fires.
    /// Constants are hoisted and merged, and what is dead or unreachable is erased.
    ///
    /// # Errors
    /// If a rule builds an op that does not verify, or rules undo each other. The IR is then left as it was at that point.
    pub fn canonicalize(&mut self, root: Op) -> Result<()> {
        canonicalize(self, root, Settings::default())
    }
}

impl Builder<'_, '_> {
    /// Folds an op that was just built, and gives the values that stand for its results.
    ///
    /// If its meaning or a rule turns it into constants and values that exist, it is erased.
    ///
    /// # Errors
    /// If the op does not verify.
    pub fn fold(&mut self, op: impl Into<Op>) -> Result<Vec<Value>> {
        let (op, ir) = (op.into(), self.ir());
        op.verify_alone(ir)?;
        let mut rules = Rules::new(ir.context(), &Settings::default());
        rules.leftovers.search().only_folds = true;
        let Some(proposal) = op.parent_block(ir).map_or(Ok(None), |_| rules.propose(ir, op))?
        else {
            return Ok(op.results(ir).to_vec());
        };
        // The builder's place may be told by the op that goes.
        let gap =
            op.next(ir).map(InsertPoint::Before).or(op.parent_block(ir).map(InsertPoint::End));
        let values = commit(self.ir_mut(), &proposal)?;
        if self.point().is_some_and(|point| point.is_erased(self.ir())) {
            self.set_point(gap);
        }
        Ok(values.into_vec())
    }
}

/// The same driver serves a declared pass that is a mere set of rules.
pub(crate) fn canonicalize(ir: &mut Ir<'_>, root: Op, mut settings: Settings<'_>) -> Result<()> {
    let mut rules = Rules::new(ir.context(), &settings);
    let settled = match settings.observer {
        None if parallel::is_worthwhile(ir) => settle_on_threads(ir, root, &mut rules, &settings)?,
        _ => 0,
    };
    run(ir, root, &mut rules, &mut settings, settled)
}

/// Settles some of the first isolated ops in `root`, and says how many.
fn settle_on_threads<'ctx>(
    ir: &mut Ir<'ctx>,
    root: Op,
    rules: &mut Rules<'ctx>,
    settings: &Settings<'_>,
) -> Result<usize> {
    let units = ops_inside(ir, root).into_iter().filter(|op| op.is_unit(ir));
    let units: Vec<_> = units.take_while(|unit| unit.parent_op(ir) == Some(root)).collect();
    let Settings { ref pass, keeps_regions, is_bottom_up, only, .. } = *settings;
    let settings = || Settings {
        pass: pass.clone(),
        keeps_regions,
        is_bottom_up,
        only,
        ..Settings::default()
    };
    let start = || {
        let (mut spare, mut settings) = (None, settings());
        move |ir: &mut Ir<'ctx>, unit| {
            // They are lost if the try is unwound.
            let mut rules = spare.take().unwrap_or_else(|| Rules::new(ir.context(), &settings));
            let outcome = run(ir, unit, &mut rules, &mut settings, 0);
            spare = Some(rules);
            outcome.is_ok()
        }
    };
    let mut outcome = Ok(());
    let settled = spread(ir, root, &units, start, |ir, unit| {
        outcome = run(ir, unit, rules, &mut settings(), 0);
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    outcome.map(|()| settled)
}

/// Leaves out the first `settled` isolated ops.
fn run<'ctx>(
    ir: &mut Ir<'ctx>,
    root: Op,
    rules: &mut Rules<'ctx>,
    settings: &mut Settings<'_>,
    settled: usize,
) -> Result<()> {
    Agenda::install(ir);
    rules.leftovers.forget_dominance();
    rules.leftovers.forget_symbols();
    let (pool, lineage, generations) = (Pool::new(root), Lineage::new(root), FastMap::default());
    let outcome = Run { ir, rules, pool, settings, lineage, generations }.settle(root, settled);
    Agenda::remove(ir);
    outcome
}

struct Run<'a, 'ctx, 's> {
    ir: &'a mut Ir<'ctx>,
    rules: &'a mut Rules<'ctx>,
    pool: Pool,
    settings: &'a mut Settings<'s>,
    lineage: Lineage,
    /// Those of the ops that rules have made or changed.
    generations: FastMap<Op, u32>,
}

impl Run<'_, '_, '_> {
    /// An isolated op is settled by itself, so one that needs many sweeps costs the others none.
    fn settle(&mut self, scope: Op, settled: usize) -> Result<()> {
        let mut ops = ops_inside(self.ir, scope);
        let units: Vec<_> = ops.iter().copied().filter(|op| op.is_unit(self.ir)).collect();
        for &unit in units.iter().skip(settled) {
            if !unit.is_erased(self.ir) {
                stack::ensure(|| self.settle(unit, 0))?;
            }
        }
        if !units.is_empty() {
            ops = ops_inside(self.ir, scope);
        }
        self.rules.leftovers.search().scope = Some(scope);
        self.lineage = Lineage::new(scope);
        self.generations = FastMap::default();
        self.pool.clear();
        for _ in 0..MAX_SWEEPS {
            if !self.sweep(scope, ops)? {
                return Ok(());
            }
            ops = ops_inside(self.ir, scope);
        }
        Err(self.lineage.endless(self.ir, scope))
    }

    /// Visits `ops`, which are all those of the scope, and says whether anything changed.
    fn sweep(&mut self, scope: Op, mut ops: Vec<Op>) -> Result<bool> {
        let before = agenda(self.ir).edits;
        let has_cycles =
            ops.iter().chain([&scope]).any(|&op| regions::may_have_cycles(self.ir, op));
        if has_cycles {
            regions::erase_unreachable(self.ir, scope, &ops)?;
        }
        for &op in &ops {
            if !op.is_erased(self.ir) && op.is(self.ir, Traits::CONSTANT_LIKE) {
                self.pool.adopt(self.ir, op, true)?;
            }
        }
        if !self.settings.is_bottom_up {
            ops.reverse();
        }
        agenda(self.ir).restart(ops);
        while let Some(op) = self.next_op() {
            if op != scope && scope.contains(self.ir, op) {
                self.visit(op)?;
            }
        }
        if has_cycles && !self.settings.keeps_regions {
            regions::erase_unreachable(self.ir, scope, &ops_inside(self.ir, scope))?;
            regions::erase_unneeded(self.ir, &ops_inside(self.ir, scope))?;
        }
        Ok(agenda(self.ir).edits != before)
    }

    fn next_op(&mut self) -> Option<Op> {
        loop {
            let (op, has_changed) = match agenda(self.ir).next_job()? {
                Job::Visit(op, has_changed) => (op, has_changed),
                Job::Abandoned(block) => {
                    let only_branch = regions::erase_if_abandoned(self.ir, block);
                    only_branch.inspect(|&op| agenda(self.ir).postpone(op));
                    continue;
                }
            };
            if op.is_erased(self.ir) {
                continue;
            }
            // The rules of its users may look at its operands.
            if has_changed {
                let mut users = SmallVec::<[Op; 8]>::new();
                for result in op.results(self.ir) {
                    result.users(self.ir).for_each(|user| users.push(user));
                }
                let agenda = agenda(self.ir);
                users.iter().for_each(|&user| agenda.postpone(user));
            }
            return Some(op);
        }
    }

    fn visit(&mut self, op: Op) -> Result<()> {
        if op.is_dead(self.ir)? {
            return self.ir.erase(op);
        }
        if op.is(self.ir, Traits::CONSTANT_LIKE) && self.pool.adopt(self.ir, op, false)? != op {
            return Ok(());
        }
        if self.settings.folds() {
            fold::put_constants_last(self.ir, op);
        }
        agenda(self.ir).staleness.refresh(&mut self.rules.leftovers);
        let proposal = self.rules.propose_aloud(self.ir, op, self.settings)?;
        let Some(proposal) = proposal else { return Ok(()) };
        let own = self.generations.get(&op).copied().unwrap_or(0);
        let Some(next) = self.lineage.next_generation(self.ir, op, own, proposal.label)? else {
            return Ok(());
        };
        self.generations.remove(&op);
        agenda(self.ir).created.clear();
        commit(self.ir, &proposal)?;
        let stays = Some(op).filter(|op| !op.is_erased(self.ir));
        stays.inspect(|&op| agenda(self.ir).push(op));
        let made = agenda(self.ir).created.drain(..).chain(stays);
        self.generations.extend(made.map(|op| (op, next)));
        Ok(())
    }
}

fn agenda<'a>(ir: &'a mut Ir<'_>) -> &'a mut Agenda {
    ir.listener().expect("it listens for as long as the pass runs")
}

/// In the order of the text, but for what isolated ops hold.
fn ops_inside(ir: &Ir<'_>, scope: Op) -> Vec<Op> {
    let (mut ops, mut walk) = (Vec::new(), scope.walk(ir));
    walk.next();
    while let Some(op) = walk.next() {
        ops.push(op);
        if op.is_unit(ir) {
            walk.skip_nested();
        }
    }
    ops
}
