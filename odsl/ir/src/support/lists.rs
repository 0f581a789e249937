//! Lists, optionals and strings. Whatever makes a list pays for its length first.

use bumpalo::collections::Vec as BumpVec;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::cx::Cx;
use super::digest::Digest;
use crate::diagnostic::bail;
use crate::wording::counted;
use crate::{DYNAMIC, Diagnostic, Result};

impl Cx<'_> {
    /// A copy of `items` that lasts as long as the hook.
    #[inline]
    pub fn list<T: Copy>(&self, items: &[T]) -> &[T] {
        self.charge(items.len());
        self.bump().alloc_slice_copy(items)
    }

    /// `items` as a list.
    #[inline]
    pub(super) fn collect<T: Copy>(&self, items: impl ExactSizeIterator<Item = T>) -> Result<&[T]> {
        self.spend(items.len())?;
        Ok(self.bump().alloc_slice_fill_iter(items))
    }

    /// The value of `body` for each item.
    #[inline]
    pub fn map<T: Copy, U: Copy>(
        &self,
        items: &[T],
        body: impl FnMut(T) -> Result<U>,
    ) -> Result<&[U]> {
        self.spend(items.len())?;
        Ok(self.bump().alloc_slice_try_fill_iter(items.iter().copied().map(body))?)
    }

    /// The items for which `test` is true.
    #[inline]
    pub fn filter<T: Copy>(
        &self,
        items: &[T],
        mut test: impl FnMut(T) -> Result<bool>,
    ) -> Result<&[T]> {
        self.spend(items.len())?;
        let mut kept = BumpVec::with_capacity_in(items.len(), self.bump());
        for &item in items {
            if test(item)? {
                kept.push(item);
            }
        }
        Ok(kept.into_bump_slice())
    }

    /// Whether `test` is true for every item. It stops at the first false.
    #[inline]
    pub fn all<T: Copy>(
        &self,
        items: &[T],
        mut test: impl FnMut(T) -> Result<bool>,
    ) -> Result<bool> {
        Ok(!self.any(items, |item| Ok(!test(item)?))?)
    }

    /// Whether `test` is true for some item. It stops at the first true.
    #[inline]
    pub fn any<T: Copy>(
        &self,
        items: &[T],
        mut test: impl FnMut(T) -> Result<bool>,
    ) -> Result<bool> {
        self.spend(items.len())?;
        for &item in items {
            if test(item)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The number of items.
    #[inline]
    pub fn len<T>(&self, items: &[T]) -> i64 {
        items.len() as i64
    }

    /// The item at `index` of the list that is called `name`.
    #[inline]
    pub fn item<T: Copy>(&self, items: &[T], index: i64, name: &str) -> Result<T> {
        match usize::try_from(index).ok().and_then(|index| items.get(index)) {
            Some(&item) => Ok(item),
            None => Err(self.no_item(name, items.len(), index)),
        }
    }

    #[cold]
    fn no_item(&self, name: &str, len: usize, index: i64) -> Diagnostic {
        self.error(self.format(&[
            &"needs item ",
            &index,
            &" of `",
            &name,
            &"`, which has ",
            &counted(len, "item").as_str(),
        ]))
    }

    /// The items from `start` up to `end`.
    pub fn slice<'l, T>(&self, items: &'l [T], start: i64, end: i64) -> Result<&'l [T]> {
        let range = usize::try_from(start).ok().zip(usize::try_from(end).ok());
        match range.and_then(|(start, end)| items.get(start..end)) {
            Some(slice) => Ok(slice),
            None => bail!(
                "needs items {} of a list of {}",
                self.format(&[&start, &"..", &end]),
                items.len()
            ),
        }
    }

    /// The items of `first`, and then those of `second`.
    pub fn concat<T: Copy>(&self, first: &[T], second: &[T]) -> Result<&[T]> {
        self.flatten(&[first, second])
    }

    /// Whether an item equals `value`.
    #[inline]
    pub fn contains<T: PartialEq>(&self, items: &[T], value: T) -> bool {
        self.index_of(items, value).is_some()
    }

    /// The integers from `start` up to `end`; none if `end` is not greater.
    pub fn range(&self, start: i64, end: i64) -> Result<&[i64]> {
        if start == DYNAMIC || end == DYNAMIC {
            bail!("cannot count through {}", self.format(&[&start, &"..", &end]));
        }
        let len = usize::try_from(end.saturating_sub(start).max(0)).unwrap_or(usize::MAX);
        self.collect((0..len).map(|step| start + step as i64))
    }

    /// The first item.
    pub fn first<T: Copy>(&self, items: &[T]) -> Result<T> {
        items.first().copied().ok_or_else(|| self.error("needs the first item of an empty list"))
    }

    /// The last item.
    pub fn last<T: Copy>(&self, items: &[T]) -> Result<T> {
        items.last().copied().ok_or_else(|| self.error("needs the last item of an empty list"))
    }

    /// The position of the first item that equals `value`.
    #[inline]
    pub fn index_of<T: PartialEq>(&self, items: &[T], value: T) -> Option<i64> {
        self.charge(items.len());
        items.iter().position(|item| *item == value).map(|index| index as i64)
    }

    /// Whether no two items are equal.
    pub fn distinct<T: PartialEq + Digest>(&self, items: &[T]) -> Result<bool> {
        self.spend(items.len())?;
        let mut seen = HashTable::with_capacity(items.len());
        let hash = |item: &&T| item.digest();
        for item in items {
            match seen.entry(item.digest(), |it| *it == item, hash) {
                Entry::Vacant(entry) => _ = entry.insert(item),
                Entry::Occupied(_) => return Ok(false),
            }
        }
        Ok(true)
    }

    /// The items from last to first.
    pub fn reversed<T: Copy>(&self, items: &[T]) -> Result<&[T]> {
        self.collect(items.iter().copied().rev())
    }

    /// `count` copies of `value`.
    pub fn repeat<T: Copy>(&self, value: T, count: i64) -> Result<&[T]> {
        match usize::try_from(count) {
            Ok(count) => self.collect(std::iter::repeat_n(value, count)),
            Err(_) => bail!("cannot make a list of {} items", self.format(&[&count])),
        }
    }

    /// The items of all the lists, in order.
    pub fn flatten<T: Copy>(&self, lists: &[&[T]]) -> Result<&[T]> {
        let len = lists.iter().fold(0, |len: usize, list| len.saturating_add(list.len()));
        self.spend(len.saturating_add(lists.len()))?;
        let mut items = BumpVec::with_capacity_in(len, self.bump());
        lists.iter().for_each(|list| items.extend_from_slice_copy(list));
        Ok(items.into_bump_slice())
    }

    /// Pairs of items at the same position, as many as the shorter list has.
    pub fn zip<T: Copy, U: Copy>(&self, first: &[T], second: &[U]) -> Result<&[(T, U)]> {
        self.collect(first.iter().copied().zip(second.iter().copied()))
    }

    /// Each item after its position.
    pub fn enumerate<T: Copy>(&self, items: &[T]) -> Result<&[(i64, T)]> {
        self.collect(items.iter().enumerate().map(|(index, &item)| (index as i64, item)))
    }

    /// The content of the optional that is called `name`.
    #[inline]
    pub fn required<T>(&self, optional: Option<T>, name: &str) -> Result<T> {
        optional.ok_or_else(|| self.error(self.format(&[&"needs `", &name, &"`, which is absent"])))
    }

    /// No item or one.
    pub fn listed<T: Copy>(&self, optional: Option<T>) -> &[T] {
        self.list(optional.as_slice())
    }

    /// Whether `text` begins with `prefix`.
    pub fn starts_with(&self, text: &str, prefix: &str) -> bool {
        text.starts_with(prefix)
    }

    /// The parts of `text` between its `separator`s.
    pub fn split<'t>(&'t self, text: &'t str, separator: &str) -> Result<&'t [&'t str]> {
        self.list_of(text.split(separator).collect::<Vec<_>>().into_iter())
    }

    /// Whether `part` stands anywhere in `text`.
    pub fn has_substring(&self, text: &str, part: &str) -> bool {
        text.contains(part)
    }
}
