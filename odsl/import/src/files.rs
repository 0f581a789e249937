//! Writes the imported files. Each starts with a stamp, so that only those are ever replaced.

use std::fs;
use std::hash::Hasher;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use fnv::FnvHasher;

use crate::Error;

const STAMP: &str = "// Written by `odslc import`. Put changes in an overlay. Checksum ";

pub(crate) fn stamped(text: &str) -> String {
    format!("{STAMP}{}\n{text}", checksum(text))
}

/// White space does not count, so neither do line endings.
fn checksum(text: &str) -> String {
    let mut hasher = FnvHasher::default();
    text.split_whitespace().for_each(|word| hasher.write(word.as_bytes()));
    format!("{:016x}", hasher.finish())
}

/// Whether an import wrote this, and nobody has edited it since.
fn is_untouched(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let rest = text.trim_start_matches('\u{feff}').strip_prefix(STAMP);
    rest.and_then(|it| it.split_once('\n')).is_some_and(|(sum, text)| sum.trim() == checksum(text))
}

/// Replaces what an earlier import wrote for the same dialects, or else changes nothing.
pub(crate) fn write(files: &[(PathBuf, String)], folder: &Path) -> Result<(), Error> {
    let mut changed = Vec::new();
    for (name, text) in files {
        let path = folder.join(name);
        match fs::read(&path) {
            Ok(found) if found == text.as_bytes() => {}
            Ok(found) if !is_untouched(&found) => return Err(Error::InTheWay(path)),
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return Err(Error::io("read", path)(error));
            }
            _ => changed.push((path, text)),
        }
    }
    let stale = stale_files(files, folder)?;

    // No file gets its name until all are whole.
    fs::create_dir_all(folder).map_err(Error::io("create", folder))?;
    let staging = tempfile::tempdir_in(folder).map_err(Error::io("write in", folder))?;
    let staged = |position: usize| staging.path().join(position.to_string());
    for (position, (path, text)) in changed.iter().enumerate() {
        fs::write(staged(position), text).map_err(Error::io("write", path))?;
        let parent = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent).map_err(Error::io("create", parent))?;
    }
    for (position, (path, _)) in changed.iter().enumerate() {
        fs::rename(staged(position), path).map_err(Error::io("write", path))?;
    }
    stale.into_iter().try_for_each(|path| fs::remove_file(&path).map_err(Error::io("remove", path)))
}

/// The files that an import once wrote for these dialects, and no longer does.
fn stale_files(files: &[(PathBuf, String)], folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut dialects: Vec<_> = files.iter().filter_map(|(name, _)| name.iter().next()).collect();
    dialects.dedup();
    let mut stale = Vec::new();
    for dialect in dialects {
        let own = folder.join(dialect).with_extension("");
        let inside = fs::read_dir(&own).into_iter().flatten().flatten().map(|entry| entry.path());
        for path in inside.chain([own.with_extension("odsl")]) {
            let is_current = files.iter().any(|(name, _)| folder.join(name) == path);
            match fs::read(&path) {
                Ok(found) if !is_current && is_untouched(&found) => stale.push(path),
                Ok(found) if !is_current && found.starts_with(STAMP.as_bytes()) => {
                    return Err(Error::InTheWay(path));
                }
                _ => {}
            }
        }
    }
    Ok(stale)
}
