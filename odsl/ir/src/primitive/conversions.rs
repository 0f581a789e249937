//! What the rules of a declared pass call: its options, and its conversion of types.

use super::bodies::{add_plain, as_value, term_type};
use crate::base::bail;
use crate::base::key::Key;
use crate::hook::Cx;
use crate::hook::pass::convert_type;
use crate::ir::Term;
use crate::{Attr, Datum, Ir, Op, OpKind, Result, Type, Value};

/// The op that stands between a converted value and an unconverted one.
pub(crate) static CAST: Key = Key::new("builtin.unrealized_conversion_cast");

/// The value of an option of the pass that is running, which must have this full name.
pub fn option(cx: &Cx<'_>, pass: &str, position: i64) -> Result<Attr> {
    let (ctx, search) = (cx.context(), cx.search());
    let chosen = search.pass.as_ref().map(|it| &it.chosen).filter(|it| it.def.name == pass);
    Ok(match chosen.map(|it| &it.options[position as usize]) {
        Some(&Datum::Bool(value)) => Attr::int(ctx, Type::I1, value.into()),
        Some(&Datum::Int(value)) => Attr::int(ctx, Type::I64, value),
        Some(&Datum::Float(value)) => Attr::float(ctx, Type::F64, value),
        Some(Datum::Str(text)) => Attr::string(ctx, text),
        _ => bail!("reads an option of the pass {pass}, which is not running"),
    })
}

/// What the pass makes of a type.
pub fn converted_type(cx: &Cx<'_>, ty: Type) -> Result<Type> {
    convert_type(cx, ty)
}

/// A term as a value of its converted type.
pub fn converted(cx: &Cx<'_>, term: Term) -> Result<Term> {
    bridged(cx, term, convert_type(cx, term_type(cx, term)?)?)
}

/// A term as a value of any type.
pub fn bridged(cx: &Cx<'_>, term: Term, ty: Type) -> Result<Term> {
    if term_type(cx, term)? == ty {
        return Ok(term);
    }
    let ir = cx.ir()?;
    match as_value(term).and_then(|value| cast_input(ir, value)).filter(|it| it.ty(ir) == ty) {
        Some(input) => Ok(input.into()),
        None => add_plain(cx, super::bodies::registered(cx, &CAST)?, &[term], None, ty),
    }
}

/// What a value is cast from, if it is the one result of a cast of one value.
pub(crate) fn cast_input(ir: &Ir<'_>, value: Value) -> Option<Value> {
    let cast = value.defining_op(ir).filter(|&op| is_cast(ir, op))?;
    match (cast.operands(ir), cast.results(ir)) {
        (&[input], [_]) => Some(input),
        _ => None,
    }
}

#[inline]
pub(crate) fn is_cast(ir: &Ir<'_>, op: Op) -> bool {
    op.info(ir).is_some_and(|info| info.key == CAST.id())
}

/// Whether the pass converts types, and an op of this kind is built on converted values.
pub(crate) fn takes_converted(cx: &Cx<'_>, kind: OpKind) -> bool {
    let pass = &mut cx.search().pass;
    pass.as_mut().is_some_and(|pass| pass.converts && !pass.is_source(cx.context(), kind))
}

/// An operand for an op that takes converted values. What such an op gives is final.
pub(super) fn operand(cx: &Cx<'_>, term: Term) -> Result<Term> {
    let source = cx.bodies().planned_op(term).map(|op| op.kind);
    let is_cast = |kind: OpKind| kind.info(cx.context()).is_some_and(|info| info.key == CAST.id());
    match source {
        Some(kind) if !is_cast(kind) && takes_converted(cx, kind) => Ok(term),
        _ => converted(cx, term),
    }
}

/// Whether a value of type `given` is what the pass makes of one of type `wanted`.
pub(super) fn stands_for(cx: &Cx<'_>, given: Type, wanted: Type) -> Result<bool> {
    Ok(given == wanted || given == convert_type(cx, wanted)?)
}

/// `term` for the uses of `old`, which expect its type and not the converted one.
pub(super) fn in_place_of(cx: &Cx<'_>, term: Term, old: Value) -> Result<Term> {
    let wanted = old.ty(cx.ir()?);
    match stands_for(cx, term_type(cx, term)?, wanted)? {
        true => bridged(cx, term, wanted),
        false => Ok(term),
    }
}
