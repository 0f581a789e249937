//! The names that the tree holds as part of something longer: a dotted name or a doc comment.

use super::Collector;
use crate::analysis::index::{Mention, Role, Sigil};
use crate::source::Span;
use crate::syntax::ast::Ident;
use crate::syntax::tokens::{Sort, is_word_char, tokens};

impl Collector<'_> {
    pub(super) fn word(&mut self, word: &Ident, role: Role) {
        self.index.mentions.push(Mention { words: vec![word.clone()], role, scope: self.scope });
    }

    pub(super) fn dotted(&mut self, name: &Ident, role: Role) {
        if !name.text.contains('.') {
            return self.word(name, role);
        }
        let words = tokens(self.sources.text(name.span)).filter(|it| it.sort == Sort::Word);
        let words = words.map(|it| part(name.span, it.start, it.text)).collect();
        self.index.mentions.push(Mention { words, role, scope: self.scope });
    }

    /// The span of a name without its quotes, if the text between them is just the name.
    pub(super) fn unquoted(&self, name: &Ident) -> Span {
        let inside =
            self.sources.text(name.span).strip_prefix('"').and_then(|it| it.strip_suffix('"'));
        if inside == Some(&name.text) { part(name.span, 1, &name.text).span } else { name.span }
    }

    pub(super) fn doc_line(&mut self, line: &Ident) {
        let text = self.sources.text(line.span);
        let mut start = 0;
        for piece in text.split_inclusive(|c| !is_word_char(c) && c != '.') {
            let run = piece.trim_end_matches(|c| !is_word_char(c));
            let role = match text.as_bytes()[..start] {
                [.., b'$', b'{'] => Some(Role::Filled),
                _ if !run.contains('.') => None,
                [.., b'%' | b'@' | b'^'] => None,
                [.., b'!'] => Some(Role::Prose(Sigil::Type)),
                [.., b'#'] => Some(Role::Prose(Sigil::Attribute)),
                _ => Some(Role::Prose(Sigil::Op)),
            };
            if let Some(role) = role {
                let mut position = start;
                let words = run.split('.').map(|word| {
                    position += word.len() + 1;
                    part(line.span, position - word.len() - 1, word)
                });
                self.index.mentions.push(Mention {
                    words: words.collect(),
                    role,
                    scope: self.scope,
                });
            }
            start += piece.len();
        }
    }
}

/// The word `text`, which stands `offset` bytes into `whole`.
fn part(whole: Span, offset: usize, text: &str) -> Ident {
    let start = whole.start + offset as u32;
    let span = Span { start, end: start + text.len() as u32, ..whole };
    Ident { text: text.trim_start_matches("r#").to_owned(), span }
}
