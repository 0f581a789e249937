//! What a field's pattern says of its type, so that `x.param` needs no `as`.
//!
//! Patterns may themselves use this, so it is read from their syntax.

use std::rc::Rc;

use super::Checker;
use super::call::bind_args;
use super::expr::{check_expr, convert};
use super::layout::{Layout, Member};
use super::name::{check_subject, value_field};
use super::overlay::open_named;
use super::scope::{Closure, Entity, Scope, application};
use crate::model::{Arity, DefinitionId, DefinitionKind, FieldKind, Ty};
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{self, Applied, BinaryOp, ExprKind};
use crate::typed::{Expr, Kind};

/// What stands before the dot of a field or a method.
pub(super) fn check_receiver<'a>(
    cx: &mut Checker<'a>,
    expr: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<Expr> {
    let declared = check_declared(cx, expr, scope)?;
    Ok(declared.map_or_else(|| check_expr(cx, expr, scope, None), Ok)?.unwrapped())
}

/// `expr` as the type of a dialect, if it is a field or a field's type that is declared as one.
pub(super) fn check_declared<'a>(
    cx: &mut Checker<'a>,
    expr: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<Option<Expr>> {
    let Some(id) = declared_type(cx, &scope.close(expr), &mut Vec::new())? else { return Ok(None) };
    let ty = check_subject(cx, expr, scope)?;
    Ok(Some(convert(cx, ty, &Ty::Type)?.wrapped(|ty| Kind::Declared(ty, id), cx.model.ty_of(id))))
}

/// `seen` has the fields on the way here, whose patterns may refer to each other.
fn declared_type<'a>(
    cx: &mut Checker<'a>,
    expr: &Closure<'a>,
    seen: &mut Vec<usize>,
) -> Checked<Option<DefinitionId>> {
    let Some((layout, index)) = typed_field(cx, expr) else { return Ok(None) };
    let field = &layout.fields[index];
    let is_one = matches!(field.model.arity, Arity::Single | Arity::Optional);
    let Some(pattern) = field.item.clone().filter(|_| is_one && !seen.contains(&index)) else {
        return Ok(None);
    };
    seen.push(index);
    for part in conjuncts(cx, pattern)? {
        let found = match (&part.expr.kind, field.model.kind) {
            (ExprKind::Applied(Applied::Type, inner), _) => {
                named_type(cx, part.scope.close(inner))?
            }
            (_, FieldKind::Attr) => None,
            _ => match named_type(cx, part.clone())? {
                None => cx.nested(part.expr.span, |cx| declared_type(cx, &part, seen))?,
                found => found,
            },
        };
        if found.is_some() {
            return Ok(found);
        }
    }
    Ok(None)
}

/// The type of a dialect that all matches of `pattern` have, if the pattern names one.
fn named_type<'a>(cx: &mut Checker<'a>, pattern: Closure<'a>) -> Checked<Option<DefinitionId>> {
    for part in conjuncts(cx, pattern)? {
        if let ExprKind::Defined(kind @ DefinitionKind::Type, name) = &application(part.expr).0.kind
            && open_named(cx, *kind, name, &part.scope).is_none()
        {
            return cx.defined(*kind, name, &part.scope).map(Some);
        }
    }
    Ok(None)
}

/// Stops if all matches of `pattern` are of a type or an attribute that is still open.
pub(super) fn wait_for_kind<'a>(cx: &mut Checker<'a>, pattern: Closure<'a>) -> Checked<()> {
    for part in conjuncts(cx, pattern)? {
        if let ExprKind::Defined(kind, name) = &application(part.expr).0.kind {
            cx.defined(*kind, name, &part.scope)?;
        }
    }
    Ok(())
}

/// The field that `expr` is, as `x` or as `type(x)`.
fn typed_field<'a>(cx: &Checker<'a>, expr: &Closure<'a>) -> Option<(Rc<Layout<'a>>, usize)> {
    let Closure { expr, scope } = expr.scope.follow(expr.expr);
    match &expr.kind {
        ExprKind::Call(callee, args) => {
            let is_builtin = matches!(&callee.kind, ExprKind::Name(name) if name.text == "type")
                && cx.callee(callee, &scope).is_none()
                && cx.method("type", &scope).is_none();
            let [arg] = &args[..] else { return None };
            value_field(cx, &arg.value, &scope).filter(|_| is_builtin)
        }
        ExprKind::Name(name) if scope.get(&name.text).is_none() => {
            match cx.member(&name.text, &scope)? {
                (layout, Member::Field(index)) => Some((layout, index)),
                _ => None,
            }
        }
        _ => value_field(cx, expr, &scope),
    }
}

/// The patterns that must all match for this one to.
fn conjuncts<'a>(cx: &mut Checker<'a>, pattern: Closure<'a>) -> Checked<Vec<Closure<'a>>> {
    let Closure { expr, scope } = pattern.scope.follow(pattern.expr);
    let (callee, args) = application(expr);
    cx.nested(expr.span, |cx| match (&expr.kind, cx.callee(callee, &scope)) {
        (ExprKind::Binary(BinaryOp::Where | BinaryOp::In, first, _), _) => {
            conjuncts(cx, scope.close(first))
        }
        (ExprKind::Binary(BinaryOp::BitAnd, left, right), _) => {
            Ok([conjuncts(cx, scope.close(left))?, conjuncts(cx, scope.close(right))?].concat())
        }
        (_, Some(Entity::Constraint(constraint, home))) => {
            let inner = bind_args(cx, &constraint.params, &home, args, expr.span, &scope)?;
            cx.expand(&constraint.name, expr.span, |cx| {
                conjuncts(cx, inner.close(&constraint.pattern))
            })
        }
        _ => Ok(vec![scope.close(expr)]),
    })
}
