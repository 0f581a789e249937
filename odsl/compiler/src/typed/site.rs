//! The places in the patterns of fields that give each `var` its value.

use std::rc::Rc;

use super::{Expr, Field, Kind, Pattern, Read, Size, Test, Variable, size_positions};
use crate::model::{self, Arity, DefinitionId, Storage};

/// The way from a field to a variable's value.
pub(crate) struct Site {
    pub(crate) field: usize,
    pub(crate) steps: Vec<SiteStep>,
}

#[derive(Clone)]
pub(crate) enum SiteStep {
    First,
    Element,
    Part,
    /// A negative position counts from the end.
    Dim(i64),
    /// The sizes left after dropping so many from each end.
    Sizes(i64, i64),
    Param(DefinitionId, Rc<model::Field>),
}

/// Gives each variable its sites, the best witness first.
pub(crate) fn find_sites(fields: &[Field], variables: &mut [Variable]) {
    let (always, sometimes): (Vec<_>, Vec<_>) =
        fields.iter().enumerate().partition(|(_, field)| field.model.arity == Arity::Single);
    for (index, field) in always.into_iter().chain(sometimes) {
        let mut found = |variable: usize, steps: &[SiteStep]| {
            variables[variable].sites.push(Site { field: index, steps: steps.to_vec() });
        };
        if let Some(pattern) = &field.pattern {
            search(pattern, &mut Vec::new(), &mut found);
        }
    }
}

/// Looks only at the parts of a pattern that must match, so not inside `|` or `not`.
fn search(
    pattern: &Pattern,
    steps: &mut Vec<SiteStep>,
    found: &mut impl FnMut(usize, &[SiteStep]),
) {
    let mut descend = |pattern: &Pattern, step: Option<SiteStep>| {
        let depth = steps.len();
        steps.extend(step);
        search(pattern, steps, found);
        steps.truncate(depth);
    };
    match &pattern.test {
        Test::Where(inner, ..) | Test::In(inner, _) | Test::Held(inner) | Test::Present(inner) => {
            descend(inner, None)
        }
        Test::Both(left, right) => {
            descend(left, None);
            descend(right, None);
        }
        // Only an argument can bring a variable into a constraint.
        Test::Constraint(it) if it.param_count > 0 => descend(&it.pattern, None),
        Test::Items(item) => descend(item, Some(SiteStep::First)),
        Test::Complex(part) => descend(part, Some(SiteStep::Part)),
        Test::Defined { id, params, .. } => {
            for (field, param) in params {
                descend(param, Some(SiteStep::Param(*id, Rc::clone(field))));
            }
        }
        Test::Stored(Storage::Dialect(_), value) => descend(value, None),
        Test::Shaped { sizes, element, .. } => {
            descend(element, Some(SiteStep::Element));
            let sizes = sizes.as_deref().unwrap_or_default();
            for (size, position) in size_positions(sizes) {
                let after = sizes.len() as i64 - 1 - position;
                match size {
                    Size::One { pattern, .. } => descend(pattern, Some(SiteStep::Dim(position))),
                    Size::Rest(Some(run)) => descend(run, Some(SiteStep::Sizes(position, after))),
                    Size::Rest(None) => {}
                }
            }
        }
        Test::Variable(Expr { kind: Kind::Read(Read::Variable(_, index), _), .. }, _) => {
            found(*index, steps)
        }
        _ => {}
    }
}
