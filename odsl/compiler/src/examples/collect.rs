//! Gathers the doc comments of files.

use std::collections::{HashMap, HashSet};

use crate::model::{Docs, Model, ModuleId};
use crate::source::Span;
use crate::syntax::ast;

pub(super) struct Comment<'a> {
    pub(super) lines: Vec<(&'a str, Span)>,
    /// The full name of the op that it describes, if it describes one.
    pub(super) op: Option<&'a str>,
    /// The labels of the rule that it documents: one for each dialect that a class gives that to.
    pub(super) rules: Vec<&'a str>,
    /// The full name of the pass that it documents, or a part of.
    pub(super) pass: Option<&'a str>,
}

/// The comments in the order of the text. One in a loop or a class comes once for each way in which
/// its `${name}`s were filled in.
pub(super) fn comments<'a, 'f: 'a>(
    model: &'a Model,
    files: impl IntoIterator<Item = &'f ast::File>,
) -> Vec<Comment<'a>> {
    let mut typed = Vec::new();
    let (mut ids, mut passes, mut extended) = (HashSet::new(), Vec::new(), HashMap::new());
    for file in files {
        ids.insert(file.id);
        typed.push(&file.header.docs);
        add_typed(&file.items, &mut typed);
        extended.extend(file.items.iter().filter_map(|item| extended_op(model, file, item)));
        passes.extend(file.items.iter().filter_map(|item| extent_of_pass(model, file, item)));
    }
    let pass_of = |line: Span| {
        let holds = |it: &Span| it.file == line.file && (it.start..it.end).contains(&line.start);
        passes.iter().find(|it| holds(&it.0)).map(|it| it.1)
    };

    let mut seen = HashSet::new();
    let mut comments: Vec<_> = filled_in(model)
        .filter(|(docs, _)| docs.0.first().is_some_and(|(_, span)| ids.contains(&span.file)))
        .filter(|&(docs, op)| seen.insert((&docs.0, op)))
        .map(|(docs, op)| {
            let lines = docs.0.iter().map(|(text, span)| (text.as_str(), *span)).collect();
            let mut rules: Vec<_> =
                model.rules.iter().filter(|it| it.docs.0 == docs.0).map(|it| &*it.label).collect();
            rules.dedup();
            Comment { lines, op, rules, pass: pass_of(docs.0[0].1) }
        })
        .collect();

    // The model keeps no comments of classes, functions and the like.
    let in_model: HashSet<_> =
        comments.iter().flat_map(|comment| &comment.lines).map(|&(_, span)| span).collect();
    typed.retain(|docs| docs.first().is_some_and(|line| !in_model.contains(&line.span)));
    comments.extend(typed.into_iter().map(|docs| Comment {
        lines: docs.iter().map(|line| (line.text.as_str(), line.span)).collect(),
        op: extended.get(&docs[0].span).copied(),
        rules: Vec::new(),
        pass: pass_of(docs[0].span),
    }));
    comments.sort_by_key(|comment| comment.lines[0].1);
    comments
}

/// The first line of the comment on an `extend`, and the op of its own dialect that it names.
fn extended_op<'a>(
    model: &'a Model,
    file: &ast::File,
    item: &ast::Item,
) -> Option<(Span, &'a str)> {
    let ast::ItemKind::Extension(ast::Extension { target, subject: None, .. }) = &item.kind else {
        return None;
    };
    let (first_line, name) = (item.docs.first()?.span, target.path()?.text);
    let op = model.definitions.iter().find(|it| {
        it.full_name == name && it.is_own_op() && model[it.module].files.contains(&file.id)
    })?;
    Some((first_line, &op.full_name))
}

/// The text of a `pass` or an `extend pass` with its comment, and the full name of that pass.
fn extent_of_pass<'a>(
    model: &'a Model,
    file: &ast::File,
    item: &ast::Item,
) -> Option<(Span, &'a str)> {
    let ast::ItemKind::Pass(ast::Pass { name, .. }) = &item.kind else { return None };
    let module = model.modules.iter().position(|it| it.files.contains(&file.id))?;
    let pass = model.pass_seen_from(ModuleId(module), &name.text)?;
    Some((
        item.docs.first().map_or(item.span, |line| line.span.to(item.span)),
        &model[pass].full_name,
    ))
}

/// The comments that the checker may have filled in, each with the op that it describes.
fn filled_in(model: &Model) -> impl Iterator<Item = (&Docs, Option<&str>)> {
    let definitions = model.definitions.iter().flat_map(|definition| {
        let op = definition.is_own_op().then_some(definition.full_name.as_str());
        let fields = definition.fields.iter().map(|field| &field.docs);
        let methods = definition.methods.iter().chain(&definition.builders);
        let members = fields.chain(methods.map(|method| &method.signature.docs));
        std::iter::once((&definition.docs, op)).chain(members.map(|docs| (docs, None)))
    });
    let views = model.views.iter().map(|view| (&view.docs, Some(&*model[view.base].full_name)));
    definitions
        .chain(views)
        .chain(model.rules.iter().map(|rule| (&rule.docs, None)))
        .chain(model.clauses.iter().map(|it| (&it.docs, None)))
}

fn add_typed<'a>(items: &'a [ast::Item], typed: &mut Vec<&'a ast::Docs>) {
    for item in items {
        typed.push(&item.docs);
        match &item.kind {
            ast::ItemKind::Definition(ast::Definition { members, .. })
            | ast::ItemKind::Extension(ast::Extension { members, .. })
            | ast::ItemKind::Template(ast::Template { members, .. }) => {
                typed.extend(members.iter().map(|member| &member.docs));
            }
            ast::ItemKind::Enum(declared) => {
                typed.extend(declared.cases.iter().map(|case| &case.docs));
            }
            ast::ItemKind::For { items, .. } | ast::ItemKind::Pass(ast::Pass { items, .. }) => {
                add_typed(items, typed)
            }
            _ => {}
        }
    }
}
