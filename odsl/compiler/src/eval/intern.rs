//! Process-wide tables of descriptions.
//!
//! The runtime wants `&'static` descriptions, so those of interpreted dialects are leaked. Equal
//! ones are leaked once, which keeps an editor that reloads a dialect all day from growing.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{LazyLock, Mutex, PoisonError};

/// Leaked values of `T`, each known by a key that determines it.
pub(super) struct Interner<K, T: ?Sized + 'static>(LazyLock<Mutex<HashMap<K, &'static T>>>);

impl<K: Hash + Eq, T: ?Sized> Interner<K, T> {
    pub(super) const fn new() -> Self {
        Self(LazyLock::new(Mutex::default))
    }

    /// `make` runs under this table's lock, so it may use only other tables.
    pub(super) fn get(&self, key: K, make: impl FnOnce(&K) -> Box<T>) -> &'static T {
        let mut table = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        table.entry(key).or_insert_with_key(|key| Box::leak(make(key)))
    }
}

pub(super) fn text(text: &str) -> &'static str {
    static TEXTS: Interner<String, str> = Interner::new();
    TEXTS.get(text.to_owned(), |text| text.as_str().into())
}

pub(super) fn texts(texts: impl Iterator<Item = impl AsRef<str>>) -> &'static [&'static str] {
    static LISTS: Interner<Vec<&str>, [&str]> = Interner::new();
    LISTS.get(texts.map(|each| text(each.as_ref())).collect(), |texts| texts.as_slice().into())
}

/// Stands for something interned in the key of what refers to it.
pub(super) fn address<T: ?Sized>(interned: &'static T) -> usize {
    std::ptr::from_ref(interned).addr()
}
