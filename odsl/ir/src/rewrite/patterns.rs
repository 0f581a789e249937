//! Typed rewrite patterns, and the driver that applies them until none matches.

use std::fmt;

use super::rewriter::{Rewriter, Worklist};
use crate::intern::FastMap;
use crate::{Builder, InsertPoint, Ir, Op, OpKind, Result, TypedOp};

/// Without a limit of their own, patterns may rewrite this often for each op that there was.
const REWRITES_PER_OP: usize = 64;

/// What a pattern did with an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome {
    /// It does not apply, and changed nothing.
    Skipped,
    /// It changed the IR.
    Rewritten,
}

type Rewrite<S> = dyn Fn(&mut S, Op, &mut Rewriter<'_, '_>) -> Result<Outcome>;

/// Functions that each rewrite one kind of op. They share a state `S`, such as a pass's options.
#[must_use]
pub struct Patterns<S = ()> {
    /// Each with the name of its op. One on an interface has none.
    patterns: Vec<(Option<&'static str>, Box<Rewrite<S>>)>,
    limit: Option<usize>,
}

impl<S> Patterns<S> {
    /// No patterns yet.
    pub fn new() -> Self {
        Self { patterns: Vec::new(), limit: None }
    }

    /// Adds a pattern for the ops that cast to `T`: an op, a view or an interface. Of those that
    /// fit one op, earlier ones are tried first.
    pub fn with<T: TypedOp>(
        mut self,
        pattern: impl Fn(&mut S, T, &mut Rewriter<'_, '_>) -> Result<Outcome> + 'static,
    ) -> Self {
        let rewrite = move |state: &mut S, op: Op, rewriter: &mut Rewriter<'_, '_>| {
            op.cast(rewriter.ir()).map_or(Ok(Outcome::Skipped), |op| pattern(state, op, rewriter))
        };
        self.patterns.push((T::op_name(), Box::new(rewrite)));
        self
    }

    /// Sets how many rewrites one [`apply`](Self::apply) may make. At first that is 64 for each op.
    pub fn limit(self, rewrites: usize) -> Self {
        Self { limit: Some(rewrites), ..self }
    }

    /// Rewrites the ops nested in `root`, at first in the order of the text. After each rewrite,
    /// the new ops and the neighbours of changed ones are tried too. Returns how many there were.
    ///
    /// # Errors
    /// If a pattern fails, or the limit is passed, as when two patterns undo each other. Rewrites
    /// that were made by then stay.
    pub fn apply(&self, state: &mut S, ir: &mut Ir<'_>, root: Op) -> Result<usize> {
        let (mut worklist, mut op_count) = (Worklist::default(), 0usize);
        let mut by_kind = FastMap::default();
        for op in root.walk(ir).skip(1) {
            op_count += 1;
            if !self.candidates(&mut by_kind, ir, op).is_empty() {
                worklist.push(op);
            }
        }
        let limit = self.limit.unwrap_or(op_count.saturating_mul(REWRITES_PER_OP));
        let mut rewriter = Rewriter { builder: Builder::new(ir), worklist };
        let mut rewrites = 0;
        while let Some(op) = rewriter.worklist.pop(rewriter.builder.ir()) {
            let ir = rewriter.ir();
            let candidates = self.candidates(&mut by_kind, ir, op);
            if candidates.is_empty() || op == root || !root.contains(ir, op) {
                continue;
            }
            let (kind, location, first_new) = (op.kind(ir), op.location(ir), ir.ops_created());
            let blame = |error, ir: &Ir<'_>| kind.blame(ir.context(), error, location);
            for pattern in candidates {
                rewriter.set_point(InsertPoint::Before(op));
                rewriter.set_location(location);
                let outcome = pattern(state, op, &mut rewriter);
                if outcome.map_err(|error| blame(error, rewriter.ir()))? == Outcome::Rewritten {
                    rewrites += 1;
                    break;
                }
            }
            if rewrites > limit {
                let message = format!("is still being rewritten after {limit} rewrites");
                return Err(blame(crate::Diagnostic::error(message), rewriter.ir()));
            }
            rewriter.builder.ir().ops_since(first_new).for_each(|new| rewriter.worklist.push(new));
        }
        Ok(rewrites)
    }

    /// The patterns that may fit `op`, which `cache` remembers for each kind.
    fn candidates<'c, 'p>(
        &'p self,
        cache: &'c mut FastMap<OpKind, Vec<&'p Rewrite<S>>>,
        ir: &Ir<'_>,
        op: Op,
    ) -> &'c [&'p Rewrite<S>] {
        cache.entry(op.kind(ir)).or_insert_with(|| {
            let fitting =
                self.patterns.iter().filter(|it| it.0.is_none_or(|name| name == op.name(ir)));
            fitting.map(|(_, rewrite)| &**rewrite).collect()
        })
    }
}

impl<S> Default for Patterns<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S> fmt::Debug for Patterns<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let roots: Vec<_> = self.patterns.iter().map(|pattern| pattern.0).collect();
        f.debug_struct("Patterns").field("ops", &roots).field("limit", &self.limit).finish()
    }
}
