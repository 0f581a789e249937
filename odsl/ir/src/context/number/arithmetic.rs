//! Arithmetic on floats of any format. Each result is the exact one, rounded once.

use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint, Sign};

use super::FloatKind;
use super::float::Magnitude::{Finite, Infinite, Nan};

/// A float that knows its format.
#[derive(Clone, Copy, Debug)]
pub struct ApFloat {
    /// `None` for an `f64` that takes the format of whatever it is combined with.
    pub(crate) own_kind: Option<FloatKind>,
    /// As halves, since the alignment of a `u128` would enlarge every value of the interpreter.
    halves: [u64; 2],
}

/// The bits that a result is cut to before it is rounded: more than any format has, and two spare.
pub(super) const WORKING_BITS: u64 = 120;

impl ApFloat {
    pub(crate) fn new(kind: FloatKind, bits: u128) -> Self {
        Self { own_kind: Some(kind), halves: [bits as u64, (bits >> 64) as u64] }
    }

    pub(crate) fn plain(value: f64) -> Self {
        Self { own_kind: None, halves: [value.to_bits(), 0] }
    }

    pub(crate) fn kind(self) -> FloatKind {
        self.own_kind.unwrap_or(FloatKind::F64)
    }

    pub(crate) fn bits(self) -> u128 {
        u128::from(self.halves[1]) << 64 | u128::from(self.halves[0])
    }

    /// The nearest value of another format.
    pub(crate) fn rounded_to(self, kind: FloatKind) -> Self {
        Self::new(kind, self.kind().convert(self.bits(), kind))
    }

    pub(crate) fn is_nan(self) -> bool {
        self.kind().decode(self.bits()).1 == Nan
    }

    /// `self operator other` for one of `+ - * /`, in the format of `self`.
    pub(crate) fn apply(self, operator: &str, other: Self) -> Self {
        let kind = self.kind();
        let ((is_negative, left), (is_other_negative, right)) =
            (kind.decode(self.bits()), other.kind().decode(other.bits()));
        let is_other_negative = is_other_negative != (operator == "-");
        let (Finite { significand: a, exponent: m }, Finite { significand: b, exponent: n }) =
            (left, right)
        else {
            return self.apply_to_signs(operator, other);
        };
        let (a, b, signs_differ) =
            (BigUint::from(a), BigUint::from(b), is_negative != is_other_negative);
        let bits = match operator {
            "*" => round(kind, signs_differ, a * b, m + n, false),
            "/" if b.bits() == 0 => return self.apply_to_signs(operator, other),
            "/" => {
                let shift = 2 * WORKING_BITS as i32;
                let scaled = a << shift;
                round(kind, signs_differ, &scaled / &b, m - n - shift, (scaled % b).bits() != 0)
            }
            _ => {
                let least = m.min(n);
                let signed = |is_negative, magnitude| {
                    BigInt::from_biguint(
                        if is_negative { Sign::Minus } else { Sign::Plus },
                        magnitude,
                    )
                };
                let sum = signed(is_negative, a << (m - least))
                    + signed(is_other_negative, b << (n - least));
                let is_below_zero = sum.sign() == Sign::Minus || is_negative && is_other_negative;
                round(kind, is_below_zero, sum.into_parts().1, least, false)
            }
        };
        Self::new(kind, bits)
    }

    /// With an infinity, a NaN or a divisor of zero, only the signs of other numbers matter.
    fn apply_to_signs(self, operator: &str, other: Self) -> Self {
        let (left, right) = (self.class(), other.class());
        let result = match operator {
            "+" => left + right,
            "-" => left - right,
            "*" => left * right,
            _ => left / right,
        };
        self.special(result, [self, other])
    }

    /// 1 or -1 for a finite value other than zero. Any other is itself.
    pub(super) fn class(self) -> f64 {
        match self.kind().decode(self.bits()) {
            (true, Finite { significand: 1.., .. }) => -1.0,
            (false, Finite { significand: 1.., .. }) => 1.0,
            _ => self.kind().to_f64(self.bits()),
        }
    }

    /// A zero, an infinity or a NaN of this type. The machine's own NaN is not used, since machines differ.
    pub(super) fn special<const N: usize>(self, result: f64, operands: [Self; N]) -> Self {
        let (kind, nan) = (self.kind(), Self::plain(f64::NAN).rounded_to(self.kind()));
        match operands.iter().find(|it| it.is_nan()) {
            // It is made quiet, and keeps its payload.
            Some(given) => Self::new(kind, given.rounded_to(kind).bits() | nan.bits()),
            None if result.is_nan() => nan,
            None => Self::plain(result).rounded_to(kind),
        }
    }

    pub(super) fn with_bits(self, bits: u128) -> Self {
        Self { own_kind: self.own_kind, ..Self::new(self.kind(), bits) }
    }

    /// A number that is ordered as the float is, since `f128` holds every value of every format.
    pub(crate) fn rank(self) -> Option<i128> {
        let wide = self.rounded_to(FloatKind::F128).bits();
        let magnitude = (wide << 1 >> 1).cast_signed();
        match FloatKind::F128.decode(wide) {
            (_, Nan) => None,
            (is_negative, Finite { .. } | Infinite) => {
                Some(if is_negative { -magnitude } else { magnitude })
            }
        }
    }
}

/// The encoding nearest to `magnitude * 2^exponent`, or to a little more if that `is_short`.
pub(super) fn round(
    kind: FloatKind,
    is_negative: bool,
    magnitude: BigUint,
    exponent: i32,
    is_short: bool,
) -> u128 {
    let excess = magnitude.bits().saturating_sub(WORKING_BITS);
    let is_inexact = is_short || magnitude.trailing_zeros().is_some_and(|zeros| zeros < excess);
    let kept = u128::try_from(magnitude >> excess).expect("the excess is gone");
    kind.round(is_negative, kept | u128::from(is_inexact), exponent + excess as i32)
}

impl PartialEq for ApFloat {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for ApFloat {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.rank()?.partial_cmp(&other.rank()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_hardware() {
        let edges = [
            0.0,
            -0.0,
            1.0,
            -3.0,
            0.1,
            f32::MAX,
            f32::MIN_POSITIVE,
            1e-45,
            f32::INFINITY,
            f32::NAN,
        ];
        let mixed = (1..60_u32).map(|seed| f32::from_bits(seed.wrapping_mul(0x9E37_79B9)));
        let values: Vec<_> = edges.into_iter().chain(mixed).collect();
        let of = |value: f32| ApFloat::new(FloatKind::F32, value.to_bits().into());
        for (a, b) in values.iter().flat_map(|&a| values.iter().map(move |&b| (a, b))) {
            assert_eq!(of(a).partial_cmp(&of(b)), a.partial_cmp(&b));
            for (operator, expected) in [("+", a + b), ("-", a - b), ("*", a * b), ("/", a / b)] {
                let found = of(a).apply(operator, of(b));
                let is_right = if expected.is_nan() {
                    found.is_nan()
                } else {
                    found.bits() == of(expected).bits()
                };
                assert!(is_right, "{a:e} {operator} {b:e}");
            }
        }
    }
}
