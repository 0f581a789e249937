//! `odslc import`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use odsl_import::{Dump, Error, Report, TableGen};

use crate::failure::{Failure, say};
use crate::progress;

#[derive(Args)]
pub(crate) struct Import {
    /// A .td file, or a .json file from `llvm-tblgen --dump-json`
    #[arg(value_name = "FILE", required = true)]
    inputs: Vec<PathBuf>,

    /// The folder to write to. Only what an earlier import wrote there is replaced
    #[arg(short, value_name = "DIR")]
    output: PathBuf,

    /// A folder in which TableGen looks for includes
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,

    /// An overlay to check against the import. The report then has only what it leaves
    #[arg(long, value_name = "PATH")]
    overlay: Vec<PathBuf>,

    /// Start an overlay in this folder, with a signature for each thing that is left
    #[arg(long, value_name = "DIR")]
    starter: Option<PathBuf>,

    /// The llvm-tblgen to run, instead of the one on the PATH
    #[arg(long, value_name = "PROGRAM")]
    tblgen: Option<PathBuf>,
}

impl Import {
    pub(crate) fn run(&self) -> Result<(), Failure> {
        let dump_all =
            || self.inputs.iter().map(|input| self.dump(input)).collect::<Result<_, _>>();
        let dumps = progress::during("reading the records", dump_all)?;
        let failure = |error| failure(&self.inputs[0], &error);
        let imported =
            progress::during("translating", || odsl_import::import_all(dumps)).map_err(failure)?;
        imported.write(&self.output).map_err(failure)?;
        let report = match self.overlay.is_empty() {
            true => imported.report().clone(),
            false => imported.report_with(&self.output, &self.overlay).map_err(failure)?,
        };
        say(&report.to_string());
        self.starter.as_deref().map_or(Ok(()), |folder| write_starters(&report, folder))
    }

    fn dump(&self, input: &Path) -> Result<Dump, Failure> {
        let json = if input.extension().is_some_and(|extension| extension == "json") {
            let unreadable = |cause| format!("error: cannot read `{}`: {cause}", input.display());
            Ok(fs::read_to_string(input).map_err(unreadable).map_err(Failure)?)
        } else {
            let tablegen =
                self.tblgen.as_ref().map_or_else(TableGen::find, |it| Ok(TableGen::at(it)));
            tablegen.and_then(|it| it.dump(input, &self.include_dirs))
        };
        json.and_then(|json| Dump::parse(&json)).map_err(|error| failure(input, &error))
    }
}

/// A starter is the user's from then on, so none is ever replaced.
fn write_starters(report: &Report, folder: &Path) -> Result<(), Failure> {
    report.starters().into_iter().try_for_each(|(dialect, text)| {
        let path = folder.join(format!("{dialect}.odsl"));
        let written = fs::create_dir_all(folder)
            .and_then(|()| File::create_new(&path)?.write_all(text.as_bytes()));
        written
            .map_err(|cause| Failure(format!("error: cannot create `{}`: {cause}", path.display())))
    })
}

fn failure(input: &Path, error: &Error) -> Failure {
    let input = input.display();
    Failure(match error {
        Error::Json { line, column, .. } => format!("{input}:{line}:{column}: error: {error}"),
        Error::Records(_) | Error::NoDialect => format!("{input}: error: {error}"),
        Error::Overlay(_) => error.to_string(),
        _ => format!("error: {error}"),
    })
}
