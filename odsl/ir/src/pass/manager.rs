//! A pipeline as data: passes and nested pipelines, with the time that each has taken.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::definition::{Pass, PassEntry, Transform};
use crate::{Ir, Op, Result};

/// Stands for the name of every op that is isolated from above.
pub(super) const ANY: &str = "any";

/// A pipeline: passes to run on an op, and pipelines to run on the ops directly inside it.
///
/// ```
/// use odsl_ir::{Canonicalize, Context, Cse, Ir, PassManager, Source};
///
/// let mut passes = PassManager::new("builtin.module");
/// passes.nest("any").add(Cse).add(Canonicalize::default());
///
/// let ctx = Context::new();
/// let mut ir = Ir::new(&ctx);
/// let module = ir.parse(Source::new("in.mlir", "module @a {} module @b {}"))?;
/// passes.run(&mut ir, module)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct PassManager {
    /// The name of the ops that it runs on, or [`ANY`].
    pub(super) anchor: String,
    pub(super) steps: Vec<Step>,
}

#[derive(Debug)]
pub(super) struct Step {
    pub(super) work: Work,
    nanoseconds: AtomicU64,
}

#[derive(Debug)]
pub(super) enum Work {
    Pass(NamedTransform),
    Nested(PassManager),
}

#[derive(Debug)]
pub(super) struct NamedTransform {
    pub(super) name: String,
    pub(super) title: String,
    pub(super) transform: Transform,
}

/// How long a pass or a nested pipeline has taken, in all runs so far.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PassTime {
    /// The title of a pass, or the likes of `'func.func' Pipeline`.
    pub title: String,
    /// With the verification after it. Of work that threads have shared, the mean of their times.
    pub time: Duration,
    /// The steps of a nested pipeline.
    pub nested: Vec<PassTime>,
}

impl PassManager {
    /// An empty pipeline for ops with the name `anchor`, or with `"any"` for all isolated ops.
    pub fn new(anchor: impl Into<String>) -> Self {
        Self { anchor: anchor.into(), steps: Vec::new() }
    }

    /// Appends a pass. For one that threads cannot share, use [`PassManager::add_entry`].
    pub fn add<P: Pass + Send + Sync>(&mut self, pass: P) -> &mut Self {
        let is_sequential = pass.is_sequential();
        let transform = Transform::new(move |ir, op| pass.run(ir, op)).sequential(is_sequential);
        self.push_pass(P::NAME, P::TITLE, transform)
    }

    /// Appends a function as a pass.
    pub fn add_fn(
        &mut self,
        name: &str,
        run: impl Fn(&mut Ir<'_>, Op) -> Result<()> + Send + Sync + 'static,
    ) -> &mut Self {
        self.push_pass(name, name, Transform::new(run))
    }

    /// Appends a pass with options as a command line gives them, such as `a=1 b`.
    ///
    /// # Errors
    /// If the pass does not take one of them, or it has a wrong value.
    pub fn add_entry(&mut self, entry: &PassEntry, options: &str) -> Result<&mut Self> {
        Ok(self.push_pass(entry.name(), &entry.title, (entry.create)(options)?))
    }

    /// Appends a pipeline for the ops directly inside that `anchor` names, and gives it.
    ///
    /// If the last step is such a pipeline already, that one goes on.
    pub fn nest(&mut self, anchor: &str) -> &mut Self {
        let last = self.steps.last().map(|step| &step.work);
        if !matches!(last, Some(Work::Nested(nested)) if nested.anchor == anchor) {
            self.push(Work::Nested(Self::new(anchor)));
        }
        match self.steps.last_mut().map(|step| &mut step.work) {
            Some(Work::Nested(nested)) => nested,
            _ => unreachable!("the last step is a nested pipeline"),
        }
    }

    /// The time of each step.
    pub fn times(&self) -> Vec<PassTime> {
        let time_of = |step: &Step| {
            let time = Duration::from_nanos(step.nanoseconds.load(Ordering::Relaxed));
            match &step.work {
                Work::Pass(pass) => PassTime { title: pass.title.clone(), time, nested: vec![] },
                Work::Nested(nested) => {
                    let title = format!("'{}' Pipeline", nested.anchor);
                    PassTime { title, time, nested: nested.times() }
                }
            }
        };
        self.steps.iter().map(time_of).collect()
    }

    pub(super) fn is_sequential(&self) -> bool {
        self.steps.iter().any(|step| match &step.work {
            Work::Pass(pass) => pass.transform.is_sequential,
            Work::Nested(nested) => nested.is_sequential(),
        })
    }

    fn push_pass(&mut self, name: &str, title: &str, transform: Transform) -> &mut Self {
        self.push(Work::Pass(NamedTransform { name: name.into(), title: title.into(), transform }));
        self
    }

    fn push(&mut self, work: Work) {
        self.steps.push(Step { work, nanoseconds: AtomicU64::new(0) });
    }
}

impl Step {
    pub(super) fn charge(&self, time: Duration) {
        self.nanoseconds.fetch_add(time.as_nanos() as u64, Ordering::Relaxed);
    }
}
