//! The encodings of MLIR's float types, and rounding into them.

/// A floating-point format.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant is named after its type")]
pub enum FloatKind {
    F16,
    BF16,
    TF32,
    F32,
    F64,
    F80,
    F128,
    F8E5M2,
    F8E4M3,
    F8E3M4,
    F8E4M3FN,
    F8E5M2FNUZ,
    F8E4M3FNUZ,
    F8E4M3B11FNUZ,
    F8E8M0FNU,
    F6E2M3FN,
    F6E3M2FN,
    F4E2M1FN,
}

/// Which encodings of a format are not finite numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Specials {
    /// The largest exponent is for infinities and NaNs.
    Ieee,
    /// No infinity; NaN has every exponent and fraction bit set.
    NanAllOnes,
    /// No infinity; NaN takes the place of negative zero.
    NanNegativeZero,
    None,
}

#[derive(Clone, Copy)]
struct Format {
    keyword: &'static str,
    width: u32,
    exponent_bits: u32,
    fraction_bits: u32,
    bias: i32,
    specials: Specials,
}

const fn format(
    keyword: &'static str,
    [width, exponent_bits, fraction_bits]: [u32; 3],
    bias: i32,
    specials: Specials,
) -> Format {
    Format { keyword, width, exponent_bits, fraction_bits, bias, specials }
}

/// What an encoding stands for, apart from its sign.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Magnitude {
    /// `significand * 2^exponent`
    Finite {
        significand: u128,
        exponent: i32,
    },
    Infinite,
    Nan,
}

const fn low_bits(count: u32) -> u128 {
    (1 << count) - 1
}

