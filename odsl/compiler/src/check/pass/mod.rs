//! Passes. The items in one belong to its module, and are checked with the pass in their scope.

mod clause;
mod option;

pub(super) use self::clause::check_clause;
pub(super) use self::option::{check_options, option_names, option_value};
use super::Checker;
use super::constant::docs_of;
use super::declare::Pending;
use super::scope::Scope;
use crate::diagnostic::Diagnostic;
use crate::load::is_shipped;
use crate::model::PassId;
use crate::model::pass::Pass;
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{self, Ident, ItemKind};
use crate::trace::Fact;

/// Declares the passes among `items`, and puts their own items in their places.
pub(super) fn open_passes<'a>(cx: &mut Checker<'a>, items: Pending<'a>) -> Pending<'a> {
    for (item, scope) in &items {
        if let ItemKind::Pass(pass @ ast::Pass { is_extension: false, .. }) = &item.kind {
            let _ = declare_pass(cx, item, &pass.name, scope);
        }
    }
    let mut opened = Vec::new();
    for (item, scope) in items {
        let ItemKind::Pass(pass) = &item.kind else {
            opened.push((item, scope));
            continue;
        };
        let found = match pass.is_extension {
            true => pass_named(cx, &pass.name, &scope).ok(),
            false => cx.model.passes.iter().position(|it| it.span == pass.name.span).map(PassId),
        };
        if let Some(id) = found {
            cx.model[scope.module].has_passes = true;
            opened.extend(pass.items.iter().map(|item| (item, scope.in_pass(id))));
        }
    }
    opened
}

fn declare_pass<'a>(
    cx: &mut Checker<'a>,
    item: &ast::Item,
    name: &Ident,
    scope: &Scope<'a>,
) -> Checked<()> {
    if name.text.contains('.') {
        return Err(cx.error("bad-name", name.span, "the name of a pass has no dots".into()));
    }
    let module = &cx.model[scope.module].name;
    let (full_name, is_shipped) = (format!("{module}.{}", name.text), is_shipped(module));
    // A flag can run only one of them.
    let rival =
        cx.model.passes.iter().find(|it| it.name == name.text && it.is_shipped == is_shipped);
    if let Some(first) = rival.map(|it| it.span) {
        return Err(cx.reporter.duplicate(&name.text, name.span, first));
    }
    let docs = docs_of(cx, &item.docs, scope);
    cx.model.passes.push(Pass {
        module: scope.module,
        name: name.text.clone(),
        full_name,
        docs,
        span: name.span,
        is_shipped,
        options: Vec::new(),
        constants: Vec::new(),
    });
    Ok(())
}

fn pass_named(cx: &mut Checker, name: &Ident, scope: &Scope) -> Checked<PassId> {
    let model = &cx.model;
    if let Some(id) = model.pass_seen_from(scope.module, &name.text) {
        cx.env.trace.note(name.span, Fact::Item(model[id].span));
        return Ok(id);
    }
    match model.passes.iter().find(|it| it.name == name.text) {
        Some(pass) => {
            let module = &model[pass.module].name;
            let message =
                format!("the pass `{}` is in `{module}`, which is not imported here", name.text);
            let help = format!("add `import {module};`");
            Err(cx.report(Diagnostic::error("unknown-name", name.span, message).help(help)))
        }
        None => Err(cx.reporter.unknown("pass", name, model.passes.iter().map(|it| &it.name))),
    }
}

/// Refuses an item that is inside a pass and has no place there, or the other way round.
pub(super) fn check_place(cx: &mut Checker, item: &ast::Item, scope: &Scope) -> Checked<()> {
    let message = match (&item.kind, scope.pass) {
        (ItemKind::Pass(_), _) => "a pass cannot stand in a loop or in another pass",
        (ItemKind::PassClause(_), None) => "this can stand only in a pass",
        (_, None)
        | (
            ItemKind::PassClause(_)
            | ItemKind::Rewrite(_)
            | ItemKind::Constants(_)
            | ItemKind::For { .. }
            | ItemKind::Function(_)
            | ItemKind::Const { .. }
            | ItemKind::Constraint(_)
            | ItemKind::Enum(_),
            _,
        ) => return Ok(()),
        _ => "this cannot stand in a pass",
    };
    Err(cx.error("misplaced", item.span, message.into()))
}
