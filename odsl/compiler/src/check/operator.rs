//! Operators and casts.

use super::report::Checked;
use super::scope::Scope;
use super::{Checker, Typed};
use crate::model::plan::{Comparison, Expr};
use crate::model::primitive::Primitive;
use crate::model::{Known, Ty};
use crate::source::Span;
use crate::syntax::ast::{self, BinaryOp, ExprKind};

impl<'a> Checker<'a> {
    pub(super) fn lower_binary(
        &mut self,
        op: BinaryOp,
        left: &'a ast::Expr,
        right: &'a ast::Expr,
        span: Span,
        scope: &Scope<'a>,
        hint: Option<&Ty>,
    ) -> Checked<Typed> {
        let mut compare = |how| self.lower_comparison(how, left, right, scope);
        let condition = match op {
            BinaryOp::Equal => compare(Comparison::Equal)?,
            BinaryOp::NotEqual => compare(Comparison::NotEqual)?,
            BinaryOp::Less => compare(Comparison::Less)?,
            BinaryOp::LessEqual => compare(Comparison::LessEqual)?,
            BinaryOp::Greater => compare(Comparison::Greater)?,
            BinaryOp::GreaterEqual => compare(Comparison::GreaterEqual)?,
            BinaryOp::Where => return Err(self.not_a_value(span)),
            BinaryOp::Implies | BinaryOp::Or | BinaryOp::And => {
                let left = self.lower_as(left, scope, &Ty::Bool)?;
                let right = self.lazy_test(|this| this.lower_as(right, scope, &Ty::Bool))?;
                match op {
                    BinaryOp::And => left.and(right),
                    BinaryOp::Or => left.or(right),
                    _ => left.negated().or(right),
                }
            }
            BinaryOp::In => {
                let item = self.lower(left, scope, None)?;
                self.lazy_test(|this| this.test_member(item, left.span, right, scope))?
            }
            BinaryOp::Is => {
                let subject = self.lower_subject(left, scope)?;
                self.lazy_test(|this| this.test(right, scope, &subject))?
            }
            BinaryOp::OrElse => return self.lower_or_else(left, right, scope, hint),
            BinaryOp::Range | BinaryOp::RangeInclusive => {
                let from = self.lower_as(left, scope, &Ty::Int)?;
                let mut to = self.lower_as(right, scope, &Ty::Int)?;
                if op == BinaryOp::RangeInclusive {
                    to = Primitive::Add.on([to, Expr::Int(1)]);
                }
                return Ok(Primitive::Range.on([from, to]).of(Ty::Int.list()));
            }
            BinaryOp::Concat => {
                let first = self.lower_list_of(left, scope, hint.map(Ty::item))?;
                let second =
                    self.lower_list_of(right, scope, hint.or(Some(&first.ty)).map(Ty::item))?;
                let (lists, ty) = self.unify(vec![(first, left.span), (second, right.span)])?;
                return Ok(Primitive::Concat.on(lists).of(ty));
            }
            _ => return self.lower_arithmetic(op, left, right, scope, hint),
        };
        Ok(condition.of(Ty::Bool))
    }

    /// Lowers what a pattern is tried on. Patterns see a value as its type.
    pub(super) fn lower_subject(
        &mut self,
        expr: &'a ast::Expr,
        scope: &Scope<'a>,
    ) -> Checked<Typed> {
        match self.value_field(expr, scope) {
            Some((layout, index)) => self.read_field_type(&layout, index, expr.span),
            None => self.lower(expr, scope, None),
        }
    }

    fn lower_comparison(
        &mut self,
        how: Comparison,
        left: &'a ast::Expr,
        right: &'a ast::Expr,
        scope: &Scope<'a>,
    ) -> Checked<Expr> {
        let first = self.lower(left, scope, None)?;
        let second = self.lower(right, scope, Some(&first.ty))?;
        if matches!(how, Comparison::Equal | Comparison::NotEqual) {
            let equal = self.test_equal((first, left.span), (second, right.span))?;
            return Ok(if how == Comparison::Equal { equal } else { equal.negated() });
        }
        let ty = if *first.ty.item() == Ty::Float { Ty::Float } else { Ty::Int };
        let first = self.coerce(first, &ty, left.span)?;
        Ok(first.compare(how, self.coerce(second, &ty, right.span)?))
    }

