//! Strings. Lengths and positions count bytes, as MLIR's strings are bytes.

use crate::base::{bail, byte_text};
use crate::hook::Cx;
use crate::{DYNAMIC, Result};

/// The number of bytes.
pub fn len(cx: &Cx<'_>, text: &str) -> i64 {
    cx.charge(text.len());
    byte_text::decode(text).len() as i64
}

/// The bytes from `start` up to `end`.
pub fn slice<'c>(cx: &'c Cx<'_>, text: &str, start: i64, end: i64) -> Result<&'c str> {
    cx.spend(text.len())?;
    let bytes = byte_text::decode(text);
    let range = usize::try_from(start).ok().zip(usize::try_from(end).ok());
    match range.and_then(|(start, end)| bytes.get(start..end)) {
        Some(part) => Ok(cx.text(&byte_text::encode(part))),
        None => bail!("needs bytes {start}..{end} of a string of {}", bytes.len()),
    }
}

/// Whether `text` begins with `prefix`.
pub fn starts_with(text: &str, prefix: &str) -> bool {
    text.starts_with(prefix)
}

/// Whether `text` ends in `suffix`.
pub fn ends_with(text: &str, suffix: &str) -> bool {
    text.ends_with(suffix)
}

/// Whether `part` stands anywhere in `text`.
pub fn has_substring(text: &str, part: &str) -> bool {
    text.contains(part)
}

/// The parts of `text` between its `separator`s.
pub fn split<'t>(cx: &'t Cx<'_>, text: &'t str, separator: &str) -> Result<&'t [&'t str]> {
    cx.list_of(text.split(separator).collect::<Vec<_>>().into_iter())
}

/// The `parts`, with `separator` between them.
pub fn join<'c>(cx: &'c Cx<'_>, parts: &[&str], separator: &str) -> Result<&'c str> {
    parts.iter().try_for_each(|part| cx.spend(part.len() + separator.len()))?;
    Ok(cx.text(&parts.join(separator)))
}

/// The number that `text` spells in decimal, if it fits.
pub fn parse_int(text: &str) -> Option<i64> {
    text.parse().ok().filter(|&number| number != DYNAMIC && !text.starts_with('+'))
}

/// The strings in the order of their bytes.
pub fn sorted<'c, 't>(cx: &'c Cx<'_>, texts: &[&'t str]) -> &'c [&'t str] {
    cx.charge(texts.len());
    let sorted = cx.bump().alloc_slice_copy(texts);
    sorted.sort_by_cached_key(|text| byte_text::decode(text));
    sorted
}
