//! Lists and optionals. Whatever makes a list pays for its length first.

use std::iter::Copied;
use std::slice::Iter;

use bumpalo::collections::Vec as BumpVec;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::digest::Digest;
use super::show;
use crate::base::bail;
use crate::base::wording::counted;
use crate::hook::Cx;
use crate::{DYNAMIC, Diagnostic, Result};

/// A list that a hook builds an item at a time.
pub type Gather<T> = smallvec::SmallVec<[T; 4]>;

/// The items of a list, charged to the budget.
#[inline]
pub fn each<'a, T: Copy>(cx: &Cx<'_>, items: &'a [T]) -> Result<Copied<Iter<'a, T>>> {
    cx.spend(items.len())?;
    Ok(items.iter().copied())
}

/// The value of `body` for each item.
#[inline]
pub fn map<'c, T: Copy, U: Copy>(
    cx: &'c Cx<'_>,
    items: &[T],
    body: impl FnMut(T) -> Result<U>,
) -> Result<&'c [U]> {
    cx.spend(items.len())?;
    Ok(cx.bump().alloc_slice_try_fill_iter(items.iter().copied().map(body))?)
}

/// The items for which `test` is true.
#[inline]
pub fn filter<'c, T: Copy>(
    cx: &'c Cx<'_>,
    items: &[T],
    mut test: impl FnMut(T) -> Result<bool>,
) -> Result<&'c [T]> {
    cx.spend(items.len())?;
    let mut kept = BumpVec::with_capacity_in(items.len(), cx.bump());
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
    cx: &Cx<'_>,
    items: &[T],
    mut test: impl FnMut(T) -> Result<bool>,
) -> Result<bool> {
    Ok(!any(cx, items, |item| Ok(!test(item)?))?)
}

/// Whether `test` is true for some item. It stops at the first true.
#[inline]
pub fn any<T: Copy>(
    cx: &Cx<'_>,
    items: &[T],
    mut test: impl FnMut(T) -> Result<bool>,
) -> Result<bool> {
    cx.spend(items.len())?;
    for &item in items {
        if test(item)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The number of items.
#[inline]
pub fn len<T>(items: &[T]) -> i64 {
    items.len() as i64
}

/// The item at `index` of the list that is called `name`.
#[inline]
pub fn item<T: Copy>(cx: &Cx<'_>, items: &[T], index: i64, name: &str) -> Result<T> {
    match usize::try_from(index).ok().and_then(|index| items.get(index)) {
        Some(&item) => Ok(item),
        None => Err(no_item(cx, name, items.len(), index)),
    }
}

#[cold]
fn no_item(cx: &Cx<'_>, name: &str, len: usize, index: i64) -> Diagnostic {
    cx.error(show::format(
        cx,
        &[
            &"needs item ",
            &index,
            &" of `",
            &name,
            &"`, which has ",
            &counted(len, "item").as_str(),
        ],
    ))
}

/// The items from `start` up to `end`.
pub fn slice<'l, T>(cx: &Cx<'_>, items: &'l [T], start: i64, end: i64) -> Result<&'l [T]> {
    let range = usize::try_from(start).ok().zip(usize::try_from(end).ok());
    match range.and_then(|(start, end)| items.get(start..end)) {
        Some(slice) => Ok(slice),
        None => bail!(
            "needs items {} of a list of {}",
            show::format(cx, &[&start, &"..", &end]),
            items.len()
        ),
    }
}

/// The items of `first`, and then those of `second`.
pub fn concat<'c, T: Copy>(cx: &'c Cx<'_>, first: &[T], second: &[T]) -> Result<&'c [T]> {
    flatten(cx, &[first, second])
}

/// Whether an item equals `value`.
#[inline]
pub fn contains<T: PartialEq>(cx: &Cx<'_>, items: &[T], value: T) -> bool {
    index_of(cx, items, value).is_some()
}

/// The integers from `start` up to `end`; none if `end` is not greater.
pub fn range<'c>(cx: &'c Cx<'_>, start: i64, end: i64) -> Result<&'c [i64]> {
    if start == DYNAMIC || end == DYNAMIC {
        bail!("cannot count through {}", show::format(cx, &[&start, &"..", &end]));
    }
    let len = usize::try_from(end.saturating_sub(start).max(0)).unwrap_or(usize::MAX);
    cx.collect((0..len).map(|step| start + step as i64))
}

/// The first item.
pub fn first<T: Copy>(cx: &Cx<'_>, items: &[T]) -> Result<T> {
    items.first().copied().ok_or_else(|| cx.error("needs the first item of an empty list"))
}

/// The last item.
pub fn last<T: Copy>(cx: &Cx<'_>, items: &[T]) -> Result<T> {
    items.last().copied().ok_or_else(|| cx.error("needs the last item of an empty list"))
}

/// The position of the first item that equals `value`.
#[inline]
pub fn index_of<T: PartialEq>(cx: &Cx<'_>, items: &[T], value: T) -> Option<i64> {
    cx.charge(items.len());
    items.iter().position(|item| *item == value).map(|index| index as i64)
}

/// Whether no two items are equal.
pub fn distinct<T: PartialEq + Digest>(cx: &Cx<'_>, items: &[T]) -> Result<bool> {
    cx.spend(items.len())?;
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
pub fn reversed<'c, T: Copy>(cx: &'c Cx<'_>, items: &[T]) -> Result<&'c [T]> {
    cx.collect(items.iter().copied().rev())
}

/// `count` copies of `value`.
pub fn repeat<'c, T: Copy>(cx: &'c Cx<'_>, value: T, count: i64) -> Result<&'c [T]> {
    match usize::try_from(count) {
        Ok(count) => cx.collect(std::iter::repeat_n(value, count)),
        Err(_) => bail!("cannot make a list of {} items", show::format(cx, &[&count])),
    }
}

/// The items of all the lists, in order.
pub fn flatten<'c, T: Copy>(cx: &'c Cx<'_>, lists: &[&[T]]) -> Result<&'c [T]> {
    let len = lists.iter().fold(0, |len: usize, list| len.saturating_add(list.len()));
    cx.spend(len.saturating_add(lists.len()))?;
    let mut items = BumpVec::with_capacity_in(len, cx.bump());
    lists.iter().for_each(|list| items.extend_from_slice_copy(list));
    Ok(items.into_bump_slice())
}

/// Pairs of items at the same position, as many as the shorter list has.
pub fn zip<'c, T: Copy, U: Copy>(
    cx: &'c Cx<'_>,
    first: &[T],
    second: &[U],
) -> Result<&'c [(T, U)]> {
    cx.collect(first.iter().copied().zip(second.iter().copied()))
}

/// Each item after its position.
pub fn enumerate<'c, T: Copy>(cx: &'c Cx<'_>, items: &[T]) -> Result<&'c [(i64, T)]> {
    cx.collect(items.iter().enumerate().map(|(index, &item)| (index as i64, item)))
}

/// The content of the optional that is called `name`.
#[inline]
pub fn required<T>(cx: &Cx<'_>, optional: Option<T>, name: &str) -> Result<T> {
    optional.ok_or_else(|| cx.error(show::format(cx, &[&"needs `", &name, &"`, which is absent"])))
}

/// No item or one.
pub fn listed<'c, T: Copy>(cx: &'c Cx<'_>, optional: Option<T>) -> &'c [T] {
    cx.list(optional.as_slice())
}

/// What `convert` makes of the content of an optional, if it has any.
#[inline]
pub fn map_content<T, U>(
    optional: Option<T>,
    convert: impl FnOnce(T) -> Result<U>,
) -> Result<Option<U>> {
    optional.map(convert).transpose()
}
