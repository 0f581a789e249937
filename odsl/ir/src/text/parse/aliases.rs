//! Definitions and uses of `#name` and `!name`.
//!
//! Aliases let short text stand for something deep or huge, so each remembers its depth and its
//! written-out length, and the limits apply as if it had been written out.

use super::Parser;
use crate::intern::FastMap;
use crate::text::token::{Token, TokenKind};
use crate::{Attr, Location, Result};

/// How much longer than the whole source one alias may be when it is written out.
const MAX_GROWTH: usize = 64 << 20;

#[derive(Default)]
pub(super) struct Aliases<'a> {
    /// By name with its sigil.
    defined: FastMap<&'a str, Alias>,
    /// The greatest depth since the current definition began.
    deepest: u32,
    /// The written-out length of the aliases used since the current definition began.
    used_len: usize,
}

#[derive(Clone, Copy)]
struct Alias {
    /// A type is held as a type attribute.
    value: Attr,
    offset: usize,
    depth: u32,
    len: usize,
}

impl Aliases<'_> {
    #[inline]
    pub(super) fn note_depth(&mut self, depth: u32) {
        self.deepest = self.deepest.max(depth);
    }

    pub(super) fn get(&self, name: &str) -> Option<Attr> {
        self.defined.get(name).map(|alias| alias.value)
    }
}

impl Parser<'_> {
    /// Parses an alias definition or a `{-# ... #-}` section, if one is next. They may stand between
    /// top-level ops.
    pub fn eat_top_level_definition(&mut self) -> Result<bool> {
        match self.peek() {
            TokenKind::HashId | TokenKind::BangId => self.parse_alias_definition().map(|()| true),
            TokenKind::MetadataBegin => self.parse_metadata().map(|()| true),
            _ => Ok(false),
        }
    }

    fn parse_alias_definition(&mut self) -> Result<()> {
        let name = self.text(self.token);
        if let Some(earlier) = self.aliases.defined.get(name) {
            let error = self.error(format!("the alias '{name}' is defined twice"));
            return Err(
                error.with_note(self.location_at(earlier.offset), "it is first defined here")
            );
        }
        if name.contains('.') {
            return Err(
                self.error("the name of an alias cannot contain '.', which marks a dialect")
            );
        }
        let Token { kind, start: offset, .. } = self.bump();
        self.expect(TokenKind::Equal)?;
        (self.aliases.deepest, self.aliases.used_len) = (self.depth, 0);
        let value = match kind {
            TokenKind::BangId => Attr::from_type(self.ctx, self.parse_type()?),
            _ => self.parse_attr()?,
        };
        let len = self.aliases.used_len.saturating_add(self.previous_end - offset);
        if len > self.text.len() + MAX_GROWTH {
            return Err(self.error_at(
                offset,
                format!("written out, '{name}' would add over {} MiB of text", MAX_GROWTH >> 20),
            ));
        }
        // Locations are printed as aliases again, so sharing them makes nothing longer.
        let len = if Location::from_attr(self.ctx, value).is_some() { name.len() } else { len };
        let depth = self.aliases.deepest - self.depth;
        self.aliases.defined.insert(name, Alias { value, offset, depth, len });
        Ok(())
    }

    /// What the alias `token` stands for.
    pub(super) fn use_alias(&mut self, token: Token) -> Result<Attr> {
        let name = self.text(token);
        let Some(&alias) = self.aliases.defined.get(name) else {
            return Err(self.error_at(token.end, format!("the alias '{name}' is not defined")));
        };
        self.reach(alias.depth, token.start)?;
        self.aliases.used_len = self.aliases.used_len.saturating_add(alias.len);
        Ok(alias.value)
    }
}
