//! What plans call, by topic. Generated code spells these calls, and the interpreter makes them.
//!
//! Those that read and write text are methods of the parser and the printer.

pub mod affine;
pub mod attrs;
pub mod bodies;
pub(crate) mod digest;
mod draft;
mod extent;
pub mod fields;
pub mod ints;
pub mod lists;
pub mod locations;
pub mod maps;
pub mod numbers;
pub mod ops;
pub mod replay;
pub mod show;
pub mod steps;
pub mod strings;
pub mod types;
