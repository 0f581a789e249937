//! Fills in what the text of a format leaves out, and checks that nothing is then missing.

use super::Target;
use crate::diagnostic::Diagnostic;
use crate::lower::Lowering;
use crate::lower::defaults::complete_defaults;
use crate::lower::hooks::write_default_body;
use crate::lower::infer::{complete_types, infer_types};
use crate::model::primitive::Primitive;
use crate::model::{DefinitionKind, FieldKind};
use crate::stage::{Checked, Stage};
use crate::typed::Definition;
use crate::typed::format::{Format, Place};

/// Fills in what the text leaves out, and says whether all the inferred types are exact.
pub(super) fn complete_parsed(cx: &mut Lowering, owner: &Definition) -> Checked<bool> {
    let mut is_exact = true;
    if owner.kind == DefinitionKind::Op {
        complete_defaults(cx, owner, |cx| {
            infer_types(cx, owner, |cx, index, inferred| {
                is_exact &= inferred.is_exact;
                complete_types(cx, owner, index, inferred)
            })
        })?;
    }
    let is_read = |index: &usize| cx.body.possible.contains(&Target::Field(*index));
    let (read, unread): (Vec<_>, Vec<_>) = owner.default_bodies().partition(is_read);
    if read.is_empty() && cx.model[owner.id].hooks.bodies.is_some() {
        cx.body.run(Primitive::AddDefaultBodies.on([]));
        unread.into_iter().for_each(|index| cx.body.learn(Target::Field(index)));
    } else {
        unread.into_iter().try_for_each(|index| write_default_body(cx, owner, index))?;
    }
    Ok(is_exact)
}

pub(super) fn check_covered(
    cx: &mut Lowering,
    owner: &Definition,
    format: &Format,
    index: usize,
) -> Checked<()> {
    let field = &owner.fields[index].model;
    let (target, name) = (Target::Field(index), &field.name);
    let is_mentioned = cx.body.possible.contains(&target);
    let is_covered = match field.kind {
        FieldKind::Result => true,
        // It is written after the attribute.
        FieldKind::Attr if name == "type" && is_typed_attr(cx, owner) => true,
        FieldKind::Attr if owner.kind == DefinitionKind::Op && !is_mentioned => {
            !format.dictionaries.is_empty() || owner.can_be_absent(Place::Field(index))
        }
        _ if owner.can_be_absent(Place::Field(index)) => is_mentioned,
        _ => cx.body.certain.contains(&target),
    };
    let has_types = !matches!(field.kind, FieldKind::Operand | FieldKind::Result)
        || cx.body.certain.contains(&Target::Types(index));
    let noun = field.kind.noun(owner.kind);
    let (message, help) = match (is_covered, has_types) {
        (true, true) => return Ok(()),
        (false, _) if is_mentioned => (
            format!("the format does not always give the {noun} `{name}`"),
            "move it out of its group, or `set` it in the others".to_owned(),
        ),
        (false, _) => {
            (format!("the format leaves out the {noun} `{name}`"), format!("add `${name}`"))
        }
        (_, false) => (
            format!("the format neither prints nor infers the type of `{name}`"),
            format!("add `type(${name})`"),
        ),
    };
    let diagnostic = Diagnostic::error("incomplete-format", format.span, message);
    Err(cx.report(diagnostic.label(field.span, "declared here").help(help)))
}

fn is_typed_attr(cx: &Lowering, owner: &Definition) -> bool {
    owner.kind == DefinitionKind::Attribute
        && cx.model[owner.id].traits.iter().any(|&it| cx.model[it].full_name == "Typed")
}
