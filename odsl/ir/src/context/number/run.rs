//! The fast path for long lists of short decimal numbers, such as the weights of a model.
//!
//! It reads digits once, straight from the text, and stops at anything unusual or wrong. The
//! general parser then takes that one element, so errors have a single source.

use super::{FloatKind, IntFormat};
use crate::Type;

/// Packs each `, number` from `start` on into `bytes`, as `size` bytes of the type `ty`. Returns
/// where it stopped.
pub(crate) fn pack_run(
    text: &[u8],
    start: usize,
    ty: Type,
    size: usize,
    bytes: &mut Vec<u8>,
) -> usize {
    let run = Run { text, at: start };
    match (ty.float_kind(), IntFormat::of(ty)) {
        (Some(FloatKind::F32), _) => run.pack(size, bytes, |run| run.float(FloatKind::F32)),
        (Some(kind), _) if kind.width() <= 64 && kind.is_signed() => {
            run.pack(size, bytes, |run| run.float(kind))
        }
        (_, Some(format)) if format.width <= 64 => run.pack(size, bytes, |run| run.int(format)),
        _ => start,
    }
}

/// So many digits cannot overflow a `u64`.
const MAX_DIGITS: usize = 19;

/// The powers of ten that an `f64` holds exactly.
const POWERS: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
];

struct Run<'a> {
    text: &'a [u8],
    at: usize,
}

impl Run<'_> {
    #[inline]
    fn pack(
        mut self,
        size: usize,
        bytes: &mut Vec<u8>,
        number: impl Fn(&mut Self) -> Option<u64>,
    ) -> usize {
        let mut end = self.at;
        while self.eat(b',') {
            while matches!(self.peek(), b' ' | b'\n') {
                self.at += 1;
            }
            let Some(bits) = number(&mut self).filter(|_| matches!(self.peek(), b',' | b']'))
            else {
                break;
            };
            // A copy of fixed length is one store.
            let len = bytes.len() + size;
            bytes.extend_from_slice(&bits.to_le_bytes());
            bytes.truncate(len);
            end = self.at;
        }
        end
    }

    #[inline]
    fn int(&mut self, format: IntFormat) -> Option<u64> {
        let is_negative = self.eat(b'-');
        let (magnitude, 1..=MAX_DIGITS) = self.digits(0) else { return None };
        format.fit_magnitude(is_negative, magnitude).map(i64::cast_unsigned)
    }

    /// With both operands exact, one multiplication or division gives the nearest `f64`.
    #[inline]
    fn float(&mut self, kind: FloatKind) -> Option<u64> {
        let is_negative = self.eat(b'-');
        let (whole, whole_len @ 1..) = self.digits(0) else { return None };
        let (digits, fraction_len) = self.eat(b'.').then(|| self.digits(whole))?;
        if whole_len + fraction_len > MAX_DIGITS || digits > 1 << f64::MANTISSA_DIGITS {
            return None;
        }
        let power = self.exponent()? - fraction_len as i64;
        let scale = POWERS.get(power.unsigned_abs() as usize)?;
        let nearest = if power < 0 { digits as f64 / scale } else { digits as f64 * scale };
        kind.narrow(is_negative, nearest).map(|bits| bits as u64)
    }

    #[inline]
    fn exponent(&mut self) -> Option<i64> {
        if !self.eat(b'e') && !self.eat(b'E') {
            return Some(0);
        }
        let sign = self.peek();
        self.at += usize::from(matches!(sign, b'-' | b'+'));
        let (power, 1..=3) = self.digits(0) else { return None };
        Some(if sign == b'-' { -(power as i64) } else { power as i64 })
    }

    /// Appends the digits that are next to `value`, wrapping on overflow, and counts them.
    #[inline]
    fn digits(&mut self, mut value: u64) -> (u64, usize) {
        let start = self.at;
        while let digit @ b'0'..=b'9' = self.peek() {
            value = value.wrapping_mul(10).wrapping_add((digit - b'0').into());
            self.at += 1;
        }
        (value, self.at - start)
    }

    #[inline]
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        self.at += usize::from(found);
        found
    }

    #[inline]
    fn peek(&self) -> u8 {
        self.text.get(self.at).copied().unwrap_or(0)
    }
}
