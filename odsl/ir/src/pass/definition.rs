//! The ways to define a pass: as a type, as a function, or from values known only at run time.

use std::fmt;
use std::sync::Arc;

use super::options::PassOptions;
use crate::{Ir, Op, Result};

/// A transformation that a tool offers as the flag `--NAME`, or `--NAME="key=value key=value"`.
pub trait Pass: Sized + 'static {
    /// The flag, without its dashes.
    const NAME: &'static str;

    /// What `--help` says of it and of its options.
    const SUMMARY: &'static str;

    /// What dumps of the IR and timings call it.
    const TITLE: &'static str = Self::NAME;

    /// The pass with these options. An option that it does not take is an error.
    ///
    /// A tool calls this once to check the options, and again for each op that it runs the pass on.
    ///
    /// # Errors
    /// If an option has a wrong value.
    fn new(options: &mut PassOptions<'_>) -> Result<Self>;

    /// Transforms what is nested in `root`, which is valid. It is verified again afterwards.
    ///
    /// # Errors
    /// If the IR cannot be transformed.
    fn run(&self, ir: &mut Ir<'_>, root: Op) -> Result<()>;

    /// Whether it has effects outside the `Ir`, such as printing. If so, it runs exactly once on
    /// each op, in their order and on the caller's thread.
    fn is_sequential(&self) -> bool {
        false
    }
}

impl PassOptions<'_> {
    /// Makes a pass from options as a command line gives them, such as `a=1 b`.
    ///
    /// # Errors
    /// If the pass does not take one of them, or it has a wrong value.
    pub fn create<P: Pass>(text: &str) -> Result<P> {
        PassOptions::read(text, P::new)
    }
}

type Run = dyn Fn(&mut Ir<'_>, Op) -> Result<()> + Send + Sync;

/// What a pass does, once it has its options.
#[derive(Clone)]
#[must_use]
pub struct Transform {
    pub(super) run: Arc<Run>,
    pub(super) is_sequential: bool,
}

impl Transform {
    /// Calls `run` as [`Pass::run`] would be called.
    pub fn new(run: impl Fn(&mut Ir<'_>, Op) -> Result<()> + Send + Sync + 'static) -> Self {
        Self { run: Arc::new(run), is_sequential: false }
    }

    /// Sets what [`Pass::is_sequential`] would say.
    pub fn sequential(self, is_sequential: bool) -> Self {
        Self { is_sequential, ..self }
    }
}

impl fmt::Debug for Transform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Transform").finish_non_exhaustive()
    }
}

type Create = dyn Fn(&str) -> Result<Transform> + Send + Sync;

/// A pass that can be asked for by name, with options as text.
#[derive(Clone)]
#[must_use]
pub struct PassEntry {
    name: String,
    summary: String,
    pub(super) title: String,
    pub(super) create: Arc<Create>,
}

impl PassEntry {
    /// A pass that `create` makes from its options. One that `create` does not take is an error.
    pub fn new(
        name: impl Into<String>,
        create: impl Fn(&mut PassOptions<'_>) -> Result<Transform> + Send + Sync + 'static,
    ) -> Self {
        Self::from_text(name.into(), Arc::new(move |text| PassOptions::read(text, &create)))
    }

    /// A pass that has no options.
    pub fn from_fn(
        name: impl Into<String>,
        run: impl Fn(&mut Ir<'_>, Op) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        let transform = Transform::new(run);
        Self::new(name, move |_| Ok(transform.clone()))
    }

    /// The pass `P`.
    pub fn of<P: Pass>() -> Self {
        // Each op gets a `P` of its own, so none crosses threads or carries state to the next op.
        let create = |text: &str| {
            let is_sequential = PassOptions::create::<P>(text)?.is_sequential();
            let text = text.to_owned();
            let run = move |ir: &mut Ir<'_>, op| PassOptions::create::<P>(&text)?.run(ir, op);
            Ok(Transform::new(run).sequential(is_sequential))
        };
        Self::from_text(P::NAME.into(), Arc::new(create))
            .with_summary(P::SUMMARY)
            .with_title(P::TITLE)
    }

    fn from_text(name: String, create: Arc<Create>) -> Self {
        Self { title: name.clone(), name, summary: String::new(), create }
    }

    /// Sets what `--help` says of it.
    pub fn with_summary(self, summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), ..self }
    }

    /// Sets what dumps of the IR and timings call it, in place of its name.
    pub(crate) fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// The flag, without its dashes.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What `--help` says of it.
    pub fn summary(&self) -> &str {
        &self.summary
    }
}

impl fmt::Debug for PassEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PassEntry").field("name", &self.name).finish_non_exhaustive()
    }
}
