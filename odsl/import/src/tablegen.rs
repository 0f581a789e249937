//! Finds and runs `llvm-tblgen`.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::Error;

/// The program that turns `.td` files into records.
#[derive(Clone, Debug)]
pub struct TableGen {
    program: PathBuf,
}

impl TableGen {
    /// The program at this path, or with this name on the `PATH`.
    pub fn at(program: impl Into<PathBuf>) -> Self {
        let (program, folders) = (program.into(), env::var_os("PATH").unwrap_or_default());
        // Its headers lie beside where it is installed.
        let mut on_path = env::split_paths(&folders).map(|folder| folder.join(&program));
        let found =
            (program.components().count() == 1).then(|| on_path.find(|path| path.is_file()));
        TableGen { program: found.flatten().unwrap_or(program) }
    }

    /// `llvm-tblgen` on the `PATH`, or else the `llvm-tblgen-<version>` of the highest version.
    /// One that was installed with MLIR's `.td` files goes before any that was not.
    pub fn find() -> Result<Self, Error> {
        let folders = env::var_os("PATH").unwrap_or_default();
        let entries = env::split_paths(&folders).flat_map(fs::read_dir).flatten().flatten();
        entries
            .filter_map(|entry| Some((preference(entry.file_name().to_str()?)?, entry.path())))
            .filter(|(_, path)| path.is_file())
            .map(|(preference, path)| (preference, Self::at(path)))
            .min_by_key(|(preference, it)| Reverse((it.installed_headers().is_some(), *preference)))
            .map(|(_, tablegen)| tablegen)
            .ok_or(Error::NoTableGen)
    }

    /// The records of `file`, as JSON. Includes are looked for in `include_dirs`, then beside
    /// `file`, then among the headers that were installed with the program.
    pub fn dump(&self, file: &Path, include_dirs: &[PathBuf]) -> Result<String, Error> {
        fs::metadata(file).map_err(Error::io("read", file))?;
        let beside = file.parent().filter(|folder| folder.is_dir()).map(Path::to_owned);
        let mut command = Command::new(&self.program);
        for folder in include_dirs.iter().chain(&beside).chain(&self.installed_headers()) {
            command.arg("-I").arg(folder);
        }
        command.args(["--dump-json", "--"]).arg(file).stdin(Stdio::null());
        let output = command.output().map_err(Error::io("run", &self.program))?;
        if !output.status.success() {
            let said = String::from_utf8_lossy(&output.stderr);
            return Err(Error::TableGen(format!("{said}({})", output.status)));
        }
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    fn installed_headers(&self) -> Option<PathBuf> {
        let headers = self.program.canonicalize().ok()?.parent()?.parent()?.join("include");
        headers.join("mlir").is_dir().then_some(headers)
    }
}

fn preference(file_name: &str) -> Option<u32> {
    match file_name.strip_suffix(env::consts::EXE_SUFFIX)?.strip_prefix("llvm-tblgen")? {
        "" => Some(u32::MAX),
        suffix => suffix.strip_prefix('-')?.parse().ok(),
    }
}
