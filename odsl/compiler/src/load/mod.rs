//! Finds, reads and parses the given files and all that they import. Later stages touch no file.

pub(crate) mod disk;
mod examples;
mod rust;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::diagnostic::{Diagnostic, closest};
use crate::rust::Unit;
use crate::source::{EMBEDDED_FOLDER, FileId, Sources, Span};
use crate::syntax::{self, ast};

/// The library that every file sees without importing it.
pub(crate) const PRELUDE: &str = "prelude";

/// Something to compile.
#[derive(Clone, Debug)]
pub(crate) enum Input {
    /// A file, or a folder with `.odsl` files at any depth.
    Path(PathBuf),
    /// Text that stands in for the file at `path`, which need not exist.
    Text { path: PathBuf, text: String },
    /// What a macro was put on.
    Unit { unit: Unit, crate_root: PathBuf },
}

#[derive(Debug, Default)]
pub(crate) struct Loaded {
    pub(crate) sources: Sources,
    /// Each file, and whether it was given and not merely imported.
    pub(crate) files: Vec<(ast::File, bool)>,
    /// The files and folders on disk whose contents decided the result.
    pub(crate) dependencies: Vec<PathBuf>,
    /// The modules whose Rust an `#[import]` places, each with that path.
    pub(crate) externs: Vec<(String, String)>,
}

/// `with_examples` adds the dialects that the examples in the given files use.
pub(crate) fn load(
    inputs: &[Input],
    include_dirs: &[PathBuf],
    with_examples: bool,
    diagnostics: &mut Vec<Diagnostic>,
) -> Loaded {
    let parse =
        &mut |sources: &Sources, id, found: &mut _| syntax::parse(id, sources.file_text(id), found);
    load_with(inputs, include_dirs, &|_| with_examples, parse, diagnostics)
}

/// Gives the tree of one of the sources, as [`syntax::parse`] would.
type Parse<'a> = dyn FnMut(&Sources, FileId, &mut Vec<Diagnostic>) -> Option<ast::File> + 'a;

/// Like [`load`], for a caller that wants the examples of some files only, or has trees at hand.
pub(crate) fn load_with<'a>(
    inputs: &'a [Input],
    include_dirs: &'a [PathBuf],
    with_examples: &dyn Fn(&Path) -> bool,
    parse: &'a mut Parse<'a>,
    diagnostics: &'a mut Vec<Diagnostic>,
) -> Loaded {
    // Of two texts for one file, the first counts.
    let in_memory = inputs.iter().rev().filter_map(|input| match input {
        Input::Text { path, text } => Some((disk::identity(path), text.as_str())),
        _ => None,
    });
    let mut loader = Loader {
        in_memory: in_memory.collect(),
        parse,
        include_dirs,
        loaded: Loaded::default(),
        visited: HashSet::new(),
        units: Vec::new(),
        has_unknown_header: false,
        diagnostics,
    };
    for input in inputs {
        match input {
            Input::Path(path) | Input::Text { path, .. } => loader.load_path(path, Reason::Given),
            Input::Unit { unit, crate_root } => {
                let id = loader.loaded.sources.add("<macro>", &*unit.text);
                loader.parse_unit(id, unit, crate_root.clone());
            }
        }
    }
    loader.load_what_units_name();
    loader.load_imports(with_examples);
    loader.loaded
}

/// Why a file is loaded.
#[derive(Clone, Copy)]
enum Reason<'a> {
    Given,
    /// The name of a module, and the import that asks for it unless the prelude or an example does.
    Import(&'a str, Option<Span>),
    /// By its path, in the `#[import]` at this place.
    Named(Span),
}

