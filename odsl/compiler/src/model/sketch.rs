//! The structure of a field's pattern, for tools that cannot run a plan.

#![cfg_attr(not(feature = "export"), allow(dead_code))]

use odsl_ir::Type;

use super::DefinitionId;
use crate::syntax::ast::ShapedKind;

/// Means just what the pattern does, with named constraints and arguments of classes opened.
#[derive(Clone, Debug, Default)]
pub(crate) enum Sketch {
    #[default]
    Any,
    /// An integer, a float, `index` or `none`.
    Scalar(Type),
    /// The types that pass a built-in test: `vector` for `is_vector`.
    Family(&'static str),
    /// A dialect's type or attribute, whatever its parameters.
    Defined(DefinitionId),
    Shaped {
        kind: ShapedKind,
        /// The sizes that each dimension may have, if they are all listed.
        sizes: Option<Vec<Vec<i64>>>,
        element: Box<Sketch>,
        source: String,
    },
    /// The type of the operand or the result of this name.
    SameAs(String),
    /// A type variable, with its own constraint.
    Variable(String, Box<Sketch>),
    AnyOf(Vec<Sketch>),
    AllOf(Vec<Sketch>),
    /// Any other pattern, as source.
    Other(String),
}
