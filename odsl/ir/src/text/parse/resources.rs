//! `dense_resource<...>` and the `{-# ... #-}` section.

use super::Parser;
use super::attrs::{parse_attr, parse_type_suffix};
use super::dense::parse_hex_string;
use super::literals::{parse_keyword_or_string, parse_string};
use crate::ir::resources::{ExternalGroup, ExternalResources, ExternalValue};
use crate::text::token::TokenKind;
use crate::{Attr, Blob, DYNAMIC, Name, Resource, Result, Type};

/// Takes what has been read under `external_resources`.
pub(crate) fn take_external_resources(parser: &mut Parser<'_>) -> ExternalResources {
    std::mem::take(&mut parser.external)
}

/// Parses what follows `dense_resource`.
pub(super) fn parse_dense_resource(parser: &mut Parser<'_>, known: Option<Type>) -> Result<Attr> {
    let key = parser.angled(parse_keyword_or_string)?;
    let ty = parse_type_suffix(parser, known)?
        .ok_or_else(|| parser.expected("':' and the type of the resource"))?;
    Attr::dense_resource(parser.ctx, ty, resource(parser, "builtin", key))
}

pub(super) fn resource(parser: &mut Parser<'_>, dialect: &str, key: Name) -> Resource {
    let ctx = parser.ctx;
    *parser
        .resources
        .entry((Name::new(ctx, dialect), key))
        .or_insert_with(|| Resource::new(ctx, key))
}

impl Parser<'_> {
    /// Reads the key of one of the resources of `dialect`, and gives its bytes as an attribute.
    pub fn read_resource(&mut self, dialect: &str) -> Result<Attr> {
        // A rehearsal writes a stand-in.
        if self.base.is_none() && self.at(TokenKind::HashId) {
            return parse_attr(self);
        }
        let key = parse_keyword_or_string(self)?;
        Attr::dense_resource(
            self.ctx,
            Type::tensor(self.ctx, &[DYNAMIC], Type::I8, None)?,
            resource(self, dialect, key),
        )
    }
}

pub(super) fn parse_metadata(parser: &mut Parser<'_>) -> Result<()> {
    parser.delimited(TokenKind::MetadataBegin, TokenKind::MetadataEnd, |parser| {
        let parse_group = match parser.peek_keyword() {
            Some("dialect_resources") => parse_dialect_resources,
            Some("external_resources") => parse_external_resources,
            _ => return Err(parser.mismatch("'dialect_resources' or 'external_resources'")),
        };
        parser.bump();
        parser.expect(TokenKind::Colon)?;
        parse_keyed(parser, parse_group)
    })
}

/// Parses `{key: value, ...}`. `parse_value` gets the key and its offset.
fn parse_keyed<'a>(
    parser: &mut Parser<'a>,
    mut parse_value: impl FnMut(&mut Parser<'a>, Name, usize) -> Result<()>,
) -> Result<()> {
    parser.delimited(TokenKind::LBrace, TokenKind::RBrace, |parser| {
        let start = parser.token.start;
        if !matches!(parser.peek(), TokenKind::Word | TokenKind::String) {
            return Err(parser.mismatch("a key"));
        }
        let key = parse_keyword_or_string(parser)?;
        parser.expect(TokenKind::Colon)?;
        parse_value(parser, key, start)
    })
}

fn parse_dialect_resources(parser: &mut Parser<'_>, dialect: Name, start: usize) -> Result<()> {
    let dialect = dialect.as_str(parser.ctx);
    let refuse = |parser: &Parser<'_>, at| {
        Err(parser.error_at(at, format!("the dialect '{dialect}' has no resources")))
    };
    let is_unknown = parser.ctx.dialect(dialect).is_none();
    if is_unknown && !parser.ctx.allows_unregistered() {
        return refuse(parser, start);
    }
    parse_keyed(parser, |parser, key, start| {
        if !parser.ctx.dialect(dialect).is_some_and(|it| it.has_resources) {
            return refuse(parser, start);
        }
        let blob = parse_blob(parser)?;
        let stored = resource(parser, dialect, key).set_blob(parser.ctx, blob);
        parser.locate(start, stored)
    })?;
    if is_unknown { refuse(parser, start) } else { Ok(()) }
}

fn parse_external_resources(parser: &mut Parser<'_>, owner: Name, _: usize) -> Result<()> {
    let mut entries = Vec::new();
    parse_keyed(parser, |parser, key, _| {
        let value = match parser.text(parser.token) {
            "true" | "false" => ExternalValue::Bool(parse_attr(parser)? == Attr::bool(true)),
            text if text.starts_with("\"0x") => ExternalValue::Blob(parse_blob(parser)?),
            _ => ExternalValue::String(parse_string(parser)?),
        };
        entries.push((key, value));
        Ok(())
    })?;
    parser.external.groups.push(ExternalGroup { owner, entries });
    Ok(())
}

/// Parses hexadecimal data whose first four bytes are its alignment.
fn parse_blob(parser: &mut Parser<'_>) -> Result<Blob> {
    let start = parser.token.start;
    let mut bytes = parse_hex_string(parser)?;
    let alignment = bytes.first_chunk().map(|&header| u32::from_le_bytes(header));
    let Some(alignment) = alignment.filter(|alignment| alignment.is_power_of_two()) else {
        return Err(parser.error_at(
            start,
            "a resource starts with its alignment: a power of two, in four little-endian bytes",
        ));
    };
    bytes.drain(..size_of::<u32>());
    Ok(Blob { alignment, bytes })
}
