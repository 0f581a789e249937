//! The odsl compiler, for build scripts and tools. Start with [`Compiler`].
//!
//! Inside, text flows through `load` and `syntax` to a syntax tree, through `check` to a `typed`
//! tree, and through `lower` to the plans of a `model`. From there it goes to Rust through `emit`, or
//! straight into a runtime through `eval`.

#[cfg(feature = "__analysis")]
mod analysis;
mod build_script;
mod check;
mod compile;
mod diagnostic;
#[cfg(feature = "doc")]
mod doc;
mod emit;
mod eval;
mod examples;
#[cfg(feature = "export")]
mod export;
mod formatter;
mod front;
#[cfg(feature = "__image")]
mod image;
mod ir_text;
mod load;
mod lower;
mod macros;
mod model;
mod output;
mod refute;
mod report;
mod rust;
mod shipped;
mod source;
mod stage;
mod syntax;
mod trace;
mod typed;
#[cfg(feature = "__variants")]
mod variants;

pub use self::compile::{Checked, Compiler};
pub use self::diagnostic::Severity;
#[cfg(feature = "doc")]
pub use self::doc::{DocFormat, TemplateError};
#[cfg(feature = "export")]
pub use self::export::Irdl;
pub use self::formatter::{files_in, format};
pub use self::output::{Difference, Generated};
pub use self::refute::Coverage;
pub use self::report::{Message, Place, Report};

/// The work of the language server in `odslc`, which pins this crate exactly.
#[cfg(feature = "__analysis")]
#[doc(hidden)]
pub mod __analysis {
    pub use crate::analysis::*;
}

/// The work of `odslc test`.
#[cfg(feature = "__variants")]
#[doc(hidden)]
pub mod __variants {
    pub use crate::variants::{Answer, Counts, Plan, Reference, Tested, test};
}

/// The work of `odsl-macros`, which pins this crate exactly.
#[doc(hidden)]
pub mod __macros {
    pub use crate::macros::{dialect, include, op};
}

/// For the build scripts of `odsl-dialects` and `odsl-tools`, and for `odsl-opt`.
#[doc(hidden)]
pub mod __shipped {
    #[cfg(feature = "__image")]
    pub use crate::image::Image;
    pub use crate::shipped::generate;
}
