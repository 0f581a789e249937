//! What every driver of rules needs: finding the rule that fires, and doing what it says.

pub(super) mod casts;
mod commit;
mod cycles;
pub(super) mod fold;
mod rules;
mod staleness;

pub(super) use self::commit::{Committed, commit, commit_unverified, invalid};
pub(super) use self::cycles::Lineage;
pub(super) use self::rules::Rules;
pub(super) use self::staleness::Staleness;
use crate::hook::pass::Chosen;
use crate::{Ir, Location, Op, Result};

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

/// How to apply rules.
#[derive(Default)]
pub(crate) struct Settings<'a> {
    /// The pass whose rules are used, with no meanings, in place of those of `--canonicalize`.
    pub(crate) pass: Option<Chosen>,
    pub(crate) keeps_regions: bool,
    pub(crate) is_bottom_up: bool,
    /// The label of the one rule that is used, with no meanings.
    pub(crate) only: Option<&'a str>,
    /// Whether the observer also hears of the rules that pass an op over.
    pub(crate) explains: bool,
    pub(crate) observer: Option<&'a mut dyn FnMut(Event<'_>)>,
}

impl Settings<'_> {
    /// Whether ops are folded, and not just rewritten by rules.
    pub(super) fn folds(&self) -> bool {
        self.only.is_none() && self.pass.is_none()
    }
}

/// Tries the rules on one op, and says whether one fired.
pub(crate) fn apply_once(ir: &mut Ir<'_>, op: Op, settings: &Settings<'_>) -> Result<bool> {
    let proposal = Rules::new(ir.context(), settings).propose(ir, op)?;
    proposal.map_or(Ok(false), |proposal| commit(ir, &proposal).map(|_| true))
}
