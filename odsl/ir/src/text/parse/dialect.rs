//! What starts with `!` or `#`: aliases, and the types and attributes of dialects.

use smallvec::SmallVec;

use super::Parser;
use super::aliases::use_alias;
use super::attrs::parse_type_suffix;
use super::literals::name;
use super::opaque::{body_end, parse_opaque};
use super::types::{parse_type, starts_type};
use crate::context::dialect::parametric::{Identity, Params, Sort};
use crate::hook::Cx;
use crate::hook::extension::meant_by;
use crate::text::ParametricSyntax;
use crate::text::token::TokenKind;
use crate::{Attr, AttrKind, Diagnostic, Opaque, Result, Type, TypeKind};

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
            let attr = params.into_attr(parser.ctx).and_then(|attr| meant_by(parser.ctx, attr));
            parser.locate(start, attr)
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

/// Parses a type of `dialect` that starts with its bare mnemonic, or any type in full. Of a builtin
/// type and one of the dialect that start alike, `is_first` chooses the latter.
pub(super) fn parse_type_in(
    parser: &mut Parser<'_>,
    dialect: &str,
    is_first: bool,
) -> Result<Type> {
    let word = parser.peek_keyword().filter(|_| is_first || !starts_type(parser, parser.token));
    let find = |word| Params::find(parser.ctx, Sort::Type, &format!("{dialect}.{word}"));
    let Some(params) = word.and_then(find) else { return parse_type(parser) };
    let start = parser.bump().start;
    let ty = parse_params(parser, params).and_then(|params| params.into_type(parser.ctx));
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
    let Some(hook) = ParametricSyntax::of(parser.ctx, params.id).parse else { return Ok(params) };
    let identity = identity_ahead(parser, &params);
    if parser.is_ahead
        && identity
            .is_some_and(|it| !params.clone().referring_to(parser.ctx, it.1).is_defined(parser.ctx))
    {
        return Err(parser.error("earlier text may define this type"));
    }
    if let Some(identity) = identity
        && !parser.open_types.insert(identity)
    {
        parser.bump();
        let name = parser.bump();
        if !parser.eat_closer(TokenKind::Greater) {
            return Err(parser.error_at(name.start, "a type cannot be defined again inside itself"));
        }
        return Ok(params.referring_to(parser.ctx, identity.1));
    }
    let parsed = parser.nested(|parser| hook(&Cx::new(parser.ctx), parser, &mut params));
    identity.inspect(|it| _ = parser.open_types.remove(it));
    parser.locate(parser.previous_end, parsed).map(|()| params)
}

/// Brackets that do not match are the likelier cause of an error in a `body` on a later line.
#[cold]
fn blame_brackets(parser: &Parser<'_>, body: Option<usize>, error: Diagnostic) -> Diagnostic {
    let is_later = |&start: &usize| {
        parser.text.get(start..parser.token.start).is_some_and(|it| it.contains('\n'))
    };
    match (body.filter(is_later).map(|start| body_end(parser, start)), error.location()) {
        (Some(Err(cause)), Some(at)) => cause.with_note(at, error.message()),
        _ => error,
    }
}

/// What identifies the named type whose text starts here with `<"name"`, or with a bare name.
fn identity_ahead(parser: &Parser<'_>, params: &Params) -> Option<Identity> {
    let has_bare_name = || {
        ParametricSyntax::of(parser.ctx, params.id).has_bare_name
            && parser.at_keyword(1)
            && matches!(parser.nth(2).kind, TokenKind::Comma | TokenKind::Greater)
    };
    let has_name = params.id.is_named(parser.ctx)
        && parser.at(TokenKind::Less)
        && (parser.at_string(1) || has_bare_name());
    has_name.then(|| (params.id, Attr::from_name(name(parser, parser.nth(1)))))
}

fn parse_named(parser: &mut Parser<'_>, sort: Sort) -> Result<Named> {
    let token = parser.bump();
    let name = &parser.text(token)[1..];
    let has_body = parser.at(TokenKind::Less) && parser.token.start == token.end;
    if let Some((dialect, _)) = name.split_once('.') {
        if let Some(params) = Params::find(parser.ctx, sort, name) {
            let body = has_body.then_some(parser.token.start);
            let parsed =
                parse_params(parser, params).map_err(|error| blame_brackets(parser, body, error));
            return parsed.map(Named::Registered);
        }
        let end = if has_body { body_end(parser, parser.token.start)? } else { token.end };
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
    let end = body_end(parser, parser.token.start)?;
    parse_opaque(parser, sort, token, name, token.end + 1..end - 1, end).map(Named::Opaque)
}
