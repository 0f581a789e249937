//! What the tests of several crates share.

use std::env;
use std::ffi::OsStr;
use std::path::Path;

/// Whether something that a test needs is installed: a program on the `PATH`, or a file by its
/// absolute path. If not, this says that the test is skipped.
///
/// # Panics
/// If it is missing and `CI` is `true`.
pub fn has(tool: impl AsRef<OsStr>) -> bool {
    let (tool, folders) = (Path::new(&tool), env::var_os("PATH").unwrap_or_default());
    let program = format!("{}{}", tool.display(), env::consts::EXE_SUFFIX);
    let is_there = (tool.is_absolute() && tool.exists())
        || env::split_paths(&folders).any(|folder| folder.join(&program).is_file());
    if !is_there {
        assert!(!env::var("CI").is_ok_and(|it| it == "true"), "CI needs {}", tool.display());
        eprintln!("skipped: {} is not installed", tool.display());
    }
    is_there
}
