//! Summaries and descriptions, as doc comments.

use super::Translator;
use crate::Gap;
use crate::records::Record;
use crate::tree::{DocLine, Item, Note, Part, Section};

/// An item with only its docs. The examples that the checker refused are marked as unchecked.
pub(super) fn documented<'a>(
    translator: &Translator<'a>,
    record: Record<'a>,
    section: Section,
) -> Item {
    let mut notes = Vec::new();
    let description = record.given_text("description").unwrap_or("");
    let docs = doc_lines(record.text("summary"), description, |number| {
        let refusal = translator.refusal(record, &Part::Example(number));
        let note = |why| Note::new(Gap::Example, format!("example {number} is unchecked: {why}"));
        notes.extend(refusal.map(note));
        refusal.is_none()
    });
    Item { record: record.name.to_owned(), section, notes, docs, ..Item::default() }
}

/// The docs of a field or a case, on one line, which can open no example.
pub(super) fn brief(text: &str) -> Vec<DocLine> {
    doc_lines(text, "", |_| false)
}

fn doc_lines(
    summary: &str,
    description: &str,
    mut is_checked: impl FnMut(usize) -> bool,
) -> Vec<DocLine> {
    let prose = |text: String| DocLine { text, example: None };
    let summary = printable(&summary.split_whitespace().collect::<Vec<_>>().join(" "));
    let mut lines = Vec::new();
    if !summary.is_empty() {
        let escape = if fence(&summary).is_some() { "\\" } else { "" };
        lines.extend([prose(format!("{escape}{summary}")), prose(String::new())]);
    }

    let mut examples = 0;
    // The marks that opened the block that we are in, and its number if it is an example.
    let mut open: Option<(String, Option<usize>)> = None;
    for mut text in dedent(description) {
        let mut example = open.as_ref().and_then(|(_, example)| *example);
        match (fence(&text), &open) {
            (Some((marks, "")), Some((opening, _))) if marks.starts_with(opening) => open = None,
            (Some((marks, info)), None) => {
                let marks = marks.to_owned();
                if info.split([' ', ',']).next() == Some("mlir") {
                    examples += 1;
                    example = Some(examples);
                    let indent = &text[..text.len() - text.trim_start().len()];
                    let mode = if is_checked(examples) { "" } else { " unchecked" };
                    text = format!("{indent}{marks}mlir{mode}");
                }
                open = Some((marks, example));
            }
            _ => {}
        }
        lines.push(DocLine { text, example });
    }
    lines.extend(open.map(|(text, example)| DocLine { text, example }));
    while lines.pop_if(|line| line.text.is_empty()).is_some() {}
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
