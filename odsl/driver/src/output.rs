//! Where the IR is written. A file is replaced in one step, and only on success.

use std::fs::{self, File};
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::report::Failure;

pub(crate) enum Output {
    Stdout(BufWriter<StdoutLock<'static>>),
    /// A device or a pipe, which a rename would destroy.
    Stream(File),
    Replacement {
        file: NamedTempFile,
        target: PathBuf,
    },
}

impl Output {
    pub(crate) fn create(path: &Path) -> Result<Self, Failure> {
        if path == "-" {
            return Ok(Self::Stdout(BufWriter::new(io::stdout().lock())));
        }
        Self::create_file(path)
            .map_err(|error| Failure::File(format!("cannot write '{}': {error}", path.display())))
    }

    fn create_file(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return File::create(path).map(Self::Stream);
        }
        // Through a symbolic link, the file that it names is the one to replace.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        // `File::create_new` gives the usual permissions, where `tempfile` would give private ones.
        let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Some(metadata) = existing {
            file.as_file().set_permissions(metadata.permissions())?;
        }
        Ok(Self::Replacement { file, target })
    }

    /// Puts what was written in place. Dropping an output instead leaves the old file as it was.
    pub(crate) fn commit(self) -> io::Result<()> {
        if let Self::Replacement { file, target } = self {
            file.persist(target)?;
        }
        Ok(())
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(stdout) => stdout,
            Self::Stream(file) => file,
            Self::Replacement { file, .. } => file,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
