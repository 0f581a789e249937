//! Passes: whole transformations, with names and options.

use std::fmt::Display;
use std::str::FromStr;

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