struct Loader<'a> {
    /// The texts that stand in for files, by canonical path.
    in_memory: HashMap<PathBuf, &'a str>,
    parse: &'a mut Parse<'a>,
    include_dirs: &'a [PathBuf],
    loaded: Loaded,
    /// Canonical paths of files and folders.
    visited: HashSet<PathBuf>,
    units: Vec<rust::PendingUnit>,
    /// A given file could not be read as far as its header, so it may be what an import means.
    has_unknown_header: bool,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl Loader<'_> {
    fn load_imports(&mut self, with_examples: &dyn Fn(&Path) -> bool) {
        let mut known: HashSet<_> =
            self.loaded.files.iter().map(|(file, _)| file.header.name.text.clone()).collect();
        for folder in self.include_dirs {
            match fs::read_dir(folder) {
                Ok(_) => self.depend_on_folder(folder.clone()),
                Err(error) => self.report_unreadable(folder, &error, Reason::Given),
            }
        }
        if known.insert(PRELUDE.to_owned()) {
            self.load_module(PRELUDE, None);
        }

        self.follow_imports(0, &mut known);
        let Loaded { sources, files, .. } = &self.loaded;
        let given = files
            .iter()
            .filter(|(file, is_given)| *is_given && with_examples(sources.path(file.id)));
        let used = given.flat_map(|(file, _)| examples::dialects_used(sources.file_text(file.id)));
        let used: Vec<_> = used.map(str::to_owned).filter(|it| known.insert(it.clone())).collect();
        let first_new = files.len();
        used.iter().for_each(|name| _ = self.load_module(name, None));
        self.follow_imports(first_new, &mut known);
    }

    /// Loads what the files from `next` on import. Their list grows while it is walked.
    fn follow_imports(&mut self, mut next: usize, known: &mut HashSet<String>) {
        while let Some((file, _)) = self.loaded.files.get(next) {
            let imports = file.items.iter().filter_map(|item| match &item.kind {
                ast::ItemKind::Import(name) if known.insert(name.text.clone()) => {
                    Some(name.clone())
                }
                _ => None,
            });
            for name in imports.collect::<Vec<_>>() {
                if !self.load_module(&name.text, Some(name.span)) && !self.has_unknown_header {
                    self.report_missing(&name);
                }
            }
            next += 1;
        }
    }

    /// Loads `name.odsl` and `name/` from the first place that has either. Says if one did.
    fn load_module(&mut self, name: &str, import: Option<Span>) -> bool {
        let reason = Reason::Import(name, import);
        let mut places = self.include_dirs.iter().map(|folder| disk::module_paths(folder, name));
        if let Some(paths) = places.find(|paths| !paths.is_empty()) {
            paths.iter().for_each(|path| self.load_path(path, reason));
            return true;
        }
        let mut is_embedded = false;
        for &(path, text) in odsl_defs::FILES.iter().filter(|(path, _)| module_of(path) == name) {
            let id = self.loaded.sources.add(format!("{EMBEDDED_FOLDER}/{path}"), text);
            self.parse(id, reason);
            is_embedded = true;
        }
        is_embedded
    }

    fn load_path(&mut self, path: &Path, reason: Reason<'_>) {
        if !path.is_dir() {
            return self.load_file(path, reason);
        }
        match disk::search(path) {
            Ok(found) if found.files.is_empty() => {
                let span = self.whole_file(path);
                let message = format!("`{}` holds no `.odsl` file", path.display());
                self.diagnostics.push(Diagnostic::error("no-input", span, message));
            }
            Ok(disk::Found { files, folders }) => {
                folders.into_iter().for_each(|folder| self.depend_on_folder(folder));
                files.iter().for_each(|file| self.load_file(file, reason));
            }
            Err((path, error)) => self.report_unreadable(&path, &error, reason),
        }
    }

    fn depend_on_folder(&mut self, folder: PathBuf) {
        if self.visited.insert(disk::identity(&folder)) {
            self.loaded.dependencies.push(folder);
        }
    }

    fn load_file(&mut self, path: &Path, reason: Reason<'_>) {
        let identity = disk::identity(path);
        let in_memory = self.in_memory.get(&identity).copied();
        if !self.visited.insert(identity) {
            return;
        }
        let bytes = match in_memory {
            Some(text) => text.into(),
            None => match disk::read(path) {
                Ok(bytes) => {
                    self.loaded.dependencies.push(path.to_owned());
                    bytes
                }
                Err(error) => return self.report_unreadable(path, &error, reason),
            },
        };
        match disk::decode(path, bytes, &mut self.loaded.sources) {
            Ok(id) if is_rust(path) => self.load_rust(id),
            Ok(id) => self.parse(id, reason),
            Err(problem) => self.report_lost_file(*problem, reason),
        }
    }

    fn parse(&mut self, id: FileId, reason: Reason<'_>) {
        let is_given = matches!(reason, Reason::Given);
        let Some(file) = (self.parse)(&self.loaded.sources, id, self.diagnostics) else {
            self.has_unknown_header |= is_given;
            return;
        };
        match reason {
            Reason::Import(name, import) if name != file.header.name.text => {
                self.diagnostics.push(wrong_header(&file.header.name, name, import));
            }
            _ => self.loaded.files.push((file, is_given)),
        }
    }

    fn report_missing(&mut self, name: &ast::Ident) {
        let module = &name.text;
        let importer = self.loaded.sources.path(name.span.file);
        let folder = importer.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        let given = self.loaded.files.iter().map(|(file, _)| file.header.name.text.as_str());
        let embedded = odsl_defs::FILES.iter().map(|(path, _)| module_of(path));

        let message = format!("cannot find `{module}`");
        let problem = Diagnostic::error("unknown-import", name.span, message).note(format!(
            "no given file declares it, and no include folder holds `{module}.odsl` or `{module}/`"
        ));
        self.diagnostics.push(if !disk::module_paths(folder, module).is_empty() {
            problem.help(format!("it is beside this file: add `-I {}`", folder.display()))
        } else if let Some(other) = closest(module, given.chain(embedded)) {
            problem.help(format!("did you mean `{other}`?"))
        } else {
            problem
        });
    }

    fn report_unreadable(&mut self, path: &Path, error: &io::Error, reason: Reason<'_>) {
        let cause = match error.kind() {
            io::ErrorKind::NotFound => "it does not exist".to_owned(),
            _ => error.to_string(),
        };
        let message = format!("cannot read `{}`: {cause}", path.display());
        let problem = Diagnostic::error("unreadable", self.whole_file(path), message);
        self.report_lost_file(problem, reason);
    }

    fn report_lost_file(&mut self, problem: Diagnostic, reason: Reason<'_>) {
        self.has_unknown_header |= matches!(reason, Reason::Given);
        self.diagnostics.push(match reason {
            Reason::Import(_, Some(import)) | Reason::Named(import) => {
                problem.label(import, "imported here")
            }
            _ => problem,
        });
    }

    /// A place for a message about a path that has no text to show.
    fn whole_file(&mut self, path: &Path) -> Span {
        Span { file: self.loaded.sources.add(path, ""), start: 0, end: 0 }
    }
}

/// The module that an embedded file belongs to.
pub(crate) fn module_of(path: &str) -> &str {
    path.split(['/', '.']).next().unwrap_or(path)
}

fn wrong_header(declared: &ast::Ident, imported: &str, import: Option<Span>) -> Diagnostic {
    let message =
        format!("this file is imported as `{imported}`, but declares `{}`", declared.text);
    let problem = Diagnostic::error("wrong-header", declared.span, message)
        .help("give the file, or its folder, the name in its header");
    match import {
        Some(import) => problem.label(import, "imported here"),
        None => problem,
    }
}

/// Whether the file at `path` is read as Rust.
pub(crate) fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "rs")
}

/// Whether a module of this name comes with odsl.
pub(crate) fn is_shipped(module: &str) -> bool {
    odsl_defs::FILES.iter().any(|(path, _)| module_of(path) == module)
}
