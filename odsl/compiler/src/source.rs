//! Source files and positions in them.

/// A file among the sources of one compilation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FileId(pub(crate) u32);

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Span {
    pub(crate) file: FileId,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    /// From the start of `self` to the end of `last`.
    pub(crate) fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }
}

/// The text of every file that a compilation read.
#[derive(Debug, Default)]
pub(crate) struct Sources {
    texts: Vec<String>,
}

impl Sources {
    pub(crate) fn text(&self, span: Span) -> &str {
        &self.texts[span.file.0 as usize][span.start as usize..span.end as usize]
    }
}
