//! `odslc`, the command line of the odsl compiler.

mod args;
mod depfile;
mod export;
mod failure;
mod fmt;
mod import;
mod lsp;
mod origin;
mod progress;
mod reading;
mod starter;
mod test;

use std::io::{self, Write as _};
use std::process::ExitCode;

use odsl_build::Difference;
use odsl_ir::{Context, PassRegistry};

use crate::args::{Check, Command, Doc, DocFormat, Gen, Opt};
use crate::depfile::Depfile;
use crate::failure::{Failure, say};
use crate::reading::{check, compiler};

/// Compiling is mostly making and dropping small trees, which this does much faster.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let outcome = match Command::from_process() {
        Command::Check(args) => check_only(&args).map(|()| ExitCode::SUCCESS),
        Command::Gen(args) => generate(&args).map(|()| ExitCode::SUCCESS),
        Command::Doc(args) => document(&args).map(|()| ExitCode::SUCCESS),
        Command::Opt(args) => opt(&args),
        Command::Test(args) => args.run(),
        Command::Fmt(args) => Ok(args.run()),
        Command::New(args) => starter::create(&args).map(|()| ExitCode::SUCCESS),
        Command::Export(args) => args.run().map(|()| ExitCode::SUCCESS),
        Command::Lsp(args) => args.run(),
        Command::Import(args) => args.run().map(|()| ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(|Failure(message)| {
        say(&message);
        ExitCode::FAILURE
    })
}

fn check_only(args: &Check) -> Result<(), Failure> {
    let checked = check(&compiler(&args.paths, &args.reading))?;
    if !checked.coverage().is_empty() {
        // The reader may have gone, which changes nothing about the result.
        _ = write!(io::stdout(), "{}", checked.coverage());
    }
    Ok(())
}

fn generate(args: &Gen) -> Result<(), Failure> {
    let mut compiler = compiler(&args.paths, &args.reading);
    for (dialect, rust_path) in &args.externs {
        compiler = compiler.extern_path(dialect, rust_path);
    }
    let checked = check(&compiler)?;
    let generated = progress::during("generating Rust", || checked.generate())?;
    if args.check {
        return require_none(&generated.compare(&args.output)?);
    }

    let depfile =
        args.depfile.as_deref().map(|path| Depfile::new(path, args.output.join("mod.rs")));
    let depfile = depfile.transpose()?;
    let write = || generated.write(&args.output).map(drop);
    depfile.map_or_else(write, |it| it.write(checked.dependencies(), write))?;
    // The process is about to end, which frees the model faster than dropping its every node.
    std::mem::forget(checked);
    Ok(())
}

fn require_none(differences: &[Difference]) -> Result<(), Failure> {
    if differences.is_empty() {
        return Ok(());
    }
    let errors: String = differences.iter().map(|each| format!("error: {each}\n")).collect();
    Err(Failure(errors + "help: run the same command without `--check`"))
}

fn document(args: &Doc) -> Result<(), Failure> {
    let format = match args.format {
        DocFormat::Md => odsl_build::DocFormat::Markdown,
        DocFormat::Rst => odsl_build::DocFormat::Rst,
        DocFormat::Html => odsl_build::DocFormat::Html,
    };
    let checked = check(&compiler(&args.paths, &args.reading))?;
    let pages = progress::during("making the pages", || {
        checked.document(format, args.templates.as_deref())
    });
    pages.map_err(|error| Failure(error.to_string()))?.write(&args.output)?;
    Ok(())
}

fn opt(args: &Opt) -> Result<ExitCode, Failure> {
    let mut ctx = Context::new();
    if !args.definitions.is_empty() {
        // An example that does not work yet is a common reason to try a dialect out.
        let checked = check(&compiler(&args.definitions, &args.reading).check_examples(false))?;
        checked
            .register_where(&mut ctx, |name| args.options.wants_dialect(name))
            .map_err(|error| Failure(format!("error: {error}")))?;
    }
    let registry = PassRegistry::for_context(&ctx);
    Ok(args.options.run(Opt::command(), &args.passes, ctx, &registry))
}
