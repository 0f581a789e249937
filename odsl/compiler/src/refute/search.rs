//! Spends the budget of one rule: on all the choices where they are few, and else on a seeded sample.

use std::hash::Hasher;

use fastrand::Rng;
use odsl_ir::__private::{Scalar, Trial, try_rule};
use odsl_ir::{Context, Type};

use super::Effort;
use super::choice::{Chooser, Typed};
use super::outline::{Origin, Outline, outlines};
use super::program::{Choices, Program};
use super::run::{Runner, Verdict, compare};
use super::samples::{Domain, attributes, element};
use super::typing::{CONTAINERS, Signatures};
use crate::diagnostic::Diagnostic;
use crate::model::rule::Rule;
use crate::model::{FieldKind, Model};

/// How often each program is run, if there are enough programs to use the budget up.
const RUNS: usize = 6;
/// A rule with a narrow condition may be offered so many programs for each that it has the budget to rewrite.
const PATIENCE: usize = 12;

pub(super) enum Finding {
    Holds,
    Untried(&'static str),
    Wrong(Box<Diagnostic>),
}

pub(super) struct Search<'a> {
    model: &'a Model,
    ctx: &'a Context,
    rule: &'a Rule,
    is_deep: bool,
    random: Rng,
    /// How many programs were offered to the rule, and how many it has rewritten.
    offered: usize,
    rewritten: usize,
    best: Option<Verdict>,
}

type Tried = Result<(), Box<Diagnostic>>;

impl<'a> Search<'a> {
    pub(super) fn new(model: &'a Model, ctx: &'a Context, rule: &'a Rule, effort: Effort) -> Self {
        // By its text, so that an edit elsewhere changes nothing about what is tried.
        let mut seed = fnv::FnvHasher::with_key(effort.seed + 1);
        seed.write(rule.source.as_bytes());
        Self {
            model,
            ctx,
            rule,
            is_deep: effort.depth > 1,
            random: Rng::with_seed(seed.finish()),
            offered: 0,
            rewritten: 0,
            best: None,
        }
    }

    pub(super) fn run(mut self, budget: usize, signatures: &mut Signatures) -> Finding {
        let outlines = outlines(self.model, self.rule);
        for outline in &outlines {
            let (mut budget, before) = (budget.div_ceil(outlines.len()), self.rewritten);
            for container in CONTAINERS {
                let typings =
                    signatures.typings(self.model, self.ctx, outline, container, self.is_deep);
                if let Err(error) = self.try_typings(outline, typings, budget) {
                    return Finding::Wrong(error);
                }
                match self.rewritten > before {
                    true if self.is_deep => budget = budget.div_ceil(PATIENCE),
                    true => break,
                    false => {}
                }
            }
        }
        Finding::Untried(match self.best {
            Some(Verdict::Agrees) => return Finding::Holds,
            _ if outlines.is_empty() => "an op on the left has no meaning",
            Some(Verdict::RightUnknown) => "an op on the right has no meaning",
            Some(Verdict::Inexact) => "the left side is inexact",
            Some(_) => "the left side had no defined value",
            None => "nothing that was tried made them fire",
        })
    }

    fn try_typings(
        &mut self,
        outline: &Outline,
        mut typings: Vec<Vec<Type>>,
        budget: usize,
    ) -> Tried {
        if typings.len() > budget {
            self.random.shuffle(&mut typings[1..]);
        }
        let (goal, last_offer) = (self.rewritten + budget, self.offered + PATIENCE * budget);
        for (position, types) in typings.iter().enumerate() {
            if self.rewritten >= goal || self.offered >= last_offer {
                break;
            }
            // The first is the narrowest, where faults are thickest.
            let parts = if position == 0 { typings.len().min(2) } else { typings.len() - position };
            self.try_typed(&self.typed(outline, types), (goal - self.rewritten).div_ceil(parts))?;
        }
        Ok(())
    }

    fn typed<'t>(&self, outline: &'t Outline, types: &'t [Type]) -> Typed<'t> {
        let attributes = outline.ops.iter().map(|node| {
            let (op, ty) =
                (&self.model[node.id], types[*node.operands.first().unwrap_or(&node.results[0])]);
            op.fields_of(FieldKind::Attr)
                .map(|field| attributes(self.model, self.ctx, op, field, ty))
                .collect()
        });
        Typed {
            outline,
            types,
            domains: types.iter().map(|&ty| Domain::of(self.ctx, ty)).collect(),
            attributes: attributes.collect(),
        }
    }

