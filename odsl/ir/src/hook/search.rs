//! What the rules that are tried on one op share with whoever runs them.

use super::pass::Running;
use crate::Op;
use crate::base::intern::FastMap;
use crate::ir::{BodyPlan, Change, Constant};

/// The search for a rule that fires.
#[derive(Debug, Default)]
pub(crate) struct Search {
    /// The label of the one rule that may fire.
    pub(crate) only: Option<String>,
    /// Whether a rule may build nothing but constants.
    pub(crate) only_folds: bool,
    /// Present unless the rules are those of `--canonicalize`.
    pub(crate) pass: Option<Running>,
    /// The op whose contents are being rewritten.
    pub(crate) scope: Option<Op>,
    /// The dialect whose rules are being tried.
    pub(crate) dialect: &'static str,
    /// The rules that passed the op over, each with its reason, if anyone wants to know.
    pub(crate) reasons: Option<Vec<(&'static str, String)>>,
    pub(crate) found: Option<Box<Proposal>>,
    /// Whether each of these constants verifies.
    pub(crate) holds: FastMap<Constant, bool>,
}

/// What a rule would do.
#[derive(Debug)]
pub(crate) struct Proposal {
    /// The rule's name, and where it is written.
    pub(crate) label: &'static str,
    pub(crate) plan: BodyPlan,
    pub(crate) change: Change,
}

impl Proposal {
    pub(crate) fn new(label: &'static str, plan: BodyPlan, change: Change) -> Box<Self> {
        Box::new(Self { label, plan, change })
    }
}
