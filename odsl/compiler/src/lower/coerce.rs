//! Conversions: of a value to its type, into and out of optionals, and to what is known of it.

use super::Lowering;
use super::expr::{Want, lower_exact, lower_expr, lower_for};
use super::pattern::test_known;
use crate::model::plan::{Each, Expr, Typed};
use crate::model::primitive::Primitive;
use crate::model::{DefinitionId, EnumId, Known, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage, Stop};
use crate::typed;

pub(super) fn lower_conversion(
    cx: &mut Lowering,
    value: &typed::Expr,
    to: &Ty,
    want: Want,
) -> Checked<Typed> {
    let found = lower_for(cx, value, want)?;
    if found.ty == *to || matches!((&found.ty, to), (Ty::Enum(_), Ty::Int)) {
        return Ok(found.expr.of(to.clone()));
    }
    if found.ty.content() == to {
        return Ok(unwrapped(cx, found, value.span));
    }
    let mut to = to.clone();
    if cx.body.is_draft() && !found.ty.has(&Ty::Value) {
        // What stands in for values goes on doing so. `[]` waits for its use to say what should.
        let stand_in = [Ty::Operand, Ty::Type].into_iter().find(|it| found.ty.has(it));
        to = to.with_values_as(&stand_in.unwrap_or(Ty::Never));
    }
    Ok(coerce(cx, found, &to, value.span)?.of(to))
}

/// Converts `value`, which was written at `span`.
pub(super) fn coerce(cx: &mut Lowering, value: Typed, to: &Ty, span: Span) -> Checked<Expr> {
    if !value.ty.converts_to(to) {
        return Err(mismatch(cx, &value.ty, to, span));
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
        (Ty::Value, Ty::Term) => Primitive::TermOf.on([expr]),
        (Ty::Region, Ty::Body) => Primitive::BodyOf.on([expr]),
        (Ty::Block, Ty::Label) => Primitive::LabelOf.on([expr]),
        (Ty::Term, Ty::Type) => Primitive::TermType.on([expr]),
        (Ty::Int, Ty::BigInt) => Primitive::Widen.on([expr]),
        (Ty::BigInt, Ty::Int) => Primitive::Narrow.on([expr]),
        (Ty::Float, Ty::ApFloat) => Primitive::PlainFloat.on([expr]),
        (Ty::ApFloat, Ty::Float) => Primitive::ToFloat.on([expr]),
        (Ty::Int, Ty::Affine) => Primitive::AffineConstant.on([expr]),
        (Ty::List(from), Ty::List(to)) => coerce_list(cx, expr, from, to, span)?,
        (Ty::Optional(content), Ty::Optional(to)) if **content == Ty::Never => {
            expr.followed_by(Expr::Absent((**to).clone()))
        }
        (Ty::Optional(content), Ty::Optional(to)) if content.plain() == &**to => expr,
        (Ty::Optional(_), Ty::Optional(to)) => {
            let convert =
                |cx: &mut Lowering, content| Ok(coerce(cx, content, to, span)?.of((**to).clone()));
            map_optional(cx, expr.of(from.clone()), convert)?.expr
        }
        (Ty::Tuple(types), Ty::Tuple(to)) => {
            let parts = match expr {
                Expr::Tuple(parts) => parts,
                tuple => {
                    let tuple = tuple.of(from.clone());
                    let convert = |cx: &mut Lowering| {
                        let tuple = cx.body.keep("tuple", tuple).expr;
                        let parts = (0..to.len()).map(|i| tuple.clone().project(i)).collect();
                        let to = Ty::Tuple(to.clone());
                        Ok(coerce(cx, Expr::Tuple(parts).of(from.clone()), &to, span)?.of(to))
                    };
                    return Ok(cx.lazily(convert)?.expr);
                }
            };
            let parts = parts.into_iter().zip(types).zip(to);
            let parts = parts.map(|((part, ty), to)| coerce(cx, part.of(ty.clone()), to, span));
            Expr::Tuple(parts.collect::<Checked<_>>()?)
        }
        (_, Ty::Optional(to)) => coerce(cx, expr.of(from), to, span)?.present(),
        _ => {
            let content = unwrapped(cx, expr.of(from), span);
            coerce(cx, content, to, span)?
        }
    })
}

fn coerce_list(cx: &mut Lowering, list: Expr, from: &Ty, to: &Ty, span: Span) -> Checked<Expr> {
    Ok(match (list, from, to) {
        (Expr::List(_, items), ..) => {
            let items = items.into_iter().map(|it| coerce(cx, it.of(from.clone()), to, span));
            Expr::List(to.clone(), items.collect::<Checked<_>>()?)
        }
        (list, Ty::Never, _) => list.followed_by(Expr::List(to.clone(), Vec::new())),
        (list, Ty::Value, Ty::Term) => Primitive::TermsOf.on([list]),
        (list, Ty::Value, Ty::Type) => Primitive::TypesOf.on([list]),
        (list, Ty::Value, Ty::Operand) => Primitive::NamesOf.on([list]),
        (list, ..) => {
            let convert = |cx: &mut Lowering, item| Ok(coerce(cx, item, to, span)?.of(to.clone()));
            cx.each(Each::Map, "item", list.of(from.clone().list()), convert)?.expr
        }
    })
}

