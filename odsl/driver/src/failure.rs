//! Why a tool stops, and what it then says.

use std::io::{self, ErrorKind, Write as _};
use std::process::ExitCode;

pub(crate) enum Failure {
    /// The command line is wrong.
    Call(String),
    /// A file cannot be opened.
    File(String),
    /// The input is not text. The message is located already.
    Input(String),
    /// The input is invalid, and the diagnostics are out.
    Reported,
    Write(io::Error),
}

impl Failure {
    pub(crate) fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Call(message) => (format!("error: {message}\n"), 2),
            Self::File(message) => (format!("error: {message}\n"), 1),
            Self::Input(message) => (format!("{message}\n"), 1),
            Self::Reported => (String::new(), 1),
            // The reader has all that it wants, as with `| head`.
            Self::Write(error) if error.kind() == ErrorKind::BrokenPipe => (String::new(), 0),
            Self::Write(error) => (format!("error: cannot write the output: {error}\n"), 1),
        };
        write_stderr(&message);
        ExitCode::from(status)
    }
}

/// If standard error is closed, there is nowhere left to say so.
pub(crate) fn write_stderr(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}
