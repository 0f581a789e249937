//! Looks for values on which a rule changes what is computed.
//!
//! The left side is made into small programs, with every choice of types, attributes and constants
//! that the budget allows. The rule itself rewrites each, and the meanings of the ops run it before and after.

mod choice;
mod outline;
mod program;
mod run;
mod samples;
mod search;
mod typing;

use std::collections::{BTreeMap, BTreeSet};

use odsl_ir::__private::Duty;
use odsl_ir::Context;

use self::search::{Finding, Search};
use self::typing::Signatures;
use crate::diagnostic::Diagnostic;
use crate::model::Model;
use crate::model::rule::Rule;

/// The programs that all the rules share in a quick check, and the least and the most for one rule.
const PROGRAMS: usize = 5_000;
const SHARE: std::ops::RangeInclusive<usize> = 80..=600;

/// How hard to look.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// How many times the programs of a quick check to try. Above one, more types are tried too.
    pub(crate) depth: usize,
    pub(crate) seed: u64,
}

/// Which rules were tried.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    tried: BTreeSet<String>,
    /// The names of rules, by the reason why they were not.
    untried: BTreeMap<&'static str, BTreeSet<String>>,
}

impl Coverage {
    /// Whether there is no rule at all.
    pub fn is_empty(&self) -> bool {
        self.tried.is_empty() && self.untried.is_empty()
    }
}

impl std::fmt::Display for Coverage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let untried: usize = self.untried.values().map(BTreeSet::len).sum();
        writeln!(
            f,
            "rules tried on values: {} of {}",
            self.tried.len(),
            self.tried.len() + untried
        )?;
        self.untried.iter().try_for_each(|(reason, names)| {
            writeln!(
                f,
                "not tried, since {reason}: {}",
                Vec::from_iter(names.iter().map(String::as_str)).join(", ")
            )
        })
    }
}

/// Tries the rules of the dialects that were given. `ctx` has all the dialects of the model.
pub(crate) fn check(
    model: &Model,
    ctx: &Context,
    effort: Effort,
    found: &mut Vec<Diagnostic>,
) -> Coverage {
    let rules: Vec<&Rule> = model.rules.iter().filter(|rule| model[rule.module].is_given).collect();
    let with_meanings = rules
        .iter()
        .filter(|rule| {
            obstacle(model, rule).is_none() && !outline::outlines(model, rule).is_empty()
        })
        .count();
    let share = (PROGRAMS / with_meanings.max(1)).clamp(*SHARE.start(), *SHARE.end());
    let programs = share * effort.depth;

    let (mut coverage, mut signatures) = (Coverage::default(), Signatures::default());
    let mut untried = BTreeMap::new();
    for rule in rules {
        let name = format!("{}.{}", model[rule.module].name, rule.name);
        let search = || Search::new(model, ctx, rule, effort).run(programs, &mut signatures);
        match obstacle(model, rule).map(Finding::Untried).unwrap_or_else(search) {
            Finding::Holds => _ = coverage.tried.insert(name),
            Finding::Untried(reason) => _ = untried.insert(name, reason),
            Finding::Wrong(error) => found.push(*error),
        }
    }
    // What a loop or a class stamps out counts as one rule.
    for (name, reason) in untried.into_iter().filter(|it| !coverage.tried.contains(&it.0)) {
        coverage.untried.entry(reason).or_default().insert(name);
    }
    coverage
}

/// Why the pass of a rule keeps it from being tried.
fn obstacle(model: &Model, rule: &Rule) -> Option<&'static str> {
    let pass = rule.pass?;
    if model.clauses.iter().any(|it| it.pass == pass && it.duty == Duty::Convert) {
        return Some("their pass converts types");
    }
    model[pass]
        .options
        .iter()
        .any(|it| it.default.is_none())
        .then_some("their pass has an option with no default")
}