    pub(super) fn test_equal(
        &mut self,
        left: (Typed, Span),
        right: (Typed, Span),
    ) -> Checked<Expr> {
        if let (Ty::Optional(_), Expr::Absent(_)) = (&left.0.ty, &right.0.expr) {
            return Ok(left.0.expr.into_presence().negated());
        }
        let (mut sides, _) = self.unify(vec![left, right])?;
        Ok(sides.remove(0).equals(sides.remove(0)))
    }

    /// Whether `item` is in the list or the range `among`.
    pub(super) fn test_member(
        &mut self,
        item: Typed,
        span: Span,
        among: &'a ast::Expr,
        scope: &Scope<'a>,
    ) -> Checked<Expr> {
        if let ExprKind::Binary(op @ (BinaryOp::Range | BinaryOp::RangeInclusive), from, to) =
            &among.kind
        {
            let item = self.coerce(item, &Ty::Int, span)?.of(Ty::Int);
            let item = self.body.keep("number", item).expr;
            let below =
                if *op == BinaryOp::Range { Comparison::Less } else { Comparison::LessEqual };
            let above = item
                .clone()
                .compare(Comparison::GreaterEqual, self.lower_as(from, scope, &Ty::Int)?);
            return Ok(above.and(item.compare(below, self.lower_as(to, scope, &Ty::Int)?)));
        }
        let list = self.lower_list_of(among, scope, Some(&item.ty))?;
        let Some(ty) = super::coerce::join(&item.ty, list.ty.item()) else {
            return Err(self.mismatch(&list.ty, &item.ty.list(), among.span));
        };
        let item = self.coerce(item, &ty, span)?;
        Ok(match self.coerce(list, &ty.list(), among.span)? {
            Expr::List(_, mut only) if only.len() == 1 => item.equals(only.remove(0)),
            list => Primitive::Contains.on([list, item]),
        })
    }

    fn lower_or_else(
        &mut self,
        left: &'a ast::Expr,
        right: &'a ast::Expr,
        scope: &Scope<'a>,
        hint: Option<&Ty>,
    ) -> Checked<Typed> {
        let optional = self.lower(left, scope, hint)?;
        let Ty::Optional(content) = optional.ty.clone() else {
            let message = format!("expected an optional, found {}", self.show(&optional.ty));
            return Err(self.error("type-mismatch", left.span, message));
        };
        let fallback = self.lazily(|this| this.lower(right, scope, Some(&content)))?;
        let Some(ty) = super::coerce::join(&content, &fallback.ty) else {
            return Err(self.mismatch(&fallback.ty, &content, right.span));
        };
        let fallback = self.coerce(fallback, &ty, right.span)?;
        if let Ty::Optional(_) = ty {
            return self.lazily(|this| {
                let first = this.coerce(optional, &ty, left.span)?.of(ty.clone());
                let first = this.body.keep("given", first).expr;
                Ok(first.clone().into_presence().choose(first, fallback).of(ty))
            });
        }
        let optional = self.coerce(optional, &ty.clone().optional(), left.span)?;
        Ok(Expr::OrElse(Box::new(optional), Box::new(fallback)).of(ty))
    }

