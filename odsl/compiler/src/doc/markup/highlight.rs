//! Says how to colour MLIR and odsl, whose tokens are near enough to be split alike.

use crate::syntax::tokens::{Sort, first_token, joined_length};

const KEYWORDS: &[&str] = &[
    "absent",
    "and",
    "as",
    "build",
    "called",
    "const",
    "constraint",
    "convert",
    "else",
    "extern",
    "false",
    "fn",
    "fold",
    "for",
    "if",
    "illegal",
    "implies",
    "in",
    "inexact",
    "is",
    "legal",
    "let",
    "match",
    "means",
    "not",
    "or",
    "poison",
    "require",
    "retype",
    "rule",
    "sep",
    "set",
    "syntax",
    "table",
    "true",
    "undefined",
    "unfolded",
    "when",
    "where",
];

const TYPES: &[&str] = &["bf16", "complex", "index", "memref", "tensor", "tuple", "vector"];

/// All of `code`, each piece with its CSS class. Other languages are one plain piece.
pub(super) fn tokens<'a>(
    language: &str,
    mut code: &'a str,
) -> impl Iterator<Item = (Option<&'static str>, &'a str)> {
    std::iter::from_fn(move || {
        let first = code.chars().next()?;
        let (class, length) = match language {
            "mlir" | "odsl" => token(code, first, language == "odsl"),
            _ => (None, code.len()),
        };
        let (text, rest) = code.split_at(length);
        code = rest;
        Some((class, text))
    })
}

/// The class and the length of the token at the start of `code`.
fn token(code: &str, first: char, is_odsl: bool) -> (Option<&'static str>, usize) {
    let (sort, length) = first_token(code).unwrap_or((Sort::Mark, 0));
    let width = first.len_utf8();
    let word = || width + joined_length(&code[width..], ".");
    match first {
        _ if sort == Sort::Comment && (is_odsl || code.starts_with("//")) => {
            (Some("comment"), length)
        }
        '"' => (Some("string"), length),
        '%' | '$' | '^' | '@' if word() > width => (Some("value"), word()),
        '!' | '#' if word() > width => (Some("type"), word()),
        '0'..='9' => (
            Some("number"),
            code.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(code.len()),
        ),
        // The `x` of `4xf32` is no part of what follows.
        'x' if is_type(&code[1..word()]) || is_size(&code[1..]) => (None, 1),
        _ if sort == Sort::Word => {
            let class = match &code[..word()] {
                word if is_type(word) => Some("type"),
                word if is_odsl => KEYWORDS.contains(&word).then_some("keyword"),
                word => word.contains('.').then_some("keyword"),
            };
            (class, word())
        }
        _ => (None, width),
    }
}

fn is_size(code: &str) -> bool {
    code.starts_with(|c: char| c.is_ascii_digit())
}

fn is_type(word: &str) -> bool {
    let width = ["i", "si", "ui", "f"].iter().find_map(|prefix| word.strip_prefix(prefix));
    TYPES.contains(&word) || width.is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()))
}
