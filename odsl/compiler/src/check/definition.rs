//! Checks one op, type or attribute.

use super::Checker;
use super::describe::describe;
use super::expr::check_as;
use super::field::{check_default, check_layout, check_patterns};
use super::format::check_format;
use super::function::{Callee, check_callable, is_public};
use super::layout::{Layout, layout_of};
use super::member::{check_member, check_name_hints};
use super::name::{check_let_name, check_member_let};
use super::sketch::sketch_of;
use crate::model::{self, DefinitionId, DefinitionKind, Ty};
use crate::stage::Checked;
use crate::syntax::ast::MemberKind;
use crate::typed::{Members, Shown};

pub(super) fn check_definition(cx: &mut Checker, id: DefinitionId) -> Checked<()> {
    let layout = layout_of(cx, id)?;
    check_patterns(cx, &layout);
    check_layout(cx, &layout);
    for (index, field) in layout.fields.iter().enumerate() {
        cx.program[id].fields[index].default = check_default(cx, field);
        let constraint = field
            .item
            .as_ref()
            .map_or_else(|| "anything".into(), |item| describe(cx, item.expr, &item.scope));
        let owner = &cx.program[id];
        let sketch =
            owner.fields[index].item.as_ref().map(|item| sketch_of(cx.env.sources, owner, item));
        let field = model::Field {
            constraint,
            sketch: sketch.unwrap_or_default(),
            ..(*field.model).clone()
        };
        cx.model[id].fields.push(field);
    }
    cx.model[id].traits = layout.traits.clone();
    let mut members = Members::default();
    for (member, scope) in &layout.members {
        let _ = check_member(cx, &layout, member, scope, &mut members);
    }
    members.names = check_name_hints(cx, &layout).unwrap_or_default();
    // The methods of a type or an attribute are called only from rules, which check them.
    for &(_, method) in layout.methods.iter().filter(|_| layout.kind == DefinitionKind::Op) {
        if let Ok(Callee::Function(function)) =
            check_callable(cx, method, cx.callables[method].ast.name.span)
            && is_public(&function.signature)
        {
            members.methods.push(function);
        }
    }
    // A `let` that nothing uses is checked all the same.
    for (index, name) in layout.current_lets() {
        if check_let_name(cx, &layout, index, name).is_ok() {
            members.lets.push(check_member_let(cx, &layout, index, name.span)?);
        }
    }
    let _ = check_syntax(cx, &layout, &mut members);
    cx.program[id].members = members;
    Ok(())
}

/// The format, and the members that have a bearing on it.
fn check_syntax<'a>(
    cx: &mut Checker<'a>,
    layout: &Layout<'a>,
    members: &mut Members,
) -> Checked<()> {
    if layout.is_damaged && !cx.names.is_guessing() {
        return Ok(());
    }
    let Some(format) = check_format(cx, layout)? else { return Ok(()) };
    for (member, scope) in &layout.members {
        if let MemberKind::Generic(condition) = &member.kind {
            members.generic.push(check_as(cx, condition, scope, &Ty::Bool)?);
        }
    }
    let terminator = layout.last(|member| {
        if let MemberKind::Terminator { shown, .. } = member { Some(shown) } else { None }
    });
    if let Some((Some(condition), scope)) = terminator {
        let (region, scope) = cx.local("it", Ty::Region, scope);
        members.shown_terminator =
            Some(Shown { region, condition: check_as(cx, condition, &scope, &Ty::Bool)? });
    }
    members.format = Some(format);
    Ok(())
}
