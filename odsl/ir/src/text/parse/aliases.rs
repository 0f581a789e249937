//! Definitions and uses of `#name` and `!name`.
//!
//! Aliases let short text stand for something deep or huge, so each remembers its depth and its
//! written-out length, and the limits apply as if it had been written out.

use super::Parser;
use crate::intern::FastMap;
use crate::text::token::{Token, TokenKind};
use crate::{Attr, MAX_NESTING, Result};

/// Written out, all uses of aliases may come to this many times the source, plus the allowance.
const MAX_GROWTH: usize = 1024;
const ALLOWANCE: usize = 64 << 20;

#[derive(Default)]
pub(super) struct Aliases<'a> {
    /// By name with its sigil.
    defined: FastMap<&'a str, Alias>,
    /// The greatest depth since the current measurement began.
    deepest: u32,
    /// The written-out length of every use so far.
    used_len: usize,
}

#[derive(Clone, Copy)]
struct Alias {
    /// A type is held as a type attribute.
    value: Attr,
    offset: usize,
    cost: Cost,
}

/// What some text counts against the limits.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    /// How many levels it goes down.
    depth: u32,
    /// The written-out length of the aliases that it stands for or uses.
    len: usize,
}

impl<'a> Aliases<'a> {
    /// Defines an alias that the text does not.
    pub(super) fn stand_in(&mut self, name: &'a str, value: Attr) {
        self.defined.insert(name, Alias { value, offset: 0, cost: Cost { depth: 0, len: 0 } });
    }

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
    pub(crate) fn eat_top_level_definition(&mut self) -> Result<bool> {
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
        let (value, mut cost) = self.measure(|parser| match kind {
            TokenKind::BangId => Ok(Attr::from_type(parser.ctx, parser.parse_type()?)),
            _ => parser.parse_attr(),
        })?;
        cost.len += self.previous_end - offset;
        self.aliases.defined.insert(name, Alias { value, offset, cost });
        Ok(())
    }

    /// Runs `parse`, and tells what its text cost.
    pub(super) fn measure<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, Cost)> {
        let outer_deepest = std::mem::replace(&mut self.aliases.deepest, self.depth);
        let used_before = self.aliases.used_len;
        let parsed = parse(self)?;
        let Aliases { deepest, used_len, .. } = self.aliases;
        self.aliases.note_depth(outer_deepest);
        Ok((parsed, Cost { depth: deepest - self.depth, len: used_len - used_before }))
    }

    /// Counts `cost` against the limits, unless that would pass one.
    pub(super) fn afford(&mut self, cost: Cost) -> bool {
        let (depth, len) =
            (self.depth + cost.depth, self.aliases.used_len.saturating_add(cost.len));
        let fits =
            depth <= MAX_NESTING && len.saturating_sub(ALLOWANCE) / MAX_GROWTH <= self.text.len();
        if fits {
            self.aliases.note_depth(depth);
            self.aliases.used_len = len;
        }
        fits
    }

    /// What the alias `token` stands for.
    pub(super) fn use_alias(&mut self, token: Token) -> Result<Attr> {
        let name = self.text(token);
        let Some(&alias) = self.aliases.defined.get(name) else {
            return Err(self.error_at(token.end, format!("the alias '{name}' is not defined")));
        };
        self.reach(alias.cost.depth, token.start)?;
        if !self.afford(alias.cost) {
            return Err(self.error_at(
                token.start,
                format!(
                    "written out, aliases would make this text over {MAX_GROWTH} times as long"
                ),
            ));
        }
        Ok(alias.value)
    }
}
