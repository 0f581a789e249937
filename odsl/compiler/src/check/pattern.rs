//! Type-checks patterns. What one means depends on the type of its subject.

use std::collections::HashMap;
use std::rc::Rc;

use super::Checker;
use super::call::{bind_args, match_args};
use super::declare::is_word;
use super::expr::{check_as, check_expr, check_pinned};
use super::layout::{Member, layout_of};
use super::operator::{check_among, common_ty};
use super::overlay::{on_its_own, open_definition};
use super::quote::quote_expr;
use super::scope::{Closure, Entity, Meaning, Scope, application};
use super::storage::{KINDS, built_in_kind, storage_of};
use super::types::resolve_ty;
use crate::diagnostic::Diagnostic;
use crate::model::primitive::Primitive;
use crate::model::{DefinitionId, Known, Ty};
use crate::source::Span;
use crate::stage::{Checked, Cost, Stage, Stop};
use crate::syntax::ast::{self, Applied, Arg, BinaryOp, Dim, ExprKind, ShapedKind};
use crate::typed::{Constraint, Kind, Literal, Pattern, Read, Size, Test};

/// The constraints without parameters, by the span of their names.
#[derive(Default)]
pub(super) struct Constraints(HashMap<Span, (Rc<Constraint>, Cost)>);

pub(super) fn check_pattern<'a>(
    cx: &mut Checker<'a>,
    pattern: &'a ast::Expr,
    scope: &Scope<'a>,
    subject: &Ty,
) -> Checked<Pattern> {
    let Closure { expr, scope } = scope.follow(pattern);
    let subject = if let Ty::Value | Ty::Term = subject { &Ty::Type } else { subject };
    let test = cx.nested(expr.span, |cx| check_test(cx, expr, &scope, subject))?;
    Ok(Pattern { test, subject: subject.clone(), span: expr.span })
}

fn check_part<'a>(
    cx: &mut Checker<'a>,
    pattern: &'a ast::Expr,
    scope: &Scope<'a>,
    subject: &Ty,
) -> Checked<Box<Pattern>> {
    check_pattern(cx, pattern, scope, subject).map(Box::new)
}

fn check_test<'a>(
    cx: &mut Checker<'a>,
    pattern: &'a ast::Expr,
    scope: &Scope<'a>,
    subject: &Ty,
) -> Checked<Test> {
    let span = pattern.span;
    Ok(match (&pattern.kind, subject.plain()) {
        (ExprKind::Wildcard, _) => Test::Any,
        (ExprKind::Binary(BinaryOp::BitOr, left, right), _) => {
            let [left, right] = [left, right].map(|side| check_part(cx, side, scope, subject));
            Test::Either(left?, right?)
        }
        (ExprKind::Not(inner), _) => Test::Not(check_part(cx, inner, scope, subject)?),
        (ExprKind::Absent, Ty::Optional(_)) => Test::Absent,
        (_, Ty::Optional(content)) => Test::Present(check_part(cx, pattern, scope, content)?),
        (_, Ty::Attr) => match storage_of(cx, pattern, scope)? {
            Some(storage) => {
                let value = cx.model.stored_ty(&storage);
                Test::Stored(storage, Box::new(check_stored(cx, pattern, scope, &value)?))
            }
            None => check_equal(cx, pattern, scope, subject)?,
        },
        (
            ExprKind::Binary(op @ (BinaryOp::Where | BinaryOp::In | BinaryOp::BitAnd), first, rest),
            _,
        ) => {
            let first = check_pattern(cx, first, scope, subject);
            check_refinement(cx, first, *op, rest, scope, subject)?
        }
        (
            ExprKind::Binary(BinaryOp::Range | BinaryOp::RangeInclusive, ..),
            Ty::Int | Ty::BigInt,
        ) => Test::Range(check_among(cx, subject, span, pattern, scope)?),
        (ExprKind::List(items), Ty::List(item)) if items.len() == 1 => {
            Test::Items(check_part(cx, &items[0], scope, item)?)
        }
        (ExprKind::Shaped { kind: ShapedKind::Vector, dims: None, element }, Ty::Type) => {
            return Err(cx.error("bad-literal", element.span, "a vector always has a rank".into()));
        }
        (ExprKind::Shaped { kind, dims, element }, Ty::Type) => {
            let sizes = dims.as_ref().map(|dims| check_sizes(cx, *kind, dims, scope)).transpose();
            let element = check_part(cx, element, scope, &Ty::Type)?;
            Test::Shaped { kind: *kind, sizes: sizes?, element }
        }
        (ExprKind::Applied(Applied::Complex, part), Ty::Type) => {
            Test::Complex(check_part(cx, part, scope, &Ty::Type)?)
        }
        (ExprKind::Shaped { .. } | ExprKind::Applied(Applied::Complex, _), _) => {
            return Err(wrong_subject(cx, span, &Ty::Type, subject));
        }
        (ExprKind::Applied(..), _) => return Err(wrong_subject(cx, span, &Ty::Attr, subject)),
        _ => check_named(cx, pattern, scope, subject)?,
    })
}

