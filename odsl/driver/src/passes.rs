//! Passes, as the command line knows them.

use std::fmt::Write as _;
use std::io::{self, Write as _};

use clap::Command;
use odsl_ir::__private::did_you_mean;
use odsl_ir::{PassEntry, PassManager, PassRegistry};

use crate::arguments::{PassFlag, long_names};
use crate::failure::Failure;

/// The pipeline that `--pass-pipeline` gives as `text`, or else the passes of `flags`.
pub(crate) fn pipeline(
    command: &Command,
    registry: &PassRegistry,
    text: Option<&str>,
    flags: &[PassFlag],
) -> Result<PassManager, Failure> {
    let mut manager = PassManager::new("any");
    for PassFlag { dashes, name, options } in flags {
        let entry = registry.get(name).map_err(|_| {
            let names = long_names(command).chain(registry.iter().map(PassEntry::name));
            let hint = did_you_mean(name, names).replacen('\'', "'--", 1);
            Failure::Call(format!("there is no option or pass '{dashes}{name}'{hint}"))
        })?;
        let added = manager.add_entry(entry, options);
        added.map_err(|error| Failure::Call(format!("--{name}: {error}")))?;
    }
    match (text, flags.first()) {
        (None, _) => Ok(manager),
        (Some(text), None) => {
            PassManager::parse(text, registry).map_err(|error| Failure::Call(error.to_string()))
        }
        (Some(_), Some(PassFlag { name, .. })) => Err(Failure::Call(format!(
            "--{name} cannot be used with --pass-pipeline; put '{name}' into the pipeline"
        ))),
    }
}

/// Prints the help of `command`, with the passes at its end.
pub(crate) fn print_help(command: Command, registry: &PassRegistry) -> Result<(), Failure> {
    let style = *command.get_styles().get_header();
    let mut passes = format!("{style}Passes, as --NAME or --NAME=OPTIONS:{style:#}");
    for entry in registry.iter() {
        _ = write!(passes, "\n      --{}", entry.name());
        for line in entry.summary().lines() {
            _ = write!(passes, "\n          {line}");
        }
    }
    let printed = command.after_help(passes).print_help();
    printed.and_then(|()| io::stdout().flush()).map_err(Failure::Write)
}
