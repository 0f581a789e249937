//! `odslc fmt`.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Read as _, Write as _};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use tempfile::NamedTempFile;

use crate::failure::{Failure, say};

const STDIN: &str = "<stdin>";

#[derive(Args)]
pub(crate) struct Fmt {
    /// A .odsl file, a folder of them, or - to go from standard input to standard output
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Write nothing, and fail unless every file is formatted
    #[arg(long)]
    check: bool,
}

impl Fmt {
    /// A file that fails keeps no other from being formatted.
    pub(crate) fn run(&self) -> ExitCode {
        let mut status = ExitCode::SUCCESS;
        let mut fail = |Failure(message)| {
            say(&message);
            status = ExitCode::FAILURE;
        };
        let mut seen = HashSet::new();
        for path in &self.paths {
            let mut files = files(path).map_err(&mut fail).unwrap_or_default();
            files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
            for file in files {
                let outcome = if file == Path::new("-") { self.stream() } else { self.file(&file) };
                outcome.unwrap_or_else(&mut fail);
            }
        }
        status
    }

    fn stream(&self) -> Result<(), Failure> {
        let mut text = Vec::new();
        io::stdin().read_to_end(&mut text).map_err(failed("read", Path::new(STDIN)))?;
        let formatted = odsl_build::format(STDIN, &text)?;
        if self.check {
            return compare(Path::new(STDIN), &text, &formatted);
        }
        Ok(io::stdout().write_all(formatted.as_bytes())?)
    }

    fn file(&self, path: &Path) -> Result<(), Failure> {
        let text = fs::read(path).map_err(failed("read", path))?;
        let formatted = odsl_build::format(path, &text)?;
        match compare(path, &text, &formatted) {
            Err(_) if !self.check => replace(path, &formatted).map_err(failed("write", path)),
            outcome => outcome,
        }
    }
}

fn files(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    let refusal = |reason| Failure(format!("error: `{}` {reason}", path.display()));
    if path.is_dir() && path != Path::new("-") {
        let files = Some(odsl_build::files_in(path)?).filter(|files| !files.is_empty());
        files.ok_or_else(|| refusal("holds no `.odsl` file"))
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        Err(refusal("is Rust; only `.odsl` files can be formatted"))
    } else {
        Ok(vec![path.to_owned()])
    }
}

/// Fails with the first line that differs.
fn compare(path: &Path, text: &[u8], formatted: &str) -> Result<(), Failure> {
    if text == formatted.as_bytes() {
        return Ok(());
    }
    let same = text.iter().zip(formatted.bytes()).take_while(|&(&old, new)| old == new);
    let line = 1 + same.filter(|&(_, byte)| byte == b'\n').count();
    Err(Failure(format!("{}:{line}: error: not formatted; run `odslc fmt`", path.display())))
}

/// Replaces a file in one step. A link stays a link, and permissions stay as they are.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = path.canonicalize()?;
    let permissions = fs::metadata(&path)?.permissions();
    if permissions.readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let mut staged = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    staged.write_all(text.as_bytes())?;
    staged.as_file().set_permissions(permissions)?;
    staged.as_file().sync_all()?;
    staged.persist(&path)?;
    Ok(())
}

fn failed(action: &str, path: &Path) -> impl FnOnce(io::Error) -> Failure {
    move |error| Failure(format!("error: cannot {action} `{}`: {error}", path.display()))
}
