//! From Markdown to the tree.

use std::iter::Peekable;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, OffsetIter, Options, Parser, Tag};

use super::{Block, Inline};
use crate::doc::places::Names;
use crate::emit::{is_inside_word, visible, with_legal_fences};

/// How deep lists, quotes and emphasis nest before the rest is taken as text.
const MAX_DEPTH: usize = 12;

/// Code spans that are among `names` become links.
pub(in crate::doc) fn parse(markdown: &str, names: &Names) -> Vec<Block> {
    let text = tamed(markdown);
    Reader { text: &text, events: events(&text).peekable(), names }.blocks(0)
}

pub(super) fn events(text: &str) -> OffsetIter<'_> {
    Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter()
}

/// Markdown that means what its author did: control characters are spelled out, fences are legal,
/// and nothing is HTML or is swallowed as the definition of a link that leads nowhere.
pub(super) fn tamed(markdown: &str) -> String {
    let mut text = visible(markdown);
    // A block of HTML hides the Markdown in it, so only the `<` that opens it is certain.
    for _ in 0..MAX_DEPTH {
        text = with_legal_fences(text);
        let starts = unwanted_markup(&text);
        if starts.is_empty() {
            break;
        }
        starts.into_iter().rev().for_each(|start| text.insert(start, '\\'));
    }
    text
}

/// The place of each `<` that starts HTML, and of the `[` of each line like `[0]: batch`, in order.
fn unwanted_markup(text: &str) -> Vec<usize> {
    let find =
        |mark: char, range: Range<usize>| text[range.clone()].find(mark).map(|at| range.start + at);
    let parser = events(text);
    let mut starts = Vec::new();
    for (_, definition) in parser.reference_definitions().iter() {
        if !is_address(&definition.dest) {
            starts.extend(find('[', definition.span.clone()));
        }
    }
    for (event, range) in parser {
        if matches!(event, Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_)) {
            starts.extend(find('<', range));
        }
    }
    starts.sort_unstable();
    starts
}

struct Reader<'a> {
    text: &'a str,
    events: Peekable<OffsetIter<'a>>,
    names: &'a Names,
}

