//! Works out every default, and every value that a view fixes.

use odsl_ir::__private::Params;
use odsl_ir::{Context, OpKind};

use super::unchecked_because_of_extern;
use crate::diagnostic::Diagnostic;
use crate::eval;
use crate::model::{Definition, DefinitionKind, FieldKind, Model};
use crate::source::Span;

pub(super) fn check(model: &Model, ctx: &Context, diagnostics: &mut Vec<Diagnostic>) {
    for definition in model.definitions.iter().filter(|it| it.hooks.defaults.is_some()) {
        let name = &definition.full_name;
        let outcome = match definition.kind {
            DefinitionKind::Op => OpKind::new(ctx, name).and_then(|it| it.check_defaults(ctx)),
            DefinitionKind::Type => {
                Params::for_type(ctx, name).and_then(|it| it.check_defaults(ctx))
            }
            DefinitionKind::Attribute => {
                Params::for_attr(ctx, name).and_then(|it| it.check_defaults(ctx))
            }
        };
        if let Err(error) = outcome {
            let span = culprit(definition, error.message());
            diagnostics.push(bad_value("default", span, &error));
        }
    }

    let evaluate = eval::constants(model, ctx);
    for view in &model.views {
        for &(_, function) in &view.fixed {
            if let Err(error) = evaluate(&model[function].code) {
                diagnostics.push(bad_value("view", view.span, &error));
            }
        }
    }
}

/// One hook sets all the defaults of a definition. Its message starts with the name of the field,
/// unless the value could not even be worked out.
fn culprit(definition: &Definition, message: &str) -> Span {
    let defaults: Vec<_> = definition
        .fields_of(FieldKind::Attr)
        .filter_map(|field| Some((&field.name, field.default?)))
        .collect();
    let named = defaults.iter().find(|(name, _)| message.starts_with(&format!("`{name}`")));
    match (named, defaults.as_slice()) {
        (Some((_, span)), _) | (None, [(_, span)]) => *span,
        (None, _) => definition.span,
    }
}

fn bad_value(what: &str, span: Span, error: &odsl_ir::Diagnostic) -> Diagnostic {
    unchecked_because_of_extern(what, span, error).unwrap_or_else(|| {
        Diagnostic::error("bad-default", span, format!("invalid {what}: {}", error.message()))
    })
}
