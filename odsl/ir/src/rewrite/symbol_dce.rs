//! Erasing the symbols that nothing can reach.

use super::references::References;
use crate::base::intern::FastSet;
use crate::context::dialect::Traits;
use crate::{Ir, Op, Result, SymbolTables};

/// Erases the symbols in `root` that are hidden from outside it, unless something that stays
/// refers to them.
pub(crate) fn eliminate_dead_symbols(ir: &mut Ir<'_>, root: Op) -> Result<()> {
    let hidden = root.walk(ir).filter(|&op| is_discardable(ir, root, op)).collect();
    erase_all(ir, unreferenced(ir, root, hidden))
}

/// Whether `op` is a symbol that only references from inside `root` can need.
pub(super) fn is_discardable(ir: &Ir<'_>, root: Op, op: Op) -> bool {
    let is_symbol = |op: Op| op.is(ir, Traits::SYMBOL) && op.symbol_name(ir).is_some();
    let visibility = |op: Op| op.attr(ir, "sym_visibility")?.as_str(ir.context());
    let is_private = |op: Op| !is_symbol(op) || visibility(op) == Some("private");
    let is_in_table = || op.parent_op(ir).is_some_and(|it| it.is(ir, Traits::SYMBOL_TABLE));
    if op == root || !is_symbol(op) || !is_in_table() {
        return false;
    }
    let is_hidden = match visibility(op) {
        Some("private") => true,
        Some("nested") => {
            let mut around = op.ancestors(ir).take_while(|&it| it != root).chain([root]);
            root.parent_op(ir).is_none() || around.any(is_private)
        }
        _ => false,
    };
    is_hidden && !op.results(ir).iter().any(|result| result.is_used(ir))
}

/// The `candidates` that the rest of `root` does not refer to, even by way of other candidates.
pub(super) fn unreferenced(ir: &Ir<'_>, root: Op, mut candidates: Vec<Op>) -> Vec<Op> {
    let (mut references, mut tables) = (References::default(), SymbolTables::new());
    let is_candidate: FastSet<Op> = candidates.iter().copied().collect();
    let (mut unreached, mut pending) = (is_candidate.clone(), vec![root]);
    while let Some(live) = pending.pop().filter(|_| !unreached.is_empty()) {
        let mut walk = live.walk(ir);
        while let Some(op) = walk.next() {
            if op != live && is_candidate.contains(&op) {
                walk.skip_nested();
                continue;
            }
            let targets = references.targets(ir, &mut tables, op);
            pending.extend(targets.into_iter().filter(|target| unreached.remove(target)));
        }
    }
    candidates.retain(|op| unreached.contains(op));
    candidates
}

/// Some of `symbols` may hold others.
pub(super) fn erase_all(ir: &mut Ir<'_>, symbols: impl IntoIterator<Item = Op>) -> Result<()> {
    symbols.into_iter().try_for_each(|op| if op.is_erased(ir) { Ok(()) } else { ir.erase(op) })
}
