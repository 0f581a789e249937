//! Integers of any size, and floats in their own types.

use num_bigint::{BigInt as Owned, BigUint};

use super::{attrs, show, types};
use crate::base::bail;
use crate::context::number::{ApFloat, BigInt, IntFormat, read_u128};
use crate::hook::Cx;
use crate::{Attr, AttrKind, Result, Type};

/// Keeps `value` for as long as the hook runs.
pub(crate) fn keep<'c>(cx: &'c Cx<'_>, value: &Owned) -> BigInt<'c> {
    match i64::try_from(value) {
        Ok(small) => widen(cx, small),
        Err(_) => BigInt(cx.list(&value.to_signed_bytes_le())),
    }
}

/// The same number.
pub fn widen<'c>(cx: &'c Cx<'_>, value: i64) -> BigInt<'c> {
    let magnitude_bits = i64::BITS - (value ^ value >> 63).leading_zeros();
    let len = magnitude_bits as usize / 8 + 1;
    cx.charge(len);
    BigInt(&cx.bump().alloc(value.to_le_bytes())[..len])
}

/// The number that 64 bits stand for if they have no sign.
pub fn unsigned<'c>(cx: &'c Cx<'_>, bits: i64) -> BigInt<'c> {
    keep(cx, &bits.cast_unsigned().into())
}

/// The same number, which must fit.
pub fn narrow(cx: &Cx<'_>, value: BigInt<'_>) -> Result<i64> {
    let too_large =
        |_| cx.error(show::format(cx, &[&"needs a number that fits in 64 bits, not ", &value]));
    value.value().try_into().map_err(too_large)
}

/// The number, if it fits in 64 bits.
pub fn narrow_if_small(value: BigInt<'_>) -> Option<i64> {
    value.value().try_into().ok()
}

/// `left operator right`. Division rounds towards zero.
pub fn integers<'c>(
    cx: &'c Cx<'_>,
    left: BigInt<'_>,
    operator: &str,
    right: BigInt<'_>,
) -> Result<BigInt<'c>> {
    let words = |it: BigInt<'_>| it.0.len().div_ceil(8);
    cx.spend(words(left).saturating_mul(words(right)))?;
    if let Some(result) = left.small().zip(right.small()).and_then(|it| in_one_word(it, operator)) {
        return Ok(widen(cx, result));
    }
    let (a, b) = (left.value(), right.value());
    let count = || {
        u32::try_from(&b).map_err(|_| cx.error(show::format(cx, &[&"cannot shift by ", &right])))
    };
    let result = match operator {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" | "%" if b.bits() == 0 => bail!(
            "cannot be evaluated: {} divides by zero",
            show::format(cx, &[&left, &" ", &operator, &" 0"])
        ),
        "/" => a / b,
        "%" => a % b,
        "&" => a & b,
        "|" => a | b,
        "^" => a ^ b,
        "<<" => {
            cx.spend(count()? as usize / 8)?;
            a << count()?
        }
        _ => a >> count()?,
    };
    Ok(keep(cx, &result))
}

/// `None` if the result may not fit, or there is none.
fn in_one_word((a, b): (i64, i64), operator: &str) -> Option<i64> {
    match operator.as_bytes() {
        b"+" => a.checked_add(b),
        b"-" => a.checked_sub(b),
        b"*" => a.checked_mul(b),
        b"/" => a.checked_div(b),
        b"%" => a.checked_rem(b),
        b"&" => Some(a & b),
        b"|" => Some(a | b),
        b"^" => Some(a ^ b),
        _ => None,
    }
}

/// The value of an integer attribute.
pub fn as_bigint<'c>(cx: &'c Cx<'_>, attr: Attr) -> Result<BigInt<'c>> {
    match attr.kind(cx.context()) {
        AttrKind::WideInt { bytes, .. } => Ok(BigInt(bytes)),
        _ => attrs::as_int(cx, attr).map(|value| widen(cx, value)),
    }
}

/// The values of dense data, of integers.
pub fn as_bigints<'c>(cx: &'c Cx<'_>, attr: Attr) -> Result<&'c [BigInt<'c>]> {
    let ctx = cx.context();
    match attr.kind(ctx) {
        AttrKind::Dense(dense)
            if let Some(format) = IntFormat::of(types::element(cx, dense.ty()))
                && format.width >= 64 =>
        {
            cx.spend(dense.len().saturating_mul(format.width as usize / 64))?;
            cx.collect(
                (0..dense.len()).map(|index| {
                    keep(cx, &format.read(BigUint::from_bytes_le(dense.element(index))))
                }),
            )
        }
        _ => cx.collect(attrs::as_ints(cx, attr)?.iter().map(|&value| widen(cx, value))),
    }
}

