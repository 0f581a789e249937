//! What starts with `!` or `#`: aliases, and the types and attributes of dialects.

use smallvec::SmallVec;

use super::Parser;
use super::aliases::use_alias;
use super::attrs::parse_type_suffix;
use super::opaque::{body_end, parse_opaque};
use crate::context::dialect::parametric::{Params, Sort};
use crate::hook::Cx;
use crate::text::ParametricSyntax;
use crate::text::token::TokenKind;
use crate::{Attr, AttrKind, Opaque, Result, Type, TypeKind};

enum Named {
    Alias(Attr),
    Registered(Params),
    Opaque(Opaque),
}

/// Parses a type that starts with `!`.
pub(super) fn parse_named_type(parser: &mut Parser<'_>) -> Result<Type> {
    let start = parser.token.start;
    match parse_named(parser, Sort::Type)? {
        Named::Alias(attr) => {
            Ok(attr.as_type(parser.ctx).expect("an alias with '!' is defined as a type"))
        }
        Named::Registered(params) => parser.locate(start, params.into_type(parser.ctx)),
        Named::Opaque(opaque) => Ok(Type::intern(parser.ctx, TypeKind::Opaque(opaque))),
    }
}

/// Parses an attribute that starts with `#`.
pub(super) fn parse_named_attr(parser: &mut Parser<'_>, known: Option<Type>) -> Result<Attr> {
    let start = parser.token.start;
    match parse_named(parser, Sort::Attr)? {
        Named::Alias(attr) => Ok(attr),
        Named::Registered(mut params) => {
            if let Some(slot) = params.type_slot(parser.ctx)
                && let Some(ty) = parser.nested(|parser| parse_type_suffix(parser, known))?
            {
                *slot = Some(Attr::from_type(parser.ctx, ty));
            }
            parser.locate(start, params.into_attr(parser.ctx))
        }
        Named::Opaque(opaque) => {
            let ty = parse_type_suffix(parser, known)?.unwrap_or(Type::NONE);
            Ok(Attr::intern(parser.ctx, AttrKind::Opaque { opaque, ty }))
        }
    }
}

/// Parses the registered type `name` without its `!dialect.mnemonic`, or any type with one.
pub(crate) fn parse_stripped_type(parser: &mut Parser<'_>, name: &str) -> Result<Type> {
    if parser.at(TokenKind::BangId) {
        return parse_named_type(parser);
    }
    let start = parser.token.start;
    let ty = Params::for_type(parser.ctx, name)
        .and_then(|params| parse_params(parser, params)?.into_type(parser.ctx));
    parser.locate(start, ty)
}

/// Parses the registered attribute `name` without its `#dialect.mnemonic`, or any attribute with
/// one.
pub(crate) fn parse_stripped_attr(parser: &mut Parser<'_>, name: &str) -> Result<Attr> {
    if parser.at(TokenKind::HashId) {
        return parse_named_attr(parser, None);
    }
    let start = parser.token.start;
    let attr = Params::for_attr(parser.ctx, name)
        .and_then(|params| parse_params(parser, params)?.into_attr(parser.ctx));
    parser.locate(start, attr)
}

pub(super) fn parse_params(parser: &mut Parser<'_>, mut params: Params) -> Result<Params> {
    if let Some(hook) = ParametricSyntax::of(parser.ctx, params.id).parse {
        let parsed = parser.nested(|parser| hook(&Cx::new(parser.ctx), parser, &mut params));
        parser.locate(parser.previous_end, parsed)?;
    }
    Ok(params)
}

fn parse_named(parser: &mut Parser<'_>, sort: Sort) -> Result<Named> {
    let token = parser.bump();
    let name = &parser.text(token)[1..];
    let has_body = parser.at(TokenKind::Less) && parser.token.start == token.end;
    if let Some((dialect, _)) = name.split_once('.') {
        if let Some(params) = Params::find(parser.ctx, sort, name) {
            return parse_params(parser, params).map(Named::Registered);
        }
        let end = if has_body { body_end(parser)? } else { token.end };
        let body = token.start + dialect.len() + 2..end;
        return parse_opaque(parser, sort, token, dialect, body, end).map(Named::Opaque);
    }
    if !has_body {
        return use_alias(parser, token).map(Named::Alias);
    }
    // The form `!dialect<mnemonic ...>`.
    let mut full_name = SmallVec::<[u8; 64]>::new();
    for part in [name, ".", parser.text(parser.nth(1))] {
        full_name.extend_from_slice(part.as_bytes());
    }
    if let Some(params) =
        str::from_utf8(&full_name).ok().and_then(|name| Params::find(parser.ctx, sort, name))
    {
        return parser.angled(|parser| {
            parser.bump();
            parse_params(parser, params).map(Named::Registered)
        });
    }
    let end = body_end(parser)?;
    parse_opaque(parser, sort, token, name, token.end + 1..end - 1, end).map(Named::Opaque)
}
