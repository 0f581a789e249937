//! The driver of a pass that says what must go, or how types change.
//!
//! It meets each op once, with no roll-back: an op before those inside it, and a block from its end.
//! So the ops that give a rule its operands are still as they were written, and its left side can
//! look at them. Casts bridge the types meanwhile, and go when both their sides are converted.

mod legality;
mod recipes;
mod retype;

use smallvec::SmallVec;

use self::legality::Legality;
use self::recipes::Recipes;
use self::retype::{convert_blocks, retype};
use super::apply::{
    Committed, Lineage, Rules, Settings, Staleness, casts, commit_unverified, invalid,
};
use super::canonicalize::canonicalize;
use crate::base::few;
use crate::base::intern::FastMap;
use crate::hook::Proposal;
use crate::ir::Signature;
use crate::primitive::conversions::{cast_input, takes_converted};
use crate::{Diagnostic, Edit, Ir, Listener, Op, OpKind, Result, Value};

/// Runs the pass of `settings` on the ops inside `root`, with the driver that it needs.
pub(crate) fn run_declared(ir: &mut Ir<'_>, root: Op, settings: Settings<'_>) -> Result<()> {
    let ctx = ir.context();
    settings.pass.iter().try_for_each(|chosen| chosen.check_options(ctx))?;
    let Some(pass) = settings.pass.as_ref().map(|it| it.def).filter(|it| it.is_lowering(ctx))
    else {
        return canonicalize(ir, root, settings);
    };
    let mut pending: Vec<_> = root.walk_post_order(ir).map(|op| (op, 0)).collect();
    pending.pop();
    ir.add_listener(Journal { pending, ..Journal::default() });
    let run = Run {
        rules: Rules::new(ctx, &settings),
        legality: Legality::new(ctx, pass),
        ir,
        settings,
        lineage: Lineage::new(root),
        leftovers: FastMap::default(),
        built: Vec::new(),
    };
    let outcome = run.lower(root);
    ir.remove_listener::<Journal>();
    outcome
}

#[derive(Default)]
struct Journal {
    /// The ops that are yet to be met, the next one last, each with its generation.
    pending: Vec<(Op, u32)>,
    /// That of the ops that are being made.
    generation: u32,
    staleness: Staleness,
}

impl Listener for Journal {
    fn edited(&mut self, ir: &Ir<'_>, edit: Edit) {
        self.staleness.hear(ir, edit);
        if let Edit::Created(op) = edit {
            self.pending.push((op, self.generation));
        }
    }
}

fn journal<'a>(ir: &'a mut Ir<'_>) -> &'a mut Journal {
    ir.listener().expect("it listens for as long as the pass runs")
}

struct Run<'a, 'ctx, 's> {
    ir: &'a mut Ir<'ctx>,
    rules: Rules<'ctx>,
    legality: Legality<'ctx>,
    settings: Settings<'s>,
    lineage: Lineage,
    /// The illegal ops that no rule took, with the error for each. A later rule may yet erase them.
    leftovers: FastMap<Op, Diagnostic>,
    /// Each op that a rule has built, with the kind of op that it rewrote, and that rule.
    built: Vec<(Op, OpKind, &'static str)>,
}

