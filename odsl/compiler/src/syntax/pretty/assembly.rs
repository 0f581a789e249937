//! Assembly formats.
//!
//! Only its author knows where the phrases of an op's text end, so the line breaks between the
//! elements of a format are kept. More are added where a line is too long.

use super::layout::{Break, Hug, Piece};
use super::tree::Node;
use super::writer::Writer;
use crate::syntax::grammar::Rule;

impl Writer<'_> {
    pub(super) fn syntax(&mut self, parts: &[Node]) {
        let [keyword, format, semicolon] = parts else { return self.sequence(Rule::syntax, parts) };
        self.node(keyword);
        self.push(Piece::Space);
        self.indent(|this| this.node(format));
        self.node(semicolon);
    }

    pub(super) fn elements(&mut self, elements: &[Node]) {
        let tokens = self.tokens;
        let lines = elements.chunk_by(|_, next| !tokens[next.tokens.start].starts_line);
        for (index, line) in lines.enumerate() {
            if index > 0 {
                self.push(Piece::Break(Break::Always));
            }
            self.parts(line, Pause::Section);
        }
    }

    /// Fills lines with the parts that `elements` fall into at pauses of at least `level`.
    fn parts(&mut self, elements: &[Node], level: Pause) {
        let (mut start, mut open) = (0, 0_usize);
        for end in 1..=elements.len() {
            let previous = &elements[end - 1];
            match self.literal(previous) {
                Some("(" | "[" | "<" | "{") => open += 1,
                Some(")" | "]" | ">" | "}") => open = open.saturating_sub(1),
                _ => {}
            }
            if elements.get(end).is_some_and(|next| self.pause(previous, next, open > 0) < level) {
                continue;
            }
            let write = |this: &mut Self| match level {
                Pause::Section => this.parts(&elements[start..end], Pause::Phrase),
                Pause::Phrase => this.parts(&elements[start..end], Pause::Item),
                Pause::Item => this.parts(&elements[start..end], Pause::Slight),
                Pause::Slight => this.node(previous),
            };
            match start {
                0 => write(self),
                _ => self.wrap(Hug::IfForced, write),
            }
            start = end;
        }
    }

    fn pause(&self, previous: &Node, next: &Node, is_in_brackets: bool) -> Pause {
        let is_keyword = |text: &str| text.starts_with(char::is_alphabetic);
        let pause = match (self.literal(previous), self.literal(next)) {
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

    fn literal(&self, element: &Node) -> Option<&str> {
        self.first_token(element).text.strip_prefix('"')?.strip_suffix('"')
    }

    pub(super) fn alternatives(&mut self, parts: &[Node]) {
        let kind = self.typed_break(&parts[1..], Break::OrSpace);
        self.group(|this| {
            this.node(&parts[0]);
            for part in &parts[1..] {
                this.push(if part.rule == Rule::bar { Piece::Break(kind) } else { Piece::Space });
                this.node(part);
            }
        });
    }

    pub(super) fn format_group(&mut self, parens: &[Node]) {
        let padding = self.typed_break(&parens[1..], Break::OrNothing);
        self.enclose(parens, padding, |this, inside| this.node(&inside[0]));
    }

    /// A break that is always taken if one of `nodes` was typed at the start of a line.
    fn typed_break(&self, nodes: &[Node], otherwise: Break) -> Break {
        let is_typed = nodes.iter().any(|node| self.first_token(node).starts_line);
        if is_typed { Break::Always } else { otherwise }
    }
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
