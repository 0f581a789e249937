//! What the editor has open, and how it names files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gen_lsp_types::{Location, Range, Uri};
use lsp_server::ErrorCode;
use odsl_build::__analysis::{self as analysis, Analysis, EMBEDDED_FOLDER};

use super::lines::{Encoding, Lines, with_plain_line_ends};
use super::uri::{self, identity};
use super::{Answer, error, shipped};

/// Files and folders are known by their [`identity`].
pub(super) struct Workspace {
    pub(super) encoding: Encoding,
    pub(super) include_dirs: Vec<PathBuf>,
    /// Each folder that the editor has open, and the path that it knows it by.
    pub(super) roots: BTreeMap<PathBuf, PathBuf>,
    pub(super) buffers: BTreeMap<PathBuf, Buffer>,
}

/// An open file, which overrides the disk.
pub(super) struct Buffer {
    pub(super) uri: Uri,
    pub(super) version: i32,
    /// With plain line ends.
    pub(super) text: String,
    pub(super) uses_crlf: bool,
    /// The editor says so, whatever the file is called.
    pub(super) is_rust: bool,
}

impl Buffer {
    /// Without a range, all is replaced.
    pub(super) fn edit(&mut self, range: Option<Range>, new: &str, encoding: Encoding) {
        let lines = Lines::new(&self.text, encoding);
        let (start, end) = match range {
            Some(range) => (lines.offset(range.start), lines.offset(range.end)),
            None => (0, self.text.len()),
        };
        if range.is_none() {
            self.uses_crlf = new.contains("\r\n");
        }
        self.text.replace_range(start..end.max(start), &with_plain_line_ends(new));
    }
}

impl Workspace {
    pub(super) fn add_root(&mut self, uri: &str) {
        self.roots.extend(uri::to_path(uri).map(|path| (identity(&path), path)));
    }

    /// What has no file, such as `untitled:1`, gets a relative path and so has no neighbours.
    pub(super) fn path(&self, uri: &Uri) -> PathBuf {
        // A link may have changed since the file was opened.
        match self.buffers.iter().find(|(_, buffer)| buffer.uri == *uri) {
            Some((path, _)) => path.clone(),
            None => match uri::to_path(&uri.0) {
                Some(path) => identity(&path),
                None => format!("<{}>", uri.0).into(),
            },
        }
    }

    pub(super) fn is_rust(&self, path: &Path) -> bool {
        analysis::is_rust(path) || self.buffers.get(path).is_some_and(|buffer| buffer.is_rust)
    }

    /// As the editor would spell it, so that it does not open a file twice.
    pub(super) fn uri(&self, path: &Path) -> Uri {
        if let Some(buffer) = self.buffers.get(path) {
            return buffer.uri.clone();
        }
        let mut roots = self.roots.iter().rev();
        let spelt = roots.find_map(|(root, spelt)| Some(spelt.join(path.strip_prefix(root).ok()?)));
        uri::from_path(spelt.as_deref().unwrap_or(path))
    }

    /// `text` is what the compiler has of the file.
    pub(super) fn lines<'a>(&'a self, path: &Path, text: Option<&'a str>) -> Lines<'a> {
        let open = self.buffers.get(path).map(|buffer| buffer.text.as_str());
        Lines::new(open.or(text).unwrap_or_default(), self.encoding).after_mark()
    }

    pub(super) fn locations(
        &self,
        analysis: &Analysis,
        places: &[analysis::Location],
    ) -> Answer<Vec<Location>> {
        let mut locations = Vec::new();
        for in_file in places.chunk_by(|a, b| a.path == b.path) {
            let path = in_file[0].path;
            let uri = match path.strip_prefix(EMBEDDED_FOLDER) {
                Ok(name) => self.uri(&shipped::copy_of(name).map_err(|cause| {
                    let message = format!("cannot write a copy of `{}`: {cause}", name.display());
                    error(ErrorCode::RequestFailed, message)
                })?),
                Err(_) => self.uri(path),
            };
            let lines = self.lines(path, analysis.text(path));
            let ranges = in_file.iter().map(|place| lines.range(place.bytes.clone()));
            locations.extend(ranges.map(|range| Location { uri: uri.clone(), range }));
        }
        Ok(locations)
    }
}
