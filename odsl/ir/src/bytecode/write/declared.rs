//! What dialects declare: the compact forms of types and attributes, and the properties of ops.

use super::tables::Encoder;
use crate::base::bail;
use crate::bytecode::items::{choose_encoding, has_room, load, store};
use crate::bytecode::properties::Property;
use crate::context::dialect::OpInfo;
use crate::context::dialect::encoding::{Item, Wire};
use crate::{Attr, Datum, Name, Parametric, Result};

/// Says whether some compact form holds `subject`. If not, nothing is recorded.
pub(super) fn record_declared(
    encoder: &mut Encoder<'_, '_>,
    subject: &Datum,
    parametric: Parametric<'_>,
) -> bool {
    let Some((encoding, values)) = choose_encoding(encoder.tables.ctx, subject, parametric) else {
        return false;
    };
    encoder.out.varint(encoding.code);
    encoding.items.iter().zip(&values).for_each(|(&item, value)| record_item(encoder, item, value));
    true
}

pub(super) fn record_properties(
    encoder: &mut Encoder<'_, '_>,
    info: &OpInfo,
    layout: &[Property],
    slots: &[Option<Attr>],
) -> Result<()> {
    let ctx = encoder.tables.ctx;
    for &property in layout {
        let (Property::Sizes(slot, _) | Property::Item(slot, _)) = property;
        let (def, attr) = (info.slots[slot].def, info.checked_attr(ctx, slots, slot)?);
        let is_recorded = match property {
            Property::Sizes(_, groups) => {
                let fit = |sizes: &&[i64]| sizes.len() == groups && sizes.iter().all(|&it| it >= 0);
                let sizes = attr.and_then(|it| it.as_ints(ctx)).filter(fit);
                sizes.map(|sizes| record_sizes(encoder, sizes))
            }
            Property::Item(_, item) => {
                let comes_back = |value: &Datum| {
                    has_room(item.wire, value) && load(ctx, item, def, value) == Ok(attr)
                };
                store(ctx, item, def, attr)
                    .filter(comes_back)
                    .map(|value| record_item(encoder, item, &value))
            }
        };
        match (is_recorded, attr) {
            (Some(()), _) => {}
            (None, None) => bail!("needs the attribute `{}` to be written as bytecode", def.name),
            (None, Some(attr)) => bail!(
                "has `{}` = {}, which its form in bytecode cannot hold",
                def.name,
                attr.display(ctx)
            ),
        }
    }
    Ok(())
}

/// Lists them up to the last that is not zero.
fn record_sizes(encoder: &mut Encoder<'_, '_>, sizes: &[i64]) {
    let len = sizes.iter().rposition(|&size| size != 0).map_or(0, |last| last + 1);
    encoder.out.flagged(len as u64, false);
    sizes[..len].iter().for_each(|size| encoder.out.varint(size.cast_unsigned()));
}

fn record_item(encoder: &mut Encoder<'_, '_>, item: Item, value: &Datum) {
    if item.is_optional {
        let is_present = *value != Datum::Absent;
        encoder.out.bytes.push(is_present.into());
        if !is_present {
            return;
        }
    }
    match value {
        Datum::List(values) => {
            encoder.out.count(values.len());
            values.iter().for_each(|value| record_value(encoder, item.wire, value));
        }
        _ => record_value(encoder, item.wire, value),
    }
}

fn record_value(encoder: &mut Encoder<'_, '_>, wire: Wire, value: &Datum) {
    match (wire, value) {
        (_, Datum::Absent) => encoder.out.flagged(0, false),
        (Wire::Signed, &Datum::Int(number)) => encoder.out.signed(number),
        (Wire::Flagged, &Datum::Int(number)) => encoder.out.flagged(number.cast_unsigned(), true),
        (_, &Datum::Int(number)) => encoder.out.varint(number.cast_unsigned()),
        (_, &Datum::Bool(truth)) => encoder.out.bytes.push(truth.into()),
        (_, &Datum::Float(number)) => encoder.out.signed(number.to_bits().cast_signed()),
        (_, Datum::Str(text)) => encoder.string(Name::from_hook_text(encoder.tables.ctx, text)),
        (_, &Datum::Type(ty)) => encoder.ty(ty),
        (Wire::OptionalAttr, &Datum::Attr(attr)) => {
            encoder.out.flagged(encoder.tables.attr(attr), true)
        }
        (_, &Datum::Attr(attr)) => encoder.attr(attr),
        _ => unreachable!("no item holds {value:?}"),
    }
}
