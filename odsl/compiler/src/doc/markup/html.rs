//! Writes HTML.

use super::highlight::tokens;
use super::{Block, Inline};

pub(super) fn blocks(blocks: &[Block]) -> String {
    blocks.iter().map(block).collect::<Vec<_>>().join("\n")
}

fn block(block: &Block) -> String {
    match block {
        Block::Paragraph(inlines) => format!("<p>{}</p>", line(inlines)),
        Block::Heading(inlines) => format!("<h4>{}</h4>", line(inlines)),
        Block::Code { language, code } => {
            let token = |(class, text): (Option<&str>, &str)| match class {
                Some(class) => format!("<span class=\"{class}\">{}</span>", escape(text)),
                None => escape(text),
            };
            let code: String = tokens(language, code).map(token).collect();
            format!("<pre><code>{code}</code></pre>")
        }
        Block::Quote(inner) => format!("<blockquote>{}</blockquote>", blocks(inner)),
        Block::List { start, items } => {
            let items: String = items.iter().map(|it| format!("<li>{}</li>", blocks(it))).collect();
            match start {
                Some(start) => format!("<ol start=\"{start}\">{items}</ol>"),
                None => format!("<ul>{items}</ul>"),
            }
        }
        Block::Table(rows) => {
            let row = |(index, cells): (usize, &Vec<Vec<Inline>>)| {
                let tag = if index == 0 { "th" } else { "td" };
                let cells = cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", line(cell)));
                format!("<tr>{}</tr>", cells.collect::<String>())
            };
            let rows: String = rows.iter().enumerate().map(row).collect();
            format!("<div class=\"scroll\"><table>{rows}</table></div>")
        }
    }
}

pub(super) fn line(inlines: &[Inline]) -> String {
    let span = |inline: &Inline| match inline {
        Inline::Text(text) => escape(text),
        Inline::Code(code) => format!("<code>{}</code>", escape(code)),
        Inline::LinkedCode(pieces) => format!("<code>{}</code>", line(pieces)),
        Inline::Emphasis(inner) => format!("<em>{}</em>", line(inner)),
        Inline::Strong(inner) => format!("<strong>{}</strong>", line(inner)),
        Inline::External { url, label } => {
            format!("<a href=\"{}\">{}</a>", escape(url), escape(label))
        }
        Inline::Internal { name, page, anchor } => {
            let fragment = anchor.as_ref().map(|anchor| format!("#{anchor}")).unwrap_or_default();
            let target = escape(&format!("{page}.html{fragment}"));
            format!("<a href=\"{target}\"><code>{}</code></a>", escape(name))
        }
    };
    inlines.iter().map(span).collect()
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
