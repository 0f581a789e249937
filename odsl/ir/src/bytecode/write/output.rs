//! Finished bytes. Large data stays where it is until it is written.

use std::io::{self, BufWriter, Write};

use crate::bytecode::format::{IS_ALIGNED, PADDING, Section};

/// Data that is shorter than this is cheaper to copy.
pub(super) const LARGE: usize = 1 << 12;

#[derive(Default)]
pub(super) struct Output<'a> {
    pub(super) bytes: Vec<u8>,
    /// Each goes before the byte at its position.
    borrowed: Vec<(usize, &'a [u8])>,
    borrowed_len: usize,
    /// What its start must be aligned to, if it holds aligned data.
    alignment: Option<u32>,
}

impl<'a> Output<'a> {
    pub(super) fn len(&self) -> usize {
        self.bytes.len() + self.borrowed_len
    }

    #[inline]
    pub(super) fn varint(&mut self, number: usize) {
        push_varint(&mut self.bytes, number as u64);
    }

    #[inline]
    pub(super) fn flagged(&mut self, number: usize, flag: bool) {
        self.varint(number << 1 | usize::from(flag));
    }

    pub(super) fn data(&mut self, data: &'a [u8]) {
        if data.len() < LARGE {
            return self.bytes.extend_from_slice(data);
        }
        self.borrowed.push((self.bytes.len(), data));
        self.borrowed_len += data.len();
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
        self.varint(contents.len());
        if let Some(alignment) = contents.alignment {
            self.varint(alignment as usize);
            self.align(alignment);
        }
        let start = self.bytes.len();
        self.borrowed.extend(contents.borrowed.into_iter().map(|(at, data)| (start + at, data)));
        self.borrowed_len += contents.borrowed_len;
        self.bytes.extend(contents.bytes);
    }

    pub(super) fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        let (mut out, mut written) = (BufWriter::new(out), 0);
        for &(at, data) in &self.borrowed {
            out.write_all(&self.bytes[written..at])?;
            out.write_all(data)?;
            written = at;
        }
        out.write_all(&self.bytes[written..])?;
        out.flush()
    }
}

/// Seven bits go in each byte. The zeros at the low end of the first count the bytes that follow.
#[inline]
pub(super) fn push_varint(bytes: &mut Vec<u8>, number: u64) {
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
