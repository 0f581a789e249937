//! The steps that the parsers of declared formats are made of.
//!
//! A literal is a keyword or punctuation, as a format quotes it. `ahead` counts the tokens to look
//! past.

use smallvec::SmallVec;

use super::Parser;
use super::affine::parse_affine_map;
use super::attrs::{parse_attr, parse_attr_of_type, starts_attr};
use super::dense::parse_dense_array_of;
use super::dialect::{parse_stripped_attr, parse_stripped_type, parse_type_in};
use super::literals::{
    fit_float, name, parse_int, parse_keyword_or_string, parse_number, parse_string,
    parse_symbol_name,
};
use super::types::{Shape, parse_dimensions, parse_shape_prefix, parse_type, starts_type};
use crate::base::bail;
use crate::context::dialect::field::{EnumDef, Storage};
use crate::context::number::{BigInt, IntLiteral};
use crate::hook::Cx;
use crate::text::lexer::is_word;
use crate::text::token::{Token, TokenKind};
use crate::{AffineMap, Attr, FloatKind, Result, Type, TypeKind};

impl Parser<'_> {
    #[inline]
    pub(super) fn ahead(&self, ahead: i64) -> Token {
        if ahead == 0 { self.token } else { self.further_ahead(ahead) }
    }

    fn further_ahead(&self, ahead: i64) -> Token {
        // To a format, `-1` and `%pair#1` are one token each.
        (0..ahead).fold(self.token, |token, _| {
            let next = self.after(token);
            match (token.kind, next.kind) {
                (TokenKind::Minus, TokenKind::Int | TokenKind::Float) => self.after(next),
                (TokenKind::ValueId, TokenKind::HashId) if next.start == token.end => {
                    self.after(next)
                }
                _ => next,
            }
        })
    }

    /// Whether `literal` stands there. A trailing comma does not count as one.
    #[inline]
    pub fn at_literal(&self, ahead: i64, literal: &str) -> bool {
        let token = self.ahead(ahead);
        self.spells(token, literal) && !(literal == "," && self.is_trailing_comma(token))
    }

    /// Whether any comma stands there, for a format in which a closing bracket may follow one.
    pub fn at_comma(&self, ahead: i64) -> bool {
        self.ahead(ahead).kind == TokenKind::Comma
    }

    /// Whether a word stands there.
    #[inline]
    pub fn at_keyword(&self, ahead: i64) -> bool {
        self.ahead(ahead).kind == TokenKind::Word
    }

    /// Whether a number stands there, with its sign if it has one.
    pub fn at_number(&self, ahead: i64) -> bool {
        let token = self.ahead(ahead);
        let unsigned = if token.kind == TokenKind::Minus { self.after(token) } else { token };
        matches!(unsigned.kind, TokenKind::Int | TokenKind::Float)
    }

    /// Whether a string stands there.
    #[inline]
    pub fn at_string(&self, ahead: i64) -> bool {
        self.ahead(ahead).kind == TokenKind::String
    }

    /// Whether `@name` stands there.
    #[inline]
    pub fn at_symbol(&self, ahead: i64) -> bool {
        self.ahead(ahead).kind == TokenKind::SymbolId
    }

    /// Whether `#name` stands there.
    #[inline]
    pub fn at_hash(&self, ahead: i64) -> bool {
        self.ahead(ahead).kind == TokenKind::HashId
    }

    /// Whether `!name` stands there.
    #[inline]
    pub fn at_bang(&self, ahead: i64) -> bool {
        self.ahead(ahead).kind == TokenKind::BangId
    }

    /// Whether a type starts there.
    pub fn at_type(&self, ahead: i64) -> bool {
        starts_type(self, self.ahead(ahead))
    }

    /// Whether an attribute starts there.
    pub fn at_attr(&self, ahead: i64) -> bool {
        starts_attr(self, self.ahead(ahead))
    }

    /// Whether `%name` stands there.
    #[inline]
    pub fn at_value(&self, ahead: i64) -> bool {
        self.ahead(ahead).kind == TokenKind::ValueId
    }

    /// Whether `^name` stands there.
    #[inline]
    pub fn at_block(&self, ahead: i64) -> bool {
        self.ahead(ahead).kind == TokenKind::BlockId
    }

    /// Consumes `literal`, and a trailing comma before it.
    #[inline]
    pub fn expect_literal(&mut self, literal: &str) -> Result<()> {
        if !self.spells(self.token, literal) {
            return self.miss_literal(literal);
        }
        self.bump();
        Ok(())
    }

    /// MLIR reports missing punctuation after the last token, and a missing keyword at the next.
    #[cold]
    fn miss_literal(&mut self, literal: &str) -> Result<()> {
        if self.eat_trailing_comma(|parser, closer| parser.spells(closer, literal)) {
            return Ok(());
        }
        // In `4xi32`, the lexer has taken the `x` for the start of a word.
        if literal == "x" && self.peek_keyword().is_some_and(|word| word.starts_with('x')) {
            self.seek(self.token.start + 1);
            return Ok(());
        }
        let quoted = format!("'{literal}'");
        Err(if is_word(literal.as_bytes()) {
            self.mismatch(&quoted)
        } else {
            self.expected(&quoted)
        })
    }

    /// Consumes `literal` if it is next, unless it is a trailing comma.
    #[inline]
    pub fn eat_literal(&mut self, literal: &str) -> Result<bool> {
        Ok(match literal {
            "," => self.eat_separator(),
            _ => self.spells(self.token, literal) && self.eat(self.peek()),
        })
    }

    /// Fails at the next token, where `what` should stand.
    pub fn fail_expecting(&self, what: &str) -> Result<()> {
        Err(self.mismatch(what))
    }

    /// Fails at the next token with `message`.
    pub fn fail_at_next(&self, message: &str) -> Result<()> {
        Err(self.error_at(self.token.start, message))
    }

    /// Reads an integer.
    #[inline]
    pub fn read_int(&mut self) -> Result<i64> {
        parse_int(self)
    }

    /// Reads an integer of any size.
    pub fn read_bigint<'c>(&mut self, cx: &'c Cx<'_>) -> Result<BigInt<'c>> {
        let is_negative = self.eat(TokenKind::Minus);
        if !self.at(TokenKind::Int) {
            return Err(self.mismatch("an integer"));
        }
        let token = self.bump();
        let magnitude =
            IntLiteral { is_negative, digits: self.text(token) }.big_magnitude(Type::MAX_INT_WIDTH);
        let magnitude =
            magnitude.ok_or_else(|| self.error_at(token.start, "this fits no integer type"))?;
        let value = num_bigint::BigInt::from(magnitude);
        Ok(BigInt(cx.list(&if is_negative { -value } else { value }.to_signed_bytes_le())))
    }

    /// Reads a float, or the bits of an `f64` in hexadecimal.
    pub fn read_float(&mut self) -> Result<f64> {
        let literal = parse_number(self)?;
        Ok(FloatKind::F64.to_f64(fit_float(self, literal, FloatKind::F64)?))
    }

    /// Reads the value of the float type `ty` that is nearest to a number, or its bits in hexadecimal.
    pub fn read_rounded(&mut self, ty: Type) -> Result<f64> {
        let (start, ctx) = (self.token.start, self.ctx);
        let Some(kind) = ty.float_kind() else {
            bail!("needs a float type, not '{}'", ty.display(ctx))
        };
        let literal = parse_number(self)?;
        let bits = match self.text[start..].starts_with("0x") {
            true => Some(fit_float(self, literal, kind)?),
            false => kind.rounded(FloatKind::F64.to_f64(fit_float(self, literal, FloatKind::F64)?)),
        };
        let too_far =
            || self.error_at(start, format!("this is out of range for '{}'", kind.keyword()));
        Ok(kind.to_f64(bits.ok_or_else(too_far)?))
    }

    /// Reads `true` or `false`, or `1` or `0`.
    pub fn read_bool(&mut self) -> Result<bool> {
        let value = match self.text(self.token) {
            "true" | "1" => true,
            "false" | "0" => false,
            _ => return Err(self.mismatch("'true' or 'false'")),
        };
        self.bump();
        Ok(value)
    }

    /// Reads a string.
    pub fn read_string<'c>(&mut self, cx: &Cx<'c>) -> Result<&'c str> {
        Ok(parse_string(self)?.as_hook_text(cx.context()))
    }

    /// Reads a word or a string.
    pub fn read_keyword<'c>(&mut self, cx: &Cx<'c>) -> Result<&'c str> {
        Ok(parse_keyword_or_string(self)?.as_hook_text(cx.context()))
    }

    /// Reads `@name`.
    pub fn read_symbol<'c>(&mut self, cx: &Cx<'c>) -> Result<&'c str> {
        Ok(parse_symbol_name(self)?.as_hook_text(cx.context()))
    }

    /// Reads a case of an enum or, for flags, one or more with separators.
    pub fn read_case(&mut self, def: &EnumDef) -> Result<i64> {
        let mut value = self.read_case_token(def)?;
        while def.separator.is_some_and(|separator| self.continues_flags(def, separator.trim())) {
            self.bump();
            value |= self.read_case_token(def)?;
        }
        Ok(value)
    }

    /// Reads a value of an enum that stands in quotes.
    pub fn read_quoted_case(&mut self, def: &EnumDef) -> Result<i64> {
        if self.at(TokenKind::String) {
            self.read_case_token(def)
        } else {
            Err(self.mismatch(&format!("a case of {} in quotes", def.name)))
        }
    }

    /// A comma may also belong to the enclosing format.
    fn continues_flags(&self, def: &EnumDef, separator: &str) -> bool {
        self.at_literal(0, separator)
            && (separator != ","
                || def.resembles(self.text(self.nth(1))) && !self.at_literal(2, "="))
    }

    pub(super) fn read_case_token(&mut self, def: &EnumDef) -> Result<i64> {
        let token = self.token;
        let text = match token.kind {
            TokenKind::Word => self.text(token),
            TokenKind::String => name(self, token).as_str(self.ctx),
            _ => return Err(self.mismatch(&format!("a case of {}", def.name))),
        };
        self.bump();
        self.locate(token.start, def.read(text))
    }

    /// Reads a type.
    #[inline]
    pub fn read_type(&mut self) -> Result<Type> {
        parse_type(self)
    }

    /// Reads one or more types with commas. A comma that no type follows is left.
    pub fn read_types<'c>(&mut self, cx: &'c Cx<'_>) -> Result<&'c [Type]> {
        let mut types = SmallVec::<[Type; 8]>::new();
        types.push(parse_type(self)?);
        while self.at(TokenKind::Comma) && self.at_type(1) {
            self.bump();
            types.push(parse_type(self)?);
        }
        Ok(cx.list(&types))
    }

    /// Reads the registered type `name`, with or without its `!dialect.mnemonic`.
    pub fn read_short_type(&mut self, name: &str) -> Result<Type> {
        let start = self.token.start;
        let ty = parse_stripped_type(self, name)?;
        match ty.as_parametric(self.ctx) {
            Some(found) if found.name(self.ctx) == name => Ok(ty),
            _ => Err(self
                .error_at(start, format!("expected '!{name}', found '{}'", ty.display(self.ctx)))),
        }
    }

    /// Reads a type, which needs no `!dialect.` if it is of `dialect`.
    pub fn read_type_in(&mut self, dialect: &str, is_first: bool) -> Result<Type> {
        parse_type_in(self, dialect, is_first)
    }

    /// Reads `(inputs) -> results`, or an alias of such a type.
    pub fn read_function_type(&mut self) -> Result<Type> {
        let start = self.token.start;
        let ty = parse_type(self)?;
        match ty.kind(self.ctx) {
            TypeKind::Function { .. } => Ok(ty),
            _ => Err(self.error_at(
                start,
                format!("expected a function type, found '{}'", ty.display(self.ctx)),
            )),
        }
    }

    /// Reads an attribute.
    pub fn read_attr(&mut self) -> Result<Attr> {
        parse_attr(self)
    }

    /// Reads an attribute without whatever `storage` makes redundant.
    pub fn read_stored(&mut self, storage: Storage) -> Result<Attr> {
        let (ctx, start) = (self.ctx, self.token.start);
        let attr = match storage {
            Storage::Int(ty) | Storage::Float(ty) => parse_attr_of_type(self, ty)?,
            Storage::String => parse_attr_of_type(self, Type::NONE)?,
            Storage::DenseArray(element) if !self.at(TokenKind::HashId) => {
                parse_dense_array_of(self, element)?
            }
            Storage::Enum(def) => Attr::int(ctx, def.ty, self.read_case_token(def)?),
            Storage::Dialect(name) | Storage::DialectEnum(name, _) => {
                parse_stripped_attr(self, name)?
            }
            _ => parse_attr(self)?,
        };
        if !storage.accepts(ctx, attr) {
            return Err(self.error_at(
                start,
                format!("expected {}, found {}", storage.describe(ctx), attr.display(ctx)),
            ));
        }
        Ok(attr)
    }

    /// Reads an attribute of type `ty`, which the text leaves out.
    pub fn read_untyped(&mut self, ty: Type) -> Result<Attr> {
        parse_attr_of_type(self, ty)
    }

    /// Reads `(d0) -> (d0)`.
    pub fn read_map(&mut self) -> Result<AffineMap> {
        parse_affine_map(self)
    }

    /// Reads `4x?x8`, or nothing.
    pub fn read_dimensions<'c>(&mut self, cx: &'c Cx<'_>) -> Result<&'c [i64]> {
        let mut shape = Shape::new();
        parse_dimensions(self, &mut shape)?;
        Ok(cx.list(&shape))
    }

    /// Reads what stands before an element type: `4x?x`, nothing, or `*x` for no shape.
    pub fn read_shape<'c>(&mut self, cx: &'c Cx<'_>) -> Result<Option<&'c [i64]>> {
        Ok(parse_shape_prefix(self)?.map(|shape| cx.list(&shape)))
    }
}
