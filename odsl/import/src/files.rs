//! The imported files, which are the user's from then on.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::{Error, Report};

/// Definitions that were translated, and not yet written.
#[derive(Clone, Debug)]
pub struct Imported {
    pub(crate) files: Vec<(PathBuf, String)>,
    pub(crate) report: Report,
}

impl Imported {
    /// The path of each file, relative to the output folder, and its text.
    pub fn files(&self) -> impl ExactSizeIterator<Item = (&Path, &str)> {
        self.files.iter().map(|(path, text)| (path.as_path(), text.as_str()))
    }

    /// What was translated, and what is left to do by hand.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Writes the files into `folder`. If one is there already with other contents, this fails and
    /// changes nothing.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let folder = folder.as_ref();
        let mut missing = Vec::new();
        for (name, text) in self.files() {
            let path = folder.join(name);
            match fs::read(&path) {
                Ok(found) if found == text.as_bytes() => {}
                Ok(_) => return Err(Error::InTheWay(path)),
                Err(error) if error.kind() == ErrorKind::NotFound => missing.push((path, text)),
                Err(error) => return Err(Error::io("read", path)(error)),
            }
        }

        // No file gets its name until all are whole.
        fs::create_dir_all(folder).map_err(Error::io("create", folder))?;
        let staging = tempfile::tempdir_in(folder).map_err(Error::io("write in", folder))?;
        let staged = |position: usize| staging.path().join(position.to_string());
        for (position, (path, text)) in missing.iter().enumerate() {
            fs::write(staged(position), text).map_err(Error::io("write", path))?;
            let parent = path.parent().unwrap_or(folder);
            fs::create_dir_all(parent).map_err(Error::io("create", parent))?;
        }
        for (position, (path, _)) in missing.iter().enumerate() {
            fs::rename(staged(position), path).map_err(Error::io("write", path))?;
        }
        Ok(())
    }
}
