//! Doc comments. What users wrote stays text: none of it becomes a doctest, HTML or a Rust link.

use std::ops::Range;

use proc_macro2::TokenStream;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use quote::{ToTokens, quote};

use super::fences::with_legal_fences;
use crate::model::Docs;
use crate::source::with_plain_spacing;

/// A doc comment, added a paragraph at a time. Each line starts with a space unless it is empty.
#[derive(Default)]
pub(super) struct Doc(String);

impl Doc {
    /// Starts with the user's own comment.
    pub(super) fn of(docs: &Docs) -> Self {
        let lines: Vec<_> = docs.0.iter().map(|(line, _)| line.as_str()).collect();
        Self::default().text(&lines.join("\n"))
    }

    /// Starts with a paragraph of ours.
    pub(super) fn new(paragraph: &str) -> Self {
        Self::default().paragraph(paragraph)
    }

    /// Adds Markdown that holds something of the user's.
    pub(super) fn text(self, markdown: &str) -> Self {
        self.paragraph(&defuse(with_legal_fences(visible(markdown))))
    }

    /// Adds Markdown of ours, which may link to Rust items.
    pub(super) fn paragraph(mut self, markdown: &str) -> Self {
        let markdown = markdown.trim_matches('\n');
        if !markdown.is_empty() && !self.0.is_empty() {
            self.0.push('\n');
        }
        self.0.reserve(markdown.len() + " \n".len());
        for line in markdown.lines().map(str::trim_end) {
            self.0.extend([if line.is_empty() { "" } else { " " }, line, "\n"]);
        }
        self
    }

    /// Adds a piece of source under a heading. Its later lines lose the indentation that they share,
    /// but for one level.
    pub(super) fn source(self, heading: &str, source: &str) -> Self {
        let source = visible(&with_plain_spacing(source));
        let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
        let later = source.lines().skip(1).filter(|line| !line.trim().is_empty());
        let excess = later.map(indent).min().unwrap_or(0).saturating_sub(4);
        let lines: Vec<_> = source.lines().map(|line| &line[indent(line).min(excess)..]).collect();
        self.paragraph(&format!("# {heading}")).paragraph(&fenced(&lines.join("\n"), ""))
    }

    /// As the comment of the enclosing module.
    pub(super) fn inner(&self) -> TokenStream {
        let lines = self.lines();
        quote!(#(#![doc = #lines])*)
    }

    /// What follows the `///` of each line.
    pub(super) fn lines(&self) -> impl Iterator<Item = &str> {
        self.0.lines()
    }
}

impl ToTokens for Doc {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let lines = self.lines();
        tokens.extend(quote!(#(#[doc = #lines])*));
    }
}

/// Spells out the characters that rustc refuses in a comment.
pub(crate) fn visible(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
        return text.to_owned();
    }
    let is_bidi = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut visible = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        if is_bidi(c) || (c.is_control() && !matches!(c, '\n' | '\t')) {
            visible.extend(c.escape_unicode());
        } else {
            visible.push(c);
        }
    }
    visible
}

/// A block of plain text. Each line but the first starts with `prefix`.
fn fenced(text: &str, prefix: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest_run + 1));
    let lines: String = text.lines().map(|line| format!("{prefix}{line}\n")).collect();
    format!("{fence}text\n{lines}{prefix}{fence}")
}

/// Rewrites Markdown until rustdoc would take nothing in it for Rust or for HTML.
fn defuse(mut markdown: String) -> String {
    let has_mark = markdown.bytes().any(|byte| matches!(byte, b'<' | b'[' | b'*' | b'~' | b'\t'))
        || markdown.as_bytes().windows(3).any(|run| matches!(run, b"```" | b"   "));
    if !has_mark {
        return markdown;
    }
    // Escaping a block of HTML can uncover Markdown inside it.
    loop {
        let edits = edits(&markdown);
        if edits.is_empty() {
            return markdown;
        }
        for (range, replacement) in edits.into_iter().rev() {
            markdown.replace_range(range, &replacement);
        }
    }
}

