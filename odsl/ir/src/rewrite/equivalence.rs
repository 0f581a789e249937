//! Whether two ops compute the same, whatever their locations. Their regions must not branch.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;
use smallvec::SmallVec;

use crate::base::intern::FastMap;
use crate::context::dialect::Traits;
use crate::{Ir, Op, Value};

/// A hash that equivalent ops share.
pub(super) fn fingerprint(ir: &Ir<'_>, op: Op) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    // A value from inside the op goes by its position there, and any other by itself.
    let regions = op.walk(ir).flat_map(|inner| inner.regions(ir));
    let arguments = regions.flat_map(|region| region.arguments(ir));
    let results = op.walk(ir).flat_map(|inner| inner.results(ir)).filter(|_| op.has_control(ir));
    let own: FastMap<Value, usize> = arguments.chain(results).copied().zip(0..).collect();
    for inner in op.walk(ir) {
        canonical_operands(ir, inner, |it| own.get(&it).ok_or(it)).hash(&mut hasher);
        (inner.kind(ir), inner.slots(ir), inner.discardable_attrs(ir)).hash(&mut hasher);
        inner.results(ir).iter().for_each(|result| result.ty(ir).hash(&mut hasher));
    }
    hasher.finish()
}

pub(super) fn are_equivalent(ir: &Ir<'_>, first: Op, second: Op) -> bool {
    // What each value inside `first` is called in `second`.
    let mut twins = FastMap::default();
    let mut pair = |ours: &[Value], theirs: &[Value]| {
        twins.extend(ours.iter().copied().zip(theirs.iter().copied()));
        ours.iter().map(|it| it.ty(ir)).eq(theirs.iter().map(|it| it.ty(ir)))
    };
    // Since each pair holds equally many ops, the two walks stay in step.
    let pairs = || first.walk(ir).zip(second.walk(ir));
    let have_one_shape = pairs().all(|(ours, theirs)| {
        let head =
            |op: Op| (op.kind(ir), op.slots(ir), op.discardable_attrs(ir), op.regions(ir).len());
        head(ours) == head(theirs)
            && pair(ours.results(ir), theirs.results(ir))
            && ours.regions(ir).iter().zip(theirs.regions(ir)).all(|(ours, theirs)| {
                ours.is_empty(ir) == theirs.is_empty(ir)
                    && ours.ops(ir).count() == theirs.ops(ir).count()
                    && pair(ours.arguments(ir), theirs.arguments(ir))
            })
    });
    have_one_shape
        && pairs().all(|(ours, theirs)| {
            let twin = |operand| twins.get(&operand).copied().unwrap_or(operand);
            canonical_operands(ir, ours, twin) == canonical_operands(ir, theirs, |operand| operand)
        })
}

/// The operands under `rename`, sorted if their order does not matter.
fn canonical_operands<T: Ord>(
    ir: &Ir<'_>,
    op: Op,
    rename: impl Fn(Value) -> T,
) -> SmallVec<[T; 4]> {
    let mut operands: SmallVec<_> =
        op.operands(ir).iter().map(|&operand| rename(operand)).collect();
    if op.is(ir, Traits::COMMUTATIVE) {
        operands.sort_unstable();
    }
    operands
}
