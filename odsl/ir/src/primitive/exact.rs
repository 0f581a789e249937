//! The functions of exact arithmetic, on integers of any size and on floats in their own types.

use std::cmp::Ordering;

use num_bigint::{BigInt as Owned, Sign};

use super::numbers::{integers, keep};
use super::types;
use crate::base::bail;
use crate::context::attrs::scalar;
use crate::context::number::{ApFloat, BigInt, IntFormat};
use crate::hook::Cx;
use crate::{FloatKind, Result, Type};

/// The width of the elements of a type. For `index` it is the one that is being tried.
pub fn bits(cx: &Cx<'_>, ty: Type) -> Result<i64> {
    match types::element(cx, ty) {
        Type::INDEX => {
            Ok(cx.evaluation().as_ref().map_or(IntFormat::INDEX_WIDTH, |it| it.index_width).into())
        }
        element => element
            .width()
            .map(i64::from)
            .ok_or_else(|| types::wrong_type(cx, "a type of numbers", ty)),
    }
}

/// The signed number that has the same bits in a type.
pub fn wrap_signed<'c>(cx: &'c Cx<'_>, value: BigInt<'_>, ty: Type) -> Result<BigInt<'c>> {
    Ok(keep(cx, &scalar::wrap_signed(value.value(), bits(cx, ty)? as u32)))
}

/// The unsigned number that has the same bits in a type.
pub fn wrap_unsigned<'c>(cx: &'c Cx<'_>, value: BigInt<'_>, ty: Type) -> Result<BigInt<'c>> {
    Ok(keep(cx, &scalar::wrap_unsigned(value.value(), bits(cx, ty)? as u32)))
}

/// Whether a type holds the number as a signed one.
pub fn fits_signed(cx: &Cx<'_>, value: BigInt<'_>, ty: Type) -> Result<bool> {
    Ok(wrap_signed(cx, value, ty)? == value)
}

/// Whether a type holds the number as an unsigned one.
pub fn fits_unsigned(cx: &Cx<'_>, value: BigInt<'_>, ty: Type) -> Result<bool> {
    Ok(wrap_unsigned(cx, value, ty)? == value)
}

/// The quotient, rounded down.
pub fn floor_div<'c>(cx: &'c Cx<'_>, left: BigInt<'_>, right: BigInt<'_>) -> Result<BigInt<'c>> {
    divide_toward(cx, left, right, Sign::Minus)
}

/// The quotient, rounded up.
pub fn ceil_div<'c>(cx: &'c Cx<'_>, left: BigInt<'_>, right: BigInt<'_>) -> Result<BigInt<'c>> {
    divide_toward(cx, left, right, Sign::Plus)
}

fn divide_toward<'c>(
    cx: &'c Cx<'_>,
    left: BigInt<'_>,
    right: BigInt<'_>,
    side: Sign,
) -> Result<BigInt<'c>> {
    let (quotient, remainder) = (integers(cx, left, "/", right)?, integers(cx, left, "%", right)?);
    let is_short = remainder.value().sign() * right.value().sign() == side;
    Ok(if is_short {
        keep(cx, &(quotient.value() + Owned::from_biguint(side, 1_u8.into())))
    } else {
        quotient
    })
}

/// The bits that its magnitude takes.
pub fn bit_length(value: BigInt<'_>) -> i64 {
    value.value().bits() as i64
}

/// The ones in its magnitude.
pub fn count_ones(value: BigInt<'_>) -> i64 {
    value.value().magnitude().count_ones() as i64
}

/// The nearest value of the elements of a float type.
pub fn int_rounded(cx: &Cx<'_>, value: BigInt<'_>, ty: Type) -> Result<ApFloat> {
    Ok(ApFloat::from_int(&value.value(), float_kind(cx, ty)?))
}

/// A finite float without its fraction.
pub fn truncated<'c>(cx: &'c Cx<'_>, value: ApFloat) -> Result<BigInt<'c>> {
    value.truncated().map(|whole| keep(cx, &whole)).ok_or_else(|| cx.error("needs a finite number"))
}

/// A whole number near a float, in its type.
pub fn integral(value: ApFloat, direction: &str) -> Result<ApFloat> {
    let goes_out: fn(bool, bool, Ordering) -> bool = match direction {
        "down" => |is_negative, _, _| is_negative,
        "up" => |is_negative, _, _| !is_negative,
        "zero" => |_, _, _| false,
        "away" => |_, _, to_half| to_half.is_ge(),
        "even" => |_, is_odd, to_half| to_half.is_gt() || to_half.is_eq() && is_odd,
        _ => bail!(
            "rounds \"down\", \"up\", to \"zero\", \"away\" or to \"even\", not {direction:?}"
        ),
    };
    Ok(value.integral(goes_out))
}

/// With the other sign.
pub fn negated(value: ApFloat) -> ApFloat {
    value.negated()
}

/// The square root, rounded once.
pub fn sqrt(value: ApFloat) -> ApFloat {
    value.sqrt()
}

/// `a * b + c`, rounded once to the type of `a`.
pub fn fma(a: ApFloat, b: ApFloat, c: ApFloat) -> ApFloat {
    a.fused(b, c)
}

/// Whether its sign bit is set.
pub fn is_negative(value: ApFloat) -> bool {
    value.is_negative()
}

/// Whether it is an infinity.
pub fn is_infinite(value: ApFloat) -> bool {
    value.is_infinite()
}

/// The encoding of a float.
pub fn to_bits<'c>(cx: &'c Cx<'_>, value: ApFloat) -> BigInt<'c> {
    keep(cx, &value.bits().into())
}

/// The float whose encoding is the lowest bits of a number.
pub fn from_bits(cx: &Cx<'_>, bits: BigInt<'_>, ty: Type) -> Result<ApFloat> {
    let kind = float_kind(cx, ty)?;
    let bits = scalar::wrap_unsigned(bits.value(), kind.width());
    Ok(ApFloat::new(kind, bits.try_into().expect("no float has more than 128 bits")))
}

/// A function such as `sin`, where its last bit is beyond doubt.
pub fn elementary(name: &str, arguments: &[ApFloat]) -> Result<ApFloat> {
    match ApFloat::elementary(name, arguments) {
        Some(result) => Ok(result),
        None => bail!("has no value for `{name}` here that is the same on every machine"),
    }
}

fn float_kind(cx: &Cx<'_>, ty: Type) -> Result<FloatKind> {
    types::element(cx, ty).float_kind().ok_or_else(|| types::wrong_type(cx, "a float type", ty))
}
