//! Source files and positions in them.

use std::path::{Path, PathBuf};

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
    files: Vec<Source>,
}

#[derive(Debug)]
struct Source {
    path: PathBuf,
    text: String,
}

impl Sources {
    /// The longest text that a span can address.
    pub(crate) const MAX_LENGTH: usize = u32::MAX as usize;

    /// Adds a file, without its byte-order mark. `path` is what messages call it.
    pub(crate) fn add(&mut self, path: impl Into<PathBuf>, text: impl Into<String>) -> FileId {
        let mut text = text.into();
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        self.files.push(Source { path: path.into(), text });
        FileId(self.files.len() as u32 - 1)
    }

    pub(crate) fn path(&self, file: FileId) -> &Path {
        &self.files[file.0 as usize].path
    }

    pub(crate) fn file_text(&self, file: FileId) -> &str {
        &self.files[file.0 as usize].text
    }

    pub(crate) fn text(&self, span: Span) -> &str {
        &self.file_text(span.file)[span.start as usize..span.end as usize]
    }

    /// Where `span` starts. Both numbers count from one, and columns count characters.
    pub(crate) fn line_and_column(&self, span: Span) -> (usize, usize) {
        let before = &self.file_text(span.file)[..span.start as usize];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
    }
}
