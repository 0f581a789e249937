//! What tools need to format definitions.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::load::disk;
use crate::report::Report;
use crate::source::Sources;
use crate::syntax;

/// Lays out the text of one `.odsl` file in the standard style, keeping its comments and its kind of
/// line ends. `path` is only what messages call the file.
///
/// Fails if the text is not UTF-8 or does not parse. Names and types are not checked.
///
/// ```
/// let text = odsl_build::format("toy.odsl", "dialect toy; op nop{syntax attr-dict;}")?;
/// assert_eq!(text, "dialect toy;\n\nop nop {\n    syntax attr-dict;\n}\n");
/// # Ok::<(), odsl_build::Report>(())
/// ```
pub fn format(path: impl AsRef<Path>, text: impl AsRef<[u8]>) -> Result<String, Report> {
    let mut sources = Sources::default();
    disk::decode(path.as_ref(), text.as_ref().to_vec(), &mut sources)
        .map_err(|error| vec![*error])
        .and_then(|file| syntax::format(file, sources.file_text(file)))
        .map_err(|errors| Report::new(Arc::new(sources), errors))
}

/// The `.odsl` files that [`Compiler::path`](crate::Compiler::path) finds in `folder`, in order.
pub fn files_in(folder: impl AsRef<Path>) -> io::Result<Vec<PathBuf>> {
    disk::search(folder.as_ref()).map(|found| found.files).map_err(|(path, error)| {
        io::Error::new(error.kind(), format!("cannot read `{}`: {error}", path.display()))
    })
}
