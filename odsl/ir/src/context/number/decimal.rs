//! Floats to and from decimal text.

use std::io::Write;

use num_bigint::BigUint;

use super::float::{FloatKind, Magnitude};
use super::int::parse_digits;

impl FloatKind {
    /// The encoding nearest to an unsigned literal such as `1.5e-3`, rounded once.
    #[inline]
    pub(crate) fn parse_decimal(self, is_negative: bool, literal: &str) -> u128 {
        const LEXED: &str = "the lexer accepts only well-formed floats";
        match self {
            Self::F32 => (literal.parse::<f32>().expect(LEXED).to_bits()
                | u32::from(is_negative) << 31)
                .into(),
            Self::F64 => (literal.parse::<f64>().expect(LEXED).to_bits()
                | u64::from(is_negative) << 63)
                .into(),
            Self::F80 | Self::F128 => self.parse_exactly(is_negative, literal),
            _ => self
                .narrow(is_negative, literal.parse().expect(LEXED))
                .unwrap_or_else(|| self.parse_exactly(is_negative, literal)),
        }
    }

    /// The encoding nearest to a number, given only the `f64` nearest to its magnitude. That settles
    /// it for formats no wider, unless the `f64` lies halfway between two encodings.
    #[inline]
    pub(super) fn narrow(self, is_negative: bool, nearest: f64) -> Option<u128> {
        const DROPPED_BITS: u32 = f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS;
        if self == Self::F32 && (nearest as f32).is_normal() {
            let is_tie = nearest.to_bits().trailing_zeros() == DROPPED_BITS - 1;
            return (!is_tie)
                .then_some(((nearest as f32).to_bits() | u32::from(is_negative) << 31).into());
        }
        let (_, Magnitude::Finite { significand, exponent }) =
            Self::F64.decode(nearest.to_bits().into())
        else {
            return None;
        };
        let (bits, is_tie) = self.round_noting_tie(is_negative, significand, exponent);
        (!is_tie).then_some(bits)
    }

    fn parse_exactly(self, is_negative: bool, literal: &str) -> u128 {
        /// Every format overflows above ten to this power, and underflows below its inverse.
        const EXPONENT_LIMIT: i64 = 5000;
        /// No boundary between two encodings has more significant digits.
        const DIGIT_LIMIT: usize = 12_000;
        /// More than any precision, and few enough for a `u128`.
        const QUOTIENT_BITS: i64 = 120;

        let (number, power) = literal.split_once(['e', 'E']).unwrap_or((literal, "0"));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let power =
            power.parse().unwrap_or(if power.starts_with('-') { i32::MIN } else { i32::MAX });
        let mut digits: Vec<u8> =
            whole.bytes().chain(fraction.bytes()).skip_while(|&digit| digit == b'0').collect();
        let order = i64::from(power) + digits.len() as i64 - fraction.len() as i64;
        if digits.len() > DIGIT_LIMIT && digits.drain(DIGIT_LIMIT..).any(|digit| digit != b'0') {
            digits.push(b'1');
        }
        let Some(mut numerator) = parse_digits(&digits, 10) else {
            return self.round(is_negative, 0, 0);
        };

        let power = order.clamp(-EXPONENT_LIMIT, EXPONENT_LIMIT) - digits.len() as i64;
        let mut denominator = BigUint::from(1u8);
        *(if power < 0 { &mut denominator } else { &mut numerator }) *=
            BigUint::from(10u8).pow(power.unsigned_abs() as u32);
        let exponent = numerator.bits() as i64 - denominator.bits() as i64 - QUOTIENT_BITS;
        *(if exponent < 0 { &mut numerator } else { &mut denominator }) <<= exponent.unsigned_abs();
        let quotient = &numerator / &denominator;
        let is_inexact = &quotient * denominator != numerator;
        let significand = u128::try_from(quotient).expect("the quotient was scaled to fit");
        self.round(is_negative, significand | u128::from(is_inexact), exponent as i32)
    }

