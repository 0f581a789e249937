//! Running the meaning of an op on one element.

use smallvec::SmallVec;

use super::{Behavior, Cx};
use crate::context::attrs::scalar::Scalar;
use crate::{Ir, Op, Result};

/// What the meaning of an op says about one element.
#[derive(Clone, Debug)]
pub struct Evaluation {
    pub(crate) op: Op,
    /// Absent for one that has no element at this place.
    pub(crate) operands: SmallVec<[Option<Scalar>; 3]>,
    pub(crate) index_width: u32,
    /// Those that were given before the meaning ended.
    pub results: SmallVec<[Option<Scalar>; 2]>,
    /// How it ended.
    pub ending: Ending,
    /// The real results may differ from these.
    pub is_inexact: bool,
    pub(crate) is_unfolded: bool,
}

/// How a meaning ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// With all its results.
    Defined,
    /// It read an operand that is poison.
    Poisoned,
    /// It found its results to be poison.
    Poison,
    /// It found undefined behaviour.
    Undefined,
    /// It does not say what the op computes here.
    Unknown,
}

/// Runs meanings in one IR.
#[derive(Debug)]
pub struct Evaluator<'a>(pub(crate) Cx<'a>);

impl<'a> Evaluator<'a> {
    /// For the ops of `ir`.
    #[inline]
    pub fn new(ir: &'a Ir<'a>) -> Self {
        Self(Cx::with_ir(ir))
    }

    /// What `op` computes from an element of each operand. It fails only if that needs Rust.
    pub fn evaluate(
        &mut self,
        op: Op,
        operands: impl Iterator<Item = Option<Scalar>>,
        index_width: u32,
    ) -> Result<Evaluation> {
        let (cx, ir) = (&self.0, self.0.ir()?);
        *cx.evaluation() = Some(Evaluation {
            op,
            operands: operands.collect(),
            index_width,
            results: SmallVec::from_elem(None, op.results(ir).len()),
            ending: Ending::Unknown,
            is_inexact: false,
            is_unfolded: false,
        });
        let outcome = Behavior::of(cx.context(), op.kind(ir)).means.map(|means| means(cx, op));
        let mut evaluation = cx.evaluation().take().expect("it was just put there");
        self.0.reset();
        match outcome {
            Some(Err(error)) if error.needs_rust() => return Err(error),
            Some(Ok(())) if evaluation.results.iter().all(Option::is_some) => {
                evaluation.ending = Ending::Defined
            }
            _ => {}
        }
        Ok(evaluation)
    }
}
