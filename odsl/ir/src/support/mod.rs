//! What generated code and the interpreter call.

mod around;
pub(crate) mod body;
pub(crate) mod cx;
mod draft;
pub(crate) mod fields;
