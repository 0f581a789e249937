//! The folds that no rule states: those that follow from a meaning, and those of `builtin`.

use smallvec::SmallVec;

use crate::context::attrs::scalar::{self, Scalar};
use crate::context::dialect::Traits;
use crate::context::number::IntFormat;
use crate::hook::{Behavior, Ending, Evaluator, Leftovers, Proposal};
use crate::ir::{BodyPlan, Change, Constant};
use crate::primitive::constants;
use crate::primitive::conversions::is_cast;
use crate::{Attr, AttrKind, Context, DenseElements, Ir, Op, Result, Type, Value};

/// The narrower of the widths that `index` may have.
const NARROW_INDEX: u32 = 32;
/// A row and a column make a whole matrix. Up to this size it is stored all the same.
const SMALL: usize = 1024;

/// What is known of the elements of an operand.
enum Known<'a> {
    Uniform(Scalar),
    /// With its sizes, where 1 is broadcast.
    Dense(DenseElements<'a>, &'a [i64]),
}

type Elements = SmallVec<[Scalar; 2]>;

#[inline]
pub(in crate::rewrite) fn propose(
    ir: &Ir<'_>,
    op: Op,
    leftovers: &mut Leftovers,
) -> Result<Option<Box<Proposal>>> {
    let is_constant = |&value: &Value| is_constant(ir, value);
    if op.operands(ir).iter().all(is_constant)
        && Behavior::of(ir.context(), op.kind(ir)).means.is_some()
    {
        return evaluate(ir, op, leftovers);
    }
    Ok(uncast(ir, op).map(|values| {
        let replacement = Some(values.iter().map(|&it| it.into()).collect());
        proposal("builtin.cast_back", Change { replacement, ..Change::new(op) })
    }))
}

#[inline(never)]
fn evaluate(ir: &Ir<'_>, op: Op, leftovers: &mut Leftovers) -> Result<Option<Box<Proposal>>> {
    let operands = op.operands(ir).iter().map(|&it| known(ir, it));
    let Some(operands) = operands.collect::<Option<SmallVec<[_; 3]>>>() else { return Ok(None) };
    let folded = leftovers.lend(ir, |evaluator| fold(evaluator, op, &operands))?;
    Ok(folded.map(|constants| {
        let mut change = Change::new(op);
        change.replacement =
            Some(constants.into_iter().map(|it| change.add_constant(it)).collect());
        proposal("the meaning", change)
    }))
}

#[inline(never)]
fn proposal(label: &'static str, change: Change) -> Box<Proposal> {
    Proposal::new(label, BodyPlan::new(0, &[]), change)
}

#[inline]
fn is_constant(ir: &Ir<'_>, value: Value) -> bool {
    value.defining_op(ir).is_some_and(|it| it.is(ir, Traits::CONSTANT_LIKE))
}

/// Moves the constants of a commutative op to its end, so that rules and readers find them there.
pub(in crate::rewrite) fn put_constants_last(ir: &mut Ir<'_>, op: Op) {
    let is_constant = |&value: &Value| is_constant(ir, value);
    let is_amiss = |[first, second]: &[Value; 2]| is_constant(first) && !is_constant(second);
    if op.is(ir, Traits::COMMUTATIVE) && op.operands(ir).array_windows().any(is_amiss) {
        let mut operands = op.operands(ir).to_vec();
        operands.sort_by_key(is_constant);
        ir.set_operands(op, &operands);
    }
}

/// What a cast gives, if it changes no type or undoes another.
#[inline]
fn uncast<'a>(ir: &'a Ir<'_>, op: Op) -> Option<&'a [Value]> {
    let operands = Some(op.operands(ir)).filter(|_| is_cast(ir, op))?;
    let inner = operands
        .first()
        .and_then(|it| it.defining_op(ir))
        .filter(|it| is_cast(ir, *it) && it.results(ir) == operands);
    let fits = |values: &&[Value]| {
        values.iter().map(|it| it.ty(ir)).eq(op.results(ir).iter().map(|it| it.ty(ir)))
            && values.iter().all(|it| it.defining_op(ir) != Some(op))
    };
    [operands].into_iter().chain(inner.map(|it| it.operands(ir))).find(fits)
}

fn known<'ctx>(ir: &Ir<'ctx>, value: Value) -> Option<Known<'ctx>> {
    let (ctx, source) =
        (ir.context(), value.defining_op(ir).filter(|it| it.is(ir, Traits::CONSTANT_LIKE))?);
    if source.is(ir, Traits::POISON_LIKE) {
        return Some(Known::Uniform(Scalar::POISON));
    }
    let attr = (*source.slots(ir).first()?)
        .filter(|_| scalar::is_number(ctx, element_type(ctx, value.ty(ir))))?;
    match attr.kind(ctx) {
        AttrKind::Dense(dense) if !dense.is_splat() => {
            Some(Known::Dense(dense, dense.ty().shape(ctx)?))
        }
        _ => Scalar::of_attr(ctx, attr).map(Known::Uniform),
    }
}