/// Ranges in ascending order, and what replaces them.
fn edits(markdown: &str) -> Vec<(Range<usize>, String)> {
    let mut edits = Vec::new();
    let escapes = |range: Range<usize>, mark: char| {
        let found =
            markdown[range.clone()].match_indices(mark).map(move |(at, _)| range.start + at);
        let bare = found.filter(|&at| {
            markdown[..at].bytes().rev().take_while(|&b| b == b'\\').count() % 2 == 0
        });
        bare.map(|at| (at..at, "\\".to_owned()))
    };
    let mut events = Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter();
    while let Some((event, range)) = events.next() {
        match event {
            Event::Html(_) | Event::InlineHtml(_) => edits.extend(escapes(range, '<')),
            Event::Text(_) => edits.extend(escapes(range, '[')),
            Event::Start(Tag::Emphasis | Tag::Strong) if is_inside_word(markdown, &range) => {
                edits.extend(escapes(range.start..range.start + 1, '*'));
            }
            // A target that is no address would be taken for the path of a Rust item.
            Event::Start(Tag::Link { dest_url, .. }) if !dest_url.contains(['/', '#', '@']) => {
                edits.extend(escapes(range.start..range.start + 1, '['));
                edits.extend(escapes(range.start..range.start + 1, '<'));
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                let mut code = String::new();
                for (event, _) in events.by_ref() {
                    match event {
                        Event::Text(text) => code.push_str(&text),
                        Event::End(TagEnd::CodeBlock) => break,
                        _ => {}
                    }
                }
                edits.extend(as_text_block(markdown, range, &kind, &code));
            }
            _ => {}
        }
    }
    edits
}

/// Whether the stars around `range` are those of `2*x*y` or `/*x*/`, and no emphasis.
pub(crate) fn is_inside_word(markdown: &str, range: &Range<usize>) -> bool {
    let joins = |c: char| c.is_alphanumeric() || c == '/';
    markdown[..range.start].ends_with(joins) || markdown[range.end..].starts_with(joins)
}

fn as_text_block(
    markdown: &str,
    block: Range<usize>,
    kind: &CodeBlockKind<'_>,
    code: &str,
) -> Option<(Range<usize>, String)> {
    let line_start = markdown[..block.start].rfind('\n').map_or(0, |at| at + 1);
    let mut lead = &markdown[line_start..block.start];
    match kind {
        CodeBlockKind::Fenced(language) if &**language == "text" => return None,
        CodeBlockKind::Fenced(_) => {}
        CodeBlockKind::Indented => {
            lead = lead.strip_suffix("    ").unwrap_or_else(|| lead.trim_end_matches([' ', '\t']));
        }
    }
    // The markers of enclosing lists turn into spaces on later lines; those of quotes repeat.
    let prefix = lead.replace(|c| !matches!(c, '>' | '\t'), " ");
    let end = block.start + markdown[block].trim_end_matches('\n').len();
    Some((line_start + lead.len()..end, fenced(code, &prefix)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_becomes_a_doctest_or_html_or_a_link() {
        let cases = [
            ("```\npanic!()\n```", "```text\npanic!()\n```"),
            ("~~~rust\n```\n~~~\nafter", "````text\n```\n````\nafter"),
            ("```mlir\nnever closed", "```text\nnever closed\n```"),
            ("a\n\n    b[0]\n      c\n\nd", "a\n\n```text\nb[0]\n  c\n```\n\nd"),
            ("- a\n\n      b", "- a\n\n  ```text\n  b\n  ```"),
            ("> ```\n> a\n> ```", "> ```text\n> a\n> ```"),
            ("tensor<f32> and `a<b>[0]`", "tensor\\<f32> and `a<b>[0]`"),
            ("<div>\n```\nx\n```", "\\<div>\n```text\nx\n```"),
            ("a[i], \\[j], [k](Vec)", "a\\[i], \\[j], \\[k](Vec)"),
            ("[spec](https://example.com/)", "[spec](https://example.com/)"),
        ];
        for (written, defused) in cases {
            assert_eq!(defuse(written.to_owned()), defused);
        }
    }
}
