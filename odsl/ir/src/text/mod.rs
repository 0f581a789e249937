//! MLIR's text format.

pub(crate) mod lexer;
mod mentions;
pub(crate) mod parse;
pub(crate) mod print;
pub(crate) mod resources;
pub(crate) mod token;
