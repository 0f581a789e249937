//! `array<...>`, `dense<...>` and `sparse<...>`.
//!
//! Elements are written before their type. Keeping millions of tokens until the type turns up would
//! cost far more than the data, so the parser skips to the type first and then comes back.

use smallvec::SmallVec;

use super::attrs::parse_type_suffix;
use super::elements::{
    Discard, Numbers, Shape, Strings, encode_scalar, parse_elements, parse_elements_of,
};
use super::literals::{fit_int, parse_literal};
use super::types::parse_type;
use super::{Checkpoint, Parser};
use crate::base::bail;
use crate::context::attrs::{ElementLayout, static_count};
use crate::context::number::{IntFormat, hex};
use crate::text::lexer::{skip_comments, string_end, unescape};
use crate::text::token::TokenKind;
use crate::{Attr, AttrKind, DenseArray, Result, Type};

/// Parses what is inside `array<...>`.
pub(super) fn parse_dense_array(parser: &mut Parser<'_>) -> Result<Attr> {
    let start = parser.token.start;
    let element = parse_type(parser)?;
    parser.locate(start, DenseArray::check_element(parser.ctx, element))?;
    let mut words = SmallVec::<[i64; 8]>::new();
    if parser.eat(TokenKind::Colon) {
        parser.comma_separated(|parser| parse_array_element(parser, element, &mut words))?;
    }
    Ok(Attr::intern(parser.ctx, AttrKind::DenseArray(DenseArray { element, words: &words })))
}

/// Parses `[1, 2]`, the short form of a dense array whose element type is known.
pub(crate) fn parse_dense_array_of(parser: &mut Parser<'_>, element: Type) -> Result<Attr> {
    parser.locate(parser.token.start, DenseArray::check_element(parser.ctx, element))?;
    let mut words = SmallVec::<[i64; 8]>::new();
    parser.delimited(TokenKind::LSquare, TokenKind::RSquare, |parser| {
        parse_array_element(parser, element, &mut words)
    })?;
    Ok(Attr::intern(parser.ctx, AttrKind::DenseArray(DenseArray { element, words: &words })))
}

fn parse_array_element(
    parser: &mut Parser<'_>,
    ty: Type,
    words: &mut SmallVec<[i64; 8]>,
) -> Result<()> {
    let literal = parse_literal(parser)?;
    match IntFormat::of(ty) {
        Some(format) if format.width == 1 && literal.token.kind != TokenKind::Word => {
            return Err(parser.error_at(literal.token.start, "expected 'true' or 'false'"));
        }
        Some(format) if format.width <= 64 => words.push(fit_int(parser, literal, ty, format)?),
        _ => {
            let mut bytes = Vec::new();
            encode_scalar(parser, literal, ty, 8 * DenseArray::words_per_element(ty), &mut bytes)?;
            words.extend(bytes.as_chunks().0.iter().map(|&word| i64::from_le_bytes(word)));
        }
    }
    Ok(())
}

/// Parses what follows `dense`.
pub(super) fn parse_dense(parser: &mut Parser<'_>, known: Option<Type>) -> Result<Attr> {
    parser.expect(TokenKind::Less)?;
    let elements = parser.checkpoint();
    parse_dense_type_first(parser, known).or_else(|error| {
        // A mistake in the syntax of the elements comes before any other, and may be its cause.
        parser.rewind(elements);
        if !parser.at(TokenKind::Greater) {
            parse_elements(parser, &mut Discard)?;
        }
        parser.expect_closer(TokenKind::Greater)?;
        Err(error)
    })
}

fn parse_dense_type_first(parser: &mut Parser<'_>, known: Option<Type>) -> Result<Attr> {
    let elements = parser.checkpoint();
    skip_elements(parser);
    parser.expect(TokenKind::Greater)?;
    let ty = parse_elements_type(parser, known)?;
    let end = parser.checkpoint();
    let attr = read_elements(parser, elements, ty)?;
    parser.expect_closer(TokenKind::Greater)?;
    parser.rewind(end);
    Ok(attr)
}

