//! The defaults of attributes and parameters: constants, and those that depend on other fields.

use super::Lowering;
use super::attr::lower_attr;
use super::body::Subject;
use super::field::write_attr;
use super::hooks::{intern_hook, write_value};
use super::origin::Hook;
use super::verify::checked_constant;
use crate::model::plan::{Expr, Role};
use crate::model::primitive::Primitive;
use crate::model::{Arity, DefinitionKind, FieldKind, FunctionId, Model, Ty};
use crate::stage::{Checked, Stop, recover};
use crate::typed::{self, Definition};

/// The hook that sets the constant defaults. The fields that have others are marked as inferred.
pub(super) fn lower_defaults(cx: &mut Lowering, owner: &Definition) -> Option<FunctionId> {
    let role = if owner.kind == DefinitionKind::Op { Role::Draft } else { Role::WriteParams };
    let code = cx.final_code(role, Subject::Detached, |cx| {
        for index in owner.indices(FieldKind::Attr) {
            let field = &owner.fields[index];
            let Some(default) = &field.default else { continue };
            let lower = |cx: &mut Lowering| checked_constant(cx, owner, index, default);
            let attr = match field.model.arity {
                Arity::Single => cx.attempt(lower),
                _ => lower(cx).map(Some),
            };
            match recover(attr)? {
                Some(Some(attr)) => write_attr(cx, owner, index, attr.expr.present()),
                Some(None) => cx.model[owner.id].fields[index].is_inferred = true,
                None => {}
            }
        }
        Ok(Expr::Unit.of(Ty::Unit))
    });
    let code = code.ok().filter(|code| !code.stmts.is_empty())?;
    Some(intern_hook(cx, owner, Hook::Defaults, code))
}

/// The positions of the fields whose defaults depend on others.
pub(super) fn computed_defaults(model: &Model, owner: &Definition) -> Vec<usize> {
    let fields = &model[owner.id].fields;
    (0..fields.len()).filter(|&index| fields[index].has_computed_default()).collect()
}

/// Runs `infer`, which works types out, and fills in the computed defaults that were not given.
/// Those that can be are filled in before, so that types may depend on them.
pub(super) fn complete_defaults(
    cx: &mut Lowering,
    owner: &Definition,
    infer: impl FnOnce(&mut Lowering) -> Checked<()>,
) -> Checked<()> {
    let mut waiting = computed_defaults(cx.model, owner).into_iter().peekable();
    while let Some(&index) = waiting.peek()
        && cx.attempt(|cx| complete_default(cx, owner, index))?.is_some()
    {
        waiting.next();
    }
    infer(cx)?;
    waiting.try_for_each(|index| complete_default(cx, owner, index))
}

fn complete_default(cx: &mut Lowering, owner: &Definition, index: usize) -> Checked<()> {
    cx.body.later_defaults = computed_defaults(cx.model, owner);
    cx.body.later_defaults.retain(|&other| other >= index);
    let write = cx.block(|cx| write_value(cx, owner, index, default_of(owner, index)?));
    cx.body.later_defaults.clear();
    let read = match owner.kind {
        DefinitionKind::Op => Primitive::DraftOptionalAttr,
        _ => Primitive::OptionalParam,
    };
    let is_given = read.on([Expr::field(&owner.fields[index].model)]).into_presence();
    cx.body.branch(is_given.negated(), write?, Vec::new());
    Ok(())
}

/// Whether `stored`, which a finished op, type or attribute has for a field, is its computed default.
pub(super) fn is_at_default(
    cx: &mut Lowering,
    owner: &Definition,
    index: usize,
    stored: Expr,
) -> Checked<Expr> {
    let default = lower_attr(cx, &owner.fields[index].model, default_of(owner, index)?)?;
    Ok(stored.equals(default))
}

fn default_of(owner: &Definition, index: usize) -> Checked<&typed::Expr> {
    owner.fields[index].default.as_ref().ok_or(Stop::Reported)
}