    /// Appends a float as MLIR writes it: with six digits if they read back the same, else with
    /// all that the format needs, else as its bits. Returns whether it wrote the bits.
    pub(crate) fn write(self, bits: u128, out: &mut Vec<u8>) -> bool {
        let start = out.len();
        if let (is_negative, Magnitude::Finite { significand, exponent }) = self.decode(bits) {
            if is_negative {
                out.push(b'-');
            }
            let unsigned = out.len();
            Decimal::new(significand, exponent, SHORT_DIGITS).write_short(out);
            let short = std::str::from_utf8(&out[unsigned..]).expect("digits are ASCII");
            if self.parse_decimal(is_negative, short) == bits {
                return false;
            }
            out.truncate(unsigned);
            let precision = 2 + digits_within(self.precision());
            if Decimal::new(significand, exponent, precision).write_full(precision, out) {
                return false;
            }
        }
        out.truncate(start);
        write!(out, "0x{bits:X}").expect("writing to memory succeeds");
        true
    }
}

const SHORT_DIGITS: u32 = 6;

/// LLVM takes log2(10) to be 196/59, and its output depends on that.
fn digits_within(bits: u32) -> u32 {
    bits * 59 / 196
}

fn bits_to_hold(digits: u32) -> u32 {
    (digits * 196).div_ceil(59)
}

/// `digits * 10^exponent`, without trailing zeros.
struct Decimal {
    digits: u128,
    exponent: i32,
}

impl Decimal {
    /// `significand * 2^exponent` to `precision` digits, the way that LLVM gets there: it first
    /// cuts off an estimated number of digits, and rounds half up only if too many remain.
    fn new(significand: u128, exponent: i32, precision: u32) -> Self {
        if significand == 0 {
            return Self { digits: 0, exponent: 0 };
        }
        let zeros = significand.trailing_zeros();
        let (significand, exponent) = (significand >> zeros, exponent + zeros as i32);
        // n / 2^k is n * 5^k / 10^k.
        let (base, power) = (if exponent < 0 { 5u8 } else { 2 }, exponent.unsigned_abs());
        let surplus = |bits: u32| digits_within(bits.saturating_sub(bits_to_hold(precision)));
        let (digits, cut) = match u128::from(base)
            .checked_pow(power)
            .and_then(|scale| scale.checked_mul(significand))
        {
            Some(exact) => {
                let cut = surplus(exact.ilog2() + 1);
                (exact / 10u128.pow(cut), cut)
            }
            None => {
                let exact = BigUint::from(base).pow(power) * significand;
                let cut = surplus(exact.bits() as u32);
                let digits = exact / BigUint::from(10u8).pow(cut);
                (digits.try_into().expect("at most 38 digits are left"), cut)
            }
        };
        let mut decimal = Self { digits, exponent: exponent.min(0) + cut as i32 };
        if let Some(extra @ 1..) = (digits.ilog10() + 1).checked_sub(precision) {
            decimal.digits = (digits / 10u128.pow(extra - 1) + 5) / 10;
            decimal.exponent += extra as i32;
        }
        while decimal.digits.is_multiple_of(10) {
            decimal.digits /= 10;
            decimal.exponent += 1;
        }
        decimal
    }

    /// `1.500000e+00`
    fn write_short(&self, out: &mut Vec<u8>) {
        let mut buffer = itoa::Buffer::new();
        let (first, rest) = buffer.format(self.digits).as_bytes().split_at(1);
        let order = self.exponent + rest.len() as i32;
        out.extend([first[0], b'.']);
        out.extend(rest.iter().copied().chain(std::iter::repeat(b'0')).take(SHORT_DIGITS as usize));
        out.extend([b'e', if order < 0 { b'-' } else { b'+' }]);
        if order.abs() < 10 {
            out.push(b'0');
        }
        out.extend_from_slice(buffer.format(order.unsigned_abs()).as_bytes());
    }

    /// `123.456` or `1.23456E-7`. Returns false for what LLVM would write without a point.
    fn write_full(&self, precision: u32, out: &mut Vec<u8>) -> bool {
        const MAX_PADDING: i32 = 3;
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(self.digits);
        let order = self.exponent + digits.len() as i32 - 1;
        let written =
            if self.exponent > MAX_PADDING || order >= precision as i32 || order < -MAX_PADDING {
                let (first, rest) = digits.split_at(1);
                write!(out, "{first}.{rest:0<1}E{order:+}")
            } else if self.exponent >= 0 {
                return false;
            } else if order >= 0 {
                let (whole, fraction) = digits.split_at(order as usize + 1);
                write!(out, "{whole}.{fraction}")
            } else {
                write!(out, "0.{digits:0>width$}", width = -self.exponent as usize)
            };
        written.expect("writing to memory succeeds");
        true
    }
}
