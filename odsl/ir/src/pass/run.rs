//! Runs a pipeline: each pass in turn, with verification after it.

use std::fmt;
use std::ops::ControlFlow;
use std::time::Instant;

use super::manager::{ANY, NamedTransform, PassManager, Work};

use crate::context::dialect::{Traits, dialect_of};
use crate::ir::spread::spread;
use crate::{Context, Diagnostic, Diagnostics, Ir, Location, Op, OpKind, Result, Severity};

/// One pass on one op.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PassRun<'a> {
    /// The name of the pass.
    pub name: &'a str,
    /// What dumps of the IR call it.
    pub title: &'a str,
    /// The op that it runs on.
    pub op: Op,
}

/// Something that looks at the IR between passes, as `--mlir-print-ir-after-all` does.
pub trait PassObserver {
    /// The pass is about to run.
    fn before(&mut self, ir: &Ir<'_>, run: PassRun<'_>);

    /// The pass has run. If it has failed, the IR may be invalid, and its op may be erased.
    fn after(&mut self, ir: &Ir<'_>, run: PassRun<'_>, has_failed: bool);
}

/// How a pipeline is run. By default the IR is verified after each pass, and nothing observes it.
#[derive(Default)]
#[must_use]
pub struct RunOptions<'a> {
    skips_verification: bool,
    observer: Option<&'a mut dyn PassObserver>,
}

impl<'a> RunOptions<'a> {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets whether the IR is verified after each pass that has edited it.
    pub fn verify_each(self, verify_each: bool) -> Self {
        Self { skips_verification: !verify_each, ..self }
    }

    /// Has `observer` told of each pass on each op, in order. All passes then run on one thread.
    pub fn observer(self, observer: &'a mut dyn PassObserver) -> Self {
        Self { observer: Some(observer), ..self }
    }
}

impl fmt::Debug for RunOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RunOptions").finish_non_exhaustive()
    }
}

impl PassManager {
    /// Runs the pipeline on `op`, which must be valid. [`Ir::take_reports`] then has the warnings
    /// and remarks of its passes.
    ///
    /// # Errors
    /// If a pass fails or leaves invalid IR. A nested pipeline still runs on the other ops that it
    /// is for, and the errors of all are given.
    pub fn run(&self, ir: &mut Ir<'_>, op: Op) -> Result<(), Diagnostics> {
        self.run_with(ir, op, RunOptions::new())
    }

    /// Like [`PassManager::run`], with options.
    ///
    /// # Errors
    /// As for [`PassManager::run`].
    pub fn run_with(
        &self,
        ir: &mut Ir<'_>,
        op: Op,
        options: RunOptions<'_>,
    ) -> Result<(), Diagnostics> {
        check_anchors(self, ir.context()).map_err(|error| error.or_at(op.location(ir)))?;
        if self.anchor != ANY && self.anchor != op.name(ir) {
            return Err(op
                .error(ir, format!("cannot take a pipeline for '{}'", self.anchor))
                .into());
        }
        Runner { options, threads: 1 }.run_pipeline(self, ir, op)
    }
}

/// Catches a misspelt op. One of a dialect that is not registered just matches nothing.
fn check_anchors(pipeline: &PassManager, ctx: &Context) -> Result<()> {
    if pipeline.anchor != ANY && ctx.dialect(dialect_of(&pipeline.anchor)).is_some() {
        OpKind::new(ctx, &pipeline.anchor).map_err(|error| error.prefixed("in the pipeline: "))?;
    }
    pipeline.steps.iter().try_for_each(|step| match &step.work {
        Work::Pass(_) => Ok(()),
        Work::Nested(nested) => check_anchors(nested, ctx),
    })
}

struct Runner<'a> {
    options: RunOptions<'a>,
    /// How many runners share the work, and so its time.
    threads: u32,
}

