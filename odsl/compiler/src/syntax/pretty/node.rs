//! The rules that hold for all constructs: spaces, `=`, clauses and brackets.

use super::layout::{Break, Hug, Piece};
use super::tree::Node;
use super::writer::Writer;
use crate::syntax::grammar::Rule;

impl Writer<'_> {
    pub(super) fn node(&mut self, node: &Node) {
        let parts = &node.children[..];
        match node.rule {
            _ if parts.is_empty() => self.leaf(node),
            Rule::expr | Rule::inner => self.operators(parts, true),
            Rule::format => self.elements(parts),
            Rule::alternatives => self.alternatives(parts),
            Rule::syntax => self.group(|this| this.syntax(parts)),
            Rule::if_expr => self.group(|this| this.if_chain(parts)),
            // These continue the lines of what holds them.
            Rule::exprs | Rule::row => self.sequence(node.rule, parts),
            rule => self.group(|this| this.sequence(rule, parts)),
        }
    }

    fn leaf(&mut self, node: &Node) {
        self.token(node.tokens.start);
        for index in node.tokens.clone().skip(1) {
            let [previous, next] = [index - 1, index].map(|index| self.tokens[index].text);
            let is_apart = match node.rule {
                Rule::affine_map => self.is_apart_in_map(index),
                _ => previous.ends_with(is_word_char) && next.starts_with(is_word_char),
            };
            self.pieces.extend(is_apart.then_some(Piece::Space));
            self.token(index);
        }
    }

    fn is_apart_in_map(&self, index: usize) -> bool {
        let text = |back: usize| self.tokens[index - back].text;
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
    pub(super) fn sequence(&mut self, parent: Rule, parts: &[Node]) {
        let (mut previous, mut rest) = (None::<&Node>, parts);
        while let [next, ..] = rest {
            let (unit, later) = rest.split_at(unit_length(rest));
            let write = |this: &mut Self| match unit {
                [node] if parent == Rule::function && node.rule == Rule::block => {
                    this.group(|this| this.statements(&node.children));
                }
                [node] => this.node(node),
                _ => this.brackets(parent, unit),
            };
            match previous.map_or(Joint::Tight, |previous| self.joint(parent, previous, next)) {
                Joint::Tight => write(self),
                Joint::Space => {
                    self.push(Piece::Space);
                    write(self);
                }
                Joint::Brace => {
                    self.push(Piece::Outdent);
                    write(self);
                }
                Joint::Wrap(hug) => self.indent(|this| this.wrap(hug, write)),
                Joint::Value => self.indent(|this| this.value(next)),
                Joint::Parents => {
                    self.indent(|this| this.wrap(Hug::Always, |this| this.node(&next.children[0])));
                    self.sequence(next.rule, &next.children[1..]);
                }
                Joint::Clause => {
                    return self.indent(|this| {
                        this.push(Piece::Break(Break::OrSpace));
                        this.group(|this| this.sequence(parent, rest));
                    });
                }
            }
            (previous, rest) = (unit.last(), later);
        }
    }

    fn joint(&self, parent: Rule, previous: &Node, next: &Node) -> Joint {
        use Rule::*;
        let text = self.first_token(next).text;
        match (parent, previous.rule, next.rule) {
            // Together they would be a float.
            (_, number, suffix) if text == "." => Joint::Space,
            (_, _, suffix) if text == "as" => Joint::Space,
            (group, _, colon) => Joint::Space,
            (_, _, comma | semicolon | colon | optional | caret | less | dots)
            | (_, _, params | suffix | format_args | place_args)
            | (_, minus | dollar | sigil | dot | dots, _)
            | (field | group, _, question)
            | (effect | indented | oilist, _, open_paren)
            | (format_let | format_set | format_when | format_require, _, open_paren) => {
                Joint::Tight
            }
            (fold, equals, _) | (binding | tuple_ty, comma, _) => Joint::Space,
            (extern_fragment, equals, _) => Joint::Clause,
            (_, equals, _) | (match_expr, fat_arrow, _) => Joint::Value,
            (_, colon, exprs) => Joint::Parents,
            (_, comma, _) => Joint::Wrap(Hug::Always),
            (_, _, open_brace | block | stmts | assignments) => Joint::Brace,
            (_, _, kw_else | kw_called) | (terminator, _, kw_shown) | (effect, _, kw_if) => {
                Joint::Clause
            }
            (row, _, fat_arrow) | (_, _, kw_at) => Joint::Wrap(Hug::Never),
            _ => Joint::Space,
        }
    }

    /// `nodes` start and end with brackets, and are children of a `parent`.
    fn brackets(&mut self, parent: Rule, nodes: &[Node]) {
        use Rule::*;
        self.group(|this| match (parent, nodes[0].rule) {
            (enumeration | list | params | format_args | place_args, _) => {
                this.comma_list(parent, nodes);
            }
            (suffix | parens, open_paren) => this.comma_list(parent, nodes),
            (block, _) => this.block(nodes, false),
            (assignments, _) => this.assignments(nodes),
            (match_expr, _) => this.arms(nodes),
            (table, _) => this.rows(nodes),
            (_, open_brace) => this.statements(nodes),
            (shaped, _) => this.enclose(nodes, Break::OrNothing, Self::extents),
            (group | oilist | repeat | indented, _) => this.format_group(nodes),
            _ => this.unbroken(parent, nodes),
        });
    }

    /// Brackets that stay close to what they hold.
    pub(super) fn unbroken(&mut self, parent: Rule, nodes: &[Node]) {
        let [open, inside @ .., close] = nodes else { unreachable!("brackets come in pairs") };
        self.node(open);
        self.sequence(parent, inside);
        self.node(close);
    }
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
