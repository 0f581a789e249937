//! What rules have made of ops, for the next op with the same signature.
//!
//! Most rules of a lowering turn one op into a few others, and look no further than its fields.

use smallvec::SmallVec;

use crate::hook::Proposal;
use crate::ir::{Signature, SignatureMap, Term, TermSource};
use crate::{Ir, Op, Value};

#[derive(Default)]
pub(super) struct Recipes(SignatureMap<Option<Recipe>>);

struct Recipe {
    proposal: Box<Proposal>,
    /// Those of the op that it was last used for. The proposal has no other existing values.
    operands: SmallVec<[Value; 8]>,
}

impl Recipes {
    /// What the rules would propose for `op`, if anything. Absent unless they have met its `signature`.
    #[inline]
    pub(super) fn follow(
        &mut self,
        ir: &Ir<'_>,
        op: Op,
        signature: &Signature,
    ) -> Option<Option<&Proposal>> {
        let Some(Recipe { proposal, operands }) = self.0.get_mut(signature)? else {
            return Some(None);
        };
        let own = op.operands(ir);
        substitute(proposal, operands, own)?;
        operands.copy_from_slice(own);
        proposal.change.root = op;
        Some(Some(proposal))
    }

    /// Notes that no rule fires on ops with this `signature`.
    pub(super) fn keep_none(&mut self, signature: &Signature) {
        self.0.insert(signature, None);
    }

    /// Keeps the proposal for an op that had these `operands`, if it can be carried over to others.
    pub(super) fn keep(
        &mut self,
        signature: &Signature,
        mut proposal: Box<Proposal>,
        operands: SmallVec<[Value; 8]>,
    ) {
        if proposal.change.keeps_to_root()
            && substitute(&mut proposal, &operands, &operands).is_some()
        {
            self.0.insert(signature, Some(Recipe { proposal, operands }));
        }
    }
}

/// Puts `new` in place of `old`. Fails unless the proposal replaces its op by plain ops on just those values.
#[inline]
fn substitute(proposal: &mut Proposal, old: &[Value], new: &[Value]) -> Option<()> {
    let mut substitute = |term: &mut Term| {
        if let TermSource::Existing(value) = &mut term.0 {
            *value = new[old.iter().position(|it| it == value)?];
        }
        Some(())
    };
    proposal.plan.plain_operands()?.try_for_each(&mut substitute)?;
    proposal.change.replacement.as_mut()?.iter_mut().try_for_each(substitute)
}
