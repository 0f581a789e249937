//! Between byte offsets and the protocol's lines and columns.

use std::ops;

use gen_lsp_types::{Position, Range};
use line_index::{LineCol, LineIndex, TextSize, WideEncoding, WideLineCol};

pub(super) const BYTE_ORDER_MARK: char = '\u{feff}';

/// What a column counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encoding {
    Utf8,
    Utf16,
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
    index: LineIndex,
    encoding: Encoding,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str, encoding: Encoding) -> Self {
        Lines { text, origin: 0, index: LineIndex::new(text), encoding }
    }

    /// An editor that sends a byte-order mark counts it, but the compiler's offsets do not.
    pub(super) fn after_mark(self) -> Self {
        let has_mark = self.text.starts_with(BYTE_ORDER_MARK);
        Lines { origin: if has_mark { BYTE_ORDER_MARK.len_utf8() } else { 0 }, ..self }
    }

    /// A position past the end of its line means that end, and one inside a character its start.
    pub(super) fn offset(&self, position: Position) -> usize {
        let Position { line, character } = position;
        let offset = self.index.line(line).map_or(self.text.len(), |bytes| {
            let length = self.text[bytes].trim_end_matches('\n').len() as u32;
            let mut col = character.min(length);
            if self.encoding == Encoding::Utf16 {
                let narrow = self.index.to_utf8(WideEncoding::Utf16, WideLineCol { line, col });
                col = narrow.map_or(length, |narrow| narrow.col.min(length));
            }
            usize::from(bytes.start()) + col as usize
        });
        self.text.floor_char_boundary(offset).saturating_sub(self.origin)
    }

    pub(super) fn range(&self, bytes: ops::Range<usize>) -> Range {
        Range { start: self.position(bytes.start), end: self.position(bytes.end) }
    }

    fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset + self.origin);
        let place @ LineCol { line, col } = self.index.line_col(TextSize::new(offset as u32));
        let wide = self.index.to_wide(WideEncoding::Utf16, place);
        let wide = wide.filter(|_| self.encoding == Encoding::Utf16);
        Position { line, character: wide.map_or(col, |wide| wide.col) }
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
