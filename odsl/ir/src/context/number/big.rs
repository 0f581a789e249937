//! Integers of any size, as hooks compute with them.

use std::cmp::Ordering;

use num_bigint::BigInt as Owned;

/// An integer, as the fewest little-endian two's-complement bytes that hold it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct BigInt<'a>(pub(crate) &'a [u8]);

impl BigInt<'_> {
    pub(crate) fn value(self) -> Owned {
        self.small().map_or_else(|| Owned::from_signed_bytes_le(self.0), Owned::from)
    }

    /// The number, if it fits. Nearly all do.
    #[inline]
    pub(crate) fn small(self) -> Option<i64> {
        let (&top, rest) = self.0.split_last().filter(|_| self.0.len() <= size_of::<i64>())?;
        Some(rest.iter().rfold(top.cast_signed().into(), |high, &byte| high << 8 | i64::from(byte)))
    }
}

impl PartialOrd for BigInt<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match self.small().zip(other.small()) {
            Some((left, right)) => left.partial_cmp(&right),
            None => self.value().partial_cmp(&other.value()),
        }
    }
}
