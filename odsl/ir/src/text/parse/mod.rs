//! Reads MLIR text. This file has the parser's state and its token-level methods.

mod affine;
mod ahead;
mod aliases;
mod attrs;
mod dense;
mod dialect;
mod elements;
mod embedded;
mod lists;
mod literals;
mod location;
mod memo;
mod op_parts;
mod opaque;
mod ops;
mod precedents;
mod primitives;
mod regions;
mod rehearsal;
mod resources;
mod scope;
mod top;
mod types;
mod values;

use std::ops::Range;
use std::sync::Arc;

use self::aliases::Aliases;
pub(crate) use self::aliases::Cost;
use self::attrs::{DistinctIds, parse_attr};
pub(crate) use self::embedded::EmbeddedParser;
pub(crate) use self::literals::parse_symbol_name;
use self::location::{DeferredLocation, TrailingLocation};
use self::memo::Memo;
pub use self::ops::OpParser;
pub(crate) use self::rehearsal::Rehearsal;
pub(crate) use self::top::Top;
pub(crate) use self::types::is_type_word;
use self::types::parse_type;
use super::lexer::{explain_invalid, lex};
use super::token::{Token, TokenKind};
use crate::base::intern::{FastMap, FastSet};
use crate::base::stack;
use crate::context::dialect::parametric::Identity;
use crate::context::source::{LineTable, Places};
use crate::ir::resources::ExternalResources;
use crate::{
    Attr, Context, Diagnostic, Location, MAX_NESTING, Name, Resource, Result, Source, Type,
};

/// Reads tokens, types, attributes and locations from one source.
///
/// `at` methods look, `eat` methods consume if they can, `expect` and `parse` methods consume or fail.
pub struct Parser<'a> {
    ctx: &'a Context,
    text: &'a str,
    token: Token,
    previous_end: usize,
    lines: Arc<LineTable>,
    /// The offset of the text in the source map, if it is there.
    base: Option<u32>,
    depth: u32,
    /// Bytes of dense data beyond what their text accounts for.
    padding: usize,
    aliases: Aliases<'a>,
    known_types: Memo<'a, Type>,
    known_attrs: Memo<'a, Attr>,
    distinct: DistinctIds,
    /// Those from `FIRST_SHARED_DISTINCT` on.
    shared_distinct: DistinctIds,
    /// By dialect and key.
    resources: FastMap<(Name, Name), Resource>,
    external: ExternalResources,
    /// The named types whose text is being read.
    open_types: FastSet<Identity>,
    /// Whether earlier text may still be unread, so that it must not name a type in the context.
    is_ahead: bool,
}

/// A place that a [`Parser`] can go back to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Checkpoint {
    token: Token,
    previous_end: usize,
}

impl Context {
    /// Parses text that is exactly one type.
    pub fn parse_type(&self, text: &str) -> Result<Type> {
        self.parse_all(text, parse_type)
    }

    /// Parses text that is exactly one attribute.
    pub fn parse_attr(&self, text: &str) -> Result<Attr> {
        self.parse_all(text, parse_attr)
    }

    fn parse_all<'a, T>(
        &'a self,
        text: &'a str,
        parse: fn(&mut Parser<'a>) -> Result<T>,
    ) -> Result<T> {
        let mut parser = Parser::unmapped(self, Source::new("<text>", text));
        let parsed = parse(&mut parser)?;
        parser.expect(TokenKind::End)?;
        Ok(parsed)
    }
}

impl<'a> Parser<'a> {
    /// A parser at the first token of `source`.
    pub fn new(ctx: &'a Context, source: Source<'a>) -> Self {
        let mut parser = Self::unmapped(ctx, source);
        ctx.note_input(source.text.len());
        parser.base = ctx.sources.add(Places::Text(parser.lines.clone()), source.text.len());
        parser
    }

    /// A parser that takes no room in the source map, for text that needs few locations.
    fn unmapped(ctx: &'a Context, source: Source<'a>) -> Self {
        Self::starting_at(ctx, source.text, 0, Arc::new(LineTable::new(ctx, source)))
    }

    /// A parser for a later `part` of the text, which knows the same aliases.
    fn fork(&self, part: Range<usize>) -> Self {
        let new = Self::starting_at(
            self.ctx,
            &self.text[..part.end],
            part.start,
            Arc::clone(&self.lines),
        );
        Self {
            base: self.base,
            depth: self.depth,
            aliases: self.aliases.share(),
            is_ahead: true,
            ..new
        }
    }

