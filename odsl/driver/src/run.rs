//! The loop over the parts of the input: parse, verify, transform, print.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::thread;

use clap::Command;
use odsl_ir::{
    Context, Diagnostic, Diagnostics, Ir, Op, PassManager, PassRegistry, RunOptions, Severity,
};

use crate::arguments::PassFlag;
use crate::dialects::Pending;
use crate::dump::Dumper;
use crate::expect::check_expectations;
use crate::failure::Failure;
use crate::input::{Chunk, Input};
use crate::options::Options;
use crate::output::Output;
use crate::passes::{pipeline, print_help};
use crate::report::report;
use crate::roundtrip::check_round_trip;
use crate::timing::{Phase, Timing};

impl Options {
    /// Does what the options of `command` and the other `flags` say, with the dialects of `ctx`
    /// and the passes of `registry`, and reports on standard error.
    ///
    /// The status is 0 for success, 1 for an error in the input, and 2 for a wrong call.
    #[must_use]
    pub fn run(
        &self,
        command: Command,
        flags: &[PassFlag],
        ctx: Context,
        registry: &PassRegistry,
    ) -> ExitCode {
        self.run_with(command, flags, ctx, Pending::default(), registry)
    }

    /// Like [`Options::run`], with more dialects for an input that needs them.
    pub(crate) fn run_with(
        &self,
        command: Command,
        flags: &[PassFlag],
        ctx: Context,
        pending: Pending,
        registry: &PassRegistry,
    ) -> ExitCode {
        let outcome = if self.help {
            print_help(command, registry)
        } else {
            pipeline(&command, registry, self.pass_pipeline.as_deref(), flags)
                .and_then(|passes| self.run_passes(ctx, pending, &passes))
        };
        outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
    }

    fn run_passes(
        &self,
        mut ctx: Context,
        pending: Pending,
        passes: &PassManager,
    ) -> Result<(), Failure> {
        self.check_dialects(ctx.dialects())?;
        if self.show_dialects {
            return show_dialects(&ctx);
        }
        if self.allow_unregistered_dialect {
            ctx.allow_unregistered(true);
        }
        let cores = (!self.mlir_disable_threading).then(thread::available_parallelism);
        ctx.set_threads(cores.and_then(Result::ok).unwrap_or(NonZeroUsize::MIN));
        let mut job = Job { options: self, pending, passes, timing: Timing::start() };
        let outcome = job.process(&mut ctx);
        if self.mlir_timing {
            job.timing.report(&passes.times());
        }
        outcome
    }
}

/// The work on one input file.
struct Job<'a> {
    options: &'a Options,
    pending: Pending,
    passes: &'a PassManager,
    timing: Timing,
}

impl Job<'_> {
    fn process(&mut self, ctx: &mut Context) -> Result<(), Failure> {
        let options = self.options;
        let input = self.timing.measure(Phase::Read, || Input::read_ir(&options.input))?;
        self.pending.register_named(ctx, input.bytes())?;
        let marker = options.split_input_file.as_deref();
        if options.emit_bytecode && input.chunks(marker).nth(1).is_some() {
            let message =
                "a file of bytecode holds one op, so --emit-bytecode cannot write several parts";
            return Err(Failure::Call(message.into()));
        }
        let mut output = Output::create(&options.output)?;
        if options.emit_bytecode && output.is_terminal() {
            let message = "bytecode would garble the terminal; name a file with -o, or use a pipe";
            return Err(Failure::Call(message.into()));
        }
        let mut is_valid = true;
        for (index, chunk) in input.chunks(marker).enumerate() {
            if let Some(marker) = marker.filter(|_| index > 0) {
                writeln!(output, "{marker}").map_err(Failure::Write)?;
            }
            let mut diagnostics = self.process_chunk(ctx, chunk, &mut output)?;
            if let Some(strictness) = options.verify_diagnostics {
                diagnostics = check_expectations(ctx, chunk, &diagnostics, strictness);
            }
            if !diagnostics.is_empty() {
                is_valid &= diagnostics.iter().all(|it| it.severity() != Severity::Error);
                output.flush().map_err(Failure::Write)?;
                report(ctx, chunk, &diagnostics);
            }
        }
        output.flush().map_err(Failure::Write)?;
        if is_valid { output.commit().map_err(Failure::Write) } else { Err(Failure::Reported) }
    }

    /// Prints the chunk unless it has errors, and returns those behind its warnings and remarks.
    fn process_chunk(
        &mut self,
        ctx: &mut Context,
        chunk: Chunk<'_>,
        output: &mut Output,
    ) -> Result<Vec<Diagnostic>, Failure> {
        ctx.forget_type_names();
        let (options, mut ir) = (self.options, Ir::new(ctx));
        let parsed = self.timing.measure(Phase::Parser, || {
            if options.no_implicit_module {
                chunk.parse_single(&mut ir)
            } else {
                chunk.parse(&mut ir)
            }
        });
        // A misspelt name should be compared with those of all dialects.
        if parsed.is_err() && !self.pending.0.is_empty() {
            drop(ir);
            self.pending.register(ctx, |_| true)?;
            return self.process_chunk(ctx, chunk, output);
        }
        let transformed =
            parsed.map_err(Diagnostics::from).and_then(|op| self.transform(&mut ir, op));
        let mut diagnostics = ir.take_reports();
        match transformed {
            Ok(op) => diagnostics.extend(self.print(&ir, op, output)?),
            Err(errors) => diagnostics.extend(errors),
        }
        Ok(diagnostics)
    }

    fn transform(&mut self, ir: &mut Ir<'_>, op: Op) -> Result<Op, Diagnostics> {
        let options = self.options;
        self.timing.measure(Phase::Verifier, || op.verify(ir))?;
        if options.verify_roundtrip {
            check_round_trip(ir, op)?;
        }
        let mut dumper = Dumper::new(options.dumps, options.print_options());
        let mut settings = RunOptions::new().verify_each(options.verify_each);
        if let Some(dumper) = &mut dumper {
            settings = settings.observer(dumper);
        }
        self.passes.run_with(ir, op, settings)?;
        Ok(op)
    }

    /// Returns why the op cannot be spelt, if that is so.
    fn print(
        &mut self,
        ir: &Ir<'_>,
        op: Op,
        output: &mut Output,
    ) -> Result<Option<Diagnostic>, Failure> {
        let options = self.options;
        let printed = self.timing.measure(Phase::Output, || match options.emit_bytecode {
            true => op.write_bytecode(ir, output),
            false => op.print(ir, options.print_options(), output).and_then(|()| writeln!(output)),
        });
        match printed.map_err(io::Error::downcast::<Diagnostic>) {
            Ok(()) => Ok(None),
            Err(Ok(unprintable)) => Ok(Some(unprintable)),
            Err(Err(error)) => Err(Failure::Write(error)),
        }
    }
}

fn show_dialects(ctx: &Context) -> Result<(), Failure> {
    let mut names: Vec<_> = ctx.dialects().collect();
    names.sort_unstable();
    writeln!(io::stdout(), "Available Dialects: {}", names.join(",")).map_err(Failure::Write)
}
