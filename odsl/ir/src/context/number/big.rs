//! Integers of any size, as hooks compute with them.

use std::cmp::Ordering;

use num_bigint::BigInt as Owned;

/// An integer, as the fewest little-endian two's-complement bytes that hold it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct BigInt<'a>(pub(crate) &'a [u8]);

impl BigInt<'_> {
    pub(crate) fn value(self) -> Owned {
        Owned::from_signed_bytes_le(self.0)
    }
}

impl PartialOrd for BigInt<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.value().partial_cmp(&other.value())
    }
}
