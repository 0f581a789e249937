//! Rewrite rules, with their left sides as trees.

use super::{DefinitionId, Docs, FunctionId, Known, ModuleId, PassId};
use crate::source::Span;

/// One rule. A loop or a class makes one for each of its uses.
#[derive(Debug)]
pub(crate) struct Rule {
    pub(crate) module: ModuleId,
    /// Absent for a rule of `--canonicalize`.
    pub(crate) pass: Option<PassId>,
    pub(crate) name: String,
    /// What the runtime calls it: its dialect, its name, and where it is written.
    pub(crate) label: String,
    pub(crate) docs: Docs,
    /// Of its name.
    pub(crate) span: Span,

    pub(crate) left: OpShape,
    /// What its left side binds, each with where the author first names it. The first is the op itself.
    pub(crate) names: Vec<(String, Option<Span>)>,

    /// In its author's words, with the arguments of a class or a loop filled in.
    pub(crate) source: String,
}

/// The function that tries the rules which one module gives a pass for one op or trait.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Tree {
    pub(crate) pass: Option<PassId>,
    pub(crate) root: Known,
    pub(crate) function: FunctionId,
}

/// What a left side asks of an op.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OpShape {
    pub(crate) known: Known,
    /// A position among the rule's names.
    pub(crate) name: Option<usize>,
    pub(crate) parts: Vec<(Part, Shape)>,
    /// Its two operands, which are its first two parts, match either way round.
    pub(crate) is_commutative: bool,
}

/// What a left side asks of a value, a list or an attribute. Any other pattern is a name here,
/// and a condition of the rule.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Any,
    /// A position among the rule's names. Where it stands again, the two must be equal.
    Named(usize, Box<Shape>),
    ResultOf(OpShape),
    Constant(Reading, Box<Shape>),
    Literal(Literal),
    Items(Vec<Shape>),
    Present(Box<Shape>),
    Absent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    /// A position among the fields of an op.
    Field(DefinitionId, usize),
    /// All those of an op of unknown kind.
    Operands,
}

/// The kind of value that a constant is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reading {
    BigInt,
    Int,
    Bool,
    Float,
    Attr,
}

/// A constant with just these bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Literal {
    Int(i64),
    Bool(bool),
    /// The bits of an `f64`, so that the two zeros differ.
    Float(u64),
}
