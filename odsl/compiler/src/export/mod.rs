//! The model, for other tools.

mod constraint;
mod irdl;
mod json;

use odsl_ir::{Context, Type};

pub use self::irdl::Irdl;
pub(crate) use self::irdl::irdl;
pub(crate) use self::json::json;
use crate::model::outline::{Guard, Row, Rule, RuleKind};
use crate::model::{Model, ModuleId};

/// The modules that were given, and not merely imported.
fn given_modules(model: &Model) -> Vec<ModuleId> {
    let mut modules: Vec<_> = (0..model.modules.len()).map(ModuleId).collect();
    modules.retain(|&module| model[module].is_given);
    modules.sort_by_key(|&module| &model[module].name);
    modules
}

fn spell_scalar(ty: Type) -> String {
    ty.display(&Context::new()).to_string()
}

/// A rule as odsl source on one line, inside the loops and branches that lead to it.
fn spell_rule(rule: &Rule) -> String {
    let row = |row: &Row| format!("{} => {}", row.keys.join(", "), row.values.join(", "));
    let statement = match &rule.kind {
        RuleKind::Variable { name, fields, .. } => format!("var {name} in {}", fields.join(", ")),
        RuleKind::Matches { field, pattern } => format!("require {field} is {pattern}"),
        RuleKind::Let { binding, value } => format!("let {binding} = {value}"),
        RuleKind::Require { condition, .. } => format!("require {condition}"),
        RuleKind::Table { head, rows } => {
            let rows: Vec<_> = rows.iter().map(row).collect();
            format!("table {} {{ {} }}", row(head), rows.join("; "))
        }
        RuleKind::Run { code, .. } => code.clone(),
    };
    one_line(&rule.guards.iter().rev().fold(statement, |inner, guard| match guard {
        Guard::For { binding, list } => format!("for {binding} in {list} {{ {inner} }}"),
        Guard::If(condition) => format!("if {condition} {{ {inner} }}"),
        Guard::Unless(condition) => format!("if not ({condition}) {{ {inner} }}"),
    }))
}

fn one_line(source: &str) -> String {
    source.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}
