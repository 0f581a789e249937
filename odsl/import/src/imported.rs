//! The outcome of an import.

use std::path::{Path, PathBuf};

use odsl_build::Compiler;
use serde_json::Value;

use crate::tree::Module;
use crate::{Error, Report, files};

/// Definitions that were translated, and not yet written.
#[derive(Clone, Debug)]
pub struct Imported {
    files: Vec<(PathBuf, String)>,
    modules: Vec<Module>,
    /// The JSON export of the files by themselves.
    model: Value,
    report: Report,
}

impl Imported {
    pub(crate) fn new(files: Vec<(PathBuf, String)>, modules: Vec<Module>) -> Result<Self, Error> {
        let model = export(&files, Path::new(""), &[]).map_err(Error::refused)?;
        Ok(Imported { report: Report::new(&modules, &model, &model), files, modules, model })
    }

    /// The path of each file, relative to the output folder, and its text.
    pub fn files(&self) -> impl ExactSizeIterator<Item = (&Path, &str)> {
        self.files.iter().map(|(path, text)| (path.as_path(), text.as_str()))
    }

    /// What was translated, and what is left to an overlay.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// What is left beside the overlay in these files and folders.
    ///
    /// Fails if that does not fit. The message takes the imported files to be in `folder`.
    pub fn report_with(&self, folder: &Path, overlay: &[PathBuf]) -> Result<Report, Error> {
        let overlaid = export(&self.files, folder, overlay);
        let overlaid = overlaid.map_err(|report| Error::Overlay(report.to_string()))?;
        Ok(Report::new(&self.modules, &self.model, &overlaid))
    }

    /// Writes the files into `folder`, in place of those that an earlier import of the same
    /// dialects wrote. If any other file is in the way, or one of those was edited, this fails
    /// and changes nothing.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        files::write(&self.files, folder.as_ref())
    }
}

fn export(
    files: &[(PathBuf, String)],
    folder: &Path,
    overlay: &[PathBuf],
) -> Result<Value, odsl_build::Report> {
    let add =
        |compiler: Compiler, (path, text): &(_, String)| compiler.source(folder.join(path), text);
    let compiler = overlay.iter().fold(files.iter().fold(Compiler::new(), add), Compiler::path);
    Ok(serde_json::from_str(&compiler.check()?.to_json()).expect("the export is JSON"))
}
