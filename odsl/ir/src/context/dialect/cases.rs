//! Between the values of an enum and its keywords.

use smallvec::{SmallVec, smallvec};

use super::field::EnumDef;
use crate::base::bail;
use crate::base::wording::did_you_mean;
use crate::{Attr, Context, Result};

/// With more cases than this, an error does not list them.
const MOST_LISTED: usize = 12;

impl EnumDef {
    /// The keywords that spell `value`, if it is valid. As in MLIR, flags are spelt with groups
    /// first, later ones before earlier ones, and then with single bits.
    pub(crate) fn keywords(&self, value: i64) -> Option<SmallVec<[&'static str; 8]>> {
        if let Some(keyword) = self.keyword(value) {
            return Some(smallvec![keyword]);
        }
        self.separator?;
        let groups = self.cases.iter().rev().filter(|(_, bits)| bits.count_ones() > 1);
        let singles = self.cases.iter().filter(|(_, bits)| bits.count_ones() == 1);
        let mut left = value;
        let mut keywords = SmallVec::new();
        for &(keyword, bits) in groups.clone().chain(singles) {
            if left & bits == bits {
                left &= !bits;
                keywords.push(keyword);
            }
        }
        // What is left can still be had from a group that overlaps those before it.
        for &(keyword, bits) in groups {
            if value & bits == bits && left & bits != 0 {
                left &= !bits;
                keywords.push(keyword);
            }
        }
        (self.bits(left) == 0).then_some(keywords)
    }

    /// The value of a keyword or, for flags, of any number with separators between them.
    pub(crate) fn read(&self, text: &str) -> Result<i64> {
        match self.separator.map(str::trim) {
            Some(_) if text.is_empty() => Ok(0),
            Some(separator) if !separator.is_empty() => text
                .split(separator)
                .try_fold(0, |value, keyword| Ok(value | self.require(keyword.trim())?)),
            _ => self.require(text),
        }
    }

    /// Whether `word` is one of the keywords, or likely a misspelling of one.
    pub(crate) fn resembles(&self, word: &str) -> bool {
        self.value(word).is_some() || !did_you_mean(word, self.names()).is_empty()
    }

    fn require(&self, keyword: &str) -> Result<i64> {
        if let Some(value) = self.value(keyword) {
            return Ok(value);
        }
        let mut hint = did_you_mean(keyword, self.names());
        if hint.is_empty() && self.cases.len() <= MOST_LISTED {
            hint = format!("; the cases are {}", self.names().collect::<Vec<_>>().join(", "));
        }
        bail!("'{keyword}' is not a case of {}{hint}", self.name)
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        self.cases.iter().map(|&(name, _)| name)
    }
}

impl Attr {
    /// The zero-extended value of an integer, or of a registered attribute around one.
    pub(crate) fn as_case(self, ctx: &Context) -> Option<i64> {
        let integer = self.as_parametric(ctx).map_or(Some(self), |it| it.slot_or_default(ctx, 0));
        integer?.as_bits(ctx).map(u64::cast_signed)
    }
}
