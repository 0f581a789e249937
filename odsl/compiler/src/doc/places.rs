//! Gives each page a name and each section an anchor, so that no two collide in any format.

use std::collections::{HashMap, HashSet};

use super::data::Link;
use crate::model::{DefinitionId, EnumId, HelperId, ModuleId, TraitId, ViewId};

/// The names of our own files, and of those that Sphinx makes.
const RESERVED_PAGES: [&str; 5] = ["index", "search", "genindex", "modindex", "py-modindex"];

/// Something that has a page or a section.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Target {
    Module(ModuleId),
    Definition(DefinitionId),
    View(ViewId),
    Enum(EnumId),
    /// Traits and helpers are explained on the page of each module that uses them.
    Trait(ModuleId, TraitId),
    Helper(ModuleId, HelperId),
}

/// The sections that a code span in prose links to, by its text.
pub(super) type Names = HashMap<String, Link>;

#[derive(Default)]
pub(super) struct Places {
    pages: HashSet<String>,
    /// Each with its page in front, as in Sphinx, whose labels are global.
    labels: HashSet<String>,
    links: HashMap<Target, Link>,
}

impl Places {
    /// A name for a new page about `name`, which is a `kind` of thing.
    pub(super) fn add_page(&mut self, name: &str, kind: &str) -> String {
        let mut wanted = slug(name);
        if RESERVED_PAGES.contains(&wanted.as_str()) || self.pages.contains(&wanted) {
            wanted = format!("{wanted}-{}", slug(kind));
        }
        unused(&wanted, |page| self.pages.insert(page.to_owned()))
    }

    /// A place for a new section of `page`.
    pub(super) fn add_section(&mut self, page: &str, kind: &str, name: &str) -> Link {
        let wanted = slug(&format!("{kind} {name}"));
        let anchor = unused(&wanted, |anchor| self.labels.insert(format!("{page}.{anchor}")));
        Link { name: name.to_owned(), page: Some(page.to_owned()), anchor: Some(anchor) }
    }

    pub(super) fn record(&mut self, target: Target, link: Link) {
        self.links.insert(target, link);
    }

    pub(super) fn link(&self, target: Target) -> Option<&Link> {
        self.links.get(&target)
    }

    pub(super) fn into_names(self) -> Names {
        let definitions = self.links.into_iter().filter(|it| matches!(it.0, Target::Definition(_)));
        definitions.map(|(_, link)| (link.name.clone(), link)).collect()
    }
}

/// In lower case, since Sphinx and some file systems ignore case.
fn slug(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let words: Vec<_> =
        words.map(|word| word.trim_matches('_')).filter(|it| !it.is_empty()).collect();
    if words.is_empty() { "unnamed".to_owned() } else { words.join("-").to_ascii_lowercase() }
}

/// The first of `wanted`, `wanted-2` and so on that `take` can have.
fn unused(wanted: &str, mut take: impl FnMut(&str) -> bool) -> String {
    let (mut name, mut count) = (wanted.to_owned(), 1);
    while !take(&name) {
        count += 1;
        name = format!("{wanted}-{count}");
    }
    name
}
