//! The nested lists inside `dense<...>` and `sparse<...>`.

use num_bigint::Sign;
use smallvec::SmallVec;

use super::Parser;
use super::literals::{
    Literal, fit_big_int, fit_float, fit_int, name, parse_literal, wrong_literal,
};
use crate::base::bail;
use crate::context::attrs::ElementLayout;
use crate::context::number::{IntFormat, pack_run};
use crate::text::token::TokenKind;
use crate::{Diagnostic, Name, Result, Type};

/// The lengths of the lists in a literal, outermost first. A lone element has none.
pub(super) type Shape = SmallVec<[i64; 4]>;

/// A literal, or `(real, imaginary)`.
type Element = (Literal, Option<Literal>);

/// How many bytes the short literals of very wide integers may add to a file, in all.
const MAX_PADDING: usize = 64 << 20;

/// Where elements go.
pub(super) trait Sink {
    fn push(&mut self, parser: &mut Parser<'_>, element: Element) -> Result<()>;

    /// Takes as many further `, element`s of a list as it can take quickly, and counts them.
    fn push_run(&mut self, _: &mut Parser<'_>) -> usize {
        0
    }
}

/// For checking the syntax alone.
pub(super) struct Discard;

impl Sink for Discard {
    fn push(&mut self, _: &mut Parser<'_>, _: Element) -> Result<()> {
        Ok(())
    }
}

pub(super) struct Strings {
    pub(super) ty: Type,
    pub(super) values: Vec<Name>,
}

impl Sink for Strings {
    fn push(&mut self, parser: &mut Parser<'_>, (literal, second): Element) -> Result<()> {
        if literal.token.kind != TokenKind::String || second.is_some() {
            return Err(wrong_element(parser, literal, self.ty, "a string"));
        }
        self.values.push(name(parser, literal.token));
        Ok(())
    }
}

pub(super) struct Numbers {
    pub(super) ty: Type,
    pub(super) layout: ElementLayout,
    pub(super) bytes: Vec<u8>,
}

impl Sink for Numbers {
    fn push(&mut self, parser: &mut Parser<'_>, (real, imaginary): Element) -> Result<()> {
        let Self { ty, layout, ref mut bytes } = *self;
        if imaginary.is_some() != layout.is_complex {
            let form =
                if layout.is_complex { "a pair such as (1, 2)" } else { "one number, not a pair" };
            return Err(wrong_element(parser, real, ty, form));
        }
        std::iter::once(real).chain(imaginary).try_for_each(|part| {
            encode_scalar(parser, part, layout.scalar, layout.scalar_size(), bytes)
        })
    }

    fn push_run(&mut self, parser: &mut Parser<'_>) -> usize {
        if self.layout.is_complex {
            return 0;
        }
        let (before, size) = (self.bytes.len(), self.layout.size());
        let end = pack_run(
            parser.text.as_bytes(),
            parser.previous_end,
            self.layout.scalar,
            size,
            &mut self.bytes,
        );
        parser.seek(end);
        (self.bytes.len() - before) / size
    }
}

/// Parses nothing, one element or nested lists, which must then have the shape of `ty`.
pub(super) fn parse_elements_of(
    parser: &mut Parser<'_>,
    ty: Type,
    sink: &mut dyn Sink,
) -> Result<()> {
    if parser.at(TokenKind::Greater) {
        return Ok(());
    }
    let shape = parse_elements(parser, sink)?;
    if !shape.is_empty() && Some(&shape[..]) != ty.shape(parser.ctx) {
        bail!(
            "the elements have the shape {shape:?}, which is not that of '{}'",
            ty.display(parser.ctx)
        );
    }
    Ok(())
}

/// Parses one element or nested lists of them.
pub(super) fn parse_elements(parser: &mut Parser<'_>, sink: &mut dyn Sink) -> Result<Shape> {
    if !parser.at(TokenKind::LSquare) {
        return parse_element(parser, sink).map(|()| Shape::new());
    }
    let (mut shape, mut len) = (Shape::new(), 0);
    parser.delimited(TokenKind::LSquare, TokenKind::RSquare, |parser| {
        let inner = parser.nested(|parser| parse_elements(parser, sink))?;
        if len > 0 && inner != shape {
            return Err(parser.error("the items of this list differ in shape"));
        }
        len += 1 + if inner.is_empty() { sink.push_run(parser) } else { 0 };
        shape = inner;
        Ok(())
    })?;
    shape.insert(0, len as i64);
    Ok(shape)
}

fn parse_element(parser: &mut Parser<'_>, sink: &mut dyn Sink) -> Result<()> {
    let is_pair = parser.eat(TokenKind::LParen);
    let mut element = (parse_literal(parser)?, None);
    if is_pair {
        parser.expect(TokenKind::Comma)?;
        element.1 = Some(parse_literal(parser)?);
        parser.expect_closer(TokenKind::RParen)?;
    }
    sink.push(parser, element)
}

/// Appends `literal` as `size` little-endian bytes of the integer or float type `ty`.
#[inline]
pub(super) fn encode_scalar(
    parser: &mut Parser<'_>,
    literal: Literal,
    ty: Type,
    size: usize,
    bytes: &mut Vec<u8>,
) -> Result<()> {
    let end = bytes.len() + size;
    match (ty.float_kind(), IntFormat::of(ty)) {
        (Some(kind), _) => {
            bytes.extend_from_slice(&fit_float(parser, literal, kind)?.to_le_bytes())
        }
        (_, Some(format)) if format.width <= 64 => {
            bytes.extend_from_slice(&fit_int(parser, literal, ty, format)?.to_le_bytes());
        }
        (_, Some(format)) => {
            parser.padding += size.saturating_sub(64 * (literal.token.end - literal.token.start));
            if parser.padding > MAX_PADDING {
                let message = format!(
                    "elements this wide would take over {} MiB more than their text",
                    MAX_PADDING >> 20
                );
                return Err(parser.error_at(literal.token.start, message));
            }
            let value = fit_big_int(parser, literal, ty, format)?;
            bytes.extend(value.to_signed_bytes_le());
            bytes.resize(end, if value.sign() == Sign::Minus { 0xFF } else { 0 });
        }
        _ => return Err(wrong_literal(parser, literal, ty)),
    }
    bytes.truncate(end);
    Ok(())
}

#[cold]
fn wrong_element(parser: &Parser<'_>, literal: Literal, ty: Type, form: &str) -> Diagnostic {
    parser.error_at(
        literal.token.start,
        format!("an element of '{}' is {form}", ty.display(parser.ctx)),
    )
}
