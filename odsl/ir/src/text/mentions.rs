//! Finds what the text of an unknown type or attribute refers to outside itself.
//!
//! Aliases, resources and the numbers of distinct attributes mean something only in their file, and
//! the printer names them anew. So the parser looks each mention up, and the printer rewrites it.

use std::ops::Range;

use smallvec::SmallVec;

use super::lexer::{lex, string_end};
use super::token::{Token, TokenKind};

/// A stretch of a body that may refer to something.
pub(super) struct Mention {
    pub(super) kind: MentionKind,
    pub(super) token: Token,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum MentionKind {
    /// `#name` or `!name`.
    Alias,
    /// The same inside `loc(...)`, where a location needs no `loc` of its own.
    LocationAlias,
    /// The key in `dense_resource<key>`.
    Resource,
    /// The number in `distinct[0]`.
    Distinct,
}

impl Mention {
    /// What the mention is filed under. Those of different kinds cannot be spelt alike.
    pub(super) fn spelling<'t>(&self, text: &'t str) -> &'t str {
        &text[self.token.start..self.token.end]
    }
}

/// The mentions in the `body` of `text`, whose brackets match and whose strings end.
pub(super) fn mentions(text: &str, body: Range<usize>) -> impl Iterator<Item = Mention> {
    let bytes = &text.as_bytes()[..body.end];
    // For each open bracket, whether locations stand right inside it.
    let (mut at, mut open) = (body.start, SmallVec::<[bool; 16]>::new());
    std::iter::from_fn(move || {
        while let Some(&byte) = bytes.get(at) {
            let (start, is_in_location) = (at, open.last() == Some(&true));
            at += 1;
            match byte {
                b'"' => at = string_end(bytes, start).unwrap_or(bytes.len()),
                b'(' | b'[' => open.push(is_in_location),
                b'<' | b'{' => open.push(false),
                b'-' if bytes.get(at) == Some(&b'>') => at += 1,
                b')' | b']' | b'>' | b'}' => drop(open.pop()),
                b'#' | b'!' | b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                    let token = lex(bytes, start);
                    at = at.max(token.end);
                    let word = &bytes[start..at];
                    let next = (word == b"loc").then(|| lex(bytes, at));
                    if let Some(opener) = next.filter(|it| it.kind == TokenKind::LParen) {
                        at = opener.end;
                        open.push(true);
                    } else if let Some(mention) = mention_at(bytes, token, is_in_location) {
                        open.extend((mention.token.start > start).then_some(false));
                        at = mention.token.end;
                        return Some(mention);
                    }
                }
                _ => {}
            }
        }
        None
    })
}

fn mention_at(bytes: &[u8], first: Token, is_in_location: bool) -> Option<Mention> {
    use TokenKind::{BangId, HashId, Int, LSquare, Less, String, Word};
    let word = bytes.get(first.start..first.end)?;
    if matches!(first.kind, HashId | BangId) {
        let is_alias = !word.contains(&b'.') && bytes.get(first.end) != Some(&b'<');
        let kind = if is_in_location { MentionKind::LocationAlias } else { MentionKind::Alias };
        return is_alias.then_some(Mention { kind, token: first });
    }
    let (kind, opener, contents) = match word {
        b"dense_resource" => (MentionKind::Resource, Less, [Word, String]),
        b"distinct" => (MentionKind::Distinct, LSquare, [Int, Int]),
        _ => return None,
    };
    let open = Some(lex(bytes, first.end)).filter(|it| it.kind == opener)?;
    let token = Some(lex(bytes, open.end)).filter(|it| contents.contains(&it.kind))?;
    Some(Mention { kind, token })
}
