//! The expressions that are names, with or without dots.

use std::rc::Rc;

use super::Checker;
use super::declared::check_receiver;
use super::expr::{check_as, check_expr};
use super::layout::{Layout, LetMember, Member, layout_of};
use super::pass::{option_names, option_value};
use super::scope::{Closure, Entity, Meaning, Scope};
use super::stmt::{bind_constants, binding_names, check_let};
use crate::diagnostic::Diagnostic;
use crate::model::{DefinitionId, FieldKind, Known, Ty, scalar_type};
use crate::source::Span;
use crate::stage::{Checked, Stage, Stop};
use crate::syntax::ast::{self, ExprKind, Ident};
use crate::trace::Fact;
use crate::typed::format::Place;
use crate::typed::{Expr, Kind, Let, Literal, Read};

pub(super) fn check_name<'a>(
    cx: &mut Checker<'a>,
    name: &Ident,
    span: Span,
    scope: &Scope<'a>,
    hint: Option<&Ty>,
) -> Checked<Expr> {
    match scope.get(&name.text).cloned() {
        Some(Meaning::Local(id, ty)) => return Ok(Read::Local(id).at(ty, span)),
        Some(Meaning::Constant(value)) => return Ok(value),
        Some(Meaning::Argument(given, Some(ty))) => {
            return check_as(cx, given.expr, &given.scope, &ty);
        }
        Some(Meaning::Argument(given, None)) => {
            return check_expr(cx, given.expr, &given.scope, hint);
        }
        Some(Meaning::Place(owner, place)) => return Ok(place_value(cx, owner, place, hint, span)),
        Some(Meaning::Literal(text)) => return Ok(Literal::Str(text.to_owned()).at(Ty::Str, span)),
        Some(Meaning::Poisoned) => return Err(Stop::Reported),
        None => {}
    }
    cx.trace_member(name.span, scope);
    // What another module says of `self` is not about a field of that name.
    let is_foreign_self =
        name.text == "self" && scope.owner.is_some_and(|it| cx.model[it].module != scope.module);
    if let Some((layout, member)) = cx.member(&name.text, scope).filter(|_| !is_foreign_self) {
        return match member {
            Member::Field(index) => Ok(place_value(cx, layout.id, Place::Field(index), hint, span)),
            Member::Let(index) => check_let_name(cx, &layout, index, name),
            Member::Variable(index) => {
                let ty = cx.program[layout.id].variables[index].kind.ty();
                Ok(Read::Variable(layout.id, index).at(ty, span))
            }
            Member::Poisoned => Err(Stop::Reported),
        };
    }
    if let (Some(owner), "self") = (scope.owner, name.text.as_str()) {
        return Ok(Read::Owner.at(cx.model.ty_of(owner), span));
    }
    if let Some(value) = option_value(cx, name, scope) {
        return Ok(value);
    }
    let cases = match hint {
        Some(Ty::Enum(id)) => {
            cx.env.trace.note(name.span, Fact::LookedUpIn(cx.model[*id].span));
            cx.model[*id].cases.as_slice()
        }
        _ => &[],
    };
    if let (Some(case), Some(ty)) = (cases.iter().find(|it| it.keyword == name.text), hint) {
        return Ok(Literal::Int(case.value).at(ty.clone(), span));
    }
    match cx.mentioned_item(name, scope) {
        Some(_) if cx.names.may_be_hidden(&name.text) => return Err(Stop::Reported),
        Some(entity) => return check_entity(cx, entity, span, hint),
        None => {}
    }
    if let Some(ty) = scalar_type(&name.text) {
        return Ok(Literal::Scalar(ty).at(Ty::Type, span));
    }
    let mut known: Vec<_> = cases.iter().map(|case| case.keyword.clone()).collect();
    known.extend(cx.member_names(scope));
    known.extend(option_names(cx, scope).map(str::to_owned));
    known.push("index".into());
    Err(cx.unknown_member("name", name, scope, known))
}

/// A single operand or result is read as its type where that is what is wanted.
fn place_value(
    cx: &Checker,
    owner: DefinitionId,
    place: Place,
    hint: Option<&Ty>,
    span: Span,
) -> Expr {
    match (place, cx.program[owner].place_ty(place), hint) {
        (Place::Field(index), Ty::Value, Some(Ty::Type)) => {
            Read::Place(owner, Place::Types(index)).at(Ty::Type, span)
        }
        (_, ty, _) => Read::Place(owner, place).at(ty, span),
    }
}

pub(super) fn check_entity<'a>(
    cx: &mut Checker<'a>,
    entity: Entity<'a>,
    span: Span,
    hint: Option<&Ty>,
) -> Checked<Expr> {
    let Entity::Const(name, ty, value) = entity else {
        let message = format!("expected a value, but `{}` is {}", cx.spell(span), entity.noun());
        return Err(cx.error("wrong-kind", span, message));
    };
    cx.expand(name, span, |cx| match ty {
        Some(ty) => check_let(cx, Some(ty), value.expr, &value.scope),
        None => check_expr(cx, value.expr, &value.scope, hint),
    })
}

