//! What says how something is laid out in bytecode.

use super::{Expr, Ident, Ty};

/// `bytecode code { items and sets }`
#[derive(Debug)]
pub(crate) struct Bytecode {
    /// A number, as it was written.
    pub(crate) code: Option<Ident>,
    pub(crate) items: Vec<Stored>,
    /// `set param = value;`
    pub(crate) restored: Vec<(Ident, Expr)>,
}

/// `a, b: form;` or `name: form = value;`
#[derive(Debug)]
pub(crate) struct Stored {
    pub(crate) names: Vec<Ident>,
    pub(crate) form: Ty,
    pub(crate) value: Option<Expr>,
}
