//! What an editor asks about definitions, answered in paths and byte offsets.
//!
//! `collect` lists every declaration and every mention of a name. `resolve` joins them up, from the
//! checker's own trace wherever it got to a name. `mend` makes half-typed text parse.
//!
//! The spans of a macro lie in the text that it is spelt out as. They become places in the Rust only
//! on their way out, in `location`, and `point` is the way in.

mod collect;
mod complete;
mod highlight;
mod hover;
mod index;
mod keywords;
mod mend;
mod preamble;
mod project;
mod rename;
mod resolve;
mod trees;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use odsl_defs::FILES as SHIPPED_FILES;
use odsl_ir::Context;

pub use self::complete::{Completion, Completions};
pub use self::highlight::{Class, Highlight};
pub use self::index::Kind;
use self::index::{DeclarationId, Index, contains};
pub use self::keywords::keywords;
pub use self::preamble::Preamble;
pub use self::project::Project;
pub use self::rename::Refusal;
pub use self::trees::Trees;
use crate::compile::{check_model, has_error};
use crate::load::{self, Loaded};
use crate::model::Model;
use crate::report::Report;
use crate::source::{FileId, Sources, Span};
use crate::stage::Env;
use crate::trace::Trace;
use crate::{check, front};

/// The library that every file sees without importing it.
pub const PRELUDE: &str = load::PRELUDE;

/// What the paths of [`SHIPPED_FILES`] start with in a location.
pub const EMBEDDED_FOLDER: &str = crate::source::EMBEDDED_FOLDER;

/// Whether the file at `path` is read as Rust.
pub fn is_rust(path: &Path) -> bool {
    load::is_rust(path)
}

/// How many of the compiler's stages an analysis runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// The parser and the checker, which settle all names outside of examples.
    Names,
    /// All that `odslc check` does: it also lowers, and tries defaults, rules and examples.
    Whole,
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
    depth: Depth,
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
    pub fn new(project: Project, depth: Depth, trees: &mut Trees) -> Self {
        let mut found = Vec::new();
        let Loaded { sources, mut files, .. } = project.load(depth, &[], trees, &mut found);
        let (written, is_loaded) = (Arc::new(sources), !has_error(&found));
        let errors = found.iter().filter(|it| has_error(std::slice::from_ref(it)));
        let unparsed: Vec<_> = errors.map(|it| written.path(it.span.file).to_owned()).collect();

        // The checker goes on for the sake of its trace, but would complain of what was left out.
        let mut sources = Arc::clone(&written);
        if !is_loaded {
            trees.take_back(&written, files);
            let mended = project.load(depth, &unparsed, trees, &mut Vec::new());
            (sources, files) = (Arc::new(mended.sources), mended.files);
        }
        let trace = Trace { facts: Some(RefCell::default()), ..Trace::default() };
        let model = Arc::new(if is_loaded && depth == Depth::Whole {
            front::model(&sources, &files, &trace, &mut found)
        } else {
            let env = Env { sources: &sources, trace: &trace, ctx: &Context::new() };
            let (_, model, reporter) = check::check(env, &files);
            found.extend(reporter.finish().into_iter().filter(|_| is_loaded));
            model
        });
        if depth == Depth::Whole && !has_error(&found) {
            let given = files.iter().filter(|(_, is_given)| *is_given);
            check_model(&model, Some(given.map(|(file, _)| file)), &mut found);
        }

        let mut index = collect::collect(&sources, &model, files.iter().map(|(file, _)| file));
        index.resolve(&model, trace.facts.unwrap_or_default().into_inner());
        // A macro spells out names that its author never wrote.
        index.links.retain(|link| is_written(&sources, link.span));
        trees.take_back(&sources, files);
        let report = Report::new(written, found);
        Analysis { project, depth, sources, model, index, report, unparsed }
    }

    /// How far it went.
    pub fn depth(&self) -> Depth {
        self.depth
    }

    /// What was analysed.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// What `odslc check` would say, in the stages that were run.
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
        let places: BTreeSet<_> = spans.into_iter().map(|it| self.sources.original(it)).collect();
        places.into_iter().map(|span| self.location(span)).collect()
    }

    /// How to colour a `.odsl` file, which need not parse. The pieces are in order, and apart.
    pub fn highlights(&self, path: &Path) -> Vec<Highlight> {
        let file = self.text(path).zip(self.file(path));
        file.map(|(text, file)| highlight::highlights(self, file, text)).unwrap_or_default()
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
        let point = Span { file: self.file(path)?, start: offset, end: offset };
        if !is_rust(path) {
            return Some(point);
        }
        // One token can stand for several names, as `"toy.add"` does. The last is the most particular.
        let declared = self.index.declarations.iter();
        let declared =
            declared.filter(|it| !it.kind.is_local() || is_written(&self.sources, it.name_span));
        let names =
            declared.map(|it| it.name_span).chain(self.index.links.iter().map(|it| it.span));
        names.rev().find(|&name| contains(self.sources.original(name), point))
    }

    fn file(&self, path: &Path) -> Option<FileId> {
        self.sources.find(path)
    }

    fn location(&self, span: Span) -> Location<'_> {
        let span = self.sources.original(span);
        let bytes = span.start as usize..span.end as usize;
        Location { path: self.sources.path(span.file), bytes }
    }
}

/// Whether the text at `span` stands just so in the user's file.
fn is_written(sources: &Sources, span: Span) -> bool {
    let original = sources.original(span);
    original == span || sources.text(original) == sources.text(span)
}
