//! Why a command fails, and how it says things.

use std::io::{self, Write as _};

use odsl_build::Report;

/// An error in the input, ready to be printed.
pub(crate) struct Failure(pub(crate) String);

impl From<Report> for Failure {
    fn from(report: Report) -> Self {
        Failure(report.to_colored_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Failure(format!("error: {error}"))
    }
}

/// Prints to standard error, with colours only on a terminal. If it is closed, there is nowhere
/// left to say so.
pub(crate) fn say(message: &str) {
    _ = writeln!(anstream::stderr(), "{message}");
}
