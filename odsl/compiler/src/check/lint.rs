//! Warnings about definitions that work, but would surprise their users.

use std::collections::{BTreeMap, HashMap};

use super::Checker;
use super::report::listing;
use crate::diagnostic::Diagnostic;
use crate::model::{Arity, DefinitionId, Field, FieldKind};

pub(super) const MIXED_SPELLING: &str = "mixed-spelling";
pub(super) const WARNINGS: [&str; 1] = [MIXED_SPELLING];

/// How an op with a format writes its attributes.
pub(super) struct Spelling {
    pub(super) op: DefinitionId,
    /// The attributes that the format spells out, as positions among the fields.
    pub(super) in_syntax: Vec<usize>,
}

impl Checker<'_> {
    /// Warns of an op that leaves to its dictionary several required attributes that another
    /// spells out.
    pub(super) fn lint_spellings(&mut self, spellings: &[Spelling]) {
        let model = &self.model;
        let key = |op: DefinitionId, field: &Field| {
            (model[op].module, field.name.clone(), field.storage.clone())
        };
        let mut spellers = HashMap::new();
        for Spelling { op, in_syntax } in spellings {
            for &index in in_syntax {
                spellers.entry(key(*op, &model[*op].fields[index])).or_insert(*op);
            }
        }
        let mut warnings = Vec::new();
        for Spelling { op, in_syntax } in
            spellings.iter().filter(|it| model[model[it.op].module].is_given)
        {
            let mut groups: BTreeMap<DefinitionId, Vec<String>> = BTreeMap::new();
            for (index, field) in model[*op].fields.iter().enumerate() {
                if (field.kind, &field.arity, field.default)
                    == (FieldKind::Attr, &Arity::Single, None)
                    && !in_syntax.contains(&index)
                    && let Some(speller) = spellers.get(&key(*op, field))
                {
                    groups.entry(*speller).or_default().push(format!("`{}`", field.name));
                }
            }
            let Some((speller, names)) = groups.into_iter().find(|(_, names)| names.len() > 1)
            else {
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
            warnings.push(warning);
        }
        for warning in warnings {
            self.report(warning);
        }
    }
}
