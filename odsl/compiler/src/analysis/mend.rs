//! Makes half-typed text parse, well enough to know the names in it.

use std::ops::Range;

use crate::source::FileId;
use crate::syntax;
use crate::syntax::tokens::{Sort, Token, code};

/// `text` with its brackets matched and its strings closed, since the parser recovers from all else.
/// Nothing in it moves.
pub(super) fn balanced(text: &str) -> String {
    let count = |brace| code(text).filter(|token| token.text == brace).count();
    let mut missing = count("{").saturating_sub(count("}"));
    let mut mended = text.to_owned();
    let mut open: Vec<Token> = Vec::new();
    let mut gap = 0;
    for token in code(text) {
        // What stands in the first column is taken to start an item.
        let starts_item = token.sort == Sort::Word && text[..token.start].ends_with('\n');
        while starts_item && missing > 0 {
            let Some(bracket) = open.pop() else { break };
            missing -= usize::from(bracket.text == "{");
            if bracket.text == "{" && text.as_bytes()[gap].is_ascii_whitespace() {
                mended.replace_range(gap..=gap, "}");
                gap += 1;
            } else {
                blank(&mut mended, bracket);
            }
        }
        gap = token.end();

        let opener = match token.text {
            "(" | "[" | "{" => {
                open.push(token);
                continue;
            }
            ")" => "(",
            "]" => "[",
            "}" | ";" => "{",
            _ => {
                let is_foreign = token.sort == Sort::Mark && !token.text.is_ascii();
                if is_foreign
                    || token.sort == Sort::OpenString
                    || matches!(token.text, "/*" | "'" | "`")
                {
                    blank(&mut mended, token);
                }
                continue;
            }
        };
        // No other bracket reaches past the end of a statement.
        while let Some(bracket) = open.pop_if(|last| opener == "{" && last.text != "{") {
            blank(&mut mended, bracket);
        }
        if token.text != ";" && open.pop_if(|last| last.text == opener).is_none() {
            blank(&mut mended, token);
        }
    }
    for bracket in open {
        match bracket.text {
            "{" => mended.push_str("\n}"),
            _ => blank(&mut mended, bracket),
        }
    }
    mended
}

fn blank(text: &mut String, token: Token) {
    text.replace_range(token.start..token.end(), &" ".repeat(token.text.len()));
}

/// `text` with the word at `word`, which may be empty, made a name and its statement brought to an
/// end, in the way that leaves the fewest syntax errors. Nothing before the word moves.
pub(super) fn finished(text: &str, word: Range<usize>) -> String {
    let (before, after) = text.split_at(word.end);
    let candidates = ["", "()", "}", "}\""].into_iter().flat_map(|suffix| {
        // No keyword ends like this.
        let text = format!("{before}x_{suffix}{after}");
        let (end, closers) = statement_end(&text, word.start);
        let endings = [String::new(), format!("{closers};"), format!("{closers}{{}}"), closers];
        endings.map(|ending| balanced(&[&text[..end], &ending, &text[end..]].concat()))
    });
    let mut best = (usize::MAX, text.to_owned());
    for candidate in candidates {
        let mut errors = Vec::new();
        if syntax::parse(FileId(0), &candidate, &mut errors).is_some() && errors.len() < best.0 {
            best = (errors.len(), candidate);
        }
        if best.0 == 0 {
            break;
        }
    }
    best.1
}

/// Where the statement around `offset` stops on its line, and what would close its brackets there.
fn statement_end(text: &str, offset: usize) -> (usize, String) {
    let line_end = text[offset..].find('\n').map_or(text.len(), |length| offset + length);
    let (mut end, mut closers) = (offset, Vec::new());
    for token in code(text).take_while(|token| token.start < line_end) {
        match token.text {
            ";" | "{" | "}" if token.start > offset => break,
            ";" | "{" | "}" => closers.clear(),
            "(" => closers.push(")"),
            "[" => closers.push("]"),
            // A comparison has a space before it.
            "<" if token.start == end => closers.push(">"),
            closer => drop(closers.pop_if(|last| *last == closer)),
        }
        end = token.end();
    }
    (end, closers.into_iter().rev().collect())
}
