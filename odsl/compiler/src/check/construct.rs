//! The expressions that make something: ops, their copies and constants, and types and attributes.

use std::rc::Rc;

use super::Checker;
use super::arithmetic::int;
use super::call::{match_args, missing_arg};
use super::expr::{check_as, check_boxed, check_expr, convert, expected_sort};
use super::field::{check_patterns, check_written};
use super::layout::{Layout, layout_of};
use super::member::op_named;
use super::scope::{Scope, application};
use crate::diagnostic::Diagnostic;
use crate::model::primitive::Primitive;
use crate::model::{Arity, DefinitionId, DefinitionKind, Field, FieldKind, Known, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{self, Arg, ExprKind};
use crate::typed::{Argument, Binding, Expr, Kind, Literal, Pattern, Read, Stmt};

/// A call of an op, a type or an attribute.
pub(super) fn construct<'a>(
    cx: &mut Checker<'a>,
    id: DefinitionId,
    args: &'a [Arg],
    span: Span,
    scope: &Scope<'a>,
) -> Checked<Expr> {
    let layout = layout_of(cx, id)?;
    let is_op = layout.kind == DefinitionKind::Op;
    let positional =
        if is_op { layout.indices(FieldKind::Operand).count() } else { layout.fields.len() };
    let given = given_fields(cx, &layout, positional, args)?;
    for &(index, value) in &given {
        let field = &layout.fields[index].model;
        let is_required = field.arity == Arity::Single
            && field.default.is_none()
            && !matches!(field.kind, FieldKind::Result | FieldKind::Region);
        if is_required && value.is_none() {
            return Err(missing_arg(cx, &field.name, span));
        }
    }
    let (lets, arguments) = check_fields(cx, &layout, &given, None, scope)?;
    let ty = if is_op { results_ty(&layout) } else { cx.model.ty_of(id) };
    Ok(after(lets, Kind::Construct(id, arguments).at(ty, span)))
}

/// `update(op, field = value, ...)`
pub(super) fn call_update<'a>(
    cx: &mut Checker<'a>,
    args: &'a [Arg],
    span: Span,
    scope: &Scope<'a>,
) -> Checked<Expr> {
    let Some((Arg { name: None, value: op }, changes)) = args.split_first() else {
        return Err(cx.error(
            "arguments",
            span,
            "`update` takes an op, and then its fields by name".into(),
        ));
    };
    let op = check_expr(cx, op, scope, None)?.unwrapped();
    let (&Ty::Known(_, Known::Definition(id)), Ty::Op) = (&op.ty, op.ty.plain()) else {
        let message = format!("expected an op of a known kind, found {}", cx.model.show(&op.ty));
        let help = "say which it is with `as`, or use `clone`";
        return Err(cx.report(Diagnostic::error("type-mismatch", op.span, message).help(help)));
    };
    let (layout, mut lets) = (layout_of(cx, id)?, Vec::new());
    let op = shared(cx, op, &mut lets, scope);
    let mut given = given_fields(cx, &layout, 0, changes)?;
    given.retain(|it| it.1.is_some());
    let (more, arguments) = check_fields(cx, &layout, &given, Some(&op), scope)?;
    lets.extend(more);
    Ok(after(lets, Kind::Update(Box::new(op), arguments).at(results_ty(&layout), span)))
}

/// `splice(region, exits, d.jump)`
pub(super) fn call_splice<'a>(
    cx: &mut Checker<'a>,
    args: &'a [Arg],
    span: Span,
    scope: &Scope<'a>,
) -> Checked<Expr> {
    let [Some(region), Some(exits), Some(jump)] =
        match_args(cx, &["region", "exits", "jump"], 3, args)?[..]
    else {
        return Err(cx.error(
            "arguments",
            span,
            "`splice` takes a region, its exits and the name of an op".into(),
        ));
    };
    let (region, exits) = (
        check_boxed(cx, region, scope, &Ty::Region)?,
        check_boxed(cx, exits, scope, &Ty::Op.list())?,
    );
    let id = op_named(cx, jump, scope)?;
    let layout = layout_of(cx, id)?;
    let arities = |kind| {
        layout
            .indices(kind)
            .map(|index| layout.fields[index].model.arity.clone())
            .collect::<Vec<_>>()
    };
    if arities(FieldKind::Operand) != [Arity::Variadic]
        || arities(FieldKind::Successor) != [Arity::Single]
    {
        return Err(cx.error(
            "wrong-kind",
            jump.span,
            "a jump has one list of operands and one successor".into(),
        ));
    }
    Ok(Kind::Splice(region, exits, id).at(Ty::Term.list(), span))
}

