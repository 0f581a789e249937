//! The rewrite rules and the passes on a dialect's page.

use super::data::{Pass, PassOption, Rewrite};
use super::markup::text_of;
use crate::model::rule::Rule;
use crate::model::{DefinitionId, Docs, Known, Model, ModuleId, PassId};

/// Those of a dialect for one of its own ops or, with no `op`, for everything else.
pub(super) fn rewrites(model: &Model, dialect: ModuleId, op: Option<DefinitionId>) -> Vec<Rewrite> {
    let own_root = |root| match root {
        Known::Definition(id) if model[id].module == dialect => Some(id),
        _ => None,
    };
    let rules = model.rules.iter().filter(|rule| {
        rule.module == dialect && rule.pass.is_none() && own_root(rule.left.known) == op
    });
    rules.map(rewrite).collect()
}

fn rewrite(rule: &Rule) -> Rewrite {
    Rewrite {
        name: rule.name.clone(),
        description: text_of(&rule.docs),
        source: format!("rule {}: {};", rule.name, rule.source),
    }
}

/// Those that a module declares or adds to, each with the module's own part.
pub(super) fn passes(model: &Model, module: ModuleId) -> Vec<Pass> {
    let pass = |id: PassId| {
        let (pass, is_own) = (&model[id], model[id].module == module);
        let options = pass.options.iter().filter(|_| is_own).map(|it| PassOption {
            name: it.flag(),
            description: text_of(&it.docs),
            kind: model.spell_ty(&it.ty),
            default: it.default.clone(),
        });
        let mut clauses = Vec::<(_, Rewrite)>::new();
        for clause in model.clauses.iter().filter(|it| (it.module, it.pass) == (module, id)) {
            match clauses.last_mut().filter(|last| last.0 == clause.span) {
                Some((_, last)) => last.source = format!("{}\n{}", last.source, clause.source),
                None => clauses.push((
                    clause.span,
                    Rewrite {
                        name: String::new(),
                        description: text_of(&clause.docs),
                        source: clause.source.clone(),
                    },
                )),
            }
        }
        let rules = model.rules.iter().filter(|it| (it.module, it.pass) == (module, Some(id)));
        let rewrites: Vec<_> =
            clauses.into_iter().map(|it| it.1).chain(rules.map(rewrite)).collect();
        (is_own || !rewrites.is_empty()).then(|| Pass {
            name: pass.name.clone(),
            description: text_of(if is_own { &pass.docs } else { const { &Docs(Vec::new()) } }),
            is_extension: !is_own,
            options: options.collect(),
            rewrites,
        })
    };
    let mut passes: Vec<_> = (0..model.passes.len()).map(PassId).filter_map(pass).collect();
    passes.sort_by(|a, b| a.name.cmp(&b.name));
    passes
}