    /// Whether it has met something that is numbered or counted through the whole text.
    fn has_numbered_anything(&self) -> bool {
        self.padding > 0
            || self.distinct.len() + self.shared_distinct.len() + self.resources.len() > 0
    }

    fn starting_at(ctx: &'a Context, text: &'a str, offset: usize, lines: Arc<LineTable>) -> Self {
        Self {
            ctx,
            text,
            token: lex(text.as_bytes(), offset),
            previous_end: offset,
            lines,
            base: None,
            depth: 0,
            padding: 0,
            aliases: Aliases::default(),
            known_types: Memo::default(),
            known_attrs: Memo::default(),
            distinct: FastMap::default(),
            shared_distinct: FastMap::default(),
            resources: FastMap::default(),
            external: ExternalResources::default(),
            open_types: FastSet::default(),
            is_ahead: false,
        }
    }

    /// The context.
    #[inline]
    pub fn context(&self) -> &'a Context {
        self.ctx
    }

    /// The kind of the next token.
    #[inline]
    pub(crate) fn peek(&self) -> TokenKind {
        self.token.kind
    }

    /// The token that is `count` after the next one.
    #[inline]
    pub(crate) fn nth(&self, count: usize) -> Token {
        (0..count).fold(self.token, |token, _| self.after(token))
    }

    /// The token that follows `token`.
    #[inline(never)]
    pub(crate) fn after(&self, token: Token) -> Token {
        lex(self.text.as_bytes(), token.end)
    }

    /// The text of `token`, with any sigil or quotes.
    #[inline]
    pub(crate) fn text(&self, token: Token) -> &'a str {
        &self.text[token.start..token.end]
    }

    /// Whether `token` is `literal`. Literals are so short that a loop beats a call of `memcmp`.
    #[inline]
    fn spells(&self, token: Token, literal: &str) -> bool {
        token.end - token.start == literal.len()
            && self.text.as_bytes()[token.start..].iter().zip(literal.bytes()).all(|(&a, b)| a == b)
    }

    /// The end of the `=` that follows `token`, if it is spaced as printers space it.
    #[inline]
    fn equal_after(&self, token: Token) -> Option<usize> {
        self.text.as_bytes()[token.end..].starts_with(b" =").then_some(token.end + 2)
    }

    /// Consumes the next token.
    #[inline]
    pub(crate) fn bump(&mut self) -> Token {
        let token = self.token;
        self.seek(token.end);
        token
    }

    /// Consumes everything before `offset`, which may be inside a token.
    #[inline(never)]
    fn seek(&mut self, offset: usize) {
        self.previous_end = offset;
        self.token = lex(self.text.as_bytes(), offset);
    }

    /// The current place.
    pub(crate) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { token: self.token, previous_end: self.previous_end }
    }

    /// Goes to a place where this parser has been.
    pub(crate) fn rewind(&mut self, checkpoint: Checkpoint) {
        Checkpoint { token: self.token, previous_end: self.previous_end } = checkpoint;
    }

    /// Whether the next token is of `kind`.
    #[inline]
    pub(crate) fn at(&self, kind: TokenKind) -> bool {
        self.token.kind == kind
    }

    /// Consumes the next token if it is of `kind`.
    #[inline]
    pub(crate) fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.at(kind);
        if found {
            self.bump();
        }
        found
    }

    /// Consumes a token of `kind`.
    #[inline]
    pub(crate) fn expect(&mut self, kind: TokenKind) -> Result<Token> {
        if self.at(kind) { Ok(self.bump()) } else { Err(self.expected(kind.description())) }
    }

    /// The text of the next token, if it is a word.
    #[inline]
    pub(crate) fn peek_keyword(&self) -> Option<&'a str> {
        self.at(TokenKind::Word).then(|| self.text(self.token))
    }

    /// Consumes the next token if it is the word `keyword`.
    #[inline]
    pub(crate) fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.at(TokenKind::Word) && self.spells(self.token, keyword) && self.eat(TokenKind::Word)
    }

    /// Consumes the word `keyword`.
    pub(crate) fn expect_keyword(&mut self, keyword: &str) -> Result<()> {
        if self.eat_keyword(keyword) { Ok(()) } else { Err(self.expected(&format!("'{keyword}'"))) }
    }

    /// Runs `inner` one level deeper, with enough stack.
    #[inline]
    pub(crate) fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.descend()?;
        let parsed = stack::ensure(|| inner(self));
        self.ascend();
        parsed
    }

    /// Counts one more level of nesting, unless that is too many.
    #[inline]
    pub(crate) fn descend(&mut self) -> Result<()> {
        self.reach(1, self.token.start)?;
        self.depth += 1;
        Ok(())
    }

    /// Undoes [`Self::descend`].
    #[inline]
    pub(crate) fn ascend(&mut self) {
        self.depth -= 1;
    }

    /// Notes that what is at `offset` goes `levels` below the current depth.
    #[inline]
    fn reach(&mut self, levels: u32, offset: usize) -> Result<()> {
        let depth = self.depth + levels;
        if depth > MAX_NESTING {
            return Err(self.error_at(
                offset,
                format!("this is nested deeper than the limit of {MAX_NESTING} levels"),
            ));
        }
        self.aliases.note_depth(depth);
        Ok(())
    }

    /// The location of the next token.
    #[inline]
    pub(crate) fn location(&self) -> Location {
        self.location_at(self.token.start)
    }

    /// The location of a byte of the text.
    #[inline]
    pub(crate) fn location_at(&self, offset: usize) -> Location {
        match self.base {
            Some(base) => Location::from_offset(base + offset as u32),
            None => {
                let position = self.lines.position(offset);
                Location::file(self.ctx, position.file, position.line, position.column)
            }
        }
    }

    /// An error about the next token.
    #[cold]
    pub(crate) fn error(&self, message: impl Into<String>) -> Diagnostic {
        let back = usize::from(self.at(TokenKind::End));
        self.error_at(self.token.start.saturating_sub(back), message)
    }

    /// An error about the text at `offset`. If the next token is malformed, the error is about that
    /// instead, since MLIR's lexer would have complained first.
    #[cold]
    pub(crate) fn error_at(&self, offset: usize, message: impl Into<String>) -> Diagnostic {
        let (mut offset, message) = match self.token.kind {
            TokenKind::Invalid => explain_invalid(self.text, self.token.start),
            _ => (offset, message.into()),
        };
        // A line ends in the same column, whatever it ends with.
        if offset > 0 && self.text.as_bytes()[offset - 1..].starts_with(b"\r\n") {
            offset -= 1;
        }
        Diagnostic::error(message).at(self.location_at(offset))
    }

    /// Blames a character beyond ASCII instead, if the parser may have looked ahead at it. One that
    /// cannot be seen would make a riddle of `error`.
    #[cold]
    fn or_stray_character(&self, error: Diagnostic) -> Diagnostic {
        use TokenKind::{BangId, HashId, Invalid, Less};
        const LOOK_AHEAD: usize = 3;
        // Any text may stand in the body of an unknown type or attribute.
        let mut ahead = (0..LOOK_AHEAD).map(|count| self.nth(count));
        let stop = ahead.find(|it| matches!(it.kind, Invalid | HashId | BangId | Less));
        match stop.filter(|it| it.kind == Invalid).map(|it| explain_invalid(self.text, it.start)) {
            Some((at, why)) if self.text[at..].starts_with(|c: char| !c.is_ascii()) => {
                Diagnostic::error(why).at(self.location_at(at))
            }
            _ => error,
        }
    }

    /// The error that `what` is missing. It points where that belongs, right after the last token.
    #[cold]
    pub(crate) fn expected(&self, what: &str) -> Diagnostic {
        let offset = if self.previous_end == 0 { self.token.start } else { self.previous_end };
        self.mismatch_at(offset, what)
    }

    /// The error that the next token is not `what`. It points at that token.
    #[cold]
    pub(crate) fn mismatch(&self, what: &str) -> Diagnostic {
        self.mismatch_at(
            self.token.start.saturating_sub(usize::from(self.at(TokenKind::End))),
            what,
        )
    }

    fn mismatch_at(&self, offset: usize, what: &str) -> Diagnostic {
        const LONGEST_QUOTE: usize = 40;
        let follows_comma = self.text[..self.previous_end].ends_with(',');
        let found = match self.text(self.token) {
            _ if self.is_trailing_comma(self.token) => "a trailing comma",
            text if follows_comma && self.peek().is_closer() => {
                &format!("'{text}' after a trailing comma")
            }
            text if (1..=LONGEST_QUOTE).contains(&text.len()) => &format!("'{text}'"),
            _ => self.token.kind.description(),
        };
        self.error_at(offset, format!("expected {what}, found {found}"))
    }

    /// Places an error that has no location at `offset`.
    #[inline]
    pub(crate) fn locate<T>(&self, offset: usize, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.or_at(self.location_at(offset)))
    }
}

impl std::fmt::Debug for Parser<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Parser").field("token", &self.token).finish_non_exhaustive()
    }
}
