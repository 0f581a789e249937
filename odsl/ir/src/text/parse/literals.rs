//! Numbers, strings and names.

use num_bigint::BigInt;

use super::Parser;
use crate::context::number::{IntFormat, IntLiteral};
use crate::text::lexer::unescape;
use crate::text::token::{Token, TokenKind};
use crate::{Diagnostic, FloatKind, Name, Result, Type};

/// A token that stands for a value, before the type that it must fit is known.
#[derive(Clone, Copy)]
pub(super) struct Literal {
    pub(super) is_negative: bool,
    pub(super) token: Token,
}

/// Parses an integer that fits in an `i64`.
pub(crate) fn parse_int(parser: &mut Parser<'_>) -> Result<i64> {
    let is_negative = parser.eat(TokenKind::Minus);
    if !parser.at(TokenKind::Int) {
        return Err(parser.mismatch("an integer"));
    }
    let literal = Literal { is_negative, token: parser.bump() };
    int_literal(parser, literal).to_i64().ok_or_else(|| out_of_range(parser, literal, Type::I64))
}

/// Parses an integer without a sign that fits in a `T`.
pub(super) fn parse_unsigned<T: TryFrom<u64>>(parser: &mut Parser<'_>, what: &str) -> Result<T> {
    if !parser.at(TokenKind::Int) {
        return Err(parser.expected(what));
    }
    let magnitude =
        IntLiteral { is_negative: false, digits: parser.text(parser.token) }.magnitude();
    let value = magnitude.and_then(|magnitude| magnitude.try_into().ok());
    let value = value.ok_or_else(|| parser.error(format!("this is too large for {what}")))?;
    parser.bump();
    Ok(value)
}

/// Parses a string.
pub(crate) fn parse_string(parser: &mut Parser<'_>) -> Result<Name> {
    let token = parser.expect(TokenKind::String)?;
    Ok(name(parser, token))
}

/// Parses a word or a string.
pub(crate) fn parse_keyword_or_string(parser: &mut Parser<'_>) -> Result<Name> {
    if !parser.at(TokenKind::Word) && !parser.at(TokenKind::String) {
        return Err(parser.expected("a name or a string"));
    }
    let token = parser.bump();
    Ok(name(parser, token))
}

/// Parses `@name` or `@"name"`.
pub(crate) fn parse_symbol_name(parser: &mut Parser<'_>) -> Result<Name> {
    if !parser.at(TokenKind::SymbolId) {
        return Err(parser.mismatch("a symbol"));
    }
    let token = parser.bump();
    Ok(name(parser, token))
}

/// What a word, a string or a symbol spells.
pub(crate) fn name(parser: &Parser<'_>, token: Token) -> Name {
    let text = parser.text(token);
    match text.strip_prefix('@').unwrap_or(text) {
        quoted if quoted.starts_with('"') => Name::from_bytes(parser.ctx, &unescape(quoted)),
        bare => Name::new(parser.ctx, bare),
    }
}

/// Parses an integer or a float, with its sign.
#[inline]
pub(super) fn parse_number(parser: &mut Parser<'_>) -> Result<Literal> {
    let is_negative = parser.eat(TokenKind::Minus);
    match parser.peek() {
        TokenKind::Int | TokenKind::Float => Ok(Literal { is_negative, token: parser.bump() }),
        _ => Err(parser.mismatch("a number")),
    }
}

/// Parses a number, `true`, `false` or a string.
#[inline]
pub(super) fn parse_literal(parser: &mut Parser<'_>) -> Result<Literal> {
    if parser.at(TokenKind::String) || matches!(parser.peek_keyword(), Some("true" | "false")) {
        return Ok(Literal { is_negative: false, token: parser.bump() });
    }
    parse_number(parser)
}

/// The value of `literal` in `ty`, which has `format` and at most 64 bits.
#[inline]
pub(super) fn fit_int(
    parser: &Parser<'_>,
    literal: Literal,
    ty: Type,
    format: IntFormat,
) -> Result<i64> {
    match literal.token.kind {
        TokenKind::Int => format
            .fit(int_literal(parser, literal))
            .ok_or_else(|| out_of_range(parser, literal, ty)),
        TokenKind::Word if format.width == 1 => {
            Ok(format.wrap((parser.text(literal.token) == "true").into()))
        }
        _ => Err(wrong_literal(parser, literal, ty)),
    }
}

/// The value of `literal` in `ty`, which has `format`.
pub(super) fn fit_big_int(
    parser: &Parser<'_>,
    literal: Literal,
    ty: Type,
    format: IntFormat,
) -> Result<BigInt> {
    match literal.token.kind {
        TokenKind::Int => format
            .fit_big(int_literal(parser, literal))
            .ok_or_else(|| out_of_range(parser, literal, ty)),
        _ => Err(wrong_literal(parser, literal, ty)),
    }
}

/// The encoding of `literal`, which is a decimal float or that encoding in hexadecimal.
#[inline]
pub(super) fn fit_float(parser: &Parser<'_>, literal: Literal, kind: FloatKind) -> Result<u128> {
    let (text, ty) = (parser.text(literal.token), Type::float(kind));
    let error = |message: &str| Err(parser.error_at(literal.token.start, message));
    match (literal.token.kind, text.strip_prefix("0x")) {
        (TokenKind::Float, _) if literal.is_negative && !kind.is_signed() => {
            Err(out_of_range(parser, literal, ty))
        }
        (TokenKind::Float, _) => Ok(kind.parse_decimal(literal.is_negative, text)),
        (TokenKind::Int, None) => error("a float needs a decimal point, as in '1.0'"),
        (TokenKind::Int, _) if literal.is_negative => {
            error("the bits of a float cannot have a minus sign")
        }
        (TokenKind::Int, Some(hex)) => u128::from_str_radix(hex, 16)
            .ok()
            .filter(|bits| u128::BITS - bits.leading_zeros() <= kind.width())
            .ok_or_else(|| out_of_range(parser, literal, ty)),
        _ => Err(wrong_literal(parser, literal, ty)),
    }
}

#[inline]
fn int_literal<'a>(parser: &Parser<'a>, literal: Literal) -> IntLiteral<'a> {
    IntLiteral { is_negative: literal.is_negative, digits: parser.text(literal.token) }
}

#[cold]
fn out_of_range(parser: &Parser<'_>, literal: Literal, ty: Type) -> Diagnostic {
    let message = match parser.text(literal.token) {
        "0" if literal.is_negative => "an integer zero cannot have a minus sign".into(),
        _ => format!("this number is out of range for '{}'", ty.display(parser.ctx)),
    };
    parser.error_at(literal.token.start, message)
}

#[cold]
pub(super) fn wrong_literal(parser: &Parser<'_>, literal: Literal, ty: Type) -> Diagnostic {
    let found = match literal.token.kind {
        TokenKind::Word => "a boolean",
        kind => kind.description(),
    };
    parser.error_at(
        literal.token.start,
        format!("{found} cannot have the type '{}'", ty.display(parser.ctx)),
    )
}
