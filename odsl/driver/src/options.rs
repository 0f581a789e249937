//! The command line.

use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, Args};
use odsl_ir::PrintOptions;

use crate::dump::DumpOptions;
use crate::expect::Strictness;
use crate::failure::Failure;

/// The arguments of a tool like `mlir-opt`.
#[derive(Args, Clone, Debug)]
#[command(args_override_self = true, disable_help_flag = true, mut_args = accept_value)]
pub struct Options {
    /// The file to read, as text or bytecode, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub(crate) input: PathBuf,

    /// The file to write, or - for standard output. It is replaced only on success
    #[arg(short, value_name = "FILE", default_value = "-")]
    pub(crate) output: PathBuf,

    /// Register only these dialects, and those that they need
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    pub(crate) dialects: Option<Vec<String>>,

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
    #[arg(
        long,
        value_name = "WHICH",
        num_args = 0..=1,
        require_equals = true,
        default_missing_value = "all",
    )]
    pub(crate) verify_diagnostics: Option<Strictness>,

    /// Check that the input reads back the same from its custom form, its generic form and bytecode
    #[arg(long)]
    pub(crate) verify_roundtrip: bool,

    /// Read exactly one op of any kind, and put no module around it
    #[arg(long)]
    pub(crate) no_implicit_module: bool,

    /// The passes to run, as in 'builtin.module(func.func(cse,canonicalize{top-down=false}))'
    #[arg(short, long, value_name = "PIPELINE")]
    pub(crate) pass_pipeline: Option<String>,

    /// Verify the IR after each pass, as is the default
    #[arg(long, default_value = "true")]
    pub(crate) verify_each: bool,

    #[command(flatten)]
    pub(crate) dumps: DumpOptions,

    /// Write MLIR's bytecode instead of text
    #[arg(long)]
    pub(crate) emit_bytecode: bool,

    /// Print every op in generic form
    #[arg(long)]
    mlir_print_op_generic: bool,

    /// Print locations
    #[arg(long)]
    mlir_print_debuginfo: bool,

    /// Print attributes and types in place, with no aliases
    #[arg(long)]
    mlir_print_local_scope: bool,

    /// Print dense_resource<__elided__> for a constant that lists more elements than this
    #[arg(long, value_name = "COUNT")]
    mlir_elide_elementsattrs_if_larger: Option<usize>,

    /// Leave out the resources whose text is longer than this
    #[arg(long, value_name = "LENGTH")]
    mlir_elide_resource_strings_if_larger: Option<usize>,

    /// Verify, transform and print on one thread
    #[arg(long)]
    pub(crate) mlir_disable_threading: bool,

    /// Report the time of each phase and each pass on standard error
    #[arg(long)]
    pub(crate) mlir_timing: bool,

    // Clap's own help would come before the dialects are there, and so without their passes.
    /// Print help, with the passes
    #[arg(short, long)]
    pub(crate) help: bool,
}

/// Lets a flag be followed by `=BOOL`, as LLVM's can.
fn accept_value(flag: Arg) -> Arg {
    if !matches!(flag.get_action(), ArgAction::SetTrue) || flag.get_short().is_some() {
        return flag;
    }
    let flag = flag.value_name("BOOL").value_parser(BoolishValueParser::new());
    let flag = flag.num_args(0..=1).require_equals(true).default_missing_value("true");
    let flag =
        if flag.get_default_values().is_empty() { flag.default_value("false") } else { flag };
    flag.action(ArgAction::Set).hide_possible_values(true).hide_default_value(true)
}

impl Options {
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
            .max_elements(self.mlir_elide_elementsattrs_if_larger)
            .max_resource_len(self.mlir_elide_resource_strings_if_larger)
            .assume_verified(self.verify_each)
    }
}
