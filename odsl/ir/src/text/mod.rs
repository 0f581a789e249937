//! MLIR's text format.

pub(crate) mod lexer;
pub(crate) mod parse;
pub(crate) mod print;
pub(crate) mod resources;
pub(crate) mod token;
