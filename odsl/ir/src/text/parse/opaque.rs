//! Types and attributes that nothing defines. Their text is kept, with what it mentions.

use std::ops::Range;
use std::sync::atomic::Ordering;

use smallvec::SmallVec;

use super::Parser;
use super::aliases::use_alias;
use super::attrs::distinct_entry;
use super::literals::{name, parse_unsigned};
use super::resources::resource;
use crate::base::intern::FastMap;
use crate::context::dialect::parametric::Sort;
use crate::text::lexer::{is_word, string_end};
use crate::text::mentions::{MentionKind, mentions};
use crate::text::token::Token;
use crate::{Attr, AttrKind, Name, NamedAttr, Opaque, Result, Type};

/// Keeps `body` as it is, if the dialect allows that, and moves to `end`.
pub(super) fn parse_opaque(
    parser: &mut Parser<'_>,
    sort: Sort,
    token: Token,
    dialect: &str,
    body: Range<usize>,
    end: usize,
) -> Result<Opaque> {
    let (noun, range, body) = (sort.noun(), body.clone(), &parser.text[body]);
    let complaint = match parser.ctx.parametrics.is_partial(dialect) {
        Some(false) => {
            let mnemonic = body
                .trim_start()
                .split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.')
                .next();
            format!("the dialect '{dialect}' has no {noun} '{}'", mnemonic.unwrap_or_default())
        }
        None if !is_word(dialect.as_bytes()) => {
            format!("'{dialect}' cannot be the name of a dialect")
        }
        None if !parser.ctx.allows_unregistered() => {
            format!(
                "this {noun} is of the unregistered dialect '{dialect}'; pass --allow-unregistered-dialect to accept it"
            )
        }
        Some(true) | None => {
            let mentioned = parser.nested(|parser| look_up_mentions(parser, range))?;
            parser.seek(end);
            // The body is printed as it is, so it must not keep the line ends of its file.
            let body = match body.contains('\r') {
                true => Name::new(parser.ctx, &body.replace("\r\n", "\n")),
                false => Name::new(parser.ctx, body),
            };
            return Ok(Opaque { dialect: Name::new(parser.ctx, dialect), body, mentioned });
        }
    };
    Err(parser.error_at(token.start, complaint))
}

/// A dictionary of what each mention in `body` means. One that means nothing is left out.
fn look_up_mentions(parser: &mut Parser<'_>, body: Range<usize>) -> Result<Attr> {
    let (ctx, text) = (parser.ctx, parser.text);
    let mut targets = FastMap::default();
    for mention in mentions(text, body) {
        let spelling = mention.spelling(text);
        let target = match mention.kind {
            MentionKind::Resource => {
                let resource = resource(parser, "builtin", name(parser, mention.token));
                Attr::intern(ctx, AttrKind::DenseResource { ty: Type::NONE, resource })
            }
            MentionKind::Distinct => {
                parser.seek(mention.token.start);
                let number = parse_unsigned(parser, "the number of a distinct attribute")?;
                let id = distinct_entry(parser, number).0;
                Attr::intern(ctx, AttrKind::Distinct { id, referenced: Attr::UNIT })
            }
            _ if parser.aliases.get(spelling).is_none() => continue,
            _ => {
                ctx.has_aliases.store(true, Ordering::Relaxed);
                use_alias(parser, mention.token)?
            }
        };
        targets.insert(spelling, target);
    }
    let entry = |(name, value)| NamedAttr { name: Name::new(ctx, name), value };
    Attr::dictionary(ctx, &targets.into_iter().map(entry).collect::<Vec<_>>())
}

/// The offset past the `>` that matches the `<` at `start`. In between, only brackets, strings,
/// `->` and the `>=` of an integer set mean anything.
pub(super) fn body_end(parser: &Parser<'_>, start: usize) -> Result<usize> {
    let text = parser.text.as_bytes();
    let mut closers = SmallVec::<[u8; 16]>::new();
    let mut at = start;
    loop {
        let Some(&byte) = text.get(at) else {
            return Err(parser.error_at(start, "this '<' is never closed"));
        };
        at += 1;
        match byte {
            b'<' => closers.push(b'>'),
            b'(' => closers.push(b')'),
            b'[' => closers.push(b']'),
            b'{' => closers.push(b'}'),
            b'-' if text.get(at) == Some(&b'>') => at += 1,
            b'>' if text.get(at) == Some(&b'=') && closers.last() == Some(&b')') => {}
            b'"' => {
                at = string_end(text, at - 1)
                    .map_err(|(offset, why)| parser.error_at(offset, why))?
            }
            b'>' | b')' | b']' | b'}' if closers.pop() != Some(byte) => {
                return Err(parser.error_at(
                    start,
                    format!("the brackets after this '<' do not match at a '{}'", char::from(byte)),
                ));
            }
            b'>' if closers.is_empty() => return Ok(at),
            _ => {}
        }
    }
}
