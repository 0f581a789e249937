//! Turns tokens and their comments into pieces. The rules of the style are built on this.

use std::ops::Range;

use super::layout::{Break, Hug, Nest, Piece};
use super::tree::{Node, Token};

pub(super) struct Writer<'a> {
    pub(super) tokens: &'a [Token<'a>],
    pub(super) pieces: Vec<Piece<'a>>,
    /// How many indentations are open.
    pub(super) depth: usize,
}

impl<'a> Writer<'a> {
    pub(super) fn push(&mut self, piece: Piece<'a>) {
        self.pieces.push(piece);
    }

    /// Adds punctuation that belongs to the last token, before any comment that follows that.
    pub(super) fn attach(&mut self, piece: Piece<'a>) {
        let end = self.without_comments(0).end;
        self.pieces.insert(end, piece);
    }

    pub(super) fn first_token(&self, node: &Node) -> &'a Token<'a> {
        &self.tokens[node.tokens.start]
    }

    pub(super) fn token(&mut self, index: usize) {
        let token = &self.tokens[index];
        for &(comment, ends_paragraph) in &token.above {
            self.push(Piece::CommentAbove(comment));
            self.pieces.extend(ends_paragraph.then_some(Piece::Blank));
        }
        self.token_line(index);
    }

    /// A token and the comments on its line.
    fn token_line(&mut self, index: usize) {
        let token = &self.tokens[index];
        let follows_opener = index > 0 && matches!(self.tokens[index - 1].text, "(" | "[");
        for (position, &comment) in token.before.iter().enumerate() {
            self.pieces.extend((position > 0 || !follows_opener).then_some(Piece::Space));
            self.push(Piece::Text(comment));
        }
        if !token.before.is_empty() && !matches!(token.text, ")" | "]" | "," | ";") {
            self.push(Piece::Space);
        }
        self.push(Piece::Text(token.text));
        self.pieces.extend(token.after.iter().map(|comment| Piece::CommentAfter(comment)));
    }

    /// The comments above a token that ends a list, as the list's last lines.
    pub(super) fn closing_comments(&mut self, closer: &'a Token<'a>, keeps_blank: bool) {
        let mut is_apart = keeps_blank && closer.starts_paragraph;
        for &(comment, ends_paragraph) in &closer.above {
            self.push(Piece::Break(Break::Always));
            self.pieces.extend(is_apart.then_some(Piece::Blank));
            self.push(Piece::CommentAbove(comment));
            is_apart = ends_paragraph;
        }
    }

    /// A break before `next`, which keeps the empty line that was typed there.
    pub(super) fn separate(&mut self, kind: Break, next: &Node) {
        self.push(Piece::Break(kind));
        self.pieces.extend(self.first_token(next).starts_paragraph.then_some(Piece::Blank));
    }

    /// Brackets and what they hold, which is indented if the group around them is broken.
    pub(super) fn enclose<'n>(
        &mut self,
        nodes: &'n [Node],
        padding: Break,
        write: impl FnOnce(&mut Self, &'n [Node]),
    ) {
        let [open, inside @ .., close] = nodes else { unreachable!("brackets come in pairs") };
        let closer = self.first_token(close);
        self.token(open.tokens.start);
        if !inside.is_empty() || !closer.above.is_empty() {
            self.indent(|this| {
                this.push(Piece::Break(padding));
                if !inside.is_empty() {
                    write(this, inside);
                }
                this.closing_comments(closer, !inside.is_empty());
            });
            self.push(Piece::Break(padding));
        }
        self.token_line(close.tokens.start);
    }

    pub(super) fn group(&mut self, write: impl FnOnce(&mut Self)) {
        self.nest(Nest::Group, write);
    }

    pub(super) fn wrap(&mut self, hug: Hug, write: impl FnOnce(&mut Self)) {
        self.nest(Nest::Wrap(hug), write);
    }

    pub(super) fn indent(&mut self, write: impl FnOnce(&mut Self)) {
        self.depth += 1;
        self.nest(Nest::Indent, write);
        self.depth -= 1;
    }

    /// Comments at either end stay outside, so that they do not break what they remark on.
    fn nest(&mut self, kind: Nest, write: impl FnOnce(&mut Self)) {
        let start = self.pieces.len();
        write(self);
        let mut inside = self.without_comments(start);
        if kind == Nest::Indent {
            inside.start = start;
        }
        let pieces: Vec<_> = self.pieces.drain(inside.clone()).collect();
        let is_forced = pieces.iter().any(Piece::is_forced);
        self.pieces.insert(inside.start, Piece::Nest { kind, is_forced, pieces });
    }

    /// The pieces from `start` on, less the comments above the first token and after the last.
    pub(super) fn without_comments(&self, start: usize) -> Range<usize> {
        let pieces = &self.pieces[start..];
        let is_above = |piece: &&Piece| matches!(piece, Piece::CommentAbove(_) | Piece::Blank);
        let is_after = |piece: &&Piece| matches!(piece, Piece::CommentAfter(_));
        let above = pieces.iter().take_while(is_above).count();
        let after = pieces.iter().rev().take_while(is_after).count();
        start + above..self.pieces.len() - after
    }
}
