//! `odslc import`.

use std::fs;
use std::path::PathBuf;

use clap::Args;
use odsl_import::{Error, TableGen};

use crate::failure::{Failure, say};

#[derive(Args)]
pub(crate) struct Import {
    /// A .td file, or a .json file from `llvm-tblgen --dump-json`
    #[arg(value_name = "FILE")]
    input: PathBuf,

    /// The folder to write to. No file in it is ever replaced
    #[arg(short, value_name = "DIR")]
    output: PathBuf,

    /// A folder in which TableGen looks for includes
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,

    /// The llvm-tblgen to run, instead of the one on the PATH
    #[arg(long, value_name = "PROGRAM")]
    tblgen: Option<PathBuf>,
}

impl Import {
    pub(crate) fn run(&self) -> Result<(), Failure> {
        let json = if self.input.extension().is_some_and(|extension| extension == "json") {
            let unreadable =
                |cause| format!("error: cannot read `{}`: {cause}", self.input.display());
            fs::read_to_string(&self.input).map_err(unreadable).map_err(Failure)?
        } else {
            self.dump().map_err(|error| self.failure(&error))?
        };
        let imported = odsl_import::import(&json).map_err(|error| self.failure(&error))?;
        imported.write(&self.output).map_err(|error| self.failure(&error))?;
        say(&imported.report().to_string());
        Ok(())
    }

    fn dump(&self) -> Result<String, Error> {
        let tablegen = self.tblgen.as_ref().map_or_else(TableGen::find, |it| Ok(TableGen::at(it)));
        tablegen?.dump(&self.input, &self.include_dirs)
    }

    fn failure(&self, error: &Error) -> Failure {
        let input = self.input.display();
        Failure(match error {
            Error::Json { line, column, .. } => format!("{input}:{line}:{column}: error: {error}"),
            Error::Records(_) | Error::NoOps => format!("{input}: error: {error}"),
            _ => format!("error: {error}"),
        })
    }
}
