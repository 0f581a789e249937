//! The conversions that happen unasked: a value to its type, and into and out of optionals.

use super::report::{Checked, Stop};
use super::types::{mentions, replace_values};
use super::{Checker, Typed};
use crate::model::Ty;
use crate::model::plan::{Each, Expr};
use crate::model::primitive::Primitive;
use crate::source::Span;

pub(super) fn converts(from: &Ty, to: &Ty) -> bool {
    match (from, to) {
        _ if from == to || from.plain() == to => true,
        (Ty::Never, _) | (Ty::Value | Ty::Term, Ty::Type) | (Ty::Int, Ty::Affine) => true,
        // Only a replay has both.
        (Ty::Value, Ty::Operand) => true,
        (Ty::List(from), Ty::List(to)) | (Ty::Optional(from), Ty::Optional(to)) => {
            converts(from, to)
        }
        (Ty::Tuple(from), Ty::Tuple(to)) => {
            from.len() == to.len() && from.iter().zip(to).all(|(from, to)| converts(from, to))
        }
        (from, Ty::Optional(to)) => converts(from, to),
        (Ty::Optional(from), to) => **from != Ty::Never && converts(from, to),
        _ => false,
    }
}

/// The narrowest type that both convert to without the risk of failing.
pub(super) fn join(a: &Ty, b: &Ty) -> Option<Ty> {
    Some(match (a, b) {
        _ if a == b => a.clone(),
        (Ty::Never, other) | (other, Ty::Never) => other.clone(),
        (Ty::Optional(a), Ty::Optional(b)) => join(a, b)?.optional(),
        (Ty::Optional(a), b) | (b, Ty::Optional(a)) => join(a, b)?.optional(),
        (Ty::List(a), Ty::List(b)) => join(a, b)?.list(),
        (Ty::Tuple(a), Ty::Tuple(b)) if a.len() == b.len() => {
            Ty::Tuple(a.iter().zip(b).map(|(a, b)| join(a, b)).collect::<Option<_>>()?)
        }
        _ if converts(a, b.plain()) => b.plain().clone(),
        _ if converts(b, a.plain()) => a.plain().clone(),
        _ => return None,
    })
}

