//! Runs a program by the meanings of its ops, and compares what two give.

use foldhash::HashMap;
use odsl_ir::__private::{Ending, Evaluator, Scalar};
use odsl_ir::{Op, Value};

use super::program::{BORDER, Program};

/// An element, and whether the real one may differ from it.
#[derive(Clone)]
pub(super) struct Known {
    pub(super) scalar: Scalar,
    pub(super) is_inexact: bool,
}

pub(super) enum Outcome {
    Results(Vec<Known>),
    Undefined,
    /// An op has no meaning, or none for these values.
    Unknown,
}

pub(super) struct Runner<'a> {
    program: &'a Program<'a>,
    evaluator: Evaluator<'a>,
    /// The ops that compute something.
    steps: Vec<Op>,
    known: HashMap<Value, Known>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(program: &'a Program<'a>) -> Self {
        let (ir, mut known, mut steps) = (&program.ir, HashMap::default(), Vec::new());
        for op in program.block.ops(ir).filter(|op| op.name(ir) != BORDER) {
            let constant = match op.has_trait(ir, "ConstantLike") {
                true if op.has_trait(ir, "PoisonLike") => Some(Scalar::POISON),
                true => op
                    .inherent_attrs(ir)
                    .next()
                    .and_then(|it| Scalar::of_attr(ir.context(), it.value)),
                false => None,
            };
            match constant {
                Some(scalar) => known.extend(
                    op.results(ir)
                        .iter()
                        .map(|&it| (it, Known { scalar: scalar.clone(), is_inexact: false })),
                ),
                None => steps.push(op),
            }
        }
        Self { program, evaluator: Evaluator::new(ir), steps, known }
    }

    pub(super) fn run(&mut self, inputs: &[Scalar], index_width: u32) -> Outcome {
        let Self { program, evaluator, steps, known } = self;
        let (ir, exact) =
            (&program.ir, |scalar: &Scalar| Known { scalar: scalar.clone(), is_inexact: false });
        known.extend(program.variables.iter().copied().zip(inputs.iter().map(exact)));
        for &op in steps.iter() {
            let operands = || op.operands(ir).iter().map(|it| known.get(it));
            let was_inexact = operands().flatten().any(|it| it.is_inexact);
            let Ok(found) =
                evaluator.evaluate(op, operands().map(|it| Some(it?.scalar.clone())), index_width)
            else {
                return Outcome::Unknown;
            };
            let is_poison = match found.ending {
                Ending::Defined => false,
                Ending::Poison | Ending::Poisoned => true,
                Ending::Undefined => return Outcome::Undefined,
                Ending::Unknown => return Outcome::Unknown,
            };
            for (&value, result) in op.results(ir).iter().zip(found.results) {
                let scalar = result.filter(|_| !is_poison).unwrap_or(Scalar::POISON);
                known.insert(value, Known { scalar, is_inexact: was_inexact || found.is_inexact });
            }
        }
        program
            .sink
            .operands(ir)
            .iter()
            .map(|it| known.get(it).cloned())
            .collect::<Option<_>>()
            .map_or(Outcome::Unknown, Outcome::Results)
    }
}

/// What one run of each side shows.
#[derive(PartialEq, Eq, PartialOrd, Ord, Clone)]
pub(super) enum Verdict {
    /// The left side is undefined or poison, or its meaning is not known.
    Open,
    Inexact,
    RightUnknown,
    Agrees,
    /// With what the two sides do, in words.
    Differs(String),
}

/// `widths` are those of the results.
pub(super) fn compare(left: &Outcome, right: &Outcome, widths: &[u32]) -> Verdict {
    let Outcome::Results(left) = left else { return Verdict::Open };
    let gives = |it: &Known, width| match it.scalar.is_poison() {
        true => "is poison".to_owned(),
        false => format!("gives {}", it.scalar.display(width)),
    };
    let verdict = |(position, (left, &width)): (usize, (&Known, &u32))| {
        let wrong = match right {
            Outcome::Unknown => return Verdict::RightUnknown,
            _ if left.is_inexact => return Verdict::Inexact,
            Outcome::Undefined => "is undefined behaviour".to_owned(),
            _ if left.scalar.is_poison() => return Verdict::Open,
            Outcome::Results(all) if !all[position].scalar.is_same(&left.scalar, width) => {
                gives(&all[position], width)
            }
            Outcome::Results(all) if all[position].is_inexact => {
                "may give another value".to_owned()
            }
            Outcome::Results(_) => return Verdict::Agrees,
        };
        let which =
            if widths.len() > 1 { format!("for result #{position} ") } else { String::new() };
        Verdict::Differs(format!(
            "{which}the left side {} and the right side {wrong}",
            gives(left, width)
        ))
    };
    left.iter().zip(widths).enumerate().map(verdict).max().unwrap_or(Verdict::Open)
}
