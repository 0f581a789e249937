//! Syntax trees that outlive an analysis, so that an edit costs the parsing of one file.

use std::collections::HashMap;
use std::path::PathBuf;

use crate::diagnostic::Diagnostic;
use crate::load::is_rust;
use crate::source::{FileId, Sources};
use crate::syntax::{self, ast};

/// A tree is forgotten once this many loads have done without it.
const MAX_IDLE_LOADS: usize = 32;

/// The trees of files that parsed without remark. They are lent out and taken back, never copied.
#[derive(Default)]
pub struct Trees {
    /// The spans in a tree hold the id of its file, so it serves under that id alone.
    kept: HashMap<(PathBuf, FileId), Kept>,
}

struct Kept {
    text: String,
    /// `None` while it is lent out.
    tree: Option<ast::File>,
    idle_loads: usize,
}

impl Trees {
    pub(super) fn parse(
        &mut self,
        sources: &Sources,
        id: FileId,
        found: &mut Vec<Diagnostic>,
    ) -> Option<ast::File> {
        let (key, text) = ((sources.path(id).to_owned(), id), sources.file_text(id));
        let kept = self.kept.remove(&key).filter(|kept| kept.text == text);
        let remarks = found.len();
        let tree = kept.and_then(|kept| kept.tree).or_else(|| syntax::parse(id, text, found));
        // The loader edits the trees of macros.
        if found.len() == remarks && !is_rust(&key.0) {
            self.kept.insert(key, Kept { text: text.to_owned(), tree: None, idle_loads: 0 });
        }
        tree
    }

    /// Takes back what the last load was given.
    pub(super) fn take_back(&mut self, sources: &Sources, files: Vec<(ast::File, bool)>) {
        for (file, _) in files {
            if let Some(kept) = self.kept.get_mut(&(sources.path(file.id).to_owned(), file.id)) {
                kept.tree = Some(file);
            }
        }
        self.kept.retain(|_, kept| {
            kept.idle_loads += 1;
            kept.idle_loads <= MAX_IDLE_LOADS
        });
    }
}
