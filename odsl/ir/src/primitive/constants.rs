//! Constants: asking what a value is, and making attributes for them.

use super::numbers::{keep, widen};
use super::{attrs, ops, types};
use crate::base::bail;
use crate::context::attrs::scalar::{self, Number, Scalar};
use crate::context::dialect::registry::dialect_of;
use crate::context::number::{ApFloat, BigInt, IntFormat};
use crate::hook::Cx;
use crate::ir::{Constant, Form};
use crate::{Attr, AttrKind, DYNAMIC, Ir, Location, Op, OpKind, Result, Signedness, Type, Value};

/// Whether a value is an integer scalar or splat with the bits of `number`.
#[inline]
pub fn is_int(cx: &Cx<'_>, value: Value, number: i64) -> Result<bool> {
    // Rules ask this of most operands, and most are no constants.
    match ops::constant(cx, value)? {
        Some(attr) => holds_int(cx, value, attr, number),
        None => Ok(false),
    }
}

fn holds_int(cx: &Cx<'_>, value: Value, attr: Attr, number: i64) -> Result<bool> {
    if let Some(found) = natural(cx, value, attr)? {
        return Ok(found == number);
    }
    Ok(int_of(cx, value)?.is_some_and(|(found, width)| {
        let number = number.into();
        found == number || scalar::wrap_unsigned(found, width) == number
    }))
}

/// Whether a value is a float scalar or splat that is just `number`, with its sign.
pub fn is_float(cx: &Cx<'_>, value: Value, number: f64) -> Result<bool> {
    let number = ApFloat::plain(number);
    Ok(float(cx, value)?.is_some_and(|it| it == number && it.is_negative() == number.is_negative()))
}

/// The signed value of an integer scalar or splat.
pub fn bigint<'c>(cx: &'c Cx<'_>, value: Value) -> Result<Option<BigInt<'c>>> {
    let Some(attr) = ops::constant(cx, value)? else { return Ok(None) };
    if let Some(number) = natural(cx, value, attr)? {
        return Ok(Some(widen(cx, number)));
    }
    Ok(int_of(cx, value)?.map(|(number, _)| keep(cx, &number)))
}

/// The same, if it is an `int` other than the unknown size.
pub fn int(cx: &Cx<'_>, value: Value) -> Result<Option<i64>> {
    Ok(int_of(cx, value)?
        .and_then(|(number, _)| number.try_into().ok())
        .filter(|&it| it != DYNAMIC))
}

/// The same for a scalar alone.
pub fn known_int(cx: &Cx<'_>, value: Value) -> Result<Option<i64>> {
    if value.ty(cx.ir()?).is_int_or_index() { int(cx, value) } else { Ok(None) }
}

/// The value of a scalar or splat of one bit.
pub fn truth(cx: &Cx<'_>, value: Value) -> Result<Option<bool>> {
    Ok(int_of(cx, value)?.filter(|it| it.1 == 1).map(|(number, _)| number.bits() != 0))
}

/// The value of a float scalar or splat.
pub fn float(cx: &Cx<'_>, value: Value) -> Result<Option<ApFloat>> {
    Ok(match uniform(cx, value)? {
        Some(Scalar(Number::Float(number))) => Some(number),
        _ => None,
    })
}

/// An integer as a scalar or a splat of `ty`. It wraps, or is rounded.
pub fn int_attr(cx: &Cx<'_>, value: BigInt<'_>, ty: Type) -> Result<Attr> {
    Scalar(Number::Int(value.value())).to_attr(cx.context(), ty)
}

/// The same for a truth value.
pub fn bool_attr(cx: &Cx<'_>, value: bool, ty: Type) -> Result<Attr> {
    Scalar(Number::Int(u8::from(value).into())).to_attr(cx.context(), ty)
}

/// The same for a float.
pub fn float_attr(cx: &Cx<'_>, value: ApFloat, ty: Type) -> Result<Attr> {
    Scalar(Number::Float(value)).to_attr(cx.context(), ty)
}

/// One element of dense or sparse data, by its position in row-major order.
pub fn element_at(cx: &Cx<'_>, data: Attr, position: i64) -> Result<Attr> {
    let ctx = cx.context();
    let ty = data
        .ty(ctx)
        .filter(|ty| ty.element_count(ctx).is_some_and(|count| (0..count).contains(&position)));
    let Some(ty) = ty else { bail!("reads the element {position} of data that has none there") };
    let element = match data.kind(ctx) {
        AttrKind::Dense(dense) => Scalar::of_element(dense, position as usize),
        AttrKind::Sparse { indices, values, .. } => {
            let shape = ty.shape(ctx).unwrap_or_default();
            let flat = |index: &[i64]| {
                index.iter().zip(shape).fold(0, |flat, (at, size)| flat * size + at)
            };
            match attrs::as_ints(cx, indices)?
                .chunks(shape.len().max(1))
                .position(|index| flat(index) == position)
            {
                Some(stored) => return element_at(cx, values, stored as i64),
                None => Scalar(Number::Int(0.into())),
            }
        }
        _ => return Err(attrs::wrong_attr(cx, "dense or sparse numbers", data)),
    };
    element.to_attr(ctx, types::element(cx, ty))
}

