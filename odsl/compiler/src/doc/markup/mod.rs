//! Prose, from doc comments to each format. It is parsed to a small tree that has no place for raw
//! markup, so whatever an author writes can only come out as text.

mod highlight;
mod html;
mod markdown;
mod mentions;
mod parse;
mod rst;

use pulldown_cmark::{Event, Tag};

pub(super) use self::markdown::code_span;
pub(super) use self::mentions::{code_spans, named_in, with_links};
pub(super) use self::parse::parse;
use super::DocFormat;
use super::data::{Link, Markdown, Prose};
use crate::model::Docs;

#[derive(Debug, PartialEq)]
pub(super) enum Block {
    Paragraph(Vec<Inline>),
    /// Stands out, but opens no section.
    Heading(Vec<Inline>),
    Code {
        language: String,
        code: String,
    },
    Quote(Vec<Block>),
    /// Numbered if it has a `start`.
    List {
        start: Option<u64>,
        items: Vec<Vec<Block>>,
    },
    /// Rows of cells, the head first.
    Table(Vec<Vec<Vec<Inline>>>),
}

/// Holds no line breaks.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Inline {
    Text(String),
    Code(String),
    /// Code in which some names are links: pieces that are `Text` or `Internal`.
    LinkedCode(Vec<Inline>),
    Emphasis(Vec<Inline>),
    Strong(Vec<Inline>),
    /// A link to an address outside the documentation.
    External {
        url: String,
        label: String,
    },
    /// A name as code, linked to a page of the documentation or to a section of one.
    Internal {
        name: String,
        page: String,
        anchor: Option<String>,
    },
}

impl From<&Link> for Inline {
    fn from(Link { name, page, anchor }: &Link) -> Self {
        match page.clone() {
            Some(page) => Inline::Internal { name: name.clone(), page, anchor: anchor.clone() },
            None => Inline::Code(name.clone()),
        }
    }
}

impl DocFormat {
    pub(super) fn blocks(self, blocks: &[Block]) -> String {
        match self {
            Self::Markdown => markdown::blocks(blocks),
            Self::Rst => rst::blocks(blocks),
            Self::Html => html::blocks(blocks),
        }
    }

    pub(super) fn line(self, inlines: &[Inline]) -> String {
        match self {
            Self::Markdown => markdown::line(inlines),
            Self::Rst => rst::line(inlines),
            Self::Html => html::line(inlines),
        }
    }
}

pub(super) fn text_of(docs: &Docs) -> Markdown {
    let lines: Vec<_> = docs.0.iter().map(|(line, _)| line.as_str()).collect();
    lines.join("\n").trim_matches('\n').to_owned()
}

/// Splits a comment after its first paragraph, if it starts with one.
pub(super) fn prose(docs: &Docs) -> Prose {
    let text = parse::tamed(&text_of(docs));
    let end = match parse::events(&text).next() {
        Some((Event::Start(Tag::Paragraph), range)) => range.end,
        _ => 0,
    };
    let (summary, description) = text.split_at(end);
    Prose {
        summary: summary.trim().to_owned(),
        description: description.trim_matches('\n').to_owned(),
    }
}

/// Markdown for a message of the compiler's, in which only pairs of backticks have a meaning.
pub(super) fn from_message(message: &str) -> Markdown {
    let message = crate::emit::visible(message).replace('\n', " ");
    let mut inlines = Vec::new();
    let mut rest = message.as_str();
    while let Some((text, after)) = rest.split_once('`')
        && let Some((code, after)) = after.split_once('`')
    {
        inlines.extend([Inline::Text(text.to_owned()), Inline::Code(code.to_owned())]);
        rest = after;
    }
    inlines.push(Inline::Text(rest.to_owned()));
    markdown::line(&inlines)
}

/// All of `blocks` as one line, for a place that has room for no more.
pub(super) fn flatten(blocks: &[Block]) -> Vec<Inline> {
    let lines = blocks.iter().flat_map(|block| match block {
        Block::Paragraph(line) | Block::Heading(line) => vec![line.clone()],
        Block::Code { code, .. } => vec![vec![Inline::Code(code.replace('\n', " "))]],
        Block::Quote(inner) => vec![flatten(inner)],
        Block::List { items, .. } => items.iter().map(|item| flatten(item)).collect(),
        Block::Table(rows) => rows.concat(),
    });
    lines.collect::<Vec<_>>().join(&Inline::Text(" ".to_owned()))
}

/// The text alone.
pub(super) fn plain(inlines: &[Inline]) -> String {
    let text = |inline: &Inline| match inline {
        Inline::Text(text)
        | Inline::Code(text)
        | Inline::External { label: text, .. }
        | Inline::Internal { name: text, .. } => text.clone(),
        Inline::LinkedCode(inner) | Inline::Emphasis(inner) | Inline::Strong(inner) => plain(inner),
    };
    inlines.iter().map(text).collect()
}

/// Adds to the text that `inlines` ends with, or else starts one.
fn push_text(inlines: &mut Vec<Inline>, text: &str) {
    if let Some(Inline::Text(before)) = inlines.last_mut() {
        before.push_str(text);
    } else if !text.is_empty() {
        inlines.push(Inline::Text(text.to_owned()));
    }
}

/// Puts `first` before the first line of `text`, and `later` before each other one.
fn prefixed(text: &str, first: &str, later: &str) -> String {
    let line = |(index, line): (usize, &str)| {
        let prefix = if index == 0 { first } else { later };
        format!("{}{line}", if line.is_empty() { prefix.trim_end() } else { prefix })
    };
    text.split('\n').enumerate().map(line).collect::<Vec<_>>().join("\n")
}

/// A list as both Markdown and reStructuredText write it.
fn list(start: Option<u64>, items: &[Vec<Block>], write: fn(&[Block]) -> String) -> String {
    let item = |(blocks, index): (&Vec<Block>, u64)| {
        let marker = start.map_or("- ".to_owned(), |start| format!("{}. ", start + index));
        prefixed(&write(blocks), &marker, &" ".repeat(marker.len()))
    };
    let gap = if items.iter().all(|item| item.len() <= 1) { "\n" } else { "\n\n" };
    items.iter().zip(0..).map(item).collect::<Vec<_>>().join(gap)
}
