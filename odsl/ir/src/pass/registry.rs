//! The passes that a tool offers, by name.

use std::collections::BTreeMap;

use super::declared::declared_passes;
use super::definition::PassEntry;
use super::general::general_passes;
use crate::base::wording::did_you_mean;
use crate::{Context, Diagnostic, Result};

/// The passes that flags and pipelines can name.
#[derive(Clone, Debug, Default)]
pub struct PassRegistry {
    entries: BTreeMap<String, PassEntry>,
}

impl PassRegistry {
    /// The passes that are there for the dialects of `ctx`, which must all be registered by now.
    pub fn for_context(ctx: &Context) -> Self {
        let mut registry = Self::default();
        registry.extend(general_passes());
        registry.extend(declared_passes(ctx));
        registry
    }

    /// Offers a pass, in place of any that has its name.
    pub fn add(&mut self, entry: PassEntry) {
        self.entries.insert(entry.name().to_owned(), entry);
    }

    /// The pass with this name.
    ///
    /// # Errors
    /// If there is none.
    pub fn get(&self, name: &str) -> Result<&PassEntry> {
        self.entries.get(name).ok_or_else(|| {
            let hint = did_you_mean(name, self.iter().map(PassEntry::name));
            Diagnostic::error(format!("there is no pass '{name}'{hint}"))
        })
    }

    /// All the passes, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = &PassEntry> {
        self.entries.values()
    }
}

impl Extend<PassEntry> for PassRegistry {
    fn extend<I: IntoIterator<Item = PassEntry>>(&mut self, entries: I) {
        entries.into_iter().for_each(|entry| self.add(entry));
    }
}
