//! Splits text into tokens. It has no state, so looking ahead or going back is just another call.

use std::borrow::Cow;

use super::token::{Token, TokenKind};
use crate::base::unicode::{Lookalike, curly_closer};

const SPACE: u8 = 1;
const DIGIT: u8 = 2;
const HEX_DIGIT: u8 = 4;
const WORD_START: u8 = 8;
const WORD: u8 = 16;
/// May follow `%`, `^`, `#` or `!`.
const SUFFIX: u8 = 32;

/// The classes that each byte is in.
static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 128 {
        classes[byte as usize] = match byte {
            b' ' | b'\t' | b'\n' | b'\r' | 0 => SPACE,
            b'0'..=b'9' => DIGIT | HEX_DIGIT | WORD | SUFFIX,
            b'a'..=b'f' | b'A'..=b'F' => HEX_DIGIT | WORD_START | WORD | SUFFIX,
            b'g'..=b'z' | b'G'..=b'Z' | b'_' => WORD_START | WORD | SUFFIX,
            b'$' | b'.' => WORD | SUFFIX,
            b'-' => SUFFIX,
            _ => 0u8,
        };
        byte += 1;
    }
    classes
};

#[inline]
fn is_in(text: &[u8], at: usize, class: u8) -> bool {
    text.get(at).is_some_and(|&byte| CLASSES[usize::from(byte)] & class != 0)
}

#[inline]
fn skip(text: &[u8], mut at: usize, class: u8) -> usize {
    while is_in(text, at, class) {
        at += 1;
    }
    at
}

/// Whether `text` is one [`TokenKind::Word`], and so needs no quotes.
pub(crate) fn is_word(text: &[u8]) -> bool {
    is_in(text, 0, WORD_START) && skip(text, 1, WORD) == text.len()
}

/// The first token at or after `from`.
#[inline(always)]
pub(crate) fn lex(text: &[u8], from: usize) -> Token {
    // Most tokens follow one space or none, which takes no loop and no guess.
    let from = from + usize::from(text.get(from) == Some(&b' '));
    let start = skip(text, from, SPACE);
    let token = |kind, end| Token { kind, start, end };
    let Some(&first) = text.get(start) else { return token(TokenKind::End, start) };
    let next = start + 1;
    let kind = match first {
        b'a'..=b'z' | b'A'..=b'Z' | b'_' => return token(TokenKind::Word, skip(text, next, WORD)),
        b'0'..=b'9' => return number(text, start),
        b'%' => return prefixed(text, start, TokenKind::ValueId),
        b':' => TokenKind::Colon,
        b',' => TokenKind::Comma,
        b'=' => TokenKind::Equal,
        b'<' => TokenKind::Less,
        b'>' => TokenKind::Greater,
        b'(' => TokenKind::LParen,
        b')' => TokenKind::RParen,
        b'[' => TokenKind::LSquare,
        b']' => TokenKind::RSquare,
        b'}' => TokenKind::RBrace,
        b'-' if text.get(next) == Some(&b'>') => return token(TokenKind::Arrow, next + 1),
        b'-' => TokenKind::Minus,
        _ => return lex_rare(text, start),
    };
    token(kind, next)
}

/// Out of line, to keep the common path small.
#[inline(never)]
fn lex_rare(text: &[u8], start: usize) -> Token {
    let quoted = |kind, quote| {
        string_end(text, quote).map_or((TokenKind::Invalid, 1), |end| (kind, end - start))
    };
    let (kind, len) = match text[start..] {
        [b'/', b'/', ..] => return lex(text, skip_comments(text, start)),
        [b'{', b'-', b'#', ..] => (TokenKind::MetadataBegin, 3),
        [b'#', b'-', b'}', ..] => (TokenKind::MetadataEnd, 3),
        [b'.', b'.', b'.', ..] => (TokenKind::Ellipsis, 3),
        [b'^', ..] => return prefixed(text, start, TokenKind::BlockId),
        [b'#', ..] => return prefixed(text, start, TokenKind::HashId),
        [b'!', ..] => return prefixed(text, start, TokenKind::BangId),
        [b'"', ..] => quoted(TokenKind::String, start),
        [b'@', b'"', ..] => quoted(TokenKind::SymbolId, start + 1),
        [b'@', ..] if is_in(text, start + 1, WORD_START) => {
            (TokenKind::SymbolId, skip(text, start + 1, WORD) - start)
        }
        [b'{', ..] => (TokenKind::LBrace, 1),
        [b'+', ..] => (TokenKind::Plus, 1),
        [b'?', ..] => (TokenKind::Question, 1),
        [b'/', ..] => (TokenKind::Slash, 1),
        [b'*', ..] => (TokenKind::Star, 1),
        [b'|', ..] => (TokenKind::Bar, 1),
        // A whole character, so that the token can be sliced from a `str`.
        _ => (TokenKind::Invalid, text[start].leading_ones().max(1) as usize),
    };
    Token { kind, start, end: start + len }
}

