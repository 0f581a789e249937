//! Between byte offsets and the protocol's lines and columns.

use std::ops;

use gen_lsp_types::{Position, Range};

pub(super) const BYTE_ORDER_MARK: char = '\u{feff}';

/// What a column counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encoding {
    Utf8,
    Utf16,
}

impl Encoding {
    fn units(self, c: char) -> usize {
        match self {
            Encoding::Utf8 => c.len_utf8(),
            Encoding::Utf16 => c.len_utf16(),
        }
    }
}

/// `text` with `\n` for each line end, which changes no line and no column.
pub(super) fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The lines of a text with plain line ends.
pub(super) struct Lines<'a> {
    text: &'a str,
    /// Where offsets count from.
    origin: usize,
    starts: Vec<usize>,
    encoding: Encoding,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str, encoding: Encoding) -> Self {
        let starts =
            [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Lines { text, origin: 0, starts, encoding }
    }

    /// An editor that sends a byte-order mark counts it, but the compiler's offsets do not.
    pub(super) fn after_mark(self) -> Self {
        let has_mark = self.text.starts_with(BYTE_ORDER_MARK);
        Lines { origin: if has_mark { BYTE_ORDER_MARK.len_utf8() } else { 0 }, ..self }
    }

    /// A position past the end of its line means that end, and one inside a character its start.
    pub(super) fn offset(&self, position: Position) -> usize {
        let start = self.starts.get(position.line as usize).copied().unwrap_or(self.text.len());
        let mut column = 0;
        let passed = self.text[start..].chars().take_while(|&c| {
            column += self.encoding.units(c);
            c != '\n' && column <= position.character as usize
        });
        (start + passed.map(char::len_utf8).sum::<usize>()).saturating_sub(self.origin)
    }

    pub(super) fn range(&self, bytes: ops::Range<usize>) -> Range {
        Range { start: self.position(bytes.start), end: self.position(bytes.end) }
    }

    fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset + self.origin);
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let before = self.text[self.starts[line]..offset].chars();
        let column: usize = before.map(|c| self.encoding.units(c)).sum();
        Position { line: line as u32, character: column as u32 }
    }
}

/// What is left of each text without the lines that both start with and end with.
pub(super) fn differing_lines(old: &str, new: &str) -> (ops::Range<usize>, ops::Range<usize>) {
    fn shared<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> usize {
        pairs.take_while(|(old, new)| old == new).map(|(line, _)| line.len()).sum()
    }
    let start = shared(old.split_inclusive('\n').zip(new.split_inclusive('\n')));
    let [old_rest, new_rest] = [old, new].map(|text| text[start..].split_inclusive('\n').rev());
    let end = shared(old_rest.zip(new_rest));
    (start..old.len() - end, start..new.len() - end)
}
