//! What can be wrong with an instruction.

use std::fmt;

use crate::base::unicode::Lookalike;

/// Why text, bytes or operands make no instruction.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Error {
    message: String,
    offset: usize,
}

impl Error {
    #[cold]
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), offset: 0 }
    }

    /// Blames the first character of `code` that passes for another, as it is the likely cause.
    #[cold]
    pub(super) fn of_lookalike(code: &str) -> Option<Self> {
        let blame = |(offset, c)| Some(Self::new(Lookalike::of(c)?.message()).at(offset));
        code.char_indices().find_map(blame)
    }

    pub(super) fn at(self, offset: usize) -> Self {
        Self { offset, ..self }
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The byte of the given text that this is about, or 0 if there was no text.
    pub fn offset(&self) -> usize {
        self.offset
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