pub(super) fn mismatch(cx: &mut Lowering, found: &Ty, expected: &Ty, span: Span) -> Stop {
    // A draft shows its values as types or as names, so the fault is not the author's.
    let is_stand_in =
        found.has(&Ty::Operand) || found.converts_to(&expected.with_values_as(&Ty::Type));
    if is_stand_in && cx.body.is_draft() {
        return Stop::Unavailable(span);
    }
    cx.reporter.mismatch(cx.model, found, expected, span)
}

/// The content of an optional, which must be present; any other value as it is.
pub(super) fn unwrapped(cx: &Lowering, value: Typed, span: Span) -> Typed {
    match value.ty {
        Ty::Optional(content) => value.expr.required(&cx.spell(span)).of(*content),
        _ => value,
    }
}

/// Applies `convert` to the content of an optional, if it has any.
pub(super) fn map_optional(
    cx: &mut Lowering,
    optional: Typed,
    convert: impl FnOnce(&mut Lowering, Typed) -> Checked<Typed>,
) -> Checked<Typed> {
    cx.lazily(|cx| {
        let Typed { expr, ty } = cx.body.keep("given", optional);
        let content = expr.clone().required("the value").of(ty.item().clone());
        let converted = cx.lazily(|cx| convert(cx, content))?;
        let absent = Expr::Absent(converted.ty.content().clone());
        let converted = match converted.ty {
            Ty::Optional(_) => converted,
            ty => converted.expr.present().of(ty.optional()),
        };
        Ok(expr.into_presence().choose(converted.expr, absent).of(converted.ty))
    })
}

pub(super) fn common_ty(cx: &mut Lowering, one: &Ty, other: &Ty, span: Span) -> Checked<Ty> {
    one.join(other).ok_or_else(|| mismatch(cx, other, one, span))
}

/// Converts the values, each with its place in the source, to one type. They have one already,
/// unless something stands in for IR values.
pub(super) fn unify(cx: &mut Lowering, values: Vec<(Typed, Span)>) -> Checked<(Vec<Expr>, Ty)> {
    let common =
        values.iter().try_fold(Ty::Never, |all, (it, span)| common_ty(cx, &all, &it.ty, *span))?;
    let values = values.into_iter().map(|(value, span)| coerce(cx, value, &common, span));
    Ok((values.collect::<Checked<_>>()?, common))
}

/// `operand as to`, which is absent unless the operand is `known` to be one.
pub(super) fn lower_narrowing(
    cx: &mut Lowering,
    operand: &typed::Expr,
    known: Known,
    to: &Ty,
) -> Checked<Expr> {
    let value = lower_expr(cx, operand)?;
    let narrow = |cx: &mut Lowering, value: Typed| {
        let value = coerce(cx, value, to.plain(), operand.span)?.of(to.plain().clone());
        let value = cx.body.keep("candidate", value);
        let narrowed =
            test_known(cx, &value, known).choose(value.expr.present(), Expr::Absent(to.clone()));
        Ok(narrowed.of(to.clone().optional()))
    };
    let narrowed = match value.ty {
        Ty::Optional(_) => map_optional(cx, value, narrow),
        _ => cx.lazily(|cx| narrow(cx, value)),
    };
    Ok(narrowed?.expr)
}

/// Parsers and builders get here before the verifier has looked at the field, so it is tested.
pub(super) fn lower_declared(
    cx: &mut Lowering,
    ty: &typed::Expr,
    id: DefinitionId,
    known: &Ty,
) -> Checked<Expr> {
    let what = format!("{} as !{}", cx.spell(ty.span), cx.model[id].full_name);
    Ok(lower_narrowing(cx, ty, Known::Definition(id), known)?.required(&what))
}

/// The case of the enum `id` that has the number `value`, if there is one.
pub(super) fn lower_case_of(cx: &mut Lowering, value: &typed::Expr, id: EnumId) -> Checked<Expr> {
    let case_of = |number| Primitive::CaseOf.on([Expr::Enum(id), number]);
    let number = lower_exact(cx, value)?;
    if value.ty != Ty::BigInt {
        return Ok(case_of(number));
    }
    let small = Primitive::NarrowIfSmall.on([number]).of(Ty::Int.optional());
    Ok(map_optional(cx, small, |_, small| Ok(case_of(small.expr).of(Ty::Enum(id).optional())))?
        .expr)
}
