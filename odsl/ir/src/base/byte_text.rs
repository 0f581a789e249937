//! Any bytes as a `str`, and back.
//!
//! MLIR's strings and symbols are bytes, while hooks work on `str`. So that they neither confuse nor
//! change a string that is not UTF-8, each stray byte is spelt with two of the noncharacters that
//! Unicode keeps for a program's own use.

use std::borrow::Cow;
use std::ops::RangeInclusive;

const HIGH_NIBBLE: u32 = 0xFDD0;
const LOW_NIBBLE: u32 = 0xFDE0;
const RESERVED: RangeInclusive<char> = '\u{FDD0}'..='\u{FDEF}';

/// Different bytes give different text. UTF-8 is left as it is, but for the noncharacters.
pub(crate) fn encode(bytes: &[u8]) -> Cow<'_, str> {
    if let Some(text) = str::from_utf8(bytes).ok().filter(|text| is_plain(text)) {
        return text.into();
    }
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match RESERVED.contains(&c) {
                true => text.extend(c.encode_utf8(&mut [0; 4]).bytes().flat_map(spell)),
                false => text.push(c),
            }
        }
        text.extend(chunk.invalid().iter().copied().flat_map(spell));
    }
    text.into()
}

/// Undoes [`encode`].
pub(crate) fn decode(text: &str) -> Cow<'_, [u8]> {
    if is_plain(text) {
        return text.as_bytes().into();
    }
    let nibble = |c: char, base| u32::from(c).checked_sub(base).filter(|&it| it < 16);
    let (mut bytes, mut chars) = (Vec::new(), text.chars().peekable());
    while let Some(c) = chars.next() {
        match nibble(c, HIGH_NIBBLE).zip(chars.peek().and_then(|&it| nibble(it, LOW_NIBBLE))) {
            Some((high, low)) => {
                bytes.push((high << 4 | low) as u8);
                chars.next();
            }
            None => bytes.extend(c.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    bytes.into()
}

fn is_plain(text: &str) -> bool {
    text.is_ascii() || !text.contains(|c| RESERVED.contains(&c))
}

fn spell(byte: u8) -> impl Iterator<Item = char> {
    let nibbles = [HIGH_NIBBLE + u32::from(byte >> 4), LOW_NIBBLE + u32::from(byte & 15)];
    nibbles.into_iter().filter_map(char::from_u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_come_back() {
        let reserved = "\u{FDDE}\u{FDE9}".as_bytes();
        for bytes in [b"plain".as_slice(), "café".as_bytes(), b"caf\xE9", b"\xFF\xC3", reserved] {
            assert_eq!(decode(&encode(bytes)), bytes);
        }
        assert_eq!(encode("café".as_bytes()), "café");
    }
}
