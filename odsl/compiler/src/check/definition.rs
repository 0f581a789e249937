//! Checks one op, type or attribute.

use super::Checker;
use super::describe::describe;
use super::expr::check_as;
use super::extension::check_target;
use super::field::{check_default, check_layout, check_patterns};
use super::format::check_format;
use super::function::{CallableId, Callee, check_callable, is_public};
use super::layout::{Layout, layout_of};
use super::meaning::check_meaning;
use super::member::{check_member, check_name_hints};
use super::name::{check_let_name, check_member_let};
use super::overlay::unless_open;
use super::scope::application;
use super::sketch::sketch_of;
use crate::model::{self, DefinitionId, DefinitionKind, Ty};
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{self, Arg, MemberKind};
use crate::typed::{Given, Members};

pub(super) fn check_definition(cx: &mut Checker, id: DefinitionId) -> Checked<()> {
    let layout = layout_of(cx, id)?;
    check_patterns(cx, &layout);
    let is_extension = cx.model[id].extends.is_some();
    if !is_extension {
        check_layout(cx, &layout);
    }
    cx.model[id].fields.reserve_exact(if is_extension { 0 } else { layout.fields.len() });
    for (index, field) in layout.fields.iter().enumerate().filter(|_| !is_extension) {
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
    let mut members = Members { applies: check_target(cx, &layout), ..Members::default() };
    for (member, scope) in &layout.members {
        let _ = check_member(cx, &layout, member, scope, &mut members);
    }
    members.meaning = check_meaning(cx, &layout).ok().flatten();
    members.names = check_name_hints(cx, &layout).unwrap_or_default();
    for method in tabled_methods(cx, &layout) {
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
    if !is_extension {
        let _ = check_syntax(cx, &layout, &mut members);
    }
    cx.program[id].members = members;
    Ok(())
}

/// The methods that are called by name. Those of a type or an attribute that no interface for such
/// has are called only from rules, which check them.
fn tabled_methods(cx: &Checker, layout: &Layout) -> Vec<CallableId> {
    let interfaces =
        layout.traits.iter().map(|&id| &cx.model[id]).filter(|it| it.subject.is_some());
    let is_promised =
        |name: &str| interfaces.clone().flat_map(|it| &it.methods).any(|it| it.name == name);
    let is_extension = cx.model[layout.id].extends.is_some();
    let is_tabled = |&&(name, id): &&(&str, CallableId)| match cx.callables[id].scope.owner
        == Some(layout.id)
    {
        true => layout.kind == DefinitionKind::Op || is_extension || is_promised(name),
        false => layout.kind != DefinitionKind::Op && is_promised(name),
    };
    layout.methods.iter().filter(is_tabled).map(|method| method.1).collect()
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
    let format = match layout.kind {
        DefinitionKind::Op => unless_open(cx, |cx| check_format(cx, layout))?.flatten(),
        _ => check_format(cx, layout)?,
    };
    let Some(format) = format else {
        cx.model[layout.id].syntax = None;
        cx.program[layout.id].slots.clear();
        return Ok(());
    };
    for (member, scope) in &layout.members {
        if let MemberKind::Generic(condition) = &member.kind {
            members.generic.push(check_as(cx, condition, scope, &Ty::Bool)?);
        }
    }
    let terminator = layout.last(|member| match member {
        MemberKind::Terminator { op, shown } => Some((op, shown)),
        _ => None,
    });
    if let Some(((op, shown), scope)) = terminator {
        let operands = match application(op).1 {
            [] => None,
            [Arg { name: None, value }] => Some(value),
            _ => {
                return Err(cx.error(
                    "arguments",
                    op.span,
                    "a terminator takes one list of operands".into(),
                ));
            }
        };
        let mut given = |value: Option<&'a ast::Expr>, it, ty| {
            value
                .map(|value| {
                    let (it, scope) = cx.local("it", it, scope);
                    Ok(Given { it, value: check_as(cx, value, &scope, &ty)? })
                })
                .transpose()
        };
        members.shown_terminator = given(shown.as_ref(), Ty::Region, Ty::Bool)?;
        members.terminator_operands = given(operands, Ty::Op.list(), Ty::Value.list())?;
    }
    members.format = Some(format);
    Ok(())
}
