//! The rule that tells Make or Ninja when to generate again.

use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

/// Fails if `path` holds anything but a rule for Rust files, so that a slip cannot destroy a source.
pub(crate) fn refuse_foreign(path: &Path) -> io::Result<()> {
    let is_rule = |text: String| {
        let first_line = text.lines().next();
        first_line.is_none_or(|line| line.ends_with(".rs:") || line.ends_with(".rs: \\"))
    };
    if !path.exists() || (path.is_file() && fs::read_to_string(path).is_ok_and(is_rule)) {
        return Ok(());
    }
    let message = format!("`{}` is in the way: odsl did not write it", path.display());
    Err(io::Error::new(io::ErrorKind::AlreadyExists, message))
}

pub(crate) fn write(path: &Path, targets: &[PathBuf], dependencies: &[PathBuf]) -> io::Result<()> {
    let targets: Vec<_> = targets.iter().map(|target| escape(target)).collect();
    let mut rule = targets.join(" ") + ":";
    for dependency in dependencies {
        rule += " \\\n  ";
        rule += &escape(dependency);
    }
    rule += "\n";
    if fs::read_to_string(path).is_ok_and(|old| old == rule) {
        return Ok(());
    }
    replace(path, &rule).map_err(|error| {
        io::Error::new(error.kind(), format!("cannot write `{}`: {error}", path.display()))
    })
}

fn escape(path: &Path) -> String {
    let text = path.to_string_lossy().replace(' ', "\\ ").replace('#', "\\#").replace('$', "$$");
    // On Windows a colon can only be that of a drive, which Make and Ninja know as such.
    if cfg!(windows) { text } else { text.replace(':', "\\:") }
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.persist(&path)?;
    Ok(())
}
