//! Where the IR is written. A file is replaced in one step, and only on success.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::Failure;

/// More links than this in a row are a cycle, which opening the file reports.
const MAX_LINKS: usize = 40;

pub(crate) enum Output {
    /// It is not locked, since a pass on another thread may print.
    Stdout(BufWriter<Stdout>),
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
            return Ok(Self::stdout());
        }
        Self::create_file(path)
            .map_err(|error| Failure::File(format!("cannot write '{}': {error}", path.display())))
    }

    fn stdout() -> Self {
        Self::Stdout(BufWriter::new(io::stdout()))
    }

    fn create_file(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        // Through symbolic links, the file that they lead to is the one to replace or to make.
        let mut target = std::path::absolute(path)?;
        for _ in 0..MAX_LINKS {
            match open_descriptor(&target) {
                Some(number) if number == "1" => return Ok(Self::stdout()),
                // Whoever opened the file may have written to it, and may go on.
                Some(_) => return File::options().append(true).open(target).map(Self::Stream),
                None => {}
            }
            let Ok(next) = fs::read_link(&target) else { break };
            target = target.with_file_name(next);
        }
        if target.is_symlink() || existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return File::create(path).map(Self::Stream);
        }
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

    pub(crate) fn is_terminal(&self) -> bool {
        matches!(self, Self::Stdout(stdout) if stdout.get_ref().is_terminal())
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(stdout) => stdout,
            Self::Stream(file) => file,
            Self::Replacement { file, .. } => file,
        }
    }
}

/// The number in a path such as `/dev/fd/1`, which `/dev/stdout` leads to.
fn open_descriptor(path: &Path) -> Option<&OsStr> {
    let is_descriptors = path.parent()?.canonicalize().ok()? == fs::canonicalize("/dev/fd").ok()?;
    path.file_name().filter(|_| is_descriptors)
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
