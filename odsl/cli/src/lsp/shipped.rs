//! Read-only copies of the definitions inside `odslc`, since editors open files and nothing else.

use std::hash::{DefaultHasher, Hash as _, Hasher as _};
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{fs, io};

use etcetera::BaseStrategy as _;
use odsl_build::__analysis::SHIPPED_FILES;

use super::uri::identity;

/// Named after its contents, so that two builds of `odslc` never share one.
static FOLDER: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    SHIPPED_FILES.hash(&mut hasher);
    let cache = etcetera::choose_base_strategy().ok()?.cache_dir();
    Some(identity(&cache.join(format!("odsl/defs-{:016x}", hasher.finish()))))
});

pub(super) fn is_copy(path: &Path) -> bool {
    FOLDER.as_ref().is_some_and(|folder| path.starts_with(folder))
}

/// The copy of the shipped file `name`. All of them are written, so that it finds its imports.
pub(super) fn copy_of(name: &Path) -> io::Result<PathBuf> {
    let folder = FOLDER.as_ref().ok_or_else(|| io::Error::other("there is no home folder"))?;
    for (path, text) in SHIPPED_FILES {
        let path = folder.join(path);
        if !fs::read(&path).is_ok_and(|bytes| bytes == text.as_bytes()) {
            write_read_only(&path, text)?;
        }
    }
    Ok(folder.join(name))
}

/// Another server may be reading it, so it appears whole or not at all.
fn write_read_only(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    let file = file.persist(path)?;
    let mut permissions = file.metadata()?.permissions();
    permissions.set_readonly(true);
    file.set_permissions(permissions)
}
