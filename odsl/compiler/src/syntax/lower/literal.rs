//! Numbers and strings.

use std::collections::BTreeMap;
use std::num::IntErrorKind;
use std::ops::Range;

use super::expr::lower_expr;
use super::{Lowerer, Reported, Result};
use crate::diagnostic::Diagnostic;
use crate::syntax::Excerpt;
use crate::syntax::ast::{Expr, ExprKind, Ident, Piece, Text};
use crate::syntax::grammar::{Pair, Rule};
use crate::syntax::scan::scan;

pub(super) fn lower_number<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<ExprKind> {
    parse_number(&pair.as_str().replace('_', "")).map_err(|problem| {
        let message = format!("`{}` {problem}", pair.as_str());
        lowerer.report(Diagnostic::error("bad-number", lowerer.span(&pair), message))
    })
}

/// A string in which braces are plain text.
pub(super) fn lower_string<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Ident> {
    let mut rest = contents(&pair);
    let mut text = String::new();
    while !rest.is_empty() {
        rest.start = lower_character(lowerer, rest.clone(), &mut text)?;
    }
    Ok(Ident { text, span: lowerer.span(&pair) })
}

/// A string that may have holes.
pub(super) fn lower_text<'a>(lowerer: &mut Lowerer<'a>, pair: Pair<'a>) -> Result<Text> {
    let mut rest = contents(&pair);
    let mut pieces = Vec::new();
    let mut text = String::new();
    while !rest.is_empty() {
        rest.start = match lowerer.code.as_bytes()[rest.clone()] {
            [b'{', b'{', ..] | [b'}', b'}', ..] => {
                lower_character(lowerer, rest.clone(), &mut text)? + 1
            }
            [b'{', ..] => {
                if !text.is_empty() {
                    pieces.push(Piece::Text(std::mem::take(&mut text)));
                }
                let (hole, end) = lower_hole(lowerer, rest.clone())?;
                pieces.push(Piece::Hole(hole));
                end
            }
            [b'}', ..] => return Err(lower_lone_brace(lowerer, rest.start, "closes nothing")),
            _ => lower_character(lowerer, rest.clone(), &mut text)?,
        };
    }
    if !text.is_empty() || pieces.is_empty() {
        pieces.push(Piece::Text(text));
    }
    Ok(Text { pieces, span: lowerer.span(&pair) })
}

/// Adds the character or escape at the start of `rest` to `text`, and says where it ends.
fn lower_character(
    lowerer: &mut Lowerer<'_>,
    rest: Range<usize>,
    text: &mut String,
) -> Result<usize> {
    let mut chars = lowerer.code[rest.clone()].chars();
    match chars.next() {
        Some('\\') if chars.as_str().starts_with(['\r', '\n']) => {
            chars = chars.as_str().trim_ascii_start().chars();
        }
        Some('\\') => match unescape(&mut chars) {
            Some(c) => text.push(c),
            None => {
                let escape = rest.start..rest.end - chars.as_str().len();
                let message = format!("`{}` is no escape", &lowerer.code[escape.clone()]);
                let help = r#"the escapes are \n, \r, \t, \0, \\, \", \x7f and \u{e9}"#;
                return Err(lowerer.error(lowerer.source.span(escape), message, help));
            }
        },
        c => text.extend(c),
    }
    Ok(rest.end - chars.as_str().len())
}

/// Lowers the `{expr}` at the start of `rest`, and says where it ends.
fn lower_hole(lowerer: &mut Lowerer<'_>, rest: Range<usize>) -> Result<(Expr, usize)> {
    let start = rest.start + 1;
    let Some(text) = hole_text(&lowerer.code[start..rest.end]) else {
        return Err(lower_lone_brace(lowerer, rest.start, "is never closed"));
    };
    let source = Excerpt { text: &text, offset: lowerer.source.offset + start, ..lowerer.source };
    let scanned = scan(source, lowerer.diagnostics).ok_or(Reported)?;
    let mut lowerer = Lowerer {
        source,
        code: &scanned.code,
        docs: BTreeMap::new(),
        depth: lowerer.depth,
        diagnostics: lowerer.diagnostics,
    };
    let expr = lowerer.run(Rule::hole, 0)?.next().expect("a hole holds an expression");
    Ok((lower_expr(&mut lowerer, expr)?, start + text.len() + 1))
}

fn lower_lone_brace(lowerer: &mut Lowerer<'_>, position: usize, problem: &str) -> Reported {
    let brace = &lowerer.code[position..position + 1];
    lowerer.error(
        lowerer.source.span(position..position + 1),
        format!("this `{brace}` in a string {problem}"),
        &format!("write `{brace}{brace}` for a brace, and `\\\"` for a quote inside `{{...}}`"),
    )
}

/// The range of a string between its quotes.
fn contents(string: &Pair<'_>) -> Range<usize> {
    string.as_span().start() + 1..string.as_span().end() - 1
}

/// The code of a hole, up to its closing brace. Escaped quotes become plain ones and continued
/// lines are joined, with spaces as padding so that offsets hold.
fn hole_text(rest: &str) -> Option<String> {
    let mut text = String::new();
    let (mut depth, mut in_string) = (0_usize, false);
    let mut chars = rest.chars().peekable();
    loop {
        match chars.next()? {
            '\\' if chars.next_if_eq(&'"').is_some() => {
                text.push_str(if in_string { "\" " } else { " \"" });
                in_string = !in_string;
            }
            '\\' if !in_string && matches!(chars.peek(), Some('\r' | '\n')) => text.push(' '),
            '\\' => text.extend(['\\', chars.next()?]),
            c if in_string => text.push(c),
            '}' if depth == 0 => return Some(text),
            c => {
                depth = depth + usize::from(c == '{') - usize::from(c == '}');
                text.push(c);
            }
        }
    }
}

/// Reads what follows a backslash.
fn unescape(chars: &mut std::str::Chars<'_>) -> Option<char> {
    let from_hex = |digits: &str| {
        let is_hex = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        u32::from_str_radix(digits, 16).ok().filter(|_| is_hex).and_then(char::from_u32)
    };
    let (digits, rest, max) = match chars.next()? {
        'n' => return Some('\n'),
        'r' => return Some('\r'),
        't' => return Some('\t'),
        '0' => return Some('\0'),
        c @ ('\\' | '"' | '\'') => return Some(c),
        'x' => chars.as_str().split_at_checked(2).map(|(digits, rest)| (digits, rest, '\x7f'))?,
        'u' => {
            let (digits, rest) = chars.as_str().strip_prefix('{')?.split_once('}')?;
            (digits, rest, char::MAX)
        }
        _ => return None,
    };
    *chars = rest.chars();
    from_hex(digits).filter(|&c| c <= max)
}

/// Reads a number that has no separators, or completes a sentence about what is wrong with it.
fn parse_number(text: &str) -> std::result::Result<ExprKind, &'static str> {
    const MALFORMED: &str = "is not a number";
    let (radix, digits) = match text.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (10, text),
    };
    if radix == 10 && text.contains(['.', 'e', 'E']) {
        return match text.parse::<f64>() {
            Ok(value) if value.is_finite() => Ok(ExprKind::Float(value)),
            Ok(_) => Err("is too large for a 64-bit float"),
            Err(_) => Err(MALFORMED),
        };
    }
    match u64::from_str_radix(digits, radix) {
        Ok(bits) => Ok(ExprKind::Int(bits.cast_signed())),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Err("does not fit in 64 bits"),
        Err(_) => Err(MALFORMED),
    }
}
