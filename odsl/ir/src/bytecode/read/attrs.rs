//! The compact forms of builtin attributes and of locations.

use num_bigint::BigUint;

use super::cursor::Cursor;
use super::declared::unknown_encoding;
use super::entries::Entries;
use crate::base::bail;
use crate::bytecode::format::{AttrCode, BUILTIN};
use crate::context::attrs::static_count;
use crate::context::dialect::parametric::Sort;
use crate::context::number::{IntFormat, read_u128};
use crate::{Attr, DenseArray, Location, LocationKind, Name, NamedAttr, Position, Result};

pub(super) fn read_builtin_attr(
    entries: &mut Entries<'_>,
    cursor: &mut Cursor<'_>,
) -> Result<Attr> {
    use AttrCode as Code;
    let (ctx, number) = (entries.ctx, cursor.varint()?);
    let code = Code::of(number).ok_or_else(|| unknown_encoding(BUILTIN, Sort::Attr, number))?;
    let location = |kind| Location::intern(ctx, kind).to_attr(ctx);
    Ok(match code {
        Code::Unit => Attr::UNIT,
        Code::Array => Attr::array(ctx, &cursor.list(|cursor| entries.attr(cursor))?),
        Code::Dictionary => {
            let entry = |cursor: &mut Cursor<'_>| {
                Ok(NamedAttr { name: read_name(entries, cursor)?, value: entries.attr(cursor)? })
            };
            Attr::dictionary(ctx, &cursor.list(entry)?)?
        }
        Code::String => Attr::from_name(entries.string(cursor)?),
        Code::TypedString => Attr::typed_string(ctx, entries.string(cursor)?, entries.ty(cursor)?),
        Code::FlatSymbol => Attr::symbol(read_name(entries, cursor)?),
        Code::Symbol => {
            let root = read_name(entries, cursor)?;
            let nested = cursor.list(|cursor| {
                entries.attr_as(cursor, "a flat symbol reference", |it, _| it.as_symbol())
            })?;
            Attr::symbol_ref(ctx, root, &nested)
        }
        Code::Type => Attr::from_type(ctx, entries.ty(cursor)?),
        Code::Int => read_int(entries, cursor)?,
        Code::Float => read_float(entries, cursor)?,
        Code::Distinct => Attr::distinct(ctx, entries.attr(cursor)?),

        Code::Dense => Attr::dense_from_raw(ctx, entries.ty(cursor)?, cursor.blob()?.to_vec())?,
        Code::DenseArray => read_dense_array(entries, cursor)?,
        Code::DenseStrings => {
            let (ty, is_splat) = (entries.ty(cursor)?, cursor.varint()? != 0);
            let count =
                if is_splat { 1 } else { cursor.check_count(static_count(ctx, ty)? as u64)? };
            let values = (0..count).map(|_| entries.string(cursor));
            Attr::dense_strings(ctx, ty, &values.collect::<Result<Vec<_>>>()?)?
        }
        Code::DenseResource => {
            let (ty, index) =
                (entries.ty(cursor)?, cursor.index(entries.resources.len(), "resource")?);
            Attr::dense_resource(ctx, ty, entries.resources[index])?
        }
        Code::Sparse => {
            Attr::sparse(ctx, entries.ty(cursor)?, entries.attr(cursor)?, entries.attr(cursor)?)?
        }

        Code::UnknownLocation => Location::UNKNOWN.to_attr(ctx),
        Code::Place => {
            let start = read_place(entries, cursor)?;
            location(LocationKind::File { start, end_line: start.line, end_column: start.column })
        }
        Code::Range => location(read_range(entries, cursor)?),
        Code::NamedLocation => {
            let name = read_name(entries, cursor)?;
            location(LocationKind::Name { name, child: entries.interned_location(cursor)? })
        }
        Code::CallSite => {
            let callee = entries.interned_location(cursor)?;
            location(LocationKind::CallSite { callee, caller: entries.interned_location(cursor)? })
        }
        Code::Fused | Code::FusedWithMetadata => {
            let locations = &cursor.list(|cursor| entries.interned_location(cursor))?;
            let metadata =
                (code == Code::FusedWithMetadata).then(|| entries.attr(cursor)).transpose()?;
            Location::intern(ctx, LocationKind::Fused { metadata, locations }).to_attr(ctx)
        }
    })
}

#[inline]
fn read_name(entries: &mut Entries<'_>, cursor: &mut Cursor<'_>) -> Result<Name> {
    entries.attr_as(cursor, "a string", Attr::as_name)
}

#[inline]
pub(super) fn read_place(entries: &mut Entries<'_>, cursor: &mut Cursor<'_>) -> Result<Position> {
    let file = read_name(entries, cursor)?;
    Ok(Position { file, line: cursor.narrow("a line")?, column: cursor.narrow("a column")? })
}

fn read_range(entries: &mut Entries<'_>, cursor: &mut Cursor<'_>) -> Result<LocationKind<'static>> {
    let file = read_name(entries, cursor)?;
    let [line, column, end_line, end_column] =
        match cursor.list(|it| it.narrow("a line or a column"))?[..] {
            [] => [0; 4],
            [line] => [line, 0, line, 0],
            [line, column] => [line, column, line, column],
            [line, column, end_column] => [line, column, line, end_column],
            [line, column, end_line, end_column] => [line, column, end_line, end_column],
            _ => bail!("a stretch of a file has at most four numbers"),
        };
    Ok(LocationKind::File { start: Position { file, line, column }, end_line, end_column })
}

/// Reads a number of `width` bits.
fn read_bits(cursor: &mut Cursor<'_>, width: u32) -> Result<BigUint> {
    let bits = match width {
        ..=8 => cursor.byte()?.into(),
        9..=64 => cursor.signed()?.cast_unsigned().into(),
        _ => BigUint::from_bytes_le(
            cursor.list(|it| it.signed().map(i64::to_le_bytes))?.as_flattened(),
        ),
    };
    if bits.bits() > width.into() {
        bail!("this number has more than the {width} bits of its type");
    }
    Ok(bits)
}

fn read_int(entries: &mut Entries<'_>, cursor: &mut Cursor<'_>) -> Result<Attr> {
    let (ctx, ty) = (entries.ctx, entries.ty(cursor)?);
    match IntFormat::of(ty) {
        Some(format) => Ok(Attr::big_int(ctx, ty, &format.read(read_bits(cursor, format.width)?))),
        None => bail!("an integer cannot have the type '{}'", ty.display(ctx)),
    }
}

fn read_float(entries: &mut Entries<'_>, cursor: &mut Cursor<'_>) -> Result<Attr> {
    let (ctx, ty) = (entries.ctx, entries.ty(cursor)?);
    let Some(kind) = ty.float_kind() else {
        bail!("a float cannot have the type '{}'", ty.display(ctx))
    };
    Ok(Attr::float_from_bits(ctx, kind, read_u128(&read_bits(cursor, kind.width())?.to_bytes_le())))
}

fn read_dense_array(entries: &mut Entries<'_>, cursor: &mut Cursor<'_>) -> Result<Attr> {
    let (element, count) = (entries.ty(cursor)?, cursor.varint()?);
    DenseArray::attr_from_raw(entries.ctx, element, count, cursor.blob()?)
}
