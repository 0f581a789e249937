//! Source text, and the map from byte offsets back to lines and columns.

use std::sync::atomic::{AtomicUsize, Ordering};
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

/// Where each line of a source starts.
pub(crate) struct LineTable {
    file: Name,
    first_line: u32,
    starts: Box<[usize]>,
    /// That of the last look-up. Printers and writers ask for the lines in order.
    last_line: AtomicUsize,
}

impl LineTable {
    pub(crate) fn new(ctx: &Context, source: Source<'_>) -> Self {
        let after_newlines =
            memchr::memchr_iter(b'\n', source.text.as_bytes()).map(|newline| newline + 1);
        Self {
            file: Name::new(ctx, source.name),
            first_line: source.first_line,
            starts: std::iter::once(0).chain(after_newlines).collect(),
            last_line: AtomicUsize::new(0),
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.starts.len()
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let saturate = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        let last = self.last_line.load(Ordering::Relaxed);
        let near = self.starts[last..].iter().take(4).position(|&start| start > offset);
        let line = match near {
            Some(past @ 1..) => last + past - 1,
            _ => self.starts.partition_point(|&start| start <= offset) - 1,
        };
        self.last_line.store(line, Ordering::Relaxed);
        Position {
            file: self.file,
            line: self.first_line.saturating_add(saturate(line)),
            column: saturate(offset - self.starts[line] + 1),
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
