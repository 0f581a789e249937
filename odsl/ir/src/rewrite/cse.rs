//! Common-subexpression elimination, from declared traits and effects alone.

use smallvec::SmallVec;

use super::equivalence::{are_equivalent, fingerprint};
use crate::base::intern::FastMap;
use crate::base::stack;
use crate::context::dialect::Traits;
use crate::{Block, Dominance, EffectKind, Ir, Location, Op, Region, Result};

impl Ir<'_> {
    /// Inside a valid `root`, replaces each op by an equivalent one that dominates it. The ops must
    /// touch no memory, or only read it with no write between them in one block. Ops that
    /// [are dead](Op::is_dead) when they are reached go too.
    ///
    /// # Errors
    /// If a definition fails to work its effects out.
    pub fn eliminate_common_subexpressions(&mut self, root: Op) -> Result<()> {
        let mut cse = Cse::default();
        cse.visit_regions(self, root)?;
        // Erasing only now leaves an op alive for the whole walk if it was at the start.
        for op in cse.doomed {
            if !op.is_erased(self) {
                self.erase(op)?;
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct Cse {
    dominance: Dominance,
    /// The ops that dominate the current one, by their keys.
    known: FastMap<Key, SmallVec<[Op; 1]>>,
    /// The keys in the order that they were added, so that a scope can take its own back.
    log: Vec<Key>,
    /// The nearest op around the current one that values cannot enter.
    isolated: Option<Op>,
    /// Numbers the stretches of a block in which memory does not change.
    epochs: u64,
    doomed: Vec<Op>,
}

/// Equal for ops that may replace each other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    /// The op that both must be in: an isolated one, or the parent that they depend on.
    scope: Option<Op>,
    /// When the op reads memory, if it does.
    epoch: Option<u64>,
    fingerprint: u64,
}

impl Cse {
    fn visit_regions(&mut self, ir: &mut Ir<'_>, op: Op) -> Result<()> {
        let outer = self.isolated;
        if op.may_be(ir, Traits::ISOLATED) {
            self.isolated = Some(op);
        }
        for region in SmallVec::<[Region; 2]>::from_slice(op.regions(ir)) {
            stack::ensure(|| self.visit_region(ir, region))?;
        }
        self.isolated = outer;
        Ok(())
    }

    fn visit_region(&mut self, ir: &mut Ir<'_>, region: Region) -> Result<()> {
        let start = self.log.len();
        // The blocks that dominate the current one, each with the length of the log before it.
        let mut scopes: Vec<(Block, usize)> = Vec::new();
        for block in self.dominance.preorder(ir, region) {
            while let Some((_, length)) =
                scopes.pop_if(|it| !self.dominance.block_dominates(ir, it.0, block))
            {
                self.forget_since(length);
            }
            scopes.push((block, self.log.len()));
            self.visit_block(ir, block)?;
        }
        self.forget_since(start);
        Ok(())
    }

    fn forget_since(&mut self, length: usize) {
        for key in self.log.drain(length..) {
            if self.known.get_mut(&key).is_some_and(|ops| ops.pop().is_some() && ops.is_empty()) {
                self.known.remove(&key);
            }
        }
    }

    fn visit_block(&mut self, ir: &mut Ir<'_>, block: Block) -> Result<()> {
        let (mut epoch, mut next) = (self.next_epoch(), block.first_op(ir));
        while let Some(op) = next {
            next = op.next(ir);
            self.visit_regions(ir, op)?;
            if op.is_dead(ir)? {
                self.doomed.push(op);
                continue;
            }
            let effects = op.effects(ir)?;
            let kinds = || effects.iter().flatten().map(|effect| effect.kind);
            if effects.is_none() || kinds().any(|kind| kind == EffectKind::Write) {
                epoch = self.next_epoch();
            } else if kinds().all(|kind| kind == EffectKind::Read) && can_be_merged(ir, op) {
                let epoch = kinds().next().map(|_| epoch);
                let is_tied = op.is(ir, Traits::DEPENDS_ON_PARENT);
                let scope = if is_tied { op.parent_op(ir) } else { self.isolated };
                self.merge(ir, op, Key { scope, epoch, fingerprint: fingerprint(ir, op) });
            }
        }
        Ok(())
    }

    fn next_epoch(&mut self) -> u64 {
        self.epochs += 1;
        self.epochs
    }

    /// Replaces `op` by one that is known, or else makes it known.
    fn merge(&mut self, ir: &mut Ir<'_>, op: Op, key: Key) {
        let known = self.known.entry(key).or_default();
        let Some(&earlier) = known.iter().find(|&&earlier| are_equivalent(ir, earlier, op)) else {
            known.push(op);
            self.log.push(key);
            return;
        };
        for index in 0..op.results(ir).len() {
            ir.replace_all_uses(op.results(ir)[index], earlier.results(ir)[index]);
        }
        if earlier.location(ir) == Location::UNKNOWN {
            ir.set_location(earlier, op.location(ir));
        }
        self.doomed.push(op);
    }
}

/// An op without results has nothing to share, and regions are compared only if they do not branch.
fn can_be_merged(ir: &Ir<'_>, op: Op) -> bool {
    let is_straight = |region: &Region| region.blocks(ir).nth(1).is_none();
    !op.results(ir).is_empty()
        && !op.is(ir, Traits::TERMINATOR)
        && op.walk(ir).all(|inner| inner.regions(ir).iter().all(is_straight))
}
