//! Builtin attributes, apart from dense data, affine maps and locations.

use smallvec::SmallVec;

use super::Parser;
use crate::intern::FastMap;
use crate::number::IntFormat;
use crate::text::token::{Token, TokenKind};
use crate::{Attr, AttrKind, DYNAMIC, Name, NamedAttr, Result, Type};

/// Parses what follows the keyword of an attribute, given the type that the context supplies.
type KeywordParser<'a> = fn(&mut Parser<'a>, Option<Type>) -> Result<Attr>;

impl<'a> Parser<'a> {
    /// Whether an attribute can start with `token`.
    pub(crate) fn starts_attr(&self, token: Token) -> bool {
        use TokenKind::{Float, HashId, Int, LBrace, LSquare, Minus, String, SymbolId, Word};
        match token.kind {
            Float | HashId | Int | LBrace | LSquare | Minus | String | SymbolId => true,
            Word if Self::keyword_parser(self.text(token)).is_some() => true,
            _ => self.starts_type(token),
        }
    }

    /// Parses an attribute.
    pub fn parse_attr(&mut self) -> Result<Attr> {
        self.parse_attr_with(None)
    }

    /// Parses an attribute that is written without `: type`, because its type is known to be `ty`.
    pub(crate) fn parse_attr_of_type(&mut self, ty: Type) -> Result<Attr> {
        self.parse_attr_with(Some(ty))
    }

    fn parse_attr_with(&mut self, ty: Option<Type>) -> Result<Attr> {
        match self.peek() {
            TokenKind::Int | TokenKind::Float | TokenKind::Minus => self.parse_number_attr(ty),
            TokenKind::String => {
                let value = self.parse_string()?;
                Ok(Attr::typed_string(
                    self.ctx,
                    value,
                    self.parse_type_suffix(ty)?.unwrap_or(Type::NONE),
                ))
            }
            TokenKind::SymbolId => self.parse_symbol_ref(),
            TokenKind::LSquare => {
                self.memoized(|it| &mut it.known_attrs, b']', |it| it.nested(Self::parse_array))
            }
            TokenKind::LBrace => {
                self.memoized(|it| &mut it.known_attrs, b'}', Self::parse_dictionary)
            }
            TokenKind::HashId => self.parse_named_attr(ty),
            _ if let Some(parse) = self.peek_keyword().and_then(Self::keyword_parser) => {
                let start = self.bump().start;
                let attr = self.nested(|parser| parse(parser, ty));
                self.locate(start, attr)
            }
            _ if self.starts_type(self.token) => Ok(Attr::from_type(self.ctx, self.parse_type()?)),
            _ => Err(self.expected("an attribute")),
        }
    }

