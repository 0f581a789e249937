//! What takes a line each: items, members, statements and arms.

use super::expr::opens_block;
use super::layout::{Break, Hug, Piece};
use super::node::{write_node, write_sequence};
use super::tree::Node;
use super::writer::Writer;
use crate::syntax::grammar::Rule;

pub(super) fn write_file(writer: &mut Writer<'_>, file: &Node) {
    write_lines(writer, &file.children);
    writer.closing_comments(&writer.tokens[file.tokens.end], true);
}

pub(super) fn write_statements(writer: &mut Writer<'_>, braces: &[Node]) {
    writer.enclose(braces, Break::Always, write_lines);
}

fn write_lines(writer: &mut Writer<'_>, nodes: &[Node]) {
    write_node(writer, &nodes[0]);
    for [previous, next] in nodes.array_windows() {
        writer.separate(Break::Always, next);
        if stands_apart(writer, previous) || stands_apart(writer, next) {
            writer.push(Piece::Blank);
        }
        write_node(writer, next);
    }
}

/// Whether `node` is the header, or an item with a body of several lines.
fn stands_apart(writer: &Writer<'_>, node: &Node) -> bool {
    let ending = [2, 1].map(|back| writer.tokens[node.tokens.end - back].text);
    match node.rule {
        Rule::item if node.children[0].rule == Rule::enumeration => false,
        Rule::item => ending[1] == "}" && ending[0] != "{",
        rule => rule == Rule::header,
    }
}

/// A block that holds only a value may stay on one line, unless it `must_break`.
pub(super) fn write_block(writer: &mut Writer<'_>, braces: &[Node], must_break: bool) {
    match braces {
        [_, only, _] if !must_break && is_value(only) => {
            writer.enclose(braces, Break::OrSpace, write_lines);
        }
        _ => write_statements(writer, braces),
    }
}

/// The blocks are no groups of their own, so that they break together.
pub(super) fn write_if_chain(writer: &mut Writer<'_>, parts: &[Node]) {
    let has_else_if = parts.iter().filter(|part| part.rule == Rule::kw_if).count() > 1;
    write_node(writer, &parts[0]);
    for part in &parts[1..] {
        if part.rule == Rule::block {
            writer.push(Piece::Outdent);
            write_block(writer, &part.children, has_else_if);
        } else {
            writer.push(Piece::Space);
            write_node(writer, part);
        }
    }
}

pub(super) fn write_assignments(writer: &mut Writer<'_>, braces: &[Node]) {
    write_chunks::<4>(writer, braces, |this, parts| write_sequence(this, Rule::assignments, parts));
}

pub(super) fn write_arms(writer: &mut Writer<'_>, braces: &[Node]) {
    write_chunks(writer, braces, |this, arm @ [_, _, value]| {
        write_sequence(this, Rule::match_expr, arm);
        if value.rule != Rule::block {
            this.attach(Piece::Text(","));
        }
    });
}

/// Braces in which every `N` nodes make a line.
fn write_chunks<'a, const N: usize>(
    writer: &mut Writer<'a>,
    braces: &[Node],
    write: impl Fn(&mut Writer<'a>, &[Node; N]),
) {
    writer.enclose(braces, Break::Always, |this, inside| {
        for (index, chunk) in inside.as_chunks().0.iter().enumerate() {
            if index > 0 {
                this.separate(Break::Always, &chunk[0]);
            }
            this.group(|this| write(this, chunk));
        }
    });
}

fn is_value(statement: &Node) -> bool {
    matches!(&statement.children[..], [only] if only.rule == Rule::expr)
}

/// The condition and the right side each start a line if they do not fit. A block stays beside its arrow.
pub(super) fn write_rule(writer: &mut Writer<'_>, parts: &[Node]) {
    let mut clauses = parts.chunk_by(|_, next| !matches!(next.rule, Rule::kw_if | Rule::fat_arrow));
    write_sequence(writer, Rule::rewrite, clauses.next().expect("a rule has a left side"));
    for clause in clauses {
        let hug = if opens_block(&clause[1]) { Hug::Always } else { Hug::Never };
        writer.indent(|this| this.wrap(hug, |this| write_sequence(this, Rule::rewrite, clause)));
    }
}
