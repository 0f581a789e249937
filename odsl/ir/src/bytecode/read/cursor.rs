//! Reads numbers and runs of bytes from a part of the file.

use std::fmt::Display;

use crate::bytecode::format::{IS_ALIGNED, PADDING, Section};
use crate::{Diagnostic, Location, Result};

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    rest: &'a [u8],
    /// The offset in the file at which `rest` ends.
    end: usize,
    /// What is being read, for messages.
    noun: &'static str,
    file: Location,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(bytes: &'a [u8], file: Location) -> Self {
        Self { rest: bytes, end: bytes.len(), noun: "the file", file }
    }

    #[inline]
    pub(super) fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    #[inline]
    pub(super) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// The part between two offsets in the file, which lie in what is left.
    #[inline]
    pub(super) fn between(&self, start: usize, end: usize, noun: &'static str) -> Self {
        let rest = &self.rest[start - self.offset()..end - self.offset()];
        Self { rest, end, noun, file: self.file }
    }

    #[cold]
    pub(super) fn error_at(&self, offset: usize, message: impl Display) -> Diagnostic {
        Diagnostic::error(format!("at offset {offset}: {message}")).at(self.file)
    }

    #[cold]
    pub(super) fn error(&self, message: impl Display) -> Diagnostic {
        self.error_at(self.offset(), message)
    }

    /// Places an error that has no location at `offset`.
    #[inline]
    pub(super) fn locate<T>(&self, offset: usize, result: Result<T>) -> Result<T> {
        result.map_err(|error| match error.location() {
            Some(_) => error,
            None => self.error_at(offset, error),
        })
    }

    /// Fails if anything is left.
    #[inline]
    pub(super) fn finish(&self) -> Result<()> {
        match self.rest.is_empty() {
            true => Ok(()),
            false => Err(self.error(format_args!("{} should end here", self.noun))),
        }
    }

    #[inline]
    pub(super) fn bytes(&mut self, len: u64) -> Result<&'a [u8]> {
        let taken = usize::try_from(len).ok().and_then(|len| self.rest.split_off(..len));
        taken.ok_or_else(|| self.cut_short(len))
    }

    #[cold]
    fn cut_short(&self, needed: u64) -> Diagnostic {
        let (noun, left) = (self.noun, self.rest.len());
        let bytes = if needed == 1 { "byte" } else { "bytes" };
        self.error(format_args!(
            "{noun} is cut short: it needs {needed} more {bytes}, and has {left}"
        ))
    }

    /// The next `len` bytes, to be read as `noun`.
    #[inline]
    pub(super) fn part(&mut self, len: u64, noun: &'static str) -> Result<Self> {
        let rest = self.bytes(len)?;
        Ok(Self { rest, end: self.offset(), noun, file: self.file })
    }

    #[inline]
    pub(super) fn byte(&mut self) -> Result<u8> {
        self.rest.split_off_first().copied().ok_or_else(|| self.cut_short(1))
    }

    pub(super) fn bool(&mut self) -> Result<bool> {
        match self.byte()? {
            byte @ 2.. => {
                Err(self.error_at(self.offset() - 1, format_args!("expected 0 or 1, found {byte}")))
            }
            byte => Ok(byte == 1),
        }
    }

    /// The zeros at the low end of the first byte count the bytes that follow it.
    #[inline]
    pub(super) fn varint(&mut self) -> Result<u64> {
        let first = self.byte()?;
        if first & 1 == 1 { Ok((first >> 1).into()) } else { self.long_varint(first) }
    }

    fn long_varint(&mut self, first: u8) -> Result<u64> {
        let more = first.trailing_zeros();
        // Reading too much at once is quicker than a loop.
        if let Some(&word) = self.rest.first_chunk().filter(|_| first != 0) {
            self.rest = &self.rest[more as usize..];
            let high = u64::from_le_bytes(word) & ((1 << (8 * more)) - 1);
            return Ok((high << 8 | u64::from(first)) >> (more + 1));
        }
        let high =
            self.bytes(more.into())?.iter().rev().fold(0, |all, &it| all << 8 | u64::from(it));
        Ok(if first == 0 { high } else { (high << 8 | u64::from(first)) >> (more + 1) })
    }

    pub(super) fn signed(&mut self) -> Result<i64> {
        let zigzag = self.varint()?;
        Ok((zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed())
    }

    /// A varint, and the flag in its lowest bit.
    #[inline]
    pub(super) fn flagged(&mut self) -> Result<(u64, bool)> {
        self.varint().map(|bits| (bits >> 1, bits & 1 == 1))
    }

    /// A varint that must fit in `T`.
    #[inline]
    pub(super) fn narrow<T: TryFrom<u64>>(&mut self, noun: &str) -> Result<T> {
        let (start, number) = (self.offset(), self.varint()?);
        T::try_from(number)
            .map_err(|_| self.error_at(start, format_args!("{number} is too large for {noun}")))
    }

    /// How many things follow, each of at least one byte.
    #[inline]
    pub(super) fn count(&mut self) -> Result<usize> {
        let count = self.varint()?;
        self.check_count(count)
    }

    #[inline]
    pub(super) fn check_count(&self, count: u64) -> Result<usize> {
        let fitting = usize::try_from(count).ok().filter(|&count| count <= self.rest.len());
        fitting.ok_or_else(|| self.cut_short(count))
    }

    /// A count, and so many things.
    pub(super) fn list<T>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        (0..self.count()?).map(|_| read(self)).collect()
    }

    /// A position in a table of `len` things.
    #[inline]
    pub(super) fn index(&mut self, len: usize, noun: &str) -> Result<usize> {
        let (start, index) = (self.offset(), self.varint()?);
        self.check_index(start, index, len, noun)
    }

    /// The same, with a flag.
    #[inline]
    pub(super) fn flagged_index(&mut self, len: usize, noun: &str) -> Result<(usize, bool)> {
        let (start, (index, flag)) = (self.offset(), self.flagged()?);
        Ok((self.check_index(start, index, len, noun)?, flag))
    }

    #[inline]
    pub(super) fn check_index(
        &self,
        at: usize,
        index: u64,
        len: usize,
        noun: &str,
    ) -> Result<usize> {
        let fitting = usize::try_from(index).ok().filter(|&index| index < len);
        fitting.ok_or_else(|| {
            self.error_at(at, format_args!("there is no {noun} {index}, but only {len}"))
        })
    }

    /// A length, and so many bytes.
    pub(super) fn blob(&mut self) -> Result<&'a [u8]> {
        let len = self.varint()?;
        self.bytes(len)
    }

    /// The bytes before the next null, which is passed too.
    pub(super) fn terminated(&mut self) -> Result<&'a [u8]> {
        let len = memchr::memchr(0, self.rest).unwrap_or(self.rest.len());
        Ok(&self.bytes(len as u64 + 1)?[..len])
    }

    pub(super) fn alignment(&mut self) -> Result<u32> {
        let (start, alignment) = (self.offset(), self.narrow::<u32>("an alignment")?);
        match alignment.is_power_of_two() {
            true => Ok(alignment),
            false => {
                Err(self
                    .error_at(start, format_args!("the alignment {alignment} is no power of two")))
            }
        }
    }

    pub(super) fn skip_padding(&mut self, alignment: u32) -> Result<()> {
        while !self.offset().is_multiple_of(alignment as usize) {
            if self.byte()? != PADDING {
                return Err(self.error_at(self.offset() - 1, "expected padding"));
            }
        }
        Ok(())
    }

    pub(super) fn any_section(&mut self) -> Result<(Section, Self)> {
        let (start, id) = (self.offset(), self.byte()?);
        let Some(section) = Section::of((id & !IS_ALIGNED).into()) else {
            return Err(self.error_at(start, format_args!("no section has the id {id}")));
        };
        let len = self.varint()?;
        if id & IS_ALIGNED != 0 {
            let alignment = self.alignment()?;
            self.skip_padding(alignment)?;
        }
        Ok((section, self.part(len, section.noun())?))
    }

    pub(super) fn section(&mut self, wanted: Section) -> Result<Self> {
        let (start, (section, contents)) = (self.offset(), self.any_section()?);
        match section == wanted {
            true => Ok(contents),
            false => Err(self.error_at(
                start,
                format_args!("expected {}, found {}", wanted.noun(), section.noun()),
            )),
        }
    }
}