/// `constant(value)` asks for the attribute of a value. Of anything else, it makes a constant.
pub(super) fn call_constant<'a>(
    cx: &mut Checker<'a>,
    args: &'a [Arg],
    span: Span,
    scope: &Scope<'a>,
) -> Checked<Expr> {
    let [Some(value), ty] = match_args(cx, &["value", "type"], 2, args)?[..] else {
        return Err(missing_arg(cx, "value", span));
    };
    let value = check_expr(cx, value, scope, None)?.unwrapped();
    let call = |primitive, args, ty| Kind::Primitive(primitive, args).at(ty, span);
    let (make, number) = match (value.ty.plain(), ty) {
        (Ty::Value, None) => {
            return Ok(call(Primitive::Constant, vec![value], Ty::Attr.optional()));
        }
        (Ty::Term, None) => {
            return Ok(call(Primitive::TermConstant, vec![value], Ty::Attr.optional()));
        }
        (Ty::Int | Ty::BigInt, _) => (Some(Primitive::IntConstant), Ty::BigInt),
        (Ty::Float | Ty::ApFloat, _) => (Some(Primitive::FloatConstant), Ty::ApFloat),
        (Ty::Bool, _) => (Some(Primitive::BoolConstant), Ty::Bool),
        (Ty::Attr, _) => (None, Ty::Attr),
        _ => {
            return Err(expected_sort(
                cx,
                "a number, an attribute or a value",
                &value.ty,
                value.span,
            ));
        }
    };
    let (mut lets, mut value) = (Vec::new(), convert(cx, value, &number)?);
    let demanded = || scope.demanded.as_deref().cloned().unwrap_or_else(|| result_type(0, span));
    let ty = match (ty, make) {
        (Some(ty), _) => check_as(cx, ty, scope, &Ty::Type)?,
        (None, Some(_)) => demanded(),
        (None, None) => {
            value = shared(cx, value, &mut lets, scope);
            let own = call(Primitive::AttrType, vec![value.clone()], Ty::Type.optional());
            Kind::OrElse(Box::new(own), Box::new(demanded())).at(Ty::Type, span)
        }
    };
    let ty = shared(cx, ty, &mut lets, scope);
    let attr =
        make.into_iter().fold(value, |value, make| call(make, vec![value, ty.clone()], Ty::Attr));
    Ok(after(lets, call(Primitive::MakeConstant, vec![attr, ty], Ty::Term)))
}

/// That of a result of the op that a rule rewrites.
pub(super) fn result_type(position: usize, span: Span) -> Expr {
    Kind::Primitive(Primitive::RootResultType, vec![int(position as i64, span)]).at(Ty::Type, span)
}

type Given<'a> = (usize, Option<&'a ast::Expr>);

/// The positions of all the fields, operands first, each with its argument.
fn given_fields<'a>(
    cx: &mut Checker<'a>,
    layout: &Layout<'a>,
    positional: usize,
    args: &'a [Arg],
) -> Checked<Vec<Given<'a>>> {
    let kinds = [
        FieldKind::Operand,
        FieldKind::Attr,
        FieldKind::Result,
        FieldKind::Region,
        FieldKind::Successor,
    ];
    let order: Vec<_> = kinds.into_iter().flat_map(|kind| layout.indices(kind)).collect();
    let names: Vec<_> =
        order.iter().map(|&index| layout.fields[index].model.name.as_str()).collect();
    Ok(order.into_iter().zip(match_args(cx, &names, positional, args)?).collect())
}

