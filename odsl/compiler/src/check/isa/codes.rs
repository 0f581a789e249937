//! Sets of numbers as patterns of bits, which is what cutting them into fields preserves.

use crate::model::isa::Ints;

/// How many bits a code has, as a two's complement number.
pub(super) const CODE_WIDTH: u32 = i64::BITS;

/// The numbers that have `bits` wherever `mask` is set.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pattern {
    pub(super) mask: u128,
    pub(super) bits: u128,
}

impl Pattern {
    /// The numbers that are in both.
    pub(super) fn meet(self, other: Self) -> Option<Self> {
        let agree = (self.bits ^ other.bits) & self.mask & other.mask == 0;
        agree.then_some(Self { mask: self.mask | other.mask, bits: self.bits | other.bits })
    }

    /// How many codes it matches.
    pub(super) fn count(self) -> u128 {
        1 << (CODE_WIDTH - self.mask.count_ones())
    }

    /// The bits that some matching code has set.
    pub(super) fn ones(self) -> u64 {
        (self.bits | !self.mask) as u64
    }
}

/// Disjoint patterns that together match just these codes.
pub(super) fn patterns(codes: Ints) -> impl Iterator<Item = Pattern> {
    let shift = codes.step.trailing_zeros();
    let (mut next, last) = (codes.first >> shift, codes.last >> shift);
    std::iter::from_fn(move || {
        let free = next.trailing_zeros().min((last - next + 1).checked_ilog2()?);
        let bits = next << shift | codes.first & (codes.step - 1);
        next += 1 << free;
        let mask = !(((1_u64 << free) - 1) << shift);
        Some(Pattern { mask: mask.into(), bits: bits.cast_unsigned().into() })
    })
}

/// The codes that are in both, as disjoint patterns.
pub(super) fn shared(one: Ints, other: Ints) -> impl Iterator<Item = Pattern> {
    let are_near = one.first <= other.last && other.first <= one.last;
    let ones = are_near.then(|| patterns(one)).into_iter().flatten();
    ones.flat_map(move |one| patterns(other).filter_map(move |other| one.meet(other)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_match_each_code_of_a_range_once_and_no_other() {
        for (first, count, step) in [(0, 1, 1), (3, 106, 1), (-17, 40, 1), (-64, 64, 2), (5, 9, 4)]
        {
            let codes = Ints { first, last: first + (count - 1) * step, step };
            for code in -200..200_i64 {
                let alone = Pattern { mask: u64::MAX.into(), bits: code.cast_unsigned().into() };
                let matches = patterns(codes).filter_map(|it| it.meet(alone)).count();
                assert_eq!(matches, usize::from(codes.contains(code)), "{code} in {codes:?}");
            }
            assert_eq!(patterns(codes).map(Pattern::count).sum::<u128>(), count as u128);
        }
    }
}
