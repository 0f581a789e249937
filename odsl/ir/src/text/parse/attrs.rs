//! Builtin attributes, apart from dense data, affine maps and locations.

use smallvec::SmallVec;

use super::Parser;
use super::affine::{parse_affine_map, parse_affine_set};
use super::dense::{parse_dense, parse_dense_array, parse_sparse};
use super::dialect::parse_named_attr;
use super::literals::{
    fit_big_int, fit_float, fit_int, parse_int, parse_keyword_or_string, parse_number,
    parse_string, parse_symbol_name, parse_unsigned, wrong_literal,
};
use super::location::parse_parenthesized_location;
use super::memo::memoized;
use super::resources::parse_dense_resource;
use super::types::{parse_type, starts_type};
use crate::base::intern::FastMap;
use crate::context::number::IntFormat;
use crate::text::FIRST_SHARED_DISTINCT;
use crate::text::token::{Token, TokenKind};
use crate::{Attr, AttrKind, DYNAMIC, Name, NamedAttr, Result, Type};

/// Parses what follows the keyword of an attribute, given the type that the context supplies.
type KeywordParser = fn(&mut Parser<'_>, Option<Type>) -> Result<Attr>;

/// Whether an attribute can start with `token`.
pub(crate) fn starts_attr(parser: &Parser<'_>, token: Token) -> bool {
    use TokenKind::{Float, HashId, Int, LBrace, LSquare, Minus, String, SymbolId, Word};
    match token.kind {
        Float | HashId | Int | LBrace | LSquare | Minus | String | SymbolId => true,
        Word if keyword_parser(parser.text(token)).is_some() => true,
        _ => starts_type(parser, token),
    }
}

/// Parses an attribute.
pub(super) fn parse_attr(parser: &mut Parser<'_>) -> Result<Attr> {
    parse_attr_with(parser, None)
}

/// Parses an attribute that is written without `: type`, because its type is known to be `ty`.
pub(crate) fn parse_attr_of_type(parser: &mut Parser<'_>, ty: Type) -> Result<Attr> {
    parse_attr_with(parser, Some(ty))
}

fn parse_attr_with(parser: &mut Parser<'_>, ty: Option<Type>) -> Result<Attr> {
    match parser.peek() {
        TokenKind::Int | TokenKind::Float | TokenKind::Minus => parse_number_attr(parser, ty),
        TokenKind::String => {
            let value = parse_string(parser)?;
            Ok(Attr::typed_string(
                parser.ctx,
                value,
                parse_type_suffix(parser, ty)?.unwrap_or(Type::NONE),
            ))
        }
        TokenKind::SymbolId => parse_symbol_ref(parser),
        TokenKind::LSquare => {
            memoized(parser, |it| &mut it.known_attrs, b']', |it| it.nested(parse_array))
        }
        TokenKind::LBrace => memoized(parser, |it| &mut it.known_attrs, b'}', parse_dictionary),
        TokenKind::HashId => parse_named_attr(parser, ty),
        _ if let Some(parse) = parser.peek_keyword().and_then(keyword_parser) => {
            let start = parser.bump().start;
            let attr = parser.nested(|parser| parse(parser, ty));
            parser.locate(start, attr)
        }
        _ if starts_type(parser, parser.token) => {
            Ok(Attr::from_type(parser.ctx, parse_type(parser)?))
        }
        _ => Err(parser.expected("an attribute")),
    }
}

fn keyword_parser(keyword: &str) -> Option<KeywordParser> {
    Some(match keyword {
        "true" => |_, _| Ok(Attr::bool(true)),
        "false" => |_, _| Ok(Attr::bool(false)),
        "unit" => |_, _| Ok(Attr::UNIT),
        "affine_map" => |parser, _| Ok(parser.angled(parse_affine_map)?.to_attr()),
        "affine_set" => |parser, _| parser.angled(parse_affine_set),
        "array" => |parser, _| parser.angled(parse_dense_array),
        "dense" => parse_dense,
        "dense_resource" => parse_dense_resource,
        "distinct" => parse_distinct,
        "loc" => |parser, _| Ok(parse_parenthesized_location(parser)?.to_attr(parser.ctx)),
        "sparse" => parse_sparse,
        "strided" => |parser, _| parser.angled(parse_strided),
        _ => return None,
    })
}

/// The type of an attribute: `known`, or else one that follows a colon.
pub(super) fn parse_type_suffix(
    parser: &mut Parser<'_>,
    known: Option<Type>,
) -> Result<Option<Type>> {
    if known.is_none() && parser.eat(TokenKind::Colon) {
        parse_type(parser).map(Some)
    } else {
        Ok(known)
    }
}

fn parse_number_attr(parser: &mut Parser<'_>, ty: Option<Type>) -> Result<Attr> {
    let literal = parse_number(parser)?;
    let default = if literal.token.kind == TokenKind::Int { Type::I64 } else { Type::F64 };
    let ty = parse_type_suffix(parser, ty)?.unwrap_or(default);
    Ok(match (ty.float_kind(), IntFormat::of(ty)) {
        (Some(kind), _) => {
            Attr::float_from_bits(parser.ctx, kind, fit_float(parser, literal, kind)?)
        }
        // MLIR blames the token after the type.
        _ if literal.token.kind == TokenKind::Float => {
            return Err(parser.error(wrong_literal(parser, literal, ty).message()));
        }
        (_, Some(format)) if format.width <= 64 => {
            Attr::int(parser.ctx, ty, fit_int(parser, literal, ty, format)?)
        }
        (_, Some(format)) => {
            Attr::big_int(parser.ctx, ty, &fit_big_int(parser, literal, ty, format)?)
        }
        _ => return Err(wrong_literal(parser, literal, ty)),
    })
}

/// Parses `@root::@nested`.
pub(crate) fn parse_symbol_ref(parser: &mut Parser<'_>) -> Result<Attr> {
    let root = parse_symbol_name(parser)?;
    let mut nested = SmallVec::<[Name; 4]>::new();
    while parser.at(TokenKind::Colon) && parser.nth(1).kind == TokenKind::Colon {
        parser.bump();
        parser.bump();
        nested.push(parse_symbol_name(parser)?);
    }
    Ok(Attr::symbol_ref(parser.ctx, root, &nested))
}

fn parse_array(parser: &mut Parser<'_>) -> Result<Attr> {
    let mut elements = SmallVec::<[Attr; 8]>::new();
    parser.delimited(TokenKind::LSquare, TokenKind::RSquare, |parser| {
        parse_attr(parser).map(|attr| elements.push(attr))
    })?;
    Ok(Attr::array(parser.ctx, &elements))
}

/// Parses `{key = value, key}`.
pub(crate) fn parse_dictionary(parser: &mut Parser<'_>) -> Result<Attr> {
    let mut entries = SmallVec::<[NamedAttr; 8]>::new();
    parse_entries(parser, |_, entry, _| {
        entries.push(entry);
        Ok(())
    })?;
    Attr::dictionary(parser.ctx, &entries)
}

/// Parses `{key = value, key}` without interning it. `each` gets every entry and the offset of
/// its key. Keys are distinct and not empty.
pub(crate) fn parse_entries<'a>(
    parser: &mut Parser<'a>,
    each: impl FnMut(&mut Parser<'a>, NamedAttr, usize) -> Result<()>,
) -> Result<()> {
    parse_entries_with(parser, |parser, _| parse_attr(parser), each)
}

/// Like [`parse_entries`], with `read_value` for what follows a key's `=`.
pub(super) fn parse_entries_with<'a>(
    parser: &mut Parser<'a>,
    mut read_value: impl FnMut(&mut Parser<'a>, crate::Name) -> Result<Attr>,
    mut each: impl FnMut(&mut Parser<'a>, NamedAttr, usize) -> Result<()>,
) -> Result<()> {
    let mut keys = KeySet::default();
    let parse_entry = |parser: &mut Parser<'a>| {
        let key = parser.token;
        let name = parse_keyword_or_string(parser)?;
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
    parser.nested(|parser| parser.delimited(TokenKind::LBrace, TokenKind::RBrace, parse_entry))
}

fn parse_strided(parser: &mut Parser<'_>) -> Result<Attr> {
    let parse_step = |parser: &mut Parser<'_>| {
        let start = parser.token.start;
        if parser.eat(TokenKind::Question) {
            return Ok(DYNAMIC);
        }
        match parse_int(parser)? {
            DYNAMIC => {
                Err(parser.error_at(start, "this number is out of range for a stride or an offset"))
            }
            step => Ok(step),
        }
    };
    let mut strides = SmallVec::<[i64; 8]>::new();
    parser.delimited(TokenKind::LSquare, TokenKind::RSquare, |parser| {
        parse_step(parser).map(|step| strides.push(step))
    })?;
    let mut offset = 0;
    if parser.eat_separator() {
        parser.expect_keyword("offset")?;
        parser.expect(TokenKind::Colon)?;
        offset = parse_step(parser)?;
    }
    Ok(Attr::strided(parser.ctx, &strides, offset))
}

fn parse_distinct(parser: &mut Parser<'_>, ty: Option<Type>) -> Result<Attr> {
    parser.expect(TokenKind::LSquare)?;
    let start = parser.token.start;
    let number: u64 = parse_unsigned(parser, "the number of a distinct attribute")?;
    parser.expect_closer(TokenKind::RSquare)?;
    let referenced = parser.angled(|parser| {
        if parser.at(TokenKind::Greater) { Ok(Attr::UNIT) } else { parse_attr_with(parser, ty) }
    })?;
    let (id, known) = distinct_entry(parser, number);
    let (id, earlier) = (*id, *known.get_or_insert(referenced));
    if earlier != referenced {
        return Err(parser.error_at(
            start,
            format!("distinct[{number}] already refers to {}", earlier.display(parser.ctx)),
        ));
    }
    Ok(Attr::intern(parser.ctx, AttrKind::Distinct { id, referenced }))
}

/// The id that each number of a distinct attribute stands for, and what it refers to.
pub(super) type DistinctIds = FastMap<u64, (u32, Option<Attr>)>;

pub(super) fn distinct_entry<'c>(
    parser: &'c mut Parser<'_>,
    number: u64,
) -> &'c mut (u32, Option<Attr>) {
    let is_shared = number >= FIRST_SHARED_DISTINCT;
    let ids = if is_shared { &mut parser.shared_distinct } else { &mut parser.distinct };
    ids.entry(number).or_insert_with(|| (parser.ctx.new_distinct_id(), None))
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
