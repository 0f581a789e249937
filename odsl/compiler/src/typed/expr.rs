//! Expressions and statements.

use std::rc::Rc;

use odsl_ir::Type;

use super::format::Place;
use super::{Pattern, Test};
use crate::model::plan::{Comparison, Each};
use crate::model::primitive::Primitive;
use crate::model::{self, DefinitionId, DefinitionKind, EnumId, ExternId, Known, Signature, Ty};
use crate::source::Span;
use crate::stage::Cost;
use crate::syntax::ast::ShapedKind;

/// Operands have the types that their node takes: each conversion is a node.
#[derive(Clone)]
pub(crate) struct Expr {
    pub(crate) kind: Kind,
    pub(crate) ty: Ty,
    /// For the value of an argument or a constant, where its name was used.
    pub(crate) span: Span,
}

#[derive(Clone)]
pub(crate) enum Kind {
    Literal(Literal),
    /// Values of any types, as text.
    Text(Vec<Expr>),
    /// With the span of the name itself.
    Read(Read, Span),
    /// A conversion that happens unasked.
    Convert(Box<Expr>),
    /// The author has said that it has just this type.
    Ascribe(Box<Expr>),
    /// `as`, which gives an optional.
    Narrow(Box<Expr>, Known),
    /// A number as a value of an enum, which gives an optional.
    CaseOf(Box<Expr>, EnumId),
    /// A type, as what the pattern of its field says that it is.
    Declared(Box<Expr>, DefinitionId),
    List(Vec<Expr>),
    Tuple(Vec<Expr>),
    Project(Box<Expr>, usize),
    /// A field of another op, type or attribute.
    FieldOf(Box<Expr>, DefinitionKind, Rc<model::Field>),
    Index(Box<Expr>, Box<Expr>),
    Slice {
        list: Box<Expr>,
        from: Option<Box<Expr>>,
        to: Option<Box<Expr>>,
    },
    /// Each of `dims` is a size or a list of them.
    Shaped {
        kind: ShapedKind,
        dims: Option<Vec<Expr>>,
        element: Box<Expr>,
    },
    Not(Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    Compare(Comparison, Box<Expr>, Box<Expr>),
    Has(Box<Expr>),
    /// Of a list or a region.
    IsEmpty(Box<Expr>),
    OrElse(Box<Expr>, Box<Expr>),
    Is(Box<Expr>, Box<Pattern>),
    In(Box<Expr>, Box<Among>),
    Primitive(Primitive, Vec<Expr>),
    /// The body sees the items that pass every filter.
    Each {
        how: Each,
        binding: Binding,
        list: Box<Expr>,
        filters: Vec<Expr>,
        body: Box<Expr>,
    },
    Fold {
        total: Local,
        start: Box<Expr>,
        binding: Binding,
        list: Box<Expr>,
        step: Box<Expr>,
    },
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Option<Box<Expr>>,
    },
    Match(Box<Expr>, Vec<(Pattern, Expr)>),
    Block(Vec<Stmt>, Option<Box<Expr>>),
    Build {
        arguments: Local,
        types: Box<Expr>,
        stmts: Vec<Stmt>,
    },
    /// The receiver of a method is the first argument.
    Call(Rc<Function>, Vec<Expr>),
    /// A call of a method of the definition that this stands in.
    OwnCall(Rc<Function>, Vec<Expr>),
    /// A call of a function that was still being checked, by its key in the program's `recursive`.
    Recurse(usize, Vec<Expr>),
    Extern(ExternId, Vec<Expr>),
    /// A call through an interface.
    Method {
        op: Box<Expr>,
        name: String,
        args: Vec<Expr>,
    },
    /// Adds an op to the body being built, or makes a type or an attribute.
    Construct(DefinitionId, Vec<Argument>),
    /// Adds a copy of an op, with these of its fields changed.
    Update(Box<Expr>, Vec<Argument>),
    /// `splice`, of a region, its exits and the op that jumps.
    Splice(Box<Expr>, Box<Expr>, DefinitionId),
}

#[derive(Clone)]
pub(crate) enum Literal {
    Unit,
    Bool(bool),
    /// A number, or the case of an enum.
    Int(i64),
    Float(f64),
    Str(String),
    Scalar(Type),
    /// The text of an affine map.
    Map(String),
    Absent,
}

/// What a name can stand for. Not every plan can see all of these.
#[derive(Clone)]
pub(crate) enum Read {
    /// The id of a [`Local`].
    Local(usize),
    /// `self`
    Owner,
    Place(DefinitionId, Place),
    Variable(DefinitionId, usize),
    Let(Rc<Let>),
}

/// A name that a parameter, a loop or a `let` of a block declares.
#[derive(Clone)]
pub(crate) struct Local {
    /// Unique in the program.
    pub(crate) id: usize,
    pub(crate) name: String,
}

#[derive(Clone)]
pub(crate) enum Binding {
    Name(Local),
    Tuple(Vec<Binding>, Span),
}

/// A `let` that is a member of a definition.
pub(crate) struct Let {
    /// Its position among the `let`s of the definition.
    pub(crate) index: usize,
    pub(crate) name: String,
    pub(crate) value: Expr,
}

/// What follows `in`.
#[derive(Clone)]
pub(crate) enum Among {
    Range { from: Expr, to: Expr, is_inclusive: bool },
    List(Expr),
}

/// A field, and the value that is given for it.
#[derive(Clone)]
pub(crate) struct Argument {
    pub(crate) field: Rc<model::Field>,
    pub(crate) value: Option<Expr>,
}

