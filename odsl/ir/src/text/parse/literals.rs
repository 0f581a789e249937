//! Numbers, strings and names.

use num_bigint::BigInt;

use super::Parser;
use crate::number::{IntFormat, IntLiteral};
use crate::text::lexer::unescape;
use crate::text::token::{Token, TokenKind};
use crate::{Diagnostic, FloatKind, Name, Result, Type};

/// A token that stands for a value, before the type that it must fit is known.
#[derive(Clone, Copy)]
pub(super) struct Literal {
    pub(super) is_negative: bool,
    pub(super) token: Token,
}

impl<'a> Parser<'a> {
    /// Parses an integer that fits in an `i64`.
    pub(crate) fn parse_int(&mut self) -> Result<i64> {
        let is_negative = self.eat(TokenKind::Minus);
        if !self.at(TokenKind::Int) {
            return Err(self.mismatch("an integer"));
        }
        let literal = Literal { is_negative, token: self.bump() };
        self.int_literal(literal).to_i64().ok_or_else(|| self.out_of_range(literal, Type::I64))
    }

    /// Parses an integer without a sign that fits in a `T`.
    pub(super) fn parse_unsigned<T: TryFrom<u64>>(&mut self, what: &str) -> Result<T> {
        if !self.at(TokenKind::Int) {
            return Err(self.expected(what));
        }
        let magnitude =
            IntLiteral { is_negative: false, digits: self.text(self.token) }.magnitude();
        let value = magnitude.and_then(|magnitude| magnitude.try_into().ok());
        let value = value.ok_or_else(|| self.error(format!("this is too large for {what}")))?;
        self.bump();
        Ok(value)
    }

    /// Parses a string.
    pub(crate) fn parse_string(&mut self) -> Result<Name> {
        let token = self.expect(TokenKind::String)?;
        Ok(self.name(token))
    }

    /// Parses a word or a string.
    pub(crate) fn parse_keyword_or_string(&mut self) -> Result<Name> {
        if !self.at(TokenKind::Word) && !self.at(TokenKind::String) {
            return Err(self.expected("a name or a string"));
        }
        let token = self.bump();
        Ok(self.name(token))
    }

    /// Parses `@name` or `@"name"`.
    pub(crate) fn parse_symbol_name(&mut self) -> Result<Name> {
        if !self.at(TokenKind::SymbolId) {
            return Err(self.mismatch("a symbol"));
        }
        let token = self.bump();
        Ok(self.name(token))
    }

    /// What a word, a string or a symbol spells.
    pub(crate) fn name(&self, token: Token) -> Name {
        let text = self.text(token);
        match text.strip_prefix('@').unwrap_or(text) {
            quoted if quoted.starts_with('"') => Name::from_bytes(self.ctx, &unescape(quoted)),
            bare => Name::new(self.ctx, bare),
        }
    }

    /// Parses an integer or a float, with its sign.
    #[inline]
    pub(super) fn parse_number(&mut self) -> Result<Literal> {
        let is_negative = self.eat(TokenKind::Minus);
        match self.peek() {
            TokenKind::Int | TokenKind::Float => Ok(Literal { is_negative, token: self.bump() }),
            _ => Err(self.mismatch("a number")),
        }
    }

    /// Parses a number, `true`, `false` or a string.
    #[inline]
    pub(super) fn parse_literal(&mut self) -> Result<Literal> {
        if self.at(TokenKind::String) || matches!(self.peek_keyword(), Some("true" | "false")) {
            return Ok(Literal { is_negative: false, token: self.bump() });
        }
        self.parse_number()
    }

    /// The value of `literal` in `ty`, which has `format` and at most 64 bits.
    #[inline]
    pub(super) fn fit_int(&self, literal: Literal, ty: Type, format: IntFormat) -> Result<i64> {
        match literal.token.kind {
            TokenKind::Int => {
                format.fit(self.int_literal(literal)).ok_or_else(|| self.out_of_range(literal, ty))
            }
            TokenKind::Word if format.width == 1 => {
                Ok(format.wrap((self.text(literal.token) == "true").into()))
            }
            _ => Err(self.wrong_literal(literal, ty)),
        }
    }

    /// The value of `literal` in `ty`, which has `format`.
    pub(super) fn fit_big_int(
        &self,
        literal: Literal,
        ty: Type,
        format: IntFormat,
    ) -> Result<BigInt> {
        match literal.token.kind {
            TokenKind::Int => format
                .fit_big(self.int_literal(literal))
                .ok_or_else(|| self.out_of_range(literal, ty)),
            _ => Err(self.wrong_literal(literal, ty)),
        }
    }

    /// The encoding of `literal`, which is a decimal float or that encoding in hexadecimal.
    #[inline]
    pub(super) fn fit_float(&self, literal: Literal, kind: FloatKind) -> Result<u128> {
        let (text, ty) = (self.text(literal.token), Type::float(kind));
        let error = |message: &str| Err(self.error_at(literal.token.start, message));
        match (literal.token.kind, text.strip_prefix("0x")) {
            (TokenKind::Float, _) if literal.is_negative && !kind.is_signed() => {
                Err(self.out_of_range(literal, ty))
            }
            (TokenKind::Float, _) => Ok(kind.parse_decimal(literal.is_negative, text)),
            (TokenKind::Int, None) => error("a float needs a decimal point, as in '1.0'"),
            (TokenKind::Int, _) if literal.is_negative => {
                error("the bits of a float cannot have a minus sign")
            }
            (TokenKind::Int, Some(hex)) => u128::from_str_radix(hex, 16)
                .ok()
                .filter(|bits| u128::BITS - bits.leading_zeros() <= kind.width())
                .ok_or_else(|| self.out_of_range(literal, ty)),
            _ => Err(self.wrong_literal(literal, ty)),
        }
    }

    #[inline]
    fn int_literal(&self, literal: Literal) -> IntLiteral<'a> {
        IntLiteral { is_negative: literal.is_negative, digits: self.text(literal.token) }
    }

    #[cold]
    fn out_of_range(&self, literal: Literal, ty: Type) -> Diagnostic {
        let message = match self.text(literal.token) {
            "0" if literal.is_negative => "an integer zero cannot have a minus sign".into(),
            _ => format!("this number is out of range for '{}'", ty.display(self.ctx)),
        };
        self.error_at(literal.token.start, message)
    }

    #[cold]
    pub(super) fn wrong_literal(&self, literal: Literal, ty: Type) -> Diagnostic {
        let found = match literal.token.kind {
            TokenKind::Word => "a boolean",
            kind => kind.description(),
        };
        self.error_at(
            literal.token.start,
            format!("{found} cannot have the type '{}'", ty.display(self.ctx)),
        )
    }
}
