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
                let fault = match verdict(ctx, &theirs) {
                    // Text that has lost something is not to be matched.
                    Ok((mut ir, module)) => (meaning(&mut ir, module) == *own).then(|| {
                        let mut lines = printed.lines().zip(theirs.lines());
                        let first = lines.find(|(own, theirs)| own != theirs);
                        let line = first.map_or("", |it| it.1.trim());
                        Fault::new("is printed otherwise by the reference", line)
                    }),
                    Err(refusal) => {
                        let is_its_own = |it: &Answer| matches!(it, Answer::Printed(_));
                        let what = "is printed by the reference as text that is refused";
                        let reads_it = tool.ask(&[&theirs])?.iter().all(is_its_own);
                        reads_it.then(|| Fault::new(what, &refusal.message))
                    }
                };
                judgement.is_beyond_reference = fault.is_none();
                fault.map(|it| {
                    it.showing("odsl prints", printed).showing("the reference prints", &theirs)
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
