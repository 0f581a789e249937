//! `dense_resource<...>` and the `{-# ... #-}` section.

use super::Parser;
use crate::text::resources::{ExternalGroup, ExternalResources, ExternalValue};
use crate::text::token::TokenKind;
use crate::{Attr, Blob, Name, Resource, Result, Type};

impl Parser<'_> {
    /// Takes what has been read under `external_resources`.
    pub(crate) fn take_external_resources(&mut self) -> ExternalResources {
        std::mem::take(&mut self.external)
    }

    /// Parses what follows `dense_resource`.
    pub(super) fn parse_dense_resource(&mut self, known: Option<Type>) -> Result<Attr> {
        let key = self.angled(Self::parse_keyword_or_string)?;
        let ty = self
            .parse_type_suffix(known)?
            .ok_or_else(|| self.expected("':' and the type of the resource"))?;
        Attr::dense_resource(self.ctx, ty, self.resource(key))
    }

    pub(super) fn resource(&mut self, key: Name) -> Resource {
        *self.resources.entry(key).or_insert_with(|| Resource::new(self.ctx, key))
    }

    pub(super) fn parse_metadata(&mut self) -> Result<()> {
        self.delimited(TokenKind::MetadataBegin, TokenKind::MetadataEnd, |parser| {
            let parse_group = match parser.peek_keyword() {
                Some("dialect_resources") => Self::parse_dialect_resources,
                Some("external_resources") => Self::parse_external_resources,
                _ => return Err(parser.mismatch("'dialect_resources' or 'external_resources'")),
            };
            parser.bump();
            parser.expect(TokenKind::Colon)?;
            parser.parse_keyed(parse_group)
        })
    }

    /// Parses `{key: value, ...}`. `parse_value` gets the key and its offset.
    fn parse_keyed(
        &mut self,
        mut parse_value: impl FnMut(&mut Self, Name, usize) -> Result<()>,
    ) -> Result<()> {
        self.delimited(TokenKind::LBrace, TokenKind::RBrace, |parser| {
            let start = parser.token.start;
            if !matches!(parser.peek(), TokenKind::Word | TokenKind::String) {
                return Err(parser.mismatch("a key"));
            }
            let key = parser.parse_keyword_or_string()?;
            parser.expect(TokenKind::Colon)?;
            parse_value(parser, key, start)
        })
    }

    fn parse_dialect_resources(&mut self, dialect: Name, start: usize) -> Result<()> {
        let dialect = dialect.as_str(self.ctx);
        let refuse = |parser: &Self, at| {
            Err(parser.error_at(at, format!("only 'builtin' has resources, not '{dialect}'")))
        };
        let is_unknown = self.ctx.dialect(dialect).is_none();
        if is_unknown && !self.ctx.allows_unregistered() {
            return refuse(self, start);
        }
        self.parse_keyed(|parser, key, start| {
            if dialect != "builtin" {
                return refuse(parser, start);
            }
            let blob = parser.parse_blob()?;
            let stored = parser.resource(key).set_blob(parser.ctx, blob);
            parser.locate(start, stored)
        })?;
        if is_unknown { refuse(self, start) } else { Ok(()) }
    }

    fn parse_external_resources(&mut self, owner: Name, _: usize) -> Result<()> {
        let mut entries = Vec::new();
        self.parse_keyed(|parser, key, _| {
            let value = match parser.text(parser.token) {
                "true" | "false" => ExternalValue::Bool(parser.parse_attr()? == Attr::bool(true)),
                text if text.starts_with("\"0x") => ExternalValue::Blob(parser.parse_blob()?),
                _ => ExternalValue::String(parser.parse_string()?),
            };
            entries.push((key, value));
            Ok(())
        })?;
        self.external.groups.push(ExternalGroup { owner, entries });
        Ok(())
    }

    /// Parses hexadecimal data whose first four bytes are its alignment.
    fn parse_blob(&mut self) -> Result<Blob> {
        let start = self.token.start;
        let mut bytes = self.parse_hex_string()?;
        let alignment = bytes.first_chunk().map(|&header| u32::from_le_bytes(header));
        let Some(alignment) = alignment.filter(|alignment| alignment.is_power_of_two()) else {
            return Err(self.error_at(
                start,
                "a resource starts with its alignment: a power of two, in four little-endian bytes",
            ));
        };
        bytes.drain(..size_of::<u32>());
        Ok(Blob { alignment, bytes })
    }
}
