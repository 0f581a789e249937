//! Tries the examples that have an `mlir result` after them.

use std::collections::HashSet;

use odsl_ir::__private::{Trial, apply_rule, run_pass};
use odsl_ir::{Context, InsertPoint, Ir, Op, PrintOptions, Source};

use super::collect::Comment;
use super::fence::Example;
use super::unchecked_because_of_extern;
use crate::diagnostic::Diagnostic;
use crate::ir_text::print;

/// The comment of a rule shows that rule, any other in a pass the whole pass, and the rest `--canonicalize`.
pub(super) fn check_all(
    ctx: &Context,
    examples: &[Example<'_>],
    comment: &Comment<'_>,
) -> Vec<Diagnostic> {
    let check = |(position, result): (usize, &Example<'_>)| match examples[..position]
        .iter()
        .rfind(|it| !it.is_result)
    {
        Some(input) if input.expected_error.is_none() => {
            check_pair(ctx, input, result, comment).err().map(|it| *it)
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
    Comment { rules, pass, .. }: &Comment<'_>,
) -> Result<(), Box<Diagnostic>> {
    let error = |example: &Example<'_>, message: &str| {
        Diagnostic::error("bad-example", example.fence, message)
    };
    let failure = |cause: odsl_ir::Diagnostic| {
        unchecked_because_of_extern("example", input.fence, &cause).unwrap_or_else(|| {
            cause
                .notes()
                .iter()
                .fold(error(input, cause.message()), |all, it| all.note(it.message()))
        })
    };
    let (mut ir, mut texts) = (Ir::new(ctx), Vec::new());
    for example in [input, result] {
        // What is wrong with the text itself has been said.
        let parsed = ir.parse_snippet(Source::new("<example>", &example.text()));
        let Some(module) = parsed.ok().filter(|it| it.verify(&ir).is_ok()) else { return Ok(()) };
        let trial = Trial { pass: *pass, options: result.options, rule: "" };
        match (example.is_result, &rules[..], pass) {
            (true, ..) => {}
            (_, [], None) => ir.canonicalize(module).map_err(failure)?,
            (_, [], Some(_)) => run_pass(&mut ir, module, trial).map_err(failure)?,
            _ => {
                if let Some(reason) = apply_all(&mut ir, module, trial, rules).map_err(failure)? {
                    return Err(error(input, "the rule does not fire in this example")
                        .note(reason)
                        .into());
                }
            }
        }
        // No rule has an empty label, so only the clean-ups run.
        apply_rule(&mut ir, module, Trial::default()).map_err(failure)?;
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

/// Gives the reason, if none of the rules fires.
fn apply_all(
    ir: &mut Ir<'_>,
    module: Op,
    trial: Trial<'_>,
    rules: &[&str],
) -> odsl_ir::Result<Option<String>> {
    let (mut fired, mut reason) = (0, None);
    for rule in rules {
        let (count, why) = apply_rule(ir, module, Trial { rule, ..trial })?;
        (fired, reason) = (fired + count, why.or(reason));
    }
    let unmatched =
        "its left side matches no op, or only one that is unused and so is erased first";
    Ok((fired == 0).then(|| reason.unwrap_or_else(|| unmatched.to_owned())))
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
