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
