//! Types and attributes that nothing defines. Their text is kept, with what it mentions.

use std::ops::Range;
use std::sync::atomic::Ordering;

use smallvec::SmallVec;

use super::Parser;
use crate::dialect::parametric::Sort;
use crate::intern::FastMap;
use crate::text::lexer::{is_word, string_end};
use crate::text::mentions::{MentionKind, mentions};
use crate::text::token::Token;
use crate::{Attr, AttrKind, Name, NamedAttr, Opaque, Result, Type};

impl Parser<'_> {
    /// Keeps `body` as it is, if the dialect allows that, and moves to `end`.
    pub(super) fn parse_opaque(
        &mut self,
        sort: Sort,
        token: Token,
        dialect: &str,
        body: Range<usize>,
        end: usize,
    ) -> Result<Opaque> {
        let (noun, range, body) = (sort.noun(), body.clone(), &self.text[body]);
        let complaint = match self.ctx.parametrics.is_partial(dialect) {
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
            None if !self.ctx.allows_unregistered() => {
                format!(
                    "this {noun} is of the unregistered dialect '{dialect}'; pass --allow-unregistered-dialect to accept it"
                )
            }
            Some(true) | None => {
                let mentioned = self.nested(|parser| parser.look_up_mentions(range))?;
                self.seek(end);
                // The body is printed as it is, so it must not keep the line ends of its file.
                let body = match body.contains('\r') {
                    true => Name::new(self.ctx, &body.replace("\r\n", "\n")),
                    false => Name::new(self.ctx, body),
                };
                return Ok(Opaque { dialect: Name::new(self.ctx, dialect), body, mentioned });
            }
        };
        Err(self.error_at(token.start, complaint))
    }

    /// A dictionary of what each mention in `body` means. One that means nothing is left out.
    fn look_up_mentions(&mut self, body: Range<usize>) -> Result<Attr> {
        let (ctx, text) = (self.ctx, self.text);
        let mut targets = FastMap::default();
        for mention in mentions(text, body) {
            let spelling = mention.spelling(text);
            let target = match mention.kind {
                MentionKind::Resource => {
                    let resource = self.resource(self.name(mention.token));
                    Attr::intern(ctx, AttrKind::DenseResource { ty: Type::NONE, resource })
                }
                MentionKind::Distinct => {
                    self.seek(mention.token.start);
                    let number = self.parse_unsigned("the number of a distinct attribute")?;
                    let id = self.distinct_entry(number).0;
                    Attr::intern(ctx, AttrKind::Distinct { id, referenced: Attr::UNIT })
                }
                _ if self.aliases.get(spelling).is_none() => continue,
                _ => {
                    ctx.has_aliases.store(true, Ordering::Relaxed);
                    self.use_alias(mention.token)?
                }
            };
            targets.insert(spelling, target);
        }
        let entry = |(name, value)| NamedAttr { name: Name::new(ctx, name), value };
        Attr::dictionary(ctx, &targets.into_iter().map(entry).collect::<Vec<_>>())
    }

    /// The offset past the `>` that matches the next token. In between, only brackets, strings,
    /// `->` and the `>=` of an integer set mean anything.
    pub(super) fn body_end(&self) -> Result<usize> {
        let text = self.text.as_bytes();
        let mut closers = SmallVec::<[u8; 16]>::new();
        let mut at = self.token.start;
        loop {
            let Some(&byte) = text.get(at) else {
                return Err(self.error("this '<' is never closed"));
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
                        .map_err(|(offset, why)| self.error_at(offset, why))?
                }
                b'>' | b')' | b']' | b'}' if closers.pop() != Some(byte) => {
                    return Err(self.error(format!(
                        "the brackets after this '<' do not match at a '{}'",
                        char::from(byte)
                    )));
                }
                b'>' if closers.is_empty() => return Ok(at),
                _ => {}
            }
        }
    }
}
