//! The bytes of a file or a section. Large pieces stay where they are until they are written.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};
use std::mem;

use crate::bytecode::format::{IS_ALIGNED, PADDING, Section};

/// Data that is shorter than this is cheaper to copy.
const LARGE: usize = 1 << 12;

#[derive(Default)]
pub(super) struct Output<'a> {
    /// What comes before `bytes`.
    pieces: Vec<Cow<'a, [u8]>>,
    pieces_len: usize,
    pub(super) bytes: Vec<u8>,
    /// What its start must be aligned to, if it holds aligned data.
    alignment: Option<u32>,
}

impl<'a> Output<'a> {
    pub(super) fn len(&self) -> usize {
        self.pieces_len + self.bytes.len()
    }

    #[inline]
    pub(super) fn varint(&mut self, number: u64) {
        push_varint(&mut self.bytes, number);
    }

    #[inline]
    pub(super) fn count(&mut self, count: usize) {
        self.varint(count as u64);
    }

    pub(super) fn signed(&mut self, number: i64) {
        self.varint((number << 1 ^ number >> 63).cast_unsigned());
    }

    #[inline]
    pub(super) fn flagged(&mut self, number: u64, flag: bool) {
        self.varint(number << 1 | u64::from(flag));
    }

    /// Adds a length, and so many bytes.
    pub(super) fn blob(&mut self, data: Cow<'a, [u8]>) {
        self.count(data.len());
        self.data(data);
    }

    pub(super) fn data(&mut self, data: impl Into<Cow<'a, [u8]>>) {
        let data = data.into();
        if data.len() < LARGE {
            return self.bytes.extend_from_slice(&data);
        }
        self.pieces_len = self.len() + data.len();
        self.pieces.extend([mem::take(&mut self.bytes).into(), data]);
    }

    pub(super) fn append(&mut self, more: Self) {
        more.pieces.into_iter().for_each(|piece| self.data(piece));
        self.data(more.bytes);
    }

    pub(super) fn align(&mut self, alignment: u32) {
        static GAP: [u8; LARGE] = [PADDING; LARGE];
        self.alignment = self.alignment.max(Some(alignment));
        let end = self.len().next_multiple_of(alignment as usize);
        while self.len() < end {
            self.data(&GAP[..LARGE.min(end - self.len())]);
        }
    }

    pub(super) fn section(&mut self, section: Section, contents: Self) {
        self.bytes.push(section as u8 | contents.alignment.map_or(0, |_| IS_ALIGNED));
        self.count(contents.len());
        if let Some(alignment) = contents.alignment {
            self.varint(alignment.into());
            self.align(alignment);
        }
        self.append(contents);
    }

    /// Puts their length in front of the `bytes` from `start` on.
    pub(super) fn measure_from(&mut self, start: usize) {
        let end = self.bytes.len();
        self.count(end - start);
        let added = self.bytes.len() - end;
        self.bytes[start..].rotate_right(added);
    }

    pub(super) fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        self.pieces.iter().try_for_each(|piece| out.write_all(piece))?;
        out.write_all(&self.bytes)?;
        out.flush()
    }
}

/// A flagged number for each row of a table. Each run of rows of one dialect starts with that
/// dialect and their count.
#[derive(Default)]
pub(super) struct Runs<'a> {
    finished: Output<'a>,
    dialect: u32,
    count: usize,
    numbers: Output<'a>,
}

impl<'a> Runs<'a> {
    #[inline]
    pub(super) fn push(&mut self, dialect: u32, number: usize, flag: bool) {
        if dialect != self.dialect {
            self.end_run();
        }
        (self.dialect, self.count) = (dialect, self.count + 1);
        self.numbers.flagged(number as u64, flag);
    }

    pub(super) fn finish(mut self) -> Output<'a> {
        self.end_run();
        self.finished
    }

    fn end_run(&mut self) {
        if self.count > 0 {
            self.finished.varint(self.dialect.into());
            self.finished.count(mem::take(&mut self.count));
            self.finished.append(mem::take(&mut self.numbers));
        }
    }
}

/// Seven bits go in each byte. The zeros at the low end of the first count the bytes that follow.
#[inline]
fn push_varint(bytes: &mut Vec<u8>, number: u64) {
    if number < 1 << 7 {
        bytes.push((number as u8) << 1 | 1)
    } else {
        push_long_varint(bytes, number)
    }
}

#[inline(never)]
fn push_long_varint(bytes: &mut Vec<u8>, number: u64) {
    match number.ilog2() as usize / 7 {
        more @ ..8 => {
            let end = bytes.len() + 1 + more;
            bytes.extend_from_slice(&((number << 1 | 1) << more).to_le_bytes());
            bytes.truncate(end);
        }
        _ => {
            bytes.push(0);
            bytes.extend_from_slice(&number.to_le_bytes());
        }
    }
}
