//! Typed rewrite patterns, and the driver that applies them until none matches.

use std::fmt;
use std::rc::Rc;

use super::rewriter::Rewriter;
use super::worklist::Worklist;
use crate::base::intern::FastMap;
use crate::{Builder, Diagnostic, InsertPoint, Ir, Op, OpKind, Result, TypedOp};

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
    /// Each with the name of its op. One on an interface or on any op has none.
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

    /// Adds a pattern that is tried on every op, registered or not.
    pub fn with_any(
        mut self,
        pattern: impl Fn(&mut S, Op, &mut Rewriter<'_, '_>) -> Result<Outcome> + 'static,
    ) -> Self {
        self.patterns.push((None, Box::new(pattern)));
        self
    }

    /// Sets how many rewrites one [`apply`](Self::apply) may make. At first that is 64 for each op.
    pub fn limit(self, rewrites: usize) -> Self {
        Self { limit: Some(rewrites), ..self }
    }

    /// Rewrites the ops nested in `root` until no pattern matches any, at first in the order of the
    /// text. Returns how many rewrites there were.
    ///
    /// # Errors
    /// If a pattern fails, or the limit is passed, as when two patterns undo each other. Rewrites
    /// that were made by then stay.
    pub fn apply(&self, state: &mut S, ir: &mut Ir<'_>, root: Op) -> Result<usize> {
        let usual_limit = || (root.walk(ir).count() - 1).saturating_mul(REWRITES_PER_OP);
        let limit = self.limit.unwrap_or_else(usual_limit);
        ir.add_listener(Worklist::default());
        let rewriter = Rewriter { builder: Builder::new(ir) };
        let by_kind = FastMap::default();
        let run = Run { patterns: self, by_kind, limit, rewriter, rewrites: 0, strays: 0 };
        let rewrites = run.until_settled(state, root);
        ir.remove_listener::<Worklist>();
        rewrites
    }
}

/// One call of [`Patterns::apply`].
struct Run<'p, 'a, 'ctx, S> {
    patterns: &'p Patterns<S>,
    /// The patterns that may fit each kind of op.
    by_kind: FastMap<OpKind, Rc<[&'p Rewrite<S>]>>,
    rewriter: Rewriter<'a, 'ctx>,
    limit: usize,
    rewrites: usize,
    /// How often a pattern changed the IR and said that it had not.
    strays: usize,
}

impl<'p, S> Run<'p, '_, '_, S> {
    /// A pattern may look further than the neighbours that a rewrite queues, so only a sweep that
    /// changes nothing shows that none matches.
    fn until_settled(mut self, state: &mut S, root: Op) -> Result<usize> {
        loop {
            let before = self.rewrites;
            self.sweep(state, root)?;
            if self.rewrites == before {
                return Ok(before);
            }
        }
    }

    fn sweep(&mut self, state: &mut S, root: Op) -> Result<()> {
        for op in root.walk(self.rewriter.ir()).skip(1).collect::<Vec<_>>() {
            if !self.candidates(op).is_empty() {
                worklist(&mut self.rewriter).push(op);
            }
        }
        while let Some(op) = worklist(&mut self.rewriter).pop() {
            if op.is_erased(self.rewriter.ir()) {
                continue;
            }
            let candidates = self.candidates(op);
            if !candidates.is_empty() && op != root && root.contains(self.rewriter.ir(), op) {
                self.try_patterns(state, op, &candidates)?;
            }
        }
        Ok(())
    }

    fn try_patterns(&mut self, state: &mut S, op: Op, patterns: &[&Rewrite<S>]) -> Result<()> {
        let (rewriter, limit) = (&mut self.rewriter, self.limit);
        let ir = rewriter.ir();
        let (ctx, kind, location) = (ir.context(), op.kind(ir), op.location(ir));
        let blame = |error| kind.blame(ctx, error, location);
        let mut outcome = Outcome::Skipped;
        for pattern in patterns {
            rewriter.set_point(InsertPoint::Before(op));
            rewriter.set_location(location);
            outcome = pattern(state, op, rewriter).map_err(blame)?;
            if outcome == Outcome::Rewritten || op.is_erased(rewriter.ir()) {
                break;
            }
        }
        let (mut new, mut is_changed) = worklist(rewriter).end_turn();
        new.retain(|op| !op.is_erased(rewriter.ir()));
        is_changed |= !new.is_empty();
        new.into_iter().for_each(|op| worklist(rewriter).push(op));
        let advice = match outcome {
            Outcome::Rewritten => {
                self.rewrites += 1;
                ""
            }
            Outcome::Skipped => {
                self.strays += usize::from(is_changed);
                ", by a pattern that changes the IR and then skips"
            }
        };
        if self.rewrites + self.strays > limit {
            let message = format!("is still being rewritten after {limit} rewrites{advice}");
            return Err(blame(Diagnostic::error(message)));
        }
        Ok(())
    }

    fn candidates(&mut self, op: Op) -> Rc<[&'p Rewrite<S>]> {
        let (ir, all) = (self.rewriter.ir(), &self.patterns.patterns);
        Rc::clone(self.by_kind.entry(op.kind(ir)).or_insert_with(|| {
            let fitting = all.iter().filter(|it| it.0.is_none_or(|name| name == op.name(ir)));
            fitting.map(|(_, rewrite)| &**rewrite).collect()
        }))
    }
}

fn worklist<'r>(rewriter: &'r mut Rewriter<'_, '_>) -> &'r mut Worklist {
    rewriter.ir_mut().listener().expect("it listens for as long as patterns are applied")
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
