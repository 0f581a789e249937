//! Runs one rule or one declared pass, for the checks of definitions.

use super::declared::choose;
use super::options::PassOptions;
use crate::base::bail;
use crate::hook::pass::Chosen;
use crate::rewrite::apply::{Event, Settings, apply_once};
use crate::rewrite::canonicalize::canonicalize;
use crate::rewrite::lowering::run_declared;
use crate::{Context, Ir, Op, Result};

/// What is tried.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trial<'a> {
    /// The full name of a pass, in place of `--canonicalize`.
    pub pass: Option<&'a str>,
    /// Its options, as a command line gives them.
    pub options: &'a str,
    /// The label of a rule.
    pub rule: &'a str,
}

impl Trial<'_> {
    fn chosen(&self, ctx: &Context) -> Result<Option<Chosen>> {
        let Some(name) = self.pass else { return Ok(None) };
        let Some(def) = ctx.extensions.passes.iter().find(|def| def.name == name) else {
            bail!("the pass {name} is not registered");
        };
        PassOptions::read(self.options, |given| choose(def, given)).map(Some)
    }
}

/// Applies the rule to the ops inside `root`, with the clean-ups, and says how often it fired, and why
/// it last did not. A rule of a lowering needs the others, so there the whole pass runs.
pub fn apply_rule(ir: &mut Ir<'_>, root: Op, trial: Trial<'_>) -> Result<(usize, Option<String>)> {
    let (mut fired, mut reason) = (0, None);
    let mut observe = |event: Event<'_>| match event.reason {
        _ if event.rule != trial.rule => {}
        Some(text) => reason = Some(text.to_owned()),
        None => fired += 1,
    };
    let pass = trial.chosen(ir.context())?;
    let is_lowering = pass.as_ref().is_some_and(|it| it.def.is_lowering(ir.context()));
    let settings =
        Settings { pass, explains: true, observer: Some(&mut observe), ..Settings::default() };
    match is_lowering {
        true => run_declared(ir, root, settings)?,
        false => canonicalize(ir, root, Settings { only: Some(trial.rule), ..settings })?,
    }
    Ok((fired, reason))
}

/// Runs the whole pass.
pub fn run_pass(ir: &mut Ir<'_>, root: Op, trial: Trial<'_>) -> Result<()> {
    run_declared(ir, root, Settings { pass: trial.chosen(ir.context())?, ..Settings::default() })
}

/// Tries the rule on one op, and says whether it fired.
pub fn try_rule(ir: &mut Ir<'_>, op: Op, trial: Trial<'_>) -> Result<bool> {
    let settings = Settings {
        pass: trial.chosen(ir.context())?,
        only: Some(trial.rule),
        ..Settings::default()
    };
    apply_once(ir, op, &settings)
}
