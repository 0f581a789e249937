//! Which files are checked together, worked out from where they lie and what their headers say.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use odsl_build::__analysis::{PRELUDE, Preamble, Project, is_rust};

use super::lines::{BYTE_ORDER_MARK, with_plain_line_ends};
use super::uri::identity;
use super::workspace::Workspace;

/// One look at the disk and the open files. It reads nothing twice.
pub(super) struct Survey<'a> {
    workspace: &'a Workspace,
    files: HashMap<PathBuf, Rc<File>>,
    folders: HashMap<PathBuf, Rc<Listing>>,
}

struct File {
    /// `None` if it cannot be read as UTF-8.
    text: Option<String>,
    preamble: Preamble,
    /// It is Rust, and has no macros that can be read.
    is_foreign: bool,
}

/// Where to look for the uses of a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Users {
    All,
    NoRust,
}

/// The `.odsl` files, the Rust files and the folders directly in a folder.
#[derive(Default)]
struct Listing {
    files: BTreeSet<PathBuf>,
    rust_files: BTreeSet<PathBuf>,
    folders: BTreeSet<PathBuf>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(workspace: &'a Workspace) -> Self {
        Survey { workspace, files: HashMap::new(), folders: HashMap::new() }
    }

    /// The files of the module that `path` belongs to, and of all that they import from the disk.
    /// There are none for Rust that is no concern of ours.
    pub(super) fn project(&mut self, path: &Path) -> Project {
        let file = self.file(path);
        if file.is_foreign {
            return Project::default();
        }
        // A macro sees the files that it names, and not its neighbours.
        let places = if is_rust(path) { Vec::new() } else { self.places(path) };
        let mut given = BTreeSet::from([path.to_owned()]);
        given.extend(file.preamble.module.iter().flat_map(|name| self.module(name, &places)));
        let mut pending = Vec::from_iter(given.iter().cloned());
        pending.extend(file.preamble.paths.iter().flat_map(|named| self.files_at(named)));

        let include_dirs = self.workspace.include_dirs.clone();
        let mut project = Project { include_dirs, ..Project::default() };
        let modules = pending.iter().filter_map(|path| self.file(path).preamble.module.clone());
        let mut known: HashSet<_> = modules.collect();
        while let Some(path) = pending.pop() {
            let file = self.file(&path);
            project.files.insert(path, file.text.clone());
            for name in file.preamble.imports.iter().map(String::as_str).chain([PRELUDE]) {
                if known.insert(name.to_owned()) {
                    pending.extend(self.imported(name, &places));
                }
            }
        }
        Project { given, ..project }
    }

    /// The projects around `path` and in the editor's folders whose own files hold `word`.
    pub(super) fn projects_with(&mut self, word: &str, path: &Path, users: Users) -> Vec<Project> {
        let mut paths: BTreeSet<_> = self.workspace.buffers.keys().cloned().collect();
        for root in self.workspace.roots.keys() {
            for listing in self.listings_under(root) {
                paths.extend(listing.files.iter().cloned());
                paths.extend(listing.rust_files.iter().map(|it| identity(it)));
            }
        }
        for place in self.places(path) {
            let listing = self.listing(&place);
            paths.extend(listing.files.iter().cloned());
            for folder in &listing.folders {
                paths.extend(self.listing(folder).files.iter().cloned());
            }
        }
        paths.retain(|path| users == Users::All || !self.workspace.is_rust(path));
        let mut projects: Vec<Project> = Vec::new();
        for path in paths {
            let file = self.file(&path);
            let holds = !file.is_foreign && file.text.as_ref().is_some_and(|it| it.contains(word));
            if holds && !projects.iter().any(|project| project.given.contains(&path)) {
                projects.push(self.project(&path));
            }
        }
        projects
    }

    /// The modules on the disk that `path` could import.
    pub(super) fn importable(&mut self, path: &Path) -> Vec<String> {
        let mut names = Vec::new();
        for place in self.places(path).iter().chain(&self.workspace.include_dirs) {
            let listing = self.listing(place);
            names.extend(
                listing.files.iter().filter_map(|it| self.file(it).preamble.module.clone()),
            );
            let folders = listing.folders.iter().filter(|it| !self.listing(it).files.is_empty());
            names.extend(folders.filter_map(|it| Some(it.file_name()?.to_str()?.to_owned())));
        }
        names
    }

