//! Passes, as the command line knows them.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use odsl_ir::{Canonicalize, Cse, Dce, Ir, Op, Pass, PassOptions, Result};

use crate::failure::Failure;

/// A pass with its options, ready to run.
pub(crate) struct Step {
    pub(crate) name: &'static str,
    pub(crate) run: Box<Run>,
}

type Run = dyn Fn(&mut Ir<'_>, Op) -> Result<()>;

/// A pass that a tool offers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offer {
    pub(crate) name: &'static str,
    summary: &'static str,
    create: fn(&str) -> Result<Box<Run>>,
}

impl Offer {
    pub(crate) fn of<P: Pass>() -> Self {
        let create = |options: &str| -> Result<Box<Run>> {
            let pass: P = PassOptions::create(options)?;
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
        Ok(Step { name: self.name, run: (self.create)(options)? })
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

/// The flags of the passes that need no compiled dialect, for a command line that clap derives.
#[derive(Clone, Debug)]
pub struct Passes(pub(crate) ArgMatches);

impl Passes {
    pub(crate) fn offers() -> [Offer; 3] {
        [Offer::of::<Canonicalize>(), Offer::of::<Cse>(), Offer::of::<Dce>()]
    }
}

impl Args for Passes {
    fn augment_args(command: Command) -> Command {
        command.args(Self::offers().iter().map(Offer::flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Passes {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0 = matches.clone();
        Ok(())
    }
}
