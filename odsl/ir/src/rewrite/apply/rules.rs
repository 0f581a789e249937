//! Finds what the meaning or a rule of one op would do.

use std::mem;

use super::{Event, Settings, fold};
use crate::base::stack;
use crate::context::dialect::KindMap;
use crate::context::dialect::pass::{Duty, PassDef};
use crate::hook::extension::{Bound, REWRITES, serving};
use crate::hook::pass::Running;
use crate::hook::{Evaluator, Leftovers, Proposal};
use crate::{Context, Ir, Op, OpKind, Result};

pub(in crate::rewrite) struct Rules<'ctx> {
    trees: Trees<'ctx>,
    uses_meanings: bool,
    /// Whether the trees that ran last would do the same for any op with that signature.
    pub(in crate::rewrite) have_kept_to_signature: bool,
    pub(in crate::rewrite) leftovers: Leftovers,
}

/// The decision trees for each kind of op.
struct Trees<'ctx> {
    ctx: &'ctx Context,
    pass: Option<&'static PassDef>,
    known: KindMap<Vec<Bound<'ctx>>>,
}

impl<'ctx> Rules<'ctx> {
    pub(in crate::rewrite) fn new(ctx: &'ctx Context, settings: &Settings<'_>) -> Self {
        let leftovers = Leftovers::default();
        leftovers.search().only = settings.only.map(str::to_owned);
        leftovers.search().reasons = settings.explains.then(Vec::new);
        leftovers.search().pass = settings.pass.clone().map(|chosen| Running::new(ctx, chosen));
        let pass = settings.pass.as_ref().map(|chosen| chosen.def);
        let trees = Trees { ctx, pass, known: KindMap::default() };
        Self { trees, uses_meanings: settings.folds(), have_kept_to_signature: false, leftovers }
    }

    /// Whether there is any for this kind of op.
    #[inline]
    pub(in crate::rewrite) fn serve(&mut self, kind: OpKind) -> bool {
        !self.trees.of(kind).is_empty()
    }

    pub(in crate::rewrite) fn propose(
        &mut self,
        ir: &Ir<'_>,
        op: Op,
    ) -> Result<Option<Box<Proposal>>> {
        if self.uses_meanings
            && let Some(folded) = fold::propose(ir, op, &mut self.leftovers)?
        {
            return Ok(Some(folded));
        }
        let trees = self.trees.of(op.kind(ir));
        if trees.is_empty() {
            return Ok(None);
        }
        self.leftovers.lend(ir, |Evaluator(cx)| {
            let subject = [op.into()];
            self.have_kept_to_signature = true;
            for tree in trees {
                cx.search().dialect = tree.extension.dialect;
                stack::ensure_for_hook(|| tree.call_outermost(cx, &subject))?;
                self.have_kept_to_signature &= cx.has_kept_to_signature();
                if let Some(found) = cx.search().found.take() {
                    return Ok(Some(found));
                }
                cx.reset();
            }
            Ok(None)
        })
    }

    /// Like [`propose`](Self::propose), and tells any observer what the rules did.
    pub(in crate::rewrite) fn propose_aloud(
        &mut self,
        ir: &Ir<'_>,
        op: Op,
        settings: &mut Settings<'_>,
    ) -> Result<Option<Box<Proposal>>> {
        let proposal = self.propose(ir, op).map_err(|error| op.blame(ir, error))?;
        if let Some(observer) = &mut settings.observer {
            let (name, location) = (op.name(ir), op.location(ir));
            let mut tell =
                |rule, reason: Option<&str>| observer(Event { rule, op: name, location, reason });
            let reasons = self.leftovers.search().reasons.as_mut().map(mem::take);
            reasons.into_iter().flatten().for_each(|(rule, reason)| tell(rule, Some(&reason)));
            proposal.as_ref().inspect(|it| tell(it.label, None));
        }
        Ok(proposal)
    }

    /// Each rule that a pass has for `op`, with the reason why it does not fire.
    pub(in crate::rewrite) fn excuses(
        &mut self,
        ir: &Ir<'_>,
        op: Op,
    ) -> Result<Vec<(&'static str, String)>> {
        let outer = self.leftovers.search().reasons.replace(Vec::new());
        self.propose(ir, op)?;
        let given = mem::replace(&mut self.leftovers.search().reasons, outer).unwrap_or_default();
        let excuse = |&rule: &&'static str| {
            let reason = given.iter().find(|it| it.0 == rule).map(|it| it.1.as_str());
            (rule, reason.unwrap_or("its left side does not match").to_owned())
        };
        Ok(self
            .trees
            .of(op.kind(ir))
            .iter()
            .flat_map(|tree| tree.extension.rules)
            .map(excuse)
            .collect())
    }
}

impl<'ctx> Trees<'ctx> {
    #[inline]
    fn of(&mut self, kind: OpKind) -> &[Bound<'ctx>] {
        let ctx = self.ctx;
        self.known.get_or_insert_with(kind, || match self.pass {
            Some(pass) => pass.clauses(ctx, kind, Duty::Rewrite).0,
            None => serving(ctx, kind, &REWRITES, |it| it == kind.dialect(ctx)),
        })
    }
}
