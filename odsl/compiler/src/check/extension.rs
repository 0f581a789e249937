//! `extend`. Within a dialect it is more members of the definition. Across dialects it is a
//! definition of its own, which sees the fields and the methods of the other.

use super::Checker;
use super::constant::docs_of;
use super::layout::{Layout, add_definition};
use super::member::op_named;
use super::pattern::check_pattern;
use super::scope::Scope;
use crate::diagnostic::Diagnostic;
use crate::model::{DefinitionId, Extends};
use crate::source::Span;
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{self, ExprKind, Ident, MemberKind, StmtKind};
use crate::typed::Pattern;

pub(super) fn declare_extension<'a>(
    cx: &mut Checker<'a>,
    item: &'a ast::Item,
    extension: &'a ast::Extension,
    scope: &Scope<'a>,
) -> Checked<()> {
    let ast::Extension { subject, target, parents, members } = extension;
    let (kind, extends, text) = match subject {
        Some(kind) => (*kind, Extends::Matches, cx.spell(target.span)),
        None => {
            let id = target_of(cx, target, scope)?;
            if cx.model[id].module == scope.module {
                return match cx.layouts.add_members(id, parents, members, scope) {
                    true => Ok(()),
                    false => Err(cx.error(
                        "cycle",
                        target.span,
                        "a loop or a name has used this already, so it cannot be extended".into(),
                    )),
                };
            }
            (cx.model[id].kind, Extends::Definition(id), cx.model[id].full_name.clone())
        }
    };
    if !cx.model[scope.module].is_registered() {
        let message = "a library with no pass is not registered, so it cannot extend anything";
        return Err(cx.error("header", target.span, message.into()));
    }
    let docs = docs_of(cx, &item.docs, scope);
    let span = Span { end: item.span.start + "extend".len() as u32, ..item.span };
    let id = add_definition(cx, kind, &Ident { text: text.clone(), span }, parents, members, scope);
    let definition = &mut cx.model[id];
    (definition.extends, definition.full_name, definition.docs) = (Some(extends), text, docs);
    cx.layouts.patterns.extend(subject.map(|_| (id, scope.close(target))));
    Ok(())
}

fn target_of<'a>(
    cx: &mut Checker<'a>,
    target: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<DefinitionId> {
    let given = scope.follow(target);
    match &given.expr.kind {
        ExprKind::Defined(kind, name) => cx.defined(*kind, name, &given.scope),
        _ => op_named(cx, target, scope),
    }
}

/// The pattern of an extension that has one.
pub(super) fn check_target<'a>(cx: &mut Checker<'a>, layout: &Layout<'a>) -> Option<Pattern> {
    let pattern = cx.layouts.patterns.get(&layout.id)?.clone();
    check_pattern(cx, pattern.expr, &pattern.scope, &layout.kind.ty()).ok()
}

/// Refuses a member that the code of another dialect would have to know of.
pub(super) fn check_added(cx: &mut Checker, id: DefinitionId, member: &ast::Member) -> Checked<()> {
    let Some(extends) = cx.model[id].extends else { return Ok(()) };
    let message = match (&member.kind, extends) {
        (
            MemberKind::Method(_) | MemberKind::Stmt(ast::Stmt { kind: StmtKind::Let { .. }, .. }),
            _,
        )
        | (
            MemberKind::Stmt(_) | MemberKind::Verify { .. } | MemberKind::Rewrite(_),
            Extends::Definition(_),
        ) => {
            return Ok(());
        }
        (_, Extends::Matches) => "what matches a pattern can be given only traits and methods",
        _ => "an item of another dialect can be given only traits, methods and rules",
    };
    Err(cx.report(
        Diagnostic::error("misplaced", member.span, message)
            .label(cx.model[id].span, "extended here"),
    ))
}
