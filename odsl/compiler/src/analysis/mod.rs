//! What an editor asks about definitions, answered in paths and byte offsets.
//!
//! `collect` lists every declaration and every mention of a name. `resolve` joins them up, from the
//! checker's own trace wherever it got to a name. `mend` makes half-typed text parse.

mod collect;
mod complete;
mod hover;
mod index;
mod keywords;
mod mend;
mod preamble;
mod rename;
mod resolve;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use odsl_defs::FILES as SHIPPED_FILES;

pub use self::complete::{Completion, Completions};
pub use self::index::Kind;
use self::index::{DeclarationId, Index};
pub use self::keywords::keywords;
pub use self::preamble::Preamble;
pub use self::rename::Refusal;
use crate::compile::{check_model, has_error};
use crate::diagnostic::Diagnostic;
use crate::load::{self, Input, Loaded, load};
use crate::model::Model;
use crate::report::Report;
use crate::source::{FileId, Sources, Span};
use crate::trace::Trace;

/// The library that every file sees without importing it.
pub const PRELUDE: &str = load::PRELUDE;

/// What the paths of [`SHIPPED_FILES`] start with in a location.
pub const EMBEDDED_FOLDER: &str = crate::source::EMBEDDED_FOLDER;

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
    fn load(&self, prepare: fn(&str) -> String, found: &mut Vec<Diagnostic>) -> Loaded {
        let input = |(path, text): (&PathBuf, &Option<String>)| match text {
            Some(text) => Input::Text { path: path.clone(), text: prepare(text) },
            None => Input::Path(path.clone()),
        };
        let inputs: Vec<_> = self.files.iter().map(input).collect();
        let mut loaded = load(&inputs, &self.include_dirs, true, found);
        for (file, is_given) in &mut loaded.files {
            *is_given = self.given.contains(loaded.sources.path(file.id));
        }
        loaded
    }

    /// The text of one of the files.
    pub fn text(&self, path: &Path) -> Option<&str> {
        self.files.get(path)?.as_deref()
    }
}

/// A range of bytes in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    /// One of the project's paths, or one under [`EMBEDDED_FOLDER`].
    pub path: &'a Path,
    /// Offsets into [`Analysis::text`].
    pub bytes: Range<usize>,
}

/// An entry in the outline of a file.
#[derive(Debug)]
pub struct Symbol<'a> {
    /// As it is written.
    pub name: &'a str,
    /// What it is.
    pub kind: Kind,
    /// Where its name is.
    pub name_bytes: Range<usize>,
    /// Where all of it is.
    pub bytes: Range<usize>,
    /// What is declared inside it.
    pub children: Vec<Symbol<'a>>,
}

/// A project, checked as far as it can be, with its names resolved.
pub struct Analysis {
    project: Project,
    /// Mended, if any file had a syntax error.
    sources: Arc<Sources>,
    model: Arc<Model>,
    index: Index,
    report: Report,
    /// The files in which the loader or the parser found an error.
    unparsed: Vec<PathBuf>,
}

impl Analysis {
    /// Never fails: what is wrong is in the [`report`](Self::report).
    pub fn new(project: Project) -> Self {
        let mut found = Vec::new();
        let Loaded { sources, mut files, .. } = project.load(str::to_owned, &mut found);
        let (written, is_loaded) = (Arc::new(sources), !has_error(&found));
        let errors = found.iter().filter(|it| has_error(std::slice::from_ref(it)));
        let unparsed = errors.map(|it| written.path(it.span.file).to_owned()).collect();

        // The checker goes on for the sake of its trace, but would complain of what was left out.
        let (mut sources, mut ignored) = (Arc::clone(&written), Vec::new());
        if !is_loaded {
            let mended = project.load(mend::balanced, &mut ignored);
            (sources, files) = (Arc::new(mended.sources), mended.files);
        }
        let trace = Trace { facts: Some(RefCell::default()), ..Trace::default() };
        let sink = if is_loaded { &mut found } else { &mut ignored };
        let model = Arc::new(crate::front::model(&sources, &files, &trace, sink));
        if !has_error(&found) {
            let given = files.iter().filter(|(_, is_given)| *is_given);
            check_model(&model, Some(given.map(|(file, _)| file)), &mut found);
        }

        let mut index = collect::collect(&sources, &model, files.iter().map(|(file, _)| file));
        index.resolve(&model, trace.facts.unwrap_or_default().into_inner());
        Analysis { project, sources, model, index, report: Report::new(written, found), unparsed }
    }

    /// What was analysed.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// What `odslc check` would say.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The text of a file that was read.
    pub fn text(&self, path: &Path) -> Option<&str> {
        self.project.text(path).or_else(|| Some(self.sources.file_text(self.file(path)?)))
    }

    /// The name at `offset`, if it is or has a declaration.
    pub fn name(&self, path: &Path, offset: usize) -> Option<&str> {
        self.name_at(path, offset).map(|(span, _)| self.sources.text(span))
    }

    /// Where the name at `offset` is declared. In a class, that can be in each op that uses it.
    pub fn definitions(&self, path: &Path, offset: usize) -> Vec<Location<'_>> {
        let targets = self.name_at(path, offset).map(|(_, targets)| targets).unwrap_or_default();
        targets.iter().map(|&id| self.location(self.index[id].name_span)).collect()
    }

    /// Where the name at `offset` stands. Members that replace each other count as one.
    pub fn references(
        &self,
        path: &Path,
        offset: usize,
        with_declarations: bool,
    ) -> Vec<Location<'_>> {
        let Some((span, targets)) = self.name_at(path, offset) else { return Vec::new() };
        let family = self.index.family(targets);
        let mut spans = self.index.occurrences(&family, with_declarations);
        // One declaration in a loop stands for many ops.
        if family.iter().any(|&id| self.index[id].is_computed()) {
            let is_declared =
                |span: Span| family.iter().any(|&id| self.index[id].name_span == span);
            let name = (!is_declared(span)).then(|| self.sources.text(span));
            spans.retain(|&it| {
                is_declared(it) || name.is_none_or(|name| self.sources.text(it) == name)
            });
        }
        spans.into_iter().map(|span| self.location(span)).collect()
    }

    /// The items of a file, with their members.
    pub fn outline(&self, path: &Path) -> Vec<Symbol<'_>> {
        let file = self.file(path);
        let is_item = |&id: &DeclarationId| {
            self.index[id].container.is_none() && Some(self.index[id].span.file) == file
        };
        self.symbols(self.index.ids().filter(is_item))
    }

    fn symbols(&self, ids: impl Iterator<Item = DeclarationId>) -> Vec<Symbol<'_>> {
        let shown = ids.map(|id| &self.index[id]).filter(|it| !it.kind.is_local());
        shown
            .map(|it| Symbol {
                name: &it.name,
                kind: it.kind,
                name_bytes: self.location(it.name_span).bytes,
                bytes: self.location(it.span).bytes,
                children: self.symbols(it.children.iter().copied()),
            })
            .collect()
    }

    fn name_at(&self, path: &Path, offset: usize) -> Option<(Span, Vec<DeclarationId>)> {
        self.index.name_at(self.point(path, offset)?)
    }

    fn point(&self, path: &Path, offset: usize) -> Option<Span> {
        let offset = offset.try_into().ok()?;
        Some(Span { file: self.file(path)?, start: offset, end: offset })
    }

    fn file(&self, path: &Path) -> Option<FileId> {
        self.sources.find(path)
    }

    fn location(&self, span: Span) -> Location<'_> {
        let bytes = span.start as usize..span.end as usize;
        Location { path: self.sources.path(span.file), bytes }
    }
}
