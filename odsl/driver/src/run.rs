//! The loop over the parts of the input: parse, verify, transform, print.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::thread;

use odsl_ir::{Context, Diagnostic, Ir, Op};

use crate::Options;
use crate::expect::check_expectations;
use crate::failure::Failure;
use crate::input::{Chunk, Input};
use crate::output::Output;
use crate::pass::{Passes, Step, pipeline};
use crate::report::report;
use crate::timing::{Phase, Timing};

impl Options {
    /// Does what the options say with the dialects of `ctx`, and reports on standard error.
    ///
    /// The status is 0 for success, 1 for an error in the input, and 2 for a wrong call.
    #[must_use]
    pub fn run(&self, ctx: Context, passes: &Passes) -> ExitCode {
        match pipeline(&Passes::offers(), &passes.0) {
            Ok(steps) => self.run_passes(ctx, &steps),
            Err(failure) => failure.report(),
        }
    }

    pub(crate) fn run_passes(&self, mut ctx: Context, passes: &[Step]) -> ExitCode {
        if self.allow_unregistered_dialect {
            ctx.allow_unregistered(true);
        }
        let cores = (!self.mlir_disable_threading).then(thread::available_parallelism);
        ctx.set_threads(cores.and_then(Result::ok).unwrap_or(NonZeroUsize::MIN));
        let mut timing = Timing::start();
        let outcome = self.check_dialects(ctx.dialects()).and_then(|()| {
            if self.show_dialects {
                show_dialects(&ctx)
            } else {
                self.process(&mut ctx, passes, &mut timing)
            }
        });
        if self.mlir_timing {
            timing.report();
        }
        outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
    }

    fn process(
        &self,
        ctx: &mut Context,
        passes: &[Step],
        timing: &mut Timing,
    ) -> Result<(), Failure> {
        let input = timing.measure(Phase::Read, || Input::read(&self.input))?;
        let mut output = Output::create(&self.output)?;
        let marker = self.split_input_file.as_deref();
        let mut is_valid = true;
        for (index, chunk) in input.chunks(marker).enumerate() {
            if let Some(marker) = marker.filter(|_| index > 0) {
                writeln!(output, "{marker}").map_err(Failure::Write)?;
            }
            ctx.forget_type_names();
            let mut errors = self.process_chunk(ctx, passes, chunk, &mut output, timing)?;
            if self.verify_diagnostics {
                errors = check_expectations(ctx, chunk, &errors);
            }
            if !errors.is_empty() {
                is_valid = false;
                output.flush().map_err(Failure::Write)?;
                report(ctx, chunk, &errors);
            }
        }
        output.flush().map_err(Failure::Write)?;
        if is_valid { output.commit().map_err(Failure::Write) } else { Err(Failure::Reported) }
    }

    /// Prints the chunk if it is valid, and otherwise returns what is wrong with it.
    fn process_chunk(
        &self,
        ctx: &Context,
        passes: &[Step],
        chunk: Chunk<'_>,
        output: &mut Output,
        timing: &mut Timing,
    ) -> Result<Vec<Diagnostic>, Failure> {
        let mut ir = Ir::new(ctx);
        let module = match timing.measure(Phase::Parse, || chunk.parse(&mut ir)) {
            Ok(module) => module,
            Err(error) => return Ok(vec![error]),
        };
        if let Err(errors) = timing.measure(Phase::Verify, || module.verify(&ir)) {
            return Ok(errors.into_iter().collect());
        }
        if let Err(errors) =
            passes.iter().try_for_each(|pass| run_pass(pass, &mut ir, module, timing))
        {
            return Ok(errors);
        }
        let printed =
            timing.measure(Phase::Print, || module.print(&ir, self.print_options(), output));
        match printed.and_then(|()| writeln!(output)).map_err(io::Error::downcast::<Diagnostic>) {
            Ok(()) => Ok(Vec::new()),
            Err(Ok(unprintable)) => Ok(vec![unprintable]),
            Err(Err(error)) => Err(Failure::Write(error)),
        }
    }
}

/// Runs one pass, and verifies what it leaves.
fn run_pass(
    pass: &Step,
    ir: &mut Ir<'_>,
    module: Op,
    timing: &mut Timing,
) -> Result<(), Vec<Diagnostic>> {
    let location = module.location(ir);
    timing
        .measure(Phase::Passes, || (pass.run)(ir, module))
        .map_err(|error| vec![error.or_at(location)])?;
    let blame = |error: Diagnostic| {
        let at = error.location().unwrap_or(location);
        error.with_note(at, format!("this is what --{} left", pass.name))
    };
    let verified = timing.measure(Phase::Verify, || module.verify(ir));
    verified.map_err(|errors| errors.into_iter().map(blame).collect())
}

fn show_dialects(ctx: &Context) -> Result<(), Failure> {
    let mut names: Vec<_> = ctx.dialects().collect();
    names.sort_unstable();
    writeln!(io::stdout(), "Available Dialects: {}", names.join(",")).map_err(Failure::Write)
}