/// `first`, with what follows `where`, `in` or `&`, which is checked even if `first` has an error.
fn check_refinement<'a>(
    cx: &mut Checker<'a>,
    first: Checked<Pattern>,
    op: BinaryOp,
    rest: &'a ast::Expr,
    scope: &Scope<'a>,
    subject: &Ty,
) -> Checked<Test> {
    let first = first.map(Box::new);
    match op {
        BinaryOp::BitAnd => {
            check_part(cx, rest, scope, subject).and_then(|it| Ok(Test::Both(first?, it)))
        }
        BinaryOp::In => {
            check_among(cx, subject, rest.span, rest, scope).and_then(|it| Ok(Test::In(first?, it)))
        }
        _ => {
            let (it, scope) = cx.local("it", subject.clone(), scope);
            let condition = check_as(cx, rest, &scope, &Ty::Bool)?;
            Ok(Test::Where(first?, it, condition))
        }
    }
}

/// A pattern on an attribute, as one on the `value` in it. Its [storage](storage_of) has been checked.
pub(super) fn check_stored<'a>(
    cx: &mut Checker<'a>,
    pattern: &'a ast::Expr,
    scope: &Scope<'a>,
    value: &Ty,
) -> Checked<Pattern> {
    let Closure { expr, scope } = scope.follow(pattern);
    let (callee, args) = application(expr);
    cx.nested(expr.span, |cx| {
        let test = match (&expr.kind, &callee.kind) {
            (
                ExprKind::Binary(
                    op @ (BinaryOp::Where | BinaryOp::In | BinaryOp::BitAnd),
                    first,
                    rest,
                ),
                _,
            ) => {
                let first = check_stored(cx, first, &scope, value);
                check_refinement(cx, first, *op, rest, &scope, value)?
            }
            (ExprKind::Binary(BinaryOp::BitOr, ..) | ExprKind::Not(_) | ExprKind::Wildcard, _) => {
                return check_pattern(cx, expr, &scope, value);
            }
            (ExprKind::Applied(Applied::Type, inner), _) => {
                Test::Held(check_part(cx, inner, &scope, value)?)
            }
            (ExprKind::List(items), _) => {
                Test::Items(Box::new(check_stored(cx, &items[0], &scope, value.item())?))
            }
            _ if let Some(name) = open_definition(cx, callee, &scope) => {
                is_unregistered(cx, name, value, expr.span, &scope)
            }
            (_, ExprKind::Defined(kind, name)) => {
                let id = cx.defined(*kind, name, &scope)?;
                check_params(cx, id, false, args, &scope)?
            }
            _ => match (cx.callee(callee, &scope), &expr.kind) {
                (Some(Entity::Template(_, _, Some(id))), _) => Test::Known(Known::Trait(id)),
                (Some(Entity::Constraint(constraint, home)), _) => {
                    let inner = bind_args(cx, &constraint.params, &home, args, expr.span, &scope)?;
                    return check_stored(cx, &constraint.pattern, &inner, value);
                }
                (_, ExprKind::Name(name)) => Test::Settled(built_in_kind(&name.text)),
                _ => Test::Settled(None),
            },
        };
        Ok(Pattern { test, subject: value.clone(), span: expr.span })
    })
}