/// Dense data from its elements, or from one for all.
pub fn dense_attr(cx: &Cx<'_>, elements: &[Attr], ty: Type) -> Result<Attr> {
    let ctx = cx.context();
    cx.spend(elements.len())?;
    let read =
        |&it: &Attr| Scalar::of_attr(ctx, it).ok_or_else(|| attrs::wrong_attr(cx, "a number", it));
    scalar::dense(ctx, ty, elements.iter().map(read))
}

/// The same dense data in another shape.
pub fn reshaped(cx: &Cx<'_>, data: Attr, ty: Type) -> Result<Attr> {
    let dense = dense_like(cx, data, ty)?;
    Attr::dense(cx.context(), ty, dense.bytes().to_vec())
}

/// The elements of dense data at these positions in row-major order.
pub fn gathered(cx: &Cx<'_>, data: Attr, positions: &[i64], ty: Type) -> Result<Attr> {
    let (dense, mut bytes) = (dense_like(cx, data, ty)?, Vec::new());
    cx.spend(positions.len())?;
    for &position in positions {
        match usize::try_from(position) {
            Ok(index) if index < dense.len() => bytes.extend(dense.element(index)),
            _ => bail!("reads the element {position} of data that has none there"),
        }
    }
    Attr::dense(cx.context(), ty, bytes)
}

fn dense_like<'a>(cx: &Cx<'a>, data: Attr, ty: Type) -> Result<crate::DenseElements<'a>> {
    match data.kind(cx.context()) {
        AttrKind::Dense(dense) if types::element(cx, dense.ty()) == types::element(cx, ty) => {
            Ok(dense)
        }
        _ => Err(attrs::wrong_attr(cx, "dense numbers of that type", data)),
    }
}

/// The one number that a constant scalar or splat has.
pub(super) fn uniform(cx: &Cx<'_>, value: Value) -> Result<Option<Scalar>> {
    let ctx = cx.context();
    // What a dialect's own element type stores, as a quantized one does, is not its value.
    let element = types::element(cx, value.ty(cx.ir()?));
    Ok(ops::constant(cx, value)?
        .filter(|_| scalar::is_number(ctx, element))
        .and_then(|attr| Scalar::of_attr(ctx, attr)))
}

/// The number in `attr`, the constant of `value`, if it is a scalar that is the same with a sign
/// and without. Such need no big numbers.
#[inline]
pub(super) fn natural(cx: &Cx<'_>, value: Value, attr: Attr) -> Result<Option<i64>> {
    let own = value.ty(cx.ir()?);
    Ok(match attr.kind(cx.context()) {
        AttrKind::Int { ty, value: number @ 0.. }
            if ty == own && ty.signedness() != Some(Signedness::Unsigned) =>
        {
            Some(number)
        }
        _ => None,
    })
}

/// With its width.
fn int_of(cx: &Cx<'_>, value: Value) -> Result<Option<(num_bigint::BigInt, u32)>> {
    let Some(Scalar(Number::Int(number))) = uniform(cx, value)? else { return Ok(None) };
    let format = IntFormat::of(types::element(cx, value.ty(cx.ir()?)));
    Ok(format.map(|it| (scalar::wrap_signed(number, it.width), it.width)))
}

/// A splat, if `value` is a scalar and `ty` has a shape.
pub(super) fn spread(cx: &Cx<'_>, value: Attr, ty: Type) -> Result<Attr> {
    let ctx = cx.context();
    match Scalar::of_attr(ctx, value) {
        Some(scalar) if ty.shape(ctx).is_some() && !attrs::is_dense(cx, value) => {
            scalar.to_attr(ctx, ty)
        }
        _ => Ok(value),
    }
}

/// The first op that can hold a constant, among those of the dialect of `root` and then of the rule.
pub(crate) fn holder(cx: &Cx<'_>, root: Op, value: Attr, ty: Type) -> Result<Option<Constant>> {
    let dialects = [dialect_of(root.name(cx.ir_for_fields()?)), cx.search().dialect];
    let names = dialects.into_iter().flat_map(|dialect| cx.context().constant_ops(dialect));
    Ok(first_holder(cx, names, value, ty))
}

/// The first of the ops with these names that can hold a constant.
pub(super) fn first_holder(
    cx: &Cx<'_>,
    names: impl Iterator<Item = &'static str>,
    value: Attr,
    ty: Type,
) -> Option<Constant> {
    let (ctx, search) = (cx.context(), &mut *cx.search());
    let mut candidates = names.filter_map(|name| OpKind::find(ctx, name)).map(|kind| Constant {
        kind,
        value: Some(value),
        ty,
    });
    candidates.find(|&constant| {
        *search.holds.entry(constant).or_insert_with(|| {
            let mut aside = Ir::new(ctx);
            create(&mut aside, constant, Location::UNKNOWN)
                .is_ok_and(|op| op.verify_alone(&aside).is_ok())
        })
    })
}

/// Makes the op of a constant, in no block.
pub(crate) fn create(
    ir: &mut Ir<'_>,
    Constant { kind, value, ty }: Constant,
    location: Location,
) -> Result<Op> {
    let mut draft = ir.start_draft(kind, location, Form::Generic);
    draft.slots.iter_mut().take(1).for_each(|slot| *slot = value);
    draft.set_result_type(0, ty);
    ir.finish_draft(draft)
}
