//! Where a printer puts spaces. The rules are ODS's, so that its formats print the same text here.

use crate::typed::format::is_keyword;

#[derive(Clone, Copy)]
pub(super) struct Spacing {
    wants_space: bool,
    after_punctuation: bool,
    /// The text so far may end in a letter or a digit.
    after_word: bool,
}

/// Two words would be printed as one.
pub(super) struct Glued;

impl Spacing {
    /// After the name of an op, a type or an attribute.
    pub(super) const START: Spacing =
        Spacing { wants_space: true, after_punctuation: false, after_word: true };
    /// After an opening bracket, or a separator and its space.
    pub(super) const TIGHT: Spacing =
        Spacing { wants_space: false, after_punctuation: true, after_word: false };

    /// Whether a space goes before the literal.
    pub(super) fn literal(&mut self, text: &str) -> Result<bool, Glued> {
        let is_word = is_keyword(text);
        let is_short = text.len() == 1 || text == "->";
        let hugs = if self.after_punctuation { ">)}]," } else { "<>(){}[]," };
        let space = self.wants_space && !(is_short && hugs.contains(text));
        let is_glued = !space && is_word && self.after_word;
        *self = Spacing {
            wants_space: !matches!(text, "<" | "(" | "{" | "["),
            after_punctuation: !is_word,
            after_word: is_word,
        };
        if is_glued { Err(Glued) } else { Ok(space) }
    }

    /// Whether a space goes before a field's text.
    pub(super) fn field(&mut self, starts_with_word: bool) -> Result<bool, Glued> {
        let space = self.wants_space || !self.after_punctuation;
        let is_glued = !space && starts_with_word && self.after_word;
        *self = Spacing::START;
        if is_glued { Err(Glued) } else { Ok(space) }
    }

    /// A dictionary brings its own space.
    pub(super) fn dictionary(&mut self) {
        self.after_punctuation = false;
    }

    pub(super) fn newline(&mut self) {
        self.after_word = false;
    }

    pub(super) fn remove_space(&mut self) {
        (self.wants_space, self.after_punctuation) = (false, true);
    }

    pub(super) fn add_space(&mut self) {
        *self = Spacing { wants_space: false, after_punctuation: false, after_word: false };
    }

    /// The state after a group that leaves either `self` or `other`: ODS goes by the first.
    pub(super) fn or(self, other: Spacing) -> Spacing {
        Spacing { after_word: self.after_word || other.after_word, ..self }
    }
}
