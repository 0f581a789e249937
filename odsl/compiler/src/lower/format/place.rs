//! Reads and writes the places of a format, in a parser or a printer.

use super::Target;
use super::print::stored_attr;
use crate::lower::Lowering;
use crate::lower::body::{Key, OP, Subject};
use crate::lower::coerce::{coerce, unwrapped};
use crate::lower::defaults::{computed_defaults, is_at_default};
use crate::lower::expr::{Want, lower_as, lower_exact};
use crate::lower::field::{read_field, read_field_type, write_field, write_types};
use crate::model::plan::{Expr, Stmt, Typed};
use crate::model::primitive::Primitive;
use crate::model::{DefinitionKind, FieldKind, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage, Stop};
use crate::typed::Definition;
use crate::typed::format::{Anchor, Dictionary, Format, Place, Slot};

/// What a place of this type holds when the text has nothing for it.
pub(super) fn empty_value(ty: &Ty) -> Option<Expr> {
    match ty {
        Ty::List(item) => Some(Expr::List((**item).clone(), Vec::new())),
        Ty::Optional(content) => Some(Expr::Absent((**content).clone())),
        Ty::Bool => Some(Expr::Bool(false)),
        _ => None,
    }
}

pub(super) fn targets(owner: &Definition, place: Place) -> Vec<Target> {
    match place {
        Place::Field(index) => vec![Target::Field(index)],
        Place::Types(index) => vec![Target::Types(index)],
        Place::Slot(index) => vec![Target::Slot(index)],
        Place::AllOperands => owner.indices(FieldKind::Operand).map(Target::Field).collect(),
        Place::AllTypes(kind) => owner.indices(kind).map(Target::Types).collect(),
    }
}

/// The names that a dictionary leaves out.
pub(super) fn elided_from(
    cx: &mut Lowering,
    owner: &Definition,
    format: &Format,
    kind: Dictionary,
) -> Checked<Expr> {
    let mut always = format.hidden.clone();
    let name = |index: usize| owner.fields[index].model.name.clone();
    if kind != Dictionary::Properties && format.dictionaries.contains(&Dictionary::Properties) {
        let is_property =
            |index: &usize| !format.spelt.contains(index) && !owner.fields[*index].model.is_loose;
        always.extend(owner.indices(FieldKind::Attr).filter(is_property).map(name));
    } else if kind == Dictionary::Properties {
        always.extend(cx.model[owner.id].loose_attrs().cloned());
    }
    let mut lists = vec![names_list(&always)];
    let mut add = |holds: Expr, names: &[String]| {
        lists.push(holds.choose(names_list(names), names_list(&[])))
    };
    for (names, condition) in &format.hidden_if {
        add(cx.lazy_test(|cx| lower_exact(cx, condition))?, names);
    }
    for index in computed_defaults(cx.model, owner) {
        if !always.contains(&name(index)) && !owner.fields[index].model.is_shown {
            add(has_default(cx, owner, index)?, &[name(index)]);
        }
    }
    Ok(match lists.len() {
        1 => lists.remove(0),
        _ => Primitive::Flatten.on([Expr::List(Ty::Str.list(), lists)]),
    })
}

fn has_default(cx: &mut Lowering, owner: &Definition, index: usize) -> Checked<Expr> {
    cx.lazy_test(|cx| is_at_default(cx, owner, index, stored_attr(owner, index, true).expr))
}

fn names_list(names: &[String]) -> Expr {
    Expr::List(Ty::Str, names.iter().map(Expr::text).collect())
}

pub(super) fn is_present(
    cx: &mut Lowering,
    owner: &Definition,
    format: &Format,
    anchor: Anchor,
    span: Span,
) -> Checked<Expr> {
    let place = match anchor {
        Anchor::Dictionary => {
            return Ok(
                Primitive::HasAttrDict.on([OP, elided_from(cx, owner, format, Dictionary::Attrs)?])
            );
        }
        Anchor::Place(place) => place,
    };
    if let Place::Field(index) = place
        && let field = &owner.fields[index].model
        && field.kind == FieldKind::Attr
        && owner.can_be_absent(place)
    {
        return Ok(match owner.kind {
            _ if cx.model[owner.id].fields[index].has_computed_default() => {
                has_default(cx, owner, index)?.negated()
            }
            DefinitionKind::Op => Primitive::AttrIsSet.on([OP, Expr::field(field)]),
            _ => Primitive::ParamIsSet.on([Expr::field(field)]),
        });
    }
    let Typed { expr, ty } = read_in(cx, owner, place, Want::Types, span)?;
    Ok(match ty {
        Ty::List(_) => expr.has_items(),
        Ty::Optional(_) => expr.into_presence(),
        Ty::Region => Primitive::Blocks.on([expr]).has_items(),
        Ty::Bool => expr,
        _ => Expr::Bool(true),
    })
}

