//! Source files and positions in them.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use odsl_ir::__private::BYTE_ORDER_MARK;

/// A file among the sources of one compilation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct FileId(pub(crate) u32);

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "__image", derive(serde::Serialize, serde::Deserialize))]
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
    /// In order. Empty unless the text was translated from Rust.
    pieces: Vec<Piece>,
    /// Where each line starts, once something asks.
    line_starts: OnceLock<Vec<usize>>,
}

/// A part of a translated text, and the Rust token that it stands for.
#[derive(Debug)]
pub(crate) struct Piece {
    pub(crate) bytes: Range<usize>,
    pub(crate) original: Span,
}

impl Sources {
    /// The longest text that a span can address.
    pub(crate) const MAX_LENGTH: usize = u32::MAX as usize;

    /// Adds a file, without its byte-order mark. `path` is what messages call it.
    pub(crate) fn add(&mut self, path: impl Into<PathBuf>, text: impl Into<String>) -> FileId {
        let mut text = text.into();
        if text.starts_with(BYTE_ORDER_MARK) {
            text.remove(0);
        }
        // Were a lone carriage return no line end, a comment would hide the rest of the file.
        if text.contains('\r') {
            let lines: Vec<_> = text.split("\r\n").map(|it| it.replace('\r', "\n")).collect();
            text = lines.join("\r\n");
        }
        self.files.push(Source {
            path: path.into(),
            text,
            pieces: Vec::new(),
            line_starts: OnceLock::new(),
        });
        FileId(self.files.len() as u32 - 1)
    }

    /// Adds text that was made from the Rust file at `path`.
    pub(crate) fn add_translation(
        &mut self,
        path: &Path,
        text: String,
        pieces: Vec<Piece>,
    ) -> FileId {
        self.files.push(Source {
            path: path.to_owned(),
            text,
            pieces,
            line_starts: OnceLock::new(),
        });
        FileId(self.files.len() as u32 - 1)
    }

    /// The place that the user wrote, which differs from `span` in a translated text.
    pub(crate) fn original(&self, span: Span) -> Span {
        let Source { text, pieces, .. } = &self.files[span.file.0 as usize];
        // What `start..end` has of the last piece that starts at or before `position`.
        let part_at = |position: u32| {
            let count = pieces.partition_point(|piece| piece.bytes.start <= position as usize);
            let Piece { bytes, original } = pieces.get(count.saturating_sub(1))?;
            if text[bytes.clone()] != *self.text(*original) || position as usize >= bytes.end {
                return Some(*original);
            }
            let inside = |at: u32| (at as usize).clamp(bytes.start, bytes.end) - bytes.start;
            let [start, end] = [span.start, span.end].map(|at| original.start + inside(at) as u32);
            Some(Span { start, end, ..*original })
        };
        match (part_at(span.start), part_at(span.end.saturating_sub(1).max(span.start))) {
            (Some(first), Some(last)) => Span { end: first.end.max(last.end), ..first },
            _ => span,
        }
    }

    #[cfg(feature = "__analysis")]
    pub(crate) fn find(&self, path: &Path) -> Option<FileId> {
        self.files.iter().position(|file| file.path == path).map(|index| FileId(index as u32))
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
        let (line, bytes) = self.line_at(span.file, span.start);
        (line, self.file_text(span.file)[bytes.start..span.start as usize].chars().count() + 1)
    }

    /// As in `loops.odsl:12`. It has no folders, so it is the same on every machine.
    pub(crate) fn short_place(&self, span: Span) -> String {
        let span = self.original(span);
        let name = self.path(span.file).file_name().unwrap_or_default();
        format!("{}:{}", name.display(), self.line_at(span.file, span.start).0)
    }

    /// The number of the line that has a byte, from one, and the bytes of that line.
    pub(crate) fn line_at(&self, file: FileId, offset: u32) -> (usize, Range<usize>) {
        let Source { text, line_starts, .. } = &self.files[file.0 as usize];
        let after_newlines = text.match_indices('\n').map(|(newline, _)| newline + 1);
        let starts = line_starts.get_or_init(|| [0].into_iter().chain(after_newlines).collect());
        let line = starts.partition_point(|&start| start <= offset as usize);
        (line, starts[line - 1]..starts.get(line).copied().unwrap_or(text.len()))
    }
}

/// A quotation that is alike whatever its file indents and ends its lines with.
pub(crate) fn with_plain_spacing(text: &str) -> String {
    let plain = |line: &str| {
        let (indent, code) = line.split_at(line.len() - line.trim_ascii_start().len());
        (indent.replace('\t', "    ") + code).trim_ascii_end().to_owned()
    };
    text.lines().map(plain).collect::<Vec<_>>().join("\n")
}

/// What messages call the folder of the embedded definitions.
pub(crate) const EMBEDDED_FOLDER: &str = "<odsl>";

/// Whether `path` is that of a definition that ships with odsl.
pub(crate) fn is_embedded(path: &Path) -> bool {
    path.starts_with(EMBEDDED_FOLDER)
}
