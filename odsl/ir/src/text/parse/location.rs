//! `loc(...)`.

use smallvec::SmallVec;

use super::Parser;
use crate::text::token::{Token, TokenKind};
use crate::{Attr, Location, Name, Position, Result};

/// The location that follows an op or a block argument.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TrailingLocation {
    /// It was written out, or is an alias that is already defined.
    Known(Location),
    /// It is an alias that may be defined later in the file.
    Deferred(DeferredLocation),
}

/// A use of a location alias before its definition.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DeferredLocation(Token);

impl Parser<'_> {
    /// Parses `loc(...)` after an op or a block argument, if it is there.
    #[inline]
    pub(crate) fn parse_trailing_location(&mut self) -> Result<Option<TrailingLocation>> {
        if self.eat_keyword("loc") { self.parse_deferrable_location().map(Some) } else { Ok(None) }
    }

    fn parse_deferrable_location(&mut self) -> Result<TrailingLocation> {
        self.expect(TokenKind::LParen)?;
        let name = self.text(self.token);
        let location = if self.at(TokenKind::HashId)
            && !name.contains('.')
            && self.aliases.get(name).is_none()
        {
            TrailingLocation::Deferred(DeferredLocation(self.bump()))
        } else {
            TrailingLocation::Known(self.parse_location()?)
        };
        self.expect(TokenKind::RParen)?;
        Ok(location)
    }

    /// The location that an alias turned out to be, once the whole text has been read.
    pub(crate) fn resolve_location(
        &self,
        DeferredLocation(token): DeferredLocation,
    ) -> Result<Location> {
        let name = self.text(token);
        let attr = self.aliases.get(name);
        let attr = attr.ok_or_else(|| {
            self.error_at(token.start, format!("the alias '{name}' is never defined"))
        })?;
        self.require_location(attr, token.start)
    }

    pub(super) fn parse_parenthesized_location(&mut self) -> Result<Location> {
        self.expect(TokenKind::LParen)?;
        let location = self.parse_location()?;
        self.expect(TokenKind::RParen)?;
        Ok(location)
    }

    fn parse_location(&mut self) -> Result<Location> {
        let start = self.token.start;
        if self.at(TokenKind::HashId) {
            let attr = self.parse_named_attr(None)?;
            self.require_location(attr, start)
        } else if self.at(TokenKind::String) {
            let name = self.parse_string()?;
            match self.peek() {
                TokenKind::Colon => self.parse_file_range(name),
                TokenKind::LParen => Ok(Location::named(
                    self.ctx,
                    name,
                    self.nested(Self::parse_parenthesized_location)?,
                )),
                _ => Ok(Location::named(self.ctx, name, Location::UNKNOWN)),
            }
        } else if self.eat_keyword("callsite") {
            self.nested(Self::parse_call_site)
        } else if self.eat_keyword("fused") {
            self.nested(Self::parse_fused)
        } else if self.eat_keyword("unknown") {
            Ok(Location::UNKNOWN)
        } else {
            Err(self.expected("a location"))
        }
    }

    fn require_location(&self, attr: Attr, offset: usize) -> Result<Location> {
        Location::from_attr(self.ctx, attr).ok_or_else(|| {
            self.error_at(offset, format!("expected a location, found {}", attr.display(self.ctx)))
        })
    }

    /// Parses `:line`, `:line:column`, `:line:column to :column` or `:line:column to line:column`.
    fn parse_file_range(&mut self, file: Name) -> Result<Location> {
        self.expect(TokenKind::Colon)?;
        let line = self.parse_unsigned("a line number")?;
        if !self.eat(TokenKind::Colon) {
            return Ok(Location::file_range(self.ctx, Position { file, line, column: 0 }, line, 0));
        }
        let column = self.parse_unsigned("a column number")?;
        if !self.eat_keyword("to") {
            return Ok(Location::file(self.ctx, file, line, column));
        }
        let end_line =
            if self.at(TokenKind::Int) { self.parse_unsigned("a line number")? } else { line };
        self.expect(TokenKind::Colon)?;
        let end_column = self.parse_unsigned("a column number")?;
        Ok(Location::file_range(self.ctx, Position { file, line, column }, end_line, end_column))
    }

    fn parse_call_site(&mut self) -> Result<Location> {
        self.expect(TokenKind::LParen)?;
        let callee = self.parse_location()?;
        self.expect_keyword("at")?;
        let caller = self.parse_location()?;
        self.expect(TokenKind::RParen)?;
        Ok(Location::call_site(self.ctx, callee, caller))
    }

    fn parse_fused(&mut self) -> Result<Location> {
        let metadata =
            if self.at(TokenKind::Less) { Some(self.angled(Self::parse_attr)?) } else { None };
        let mut parts = SmallVec::<[Location; 4]>::new();
        self.delimited(TokenKind::LSquare, TokenKind::RSquare, |parser| {
            parser.parse_location().map(|part| parts.push(part))
        })?;
        Ok(Location::fused(self.ctx, &parts, metadata))
    }
}