pub(in crate::lower) fn read_in(
    cx: &mut Lowering,
    owner: &Definition,
    place: Place,
    want: Want,
    span: Span,
) -> Checked<Typed> {
    let all = |primitive: Primitive| primitive.on([OP]).of(Ty::Value.list());
    match (place, cx.body.subject) {
        (Place::Field(index), _) => read_field(cx, owner, index, want, span),
        (Place::Types(index), _) => read_field_type(cx, owner, index, span),
        (_, Subject::Detached) => Err(Stop::Unavailable(span)),
        (Place::Slot(index), _) => read_slot(cx, owner, index, span),
        (Place::AllOperands, Subject::Finished(_)) => Ok(all(Primitive::AllOperands)),
        (Place::AllTypes(kind), Subject::Finished(_)) => {
            let values = all(if kind == FieldKind::Operand {
                Primitive::AllOperands
            } else {
                Primitive::AllResults
            });
            Ok(Primitive::TypesOf.on([values.expr]).of(Ty::Type.list()))
        }
        _ => Err(Stop::Unavailable(span)),
    }
}

fn read_slot(cx: &mut Lowering, owner: &Definition, index: usize, span: Span) -> Checked<Typed> {
    let Slot { name, ty, value, .. } = &owner.slots[index];
    if let Some(local) = cx.body.cached(Key::Slot(index)) {
        let value = cx.body.read(local);
        let is_wrapped = matches!(value.ty, Ty::Optional(_)) && !matches!(ty, Ty::Optional(_));
        return Ok(if is_wrapped { unwrapped(cx, value, span) } else { value });
    }
    let cursor = cx.body.cached(Key::Items(index)).zip(cx.body.cached(Key::Cursor(index)));
    let value = match (value, cursor) {
        _ if cx.body.is_parser => return Err(Stop::Unavailable(span)),
        (Some(value), _) => lower_as(cx, value, ty)?,
        (None, Some((items, cursor))) => {
            Primitive::Item.on([Expr::Local(items), Expr::Local(cursor), Expr::text(name)])
        }
        (None, None) => return Err(Stop::Unavailable(span)),
    };
    Ok(cx.body.remember(Key::Slot(index), name, value.of(ty.clone())))
}

/// Makes room for a slot that a group may or may not write.
pub(super) fn declare_slot(cx: &mut Lowering, owner: &Definition, index: usize) {
    if !owner.slots[index].is_written_deeper {
        return;
    }
    let ty = owner.parsed_ty(Place::Slot(index));
    let start = match empty_value(&ty) {
        Some(empty) => empty.of(ty),
        None => Expr::Absent(ty.clone()).of(ty.optional()),
    };
    let local = cx.body.bind(&owner.slots[index].name, start);
    cx.body.cache(Key::Slot(index), local);
}

pub(super) fn write_place(
    cx: &mut Lowering,
    owner: &Definition,
    place: Place,
    value: Typed,
    span: Span,
) -> Checked<()> {
    let primitive = match place {
        Place::Field(index) => return write_field(cx, owner, index, value, span),
        Place::Types(index) => return write_types(cx, owner, index, value, span),
        Place::Slot(index) => return write_slot(cx, owner, index, value, span),
        Place::AllOperands => Primitive::SetAllOperands,
        Place::AllTypes(kind @ FieldKind::Operand) => {
            let is_read = |index| cx.body.possible.contains(&Target::Field(index));
            if !owner.can_divide(kind, cx.model) && !owner.indices(kind).all(is_read) {
                let message = "these types can be divided only after all the operands are read";
                return Err(cx.error("bad-format", span, message.into()));
            }
            Primitive::SetAllOperandTypes
        }
        Place::AllTypes(_) => Primitive::SetAllResultTypes,
    };
    let list = coerce(cx, value, &owner.parsed_ty(place), span)?;
    cx.body.run(primitive.on([list]));
    targets(owner, place).into_iter().for_each(|target| cx.body.learn(target));
    Ok(())
}

/// Gives a place of types a list of any length; the runtime compares the counts.
pub(super) fn write_type_list(
    cx: &mut Lowering,
    owner: &Definition,
    place: Place,
    types: Expr,
    span: Span,
) -> Checked<()> {
    let Place::Types(index) = place else {
        return write_place(cx, owner, place, types.of(Ty::Type.list()), span);
    };
    let field = &owner.fields[index].model;
    let primitive = if field.kind == FieldKind::Operand {
        Primitive::SetOperandTypes
    } else {
        Primitive::SetResultTypes
    };
    cx.body.run(primitive.on([Expr::field(field), types]));
    cx.body.learn(Target::Types(index));
    Ok(())
}

fn write_slot(
    cx: &mut Lowering,
    owner: &Definition,
    index: usize,
    value: Typed,
    span: Span,
) -> Checked<()> {
    let ty = owner.parsed_ty(Place::Slot(index));
    let value = coerce(cx, value, &ty, span)?;
    match cx.body.cached(Key::Slot(index)) {
        Some(local)
            if owner.slots[index].value.is_some() && owner.slots[index].is_written_deeper =>
        {
            let value = if empty_value(&ty).is_some() { value } else { value.present() };
            cx.body.emit(Stmt::Assign(local, value));
        }
        _ => {
            let local = cx.body.bind(&owner.slots[index].name, value.of(ty));
            cx.body.cache(Key::Slot(index), local);
            if let Some(items) = cx.body.cached(Key::Items(index)) {
                cx.body.emit(Stmt::Push(items, Expr::Local(local)));
            }
        }
    }
    cx.body.learn(Target::Slot(index));
    Ok(())
}
