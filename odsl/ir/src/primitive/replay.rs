//! What a replay calls.
//!
//! A replay tells whether an op's custom form would read back as that op, without any text. It
//! makes the printer's choices, gives a draft what the parser would read, and lets the parser's own
//! steps fill in the rest. The draft is then compared with the op.

use smallvec::SmallVec;

use super::{lists, ops};
use crate::base::{bail, stack};
use crate::context::affine::Variables;
use crate::context::dialect::{OpInfo, Traits};
use crate::hook::{Behavior, Cx};
use crate::ir::{Draft, Form, Operand};
use crate::{
    AffineExpr, AffineExprKind, AffineMap, Attr, AttrKind, Context, DYNAMIC, Location, Op, Region,
    Result, Type, Value,
};

/// The name that a value is printed with.
#[inline]
pub fn name_of(value: Value) -> Operand {
    value.into()
}

/// The names that values are printed with.
#[inline]
pub fn names_of<'c>(cx: &'c Cx<'_>, values: &[Value]) -> Result<&'c [Operand]> {
    cx.collect(values.iter().map(|&value| value.into()))
}

/// Fails unless `attr`, printed without its type and read as a `ty`, is the same again.
pub fn reread_untyped(cx: &Cx<'_>, attr: Attr, ty: Type) -> Result<Attr> {
    let comes_back = match attr.kind(cx.context()) {
        AttrKind::Bool(_) => true,
        AttrKind::Distinct { referenced, .. } => referenced == Attr::UNIT,
        _ => attr.ty(cx.context()).is_none_or(|own| own == ty),
    };
    if comes_back { Ok(attr) } else { bail!("would lose the type of an attribute") }
}

/// Fails unless each of `sizes` can be written as a dimension.
pub fn reread_sizes(sizes: &[i64]) -> Result<()> {
    if sizes.iter().any(|&size| size < 0 && size != DYNAMIC) {
        bail!("has a negative dimension");
    }
    Ok(())
}

/// Fails if the parser would add a block or a terminator to `region`.
pub fn reread_region(cx: &Cx<'_>, region: Region) -> Result<Region> {
    let ir = cx.ir_for_fields()?;
    let is_added_to = |info: &OpInfo| match region.entry(ir) {
        Some(block) => info.def.terminator.is_some() && block.last_op(ir).is_none(),
        None => info.traits.intersects(Traits::SINGLE_BLOCK),
    };
    if region.parent_op(ir).and_then(|op| op.info(ir)).is_some_and(is_added_to) {
        bail!("has an empty region, which its parser fills");
    }
    Ok(region)
}

/// Fails unless `names` and `types` are those of the entry arguments of `region`. The names may
/// be those of another region of the op, which the printer then lends to this one.
pub fn reread_arguments(
    cx: &Cx<'_>,
    region: Region,
    names: &[Operand],
    types: &[Type],
) -> Result<()> {
    let ir = cx.ir()?;
    let arguments = region.arguments(ir).iter();
    let has_types = || arguments.clone().map(|it| it.ty(ir)).eq(types.iter().copied());
    let siblings = region.parent_op(ir).map_or(&[][..], |op| op.regions(ir));
    let is_named = |(position, &name): (usize, &Operand)| {
        let has_it = |region: &Region| {
            region.arguments(ir).get(position).is_some_and(|&it| name == it.into())
        };
        has_it(&region) || siblings.iter().any(has_it)
    };
    let has_names = arguments.len() == names.len() && names.iter().enumerate().all(is_named);
    if has_names && (names.is_empty() || has_types()) {
        return Ok(());
    }
    bail!("has a region with other arguments than its syntax names")
}

/// Fails unless `region` holds one op, or one and a terminator that goes without saying.
pub fn reread_inline(cx: &Cx<'_>, region: Region, shows_terminator: bool) -> Result<()> {
    let ir = cx.ir()?;
    let block = region.only_block(ir).filter(|block| block.arguments(ir).is_empty());
    insist(match block.map_or(0, |block| block.ops(ir).take(3).count()) {
        1 => true,
        2 => !shows_terminator,
        _ => false,
    })
}

