//! The text of types and attributes that were printed before. IR uses the same few over and over.

use std::ops::Range;

use super::Printer;
use super::alias::Aliased;
use crate::intern::FastMap;

/// Longer text is printed anew each time.
const LONGEST: usize = 512;

/// Nothing more is kept past this many bytes.
const CAPACITY: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Memo<'a> {
    places: FastMap<Aliased<'a>, Range<usize>>,
    text: Vec<u8>,
}

impl<'a> Printer<'a> {
    /// Like [`Self::alias_or`], where `in_full` writes the one usual form of `aliased`.
    #[inline]
    pub(super) fn memoized(&mut self, aliased: Aliased<'a>, in_full: impl FnOnce(&mut Self)) {
        if self.is_collecting() {
            return self.alias_or(aliased, in_full);
        }
        if let Some(place) = self.memo.places.get(&aliased) {
            return self.out.extend_from_slice(&self.memo.text[place.clone()]);
        }
        let (start, drains) = (self.out.len(), self.drains);
        self.alias_or(aliased, in_full);
        let Memo { places, text } = &mut self.memo;
        if self.drains == drains && self.out.len() - start <= LONGEST && text.len() < CAPACITY {
            let place = text.len();
            text.extend_from_slice(&self.out[start..]);
            places.insert(aliased, place..text.len());
        }
    }
}
