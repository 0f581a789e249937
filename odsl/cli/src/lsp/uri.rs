//! Between `file:` URIs and paths.

use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;
use url::Url;

/// `None` if `uri` is no local file.
pub(super) fn to_path(uri: &str) -> Option<PathBuf> {
    Url::parse(uri).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

pub(super) fn from_path(path: &Path) -> Uri {
    let url = std::path::absolute(path).ok().and_then(|path| Url::from_file_path(path).ok());
    Uri(url.map(String::from).unwrap_or_default())
}

/// The same for all paths that lead to one file, even one that is yet to be saved.
pub(super) fn identity(path: &Path) -> PathBuf {
    let real =
        |folder: &Path| Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?));
    let found = path.canonicalize().ok().or_else(|| path.ancestors().find_map(real));
    found.unwrap_or_else(|| path.to_owned())
}
