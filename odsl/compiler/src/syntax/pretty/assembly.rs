//! Assembly formats.
//!
//! Only its author knows where the phrases of an op's text end, so the line breaks between the
//! elements of a format are kept. More are added where a line is too long.

use super::layout::{Break, Hug, Piece};
use super::node::{write_node, write_sequence};
use super::tree::Node;
use super::writer::Writer;
use crate::syntax::grammar::Rule;

pub(super) fn write_syntax(writer: &mut Writer<'_>, parts: &[Node]) {
    let [keyword, format, semicolon] = parts else {
        return write_sequence(writer, Rule::syntax, parts);
    };
    write_node(writer, keyword);
    writer.push(Piece::Space);
    writer.indent(|this| write_node(this, format));
    write_node(writer, semicolon);
}

pub(super) fn write_elements(writer: &mut Writer<'_>, elements: &[Node]) {
    let tokens = writer.tokens;
    let lines = elements.chunk_by(|_, next| !tokens[next.tokens.start].starts_line);
    for (index, line) in lines.enumerate() {
        if index > 0 {
            writer.push(Piece::Break(Break::Always));
        }
        write_parts(writer, line, Pause::Section);
    }
}

/// Fills lines with the parts that `elements` fall into at pauses of at least `level`.
fn write_parts(writer: &mut Writer<'_>, elements: &[Node], level: Pause) {
    let (mut start, mut open) = (0, 0_usize);
    for end in 1..=elements.len() {
        let previous = &elements[end - 1];
        match write_literal(writer, previous) {
            Some("(" | "[" | "<" | "{") => open += 1,
            Some(")" | "]" | ">" | "}") => open = open.saturating_sub(1),
            _ => {}
        }
        if elements.get(end).is_some_and(|next| pause(writer, previous, next, open > 0) < level) {
            continue;
        }
        let write = |this: &mut Writer<'_>| match level {
            Pause::Section => write_parts(this, &elements[start..end], Pause::Phrase),
            Pause::Phrase => write_parts(this, &elements[start..end], Pause::Item),
            Pause::Item => write_parts(this, &elements[start..end], Pause::Slight),
            Pause::Slight => write_node(this, previous),
        };
        match start {
            0 => write(writer),
            _ => writer.wrap(Hug::IfForced, write),
        }
        start = end;
    }
}

fn pause(writer: &Writer<'_>, previous: &Node, next: &Node, is_in_brackets: bool) -> Pause {
    let is_keyword = |text: &str| text.starts_with(char::is_alphabetic);
    let pause = match (write_literal(writer, previous), write_literal(writer, next)) {
        (Some("" | " "), _) => Pause::Slight,
        (_, Some(":")) => Pause::Section,
        (Some(text), _) if !matches!(text, ")" | "]" | ">" | "}") => Pause::Slight,
        (_, Some("(" | "[" | "<" | ")" | "]" | ">" | "}" | "=" | "")) => Pause::Slight,
        (_, Some(text)) if is_keyword(text) || text == "->" => Pause::Phrase,
        (_, None) if next.children[0].rule != Rule::variable => Pause::Phrase,
        _ => Pause::Item,
    };
    if is_in_brackets { pause.min(Pause::Item) } else { pause }
}

fn write_literal<'c>(writer: &'c Writer<'_>, element: &Node) -> Option<&'c str> {
    writer.first_token(element).text.strip_prefix('"')?.strip_suffix('"')
}

pub(super) fn write_alternatives(writer: &mut Writer<'_>, parts: &[Node]) {
    let kind = typed_break(writer, &parts[1..], Break::OrSpace);
    writer.group(|this| {
        write_node(this, &parts[0]);
        for part in &parts[1..] {
            this.push(if part.rule == Rule::bar { Piece::Break(kind) } else { Piece::Space });
            write_node(this, part);
        }
    });
}

pub(super) fn write_format_group(writer: &mut Writer<'_>, parens: &[Node]) {
    let padding = typed_break(writer, &parens[1..], Break::OrNothing);
    writer.enclose(parens, padding, |this, inside| write_node(this, &inside[0]));
}

/// A break that is always taken if one of `nodes` was typed at the start of a line.
fn typed_break(writer: &Writer<'_>, nodes: &[Node], otherwise: Break) -> Break {
    let is_typed = nodes.iter().any(|node| writer.first_token(node).starts_line);
    if is_typed { Break::Always } else { otherwise }
}

/// How good a place between two elements is to end a line, from the worst to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pause {
    /// Inside `"name" "=" $value`.
    Slight,
    /// Before a comma or an operator.
    Item,
    /// Before a keyword, a group or a directive.
    Phrase,
    /// Before the colon that starts the types.
    Section,
}
