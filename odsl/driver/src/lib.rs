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

mod arguments;
mod dialects;
mod dump;
mod expect;
mod failure;
mod input;
mod mc;
mod options;
mod output;
mod passes;
mod report;
mod roundtrip;
mod run;
mod timing;

use std::process::ExitCode;

use clap::{Args, Command, FromArgMatches};
#[doc(no_inline)]
pub use odsl_ir::{Canonicalize, Cse, Dce, Pass, PassOptions};
use odsl_ir::{Context, Ir, Op, PassEntry, PassRegistry, Result};

use crate::arguments::split_arguments;
pub use crate::dialects::{Load, Register};
use crate::dialects::{Offer, Pending};
use crate::failure::Failure;
pub use crate::mc::McDriver;
use crate::options::Options;

/// What `odslc` shares with this crate, which it pins exactly. It names types of clap.
#[doc(hidden)]
pub mod __odslc {
    pub use crate::arguments::{PassFlag, split_arguments};
    pub use crate::options::Options;
}

/// A tool that parses, verifies, transforms and prints IR of the dialects that it is given.
#[derive(Clone, Debug)]
#[must_use]
pub struct Driver {
    name: &'static str,
    version: Option<&'static str>,
    dialects: Vec<Offer>,
    passes: Vec<PassEntry>,
}

impl Driver {
    /// A tool with this name that knows only the `builtin` dialect and the general passes.
    pub fn new(name: &'static str) -> Self {
        Self { name, version: None, dialects: Vec::new(), passes: Vec::new() }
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
    pub fn dialects(self, dialects: impl IntoIterator<Item = (&'static str, Register)>) -> Self {
        self.dialects_loaded(Load::Always, dialects)
    }

    /// Offers dialects that cost nothing until `load` says that they are needed.
    pub fn dialects_loaded(
        mut self,
        load: Load,
        dialects: impl IntoIterator<Item = (&'static str, Register)>,
    ) -> Self {
        self.dialects.extend(dialects.into_iter().map(|(name, register)| Offer {
            name,
            register,
            load,
        }));
        self
    }

    /// Offers a pass, as a flag and in pipelines, in place of any other that has its name.
    pub fn pass<P: Pass>(self) -> Self {
        self.pass_entry(PassEntry::of::<P>())
    }

    /// Like [`Driver::pass`], for a function.
    pub fn pass_fn(
        self,
        name: &str,
        run: impl Fn(&mut Ir<'_>, Op) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        self.pass_entry(PassEntry::from_fn(name, run))
    }

    fn pass_entry(mut self, entry: PassEntry) -> Self {
        self.passes.push(entry);
        self
    }

    /// Runs the tool on the arguments of the process.
    ///
    /// The status is 0 for success, 1 for an error in the input, and 2 for a wrong call.
    #[must_use]
    pub fn main(self) -> ExitCode {
        let mut command = Options::augment_args(Command::new(self.name))
            .about("Parses, verifies, transforms and prints MLIR text")
            .long_about(None)
            .version(self.version);
        let (arguments, flags) = split_arguments(&command, std::env::args_os());
        let options = command
            .try_get_matches_from_mut(arguments)
            .and_then(|matches| Options::from_arg_matches(&matches))
            .unwrap_or_else(|error| error.exit());
        let has_passes = !flags.is_empty() || options.pass_pipeline.is_some();
        let (ctx, pending) = match self.context(&options, has_passes) {
            Ok(both) => both,
            Err(failure) => return failure.report(),
        };
        let mut registry = PassRegistry::for_context(&ctx);
        registry.extend(self.passes);
        options.run_with(command, &flags, ctx, pending, &registry)
    }

    fn context(&self, options: &Options, has_passes: bool) -> Result<(Context, Pending), Failure> {
        let mut ctx = Context::new();
        options
            .check_dialects(ctx.dialects().chain(self.dialects.iter().map(|offer| offer.name)))?;
        let wanted = self.dialects.iter().filter(|offer| options.wants_dialect(offer.name));
        let mut pending = Pending(wanted.copied().collect());
        let latest = if options.show_dialects || options.dialects.is_some() {
            Load::WhenNamed
        } else if has_passes || options.help {
            Load::ForPasses
        } else {
            Load::Always
        };
        pending.register(&mut ctx, |offer| offer.load <= latest)?;
        Ok((ctx, pending))
    }
}
