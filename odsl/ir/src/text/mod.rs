//! MLIR's text format.

pub(crate) mod lexer;
mod mentions;
pub(crate) mod parse;
pub(crate) mod print;
mod syntax;
pub(crate) mod token;

pub(crate) use self::syntax::{
    NamesHook, OpSyntax, ParametricSyntax, ParseHook, ParseParamsHook, PrintHook, PrintParamsHook,
    ReplayHook, TerminatorHook,
};

/// Where bytecode holds text, MLIR numbers the distinct attributes of each piece from 0, and so
/// forgets which are the same. Numbers from this one on mean the same in all pieces of a file.
const FIRST_SHARED_DISTINCT: u64 = 1 << 32;
