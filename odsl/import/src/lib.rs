//! Translates MLIR dialects from TableGen to odsl. Start with [`import`].
//!
//! The `records` that TableGen dumps are turned by `translate` into a `tree` of definitions, with
//! `cpp` for the idioms in them. `repair` has the checker try the result and gives up what it
//! refuses, and `classes` factors out what ops share. Whatever is given up leaves a note in the text.

mod classes;
mod cpp;
mod error;
mod files;
mod precedence;
mod records;
mod render;
mod repair;
mod report;
mod tablegen;
mod translate;
mod tree;

use std::path::PathBuf;

pub use self::error::Error;
pub use self::report::{Gap, Report};
pub use self::tablegen::TableGen;

/// Translates every dialect that has ops in `json`, the output of `llvm-tblgen --dump-json`.
///
/// The files that come out pass the checker with no others beside them.
pub fn import(json: &str) -> Result<Imported, Error> {
    let records = records::Records::parse(json)?;
    let index = translate::Index::new(&records)?;
    let mut modules = repair::translate_until_checked(&index)?;
    let report = Report::count(&modules);

    let flat = render::render(&modules);
    modules.iter_mut().for_each(classes::factor);
    let factored = render::render(&modules);
    // Names and doc comments are read differently inside a class, so this too must be tried.
    let files = if repair::check(&factored).is_ok() { factored } else { flat };
    let formatted = files.into_iter().map(|file| {
        let text = odsl_build::format(&file.path, file.text).map_err(Error::refused)?;
        Ok((file.path, text))
    });
    Ok(Imported { files: formatted.collect::<Result<_, Error>>()?, report })
}

/// Definitions that were translated, and not yet written.
#[derive(Clone, Debug)]
pub struct Imported {
    files: Vec<(PathBuf, String)>,
    report: Report,
}

impl Imported {
    /// The path of each file, relative to the output folder, and its text.
    pub fn files(&self) -> impl ExactSizeIterator<Item = (&std::path::Path, &str)> {
        self.files.iter().map(|(path, text)| (path.as_path(), text.as_str()))
    }

    /// What was translated, and what is left to do by hand.
    pub fn report(&self) -> &Report {
        &self.report
    }
}
