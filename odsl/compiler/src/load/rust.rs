//! Definitions that are written in Rust, and the files that they name.

use std::path::{Path, PathBuf};

use super::{Loader, Reason, disk};
use crate::diagnostic::{Diagnostic, Severity};
use crate::rust::{self, Import, Target, Unit};
use crate::source::{FileId, Span};
use crate::syntax::ast::{Ident, Item, ItemKind};

/// A parsed unit whose imports are still to be loaded.
pub(super) struct PendingUnit {
    /// Its position among the loaded files.
    index: usize,
    imports: Vec<Import>,
    is_lone: bool,
    crate_root: PathBuf,
}

impl Loader<'_> {
    /// Loads the `#[op]`s and `#[dialect]`s in the Rust source `id`.
    pub(super) fn load_rust(&mut self, id: FileId) {
        let path = self.loaded.sources.path(id).to_owned();
        let units = rust::file::units(id, self.loaded.sources.file_text(id), self.diagnostics);
        let is_blamed = |it: &Diagnostic| it.span.file == id && it.severity == Severity::Error;
        if self.diagnostics.iter().any(is_blamed) {
            self.has_unknown_header = true;
        } else if units.is_empty() {
            let message = format!("`{}` holds no `#[op]` or `#[dialect]`", path.display());
            let span = self.whole_file(&path);
            self.diagnostics.push(Diagnostic::error("no-input", span, message));
        }
        for (unit, pieces) in units {
            let id = self.loaded.sources.add_translation(&path, unit.text.clone(), pieces);
            self.parse_unit(id, &unit, disk::crate_root(&path));
        }
    }

    pub(super) fn parse_unit(&mut self, id: FileId, unit: &Unit, crate_root: PathBuf) {
        let index = self.loaded.files.len();
        self.parse(id, Reason::Given);
        if self.loaded.files.len() > index {
            let imports = unit.imports.clone();
            self.units.push(PendingUnit { index, imports, is_lone: unit.is_lone, crate_root });
        }
    }

    /// Runs once all given files are loaded, so that a file that is also given counts as such.
    pub(super) fn load_what_units_name(&mut self) {
        let units = std::mem::take(&mut self.units);
        for unit in &units {
            unit.imports.iter().for_each(|import| self.load_named(unit, import));
        }
        let is_lone = |index| units.iter().any(|unit| unit.index == index && unit.is_lone);
        for unit in units.iter().filter(|unit| unit.is_lone) {
            let other = self.others_in_module(unit.index).find(|&index| !is_lone(index));
            if let Some(other) = other {
                self.loaded.files[unit.index].0.header.kind =
                    self.loaded.files[other].0.header.kind;
            }
        }
    }

    fn load_named(&mut self, unit: &PendingUnit, import: &Import) {
        let (file, _) = &self.loaded.files[unit.index];
        let (start, end) = (import.bytes.start as u32, import.bytes.end as u32);
        let (span, own_name) = (Span { file: file.id, start, end }, file.header.name.text.clone());
        let modules = match &import.target {
            Target::Module(name) => {
                // The usual search would take the unit itself for the dialect that it extends.
                let is_loaded =
                    self.others_in_module(unit.index).any(|it| !self.loaded.files[it].1);
                if *name == own_name && !is_loaded && !self.load_module(name, Some(span)) {
                    self.report_missing(&Ident { text: name.clone(), span });
                }
                vec![name.clone()]
            }
            Target::Path(path) => {
                let path = unit.crate_root.join(path);
                self.load_path(&path, Reason::Named(span));
                let modules = self.modules_under(&path);
                let import = |name: &String| Item {
                    docs: Vec::new(),
                    stance: None,
                    kind: ItemKind::Import(Ident { text: name.clone(), span }),
                    span,
                };
                self.loaded.files[unit.index].0.items.extend(modules.iter().map(import));
                modules
            }
        };
        if let Some(rust_path) = &import.rust_path {
            self.loaded.externs.extend(modules.into_iter().map(|name| (name, rust_path.clone())));
        }
    }

    /// The positions of the other files that have the header name of the one at `index`.
    fn others_in_module(&self, index: usize) -> impl Iterator<Item = usize> {
        let name = |index: usize| &self.loaded.files[index].0.header.name.text;
        (0..self.loaded.files.len()).filter(move |&it| it != index && name(it) == name(index))
    }

    fn modules_under(&self, path: &Path) -> Vec<String> {
        let root = disk::identity(path);
        let is_under = |id| disk::identity(self.loaded.sources.path(id)).starts_with(&root);
        let files = self.loaded.files.iter().filter(|(file, _)| is_under(file.id));
        let mut names: Vec<_> = files.map(|(file, _)| file.header.name.text.clone()).collect();
        names.sort();
        names.dedup();
        names
    }
}
