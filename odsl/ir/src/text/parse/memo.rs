//! Types, arrays and dictionaries that were read before, by their text. A file spells the same few
//! over and over.

use super::Parser;
use super::aliases::Cost;
use crate::Result;
use crate::intern::FastMap;

/// Longer text is read anew each time.
const LONGEST: usize = 256;

/// How many are kept of each sort.
const CAPACITY: usize = 1 << 14;

pub(super) type Memo<'a, T> = FastMap<&'a [u8], (T, Cost)>;

impl<'a> Parser<'a> {
    /// Runs `parse`, which reads up to a closing bracket, unless the text up to the first `close`
    /// is all that it took at an earlier time.
    #[inline]
    pub(super) fn memoized<T: Copy>(
        &mut self,
        memo: fn(&mut Self) -> &mut Memo<'a, T>,
        close: u8,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (text, start) = (self.text.as_bytes(), self.token.start);
        let window = &text[start..text.len().min(start + LONGEST)];
        let Some(len) = memchr::memchr(close, window) else { return parse(self) };
        let (spelling, end) = (&window[..=len], start + len + 1);
        // Past a limit, it is read again to find the place of the error.
        if let Some(&(known, cost)) = memo(self).get(spelling)
            && self.afford(cost)
        {
            self.seek(end);
            return Ok(known);
        }
        let (parsed, cost) = self.measure(parse)?;
        if self.previous_end == end && memo(self).len() < CAPACITY {
            memo(self).insert(spelling, (parsed, cost));
        }
        Ok(parsed)
    }
}
