//! `loc(...)`.

use smallvec::SmallVec;

use super::Parser;
use super::attrs::parse_attr;
use super::dialect::parse_named_attr;
use super::literals::{parse_string, parse_unsigned};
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

/// Parses `loc(...)` after an op or a block argument, if it is there.
#[inline]
pub(crate) fn parse_trailing_location(parser: &mut Parser<'_>) -> Result<Option<TrailingLocation>> {
    if parser.eat_keyword("loc") { parse_deferrable_location(parser).map(Some) } else { Ok(None) }
}

fn parse_deferrable_location(parser: &mut Parser<'_>) -> Result<TrailingLocation> {
    parser.expect(TokenKind::LParen)?;
    let name = parser.text(parser.token);
    let location = if parser.at(TokenKind::HashId)
        && !name.contains('.')
        && parser.aliases.get(name).is_none()
    {
        TrailingLocation::Deferred(DeferredLocation(parser.bump()))
    } else {
        TrailingLocation::Known(parse_location(parser)?)
    };
    parser.expect(TokenKind::RParen)?;
    Ok(location)
}

/// The location that an alias turned out to be, once the whole text has been read.
pub(crate) fn resolve_location(
    parser: &Parser<'_>,
    DeferredLocation(token): DeferredLocation,
) -> Result<Location> {
    let name = parser.text(token);
    let attr = parser.aliases.get(name);
    let attr = attr.ok_or_else(|| {
        parser.error_at(token.start, format!("the alias '{name}' is never defined"))
    })?;
    require_location(parser, attr, token.start)
}

pub(super) fn parse_parenthesized_location(parser: &mut Parser<'_>) -> Result<Location> {
    parser.expect(TokenKind::LParen)?;
    let location = parse_location(parser)?;
    parser.expect(TokenKind::RParen)?;
    Ok(location)
}

fn parse_location(parser: &mut Parser<'_>) -> Result<Location> {
    let start = parser.token.start;
    if parser.at(TokenKind::HashId) {
        let attr = parse_named_attr(parser, None)?;
        require_location(parser, attr, start)
    } else if parser.at(TokenKind::String) {
        let name = parse_string(parser)?;
        match parser.peek() {
            TokenKind::Colon => parse_file_range(parser, name),
            TokenKind::LParen => {
                Ok(Location::named(parser.ctx, name, parser.nested(parse_parenthesized_location)?))
            }
            _ => Ok(Location::named(parser.ctx, name, Location::UNKNOWN)),
        }
    } else if parser.eat_keyword("callsite") {
        parser.nested(parse_call_site)
    } else if parser.eat_keyword("fused") {
        parser.nested(parse_fused)
    } else if parser.eat_keyword("unknown") {
        Ok(Location::UNKNOWN)
    } else {
        Err(parser.expected("a location"))
    }
}

fn require_location(parser: &Parser<'_>, attr: Attr, offset: usize) -> Result<Location> {
    Location::from_attr(parser.ctx, attr).ok_or_else(|| {
        parser.error_at(offset, format!("expected a location, found {}", attr.display(parser.ctx)))
    })
}

/// Parses `:line`, `:line:column`, `:line:column to :column` or `:line:column to line:column`.
fn parse_file_range(parser: &mut Parser<'_>, file: Name) -> Result<Location> {
    parser.expect(TokenKind::Colon)?;
    let line = parse_unsigned(parser, "a line number")?;
    if !parser.eat(TokenKind::Colon) {
        return Ok(Location::file_range(parser.ctx, Position { file, line, column: 0 }, line, 0));
    }
    let column = parse_unsigned(parser, "a column number")?;
    if !parser.eat_keyword("to") {
        return Ok(Location::file(parser.ctx, file, line, column));
    }
    let end_line =
        if parser.at(TokenKind::Int) { parse_unsigned(parser, "a line number")? } else { line };
    parser.expect(TokenKind::Colon)?;
    let end_column = parse_unsigned(parser, "a column number")?;
    Ok(Location::file_range(parser.ctx, Position { file, line, column }, end_line, end_column))
}

fn parse_call_site(parser: &mut Parser<'_>) -> Result<Location> {
    parser.expect(TokenKind::LParen)?;
    let callee = parse_location(parser)?;
    parser.expect_keyword("at")?;
    let caller = parse_location(parser)?;
    parser.expect(TokenKind::RParen)?;
    Ok(Location::call_site(parser.ctx, callee, caller))
}

fn parse_fused(parser: &mut Parser<'_>) -> Result<Location> {
    let metadata = if parser.at(TokenKind::Less) { Some(parser.angled(parse_attr)?) } else { None };
    let mut parts = SmallVec::<[Location; 4]>::new();
    parser.delimited(TokenKind::LSquare, TokenKind::RSquare, |parser| {
        parse_location(parser).map(|part| parts.push(part))
    })?;
    Ok(Location::fused(parser.ctx, &parts, metadata))
}