fn check_sizes<'a>(
    cx: &mut Checker<'a>,
    kind: ShapedKind,
    dims: &'a [Dim],
    scope: &Scope<'a>,
) -> Checked<Vec<Size>> {
    let mut rests =
        dims.iter().filter_map(|dim| if let Dim::Rest(_, span) = dim { Some(*span) } else { None });
    if let Some(span) = rests.nth(1) {
        return Err(cx.error("bad-literal", span, "a pattern can have only one `..`".into()));
    }
    let mut check = |pattern: &'a ast::Expr, subject: Ty| {
        cx.charge(pattern.span, Cost::chain(dims.len()))?;
        check_pattern(cx, pattern, scope, &subject)
    };
    let size = |dim: &'a Dim| {
        Ok(match dim {
            Dim::Rest(sizes, _) => {
                Size::Rest(sizes.as_ref().map(|it| check(it, Ty::Int.list())).transpose()?)
            }
            Dim::One(ast::Expr { kind: ExprKind::List(items), .. })
                if kind == ShapedKind::Vector && items.len() == 1 =>
            {
                Size::One { pattern: check(&items[0], Ty::Int)?, is_scalable: true }
            }
            Dim::One(size) => Size::One { pattern: check(size, Ty::Int)?, is_scalable: false },
        })
    };
    dims.iter().map(size).collect()
}

/// A pattern that is a name, maybe with arguments, or else an expression.
fn check_named<'a>(
    cx: &mut Checker<'a>,
    pattern: &'a ast::Expr,
    scope: &Scope<'a>,
    subject: &Ty,
) -> Checked<Test> {
    let ((callee, args), span) = (application(pattern), pattern.span);
    if let ExprKind::Defined(kind, name) = &callee.kind {
        if let Some(name) = open_definition(cx, callee, scope) {
            expect_subject(cx, span, &kind.ty(), subject)?;
            return Ok(is_unregistered(cx, name, &kind.ty(), span, scope));
        }
        let id = cx.defined(*kind, name, scope)?;
        expect_subject(cx, span, cx.model.ty_of(id).plain(), subject)?;
        return check_params(cx, id, true, args, scope);
    }
    let entity = if args.is_empty() { cx.entity(callee, scope) } else { cx.callee(callee, scope) };
    match (entity, &pattern.kind) {
        (Some(Entity::Constraint(constraint, home)), _) => {
            let ty = constraint_subject(cx, constraint, &home)?;
            expect_subject(cx, span, &ty, subject)?;
            let inner = bind_args(cx, &constraint.params, &home, args, span, scope)?;
            check_constraint(cx, constraint, &inner, span, ty).map(Test::Constraint)
        }
        (Some(Entity::Op(id)), _) if args.is_empty() => {
            expect_subject(cx, span, &Ty::Op, subject).map(|()| Test::Known(Known::Definition(id)))
        }
        (Some(Entity::Template(_, _, Some(id))), _) => {
            if let Some(kind) = cx.model[id].subject {
                expect_subject(cx, span, &kind.ty(), subject)?;
            } else if !matches!(subject.plain(), Ty::Type | Ty::Attr) {
                expect_subject(cx, span, &Ty::Op, subject)?;
            }
            Ok(Test::Known(Known::Trait(id)))
        }
        (Some(Entity::Enum(_)), _) => Err(wrong_subject(cx, span, &Ty::Attr, subject)),
        (None, ExprKind::Name(name)) if scope.get(&name.text).is_none() => {
            match cx.member(&name.text, scope) {
                Some((layout, Member::Variable(index))) => {
                    check_variable(cx, layout.variables[index].as_ref(), pattern, scope, subject)
                }
                None if KINDS.iter().any(|kind| kind.0 == name.text) && *subject == Ty::Type => {
                    Err(wrong_subject(cx, span, &Ty::Attr, subject))
                }
                _ => check_equal(cx, pattern, scope, subject),
            }
        }
        _ => check_equal(cx, pattern, scope, subject),
    }
}

/// A type or an attribute that is still open is known only by its `name`.
fn is_unregistered<'a>(
    cx: &mut Checker<'a>,
    name: String,
    subject: &Ty,
    span: Span,
    scope: &Scope<'a>,
) -> Test {
    let (it, _) = cx.local("it", subject.clone(), scope);
    let test = match subject {
        Ty::Type => Primitive::IsUnregisteredType,
        _ => Primitive::IsUnregisteredAttr,
    };
    let args =
        vec![Read::Local(it.id).at(subject.clone(), span), Literal::Str(name).at(Ty::Str, span)];
    let any = Pattern { test: Test::Any, subject: subject.clone(), span };
    Test::Where(Box::new(any), it, Kind::Primitive(test, args).at(Ty::Bool, span))
}