impl FloatKind {
    /// Every format, in the order of declaration.
    pub const ALL: &'static [Self] = &[
        Self::F16,
        Self::BF16,
        Self::TF32,
        Self::F32,
        Self::F64,
        Self::F80,
        Self::F128,
        Self::F8E5M2,
        Self::F8E4M3,
        Self::F8E3M4,
        Self::F8E4M3FN,
        Self::F8E5M2FNUZ,
        Self::F8E4M3FNUZ,
        Self::F8E4M3B11FNUZ,
        Self::F8E8M0FNU,
        Self::F6E2M3FN,
        Self::F6E3M2FN,
        Self::F4E2M1FN,
    ];

    #[inline]
    const fn format(self) -> Format {
        use Specials::{Ieee, NanAllOnes, NanNegativeZero};
        match self {
            Self::F16 => format("f16", [16, 5, 10], 15, Ieee),
            Self::BF16 => format("bf16", [16, 8, 7], 127, Ieee),
            Self::TF32 => format("tf32", [19, 8, 10], 127, Ieee),
            Self::F32 => format("f32", [32, 8, 23], 127, Ieee),
            Self::F64 => format("f64", [64, 11, 52], 1023, Ieee),
            // Also stores the bit before the point.
            Self::F80 => format("f80", [80, 15, 63], 16383, Ieee),
            Self::F128 => format("f128", [128, 15, 112], 16383, Ieee),
            Self::F8E5M2 => format("f8E5M2", [8, 5, 2], 15, Ieee),
            Self::F8E4M3 => format("f8E4M3", [8, 4, 3], 7, Ieee),
            Self::F8E3M4 => format("f8E3M4", [8, 3, 4], 3, Ieee),
            Self::F8E4M3FN => format("f8E4M3FN", [8, 4, 3], 7, NanAllOnes),
            Self::F8E5M2FNUZ => format("f8E5M2FNUZ", [8, 5, 2], 16, NanNegativeZero),
            Self::F8E4M3FNUZ => format("f8E4M3FNUZ", [8, 4, 3], 8, NanNegativeZero),
            Self::F8E4M3B11FNUZ => format("f8E4M3B11FNUZ", [8, 4, 3], 11, NanNegativeZero),
            // Powers of two alone: no sign, no zero and no subnormals.
            Self::F8E8M0FNU => format("f8E8M0FNU", [8, 8, 0], 127, NanAllOnes),
            Self::F6E2M3FN => format("f6E2M3FN", [6, 2, 3], 1, Specials::None),
            Self::F6E3M2FN => format("f6E3M2FN", [6, 3, 2], 3, Specials::None),
            Self::F4E2M1FN => format("f4E2M1FN", [4, 2, 1], 1, Specials::None),
        }
    }

    /// The name of the type, such as `bf16`.
    #[inline]
    pub const fn keyword(self) -> &'static str {
        self.format().keyword
    }

    /// The format whose type has this name.
    pub fn from_keyword(keyword: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.keyword() == keyword)
    }

    /// The bits in an encoding.
    #[inline]
    pub const fn width(self) -> u32 {
        self.format().width
    }

    /// The bits in a significand, with the one before the point.
    pub const fn precision(self) -> u32 {
        self.format().fraction_bits + 1
    }

    /// Whether there are negative numbers.
    pub const fn is_signed(self) -> bool {
        !matches!(self, Self::F8E8M0FNU)
    }

    /// The `f64` nearest to what `bits` encode.
    pub fn to_f64(self, bits: u128) -> f64 {
        f64::from_bits(self.convert(bits, Self::F64) as u64)
    }

    /// The encoding nearest to `value`. What is too large becomes infinity, or else NaN, or else
    /// the largest number, by what the format has.
    pub fn from_f64(self, value: f64) -> u128 {
        Self::F64.convert(value.to_bits().into(), self)
    }

    /// The bits of the nearest value, unless that overflows or underflows.
    pub fn rounded(self, value: f64) -> Option<u128> {
        let bits = self.from_f64(value);
        let nearest = self.to_f64(bits);
        let is_subnormal = self.from_f64(value.abs()) >> (self.precision() - 1) == 0;
        (nearest.is_finite() && (nearest == value || !is_subnormal)).then_some(bits)
    }

    pub(super) fn convert(self, bits: u128, target: Self) -> u128 {
        match self.decode(bits) {
            _ if self == target => bits,
            (is_negative, Magnitude::Finite { significand, exponent }) => {
                target.round(is_negative, significand, exponent)
            }
            (is_negative, Magnitude::Infinite) => target.encode(is_negative, target.overflow()),
            (is_negative, Magnitude::Nan) => {
                target.encode(is_negative, self.nan_payload(bits, target).unwrap_or(target.nan()))
            }
        }
    }

    /// The ordinal in `target` of the NaN with the same leading fraction bits, if there is one.
    fn nan_payload(self, bits: u128, target: Self) -> Option<u128> {
        let (from, to) = (self.format(), target.format());
        let fraction = bits & low_bits(from.fraction_bits);
        let kept = fraction << (128 - from.fraction_bits.max(1)) >> (128 - to.fraction_bits.max(1));
        let have_payloads = [from, to].iter().all(|it| it.specials == Specials::Ieee);
        (have_payloads && kept != 0).then(|| target.overflow() | kept)
    }

    /// Whether `bits` are negative, and their magnitude.
    pub(super) fn decode(self, bits: u128) -> (bool, Magnitude) {
        let Format { width, exponent_bits, fraction_bits, bias, specials, .. } = self.format();
        let is_negative = self.is_signed() && bits >> (width - 1) & 1 == 1;
        let stored_bits = fraction_bits + u32::from(self == Self::F80);
        let field = bits >> stored_bits & low_bits(exponent_bits);
        let fraction = bits & low_bits(fraction_bits);
        let is_normal = field != 0 || self == Self::F8E8M0FNU;
        let leading_bit =
            if self == Self::F80 { bits >> fraction_bits & 1 } else { is_normal.into() };
        let is_top = field == low_bits(exponent_bits);
        let magnitude = match specials {
            _ if is_normal && leading_bit == 0 => Magnitude::Nan,
            Specials::Ieee if is_top && fraction == 0 => Magnitude::Infinite,
            Specials::Ieee if is_top => Magnitude::Nan,
            Specials::NanAllOnes if is_top && fraction == low_bits(fraction_bits) => Magnitude::Nan,
            Specials::NanNegativeZero if is_negative && field == 0 && fraction == 0 => {
                Magnitude::Nan
            }
            _ => Magnitude::Finite {
                significand: leading_bit << fraction_bits | fraction,
                exponent: if is_normal { field as i32 } else { 1 } - bias - fraction_bits as i32,
            },
        };
        (is_negative, magnitude)
    }

    /// The encoding nearest to `significand * 2^exponent`, with ties to even. An inexact caller
    /// passes at least two spare bits, and sets the last if it dropped anything.
    pub(super) fn round(self, is_negative: bool, significand: u128, exponent: i32) -> u128 {
        self.round_noting_tie(is_negative, significand, exponent).0
    }

    /// As [`Self::round`], also telling whether the value lay halfway between two encodings.
    #[inline]
    pub(super) fn round_noting_tie(
        self,
        is_negative: bool,
        significand: u128,
        exponent: i32,
    ) -> (u128, bool) {
        let Some(top_bit) = significand.checked_ilog2() else {
            return (self.encode(is_negative, 0), false);
        };
        let Format { exponent_bits, fraction_bits, bias, .. } = self.format();
        let lowest_field = i32::from(self != Self::F8E8M0FNU);
        let field = (exponent + top_bit as i32 + bias).max(lowest_field);
        if field >= 1 << exponent_bits {
            return (self.encode(is_negative, self.overflow()), false);
        }
        let (kept, is_tie) = match field - bias - fraction_bits as i32 - exponent {
            excess @ ..=0 => (significand << -excess, false),
            excess @ 1..128 => {
                let (kept, dropped) =
                    (significand >> excess, significand & low_bits(excess as u32));
                let half = 1 << (excess - 1);
                (kept + u128::from(dropped + (kept & 1) > half), dropped == half)
            }
            _ => (0, false),
        };
        // The leading bit of `kept` adds one to the exponent field, and so does a carry out of it.
        let ordinal =
            (((field as u128) << fraction_bits) + kept).saturating_sub(1 << fraction_bits);
        let ordinal = if ordinal > self.largest() { self.overflow() } else { ordinal };
        (self.encode(is_negative, ordinal), is_tie)
    }

    /// Adds the sign to an ordinal: the exponent field and the fraction, read as one number.
    #[inline]
    fn encode(self, is_negative: bool, ordinal: u128) -> u128 {
        let Format { width, fraction_bits, specials, .. } = self.format();
        let has_sign = is_negative
            && self.is_signed()
            && (ordinal != 0 || specials != Specials::NanNegativeZero);
        let sign = u128::from(has_sign) << (width - 1);
        if self != Self::F80 {
            return sign | ordinal;
        }
        let field = ordinal >> fraction_bits;
        sign | (field << 1 | u128::from(field != 0)) << fraction_bits
            | ordinal & low_bits(fraction_bits)
    }

    /// The ordinal of the largest finite number.
    #[inline]
    fn largest(self) -> u128 {
        let Format { exponent_bits, fraction_bits, specials, .. } = self.format();
        let all_ones = low_bits(exponent_bits + fraction_bits);
        match specials {
            Specials::Ieee => all_ones - (1 << fraction_bits),
            Specials::NanAllOnes => all_ones - 1,
            Specials::NanNegativeZero | Specials::None => all_ones,
        }
    }

    /// The ordinal of what is too large. Infinity or NaN comes right after the largest number.
    fn overflow(self) -> u128 {
        self.largest() + u128::from(self.format().specials != Specials::None)
    }

    /// The ordinal of a quiet NaN, or the nearest thing to one.
    fn nan(self) -> u128 {
        match self.format() {
            Format { specials: Specials::Ieee, fraction_bits, .. } => {
                self.overflow() | 1 << (fraction_bits - 1)
            }
            _ => self.overflow(),
        }
    }
}
