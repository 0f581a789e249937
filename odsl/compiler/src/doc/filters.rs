//! The filters that write data in the format at hand. They have the same names in every format.

use std::fmt::Write as _;
use std::sync::Arc;

use tera::{Error, Kwargs, State, Tera, TeraResult, Value};

use super::DocFormat;
use super::data::Link;
use super::markup::{Block, Inline, flatten, parse, plain, with_links};
use super::places::Names;
use crate::emit::visible;

/// Docutils refuses a line of more than 10,000 characters.
const LINKS_PER_LINE: usize = 32;

pub(super) fn register(tera: &mut Tera, format: DocFormat, names: &Arc<Names>) {
    let known = Arc::clone(names);
    add(tera, "prose", move |markdown, _| Ok(format.blocks(&parse(markdown, &known))));
    let known = Arc::clone(names);
    add(tera, "inline", move |markdown, options| {
        Ok(format.line(&with_links(flatten(&parse(markdown, &known)), &links(options)?)))
    });
    add(tera, "text", move |text, _| Ok(format.line(&[Inline::Text(one_line(text))])));
    add(tera, "code", move |code, options| {
        Ok(format.line(&with_links(vec![Inline::Code(one_line(code))], &links(options)?)))
    });
    add(tera, "code_block", move |code, options| {
        let language = options.get::<&str>("language")?.unwrap_or("odsl").to_owned();
        Ok(format.blocks(&[Block::Code { language, code: visible(code) }]))
    });
    add(tera, "json", |text, _| Ok(json_string(text)));
    add(tera, "cell", |markdown, _| Ok(markdown.replace('|', "\\|")));
    add(tera, "underline", |title, options| {
        // No character is wider in columns than it is long in bytes.
        Ok(format!("{title}\n{}", options.must_get::<&str>("with")?.repeat(title.len().max(4))))
    });
    tera.register_filter("plain", |markdown: &str, _: Kwargs, _: &State| {
        plain(&flatten(&parse(markdown, &Names::new())))
    });
    tera.register_filter("link", move |value: &Value, _: Kwargs, _: &State| -> TeraResult<Value> {
        let write = |value| Ok(format.line(&[Inline::from(&link(value)?)]));
        let values = value.as_array().unwrap_or(std::slice::from_ref(value));
        let links = values.iter().map(write).collect::<TeraResult<Vec<_>>>()?;
        let lines: Vec<_> = links.chunks(LINKS_PER_LINE).map(|line| line.join(", ")).collect();
        Ok(Value::safe_string(&lines.join(",\n")))
    });
    tera.register_filter(
        "parts",
        move |parts: &[Value], _: Kwargs, _: &State| -> TeraResult<Value> {
            let inline = |part| match link(part)? {
                Link { name, page: None, .. } => Ok(Inline::Text(name)),
                link => Ok(Inline::from(&link)),
            };
            let inlines = parts.iter().map(inline).collect::<TeraResult<Vec<_>>>()?;
            Ok(Value::safe_string(&format.line(&inlines)))
        },
    );
}

/// Adds a filter of strings whose result needs no further escaping.
fn add(
    tera: &mut Tera,
    name: &'static str,
    filter: impl Fn(&str, &Kwargs) -> TeraResult<String> + Send + Sync + 'static,
) {
    tera.register_filter(name, move |text: &str, options: Kwargs, _: &State| {
        filter(text, &options).map(|text| Value::safe_string(&text))
    });
}

fn one_line(text: &str) -> String {
    visible(text).replace(['\n', '\t'], " ")
}

fn link(value: &Value) -> TeraResult<Link> {
    let field = |name| value.get_from_path(name).and_then(Value::as_str).map(one_line);
    let name =
        field("name").ok_or_else(|| Error::message("`link` needs something with a `name`"))?;
    Ok(Link { name, page: field("page"), anchor: field("anchor") })
}

/// The option `links`, which says what the names in code lead to.
fn links(options: &Kwargs) -> TeraResult<Vec<Link>> {
    options.get::<&[Value]>("links")?.unwrap_or_default().iter().map(link).collect()
}

/// A string literal that is safe inside a `<script>` too.
fn json_string(text: &str) -> String {
    let mut literal = String::from('"');
    for c in text.chars() {
        if c.is_control() || "\"\\<\u{2028}\u{2029}".contains(c) {
            _ = write!(literal, "\\u{:04x}", c as u32);
        } else {
            literal.push(c);
        }
    }
    literal + "\""
}
