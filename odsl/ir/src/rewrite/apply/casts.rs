//! The casts that stand between converted values and ops that still expect the old types.

use smallvec::SmallVec;

use crate::ir::Form;
use crate::primitive::conversions::{CAST, cast_input};
use crate::{InsertPoint, Ir, Op, OpKind, Result, Type, Value};

/// `value` as one of type `ty`. If that takes a cast, it is put at `point`.
pub(in crate::rewrite) fn bridge(
    ir: &mut Ir<'_>,
    value: Value,
    ty: Type,
    point: InsertPoint,
) -> Result<Value> {
    let mut known = [Some(value), cast_input(ir, value)].into_iter().flatten();
    if let Some(known) = known.find(|it| it.ty(ir) == ty) {
        return Ok(known);
    }
    let kind = OpKind::by_key(ir.context(), &CAST).expect("every context has `builtin`");
    let mut draft = ir.start_draft(kind, value.location(ir), Form::Generic);
    draft.operands[0].set([value.into()]);
    draft.set_result_type(0, ty);
    let cast = ir.finish_draft(draft)?;
    ir.move_op(cast, point);
    Ok(cast.results(ir)[0])
}

/// Has `new` take the place of `old`, whose users expect the type `expected`. A cast among them that
/// gives the type of `new` goes, and the others share one at `point`.
pub(in crate::rewrite) fn redirect(
    ir: &mut Ir<'_>,
    old: Value,
    expected: Type,
    new: Value,
    point: InsertPoint,
) -> Result<()> {
    if new.ty(ir) == expected {
        ir.replace_all_uses(old, new);
        return Ok(());
    }
    let is_needless = |&user: &Op| match *user.results(ir) {
        [result] => {
            result != new && result.ty(ir) == new.ty(ir) && cast_input(ir, result).is_some()
        }
        _ => false,
    };
    let (needless, others): (SmallVec<[_; 8]>, SmallVec<[_; 8]>) =
        old.uses(ir).partition(|it| is_needless(&it.user));
    if !others.is_empty() {
        let bridged = bridge(ir, new, expected, point)?;
        others.into_iter().for_each(|it| ir.set_operand(it.user, it.index, bridged));
    }
    needless.into_iter().try_for_each(|it| ir.replace_op(it.user, &[new]))
}

/// Folds the pairs among `casts` that undo each other, and erases those that nothing uses.
pub(in crate::rewrite) fn reconcile(ir: &mut Ir<'_>, mut casts: Vec<Value>) -> Result<()> {
    for &cast in &casts {
        let origin = cast_input(ir, cast).and_then(|input| cast_input(ir, input));
        if let Some(origin) = origin.filter(|&it| it != cast && it.ty(ir) == cast.ty(ir)) {
            ir.replace_all_uses(cast, origin);
        }
    }
    while let Some(cast) = casts.pop() {
        if !cast.is_erased(ir)
            && !cast.is_used(ir)
            && let Some((input, op)) = cast_input(ir, cast).zip(cast.defining_op(ir))
        {
            ir.erase(op)?;
            casts.push(input);
        }
    }
    Ok(())
}
