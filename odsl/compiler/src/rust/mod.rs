//! Definitions that are written as Rust items, under `#[op]` or `#[dialect]`.
//!
//! Each such item is spelt out as odsl text, which then takes the same way as any file. The text
//! remembers the token behind each of its pieces, so that errors point into the Rust.

pub(crate) mod attributes;
pub(crate) mod definition;
pub(crate) mod dialect;
mod enumeration;
mod field;
pub(crate) mod file;
mod hook;
mod writer;

use std::ops::Range;
use std::path::PathBuf;

use proc_macro2::Span;

/// Stack for syn, which recurses without a limit. Untouched pages cost nothing.
pub(crate) const STACK: usize = 256 << 20;

/// The odsl text of one `#[op]` or `#[dialect]`, and what that text cannot say.
#[derive(Clone, Debug, Default)]
pub(crate) struct Unit {
    pub(crate) text: String,
    pub(crate) imports: Vec<Import>,
    /// A lone `#[op]` joins a dialect, and has no say in whether that is partial.
    pub(crate) is_lone: bool,
}

/// One argument of `#[import(...)]`.
#[derive(Clone, Debug)]
pub(crate) struct Import {
    pub(crate) target: Target,
    /// Where it stands in the text of its unit.
    pub(crate) bytes: Range<usize>,
    /// Where its generated Rust lives, if `as` says so.
    pub(crate) rust_path: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Target {
    Module(String),
    /// A file or a folder, from the root of the crate.
    Path(PathBuf),
}

/// A unit, with the tokens that it came from.
pub(crate) struct Translation {
    pub(crate) unit: Unit,
    /// In the order of the text.
    pub(crate) marks: Vec<(Range<usize>, Span)>,
}
