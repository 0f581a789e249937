//! Storage that hands what was erased to what is made next.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut, Range};

use super::id::{Id, MAX_SLOTS};
use crate::base::intern::FastMap;

/// Free runs, by their lengths.
pub(super) struct FreeRuns<T> {
    short: [Vec<T>; 9],
    long: FastMap<usize, Vec<T>>,
}

impl<T> Default for FreeRuns<T> {
    fn default() -> Self {
        Self { short: Default::default(), long: FastMap::default() }
    }
}

impl<T> FreeRuns<T> {
    #[inline]
    pub(super) fn take(&mut self, len: usize) -> Option<T> {
        match self.short.get_mut(len) {
            Some(runs) => runs.pop(),
            None => self.long.get_mut(&len)?.pop(),
        }
    }

    #[inline]
    pub(super) fn give(&mut self, len: usize, start: T) {
        match self.short.get_mut(len) {
            Some(_) if len == 0 => {}
            Some(runs) => runs.push(start),
            None => self.long.entry(len).or_default().push(start),
        }
    }
}

/// What an [`Arena`] holds. It knows the id that it answers to.
pub(crate) trait Record {
    type Id: Id;

    fn id(&self) -> Self::Id;

    fn vacate(&mut self);
}

/// Why a thread unwinds that has looked up an id past all slots, which only an excerpt has.
pub(super) struct LeftOut;

/// Records by their ids. Indexing it with the id of one that was erased panics.
pub(crate) struct Arena<R: Record> {
    records: Vec<R>,
    /// The id that the first slot of each gets next.
    free: FreeRuns<R::Id>,
}

impl<R: Record> Default for Arena<R> {
    fn default() -> Self {
        Self { records: Vec::new(), free: FreeRuns::default() }
    }
}

impl<R: Record> Arena<R> {
    /// How many slots there are: the size of a table that is indexed by them.
    pub(super) fn capacity(&self) -> usize {
        self.records.len()
    }

    /// Makes room for `more` records, if the system grants it.
    pub(super) fn reserve(&mut self, more: usize) {
        _ = self.records.try_reserve(more);
    }

    /// The first id of `len` consecutive records, which must be [put](Self::put) next, in order.
    #[inline]
    pub(super) fn claim(&mut self, len: usize) -> R::Id {
        self.free.take(len).unwrap_or_else(|| Id::first(self.records.len()))
    }

    #[inline]
    pub(super) fn put(&mut self, record: R) -> R::Id {
        let id = record.id();
        if id.is_first() {
            self.records.push(record)
        } else {
            self.records[id.index()] = record
        }
        id
    }

    /// Whether nothing was ever erased.
    pub(super) fn is_intact(&self) -> bool {
        self.records.iter().all(|record| record.id().is_first())
    }

    /// Adds the records of `other`, to which `shift` gives the ids of their new slots.
    pub(super) fn append(&mut self, other: Self, shift: impl Fn(R) -> R) {
        check_room(self.records.len() + other.records.len());
        self.records.extend(other.records.into_iter().map(shift));
    }

    /// Erases records that were claimed together.
    #[inline]
    pub(super) fn release(&mut self, first: R::Id, len: usize) {
        self.records[first.index()..][..len].iter_mut().for_each(R::vacate);
        if let Some(next) = first.next_life(len) {
            self.free.give(len, next);
        }
    }

    #[inline]
    pub(super) fn contains(&self, id: R::Id) -> bool {
        match self.records.get(id.index()) {
            Some(record) => record.id() == id,
            None if id.index() < MAX_SLOTS => false,
            // Unlike a panic, this prints nothing.
            None => std::panic::resume_unwind(Box::new(LeftOut)),
        }
    }

    /// The record in a slot that is known to be taken.
    #[inline]
    pub(super) fn at(&self, index: usize) -> &R {
        &self.records[index]
    }

    /// The slot of a record that is alive. With no branch before the check, rustc can merge look-ups.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn slot(&self, id: R::Id) -> usize {
        let index = id.index();
        match self.records.get(index) {
            Some(record) if record.id() == id => index,
            _ => self.refuse(id),
        }
    }

    #[cold]
    #[inline(never)]
    fn refuse(&self, id: R::Id) -> ! {
        // In an excerpt, this unwinds first.
        self.contains(id);
        panic!("{id:?} was erased, or belongs to another `Ir`")
    }
}

impl<R: Record> Index<R::Id> for Arena<R> {
    type Output = R;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn index(&self, id: R::Id) -> &R {
        &self.records[self.slot(id)]
    }
}

impl<R: Record> IndexMut<R::Id> for Arena<R> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn index_mut(&mut self, id: R::Id) -> &mut R {
        let slot = self.slot(id);
        &mut self.records[slot]
    }
}

#[inline]
pub(super) fn check_room(len: usize) {
    assert!(len <= MAX_SLOTS, "an `Ir` holds at most 2^31 of each entity");
}

/// A run of consecutive entries in a pool of `T`.
#[derive(Clone, Copy)]
pub(crate) struct Run<T> {
    start: u32,
    len: u32,
    pool: PhantomData<T>,
}

impl<T> Run<T> {
    pub(super) const EMPTY: Self = Self { start: 0, len: 0, pool: PhantomData };

    #[inline]
    pub(super) fn new(start: usize, len: usize) -> Self {
        check_room(start + len);
        Self { start: start as u32, len: len as u32, pool: PhantomData }
    }

    #[inline]
    pub(super) fn shifted(self, by: u32) -> Self {
        Self { start: self.start + by, ..self }
    }

    #[inline]
    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// Short lists, end to end.
pub(super) struct Lists<T> {
    pub(super) items: Vec<T>,
    free: FreeRuns<u32>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { items: Vec::new(), free: FreeRuns::default() }
    }
}

impl<T: Copy> Lists<T> {
    /// Gives where the list starts.
    #[inline]
    pub(super) fn add(&mut self, list: &[T]) -> u32 {
        if let Some(start) = self.free.take(list.len()) {
            self.items[start as usize..][..list.len()].copy_from_slice(list);
            return start;
        }
        let run = Run::<T>::new(self.items.len(), list.len());
        // There are too few for `memcpy` to pay.
        list.iter().for_each(|&item| self.items.push(item));
        run.start
    }

    /// Adds what `shift` makes of all the items of `other`, and gives where they start.
    pub(super) fn append(&mut self, other: Self, shift: impl Fn(T) -> T) -> u32 {
        let run = Run::<T>::new(self.items.len(), other.items.len());
        self.items.extend(other.items.into_iter().map(shift));
        run.start
    }

    #[inline]
    pub(super) fn release(&mut self, range: Range<usize>) {
        self.free.give(range.len(), range.start as u32);
    }
}
