//! Checked arithmetic, in which [`DYNAMIC`] is the unknown size `?`.

use crate::base::bail;
use crate::context::dialect::field::EnumDef;
use crate::hook::Cx;
use crate::{AffineOp, DYNAMIC, Result};

/// `left operator right`, where `apply` gives `None` if that is undefined.
#[inline]
fn checked(
    left: i64,
    operator: &str,
    right: i64,
    apply: impl FnOnce(i64, i64) -> Option<i64>,
) -> Result<i64> {
    if left == DYNAMIC || right == DYNAMIC {
        return Ok(DYNAMIC);
    }
    match apply(left, right) {
        Some(result) if result != DYNAMIC => Ok(result),
        _ => fail(left, operator, right),
    }
}

#[cold]
fn fail(left: i64, operator: &str, right: i64) -> Result<i64> {
    let why = match (operator, right) {
        ("/" | "%" | "floordiv" | "ceildiv", 0) => "divides by zero",
        ("mod", _) => "needs a positive divisor",
        ("<<" | ">>", ..0 | 64..) => "shifts by less than 0 or more than 63 bits",
        _ => "overflows",
    };
    bail!("cannot be evaluated: {left} {operator} {right} {why}")
}

/// `left + right`
#[inline]
pub fn add(left: i64, right: i64) -> Result<i64> {
    checked(left, "+", right, i64::checked_add)
}

/// `left - right`
#[inline]
pub fn subtract(left: i64, right: i64) -> Result<i64> {
    checked(left, "-", right, i64::checked_sub)
}

/// `left * right`
#[inline]
pub fn multiply(left: i64, right: i64) -> Result<i64> {
    checked(left, "*", right, i64::checked_mul)
}

/// `left / right`, rounded towards zero.
#[inline]
pub fn divide(left: i64, right: i64) -> Result<i64> {
    checked(left, "/", right, i64::checked_div)
}

/// `left % right`, with the sign of `left`.
#[inline]
pub fn remainder(left: i64, right: i64) -> Result<i64> {
    checked(left, "%", right, i64::checked_rem)
}

/// `left / right`, rounded down.
pub fn floor_div(left: i64, right: i64) -> Result<i64> {
    like_affine(left, AffineOp::FloorDiv, right)
}

/// `left / right`, rounded up.
pub fn ceil_div(left: i64, right: i64) -> Result<i64> {
    like_affine(left, AffineOp::CeilDiv, right)
}

/// The remainder by a positive `right`, which is never negative.
pub fn modulo(left: i64, right: i64) -> Result<i64> {
    like_affine(left, AffineOp::Mod, right)
}

fn like_affine(left: i64, op: AffineOp, right: i64) -> Result<i64> {
    checked(left, op.spelling(), right, |left, right| op.apply(left, right))
}

/// `left << right`, which may not lose a bit.
pub fn shift_left(left: i64, right: i64) -> Result<i64> {
    checked(left, "<<", right, |value, count| {
        value.checked_shl(count.try_into().ok()?).filter(|shifted| shifted >> count == value)
    })
}

/// `left >> right`, which keeps the sign.
pub fn shift_right(left: i64, right: i64) -> Result<i64> {
    checked(left, ">>", right, |value, count| value.checked_shr(count.try_into().ok()?))
}

/// `left & right`. The operands are only bits, so that flags can use all 64.
#[inline]
pub fn bit_and(left: i64, right: i64) -> i64 {
    left & right
}

/// `left | right`
#[inline]
pub fn bit_or(left: i64, right: i64) -> i64 {
    left | right
}

/// `left ^ right`
#[inline]
pub fn bit_xor(left: i64, right: i64) -> i64 {
    left ^ right
}

/// Whether two sizes are equal, or either is `?`.
#[inline]
pub fn compatible(left: i64, right: i64) -> bool {
    left == right || left == DYNAMIC || right == DYNAMIC
}

/// The first size that is not `?`, or `?`.
pub fn first_known(sizes: &[i64]) -> i64 {
    sizes.iter().copied().find(|&size| size != DYNAMIC).unwrap_or(DYNAMIC)
}

/// The sum of the items.
pub fn sum(cx: &Cx<'_>, items: &[i64]) -> Result<i64> {
    cx.spend(items.len())?;
    items.iter().try_fold(0, |sum, &item| add(sum, item))
}

/// The product of the items.
pub fn product(cx: &Cx<'_>, items: &[i64]) -> Result<i64> {
    cx.spend(items.len())?;
    items.iter().try_fold(1, |product, &item| multiply(product, item))
}

/// The items in ascending order.
pub fn sorted<'c>(cx: &'c Cx<'_>, items: &[i64]) -> &'c [i64] {
    cx.charge(items.len());
    let sorted = cx.bump().alloc_slice_copy(items);
    sorted.sort_unstable();
    sorted
}

/// `value`, if it is one of the enum's.
pub fn case_of(def: &EnumDef, value: i64) -> Option<i64> {
    def.keywords(value).map(|_| value)
}

/// For each item, the sum of those before it.
pub fn sums_before<'c>(cx: &'c Cx<'_>, items: &[i64]) -> Result<&'c [i64]> {
    let mut total = 0;
    let sums =
        items.iter().map(|&item| add(total, item).map(|next| std::mem::replace(&mut total, next)));
    cx.spend(items.len())?;
    Ok(cx.bump().alloc_slice_try_fill_iter(sums)?)
}