impl Runner<'_> {
    fn run_pipeline(
        &mut self,
        pipeline: &PassManager,
        ir: &mut Ir<'_>,
        op: Op,
    ) -> Result<(), Diagnostics> {
        if !pipeline.steps.is_empty() && !op.is(ir, Traits::ISOLATED) {
            let message = "is not known to be isolated from above, so no pass can run on it";
            return Err(op.error(ir, message).into());
        }
        pipeline.steps.iter().try_for_each(|step| {
            let start = Instant::now();
            let outcome = match &step.work {
                Work::Pass(pass) => self.run_pass(pass, ir, op),
                Work::Nested(nested) => self.run_nested(nested, ir, op),
            };
            step.charge(start.elapsed() / self.threads);
            outcome
        })
    }

    fn run_pass(
        &mut self,
        pass: &NamedTransform,
        ir: &mut Ir<'_>,
        op: Op,
    ) -> Result<(), Diagnostics> {
        let run = PassRun { name: &pass.name, title: &pass.title, op };
        if let Some(observer) = &mut self.options.observer {
            observer.before(ir, run);
        }
        let (subject, revision) = (Subject::of(ir, op), ir.revision);
        let outcome = match apply(pass, ir, op) {
            Ok(()) => self.verify_if_edited(ir, op, revision).map_err(|errors| (errors, "after")),
            Err(errors) => Err((errors, "in")),
        };
        if let Some(observer) = &mut self.options.observer {
            observer.after(ir, run, outcome.is_err());
        }
        outcome.map_err(|(errors, when)| {
            subject.blame(errors, &format!("{when} pass '{}' on", pass.name))
        })
    }

    fn run_nested(
        &mut self,
        pipeline: &PassManager,
        ir: &mut Ir<'_>,
        parent: Op,
    ) -> Result<(), Diagnostics> {
        let (subject, revision) = (Subject::of(ir, parent), ir.revision);
        let is_target = |op: &Op| match &*pipeline.anchor {
            ANY => op.is(ir, Traits::ISOLATED),
            name => op.name(ir) == name,
        };
        let inside = parent.regions(ir).iter().flat_map(|region| region.ops(ir));
        let targets: Vec<Op> = inside.filter(is_target).collect();
        let mut errors = Vec::new();
        let is_sequential = self.options.observer.is_some() || pipeline.is_sequential();
        let skips_verification = self.options.skips_verification;
        let threads = ir.context().threads().get().min(targets.len()) as u32;
        let start = || {
            |ir: &mut Ir<'_>, op| {
                let options = RunOptions { skips_verification, observer: None };
                Runner { options, threads }.run_pipeline(pipeline, ir, op).is_ok()
            }
        };
        let mut run_in_place = |ir: &mut Ir<'_>, op: Op| {
            if !op.is_erased(ir) {
                errors.extend(self.run_pipeline(pipeline, ir, op).err().into_iter().flatten());
            }
            ControlFlow::Continue(())
        };
        let done =
            if is_sequential { 0 } else { spread(ir, parent, &targets, start, &mut run_in_place)? };
        targets[done..].iter().for_each(|&op| _ = run_in_place(ir, op));
        if !errors.is_empty() {
            return Err(Diagnostics(errors));
        }
        // Each op is valid by itself, but may no longer suit those that name it.
        self.verify_if_edited(ir, parent, revision).map_err(|errors| {
            subject.blame(errors, &format!("after the passes on '{}' in", pipeline.anchor))
        })
    }

    fn verify_if_edited(&self, ir: &mut Ir<'_>, op: Op, revision: u64) -> Result<(), Diagnostics> {
        if op.is_erased(ir) {
            return Err(Diagnostic::error("the op that the pipeline runs on was erased").into());
        }
        if self.options.skips_verification || ir.revision == revision {
            Ok(())
        } else {
            op.verify_and_remember(ir)
        }
    }
}

/// Runs the pass, and fails with the errors that it has reported and the one that it returns.
fn apply(pass: &NamedTransform, ir: &mut Ir<'_>, op: Op) -> Result<(), Diagnostics> {
    let mut earlier = ir.take_reports();
    let returned = (pass.transform.run)(ir, op);
    let mut errors: Vec<_> =
        ir.reports.extract_if(.., |it| it.severity() == Severity::Error).collect();
    errors.extend(returned.err());
    earlier.append(&mut ir.reports);
    ir.reports = earlier;
    if errors.is_empty() { Ok(()) } else { Err(Diagnostics(errors)) }
}

/// What errors say of the op that a pass runs on. It is read first, since the pass may erase the op.
struct Subject<'ctx> {
    name: &'ctx str,
    symbol: Option<&'ctx str>,
    location: Location,
}

impl<'ctx> Subject<'ctx> {
    fn of(ir: &Ir<'ctx>, op: Op) -> Self {
        let symbol = op.symbol_name(ir).map(|name| name.as_str(ir.context()));
        Self { name: op.name(ir), symbol, location: op.location(ir) }
    }

    /// This goes into the message, since `--verify-diagnostics` would want a note announced.
    fn blame(&self, errors: Diagnostics, occasion: &str) -> Diagnostics {
        let symbol = self.symbol.map(|name| format!(" @{name}")).unwrap_or_default();
        let suffix = format!(" ({occasion} '{}'{symbol})", self.name);
        Diagnostics(
            errors.into_iter().map(|it| it.or_at(self.location).suffixed(&suffix)).collect(),
        )
    }
}
