//! Calls: of primitives, functions and methods, and of ops, types and attributes by their names.

use std::rc::Rc;

use super::Lowering;
use super::attr::lower_attr;
use super::body::{OP, Subject};
use super::coerce::coerce;
use super::expr::{Want, lower_exact, lower_expr, lower_for};
use super::field::as_list;
use super::function::{lower_body, lower_function};
use crate::model::plan::{Expr, Typed};
use crate::model::primitive::{Generics, Primitive};
use crate::model::{Arity, DefinitionId, DefinitionKind, FieldKind, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage, Stop};
use crate::typed::{self, Argument, Function};

pub(super) fn lower_args(cx: &mut Lowering, args: &[typed::Expr]) -> Checked<Vec<Expr>> {
    args.iter().map(|arg| lower_exact(cx, arg)).collect()
}

pub(super) fn lower_primitive(
    cx: &mut Lowering,
    primitive: Primitive,
    args: &[typed::Expr],
    ty: &Ty,
    want: Want,
) -> Checked<Typed> {
    if cx.body.is_draft() && args.iter().any(|arg| arg.ty.has(&Ty::Value)) {
        return lower_with_stand_ins(cx, primitive, args, want);
    }
    let values = lower_args(cx, args)?;
    if let (Primitive::ParseType | Primitive::ParseAttr, [Expr::Str(text)]) = (primitive, &*values)
    {
        let (error, pooled) = match primitive {
            Primitive::ParseType => (cx.env.ctx.parse_type(text).err(), Primitive::PooledType),
            _ => (cx.env.ctx.parse_attr(text).err(), Primitive::PooledAttr),
        };
        if let Some(error) = error {
            return Err(cx.error("bad-literal", args[0].span, error.message().to_owned()));
        }
        // Each reading of these makes another one.
        if !text.contains("distinct") && !text.contains("dense_resource") {
            return Ok(pooled.on([Expr::key(text)]).of(ty.clone()));
        }
    }
    Ok(primitive.on(values).of(ty.clone()))
}

/// A generic primitive, such as `len` or `zip`, does as well with what stands in for values.
fn lower_with_stand_ins(
    cx: &mut Lowering,
    primitive: Primitive,
    args: &[typed::Expr],
    want: Want,
) -> Checked<Typed> {
    let (row, mut generics, mut values) = (primitive.row(), Generics::default(), Vec::new());
    for (&sort, arg) in row.params.iter().zip(args) {
        let value = lower_for(cx, arg, want.beside(&generics.instantiate(sort)))?;
        generics.widen(sort, &value.ty);
        values.push(value);
    }
    let values = values.into_iter().zip(row.params).zip(args);
    let values = values
        .map(|((value, &sort), arg)| coerce(cx, value, &generics.instantiate(sort), arg.span));
    Ok(primitive.on(values.collect::<Checked<Vec<_>>>()?).of(generics.instantiate(row.result)))
}

fn lower_call(
    cx: &mut Lowering,
    function: &Rc<Function>,
    receiver: Option<Expr>,
    args: &[typed::Expr],
    span: Span,
) -> Checked<Expr> {
    let args = receiver.into_iter().chain(lower_args(cx, args)?).collect();
    cx.charge(span, function.cost.without_depth())?;
    Ok(Expr::Call(lower_function(cx, function)?, args))
}

/// A call of a function that stands alone, or of a method of the first argument.
pub(super) fn lower_free_call(
    cx: &mut Lowering,
    function: &Rc<Function>,
    args: &[typed::Expr],
    want: Want,
    span: Span,
) -> Checked<Typed> {
    let call = |cx: &mut Lowering| {
        Ok(lower_call(cx, function, None, args, span)?.of(function.signature.result.clone()))
    };
    if cx.body.subject != Subject::Parsed
        || function.owner.is_some()
        || !args.iter().any(|arg| arg.ty.has(&Ty::Value))
    {
        return call(cx);
    }
    // A parser has names and no values to hand over, so the body is lowered here, on those.
    cx.charge(span, function.cost.without_depth())?;
    cx.lazily(|cx| {
        let values =
            args.iter().map(|arg| lower_for(cx, arg, Want::Values)).collect::<Checked<Vec<_>>>()?;
        for ((param, value), arg) in function.params.iter().zip(values).zip(args) {
            let ty = if value.ty.has(&Ty::Never) {
                arg.ty.with_values_as(&Ty::Operand)
            } else {
                value.ty.clone()
            };
            let value = coerce(cx, value, &ty, arg.span)?;
            cx.body.define(param, value.of(ty));
        }
        lower_for(cx, &function.body, want)
    })
}

pub(super) fn lower_recursion(
    cx: &mut Lowering,
    key: usize,
    args: &[typed::Expr],
    ty: &Ty,
) -> Checked<Typed> {
    let function = cx.program.recursive.get(&key).ok_or(Stop::Reported)?;
    cx.lazily(|cx| {
        let mut values = Vec::new();
        for arg in args {
            let value = lower_exact(cx, arg)?.of(arg.ty.clone());
            values.push(cx.body.keep("part", value).expr);
        }
        Ok(Expr::Recurse(lower_function(cx, function)?, values).of(ty.clone()))
    })
}

