//! Transforming IR: patterns that run to a fixed point, and the clean-ups that need only traits.

pub(crate) mod apply;
pub(crate) mod canonicalize;
pub(crate) mod casts;
mod cse;
mod dce;
mod equivalence;
pub(crate) mod inline;
pub(crate) mod licm;
pub(crate) mod lowering;
mod patterns;
mod references;
mod rewriter;
pub(crate) mod symbol_dce;
mod worklist;

pub use self::patterns::{Outcome, Patterns};
pub use self::rewriter::Rewriter;
