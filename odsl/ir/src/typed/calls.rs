//! Calls of methods with typed arguments and results, from Rust and from other definitions.

use super::convert::{FromDatum, ToDatum};
use crate::base::bail;
use crate::base::key::Key;
use crate::base::wording::counted;
use crate::hook::{Call, Cx, call_method};
use crate::{Context, Datum, Diagnostic, Ir, Result};

/// What Rust calls a method with: the IR for an op's, and the context for any other.
pub trait Surroundings {
    /// The environment of the call.
    fn cx(&self) -> Cx<'_>;
}

impl Surroundings for Ir<'_> {
    fn cx(&self) -> Cx<'_> {
        Cx::with_ir(self)
    }
}

impl Surroundings for Context {
    fn cx(&self) -> Cx<'_> {
        Cx::new(self)
    }
}

/// Calls a method from Rust.
pub fn call<T>(
    within: &impl Surroundings,
    subject: impl Into<Datum>,
    method: &Key,
    arguments: &[Datum],
) -> Result<T>
where
    T: for<'a> FromDatum<'a>,
{
    let (cx, subject) = (within.cx(), subject.into());
    let result = call_method(&cx, subject.clone(), method, arguments)?;
    T::from_datum(&cx, &result).map_err(|error| match (subject, cx.any_ir()) {
        (Datum::Op(op), Some(ir)) => op.blame(ir, error),
        _ => error,
    })
}

/// Calls a method from a hook.
pub fn ask<'a, T: FromDatum<'a>>(
    cx: &'a Cx<'_>,
    subject: impl Into<Datum>,
    method: &Key,
    arguments: &[Datum],
) -> Result<T> {
    T::from_datum(cx, &call_method(cx, subject.into(), method, arguments)?)
}

/// Makes a recursive call of the `function` at this address, unless its answer is known.
pub fn recall<'a, T: ToDatum + FromDatum<'a>>(
    cx: &'a Cx<'_>,
    function: *const (),
    arguments: &[Datum],
    call: impl FnOnce() -> Result<T>,
) -> Result<T> {
    T::from_datum(cx, &cx.recall(function.addr(), arguments, || Ok(call()?.to_datum()))?)
}

/// One argument of a call, as the type that its parameter has.
pub fn argument<'a, T: FromDatum<'a>>(
    cx: &'a Cx<'_>,
    call: Call<'_>,
    position: usize,
) -> Result<T> {
    T::from_datum(cx, &call.arguments[position])
}

/// The items of a list.
pub fn datum_items(datum: &Datum) -> Result<&[Datum]> {
    let Datum::List(items) = datum else { return Err(unexpected("a list", datum)) };
    Ok(items)
}

/// The members of a tuple, which travels as a list.
pub fn datum_members(datum: &Datum, count: usize) -> Result<&[Datum]> {
    let members = datum_items(datum)?;
    if members.len() != count {
        bail!("expects a list of {}, but is given {}", counted(count, "item"), members.len());
    }
    Ok(members)
}

#[cold]
pub(super) fn unexpected(expected: &str, found: &Datum) -> Diagnostic {
    let found = match found {
        Datum::Absent => "nothing",
        Datum::Bool(_) => "a truth value",
        Datum::Int(_) => "an integer",
        Datum::Float(_) => "a float",
        Datum::Str(_) => "a string",
        Datum::Type(_) => "a type",
        Datum::Attr(_) => "an attribute",
        Datum::Map(_) => "an affine map",
        Datum::Affine(_) => "an affine expression",
        Datum::Value(_) => "a value",
        Datum::Op(_) => "an op",
        Datum::Block(_) => "a block",
        Datum::Region(_) => "a region",
        Datum::List(_) => "a list",
    };
    Diagnostic::error(format!("expects {expected}, but is given {found}"))
}
