//! The test of one op: which variants are tried, and how a failing one is made small.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use odsl_ir::Context;

use super::edits::Editor;
use super::judge::{self, Fault, Judgement, Status};
use super::parts::Case;
use super::samples::Samples;
use super::{Counts, Plan, reference};
use crate::diagnostic::Diagnostic;
use crate::model::{Definition, Model};
use crate::source::Span;

/// How often a failing case is made smaller at most.
const SHRINKING_STEPS: usize = 16;

pub(super) struct Campaign<'a> {
    pub(super) ctx: &'a Context,
    pub(super) model: &'a Model,
    pub(super) op: &'a Definition,
    pub(super) samples: &'a Samples,
    pub(super) plan: &'a Plan<'a>,
}

#[derive(Default)]
pub(super) struct Outcome {
    pub(super) counts: Counts,
    pub(super) tripped: BTreeSet<Span>,
    pub(super) findings: Vec<Diagnostic>,
}

impl Outcome {
    pub(super) fn absorb(&mut self, other: Outcome) {
        let Counts { valid, invalid, known, beyond_reference } = other.counts;
        self.counts.valid += valid;
        self.counts.invalid += invalid;
        self.counts.known += known;
        self.counts.beyond_reference += beyond_reference;
        self.tripped.extend(other.tripped);
        self.findings.extend(other.findings);
    }
}

impl Campaign<'_> {
    pub(super) fn run(&self, examples: &[&str]) -> io::Result<Outcome> {
        let mut outcome = Outcome::default();
        // One that the parser refuses is no case, but may trip a rule all the same.
        let refusals = examples.iter().filter_map(|text| judge::verdict(self.ctx, text).err());
        outcome.tripped.extend(refusals.flat_map(|refusal| refusal.rules));
        let mut tried = match catch_unwind(AssertUnwindSafe(|| self.explore(examples))) {
            Ok(tried) => tried,
            Err(panic) => {
                let (name, text) = (&self.op.full_name, judge::panic_text(&*panic));
                let message = format!("`{name}` makes odsl panic while a variant is made: {text}");
                outcome.findings.push(Diagnostic::error("variant", self.op.span, message));
                return Ok(outcome);
            }
        };
        self.compare(&mut tried)?;

        let mut smallest = BTreeMap::<String, (Case, Fault)>::new();
        let needs_extern = tried.iter().any(|it| it.1.status == Status::NeedsExtern);
        for (case, Judgement { status, fault, rules, is_beyond_reference }) in tried {
            outcome.tripped.extend(rules);
            outcome.counts.valid += usize::from(matches!(status, Status::Valid { .. }));
            outcome.counts.invalid += usize::from(matches!(status, Status::Invalid { .. }));
            outcome.counts.beyond_reference += usize::from(is_beyond_reference);
            let Some(fault) = fault else { continue };
            if self.is_known(&fault) {
                outcome.counts.known += 1;
            } else if smallest.get(&fault.kind).is_none_or(|it| case.size() < it.0.size()) {
                smallest.insert(fault.kind.clone(), (case, fault));
            }
        }
        for (case, fault) in smallest.into_values() {
            outcome.findings.push(self.finding(self.shrink(case, fault)?));
        }
        if needs_extern {
            outcome.findings.push(self.untested("it reaches an extern, which cannot run here"));
        } else if outcome.counts.valid == 0 {
            outcome.findings.push(self.untested("no variant is valid").help("give it an example"));
        }
        Ok(outcome)
    }

    fn editor(&self) -> Editor<'_> {
        Editor { ctx: self.ctx, model: self.model, op: self.op, samples: self.samples }
    }

    fn is_known(&self, fault: &Fault) -> bool {
        (self.plan.is_known)(&self.op.full_name, &fault.message)
    }

    fn judge(&self, case: Case) -> (Case, Judgement) {
        let judgement = judge::judge(self.ctx, self.op, &case);
        (case, judgement)
    }

    /// The variants, each judged. An op's are the same whatever other ops there are.
    fn explore(&self, examples: &[&str]) -> Vec<(Case, Judgement)> {
        let mix = |seed: u64, byte: u8| Rng::with_seed(seed ^ u64::from(byte)).u64(..);
        let mut random = Rng::with_seed(self.op.full_name.bytes().fold(self.plan.seed, mix));
        let mut seeds: Vec<_> =
            examples.iter().flat_map(|it| Case::all_in(self.ctx, self.op, it)).collect();
        if seeds.is_empty() {
            seeds = self.editor().seeds_by_constraints();
        }
        let mut seen = HashSet::new();
        seeds.retain(|case| seen.insert(case.text.clone()));
        let mut tried: Vec<_> = seeds.into_iter().map(|case| self.judge(case)).collect();
        // Each generation is made from the cases before it, with one more edit.
        for generation in 0..self.plan.edits {
            let count = self.plan.variants_in(generation);
            let mut parents: Vec<_> =
                tried.iter().filter(|it| it.1.is_sound()).map(|it| &it.0).collect();
            if parents.is_empty() || generation == 0 {
                parents = tried.iter().map(|it| &it.0).collect();
            }
            let attempts = (0..4 * count)
                .filter_map(|_| self.editor().at_random(random.choice(&parents)?, &mut random));
            let new: Vec<_> =
                attempts.filter(|it| seen.insert(it.text.clone())).take(count).collect();
            tried.extend(new.into_iter().map(|case| self.judge(case)));
        }
        let invalid = tried.iter().filter(|it| matches!(it.1.status, Status::Invalid { .. }));
        let mended = invalid.filter_map(|it| self.editor().with_inferred_results(&it.0));
        let mended: Vec<_> = mended.filter(|it| seen.insert(it.text.clone())).collect();
        tried.extend(mended.into_iter().map(|case| self.judge(case)));
        tried
    }

    fn compare(&self, tried: &mut [(Case, Judgement)]) -> io::Result<()> {
        let Some(tool) = self.plan.reference else { return Ok(()) };
        reference::compare(self.ctx, tool, tried)
    }

    /// The smallest case with the same kind of fault that single edits lead to.
    fn shrink(&self, mut case: Case, mut fault: Fault) -> io::Result<(Case, Fault)> {
        for _ in 0..SHRINKING_STEPS {
            let smaller = self.editor().smaller_than(&case).into_iter();
            let mut tried: Vec<_> = smaller.map(|it| self.judge(it)).collect();
            self.compare(&mut tried)?;
            let failing = tried.into_iter().filter_map(|(case, it)| Some((case, it.fault?)));
            let alike = failing.filter(|it| it.1.kind == fault.kind && !self.is_known(&it.1));
            let Some(best) = alike.min_by_key(|it| it.0.size()) else { break };
            (case, fault) = best;
        }
        Ok((case, fault))
    }

    fn finding(&self, (case, fault): (Case, Fault)) -> Diagnostic {
        let message = format!("`{}` {}", self.op.full_name, fault.message);
        let input = format!("the smallest input found is\n{}", case.text.trim_end());
        let finding = Diagnostic::error("variant", self.op.span, message).note(input);
        fault.notes.into_iter().fold(finding, Diagnostic::note)
    }

    fn untested(&self, reason: &str) -> Diagnostic {
        let message = format!("`{}` is not fully tested: {reason}", self.op.full_name);
        Diagnostic::warning("untested", self.op.span, message)
    }
}