    /// The folders where the modules near `path` lie: its own, and the one that holds a folder
    /// named after its module.
    fn places(&mut self, path: &Path) -> Vec<PathBuf> {
        let Some(folder) = path.parent().filter(|_| path.is_absolute()) else { return Vec::new() };
        let module = self.file(path).preamble.module.clone().unwrap_or_default();
        // A crate is often named after its dialect too.
        let is_top =
            |folder: &Path| ["Cargo.toml", ".git"].iter().any(|it| folder.join(it).exists());
        let mut inner = folder.ancestors().take_while(|folder| !is_top(folder));
        let own = inner.find(|folder| folder.file_name().is_some_and(|name| *name == *module));
        [folder].into_iter().chain(own.and_then(Path::parent)).map(Path::to_owned).collect()
    }

    fn imported(&mut self, name: &str, places: &[PathBuf]) -> BTreeSet<PathBuf> {
        let mut found = self.module(name, places);
        let mut include_dirs = self.workspace.include_dirs.iter();
        while found.is_empty()
            && let Some(folder) = include_dirs.next()
        {
            found = self.named_after(name, folder);
            found.retain(|path| {
                self.file(path).preamble.module.as_ref().is_none_or(|it| it == name)
            });
        }
        found
    }

    /// The files whose header says `name`. One whose header is broken goes by its path.
    fn module(&mut self, name: &str, places: &[PathBuf]) -> BTreeSet<PathBuf> {
        let mut found = BTreeSet::new();
        for place in places {
            let named = self.named_after(name, place);
            for path in self.listing(place).files.union(&named) {
                let module = &self.file(path).preamble.module;
                if module.as_ref().map_or(named.contains(path), |it| it == name) {
                    found.insert(path.clone());
                }
            }
        }
        found
    }

    /// `name.odsl`, and all under `name/`.
    fn named_after(&mut self, name: &str, folder: &Path) -> BTreeSet<PathBuf> {
        let file = identity(&folder.join(format!("{name}.odsl")));
        let mut found = self.files_under(&folder.join(name));
        found.extend(self.listing(folder).files.get(&file).cloned());
        found
    }

    /// The file at `path`, or all under it.
    fn files_at(&mut self, path: &Path) -> BTreeSet<PathBuf> {
        let file = identity(path);
        match file.is_file() || self.workspace.buffers.contains_key(&file) {
            true => BTreeSet::from([file]),
            false => self.files_under(path),
        }
    }

    fn files_under(&mut self, root: &Path) -> BTreeSet<PathBuf> {
        self.listings_under(root).iter().flat_map(|listing| listing.files.iter().cloned()).collect()
    }

    fn listings_under(&mut self, root: &Path) -> Vec<Rc<Listing>> {
        let (mut found, mut pending) = (Vec::new(), vec![identity(root)]);
        // Links may form a cycle.
        let mut visited = HashSet::new();
        while let Some(folder) = pending.pop() {
            let listing = self.listing(&folder);
            if visited.insert(folder) {
                pending.extend(listing.folders.iter().cloned());
                found.push(listing);
            }
        }
        found
    }

    fn listing(&mut self, folder: &Path) -> Rc<Listing> {
        let list = || {
            let mut listing = Listing::default();
            let entries = fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
            let open = self.workspace.buffers.keys().filter(|path| path.parent() == Some(folder));
            for path in entries.chain(open.cloned()).filter(|path| !is_ignored(path)) {
                if path.is_dir() {
                    listing.folders.insert(identity(&path));
                } else if path.extension().is_some_and(|it| it == "odsl") {
                    listing.files.insert(identity(&path));
                } else if is_rust(&path) {
                    listing.rust_files.insert(path);
                }
            }
            Rc::new(listing)
        };
        Rc::clone(self.folders.entry(folder.to_owned()).or_insert_with(list))
    }

    fn file(&mut self, path: &Path) -> Rc<File> {
        let read = || {
            let open = self.workspace.buffers.get(path).map(|buffer| buffer.text.clone());
            let saved = || path.is_file().then(|| fs::read_to_string(path).ok())?;
            let text = open.or_else(|| saved().map(|text| with_plain_line_ends(&text)));
            let text = text.map(|it| it.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&it).to_owned());
            let preamble = match text.as_deref() {
                Some(text) if is_rust(path) => Preamble::of_rust(path, text),
                _ if self.workspace.is_rust(path) => None,
                text => Some(text.map(Preamble::of).unwrap_or_default()),
            };
            Rc::new(File {
                is_foreign: preamble.is_none(),
                preamble: preamble.unwrap_or_default(),
                text,
            })
        };
        Rc::clone(self.files.entry(path.to_owned()).or_insert_with(read))
    }
}

/// Hidden entries, and the large folders that tools fill.
fn is_ignored(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".")
        || name == "node_modules"
        || path.join("CACHEDIR.TAG").exists()
}
