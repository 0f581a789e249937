//! The rules that hold for all constructs: spaces, `=`, clauses and brackets.

use super::assembly::{write_alternatives, write_elements, write_format_group, write_syntax};
use super::block::{
    write_arms, write_assignments, write_block, write_if_chain, write_rule, write_statements,
};
use super::expr::{write_comma_list, write_extents, write_operators, write_value};
use super::layout::{Break, Hug, Piece};
use super::table::write_rows;
use super::tree::Node;
use super::writer::Writer;
use crate::syntax::grammar::Rule;

pub(super) fn write_node(writer: &mut Writer<'_>, node: &Node) {
    let parts = &node.children[..];
    match node.rule {
        _ if parts.is_empty() => write_leaf(writer, node),
        Rule::expr | Rule::inner => write_operators(writer, parts, true),
        Rule::format => write_elements(writer, parts),
        Rule::alternatives => write_alternatives(writer, parts),
        Rule::syntax => writer.group(|this| write_syntax(this, parts)),
        Rule::rewrite => writer.group(|this| write_rule(this, parts)),
        Rule::if_expr => writer.group(|this| write_if_chain(this, parts)),
        // These continue the lines of what holds them.
        Rule::exprs | Rule::row => write_sequence(writer, node.rule, parts),
        rule => writer.group(|this| write_sequence(this, rule, parts)),
    }
}

fn write_leaf(writer: &mut Writer<'_>, node: &Node) {
    writer.token(node.tokens.start);
    for index in node.tokens.clone().skip(1) {
        let [previous, next] = [index - 1, index].map(|index| writer.tokens[index].text);
        let is_apart = match node.rule {
            Rule::affine_map => is_apart_in_map(writer, index),
            _ => previous.ends_with(is_word_char) && next.starts_with(is_word_char),
        };
        writer.pieces.extend(is_apart.then_some(Piece::Space));
        writer.token(index);
    }
}

fn is_apart_in_map(writer: &Writer<'_>, index: usize) -> bool {
    let text = |back: usize| writer.tokens[index - back].text;
    let ends_operand = |text: &str| {
        (text.ends_with(is_word_char) || text == ")")
            && !matches!(text, "floordiv" | "ceildiv" | "mod")
    };
    match (text(1), text(0)) {
        // Together they would be an arrow.
        ("-", ">") => true,
        ("<" | "(" | "[", _) | (_, "<" | ">" | "[" | "]" | ")" | ",") => false,
        ("-", _) => ends_operand(text(2)),
        _ => true,
    }
}

/// Writes `parts`, which are some or all of the children of a `parent`.
pub(super) fn write_sequence(writer: &mut Writer<'_>, parent: Rule, parts: &[Node]) {
    let (mut previous, mut rest) = (None::<&Node>, parts);
    while let [next, ..] = rest {
        let (unit, later) = rest.split_at(unit_length(rest));
        let write = |this: &mut Writer<'_>| match unit {
            [node] if matches!(parent, Rule::function | Rule::hook) && node.rule == Rule::block => {
                this.group(|this| write_statements(this, &node.children));
            }
            [node] => write_node(this, node),
            _ => write_brackets(this, parent, unit),
        };
        match previous.map_or(Joint::Tight, |previous| joint(writer, parent, previous, next)) {
            Joint::Tight => write(writer),
            Joint::Space => {
                writer.push(Piece::Space);
                write(writer);
            }
            Joint::Brace => {
                writer.push(Piece::Outdent);
                write(writer);
            }
            Joint::Wrap(hug) => writer.indent(|this| this.wrap(hug, write)),
            Joint::Value => writer.indent(|this| write_value(this, next)),
            Joint::Parents => {
                writer.indent(|this| {
                    this.wrap(Hug::Always, |this| write_node(this, &next.children[0]))
                });
                write_sequence(writer, next.rule, &next.children[1..]);
            }
            Joint::Clause => {
                return writer.indent(|this| {
                    this.push(Piece::Break(Break::OrSpace));
                    this.group(|this| write_sequence(this, parent, rest));
                });
            }
        }
        (previous, rest) = (unit.last(), later);
    }
}