/// With the `let`s that must come first. Constants are checked last, since other operands give them their types.
fn check_fields<'a>(
    cx: &mut Checker<'a>,
    layout: &Layout<'a>,
    given: &[Given<'a>],
    copied: Option<&Expr>,
    scope: &Scope<'a>,
) -> Checked<(Vec<Stmt>, Vec<Argument>)> {
    let field = |index: usize| &layout.fields[index].model;
    let is_late = |&(index, value): &Given| {
        field(index).kind == FieldKind::Operand && value.is_some_and(lacks_a_type)
    };
    let (mut lets, mut values) = (Vec::new(), Vec::new());
    for it in given {
        let value =
            it.1.filter(|_| !is_late(it))
                .map(|value| check_field(cx, field(it.0), value, &scope.demanding(None)));
        values.push(value.transpose()?);
    }
    for (position, &(index, value)) in given.iter().enumerate().filter(|it| is_late(it.1)) {
        let Some(value) = value else { continue };
        check_patterns(cx, layout);
        let owner = &cx.program[layout.id];
        let fixed =
            owner.fields[index].item.iter().flat_map(|it| it.conjuncts()).find_map(Pattern::pinned);
        let is_model = |other: &usize| {
            let is_single =
                values[*other].as_ref().is_some_and(|it| matches!(it.ty, Ty::Term | Ty::Type));
            is_single
                && field(given[*other].0).kind != FieldKind::Attr
                && owner.share_a_type(index, given[*other].0)
        };
        let demanded = match (fixed, (0..given.len()).find(is_model), copied) {
            (Some(ty @ Expr { kind: Kind::Literal(Literal::Scalar(_)), .. }), ..) => Some(ty),
            (_, Some(other), _) => {
                values[other] = values[other].take().map(|it| shared(cx, it, &mut lets, scope));
                values[other].clone()
            }
            (_, _, Some(op)) if field(index).ty == Ty::Value => Some(
                Kind::FieldOf(Box::new(op.clone()), DefinitionKind::Op, Rc::clone(field(index)))
                    .at(Ty::Value, value.span),
            ),
            _ => None,
        };
        values[position] = Some(check_field(
            cx,
            field(index),
            value,
            &scope.demanding(demanded.map(|it| it.converted(&Ty::Type))),
        )?);
    }
    Ok((
        lets,
        given
            .iter()
            .zip(values)
            .map(|(it, value)| Argument { field: Rc::clone(field(it.0)), value })
            .collect(),
    ))
}

fn check_field<'a>(
    cx: &mut Checker<'a>,
    field: &Rc<Field>,
    value: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<Expr> {
    let ty = match (field.kind, &field.arity) {
        (FieldKind::Attr, _) => return check_written(cx, field, value, scope),
        (FieldKind::Operand, _) => field.ty.with_values_as(&Ty::Term),
        (FieldKind::Result, _) => field.ty.with_values_as(&Ty::Type),
        (FieldKind::Region, Arity::Single) => Ty::Body.optional(),
        (FieldKind::Region, _) => Ty::Body.list(),
        (FieldKind::Successor, Arity::Single) => Ty::Label,
        (FieldKind::Successor, Arity::Optional) => Ty::Label.optional(),
        (FieldKind::Successor, _) => Ty::Label.list(),
    };
    check_as(cx, value, scope, &ty)
}

/// Whether it may come to a `constant(...)` with no type.
fn lacks_a_type(expr: &ast::Expr) -> bool {
    match &expr.kind {
        ExprKind::List(items) => items.iter().any(lacks_a_type),
        ExprKind::Binary(_, left, right) => lacks_a_type(left) || lacks_a_type(right),
        ExprKind::Comprehension { value, .. } | ExprKind::Block { tail: Some(value), .. } => {
            lacks_a_type(value)
        }
        ExprKind::If { then, otherwise, .. } => {
            lacks_a_type(then) || otherwise.as_deref().is_some_and(lacks_a_type)
        }
        ExprKind::Match { arms, .. } => arms.iter().any(|arm| lacks_a_type(&arm.1)),
        _ => {
            matches!(application(expr), (ast::Expr { kind: ExprKind::Name(name), .. }, [_]) if name.text == "constant")
        }
    }
}

fn results_ty(layout: &Layout) -> Ty {
    match layout.indices(FieldKind::Result).collect::<Vec<_>>()[..] {
        [only] if layout.fields[only].model.arity == Arity::Single => Ty::Term,
        _ => Ty::Term.list(),
    }
}

/// The same value, in a form that can be used twice.
fn shared<'a>(cx: &mut Checker<'a>, value: Expr, lets: &mut Vec<Stmt>, scope: &Scope<'a>) -> Expr {
    let plain = if let Kind::Convert(inner) = &value.kind { inner } else { &value };
    if matches!(plain.kind, Kind::Read(..) | Kind::Literal(_)) {
        return value;
    }
    let name = match value.ty.plain() {
        Ty::Type => "ty",
        Ty::Op => "original",
        _ => "given",
    };
    let (local, _) = cx.local(name, value.ty.clone(), scope);
    let read = Read::Local(local.id).at(value.ty.clone(), value.span);
    lets.push(Stmt::Let(Binding::Name(local), value));
    read
}

fn after(lets: Vec<Stmt>, value: Expr) -> Expr {
    let ty = value.ty.clone();
    if lets.is_empty() { value } else { value.wrapped(|value| Kind::Block(lets, Some(value)), ty) }
}
