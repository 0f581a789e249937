//! What takes a line each: items, members, statements and arms.

use super::layout::{Break, Piece};
use super::tree::Node;
use super::writer::Writer;
use crate::syntax::grammar::Rule;

impl Writer<'_> {
    pub(super) fn file(&mut self, file: &Node) {
        self.lines(&file.children);
        self.closing_comments(&self.tokens[file.tokens.end], true);
    }

    pub(super) fn statements(&mut self, braces: &[Node]) {
        self.enclose(braces, Break::Always, Self::lines);
    }

    fn lines(&mut self, nodes: &[Node]) {
        self.node(&nodes[0]);
        for [previous, next] in nodes.array_windows() {
            self.separate(Break::Always, next);
            if self.stands_apart(previous) || self.stands_apart(next) {
                self.push(Piece::Blank);
            }
            self.node(next);
        }
    }

    /// Whether `node` is the header, or an item with a body of several lines.
    fn stands_apart(&self, node: &Node) -> bool {
        let ending = [2, 1].map(|back| self.tokens[node.tokens.end - back].text);
        match node.rule {
            Rule::item if node.children[0].rule == Rule::enumeration => false,
            Rule::item => ending[1] == "}" && ending[0] != "{",
            rule => rule == Rule::header,
        }
    }

    /// A block that holds only a value may stay on one line, unless it `must_break`.
    pub(super) fn block(&mut self, braces: &[Node], must_break: bool) {
        match braces {
            [_, only, _] if !must_break && is_value(only) => {
                self.enclose(braces, Break::OrSpace, Self::lines);
            }
            _ => self.statements(braces),
        }
    }

    /// The blocks are no groups of their own, so that they break together.
    pub(super) fn if_chain(&mut self, parts: &[Node]) {
        let has_else_if = parts.iter().filter(|part| part.rule == Rule::kw_if).count() > 1;
        self.node(&parts[0]);
        for part in &parts[1..] {
            if part.rule == Rule::block {
                self.push(Piece::Outdent);
                self.block(&part.children, has_else_if);
            } else {
                self.push(Piece::Space);
                self.node(part);
            }
        }
    }

    pub(super) fn assignments(&mut self, braces: &[Node]) {
        self.chunks::<4>(braces, |this, parts| this.sequence(Rule::assignments, parts));
    }

    pub(super) fn arms(&mut self, braces: &[Node]) {
        self.chunks(braces, |this, arm @ [_, _, value]| {
            this.sequence(Rule::match_expr, arm);
            if value.rule != Rule::block {
                this.attach(Piece::Text(","));
            }
        });
    }

    /// Braces in which every `N` nodes make a line.
    fn chunks<const N: usize>(&mut self, braces: &[Node], write: impl Fn(&mut Self, &[Node; N])) {
        self.enclose(braces, Break::Always, |this, inside| {
            for (index, chunk) in inside.as_chunks().0.iter().enumerate() {
                if index > 0 {
                    this.separate(Break::Always, &chunk[0]);
                }
                this.group(|this| write(this, chunk));
            }
        });
    }
}

fn is_value(statement: &Node) -> bool {
    matches!(&statement.children[..], [only] if only.rule == Rule::expr)
}
