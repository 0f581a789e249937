//! Summaries and descriptions, as doc comments.

use crate::records::Record;
use crate::tree::{Item, Section};

/// An item with only its docs.
pub(super) fn documented(record: Record<'_>, section: Section) -> Item {
    let docs = doc_lines(record.text("summary"), record.given_text("description").unwrap_or(""));
    Item { record: record.name.to_owned(), section, docs, ..Item::default() }
}

/// The docs of a field or a case, on one line, which can open no example.
pub(super) fn brief(text: &str) -> Vec<String> {
    doc_lines(text, "")
}

/// Examples are marked as unchecked. One that an overlay made fail could not be mended.
fn doc_lines(summary: &str, description: &str) -> Vec<String> {
    let summary = printable(&summary.split_whitespace().collect::<Vec<_>>().join(" "));
    let mut lines = Vec::new();
    if !summary.is_empty() {
        let escape = if fence(&summary).is_some() { "\\" } else { "" };
        lines.extend([format!("{escape}{summary}"), String::new()]);
    }

    // The marks that opened the block that we are in.
    let mut open: Option<String> = None;
    for mut text in dedent(description) {
        match (fence(&text), &open) {
            (Some((marks, "")), Some(opening)) if marks.starts_with(opening) => open = None,
            (Some((marks, info)), None) => {
                let marks = marks.to_owned();
                if info.split([' ', ',']).next() == Some("mlir") {
                    let indent = &text[..text.len() - text.trim_start().len()];
                    text = format!("{indent}{marks}mlir unchecked");
                }
                open = Some(marks);
            }
            _ => {}
        }
        lines.push(text);
    }
    lines.extend(open);
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    lines
}

fn printable(text: &str) -> String {
    text.replace('\t', "    ").replace(char::is_control, " ")
}

/// The lines, without the blank ones around them and the indentation that they share.
fn dedent(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.trim_end().lines().map(printable).collect();
    let indent = |line: &String| line.len() - line.trim_start_matches(' ').len();
    // The first line follows the opening bracket, so its indentation says nothing.
    let shared = lines.iter().skip(1).filter(|line| !line.trim().is_empty()).map(indent).min();
    let dedented = lines.iter().enumerate().map(|(number, line)| match number {
        0 => line.trim().to_owned(),
        _ => line[indent(line).min(shared.unwrap_or(0))..].trim_end().to_owned(),
    });
    dedented.skip_while(String::is_empty).collect()
}

/// The backticks or tildes that open or close a block, and what follows them.
fn fence(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let (marks, info) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (marks.len() >= 3 && !info.contains(marks)).then_some((marks, info.trim_start()))
}
