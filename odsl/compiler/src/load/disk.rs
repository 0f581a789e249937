//! Folders, files and their encodings.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Sources, Span};

/// The same for all paths that lead to one file.
pub(super) fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// The nearest folder above `file` that has a `Cargo.toml`, or else the file's own.
pub(crate) fn crate_root(file: &Path) -> PathBuf {
    let whole = identity(file);
    let mut folders = file.ancestors().skip(1).chain(whole.ancestors().skip(1));
    let root = folders.find(|folder| folder.join("Cargo.toml").is_file());
    root.or(file.parent()).unwrap_or(file).to_owned()
}

/// Those of `name.odsl` and `name/` that are in `folder`. A `name/` without definitions is some
/// other folder.
pub(super) fn module_paths(folder: &Path, name: &str) -> Vec<PathBuf> {
    let file = Some(folder.join(format!("{name}.odsl"))).filter(|file| file.is_file());
    let folder = Some(folder.join(name)).filter(|folder| {
        folder.is_dir() && !search(folder).is_ok_and(|found| found.files.is_empty())
    });
    file.into_iter().chain(folder).collect()
}

/// What is at any depth under a folder, in order of path.
#[derive(Default)]
pub(crate) struct Found {
    /// The `.odsl` files.
    pub(crate) files: Vec<PathBuf>,
    /// Itself included.
    pub(crate) folders: Vec<PathBuf>,
}

/// Hidden entries are left out, as editors keep locks and backups there.
pub(crate) fn search(root: &Path) -> Result<Found, (PathBuf, io::Error)> {
    let mut found = Found::default();
    // Links may form a cycle.
    let mut visited = HashSet::new();
    let mut pending = vec![root.to_owned()];
    while let Some(path) = pending.pop() {
        if !path.is_dir() {
            let is_definition = path.extension().is_some_and(|it| it == "odsl");
            found.files.extend(is_definition.then_some(path));
        } else if visited.insert(identity(&path)) {
            pending
                .extend(entries(&path).map_err(|error| (path.clone(), error))?.into_iter().rev());
            found.folders.push(path);
        }
    }
    Ok(found)
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    if fs::metadata(path)?.len() > Sources::MAX_LENGTH as u64 {
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, "it is larger than 4 GiB"));
    }
    fs::read(path)
}

/// Adds `bytes` to `sources` as UTF-8, or says why they are not.
pub(crate) fn decode(
    path: &Path,
    bytes: Vec<u8>,
    sources: &mut Sources,
) -> Result<FileId, Box<Diagnostic>> {
    let invalid = match String::from_utf8(bytes) {
        Ok(text) => return Ok(sources.add(path, text)),
        Err(invalid) => invalid,
    };
    let (bytes, position) = (invalid.as_bytes(), invalid.utf8_error().valid_up_to());
    let lossy = String::from_utf8_lossy(bytes);
    let file = sources.add(path, &*lossy);
    let start = position - (lossy.len() - sources.file_text(file).len());
    let end = start + char::REPLACEMENT_CHARACTER.len_utf8();
    let message = format!("this file is not valid UTF-8: it has the byte {:#04X}", bytes[position]);
    let span = Span { file, start: start as u32, end: end as u32 };
    Err(Box::new(Diagnostic::error("encoding", span, message).help("save the file as UTF-8")))
}
