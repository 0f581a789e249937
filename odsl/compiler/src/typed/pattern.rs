//! Patterns, and the questions that inference asks of them.

use std::collections::HashSet;
use std::rc::Rc;

use super::{Among, Argument, Expr, Kind, Literal, Local};
use crate::model::primitive::Primitive;
use crate::model::{self, DefinitionId, Known, Storage, Ty};
use crate::source::Span;
use crate::syntax::ast::{Ident, ShapedKind};

/// A test of one subject. An IR value counts as its type.
#[derive(Clone)]
pub(crate) struct Pattern {
    pub(crate) test: Test,
    pub(crate) subject: Ty,
    pub(crate) span: Span,
}

#[derive(Clone)]
pub(crate) enum Test {
    Any,
    Either(Box<Pattern>, Box<Pattern>),
    Both(Box<Pattern>, Box<Pattern>),
    Not(Box<Pattern>),
    /// The condition knows the subject as the local.
    Where(Box<Pattern>, Local, Expr),
    In(Box<Pattern>, Among),
    /// A range that stands alone.
    Range(Among),
    Absent,
    /// An optional whose content matches.
    Present(Box<Pattern>),
    /// A list whose items all match.
    Items(Box<Pattern>),
    Shaped {
        kind: ShapedKind,
        sizes: Option<Vec<Size>>,
        element: Box<Pattern>,
    },
    Complex(Box<Pattern>),
    /// An op of one definition, or anything that has a trait.
    Known(Known),
    /// A type or an attribute of a dialect. Unless `is_asked`, its storage has settled that it is.
    Defined {
        id: DefinitionId,
        is_asked: bool,
        params: Vec<(Rc<model::Field>, Pattern)>,
        has_all: bool,
    },
    /// An attribute that is stored so, and whose value matches.
    Stored(Storage, Box<Pattern>),
    /// The name of the kind of attribute that the subject was stored as. It asks nothing more.
    Settled(Option<Storage>),
    /// `type<...>`, of the type that such an attribute holds.
    Held(Box<Pattern>),
    Constraint(Rc<Constraint>),
    /// A `var`, as the expression that reads it. One for types has a pattern of its own.
    Variable(Expr, Option<Box<Pattern>>),
    Equal(Expr),
}

#[derive(Clone)]
pub(crate) enum Size {
    One {
        pattern: Pattern,
        is_scalable: bool,
    },
    /// `..` or `..shape`
    Rest(Option<Pattern>),
}

/// A constraint with its arguments filled in. One without parameters is shared by its uses.
pub(crate) struct Constraint {
    pub(crate) name: Ident,
    /// The arguments that are single words, which tell the uses of one constraint apart.
    pub(crate) words: Vec<String>,
    pub(crate) param_count: usize,
    pub(crate) subject: Ty,
    pub(crate) pattern: Pattern,
}

impl Pattern {
    /// The patterns that must all match for this one to.
    pub(crate) fn conjuncts(&self) -> Vec<&Pattern> {
        let (mut found, mut pending, mut opened) = (Vec::new(), vec![self], HashSet::new());
        while let Some(pattern) = pending.pop() {
            match &pattern.test {
                Test::Where(first, ..) | Test::In(first, _) | Test::Present(first) => {
                    pending.push(first)
                }
                Test::Both(left, right) => pending.extend([&**right, left]),
                Test::Constraint(it) if opened.insert(Rc::as_ptr(it)) => pending.push(&it.pattern),
                Test::Constraint(_) => {}
                _ => found.push(pattern),
            }
        }
        found
    }

    /// The one value that matches, if the pattern leaves no choice.
    pub(crate) fn pinned(&self) -> Option<Expr> {
        let pinned_as = |pattern: &Pattern, ty: &Ty| Some(pattern.pinned()?.converted(ty));
        let kind = match &self.test {
            Test::Equal(value) | Test::Variable(value, _) => return Some(value.clone()),
            Test::Present(content) => return content.pinned(),
            Test::Absent => return Some(Literal::Absent.at(Ty::Never.optional(), self.span)),
            Test::Complex(part) => {
                Kind::Primitive(Primitive::ComplexType, vec![pinned_as(part, &Ty::Type)?])
            }
            Test::Shaped { kind, sizes, element } => {
                let dim = |size: &Size| match size {
                    Size::One { pattern, is_scalable: false } => pinned_as(pattern, &Ty::Int),
                    Size::Rest(Some(pattern)) => pinned_as(pattern, &Ty::Int.list()),
                    _ => None,
                };
                let dims = match sizes {
                    Some(sizes) => Some(sizes.iter().map(dim).collect::<Option<_>>()?),
                    None => None,
                };
                Kind::Shaped {
                    kind: *kind,
                    dims,
                    element: Box::new(pinned_as(element, &Ty::Type)?),
                }
            }
            Test::Defined { id, params, has_all: true, .. }
                if !matches!(self.subject, Ty::Enum(_)) =>
            {
                let argument = |(field, pattern): &(Rc<model::Field>, Pattern)| {
                    Some(Argument { field: Rc::clone(field), value: Some(pattern.pinned()?) })
                };
                let made =
                    Kind::Construct(*id, params.iter().map(argument).collect::<Option<_>>()?);
                let plain = Box::new(self.subject.plain().clone());
                return Some(made.at(Ty::Known(plain, Known::Definition(*id)), self.span));
            }
            Test::Stored(Storage::Dialect(_), value) => return value.pinned(),
            _ => return None,
        };
        Some(kind.at(Ty::Type, self.span))
    }

    /// Whether only the value that it is pinned to matches. A shape lets through encodings, layouts
    /// and unknown sizes that its value lacks.
    pub(crate) fn is_exact(&self) -> bool {
        match &self.test {
            Test::Shaped { kind, .. } => *kind == ShapedKind::Vector,
            Test::Defined { params, .. } => params.is_empty(),
            _ => true,
        }
    }

    /// The operand or result `x`, if this is `type(x)`.
    pub(crate) fn as_types_of_field(&self) -> Option<usize> {
        match &self.test {
            Test::Equal(value) => value.as_types_of_field(),
            _ => None,
        }
    }
}

/// Where each size stands: those after a `..` count from the end, as negative numbers.
pub(crate) fn size_positions(sizes: &[Size]) -> impl Iterator<Item = (&Size, i64)> {
    let rest = sizes.iter().position(|size| matches!(size, Size::Rest(_))).unwrap_or(sizes.len());
    let position = move |index| index as i64 - if index > rest { sizes.len() as i64 } else { 0 };
    sizes.iter().enumerate().map(move |(index, size)| (size, position(index)))
}
