//! Passes, and what only they hold.

use super::{Expr, Ident, Item, Param, Stmt};

/// `pass name { items }` or `extend pass name { items }`
#[derive(Debug)]
pub(crate) struct Pass {
    pub(crate) is_extension: bool,
    pub(crate) name: Ident,
    pub(crate) items: Vec<Item>,
}

#[derive(Debug)]
pub(crate) enum PassClause {
    /// `option name: ty = default;`
    Option(Param),
    /// `convert pattern => value;`
    Convert { pattern: Expr, value: Expr },
    /// `illegal ops if condition;` and its kin.
    Legality { verdict: Legality, ops: Vec<Expr>, condition: Option<Expr> },
    /// A `require`, of the options.
    Require(Stmt),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Legality {
    Illegal,
    Legal,
    Retype,
}
