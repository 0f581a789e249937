//! Fields: the types that they have, their patterns, and the values that they can be given.

use std::rc::Rc;

use super::Checker;
use super::constant::docs_of;
use super::describe::describe;
use super::expr::{check_as, check_expr, expect_ty};
use super::layout::{FieldMember, Layout, Member};
use super::overlay::on_its_own;
use super::pattern::{check_pattern, check_stored};
use super::scope::{Closure, Scope};
use super::storage::field_storage;
use crate::diagnostic::Diagnostic;
use crate::model::{self, Arity, DefinitionId, DefinitionKind, FieldKind, Storage, Ty};
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{self, BinaryOp, ExprKind};
use crate::typed::{Definition, Expr, Variable, find_sites};

pub(super) fn make_field<'a>(
    cx: &mut Checker<'a>,
    ast: &'a ast::Field,
    docs: &ast::Docs,
    scope: &Scope<'a>,
) -> Checked<FieldMember<'a>> {
    let name = &ast.name;
    let mut item = ast.pattern.as_ref().map(|pattern| scope.close(pattern));
    let mut depth = 0;
    while ast.kind != FieldKind::Attr
        && let Some(inner) = item.as_ref().and_then(list_item)
    {
        (item, depth) = (Some(inner), depth + 1);
    }
    let storage = match (&item, ast.kind) {
        (Some(pattern), FieldKind::Attr) => field_storage(cx, pattern)?,
        _ => Storage::Any,
    };
    if (ast.is_loose || ast.is_shown) && (ast.kind != FieldKind::Attr || ast.is_param) {
        return Err(cx.error(
            "bad-field",
            name.span,
            "only an attribute of an op can be `loose` or `shown`".into(),
        ));
    }
    let is_value = matches!(ast.kind, FieldKind::Operand | FieldKind::Result);
    let arity = match (depth, ast.optional, &ast.segments) {
        (0, false, None) if storage == Storage::Unit => Ok(Arity::Optional),
        (0, false, None) => Ok(Arity::Single),
        (0, true, None) if is_value || ast.kind == FieldKind::Attr => Ok(Arity::Optional),
        (0, true, None) => Err("a region or a successor cannot be optional; make it a list"),
        (1, false, None) => Ok(Arity::Variadic),
        (1.., true, _) => Err("a list cannot be optional; it can be empty"),
        (2, _, Some(sizes)) if ast.kind == FieldKind::Operand => {
            Ok(Arity::Nested(sizes.text.clone()))
        }
        _ => Err("only operands can be a list of lists, written `[[...]] sized attribute_name`"),
    };
    let arity = arity.map_err(|message| cx.error("bad-field", name.span, message.into()))?;
    let takes_default = match ast.kind {
        FieldKind::Attr => storage != Storage::Unit,
        kind => kind == FieldKind::Region && arity == Arity::Single,
    };
    if let Some(default) = ast.default.as_ref().filter(|_| !takes_default) {
        return Err(cx.error(
            "bad-field",
            default.span,
            format!("`{}` cannot have a default", name.text),
        ));
    }
    let one = match ast.kind {
        FieldKind::Operand | FieldKind::Result => Ty::Value,
        FieldKind::Attr => cx.model.stored_ty(&storage),
        FieldKind::Region => Ty::Region,
        FieldKind::Successor => Ty::Block,
    };
    let ty = match arity {
        Arity::Optional if storage != Storage::Unit && ast.default.is_none() => one.optional(),
        Arity::Single | Arity::Optional => one,
        Arity::Variadic => one.list(),
        Arity::Nested(_) => one.list().list(),
    };
    let model = model::Field {
        kind: ast.kind,
        name: name.text.clone(),
        docs: docs_of(cx, docs, scope),
        span: name.span,
        index: 0,
        arity,
        storage,
        default: ast.default.as_ref().map(|default| default.span),
        ty,
        constraint: String::new(),
        sketch: Default::default(),
        is_inferred: false,
        is_loose: ast.is_loose,
        is_shown: ast.is_shown,
    };
    Ok(FieldMember { ast, scope: scope.clone(), item, model: Rc::new(model) })
}

/// `P` for a pattern that starts with `[P]`.
fn list_item<'a>(pattern: &Closure<'a>) -> Option<Closure<'a>> {
    let Closure { expr, scope } = pattern.scope.follow(pattern.expr);
    match &expr.kind {
        ExprKind::List(items) if items.len() == 1 => Some(scope.close(&items[0])),
        ExprKind::Binary(BinaryOp::BitAnd | BinaryOp::Where, first, _) => {
            list_item(&scope.close(first))
        }
        _ => None,
    }
}

