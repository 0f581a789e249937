//! `array<...>`, `dense<...>` and `sparse<...>`.
//!
//! Elements are written before their type. Keeping millions of tokens until the type turns up would
//! cost far more than the data, so the parser skips to the type first and then comes back.

use smallvec::SmallVec;

use super::elements::{Discard, Numbers, Shape, Strings};
use super::{Checkpoint, Parser};
use crate::attrs::{ElementLayout, static_count};
use crate::diagnostic::bail;
use crate::number::{IntFormat, hex};
use crate::text::lexer::{skip_comments, string_end, unescape};
use crate::text::token::TokenKind;
use crate::{Attr, AttrKind, DenseArray, Result, Type};

impl Parser<'_> {
    /// Parses what is inside `array<...>`.
    pub(super) fn parse_dense_array(&mut self) -> Result<Attr> {
        let start = self.token.start;
        let element = self.parse_type()?;
        self.locate(start, DenseArray::check_element(self.ctx, element))?;
        let mut words = SmallVec::<[i64; 8]>::new();
        if self.eat(TokenKind::Colon) {
            self.comma_separated(|parser| parser.parse_array_element(element, &mut words))?;
        }
        Ok(Attr::intern(self.ctx, AttrKind::DenseArray(DenseArray { element, words: &words })))
    }

    /// Parses `[1, 2]`, the short form of a dense array whose element type is known.
    pub(crate) fn parse_dense_array_of(&mut self, element: Type) -> Result<Attr> {
        self.locate(self.token.start, DenseArray::check_element(self.ctx, element))?;
        let mut words = SmallVec::<[i64; 8]>::new();
        self.delimited(TokenKind::LSquare, TokenKind::RSquare, |parser| {
            parser.parse_array_element(element, &mut words)
        })?;
        Ok(Attr::intern(self.ctx, AttrKind::DenseArray(DenseArray { element, words: &words })))
    }

    fn parse_array_element(&mut self, ty: Type, words: &mut SmallVec<[i64; 8]>) -> Result<()> {
        let literal = self.parse_literal()?;
        match IntFormat::of(ty) {
            Some(format) if format.width == 1 && literal.token.kind != TokenKind::Word => {
                return Err(self.error_at(literal.token.start, "expected 'true' or 'false'"));
            }
            Some(format) if format.width <= 64 => words.push(self.fit_int(literal, ty, format)?),
            _ => {
                let mut bytes = Vec::new();
                self.encode_scalar(literal, ty, 8 * DenseArray::words_per_element(ty), &mut bytes)?;
                words.extend(bytes.as_chunks().0.iter().map(|&word| i64::from_le_bytes(word)));
            }
        }
        Ok(())
    }

    /// Parses what follows `dense`.
    pub(super) fn parse_dense(&mut self, known: Option<Type>) -> Result<Attr> {
        self.expect(TokenKind::Less)?;
        let elements = self.checkpoint();
        self.parse_dense_type_first(known).or_else(|error| {
            // A mistake in the syntax of the elements comes before any other, and may be its cause.
            self.rewind(elements);
            if !self.at(TokenKind::Greater) {
                self.parse_elements(&mut Discard)?;
            }
            self.expect_closer(TokenKind::Greater)?;
            Err(error)
        })
    }

    fn parse_dense_type_first(&mut self, known: Option<Type>) -> Result<Attr> {
        let elements = self.checkpoint();
        self.skip_elements();
        self.expect(TokenKind::Greater)?;
        let ty = self.parse_elements_type(known)?;
        let end = self.checkpoint();
        let attr = self.read_elements(elements, ty)?;
        self.expect_closer(TokenKind::Greater)?;
        self.rewind(end);
        Ok(attr)
    }

    /// Moves to the first `>` that is outside strings and comments.
    fn skip_elements(&mut self) {
        let text = self.text.as_bytes();
        let mut at = if self.at(TokenKind::String) { self.token.end } else { self.token.start };
        while let Some(len) = memchr::memchr3(b'>', b'"', b'/', &text[at..]) {
            at += len;
            at = match text[at..] {
                [b'"', ..] if let Ok(end) = string_end(text, at) => end,
                [b'/', b'/', ..] => skip_comments(text, at),
                _ => break,
            };
        }
        self.seek(at);
    }

    fn parse_elements_type(&mut self, known: Option<Type>) -> Result<Type> {
        let ty = self
            .parse_type_suffix(known)?
            .ok_or_else(|| self.expected("':' and the type of the elements"))?;
        self.locate(self.previous_end, static_count(self.ctx, ty))?;
        Ok(ty)
    }

    /// Parses what follows `sparse`.
    pub(super) fn parse_sparse(&mut self, known: Option<Type>) -> Result<Attr> {
        let ctx = self.ctx;
        let scan = |parser: &mut Self| -> Result<(Checkpoint, Shape)> {
            Ok((parser.checkpoint(), parser.parse_elements(&mut Discard)?))
        };
        let ((indices, mut indices_shape), (values, mut values_shape)) = self.angled(|parser| {
            if parser.at(TokenKind::Greater) {
                return Ok((
                    (parser.checkpoint(), Shape::new()),
                    (parser.checkpoint(), Shape::new()),
                ));
            }
            let indices = scan(parser)?;
            parser.expect(TokenKind::Comma)?;
            Ok((indices, scan(parser)?))
        })?;
        let ty = self.parse_elements_type(known)?;
        let end = self.checkpoint();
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
            self.read_elements(indices, Type::tensor(ctx, &indices_shape, Type::I64, None)?)?;
        let values =
            self.read_elements(values, Type::tensor(ctx, &values_shape, element, None)?)?;
        self.rewind(end);
        Attr::sparse(ctx, ty, indices, values)
    }

    /// Parses the elements at `start`, which are of the shaped type `ty`.
    fn read_elements(&mut self, start: Checkpoint, ty: Type) -> Result<Attr> {
        self.rewind(start);
        match ElementLayout::of(self.ctx, ty) {
            Some(layout) if self.at(TokenKind::String) => self.read_hex(ty, layout),
            Some(layout) => {
                let mut numbers = Numbers { ty, layout, bytes: Vec::new() };
                self.parse_elements_of(ty, &mut numbers)?;
                Attr::dense(self.ctx, ty, numbers.bytes)
            }
            None => {
                let mut strings = Strings { ty, values: Vec::new() };
                self.parse_elements_of(ty, &mut strings)?;
                Attr::dense_strings(self.ctx, ty, &strings.values)
            }
        }
    }

    fn read_hex(&mut self, ty: Type, layout: ElementLayout) -> Result<Attr> {
        let mut bytes = self.parse_hex_string()?;
        let count = static_count(self.ctx, ty)?;
        if layout.is_packed_in_hex() && !matches!(bytes[..], [0 | 0xFF]) {
            if bytes.len() != count.div_ceil(8) {
                bail!(
                    "'{}' takes {} bytes, but {} are given",
                    ty.display(self.ctx),
                    count.div_ceil(8),
                    bytes.len()
                );
            }
            bytes = (0..count).map(|index| bytes[index / 8] >> (index % 8)).collect();
        }
        Attr::dense(self.ctx, ty, bytes)
    }

    /// Parses `"0x..."`.
    pub(super) fn parse_hex_string(&mut self) -> Result<Vec<u8>> {
        let token = self.expect(TokenKind::String)?;
        hex::decode(&unescape(self.text(token))).ok_or_else(|| {
            self.error_at(token.start, "expected \"0x\" and two hexadecimal digits for each byte")
        })
    }
}
