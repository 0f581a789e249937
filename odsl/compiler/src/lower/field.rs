//! Reading and writing the fields of a definition, whatever the current function has in hand.

use super::Lowering;
use super::attr::{decode_field, encode_field};
use super::body::{Key, OP, Subject};
use super::coerce::{coerce, mismatch};
use super::expr::Want;
use super::format::Target;
use crate::diagnostic::Diagnostic;
use crate::model::plan::{Comparison, Expr, Typed};
use crate::model::primitive::Primitive;
use crate::model::{Arity, DefinitionKind, Field, FieldKind, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage, Stop};
use crate::typed::Definition;

/// A draft shows a value as its type, unless more is wanted and there is more.
pub(super) fn read_field(
    cx: &mut Lowering,
    owner: &Definition,
    index: usize,
    want: Want,
    span: Span,
) -> Checked<Typed> {
    let field = &owner.fields[index].model;
    if cx.body.later_defaults.contains(&index) {
        let error = Diagnostic::error(
            "cycle",
            span,
            format!("the default of `{}` is not worked out yet", field.name),
        );
        return Err(cx.report(error.help("a default can use only the computed defaults above it")));
    }
    if let Some(local) = cx.body.cached(Key::Field(index)) {
        return Ok(cx.body.read(local));
    }
    let slot = || [Expr::field(field)];

    let has_types = cx.body.certain.contains(&Target::Types(index));
    let value = match (cx.body.subject, field.kind) {
        (Subject::Detached, _) => return Err(Stop::Unavailable(span)),
        (Subject::Finished(_), _) => field_of(cx, owner.kind, OP, field)?,
        (Subject::Params, _) => decode_field(
            cx,
            field,
            Primitive::Param.on(slot()),
            Primitive::OptionalParam.on(slot()),
        )?,
        (_, FieldKind::Attr) => decode_field(
            cx,
            field,
            Primitive::DraftAttr.on(slot()),
            Primitive::DraftOptionalAttr.on(slot()),
        )?,
        (subject, FieldKind::Operand) if want == Want::Values || !has_types => {
            if !cx.body.certain.contains(&Target::Field(index)) {
                return Err(Stop::Unavailable(span));
            }
            let list = match subject {
                Subject::Parsed => Primitive::DraftOperands.on(slot()).of(Ty::Operand.list()),
                _ => Primitive::DraftValues.on(slot()).of(Ty::Value.list()),
            };
            with_arity(cx, list, &field.arity, span)?
        }
        (_, FieldKind::Operand | FieldKind::Result) => read_field_type(cx, owner, index, span)?,
        _ => return Err(Stop::Unavailable(span)),
    };
    Ok(cx.body.remember(Key::Field(index), &field.name, value))
}

pub(super) fn read_field_type(
    cx: &mut Lowering,
    owner: &Definition,
    index: usize,
    span: Span,
) -> Checked<Typed> {
    if !cx.body.knows(Target::Types(index)) {
        return Err(Stop::Unavailable(span));
    }
    if let Some(local) = cx.body.cached(Key::FieldType(index)) {
        return Ok(cx.body.read(local));
    }
    let field = &owner.fields[index].model;
    let ty = field.ty.with_values_as(&Ty::Type);
    let slot = [Expr::field(field)];
    let (one, many) = match field.kind {
        FieldKind::Operand => (Primitive::DraftOperandType, Primitive::DraftOperandTypes),
        _ => (Primitive::DraftResultType, Primitive::DraftResultTypes),
    };
    let types = match (cx.body.subject, &field.arity) {
        (Subject::Finished(_), _) => {
            let values = match cx.body.cached(Key::Field(index)) {
                Some(local) => cx.body.read(local),
                None => field_of_op(cx, OP, field)?,
            };
            coerce(cx, values, &ty, span)?.of(ty)
        }
        (Subject::Detached | Subject::Params, _) => return Err(Stop::Unavailable(span)),
        (_, Arity::Single) => one.on(slot).of(ty),
        (_, arity) => with_arity(cx, many.on(slot).of(Ty::Type.list()), arity, span)?,
    };
    Ok(cx.body.remember(Key::FieldType(index), &format!("{}_type", field.name), types))
}

/// A group's list as one item, an optional or the list itself.
fn with_arity(cx: &mut Lowering, list: Typed, arity: &Arity, span: Span) -> Checked<Typed> {
    let item = list.ty.item().clone();
    match arity {
        Arity::Single => Ok(Primitive::First.on([list.expr]).of(item)),
        Arity::Variadic => Ok(list),
        Arity::Nested(_) => Err(Stop::Unavailable(span)),
        Arity::Optional => cx.lazily(|cx| {
            let list = cx.body.keep("items", list).expr;
            let first = Primitive::First.on([list.clone()]).present();
            let is_there = Primitive::Len.on([list]).compare(Comparison::Greater, Expr::Int(0));
            Ok(is_there.choose(first, Expr::Absent(item.clone())).of(item.optional()))
        }),
    }
}

fn field_of_op(cx: &mut Lowering, op: Expr, field: &Field) -> Checked<Typed> {
    let args = [op, Expr::field(field)];
    let primitive = match (field.kind, &field.arity) {
        (FieldKind::Attr, _) => {
            return decode_field(
                cx,
                field,
                Primitive::Attr.on(args.clone()),
                Primitive::OptionalAttr.on(args),
            );
        }
        (FieldKind::Operand, Arity::Single) => Primitive::Operand,
        (FieldKind::Operand, Arity::Optional) => Primitive::OptionalOperand,
        (FieldKind::Operand, Arity::Variadic) => Primitive::Operands,
        (FieldKind::Operand, Arity::Nested(_)) => Primitive::NestedOperands,
        (FieldKind::Result, Arity::Single) => Primitive::Result,
        (FieldKind::Result, Arity::Optional) => Primitive::OptionalResult,
        (FieldKind::Result, _) => Primitive::Results,
        (FieldKind::Region, Arity::Single) => Primitive::Region,
        (FieldKind::Region, _) => Primitive::Regions,
        (FieldKind::Successor, Arity::Single) => Primitive::Successor,
        (FieldKind::Successor, _) => Primitive::Successors,
    };
    Ok(primitive.on(args).of(field.ty.clone()))
}

