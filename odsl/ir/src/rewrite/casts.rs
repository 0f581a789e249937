//! Removing the casts that a conversion of types has left, where they undo each other.

use smallvec::SmallVec;

use crate::base::intern::{FastMap, FastSet};
use crate::primitive::conversions::CAST;
use crate::{Ir, Op, OpKind, Result, Type, Value};

type Types = SmallVec<[Type; 2]>;
type Values = SmallVec<[Value; 2]>;

/// Where a chain of `builtin.unrealized_conversion_cast` ops in `root` comes back to types that it
/// has had, uses the earlier values. Then erases the casts that only casts use.
pub(crate) fn reconcile_casts(ir: &mut Ir<'_>, root: Op) -> Result<()> {
    let kind = OpKind::by_key(ir.context(), &CAST);
    let casts: Vec<Op> = root.walk(ir).skip(1).filter(|op| Some(op.kind(ir)) == kind).collect();
    let is_cast: FastSet<Op> = casts.iter().copied().collect();
    cut_round_trips(ir, &casts, &is_cast);
    erase_unneeded(ir, casts, &is_cast)
}

enum Step {
    Enter(Op),
    /// The walk leaves the cast that gave these types.
    Forget(Types),
}

/// A cast that takes just the results of another is its child. One walk down that forest keeps the
/// values on the current path by their types.
fn cut_round_trips(ir: &mut Ir<'_>, casts: &[Op], is_cast: &FastSet<Op>) {
    let mut children = FastMap::<Option<Op>, Vec<Op>>::default();
    for &cast in casts {
        let source = cast.operands(ir).first().and_then(|input| input.defining_op(ir));
        let parent =
            source.filter(|it| is_cast.contains(it) && it.results(ir) == cast.operands(ir));
        children.entry(parent).or_default().push(cast);
    }
    for first in children.remove(&None).unwrap_or_default() {
        let inputs = Values::from_slice(first.operands(ir));
        let mut on_path = FastMap::from_iter([(types_of(ir, &inputs), inputs)]);
        let mut steps = vec![Step::Enter(first)];
        while let Some(step) = steps.pop() {
            let cast = match step {
                Step::Enter(cast) => cast,
                Step::Forget(types) => {
                    on_path.remove(&types);
                    continue;
                }
            };
            let results = Values::from_slice(cast.results(ir));
            let types = types_of(ir, &results);
            if let Some(earlier) = on_path.get(&types) {
                results.iter().zip(earlier).for_each(|(&old, &new)| ir.replace_all_uses(old, new));
            } else {
                on_path.insert(types.clone(), results);
                steps.push(Step::Forget(types));
            }
            steps.extend(children.remove(&Some(cast)).into_iter().flatten().map(Step::Enter));
        }
    }
}

fn types_of(ir: &Ir<'_>, values: &[Value]) -> Types {
    values.iter().map(|value| value.ty(ir)).collect()
}

fn erase_unneeded(ir: &mut Ir<'_>, mut casts: Vec<Op>, is_cast: &FastSet<Op>) -> Result<()> {
    let users = |cast: Op| cast.results(ir).iter().flat_map(|result| result.users(ir));
    let is_needed = |&cast: &Op| users(cast).any(|user| !is_cast.contains(&user));
    let mut pending: Vec<Op> = casts.iter().copied().filter(is_needed).collect();
    let mut needed = FastSet::default();
    while let Some(op) = pending.pop() {
        if is_cast.contains(&op) && needed.insert(op) {
            pending.extend(op.operands(ir).iter().filter_map(|input| input.defining_op(ir)));
        }
    }
    casts.retain(|cast| !needed.contains(cast));
    // In a graph region they may use each other in a circle.
    casts.iter().for_each(|&cast| ir.set_operands(cast, &[]));
    casts.into_iter().try_for_each(|cast| ir.erase(cast))
}
