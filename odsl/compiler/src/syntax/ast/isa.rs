//! The items and members that describe an instruction set.

use super::{Docs, Expr, Ident, Member, Template, Text};
use crate::source::Span;

#[derive(Debug)]
pub(crate) enum IsaItem {
    Kind(OperandKind),
    /// `datatype name: floats;`
    DataType {
        name: Ident,
        floats: Option<Ident>,
    },
    /// `encoding NAME(params): parents { members }`, which is a class.
    Encoding(Template),
    Target(Entry),
    Instruction(Entry),
}

/// `registers Name { forms }`, `operand Name { forms }` or `modifier Name { forms }`
#[derive(Debug)]
pub(crate) struct OperandKind {
    pub(crate) family: Family,
    pub(crate) name: Ident,
    pub(crate) forms: Vec<Form>,
}

/// The keyword of an operand kind, which settles how its numbers are spelt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Registers,
    Operand,
    Modifier,
}

/// `alias name: "before" payload "after" = code;`
#[derive(Debug)]
pub(crate) struct Form {
    pub(crate) docs: Docs,
    pub(crate) is_alias: bool,
    pub(crate) name: Ident,
    pub(crate) before: Option<Ident>,
    pub(crate) payload: Option<Expr>,
    pub(crate) after: Option<Ident>,
    pub(crate) code: Option<Expr>,
    pub(crate) span: Span,
}

/// `name: parents { members }`, after `target` or `instruction`.
#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) name: Text,
    pub(crate) parents: Vec<Expr>,
    pub(crate) members: Vec<Member>,
}

#[derive(Debug)]
pub(crate) enum IsaMember {
    /// `modifier name: Kind = default shown;`
    Modifier { name: Ident, kind: Expr, default: Option<Expr>, is_shown: bool },
    /// `bits name: range = value;`
    Bits { name: Ident, range: Expr, value: Option<Expr> },
    /// `width bits;`
    Width(Expr),
    /// `mnemonic printed, also, ...;`
    Mnemonics(Vec<Expr>),
    /// `comment "marker";`
    Comment(Ident),
}
