//! Translates MLIR dialects from TableGen to odsl. Start with [`import`].
//!
//! The `records` that TableGen dumps are turned by `translate` into a `tree` of definitions, with
//! `cpp` for the idioms in them. Other C++ is left `open` under its name, for an overlay to supply.
//! `repair` has the checker try the result and gives up what it refuses, and `classes` factors out
//! what ops share. Whatever is given up leaves a note in the text, and `report` ranks it all.

mod classes;
mod cpp;
mod dump;
mod error;
mod files;
mod gap;
mod imported;
mod precedence;
mod records;
mod refusals;
mod render;
mod repair;
mod report;
mod shipped;
mod tablegen;
mod translate;
mod tree;

pub use self::dump::Dump;
pub use self::error::Error;
pub use self::imported::Imported;
pub use self::report::{Left, Report};
pub use self::tablegen::TableGen;

/// Translates the dialects in `json`, the output of `llvm-tblgen --dump-json`.
///
/// The files that come out pass the checker with no others beside them.
pub fn import(json: &str) -> Result<Imported, Error> {
    import_all(vec![Dump::parse(json)?])
}

/// Like [`import`], for the records of several `.td` files, which may refer to each other's.
pub fn import_all(dumps: Vec<Dump>) -> Result<Imported, Error> {
    let records = records::Records::merge(dumps)?;
    let index = translate::Index::new(&records)?;
    let modules = repair::translate_until_checked(&index)?;

    let mut factored = modules.clone();
    factored.iter_mut().for_each(classes::factor);
    let formatted = render::render(&factored).into_iter().map(|file| {
        let text = odsl_build::format(&file.path, file.text).map_err(Error::refused)?;
        Ok((file.path, files::stamped(&text)))
    });
    Imported::new(formatted.collect::<Result<_, Error>>()?, modules)
}