/// The first offset from `at` that is in no comment and is not blank.
pub(crate) fn skip_comments(text: &[u8], mut at: usize) -> usize {
    while text[at..].starts_with(b"//") {
        let line_end =
            memchr::memchr2(b'\n', b'\r', &text[at..]).map_or(text.len(), |len| at + len);
        at = skip(text, line_end, SPACE);
    }
    at
}

/// The end of the name that starts at `at`, behind its sigil.
#[inline(always)]
pub(crate) fn suffix_end(text: &[u8], at: usize) -> usize {
    skip(text, at, if is_in(text, at, DIGIT) { DIGIT } else { SUFFIX })
}

#[inline(always)]
fn prefixed(text: &[u8], start: usize, kind: TokenKind) -> Token {
    let end = suffix_end(text, start + 1);
    Token { kind: if end > start + 1 { kind } else { TokenKind::Invalid }, start, end }
}

#[inline]
fn number(text: &[u8], start: usize) -> Token {
    let token = |kind, end| Token { kind, start, end };
    let end = skip(text, start, DIGIT);
    match text.get(end) {
        Some(b'x') if text[start..end] == *b"0" && is_in(text, end + 1, HEX_DIGIT) => {
            token(TokenKind::Int, skip(text, end + 1, HEX_DIGIT))
        }
        Some(b'.') => {
            let end = skip(text, end + 1, DIGIT);
            let power = end + 1 + usize::from(matches!(text.get(end + 1), Some(b'+' | b'-')));
            let has_power = matches!(text.get(end), Some(b'e' | b'E')) && is_in(text, power, DIGIT);
            token(TokenKind::Float, if has_power { skip(text, power, DIGIT) } else { end })
        }
        _ => token(TokenKind::Int, end),
    }
}

/// The offset past the string that opens at `quote`, or where and why it is malformed.
pub(crate) fn string_end(text: &[u8], quote: usize) -> Result<usize, (usize, &'static str)> {
    let mut at = quote + 1;
    loop {
        at += memchr::memchr3(b'"', b'\\', b'\n', &text[at..]).unwrap_or(text.len() - at);
        at += match text[at..] {
            [b'"', ..] => return Ok(at + 1),
            [b'\\', b'"' | b'\\' | b'n' | b't', ..] => 2,
            [b'\\', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => 3,
            [b'\\', ..] => {
                return Err((
                    at,
                    r#"unknown escape; write \", \\, \n, \t or two hexadecimal digits"#,
                ));
            }
            _ => return Err((at, "the string is not closed on its line")),
        };
    }
}

/// Where and why the [`TokenKind::Invalid`] token at `start` is invalid.
pub(crate) fn explain_invalid(text: &str, start: usize) -> (usize, String) {
    let rest = &text[start..];
    if (rest.starts_with('"') || rest.starts_with("@\""))
        && let Err((at, why)) =
            string_end(text.as_bytes(), start + usize::from(rest.starts_with('@')))
    {
        let is_unclosed = !text[at..].starts_with('\\');
        return match curly_closer(&text[start..at]).filter(|_| is_unclosed) {
            Some((offset, quote)) => (start + offset, quote.message()),
            None => (at, why.into()),
        };
    }
    let sigils = usize::from(rest.starts_with(['@', '%', '^', '#', '!']));
    if let Some(lookalike) = rest[sigils..].chars().next().and_then(Lookalike::of) {
        return (start + sigils, lookalike.message());
    }
    let why = match rest.chars().next().unwrap_or_default() {
        '@' => "expected a letter, '_' or a string after '@'".into(),
        sigil @ ('%' | '^' | '#' | '!') => format!("expected a name after '{sigil}'"),
        other => format!("unexpected character {other:?}"),
    };
    (start, why)
}

/// The bytes that a well-formed string token, with its quotes, stands for.
pub(crate) fn unescape(token: &str) -> Cow<'_, [u8]> {
    let mut rest = &token.as_bytes()[1..token.len() - 1];
    let mut bytes = Vec::new();
    let nibble = |digit: u8| char::from(digit).to_digit(16).unwrap_or(0) as u8;
    while let Some(backslash) = memchr::memchr(b'\\', rest) {
        let (byte, len) = match rest[backslash + 1] {
            b'n' => (b'\n', 2),
            b't' => (b'\t', 2),
            same @ (b'"' | b'\\') => (same, 2),
            high => (nibble(high) << 4 | nibble(rest[backslash + 2]), 3),
        };
        bytes.extend_from_slice(&rest[..backslash]);
        bytes.push(byte);
        rest = &rest[backslash + len..];
    }
    if bytes.is_empty() {
        return Cow::Borrowed(rest);
    }
    bytes.extend_from_slice(rest);
    Cow::Owned(bytes)
}
