//! The ids of the IR.
//!
//! An id names a slot and one life of it. In its first life that is just the slot's number. Later
//! lives have the top bit set, and lie in four bands, each of which spends more bits on the slot and
//! fewer on the life than the one before. So the few slots that a pass churns get thousands of
//! lives, a large IR still gets some, and no id is ever handed out twice.

use std::fmt;
use std::num::NonZeroU32;

/// Where the ids of later lives start.
const REUSED: u32 = 1 << 31;
const BAND_SHIFT: u32 = 29;
/// The bits that number the slot, from 1, by the top three bits of the id.
const SLOT_MASKS: [u32; 8] = [!0, !0, !0, !0, 0xFFFF, 0xF_FFFF, 0xFF_FFFF, 0x7FF_FFFF];

/// The most slots of one kind. The two after them are for [`Op::LEFT_OUT`].
pub(super) const MAX_SLOTS: usize = REUSED as usize - 3;

#[inline]
fn slot_mask(bits: u32) -> u32 {
    SLOT_MASKS[(bits >> BAND_SHIFT) as usize]
}

/// A 4-byte id with a niche.
pub(crate) trait Id: Copy + Eq + fmt::Debug {
    /// What the record of an empty slot holds. No life has this id.
    const VACANT: Self;

    fn from_bits(bits: NonZeroU32) -> Self;

    fn bits(self) -> u32;

    /// The first life of a slot.
    #[inline]
    fn first(index: usize) -> Self {
        assert!(index < MAX_SLOTS, "an `Ir` holds at most 2^31 of each entity");
        Self::from_bits(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline]
    fn is_first(self) -> bool {
        self.bits() < REUSED
    }

    /// Its slot.
    #[inline]
    fn index(self) -> usize {
        (self.bits() & slot_mask(self.bits())) as usize - 1
    }

    /// A later member of the run that this starts. A run's slots go through their lives together.
    #[inline]
    fn plus(self, offset: u32) -> Self {
        Self::from_bits(NonZeroU32::MIN.saturating_add(self.bits() - 1 + offset))
    }

    /// The next life of the run of `len` slots that this starts, unless it has had its last.
    #[inline]
    fn next_life(self, len: usize) -> Option<Self> {
        let bits = if self.is_first() {
            let bands = [0, 1, 2, 3].map(|band| REUSED | band << BAND_SHIFT);
            let has_room = |&band: &u32| self.index() + len < slot_mask(band) as usize;
            bands.into_iter().find(has_room)? | self.bits()
        } else {
            // The life overflows into the number of the band.
            self.bits().checked_add(slot_mask(self.bits()) + 1)?
        };
        NonZeroU32::new(bits).map(Self::from_bits)
    }
}

macro_rules! define_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(NonZeroU32);

        impl Id for $name {
            const VACANT: Self = Self(NonZeroU32::MAX);

            #[inline]
            fn from_bits(bits: NonZeroU32) -> Self {
                Self(bits)
            }

            #[inline]
            fn bits(self) -> u32 {
                self.0.get()
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({})", stringify!($name), self.0.get() - 1)
            }
        }
    };
}

define_id! {
    /// An operation in an [`Ir`](crate::Ir).
    Op
}
define_id! {
    /// A list of ops with arguments, in an [`Ir`](crate::Ir).
    Block
}
define_id! {
    /// A list of blocks that belongs to an op, in an [`Ir`](crate::Ir).
    Region
}
define_id! {
    /// The result of an op or the argument of a block, in an [`Ir`](crate::Ir).
    Value
}

impl Op {
    /// In an excerpt, all the ops before the one that it shows, and all those after.
    pub(super) const LEFT_OUT: [Self; 2] =
        [Self(NonZeroU32::new(REUSED - 2).unwrap()), Self(NonZeroU32::new(REUSED - 1).unwrap())];
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_life_of_a_run_has_new_ids_for_the_same_slots() {
        let last = 0x7FF_FFFF;
        for (index, len, lives) in
            [(0, 1, 8741), (0xFFFD, 1, 8741), (0xFFFD, 3, 549), (last - 2, 1, 5), (last - 1, 1, 1)]
        {
            let all: Vec<_> =
                std::iter::successors(Some(Value::first(index)), |it| it.next_life(len)).collect();
            assert_eq!(all.len(), lives, "{index} {len}");
            assert!(all.is_sorted_by(|a, b| a < b));
            for first in all {
                let end = first.plus(len as u32 - 1);
                assert_eq!((first.index(), end.index()), (index, index + len - 1));
                assert_ne!(end, Value::VACANT);
            }
        }
    }
}
