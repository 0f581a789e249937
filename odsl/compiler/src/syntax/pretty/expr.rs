//! Operators, lists and shapes.

use super::layout::{Break, Hug, Piece};
use super::tree::Node;
use super::writer::Writer;
use crate::syntax::grammar::Rule;
use crate::syntax::lower::Precedence;

/// Lone words and numbers up to this length share lines, where other items take one each.
const SHORT: usize = 12;

impl Writer<'_> {
    /// What follows `=`. Where it starts a line, the lines that continue it are flush with that.
    pub(super) fn value(&mut self, node: &Node) {
        let hug = if opens_brackets(node) { Hug::Always } else { Hug::Never };
        self.wrap(hug, |this| match node.rule {
            Rule::expr if hug == Hug::Never => this.operators(&node.children, false),
            _ => this.node(node),
        });
    }

    /// Lines end before the loosest operators of `run`, and before others only if need be.
    pub(super) fn operators(&mut self, run: &[Node], indents: bool) {
        let Some(loosest) = run.iter().filter_map(|node| self.precedence(node)).min() else {
            return self.sequence(Rule::expr, run);
        };
        let links: Vec<_> = run.chunk_by(|_, it| self.precedence(it) != Some(loosest)).collect();
        let takes_a_line_each = match loosest {
            Precedence::BitOr => !links.iter().all(|link| link.iter().all(|it| self.is_short(it))),
            _ => loosest <= Precedence::And,
        };
        let write_rest = |this: &mut Self| {
            for link in &links[1..] {
                let write = |this: &mut Self| {
                    this.node(&link[0]);
                    this.pieces.extend((loosest != Precedence::Range).then_some(Piece::Space));
                    this.operators(&link[1..], true);
                };
                match link {
                    _ if loosest == Precedence::Range => write(this),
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
        self.group(|this| {
            this.operators(links[0], true);
            if indents { this.indent(write_rest) } else { write_rest(this) }
        });
    }

    fn precedence(&self, node: &Node) -> Option<Precedence> {
        matches!(node.rule, Rule::operator | Rule::inner_operator).then(|| {
            Precedence::of(&String::from_iter(node.tokens.clone().map(|it| self.tokens[it].text)))
        })
    }

    fn is_short(&self, node: &Node) -> bool {
        match &self.tokens[node.tokens.clone()] {
            [only] => only.text.len() <= SHORT,
            [sign, only] => sign.text == "-" && only.text.len() <= SHORT,
            _ => false,
        }
    }

    /// Brackets that are children of a `parent`, around items with commas or a comprehension.
    pub(super) fn comma_list(&mut self, parent: Rule, brackets: &[Node]) {
        let is_call = !matches!(parent, Rule::enumeration | Rule::list | Rule::parens);
        let padding = if parent == Rule::enumeration { Break::OrSpace } else { Break::OrNothing };
        match brackets {
            [_, only, _] if is_call && is_block_like(core(only)) => self.unbroken(parent, brackets),
            [_, _, clauses, _] if clauses.rule == Rule::clauses => {
                self.enclose(brackets, padding, |this, inside| {
                    this.group(|this| this.comprehension(&inside[0], &clauses.children));
                });
            }
            // With a comma more or less, these would be something else.
            [_, _, _] | [_, _, _, _] if parent == Rule::parens => {
                self.enclose(brackets, padding, |this, inside| this.sequence(parent, inside));
            }
            _ => self.enclose(brackets, padding, |this, inside| {
                if matches!(parent, Rule::enumeration | Rule::list) {
                    this.items(inside, this.are_packed(inside));
                } else {
                    this.group(|this| this.items(inside, false));
                }
                this.attach(Piece::IfBroken(","));
            }),
        }
    }

    fn are_packed(&self, nodes: &[Node]) -> bool {
        let tokens = &self.tokens[nodes[0].tokens.start..nodes[nodes.len() - 1].tokens.end];
        nodes.iter().all(|node| self.is_short(node))
            && tokens.iter().all(|token| token.above.is_empty() && token.after.is_empty())
    }

    fn items(&mut self, nodes: &[Node], are_packed: bool) {
        self.node(&nodes[0]);
        for [comma, item] in nodes[1..].as_chunks().0 {
            self.node(comma);
            if are_packed {
                self.wrap(Hug::Never, |this| this.node(item));
            } else {
                self.separate(Break::OrSpace, item);
                self.node(item);
            }
        }
    }

    fn comprehension(&mut self, value: &Node, clauses: &[Node]) {
        self.node(value);
        for clause in clauses {
            self.push(Piece::Break(Break::OrSpace));
            self.node(clause);
        }
    }

    pub(super) fn extents(&mut self, nodes: &[Node]) {
        self.node(&nodes[0]);
        for extent in nodes[1..].chunks(2) {
            self.wrap(Hug::Never, |this| this.sequence(Rule::shaped, extent));
        }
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