/// A field of `owner`, which is finished.
pub(super) fn field_of(
    cx: &mut Lowering,
    kind: DefinitionKind,
    owner: Expr,
    field: &Field,
) -> Checked<Typed> {
    let primitive = match kind {
        DefinitionKind::Op => return field_of_op(cx, owner, field),
        DefinitionKind::Type => Primitive::TypeParam,
        DefinitionKind::Attribute => Primitive::AttrParam,
    };
    let optional = primitive.on([owner, Expr::field(field)]);
    decode_field(cx, field, optional.clone().required(&field.name), optional)
}

/// What a field of the current draft is given.
pub(super) fn written_ty(cx: &Lowering, field: &Field) -> Ty {
    match (field.kind, cx.body.subject) {
        (FieldKind::Result, _) => field.ty.with_values_as(&Ty::Type),
        (_, Subject::Parsed) => field.ty.with_values_as(&Ty::Operand),
        _ => field.ty.clone(),
    }
}

pub(super) fn write_field(
    cx: &mut Lowering,
    owner: &Definition,
    index: usize,
    value: Typed,
    span: Span,
) -> Checked<()> {
    let field = &owner.fields[index].model;
    let is_parsed = cx.body.subject == Subject::Parsed;
    let primitive = match (field.kind, &field.arity) {
        (FieldKind::Result, _) => return write_types(cx, owner, index, value, span),
        (FieldKind::Attr, _) => {
            let attr = encode_field(cx, field, value, span)?;
            write_attr(cx, owner, index, attr);
            return Ok(());
        }
        (FieldKind::Region, Arity::Single) if value.ty == Ty::Body => Primitive::SetBody,
        (FieldKind::Region, _) if is_parsed => Primitive::SetRegions,
        (FieldKind::Region, _) => return Err(mismatch(cx, &value.ty, &Ty::Body, span)),
        (FieldKind::Successor, _) => Primitive::SetSuccessors,
        (_, Arity::Single) if is_parsed => Primitive::SetOperand,
        (_, Arity::Nested(_)) if is_parsed => Primitive::SetNestedOperands,
        (_, Arity::Nested(_)) => Primitive::SetNestedValues,
        _ if is_parsed => Primitive::SetOperands,
        _ => Primitive::SetValues,
    };
    let ty = written_ty(cx, field);
    let value = match primitive {
        Primitive::SetBody => value.expr,
        Primitive::SetOperand | Primitive::SetNestedOperands | Primitive::SetNestedValues => {
            coerce(cx, value, &ty, span)?
        }
        _ => coerce_group(cx, value, ty, span)?,
    };
    cx.body.run(primitive.on([Expr::field(field), value]));
    cx.body.learn(Target::Field(index));
    if !is_parsed {
        cx.body.learn(Target::Types(index));
    }
    Ok(())
}

/// Puts an optional attribute in a field's slot.
pub(super) fn write_attr(cx: &mut Lowering, owner: &Definition, index: usize, attr: Expr) {
    let primitive =
        if owner.kind == DefinitionKind::Op { Primitive::SetAttr } else { Primitive::SetParam };
    cx.body.run(primitive.on([Expr::field(&owner.fields[index].model), attr]));
    cx.body.learn(Target::Field(index));
}

/// One type for an operand group stands for each of its operands.
pub(super) fn write_types(
    cx: &mut Lowering,
    owner: &Definition,
    index: usize,
    types: Typed,
    span: Span,
) -> Checked<()> {
    let field = &owner.fields[index].model;
    let is_one = field.arity == Arity::Single
        || (field.kind == FieldKind::Operand && *types.ty.plain() == Ty::Type);
    let primitive = match (field.kind, is_one) {
        (FieldKind::Operand, true) => Primitive::SetOperandType,
        (FieldKind::Operand, false) => Primitive::SetOperandTypes,
        (_, true) => Primitive::SetResultType,
        (_, false) => Primitive::SetResultTypes,
    };
    let types = match is_one {
        true => coerce(cx, types, &Ty::Type, span)?,
        false => coerce_group(cx, types, field.ty.with_values_as(&Ty::Type), span)?,
    };
    cx.body.run(primitive.on([Expr::field(field), types]));
    cx.body.learn(Target::Types(index));
    Ok(())
}

/// `value`, for a field of type `ty`, as one flat list.
fn coerce_group(cx: &mut Lowering, value: Typed, ty: Ty, span: Span) -> Checked<Expr> {
    Ok(as_list(coerce(cx, value, &ty, span)?.of(ty)))
}

/// One item, an optional or a list of lists as a flat list.
pub(super) fn as_list(Typed { expr, ty }: Typed) -> Expr {
    match (expr, ty) {
        (expr, Ty::List(item)) if matches!(*item, Ty::List(_)) => Primitive::Flatten.on([expr]),
        (expr, Ty::List(_)) => expr,
        (Expr::Present(content), Ty::Optional(item)) => Expr::List(*item, vec![*content]),
        (expr, Ty::Optional(_)) => Primitive::Listed.on([expr]),
        (expr, ty) => Expr::List(ty, vec![expr]),
    }
}
