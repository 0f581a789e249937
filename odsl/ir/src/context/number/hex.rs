//! Hexadecimal text for large data.
//!
//! Both directions are arithmetic without branches or tables, so that the loops are vectorized.

/// Appends two upper-case digits for each byte.
pub(crate) fn encode(bytes: &[u8], out: &mut Vec<u8>) {
    let digit = |nibble: u8| nibble + if nibble < 10 { b'0' } else { b'A' - 10 };
    let start = out.len();
    out.resize(start + 2 * bytes.len(), 0);
    for (pair, &byte) in out[start..].as_chunks_mut().0.iter_mut().zip(bytes) {
        *pair = [digit(byte >> 4), digit(byte & 15)];
    }
}

/// The bytes that `0x` and an even number of digits stand for.
pub(crate) fn decode(text: &[u8]) -> Option<Vec<u8>> {
    let digits = text.strip_prefix(b"0x")?;
    let (pairs, []) = digits.as_chunks() else { return None };
    let is_digit =
        |digit: u8| (digit.wrapping_sub(b'0') < 10) | ((digit | 0x20).wrapping_sub(b'a') < 6);
    if !digits.iter().fold(true, |valid, &digit| valid & is_digit(digit)) {
        return None;
    }
    let byte = |&pair| {
        // Letters have bit 6 set, and low bits that are 9 short of their value.
        let pair = u16::from_le_bytes(pair);
        let nibbles = (pair & 0x0F0F) + 9 * (pair >> 6 & 0x0101);
        (nibbles << 4 | nibbles >> 8) as u8
    };
    Some(pairs.iter().map(byte).collect())
}