impl Reader<'_> {
    /// Reads up to the end of the enclosing tag, and past it.
    fn blocks(&mut self, depth: usize) -> Vec<Block> {
        let mut blocks = Vec::new();
        loop {
            // The items of a tight list hold text with no paragraph around it.
            let loose_text = self.inlines(depth);
            blocks.extend((!loose_text.is_empty()).then_some(Block::Paragraph(loose_text)));
            match self.events.next() {
                None | Some((Event::End(_), _)) => return blocks,
                Some((Event::Start(tag), range)) => self.block(tag, range, depth + 1, &mut blocks),
                Some((_, range)) => blocks.push(Block::Paragraph(vec![self.source(range)])),
            }
        }
    }

    fn block(&mut self, tag: Tag, range: Range<usize>, depth: usize, blocks: &mut Vec<Block>) {
        let block = match tag {
            Tag::Paragraph => Block::Paragraph(self.enclosed(depth)),
            Tag::Heading { .. } => Block::Heading(self.enclosed(depth)),
            Tag::CodeBlock(kind) => return self.code(&kind, blocks),
            Tag::BlockQuote(_) if depth < MAX_DEPTH => Block::Quote(self.blocks(depth)),
            Tag::List(start) if depth < MAX_DEPTH => {
                Block::List { start, items: self.children(|this| this.blocks(depth)) }
            }
            Tag::Table(_) => {
                Block::Table(self.children(|row| row.children(|cell| cell.enclosed(depth))))
            }
            _ => Block::Paragraph(vec![self.skip(range)]),
        };
        blocks.push(block);
    }

    fn code(&mut self, kind: &CodeBlockKind, blocks: &mut Vec<Block>) {
        let mut code = String::new();
        while let Some((Event::Text(text), _)) = self.events.next() {
            code.push_str(&text);
        }
        let info = if let CodeBlockKind::Fenced(info) = kind { info.trim() } else { "" };
        let (language, mode) = info.split_once([' ', ',']).unwrap_or((info, ""));
        let error = mode.trim().strip_prefix("error=\"").and_then(|rest| rest.strip_suffix('"'));
        if let ("mlir", Some(error)) = (language, error) {
            let label = Inline::Emphasis(vec![Inline::Text("Rejected:".to_owned())]);
            let error = Inline::Code(error.replace("\\\"", "\""));
            blocks.push(Block::Paragraph(vec![label, Inline::Text(" ".to_owned()), error]));
        }
        blocks
            .push(Block::Code { language: language.to_owned(), code: code.trim_end().to_owned() });
    }

    /// Reads each tag inside the enclosing one with `read`.
    fn children<T>(&mut self, mut read: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut children = Vec::new();
        while let Some((Event::Start(_), _)) = self.events.next() {
            children.push(read(self));
        }
        children
    }

    fn enclosed(&mut self, depth: usize) -> Vec<Inline> {
        let inlines = self.inlines(depth);
        self.events.next();
        inlines
    }

    fn inlines(&mut self, depth: usize) -> Vec<Inline> {
        let mut inlines = Vec::new();
        while let Some((event, range)) = self.events.next_if(|(event, _)| is_inline(event)) {
            let read = match event {
                Event::Text(text) => vec![Inline::Text(visible(&text).replace(['\n', '\t'], " "))],
                Event::Code(code) => {
                    vec![
                        self.names.get(&*code).map_or(Inline::Code(code.into_string()), Into::into),
                    ]
                }
                Event::SoftBreak | Event::HardBreak => vec![Inline::Text(" ".to_owned())],
                Event::Start(tag) => self.span(tag, range, depth + 1),
                _ => vec![self.source(range)],
            };
            for inline in read {
                match (inlines.last_mut(), inline) {
                    (Some(Inline::Text(before)), Inline::Text(text)) => before.push_str(&text),
                    (_, inline) => inlines.push(inline),
                }
            }
        }
        inlines
    }

    fn span(&mut self, tag: Tag, range: Range<usize>, depth: usize) -> Vec<Inline> {
        match tag {
            _ if depth >= 2 * MAX_DEPTH => vec![self.skip(range)],
            Tag::Emphasis | Tag::Strong if is_inside_word(self.text, &range) => {
                let width = if tag == Tag::Strong { 2 } else { 1 };
                let marks = self.source(range.start..range.start + width);
                [vec![marks.clone()], self.enclosed(depth), vec![marks]].concat()
            }
            Tag::Emphasis => vec![Inline::Emphasis(self.enclosed(depth))],
            Tag::Strong => vec![Inline::Strong(self.enclosed(depth))],
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } if is_address(&dest_url) => {
                let url = dest_url.into_string();
                let label = super::plain(&self.enclosed(depth));
                let label = if label.trim().is_empty() { url.clone() } else { label };
                vec![Inline::External { url, label }]
            }
            // Any other link would lead nowhere, and is more likely code such as `a[i](x)`.
            _ => vec![self.skip(range)],
        }
    }

    /// Passes over the rest of the tag at `range`, and gives it as it was written.
    fn skip(&mut self, range: Range<usize>) -> Inline {
        let mut open = 1;
        while open > 0 {
            match self.events.next() {
                Some((Event::Start(_), _)) => open += 1,
                Some((Event::End(_), _)) | None => open -= 1,
                Some(_) => {}
            }
        }
        self.source(range)
    }

    fn source(&self, range: Range<usize>) -> Inline {
        Inline::Text(self.text[range].split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

fn is_inline(event: &Event) -> bool {
    match event {
        Event::Start(tag) => {
            matches!(tag, Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. })
        }
        Event::End(_) | Event::Rule => false,
        _ => true,
    }
}

/// Whether `url` leads to the web, and needs no escaping in Markdown or reStructuredText.
fn is_address(url: &str) -> bool {
    let rest = ["https://", "http://", "mailto:"].iter().find_map(|it| url.strip_prefix(it));
    let is_plain = |c: char| !c.is_whitespace() && !c.is_control() && !"<>`\\|".contains(c);
    rest.is_some_and(|rest| !rest.is_empty() && rest.chars().all(is_plain))
}
