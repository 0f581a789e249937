//! Builtin types.

use smallvec::SmallVec;

use super::Parser;
use super::attrs::parse_attr;
use super::dialect::parse_named_type;
use super::memo::memoized;
use crate::context::types::{check_memref_element, check_tensor_element, is_layout};
use crate::text::token::{Token, TokenKind};
use crate::{DYNAMIC, FloatKind, Result, Signedness, Type};

pub(super) type Shape = SmallVec<[i64; 8]>;
type Types = SmallVec<[Type; 8]>;

/// What a word starts, where a type may be.
enum TypeWord {
    Scalar(Type),
    TooWide,
    Complex,
    MemRef,
    Tensor,
    Tuple,
    Vector,
}

impl TypeWord {
    #[inline]
    fn of(word: &str) -> Option<Self> {
        let integer = |width: &str, signedness| {
            if width.is_empty() || !width.bytes().all(|digit| digit.is_ascii_digit()) {
                return None;
            }
            let width = width.parse().ok().filter(|&width| width <= Type::MAX_INT_WIDTH);
            Some(
                width.map_or(Self::TooWide, |width| Self::Scalar(Type::integer(width, signedness))),
            )
        };
        match word.as_bytes() {
            b"index" => Some(Self::Scalar(Type::INDEX)),
            b"none" => Some(Self::Scalar(Type::NONE)),
            b"complex" => Some(Self::Complex),
            b"memref" => Some(Self::MemRef),
            b"tensor" => Some(Self::Tensor),
            b"tuple" => Some(Self::Tuple),
            b"vector" => Some(Self::Vector),
            [b'i', ..] => integer(&word[1..], Signedness::Signless),
            [b's', b'i', ..] => integer(&word[2..], Signedness::Signed),
            [b'u', b'i', ..] => integer(&word[2..], Signedness::Unsigned),
            _ => FloatKind::from_keyword(word).map(|kind| Self::Scalar(Type::float(kind))),
        }
    }
}

/// Whether a type can start with `token`.
pub(crate) fn starts_type(parser: &Parser<'_>, token: Token) -> bool {
    match token.kind {
        TokenKind::LParen | TokenKind::BangId => true,
        TokenKind::Word => is_type_word(parser.text(token)),
        _ => false,
    }
}

/// Whether `word` starts a builtin type.
pub(crate) fn is_type_word(word: &str) -> bool {
    TypeWord::of(word).is_some()
}

/// Parses a type.
#[inline]
pub(super) fn parse_type(parser: &mut Parser<'_>) -> Result<Type> {
    if parser.at(TokenKind::LParen) {
        parser.nested(parse_function_type)
    } else {
        parse_non_function_type(parser)
    }
}

/// Parses `(types)`, and appends them.
pub(crate) fn parse_parenthesized_types(
    parser: &mut Parser<'_>,
    types: &mut impl Extend<Type>,
) -> Result<()> {
    parser.delimited(TokenKind::LParen, TokenKind::RParen, |parser| {
        parse_type(parser).map(|ty| types.extend([ty]))
    })
}

/// Parses what follows `->`, which is `(types)` or one type, and appends them.
pub(crate) fn parse_result_types(
    parser: &mut Parser<'_>,
    types: &mut impl Extend<Type>,
) -> Result<()> {
    if parser.at(TokenKind::LParen) {
        return parse_parenthesized_types(parser, types);
    }
    parse_non_function_type(parser).map(|ty| types.extend([ty]))
}

fn parse_function_type(parser: &mut Parser<'_>) -> Result<Type> {
    let (mut inputs, mut results) = (Types::new(), Types::new());
    parse_parenthesized_types(parser, &mut inputs)?;
    parser.expect(TokenKind::Arrow)?;
    parse_result_types(parser, &mut results)?;
    Ok(Type::function(parser.ctx, &inputs, &results))
}

