//! Between the slots of a definition and the plain values that its declared items hold.

use crate::base::bail;
use crate::context::dialect::encoding::{Encoding, Item, Wire};
use crate::context::dialect::parametric::Params;
use crate::context::dialect::{AttrDef, Presence, Storage};
use crate::context::number::IntFormat;
use crate::hook::{Cx, extension};
use crate::{Attr, AttrKind, Context, Datum, Name, Parametric, Result, Type};

/// The first compact form that gives `subject` back, and the value of each of its items.
pub(super) fn choose_encoding(
    ctx: &Context,
    subject: &Datum,
    parametric: Parametric<'_>,
) -> Option<(&'static Encoding, Vec<Datum>)> {
    // A named type may hold itself, which only text can say.
    if parametric.identity(ctx).is_some() {
        return None;
    }
    let (def, target) = (parametric.def(ctx), parametric.as_extended(ctx));
    def.encodings.iter().find_map(|encoding| {
        let value = |(position, item): (usize, &Item)| match item.slot {
            Some(slot) => {
                store(ctx, *item, def.params[slot], parametric.slot_or_default(ctx, slot))
            }
            None => {
                let method = Encoding::store_method(encoding.code, position);
                let arguments = std::slice::from_ref(subject);
                extension::call_static(&Cx::new(ctx), target, method, arguments).ok()
            }
        };
        let values: Vec<_> = encoding.items.iter().enumerate().map(value).collect::<Option<_>>()?;
        let fits = |(item, value): (&Item, &Datum)| has_room(item.wire, value);
        let original = Params::from(parametric);
        let read = restore(ctx, original.clone().emptied(), encoding, &values).ok()?;
        let is_kept = encoding.items.iter().zip(&values).all(fits)
            && read.require_same(ctx, &original).is_ok();
        is_kept.then_some((encoding, values))
    })
}

/// Fills in the empty `params` from the values of the items.
pub(super) fn restore(
    ctx: &Context,
    mut params: Params,
    encoding: &Encoding,
    values: &[Datum],
) -> Result<Params> {
    let (defs, mut computed) = (params.def(ctx).params, Vec::new());
    for (item, value) in encoding.items.iter().zip(values) {
        match item.slot {
            Some(slot) => params.set(slot as i64, load(ctx, *item, defs[slot], value)?),
            None => computed.push(value.clone()),
        }
    }
    for &slot in encoding.restored {
        let method = Encoding::restore_method(encoding.code, slot);
        let value =
            extension::call_static(&Cx::new(ctx), params.as_extended(ctx), method, &computed)?;
        params.set(slot as i64, to_slot(ctx, defs[slot], &value)?);
    }
    Ok(params)
}

/// Whether `value` survives `wire`. A flag takes one of the 64 bits.
pub(super) fn has_room(wire: Wire, value: &Datum) -> bool {
    match value {
        Datum::List(values) => values.iter().all(|it| has_room(wire, it)),
        Datum::Int(number) => wire != Wire::Flagged || *number >= 0,
        _ => true,
    }
}

/// The value of `item` for a slot that holds `attr`, if it can have one.
pub(super) fn store(ctx: &Context, item: Item, def: AttrDef, attr: Option<Attr>) -> Option<Datum> {
    let Some(attr) = attr else {
        return match (def.storage, item.wire) {
            _ if can_be_absent(item) => Some(Datum::Absent),
            (Storage::Unit, Wire::Bool) => Some(Datum::Bool(false)),
            (Storage::Unit | Storage::Enum(_), _) => Some(Datum::Int(0)),
            _ => None,
        };
    };
    let mut values: Vec<Datum> = match (def.storage, attr.kind(ctx)) {
        _ if item.is_attr() => return Some(attr.into()),
        (Storage::Array(inner), AttrKind::Array(elements)) => elements
            .iter()
            .map(|&it| store_one(ctx, item.wire, *inner, it))
            .collect::<Option<_>>()?,
        (Storage::DenseArray(_), AttrKind::DenseArray(array)) => match array.ints() {
            Some(ints) => ints.iter().map(|&it| from_bits(item.wire, it)).collect(),
            None => array.floats()?.map(Datum::Float).collect(),
        },
        _ => return store_one(ctx, item.wire, def.storage, attr),
    };
    match values.len() {
        0 if can_be_absent(item) && def.presence != Presence::Optional => Some(Datum::Absent),
        _ if item.is_list => Some(Datum::List(values)),
        1 => values.pop(),
        _ => None,
    }
}

fn can_be_absent(item: Item) -> bool {
    item.is_optional || !item.is_list && matches!(item.wire, Wire::Flagged | Wire::OptionalAttr)
}

