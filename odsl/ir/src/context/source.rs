//! Source text, and the map from byte offsets back to lines and columns.

use std::sync::{Arc, PoisonError, RwLock};

use crate::base::unicode::BYTE_ORDER_MARK;
use crate::{Context, Name, Position};

/// Text to parse, with the name that its locations carry.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    pub(crate) name: &'a str,
    pub(crate) text: &'a str,
    pub(crate) first_line: u32,
}

impl<'a> Source<'a> {
    /// The whole of a file. A leading byte-order mark is ignored.
    pub fn new(name: &'a str, text: &'a str) -> Self {
        Self { name, text: text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text), first_line: 1 }
    }

    /// Says that the text is a part of its file, and starts on this line.
    #[must_use]
    pub fn starting_at_line(self, first_line: u32) -> Self {
        Self { first_line, ..self }
    }
}

/// Where each line of a source starts, in two bytes for each.
pub(crate) struct LineTable {
    file: Name,
    first_line: u32,
    /// The offset of each newline in its page.
    newlines: Vec<u16>,
    /// How many there are before each page, and before the end.
    pages: Vec<usize>,
}

const PAGE: usize = 1 << u16::BITS;

impl LineTable {
    pub(crate) fn new(ctx: &Context, source: Source<'_>) -> Self {
        let (mut newlines, mut pages) = (Vec::new(), vec![0]);
        for page in source.text.as_bytes().chunks(PAGE) {
            newlines.extend(memchr::memchr_iter(b'\n', page).map(|offset| offset as u16));
            pages.push(newlines.len());
        }
        Self { file: Name::new(ctx, source.name), first_line: source.first_line, newlines, pages }
    }

    pub(crate) fn count(&self) -> usize {
        self.newlines.len() + 1
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let saturate = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        let (page, first) = (offset / PAGE, self.pages[offset / PAGE]);
        let own = &self.newlines[first..*self.pages.get(page + 1).unwrap_or(&first)];
        let line = first + own.partition_point(|&newline| newline < offset as u16);
        let start = line.checked_sub(1).map_or(0, |last| {
            let page =
                if last >= first { page } else { self.pages.partition_point(|&it| it <= last) - 1 };
            page * PAGE + usize::from(self.newlines[last]) + 1
        });
        Position {
            file: self.file,
            line: self.first_line.saturating_add(saturate(line)),
            column: saturate(offset - start + 1),
        }
    }
}

/// Lays every parsed source out in one range of offsets, so that a location is just an offset.
#[derive(Default)]
pub(crate) struct SourceMap(RwLock<Vec<MappedSource>>);

struct MappedSource {
    start: u32,
    end: u32,
    places: Places,
}

/// What the offsets of a source stand for.
pub(crate) enum Places {
    /// The bytes of some text.
    Text(Arc<LineTable>),
    /// One of these each.
    Listed(Box<[Position]>),
}

impl SourceMap {
    /// One more than the largest offset.
    pub(crate) const CAPACITY: u32 = 1 << 31;

    /// Reserves `len` offsets, and one for their end. Returns the first, or `None` if too few are
    /// left.
    pub(crate) fn add(&self, places: Places, len: usize) -> Option<u32> {
        let mut sources = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let start = sources.last().map_or(0, |source| source.end);
        let end =
            start.checked_add(u32::try_from(len + 1).ok()?).filter(|&end| end <= Self::CAPACITY)?;
        sources.push(MappedSource { start, end, places });
        Some(start)
    }

    pub(crate) fn position(&self, offset: u32) -> Position {
        let sources = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let source = sources.get(sources.partition_point(|source| source.end <= offset));
        let source = source.expect("the location belongs to another context");
        let offset = (offset - source.start) as usize;
        match &source.places {
            Places::Text(lines) => lines.position(offset),
            Places::Listed(positions) => positions[offset],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_may_end_at_the_edge_of_a_page_or_span_several() {
        let lengths = [3, PAGE - 3, 1, PAGE - 2, 2, 3 * PAGE, 5, PAGE - 6];
        let text = lengths.map(|len| "x".repeat(len - 1) + "\n").concat();
        let ctx = Context::new();
        let table = LineTable::new(&ctx, Source::new("", &text));
        let place = |offset| (table.position(offset).line, table.position(offset).column as usize);
        let mut start = 0;
        for (line, len) in (1..).zip(lengths) {
            assert_eq!([place(start), place(start + len - 1)], [(line, 1), (line, len)]);
            start += len;
        }
        assert_eq!((start % PAGE, place(start)), (0, (9, 1)));
    }
}
