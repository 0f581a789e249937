//! Canonicalization: meanings and rules to a fixed point, with the clean-ups between them.

mod agenda;
mod commit;
mod cycles;
mod fold;
mod pool;
mod regions;
mod rules;

use self::agenda::Agenda;
use self::commit::commit;
use self::cycles::Lineage;
use self::pool::Pool;
use self::rules::Rules;
use crate::base::stack;
use crate::context::dialect::Traits;
use crate::{Builder, Diagnostic, InsertPoint, Ir, Location, Op, Result, Value};

/// Nearly always the second sweep finds nothing. Only rules that look far need more.
const MAX_SWEEPS: usize = 1000;

/// What became of an op that a rule was tried on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Event<'a> {
    /// The rule's name, and where it is written.
    pub(crate) rule: &'a str,
    pub(crate) op: &'a str,
    pub(crate) location: Location,
    /// Why it passed the op over, unless it fired.
    pub(crate) reason: Option<&'a str>,
}

/// How to canonicalize.
#[derive(Default)]
pub(crate) struct Settings<'a> {
    pub(crate) keeps_regions: bool,
    pub(crate) is_bottom_up: bool,
    /// The label of the one rule that is used, with no meanings.
    pub(crate) only: Option<&'a str>,
    /// Whether the observer also hears of the rules that pass an op over.
    pub(crate) explains: bool,
    pub(crate) observer: Option<&'a mut dyn FnMut(Event<'_>)>,
}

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

/// Applies one rule to the ops inside `root`, with the clean-ups, and says how often it fired, and why it last did not.
pub fn apply_rule(ir: &mut Ir<'_>, root: Op, label: &str) -> Result<(usize, Option<String>)> {
    let (mut fired, mut reason) = (0, None);
    let mut observe = |event: Event<'_>| match event.reason {
        Some(text) => reason = Some(text.to_owned()),
        None => fired += 1,
    };
    canonicalize(
        ir,
        root,
        Settings {
            only: Some(label),
            explains: true,
            observer: Some(&mut observe),
            ..Settings::default()
        },
    )?;
    Ok((fired, reason))
}

/// Tries one rule on one op, and says whether it fired.
pub fn try_rule(ir: &mut Ir<'_>, op: Op, label: &str) -> Result<bool> {
    let mut rules =
        Rules::new(ir.context(), &Settings { only: Some(label), ..Settings::default() });
    rules.propose(ir, op)?.map_or(Ok(false), |proposal| commit(ir, &proposal).map(|_| true))
}

pub(crate) fn canonicalize(ir: &mut Ir<'_>, root: Op, settings: Settings<'_>) -> Result<()> {
    ir.add_listener(Agenda::default());
    let rules = Rules::new(ir.context(), &settings);
    let outcome = Run { ir, rules, pool: Pool::new(root), settings, lineage: Lineage::default() }
        .settle(root);
    ir.remove_listener::<Agenda>();
    outcome
}

struct Run<'a, 'ctx, 's> {
    ir: &'a mut Ir<'ctx>,
    rules: Rules<'ctx>,
    pool: Pool,
    settings: Settings<'s>,
    lineage: Lineage,
}

impl Run<'_, '_, '_> {
    /// An isolated op is settled by itself, so one that needs many sweeps costs the others none.
    fn settle(&mut self, scope: Op) -> Result<()> {
        for unit in ops_inside(self.ir, scope)
            .into_iter()
            .filter(|op| op.is_unit(self.ir))
            .collect::<Vec<_>>()
        {
            if !unit.is_erased(self.ir) {
                stack::ensure(|| self.settle(unit))?;
            }
        }
        self.lineage.restart(self.ir, scope);
        self.pool.clear();
        for _ in 0..MAX_SWEEPS {
            if !self.sweep(scope)? {
                return Ok(());
            }
        }
        Err(self.lineage.endless(self.ir, scope))
    }

    /// Visits every op, and says whether anything changed.
    fn sweep(&mut self, scope: Op) -> Result<bool> {
        let before = agenda(self.ir).edits;
        let mut ops = ops_inside(self.ir, scope);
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
            while let Some(block) = agenda(self.ir).abandoned.pop() {
                let only_branch = regions::erase_if_abandoned(self.ir, block);
                only_branch.inspect(|&op| agenda(self.ir).postpone(op));
            }
            let (op, has_changed) = agenda(self.ir).pop()?;
            if op.is_erased(self.ir) {
                continue;
            }
            // The rules of its users may look at its operands.
            if has_changed {
                let users: Vec<_> =
                    op.results(self.ir).iter().flat_map(|it| it.users(self.ir)).collect();
                users.into_iter().for_each(|user| agenda(self.ir).postpone(user));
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
        if self.settings.only.is_none() {
            fold::put_constants_last(self.ir, op);
        }
        agenda(self.ir).invalidate(&mut self.rules.leftovers);
        let proposal = self
            .rules
            .propose(self.ir, op)
            .map_err(|error: Diagnostic| op.blame(self.ir, error))?;
        if let Some(observer) = &mut self.settings.observer {
            let (name, location) = (op.name(self.ir), op.location(self.ir));
            let mut tell =
                |rule, reason: Option<&str>| observer(Event { rule, op: name, location, reason });
            self.rules
                .take_reasons()
                .into_iter()
                .for_each(|(rule, reason)| tell(rule, Some(&reason)));
            proposal.as_ref().inspect(|it| tell(it.label, None));
        }
        let Some(proposal) = proposal else { return Ok(()) };
        let Some(generation) = self.lineage.next_generation(self.ir, op, proposal.label)? else {
            return Ok(());
        };
        agenda(self.ir).created.clear();
        commit(self.ir, &proposal)?;
        let stays = Some(op).filter(|op| !op.is_erased(self.ir));
        stays.inspect(|&op| agenda(self.ir).push(op));
        self.lineage.record(agenda(self.ir).created.drain(..).chain(stays), generation);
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