impl Checker<'_> {
    /// Converts `value`, which was written at `span`.
    pub(super) fn coerce(&mut self, value: Typed, to: &Ty, span: Span) -> Checked<Expr> {
        if !converts(&value.ty, to) {
            return Err(self.mismatch(&value.ty, to, span));
        }
        let Typed { expr, ty: from } = value;
        Ok(match (&from, to) {
            _ if from == *to || from.plain() == to => expr,
            (Ty::Never, _) => {
                // No such value exists, so this code never runs. It only has to have the type.
                expr.followed_by(Expr::Absent(to.clone())).required("the value")
            }
            (Ty::Value, Ty::Type) => Primitive::TypeOf.on([expr]),
            (Ty::Value, Ty::Operand) => Primitive::NameOf.on([expr]),
            (Ty::Term, Ty::Type) => Primitive::TermType.on([expr]),
            (Ty::Int, Ty::Affine) => Primitive::AffineConstant.on([expr]),
            (Ty::List(from), Ty::List(to)) => self.coerce_list(expr, from, to, span)?,
            (Ty::Optional(content), Ty::Optional(to)) if **content == Ty::Never => {
                expr.followed_by(Expr::Absent((**to).clone()))
            }
            (Ty::Optional(content), Ty::Optional(to)) if content.plain() == &**to => expr,
            (Ty::Optional(_), Ty::Optional(to)) => {
                let convert = |this: &mut Self, content| {
                    Ok(this.coerce(content, to, span)?.of((**to).clone()))
                };
                self.map_optional(expr.of(from.clone()), convert)?.expr
            }
            (Ty::Tuple(types), Ty::Tuple(to)) => {
                let parts = match expr {
                    Expr::Tuple(parts) => parts,
                    tuple => {
                        let tuple = tuple.of(from.clone());
                        let convert = |this: &mut Self| {
                            let tuple = this.body.keep("tuple", tuple).expr;
                            let parts = (0..to.len()).map(|i| tuple.clone().project(i)).collect();
                            let to = Ty::Tuple(to.clone());
                            Ok(this.coerce(Expr::Tuple(parts).of(from.clone()), &to, span)?.of(to))
                        };
                        return Ok(self.lazily(convert)?.expr);
                    }
                };
                let parts = parts.into_iter().zip(types).zip(to);
                let parts =
                    parts.map(|((part, ty), to)| self.coerce(part.of(ty.clone()), to, span));
                Expr::Tuple(parts.collect::<Checked<_>>()?)
            }
            (_, Ty::Optional(to)) => self.coerce(expr.of(from), to, span)?.present(),
            _ => {
                let content = self.unwrapped(expr.of(from), span);
                self.coerce(content, to, span)?
            }
        })
    }

    fn coerce_list(&mut self, list: Expr, from: &Ty, to: &Ty, span: Span) -> Checked<Expr> {
        Ok(match (list, from, to) {
            (Expr::List(_, items), ..) => {
                let items = items.into_iter().map(|it| self.coerce(it.of(from.clone()), to, span));
                Expr::List(to.clone(), items.collect::<Checked<_>>()?)
            }
            (list, Ty::Never, _) => list.followed_by(Expr::List(to.clone(), Vec::new())),
            (list, Ty::Value, Ty::Type) => Primitive::TypesOf.on([list]),
            (list, Ty::Value, Ty::Operand) => Primitive::NamesOf.on([list]),
            (list, ..) => {
                let convert =
                    |this: &mut Self, item| Ok(this.coerce(item, to, span)?.of(to.clone()));
                self.each(Each::Map, "item", list.of(from.clone().list()), convert)?.expr
            }
        })
    }

    pub(super) fn mismatch(&mut self, found: &Ty, expected: &Ty, span: Span) -> Stop {
        // A draft shows its values as types or as names, so the fault is not the author's.
        let is_stand_in = mentions(found, &|ty| *ty == Ty::Operand)
            || (self.body.is_draft() && converts(found, &replace_values(expected, &Ty::Type)));
        if is_stand_in && self.body.is_draft() {
            return Stop::Unavailable(span);
        }
        let message = format!("expected {}, found {}", self.show(expected), self.show(found));
        self.error("type-mismatch", span, message)
    }

    /// The content of an optional, which must be present; any other value as it is.
    pub(super) fn unwrapped(&self, value: Typed, span: Span) -> Typed {
        match value.ty {
            Ty::Optional(content) => value.expr.required(&self.spell(span)).of(*content),
            _ => value,
        }
    }

    /// Applies `convert` to the content of an optional, if it has any.
    pub(super) fn map_optional(
        &mut self,
        optional: Typed,
        convert: impl FnOnce(&mut Self, Typed) -> Checked<Typed>,
    ) -> Checked<Typed> {
        self.lazily(|this| {
            let Typed { expr, ty } = this.body.keep("given", optional);
            let content = expr.clone().required("the value").of(ty.item().clone());
            let converted = this.lazily(|this| convert(this, content))?;
            let absent = Expr::Absent(converted.ty.item_of_optional().clone());
            let converted = match converted.ty {
                Ty::Optional(_) => converted,
                ty => converted.expr.present().of(ty.optional()),
            };
            Ok(expr.into_presence().choose(converted.expr, absent).of(converted.ty))
        })
    }

    /// Converts the values, each with its place in the source, to one type.
    pub(super) fn unify(&mut self, values: Vec<(Typed, Span)>) -> Checked<(Vec<Expr>, Ty)> {
        let mut common = Ty::Never;
        for (value, span) in &values {
            common = match join(&common, &value.ty) {
                Some(joined) => joined,
                None => return Err(self.mismatch(&value.ty, &common, *span)),
            };
        }
        let values = values.into_iter().map(|(value, span)| self.coerce(value, &common, span));
        Ok((values.collect::<Checked<_>>()?, common))
    }
}

impl Ty {
    fn item_of_optional(&self) -> &Ty {
        match self {
            Ty::Optional(content) => content,
            other => other,
        }
    }
}
