//! Bytes with holes, for what is not known until the whole file is.

use std::borrow::Cow;
use std::ops::Range;

use super::output::{LARGE, Output, push_varint};
use crate::Result;
use crate::base::bail;
use crate::bytecode::format::Section;

#[derive(Default)]
pub(super) struct Record<'a> {
    pub(super) bytes: Vec<u8>,
    /// Each goes before the byte at its position.
    holes: Vec<(u32, Hole)>,
    blobs: Vec<&'a [u8]>,
}

/// A table whose rows are numbered at the end.
#[derive(Clone, Copy)]
pub(super) enum Table {
    Attrs,
    Types,
    OpNames,
}

/// A row of a table, as it was first met.
#[derive(Clone, Copy)]
pub(super) struct Row(pub(super) Table, pub(super) u32);

#[derive(Clone, Copy)]
enum Hole {
    Row {
        table: Table,
        flag: Option<bool>,
        id: u32,
    },
    Blob(u32),
    /// What follows, up to the matching `Close`, is a section of ops.
    Open,
    Close,
}

/// A place in a [`Record`].
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    bytes: u32,
    holes: u32,
}

/// For each table, the number that each row has in the file.
pub(super) type Numbers = [Vec<u32>; 3];

impl<'a> Record<'a> {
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

    #[inline]
    pub(super) fn row(&mut self, Row(table, id): Row) {
        self.hole(Hole::Row { table, flag: None, id });
    }

    #[inline]
    pub(super) fn flagged_row(&mut self, Row(table, id): Row, flag: bool) {
        self.hole(Hole::Row { table, flag: Some(flag), id });
    }

    /// Adds a length, and so many bytes.
    pub(super) fn blob(&mut self, data: Cow<'a, [u8]>) {
        self.count(data.len());
        match data {
            Cow::Borrowed(data) if data.len() >= LARGE => {
                self.hole(Hole::Blob(self.blobs.len() as u32));
                self.blobs.push(data);
            }
            _ => self.bytes.extend_from_slice(&data),
        }
    }

    pub(super) fn open_section(&mut self) {
        self.bytes.push(Section::Ops as u8);
        self.hole(Hole::Open);
    }

    pub(super) fn close_section(&mut self) {
        self.hole(Hole::Close);
    }

    #[inline]
    fn hole(&mut self, hole: Hole) {
        self.holes.push((self.bytes.len() as u32, hole));
    }

    /// Where the next byte goes.
    #[inline]
    pub(super) fn mark(&self) -> Mark {
        Mark { bytes: self.bytes.len() as u32, holes: self.holes.len() as u32 }
    }

    /// Fails if it has outgrown its positions.
    pub(super) fn check_size(&self) -> Result<()> {
        if u32::try_from(self.bytes.len().max(self.holes.len())).is_err() {
            bail!("apart from its dense data, this is too large to be written as bytecode");
        }
        Ok(())
    }

    /// Adds a part to `out`, with its holes filled in.
    pub(super) fn fill(&self, part: Range<Mark>, numbers: &Numbers, out: &mut Output<'a>) {
        let (mut copied, mut sections) = (part.start.bytes as usize, Vec::new());
        for &(at, hole) in &self.holes[part.start.holes as usize..part.end.holes as usize] {
            self.copy(copied..at as usize, &mut out.bytes);
            copied = at as usize;
            match hole {
                Hole::Row { table, flag, id } => {
                    let number = numbers[table as usize][id as usize] as usize;
                    match flag {
                        Some(flag) => out.flagged(number, flag),
                        None => out.varint(number),
                    }
                }
                Hole::Blob(index) => out.data(self.blobs[index as usize]),
                Hole::Open => sections.push(out.bytes.len()),
                Hole::Close => {
                    // The length goes in front. Ops hold no blobs, which this would displace.
                    let (start, end) = (sections.pop().expect("it was opened"), out.bytes.len());
                    out.varint(end - start);
                    let added = out.bytes.len() - end;
                    out.bytes[start..].rotate_right(added);
                }
            }
        }
        self.copy(copied..part.end.bytes as usize, &mut out.bytes);
    }

    /// Holes are mostly a few bytes apart, and a copy of fixed length is quicker than `memcpy`.
    #[inline]
    fn copy(&self, part: Range<usize>, out: &mut Vec<u8>) {
        let end = out.len() + part.len();
        match self.bytes[part.start..].first_chunk::<16>() {
            Some(more) if part.len() <= more.len() => out.extend_from_slice(more),
            _ => out.extend_from_slice(&self.bytes[part]),
        }
        out.truncate(end);
    }
}
