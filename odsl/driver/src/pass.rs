//! Passes, as the command line knows them.

use std::fmt::Display;
use std::str::FromStr;

use clap::{Arg, ArgAction, ArgMatches};
use odsl_ir::{Diagnostic, Ir, Op, Result};

use crate::report::Failure;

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

/// A pass with its options, ready to run.
pub(crate) struct Step {
    pub(crate) name: &'static str,
    pub(crate) run: Box<Run>,
}

type Run = dyn Fn(&mut Ir<'_>, Op) -> Result<()>;

/// A pass that a tool offers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offer {
    name: &'static str,
    summary: &'static str,
    create: fn(&mut PassOptions<'_>) -> Result<Box<Run>>,
}

impl Offer {
    pub(crate) fn of<P: Pass>() -> Self {
        let create = |options: &mut PassOptions<'_>| -> Result<Box<Run>> {
            let pass = P::new(options)?;
            Ok(Box::new(move |ir, root| pass.run(ir, root)))
        };
        Self { name: P::NAME, summary: P::SUMMARY, create }
    }

    pub(crate) fn flag(&self) -> Arg {
        let flag = Arg::new(self.name).long(self.name).help(self.summary).help_heading("Passes");
        let flag = flag.value_name("OPTIONS").num_args(0..=1).require_equals(true);
        flag.default_missing_value("").action(ArgAction::Append)
    }

    fn step(&self, options: &str) -> Result<Step> {
        let given = options.split_whitespace().map(|it| it.split_once('=').unwrap_or((it, "true")));
        let mut options = PassOptions { given: given.collect(), taken: Vec::new() };
        let run = (self.create)(&mut options)?;
        options.finish()?;
        Ok(Step { name: self.name, run })
    }
}

/// The passes that the command line asks for, in its order.
pub(crate) fn pipeline(offers: &[Offer], matches: &ArgMatches) -> Result<Vec<Step>, Failure> {
    let mut uses = Vec::new();
    for offer in offers {
        let positions = matches.indices_of(offer.name).into_iter().flatten();
        let options = matches.get_many::<String>(offer.name).into_iter().flatten();
        uses.extend(positions.zip(options).map(|(position, options)| (position, offer, options)));
    }
    uses.sort_by_key(|&(position, ..)| position);
    let step = |(_, offer, options): (_, &Offer, &String)| {
        offer.step(options).map_err(|error| Failure::Call(format!("--{}: {error}", offer.name)))
    };
    uses.into_iter().map(step).collect()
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
