//! Passes: whole transformations with names and options, and the pipelines that run them.

mod declared;
mod definition;
mod general;
mod inspect;
mod manager;
mod options;

mod parse;
mod registry;
mod run;
mod structural;
mod tracing;
pub(crate) mod trials;

pub use self::definition::{Pass, PassEntry, Transform};
pub use self::general::{Canonicalize, Cse, Dce};
pub use self::inspect::{PrintOpStats, ViewOpGraph};
pub use self::manager::{PassManager, PassTime};
pub use self::options::PassOptions;
pub use self::registry::PassRegistry;
pub use self::run::{PassObserver, PassRun, RunOptions};
pub use self::structural::{
    Inline, LoopInvariantCodeMotion, ReconcileUnrealizedCasts, StripDebugInfo, SymbolDce,
};
