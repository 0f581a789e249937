//! Append-only tables that give equal values one index.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{PoisonError, RwLock};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// A hash map with the runtime's fast hasher. Nothing that is printed may depend on its order.
pub(crate) type FastMap<K, V> = std::collections::HashMap<K, V, RandomState>;

/// The same for a set.
pub(crate) type FastSet<T> = std::collections::HashSet<T, RandomState>;

/// The bits that an index may use; handles keep a tag in the rest.
pub(crate) const INDEX_BITS: u32 = 29;

/// An owned value that is looked up by a borrowed view, so that a hit allocates nothing.
pub(crate) trait Stored {
    type View<'a>: Copy + Hash;

    fn matches(&self, view: Self::View<'_>) -> bool;
}

/// Values never move once added, so reading one takes no lock.
pub(crate) struct Interner<T> {
    values: boxcar::Vec<T>,
    table: RwLock<HashTable<Entry>>,
    /// By hash, the value that was found last. Threads that take even a read lock slow each other.
    recent: Box<[AtomicU32; RECENT]>,
    hasher: RandomState,
}

const RECENT: usize = 4096;

/// The hash is kept so that growing the table does not read large values again.
#[derive(Clone, Copy)]
struct Entry {
    hash: u32,
    index: u32,
}

/// The table reads both ends of a 64-bit hash.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self {
            values: boxcar::Vec::new(),
            table: RwLock::default(),
            recent: Box::new([const { AtomicU32::new(u32::MAX) }; RECENT]),
            hasher: RandomState::default(),
        }
    }
}

impl<T: Stored> Interner<T> {
    #[inline]
    pub(crate) fn get(&self, index: u32) -> &T {
        self.values.get(index as usize).expect("the handle belongs to another context")
    }

    pub(crate) fn find(&self, view: T::View<'_>) -> Option<u32> {
        self.find_hashed(self.hash(view), view)
    }

    /// The index of `view`. `own` makes the stored form if it is new.
    #[inline]
    pub(crate) fn intern(&self, view: T::View<'_>, own: impl FnOnce() -> T) -> u32 {
        let hash = self.hash(view);
        self.find_hashed(hash, view)
            .unwrap_or_else(|| self.insert(hash, own(), |stored, _| stored.matches(view)))
    }

    /// Interns a value that is too large to copy.
    pub(crate) fn intern_owned(&self, value: T, view: impl Fn(&T) -> T::View<'_>) -> u32 {
        self.insert(self.hash(view(&value)), value, |stored, new| stored.matches(view(new)))
    }

    /// Adds a value that no look-up finds.
    pub(crate) fn add_unlisted(&self, value: T) -> u32 {
        let index = self.values.push(value);
        assert!(
            index < 1 << INDEX_BITS,
            "a context holds at most 2^{INDEX_BITS} values of one kind"
        );
        index as u32
    }

    fn hash(&self, view: T::View<'_>) -> u32 {
        self.hasher.hash_one(view) as u32
    }

    #[inline]
    fn find_hashed(&self, hash: u32, view: T::View<'_>) -> Option<u32> {
        let recent = &self.recent[hash as usize % RECENT];
        let guess = recent.load(Ordering::Relaxed);
        if self.values.get(guess as usize).is_some_and(|value| value.matches(view)) {
            return Some(guess);
        }
        self.find_in_table(hash, view).inspect(|&index| recent.store(index, Ordering::Relaxed))
    }

    fn find_in_table(&self, hash: u32, view: T::View<'_>) -> Option<u32> {
        let table = self.table.read().unwrap_or_else(PoisonError::into_inner);
        let found = table
            .find(widen(hash), |entry| entry.hash == hash && self.get(entry.index).matches(view));
        found.map(|entry| entry.index)
    }

    #[cold]
    fn insert(&self, hash: u32, value: T, same: impl Fn(&T, &T) -> bool) -> u32 {
        let mut table = self.table.write().unwrap_or_else(PoisonError::into_inner);
        // Another thread may have added it since the look-up.
        if let Some(entry) = table
            .find(widen(hash), |entry| entry.hash == hash && same(self.get(entry.index), &value))
        {
            return entry.index;
        }
        let index = self.add_unlisted(value);
        table.insert_unique(widen(hash), Entry { hash, index }, |entry| widen(entry.hash));
        index
    }
}

/// The bits of a handle: a non-zero three-bit tag and a payload.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Tagged(std::num::NonZeroU32);

impl Tagged {
    pub(crate) const fn new(tag: u32, payload: u32) -> Self {
        debug_assert!(tag < 8 && payload < 1 << INDEX_BITS);
        Self(std::num::NonZeroU32::new(tag << INDEX_BITS | payload).expect("tags start at 1"))
    }

    pub(crate) const fn tag(self) -> u32 {
        self.0.get() >> INDEX_BITS
    }

    pub(crate) const fn payload(self) -> u32 {
        self.0.get() & ((1 << INDEX_BITS) - 1)
    }

    pub(crate) const fn bits(self) -> std::num::NonZeroU32 {
        self.0
    }

    pub(crate) const fn from_bits(bits: std::num::NonZeroU32) -> Self {
        Self(bits)
    }
}

impl std::fmt::Debug for Tagged {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.tag(), self.payload())
    }
}
