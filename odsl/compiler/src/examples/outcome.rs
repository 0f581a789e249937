//! Tries the examples that have an `mlir result` after them.

use std::collections::HashSet;

use odsl_ir::__private::apply_rule;
use odsl_ir::{Context, InsertPoint, Ir, Op, PrintOptions, Source};

use super::fence::Example;
use super::unchecked_because_of_extern;
use crate::diagnostic::Diagnostic;
use crate::ir_text::print;

/// No rule has this label, so only the clean-ups run.
const NO_RULE: &str = "";

/// With no `rules`, the comment is no rule's, and the whole of `--canonicalize` is shown.
pub(super) fn check_all(
    ctx: &Context,
    examples: &[Example<'_>],
    rules: &[&str],
) -> Vec<Diagnostic> {
    let check = |(position, result): (usize, &Example<'_>)| match examples[..position].last() {
        Some(input) if !input.is_result && input.expected_error.is_none() => {
            check_pair(ctx, input, result, rules).err().map(|it| *it)
        }
        _ => Some(Diagnostic::error(
            "bad-example",
            result.fence,
            "this result follows no `mlir` example",
        )),
    };
    examples.iter().enumerate().filter(|it| it.1.is_result).filter_map(check).collect()
}

fn check_pair(
    ctx: &Context,
    input: &Example<'_>,
    result: &Example<'_>,
    rules: &[&str],
) -> Result<(), Box<Diagnostic>> {
    let error = |example: &Example<'_>, message: &str| {
        Diagnostic::error("bad-example", example.fence, message)
    };
    let failure = |cause: odsl_ir::Diagnostic| {
        unchecked_because_of_extern("example", input.fence, &cause)
            .unwrap_or_else(|| error(input, cause.message()))
    };
    let (mut ir, mut texts) = (Ir::new(ctx), Vec::new());
    for (example, rules) in [(input, rules), (result, &[NO_RULE][..])] {
        // What is wrong with the text itself has been said.
        let parsed = ir.parse_snippet(Source::new("<example>", &example.text()));
        let Some(module) = parsed.ok().filter(|it| it.verify(&ir).is_ok()) else { return Ok(()) };
        let (mut fired, mut reason) = (0, None);
        for rule in rules {
            let (count, why) = apply_rule(&mut ir, module, rule).map_err(failure)?;
            (fired, reason) = (fired + count, why.or(reason));
        }
        if rules.is_empty() {
            ir.canonicalize(module).map_err(failure)?;
        } else if fired == 0 && !example.is_result {
            let note = reason.unwrap_or_else(|| {
                "its left side matches no op, or only one that is unused and so is erased first"
                    .to_owned()
            });
            return Err(error(input, "the rule does not fire in this example").note(note).into());
        }
        module.verify(&ir).map_err(|errors| failure(errors[0].clone()))?;
        let shown = print(&ir, module, PrintOptions::new()).map_err(failure)?;
        sink_constants(&mut ir, module);
        texts.push((shown, print(&ir, module, PrintOptions::new()).map_err(failure)?));
    }
    match texts[0].1 == texts[1].1 {
        true => Ok(()),
        false => Err(error(result, "the example turns into something else")
            .note(format!("it gives\n{}", texts[0].0.trim_end()))
            .into()),
    }
}

/// Moves each constant to its first use, since their order is no part of a result.
fn sink_constants(ir: &mut Ir<'_>, module: Op) {
    let mut placed = HashSet::new();
    for user in Vec::from_iter(module.walk(ir)) {
        for source in Vec::from_iter(user.operands(ir).iter().filter_map(|it| it.defining_op(ir))) {
            if source.has_trait(ir, "ConstantLike") && placed.insert(source) {
                ir.move_op(source, InsertPoint::Before(user));
            }
        }
    }
}
