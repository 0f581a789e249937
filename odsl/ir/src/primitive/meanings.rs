//! What a meaning calls: to read an element of an operand, and to say what becomes of it.

use super::numbers::{keep, widen};
use super::{constants, exact, ops, types};
use crate::base::bail;
use crate::context::attrs::scalar::{self, Number, Scalar};
use crate::context::dialect::Traits;
use crate::context::number::{ApFloat, BigInt};
use crate::hook::{Cx, Ending, Evaluation};
use crate::{Definition, Result, Value};

/// An integer element, as a signed number.
pub fn signed<'c>(cx: &'c Cx<'_>, value: Value) -> Result<BigInt<'c>> {
    integer(cx, value, scalar::wrap_signed)
}

/// An integer element, as an unsigned number.
pub fn unsigned<'c>(cx: &'c Cx<'_>, value: Value) -> Result<BigInt<'c>> {
    integer(cx, value, scalar::wrap_unsigned)
}

/// A float element, or the real part of a complex one.
pub fn real(cx: &Cx<'_>, value: Value) -> Result<ApFloat> {
    match number(cx, value)? {
        Number::Float(real) | Number::Complex(real, _) => Ok(real),
        _ => bail!("reads an integer as a float"),
    }
}

/// The imaginary part of a complex element.
pub fn imaginary(cx: &Cx<'_>, value: Value) -> Result<ApFloat> {
    match number(cx, value)? {
        Number::Complex(_, imaginary) => Ok(imaginary),
        _ => bail!("reads the imaginary part of what is not complex"),
    }
}

/// Whether an element is poison. Asking does not make the op poison.
pub fn is_poison(cx: &Cx<'_>, value: Value) -> Result<bool> {
    Ok(element(cx, value)?.is_some_and(|it| it.is_poison()))
}

/// Gives a result an integer.
pub fn give_int(cx: &Cx<'_>, result: Value, value: BigInt<'_>) -> Result<()> {
    give(cx, result, Number::Int(value.value()))
}

/// Gives a result 1 or 0.
pub fn give_bool(cx: &Cx<'_>, result: Value, value: bool) -> Result<()> {
    give(cx, result, Number::Int(u8::from(value).into()))
}

/// Gives a result a float.
pub fn give_float(cx: &Cx<'_>, result: Value, value: ApFloat) -> Result<()> {
    give(cx, result, Number::Float(value))
}

/// Gives a result a complex number.
pub fn give_complex(
    cx: &Cx<'_>,
    result: Value,
    (real, imaginary): (ApFloat, ApFloat),
) -> Result<()> {
    give(cx, result, Number::Complex(real, imaginary))
}

/// Gives a result the element of an operand.
pub fn give_same(cx: &Cx<'_>, result: Value, operand: Value) -> Result<()> {
    give(cx, result, number(cx, operand)?)
}

/// Ends the meaning: its results are poison.
pub fn poison(cx: &Cx<'_>) -> Result<()> {
    end(cx, Ending::Poison)
}

/// Ends the meaning: running the op is undefined behaviour.
pub fn undefined(cx: &Cx<'_>) -> Result<()> {
    end(cx, Ending::Undefined)
}

/// Notes that the real results may differ.
pub fn inexact(cx: &Cx<'_>) {
    note(cx, |it| it.is_inexact = true);
}

/// Notes that the op is to stay.
pub fn unfolded(cx: &Cx<'_>) {
    note(cx, |it| it.is_unfolded = true);
}

fn integer<'c>(
    cx: &'c Cx<'_>,
    value: Value,
    wrap: fn(num_bigint::BigInt, u32) -> num_bigint::BigInt,
) -> Result<BigInt<'c>> {
    let is_in_meaning = cx.evaluation().is_some();
    if !is_in_meaning
        && let Some(attr) = ops::constant(cx, value)?
        && let Some(number) = constants::natural(cx, value, attr)?
    {
        return Ok(widen(cx, number));
    }
    let Number::Int(number) = number(cx, value)? else { bail!("reads a float as an integer") };
    Ok(keep(cx, &wrap(number, exact::bits(cx, value.ty(cx.ir()?))? as u32)))
}

fn number(cx: &Cx<'_>, value: Value) -> Result<Number> {
    match element(cx, value)? {
        Some(Scalar(Number::Poison)) => end(cx, Ending::Poisoned),
        Some(Scalar(number)) => Ok(number),
        None => bail!("reads the number in a value that is no constant scalar or splat"),
    }
}

/// The element that is being worked on or, outside a meaning, the one that a constant has.
fn element(cx: &Cx<'_>, value: Value) -> Result<Option<Scalar>> {
    let ir = cx.ir()?;
    if let Some(Evaluation { op, operands, .. }) = &*cx.evaluation()
        && let Some(position) = op.operands(ir).iter().position(|&it| it == value)
    {
        return Ok(operands.get(position).cloned().flatten());
    }
    match value.defining_op(ir) {
        Some(op) if op.is(ir, Traits::POISON_LIKE) => Ok(Some(Scalar::POISON)),
        _ => constants::uniform(cx, value),
    }
}

fn give(cx: &Cx<'_>, result: Value, number: Number) -> Result<()> {
    let ir = cx.ir()?;
    let scalar = Scalar(number).converted(cx.context(), types::element(cx, result.ty(ir)))?;
    if let Definition::Result(_, position) = result.definition(ir) {
        note(cx, |it| it.results[position] = Some(scalar));
    }
    Ok(())
}

/// The error only unwinds the meaning.
fn end<T>(cx: &Cx<'_>, ending: Ending) -> Result<T> {
    note(cx, |it| it.ending = ending);
    Err(cx.error("reads a value that is poison"))
}

fn note(cx: &Cx<'_>, change: impl FnOnce(&mut Evaluation)) {
    cx.evaluation().as_mut().map(change);
}
