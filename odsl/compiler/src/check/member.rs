//! The members of a definition that have no name of their own.

use std::mem;

use super::Checker;
use super::bytecode::check_bytecode;
use super::constant::constant_text;
use super::declare::is_word;
use super::expr::{check_as, check_expr, check_pinned, convert};
use super::field::check_written;
use super::function::{check_public, check_signature, declare_params};
use super::layout::Layout;
use super::lint::WARNINGS;
use super::overlay::unless_open;
use super::scope::{Entity, Scope, application};
use super::stmt::check_stmts;
use crate::model::{Arity, DefinitionId, FieldKind, Signature, Ty};
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{self, Ident, MemberKind};
use crate::typed::{Builder, Effect, Expr, Members};

const EFFECTS: [&str; 4] = ["read", "write", "allocate", "free"];

/// Adds `member` to `members`, or to the model if it is a plain fact about the definition.
pub(super) fn check_member<'a>(
    cx: &mut Checker<'a>,
    layout: &Layout<'a>,
    member: &'a ast::Member,
    scope: &Scope<'a>,
    members: &mut Members,
) -> Checked<()> {
    let id = layout.id;
    match &member.kind {
        MemberKind::Stmt(stmt) => {
            members.rules.extend(check_stmts(cx, std::slice::from_ref(stmt), scope).0)
        }
        MemberKind::Verify { phase, stmts } => {
            members.phases.push((*phase, check_stmts(cx, stmts, scope).0))
        }
        MemberKind::Effect { kind, target, resource, condition } => {
            let effect = check_effect(cx, kind, target.as_ref(), condition.as_ref(), scope)?;
            members
                .effects
                .push(Effect { resource: resource.as_ref().map(|it| it.text.clone()), ..effect });
        }
        MemberKind::Builder { name, params, fields } => {
            let signature = check_signature(cx, name, &member.docs, params, None, scope)?;
            let builder = check_builder(cx, layout, signature, params, fields, scope)?;
            members.builders.retain(|other| other.signature.name != name.text);
            members.builders.push(builder);
        }
        MemberKind::Infer { field, value } => check_infer(cx, layout, field, value, scope)?,
        MemberKind::Bytecode(it) => check_bytecode(cx, layout, it, member.span, scope, members)?,
        MemberKind::Syntax(_) if cx.model[id].name.contains('-') => {
            let message = "an op with a hyphen in its name has only the generic form";
            return Err(cx.error("bad-name", member.span, message.into()));
        }
        MemberKind::Syntax(_) => cx.model[id].syntax = Some(member.span),
        MemberKind::Terminator { op, .. } => {
            cx.model[id].terminator = Some(op_named(cx, application(op).0, scope)?)
        }
        MemberKind::Alias(name) if !is_word(&name.text) => {
            return Err(cx.error(
                "bad-name",
                name.span,
                format!("{:?} cannot be an alias", name.text),
            ));
        }
        MemberKind::Alias(name) => cx.model[id].alias = Some(name.text.clone()),
        MemberKind::DefaultDialect(name) => {
            if name.text != "builtin" && cx.module_named(&name.text, scope).is_none() {
                return Err(cx.reporter.unknown(
                    "dialect",
                    name,
                    cx.model.modules.iter().map(|it| &it.name),
                ));
            }
            cx.model[id].default_dialect = Some(name.text.clone());
        }
        MemberKind::Cache(name) if layout.fields.iter().any(|it| it.model.name == name.text) => {
            let message = format!("`{}` is a field, so it cannot be dropped as a cache", name.text);
            return Err(cx.error("wrong-kind", name.span, message));
        }
        MemberKind::Cache(name) => cx.model[id].caches.push(name.text.clone()),
        MemberKind::Available(names) => {
            let mut features = mem::take(&mut cx.model[id].features);
            add_features(cx, &mut features, names, scope)?;
            cx.model[id].features = features;
        }
        MemberKind::Allow(codes) => {
            if let Some(code) = codes.iter().find(|code| !WARNINGS.contains(&code.text.as_str())) {
                return Err(cx.reporter.unknown("warning", code, WARNINGS));
            }
            members.allowed.extend(codes.iter().map(|code| code.text.clone()));
        }
        _ => {}
    }
    Ok(())
}

fn check_effect<'a>(
    cx: &mut Checker<'a>,
    kind: &Ident,
    target: Option<&'a ast::Expr>,
    condition: Option<&'a ast::Expr>,
    scope: &Scope<'a>,
) -> Checked<Effect> {
    if !EFFECTS.contains(&kind.text.as_str()) {
        return Err(cx.reporter.unknown("effect", kind, EFFECTS));
    }
    let condition = condition.map(|it| check_as(cx, it, scope, &Ty::Bool)).transpose()?;
    let target = target.map(|it| check_expr(cx, it, scope, None)).transpose()?;
    if let Some(values) = target.as_ref().filter(|it| *it.ty.item() != Ty::Value) {
        return Err(cx.mismatch(&values.ty, &Ty::Value, values.span));
    }
    Ok(Effect { kind: kind.text.clone(), target, resource: None, condition })
}

