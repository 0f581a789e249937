//! Reading the input and splitting it at markers.

use std::io::{self, Read};
use std::path::Path;

use odsl_ir::__private::BYTE_ORDER_MARK;
use odsl_ir::{Ir, Location, Name, Op, Source, is_bytecode};

use crate::failure::Failure;

pub(crate) struct Input {
    pub(crate) name: String,
    pub(crate) text: String,
    /// The whole file, if it is not text.
    bytecode: Option<Vec<u8>>,
}

/// A part of the input that is parsed by itself.
#[derive(Clone, Copy)]
pub(crate) struct Chunk<'a> {
    pub(crate) file: &'a str,
    pub(crate) text: &'a str,
    bytecode: Option<&'a [u8]>,
    pub(crate) first_line: u32,
    /// The column behind the marker in front of it, if there is one.
    pub(crate) first_column: Option<u32>,
}

impl Input {
    /// Reads text.
    pub(crate) fn read(path: &Path) -> Result<Self, Failure> {
        let (name, bytes) = read_bytes(path)?;
        Self::of_text(name, bytes)
    }

    /// Reads text or bytecode.
    pub(crate) fn read_ir(path: &Path) -> Result<Self, Failure> {
        match read_bytes(path)? {
            (name, bytes) if is_bytecode(&bytes) => {
                Ok(Self { name, text: String::new(), bytecode: Some(bytes) })
            }
            (name, bytes) => Self::of_text(name, bytes),
        }
    }

    fn of_text(name: String, bytes: Vec<u8>) -> Result<Self, Failure> {
        Ok(Self { text: decode(&name, bytes).map_err(Failure::Input)?, name, bytecode: None })
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        self.bytecode.as_deref().unwrap_or(self.text.as_bytes())
    }

    /// The parts between markers. A marker that is only the start of a longer rule of dashes is a
    /// comment.
    pub(crate) fn chunks<'a>(&'a self, marker: Option<&'a str>) -> impl Iterator<Item = Chunk<'a>> {
        let text = self.text.as_str();
        let markers = marker.into_iter().flat_map(move |marker| {
            let found = memchr::memmem::find_iter(text.as_bytes(), marker);
            found.map(|start| start..start + marker.len())
        });
        let markers = markers.filter(|marker| !text[marker.end..].starts_with('-'));
        let (mut start, mut first_line, mut first_column) = (0, 1_u32, None);
        markers.chain(std::iter::once(text.len()..text.len())).map(move |marker| {
            let chunk = Chunk {
                file: &self.name,
                text: &text[start..marker.start],
                bytecode: self.bytecode.as_deref(),
                first_line,
                first_column,
            };
            if !marker.is_empty() {
                let passed = &text.as_bytes()[start..marker.end];
                let lines = count_newlines(passed);
                first_line = first_line.saturating_add(lines.try_into().unwrap_or(u32::MAX));
                first_column = column_after(passed).try_into().ok();
            }
            start = marker.end;
            chunk
        })
    }
}

impl<'a> Chunk<'a> {
    pub(crate) fn source(self) -> Source<'a> {
        Source::new(self.file, self.text).starting_at_line(self.first_line)
    }

    pub(crate) fn parse_single(self, ir: &mut Ir<'_>) -> odsl_ir::Result<Op> {
        match self.bytecode {
            Some(bytes) => ir.read_single_bytecode(self.file, bytes),
            None => ir.parse_single(self.source()),
        }
    }

    pub(crate) fn parse(self, ir: &mut Ir<'_>) -> odsl_ir::Result<Op> {
        if let Some(bytes) = self.bytecode {
            return ir.read_bytecode(self.file, bytes);
        }
        let module = ir.parse(self.source())?;
        // A module that the parser added stands for the whole file, or else for this chunk.
        let ctx = ir.context();
        let at = |line, column| Location::file(ctx, Name::new(ctx, self.file), line, column);
        if let Some(column) = self.first_column.filter(|_| module.location(ir) == at(0, 0)) {
            ir.set_location(module, at(self.first_line, column));
        }
        Ok(module)
    }

    /// Each line with its number in the file.
    pub(crate) fn lines(self) -> impl Iterator<Item = (u32, &'a str)> {
        (self.first_line..=u32::MAX).zip(self.text.lines())
    }
}

/// The name that messages give the file, and its contents.
fn read_bytes(path: &Path) -> Result<(String, Vec<u8>), Failure> {
    let (name, bytes) = if path == "-" {
        let mut bytes = Vec::new();
        ("<stdin>".to_owned(), io::stdin().read_to_end(&mut bytes).map(|_| bytes))
    } else {
        (path.display().to_string(), std::fs::read(path))
    };
    let bytes = bytes.map_err(|error| Failure::File(format!("cannot read '{name}': {error}")))?;
    Ok((name, bytes))
}

/// The text without its byte-order mark, or a located message that says why `bytes` are no text.
fn decode(name: &str, mut bytes: Vec<u8>) -> Result<String, String> {
    if bytes.starts_with(BYTE_ORDER_MARK.as_bytes()) {
        bytes.drain(..BYTE_ORDER_MARK.len());
    }
    String::from_utf8(bytes).map_err(|error| {
        let (valid, rest) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
        let (line, column, byte) = (1 + count_newlines(valid), column_after(valid), rest[0]);
        format!(
            "{name}:{line}:{column}: error: this file is not valid UTF-8: it has the byte \
             {byte:#04X}; save it as UTF-8"
        )
    })
}

fn column_after(bytes: &[u8]) -> usize {
    1 + bytes.iter().rev().take_while(|&&byte| byte != b'\n').count()
}

fn count_newlines(bytes: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', bytes).count()
}
