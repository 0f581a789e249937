//! What every command that reads definitions takes and does.

use std::path::PathBuf;

use clap::Args;
use odsl_build::{Checked, Compiler};

use crate::failure::{Failure, say};
use crate::progress;

#[derive(Args)]
pub(crate) struct Reading {
    /// A folder in which to look for imports
    #[arg(short = 'I', value_name = "DIR")]
    pub(crate) include_dirs: Vec<PathBuf>,

    /// Treat warnings about the definitions as errors
    #[arg(long)]
    pub(crate) deny_warnings: bool,
}

pub(crate) fn compiler(paths: &[PathBuf], reading: &Reading) -> Compiler {
    let compiler = Compiler::new().deny_warnings(reading.deny_warnings);
    let compiler = reading.include_dirs.iter().fold(compiler, Compiler::include_dir);
    paths.iter().fold(compiler, Compiler::path)
}

pub(crate) fn check(compiler: &Compiler) -> Result<Checked, Failure> {
    let checked = progress::during("checking the definitions", || compiler.check())?;
    if !checked.warnings().is_empty() {
        say(&checked.warnings().to_colored_string());
    }
    Ok(checked)
}
