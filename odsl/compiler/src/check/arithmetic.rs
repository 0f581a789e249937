//! The operators on numbers and on affine expressions.

use super::Checker;
use super::expr::{check_expr, convert};
use super::operator::check_operands;
use super::scope::Scope;
use crate::model::Ty;
use crate::model::primitive::Primitive;
use crate::source::Span;
use crate::stage::Checked;
use crate::syntax::ast::{self, BinaryOp, ExprKind};
use crate::typed::{Expr, Kind, Literal};

pub(super) fn check_arithmetic<'a>(
    cx: &mut Checker<'a>,
    op: BinaryOp,
    left: &'a ast::Expr,
    right: &'a ast::Expr,
    scope: &Scope<'a>,
    hint: Option<&Ty>,
) -> Checked<Expr> {
    let flags = hint.filter(|hint| matches!(hint, Ty::Enum(_) | Ty::BigInt));
    let (first, second) = check_operands(cx, left, right, scope, flags)?;
    let is_affine = *first.ty.item() == Ty::Affine || *second.ty.item() == Ty::Affine;
    let is_bitwise = matches!(op, BinaryOp::BitOr | BinaryOp::BitXor | BinaryOp::BitAnd);
    let ty = match (&first.ty, op) {
        (Ty::Enum(id), _) if is_bitwise && cx.model[*id].separator.is_some() => Ty::Enum(*id),
        (_, BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply) if is_affine => Ty::Affine,
        (
            _,
            BinaryOp::Add
            | BinaryOp::Subtract
            | BinaryOp::Multiply
            | BinaryOp::Divide
            | BinaryOp::Remainder,
        ) => number_ty(&first.ty, &second.ty),
        _ if [&first, &second].iter().any(|it| *it.ty.content() == Ty::BigInt) => Ty::BigInt,
        _ => Ty::Int,
    };
    let first = convert(cx, first, &ty)?;
    let mut second = convert(cx, second, &ty)?;
    let (operator, on_ints) = match op {
        BinaryOp::BitOr => ("|", Primitive::BitOr),
        BinaryOp::BitXor => ("^", Primitive::BitXor),
        BinaryOp::BitAnd => ("&", Primitive::BitAnd),
        BinaryOp::ShiftLeft => ("<<", Primitive::ShiftLeft),
        BinaryOp::ShiftRight => (">>", Primitive::ShiftRight),
        BinaryOp::Add => ("+", Primitive::Add),
        BinaryOp::Subtract => ("-", Primitive::Subtract),
        BinaryOp::Multiply => ("*", Primitive::Multiply),
        BinaryOp::Divide => ("/", Primitive::Divide),
        _ => ("%", Primitive::Remainder),
    };
    let primitive = match ty {
        Ty::BigInt | Ty::Float | Ty::ApFloat => return Ok(combine(first, operator, second)),
        Ty::Affine if op == BinaryOp::Multiply => Primitive::AffineMultiply,
        Ty::Affine => {
            if op == BinaryOp::Subtract {
                second = negated_affine(second);
            }
            Primitive::AffineAdd
        }
        _ => on_ints,
    };
    Ok(Kind::Primitive(primitive, vec![first, second]).at(ty, left.span))
}

pub(super) fn check_negate<'a>(
    cx: &mut Checker<'a>,
    operand: &'a ast::Expr,
    scope: &Scope<'a>,
    hint: Option<&Ty>,
) -> Checked<Expr> {
    let (value, span) = (check_expr(cx, operand, scope, hint)?, operand.span);
    let mut written = &value;
    while let Kind::Ascribe(inner) = &written.kind {
        written = inner;
    }
    Ok(match (&operand.kind, &written.kind) {
        (ExprKind::Int(_), Kind::Literal(Literal::Int(number))) => int(number.wrapping_neg(), span),
        (_, Kind::Literal(Literal::Float(number))) => Literal::Float(-number).at(Ty::Float, span),
        _ if value.ty == Ty::Affine => negated_affine(value),
        _ if *value.ty.content() == Ty::BigInt => {
            combine(int(0, span).converted(&Ty::BigInt), "-", value.unwrapped())
        }
        _ if value.ty.content().narrowed() == Ty::Float => {
            let ty = value.ty.content().clone();
            Kind::Primitive(Primitive::Negated, vec![value.unwrapped().converted(&Ty::ApFloat)])
                .at(Ty::ApFloat, span)
                .converted(&ty)
        }
        _ => {
            Kind::Primitive(Primitive::Subtract, vec![int(0, span), convert(cx, value, &Ty::Int)?])
                .at(Ty::Int, span)
        }
    })
}

/// The type in which numbers of these types are compared or combined.
pub(super) fn number_ty(left: &Ty, right: &Ty) -> Ty {
    match (left.content(), right.content()) {
        (Ty::ApFloat, _) | (Ty::Float, Ty::ApFloat) => Ty::ApFloat,
        (Ty::Float, _) => Ty::Float,
        (Ty::BigInt, _) | (_, Ty::BigInt) => Ty::BigInt,
        _ => Ty::Int,
    }
}

/// `left operator right` for numbers other than `int`s, in the type of the left one.
fn combine(left: Expr, operator: &str, right: Expr) -> Expr {
    let (ty, span) = (left.ty.clone(), left.span);
    let (primitive, wide) = match ty {
        Ty::BigInt => (Primitive::BigArithmetic, Ty::BigInt),
        _ => (Primitive::FloatArithmetic, Ty::ApFloat),
    };
    let operator = Literal::Str(operator.to_owned()).at(Ty::Str, span);
    Kind::Primitive(primitive, vec![left.converted(&wide), operator, right.converted(&wide)])
        .at(wide, span)
        .converted(&ty)
}

pub(super) fn int(value: i64, span: Span) -> Expr {
    Literal::Int(value).at(Ty::Int, span)
}

fn negated_affine(value: Expr) -> Expr {
    let span = value.span;
    Kind::Primitive(Primitive::AffineMultiply, vec![value, int(-1, span).converted(&Ty::Affine)])
        .at(Ty::Affine, span)
}
