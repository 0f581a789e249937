//! Definitions and uses of `#name` and `!name`.
//!
//! Aliases let short text stand for something deep or huge, so each remembers its depth and its
//! written-out length, and the limits apply as if it had been written out. What the printer gives
//! an alias too is not written out, and so counts only as its name: debug information shares so
//! much that it would otherwise be terabytes long.

use std::sync::Arc;

use super::Parser;
use super::attrs::parse_attr;
use super::resources::parse_metadata;
use super::types::parse_type;
use crate::base::intern::FastMap;
use crate::text::token::{Token, TokenKind};
use crate::{Attr, AttrKind, Context, MAX_NESTING, Result};

/// Written out, all uses of aliases may come to this many times the source, plus the allowance.
const MAX_GROWTH: usize = 1024;
const ALLOWANCE: usize = 64 << 20;

#[derive(Default)]
pub(super) struct Aliases<'a> {
    /// By name with its sigil.
    defined: Arc<FastMap<&'a str, Alias>>,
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
pub(crate) struct Cost {
    /// How many levels it goes down.
    depth: u32,
    /// The written-out length of the aliases that it stands for or uses.
    len: usize,
}

impl Cost {
    pub(crate) const NONE: Self = Self::leaf(0);

    pub(crate) const fn leaf(len: usize) -> Self {
        Self { depth: 0, len }
    }

    /// Adds something that stands beside what has been counted.
    #[inline]
    pub(crate) fn include(&mut self, other: Self) {
        (self.depth, self.len) = (self.depth.max(other.depth), self.len.saturating_add(other.len));
    }

    /// What this costs whatever holds it.
    pub(crate) fn enclosed(self, is_spared: bool) -> Self {
        Self { depth: self.depth + 1, len: if is_spared { 1 } else { self.len } }
    }

    pub(crate) fn is_too_deep(self) -> bool {
        self.depth > MAX_NESTING
    }

    pub(crate) fn is_too_long(self, source_len: usize) -> bool {
        self.len.saturating_sub(ALLOWANCE) / MAX_GROWTH > source_len
    }

    /// Whether `value` counts only as its name, since that is how it is printed.
    pub(crate) fn is_spared(ctx: &Context, value: Attr) -> bool {
        match value.kind(ctx) {
            AttrKind::Type(ty) => ty.kind(ctx).alias(ctx).is_some(),
            // Diagnostics walk the whole of a location.
            AttrKind::Location(_) => false,
            kind => kind.alias(ctx).is_some(),
        }
    }
}

impl<'a> Aliases<'a> {
    /// The definitions alone.
    pub(super) fn share(&self) -> Self {
        Self { defined: Arc::clone(&self.defined), deepest: 0, used_len: 0 }
    }

    /// Defines an alias that the text does not.
    pub(super) fn stand_in(&mut self, name: &'a str, value: Attr) {
        Arc::make_mut(&mut self.defined).insert(name, Alias { value, offset: 0, cost: Cost::NONE });
    }

    #[inline]
    pub(super) fn note_depth(&mut self, depth: u32) {
        self.deepest = self.deepest.max(depth);
    }

    pub(super) fn get(&self, name: &str) -> Option<Attr> {
        self.defined.get(name).map(|alias| alias.value)
    }
}

/// Parses an alias definition or a `{-# ... #-}` section, if one is next. They may stand between
/// top-level ops.
pub(crate) fn eat_top_level_definition(parser: &mut Parser<'_>) -> Result<bool> {
    match parser.peek() {
        TokenKind::HashId | TokenKind::BangId => parse_alias_definition(parser).map(|()| true),
        TokenKind::MetadataBegin => parse_metadata(parser).map(|()| true),
        _ => Ok(false),
    }
}

fn parse_alias_definition(parser: &mut Parser<'_>) -> Result<()> {
    let name = parser.text(parser.token);
    if let Some(earlier) = parser.aliases.defined.get(name) {
        let error = parser.error(format!("the alias '{name}' is defined twice"));
        return Err(error.with_note(parser.location_at(earlier.offset), "it is first defined here"));
    }
    if name.contains('.') {
        return Err(parser.error("the name of an alias cannot contain '.', which marks a dialect"));
    }
    let Token { kind, start: offset, .. } = parser.bump();
    parser.expect(TokenKind::Equal)?;
    let (value, mut cost) = measure(parser, |parser| match kind {
        TokenKind::BangId => Ok(Attr::from_type(parser.ctx, parse_type(parser)?)),
        _ => parse_attr(parser),
    })?;
    cost.len = if Cost::is_spared(parser.ctx, value) {
        name.len()
    } else {
        cost.len + parser.previous_end - offset
    };
    Arc::make_mut(&mut parser.aliases.defined).insert(name, Alias { value, offset, cost });
    Ok(())
}

/// Runs `parse`, and tells what its text cost.
pub(super) fn measure<'a, T>(
    parser: &mut Parser<'a>,
    parse: impl FnOnce(&mut Parser<'a>) -> Result<T>,
) -> Result<(T, Cost)> {
    let measurement = Measurement::start(parser);
    let parsed = parse(parser)?;
    Ok((parsed, measurement.finish(parser)))
}

/// Finds what the text between two places costs.
pub(super) struct Measurement {
    outer_deepest: u32,
    used_before: usize,
}

impl Measurement {
    #[inline]
    pub(super) fn start(parser: &mut Parser<'_>) -> Self {
        let outer_deepest = std::mem::replace(&mut parser.aliases.deepest, parser.depth);
        Self { outer_deepest, used_before: parser.aliases.used_len }
    }

    #[inline]
    pub(super) fn finish(self, parser: &mut Parser<'_>) -> Cost {
        let Aliases { deepest, used_len, .. } = parser.aliases;
        parser.aliases.note_depth(self.outer_deepest);
        Cost { depth: deepest - parser.depth, len: used_len - self.used_before }
    }
}

/// Counts `cost` against the limits, unless that would pass one.
#[inline]
pub(super) fn afford(parser: &mut Parser<'_>, cost: Cost) -> bool {
    let (depth, len) =
        (parser.depth + cost.depth, parser.aliases.used_len.saturating_add(cost.len));
    let total = Cost { depth, len };
    let fits = !total.is_too_deep() && !total.is_too_long(parser.text.len());
    if fits {
        parser.aliases.note_depth(depth);
        parser.aliases.used_len = len;
    }
    fits
}

/// What the alias `token` stands for.
pub(super) fn use_alias(parser: &mut Parser<'_>, token: Token) -> Result<Attr> {
    let name = parser.text(token);
    let Some(&alias) = parser.aliases.defined.get(name) else {
        return Err(parser.error_at(token.end, format!("the alias '{name}' is not defined")));
    };
    parser.reach(alias.cost.depth, token.start)?;
    if !afford(parser, alias.cost) {
        return Err(parser.error_at(
            token.start,
            format!("written out, aliases would make this text over {MAX_GROWTH} times as long"),
        ));
    }
    Ok(alias.value)
}