/// A function, or a method as one definition has it.
pub(crate) struct Function {
    /// It serves rewrite rules, so a `require` in it is no rule of a verifier.
    pub(crate) is_rewriting: bool,
    pub(crate) signature: Signature,
    pub(crate) owner: Option<DefinitionId>,
    pub(crate) params: Vec<Local>,
    pub(crate) body: Expr,
    pub(crate) cost: Cost,
}

#[derive(Clone)]
pub(crate) enum Stmt {
    Let(Binding, Expr),
    Require(Require),
    For(Binding, Expr, Vec<Stmt>),
    Table(Table),
    Run(Expr),
}

#[derive(Clone)]
pub(crate) struct Require {
    pub(crate) condition: Expr,
    pub(crate) message: Message,
    pub(crate) blame: Blame,
    /// More text for the error, and the op that it is about.
    pub(crate) note: Option<Box<(Expr, Option<Expr>)>>,
}

#[derive(Clone)]
pub(crate) enum Message {
    Written(Expr),
    /// The rule is quoted, with the values that made it fail. Each says if it is a mere name.
    Quoted(Vec<(Expr, bool)>),
}

/// Where the error of a rule is shown.
#[derive(Clone)]
pub(crate) enum Blame {
    Here,
    Op(Box<Expr>),
    /// At the token that the parser would read next.
    Next(Span),
}

#[derive(Clone)]
pub(crate) struct Table {
    pub(crate) head: Span,
    pub(crate) keys: Vec<Expr>,
    pub(crate) values: Vec<Expr>,
    pub(crate) rows: Vec<Row>,
    /// The keys that have a row, in words, if that is short enough to say.
    pub(crate) supported: Option<String>,
}

#[derive(Clone)]
pub(crate) struct Row {
    pub(crate) keys: Vec<Pattern>,
    /// Each with what it accepts, in words.
    pub(crate) values: Vec<(Pattern, String)>,
}

impl Kind {
    pub(crate) fn at(self, ty: Ty, span: Span) -> Expr {
        Expr { kind: self, ty, span }
    }
}

impl Literal {
    pub(crate) fn at(self, ty: Ty, span: Span) -> Expr {
        Kind::Literal(self).at(ty, span)
    }
}

impl Read {
    pub(crate) fn at(self, ty: Ty, span: Span) -> Expr {
        Kind::Read(self, span).at(ty, span)
    }
}

impl Expr {
    /// The same value as a `to`, which it must convert to.
    pub(crate) fn converted(self, to: &Ty) -> Expr {
        let span = self.span;
        if self.ty == *to { self } else { Kind::Convert(Box::new(self)).at(to.clone(), span) }
    }

    /// The content of an optional, which must be present; any other value as it is.
    pub(crate) fn unwrapped(self) -> Expr {
        let content = self.ty.content().clone();
        self.converted(&content)
    }

    pub(crate) fn wrapped(self, wrap: impl FnOnce(Box<Expr>) -> Kind, ty: Ty) -> Expr {
        let span = self.span;
        wrap(Box::new(self)).at(ty, span)
    }

    /// The operand or result that it gives the types of, if that is all that it does.
    pub(crate) fn as_types_of_field(&self) -> Option<usize> {
        match self.kind {
            Kind::Read(Read::Place(_, Place::Types(index)), _) => Some(index),
            _ => None,
        }
    }

    /// Whether working it out is sure to make a recursive call of the function with this key.
    pub(crate) fn always_calls(&self, key: usize) -> bool {
        let any = |values: &[Expr]| values.iter().any(|value| value.always_calls(key));
        match &self.kind {
            Kind::Recurse(called, args) => *called == key || any(args),
            Kind::Call(function, args) | Kind::OwnCall(function, args) => {
                any(args) || function.body.always_calls(key)
            }
            Kind::Primitive(_, values)
            | Kind::List(values)
            | Kind::Tuple(values)
            | Kind::Text(values) => any(values),
            Kind::Convert(first)
            | Kind::Ascribe(first)
            | Kind::Not(first)
            | Kind::And(first, _)
            | Kind::Or(first, _)
            | Kind::OrElse(first, _)
            | Kind::Is(first, _)
            | Kind::Match(first, _) => first.always_calls(key),
            Kind::Compare(_, left, right) => left.always_calls(key) || right.always_calls(key),
            Kind::If { condition, then, otherwise } => {
                condition.always_calls(key)
                    || then.always_calls(key)
                        && otherwise.as_ref().is_some_and(|it| it.always_calls(key))
            }
            Kind::Block(stmts, tail) => {
                let values = stmts.iter().filter_map(|stmt| match stmt {
                    Stmt::Let(_, value) | Stmt::Run(value) | Stmt::For(_, value, _) => Some(value),
                    Stmt::Require(rule) => Some(&rule.condition),
                    Stmt::Table(_) => None,
                });
                values.chain(tail.as_deref()).any(|value| value.always_calls(key))
            }
            _ => false,
        }
    }

    /// The value of a condition that is the same everywhere, as far as that is plain to see.
    pub(crate) fn as_bool(&self) -> Option<bool> {
        match &self.kind {
            Kind::Literal(Literal::Bool(value)) => Some(*value),
            Kind::Ascribe(value) => value.as_bool(),
            Kind::Not(value) => Some(!value.as_bool()?),
            Kind::And(left, right) => {
                if left.as_bool()? {
                    right.as_bool()
                } else {
                    Some(false)
                }
            }
            Kind::Or(left, right) => {
                if left.as_bool()? {
                    Some(true)
                } else {
                    right.as_bool()
                }
            }
            Kind::Is(_, pattern) => matches!(pattern.test, Test::Any).then_some(true),
            _ => None,
        }
    }
}

impl Binding {
    /// What a plan calls the whole value.
    pub(crate) fn name(&self) -> &str {
        match self {
            Binding::Name(local) => &local.name,
            Binding::Tuple(..) => "item",
        }
    }
}
