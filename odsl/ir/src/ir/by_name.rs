//! Building a registered op from the names of its fields, without its Rust type.

use super::{Builder, Draft, Op};
use crate::diagnostic::bail;
use crate::dialect::parametric::Params;
use crate::dialect::{Arity, EnumDef, FieldDef, OpDef, Storage};
use crate::support::cx::Cx;
use crate::wording::did_you_mean;
use crate::{Attr, Datum, Name, Result, Type};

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

fn set_field(cx: &Cx<'_>, def: &OpDef, draft: &mut Draft, name: &str, datum: &Datum) -> Result<()> {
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
        let value = match (attr.storage, datum) {
            (_, Datum::Absent) | (Storage::Unit, Datum::Bool(false)) => None,
            (storage, _) => Some(encode(cx, storage, datum)?),
        };
        value.map_or(Ok(()), |value| attr.check(cx.context(), value))?;
        draft.set_attr(slot, value);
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

fn encode(cx: &Cx<'_>, storage: Storage, datum: &Datum) -> Result<Attr> {
    let ctx = cx.context();
    Ok(match (storage, datum) {
        (_, &Datum::Attr(attr)) => attr,
        (Storage::Unit, Datum::Bool(true)) => Attr::UNIT,
        (Storage::Int(ty), &Datum::Int(value)) => cx.int_attr(value, ty)?,
        (Storage::Float(ty), &Datum::Float(value)) => cx.float_attr(value, ty)?,
        (Storage::Symbol | Storage::SymbolRef, Datum::Str(name)) => {
            Attr::symbol(Name::new(ctx, name))
        }
        (Storage::Enum(def), _) => encode_case(cx, def, datum)?,
        (Storage::DialectEnum(name, def), _) => {
            let mut params = Params::for_attr(ctx, name)?;
            params.set(0, Some(encode_case(cx, def, datum)?));
            params.into_attr(ctx)?
        }
        (Storage::Array(&element), Datum::List(items)) => {
            let items: Result<Vec<_>> =
                items.iter().map(|item| encode(cx, element, item)).collect();
            Attr::array(ctx, &items?)
        }
        (Storage::DenseArray(ty), Datum::List(items)) if ty.is_float() => {
            let floats = items.iter().map(|item| encode(cx, Storage::Float(Type::F64), item));
            let floats: Result<Vec<_>> = floats.map(|item| cx.as_float(item?)).collect();
            cx.float_array_attr(&floats?, ty)?
        }
        (Storage::DenseArray(ty), Datum::List(items)) => cx.int_array_attr(&ints(items)?, ty)?,
        (Storage::DenseInts(ty), Datum::List(items)) => {
            cx.dense_attr(&ints(items)?, Type::tensor(ctx, &[items.len() as i64], ty, None)?)?
        }
        (_, &Datum::Bool(value)) => Attr::bool(value),
        (_, &Datum::Int(value)) => Attr::int(ctx, Type::I64, value),
        (_, &Datum::Float(value)) => Attr::float(ctx, Type::F64, value),
        (_, Datum::Str(text)) => Attr::string(ctx, text),
        (_, &Datum::Type(ty)) => Attr::from_type(ctx, ty),
        (_, &Datum::Map(map)) => cx.map_attr(map),
        _ => bail!("cannot store {datum:?} as {}", storage.describe(ctx)),
    })
}

fn encode_case(cx: &Cx<'_>, def: &EnumDef, datum: &Datum) -> Result<Attr> {
    let value = match datum {
        Datum::Int(value) => Some(*value),
        Datum::Str(keyword) => def.value(keyword),
        _ => None,
    };
    match value.filter(|&value| def.contains(value)) {
        Some(value) => cx.int_attr(value, def.ty),
        None => bail!("cannot take {datum:?} as a value of {}", def.name),
    }
}

fn ints(items: &[Datum]) -> Result<Vec<i64>> {
    let int = |item: &Datum| match *item {
        Datum::Int(value) => Ok(value),
        Datum::Bool(value) => Ok(value.into()),
        _ => bail!("cannot store {item:?} as an integer"),
    };
    items.iter().map(int).collect()
}
