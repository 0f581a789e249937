//! The `main` function of a tool like `mlir-opt`, for any dialects.
//!
//! ```no_run
//! # mod toy { pub fn register(_: &mut odsl_ir::Context) -> odsl_ir::Result<()> { Ok(()) } }
//! fn main() -> std::process::ExitCode {
//!     odsl_driver::Driver::new("toy-opt").dialect("toy", toy::register).main()
//! }
//! ```
//!
//! [`McDriver`] is a tool like `llvm-mc`, for any instruction sets.

mod expect;
mod failure;
mod input;
mod mc;
mod options;
mod output;
mod pass;
mod report;
mod run;
mod timing;

use std::process::ExitCode;

use clap::{Args, Command, FromArgMatches};
#[doc(no_inline)]
pub use odsl_ir::{Canonicalize, Cse, Dce, Pass, PassOptions};
use odsl_ir::{Context, Result};

use crate::failure::Failure;
pub use crate::mc::McDriver;
use crate::options::Options;
use crate::pass::{Offer, pipeline};

/// What `odslc` shares with this crate, which it pins exactly. It names types of clap.
#[doc(hidden)]
pub mod __odslc {
    pub use crate::options::Options;
    pub use crate::pass::Passes;
}

/// Adds a dialect, and those that it needs, to a context.
pub type Register = fn(&mut Context) -> Result<()>;

/// A tool that parses, verifies, transforms and prints IR of the dialects that it is given.
#[derive(Clone, Debug)]
#[must_use]
pub struct Driver {
    name: &'static str,
    version: Option<&'static str>,
    dialects: Vec<(&'static str, Register)>,
    passes: Vec<Offer>,
}

impl Driver {
    /// A tool with this name that knows only the `builtin` dialect.
    pub fn new(name: &'static str) -> Self {
        Self {
            name,
            version: None,
            dialects: Vec::new(),
            passes: vec![Offer::of::<Canonicalize>()],
        }
    }

    /// Sets what `--version` prints.
    pub fn version(self, version: &'static str) -> Self {
        Self { version: Some(version), ..self }
    }

    /// Offers a dialect. It is registered unless `--dialects` leaves it out.
    pub fn dialect(self, name: &'static str, register: Register) -> Self {
        self.dialects([(name, register)])
    }

    /// Offers several dialects.
    pub fn dialects(
        mut self,
        dialects: impl IntoIterator<Item = (&'static str, Register)>,
    ) -> Self {
        self.dialects.extend(dialects);
        self
    }

    /// Offers a pass as a flag. Passes run in the order of their flags, as often as they are given.
    pub fn pass<P: Pass>(mut self) -> Self {
        self.passes.retain(|offer| offer.name != P::NAME);
        self.passes.push(Offer::of::<P>());
        self
    }

    /// Runs the tool on the arguments of the process.
    ///
    /// The status is 0 for success, 1 for an error in the input, and 2 for a wrong call.
    #[must_use]
    pub fn main(self) -> ExitCode {
        let command = Options::augment_args(Command::new(self.name))
            .about("Parses, verifies and prints MLIR text")
            .long_about(None)
            .version(self.version)
            .args(self.passes.iter().map(Offer::flag));
        let arguments = Options::normalize_for(&command, std::env::args_os());
        let matches = command.get_matches_from(arguments);
        let options = Options::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let run = |passes: Vec<_>| Ok(options.run_passes(self.context(&options)?, &passes));
        pipeline(&self.passes, &matches).and_then(run).unwrap_or_else(Failure::report)
    }

    fn context(&self, options: &Options) -> Result<Context, Failure> {
        let mut ctx = Context::new();
        options.check_dialects(ctx.dialects().chain(self.dialects.iter().map(|each| each.0)))?;
        for &(name, register) in self.dialects.iter().filter(|each| options.wants_dialect(each.0)) {
            register(&mut ctx)
                .map_err(|error| Failure::Call(format!("cannot register '{name}': {error}")))?;
        }
        Ok(ctx)
    }
}
