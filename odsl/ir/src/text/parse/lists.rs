//! Commas and closing brackets.
//!
//! A comma that a closing bracket follows is a trailing one. It separates nothing, so a list ends
//! before it, and it is passed over along with the bracket.

use super::Parser;
use crate::Result;
use crate::text::token::{Token, TokenKind};

impl Parser<'_> {
    /// Parses `item, item, ...` with at least one item.
    #[inline]
    pub(crate) fn comma_separated(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        loop {
            item(self)?;
            if !self.eat_separator() {
                return Ok(());
            }
        }
    }

    /// Parses `open item, item, ... close` with any number of items.
    #[inline]
    pub(crate) fn delimited(
        &mut self,
        open: TokenKind,
        close: TokenKind,
        item: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.expect(open)?;
        if !self.at(close) {
            self.comma_separated(item)?;
        }
        if self.eat_closer(close) {
            Ok(())
        } else {
            Err(self.expected(&format!("',' or {}", close.description())))
        }
    }

    /// Parses `<inner>`.
    pub(super) fn angled<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect(TokenKind::Less)?;
        let parsed = inner(self)?;
        self.expect_closer(TokenKind::Greater)?;
        Ok(parsed)
    }

    /// Consumes a comma, unless it is a trailing one.
    #[inline]
    pub(super) fn eat_separator(&mut self) -> bool {
        if !self.at(TokenKind::Comma) {
            return false;
        }
        let before = self.checkpoint();
        self.bump();
        let is_trailing = self.peek().is_closer();
        if is_trailing {
            self.rewind(before);
        }
        !is_trailing
    }

    /// Consumes the bracket `close`, and a trailing comma before it.
    #[inline]
    pub(super) fn expect_closer(&mut self, close: TokenKind) -> Result<()> {
        if self.eat_closer(close) { Ok(()) } else { Err(self.expected(close.description())) }
    }

    #[inline]
    pub(super) fn eat_closer(&mut self, close: TokenKind) -> bool {
        self.eat(close) || self.eat_trailing_comma(|_, closer| closer.kind == close)
    }

    /// Consumes a comma that follows an item, and the closing bracket after it, if that is wanted.
    #[cold]
    pub(super) fn eat_trailing_comma(&mut self, is_wanted: impl Fn(&Self, Token) -> bool) -> bool {
        let closer = self.nth(1);
        let found = self.is_trailing_comma(self.token)
            && is_wanted(self, closer)
            && !self.text[..self.previous_end].ends_with(['(', '[', '{', '<', ',']);
        if found {
            self.seek(closer.end);
        }
        found
    }

    pub(super) fn is_trailing_comma(&self, token: Token) -> bool {
        token.kind == TokenKind::Comma && self.after(token).kind.is_closer()
    }
}
