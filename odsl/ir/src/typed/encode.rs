//! Turns a value into the attribute that a slot stores it as.

use smallvec::SmallVec;

use super::convert::FromDatum;
use crate::base::bail;
use crate::context::dialect::field::{AttrDef, EnumDef, Storage};
use crate::context::dialect::parametric::Params;
use crate::hook::Cx;
use crate::primitive::attrs;
use crate::{Attr, Datum, Diagnostic, Result, Type};

impl AttrDef {
    /// What the slot holds for `value`. An attribute is taken as it is, if it fits.
    #[inline]
    pub(crate) fn encode(&self, cx: &Cx<'_>, value: &Datum) -> Result<Option<Attr>> {
        match (value, self.storage) {
            (Datum::Absent, _) | (Datum::Bool(false), Storage::Unit) => Ok(None),
            _ => encode(cx, self.storage, value).map(Some).map_err(|error| self.rejects(error)),
        }
    }

    #[cold]
    pub(super) fn rejects(&self, reason: Diagnostic) -> Diagnostic {
        reason.prefixed(&format!("attribute `{}` ", self.name))
    }
}

fn encode(cx: &Cx<'_>, storage: Storage, value: &Datum) -> Result<Attr> {
    let ctx = cx.context();
    Ok(match (storage, value) {
        (_, &Datum::Attr(attr)) if storage.accepts(ctx, attr) => attr,
        (Storage::Unit, Datum::Bool(true)) => Attr::UNIT,
        (Storage::Flag, &Datum::Bool(value)) => attrs::flag_attr(value),
        (Storage::Bool | Storage::Any, &Datum::Bool(value)) => Attr::bool(value),
        (Storage::Int(ty), &Datum::Bool(value)) => attrs::int_attr(cx, value.into(), ty)?,
        (Storage::Int(ty), &Datum::Int(value)) => attrs::int_attr(cx, value, ty)?,
        (Storage::Float(ty), &Datum::Float(value)) => attrs::float_attr(cx, value, ty)?,
        (Storage::Any, &Datum::Int(value)) => Attr::int(ctx, Type::I64, value),
        (Storage::Any, &Datum::Float(value)) => Attr::float(ctx, Type::F64, value),
        (Storage::String | Storage::Any, Datum::Str(text)) => attrs::str_attr(cx, text),
        (Storage::Symbol | Storage::SymbolRef, Datum::Str(name)) => attrs::symbol_attr(cx, name),
        (Storage::Type | Storage::Any, &Datum::Type(ty)) => attrs::type_attr(cx, ty),
        (Storage::AffineMap | Storage::Any, &Datum::Map(map)) => attrs::map_attr(map),
        (Storage::DenseArray(ty), Datum::List(_)) if ty.is_float() => {
            attrs::float_array_attr(cx, FromDatum::from_datum(cx, value)?, ty)?
        }
        (Storage::DenseArray(ty), Datum::List(_)) => {
            attrs::int_array_attr(cx, FromDatum::from_datum(cx, value)?, ty)?
        }
        (Storage::DenseInts(element), Datum::List(items)) => {
            let ty = Type::tensor(ctx, &[items.len() as i64], element, None)?;
            attrs::dense_attr(cx, FromDatum::from_datum(cx, value)?, ty)?
        }
        (Storage::Array(&item), Datum::List(items)) => {
            let items = items.iter().map(|each| encode(cx, item, each));
            attrs::list_attr(cx, &items.collect::<Result<SmallVec<[Attr; 8]>>>()?)?
        }
        (Storage::Enum(cases), _) => encode_case(cx, cases, value)?,
        (Storage::DialectEnum(name, cases), _) => Params::for_attr(ctx, name)?
            .filled(&[Some(encode_case(cx, cases, value)?)])?
            .into_attr(ctx)?,
        _ => bail!("must be {}", storage.describe(ctx)),
    })
}

/// Takes a number or a keyword.
fn encode_case(cx: &Cx<'_>, cases: &EnumDef, value: &Datum) -> Result<Attr> {
    let value = match value {
        Datum::Int(value) => Some(*value),
        Datum::Str(keyword) => cases.value(keyword),
        _ => None,
    };
    match value.filter(|&value| cases.contains(value)) {
        Some(value) => attrs::int_attr(cx, value, cases.ty),
        None => bail!("must be a value of {}", cases.name),
    }
}
