//! The arguments.

use std::path::PathBuf;

use clap::{Args, CommandFactory, Parser};
use odsl_driver::__odslc::{Options, PassFlag, split_arguments};

use crate::reading::Reading;

/// The compiler for odsl, a language of op definitions
#[derive(Parser)]
#[command(name = "odslc", bin_name = "odslc", version, after_help = EXIT_STATUS)]
pub(crate) enum Command {
    /// Check definitions and the examples in their doc comments
    Check(Check),
    /// Generate Rust from definitions
    Gen(Gen),
    /// Write documentation from definitions
    Doc(Doc),
    /// Parse, verify, transform and print MLIR text, interpreting the definitions
    Opt(Opt),
    /// Try each op on valid and invalid variants of its examples
    Test(crate::test::Test),
    /// Lay out definitions in the standard style
    Fmt(crate::fmt::Fmt),
    /// Make a crate with a small dialect, a build script, an opt tool and a test
    New(crate::starter::New),
    /// Translate dialects from TableGen
    Import(crate::import::Import),
    /// Write definitions as JSON or IRDL, for other tools
    Export(crate::export::Export),
    /// Serve editors by the Language Server Protocol
    Lsp(crate::lsp::Lsp),
}

const EXIT_STATUS: &str =
    "The exit status is 0 for success, 1 for an error in the input, and 2 for a wrong call.";

impl Command {
    /// Ends the process if the call is wrong or asks for help.
    pub(crate) fn from_process() -> Self {
        let arguments: Vec<_> = std::env::args_os().collect();
        if arguments.get(1).is_none_or(|command| command != "opt") {
            return Self::parse_from(arguments);
        }
        let (arguments, flags) = split_arguments(&Opt::command(), arguments);
        let mut command = Self::parse_from(arguments);
        if let Self::Opt(opt) = &mut command {
            opt.passes = flags;
        }
        command
    }
}

#[derive(Args)]
pub(crate) struct Check {
    /// A .odsl file, a folder of them, or a .rs file that uses the macros
    #[arg(value_name = "PATH", required = true)]
    pub(crate) paths: Vec<PathBuf>,

    #[command(flatten)]
    pub(crate) reading: Reading,
}

#[derive(Args)]
pub(crate) struct Gen {
    /// A .odsl file, a folder of them, or a .rs file that uses the macros
    #[arg(value_name = "PATH", required = true)]
    pub(crate) paths: Vec<PathBuf>,

    /// The folder to write to. Only files that odsl wrote are ever replaced or removed
    #[arg(short, value_name = "DIR")]
    pub(crate) output: PathBuf,

    /// Write nothing, and fail unless the folder is up to date
    #[arg(long)]
    pub(crate) check: bool,

    /// Write a rule for Make or Ninja that lists what DIR/mod.rs depends on
    #[arg(long, value_name = "FILE", conflicts_with = "check")]
    pub(crate) depfile: Option<PathBuf>,

    /// Where the Rust of an imported dialect lives, as in arith=::my_dialects::arith
    #[arg(long = "extern", value_name = "DIALECT=PATH", value_parser = parse_extern)]
    pub(crate) externs: Vec<(String, String)>,

    #[command(flatten)]
    pub(crate) reading: Reading,
}

#[derive(Args)]
pub(crate) struct Doc {
    /// A .odsl file, a folder of them, or a .rs file that uses the macros
    #[arg(value_name = "PATH", required = true)]
    pub(crate) paths: Vec<PathBuf>,

    /// The folder to write to. Only files that odsl wrote are ever replaced or removed
    #[arg(short, value_name = "DIR")]
    pub(crate) output: PathBuf,

    /// Markdown, reStructuredText for Sphinx, or a static site
    #[arg(long, default_value = "md")]
    pub(crate) format: DocFormat,

    /// A folder of tera templates that replace the built-in ones of the same names
    #[arg(long, value_name = "DIR")]
    pub(crate) templates: Option<PathBuf>,

    #[command(flatten)]
    pub(crate) reading: Reading,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum DocFormat {
    Md,
    Rst,
    Html,
}

#[derive(Args)]
pub(crate) struct Opt {
    /// Definitions to interpret: a .odsl file, a folder of them, or a .rs file
    #[arg(short, value_name = "PATH")]
    pub(crate) definitions: Vec<PathBuf>,

    #[command(flatten)]
    pub(crate) reading: Reading,

    #[command(flatten)]
    pub(crate) options: Options,

    #[arg(skip)]
    pub(crate) passes: Vec<PassFlag>,
}

impl Opt {
    /// The description of `odslc opt`, from which its help is made.
    pub(crate) fn command() -> clap::Command {
        let mut odslc = Command::command();
        odslc.build();
        odslc.find_subcommand("opt").expect("`Command` has this variant").clone()
    }
}

fn parse_extern(text: &str) -> Result<(String, String), &'static str> {
    let is_word = |word: &str| {
        word.starts_with(|c: char| !c.is_numeric())
            && word.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    let (dialect, path) = text
        .split_once('=')
        .filter(|(dialect, _)| is_word(dialect))
        .ok_or("expected the name of a dialect, `=` and a Rust path")?;
    let mut segments = path.strip_prefix("::").unwrap_or(path).split("::");
    if !segments.all(|segment| is_word(segment.strip_prefix("r#").unwrap_or(segment))) {
        return Err("expected a Rust path after `=`, such as `::my_dialects::arith`");
    }
    Ok((dialect.to_owned(), path.to_owned()))
}
