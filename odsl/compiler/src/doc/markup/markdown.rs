//! Writes Markdown.

use super::mentions::side_by_side;
use super::{Block, Inline, list, prefixed};

pub(super) fn blocks(blocks: &[Block]) -> String {
    blocks.iter().map(block).collect::<Vec<_>>().join("\n\n")
}

fn block(block: &Block) -> String {
    match block {
        Block::Paragraph(inlines) => line(inlines),
        Block::Heading(inlines) => format!("#### {}", line(inlines)),
        Block::Code { language, code } => {
            let fence = backticks(code, 3);
            let language = language.replace(|c: char| !c.is_ascii_alphanumeric() && c != '+', "");
            format!("{fence}{language}\n{code}\n{fence}")
        }
        Block::Quote(inner) => prefixed(&blocks(inner), "> ", "> "),
        Block::List { start, items } => list(*start, items, blocks),
        Block::Table(rows) => {
            let row = |cells: &Vec<Vec<Inline>>| {
                let cells: Vec<_> = cells.iter().map(|it| line(it).replace('|', "\\|")).collect();
                format!("| {} |", cells.join(" | "))
            };
            let mut lines: Vec<_> = rows.iter().map(row).collect();
            lines.insert(1, format!("|{}", "---|".repeat(rows[0].len())));
            lines.join("\n")
        }
    }
}

pub(super) fn line(inlines: &[Inline]) -> String {
    let mut line = spans(inlines).trim().to_owned();
    // At the start of a line, these would open a heading, a quote or a list.
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let rest = &line[digits..];
    let opens_block = match digits {
        0 => rest.starts_with(['#', '>', '-', '+']),
        _ => [". ", ") "].iter().any(|mark| rest.starts_with(mark) || rest == mark.trim_end()),
    };
    if opens_block {
        line.insert(digits, '\\');
    }
    line
}

fn spans(inlines: &[Inline]) -> String {
    let span = |inline: &Inline| match inline {
        Inline::Text(text) => escape(text),
        Inline::Code(code) => code_span(code),
        Inline::LinkedCode(pieces) => spans(&side_by_side(pieces)),
        Inline::Emphasis(inner) => format!("*{}*", spans(inner)),
        Inline::Strong(inner) => format!("**{}**", spans(inner)),
        Inline::External { url, label } => format!("[{}](<{url}>)", escape(label)),
        Inline::Internal { name, page, anchor } => {
            let fragment = anchor.as_ref().map(|anchor| format!("#{anchor}")).unwrap_or_default();
            format!("[{}]({page}.md{fragment})", code_span(name))
        }
    };
    inlines.iter().map(span).collect()
}

fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '~' | '$' => true,
            '_' => {
                !(before.ends_with(char::is_alphanumeric)
                    && after.starts_with(char::is_alphanumeric))
            }
            '&' => !after.starts_with(' '),
            // One would make an image of a link after it, and the other would close a heading.
            '!' | '#' => after.is_empty(),
            // GitHub would make links of `https://a` and `www.a`.
            ':' => after.starts_with("//"),
            '.' => before.ends_with("www"),
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\').into_iter().chain([c]));
    }
    escaped
}

pub(in crate::doc) fn code_span(code: &str) -> String {
    if code.is_empty() {
        return String::new();
    }
    let marks = backticks(code, 1);
    let is_padded = code.starts_with(' ') && code.ends_with(' ') && !code.trim().is_empty();
    let gap = if is_padded || code.starts_with('`') || code.ends_with('`') { " " } else { "" };
    format!("{marks}{gap}{code}{gap}{marks}")
}

/// A run of backticks that is longer than any in `code`.
fn backticks(code: &str, least: usize) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}
