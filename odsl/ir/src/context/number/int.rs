//! Integer literals, and how they fit integer types.

use num_bigint::{BigInt, BigUint, Sign};

use crate::{Signedness, Type};

/// An integer as it was written: decimal digits, or `0x` and hexadecimal ones.
#[derive(Clone, Copy)]
pub(crate) struct IntLiteral<'a> {
    pub(crate) is_negative: bool,
    pub(crate) digits: &'a str,
}

impl IntLiteral<'_> {
    /// The magnitude, if it fits.
    #[inline]
    pub(crate) fn magnitude(self) -> Option<u64> {
        match self.digits.strip_prefix("0x") {
            Some(hex) => u64::from_str_radix(hex, 16).ok(),
            None => self.digits.parse().ok(),
        }
    }

    /// The value, if it fits.
    #[inline]
    pub(crate) fn to_i64(self) -> Option<i64> {
        let magnitude = self.magnitude()?;
        if self.is_negative {
            0i64.checked_sub_unsigned(magnitude)
        } else {
            magnitude.try_into().ok()
        }
    }

    /// The magnitude, if it has at most `width` bits.
    pub(crate) fn big_magnitude(self, width: u32) -> Option<BigUint> {
        let (digits, radix) =
            self.digits.strip_prefix("0x").map_or((self.digits, 10), |hex| (hex, 16));
        // Each digit is worth over three bits, so a hopeless literal is refused unconverted.
        if digits.trim_start_matches('0').len() > width as usize / 3 + 1 {
            return None;
        }
        parse_digits(digits.as_bytes(), radix).filter(|magnitude| magnitude.bits() <= width.into())
    }
}

/// Converts by halves, as digit by digit takes quadratic time.
pub(super) fn parse_digits(digits: &[u8], radix: u32) -> Option<BigUint> {
    const SHORT: usize = 2000;
    if radix.is_power_of_two() || digits.len() <= SHORT {
        return BigUint::parse_bytes(digits, radix);
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    Some(
        parse_digits(high, radix)? * BigUint::from(radix).pow(low.len().try_into().ok()?)
            + parse_digits(low, radix)?,
    )
}

/// The width and signedness of an integer type or `index`.
///
/// Values are read as signed unless the type is unsigned or `i1`.
#[derive(Clone, Copy)]
pub(crate) struct IntFormat {
    pub(crate) width: u32,
    signedness: Signedness,
}

impl IntFormat {
    /// The bits that a constant of type `index` has.
    pub(crate) const INDEX_WIDTH: u32 = 64;

    #[inline]
    pub(crate) fn of(ty: Type) -> Option<Self> {
        if ty == Type::INDEX {
            return Some(Self { width: Self::INDEX_WIDTH, signedness: Signedness::Signed });
        }
        Some(Self { signedness: ty.signedness()?, width: ty.width()? })
    }

    #[inline]
    pub(crate) fn is_unsigned(self) -> bool {
        self.signedness == Signedness::Unsigned
    }

    /// Drops the bits of `value` past the width, and extends what is left.
    #[inline]
    pub(crate) fn wrap(self, value: i64) -> i64 {
        let unused = 64u32.saturating_sub(self.width);
        match (self.width, self.signedness) {
            (0, _) => 0,
            (1, Signedness::Signless) | (_, Signedness::Unsigned) => {
                ((value as u64) << unused >> unused) as i64
            }
            _ => value << unused >> unused,
        }
    }

    /// Whether the width is enough for `value` as a signed or an unsigned number.
    #[inline]
    pub(crate) fn has_room_for(self, value: i64) -> bool {
        let sign_bits = if value < 0 { value.leading_ones() - 1 } else { value.leading_zeros() };
        i64::BITS - sign_bits <= self.width
    }

    /// The value of `literal` in a type of up to 64 bits, if it is in range. A signless type takes
    /// both signed and unsigned values.
    #[inline]
    pub(crate) fn fit(self, literal: IntLiteral<'_>) -> Option<i64> {
        self.fit_magnitude(literal.is_negative, literal.magnitude()?)
    }

    #[inline]
    pub(super) fn fit_magnitude(self, is_negative: bool, magnitude: u64) -> Option<i64> {
        let bits = u64::BITS - magnitude.leading_zeros();
        let value = if is_negative { magnitude.wrapping_neg() } else { magnitude };
        self.holds(is_negative, bits.into(), magnitude.is_power_of_two())
            .then(|| self.wrap(value as i64))
    }

    /// The value of `literal` in a type of any width, if it is in range.
    pub(crate) fn fit_big(self, literal: IntLiteral<'_>) -> Option<BigInt> {
        let magnitude = literal.big_magnitude(self.width)?;
        if !self.holds(literal.is_negative, magnitude.bits(), magnitude.count_ones() == 1) {
            return None;
        }
        Some(if literal.is_negative {
            BigInt::from_biguint(Sign::Minus, magnitude)
        } else {
            self.read(magnitude)
        })
    }

    /// The value that `bits`, which fit the width, stand for.
    pub(crate) fn read(self, bits: BigUint) -> BigInt {
        let is_negative =
            !self.is_unsigned() && self.width > 0 && bits.bit((self.width - 1).into());
        if is_negative { BigInt::from(bits) - (BigInt::from(1) << self.width) } else { bits.into() }
    }

    /// Whether a magnitude of `bits` bits is in range. As in MLIR, `-0` is not.
    #[inline]
    fn holds(self, is_negative: bool, bits: u64, is_power_of_two: bool) -> bool {
        let width = u64::from(self.width);
        match self.signedness {
            Signedness::Unsigned if is_negative => false,
            _ if is_negative => bits > 0 && (bits < width || bits == width && is_power_of_two),
            Signedness::Signed => bits < width || bits == 0,
            _ => bits <= width,
        }
    }
}
