//! Operators, lists and shapes.

use super::layout::{Break, Hug, Piece};
use super::node::{write_node, write_sequence, write_unbroken};
use super::tree::Node;
use super::writer::Writer;
use crate::syntax::grammar::Rule;
use crate::syntax::lower::Precedence;

/// Lone words and numbers up to this length share lines, where other items take one each.
const SHORT: usize = 12;

/// What follows `=`. Where it starts a line, the lines that continue it are flush with that.
pub(super) fn write_value(writer: &mut Writer<'_>, node: &Node) {
    let hug = if opens_brackets(node) { Hug::Always } else { Hug::Never };
    writer.wrap(hug, |this| match node.rule {
        Rule::expr if hug == Hug::Never => write_operators(this, &node.children, false),
        _ => write_node(this, node),
    });
}

/// Lines end before the loosest operators of `run`, and before others only if need be.
pub(super) fn write_operators(writer: &mut Writer<'_>, run: &[Node], indents: bool) {
    let Some(loosest) = run.iter().filter_map(|node| precedence(writer, node)).min() else {
        return write_sequence(writer, Rule::expr, run);
    };
    let links: Vec<_> = run.chunk_by(|_, it| precedence(writer, it) != Some(loosest)).collect();
    let takes_a_line_each = match loosest {
        Precedence::BitOr => !links.iter().all(|link| link.iter().all(|it| is_short(writer, it))),
        Precedence::Named => false,
        _ => loosest <= Precedence::And,
    };
    let write_rest = |this: &mut Writer<'_>| {
        for link in &links[1..] {
            let write = |this: &mut Writer<'_>| {
                write_node(this, &link[0]);
                this.pieces.extend((loosest != Precedence::Range).then_some(Piece::Space));
                write_operators(this, &link[1..], true);
            };
            match link {
                _ if loosest == Precedence::Range => write(this),
                _ if loosest == Precedence::Named => {
                    this.push(Piece::Space);
                    write(this);
                }
                _ if takes_a_line_each => {
                    this.push(Piece::Break(Break::OrSpace));
                    write(this);
                }
                [_, operand] if core(operand).rule == Rule::list => {
                    this.wrap(Hug::Always, write);
                }
                _ => this.wrap(Hug::Never, write),
            }
        }
    };
    writer.group(|this| {
        write_operators(this, links[0], true);
        if indents { this.indent(write_rest) } else { write_rest(this) }
    });
}

fn precedence(writer: &Writer<'_>, node: &Node) -> Option<Precedence> {
    matches!(node.rule, Rule::operator | Rule::inner_operator).then(|| {
        Precedence::of(&String::from_iter(node.tokens.clone().map(|it| writer.tokens[it].text)))
    })
}

fn is_short(writer: &Writer<'_>, node: &Node) -> bool {
    match &writer.tokens[node.tokens.clone()] {
        [only] => only.text.len() <= SHORT,
        [sign, only] => sign.text == "-" && only.text.len() <= SHORT,
        _ => false,
    }
}

/// Brackets that are children of a `parent`, around items with commas or a comprehension.
pub(super) fn write_comma_list(writer: &mut Writer<'_>, parent: Rule, brackets: &[Node]) {
    let is_call = !matches!(parent, Rule::enumeration | Rule::list | Rule::parens);
    let padding = if parent == Rule::enumeration { Break::OrSpace } else { Break::OrNothing };
    match brackets {
        [_, only, _] if is_call && is_block_like(core(only)) => {
            write_unbroken(writer, parent, brackets)
        }
        [_, _, clauses, _] if clauses.rule == Rule::clauses => {
            writer.enclose(brackets, padding, |this, inside| {
                this.group(|this| write_comprehension(this, &inside[0], &clauses.children));
            });
        }
        // With a comma more or less, these would be something else.
        [_, _, _] | [_, _, _, _] if parent == Rule::parens => {
            writer.enclose(brackets, padding, |this, inside| write_sequence(this, parent, inside));
        }
        _ => writer.enclose(brackets, padding, |this, inside| {
            if matches!(parent, Rule::enumeration | Rule::list) {
                write_items(this, inside, are_packed(this, inside));
            } else {
                this.group(|this| write_items(this, inside, false));
            }
            this.attach(Piece::IfBroken(","));
        }),
    }
}

fn are_packed(writer: &Writer<'_>, nodes: &[Node]) -> bool {
    let tokens = &writer.tokens[nodes[0].tokens.start..nodes[nodes.len() - 1].tokens.end];
    nodes.iter().all(|node| is_short(writer, node))
        && tokens.iter().all(|token| token.above.is_empty() && token.after.is_empty())
}

fn write_items(writer: &mut Writer<'_>, nodes: &[Node], are_packed: bool) {
    write_node(writer, &nodes[0]);
    for [comma, item] in nodes[1..].as_chunks().0 {
        write_node(writer, comma);
        if are_packed {
            writer.wrap(Hug::Never, |this| write_node(this, item));
        } else {
            writer.separate(Break::OrSpace, item);
            write_node(writer, item);
        }
    }
}

fn write_comprehension(writer: &mut Writer<'_>, value: &Node, clauses: &[Node]) {
    write_node(writer, value);
    for clause in clauses {
        writer.push(Piece::Break(Break::OrSpace));
        write_node(writer, clause);
    }
}

pub(super) fn write_extents(writer: &mut Writer<'_>, nodes: &[Node]) {
    write_node(writer, &nodes[0]);
    for extent in nodes[1..].chunks(2) {
        writer.wrap(Hug::Never, |this| write_sequence(this, Rule::shaped, extent));
    }
}

/// The node inside any that only hold it.
fn core(node: &Node) -> &Node {
    match &node.children[..] {
        [only] => core(only),
        _ => node,
    }
}

fn is_block_like(node: &Node) -> bool {
    matches!(node.rule, Rule::list | Rule::block | Rule::match_expr | Rule::build)
}

/// Whether `node` reads well with its first line ending in an opening bracket.
fn opens_brackets(node: &Node) -> bool {
    let node = core(node);
    match node.rule {
        Rule::shaped | Rule::parens | Rule::group | Rule::oilist | Rule::fold => true,
        Rule::operand => node.children.len() == 2 || node.children[0].rule == Rule::name,
        _ => is_block_like(node),
    }
}

pub(super) fn opens_block(node: &Node) -> bool {
    is_block_like(core(node))
}
