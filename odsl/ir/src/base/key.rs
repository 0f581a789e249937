//! Numbers for the text that definitions mention: the names of ops, traits and methods, and constants.
//!
//! Equal text has one number in the whole process. So a `static` of generated code can remember its
//! own, and each context can keep tables by it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use super::intern::FastMap;

/// The number of a [`Key`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct KeyId(u32);

/// Text that is compared by number.
pub struct Key {
    text: &'static str,
    /// Zero until it is first asked for.
    id: AtomicU32,
}

impl Key {
    /// A key for a `static`.
    pub const fn new(text: &'static str) -> Self {
        Self { text, id: AtomicU32::new(0) }
    }

    /// The key for text that is known only at run time. Each distinct text is leaked once.
    pub fn intern(text: &str) -> &'static Self {
        static KEYS: LazyLock<Mutex<FastMap<&str, &Key>>> = LazyLock::new(Mutex::default);
        let mut keys = KEYS.lock().unwrap_or_else(PoisonError::into_inner);
        keys.get(text).copied().unwrap_or_else(|| {
            let id = AtomicU32::new(keys.len() as u32 + 1);
            let key: &Self = Box::leak(Box::new(Self { text: text.to_owned().leak(), id }));
            keys.insert(key.text, key);
            key
        })
    }

    /// Its text.
    #[inline]
    pub fn text(&self) -> &'static str {
        self.text
    }

    #[inline]
    pub(crate) fn id(&self) -> KeyId {
        match self.id.load(Ordering::Relaxed) {
            0 => self.learn_id(),
            id => KeyId(id),
        }
    }

    #[cold]
    fn learn_id(&self) -> KeyId {
        let id = Self::intern(self.text).id();
        self.id.store(id.0, Ordering::Relaxed);
        id
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id().hash(state);
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

/// A value for each key, made at its first use. Reading one takes no lock.
pub(crate) struct Pool<T>(boxcar::Vec<OnceLock<T>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(boxcar::Vec::new())
    }
}

impl<T: Copy> Pool<T> {
    #[inline]
    pub(crate) fn get<E>(&self, key: &Key, make: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let index = key.id().0 as usize;
        let cell = loop {
            match self.0.get(index) {
                Some(cell) => break cell,
                None => _ = self.0.push(OnceLock::new()),
            }
        };
        cell.get().map_or_else(|| make().map(|made| *cell.get_or_init(|| made)), |&it| Ok(it))
    }
}
