//! Hashes of the values of plans. They are not `Hash`, since floats are among them.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use crate::context::number::{ApFloat, BigInt};
use crate::ir::{Body, Label, Operand, Term};
use crate::{AffineExpr, AffineMap, Attr, Block, Op, Region, Type, Value};

/// A value that can be told from most others by one number.
pub trait Digest {
    /// The same for equal values.
    fn digest(&self) -> u64;
}

/// The digest of a list or a tuple, from its parts.
pub fn digest_all<T: Digest>(parts: impl IntoIterator<Item = T>) -> u64 {
    parts.into_iter().fold(0, |all, part| FixedState::default().hash_one((all, part.digest())))
}

macro_rules! digest_by_hash {
    ($($ty:ty),*) => {$(
        impl Digest for $ty {
            fn digest(&self) -> u64 {
                FixedState::default().hash_one(self)
            }
        }
    )*};
}
digest_by_hash!((), bool, i64, str, Type, Attr, AffineMap, AffineExpr, BigInt<'_>);
digest_by_hash!(Value, Op, Block, Region, Operand, Term, Body, Label);

impl Digest for ApFloat {
    fn digest(&self) -> u64 {
        FixedState::default().hash_one(self.rank())
    }
}

impl Digest for f64 {
    fn digest(&self) -> u64 {
        // Adding zero turns `-0.0` into `0.0`, which it equals.
        (self + 0.0).to_bits().cast_signed().digest()
    }
}

impl<T: Digest + ?Sized> Digest for &T {
    fn digest(&self) -> u64 {
        T::digest(self)
    }
}

impl<T: Digest> Digest for [T] {
    fn digest(&self) -> u64 {
        digest_all(self)
    }
}

impl<T: Digest> Digest for Option<T> {
    fn digest(&self) -> u64 {
        digest_all(self)
    }
}

/// Covers the tuples of the given length and all shorter ones.
macro_rules! digest_tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Digest, $($rest: Digest),*> Digest for ($first, $($rest,)*) {
            #[expect(non_snake_case, reason = "each member is named after its type")]
            fn digest(&self) -> u64 {
                let ($first, $($rest,)*) = self;
                digest_all([$first as &dyn Digest, $($rest),*])
            }
        }
        digest_tuples!($($rest)*);
    };
}
digest_tuples!(A B C D E F G H I J K L);