    fn keyword_parser(keyword: &str) -> Option<KeywordParser<'a>> {
        Some(match keyword {
            "true" => |_, _| Ok(Attr::bool(true)),
            "false" => |_, _| Ok(Attr::bool(false)),
            "unit" => |_, _| Ok(Attr::UNIT),
            "affine_map" => |parser, _| Ok(parser.angled(Self::parse_affine_map)?.to_attr()),
            "affine_set" => |parser, _| parser.angled(Self::parse_affine_set),
            "array" => |parser, _| parser.angled(Self::parse_dense_array),
            "dense" => Self::parse_dense,
            "dense_resource" => Self::parse_dense_resource,
            "distinct" => Self::parse_distinct,
            "loc" => |parser, _| Ok(parser.parse_parenthesized_location()?.to_attr(parser.ctx)),
            "sparse" => Self::parse_sparse,
            "strided" => |parser, _| parser.angled(Self::parse_strided),
            _ => return None,
        })
    }

    /// The type of an attribute: `known`, or else one that follows a colon.
    pub(super) fn parse_type_suffix(&mut self, known: Option<Type>) -> Result<Option<Type>> {
        if known.is_none() && self.eat(TokenKind::Colon) {
            self.parse_type().map(Some)
        } else {
            Ok(known)
        }
    }

    fn parse_number_attr(&mut self, ty: Option<Type>) -> Result<Attr> {
        let literal = self.parse_number()?;
        let default = if literal.token.kind == TokenKind::Int { Type::I64 } else { Type::F64 };
        let ty = self.parse_type_suffix(ty)?.unwrap_or(default);
        Ok(match (ty.float_kind(), IntFormat::of(ty)) {
            (Some(kind), _) => {
                Attr::float_from_bits(self.ctx, kind, self.fit_float(literal, kind)?)
            }
            (_, Some(format)) if format.width <= 64 => {
                Attr::int(self.ctx, ty, self.fit_int(literal, ty, format)?)
            }
            (_, Some(format)) => {
                Attr::big_int(self.ctx, ty, &self.fit_big_int(literal, ty, format)?)
            }
            _ => return Err(self.wrong_literal(literal, ty)),
        })
    }

    /// Parses `@root::@nested`.
    pub(crate) fn parse_symbol_ref(&mut self) -> Result<Attr> {
        let root = self.parse_symbol_name()?;
        let mut nested = SmallVec::<[Name; 4]>::new();
        while self.at(TokenKind::Colon) && self.nth(1).kind == TokenKind::Colon {
            self.bump();
            self.bump();
            nested.push(self.parse_symbol_name()?);
        }
        Ok(Attr::symbol_ref(self.ctx, root, &nested))
    }

    fn parse_array(&mut self) -> Result<Attr> {
        let mut elements = SmallVec::<[Attr; 8]>::new();
        self.delimited(TokenKind::LSquare, TokenKind::RSquare, |parser| {
            parser.parse_attr().map(|attr| elements.push(attr))
        })?;
        Ok(Attr::array(self.ctx, &elements))
    }

    /// Parses `{key = value, key}`.
    pub(crate) fn parse_dictionary(&mut self) -> Result<Attr> {
        let mut entries = SmallVec::<[NamedAttr; 8]>::new();
        self.parse_entries(|_, entry, _| {
            entries.push(entry);
            Ok(())
        })?;
        Attr::dictionary(self.ctx, &entries)
    }

    /// Parses `{key = value, key}` without interning it. `each` gets every entry and the offset of
    /// its key. Keys are distinct and not empty.
    pub(crate) fn parse_entries(
        &mut self,
        each: impl FnMut(&mut Self, NamedAttr, usize) -> Result<()>,
    ) -> Result<()> {
        self.parse_entries_with(|parser, _| parser.parse_attr(), each)
    }

    /// Like [`Self::parse_entries`], with `read_value` for what follows a key's `=`.
    pub(super) fn parse_entries_with(
        &mut self,
        mut read_value: impl FnMut(&mut Self, crate::Name) -> Result<Attr>,
        mut each: impl FnMut(&mut Self, NamedAttr, usize) -> Result<()>,
    ) -> Result<()> {
        let mut keys = KeySet::default();
        let parse_entry = |parser: &mut Self| {
            let key = parser.token;
            let name = parser.parse_keyword_or_string()?;
            if parser.text(key) == "\"\"" {
                return Err(parser.error_at(key.start, "a key cannot be empty"));
            }
            if !keys.insert(name) {
                return Err(parser.error_at(
                    key.start,
                    format!("the key '{}' appears twice", name.as_str(parser.ctx)),
                ));
            }
            let value =
                if parser.eat(TokenKind::Equal) { read_value(parser, name)? } else { Attr::UNIT };
            each(parser, NamedAttr { name, value }, key.start)
        };
        self.nested(|parser| parser.delimited(TokenKind::LBrace, TokenKind::RBrace, parse_entry))
    }

    fn parse_strided(&mut self) -> Result<Attr> {
        let parse_step =
            |parser: &mut Self| {
                let start = parser.token.start;
                if parser.eat(TokenKind::Question) {
                    return Ok(DYNAMIC);
                }
                match parser.parse_int()? {
                    DYNAMIC => Err(parser
                        .error_at(start, "this number is out of range for a stride or an offset")),
                    step => Ok(step),
                }
            };
        let mut strides = SmallVec::<[i64; 8]>::new();
        self.delimited(TokenKind::LSquare, TokenKind::RSquare, |parser| {
            parse_step(parser).map(|step| strides.push(step))
        })?;
        let mut offset = 0;
        if self.eat_separator() {
            self.expect_keyword("offset")?;
            self.expect(TokenKind::Colon)?;
            offset = parse_step(self)?;
        }
        Ok(Attr::strided(self.ctx, &strides, offset))
    }

    fn parse_distinct(&mut self, ty: Option<Type>) -> Result<Attr> {
        self.expect(TokenKind::LSquare)?;
        let start = self.token.start;
        let number: u64 = self.parse_unsigned("the number of a distinct attribute")?;
        self.expect_closer(TokenKind::RSquare)?;
        let referenced = self.angled(|parser| {
            if parser.at(TokenKind::Greater) { Ok(Attr::UNIT) } else { parser.parse_attr_with(ty) }
        })?;
        let (id, known) = self.distinct_entry(number);
        let (id, earlier) = (*id, *known.get_or_insert(referenced));
        if earlier != referenced {
            return Err(self.error_at(
                start,
                format!("distinct[{number}] already refers to {}", earlier.display(self.ctx)),
            ));
        }
        Ok(Attr::intern(self.ctx, AttrKind::Distinct { id, referenced }))
    }

    pub(super) fn distinct_entry(&mut self, number: u64) -> &mut (u32, Option<Attr>) {
        self.distinct.entry(number).or_insert_with(|| (self.ctx.new_distinct_id(), None))
    }
}

/// The keys of one dictionary. A few are scanned, so that most dictionaries allocate nothing.
#[derive(Default)]
struct KeySet {
    first: SmallVec<[Name; 16]>,
    rest: Option<FastMap<Name, ()>>,
}

impl KeySet {
    /// Returns whether `key` is new.
    fn insert(&mut self, key: Name) -> bool {
        if self.first.contains(&key) {
            return false;
        }
        if self.first.len() < self.first.inline_size() {
            self.first.push(key);
            return true;
        }
        self.rest.get_or_insert_default().insert(key, ()).is_none()
    }
}
