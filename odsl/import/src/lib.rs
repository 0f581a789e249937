//! Translates MLIR dialects from TableGen to odsl. Start with [`import`].
//!
//! The `records` that TableGen dumps are turned by `translate` into a `tree` of definitions, with
//! `cpp` for the idioms in them. `repair` has the checker try the result and gives up what it
//! refuses, and `classes` factors out what ops share. Whatever is given up leaves a note in the text.

mod classes;
mod cpp;
mod error;
mod files;
mod gap;
mod precedence;
mod records;
mod refusals;
mod render;
mod repair;
mod report;
mod tablegen;
mod translate;
mod tree;

pub use self::error::Error;
pub use self::files::Imported;
pub use self::gap::Gap;
pub use self::report::Report;
pub use self::tablegen::TableGen;

/// Translates every dialect that has ops in `json`, the output of `llvm-tblgen --dump-json`.
///
/// The files that come out pass the checker with no others beside them.
pub fn import(json: &str) -> Result<Imported, Error> {
    let records = records::Records::parse(json)?;
    let index = translate::Index::new(&records)?;
    let mut modules = repair::translate_until_checked(&index)?;
    let report = Report::count(&modules);

    modules.iter_mut().for_each(classes::factor);
    let files = render::render(&modules);
    repair::check(&files).map_err(Error::refused)?;
    let formatted = files.into_iter().map(|file| {
        let text = odsl_build::format(&file.path, file.text).map_err(Error::refused)?;
        Ok((file.path, text))
    });
    Ok(Imported { files: formatted.collect::<Result<_, Error>>()?, report })
}