fn check_equal<'a>(
    cx: &mut Checker<'a>,
    value: &'a ast::Expr,
    scope: &Scope<'a>,
    subject: &Ty,
) -> Checked<Test> {
    let value = check_pinned(cx, value, scope, Some(subject))?;
    common_ty(cx, subject, &value).map(|_| Test::Equal(value))
}

/// `own` is the pattern of a variable for types.
fn check_variable<'a>(
    cx: &mut Checker<'a>,
    own: Option<&Closure<'a>>,
    name: &'a ast::Expr,
    scope: &Scope<'a>,
    subject: &Ty,
) -> Checked<Test> {
    let value = check_expr(cx, name, scope, None)?;
    let own = own.map(|own| check_part(cx, own.expr, &own.scope, subject)).transpose()?;
    if own.is_some() {
        common_ty(cx, subject, &value)?;
    } else if !subject.converts_to(&value.ty) {
        return Err(cx.mismatch(subject, &value.ty, name.span));
    }
    Ok(Test::Variable(value, own))
}

/// The patterns given for the parameters of a type or an attribute.
fn check_params<'a>(
    cx: &mut Checker<'a>,
    id: DefinitionId,
    is_asked: bool,
    args: &'a [Arg],
    scope: &Scope<'a>,
) -> Checked<Test> {
    let (layout, mut params) = (layout_of(cx, id)?, Vec::new());
    let names: Vec<_> = layout.fields.iter().map(|field| field.model.name.as_str()).collect();
    for (field, given) in layout.fields.iter().zip(match_args(cx, &names, names.len(), args)?) {
        if let Some(pattern) = given {
            params.push((
                Rc::clone(&field.model),
                check_pattern(cx, pattern, scope, &field.model.ty)?,
            ));
        }
    }
    Ok(Test::Defined { id, is_asked, has_all: params.len() == names.len(), params })
}

/// `inner` has the arguments of its use at `span`.
pub(super) fn check_constraint<'a>(
    cx: &mut Checker<'a>,
    constraint: &'a ast::Constraint,
    inner: &Scope<'a>,
    span: Span,
    subject: Ty,
) -> Checked<Rc<Constraint>> {
    let ast::Constraint { name, params, pattern, .. } = constraint;
    let (checked, cost) = match cx.constraints.0.get(&name.span) {
        Some(known) => known.clone(),
        None => {
            let (pattern, cost) = cx.metered(|cx| {
                cx.expand(name, span, |cx| {
                    on_its_own(cx, |cx| check_pattern(cx, pattern, inner, &subject))
                })
            });
            let given = params.iter().filter_map(|param| match inner.get(&param.name.text)? {
                Meaning::Argument(given, _) => Some(quote_expr(cx, given.expr, &given.scope)),
                _ => None,
            });
            let (pattern, words) = (pattern?, given.filter(|word| is_word(word)).collect());
            let checked = Rc::new(Constraint {
                name: name.clone(),
                words,
                param_count: params.len(),
                subject,
                pattern,
            });
            if params.is_empty() {
                cx.constraints.0.insert(name.span, (Rc::clone(&checked), cost));
            }
            (checked, cost)
        }
    };
    cx.charge(span, cost).map(|()| checked)
}

pub(super) fn constraint_subject<'a>(
    cx: &mut Checker<'a>,
    constraint: &ast::Constraint,
    home: &Scope<'a>,
) -> Checked<Ty> {
    constraint.subject.as_ref().map_or(Ok(Ty::Type), |ty| resolve_ty(cx, ty, home))
}

fn expect_subject(cx: &mut Checker, span: Span, ty: &Ty, subject: &Ty) -> Checked<()> {
    if subject.converts_to(ty) { Ok(()) } else { Err(wrong_subject(cx, span, ty, subject)) }
}

pub(super) fn wrong_subject(cx: &mut Checker, span: Span, offered: &Ty, needed: &Ty) -> Stop {
    let noun = |ty: &Ty| match ty.plain() {
        Ty::Type => "a type constraint".to_owned(),
        Ty::Attr => "an attribute constraint".to_owned(),
        _ => format!("a constraint on {}", cx.model.show(ty)),
    };
    let text = cx.spell(span);
    let message = format!("expected {}, but `{text}` is {}", noun(needed), noun(offered));
    let mut diagnostic = Diagnostic::error("wrong-kind", span, message);
    if (offered, needed) == (&Ty::Type, &Ty::Attr) {
        diagnostic =
            diagnostic.help(format!("an attribute that holds such a type is `type<{text}>`"));
    }
    cx.report(diagnostic)
}
