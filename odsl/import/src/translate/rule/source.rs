//! The source pattern of a DRR pattern, and its constraints.

use super::{Rule, Translated, is_attribute, parameters};
use crate::cpp::Given;
use crate::precedence::{Level, at_least};
use crate::records::{Argument, Dag, Record};
use crate::translate::enums::keyword;
use crate::translate::kind::{attr_kind, value};
use crate::translate::names::word;
use crate::translate::pattern::{code, type_constraint};

pub(super) fn left_side<'a>(rule: &mut Rule<'_, 'a>, source: Dag<'a>) -> Translated<String> {
    if let Some(name) = source.name {
        rule.bind_results(name, &results_of("self", source.operator));
    }
    op_pattern(rule, source)
}

fn results_of(name: &str, op: Record<'_>) -> Vec<String> {
    (0..op.arguments("results").count())
        .map(|position| format!("results({name})[{position}]"))
        .collect()
}

fn op_pattern<'a>(rule: &mut Rule<'_, 'a>, dag: Dag<'a>) -> Translated<String> {
    if !dag.operator.is("Op") {
        return Err(format!("`{}` matches in C++", dag.operator.name));
    }
    let mut arguments = Vec::new();
    for argument in dag.arguments() {
        match argument.dag.filter(|it| it.operator.name == "either") {
            Some(either) => {
                let mut pair: Vec<_> = either.arguments().collect();
                if rule.swaps >> rule.eithers.min(31) & 1 == 1 {
                    pair.reverse();
                }
                rule.eithers += 1;
                arguments.extend(pair);
            }
            None => arguments.push(argument),
        }
    }
    let (mut operands, mut attributes) = (Vec::new(), Vec::new());
    for (argument, (name, declared)) in arguments.into_iter().zip(parameters(dag.operator)) {
        match pattern(rule, argument, declared)? {
            pattern if !is_attribute(declared) => operands.push(pattern),
            pattern if pattern == "_" => {}
            pattern => attributes.push(format!("{name} = {pattern}")),
        }
    }
    Ok(format!("{}({})", rule.op_name(dag.operator), [operands, attributes].concat().join(", ")))
}

/// The pattern for an argument whose op declares it with the constraint `declared`.
fn pattern<'a>(
    rule: &mut Rule<'_, 'a>,
    argument: Argument<'a>,
    declared: Record<'a>,
) -> Translated<String> {
    let name = argument.name.or(argument.dag.and_then(|it| it.name)).filter(|name| *name != "_");
    let Some(dag) = argument.dag else {
        let check = argument.record.filter(|it| it.name != declared.name);
        let variable = match (name, check) {
            (Some(name), _) => bind(rule, name),
            (None, Some(_)) => bind(rule, &format!("checked{}", rule.bound.len())),
            (None, None) => return Ok("_".to_owned()),
        };
        if let Some(check) = check {
            let condition = constraint(rule, check, Some(&variable), &[])?;
            rule.conditions.push(condition);
        }
        return Ok(variable);
    };
    let inner = match dag.operator.name {
        "variadic" => {
            let items = dag.arguments().map(|it| pattern(rule, it, declared));
            format!("[{}]", items.collect::<Translated<Vec<_>>>()?.join(", "))
        }
        "ConstantLikeMatcher" => {
            let held = dag.arguments().next().ok_or("`ConstantLikeMatcher` has no argument")?;
            let variable = bind(rule, held.name.unwrap_or(&format!("checked{}", rule.bound.len())));
            let kind = held.record.map(|it| attr_kind(rule.translator, it).pattern.text());
            rule.conditions
                .extend(kind.map(|it| format!("{variable} is {}", at_least(Level::Either, &it))));
            format!("constant({variable} as attr)")
        }
        _ => op_pattern(rule, dag)?,
    };
    let Some(name) = name else { return Ok(inner) };
    let variable = bind(rule, name);
    if dag.operator.is("Op") {
        rule.bind_results(name, &results_of(&variable, dag.operator));
    }
    Ok(format!("{variable} @ {inner}"))
}

/// The variable for `$name`.
fn bind(rule: &mut Rule<'_, '_>, name: &str) -> String {
    // In a rule these mean something else.
    let is_taken =
        matches!(name, "self" | "it" | "true" | "false" | "absent" | "if" | "match" | "not");
    let variable = if is_taken { format!("{name}_") } else { word(name) };
    rule.bound.insert(name.to_owned(), variable.clone());
    variable
}

/// The condition that `check` holds for `subject` and `arguments`. Unlike a verifier, it can assume
/// nothing: a rule that needs something open waits for it.
pub(super) fn constraint<'a>(
    rule: &mut Rule<'_, 'a>,
    check: Record<'a>,
    subject: Option<&str>,
    arguments: &[String],
) -> Translated<String> {
    let subject = subject.unwrap_or("");
    if let Some(value) = constant(rule, check) {
        return Ok(format!("{subject} == {value}"));
    }
    let is_about_type = check.is("TypeConstraint");
    let subject = match (subject, arguments) {
        ("", [only]) if is_about_type => format!("type({only})"),
        _ if is_about_type => format!("type({subject})"),
        _ => subject.to_owned(),
    };
    if let Some(pattern) =
        is_about_type.then(|| type_constraint(rule.translator, check)).filter(|it| !it.is_widened)
    {
        return Ok(format!("{subject} is {}", at_least(Level::Either, &pattern.text())));
    }
    let code = check
        .record("predicate")
        .map(code)
        .ok_or_else(|| format!("`{}` is no constraint", check.name))?;
    rule.native(check, &code, Given { subject: &subject, arguments, may_open: false })
}

/// The value of a `ConstantAttr`, or of the case of an enum.
pub(super) fn constant<'a>(rule: &mut Rule<'_, 'a>, record: Record<'a>) -> Option<String> {
    if record.is("EnumCase") {
        return Some(keyword(record));
    }
    let kind =
        attr_kind(rule.translator, record.record("attr").filter(|_| record.is("ConstantAttr"))?);
    value(rule.translator, &kind, record.text("value"))
}
