//! Plans: the one small language that verifiers, parsers, printers and builders are lowered to.
//!
//! A plan only moves values between [primitives](super::primitive), which are functions of the
//! runtime. The Rust emitter spells those calls and the interpreter makes them, so neither holds
//! any semantics of its own. Every function can fail with a diagnostic.

mod make;
mod steps;
pub(crate) mod walk;

use odsl_ir::__private::Key;
use odsl_ir::Type;

pub(crate) use self::steps::{Group, Step};
use super::primitive::Primitive;
use super::{DefinitionId, EnumId, ExternId, FunctionId, Storage, Ty};
use crate::source::FileId;

type KeyRef = &'static Key;

/// Uses share a function if it has the same code and comes from the same text.
#[derive(Debug)]
pub(crate) struct Function {
    pub(crate) origin: Origin,
    pub(crate) code: Code,
    /// It was called while it was being made, so every cycle of calls has one such.
    pub(crate) is_recursive: bool,
}

/// What a function was made from. It does not depend on what else uses the function.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    /// Words that say what it does, such as `verify IntegerBinary`. Not unique.
    pub(crate) name: String,
    pub(crate) home: Home,
    /// Its class, fragment or constraint may give other code for other uses.
    pub(crate) is_variant: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Home {
    /// It is written in this op, type or attribute.
    Definition(DefinitionId),
    /// It is written in another item of this file.
    File(FileId),
    /// It is the test for a type that has a name, such as `i64`.
    Anywhere,
}

/// The position of a group or a slot among those of its kind, and the field's name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Position {
    pub(crate) index: i64,
    pub(crate) name: Box<str>,
}

