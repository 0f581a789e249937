//! A tree that keeps every token, with the comments around each.

use std::ops::Range;

use crate::source::Span;
use crate::syntax::grammar::{Pair, Rule};
use crate::syntax::scan::doc_text;
use crate::syntax::tokens::joined_length;

pub(super) struct Node {
    pub(super) rule: Rule,
    /// Positions in the list of tokens. A leaf such as `not in` may have several.
    pub(super) tokens: Range<usize>,
    pub(super) children: Vec<Node>,
}

#[derive(Default)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    /// Comments on the lines before it, each with whether an empty line follows.
    pub(super) above: Vec<(&'a str, bool)>,
    /// Comments before it on its line.
    pub(super) before: Vec<&'a str>,
    /// Comments after it, if it is the last token of its line.
    pub(super) after: Vec<&'a str>,
    pub(super) starts_line: bool,
    /// Whether an empty line comes before it and its comments.
    pub(super) starts_paragraph: bool,
}

/// The tree of a file, and its tokens. An empty token at the end holds the last comments.
pub(super) fn read<'a>(file: Pair<'a>, text: &'a str, comments: &[Span]) -> (Node, Vec<Token<'a>>) {
    let mut reader = Reader { text, comments, position: 0, tokens: Vec::new() };
    let root = reader.node(file);
    reader.token(text.len()..text.len());
    (root, reader.tokens)
}

struct Reader<'a, 'c> {
    text: &'a str,
    /// Those at or after `position`.
    comments: &'c [Span],
    position: usize,
    tokens: Vec<Token<'a>>,
}

impl<'a> Reader<'a, '_> {
    fn node(&mut self, pair: Pair<'a>) -> Node {
        let (rule, first) = (pair.as_rule(), self.tokens.len());
        let parts: Vec<_> = pair.clone().into_inner().collect();
        if parts.is_empty() {
            self.leaf(&pair);
        }
        let kept = (0..parts.len()).filter(|&index| !is_optional_separator(rule, &parts, index));
        let children = kept.map(|index| self.node(parts[index].clone()));
        let children = children.filter(|child| !child.tokens.is_empty()).collect();
        Node { rule, tokens: first..self.tokens.len(), children }
    }

    /// Splits a leaf wherever the grammar lets spaces, and so comments, stand.
    fn leaf(&mut self, pair: &Pair<'a>) {
        let mut rest = pair.as_str().trim_ascii_start();
        while !rest.is_empty() {
            let length = match pair.as_rule() {
                Rule::string => None,
                Rule::affine_map if rest.starts_with("->") => Some(2),
                Rule::affine_map => Some(joined_length(rest, "$.").max(1)),
                _ => rest.find(' '),
            };
            let (start, length) = (pair.as_span().end() - rest.len(), length.unwrap_or(rest.len()));
            self.token(start..start + length);
            rest = rest[length..].trim_ascii_start();
        }
    }

    fn token(&mut self, bytes: Range<usize>) {
        // Each comment since the last token, and how many lines end before it.
        let mut comments = Vec::new();
        while let Some((span, later)) = self.comments.split_first()
            && (span.start as usize) < bytes.start
        {
            self.comments = later;
            comments.push(self.advance(span.start as usize..span.end as usize));
        }
        let (line_ends, text) = self.advance(bytes);
        let mut token = Token { text, ..Token::default() };

        let mut line_ends = line_ends.max(usize::from(text.is_empty()));
        while let Some((earlier_ends, comment)) = comments.pop_if(|_| line_ends == 0) {
            token.before.push(comment);
            line_ends = earlier_ends;
        }
        token.before.reverse();
        token.starts_line = line_ends > 0;

        // A doc comment is about the next token, wherever it stands.
        let mut comments = comments.into_iter().peekable();
        if let Some(previous) = self.tokens.last_mut() {
            while let Some((_, comment)) = comments.next_if(|it| it.0 == 0 && !is_doc(it.1)) {
                previous.after.push(trim(comment));
            }
        }
        token.starts_paragraph = comments.peek().map_or(line_ends, |it| it.0) > 1;
        while let Some((_, comment)) = comments.next() {
            token.above.push((trim(comment), comments.peek().map_or(line_ends, |it| it.0) > 1));
        }
        self.tokens.push(token);
    }

    /// Passes `bytes`. Gives the number of lines that end before them, and their text.
    fn advance(&mut self, bytes: Range<usize>) -> (usize, &'a str) {
        let line_ends = self.text[self.position..bytes.start].matches('\n').count();
        self.position = bytes.end;
        (line_ends, &self.text[bytes])
    }
}

/// Whether `parts[at]` is a separator that the style decides on, whatever was typed.
fn is_optional_separator(parent: Rule, parts: &[Pair<'_>], at: usize) -> bool {
    use Rule::*;
    match (parent, parts[at].as_rule(), parts.get(at + 1).map(Pair::as_rule)) {
        (table, semicolon, _) | (match_expr, comma, _) => true,
        // It is what makes `(a,)` a tuple.
        (parens | tuple_ty | binding, comma, _) if parts.len() == 4 => false,
        (_, comma, next) => next.is_none_or(Rule::is_token),
        _ => false,
    }
}

fn is_doc(comment: &str) -> bool {
    doc_text(comment).is_some()
}

/// Spaces at the end of a line mean something in Markdown, so doc comments keep them.
fn trim(comment: &str) -> &str {
    if is_doc(comment) { comment } else { comment.trim_ascii_end() }
}
