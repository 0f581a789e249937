//! Works out the types that a parser did not read, and what a builder was not given.

use super::Lowering;
use super::expr::lower_expr;
use super::field::{read_field_type, write_types};
use super::format::Target;
use super::hooks::write_value;
use crate::model::plan::{Expr, Typed};
use crate::model::primitive::Primitive;
use crate::model::{Arity, FieldKind, Ty};
use crate::source::Span;
use crate::stage::Checked;
use crate::typed::{self, Definition, Field};

/// The types of a field, as worked out from others.
pub(super) struct Inferred {
    pub(super) types: Typed,
    pub(super) span: Span,
    /// Whether the verifier makes sure that a valid op has just these.
    pub(super) is_exact: bool,
}

/// Hands `take` each field whose types can be found, in an order that works.
pub(super) fn infer_types(
    cx: &mut Lowering,
    owner: &Definition,
    mut take: impl FnMut(&mut Lowering, usize, Inferred) -> Checked<()>,
) -> Checked<()> {
    let mut unknown: Vec<_> =
        owner.indices(FieldKind::Operand).chain(owner.indices(FieldKind::Result)).collect();
    loop {
        unknown.retain(|&index| !cx.body.certain.contains(&Target::Types(index)));
        let mut progressed = false;
        for &index in &unknown {
            if let Some(inferred) = infer_field(cx, owner, index)? {
                take(cx, index, inferred)?;
                cx.body.learn(Target::Types(index));
                progressed = true;
            }
        }
        if !progressed {
            return Ok(());
        }
    }
}

/// Gives the draft the types, unless it has some.
pub(super) fn complete_types(
    cx: &mut Lowering,
    owner: &Definition,
    index: usize,
    inferred: Inferred,
) -> Checked<()> {
    let may_have = cx.body.possible.contains(&Target::Types(index));
    let may_fail = match &inferred.types.expr {
        Expr::Primitive(Primitive::DraftOperandType | Primitive::DraftResultType, _) => false,
        expr => *inferred.types.ty.plain() == Ty::Type && !expr.is_cheap(),
    };
    let write = cx.block(|cx| write_types(cx, owner, index, inferred.types, inferred.span))?;
    let field = &owner.fields[index].model;
    let has = match field.kind {
        _ if !may_have => Expr::Bool(false),
        FieldKind::Operand => Primitive::HasOperandTypes.on([Expr::field(field)]),
        _ => Primitive::HasResultTypes.on([Expr::field(field)]),
    };
    // The type of an operand that is not there may have nothing to be worked out from.
    let is_needed = match (field.kind, &field.arity) {
        (FieldKind::Operand, Arity::Optional | Arity::Variadic) if may_fail => {
            Primitive::HasOperands.on([Expr::field(field)])
        }
        _ => Expr::Bool(true),
    };
    cx.body.branch(has.negated().and(is_needed), write, Vec::new());
    Ok(())
}

/// Gives the draft the attribute that an `infer` has for it, unless it has one.
pub(super) fn complete_attr(cx: &mut Lowering, owner: &Definition, index: usize) -> Checked<()> {
    let Field { model: field, inferred: Some(value), .. } = &owner.fields[index] else {
        return Ok(());
    };
    let write = cx.block(|cx| write_value(cx, owner, index, value))?;
    let has = Primitive::DraftOptionalAttr.on([Expr::field(field)]).into_presence();
    cx.body.branch(has.negated(), write, Vec::new());
    cx.model[owner.id].fields[index].is_inferred = true;
    Ok(())
}

fn infer_field(cx: &mut Lowering, owner: &Definition, index: usize) -> Checked<Option<Inferred>> {
    let Field { model: field, pattern, item, inferred, .. } = &owner.fields[index];
    if let Some(value) = inferred {
        return infer_from(cx, value, false);
    }
    // No pattern says whether an optional result is there, or how long a list of results is.
    let is_operand = field.kind == FieldKind::Operand;
    let whole = pattern.iter().filter(|_| is_operand || field.arity != Arity::Optional);
    let each = item
        .iter()
        .filter(|_| is_operand && matches!(field.arity, Arity::Variadic | Arity::Nested(_)));
    for part in whole.chain(each).flat_map(|pattern| pattern.conjuncts()) {
        if let Some(value) = part.pinned()
            && let Some(inferred) = infer_from(cx, &value, part.is_exact())?
        {
            return Ok(Some(inferred));
        }
    }
    infer_backwards(cx, owner, index)
}

fn infer_from(cx: &mut Lowering, value: &typed::Expr, is_exact: bool) -> Checked<Option<Inferred>> {
    let types = cx.attempt(|cx| cx.lazily(|cx| lower_expr(cx, value)))?;
    Ok(types.map(|types| Inferred { types, span: value.span, is_exact }))
}

/// From another field whose pattern is `type(this one)`.
fn infer_backwards(
    cx: &mut Lowering,
    owner: &Definition,
    index: usize,
) -> Checked<Option<Inferred>> {
    let arity = &owner.fields[index].model.arity;
    for (other, field) in owner.fields.iter().enumerate() {
        let is_known = cx.body.certain.contains(&Target::Types(other));
        let is_alike =
            field.model.arity == *arity && matches!(arity, Arity::Single | Arity::Variadic);
        if let Some(pattern) = field.pattern.as_ref().filter(|_| is_known && is_alike)
            && let Some(part) =
                pattern.conjuncts().into_iter().find(|it| it.as_types_of_field() == Some(index))
        {
            let types = read_field_type(cx, owner, other, part.span)?;
            return Ok(Some(Inferred { types, span: part.span, is_exact: true }));
        }
    }
    Ok(None)
}