impl Run<'_, '_, '_> {
    fn lower(mut self, root: Op) -> Result<()> {
        self.rules.leftovers.search().scope = Some(root);
        let mut recipes = Recipes::default();
        while let Some((op, generation)) = journal(self.ir).pending.pop() {
            if !op.is_erased(self.ir) {
                self.visit(op, generation, &mut recipes)?;
            }
        }
        if !self.leftovers.is_empty()
            && let Some(error) = root.walk(self.ir).find_map(|op| self.leftovers.remove(&op))
        {
            return Err(error);
        }
        if self.rules.leftovers.search().pass.as_ref().is_some_and(|pass| pass.converts) {
            let results =
                root.walk(self.ir).skip(1).flat_map(|op| op.results(self.ir).first().copied());
            let casts = results.filter(|&it| cast_input(self.ir, it).is_some()).collect();
            casts::reconcile(self.ir, casts)?;
        }
        self.verify_built(root)
    }

    /// Comes last, since a converted op need not be valid around unconverted ones.
    fn verify_built(self, root: Op) -> Result<()> {
        let ir = self.ir;
        // The pipeline would verify everything next. Only a fault makes it worth finding the rule.
        if self.built.is_empty()
            || root.parent_op(ir).is_none() && root.verify_and_remember(ir).is_ok()
        {
            return Ok(());
        }
        for &(op, origin, rule) in self.built.iter().filter(|it| !it.0.is_erased(ir)) {
            let blame =
                |error| invalid(rule, origin.name(ir.context()), &error).at(op.location(ir));
            op.verify_alone(ir).map_err(blame)?;
        }
        Ok(())
    }

    fn visit(&mut self, op: Op, generation: u32, recipes: &mut Recipes) -> Result<()> {
        journal(self.ir).staleness.refresh(&mut self.rules.leftovers);
        if self.legality.is_legal(self.ir, &mut self.rules.leftovers, op)?
            || self.try_rules(op, generation, recipes)?
        {
            return Ok(());
        }
        if self.legality.is_retyped(self.ir, &mut self.rules.leftovers, op)? {
            return retype(self.ir, &mut self.rules.leftovers, op);
        }
        if self.legality.is_illegal(self.ir, &mut self.rules.leftovers, op)? {
            let error = self.complaint(op)?;
            self.leftovers.insert(op, error);
        }
        Ok(())
    }

    /// Says whether one has fired.
    fn try_rules(&mut self, op: Op, generation: u32, recipes: &mut Recipes) -> Result<bool> {
        if !self.rules.serve(op.kind(self.ir)) {
            return Ok(false);
        }
        let mut signature = Signature::BLANK;
        let is_plain = !op.has_control(self.ir) && self.settings.observer.is_none();
        let info = op.info(self.ir).filter(|_| is_plain);
        let signature = info.and_then(|info| signature.fill(self.ir, op, info));
        if let Some(known) = signature.and_then(|it| recipes.follow(self.ir, op, it)) {
            return known.map_or(Ok(false), |proposal| self.fire(proposal, generation));
        }
        let proposal = self.rules.propose_aloud(self.ir, op, &mut self.settings)?;
        let signature = signature.filter(|_| self.rules.have_kept_to_signature);
        let Some(proposal) = proposal else {
            signature.inspect(|it| recipes.keep_none(it));
            return Ok(false);
        };
        let operands = few(op.operands(self.ir), |&it| it);
        let has_fired = self.fire(&proposal, generation)?;
        signature.inspect(|it| recipes.keep(it, proposal, operands));
        Ok(has_fired)
    }

    /// Says whether it has.
    fn fire(&mut self, proposal: &Proposal, generation: u32) -> Result<bool> {
        let root = proposal.change.root;
        let next = self.lineage.next_generation(self.ir, root, generation, proposal.label)?;
        next.map_or(Ok(false), |next| self.rewrite(proposal, next).map(|()| true))
    }

    fn rewrite(&mut self, proposal: &Proposal, generation: u32) -> Result<()> {
        let root = proposal.change.root;
        let (origin, inputs) = (root.kind(self.ir), few(root.operands(self.ir), |&it| it));
        journal(self.ir).generation = generation;
        if proposal.change.replacement.is_none() {
            // The rule may leave it in place. It is then met again after what the rule builds.
            journal(self.ir).pending.push((root, generation));
        }
        let Committed { unverified, .. } = commit_unverified(self.ir, proposal)?;
        journal(self.ir).generation = 0;
        for op in unverified {
            if op.is_erased(self.ir) {
                continue;
            }
            self.built.push((op, origin, proposal.label));
            let (kind, leftovers) = (op.kind(self.ir), &mut self.rules.leftovers);
            if op.has_control(self.ir) && leftovers.lend(self.ir, |it| takes_converted(&it.0, kind))
            {
                convert_blocks(self.ir, leftovers, op)?;
            }
        }
        self.erase_abandoned(inputs)
    }

    /// An illegal op that only a rewritten one used needs no rule of its own.
    fn erase_abandoned(&mut self, mut values: SmallVec<[Value; 8]>) -> Result<()> {
        while let Some(value) = values.pop() {
            let is_free = !value.is_erased(self.ir) && !value.is_used(self.ir);
            if let Some(op) = is_free.then(|| value.defining_op(self.ir)).flatten()
                && self.legality.is_illegal(self.ir, &mut self.rules.leftovers, op)?
                && op.is_dead(self.ir)?
            {
                values.extend_from_slice(op.operands(self.ir));
                self.ir.erase(op)?;
            }
        }
        Ok(())
    }

    fn complaint(&mut self, op: Op) -> Result<Diagnostic> {
        let excuses = self.rules.excuses(self.ir, op)?;
        let why =
            if excuses.is_empty() { "and there is no rule for it" } else { "and no rule fits it" };
        let error = op.error(self.ir, format!("is illegal, {why}"));
        let note = |error: Diagnostic, (rule, reason)| {
            error.with_note(op.location(self.ir), format!("{rule} passes it over: {reason}"))
        };
        Ok(excuses.into_iter().fold(error, note))
    }
}