/// An integer attribute. The value must fit `ty` as a signed or an unsigned number.
pub fn bigint_attr(cx: &Cx<'_>, value: BigInt<'_>, ty: Type) -> Result<Attr> {
    let (format, bits) = bits_in(cx, value, ty)?;
    Ok(match format.width {
        ..=64 => {
            Attr::int(cx.context(), ty, bits.iter_u64_digits().next().unwrap_or(0).cast_signed())
        }
        _ => Attr::big_int(cx.context(), ty, &format.read(bits)),
    })
}

/// `dense<values> : ty`, with all its values or one for all. Each must fit.
pub fn dense_attr(cx: &Cx<'_>, values: &[BigInt<'_>], ty: Type) -> Result<Attr> {
    let mut bytes = Vec::new();
    for &value in values {
        let (format, bits) = bits_in(cx, value, types::element(cx, ty))?;
        let end = bytes.len() + format.width.div_ceil(8).max(1) as usize;
        bytes.extend(bits.to_bytes_le());
        bytes.resize(end, 0);
    }
    Attr::dense(cx.context(), ty, bytes)
}

/// The bits that `value` has in the integer type `ty`.
fn bits_in(cx: &Cx<'_>, value: BigInt<'_>, ty: Type) -> Result<(IntFormat, BigUint)> {
    let format = IntFormat::of(ty).ok_or_else(|| types::wrong_type(cx, "an integer type", ty))?;
    cx.spend(format.width as usize / 64)?;
    let (number, limit) = (value.value(), Owned::from(1) << format.width);
    if number >= limit || number < -(&limit >> 1_u8) {
        bail!(
            "{}",
            show::format(
                cx,
                &[&"has the value ", &value, &", which is out of range for '", &ty, &"'"]
            )
        );
    }
    Ok((format, ((number + &limit) % limit).into_parts().1))
}

/// Whether it is a number that is zero, or dense or sparse data with no other numbers.
pub fn is_zero(cx: &Cx<'_>, attr: Attr) -> bool {
    match attr.kind(cx.context()) {
        AttrKind::Int { value: 0, .. } | AttrKind::Bool(false) => true,
        AttrKind::Float { kind, bits } => ApFloat::new(kind, bits) == ApFloat::plain(0.0),
        AttrKind::Sparse { values, .. } => is_zero(cx, values),
        AttrKind::Dense(dense) => {
            cx.charge(dense.bytes().len() / 8);
            let element = types::element(cx, dense.ty());
            let Some(kind) = types::part(cx, element).unwrap_or(element).float_kind() else {
                return dense.bytes().iter().all(|&byte| byte == 0);
            };
            let mut floats = dense.bytes().chunks(kind.width().div_ceil(8) as usize);
            floats.all(|bytes| ApFloat::new(kind, read_u128(bytes)) == ApFloat::plain(0.0))
        }
        _ => false,
    }
}

/// The same number, which takes the type of any float that it is combined with.
pub fn plain(value: f64) -> ApFloat {
    ApFloat::plain(value)
}

/// The nearest `f64`.
pub fn to_float(value: ApFloat) -> f64 {
    value.kind().to_f64(value.bits())
}

/// `left operator right`, in the one type that they have.
pub fn floats(left: ApFloat, operator: &str, right: ApFloat) -> Result<ApFloat> {
    let kind = left.own_kind.unwrap_or(right.kind());
    if right.own_kind.is_some_and(|other| other != kind) {
        bail!(
            "cannot be evaluated: '{}' {operator} '{}' mixes two types",
            kind.keyword(),
            right.kind().keyword()
        );
    }
    let (left, right) = (left.rounded_to(kind), right.rounded_to(kind));
    Ok(if operator == "%" { left.remainder(right) } else { left.apply(operator, right) })
}

/// The nearest value of the float type `ty`.
pub fn rounded(cx: &Cx<'_>, value: ApFloat, ty: Type) -> Result<ApFloat> {
    Ok(value.rounded_to(ty.float_kind().ok_or_else(|| types::wrong_type(cx, "a float type", ty))?))
}

/// Whether it is not a number.
pub fn is_nan(value: ApFloat) -> bool {
    value.is_nan()
}

/// The value of a float attribute.
pub fn as_apfloat(cx: &Cx<'_>, attr: Attr) -> Result<ApFloat> {
    match attr.kind(cx.context()) {
        AttrKind::Float { kind, bits } => Ok(ApFloat::new(kind, bits)),
        _ => Err(attrs::wrong_attr(cx, "a float", attr)),
    }
}

/// The attribute of type `ty` that is nearest to `value`.
pub fn apfloat_attr(cx: &Cx<'_>, value: ApFloat, ty: Type) -> Result<Attr> {
    let value = rounded(cx, value, ty)?;
    Ok(Attr::float_from_bits(cx.context(), value.kind(), value.bits()))
}