fn store_one(ctx: &Context, wire: Wire, storage: Storage, attr: Attr) -> Option<Datum> {
    Some(match (wire, attr.kind(ctx), storage) {
        (Wire::Attr | Wire::OptionalAttr, ..) => attr.into(),
        (Wire::Type, ..) => attr.as_type(ctx)?.into(),
        (Wire::String, ..) => attr.as_name(ctx)?.as_hook_text(ctx).into(),
        (Wire::Double, ..) => attr.as_float(ctx)?.into(),
        (_, AttrKind::Unit, _) => from_bits(wire, 1),
        (_, AttrKind::Int { value, .. }, Storage::Int(_)) => from_bits(wire, value),
        _ => from_bits(wire, attr.as_bits(ctx)?.cast_signed()),
    })
}

fn from_bits(wire: Wire, bits: i64) -> Datum {
    if wire == Wire::Bool { Datum::Bool(bits != 0) } else { Datum::Int(bits) }
}

/// Undoes [`store`].
pub(super) fn load(ctx: &Context, item: Item, def: AttrDef, value: &Datum) -> Result<Option<Attr>> {
    match (value, def.storage, def.presence) {
        (Datum::Absent, ..) if item.is_attr() => Ok(None),
        (&Datum::Attr(attr), ..) if item.is_attr() => Ok(Some(attr)),
        (Datum::Int(0), Storage::Enum(_), Presence::Optional) if !can_be_absent(item) => Ok(None),
        (Datum::List(_), ..) | (Datum::Absent, _, Presence::Optional) => to_slot(ctx, def, value),
        (_, Storage::Array(_) | Storage::DenseArray(_), _) => {
            let only = Some(value).filter(|it| **it != Datum::Absent);
            to_slot(ctx, def, &only.cloned().into_iter().collect())
        }
        _ => to_slot(ctx, def, value),
    }
}

/// What a slot holds if its value is `value`.
fn to_slot(ctx: &Context, def: AttrDef, value: &Datum) -> Result<Option<Attr>> {
    match (value, def.storage) {
        (Datum::Absent, _) | (Datum::Bool(false) | Datum::Int(0), Storage::Unit) => Ok(None),
        _ => match to_attr(ctx, def.storage, value) {
            Some(attr) => Ok(Some(attr)),
            None => bail!("`{}` must be {}", def.name, def.storage.describe(ctx)),
        },
    }
}

fn to_attr(ctx: &Context, storage: Storage, value: &Datum) -> Option<Attr> {
    Some(match (storage, value) {
        (_, &Datum::Attr(attr)) => attr,
        (_, &Datum::Type(ty)) => Attr::from_type(ctx, ty),
        (_, &Datum::Map(map)) => map.to_attr(),
        (Storage::Symbol, Datum::Str(text)) => Attr::symbol(Name::from_hook_text(ctx, text)),
        (_, Datum::Str(text)) => Attr::from_name(Name::from_hook_text(ctx, text)),
        (Storage::Float(ty), &Datum::Float(number)) => Attr::float(ctx, ty, number),
        (Storage::Unit | Storage::Flag, _) if to_bits(Type::I1, value)? == 1 => Attr::UNIT,
        (Storage::Bool | Storage::Flag, _) => Attr::bool(to_bits(Type::I1, value)? == 1),
        (Storage::Int(ty), _) => Attr::int(ctx, ty, to_bits(ty, value)?),
        (Storage::Enum(cases), _) => Attr::int(ctx, cases.ty, to_bits(cases.ty, value)?),
        (Storage::DialectEnum(name, cases), _) => {
            let case = to_attr(ctx, Storage::Enum(cases), value);
            Params::for_attr(ctx, name).ok()?.filled(&[case]).ok()?.into_attr(ctx).ok()?
        }
        (Storage::Array(inner), Datum::List(values)) => {
            let elements = values.iter().map(|it| to_attr(ctx, *inner, it));
            Attr::array(ctx, &elements.collect::<Option<Vec<_>>>()?)
        }
        (Storage::DenseArray(ty), Datum::List(values)) if ty.is_float() => {
            let float = |it: &Datum| if let Datum::Float(it) = *it { Some(it) } else { None };
            let floats: Vec<_> = values.iter().map(float).collect::<Option<_>>()?;
            Attr::float_array(ctx, ty, &floats).ok()?
        }
        (Storage::DenseArray(ty) | Storage::DenseInts(ty), Datum::List(values)) => {
            let ints: Vec<_> = values.iter().map(|it| to_bits(ty, it)).collect::<Option<_>>()?;
            if matches!(storage, Storage::DenseArray(_)) {
                return (ty.width()? <= 64).then(|| Attr::int_array(ctx, ty, &ints));
            }
            let shaped = Type::tensor(ctx, &[ints.len() as i64], ty, None).ok()?;
            Attr::dense_ints(ctx, shaped, &ints).ok()?
        }
        _ => return None,
    })
}

/// The number in `value`, if `ty` can hold it.
fn to_bits(ty: Type, value: &Datum) -> Option<i64> {
    let format = IntFormat::of(ty)?;
    match *value {
        Datum::Bool(truth) => Some(truth.into()),
        Datum::Int(number) if number < 0 && format.width < 64 => {
            (format.wrap(number) == number).then_some(number)
        }
        Datum::Int(number) => format.has_room_for(number).then_some(number),
        _ => None,
    }
}
