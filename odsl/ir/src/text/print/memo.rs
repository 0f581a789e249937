//! The text of types and attributes that were printed before. IR uses the same few over and over.

use std::ops::Range;

use super::Printer;
use super::alias::{Aliased, alias_or};
use crate::base::intern::FastMap;

/// Longer text is printed anew each time.
const LONGEST: usize = 512;

/// Nothing more is kept past this many bytes.
const CAPACITY: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Memo<'a> {
    places: FastMap<Aliased<'a>, Range<usize>>,
    text: Vec<u8>,
}

/// Like [`alias_or`], where `in_full` writes the one usual form of `aliased`.
#[inline]
pub(super) fn memoized<'a>(
    printer: &mut Printer<'a>,
    aliased: Aliased<'a>,
    in_full: impl FnOnce(&mut Printer<'a>),
) {
    // Inside a named type, a mention of that type is cut short.
    if printer.is_collecting() || !printer.open_types.is_empty() {
        return alias_or(printer, aliased, in_full);
    }
    if let Some(place) = printer.memo.places.get(&aliased) {
        return printer.out.extend_from_slice(&printer.memo.text[place.clone()]);
    }
    let (start, drained) = (printer.out.len(), printer.drained);
    alias_or(printer, aliased, in_full);
    let Memo { places, text } = &mut printer.memo;
    if printer.drained == drained && printer.out.len() - start <= LONGEST && text.len() < CAPACITY {
        let place = text.len();
        text.extend_from_slice(&printer.out[start..]);
        places.insert(aliased, place..text.len());
    }
}
