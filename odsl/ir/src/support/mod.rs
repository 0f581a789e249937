//! What generated code and the interpreter call.

mod affine;
mod around;
mod attrs;
pub(crate) mod body;
pub(crate) mod cx;
mod defaults;
pub(crate) mod digest;
mod draft;
mod extent;
pub(crate) mod fields;
mod ints;
mod lists;
mod replay;
pub(crate) mod show;
pub(crate) mod steps;
pub(crate) mod typed;
mod types;
