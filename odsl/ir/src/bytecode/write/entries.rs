//! Records every attribute and type that is referred to, in a compact form or as text.

use super::attrs::{record_builtin_attr, record_location};
use super::declared::record_declared;
use super::record::Mark;
use super::tables::{Attribute, Encoder};
use super::types::record_builtin_type;
use crate::bytecode::format::BUILTIN;
use crate::context::dialect::dialect_of;
use crate::text::print::EmbeddedPrinter;
use crate::{Attr, AttrKind, Result, Type, TypeKind};

pub(super) struct Entry {
    pub(super) start: Mark,
    pub(super) end: Mark,
    pub(super) dialect: u32,
    pub(super) is_compact: bool,
}

/// Gives the entries of the attributes and of the types, by their ids.
pub(super) fn record_entries<'a>(
    encoder: &mut Encoder<'_, 'a>,
    text: &mut EmbeddedPrinter<'a>,
) -> Result<[Vec<Entry>; 2]> {
    let builtin = encoder.tables.dialect(BUILTIN.as_bytes());
    let (mut attrs, mut types) = (Vec::with_capacity(encoder.tables.attrs.all.len()), Vec::new());
    // Recording one may add others.
    loop {
        let start = encoder.out.mark();
        let (entries, (dialect, is_compact)) = match (
            encoder.tables.attrs.all.get(attrs.len()),
            encoder.tables.types.all.get(types.len()),
        ) {
            (Some(&Attribute::Location(location)), _) => {
                record_location(encoder, location);
                (&mut attrs, (None, true))
            }
            (Some(&Attribute::Attr(attr)), _) => (&mut attrs, record_attr(encoder, text, attr)?),
            (None, Some(&ty)) => (&mut types, record_type(encoder, text, ty)?),
            (None, None) => return Ok([attrs, types]),
        };
        let dialect = dialect.map_or(builtin, |name| encoder.tables.dialect(name.as_bytes()));
        entries.push(Entry { start, end: encoder.out.mark(), dialect, is_compact });
    }
}

/// Gives its dialect unless it is builtin, and whether it has a compact form.
fn record_attr<'a>(
    encoder: &mut Encoder<'_, 'a>,
    text: &mut EmbeddedPrinter<'a>,
    attr: Attr,
) -> Result<(Option<&'a str>, bool)> {
    let ctx = encoder.tables.ctx;
    let (dialect, is_compact) = match attr.kind(ctx) {
        AttrKind::Dialect(it) => {
            (Some(dialect_of(it.name(ctx))), record_declared(encoder, &attr.into(), it))
        }
        AttrKind::Opaque { opaque, .. } => (Some(opaque.dialect.as_str(ctx)), false),
        kind => (None, record_builtin_attr(encoder, text, kind)),
    };
    if !is_compact {
        encoder.out.bytes.extend(text.attr(attr)?.iter().chain(&[0]));
    }
    Ok((dialect, is_compact))
}

fn record_type<'a>(
    encoder: &mut Encoder<'_, 'a>,
    text: &mut EmbeddedPrinter<'a>,
    ty: Type,
) -> Result<(Option<&'a str>, bool)> {
    let ctx = encoder.tables.ctx;
    let (dialect, is_compact) = match ty.kind(ctx) {
        TypeKind::Dialect(it) => {
            (Some(dialect_of(it.name(ctx))), record_declared(encoder, &ty.into(), it))
        }
        TypeKind::Opaque(opaque) => (Some(opaque.dialect.as_str(ctx)), false),
        kind => (None, record_builtin_type(encoder, kind)),
    };
    if !is_compact {
        encoder.out.bytes.extend(text.ty(ty)?.iter().chain(&[0]));
    }
    Ok((dialect, is_compact))
}
