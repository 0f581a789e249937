//! The classes that tokens alone tell. No word is reserved, so a keyword is known by its neighbours.

use std::ops::Range;

use super::{Class, Highlight};
use crate::analysis::Kind;
use crate::analysis::keywords::{
    EXPRESSION, FORMAT, HEADER, ISA_MEMBER, ITEM, JOINT, MEMBER, NAMING, PREFIX, STATEMENT, has,
};
use crate::check::built_in_kind;
use crate::syntax::doc_text;
use crate::syntax::tokens::{Sort, Token, is_word_char, joined_length, tokens};

const OPERATORS: &str = "+-*/%<>=&|^?@!#$";

/// `is_name` says whether a name is known to start at an offset.
pub(super) fn highlights(text: &str, is_name: impl Fn(usize) -> bool) -> Vec<Highlight> {
    let mut found: Vec<Highlight> = Vec::new();
    let mut before = Before::default();
    for token in tokens(text) {
        // It is part of a number or a keyword that has several tokens.
        if found.last().is_some_and(|last| token.start < last.bytes.end) {
            continue;
        }
        let rest = &text[token.start..];
        let mut add = |bytes: Range<usize>, class| {
            found.push(Highlight {
                bytes: token.start + bytes.start..token.start + bytes.end,
                class,
            });
        };
        let whole = 0..token.text.len();
        let mut keyword = None;
        match token.sort {
            Sort::Comment => {
                let is_doc = doc_text(token.text).is_some();
                add(whole, if is_doc { Class::Documentation } else { Class::Comment });
                continue;
            }
            Sort::String | Sort::OpenString => add(whole, Class::String),
            Sort::Mark if rest.starts_with("..") => add(0..2, Class::Operator),
            Sort::Mark if OPERATORS.contains(token.text) => add(whole, Class::Operator),
            Sort::Mark => {}
            Sort::Word if rest.starts_with(|c: char| c.is_ascii_digit()) => {
                numbers(rest, token.text).into_iter().for_each(|bytes| add(bytes, Class::Number));
            }
            Sort::Word if is_name(token.start) => {}
            Sort::Word => {
                keyword = before.keyword(text, token);
                keyword.inspect(|word| add(0..word.len(), Class::Word(Kind::Keyword)));
                if keyword.is_none() && before.starts_type() && built_in_kind(token.text).is_some()
                {
                    add(whole, Class::BuiltIn(Kind::Type));
                }
            }
        }
        before = Before { token: Some(token), keyword };
    }
    found
}

/// The number that `rest` starts with, or else the sizes in its first `word`, as in `4x8xf32`.
fn numbers(rest: &str, word: &str) -> Vec<Range<usize>> {
    if word.strip_prefix("0x").unwrap_or(word).contains('x') {
        let mut end = 0;
        let sizes = word.split('x').map(|part| {
            end += part.len() + 1;
            end - 1 - part.len()..end - 1
        });
        return sizes.filter(|it| word[it.clone()].bytes().all(|c| c.is_ascii_digit())).collect();
    }
    let mut end = word.len();
    while !word.starts_with("0x")
        && let [joint, b'0'..=b'9', ..] = rest.as_bytes()[end..]
        && (joint == b'.' || matches!(joint, b'+' | b'-') && rest[..end].ends_with(['e', 'E']))
    {
        end = rest.len() - rest[end + 1..].trim_start_matches(is_word_char).len();
    }
    Vec::from_iter(Some(0..end))
}

/// The last token that is no comment.
#[derive(Default)]
struct Before<'a> {
    token: Option<Token<'a>>,
    keyword: Option<&'a str>,
}

impl Before<'_> {
    fn starts_type(&self) -> bool {
        self.token.is_some_and(|it| matches!(it.text, ":" | "["))
    }

    /// The keyword that starts with `token`, if one does.
    fn keyword<'t>(&self, text: &'t str, token: Token<'t>) -> Option<&'t str> {
        let (word, rest) = (token.text, &text[token.start..]);
        let next = text[token.end()..].trim_ascii_start();
        let last = self.token.map_or(";", |it| it.text);
        let follows = |lists: &[&str]| self.keyword.is_some_and(|it| has(lists, it));
        let is_after_range = || text[..token.start].trim_ascii_end().ends_with("..");
        if matches!(last, "$" | "!" | "#") || last == "." && !is_after_range() {
            return None;
        }
        if matches!(word, "attr" | "prop" | "parse" | "print") {
            let dashed = &rest[..joined_length(rest, "-")];
            if has(&[FORMAT], dashed) {
                return Some(dashed);
            }
        }
        // In `class Sized for type: Base`, a colon follows a keyword.
        let is_subject = matches!(word, "type" | "attribute") && last == "for";
        let is_label = next.starts_with(':') || next.starts_with('=') && !next.starts_with("==");
        let is_literal = matches!(word, "true" | "false" | "absent");
        if follows(&[NAMING]) || is_label && !is_subject && !is_literal {
            return None;
        }

        // Whoever is typing may not have ended the line before.
        let starts_line = self.token.is_none_or(|it| text[it.end()..token.start].contains('\n'));
        let starts_statement = starts_line || matches!(last, ";" | "{" | "}") || follows(&[PREFIX]);
        let follows_operand = self.token.is_some_and(|it| it.sort != Sort::Mark)
            || matches!(last, ")" | "]" | "}" | ">" | "?" | ",");
        let is_keyword = has(&[EXPRESSION, FORMAT], word)
            || is_subject
            || word == "type" && next.starts_with('<')
            || follows_operand && has(&[JOINT], word)
            || starts_statement
                && has(&[HEADER, ITEM, MEMBER, ISA_MEMBER, STATEMENT, PREFIX], word);
        is_keyword.then_some(word)
    }
}
