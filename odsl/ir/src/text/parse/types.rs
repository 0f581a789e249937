//! Builtin types.

use smallvec::SmallVec;

use super::Parser;
use crate::text::token::{Token, TokenKind};
use crate::types::{check_memref_element, check_tensor_element};
use crate::{AttrKind, DYNAMIC, FloatKind, Result, Signedness, Type};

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

impl Parser<'_> {
    /// Whether a type can start with `token`.
    pub(crate) fn starts_type(&self, token: Token) -> bool {
        match token.kind {
            TokenKind::LParen | TokenKind::BangId => true,
            TokenKind::Word => TypeWord::of(self.text(token)).is_some(),
            _ => false,
        }
    }

    /// Parses a type.
    #[inline]
    pub fn parse_type(&mut self) -> Result<Type> {
        if self.at(TokenKind::LParen) {
            self.nested(Self::parse_function_type)
        } else {
            self.parse_non_function_type()
        }
    }

    /// Parses `(types)`, and appends them.
    pub(crate) fn parse_parenthesized_types(
        &mut self,
        types: &mut impl Extend<Type>,
    ) -> Result<()> {
        self.delimited(TokenKind::LParen, TokenKind::RParen, |parser| {
            parser.parse_type().map(|ty| types.extend([ty]))
        })
    }

    /// Parses what follows `->`, which is `(types)` or one type, and appends them.
    pub(crate) fn parse_result_types(&mut self, types: &mut impl Extend<Type>) -> Result<()> {
        if self.at(TokenKind::LParen) {
            return self.parse_parenthesized_types(types);
        }
        self.parse_non_function_type().map(|ty| types.extend([ty]))
    }

    fn parse_function_type(&mut self) -> Result<Type> {
        let (mut inputs, mut results) = (Types::new(), Types::new());
        self.parse_parenthesized_types(&mut inputs)?;
        self.expect(TokenKind::Arrow)?;
        self.parse_result_types(&mut results)?;
        Ok(Type::function(self.ctx, &inputs, &results))
    }

    #[inline]
    fn parse_non_function_type(&mut self) -> Result<Type> {
        let common = match self.text.as_bytes()[self.token.start..self.token.end] {
            [b'f', b'3', b'2'] => Type::F32,
            [b'i', b'3', b'2'] => Type::I32,
            [b'i', b'n', b'd', b'e', b'x'] => Type::INDEX,
            _ => return self.parse_other_type(),
        };
        self.bump();
        Ok(common)
    }

    fn parse_other_type(&mut self) -> Result<Type> {
        let parse_body = match self.peek_keyword().and_then(TypeWord::of) {
            Some(TypeWord::Scalar(ty)) => {
                self.bump();
                return Ok(ty);
            }
            Some(TypeWord::TooWide) => {
                return Err(
                    self.error(format!("an integer type has at most {} bits", Type::MAX_INT_WIDTH))
                );
            }
            Some(TypeWord::Complex) => Self::parse_complex_body,
            Some(TypeWord::MemRef) => Self::parse_memref_body,
            Some(TypeWord::Tensor) => Self::parse_tensor_body,
            Some(TypeWord::Tuple) => Self::parse_tuple_body,
            Some(TypeWord::Vector) => Self::parse_vector_body,
            None if self.at(TokenKind::BangId) => return self.parse_named_type(),
            None => return Err(self.expected("a type")),
        };
        self.memoized(
            |parser| &mut parser.known_types,
            b'>',
            |parser| {
                let start = parser.bump().start;
                let ty = parser.nested(|parser| parser.angled(parse_body));
                parser.locate(start, ty)
            },
        )
    }

    fn parse_complex_body(&mut self) -> Result<Type> {
        let start = self.token.start;
        let element = self.parse_type()?;
        self.locate(start, Type::complex(self.ctx, element))
    }

    fn parse_tuple_body(&mut self) -> Result<Type> {
        let mut types = Types::new();
        if !self.at(TokenKind::Greater) {
            self.comma_separated(|parser| parser.parse_type().map(|ty| types.push(ty)))?;
        }
        Ok(Type::tuple(self.ctx, &types))
    }

    fn parse_vector_body(&mut self) -> Result<Type> {
        let (mut shape, mut scalable) = (Shape::new(), SmallVec::<[bool; 8]>::new());
        while self.at(TokenKind::Int) || self.at(TokenKind::LSquare) {
            let is_scalable = self.eat(TokenKind::LSquare);
            let (size, mut end) = self.peek_size()?;
            if is_scalable {
                self.seek(end);
                end = if self.at(TokenKind::RSquare) {
                    self.token.end
                } else {
                    return Err(self.expected("']'"));
                };
            }
            self.expect_x_after(end)?;
            shape.push(size);
            scalable.push(is_scalable);
        }
        let element = self.parse_type()?;
        Type::scalable_vector(self.ctx, &shape, &scalable, element)
    }

    fn parse_tensor_body(&mut self) -> Result<Type> {
        let shape = self.parse_shape_prefix()?;
        let start = self.token.start;
        let element = self.parse_type()?;
        let encoding = if self.eat_separator() { Some(self.parse_attr()?) } else { None };
        self.locate(start, check_tensor_element(self.ctx, element))?;
        match shape {
            Some(shape) => Type::tensor(self.ctx, &shape, element, encoding),
            None if encoding.is_some() => {
                Err(self.error("an unranked tensor cannot have an encoding"))
            }
            None => Type::unranked_tensor(self.ctx, element),
        }
    }

    fn parse_memref_body(&mut self) -> Result<Type> {
        let shape = self.parse_shape_prefix()?;
        let start = self.token.start;
        let element = self.parse_type()?;
        self.locate(start, check_memref_element(self.ctx, element))?;
        let (mut layout, mut space) = (None, None);
        // As in MLIR, a comma after the element type promises a layout or a memory space.
        let mut has_more = self.eat(TokenKind::Comma);
        while has_more {
            let attr = self.parse_attr()?;
            match attr.kind(self.ctx) {
                _ if space.is_some() => {
                    return Err(self.error("nothing may follow the memory space of a memref"));
                }
                AttrKind::AffineMap(_) | AttrKind::Strided { .. } => {
                    match (&shape, layout.replace(attr)) {
                        (None, _) => {
                            return Err(self.error("an unranked memref cannot have a layout"));
                        }
                        (_, Some(_)) => return Err(self.error("a memref has at most one layout")),
                        _ => {}
                    }
                }
                _ => space = Some(attr),
            }
            has_more = self.eat_separator();
        }
        match shape {
            Some(shape) => Type::memref(self.ctx, &shape, element, layout, space),
            None => Type::unranked_memref(self.ctx, element, space),
        }
    }

    /// Parses `2x?x`, or `*x` for no shape.
    #[inline]
    pub(super) fn parse_shape_prefix(&mut self) -> Result<Option<Shape>> {
        if self.at(TokenKind::Star) {
            return self.expect_x_after(self.token.end).map(|()| None);
        }
        let mut shape = Shape::new();
        self.parse_dimensions_with_x(&mut shape)?;
        Ok(Some(shape))
    }

    /// Parses any number of sizes that each end in `x`, as in `2x?x`, and appends them.
    #[inline]
    pub(crate) fn parse_dimensions_with_x(&mut self, shape: &mut impl Extend<i64>) -> Result<()> {
        while self.at(TokenKind::Int) || self.at(TokenKind::Question) {
            let (size, end) = self.peek_dimension()?;
            self.expect_x_after(end)?;
            shape.extend([size]);
        }
        Ok(())
    }

    /// Parses any number of sizes with `x` between them, as in `2x?x3`, and appends them.
    pub(crate) fn parse_dimensions(&mut self, shape: &mut impl Extend<i64>) -> Result<()> {
        let mut has_more = self.at(TokenKind::Int) || self.at(TokenKind::Question);
        while has_more {
            let (size, end) = self.peek_dimension()?;
            shape.extend([size]);
            // An `x` with no size after it starts some other word.
            let rest = self.text[end..].trim_start().strip_prefix('x').map(str::trim_start);
            has_more =
                rest.is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit() || c == '?'));
            if has_more { self.expect_x_after(end)? } else { self.seek(end) }
        }
        Ok(())
    }

    /// The size that the next token starts with, and where that ends.
    #[inline]
    fn peek_dimension(&self) -> Result<(i64, usize)> {
        if self.at(TokenKind::Question) { Ok((DYNAMIC, self.token.end)) } else { self.peek_size() }
    }

    #[inline]
    fn peek_size(&self) -> Result<(i64, usize)> {
        if !self.at(TokenKind::Int) {
            return Err(self.mismatch("a size"));
        }
        match self.text(self.token) {
            // In a shape, `0xf32` is not a hexadecimal number.
            digits if digits.starts_with("0x") => Ok((0, self.token.start + 1)),
            digits => Ok((
                digits.parse().map_err(|_| self.error("this size is too large"))?,
                self.token.end,
            )),
        }
    }

    #[inline]
    fn expect_x_after(&mut self, end: usize) -> Result<()> {
        if self.eat_x_after(end) { Ok(()) } else { Err(self.expected("'x' after a dimension")) }
    }

    /// Consumes the text before `end`, and then an `x` if there is one.
    #[inline]
    fn eat_x_after(&mut self, end: usize) -> bool {
        let is_x = |text: &str, at| text.as_bytes().get(at) == Some(&b'x');
        // Lexing from `end` would read the rest of the shape as a word, once for each dimension.
        let x = if is_x(self.text, end) {
            end
        } else {
            self.seek(end);
            self.token.start
        };
        let found = is_x(self.text, x);
        if found {
            self.seek(x + 1);
        }
        found
    }
}
