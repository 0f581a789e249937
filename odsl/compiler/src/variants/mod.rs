//! `odslc test`: tries each op on variants of its examples.
//!
//! A *case* is a module in generic form with one op under test. `edits` makes new cases from old
//! ones, `judge` looks for a fault in each, and a case that has one is shrunk before it is shown.

mod campaign;
mod edits;
mod judge;
mod parts;
mod reference;
mod samples;

use std::collections::{BTreeSet, HashMap};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::{io, thread};

use odsl_ir::Context;

use self::campaign::{Campaign, Outcome};
#[cfg(test)]
pub(crate) use self::judge::rebuild;
pub use self::reference::{Answer, Reference};
use self::samples::Samples;
use crate::compile::Compiler;
use crate::diagnostic::Diagnostic;
use crate::model::Definition;
use crate::refute::{self, Coverage, Effort};
use crate::report::Report;
use crate::source::Span;
use crate::trace::Trace;
use crate::{eval, examples};

/// Asking for more variants of ops also deepens the search for wrong rules.
const VARIANTS_PER_DEPTH: usize = 8;

/// How to test.
pub struct Plan<'a> {
    /// Chooses the variants.
    pub seed: u64,
    /// How many variants of each op to try.
    pub variants: usize,
    /// How many edits of an example a variant has at most.
    pub edits: usize,
    /// The tool to compare with.
    pub reference: Option<&'a dyn Reference>,
    /// Whether a fault with this message in the op of this name is known, and so is none.
    pub is_known: &'a (dyn Fn(&str, &str) -> bool + Sync),
    /// Is told how many ops are done, and how many there are.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

impl Plan<'_> {
    /// At least half of all variants are one edit away from an example.
    fn variants_in(&self, generation: usize) -> usize {
        let shares = if generation == 0 { self.edits.min(2) } else { 2 * (self.edits - 1) };
        self.variants.div_ceil(shares)
    }
}

/// How many variants met each end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    /// Accepted by the verifier.
    pub valid: usize,
    /// Refused with an error.
    pub invalid: usize,
    /// Had a fault that is known.
    pub known: usize,
    /// Made the reference crash, or print what does not read back.
    pub beyond_reference: usize,
}

/// What a test found.
#[derive(Debug)]
pub struct Tested {
    /// How many ops were tried.
    pub ops: usize,
    /// Over all the ops.
    pub counts: Counts,
    /// An error for each fault, and a warning for each op that could not be tried.
    pub findings: Report,
    /// How many rules the given files have.
    pub rules: usize,
    /// A warning for each that no variant tripped.
    pub untripped: Report,
    /// Which rewrite rules were tried on values.
    pub coverage: Coverage,
}

/// Tests the ops of the definitions that `compiler` is given. It fails if they have an error, and
/// gives an inner error if the reference cannot be run.
pub fn test(compiler: &Compiler, plan: &Plan<'_>) -> Result<io::Result<Tested>, Report> {
    let trace = Trace { rules: Some(Default::default()), ..Trace::default() };
    // Messages with marks in them are not for the author's eyes, so errors are looked for first.
    compiler.check()?;
    let (checked, files) = compiler.check_traced(&trace)?;
    let (model, sources) = (&checked.model, &checked.sources);
    let given = || files.iter().filter(|(_, is_given)| *is_given).map(|(file, _)| file);
    let mut ctx = Context::new();
    eval::register_for_examples(Arc::clone(model), &mut ctx)
        .expect("checking has registered these before");

    let examples = examples::texts(model, given());
    let samples = Samples::gather(&ctx, examples.iter().map(|(_, text)| text.as_str()));
    let mut by_op: HashMap<_, Vec<_>> = HashMap::new();
    examples.iter().for_each(|(op, text)| by_op.entry(*op).or_default().push(text.as_str()));
    let is_tested = |it: &&Definition| it.is_own_op() && model[it.module].is_given;
    let ops: Vec<_> = model.definitions.iter().filter(is_tested).collect();
    let outcomes = map_in_parallel(&ops, plan.progress, |&op| {
        let examples = by_op.get(&Some(op.full_name.as_str())).map_or(&[][..], Vec::as_slice);
        Campaign { ctx: &ctx, model, op, samples: &samples, plan }.run(examples)
    });

    let mut total = Outcome::default();
    for outcome in outcomes {
        match outcome {
            Ok(outcome) => total.absorb(outcome),
            Err(error) => return Ok(Err(error)),
        }
    }
    // An example on a function or a class is there to trip its rules.
    for text in by_op.get(&None).into_iter().flatten() {
        total.tripped.extend(judge::verdict(&ctx, text).err().into_iter().flat_map(|it| it.rules));
    }
    let depth = plan.variants.div_ceil(VARIANTS_PER_DEPTH).clamp(1, u16::MAX.into());
    let coverage =
        refute::check(model, &ctx, Effort { depth, seed: plan.seed }, &mut total.findings);

    let ids: BTreeSet<_> = given().map(|file| file.id).collect();
    let rules: Vec<Span> = trace
        .rules
        .unwrap_or_default()
        .take()
        .into_iter()
        .filter(|it| ids.contains(&it.file))
        .collect();
    let untripped = rules.iter().filter(|rule| !total.tripped.contains(rule));
    let untripped = untripped.map(|&it| Diagnostic::warning("untripped", it, sources.text(it)));
    Ok(Ok(Tested {
        ops: ops.len(),
        coverage,
        counts: total.counts,
        rules: rules.len(),
        untripped: Report::new(Arc::clone(sources), untripped.collect()),
        findings: Report::new(Arc::clone(sources), total.findings),
    }))
}

/// The results are in the order of `items`.
fn map_in_parallel<T: Sync, U: Send>(
    items: &[T],
    progress: &(dyn Fn(usize, usize) + Sync),
    work: impl Fn(&T) -> U + Sync,
) -> Vec<U> {
    let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let take_turns = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(result) = items.get(index).map(&work) else { break };
            let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
            results.push((index, result));
            progress(results.len(), items.len());
        }
    };
    thread::scope(|scope| {
        for _ in 1..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(take_turns);
        }
        take_turns();
    });
    let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.sort_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}
