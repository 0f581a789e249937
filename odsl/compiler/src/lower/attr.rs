//! Converts between values and the attributes that store them.

use super::Lowering;
use super::coerce::{coerce, map_optional, unwrapped};
use super::expr::lower_expr;
use crate::model::plan::{Each, Expr, Typed};
use crate::model::primitive::Primitive;
use crate::model::{Field, Storage, Ty};
use crate::source::Span;
use crate::stage::Checked;
use crate::typed;

/// The value in an attribute that is stored so.
pub(super) fn decode(cx: &mut Lowering, storage: &Storage, attr: Expr) -> Checked<Typed> {
    let ty = cx.model.stored_ty(storage);
    let primitive = match (storage, &ty) {
        (Storage::Unit, _) => return Ok(Expr::Bool(true).of(ty)),
        (Storage::Array(item), _) => {
            let items = Primitive::AsList.on([attr]).of(Ty::Attr.list());
            return cx.each(Each::Map, "item", items, |cx, it| decode(cx, item, it.expr));
        }
        (Storage::Flag, _) => Primitive::AsFlag,
        (_, Ty::Bool) => Primitive::AsBool,
        (_, Ty::Int) => Primitive::AsInt,
        (_, Ty::Float) => Primitive::AsFloat,
        (_, Ty::BigInt) => Primitive::AsBigInt,
        (_, Ty::ApFloat) => Primitive::AsApFloat,
        (_, Ty::Str) => Primitive::AsStr,
        (_, Ty::Type) => Primitive::AsType,
        (_, Ty::Map) => Primitive::AsMap,
        (_, Ty::Enum(_)) => Primitive::AsCase,
        (_, Ty::List(item)) if **item == Ty::Float => Primitive::AsFloats,
        (_, Ty::List(_)) => Primitive::AsInts,
        _ => return Ok(attr.of(ty)),
    };
    Ok(primitive.on([attr]).of(ty))
}

/// The attribute that stores `value`, which has the storage's type.
pub(super) fn encode(cx: &mut Lowering, storage: &Storage, value: Expr) -> Checked<Expr> {
    Ok(match *storage {
        Storage::Any | Storage::SymbolRef | Storage::Dictionary | Storage::Dialect(_) => value,
        Storage::Unit => Primitive::UnitAttr.on([value]).required("the unit attribute"),
        Storage::Bool => Primitive::BoolAttr.on([value]),
        Storage::Flag => Primitive::FlagAttr.on([value]),
        Storage::Int(ty) | Storage::Float(ty) => {
            let make = match cx.model.stored_ty(storage) {
                Ty::Int => Primitive::IntAttr,
                Ty::BigInt => Primitive::BigIntAttr,
                Ty::Float => Primitive::FloatAttr,
                _ => Primitive::ApFloatAttr,
            };
            make.on([value, Expr::Scalar(ty)])
        }
        Storage::String => Primitive::StrAttr.on([value]),
        Storage::Symbol => Primitive::SymbolAttr.on([value]),
        Storage::Type => Primitive::TypeAttr.on([value]),
        Storage::AffineMap => Primitive::MapAttr.on([value]),
        Storage::DenseArray(ty) if ty.is_float() => {
            Primitive::FloatArray.on([value, Expr::Scalar(ty)])
        }
        Storage::DenseArray(ty) => Primitive::IntArray.on([value, Expr::Scalar(ty)]),
        Storage::DenseInts(element) => {
            let dense = cx.lazily(|cx| {
                let values = cx.body.keep("values", value.of(Ty::Int.list())).expr;
                let shape = Expr::List(Ty::Int, vec![Primitive::Len.on([values.clone()])]);
                let ty = Primitive::TensorType.on([
                    shape.present(),
                    Expr::Scalar(element),
                    Expr::Absent(Ty::Attr),
                ]);
                Ok(Primitive::DenseAttr.on([values, ty]).of(Ty::Attr))
            });
            dense?.expr
        }
        Storage::Array(ref item) => {
            let values = value.of(cx.model.stored_ty(storage));
            let encode = |cx: &mut Lowering, it: Typed| Ok(encode(cx, item, it.expr)?.of(Ty::Attr));
            Primitive::ListAttr.on([cx.each(Each::Map, "item", values, encode)?.expr])
        }
        Storage::Enum(id) => Primitive::IntAttr.on([value, Expr::Scalar(cx.model[id].storage)]),
        Storage::DialectEnum(wrapper, id) => {
            let params = vec![encode(cx, &Storage::Enum(id), value)?.present()];
            let name = Expr::key(&cx.model[wrapper].full_name);
            Primitive::DefinedAttr.on([name, Expr::List(Ty::Attr.optional(), params)])
        }
    })
}

/// An attribute field's value, from its slot: `filled` with its default, or else `optional`.
pub(super) fn decode_field(
    cx: &mut Lowering,
    field: &Field,
    filled: Expr,
    optional: Expr,
) -> Checked<Typed> {
    match field.ty {
        _ if field.storage == Storage::Unit => Ok(optional.into_presence().of(Ty::Bool)),
        Ty::Optional(ref content) if *content.plain() == Ty::Attr => {
            Ok(optional.of(field.ty.clone()))
        }
        Ty::Optional(_) => {
            let item = cx.body.local("attr", Ty::Attr);
            let body = cx.lazily(|cx| decode(cx, &field.storage, Expr::Local(item)))?;
            let (how, list, ty) = (Each::Content, Box::new(optional), body.ty.optional());
            Ok(Expr::Each { how, item, list, body: Box::new(body.expr) }.of(ty))
        }
        _ => decode(cx, &field.storage, filled),
    }
}

/// What an attribute field's slot holds for `value`, as an optional.
pub(super) fn encode_field(
    cx: &mut Lowering,
    field: &Field,
    value: Typed,
    span: Span,
) -> Checked<Expr> {
    let ty = cx.model.stored_ty(&field.storage);
    let is_optional = field.may_be_left_out();
    let encode = |cx: &mut Lowering, value: Typed| {
        // An attribute is taken as it is; the verifier looks at its kind.
        if *value.ty.plain() == Ty::Attr {
            return Ok(value.expr.of(Ty::Attr));
        }
        let value = coerce(cx, value, &ty, span)?;
        Ok(encode(cx, &field.storage, value)?.of(Ty::Attr))
    };
    match (&value.expr, &value.ty) {
        (Expr::Absent(_), _) if is_optional => Ok(Expr::Absent(Ty::Attr)),
        _ if field.storage == Storage::Unit => {
            Ok(Primitive::UnitAttr.on([coerce(cx, value, &ty, span)?]))
        }
        (_, Ty::Optional(_)) if is_optional => Ok(map_optional(cx, value, encode)?.expr),
        _ => Ok(encode(cx, unwrapped(cx, value, span))?.expr.present()),
    }
}

pub(super) fn lower_attr(cx: &mut Lowering, field: &Field, value: &typed::Expr) -> Checked<Expr> {
    let lowered = lower_expr(cx, value)?;
    encode_field(cx, field, lowered, value.span)
}
