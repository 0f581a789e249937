//! Why an import fails.

use std::path::PathBuf;
use std::{fmt, io};

/// Why nothing was imported.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The text is not JSON.
    #[non_exhaustive]
    Json {
        /// What is wrong.
        message: String,
        /// The line where it is wrong, from one.
        line: usize,
        /// The column in that line.
        column: usize,
    },
    /// The JSON is not what TableGen writes for a dialect.
    Records(String),
    /// The records define no op, type or attribute.
    NoDialect,
    /// An overlay has errors, or does not fit. Holds what the checker said.
    Overlay(String),
    /// No `llvm-tblgen` is on the `PATH`.
    NoTableGen,
    /// TableGen ran and failed. Holds what it said.
    TableGen(String),
    /// The checker refuses something that the importer cannot do without. Holds what it said.
    Refused(String),
    /// A file with other contents is where one would be written.
    InTheWay(PathBuf),
    /// A file could not be read or written, or a program run.
    #[non_exhaustive]
    Io {
        /// A verb for what was tried.
        action: &'static str,
        /// What it was tried on.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

impl Error {
    pub(crate) fn io(
        action: &'static str,
        path: impl Into<PathBuf>,
    ) -> impl FnOnce(io::Error) -> Self {
        move |cause| Error::Io { action, path: path.into(), cause }
    }

    pub(crate) fn refused(report: odsl_build::Report) -> Self {
        Error::Refused(report.to_string())
    }

    pub(crate) fn json(error: serde_json::Error) -> Self {
        let (line, column) = (error.line(), error.column());
        let message = error.to_string();
        let place = format!(" at line {line} column {column}");
        Error::Json { message: message.trim_end_matches(&place).to_owned(), line, column }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Json { message, .. } => write!(f, "malformed JSON: {message}"),
            Self::Records(problem) => write!(f, "not TableGen's dump of a dialect: {problem}"),
            Self::NoDialect => f.write_str("no op, type or attribute is defined here"),
            Self::Overlay(report) => f.write_str(report.trim_end()),
            Self::NoTableGen => f.write_str(
                "cannot find `llvm-tblgen` or `llvm-tblgen-<version>` on the PATH\n\
                 help: install LLVM, name the program with `--tblgen`, \
                 or import the output of `llvm-tblgen --dump-json`",
            ),
            Self::TableGen(said) => write!(f, "TableGen failed:\n{}", said.trim_end()),
            Self::Refused(report) => write!(f, "the translation does not check:\n{report}"),
            Self::InTheWay(path) => write!(
                f,
                "`{}` is in the way, and may hold edits\nhelp: move them to an overlay and remove it, or import to another folder",
                path.display()
            ),
            Self::Io { action, path, cause } => {
                write!(f, "cannot {action} `{}`: {cause}", path.display())
            }
        }
    }
}

impl std::error::Error for Error {}
