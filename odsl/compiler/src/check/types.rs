//! Type annotations, and the limits on types.

use super::Checker;
use super::scope::{Entity, Meaning, Scope};
use crate::model::{Known, NAMED, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{self, TyKind};

const MAX_TUPLE: usize = 12;

const MAX_TYPE_PARTS: usize = 1024;

const MAX_TYPE_DEPTH: usize = 64;

/// The types of parameters that take a pattern, a name or a token, and not a value.
pub(crate) const UNTYPED: [&str; 5] = ["constraint", "fn", "token", "operand", "datatype"];

pub(super) fn resolve_ty<'a>(cx: &mut Checker<'a>, ty: &ast::Ty, scope: &Scope<'a>) -> Checked<Ty> {
    Ok(match &ty.kind {
        TyKind::List(item) => resolve_ty(cx, item, scope)?.list(),
        TyKind::Optional(item) => match resolve_ty(cx, item, scope)? {
            optional @ Ty::Optional(_) => optional,
            item => item.optional(),
        },
        TyKind::Tuple(items) => {
            check_tuple(cx, items.len(), ty.span)?;
            let items = items.iter().map(|item| resolve_ty(cx, item, scope));
            Ty::Tuple(items.collect::<Checked<_>>()?)
        }
        TyKind::Defined(kind, name) => {
            let id =
                cx.defined(*kind, name, scope).inspect_err(|_| cx.names.be_lenient(name.span))?;
            cx.model.ty_of(id)
        }
        TyKind::Named(name) => {
            if let Some((_, ty)) = NAMED.iter().find(|(word, _)| *word == name.text)
                && !cx.item(&name.text, scope).is_some_and(|item| item.is_kind())
            {
                return Ok(ty.clone());
            }
            let entity = match scope.get(&name.text) {
                Some(Meaning::Argument(given, None)) => cx.callee(given.expr, &given.scope),
                _ => cx.mentioned_item(name, scope),
            };
            match entity {
                Some(Entity::Enum(id)) => Ty::Enum(id),
                Some(Entity::Op(id)) => cx.model.ty_of(id),
                Some(Entity::Template(_, _, Some(id))) => Ty::Known(
                    Box::new(cx.model[id].subject.map_or(Ty::Op, |it| it.ty())),
                    Known::Trait(id),
                ),
                Some(_) => return Err(cx.expected_named("a kind of value", name, scope)),
                None => {
                    let words = NAMED.iter().map(|(word, _)| (*word).to_owned()).collect();
                    let stop = cx.unknown_item("kind of value", name, scope, words);
                    cx.names.be_lenient(name.span);
                    return Err(stop);
                }
            }
        }
    })
}

/// Each `let` can double a type, or wrap it once more than rustc takes.
pub(super) fn check_size(cx: &mut Checker, ty: &Ty, span: Span) -> Checked<()> {
    let (parts, depth) = ty.extent();
    let message = if parts > MAX_TYPE_PARTS {
        format!("the type of this has more than the limit of {MAX_TYPE_PARTS} parts")
    } else if depth > MAX_TYPE_DEPTH {
        format!("the type of this nests deeper than the limit of {MAX_TYPE_DEPTH}")
    } else {
        return Ok(());
    };
    Err(cx.error("limit", span, message))
}

/// Refuses a tuple that Rust could neither compare nor print.
pub(super) fn check_tuple(cx: &mut Checker, members: usize, span: Span) -> Checked<()> {
    match members {
        ..=MAX_TUPLE => Ok(()),
        _ => Err(cx.error("limit", span, format!("a tuple has at most {MAX_TUPLE} members"))),
    }
}

/// The type of a parameter that may also take a pattern, a name or a token, which have none.
pub(super) fn resolve_param_ty<'a>(
    cx: &mut Checker<'a>,
    ty: &ast::Ty,
    scope: &Scope<'a>,
) -> Checked<Option<Ty>> {
    if is_untyped(ty) { Ok(None) } else { resolve_ty(cx, ty, scope).map(Some) }
}

pub(super) fn is_untyped(ty: &ast::Ty) -> bool {
    matches!(&ty.kind, TyKind::Named(name) if UNTYPED.contains(&name.text.as_str()))
}
