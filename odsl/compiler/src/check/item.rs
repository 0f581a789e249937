//! Checks the items that need no definition to use them.

use super::Checker;
use super::bytecode::check_version;
use super::constant::docs_of;
use super::field::check_written;
use super::function::{Callee, check_callable};
use super::hook::add_hook;
use super::layout::layout_of;
use super::meaning::check_constants;
use super::member::op_named;
use super::name::check_entity;
use super::pass::check_clause;
use super::pattern::{check_constraint, constraint_subject};
use super::scope::{Entity, Scope};
use super::types::resolve_param_ty;
use crate::model::{self, FieldKind, ViewId};
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{self, ExprKind, Ident, ItemKind};
use crate::typed::View;

pub(super) fn check_item<'a>(
    cx: &mut Checker<'a>,
    item: &'a ast::Item,
    scope: &Scope<'a>,
) -> Checked<()> {
    match &item.kind {
        // A list for a loop may hold patterns and names, which are no values.
        ItemKind::Const { ty: None, value: ast::Expr { kind: ExprKind::List(_), .. }, .. } => {}
        ItemKind::Const { name, ty, value } => {
            let value = check_entity(
                cx,
                Entity::Const(name, ty.as_ref(), scope.close(value)),
                name.span,
                None,
            )?;
            cx.program.constants.push(value);
        }
        ItemKind::Constraint(constraint) if constraint.params.is_empty() => {
            let subject = constraint_subject(cx, constraint, scope)?;
            let checked = check_constraint(cx, constraint, scope, constraint.name.span, subject)?;
            cx.program.constraints.push(checked);
        }
        ItemKind::Constraint(ast::Constraint { params, .. })
        | ItemKind::Fragment(ast::Fragment { params, .. })
        | ItemKind::Template(ast::Template { params, .. }) => {
            cx.reporter.check_distinct(params.iter().map(|param| &param.name));
            params.iter().try_for_each(|param| resolve_param_ty(cx, &param.ty, scope).map(drop))?;
        }
        ItemKind::Function(ast::Function { name, .. })
        | ItemKind::Hook(ast::Function { name, .. }) => {
            if let Some(Entity::Function(id)) = cx.item(&name.text, scope)
                && let Callee::Function(function) = check_callable(cx, id, name.span)?
            {
                if let ItemKind::Hook(_) = item.kind {
                    return add_hook(cx, scope.module, name, function);
                }
                cx.program.functions.push(function);
            }
        }
        ItemKind::Version(numbers) => check_version(cx, numbers, scope)?,
        ItemKind::Constants(ops) => check_constants(cx, ops, scope)?,
        ItemKind::PassClause(clause) => check_clause(cx, item, clause, scope)?,
        ItemKind::View { name, base, fixed } => check_view(cx, item, name, base, fixed, scope)?,
        _ => {}
    }
    Ok(())
}

fn check_view<'a>(
    cx: &mut Checker<'a>,
    item: &ast::Item,
    name: &Ident,
    base: &'a ast::Expr,
    values: &'a [(Ident, ast::Expr)],
    scope: &Scope<'a>,
) -> Checked<()> {
    let base = op_named(cx, base, scope)?;
    let layout = layout_of(cx, base)?;
    cx.reporter.check_distinct(values.iter().map(|(name, _)| name));
    let mut fixed = Vec::new();
    for (field_name, value) in values {
        let index = cx.field_named(&layout, field_name)?;
        let field = &layout.fields[index].model;
        if field.kind != FieldKind::Attr {
            let message = format!("a view can fix only attributes, and `{}` is none", field.name);
            return Err(cx.error("wrong-kind", field_name.span, message));
        }
        fixed.push((index, check_written(cx, field, value, scope)?));
    }
    let docs = docs_of(cx, &item.docs, scope);
    cx.program.views.push(View { id: ViewId(cx.model.views.len()), fixed });
    cx.model.views.push(model::View {
        module: scope.module,
        name: name.text.clone(),
        docs,
        span: name.span,
        base,
        fixed: Vec::new(),
        outline: Default::default(),
    });
    Ok(())
}
