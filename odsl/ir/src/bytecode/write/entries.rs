//! Records every attribute and type that is referred to, in a compact form or as text.

use super::attrs::{record_builtin_attr, record_location};
use super::declared::record_declared;
use super::output::{Output, Runs};
use super::tables::{Attribute, Encoder, Tables};
use super::types::record_builtin_type;
use crate::bytecode::format::BUILTIN;
use crate::context::dialect::dialect_of;
use crate::text::print::EmbeddedPrinter;
use crate::{Attr, AttrKind, Context, Result, Type, TypeKind};

pub(super) struct Entries<'a> {
    pub(super) text: EmbeddedPrinter<'a>,
    pub(super) attrs: Table<'a>,
    pub(super) types: Table<'a>,
    /// The number of that dialect.
    builtin: Option<u32>,
}

/// The attributes or the types.
#[derive(Default)]
pub(super) struct Table<'a> {
    pub(super) sizes: Runs<'a>,
    pub(super) data: Output<'a>,
}

impl<'a> Entries<'a> {
    pub(super) fn new(ctx: &'a Context) -> Self {
        let text = EmbeddedPrinter::new(ctx);
        Self { text, attrs: Table::default(), types: Table::default(), builtin: None }
    }

    /// Records those that have got their numbers since the last call, and all that they refer to.
    #[inline]
    pub(super) fn catch_up(&mut self, tables: &mut Tables<'a>) -> Result<()> {
        let Self { text, attrs, types, builtin } = self;
        let builtin = *builtin.get_or_insert_with(|| tables.dialect(BUILTIN.as_bytes()));
        loop {
            if let Some(thing) = tables.attrs.unwritten.pop_front() {
                attrs.add(tables, builtin, |encoder| match thing {
                    Attribute::Location(location) => {
                        record_location(encoder, location);
                        Ok((None, true))
                    }
                    Attribute::Attr(attr) => record_attr(encoder, text, attr),
                })?;
            } else if let Some(ty) = tables.types.unwritten.pop_front() {
                types.add(tables, builtin, |encoder| record_type(encoder, text, ty))?;
            } else {
                return Ok(());
            }
        }
    }
}

impl<'a> Table<'a> {
    #[inline]
    fn add(
        &mut self,
        tables: &mut Tables<'a>,
        builtin: u32,
        record: impl FnOnce(&mut Encoder<'_, 'a>) -> Result<(Option<&'a str>, bool)>,
    ) -> Result<()> {
        let start = self.data.len();
        let (dialect, is_compact) = record(&mut Encoder { out: &mut self.data, tables })?;
        let dialect = dialect.map_or(builtin, |name| tables.dialect(name.as_bytes()));
        self.sizes.push(dialect, self.data.len() - start, is_compact);
        Ok(())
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
