//! Building a registered op from the names of its fields, without its Rust type.

use crate::base::bail;
use crate::base::wording::did_you_mean;
use crate::context::dialect::{Arity, FieldDef, OpShape};
use crate::hook::Cx;
use crate::ir::Draft;
use crate::{Builder, Datum, Op, Result};

impl Builder<'_, '_> {
    /// Creates the registered op `name` from its fields, and infers the result types left out.
    ///
    /// An operand takes values, a result types, a region regions and a successor blocks: one, a
    /// list, or for nested operands a list of lists. An attribute takes an attribute or a plain
    /// value, such as an integer or an enum's keyword, which is stored as its definition says.
    ///
    /// # Errors
    /// If the op has no such field, a value does not fit its field, or inference fails.
    pub fn create(&mut self, name: &str, fields: &[(&str, Datum)]) -> Result<Op> {
        let mut draft = self.start_draft(name)?;
        let (cx, kind) = (Cx::with_ir(self.ir()), draft.kind);
        let def = kind.def(cx.context()).expect("only a registered op has a draft with groups");
        fields
            .iter()
            .try_for_each(|(field, datum)| set_field(&cx, def, &mut draft, field, datum))
            .map_err(|error| kind.blame(cx.context(), error, self.location()))?;
        drop(cx);
        self.finish_draft(draft)
    }
}

/// The members that `$datum` gives the group `$field`, each of which must be a `$variant`.
macro_rules! members {
    ($field:expr, $datum:expr, $variant:ident) => {
        members($field, $datum, |datum| match datum {
            Datum::$variant(member) => Some(*member),
            _ => None,
        })
    };
}

fn set_field(
    cx: &Cx<'_>,
    def: &OpShape,
    draft: &mut Draft,
    name: &str,
    datum: &Datum,
) -> Result<()> {
    let find =
        |fields: &'static [FieldDef]| (0..).zip(fields).find(|(_, field)| field.name == name);
    if let Some((group, field)) = find(def.operands) {
        let (Arity::Nested(_), Datum::List(rows)) = (field.arity, datum) else {
            return draft.set_values(cx, group, &members!(field, datum, Value)?);
        };
        let rows: Vec<_> =
            rows.iter().map(|row| members!(field, row, Value)).collect::<Result<_>>()?;
        draft.set_nested_values(cx, group, &rows.iter().map(Vec::as_slice).collect::<Vec<_>>())?;
    } else if let Some((group, field)) = find(def.results) {
        draft.set_result_types(group, &members!(field, datum, Type)?);
    } else if let Some((group, field)) = find(def.regions) {
        draft.set_regions(group, &members!(field, datum, Region)?);
    } else if let Some((group, field)) = find(def.successors) {
        draft.set_successors(group, &members!(field, datum, Block)?);
    } else if let Some((slot, attr)) = (0..).zip(def.attrs).find(|(_, attr)| attr.name == name) {
        draft.set_attr(slot, attr.encode(cx, datum)?);
    } else {
        let groups = [def.operands, def.results, def.regions, def.successors];
        let names = groups.into_iter().flatten().map(|field| field.name);
        let hint = did_you_mean(name, names.chain(def.attrs.iter().map(|attr| attr.name)));
        bail!("has no field '{name}'{hint}");
    }
    Ok(())
}

fn members<T>(field: &FieldDef, datum: &Datum, cast: fn(&Datum) -> Option<T>) -> Result<Vec<T>> {
    let members: Option<Vec<T>> = match datum {
        Datum::Absent => Some(Vec::new()),
        Datum::List(items) => items.iter().map(cast).collect(),
        _ => cast(datum).map(|member| vec![member]),
    };
    match (members, field.arity) {
        (Some(members), Arity::Single) if members.len() == 1 => Ok(members),
        (Some(members), Arity::Optional) if members.len() <= 1 => Ok(members),
        (Some(members), Arity::Variadic | Arity::Nested(_)) => Ok(members),
        _ => bail!("cannot take {datum:?} as `{}`", field.name),
    }
}
