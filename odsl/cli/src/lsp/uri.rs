//! Between `file:` URIs and paths.

use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// `None` if `uri` is no local file.
pub(super) fn to_path(uri: &str) -> Option<PathBuf> {
    let rest = uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?.1;
    let rest = rest.strip_prefix("//localhost").or(rest.strip_prefix("//")).unwrap_or(rest);
    let path = percent_decode_str(rest).decode_utf8().ok()?;
    // On Windows the drive follows a slash.
    let path = Path::new(if cfg!(windows) { path.strip_prefix('/')? } else { &path });
    path.is_absolute().then(|| path.to_owned())
}

pub(super) fn from_path(path: &Path) -> Uri {
    let mut text = path.to_string_lossy().into_owned();
    if cfg!(windows) {
        text = format!("/{}", text.trim_start_matches(r"\\?\").replace('\\', "/"));
    }
    Uri(format!("file://{}", percent_encode(text.as_bytes(), ESCAPED)))
}

/// The same for all paths that lead to one file, even one that is yet to be saved.
pub(super) fn identity(path: &Path) -> PathBuf {
    let real =
        |folder: &Path| Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?));
    let found = path.canonicalize().ok().or_else(|| path.ancestors().find_map(real));
    found.unwrap_or_else(|| path.to_owned())
}
