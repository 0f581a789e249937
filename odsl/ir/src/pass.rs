//! Passes: whole transformations, with names and options.

use std::fmt::Display;
use std::io::{self, Write};
use std::str::FromStr;

use crate::base::bail;
use crate::rewrite::canonicalize::{Event, Settings, canonicalize};
use crate::{Diagnostic, Ir, Op, Result};

/// A transformation that a tool offers as the flag `--NAME`, or `--NAME="key=value key=value"`.
pub trait Pass: Sized + 'static {
    /// The flag, without its dashes.
    const NAME: &'static str;

    /// What `--help` says of it and of its options.
    const SUMMARY: &'static str;

    /// The pass for one use of the flag. An option that it does not take is an error.
    ///
    /// # Errors
    /// If an option has a wrong value.
    fn new(options: &mut PassOptions<'_>) -> Result<Self>;

    /// Transforms what is nested in `root`, which is valid. It is verified again afterwards.
    ///
    /// # Errors
    /// If the IR cannot be transformed.
    fn run(&self, ir: &mut Ir<'_>, root: Op) -> Result<()>;
}

/// The `key=value` pairs that a pass was given. A bare `key` means `key=true`.
#[derive(Debug)]
pub struct PassOptions<'a> {
    given: Vec<(&'a str, &'a str)>,
    taken: Vec<&'static str>,
}

impl PassOptions<'_> {
    /// Makes a pass from options as a command line gives them, such as `a=1 b`.
    ///
    /// # Errors
    /// If the pass does not take one of them, or it has a wrong value.
    pub fn create<P: Pass>(text: &str) -> Result<P> {
        let given = text.split_whitespace().map(|it| it.split_once('=').unwrap_or((it, "true")));
        let mut options = PassOptions { given: given.collect(), taken: Vec::new() };
        let pass = P::new(&mut options)?;
        options.finish().map(|()| pass)
    }

    /// The value of the option `key`, if it was given. Of several, the last one counts.
    ///
    /// # Errors
    /// If it is no `T`.
    pub fn take<T: FromStr<Err: Display>>(&mut self, key: &'static str) -> Result<Option<T>> {
        self.taken.push(key);
        let Some(&(_, value)) = self.given.iter().rfind(|option| option.0 == key) else {
            return Ok(None);
        };
        let wrong =
            |error| Diagnostic::error(format!("'{value}' is no value for '{key}': {error}"));
        value.parse().map(Some).map_err(wrong)
    }

    fn finish(self) -> Result<()> {
        let Some((key, _)) = self.given.iter().find(|option| !self.taken.contains(&option.0))
        else {
            return Ok(());
        };
        let known = if self.taken.is_empty() { "none".to_owned() } else { self.taken.join(", ") };
        Err(Diagnostic::error(format!("there is no option '{key}'; it takes {known}")))
    }
}

/// `--dce`, which runs [`Ir::eliminate_dead_code`].
#[derive(Clone, Copy, Debug)]
pub struct Dce;

impl Pass for Dce {
    const NAME: &str = "dce";
    const SUMMARY: &str = "Erase unreachable blocks, and unused ops that change no memory";

    fn new(_: &mut PassOptions<'_>) -> Result<Self> {
        Ok(Self)
    }

    fn run(&self, ir: &mut Ir<'_>, root: Op) -> Result<()> {
        ir.eliminate_dead_code(root)
    }
}

/// `--cse`, which runs [`Ir::eliminate_common_subexpressions`].
#[derive(Clone, Copy, Debug)]
pub struct Cse;

impl Pass for Cse {
    const NAME: &str = "cse";
    const SUMMARY: &str = "Replace ops by equivalent ones that dominate them";

    fn new(_: &mut PassOptions<'_>) -> Result<Self> {
        Ok(Self)
    }

    fn run(&self, ir: &mut Ir<'_>, root: Op) -> Result<()> {
        ir.eliminate_common_subexpressions(root)
    }
}

/// [`Ir::canonicalize`] as a pass.
///
/// The option `trace` prints each rule as it fires, and `explain` also those that pass an op over.
#[derive(Clone, Copy, Debug, Default)]
pub struct Canonicalize {
    traces: bool,
    explains: bool,
    keeps_regions: bool,
    is_bottom_up: bool,
}

impl Pass for Canonicalize {
    const NAME: &str = "canonicalize";
    const SUMMARY: &str =
        "Fold ops and apply their rules until none fires (options: trace, explain)";

    fn new(options: &mut PassOptions<'_>) -> Result<Self> {
        let keeps_regions = match options.take::<String>("region-simplify")?.as_deref() {
            None | Some("normal") => false,
            Some("disabled") => true,
            Some(other) => {
                bail!("'{other}' is no value for 'region-simplify': choose normal or disabled")
            }
        };
        // MLIR's tests ask for what is always done here.
        options.take::<bool>("test-convergence")?;
        Ok(Self {
            traces: options.take("trace")?.unwrap_or(false),
            explains: options.take("explain")?.unwrap_or(false),
            keeps_regions,
            is_bottom_up: !options.take("top-down")?.unwrap_or(true),
        })
    }

    fn run(&self, ir: &mut Ir<'_>, root: Op) -> Result<()> {
        let ctx = ir.context();
        let mut print = |Event { rule, op, location, reason }: Event<'_>| {
            let place = location
                .position(ctx)
                .map(|at| format!("{}:{}:{}: ", at.file.as_str(ctx), at.line, at.column));
            let place = place.unwrap_or_default();
            // A trace that nobody reads is no reason to stop.
            let _ = match reason {
                None => writeln!(io::stderr(), "{place}{rule} rewrites '{op}'"),
                Some(reason) => {
                    writeln!(io::stderr(), "{place}{rule} passes over '{op}': {reason}")
                }
            };
        };
        let &Self { traces, explains, keeps_regions, is_bottom_up } = self;
        let observer = (traces || explains).then_some(&mut print as _);
        canonicalize(
            ir,
            root,
            Settings { keeps_regions, is_bottom_up, only: None, explains, observer },
        )
    }
}
