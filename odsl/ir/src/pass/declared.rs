//! The passes that definitions declare, as a tool offers them.

use super::definition::{PassEntry, Transform};
use super::options::PassOptions;
use super::tracing::Tracing;
use crate::base::bail;
use crate::context::dialect::pass::{OptionDef, OptionKind, PassDef};
use crate::hook::pass::Chosen;
use crate::rewrite::apply::Settings;
use crate::rewrite::lowering::run_declared;
use crate::{Context, Datum, Result};

/// The shipped ones come first, so that others take their places.
pub(super) fn declared_passes(ctx: &Context) -> impl Iterator<Item = PassEntry> {
    let mut defs = ctx.extensions.passes.clone();
    defs.sort_by_key(|def| !def.is_shipped);
    defs.into_iter().map(|def| {
        PassEntry::new(def.flag(), |options| create(def, options)).with_summary(def.summary)
    })
}

fn create(def: &'static PassDef, options: &mut PassOptions<'_>) -> Result<Transform> {
    let chosen = choose(def, options)?;
    let is_its_own = def.options.iter().any(|it| ["trace", "explain"].contains(&it.name));
    let tracing = if is_its_own { Tracing::default() } else { Tracing::take(options)? };
    let transform = Transform::new(move |ir, root| {
        let pass = Some(chosen.clone());
        tracing.run(ir.context(), |settings| run_declared(ir, root, Settings { pass, ..settings }))
    });
    Ok(transform.sequential(tracing.is_on()))
}

pub(super) fn choose(def: &'static PassDef, given: &mut PassOptions<'_>) -> Result<Chosen> {
    let options = def.options.iter().map(|option| value_of(option, given));
    Ok(Chosen { def, options: options.collect::<Result<_>>()? })
}

fn value_of(option: &OptionDef, given: &mut PassOptions<'_>) -> Result<Datum> {
    match (take(option, given)?, option.default) {
        (Some(value), _) => Ok(value),
        (None, Some(default)) => value_of(option, &mut PassOptions::one(option.name, default)),
        (None, None) => bail!("the option '{}' must be given", option.name),
    }
}

fn take(
    &OptionDef { name, kind, .. }: &OptionDef,
    given: &mut PassOptions<'_>,
) -> Result<Option<Datum>> {
    Ok(match kind {
        OptionKind::Bool => given.take(name)?.map(Datum::Bool),
        OptionKind::Int => given.take(name)?.map(Datum::Int),
        OptionKind::Float => given.take(name)?.map(Datum::Float),
        OptionKind::Str => given.take::<String>(name)?.map(|text| text.as_str().into()),
        OptionKind::Cases(cases) => {
            let Some(word) = given.take::<String>(name)? else { return Ok(None) };
            let Some(&(_, number)) = cases.iter().find(|case| case.0 == word) else {
                let keywords: Vec<_> = cases.iter().map(|case| case.0).collect();
                bail!("'{word}' is no value for '{name}': choose {}", keywords.join(" or "));
            };
            Some(Datum::Int(number))
        }
    })
}