/// Checks the patterns of a definition's fields, unless that has been done.
pub(super) fn check_patterns<'a>(cx: &mut Checker<'a>, layout: &Layout<'a>) {
    if layout.has_checked_patterns.replace(true) {
        return;
    }
    let mut is_whole = !layout.is_damaged;
    for (index, field) in layout.fields.iter().enumerate() {
        is_whole &= on_its_own(cx, |cx| check_field_pattern(cx, layout.id, index, field)).is_ok();
    }
    cx.program[layout.id].is_damaged |= !is_whole;
    let Definition { fields, variables, is_damaged, .. } = &mut cx.program[layout.id];
    find_sites(fields, variables);
    for (index, Variable { name, sites, .. }) in variables.iter().enumerate() {
        if is_whole
            && sites.is_empty()
            && layout.names[name.text.as_str()] == Member::Variable(index)
        {
            let message = format!("no field's pattern gives `{}` a value", name.text);
            cx.reporter.report(Diagnostic::error("unused", name.span, message));
            *is_damaged = true;
        }
    }
}

fn check_field_pattern<'a>(
    cx: &mut Checker<'a>,
    owner: DefinitionId,
    index: usize,
    field: &FieldMember<'a>,
) -> Checked<()> {
    let (Some(written), Some(item)) = (&field.ast.pattern, &field.item) else { return Ok(()) };
    let (model, scope) = (&field.model, &field.scope);
    let subject = model.ty.with_values_as(&Ty::Type);
    let pattern = Rc::new(match model.kind {
        FieldKind::Attr => check_stored(cx, written, scope, subject.content())?,
        _ => check_pattern(cx, written, scope, subject.content())?,
    });
    let item = match model.arity {
        Arity::Single | Arity::Optional => Rc::clone(&pattern),
        _ => Rc::new(check_pattern(cx, item.expr, &item.scope, subject.item().item())?),
    };
    if let FieldKind::Region | FieldKind::Successor = model.kind {
        cx.program[owner].fields[index].words = describe(cx, written, scope);
    }
    let checked = &mut cx.program[owner].fields[index];
    (checked.pattern, checked.item) = (Some(pattern), Some(item));
    Ok(())
}

/// Checks a value that a field is given. Storing it, as a list or as an attribute, is left to plans.
pub(super) fn check_written<'a>(
    cx: &mut Checker<'a>,
    field: &model::Field,
    value: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<Expr> {
    let ty = if field.kind == FieldKind::Result {
        field.ty.with_values_as(&Ty::Type)
    } else {
        field.ty.clone()
    };
    let value = check_expr(cx, value, scope, Some(&ty))?;
    let (found, stored) = (value.ty.content(), cx.model.stored_ty(&field.storage));
    match field.kind {
        FieldKind::Attr if field.storage == Storage::Unit && *found != Ty::Never => {
            expect_ty(cx, &value, &stored)?
        }
        // An attribute is taken as it is; the verifier looks at its kind.
        FieldKind::Attr if *found.plain() == Ty::Attr || found.converts_to(&stored) => {}
        FieldKind::Attr => return Err(cx.mismatch(found, &stored, value.span)),
        FieldKind::Region if value.ty == Ty::Body && field.arity == Arity::Single => {}
        FieldKind::Region if !value.ty.converts_to(&ty) => expect_ty(cx, &value, &Ty::Body)?,
        _ => expect_ty(cx, &value, &ty)?,
    }
    Ok(value)
}

pub(super) fn check_default<'a>(cx: &mut Checker<'a>, field: &FieldMember<'a>) -> Option<Expr> {
    let default = field.ast.default.as_ref()?;
    match field.model.kind {
        FieldKind::Region => check_as(cx, default, &field.scope, &Ty::Body).ok(),
        _ => check_written(cx, &field.model, default, &field.scope).ok(),
    }
}

/// Checks what the runtime assumes of the fields.
pub(super) fn check_layout<'a>(cx: &mut Checker<'a>, layout: &Layout<'a>) {
    let mut taken = vec!["operandSegmentSizes", "resultSegmentSizes"];
    for field in &layout.fields {
        let (name, span) = match &field.ast.segments {
            Some(sizes) => (sizes.text.as_str(), sizes.span),
            None if field.model.kind == FieldKind::Attr => {
                (field.model.name.as_str(), field.model.span)
            }
            None => continue,
        };
        if taken.contains(&name) {
            cx.error("duplicate", span, format!("the attribute `{name}` holds segment sizes"));
        }
        taken.push(name);
    }
    let is_named = layout.traits.iter().any(|&it| cx.model[it].full_name == "Named");
    let is_name = |field: &model::Field| field.name == "name" && field.storage == Storage::String;
    if is_named
        && !(layout.kind == DefinitionKind::Type
            && layout.fields.iter().any(|it| is_name(&it.model)))
    {
        cx.error(
            "bad-field",
            cx.model[layout.id].span,
            "only a type with `param name: str` can be `Named`".into(),
        );
    }
    for kind in [FieldKind::Region, FieldKind::Successor] {
        let fields: Vec<_> =
            layout.indices(kind).map(|index| &layout.fields[index].model).collect();
        if let Some(list) = fields.iter().rev().skip(1).find(|field| field.arity != Arity::Single) {
            let message = format!("only the last {} can be a list", kind.noun(layout.kind));
            cx.error("bad-field", list.span, message);
        }
    }
}