pub(super) fn lower_own_call(
    cx: &mut Lowering,
    method: &Rc<Function>,
    args: &[typed::Expr],
    span: Span,
) -> Checked<Expr> {
    if let Subject::Finished(_) = cx.body.subject {
        return lower_call(cx, method, Some(OP), args, span);
    }
    // There is nothing finished to hand over, so the body is lowered here, where the fields are at hand.
    let value = cx.lazily(|cx| {
        for ((param, value), arg) in method.params.iter().zip(lower_args(cx, args)?).zip(args) {
            cx.body.define(param, value.of(arg.ty.clone()));
        }
        lower_body(cx, method)
    });
    Ok(value?.expr)
}

/// Adds an op to the body being built, and gives its results as a `ty`.
pub(super) fn add_op(
    cx: &mut Lowering,
    id: DefinitionId,
    arguments: &[Argument],
    ty: &Ty,
) -> Checked<Expr> {
    let needs_steps = |Argument { field, value }: &Argument| {
        value.is_some()
            && (matches!(field.kind, FieldKind::Region | FieldKind::Successor)
                || matches!(field.arity, Arity::Nested(_)))
    };
    if arguments.iter().any(needs_steps) {
        return fill_op(
            cx,
            Primitive::StartOp.on([Expr::key(&cx.model[id].full_name)]),
            arguments,
            ty,
        );
    }
    let (mut operands, mut attrs, mut results) = (Vec::new(), Vec::new(), Vec::new());
    for argument in arguments {
        let mut list =
            || argument.value.as_ref().map(|it| lower_expr(cx, it).map(as_list)).transpose();
        match argument.field.kind {
            FieldKind::Attr => attrs.push(lower_argument(cx, argument)?),
            FieldKind::Result => {
                results.push(list()?.map_or(Expr::Absent(Ty::Type.list()), Expr::present))
            }
            FieldKind::Operand => {
                operands.push(list()?.unwrap_or(Expr::List(Ty::Term, Vec::new())))
            }
            FieldKind::Region | FieldKind::Successor => {}
        }
    }
    let terms = Primitive::AddOp.on([
        Expr::key(&cx.model[id].full_name),
        Expr::List(Ty::Term.list(), operands),
        Expr::List(Ty::Attr.optional(), attrs),
        Expr::List(Ty::Type.list().optional(), results),
    ]);
    Ok(results_as(terms, ty))
}

/// Adds an op that `start` begins, and that is then given its fields one by one.
pub(super) fn fill_op(
    cx: &mut Lowering,
    start: Expr,
    arguments: &[Argument],
    ty: &Ty,
) -> Checked<Expr> {
    let terms = cx.lazily(|cx| {
        cx.body.run(start);
        for argument @ Argument { field, value } in arguments {
            let Some(value) = value else { continue };
            let mut list = || lower_exact(cx, value).map(|it| as_list(it.of(value.ty.clone())));
            let (give, value) = match (field.kind, &field.arity) {
                (FieldKind::Attr, _) => (Primitive::GiveAttr, lower_argument(cx, argument)?),
                (_, Arity::Nested(_)) => (Primitive::GiveRows, lower_exact(cx, value)?),
                (FieldKind::Operand, _) => (Primitive::GiveOperands, list()?),
                (FieldKind::Result, _) => (Primitive::GiveTypes, list()?),
                (FieldKind::Region, _) => (Primitive::GiveRegions, list()?),
                (FieldKind::Successor, _) => (Primitive::GiveSuccessors, list()?),
            };
            cx.body.run(give.on([Expr::field(field), value]));
        }
        Ok(results_as(Primitive::FinishOp.on([]), ty).of(ty.clone()))
    });
    Ok(terms?.expr)
}

fn results_as(terms: Expr, ty: &Ty) -> Expr {
    if *ty == Ty::Term { Primitive::First.on([terms]) } else { terms }
}

/// Makes a type or an attribute of a dialect.
pub(super) fn construct(
    cx: &mut Lowering,
    id: DefinitionId,
    arguments: &[Argument],
) -> Checked<Expr> {
    let params = arguments.iter().map(|it| lower_argument(cx, it)).collect::<Checked<_>>()?;
    let primitive = match cx.model[id].kind {
        DefinitionKind::Type => Primitive::DefinedType,
        _ => Primitive::DefinedAttr,
    };
    Ok(primitive.on([Expr::key(&cx.model[id].full_name), Expr::List(Ty::Attr.optional(), params)]))
}

fn lower_argument(cx: &mut Lowering, Argument { field, value }: &Argument) -> Checked<Expr> {
    value.as_ref().map_or(Ok(Expr::Absent(Ty::Attr)), |value| lower_attr(cx, field, value))
}
