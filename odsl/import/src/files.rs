//! Writes imported files, which are the user's from then on.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use crate::{Error, Imported};

impl Imported {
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
