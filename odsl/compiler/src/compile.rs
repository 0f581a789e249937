//! The pipeline, and the options that steer it.

use std::path::PathBuf;
use std::sync::Arc;

use odsl_ir::Context;

use crate::diagnostic::{Diagnostic, Severity};
use crate::load::{Input, Loaded, load};
use crate::model::Model;
use crate::output::Generated;
use crate::refute::Coverage;
use crate::report::Report;
use crate::rust::Unit;
use crate::source::Sources;
use crate::syntax::ast;
use crate::trace::Trace;
use crate::{emit, eval, examples, front};

/// Says which definitions to compile, and how.
///
/// ```
/// let text = "dialect toy; op nop { syntax attr-dict; }";
/// let checked = odsl_build::Compiler::new().source("toy.odsl", text).check()?;
/// assert!(checked.warnings().is_empty());
/// # Ok::<(), odsl_build::Report>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Compiler {
    inputs: Vec<Input>,
    include_dirs: Vec<PathBuf>,
    emit_options: emit::Options,
    denies_warnings: bool,
    skips_examples: bool,
}

impl Compiler {
    /// Reads and checks the definitions, and all that they import.
    ///
    /// A stage reports everything that it finds, and an error keeps the later ones from running.
    pub fn check(&self) -> Result<Checked, Report> {
        self.check_traced(&Trace::default()).map(|(checked, _)| checked)
    }

    /// Also gives each file, with whether it was given and not merely imported.
    pub(crate) fn check_traced(
        &self,
        trace: &Trace,
    ) -> Result<(Checked, Vec<(ast::File, bool)>), Report> {
        let mut found = Vec::new();
        let Loaded { sources, files, dependencies, mut externs } =
            load(&self.inputs, &self.include_dirs, !self.skips_examples, &mut found);
        let sources = Arc::new(sources);
        stop_at_error(&sources, &mut found)?;

        let model = Arc::new(front::model(&sources, &files, trace, &mut found));
        stop_at_error(&sources, &mut found)?;

        let given = files.iter().filter(|(_, is_given)| *is_given).map(|(file, _)| file);
        let coverage = check_model(&model, (!self.skips_examples).then_some(given), &mut found);
        if self.denies_warnings {
            found.iter_mut().for_each(deny);
        }
        stop_at_error(&sources, &mut found)?;

        let warnings = Report::new(Arc::clone(&sources), found);
        externs.extend_from_slice(&self.emit_options.externs);
        let emit_options = emit::Options { externs, ..self.emit_options };
        Ok((Checked { sources, model, warnings, coverage, dependencies, emit_options }, files))
    }

    /// A compiler with nothing to compile yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a `.odsl` file, all those in a folder and its subfolders, or a `.rs` file that uses
    /// `#[op]` or `#[dialect]`.
    pub fn path(mut self, path: impl Into<PathBuf>) -> Self {
        self.inputs.push(Input::Path(path.into()));
        self
    }

    /// Adds definitions held in memory. They stand in for the file at `path`, which need not exist.
    pub fn source(mut self, path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        self.inputs.push(Input::Text { path: path.into(), text: text.into() });
        self
    }

    pub(crate) fn unit(mut self, unit: Unit, crate_root: PathBuf) -> Self {
        self.inputs.push(Input::Unit { unit, crate_root });
        self
    }

    /// Adds a folder in which to look for imports, after the added definitions and earlier folders,
    /// and before the definitions that ship with odsl.
    pub fn include_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.include_dirs.push(folder.into());
        self
    }

    /// Says where the Rust of an imported dialect lives, as in `("arith", "::my_dialects::arith")`.
    pub fn extern_path(mut self, dialect: impl Into<String>, rust_path: impl Into<String>) -> Self {
        self.emit_options.externs.push((dialect.into(), rust_path.into()));
        self
    }

    /// Sets whether warnings count as errors. At first they do not.
    pub fn deny_warnings(self, deny: bool) -> Self {
        Self { denies_warnings: deny, ..self }
    }

    /// Sets whether the `mlir` blocks in doc comments are checked. At first they are.
    pub fn check_examples(self, check: bool) -> Self {
        Self { skips_examples: !check, ..self }
    }
}