    fn try_typed(&mut self, typed: &Typed<'_>, share: usize) -> Tried {
        let constants = typed.domains_of(Origin::Constant(None)).map(Domain::size);
        let count =
            product(constants.chain(typed.attributes.iter().flatten().map(|it| Some(it.len()))))
                .filter(|&it| it <= 2 * share);
        let (goal, runs) = (self.rewritten + share, RUNS * share / count.unwrap_or(share));
        for turn in 0..count.unwrap_or(PATIENCE * share) {
            if count.is_none() && self.rewritten == goal {
                break;
            }
            let mut chooser = Chooser { rest: count.map(|_| turn), random: &mut self.random };
            let Some((choices, constants)) = typed.choose(self.ctx, &mut chooser) else { continue };
            self.try_program(typed, &choices, constants, runs)?;
        }
        Ok(())
    }

    /// `values` has those of the constants that are no literals.
    fn try_program(
        &mut self,
        typed: &Typed<'_>,
        choices: &Choices<'_>,
        mut values: Vec<Option<Scalar>>,
        runs: usize,
    ) -> Tried {
        self.offered += 1;
        let build = || Program::new(self.model, self.ctx, typed.outline, choices);
        let Some(mut after) = build() else { return Ok(()) };
        let pass = self.rule.pass.map(|it| &*self.model[it].full_name);
        let fired = try_rule(
            &mut after.ir,
            after.root,
            Trial { pass, options: "", rule: &self.rule.label },
        );
        let Some(before) = fired.as_ref().map_or(true, |&it| it).then(build).flatten() else {
            return Ok(());
        };
        match fired {
            Err(error) if !error.needs_rust() => {
                return Err(self.error(
                    "builds IR that is not valid",
                    error.message(),
                    &before,
                    None,
                ));
            }
            Err(_) => return Ok(()),
            Ok(_) => self.rewritten += 1,
        }

        let (mut left, mut right) = (Runner::new(&before), Runner::new(&after));
        let count = product(typed.domains_of(Origin::Variable).map(|it| Some(it.size()? + 1)))
            .filter(|&it| it <= 4 * runs);
        let has_index = typed.types.iter().any(|&ty| element(self.ctx, ty) == Type::INDEX);
        for turn in 0..count.unwrap_or(runs) {
            let mut chooser = Chooser { rest: count.map(|_| turn), random: &mut self.random };
            let inputs: Vec<_> =
                typed.domains_of(Origin::Variable).map(|it| chooser.input(it)).collect();
            for index_width in [64, 32].into_iter().take(1 + usize::from(has_index)) {
                let width = |value: usize| {
                    element(self.ctx, typed.types[value]).width().unwrap_or(index_width)
                };
                let widths: Vec<_> = typed
                    .outline
                    .ops
                    .last()
                    .into_iter()
                    .flat_map(|it| &it.results)
                    .map(|&it| width(it))
                    .collect();
                let verdict = compare(
                    &left.run(&inputs, index_width),
                    &right.run(&inputs, index_width),
                    &widths,
                );
                if let Verdict::Differs(difference) = verdict {
                    let variables = values
                        .iter_mut()
                        .zip(&typed.outline.values)
                        .filter(|it| it.1.origin == Origin::Variable);
                    variables.zip(inputs).for_each(|((value, _), input)| *value = Some(input));
                    let note = typed.describe(self.ctx, &values, index_width) + &difference;
                    return Err(self.error(
                        "changes what is computed",
                        &note,
                        &before,
                        Some(&after),
                    ));
                }
                self.best = self.best.take().max(Some(verdict));
            }
        }
        Ok(())
    }

    fn error(
        &self,
        fault: &str,
        note: &str,
        before: &Program<'_>,
        after: Option<&Program<'_>>,
    ) -> Box<Diagnostic> {
        let error = Diagnostic::error(
            "wrong-rule",
            self.rule.span,
            format!("rule `{}` {fault}", self.rule.name),
        );
        let error = error.note(note).note(format!("it was given\n{}", before.text()));
        let built = after.map(Program::text).filter(|it| !it.is_empty());
        Box::new(
            built.into_iter().fold(error, |error, text| error.note(format!("it left\n{text}"))),
        )
    }
}

fn product(mut sizes: impl Iterator<Item = Option<usize>>) -> Option<usize> {
    sizes.try_fold(1_usize, |all, size| all.checked_mul(size?))
}