#[inline]
fn parse_non_function_type(parser: &mut Parser<'_>) -> Result<Type> {
    let common = match parser.text.as_bytes()[parser.token.start..parser.token.end] {
        [b'f', b'3', b'2'] => Type::F32,
        [b'i', b'3', b'2'] => Type::I32,
        [b'i', b'n', b'd', b'e', b'x'] => Type::INDEX,
        _ => return parse_other_type(parser),
    };
    parser.bump();
    Ok(common)
}

fn parse_other_type(parser: &mut Parser<'_>) -> Result<Type> {
    let parse_body = match parser.peek_keyword().and_then(TypeWord::of) {
        Some(TypeWord::Scalar(ty)) => {
            parser.bump();
            return Ok(ty);
        }
        Some(TypeWord::TooWide) => {
            return Err(
                parser.error(format!("an integer type has at most {} bits", Type::MAX_INT_WIDTH))
            );
        }
        Some(TypeWord::Complex) => parse_complex_body,
        Some(TypeWord::MemRef) => parse_memref_body,
        Some(TypeWord::Tensor) => parse_tensor_body,
        Some(TypeWord::Tuple) => parse_tuple_body,
        Some(TypeWord::Vector) => parse_vector_body,
        None if parser.at(TokenKind::BangId) => return parse_named_type(parser),
        None => return Err(parser.expected("a type")),
    };
    memoized(
        parser,
        |parser| &mut parser.known_types,
        b'>',
        |parser| {
            let start = parser.bump().start;
            let ty = parser.nested(|parser| parser.angled(parse_body));
            parser.locate(start, ty)
        },
    )
}

fn parse_complex_body(parser: &mut Parser<'_>) -> Result<Type> {
    let start = parser.token.start;
    let element = parse_type(parser)?;
    parser.locate(start, Type::complex(parser.ctx, element))
}

fn parse_tuple_body(parser: &mut Parser<'_>) -> Result<Type> {
    let mut types = Types::new();
    if !parser.at(TokenKind::Greater) {
        parser.comma_separated(|parser| parse_type(parser).map(|ty| types.push(ty)))?;
    }
    Ok(Type::tuple(parser.ctx, &types))
}

fn parse_vector_body(parser: &mut Parser<'_>) -> Result<Type> {
    let (mut shape, mut scalable) = (Shape::new(), SmallVec::<[bool; 8]>::new());
    while parser.at(TokenKind::Int) || parser.at(TokenKind::LSquare) {
        let is_scalable = parser.eat(TokenKind::LSquare);
        let (size, mut end) = peek_size(parser)?;
        if is_scalable {
            parser.seek(end);
            end = if parser.at(TokenKind::RSquare) {
                parser.token.end
            } else {
                return Err(parser.expected("']'"));
            };
        }
        expect_x_after(parser, end)?;
        shape.push(size);
        scalable.push(is_scalable);
    }
    let element = parse_type(parser)?;
    Type::scalable_vector(parser.ctx, &shape, &scalable, element)
}

fn parse_tensor_body(parser: &mut Parser<'_>) -> Result<Type> {
    let shape = parse_shape_prefix(parser)?;
    let start = parser.token.start;
    let element = parse_type(parser)?;
    let encoding = if parser.eat_separator() { Some(parse_attr(parser)?) } else { None };
    parser.locate(start, check_tensor_element(parser.ctx, element))?;
    match shape {
        // An encoding may take many lines, and MLIR blames the last.
        Some(shape) if encoding.is_some() => {
            parser.locate(parser.token.start, Type::tensor(parser.ctx, &shape, element, encoding))
        }
        Some(shape) => Type::tensor(parser.ctx, &shape, element, encoding),
        None if encoding.is_some() => {
            Err(parser.error("an unranked tensor cannot have an encoding"))
        }
        None => Type::unranked_tensor(parser.ctx, element),
    }
}

