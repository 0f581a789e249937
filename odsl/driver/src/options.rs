//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Command};
use odsl_ir::PrintOptions;

use crate::failure::Failure;
use crate::pass::Passes;

/// The arguments of a tool like `mlir-opt`.
#[derive(Args, Clone, Debug)]
#[command(args_override_self = true)]
pub struct Options {
    /// The file to read, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub(crate) input: PathBuf,

    /// The file to write, or - for standard output. It is replaced only on success
    #[arg(short, value_name = "FILE", default_value = "-")]
    pub(crate) output: PathBuf,

    /// Register only these dialects, and those that they need
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    dialects: Option<Vec<String>>,

    /// Accept ops, types and attributes of dialects that are not registered
    #[arg(long)]
    pub(crate) allow_unregistered_dialect: bool,

    /// List the registered dialects and exit
    #[arg(long)]
    pub(crate) show_dialects: bool,

    /// Treat each part of the input between markers as a file of its own
    #[arg(
        long,
        value_name = "MARKER",
        num_args = 0..=1,
        require_equals = true,
        default_missing_value = "// -----",
        value_parser = clap::builder::NonEmptyStringValueParser::new(),
    )]
    pub(crate) split_input_file: Option<String>,

    /// Succeed if the diagnostics are just those that `expected-error {{...}}` comments announce
    #[arg(long)]
    pub(crate) verify_diagnostics: bool,

    /// Print every op in generic form
    #[arg(long)]
    mlir_print_op_generic: bool,

    /// Print locations
    #[arg(long)]
    mlir_print_debuginfo: bool,

    /// Print attributes and types in place, with no aliases
    #[arg(long)]
    mlir_print_local_scope: bool,

    /// Verify and print on one thread
    #[arg(long)]
    pub(crate) mlir_disable_threading: bool,

    /// Report the time of each phase on standard error
    #[arg(long)]
    pub(crate) mlir_timing: bool,
}

impl Options {
    /// Rewrites LLVM's one-dash spellings of these options, such as `-split-input-file`, to two.
    pub fn normalize(arguments: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
        Self::normalize_for(&Passes::augment_args(Self::augment_args(Command::new(""))), arguments)
    }

    /// Likewise for the options of any `command`.
    pub(crate) fn normalize_for(
        command: &Command,
        arguments: impl IntoIterator<Item = OsString>,
    ) -> Vec<OsString> {
        let is_long = |spelling: &str| {
            let name = spelling.split_once('=').map_or(spelling, |(name, _)| name);
            matches!(name, "help" | "version")
                || command.get_arguments().any(|option| option.get_long() == Some(name))
        };
        let mut arguments: Vec<_> = arguments.into_iter().collect();
        for argument in arguments.iter_mut().take_while(|argument| *argument != "--") {
            if let Some(spelling) = argument.to_str().and_then(|text| text.strip_prefix('-'))
                && is_long(spelling)
            {
                *argument = format!("--{spelling}").into();
            }
        }
        arguments
    }

    /// Whether the dialect `name` is to be registered.
    pub fn wants_dialect(&self, name: &str) -> bool {
        self.dialects.as_ref().is_none_or(|wanted| wanted.iter().any(|each| each == name))
    }

    /// Checks that `--dialects` asks only for what is `available`.
    pub(crate) fn check_dialects<'a>(
        &self,
        available: impl Iterator<Item = &'a str>,
    ) -> Result<(), Failure> {
        let mut available: Vec<_> = available.collect();
        available.sort_unstable();
        match self.dialects.iter().flatten().find(|name| !available.contains(&name.as_str())) {
            Some(name) => Err(Failure::Call(format!(
                "there is no dialect '{name}'; choose from {}",
                available.join(", ")
            ))),
            None => Ok(()),
        }
    }

    pub(crate) fn print_options(&self) -> PrintOptions {
        PrintOptions::new()
            .generic(self.mlir_print_op_generic)
            .locations(self.mlir_print_debuginfo)
            .local_scope(self.mlir_print_local_scope)
            .assume_verified(true)
    }
}