    fn lower_arithmetic(
        &mut self,
        op: BinaryOp,
        left: &'a ast::Expr,
        right: &'a ast::Expr,
        scope: &Scope<'a>,
        hint: Option<&Ty>,
    ) -> Checked<Typed> {
        let first = self.lower(left, scope, hint.filter(|hint| matches!(hint, Ty::Enum(_))))?;
        let second = self.lower(right, scope, Some(&first.ty))?;
        let is_affine = *first.ty.item() == Ty::Affine || *second.ty.item() == Ty::Affine;
        let is_bitwise = matches!(op, BinaryOp::BitOr | BinaryOp::BitXor | BinaryOp::BitAnd);
        let ty = match (&first.ty, op) {
            (Ty::Enum(id), _) if is_bitwise && self.model[*id].separator.is_some() => Ty::Enum(*id),
            (_, BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply) if is_affine => Ty::Affine,
            _ => Ty::Int,
        };
        let first = self.coerce(first, &ty, left.span)?;
        let mut second = self.coerce(second, &ty, right.span)?;
        let primitive = match op {
            BinaryOp::Multiply if ty == Ty::Affine => Primitive::AffineMultiply,
            _ if ty == Ty::Affine => {
                if op == BinaryOp::Subtract {
                    second = negated_affine(second);
                }
                Primitive::AffineAdd
            }
            BinaryOp::BitOr => Primitive::BitOr,
            BinaryOp::BitXor => Primitive::BitXor,
            BinaryOp::BitAnd => Primitive::BitAnd,
            BinaryOp::ShiftLeft => Primitive::ShiftLeft,
            BinaryOp::ShiftRight => Primitive::ShiftRight,
            BinaryOp::Add => Primitive::Add,
            BinaryOp::Subtract => Primitive::Subtract,
            BinaryOp::Multiply => Primitive::Multiply,
            BinaryOp::Divide => Primitive::Divide,
            _ => Primitive::Remainder,
        };
        Ok(primitive.on([first, second]).of(ty))
    }

    pub(super) fn lower_negate(
        &mut self,
        operand: &'a ast::Expr,
        scope: &Scope<'a>,
        hint: Option<&Ty>,
    ) -> Checked<Typed> {
        let value = self.lower(operand, scope, hint)?;
        Ok(match (&operand.kind, value.expr.clone(), &value.ty) {
            (ExprKind::Int(_), Expr::Int(number), _) => {
                Expr::Int(number.wrapping_neg()).of(Ty::Int)
            }
            (_, Expr::Float(bits), _) => {
                Expr::Float((-f64::from_bits(bits)).to_bits()).of(Ty::Float)
            }
            (_, expr, Ty::Affine) => negated_affine(expr).of(Ty::Affine),
            _ => {
                let number = self.coerce(value, &Ty::Int, operand.span)?;
                Primitive::Subtract.on([Expr::Int(0), number]).of(Ty::Int)
            }
        })
    }

    /// `value as ty`: a conversion, or a question whose answer is an optional.
    pub(super) fn lower_cast(
        &mut self,
        operand: &'a ast::Expr,
        ty: &ast::Ty,
        scope: &Scope<'a>,
    ) -> Checked<Typed> {
        let to = self.resolve_ty(ty, scope)?;
        let value = self.lower(operand, scope, Some(to.plain()))?;
        let Ty::Known(plain, known) = &to else {
            return Ok(match (&value.ty, &to) {
                (Ty::Enum(_), Ty::Int) => value.expr.of(to),
                _ => self.coerce(value, &to, operand.span)?.of(to),
            });
        };
        let narrow = |this: &mut Self, value: Typed| {
            let value = this.coerce(value, plain, operand.span)?.of((**plain).clone());
            let value = this.body.keep("candidate", value);
            let narrowed = this
                .test_known(&value, *known)
                .choose(value.expr.present(), Expr::Absent(to.clone()));
            Ok(narrowed.of(to.clone().optional()))
        };
        match value.ty {
            Ty::Optional(_) => self.map_optional(value, narrow),
            _ => self.lazily(|this| narrow(this, value)),
        }
    }

    /// Whether an op, a type or an attribute is of a definition or has a trait.
    pub(super) fn test_known(&self, subject: &Typed, known: Known) -> Expr {
        let (primitive, name) = match known {
            Known::Definition(id) => {
                let primitive = match subject.ty.plain() {
                    Ty::Type => Primitive::TypeIs,
                    Ty::Attr => Primitive::AttrIs,
                    _ => Primitive::OpIs,
                };
                (primitive, &self.model[id].full_name)
            }
            Known::Trait(id) => {
                let primitive = match subject.ty.plain() {
                    Ty::Type => Primitive::TypeHasTrait,
                    Ty::Attr => Primitive::AttrHasTrait,
                    _ => Primitive::OpHasTrait,
                };
                (primitive, &self.model[id].full_name)
            }
        };
        primitive.on([subject.expr.clone(), Expr::key(name)])
    }
}

fn negated_affine(expr: Expr) -> Expr {
    Primitive::AffineMultiply.on([expr, Primitive::AffineConstant.on([Expr::Int(-1)])])
}
