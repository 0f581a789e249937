//! `odslc export`.

use std::io::{self, Write as _};
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::failure::{Failure, say};
use crate::reading::{Reading, check, compiler};

#[derive(Args)]
pub(crate) struct Export {
    /// A .odsl file, a folder of them, or a .rs file that uses the macros
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// What to write to standard output
    #[arg(long)]
    format: Format,

    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Json,
    Irdl,
}

impl Export {
    pub(crate) fn run(&self) -> Result<(), Failure> {
        let checked = check(&compiler(&self.paths, &self.reading))?;
        let text = match self.format {
            Format::Json => checked.to_json(),
            Format::Irdl => {
                let irdl = checked.to_irdl();
                irdl.losses.iter().for_each(|loss| say(&format!("warning: {loss}")));
                irdl.text
            }
        };
        match io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        }
    }
}
