//! The rewrite rules on a dialect's page.

use super::data::Rewrite;
use super::markup::text_of;
use crate::model::{DefinitionId, Known, Model, ModuleId};

/// Those of a dialect for one of its own ops or, with no `op`, for everything else.
pub(super) fn rewrites(model: &Model, dialect: ModuleId, op: Option<DefinitionId>) -> Vec<Rewrite> {
    let own_root = |root| match root {
        Known::Definition(id) if model[id].module == dialect => Some(id),
        _ => None,
    };
    let rules =
        model.rules.iter().filter(|rule| rule.module == dialect && own_root(rule.left.known) == op);
    rules
        .map(|rule| Rewrite {
            name: rule.name.clone(),
            description: text_of(&rule.docs),
            source: format!("rule {}: {};", rule.name, rule.source),
        })
        .collect()
}
