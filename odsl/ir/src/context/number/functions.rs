//! Functions of floats besides the four operators. None gives what could depend on the machine.

use num_bigint::{BigInt, BigUint, Sign};

use super::arithmetic::{WORKING_BITS, round};
use super::float::Magnitude::{Finite, Infinite};
use super::{ApFloat, FloatKind};

/// Far above the error of a function in `f64`, and far below a step of any narrower type.
const MARGIN: f64 = 1.0 / (1_u64 << 46) as f64;

impl ApFloat {
    /// The nearest value of `kind`.
    pub(crate) fn from_int(value: &BigInt, kind: FloatKind) -> Self {
        Self::new(
            kind,
            round(kind, value.sign() == Sign::Minus, value.magnitude().clone(), 0, false),
        )
    }

    pub(crate) fn is_negative(self) -> bool {
        self.kind().decode(self.bits()).0
    }

    pub(crate) fn is_infinite(self) -> bool {
        self.kind().decode(self.bits()).1 == Infinite
    }

    /// With the other sign, if its type has that value.
    pub(crate) fn negated(self) -> Self {
        let kind = self.kind();
        let flipped = self.with_bits(self.bits() ^ 1 << (kind.width() - 1));
        if kind.is_signed() && flipped.is_nan() == self.is_nan() { flipped } else { self }
    }

    /// A finite value, as an integer and the power of two that it is multiplied by.
    fn exact(self) -> Option<(BigInt, i32)> {
        let (is_negative, Finite { significand, exponent }) = self.kind().decode(self.bits())
        else {
            return None;
        };
        Some((
            BigInt::from_biguint(
                if is_negative { Sign::Minus } else { Sign::Plus },
                significand.into(),
            ),
            exponent,
        ))
    }

    /// Without its fraction. Absent unless it is finite.
    pub(crate) fn truncated(self) -> Option<BigInt> {
        let (value, exponent) = self.exact()?;
        let (sign, magnitude) = value.into_parts();
        Some(BigInt::from_biguint(
            sign,
            if exponent < 0 { magnitude >> -exponent } else { magnitude << exponent },
        ))
    }

    /// A whole number. `goes_out` is given its sign, whether it is odd once cut, and how the fraction compares with a half.
    pub(crate) fn integral(
        self,
        goes_out: impl FnOnce(bool, bool, std::cmp::Ordering) -> bool,
    ) -> Self {
        let Some((value, exponent @ ..0)) = self.exact() else { return self };
        let (magnitude, places) = (value.magnitude(), exponent.unsigned_abs());
        let whole = magnitude >> places;
        let fraction = magnitude - (&whole << places);
        let to_half = fraction.cmp(&(BigUint::from(1_u8) << (places - 1)));
        let step = fraction.bits() != 0 && goes_out(self.is_negative(), whole.bit(0), to_half);
        self.with_bits(round(self.kind(), self.is_negative(), whole + u8::from(step), 0, false))
    }

    pub(crate) fn sqrt(self) -> Self {
        match self.exact() {
            Some((value, exponent)) if value.sign() == Sign::Plus => {
                let shift = 2 * WORKING_BITS as i32 + (exponent & 1);
                let scaled = value.magnitude() << shift;
                let root = scaled.sqrt();
                let is_short = &root * &root != scaled;
                self.with_bits(round(self.kind(), false, root, (exponent - shift) / 2, is_short))
            }
            _ => self.special(self.class().sqrt(), [self]),
        }
    }

    /// `self * factor + addend`, rounded once.
    pub(crate) fn fused(self, factor: Self, addend: Self) -> Self {
        let (Some((a, m)), Some((b, n)), Some((c, k))) =
            (self.exact(), factor.exact(), addend.exact())
        else {
            return self
                .special(self.class() * factor.class() + addend.class(), [self, factor, addend]);
        };
        let least = k.min(m + n);
        let sum = ((a * b) << (m + n - least)) + (c << (k - least));
        let are_both_negative = self.is_negative() != factor.is_negative() && addend.is_negative();
        self.with_bits(round(
            self.kind(),
            sum.sign() == Sign::Minus || are_both_negative,
            sum.into_parts().1,
            least,
            false,
        ))
    }

    /// What is left of dividing toward zero.
    pub(crate) fn remainder(self, divisor: Self) -> Self {
        match (self.exact(), divisor.exact()) {
            (Some((a, m)), Some((b, n))) if b.bits() != 0 => {
                let least = m.min(n);
                let left = (a.magnitude() << (m - least)) % (b.magnitude() << (n - least));
                self.with_bits(round(self.kind(), self.is_negative(), left, least, false))
            }
            (Some(_), None) if divisor.is_infinite() => self,
            _ => self.special(f64::NAN, [self, divisor]),
        }
    }

    /// A function from libm's, by name. Absent if there is none, or if libraries could differ on it.
    pub(crate) fn elementary(name: &str, arguments: &[Self]) -> Option<Self> {
        let kind = arguments.first()?.kind();
        let given: Vec<f64> = arguments.iter().map(|it| it.kind().to_f64(it.bits())).collect();
        let result =
            Some(approximate(name, &given)?).filter(|it| !it.is_nan() && kind.width() <= 64)?;
        let is_short = |it: f64| f64::from(it as f32) == it;
        let is_certain = match kind {
            // With nothing wider to work in, only what is plainly exact is certain.
            FloatKind::F64 => {
                is_short(result)
                    && given.iter().all(|&it| is_short(it) && (it == 0.0 || it.abs() > 1e-6))
            }
            _ => kind.from_f64(result * (1.0 - MARGIN)) == kind.from_f64(result * (1.0 + MARGIN)),
        };
        is_certain.then(|| Self::new(kind, kind.from_f64(result)))
    }
}

/// The `libm` crate is all software, so these are the same everywhere.
fn approximate(name: &str, arguments: &[f64]) -> Option<f64> {
    Some(match (name, arguments) {
        ("sin", &[x]) => libm::sin(x),
        ("cos", &[x]) => libm::cos(x),
        ("tan", &[x]) => libm::tan(x),
        ("asin", &[x]) => libm::asin(x),
        ("acos", &[x]) => libm::acos(x),
        ("atan", &[x]) => libm::atan(x),
        ("sinh", &[x]) => libm::sinh(x),
        ("cosh", &[x]) => libm::cosh(x),
        ("tanh", &[x]) => libm::tanh(x),
        ("asinh", &[x]) => libm::asinh(x),
        ("acosh", &[x]) => libm::acosh(x),
        ("atanh", &[x]) => libm::atanh(x),
        ("exp", &[x]) => libm::exp(x),
        ("exp2", &[x]) => libm::exp2(x),
        ("expm1", &[x]) => libm::expm1(x),
        ("log", &[x]) => libm::log(x),
        ("log2", &[x]) => libm::log2(x),
        ("log10", &[x]) => libm::log10(x),
        ("log1p", &[x]) => libm::log1p(x),
        ("cbrt", &[x]) => libm::cbrt(x),
        ("erf", &[x]) => libm::erf(x),
        ("erfc", &[x]) => libm::erfc(x),
        ("rsqrt", &[x]) => 1.0 / libm::sqrt(x),
        ("sigmoid", &[x]) => 1.0 / (1.0 + libm::exp(-x)),
        ("atan2", &[y, x]) => libm::atan2(y, x),
        ("hypot", &[x, y]) => libm::hypot(x, y),
        ("pow", &[x, y]) => libm::pow(x, y),
        _ => return None,
    })
}
