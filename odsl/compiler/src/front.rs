//! From syntax trees to the model, by way of the typed tree.

use odsl_ir::Context;

use crate::diagnostic::Diagnostic;
use crate::model::Model;
use crate::source::Sources;
use crate::stage::Env;
use crate::syntax::ast;
use crate::trace::Trace;

/// Checks and lowers the files, each marked as given or merely imported. The model is whole only if
/// no error was added to `diagnostics`.
///
/// What has no error is lowered even so, since some faults of a format show only then.
pub(crate) fn model(
    sources: &Sources,
    files: &[(ast::File, bool)],
    trace: &Trace,
    diagnostics: &mut Vec<Diagnostic>,
) -> Model {
    let env = Env { sources, trace, ctx: &Context::new() };
    let (program, mut model, mut reporter) = crate::check::check(env, files);
    crate::lower::lower(env, &program, &mut model, &mut reporter);
    diagnostics.extend(reporter.finish());
    model
}
