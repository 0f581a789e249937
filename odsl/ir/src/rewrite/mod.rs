//! Transforming IR: patterns that run to a fixed point, and the clean-ups that need only traits.

pub(crate) mod apply;
pub(crate) mod canonicalize;
mod cse;
mod dce;
mod equivalence;
pub(crate) mod lowering;
mod patterns;
mod rewriter;
mod worklist;

pub use self::patterns::{Outcome, Patterns};
pub use self::rewriter::Rewriter;