/// The constants that take the place of the results.
fn fold(
    evaluator: &mut Evaluator<'_>,
    op: Op,
    operands: &[Known<'_>],
) -> Result<Option<SmallVec<[Constant; 2]>>> {
    let ir = evaluator.0.ir()?;
    let types: SmallVec<[Type; 2]> = op.results(ir).iter().map(|it| it.ty(ir)).collect();
    let Some((count, shape)) = types.first().and_then(|&ty| extent(ir.context(), ty, operands))
    else {
        return Ok(None);
    };
    let mut columns: SmallVec<[Vec<Scalar>; 2]> =
        types.iter().map(|_| Vec::with_capacity(count)).collect();
    for position in 0..count {
        let given: SmallVec<[_; 3]> = operands.iter().map(|it| it.at(shape, position)).collect();
        let Some(results) = element(evaluator, op, &given)? else { return Ok(None) };
        columns.iter_mut().zip(results).for_each(|(column, result)| column.push(result));
    }
    let hold = |(column, ty): (Vec<Scalar>, Type)| {
        if !column.is_empty() && column.iter().all(Scalar::is_poison) {
            return Ok(poison_like(ir, op, ty));
        }
        let value: Result<Attr> = match &column[..] {
            [only] => only.to_attr(ir.context(), ty),
            _ => scalar::dense(ir.context(), ty, column.into_iter().map(Ok)),
        };
        value.map_or(Ok(None), |value| constants::holder(&evaluator.0, op, value, ty))
    };
    columns.into_iter().zip(types).map(hold).collect()
}

/// How many elements are worked out, and in which shape. A splat takes one.
fn extent<'a>(
    ctx: &'a Context,
    result: Type,
    operands: &[Known<'_>],
) -> Option<(usize, &'a [i64])> {
    let dense = || {
        operands
            .iter()
            .filter_map(|it| if let Known::Dense(data, _) = it { Some(data) } else { None })
    };
    if dense().next().is_none() {
        return Some((1, &[]));
    }
    let (shape, count) = (result.shape(ctx)?, usize::try_from(result.element_count(ctx)?).ok()?);

    (count <= SMALL.max(dense().map(|it| it.len()).sum())).then_some((count, shape))
}

/// The results for one element, if they are certain.
fn element(
    evaluator: &mut Evaluator<'_>,
    op: Op,
    operands: &[Option<Scalar>],
) -> Result<Option<Elements>> {
    let ir = evaluator.0.ir()?;
    let mut at_width = |width| -> Result<Option<Elements>> {
        let evaluation = evaluator.evaluate(op, operands.iter().cloned(), width)?;
        Ok(match evaluation.ending {
            _ if evaluation.is_unfolded => None,
            Ending::Poisoned => Some(evaluation.results.iter().map(|_| Scalar::POISON).collect()),
            Ending::Defined | Ending::Poison | Ending::Undefined => {
                evaluation.results.into_iter().collect()
            }
            Ending::Unknown => None,
        })
    };
    let element_of = |value: &Value| element_type(ir.context(), value.ty(ir));
    let Some(wide) = at_width(IntFormat::INDEX_WIDTH)? else { return Ok(None) };
    if op.operands(ir).iter().chain(op.results(ir)).all(|it| element_of(it) != Type::INDEX) {
        return Ok(Some(wide));
    }
    let widths = op.results(ir).iter().map(|it| element_of(it).width().unwrap_or(NARROW_INDEX));
    let agree = |narrow: Elements| {
        narrow
            .iter()
            .zip(&wide)
            .zip(widths)
            .all(|((narrow, wide), width)| narrow.is_same(wide, width))
    };
    Ok(at_width(NARROW_INDEX)?.is_some_and(agree).then_some(wide))
}

/// Poison of another type, in the op that an operand has it from.
fn poison_like(ir: &Ir<'_>, op: Op, ty: Type) -> Option<Constant> {
    let source = op
        .operands(ir)
        .iter()
        .filter_map(|it| it.defining_op(ir))
        .find(|it| it.is(ir, Traits::POISON_LIKE))?;
    Some(Constant { kind: source.kind(ir), value: source.slots(ir).first().copied().flatten(), ty })
}

fn element_type(ctx: &Context, ty: Type) -> Type {
    ty.element(ctx).unwrap_or(ty)
}

impl Known<'_> {
    /// What goes into the element of a result of this shape. Sizes are matched from the last.
    fn at(&self, shape: &[i64], position: usize) -> Option<Scalar> {
        let (data, sizes) = match self {
            Self::Uniform(scalar) => return Some(scalar.clone()),
            Self::Dense(data, sizes) => (data, sizes),
        };
        let pairs = || sizes.iter().rev().zip(shape.iter().rev());
        if sizes.len() > shape.len() || pairs().any(|(size, whole)| size != whole && *size != 1) {
            return None;
        }
        let (mut rest, mut stride, mut index) = (position, 1, 0);
        for (&size, &whole) in pairs() {
            index += rest % whole as usize % size as usize * stride;
            (rest, stride) = (rest / whole as usize, stride * size as usize);
        }
        Some(Scalar::of_element(*data, index))
    }
}