fn joint(writer: &Writer<'_>, parent: Rule, previous: &Node, next: &Node) -> Joint {
    use Rule::*;
    let text = writer.first_token(next).text;
    match (parent, previous.rule, next.rule) {
        // Together they would be a float.
        (_, number, suffix) if text == "." => Joint::Space,
        (_, _, suffix) if text == "as" => Joint::Space,
        (group, _, colon) => Joint::Space,
        (_, _, comma | semicolon | colon | optional | caret | less | dots)
        | (_, _, params | suffix | format_args | place_args)
        | (_, minus | dollar | sigil | dot | dots, _)
        | (field | group, _, question)
        | (effect | indented | one_way | oilist, _, open_paren)
        | (format_let | format_set | format_when | format_require, _, open_paren) => Joint::Tight,
        (fold, equals, _) | (binding | tuple_ty, comma, _) => Joint::Space,

        (extern_fragment, equals, _) => Joint::Clause,
        (_, equals, _) | (match_expr | conversion, fat_arrow, _) => Joint::Value,
        (_, colon, exprs) => Joint::Parents,
        (_, comma, _) => Joint::Wrap(Hug::Always),
        (_, _, open_brace | block | stmts | assignments) => Joint::Brace,
        (_, _, kw_else | kw_called)
        | (terminator, _, kw_shown)
        | (effect | hide | legality, _, kw_if)
        | (_, _, note) => Joint::Clause,
        (row, _, fat_arrow) | (_, _, kw_at) => Joint::Wrap(Hug::Never),
        _ => Joint::Space,
    }
}

/// `nodes` start and end with brackets, and are children of a `parent`.
fn write_brackets(writer: &mut Writer<'_>, parent: Rule, nodes: &[Node]) {
    use Rule::*;
    writer.group(|this| match (parent, nodes[0].rule) {
        (enumeration | list | params | format_args | place_args, _) => {
            write_comma_list(this, parent, nodes);
        }
        (suffix | parens, open_paren) => write_comma_list(this, parent, nodes),
        (block, _) => write_block(this, nodes, false),
        (assignments, _) => write_assignments(this, nodes),
        (match_expr, _) => write_arms(this, nodes),
        (table, _) => write_rows(this, nodes),
        (_, open_brace) => write_statements(this, nodes),
        (shaped, _) => this.enclose(nodes, Break::OrNothing, write_extents),
        (group | oilist | repeat | indented | one_way, _) => write_format_group(this, nodes),
        _ => write_unbroken(this, parent, nodes),
    });
}

/// Brackets that stay close to what they hold.
pub(super) fn write_unbroken(writer: &mut Writer<'_>, parent: Rule, nodes: &[Node]) {
    let [open, inside @ .., close] = nodes else { unreachable!("brackets come in pairs") };
    write_node(writer, open);
    write_sequence(writer, parent, inside);
    write_node(writer, close);
}

/// What stands between two children of a node.
enum Joint {
    Tight,
    Space,
    /// Before a `{`, which gets its own line after a head of several.
    Brace,
    Wrap(Hug),
    /// After `=`.
    Value,
    /// Before a list that fills lines from its first item on.
    Parents,
    /// Before `else` and its kin, which get their own line unless all fits on one.
    Clause,
}

/// How many of `nodes` are written as one: a pair of brackets with what is between, or one node.
fn unit_length(nodes: &[Node]) -> usize {
    let closer = match nodes[0].rule {
        Rule::open_paren => Rule::close_paren,
        Rule::open_bracket => Rule::close_bracket,
        Rule::open_brace => Rule::close_brace,
        Rule::less => Rule::greater,
        _ => return 1,
    };
    1 + nodes.iter().position(|node| node.rule == closer).expect("brackets come in pairs")
}

fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}
