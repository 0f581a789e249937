//! The ids of the IR, and the arenas and pools that they index.

use std::fmt;
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut, Range};

/// Ids leave their top bit free, for records that pack a tag beside one.
const MAX_INDEX: usize = (1 << 31) - 2;

/// A 4-byte index with a niche.
pub(crate) trait Id: Copy + Eq + fmt::Debug {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! define_id {
    ($(#[$doc:meta])* $vis:vis $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis struct $name(NonZeroU32);

        impl Id for $name {
            #[inline]
            fn new(index: usize) -> Self {
                assert!(index <= MAX_INDEX, "an `Ir` holds at most 2^31 of each entity");
                Self(NonZeroU32::MIN.saturating_add(index as u32))
            }

            #[inline]
            fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({})", stringify!($name), Id::index(*self))
            }
        }
    };
}

define_id! {
    /// An operation in an [`Ir`](crate::Ir).
    pub Op
}
define_id! {
    /// A list of ops with arguments, in an [`Ir`](crate::Ir).
    pub Block
}
define_id! {
    /// A list of blocks that belongs to an op, in an [`Ir`](crate::Ir).
    pub Region
}
define_id! {
    /// The result of an op or the argument of a block, in an [`Ir`](crate::Ir).
    pub Value
}
define_id! {
    /// One operand or successor of one op.
    pub(crate) Edge
}

/// What an [`Arena`] holds. An erased record stays behind, so that its id is never used again.
pub(crate) trait Record {
    type Id: Id;
    fn is_erased(&self) -> bool;
}

/// Append-only storage. Indexing it with the id of an erased record panics.
pub(crate) struct Arena<R>(Vec<R>);

impl<R> Default for Arena<R> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<R: Record> Arena<R> {
    /// How many records were ever added: the size of a table indexed by their ids.
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(crate) fn next_id(&self) -> R::Id {
        Id::new(self.0.len())
    }

    #[inline]
    pub(crate) fn push(&mut self, record: R) -> R::Id {
        let id = self.next_id();
        self.0.push(record);
        id
    }

    pub(crate) fn contains(&self, id: R::Id) -> bool {
        self.0.get(id.index()).is_some_and(|record| !record.is_erased())
    }
}

impl<R: Record> Index<R::Id> for Arena<R> {
    type Output = R;

    #[inline]
    fn index(&self, id: R::Id) -> &R {
        match self.0.get(id.index()) {
            Some(record) if !record.is_erased() => record,
            _ => stale(id),
        }
    }
}

impl<R: Record> IndexMut<R::Id> for Arena<R> {
    #[inline]
    fn index_mut(&mut self, id: R::Id) -> &mut R {
        match self.0.get_mut(id.index()) {
            Some(record) if !record.is_erased() => record,
            _ => stale(id),
        }
    }
}

#[cold]
#[inline(never)]
fn stale(id: impl Id) -> ! {
    panic!("{id:?} was erased, or belongs to another `Ir`")
}

/// A run of consecutive entries in a pool of `T`.
#[derive(Clone, Copy)]
pub(crate) struct Run<T> {
    start: u32,
    len: u32,
    pool: PhantomData<T>,
}

impl<T> Run<T> {
    pub(crate) const EMPTY: Self = Self { start: 0, len: 0, pool: PhantomData };

    #[inline]
    pub(crate) fn new(start: usize, len: usize) -> Self {
        assert!(start + len <= MAX_INDEX, "an `Ir` holds at most 2^31 of each entity");
        Self { start: start as u32, len: len as u32, pool: PhantomData }
    }

    #[inline]
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}
