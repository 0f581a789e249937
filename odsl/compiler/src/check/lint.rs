//! Warnings about definitions that work, but would surprise their users.

use std::collections::{BTreeMap, HashMap};

use crate::diagnostic::Diagnostic;
use crate::model::{Arity, DefinitionId, DefinitionKind, Field, FieldKind, Model};
use crate::stage::{Reporter, listing};
use crate::typed::Program;

const MIXED_SPELLING: &str = "mixed-spelling";

pub(super) const WARNINGS: [&str; 1] = [MIXED_SPELLING];

/// Warns of an op that leaves to its dictionary several required attributes that another
/// spells out.
pub(super) fn lint_spellings(program: &Program, model: &Model, reporter: &mut Reporter) {
    let ops = program.definitions.iter().flatten().filter(|it| it.kind == DefinitionKind::Op);
    let ops = ops.filter(|op| op.members.allowed.iter().all(|code| code != MIXED_SPELLING));
    // Each op with a format, and the positions of the attributes that this spells out.
    let spellings: Vec<_> =
        ops.filter_map(|op| Some((op.id, &op.members.format.as_ref()?.spelt[..]))).collect();
    let key = |op: DefinitionId, field: &Field| {
        (model[op].module, field.name.clone(), field.storage.clone())
    };
    let mut spellers = HashMap::new();
    for (op, in_syntax) in &spellings {
        for &index in *in_syntax {
            spellers.entry(key(*op, &model[*op].fields[index])).or_insert(*op);
        }
    }

    for (op, in_syntax) in spellings.iter().filter(|it| model[model[it.0].module].is_given) {
        let mut groups: BTreeMap<DefinitionId, Vec<String>> = BTreeMap::new();
        for (index, field) in model[*op].fields.iter().enumerate() {
            if (field.kind, &field.arity, field.default) == (FieldKind::Attr, &Arity::Single, None)
                && !in_syntax.contains(&index)
                && let Some(speller) = spellers.get(&key(*op, field))
            {
                groups.entry(*speller).or_default().push(format!("`{}`", field.name));
            }
        }
        let Some((speller, names)) = groups.into_iter().find(|(_, names)| names.len() > 1) else {
            continue;
        };
        let (op, speller) = (&model[*op], &model[speller]);
        let message = format!(
            "`{}` puts {} in its dictionary, but `{}` has syntax for them",
            op.full_name,
            listing(&names, "and"),
            speller.full_name,
        );
        let warning = Diagnostic::warning(MIXED_SPELLING, op.span, message)
            .label(speller.syntax.unwrap_or(speller.span), "spelt out here")
            .help(format!(
                "share a syntax fragment, or add `allow {MIXED_SPELLING};` to either op"
            ));
        reporter.report(warning);
    }
}
