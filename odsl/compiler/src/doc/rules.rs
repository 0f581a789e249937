//! Puts the rules of a verifier into sentences.

use super::data::{self, Link};
use super::markup::{code_span, code_spans, from_message, named_in, prose, text_of};
use crate::model::Model;
use crate::model::outline::{Guard, Outline, Phase, Row, Rule, RuleKind};

/// The longest code that stands inside a sentence.
const MAX_INLINE: usize = 160;

/// In the order in which they are checked. Each links to those of `helpers` that it names.
pub(super) fn rules(model: &Model, outline: &Outline, helpers: &[Link]) -> Vec<data::Rule> {
    let stages =
        [(None, "own"), (Some(Phase::Regions), "regions"), (Some(Phase::Symbols), "symbols")];
    let of_stage = |(phase, stage)| {
        let rules = outline.rules.iter().filter(move |rule| rule.phase == phase);
        rules.map(move |it| rule(model, it, stage, helpers))
    };
    stages.into_iter().flat_map(of_stage).collect()
}

/// Code on one line, without the comments that have lines of their own.
pub(super) fn one_line(code: &str) -> String {
    let lines = code.lines().map(str::trim).filter(|line| !line.starts_with("//"));
    lines.collect::<Vec<_>>().join(" ")
}

fn inline(code: &str) -> String {
    code_span(&one_line(code))
}

fn rule(model: &Model, rule: &Rule, stage: &'static str, helpers: &[Link]) -> data::Rule {
    let (mut block, mut message, mut table) = (None::<String>, None::<String>, None);
    let mut quote = |code: &str| {
        if one_line(code).len() <= MAX_INLINE && !code.contains("//") {
            return inline(code);
        }
        block = Some(code.to_owned());
        "the following".to_owned()
    };
    let claim = match &rule.kind {
        RuleKind::Variable { name, constraint, fields } => {
            let (name, fields) = (inline(name), code_listing(fields));
            match constraint.as_deref().map(from_message) {
                Some(constraint) => format!("one type {name} appears in {fields}: {constraint}."),
                None => format!("{name} agrees in {fields}."),
            }
        }
        RuleKind::Matches { field, pattern } => {
            format!("{} must match {}.", inline(field), quote(pattern))
        }
        RuleKind::Let { binding, value } => format!("let {} be {}.", inline(binding), quote(value)),
        RuleKind::Require { condition, message: otherwise } => {
            message = otherwise.as_deref().map(from_message);
            format!("{} must hold.", quote(condition))
        }
        RuleKind::Table { head, rows } => {
            let rows = rows.iter().map(|it| row(it, helpers)).collect();
            table = Some(data::Table { head: row(head, helpers), rows });
            match code_listing(&head.keys) {
                keys if head.values.is_empty() => format!("a row must match {keys}."),
                keys => format!("the first row that matches {keys} must match in full."),
            }
        }
        RuleKind::Run { code, callee } => {
            let summary = callee.map(|id| prose(&model[id].docs).summary).unwrap_or_default();
            format!("{} must pass. {summary}", quote(code))
        }
    };
    let clauses: Vec<_> = rule.guards.iter().map(guard).chain([claim]).collect();
    let mut sentence = clauses.join(", ");
    sentence[..1].make_ascii_uppercase();
    let text = format!("{}\n\n{sentence}", text_of(&rule.docs)).trim().to_owned();

    let mut codes = code_spans(&text);
    codes.extend(code_spans(message.as_deref().unwrap_or_default()));
    codes.extend(block.clone());
    data::Rule { stage, text, code: block, message, table, helpers: named_in(&codes, helpers) }
}

fn guard(guard: &Guard) -> String {
    match guard {
        Guard::For { binding, list } => format!("for each {} in {}", inline(binding), inline(list)),
        Guard::If(condition) => format!("if {}", inline(condition)),
        Guard::Unless(condition) => format!("unless {}", inline(condition)),
    }
}

fn row(row: &Row, helpers: &[Link]) -> data::Row {
    let cells = |cells: &[String]| cells.iter().map(|cell| one_line(cell)).collect();
    let helpers = named_in(&[row.keys.as_slice(), row.values.as_slice()].concat(), helpers);
    data::Row { keys: cells(&row.keys), values: cells(&row.values), helpers }
}

fn code_listing(codes: &[String]) -> String {
    listing(&codes.iter().map(|code| inline(code)).collect::<Vec<_>>())
}

/// `a, b and c`
pub(super) fn listing(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
