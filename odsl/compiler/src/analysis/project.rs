//! The input of an analysis.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::{Depth, Trees, mend};
use crate::diagnostic::Diagnostic;
use crate::load::{Input, Loaded, is_rust, load_with};
use crate::source::Sources;

/// Files that are checked together. An import that none of them declares is looked for as usual.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Project {
    /// Each file's text, with `\n` for line ends and no byte-order mark. A file without one is left
    /// for the loader to read, which says what is wrong with it.
    pub files: BTreeMap<PathBuf, Option<String>>,
    /// The files that count as given, whose examples are tried. The others count as imported.
    pub given: BTreeSet<PathBuf>,
    /// As `-I` gives them.
    pub include_dirs: Vec<PathBuf>,
}

impl Project {
    /// The text of one of the files.
    pub fn text(&self, path: &Path) -> Option<&str> {
        self.files.get(path)?.as_deref()
    }

    /// The least depth at which the name at `offset` is known. An example may use any dialect.
    pub fn depth_at(&self, path: &Path, offset: usize) -> Depth {
        let before = self.text(path).and_then(|text| text.get(..offset)).unwrap_or_default();
        let line = before.rsplit('\n').next().unwrap_or_default();
        if line.trim_start().starts_with("///") { Depth::Whole } else { Depth::Names }
    }

    /// The files in `broken` are mended first.
    pub(super) fn load(
        &self,
        depth: Depth,
        broken: &[PathBuf],
        trees: &mut Trees,
        found: &mut Vec<Diagnostic>,
    ) -> Loaded {
        let input = |(path, text): (&PathBuf, &Option<String>)| match text {
            Some(text) if broken.contains(path) && !is_rust(path) => {
                Input::Text { path: path.clone(), text: mend::balanced(text) }
            }
            Some(text) => Input::Text { path: path.clone(), text: text.clone() },
            None => Input::Path(path.clone()),
        };
        let inputs: Vec<_> = self.files.iter().map(input).collect();
        let with_examples = |path: &Path| depth == Depth::Whole && self.given.contains(path);
        let parse = &mut |sources: &Sources, id, found: &mut _| trees.parse(sources, id, found);
        let mut loaded = load_with(&inputs, &self.include_dirs, &with_examples, parse, found);
        forget_rust_tokens();
        for (file, is_given) in &mut loaded.files {
            *is_given = self.given.contains(loaded.sources.path(file.id));
        }
        loaded
    }
}

/// proc-macro2 keeps every text that it has read, which here would be each state of an open file.
pub(super) fn forget_rust_tokens() {
    proc_macro2::extra::invalidate_current_thread_spans();
}
