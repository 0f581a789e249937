//! From text to a tree of what was typed.

pub(crate) mod ast;
