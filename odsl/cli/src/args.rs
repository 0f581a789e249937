//! The arguments.

use std::path::PathBuf;

use clap::{Args, Parser};
use odsl_driver::Options;

/// The compiler for odsl, a language of op definitions
#[derive(Parser)]
#[command(name = "odslc", bin_name = "odslc", version, after_help = EXIT_STATUS)]
pub(crate) enum Command {
    /// Check definitions and the examples in their doc comments
    Check(Check),
    /// Parse, verify and print MLIR text, interpreting the definitions
    Opt(Opt),
}

const EXIT_STATUS: &str =
    "The exit status is 0 for success, 1 for an error in the input, and 2 for a wrong call.";

impl Command {
    /// Ends the process if the call is wrong or asks for help.
    pub(crate) fn from_process() -> Self {
        let arguments: Vec<_> = std::env::args_os().collect();
        let is_opt = arguments.get(1).is_some_and(|command| command == "opt");
        Self::parse_from(if is_opt { Options::normalize(arguments) } else { arguments })
    }
}

#[derive(Args)]
pub(crate) struct Check {
    /// A .odsl file, or a folder of them
    #[arg(value_name = "PATH", required = true)]
    pub(crate) paths: Vec<PathBuf>,

    #[command(flatten)]
    pub(crate) reading: Reading,
}

#[derive(Args)]
pub(crate) struct Opt {
    /// Definitions to interpret: a .odsl file, or a folder of them
    #[arg(short, value_name = "PATH")]
    pub(crate) definitions: Vec<PathBuf>,

    #[command(flatten)]
    pub(crate) reading: Reading,

    #[command(flatten)]
    pub(crate) options: Options,
}

// What every command that reads definitions takes.
#[derive(Args)]
pub(crate) struct Reading {
    /// A folder in which to look for imports
    #[arg(short = 'I', value_name = "DIR")]
    pub(crate) include_dirs: Vec<PathBuf>,

    /// Treat warnings about the definitions as errors
    #[arg(long)]
    pub(crate) deny_warnings: bool,
}