/// The types that are read from the text of the one op that `region` wraps.
pub fn reread_wrapped<'c>(
    cx: &'c Cx<'_>,
    region: Region,
    shows_terminator: bool,
) -> Result<&'c [Type]> {
    reread_inline(cx, region, shows_terminator)?;
    let ir = cx.ir()?;
    let results = region.ops(ir).next().map_or(&[][..], |op| op.results(ir));
    ops::types_of(cx, results)
}

/// Fails unless the names of `outer` can be those of the entry arguments of `region`.
pub fn reread_shadows(cx: &Cx<'_>, region: Region, outer: &[Value]) -> Result<()> {
    let ir = cx.ir()?;
    let has_own_name =
        |value: &Value| value.defining_op(ir).is_none_or(|op| op.results(ir).len() == 1);
    let has_types = ops::types_of(cx, region.arguments(ir))? == ops::types_of(cx, outer)?;
    insist(has_types && outer.iter().all(has_own_name) && lists::distinct(cx, outer)?)
}

/// The map and the operands that are read from the text of `map` over `operands`.
pub fn reread_affine<'c>(
    cx: &'c Cx<'_>,
    map: AffineMap,
    operands: &[Value],
    is_single: bool,
) -> Result<(AffineMap, &'c [Operand])> {
    let (ctx, view) = (cx.context(), map.view(cx.context()));
    insist(operands.len() == (view.dims + view.symbols) as usize)?;
    insist(!is_single || view.results.len() == 1)?;
    let (operands, mut variables) = (operands.split_at(view.dims as usize), Variables::default());
    let results = view.results.iter().map(|&expr| renumber(ctx, expr, operands, &mut variables));
    let results: SmallVec<[_; 4]> = results.collect::<Result<_>>()?;
    let (map, operands) = variables.finish(ctx, &results)?;
    Ok((map, names_of(cx, &operands)?))
}

fn renumber(
    ctx: &Context,
    expr: AffineExpr,
    operands @ (dims, symbols): (&[Value], &[Value]),
    variables: &mut Variables<Value>,
) -> Result<AffineExpr> {
    match expr.kind(ctx) {
        AffineExprKind::Dim(position) => variables.variable(dims[position as usize], false),
        AffineExprKind::Symbol(position) => variables.variable(symbols[position as usize], true),
        AffineExprKind::Constant(_) => Ok(expr),
        AffineExprKind::Binary(op, left, right) => stack::ensure(|| {
            let left = renumber(ctx, left, operands, variables)?;
            Ok(AffineExpr::binary(ctx, op, left, renumber(ctx, right, operands, variables)?))
        }),
    }
}

/// Whether a builder that is given nothing makes an op like `op`.
pub(super) fn is_built_from_nothing(cx: &Cx<'_>, op: Op) -> bool {
    let Some(ir) = cx.any_ir().filter(|ir| op.operands(ir).is_empty()) else { return false };
    let Some(info) = op.info(ir).filter(|_| op.results(ir).is_empty()) else { return false };
    if info.slots.is_empty() && !op.has_control(ir) {
        return op.discardable_attrs(ir) == Attr::EMPTY_DICTIONARY;
    }
    let mut draft = Draft::new(cx.context(), info.kind, Location::UNKNOWN, Form::Grouped);
    Behavior::of(cx.context(), info.kind)
        .complete
        .is_none_or(|complete| complete(cx, &mut draft).is_ok())
        && draft.is_same_as(ir, op)
}

/// Fails unless a condition of the format `holds`. The op is then printed in generic form.
#[inline]
pub fn insist(holds: bool) -> Result<()> {
    if holds { Ok(()) } else { bail!("does not fit its syntax") }
}
