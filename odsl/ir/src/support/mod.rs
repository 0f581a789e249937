//! What generated code and the interpreter call.

pub(crate) mod cx;
