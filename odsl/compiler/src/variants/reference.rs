//! Compares verdicts and text with those of another tool.

use std::io;

use odsl_ir::Context;

use super::judge::{Fault, Judgement, Status, meaning, verdict};
use super::parts::Case;

/// A tool like `mlir-opt`.
pub trait Reference: Sync {
    /// What it makes of each of `inputs`. Fails if it cannot be run at all.
    fn ask(&self, inputs: &[&str]) -> io::Result<Vec<Answer>>;
}

/// What a [`Reference`] makes of one input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It is valid, and this is its custom form.
    Printed(String),
    /// It is invalid, and this is the first error.
    Refused(String),
    /// The tool crashed, or did not end.
    Crashed,
}

/// Gives a fault to each case that has none yet, and on which the tool disagrees.
pub(super) fn compare(
    ctx: &Context,
    tool: &dyn Reference,
    tried: &mut [(Case, Judgement)],
) -> io::Result<()> {
    let is_judged =
        |it: &Judgement| matches!(it.status, Status::Valid { .. } | Status::Invalid { .. });
    let mut open: Vec<_> = tried.iter_mut().filter(|it| is_judged(&it.1)).collect();
    let answers = tool.ask(&open.iter().map(|it| it.0.text.as_str()).collect::<Vec<_>>())?;
    for ((_, judgement), answer) in open.iter_mut().zip(answers) {
        judgement.fault = match (&judgement.status, answer) {
            (Status::Valid { .. }, Answer::Refused(message)) => {
                Some(Fault::new("is accepted, but the reference refuses it", &message))
            }
            (Status::Invalid { message }, Answer::Printed(_)) => {
                Some(Fault::new("is refused, but the reference accepts it", message))
            }
            (Status::Valid { printed, meaning: own }, Answer::Printed(theirs))
                if theirs.trim() != printed.trim() =>
            {
                // Text that has lost something is not to be matched.
                let is_whole =
                    verdict(ctx, &theirs).is_ok_and(|(mut ir, it)| meaning(&mut ir, it) == *own);
                judgement.is_beyond_reference = !is_whole;
                is_whole.then(|| {
                    let fault = Fault::new("is printed otherwise by the reference", "");
                    fault.showing("odsl prints", printed).showing("the reference prints", &theirs)
                })
            }
            (_, answer) => {
                judgement.is_beyond_reference = answer == Answer::Crashed;
                None
            }
        };
    }
    Ok(())
}
