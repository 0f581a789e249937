//! Checks the classes, fragments and constraints that nothing uses, as far as their parameters allow.
//!
//! Each is checked as part of a definition that is made up for it and then dropped. A parameter
//! with a type is a value of that type. What depends on any other parameter, or on a member that
//! only a user would declare, is passed over.

use std::collections::HashSet;
use std::mem;
use std::rc::Rc;

use super::Checker;
use super::declare::Pending;
use super::definition::check_definition;
use super::format::check_elements;
use super::layout::{add_definition, declared_names, layout_of, remove_last_definition};
use super::names::Guess;
use super::pattern::{check_pattern, constraint_subject};
use super::scope::{Entity, Scope, application};
use super::types::{is_untyped, resolve_param_ty};
use crate::diagnostic::{Diagnostic, Severity};
use crate::model::DefinitionKind;
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{self, FragmentBody, Ident, ItemKind, MemberKind};
use crate::syntax::tokens::tokens;

/// The kinds of error that would remain whatever used the text.
const TYPE_ERRORS: [&str; 4] = ["type-mismatch", "unknown-name", "wrong-kind", "arguments"];

pub(super) fn check_unused<'a>(cx: &mut Checker<'a>, items: &Pending<'a>) {
    let unused: Vec<_> = items
        .iter()
        .filter_map(|(item, scope)| {
            let (name, params) = match &item.kind {
                ItemKind::Constraint(it) => (&it.name, &it.params),
                ItemKind::Fragment(it) => (&it.name, &it.params),
                ItemKind::Template(it) => (&it.name, &it.params),
                _ => return None,
            };
            let is_unused = !cx.expanded.contains(&name.span) && cx.model[scope.module].is_given;
            is_unused.then_some((*item, name, params, scope))
        })
        .collect();
    if unused.is_empty() {
        return;
    }
    let words = Rc::new(declarable_words(cx, items));
    for (item, name, params, scope) in unused {
        let is_open = !matches!(item.kind, ItemKind::Constraint(_));
        let real = mem::take(&mut cx.reporter);
        cx.names.start_guessing(Guess {
            words: Rc::clone(&words),
            open: is_open.then_some(name),
            certain: Vec::new(),
        });
        let _ = cx.metered(|cx| check_in_stand_in(cx, item, name, params, scope));
        let certain = cx.names.stop_guessing();
        // The operands of an instruction have kinds and no types, and a class does not say whose it is.
        let sight = cx.model.in_sight(scope.module);
        let may_be_for_instructions =
            cx.model.operand_kinds.iter().any(|it| sight.contains(&it.module));
        for diagnostic in mem::replace(&mut cx.reporter, real).finish() {
            let mut words = tokens(cx.env.sources.text(diagnostic.span));
            if words
                .any(|word| params.iter().any(|it| it.name.text == word.text && is_untyped(&it.ty)))
            {
                continue;
            }
            if certain.contains(&diagnostic.span) {
                cx.report(diagnostic);
            } else if TYPE_ERRORS.contains(&diagnostic.code) && !may_be_for_instructions {
                let note = format!(
                    "nothing uses `{}` yet; this is an error once something does",
                    name.text
                );
                cx.report(Diagnostic { severity: Severity::Warning, ..diagnostic }.note(note));
            }
        }
    }
}

fn check_in_stand_in<'a>(
    cx: &mut Checker<'a>,
    item: &'a ast::Item,
    name: &'a Ident,
    params: &'a [ast::Param],
    home: &Scope<'a>,
) -> Checked<()> {
    let mut scope = home.clone();
    for param in params {
        scope = match resolve_param_ty(cx, &param.ty, home)? {
            Some(ty) => cx.local(&param.name.text, ty, &scope).1,
            None => scope.hiding([&param.name]),
        };
    }
    let (parents, members): (&[_], &[_]) = match &item.kind {
        ItemKind::Constraint(constraint) => {
            let subject = constraint_subject(cx, constraint, home)?;
            return check_pattern(cx, &constraint.pattern, &scope, &subject).map(drop);
        }
        ItemKind::Template(class) => (&class.parents, &class.members),
        _ => (&[], &[]),
    };
    let is_parametric = |member: &ast::Member| {
        matches!(
            member.kind,
            MemberKind::Field(ast::Field { is_param: true, .. })
                | MemberKind::Alias(_)
                | MemberKind::Bytecode(ast::Bytecode { code: Some(_), .. })
        )
    };
    let kind = match &item.kind {
        ItemKind::Template(ast::Template { subject: Some(kind), .. }) => *kind,
        _ if let Some(kind) = parents.iter().find_map(|it| subject_of(cx, it, &scope)) => kind,
        _ if members.iter().any(is_parametric) => DefinitionKind::Type,
        _ => DefinitionKind::Op,
    };
    let externs = cx.model.externs.len();
    let id = add_definition(cx, kind, name, parents, members, &scope);
    let result = match &item.kind {
        ItemKind::Fragment(ast::Fragment { body: FragmentBody::Format(elements), .. }) => {
            layout_of(cx, id)
                .and_then(|layout| check_elements(cx, &layout, elements, &scope.inside(Some(id))))
        }
        // The members of an instruction have names of their own kinds.
        _ if members.iter().any(|it| matches!(it.kind, MemberKind::Isa(_))) => {
            layout_of(cx, id).map(drop)
        }
        _ => check_definition(cx, id),
    };
    cx.model.externs.truncate(externs);
    remove_last_definition(cx);
    result
}

/// The kind of definition that the trait `parent` is confined to.
fn subject_of<'a>(
    cx: &mut Checker<'a>,
    parent: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Option<DefinitionKind> {
    match cx.callee(application(parent).0, scope)? {
        Entity::Template(class, ..) => class.subject,
        _ => None,
    }
}

/// Every case of an enum, and every name that some class or definition gives a member.
fn declarable_words<'a>(cx: &Checker<'a>, items: &Pending<'a>) -> HashSet<&'a str> {
    let (mut words, mut bodies) = (HashSet::new(), cx.layouts.own_members().collect::<Vec<_>>());
    for (item, _) in items {
        match &item.kind {
            ItemKind::Template(class) => bodies.push(&class.members),
            ItemKind::Enum(it) => words.extend(it.cases.iter().map(|it| &*it.keyword.text)),
            _ => {}
        }
    }
    for member in bodies.into_iter().flatten() {
        words.extend(declared_names(&member.kind).into_iter().map(|name| &*name.text));
        if let MemberKind::Method(method) = &member.kind {
            words.insert(&method.name.text);
        }
    }
    words
}
