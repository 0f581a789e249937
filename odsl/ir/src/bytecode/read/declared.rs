//! What dialects declare: the compact forms of types and attributes, and the properties of ops.

use super::cursor::Cursor;
use super::entries::Entries;
use crate::base::bail;
use crate::bytecode::items::{load, restore};
use crate::bytecode::properties::Property;
use crate::context::dialect::OpInfo;
use crate::context::dialect::encoding::{Item, Wire};
use crate::context::dialect::parametric::{Params, Sort};
use crate::{Attr, Datum, Diagnostic, Name, Result, Type};

#[cold]
pub(super) fn unknown_encoding(dialect: &str, sort: Sort, code: u64) -> Diagnostic {
    let noun = sort.noun();
    Diagnostic::error(format!(
        "the dialect '{dialect}' declares no {noun} with the compact form {code}"
    ))
}

pub(super) fn read_declared(
    entries: &mut Entries<'_>,
    cursor: &mut Cursor<'_>,
    dialect: Name,
    sort: Sort,
) -> Result<Params> {
    let (ctx, dialect) = (entries.ctx, dialect.as_str(entries.ctx));
    if ctx.dialect(dialect).is_none() {
        let noun = sort.noun();
        bail!(
            "this {noun} is in a compact form of the dialect '{dialect}', which is not registered"
        );
    }
    let code = cursor.varint()?;
    let found = Params::by_code(ctx, dialect, sort, code);
    let (params, encoding) = found.ok_or_else(|| unknown_encoding(dialect, sort, code))?;
    let values = encoding.items.iter().map(|&item| read_item(entries, cursor, item));
    let (values, name) = (values.collect::<Result<Vec<_>>>()?, params.full_name(ctx));
    restore(ctx, params, encoding, &values).map_err(|error| error.prefixed(&format!("'{name}' ")))
}

/// Gives the slots of a registered op.
pub(super) fn read_properties(
    entries: &mut Entries<'_>,
    cursor: &mut Cursor<'_>,
    info: &OpInfo,
    layout: &[Property],
) -> Result<Box<[Option<Attr>]>> {
    let (ctx, mut slots) = (entries.ctx, vec![None; info.slots.len()]);
    for &property in layout {
        let (slot, value) = match property {
            Property::Sizes(slot, groups) => {
                (slot, Some(Attr::int_array(ctx, Type::I32, &read_sizes(cursor, groups)?)))
            }
            Property::Item(slot, item) => {
                (slot, load(ctx, item, info.slots[slot].def, &read_item(entries, cursor, item)?)?)
            }
        };
        value.map_or(Ok(()), |value| info.slots[slot].check(ctx, value))?;
        slots[slot] = value;
    }
    Ok(slots.into())
}

/// Either the first so many sizes, or those that are not zero, each with its position in its low bits.
fn read_sizes(cursor: &mut Cursor<'_>, groups: usize) -> Result<Vec<i64>> {
    const MAX_POSITION_BITS: usize = 8;
    let (mut sizes, (count, is_sparse)) = (vec![0; groups], cursor.flagged()?);
    let has_positions = is_sparse && count > 0;
    let shift =
        if has_positions { cursor.index(MAX_POSITION_BITS + 1, "width of positions")? } else { 0 };
    for nth in 0..count {
        let (start, bits) = (cursor.offset(), cursor.varint()?);
        let group = if is_sparse { bits & ((1 << shift) - 1) } else { nth };
        let group = cursor.check_index(start, group, groups, "group")?;
        let size = i32::try_from(bits >> shift)
            .map_err(|_| cursor.error_at(start, "this group is too large"))?;
        sizes[group] = size.into();
    }
    Ok(sizes)
}

fn read_item(entries: &mut Entries<'_>, cursor: &mut Cursor<'_>, item: Item) -> Result<Datum> {
    if item.is_optional && !cursor.bool()? {
        return Ok(Datum::Absent);
    }
    let mut one = |cursor: &mut Cursor<'_>| {
        Ok(match item.wire {
            Wire::Varint => cursor.varint()?.cast_signed().into(),
            Wire::Signed => cursor.signed()?.into(),
            Wire::Flagged => {
                let (number, is_present) = cursor.flagged()?;
                is_present.then_some(number.cast_signed()).into()
            }
            Wire::Bool => cursor.bool()?.into(),
            Wire::Double => f64::from_bits(cursor.signed()?.cast_unsigned()).into(),
            Wire::String => entries.string(cursor)?.as_hook_text(entries.ctx).into(),
            Wire::Type => entries.ty(cursor)?.into(),
            Wire::Attr => entries.attr(cursor)?.into(),
            Wire::OptionalAttr => entries.optional_attr(cursor)?.into(),
        })
    };
    if item.is_list { cursor.list(one).map(Datum::List) } else { one(cursor) }
}