fn check_builder<'a>(
    cx: &mut Checker<'a>,
    layout: &Layout<'a>,
    signature: Signature,
    params: &'a [ast::Param],
    values: &'a [(Ident, ast::Expr)],
    scope: &Scope<'a>,
) -> Checked<Builder> {
    check_public(cx, &signature)?;
    cx.reporter.check_distinct(values.iter().map(|(name, _)| name));
    let (params, scope) = declare_params(cx, params, &signature, scope);
    let values = values.iter().map(|(name, value)| {
        let index = cx.field_named(layout, name)?;
        Ok((index, check_written(cx, &layout.fields[index].model, value, &scope)?))
    });
    Ok(Builder { signature, params, values: values.collect::<Checked<_>>()? })
}

fn check_infer<'a>(
    cx: &mut Checker<'a>,
    layout: &Layout<'a>,
    name: &Ident,
    value: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<()> {
    let index = cx.field_named(layout, name)?;
    let field = &layout.fields[index].model;
    let value = match (field.kind, &field.arity) {
        (FieldKind::Operand | FieldKind::Result, _) => {
            let hint = field.ty.with_values_as(&Ty::Type);
            let is_open = matches!(cx.callee(application(value).0, scope), Some(Entity::Open(..)));
            unless_open(cx, |cx| check_pinned(cx, value, scope, is_open.then_some(&hint)))
        }
        (FieldKind::Attr, Arity::Optional) => {
            unless_open(cx, |cx| check_written(cx, field, value, scope))
        }
        _ => {
            let message =
                format!("only types and optional attributes are inferred, not `{}`", name.text);
            return Err(cx.error("wrong-kind", name.span, message));
        }
    };
    cx.program[layout.id].is_damaged |= value.is_err();
    cx.program[layout.id].fields[index].inferred = value?;
    Ok(())
}

/// The last `name` of each field that has one.
pub(super) fn check_name_hints<'a>(
    cx: &mut Checker<'a>,
    layout: &Layout<'a>,
) -> Checked<Vec<(usize, Expr)>> {
    let mut hints: Vec<(usize, &ast::Expr, &Scope)> = Vec::new();
    for (member, scope) in &layout.members {
        if let MemberKind::Name { field, hint } = &member.kind {
            let index = cx.field_named(layout, field)?;
            hints.retain(|other| other.0 != index);
            hints.push((index, hint, scope));
        }
    }
    let check = |(index, hint, scope): (usize, &'a ast::Expr, _)| {
        let field = &layout.fields[index].model;
        if field.kind != FieldKind::Result && field.ty != Ty::Region {
            let message = "only results and the arguments of a region take names";
            return Err(cx.error("wrong-kind", hint.span, message.into()));
        }
        let names = check_expr(cx, hint, scope, None)?;
        let ty = match &names.ty {
            Ty::List(_) => Ty::Str.list(),
            Ty::Optional(content) if **content == Ty::Str => Ty::Str.optional(),
            _ => Ty::Str,
        };
        Ok((index, convert(cx, names, &ty)?))
    };
    hints.into_iter().map(check).collect()
}

pub(super) fn op_named<'a>(
    cx: &mut Checker<'a>,
    name: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<DefinitionId> {
    match cx.callee(name, scope) {
        Some(Entity::Op(id)) => Ok(id),
        // A name with a hyphen is quoted.
        None if let ast::ExprKind::Text(text) = &name.kind => {
            let name = Ident { text: constant_text(cx, text, scope)?, span: name.span };
            match cx.mentioned_item(&name, scope) {
                Some(Entity::Op(id)) => Ok(id),
                _ => Err(cx.expected_named("an op", &name, scope)),
            }
        }
        _ => Err(cx.expected_item("an op", name, scope)),
    }
}

pub(super) fn add_features<'a>(
    cx: &mut Checker<'a>,
    features: &mut Vec<String>,
    names: &'a [ast::Expr],
    scope: &Scope<'a>,
) -> Checked<()> {
    for name in names {
        let Some(Entity::Feature(feature)) = cx.callee(name, scope) else {
            return Err(cx.expected_item("a feature", name, scope));
        };
        if !features.iter().any(|other| other == feature) {
            features.push(feature.to_owned());
        }
    }
    Ok(())
}
