//! The result patterns of a DRR pattern.

use super::source::constant;
use super::{Rule, Translated, is_attribute, parameters};
use crate::cpp::Given;
use crate::records::{Argument, Dag, Record};
use crate::translate::names::word;
use crate::translate::open::open_expression;

struct Builder<'r, 't, 'a> {
    rule: &'r mut Rule<'t, 'a>,
    /// What comes before the value of the right side.
    statements: Vec<String>,
}

/// The last patterns give the values that replace the results of `root`.
pub(super) fn right_side<'a>(
    rule: &mut Rule<'_, 'a>,
    pattern: Record<'a>,
    root: Record<'a>,
) -> Translated<String> {
    let (dags, wanted): (Vec<_>, _) =
        (pattern.dags("resultPatterns").collect(), root.arguments("results").count());
    let mut builder = Builder { rule, statements: Vec::new() };
    let (mut values, mut left) =
        (Vec::new(), dags.iter().map(|&it| value_count(it)).sum::<usize>());
    for dag in dags {
        // The position among the root's results of the first value that it gives.
        let first = wanted.checked_sub(left).filter(|_| value_count(dag) > 0);
        left -= value_count(dag);
        let text = builder.value(dag, first)?;
        match first {
            Some(_) => values.push(text),
            None if dag.name.is_some() => {}
            None => builder.statements.push(format!("{text};")),
        }
    }
    let mut value =
        if let [only] = &values[..] { only.clone() } else { format!("[{}]", values.join(", ")) };
    for dag in pattern.dags("supplementalPatterns") {
        builder.statements.push(format!("let replacement = {value};"));
        let text = builder.value(dag, None)?;
        builder.statements.push(format!("{text};"));
        value = "replacement".to_owned();
    }
    Ok(match builder.statements.is_empty() {
        true => value,
        false => format!("{{ {} {value} }}", builder.statements.join(" ")),
    })
}

fn value_count(dag: Dag<'_>) -> usize {
    match dag.operator.is("Op") {
        true if dag.name.is_some_and(|name| name.contains("__")) => 1,
        true => dag.operator.arguments("results").count(),
        false => dag.operator.int("numReturns").and_then(|it| it.try_into().ok()).unwrap_or(1),
    }
}

impl<'a> Builder<'_, '_, 'a> {
    /// `replaces` is the position of the first result of the matched op that it stands for.
    fn value(&mut self, dag: Dag<'a>, replaces: Option<usize>) -> Translated<String> {
        let text = match dag.operator {
            op if op.is("Op") => self.op(dag, replaces)?,
            call if call.is("NativeCodeCall") => {
                let arguments = self.arguments(dag)?;
                self.rule.native(
                    call,
                    call.text("expression"),
                    Given { arguments: &arguments, ..Given::default() },
                )?
            }
            other if other.name == "replaceWithValue" => self.arguments(dag)?.concat(),
            other if other.name == "variadic" => format!("[{}]", self.arguments(dag)?.join(", ")),
            other => return Err(format!("`{}` builds nothing that is known", other.name)),
        };
        let Some(name) = dag.name else { return Ok(text) };
        let base = name.split_once("__").map_or(name, |(base, _)| base);
        let variable = format!("new_{}", word(base));
        self.statements.push(format!("let {variable} = {text};"));
        match dag.operator.arguments("results").count() {
            count @ 2.. => {
                self.rule.bind_results(
                    base,
                    &Vec::from_iter((0..count).map(|it| format!("{variable}[{it}]"))),
                );
            }
            _ => self.rule.bind_results(base, &[variable]),
        }
        self.rule.bound_to(name)
    }

    fn op(&mut self, dag: Dag<'a>, replaces: Option<usize>) -> Translated<String> {
        let (mut operands, mut named) = (Vec::new(), Vec::new());
        for (text, (name, declared)) in
            self.arguments(dag)?.into_iter().zip(parameters(dag.operator))
        {
            match is_attribute(declared) {
                true => named.push(format!("{name} = {text}")),
                false => operands.push(text),
            }
        }
        let given =
            dag.arguments().filter_map(|it| it.dag).find(|it| it.operator.name == "returnType");
        let types = match (given, replaces) {
            (Some(given), _) => {
                given.arguments().map(|it| self.ty(it)).collect::<Translated<_>>()?
            }
            (None, Some(first)) => (first..)
                .take(value_count(dag))
                .map(|it| format!("type(results(self)[{it}])"))
                .collect(),
            (None, None) => Vec::new(),
        };
        let is_alone = dag.operator.arguments("results").count() == 1;
        for (position, (result, ty)) in dag.operator.arguments("results").zip(types).enumerate() {
            let unnamed = if is_alone { "result".to_owned() } else { format!("result{position}") };
            named.push(format!("{} = {ty}", result.name.map_or(unnamed, word)));
        }
        Ok(format!(
            "{}({})",
            self.rule.op_name(dag.operator),
            [operands, named].concat().join(", ")
        ))
    }

    /// All but the directives.
    fn arguments(&mut self, dag: Dag<'a>) -> Translated<Vec<String>> {
        let is_directive = |it: &Argument<'_>| {
            it.dag.is_some_and(|it| matches!(it.operator.name, "returnType" | "location"))
        };
        dag.arguments().filter(|it| !is_directive(it)).map(|it| self.argument(it)).collect()
    }

    fn argument(&mut self, argument: Argument<'a>) -> Translated<String> {
        match (argument.dag, argument.record, argument.name) {
            (Some(dag), ..) => self.value(Dag { name: dag.name.or(argument.name), ..dag }, None),
            (_, Some(call), name) if call.is("NativeCodeCall") => {
                let subject =
                    name.map(|name| self.rule.bound_to(name)).transpose()?.unwrap_or_default();
                self.rule.native(
                    call,
                    call.text("expression"),
                    Given { subject: &subject, ..Given::default() },
                )
            }
            (_, Some(record), _) if let Some(value) = constant(self.rule, record) => Ok(value),
            (.., Some(name)) => self.rule.bound_to(name),
            _ => Err("an argument is neither a `$name` nor a constant".to_owned()),
        }
    }

    /// An argument of `returnType`.
    fn ty(&mut self, argument: Argument<'a>) -> Translated<String> {
        match argument {
            Argument { dag: Some(dag), .. } => self.value(dag, None),
            Argument { name: Some(name), .. } => Ok(format!("type({})", self.rule.bound_to(name)?)),
            Argument { text, .. } => open_expression(self.rule.translator, text, Given::default())
                .ok_or_else(|| format!("the type `{text}` is C++")),
        }
    }
}
