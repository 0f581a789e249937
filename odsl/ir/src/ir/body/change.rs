//! What a rule does besides building ops.

use smallvec::SmallVec;

use super::{BodyPlan, Contents, Step, Term, TermSource};

use crate::{Attr, Diagnostic, Ir, Op, OpKind, Region, Type};

/// The edits that go with the ops that a rule builds before `root`.
#[derive(Debug)]
pub(crate) struct Change {
    pub(crate) root: Op,
    /// What takes the place of the root's results, unless the root stays.
    pub(crate) replacement: Option<SmallVec<[Term; 2]>>,
    pub(crate) erased: Vec<Op>,
    pub(crate) constants: SmallVec<[Constant; 2]>,
    pub(crate) blocks: Vec<NewBlock>,
    /// Its warnings and remarks.
    pub(crate) reports: Vec<Diagnostic>,
    /// Whether a step changes a use of an existing value.
    pub(crate) redirects: bool,
}

/// A block that a rule adds.
#[derive(Debug)]
pub(crate) struct NewBlock {
    pub(crate) arguments: Vec<Type>,
    /// Whether a step gives it its place.
    pub(crate) is_entered: bool,
}

/// An op that holds a value in its first attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Constant {
    pub(crate) kind: OpKind,
    pub(crate) value: Option<Attr>,
    pub(crate) ty: Type,
}

impl Change {
    pub(crate) fn new(root: Op) -> Self {
        Self {
            root,
            replacement: None,
            erased: Vec::new(),
            constants: SmallVec::new(),
            blocks: Vec::new(),
            reports: Vec::new(),
            redirects: false,
        }
    }

    /// Whether nothing was added to it.
    #[inline]
    pub(crate) fn is_blank(&self) -> bool {
        self.replacement.is_none() && self.constants.is_empty() && self.keeps_to_root()
    }

    /// Whether it does nothing but give the root's results other values.
    #[inline]
    pub(crate) fn keeps_to_root(&self) -> bool {
        self.erased.is_empty()
            && self.blocks.is_empty()
            && self.reports.is_empty()
            && !self.redirects
    }

    pub(crate) fn add_constant(&mut self, constant: Constant) -> Term {
        // Only the latest are searched, so that a rule which makes thousands stays linear.
        let recent = self.constants.iter().enumerate().rev().take(32).find(|it| *it.1 == constant);
        let index = recent.map(|it| it.0).unwrap_or_else(|| {
            self.constants.push(constant);
            self.constants.len() - 1
        });
        Term(TermSource::Constant(index as u32))
    }

    /// Whether the IR would be as before, once what is unused has gone.
    pub(crate) fn is_idle(&self, ir: &Ir<'_>, plan: &BodyPlan) -> bool {
        if self.redirects || !self.erased.is_empty() {
            return false;
        }
        let Some(replacement) = &self.replacement else { return true };
        let Some(Step::Op(last)) = plan.steps.last() else { return false };
        let results = last.results.clone().map(|number| Term(TermSource::Planned(number as u32)));
        let types = self.root.results(ir).iter().map(|result| result.ty(ir));
        // With no result to pass them on, other ops that were built are there for their effects.
        (plan.steps.len() == 1 || !replacement.is_empty())
            && replacement.iter().copied().eq(results)
            && plan.term_types[last.results.clone()].iter().copied().eq(types)
            && last.matches(ir, self.root, &[])
    }

    /// The regions that need no copy: their op goes away, and they are taken once. They are sorted.
    pub(crate) fn movable_regions(&self, ir: &Ir<'_>, plan: &BodyPlan) -> Vec<Region> {
        let mut taken = Vec::new();
        self.for_each_taken(ir, plan, |region, _| taken.push(region));
        if taken.is_empty() {
            return taken;
        }
        taken.sort_unstable();
        let goes_away =
            |op| op == self.root && self.replacement.is_some() || self.erased.contains(&op);
        let taken_once = taken.chunk_by(Region::eq).filter(|run| run.len() == 1).map(|run| run[0]);
        taken_once.filter(|region| region.parent_op(ir).is_some_and(goes_away)).collect()
    }

    /// Whether what a region holds would be put into that same region.
    pub(crate) fn nests_in_itself(&self, ir: &Ir<'_>, plan: &BodyPlan) -> bool {
        let mut nests = false;
        self.for_each_taken(ir, plan, |region, place| {
            nests |= region.parent_op(ir) != Some(place)
                && place.parent_region(ir).is_some_and(|it| region.contains(ir, it));
        });
        nests
    }

    /// Calls `take` with each region whose contents are used, and the op before which they are put.
    fn for_each_taken(&self, ir: &Ir<'_>, plan: &BodyPlan, mut take: impl FnMut(Region, Op)) {
        let is_plain = |step: &Step| matches!(step, Step::Op(op) if op.regions.is_empty());
        if plan.steps.iter().all(is_plain) {
            return;
        }
        let mut pending = SmallVec::<[_; 4]>::from_elem((plan, self.root), 1);
        while let Some((plan, mut place)) = pending.pop() {
            for step in &plan.steps {
                match step {
                    Step::Op(op) => op.regions.iter().for_each(|contents| match contents {
                        Contents::Planned(inner) => pending.push((inner, place)),
                        Contents::Existing(region) => take(*region, place),
                        Contents::Empty => {}
                    }),
                    Step::Inline { block, .. } => {
                        block.parent_region(ir).into_iter().for_each(|it| take(it, place))
                    }
                    Step::Splice { region, .. } | Step::AbsorbRegion { region, .. } => {
                        take(*region, place)
                    }
                    Step::InsertBefore(op) => place = *op,
                    Step::Absorb { .. } | Step::Enter(_) | Step::Redirect { .. } => {}
                }
            }
        }
    }
}
