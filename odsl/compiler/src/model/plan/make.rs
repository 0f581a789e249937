//! Shorthands for pieces of plans. They fold constants, so that generated code has no `&& true`.

use odsl_ir::__private::Key;
use odsl_ir::DYNAMIC;

use super::{Comparison, Expr, Position, Stmt, Typed};
use crate::model::primitive::Primitive;
use crate::model::{Field, Ty};

impl Primitive {
    pub(crate) fn on(self, args: impl Into<Vec<Expr>>) -> Expr {
        let args = args.into();
        let number = match (self, &args[..]) {
            (_, [Expr::Int(DYNAMIC), ..] | [_, Expr::Int(DYNAMIC)]) => None,
            (Primitive::Add, [Expr::Int(a), Expr::Int(b)]) => a.checked_add(*b),
            (Primitive::Subtract, [Expr::Int(a), Expr::Int(b)]) => a.checked_sub(*b),
            (Primitive::Multiply, [Expr::Int(a), Expr::Int(b)]) => a.checked_mul(*b),
            (Primitive::Len, [list @ Expr::List(_, items)]) if list.is_literal() => {
                Some(items.len() as i64)
            }
            _ => None,
        };
        number.filter(|&it| it != DYNAMIC).map_or_else(|| Expr::Primitive(self, args), Expr::Int)
    }
}

impl Field {
    pub(crate) fn position(&self) -> Position {
        Position { index: self.index as i64, name: self.name.as_str().into() }
    }
}

impl Expr {
    pub(crate) fn field(field: &Field) -> Expr {
        Expr::Field(field.position())
    }

    pub(crate) fn key(text: &str) -> Expr {
        Expr::Key(Key::intern(text))
    }

    pub(crate) fn index(position: usize) -> Expr {
        Expr::Int(position as i64)
    }

    pub(crate) fn text(text: impl Into<String>) -> Expr {
        Expr::Str(text.into())
    }

    /// The pieces as one string.
    pub(crate) fn joined(pieces: impl IntoIterator<Item = Expr>) -> Expr {
        let mut merged = Vec::new();
        for piece in pieces {
            match (merged.last_mut(), piece) {
                (Some(Expr::Str(text)), Expr::Str(more)) => text.push_str(&more),
                (_, piece) => merged.push(piece),
            }
        }
        match merged.as_slice() {
            [] => Expr::text(""),
            [Expr::Str(_)] => merged.remove(0),
            _ => Expr::Format(merged),
        }
    }

    pub(crate) fn of(self, ty: Ty) -> Typed {
        Typed { expr: self, ty }
    }

    pub(crate) fn and(self, other: Expr) -> Expr {
        match (self, other) {
            (Expr::Bool(true), other) | (other, Expr::Bool(true)) => other,
            (Expr::Bool(false), _) => Expr::Bool(false),
            (left, right) => Expr::And(Box::new(left), Box::new(right)),
        }
    }

    pub(crate) fn or(self, other: Expr) -> Expr {
        match (self, other) {
            (Expr::Bool(false), other) | (other, Expr::Bool(false)) => other,
            (Expr::Bool(true), _) => Expr::Bool(true),
            (left, right) => Expr::Or(Box::new(left), Box::new(right)),
        }
    }

    pub(crate) fn negated(self) -> Expr {
        match self {
            Expr::Bool(value) => Expr::Bool(!value),
            Expr::Not(inner) => *inner,
            Expr::Compare(Comparison::Equal, a, b) => Expr::Compare(Comparison::NotEqual, a, b),
            Expr::Compare(Comparison::NotEqual, a, b) => Expr::Compare(Comparison::Equal, a, b),
            other => Expr::Not(Box::new(other)),
        }
    }

    pub(crate) fn negated_if(self, negate: bool) -> Expr {
        if negate { self.negated() } else { self }
    }

    pub(crate) fn compare(self, how: Comparison, other: Expr) -> Expr {
        use Comparison::{Greater, GreaterEqual, Less, LessEqual};
        // rustc warns of a comparison that the range of the type settles.
        let (value, holds) = match (self, how, other) {
            (value, LessEqual | Greater, Expr::Int(i64::MAX))
            | (Expr::Int(i64::MIN), LessEqual | Greater, value) => (value, how == LessEqual),
            (value, GreaterEqual | Less, Expr::Int(i64::MIN))
            | (Expr::Int(i64::MAX), GreaterEqual | Less, value) => (value, how == GreaterEqual),
            (left, _, right) => return Expr::Compare(how, Box::new(left), Box::new(right)),
        };
        value.followed_by(Expr::Bool(holds))
    }

    /// `value`, once this has had its chance to fail.
    pub(crate) fn followed_by(self, value: Expr) -> Expr {
        if self.is_cheap() { value } else { Expr::Block(vec![Stmt::Do(self)], Box::new(value)) }
    }

    pub(crate) fn equals(self, other: Expr) -> Expr {
        self.compare(Comparison::Equal, other)
    }

    pub(crate) fn choose(self, then: Expr, otherwise: Expr) -> Expr {
        match self {
            Expr::Bool(true) => then,
            Expr::Bool(false) => otherwise,
            condition => Expr::If(Box::new(condition), Box::new(then), Box::new(otherwise)),
        }
    }

    pub(crate) fn present(self) -> Expr {
        Expr::Present(Box::new(self))
    }

    pub(crate) fn into_presence(self) -> Expr {
        Expr::IsPresent(Box::new(self))
    }

    /// The content of an optional that messages call `name`.
    pub(crate) fn required(self, name: &str) -> Expr {
        match self {
            Expr::Present(content) => *content,
            optional => Primitive::Required.on([optional, Expr::text(name)]),
        }
    }

    pub(crate) fn has_items(self) -> Expr {
        Primitive::Len.on([self]).compare(Comparison::NotEqual, Expr::Int(0))
    }

    pub(crate) fn project(self, position: usize) -> Expr {
        match self {
            Expr::Tuple(mut items) if items.iter().all(Expr::is_cheap) => items.remove(position),
            tuple => Expr::Project(Box::new(tuple), position),
        }
    }

    pub(crate) fn is_literal(&self) -> bool {
        match self {
            Expr::Unit | Expr::Bool(_) | Expr::Int(_) | Expr::Float(_) | Expr::Str(_) => true,
            Expr::Field(_) | Expr::Key(_) | Expr::Scalar(_) | Expr::Absent(_) => true,
            Expr::Present(content) => content.is_literal(),
            Expr::List(_, items) | Expr::Tuple(items) => items.iter().all(Expr::is_literal),
            _ => false,
        }
    }

    /// Whether writing it twice is better than naming it.
    pub(crate) fn is_cheap(&self) -> bool {
        match self {
            Expr::Local(_) => true,
            Expr::Project(tuple, _) => tuple.is_cheap(),
            Expr::Primitive(Primitive::Element | Primitive::Dim | Primitive::Required, args) => {
                args.iter().all(Expr::is_cheap)
            }
            other => other.is_literal(),
        }
    }
}
