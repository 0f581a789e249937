//! The checks that run the definitions, through the interpreter: of default values, of rules, and of the
//! examples in doc comments.

mod collect;
mod defaults;
mod fence;
mod outcome;
#[cfg(all(test, feature = "__variants"))]
mod rebuild;
#[cfg(test)]
mod reference;
mod trial;

use std::collections::HashSet;
use std::sync::Arc;

use odsl_ir::Context;

use crate::diagnostic::{Diagnostic, Severity};
use crate::eval;
use crate::model::Model;
use crate::refute::{self, Coverage, Effort};
use crate::source::Span;
use crate::syntax::ast;

/// Checks the defaults of every definition, and then the examples in `files`.
pub(crate) fn check<'a>(
    model: &Arc<Model>,
    files: Option<impl IntoIterator<Item = &'a ast::File>>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Coverage {
    let mut ctx = Context::new();
    if let Err(error) = eval::register_for_examples(Arc::clone(model), &mut ctx) {
        let module = model.modules.iter().find(|module| ctx.dialects().any(|it| it == module.name));
        let span = module.unwrap_or(&model.modules[0]).span;
        diagnostics.push(Diagnostic::error("bad-dialect", span, error.message()));
        return Coverage::default();
    }

    let (mut found, mut coverage) = (Vec::new(), Coverage::default());
    defaults::check(model, &ctx, &mut found);
    if let Some(files) = files
        && found.iter().all(|diagnostic| diagnostic.severity != Severity::Error)
    {
        coverage = refute::check(model, &ctx, Effort { depth: 1, seed: 0 }, &mut found);
        for comment in collect::comments(model, files) {
            let examples = fence::examples(&comment.lines, &mut found);
            found.extend(examples.iter().filter_map(|it| trial::run(&ctx, it, comment.op)));
            found.extend(outcome::check_all(&ctx, &examples, &comment));
        }
    }

    found.sort_by_key(|diagnostic| diagnostic.span);
    // A class or a loop repeats one mistake in every definition that it makes.
    let mut blamed = HashSet::new();
    diagnostics.extend(found.into_iter().filter(|diagnostic| blamed.insert(diagnostic.span)));
    coverage
}

/// The text of each example in `files`, with the op that it describes if it describes one.
#[cfg(feature = "__variants")]
pub(crate) fn texts<'a>(
    model: &'a Model,
    files: impl IntoIterator<Item = &'a ast::File>,
) -> Vec<(Option<&'a str>, String)> {
    let texts_of = |comment: collect::Comment<'a>| {
        let examples = fence::examples(&comment.lines, &mut Vec::new());
        examples.into_iter().map(move |example| (comment.op, example.text()))
    };
    collect::comments(model, files).into_iter().flat_map(texts_of).collect()
}

/// The warning to give if `error` only says that the interpreter met Rust code.
fn unchecked_because_of_extern(
    what: &str,
    span: Span,
    error: &odsl_ir::Diagnostic,
) -> Option<Diagnostic> {
    error.needs_rust().then(|| {
        Diagnostic::warning("needs-extern", span, format!("this {what} cannot be checked"))
            .note(error.message())
    })
}