fn parse_memref_body(parser: &mut Parser<'_>) -> Result<Type> {
    let shape = parse_shape_prefix(parser)?;
    let start = parser.token.start;
    let element = parse_type(parser)?;
    parser.locate(start, check_memref_element(parser.ctx, element))?;
    let (mut layout, mut space) = (None, None);
    // As in MLIR, a comma after the element type promises a layout or a memory space.
    let mut has_more = parser.eat(TokenKind::Comma);
    while has_more {
        let attr = parse_attr(parser)?;
        if space.is_some() {
            return Err(parser.error("nothing may follow the memory space of a memref"));
        }
        if !is_layout(parser.ctx, attr) {
            space = Some(attr);
        } else if shape.is_none() {
            return Err(parser.error("an unranked memref cannot have a layout"));
        } else if layout.replace(attr).is_some() {
            return Err(parser.error("a memref has at most one layout"));
        }
        has_more = parser.eat_separator();
    }
    match shape {
        Some(shape) => Type::memref(parser.ctx, &shape, element, layout, space),
        None => Type::unranked_memref(parser.ctx, element, space),
    }
}

/// Parses `2x?x`, or `*x` for no shape.
#[inline]
pub(super) fn parse_shape_prefix(parser: &mut Parser<'_>) -> Result<Option<Shape>> {
    if parser.at(TokenKind::Star) {
        return expect_x_after(parser, parser.token.end).map(|()| None);
    }
    let mut shape = Shape::new();
    parse_dimensions_with_x(parser, &mut shape)?;
    Ok(Some(shape))
}

/// Parses any number of sizes that each end in `x`, as in `2x?x`, and appends them.
#[inline]
pub(crate) fn parse_dimensions_with_x(
    parser: &mut Parser<'_>,
    shape: &mut impl Extend<i64>,
) -> Result<()> {
    while parser.at(TokenKind::Int) || parser.at(TokenKind::Question) {
        let (size, end) = peek_dimension(parser)?;
        expect_x_after(parser, end)?;
        shape.extend([size]);
    }
    Ok(())
}

/// Parses any number of sizes with `x` between them, as in `2x?x3`, and appends them.
pub(crate) fn parse_dimensions(
    parser: &mut Parser<'_>,
    shape: &mut impl Extend<i64>,
) -> Result<()> {
    let mut has_more = parser.at(TokenKind::Int) || parser.at(TokenKind::Question);
    while has_more {
        let (size, end) = peek_dimension(parser)?;
        shape.extend([size]);
        // An `x` with no size after it starts some other word.
        let rest = parser.text[end..].trim_start().strip_prefix('x').map(str::trim_start);
        has_more = rest.is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit() || c == '?'));
        if has_more { expect_x_after(parser, end)? } else { parser.seek(end) }
    }
    Ok(())
}

/// The size that the next token starts with, and where that ends.
#[inline]
fn peek_dimension(parser: &Parser<'_>) -> Result<(i64, usize)> {
    if parser.at(TokenKind::Question) { Ok((DYNAMIC, parser.token.end)) } else { peek_size(parser) }
}

#[inline]
fn peek_size(parser: &Parser<'_>) -> Result<(i64, usize)> {
    if !parser.at(TokenKind::Int) {
        return Err(parser.mismatch("a size"));
    }
    match parser.text(parser.token) {
        // In a shape, `0xf32` is not a hexadecimal number.
        digits if digits.starts_with("0x") => Ok((0, parser.token.start + 1)),
        digits => Ok((
            digits.parse().map_err(|_| parser.error("this size is too large"))?,
            parser.token.end,
        )),
    }
}

#[inline]
fn expect_x_after(parser: &mut Parser<'_>, end: usize) -> Result<()> {
    if eat_x_after(parser, end) { Ok(()) } else { Err(parser.expected("'x' after a dimension")) }
}

/// Consumes the text before `end`, and then an `x` if there is one.
#[inline]
fn eat_x_after(parser: &mut Parser<'_>, end: usize) -> bool {
    let is_x = |text: &str, at| text.as_bytes().get(at) == Some(&b'x');
    // Lexing from `end` would read the rest of the shape as a word, once for each dimension.
    let x = if is_x(parser.text, end) {
        end
    } else {
        parser.seek(end);
        parser.token.start
    };
    let found = is_x(parser.text, x);
    if found {
        parser.seek(x + 1);
    }
    found
}