/// A piece of a plan, with its type.
#[derive(Clone, Debug)]
pub(crate) struct Typed {
    pub(crate) expr: Expr,
    pub(crate) ty: Ty,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Code {
    pub(crate) role: Role,
    /// The first locals are the parameters.
    pub(crate) params: usize,
    pub(crate) locals: Vec<Local>,
    pub(crate) result: Ty,
    pub(crate) stmts: Vec<Stmt>,
    pub(crate) value: Expr,
}

impl Code {
    /// Whether recursive calls of it keep their answers: it is about a few parts of the IR, and
    /// does nothing but give a value.
    pub(crate) fn is_recalled(&self) -> bool {
        let params = || self.locals[..self.params].iter().map(|param| &param.ty);
        let is_bound = |ty: &Ty| {
            matches!(
                ty,
                Ty::Term | Ty::Body | Ty::Label | Ty::Operand | Ty::Unit | Ty::BigInt | Ty::ApFloat
            )
        };
        params().any(|ty| matches!(ty.plain(), Ty::Value | Ty::Op | Ty::Block))
            && !params().any(|ty| {
                ty.has_part(&|part| is_bound(part) || matches!(part, Ty::List(_) | Ty::Tuple(_)))
            })
            && !self.result.has_part(&is_bound)
    }
}

/// What a function is handed besides `cx` and its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Role {
    /// Nothing. Only these are called from other plans.
    Plain,
    /// An op parser and a draft.
    ParseOp,
    /// An op printer; the op is the parameter.
    PrintOp,
    /// A draft.
    Draft,
    /// The name hints to add to, after the op, which is the parameter.
    Names,
    /// The effects to add to, after the op, which is the parameter.
    Effects,
    /// A parser and the parameters to fill in.
    ParseParams,
    /// A printer and the parameters.
    PrintParams,
    /// The parameters.
    ReadParams,
    /// The parameters to fill in.
    WriteParams,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Local {
    /// As the author spelt it. Not unique, and maybe a Rust keyword.
    pub(crate) name: String,
    pub(crate) ty: Ty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct LocalId(pub(crate) usize);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
// A tag of its own is quicker for the interpreter to read than a niche.
#[repr(u8)]
pub(crate) enum Stmt {
    /// The local is in scope until the end of the enclosing list of statements.
    Let(LocalId, Expr),
    Assign(LocalId, Expr),
    /// Declares a local, of list type, that only `Push` and `Expr::Gathered` touch.
    Gather(LocalId),
    Push(LocalId, Expr),
    Do(Expr),
    /// Never inside an expression, where something may have borrowed what the function is handed.
    Steps(Vec<Step>),
    If(Expr, Vec<Stmt>, Vec<Stmt>),
    /// Runs the statements with the content of an optional in the local, if it has any.
    IfPresent(LocalId, Expr, Vec<Stmt>),
    /// Charges the list's length to the step budget.
    For(LocalId, Expr, Vec<Stmt>),
    /// Only in parsers, where each turn takes a token.
    Loop(Vec<Stmt>),
    /// Leaves the innermost `Loop`; never stands directly in a `For`.
    Break,
    /// Ends the hook with a message, located at an op if one is given.
    Fail(Expr, Option<Expr>),
    /// Calls a rule, and ends the function if it fires. The arguments are cheap, and the first is the
    /// op. It stands only in `If` and `IfPresent`.
    Attempt {
        #[cfg_attr(feature = "__image", serde(with = "crate::model::wire::key"))]
        label: KeyRef,
        rule: FunctionId,
        args: Vec<Expr>,
    },
}

/// Operands are evaluated from left to right.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
// A tag of its own is quicker for the interpreter to read than a niche.
#[repr(u8)]
pub(crate) enum Expr {
    Unit,
    Bool(bool),
    Int(i64),
    /// An `Int` that stands for a field.
    Field(Position),
    /// The bits of an `f64`.
    Float(u64),
    Str(String),
    /// A type that needs no context: an integer, a float, `index` or `none`.
    Scalar(#[cfg_attr(feature = "__image", serde(with = "crate::model::wire::scalar"))] Type),
    /// An optional with no content, and the type that the content would have.
    Absent(Ty),
    Present(Box<Expr>),
    IsPresent(Box<Expr>),
    /// The content of an optional, or else the second operand, which is evaluated only then.
    OrElse(Box<Expr>, Box<Expr>),
    Local(LocalId),
    /// What was pushed to a `Gather` local.
    Gathered(LocalId),
    /// The element type, and the elements.
    List(Ty, Vec<Expr>),
    Tuple(Vec<Expr>),
    Project(Box<Expr>, usize),
    /// The values as text, joined. An operand may be of any type.
    Format(Vec<Expr>),
    Not(Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    /// Both sides have one type, which is one of numbers unless equality is asked.
    Compare(Comparison, Box<Expr>, Box<Expr>),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    Block(Vec<Stmt>, Box<Expr>),
    /// Evaluates `body` for the items of `list`, and charges its length to the step budget.
    /// The body never uses the parser, the printer or a draft.
    Each {
        how: Each,
        item: LocalId,
        list: Box<Expr>,
        body: Box<Expr>,
    },
    Primitive(Primitive, Vec<Expr>),
    Call(FunctionId, Vec<Expr>),
    /// A call that may lead back here, and so is counted. Its arguments are cheap.
    Recurse(FunctionId, Vec<Expr>),
    Extern(ExternId, Vec<Expr>),
    /// Calls a method through the table of `op`, which may also be a type or an attribute.
    Method {
        op: Box<Expr>,
        #[cfg_attr(feature = "__image", serde(with = "crate::model::wire::key"))]
        name: KeyRef,
        args: Vec<Expr>,
        result: Ty,
    },
    /// Only as a primitive's `Test` argument: a function from one value to `Bool`.
    Test(FunctionId),
    /// Only as a primitive's `Storage` argument.
    Storage(Storage),
    /// Only as a primitive's `Enum` argument.
    Enum(EnumId),
    /// Only as a primitive's `Key` argument.
    Key(#[cfg_attr(feature = "__image", serde(with = "crate::model::wire::key"))] KeyRef),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Each {
    /// The list of the body's values.
    Map,
    /// Of an optional and not a list: the body's value for its content, if it has any. It is free.
    Content,
    /// The items for which the body is true.
    Filter,
    /// Stops at the first item for which the body is false.
    All,
    /// Stops at the first item for which the body is true.
    Any,
}
