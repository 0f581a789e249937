//! Attribute kinds: how a pattern says to store a value.
//!
//! The type of a field follows from this, so it is read from the syntax, before any types are known.

use odsl_ir::Type;

use super::Checker;
use super::call::bind_args;
use super::layout::layout_of;
use super::overlay::open_definition;
use super::pattern::{constraint_subject, wrong_subject};
use super::scope::{Closure, Entity, Scope, application};
use crate::diagnostic::Diagnostic;
use crate::model::{Arity, DefinitionId, DefinitionKind, EnumId, Storage, Ty, scalar_type};
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{self, Applied, BinaryOp, ExprKind};
use crate::trace::Fact;

pub(crate) const KINDS: [(&str, Storage); 10] = [
    ("attr", Storage::Any),
    ("unit", Storage::Unit),
    ("bool", Storage::Bool),
    ("flag", Storage::Flag),
    ("str", Storage::String),
    ("symbol", Storage::Symbol),
    ("symbol_ref", Storage::SymbolRef),
    ("type", Storage::Type),
    ("map", Storage::AffineMap),
    ("dictionary", Storage::Dictionary),
];

pub(crate) fn built_in_kind(word: &str) -> Option<Storage> {
    match scalar_type(word) {
        Some(ty) if ty.is_float() => Some(Storage::Float(ty)),
        Some(ty) if ty.is_int_or_index() => Some(Storage::Int(ty)),
        _ => KINDS.iter().find(|kind| kind.0 == word).map(|kind| kind.1.clone()),
    }
}

pub(super) fn field_storage<'a>(cx: &mut Checker<'a>, pattern: &Closure<'a>) -> Checked<Storage> {
    let Closure { expr, scope } = pattern.scope.follow(pattern.expr);
    if let Some(storage) = storage_of(cx, expr, &scope)? {
        return Ok(storage);
    }
    let mut head = expr;
    while let ExprKind::Binary(_, first, _) = &head.kind {
        head = first;
    }
    if let ExprKind::Name(name) = &head.kind
        && cx.callee(head, &scope).is_none()
        && scope.get(&name.text).is_none()
        && !matches!(&*name.text, "int" | "float" | "string")
    {
        let kinds = KINDS.iter().map(|kind| kind.0.to_owned()).collect();
        return Err(cx.unknown_item("attribute kind", name, &scope, kinds));
    }
    let message = format!("`{}` is no kind of attribute", cx.spell(head.span));
    let help = "start with a kind such as `i64`, `f32`, `str`, `array<i64>` or `type<...>`";
    Err(cx.report(Diagnostic::error("wrong-kind", head.span, message).help(help)))
}

/// The kind that a pattern on attributes starts with; `None` if it is an expression.
pub(super) fn storage_of<'a>(
    cx: &mut Checker<'a>,
    pattern: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<Option<Storage>> {
    let Closure { expr, scope } = scope.follow(pattern);
    cx.nested(expr.span, |cx| {
        Ok(Some(match &expr.kind {
            ExprKind::Wildcard | ExprKind::Not(_) | ExprKind::Binary(BinaryOp::BitOr, ..) => {
                Storage::Any
            }
            ExprKind::Binary(BinaryOp::Where | BinaryOp::In | BinaryOp::BitAnd, first, _) => {
                return storage_of(cx, first, &scope);
            }
            ExprKind::List(items) if items.len() == 1 => {
                let item = storage_of(cx, &items[0], &scope)?;
                return Ok(item.map(|item| Storage::Array(Box::new(item))));
            }
            ExprKind::Applied(Applied::Type, _) => Storage::Type,
            ExprKind::Applied(Applied::Array, element) => {
                let fits =
                    |ty: Type| ty == Type::I1 || matches!(ty.width(), Some(8 | 16 | 32 | 64));
                Storage::DenseArray(scalar_element(cx, element, &scope, fits)?)
            }
            ExprKind::Applied(Applied::Dense, element) => {
                let fits = |ty: Type| ty.is_int_or_index() && ty.width().unwrap_or(0) <= 64;
                Storage::DenseInts(scalar_element(cx, element, &scope, fits)?)
            }
            ExprKind::Shaped { .. } | ExprKind::Applied(Applied::Complex, _) => {
                return Err(wrong_subject(cx, expr.span, &Ty::Type, &Ty::Attr));
            }
            _ => return named_storage(cx, expr, &scope),
        }))
    })
}

fn named_storage<'a>(
    cx: &mut Checker<'a>,
    expr: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<Option<Storage>> {
    let (callee, args) = application(expr);
    if let ExprKind::Name(name) = &expr.kind
        && scope.get(&name.text).is_none()
        && !cx.item(&name.text, scope).is_some_and(|item| item.is_kind())
        && let Some(storage) = built_in_kind(&name.text)
    {
        cx.env.trace.note(name.span, Fact::BuiltIn);
        return Ok(Some(storage));
    }
    Ok(Some(match (&callee.kind, cx.callee(callee, scope)) {
        (ExprKind::Defined(DefinitionKind::Type, _), _) => {
            return Err(wrong_subject(cx, expr.span, &Ty::Type, &Ty::Attr));
        }
        _ if open_definition(cx, callee, scope).is_some() => Storage::Any,
        (ExprKind::Defined(kind, name), _) => {
            let id = cx.defined(*kind, name, scope)?;
            wrapped_enum(cx, id)?.map_or(Storage::Dialect(id), |it| Storage::DialectEnum(id, it))
        }
        (_, Some(Entity::Enum(id))) => Storage::Enum(id),
        (_, Some(Entity::Template(_, _, Some(_)))) => Storage::Any,
        (_, Some(Entity::Constraint(constraint, home))) => {
            let subject = constraint_subject(cx, constraint, &home)?;
            if subject != Ty::Attr {
                return Err(wrong_subject(cx, expr.span, &subject, &Ty::Attr));
            }
            let inner = bind_args(cx, &constraint.params, &home, args, expr.span, scope)?;
            return cx.expand(&constraint.name, expr.span, |cx| {
                storage_of(cx, &constraint.pattern, &inner)
            });
        }
        _ => return Ok(None),
    }))
}

fn scalar_element<'a>(
    cx: &mut Checker<'a>,
    element: &'a ast::Expr,
    scope: &Scope<'a>,
    fits: impl Fn(Type) -> bool,
) -> Checked<Type> {
    let element = scope.follow(element).expr;
    let ty = match &element.kind {
        ExprKind::Name(name) => scalar_type(&name.text).filter(|&ty| fits(ty)),
        _ => None,
    };
    ty.ok_or_else(|| {
        let message = format!("`{}` cannot be the element type here", cx.spell(element.span));
        let note = "`array` takes `i1` and numbers of 8, 16, 32 or 64 bits; `dense` takes integers";
        cx.report(Diagnostic::error("wrong-kind", element.span, message).note(note))
    })
}

/// The enum that is the one parameter of an attribute.
fn wrapped_enum(cx: &mut Checker, id: DefinitionId) -> Checked<Option<EnumId>> {
    // An attribute that holds itself has a parameter that is no enum.
    if cx.layouts.is_under_way(id) {
        return Ok(None);
    }
    Ok(match &layout_of(cx, id)?.fields[..] {
        [only]
            if let (Arity::Single, Storage::Enum(id)) =
                (&only.model.arity, &only.model.storage) =>
        {
            Some(*id)
        }
        _ => None,
    })
}
