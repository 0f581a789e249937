//! Loads dialects from their definitions at run time, beside any generated ones.
//!
//! ```
//! use odsl_ir::{Context, Ir, Source};
//!
//! let mut ctx = Context::new();
//! let toy = r#"dialect toy; op zero { result value: Integer; syntax attr-dict ":" type($value); }"#;
//! odsl_interp::load_source(&mut ctx, "toy.odsl", toy)?;
//!
//! let mut ir = Ir::new(&ctx);
//! let module = ir.parse(Source::new("in.mlir", "%x = toy.zero : f32"))?;
//! assert!(module.verify(&ir).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An interpreted dialect reads, verifies, prints and builds what its generated Rust would, with
//! the same messages. Only an `extern` cannot run: an op that reaches one fails, and says so.

use std::fmt;
use std::path::PathBuf;

pub use odsl_build::{Checked, Compiler, Message, Place, Report, Severity};
use odsl_ir::{Context, Diagnostic};

/// Registers the dialects in a `.odsl` file or a folder of them, and those that they import.
///
/// # Errors
/// As for [`load_with`].
pub fn load(ctx: &mut Context, path: impl Into<PathBuf>) -> Result<Report, Error> {
    load_with(ctx, &Compiler::new().check_examples(false).path(path))
}

/// Like [`load`], for definitions in memory. Messages call them `path`, which need not exist.
///
/// # Errors
/// As for [`load_with`].
pub fn load_source(
    ctx: &mut Context,
    path: impl Into<PathBuf>,
    text: impl Into<String>,
) -> Result<Report, Error> {
    load_with(ctx, &Compiler::new().check_examples(false).source(path, text))
}

/// Registers the dialects that `compiler` was given, and returns its warnings. An imported dialect
/// is registered too, unless the context has one of that name.
///
/// # Errors
/// If the definitions have errors, or the name of a given dialect is taken. Nothing is registered
/// then.
pub fn load_with(ctx: &mut Context, compiler: &Compiler) -> Result<Report, Error> {
    let checked = compiler.check().map_err(Error::Definitions)?;
    checked.register(ctx).map_err(Error::Registration)?;
    Ok(checked.warnings().clone())
}

/// Why dialects could not be loaded.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The definitions could not be read, or did not pass the checks.
    Definitions(Report),
    /// The context refused a dialect.
    Registration(Diagnostic),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Definitions(report) => report.fmt(f),
            Self::Registration(error) => write!(f, "error: {error}"),
        }
    }
}

impl std::error::Error for Error {}
