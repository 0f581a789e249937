//! Sorts arguments into the tool's own options and the rest, which may name passes.
//!
//! Dialects bring passes with them, and options choose the dialects. So the options are parsed
//! first, and the other flags are looked up once the context is complete.

use std::ffi::OsString;

use clap::{Arg, Command};

/// A flag that is none of the tool's own, such as `-cse` or `--canonicalize=trace`.
#[derive(Clone, Debug)]
pub struct PassFlag {
    pub(crate) dashes: &'static str,
    pub(crate) name: String,
    pub(crate) options: String,
}

/// The arguments for `command` to parse, and the flags that it does not know, in their order.
pub fn split_arguments(
    command: &Command,
    arguments: impl IntoIterator<Item = OsString>,
) -> (Vec<OsString>, Vec<PassFlag>) {
    let (mut own, mut others) = (Vec::new(), Vec::new());
    for (argument, flag) in with_long_flags(arguments) {
        match flag {
            Some(flag) if !long_names(command).any(|name| name == flag.name) => others.push(flag),
            _ => own.push(argument),
        }
    }
    (own, others)
}

/// Respells LLVM's long options with one dash, such as `-split-input-file`, with two.
pub(crate) fn normalize(arguments: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    with_long_flags(arguments).map(|(argument, _)| argument).collect()
}

pub(crate) fn long_names(command: &Command) -> impl Iterator<Item = &str> {
    command
        .get_arguments()
        .filter_map(Arg::get_long)
        .chain(command.get_version().map(|_| "version"))
}

/// Each argument as clap wants it, and taken apart if it is a long flag.
fn with_long_flags(
    arguments: impl IntoIterator<Item = OsString>,
) -> impl Iterator<Item = (OsString, Option<PassFlag>)> {
    let mut is_past_flags = false;
    arguments.into_iter().map(move |argument| {
        is_past_flags |= argument == "--";
        let Some(flag) = argument.to_str().filter(|_| !is_past_flags).and_then(long_flag) else {
            return (argument, None);
        };
        let mut respelt = OsString::from(if flag.dashes == "-" { "-" } else { "" });
        respelt.push(argument);
        (respelt, Some(flag))
    })
}

fn long_flag(argument: &str) -> Option<PassFlag> {
    let dashes = ["--", "-"].into_iter().find(|dashes| argument.starts_with(dashes))?;
    let spelling = &argument[dashes.len()..];
    let (name, options) = spelling.split_once('=').unwrap_or((spelling, ""));
    // `-one-shot` must not be `-o ne-shot`. But `-Idir` and `-oout.mlir` cannot be long flags.
    let is_word = name.len() > 1 && !name.starts_with('I') && !name.contains(['.', '/', '\\']);
    let flag = || PassFlag { dashes, name: name.to_owned(), options: options.to_owned() };
    (dashes == "--" || is_word).then(flag)
}
