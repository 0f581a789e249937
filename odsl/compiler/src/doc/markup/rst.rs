//! Writes reStructuredText.

use super::mentions::side_by_side;
use super::{Block, Inline, list, plain, prefixed, push_text};

pub(super) fn blocks(blocks: &[Block]) -> String {
    let written = blocks.iter().map(block).filter(|text| !text.is_empty());
    written.collect::<Vec<_>>().join("\n\n")
}

fn block(block: &Block) -> String {
    match block {
        Block::Paragraph(inlines) => line(inlines),
        Block::Heading(inlines) => line(&[Inline::Strong(inlines.clone())]),
        // Pygments has no lexer for MLIR, and warns of any code that the lexer it is given rejects.
        Block::Code { code, .. } => directive("code-block:: text", code.trim_start_matches('\n')),
        Block::Quote(inner) => directive("container:: quote", &blocks(inner)),
        Block::List { start, items } => list(*start, items, blocks),
        Block::Table(rows) => {
            let row = |cells: &Vec<Vec<Inline>>| {
                let cells: Vec<_> =
                    cells.iter().map(|cell| prefixed(&line(cell), "- ", "")).collect();
                prefixed(&cells.join("\n"), "* ", "  ")
            };
            let head = format!("list-table::\n   :header-rows: {}", usize::from(rows.len() > 1));
            directive(&head, &rows.iter().map(row).collect::<Vec<_>>().join("\n"))
        }
    }
}

/// Nothing if there is no content, which a directive may not lack.
fn directive(head: &str, content: &str) -> String {
    if content.trim().is_empty() {
        return String::new();
    }
    format!(".. {head}\n\n{}", prefixed(&content.replace(LINE_BREAKS, "\n"), "   ", "   "))
}

/// Python ends a line at these too.
const LINE_BREAKS: [char; 2] = ['\u{2028}', '\u{2029}'];

pub(super) fn line(inlines: &[Inline]) -> String {
    let mut line = String::new();
    let mut follows_markup = false;
    let inlines = joined(inlines);
    for inline in &inlines {
        let (text, is_markup) = (span(inline), !matches!(inline, Inline::Text(_)));
        // Markup is only seen between spaces and some punctuation. An escaped space shows nothing.
        let follows_colon = text.starts_with(":ref:") && line.ends_with(">`:");
        let needs_gap = (is_markup && !line.is_empty() && !line.ends_with(' ') && !follows_colon)
            || (follows_markup && text != ":" && !text.starts_with([' ', '.', ',', ';', ')']));
        line.extend([if needs_gap { "\\ " } else { "" }, &text]);
        follows_markup = is_markup;
    }
    let line = line.replace(LINE_BREAKS, " ");
    let line = line.trim();

    // Much else than a word can open a list, a field or a comment, and so can `a.` or `iv)`.
    let first_word = line.split(' ').next().unwrap_or_default();
    let is_plain = line.starts_with(char::is_alphanumeric) && !first_word.ends_with(['.', ')']);
    let starts_with_text =
        matches!(&inlines[..], [Inline::Text(text), ..] if !text.trim().is_empty());
    if starts_with_text && !is_plain { format!("\\ {line}") } else { line.to_owned() }
}

/// Drops what would show nothing, and joins the texts that then meet, so that they are escaped as one.
fn joined(inlines: &[Inline]) -> Vec<Inline> {
    let mut joined = Vec::new();
    for inline in inlines {
        match inline {
            Inline::Text(text) => push_text(&mut joined, text),
            _ if plain(std::slice::from_ref(inline)).trim().is_empty() => {}
            _ => joined.push(inline.clone()),
        }
    }
    joined
}

/// Markup does not nest here, so only the outermost is kept.
fn span(inline: &Inline) -> String {
    let text = plain(std::slice::from_ref(inline));
    let (inner, label) = (escape(text.trim()), || escape(text.trim()).replace('<', "\\<"));
    match inline {
        Inline::Text(_) => escape(&text),
        Inline::Code(code) if code.contains(['`', '\\']) => format!(":literal:`{inner}`"),
        Inline::Code(code) => format!("``{}``", code.trim()),
        Inline::LinkedCode(pieces) => line(&side_by_side(pieces)),
        Inline::Emphasis(_) => format!("*{inner}*"),
        Inline::Strong(_) => format!("**{inner}**"),
        Inline::External { url, .. } => format!("`{} <{}>`__", label(), url.replace('_', "\\_")),
        Inline::Internal { page, anchor: None, .. } => format!(":doc:`{} <{page}>`", label()),
        Inline::Internal { page, anchor: Some(anchor), .. } => {
            format!(":ref:`{} <{page}.{anchor}>`", label())
        }
    }
}

fn escape(text: &str) -> String {
    let is_visible = |c: char| !c.is_whitespace();
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_markup = match c {
            // Sphinx would curl the quotes, and make a link of `a@b`.
            '\\' | '`' | '*' | '|' | '"' | '@' => true,
            '_' | '\'' => {
                !after.starts_with(char::is_alphanumeric)
                    || !before.ends_with(char::is_alphanumeric)
            }
            // It would make a link of `javascript:x` too.
            ':' if before.ends_with(is_visible) && after.starts_with(is_visible) => true,
            // Runs of these announce a literal block, or become a dash or an ellipsis.
            ':' | '-' | '.' => before.ends_with(c),
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\').into_iter().chain([c]));
    }
    escaped
}