/// `base.name`: an item of a module, a case of an enum, a member of a tuple, or a field.
pub(super) fn check_dotted<'a>(
    cx: &mut Checker<'a>,
    expr: &'a ast::Expr,
    base: &'a ast::Expr,
    name: &Ident,
    scope: &Scope<'a>,
    hint: Option<&Ty>,
) -> Checked<Expr> {
    if let Some(entity) = cx.entity(expr, scope) {
        return check_entity(cx, entity, expr.span, hint);
    }
    if let Some(Entity::Enum(id)) = cx.entity(base, scope) {
        let cases = &cx.model[id].cases;
        return match cases.iter().find(|case| case.keyword == name.text) {
            Some(case) => Ok(Literal::Int(case.value).at(Ty::Enum(id), expr.span)),
            None => Err(cx.reporter.unknown("case", name, cases.iter().map(|case| &case.keyword))),
        };
    }
    if let Some(whole) = cx.module_path(expr, scope) {
        return Err(cx.unknown_item("name", &whole, scope, Vec::new()));
    }
    let value = check_receiver(cx, base, scope)?;
    match (&value.ty, name.text.parse::<usize>()) {
        (Ty::Tuple(parts), Ok(position)) if position < parts.len() => Ok(project(value, position)),
        (Ty::Known(_, Known::Definition(id)), _) => {
            let layout = layout_of(cx, *id)?;
            let field = &layout.fields[cx.field_named(&layout, name)?].model;
            Ok(Kind::FieldOf(Box::new(value), layout.kind, Rc::clone(field))
                .at(field.ty.clone(), expr.span))
        }
        (ty, _) => {
            let message = format!("{} has no field `{}`", cx.model.show(ty), name.text);
            let mut diagnostic = Diagnostic::error("unknown-name", name.span, message);
            if matches!(ty, Ty::Op | Ty::Type | Ty::Attr | Ty::Value) {
                diagnostic = diagnostic.help("say what it is with `as` first");
            }
            Err(cx.report(diagnostic))
        }
    }
}

/// A member of a tuple that has so many.
pub(super) fn project(tuple: Expr, position: usize) -> Expr {
    let Ty::Tuple(parts) = &tuple.ty else { unreachable!("the caller has looked at the type") };
    let ty = parts[position].clone();
    tuple.wrapped(|tuple| Kind::Project(tuple, position), ty)
}

/// The part of a member `let` that `name` stands for.
pub(super) fn check_let_name<'a>(
    cx: &mut Checker<'a>,
    layout: &Layout<'a>,
    index: usize,
    name: &Ident,
) -> Checked<Expr> {
    let whole = check_member_let(cx, layout, index, name.span)?;
    let ty = whole.value.ty.clone();
    let LetMember { binding, scope, .. } = &layout.lets[index];
    match bind_constants(cx, binding, Read::Let(whole).at(ty, name.span), scope)?.get(&name.text) {
        Some(Meaning::Constant(part)) => Ok(part.clone()),
        _ => unreachable!("the layout found the name in this binding"),
    }
}

/// A member `let`, checked at its first use, which is at `span`.
pub(super) fn check_member_let<'a>(
    cx: &mut Checker<'a>,
    layout: &Layout<'a>,
    index: usize,
    span: Span,
) -> Checked<Rc<Let>> {
    let LetMember { binding, ty, value, scope, checked } = &layout.lets[index];
    if let Some(known) = checked.get() {
        return known.clone();
    }
    let first = binding_names(binding)[0];
    let name = if let ast::Binding::Name(name) = binding { &name.text } else { "item" };
    let value = cx.expand(first, span, |cx| check_let(cx, *ty, value, scope));
    checked.get_or_init(|| Ok(Rc::new(Let { index, name: name.to_owned(), value: value? }))).clone()
}

/// Checks what a pattern is tried on. Patterns see a value as its type.
pub(super) fn check_subject<'a>(
    cx: &mut Checker<'a>,
    expr: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<Expr> {
    let Some((layout, index)) = value_field(cx, expr, scope) else {
        return check_expr(cx, expr, scope, None);
    };
    Ok(place_value(cx, layout.id, Place::Types(index), None, expr.span))
}

/// The operand or result that `expr` names.
pub(super) fn value_field<'a>(
    cx: &Checker<'a>,
    expr: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Option<(Rc<Layout<'a>>, usize)> {
    let Closure { expr, scope } = scope.follow(expr);
    let ExprKind::Name(name) = &expr.kind else { return None };
    let (layout, index) = match scope.get(&name.text) {
        Some(Meaning::Argument(given, _)) => return value_field(cx, given.expr, &given.scope),
        Some(Meaning::Place(_, Place::Field(index))) => {
            (Rc::clone(cx.layouts.around(&scope)?), *index)
        }
        Some(_) => return None,
        None => match cx.member(&name.text, &scope)? {
            (layout, Member::Field(index)) => {
                cx.trace_member(name.span, &scope);
                (layout, index)
            }
            _ => return None,
        },
    };
    let kind = layout.fields[index].model.kind;
    matches!(kind, FieldKind::Operand | FieldKind::Result).then_some((layout, index))
}
