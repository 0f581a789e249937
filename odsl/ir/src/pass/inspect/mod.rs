//! The passes that change nothing, and show the IR on standard error.

mod graph;
mod stats;

use std::io::{self, BufWriter, Write};

pub use self::graph::ViewOpGraph;
pub use self::stats::PrintOpStats;
use crate::{Diagnostic, Result};

fn to_stderr(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stderr().lock());
    let written = write(&mut out).and_then(|()| out.flush());
    written.map_err(|error| Diagnostic::error(format!("cannot write to standard error: {error}")))
}
