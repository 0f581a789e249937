//! Types, arrays and dictionaries that were read before, by their text. A file spells the same few
//! over and over.

use super::Parser;
use super::aliases::{Cost, afford, measure};
use crate::Result;
use crate::base::intern::FastMap;

/// Longer text is read anew each time.
const LONGEST: usize = 256;

/// How many are kept of each sort.
const CAPACITY: usize = 1 << 14;

pub(super) type Memo<'a, T> = FastMap<&'a [u8], (T, Cost)>;

/// Runs `parse`, which reads up to a closing bracket, unless the text up to the first `close`
/// is all that it took at an earlier time.
#[inline]
pub(super) fn memoized<'a, T: Copy>(
    parser: &mut Parser<'a>,
    memo: for<'p> fn(&'p mut Parser<'a>) -> &'p mut Memo<'a, T>,
    close: u8,
    parse: impl FnOnce(&mut Parser<'a>) -> Result<T>,
) -> Result<T> {
    let (text, start) = (parser.text.as_bytes(), parser.token.start);
    let window = &text[start..text.len().min(start + LONGEST)];
    let Some(len) = memchr::memchr(close, window) else { return parse(parser) };
    let (spelling, end) = (&window[..=len], start + len + 1);
    // Past a limit, it is read again to find the place of the error.
    if let Some(&(known, cost)) = memo(parser).get(spelling)
        && afford(parser, cost)
    {
        parser.seek(end);
        return Ok(known);
    }
    let (parsed, cost) = measure(parser, parse)?;
    if parser.previous_end == end && memo(parser).len() < CAPACITY {
        memo(parser).insert(spelling, (parsed, cost));
    }
    Ok(parsed)
}
