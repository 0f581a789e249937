//! What the code of a dialect runs in, and the hooks that have to do with neither text nor checks.

mod answers;
mod attr_index;
mod cx;
mod effects;
mod evaluation;
pub(crate) mod extension;
mod memory;
mod methods;
pub(crate) mod pass;
mod search;

pub use self::cx::Cx;
pub use self::effects::{Effect, EffectKind, Effects};
pub use self::evaluation::{Ending, Evaluation, Evaluator};
pub use self::extension::ExtensionHook;
pub(crate) use self::memory::Leftovers;
pub(crate) use self::methods::run_builder;
pub use self::methods::{Call, Method, call_method};
pub(crate) use self::search::{Proposal, Search};
use crate::ir::Draft;
use crate::{Context, Datum, Op, OpKind, Result};

/// Fills in a part of a draft.
pub(crate) type DraftHook = fn(&Cx<'_>, &mut Draft) -> Result<()>;

/// Works out one element of the results.
pub(crate) type MeansHook = fn(&Cx<'_>, Op) -> Result<()>;
/// Lists what an op does to memory.
pub(crate) type EffectsHook = fn(&Cx<'_>, Op, &mut Effects) -> Result<()>;

/// Runs a method.
pub type MethodHook = fn(&Cx<'_>, Op, Call<'_>) -> Result<Datum>;

/// Runs a named builder.
pub type BuildHook = fn(&Cx<'_>, &mut Draft, Call<'_>) -> Result<()>;

/// How an op is built, and what it answers when it is asked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Behavior {
    pub(crate) complete: Option<DraftHook>,
    /// The operand whose type the one result gets, if that is all that `complete` does.
    pub(crate) result_like: Option<usize>,
    /// Gives a body to each region that has a default and was given none.
    pub(crate) bodies: Option<DraftHook>,
    pub(crate) effects: Option<EffectsHook>,
    pub(crate) means: Option<MeansHook>,
    pub(crate) methods: &'static [Method<MethodHook>],
    pub(crate) builders: &'static [Method<BuildHook>],
}

impl Behavior {
    pub(crate) const NONE: Self = Self {
        complete: None,
        result_like: None,
        bodies: None,
        effects: None,
        means: None,
        methods: &[],
        builders: &[],
    };

    #[inline]
    pub(crate) fn of(ctx: &Context, kind: OpKind) -> &'static Self {
        ctx.table().get(kind.index()).copied().unwrap_or(&Self::NONE)
    }
}
