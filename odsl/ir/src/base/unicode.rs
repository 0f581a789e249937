//! What editors and word processors do to text, and the words that tell a user so. The readers of
//! definitions, IR and assembly all use these.

use std::fmt;

/// Some editors start a file with it. It is no part of the text.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A character that cannot be seen, or that passes for another. It is displayed by name and number.
#[derive(Clone, Copy, Debug)]
pub struct Lookalike {
    character: char,
    name: &'static str,
    /// What to do about it.
    pub advice: &'static str,
}

impl Lookalike {
    /// What there is to say of `character`, if it is one.
    pub fn of(character: char) -> Option<Self> {
        let (name, advice) = match character {
            _ if character.is_ascii() => return None,
            '‘'..='‟' | '«' | '»' => ("curly quote", "write a plain double quote"),
            '\u{a0}' | '\u{2007}' | '\u{202f}' => ("no-break space", "write a plain space"),
            '\u{85}' | '\u{2028}' | '\u{2029}' => ("line separator", "write a plain line end"),
            _ if character.is_whitespace() => ("typographic space", "write a plain space"),
            '\u{feff}' => ("byte-order mark", "remove it, as only a file may start with one"),
            '\u{ad}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}' => ("invisible character", "remove it"),
            '‐'..='―' | '−' => ("typographic dash", "write a plain hyphen"),
            '×' => ("multiplication sign", "write the letter x"),
            '→' => ("arrow", "write a hyphen and a greater-than sign"),
            '…' => ("ellipsis", "write three plain dots"),
            '！'..='～' => ("full-width character", "write the ASCII one"),
            _ => return None,
        };
        Some(Self { character, name, advice })
    }

    /// The whole message, for a reader whose errors are one line.
    pub fn message(self) -> String {
        format!("unexpected {self}; {}", self.advice)
    }
}

impl fmt::Display for Lookalike {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (U+{:04X})", self.name, u32::from(self.character))
    }
}

/// The curly quote that was meant to close a string, in the rest of a line where nothing does.
pub fn curly_closer(rest: &str) -> Option<(usize, Lookalike)> {
    let (offset, quote) = rest.char_indices().rfind(|(_, it)| matches!(it, '“' | '”'))?;
    Some((offset, Lookalike::of(quote)?))
}