/// Moves to the first `>` that is outside strings and comments.
fn skip_elements(parser: &mut Parser<'_>) {
    let text = parser.text.as_bytes();
    let mut at = if parser.at(TokenKind::String) { parser.token.end } else { parser.token.start };
    while let Some(len) = memchr::memchr3(b'>', b'"', b'/', &text[at..]) {
        at += len;
        at = match text[at..] {
            [b'"', ..] if let Ok(end) = string_end(text, at) => end,
            [b'/', b'/', ..] => skip_comments(text, at),
            _ => break,
        };
    }
    parser.seek(at);
}

fn parse_elements_type(parser: &mut Parser<'_>, known: Option<Type>) -> Result<Type> {
    let ty = parse_type_suffix(parser, known)?
        .ok_or_else(|| parser.expected("':' and the type of the elements"))?;
    parser.locate(parser.previous_end, static_count(parser.ctx, ty))?;
    Ok(ty)
}

/// Parses what follows `sparse`.
pub(super) fn parse_sparse(parser: &mut Parser<'_>, known: Option<Type>) -> Result<Attr> {
    let ctx = parser.ctx;
    let scan = |parser: &mut Parser<'_>| -> Result<(Checkpoint, Shape)> {
        Ok((parser.checkpoint(), parse_elements(parser, &mut Discard)?))
    };
    let ((indices, mut indices_shape), (values, mut values_shape)) = parser.angled(|parser| {
        if parser.at(TokenKind::Greater) {
            return Ok(((parser.checkpoint(), Shape::new()), (parser.checkpoint(), Shape::new())));
        }
        let indices = scan(parser)?;
        parser.expect(TokenKind::Comma)?;
        Ok((indices, scan(parser)?))
    })?;
    let ty = parse_elements_type(parser, known)?;
    let end = parser.checkpoint();
    let (Some(shape), Some(element)) = (ty.shape(ctx), ty.element(ctx)) else {
        bail!("`sparse` needs a shaped type, not '{}'", ty.display(ctx));
    };
    if indices_shape.is_empty() {
        indices_shape
            .extend([(indices.token.kind != TokenKind::Greater).into(), shape.len() as i64]);
    }
    if values_shape.is_empty() {
        values_shape.push(indices_shape[0]);
    }
    let indices =
        read_elements(parser, indices, Type::tensor(ctx, &indices_shape, Type::I64, None)?)?;
    let values = read_elements(parser, values, Type::tensor(ctx, &values_shape, element, None)?)?;
    parser.rewind(end);
    Attr::sparse(ctx, ty, indices, values)
}

/// Parses the elements at `start`, which are of the shaped type `ty`.
fn read_elements(parser: &mut Parser<'_>, start: Checkpoint, ty: Type) -> Result<Attr> {
    parser.rewind(start);
    match ElementLayout::of(parser.ctx, ty) {
        Some(_) if parser.at(TokenKind::String) => {
            Attr::dense_from_raw(parser.ctx, ty, parse_hex_string(parser)?)
        }
        Some(layout) => {
            let mut numbers = Numbers { ty, layout, bytes: Vec::new() };
            parse_elements_of(parser, ty, &mut numbers)?;
            Attr::dense(parser.ctx, ty, numbers.bytes)
        }
        None => {
            let mut strings = Strings { ty, values: Vec::new() };
            parse_elements_of(parser, ty, &mut strings)?;
            Attr::dense_strings(parser.ctx, ty, &strings.values)
        }
    }
}

/// Parses `"0x..."`.
pub(super) fn parse_hex_string(parser: &mut Parser<'_>) -> Result<Vec<u8>> {
    let token = parser.expect(TokenKind::String)?;
    hex::decode(&unescape(parser.text(token))).ok_or_else(|| {
        parser.error_at(token.start, "expected \"0x\" and two hexadecimal digits for each byte")
    })
}
