//! What plans call, by topic. Generated code spells these calls, and the interpreter makes them.
//!
//! Those that read and write text are methods of the parser and the printer.

pub mod affine;
pub mod attrs;
pub mod blocks;
pub mod bodies;
pub mod constants;
pub mod conversions;
pub(crate) mod digest;
mod draft;
pub mod exact;
mod extent;
pub mod fields;
pub mod ints;
pub mod lists;
pub mod locations;
pub mod maps;
pub mod meanings;
pub mod neighbors;
pub mod numbers;
pub mod ops;
pub mod replay;
pub mod rewrites;
pub mod show;
pub mod steps;
pub mod strings;
pub mod types;