/// The checks that need a whole model.
pub(crate) fn check_model<'a>(
    model: &Arc<Model>,
    with_examples: Option<impl Iterator<Item = &'a ast::File>>,
    found: &mut Vec<Diagnostic>,
) -> Coverage {
    found.extend(emit::check_names(model));
    examples::check(model, with_examples, found)
}

pub(crate) fn has_error(found: &[Diagnostic]) -> bool {
    found.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
}

fn stop_at_error(sources: &Arc<Sources>, found: &mut Vec<Diagnostic>) -> Result<(), Report> {
    if has_error(found) {
        return Err(Report::new(Arc::clone(sources), std::mem::take(found)));
    }
    Ok(())
}

fn deny(diagnostic: &mut Diagnostic) {
    if diagnostic.severity == Severity::Warning {
        diagnostic.severity = Severity::Error;
        diagnostic.notes.push("this is an error because warnings are denied".to_owned());
    }
}

/// Definitions that have passed every check.
#[derive(Debug)]
pub struct Checked {
    pub(crate) sources: Arc<Sources>,
    pub(crate) model: Arc<Model>,
    warnings: Report,
    coverage: Coverage,
    dependencies: Vec<PathBuf>,
    pub(crate) emit_options: emit::Options,
}

impl Checked {
    /// What deserves a look, though it is no error.
    pub fn warnings(&self) -> &Report {
        &self.warnings
    }

    /// Which rules were tried on values, and why the others were not.
    pub fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    /// The files that were read and the folders that were searched. While none of them changes,
    /// neither does the result.
    pub fn dependencies(&self) -> &[PathBuf] {
        &self.dependencies
    }

    /// Generates Rust for the added definitions.
    ///
    /// Fails if it is not known where the Rust of an imported dialect lives.
    pub fn generate(&self) -> Result<Generated, Report> {
        emit::rust(&self.model, &self.sources, &self.emit_options)
            .map(Generated::new)
            .map_err(|errors| Report::new(Arc::clone(&self.sources), errors))
    }

    /// Documents the added definitions. A file in the folder `templates` replaces the built-in
    /// template of the same name.
    ///
    /// Fails if that folder cannot be read, or holds a mistake.
    #[cfg(feature = "doc")]
    pub fn document(
        &self,
        format: crate::DocFormat,
        templates: Option<&std::path::Path>,
    ) -> Result<Generated, crate::TemplateError> {
        crate::doc::render(&self.model, &self.sources, &self.emit_options, format, templates)
            .map(Generated::new)
    }

    /// The added definitions as JSON, under a versioned schema.
    #[cfg(feature = "export")]
    pub fn to_json(&self) -> String {
        crate::export::json(&self.model)
    }

    /// The added dialects in IRDL, with what it cannot say of them.
    #[cfg(feature = "export")]
    pub fn to_irdl(&self) -> crate::Irdl {
        crate::export::irdl(&self.model)
    }

    /// Registers the dialects with `ctx`, to be interpreted. One that is merely imported is left
    /// out if `ctx` has a dialect of that name, so interpreted dialects can build on generated ones.
    ///
    /// Fails, and registers nothing, if the name of an added dialect is taken.
    pub fn register(&self, ctx: &mut Context) -> odsl_ir::Result<()> {
        eval::register(Arc::clone(&self.model), ctx)
    }

    /// Like [`register`](Self::register), for the dialects whose names are `wanted` and those that
    /// they import.
    pub fn register_where(
        &self,
        ctx: &mut Context,
        wanted: impl Fn(&str) -> bool,
    ) -> odsl_ir::Result<()> {
        eval::register_where(Arc::clone(&self.model), ctx, &wanted)
    }
}
