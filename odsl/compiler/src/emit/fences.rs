//! An example may quote code in its first line, as in `` error="operand `x`" ``. CommonMark allows no
//! backtick there, and would take the closing fence for an opening one.

use std::collections::HashSet;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

/// A line that opens a block, unless it stands in one or in the middle of some text.
struct Opening {
    marks_at: usize,
    info: Range<usize>,
}

/// Spells the backticks after an opening fence as entities, which the parser reads back.
pub(crate) fn with_legal_fences(markdown: String) -> String {
    let mut openings = openings(&markdown);
    if openings.is_empty() {
        return markdown;
    }
    // A stand-in of the same length lets the parser say which of the lines open a block.
    let masked = with_backticks_as("'", &markdown, &openings);
    let block_start = |(event, range): (Event, Range<usize>)| {
        matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))))
            .then_some(range.start)
    };
    let events = Parser::new_ext(&masked, Options::ENABLE_TABLES).into_offset_iter();
    let blocks: HashSet<usize> = events.filter_map(block_start).collect();
    openings.retain(|opening| blocks.contains(&opening.marks_at));
    with_backticks_as("&#96;", &markdown, &openings)
}

fn openings(markdown: &str) -> Vec<Opening> {
    let (mut openings, mut start) = (Vec::new(), 0);
    for line in markdown.split_inclusive('\n') {
        let end = start + line.len();
        if let Some(at) = line.find("```") {
            let info = line[at..].trim_start_matches('`');
            // If the same marks come again, they close a code span.
            if info.contains('`') && !info.contains(&line[at..line.len() - info.len()]) {
                openings.push(Opening { marks_at: start + at, info: end - info.len()..end });
            }
        }
        start = end;
    }
    openings
}

fn with_backticks_as(replacement: &str, markdown: &str, openings: &[Opening]) -> String {
    let (mut text, mut copied) = (String::new(), 0);
    for Opening { info, .. } in openings {
        text.push_str(&markdown[copied..info.start]);
        text.push_str(&markdown[info.clone()].replace('`', replacement));
        copied = info.end;
    }
    text.push_str(&markdown[copied..]);
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_line_that_opens_a_block_is_changed() {
        for opening in ["```a `b`\nc\n```", "- ````a ```b\n  ````", "> ```a `b`\n> ```"] {
            let changed = with_legal_fences(opening.to_owned());
            assert!(changed.contains("&#96;b"), "{changed}");
            assert_eq!(changed.replace("&#96;", "`"), opening);
        }
        for other in ["```a `b` ```", "a ```b `c`", "~~~\n```a `b`\n~~~", "    ```a `b`"] {
            assert_eq!(with_legal_fences(other.to_owned()), other);
        }
    }
}
