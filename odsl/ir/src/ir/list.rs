//! Index-linked lists: the ops of a block and the blocks of a region.

use super::arena::{Arena, Record};
use super::id::Id;

/// A record that can be on a [`List`].
pub(crate) trait Linked: Record {
    fn neighbors(&self) -> Neighbors<Self::Id>;
    fn neighbors_mut(&mut self) -> &mut Neighbors<Self::Id>;
}

#[derive(Clone, Copy)]
pub(crate) struct Neighbors<T> {
    pub(crate) prev: Option<T>,
    pub(crate) next: Option<T>,
}

impl<T> Neighbors<T> {
    pub(crate) const NONE: Self = Self { prev: None, next: None };
}

#[derive(Clone, Copy)]
pub(crate) struct List<T> {
    pub(crate) first: Option<T>,
    pub(crate) last: Option<T>,
}

impl<T: Id> List<T> {
    pub(crate) const EMPTY: Self = Self { first: None, last: None };

    /// Links `item` in front of `next`, or at the end, and gives the neighbors that it has then.
    #[inline]
    pub(crate) fn insert(
        &mut self,
        arena: &mut Arena<impl Linked<Id = T>>,
        item: T,
        next: Option<T>,
    ) -> Neighbors<T> {
        let prev = match next {
            Some(next) => arena[next].neighbors_mut().prev.replace(item),
            None => self.last.replace(item),
        };
        match prev {
            Some(prev) => arena[prev].neighbors_mut().next = Some(item),
            None => self.first = Some(item),
        }
        *arena[item].neighbors_mut() = Neighbors { prev, next };
        Neighbors { prev, next }
    }

    pub(crate) fn remove(&mut self, arena: &mut Arena<impl Linked<Id = T>>, item: T) {
        let Neighbors { prev, next } =
            std::mem::replace(arena[item].neighbors_mut(), Neighbors::NONE);
        match prev {
            Some(prev) => arena[prev].neighbors_mut().next = next,
            None => self.first = next,
        }
        match next {
            Some(next) => arena[next].neighbors_mut().prev = prev,
            None => self.last = prev,
        }
    }

    #[inline]
    pub(crate) fn iter<R: Linked<Id = T>>(self, arena: &Arena<R>) -> Iter<'_, R> {
        Iter { arena, rest: self }
    }
}

pub(crate) struct Iter<'a, R: Record> {
    arena: &'a Arena<R>,
    rest: List<R::Id>,
}

impl<R: Record> Clone for Iter<'_, R> {
    fn clone(&self) -> Self {
        Self { arena: self.arena, rest: self.rest }
    }
}

impl<R: Linked> Iterator for Iter<'_, R> {
    type Item = R::Id;

    #[inline]
    fn next(&mut self) -> Option<R::Id> {
        let item = self.rest.first?;
        if self.rest.last == Some(item) {
            self.rest = List::EMPTY;
        } else {
            self.rest.first = self.arena[item].neighbors().next;
        }
        Some(item)
    }
}

impl<R: Linked> DoubleEndedIterator for Iter<'_, R> {
    #[inline]
    fn next_back(&mut self) -> Option<R::Id> {
        let item = self.rest.last?;
        if self.rest.first == Some(item) {
            self.rest = List::EMPTY;
        } else {
            self.rest.last = self.arena[item].neighbors().prev;
        }
        Some(item)
    }
}
