//! Descriptions of ops that do not exist yet: the contents of a region, or what a rule builds.
//!
//! A hook describes them without touching any IR. The same description then builds the ops, in a
//! parser, a builder or a pass, and tells a printer whether a region can be left out.

mod change;
mod construction;

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

pub(crate) use self::change::{Change, Constant, NewBlock};
pub(crate) use self::construction::Construction;
use super::draft::Group;
use super::{Draft, OperandSource};
use crate::base::few;
use crate::context::dialect::Arity;
use crate::{Attr, Block, Context, Ir, Op, OpKind, Region, Type, Use, Value};

/// A value that described ops can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Term(pub(crate) TermSource);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TermSource {
    /// Numbered through the descriptions that are open, from the outermost.
    Planned(u32),
    Existing(Value),
    /// A position among the constants of a [`Change`].
    Constant(u32),
}

impl From<Value> for Term {
    fn from(value: Value) -> Self {
        Self(TermSource::Existing(value))
    }
}

/// A block that described ops can branch to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub(crate) LabelSource);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum LabelSource {
    /// A position among the new blocks of a [`Change`].
    Planned(u32),
    Existing(Block),
}

impl From<Block> for Label {
    fn from(block: Block) -> Self {
        Self(LabelSource::Existing(block))
    }
}

/// What a region is to hold. It lasts until the hook returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Body(pub(crate) BodySource);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BodySource {
    /// A position among the finished descriptions.
    Planned(u32),
    Existing(Region),
}

/// One block. Its terms are its arguments, then the results of each step in turn.
#[derive(Debug)]
pub(crate) struct BodyPlan {
    /// The number of its first term. Lower ones belong to the descriptions around it.
    first: usize,
    term_types: SmallVec<[Type; 8]>,
    argument_count: usize,
    pub(crate) steps: Vec<Step>,
}

/// Only a rule takes other steps than `Op`.
#[derive(Debug)]
pub(crate) enum Step {
    Op(PlannedOp),
    /// Gives the operands of the block's terminator, which is left out.
    Inline {
        block: Block,
        arguments: Vec<Term>,
    },
    /// Gives what the `exits` pass on.
    Splice {
        region: Region,
        exits: Vec<Block>,
        jump: OpKind,
        results: Range<usize>,
    },
    Absorb {
        block: Block,
        arguments: Vec<Term>,
    },
    AbsorbRegion {
        region: Region,
        arguments: Vec<Term>,
    },
    /// Goes on in a new block of the [`Change`], and gives its arguments.
    Enter(usize),
    /// A use that an earlier step has changed no longer has the value `from`, and is left.
    Redirect {
        uses: Vec<Use>,
        from: Value,
        to: Term,
    },
    InsertBefore(Op),
}

#[derive(Debug)]
pub(crate) struct PlannedOp {
    pub(crate) kind: OpKind,
    operands: SmallVec<[Term; 4]>,
    /// Among the terms of its own block.
    results: Range<usize>,
    pub(crate) slots: SmallVec<[Option<Attr>; 4]>,
    pub(crate) discardable: Attr,
    regions: Vec<Contents>,
    successors: Vec<Label>,
}

/// What a region of a described op holds.
#[derive(Clone, Debug)]
pub(crate) enum Contents {
    Empty,
    Planned(Arc<BodyPlan>),
    Existing(Region),
}

/// An op that is being described, with the regions that were given for each group.
#[derive(Debug)]
pub(crate) struct Sketch {
    pub(crate) draft: Box<Draft>,
    pub(crate) regions: Vec<(usize, Vec<Contents>)>,
    /// The groups of successors that have new blocks. The draft has stand-ins for those.
    pub(crate) labels: Vec<(usize, Vec<Label>)>,
    /// A copy has all its fields, so nothing is inferred.
    pub(crate) is_copy: bool,
}

/// The descriptions of one hook.
#[derive(Debug, Default)]
pub(crate) struct Bodies {
    /// Those that are unfinished, innermost last.
    pub(crate) open: Vec<BodyPlan>,
    pub(crate) finished: Vec<Arc<BodyPlan>>,
    /// Innermost last: the operands of one op may describe others.
    pub(crate) sketches: Vec<Sketch>,
    pub(crate) spare_draft: Option<Box<Draft>>,
    /// Present while a rule runs.
    pub(crate) change: Option<Change>,
}

impl Bodies {
    #[inline]
    pub(crate) fn clear(&mut self) {
        if self.open.is_empty()
            && self.finished.is_empty()
            && self.sketches.is_empty()
            && self.change.is_none()
        {
            return;
        }
        self.open.clear();
        self.finished.clear();
        self.sketches.clear();
        self.change = None;
    }

    /// Makes ready for a rule that is tried on `root`.
    #[inline]
    pub(crate) fn start_rule(&mut self, root: Op) {
        // Most rules give up before they describe anything, and the next takes over what they had.
        match (&self.open[..], &mut self.change) {
            ([plan], Some(change))
                if plan.steps.is_empty()
                    && change.is_blank()
                    && self.finished.is_empty()
                    && self.sketches.is_empty() =>
            {
                change.root = root
            }
            _ => self.start_rule_anew(root),
        }
    }

    #[inline(never)]
    fn start_rule_anew(&mut self, root: Op) {
        self.clear();
        self.start(&[]);
        self.change = Some(Change::new(root));
    }

    /// Starts a block that takes these types, and returns the numbers of its arguments.
    pub(crate) fn start(&mut self, arguments: &[Type]) -> Range<usize> {
        let first = self.open.last().map_or(0, |outer| outer.first + outer.term_types.len());
        self.open.push(BodyPlan::new(first, arguments));
        first..first + arguments.len()
    }

    /// Absent if the term's block is not open.
    pub(crate) fn planned_type(&self, number: usize) -> Option<Type> {
        let plan = self.open.iter().rfind(|plan| plan.first <= number)?;
        plan.term_types.get(number - plan.first).copied()
    }

    /// The op that gives a term, if that is described in a block that is open.
    pub(crate) fn planned_op(&self, term: Term) -> Option<&PlannedOp> {
        let TermSource::Planned(number) = term.0 else { return None };
        let plan = self.open.iter().rfind(|plan| plan.first <= number as usize)?;
        let ops =
            plan.steps.iter().filter_map(|it| if let Step::Op(op) = it { Some(op) } else { None });
        ops.rev().find(|op| op.results.contains(&(number as usize - plan.first)))
    }

    pub(crate) fn contents(&self, body: Body) -> Contents {
        match body.0 {
            BodySource::Planned(index) => {
                Contents::Planned(Arc::clone(&self.finished[index as usize]))
            }
            BodySource::Existing(region) => Contents::Existing(region),
        }
    }
}

impl BodyPlan {
    pub(crate) fn new(first: usize, arguments: &[Type]) -> Self {
        Self {
            first,
            term_types: few(arguments, |&ty| ty),
            argument_count: arguments.len(),
            steps: Vec::new(),
        }
    }

    /// Adds a step, given the positions of its results in this block. Returns their numbers.
    pub(crate) fn add(
        &mut self,
        results: impl Iterator<Item = Type>,
        step: impl FnOnce(Range<usize>) -> Step,
    ) -> Range<usize> {
        let start = self.term_types.len();
        results.for_each(|ty| self.term_types.push(ty));
        self.steps.push(step(start..self.term_types.len()));
        self.first + start..self.first + self.term_types.len()
    }

    pub(crate) fn add_op(&mut self, ctx: &Context, sketch: &Sketch) -> Range<usize> {
        let draft = &sketch.draft;
        let mut operands = SmallVec::new();
        draft.operands.all().for_each(|operand| match operand.0 {
            OperandSource::Term(term) => operands.push(term),
            OperandSource::Value(value) => operands.push(value.into()),
            OperandSource::Name(_) => {}
        });
        self.add(draft.result_types.all(), |results| {
            Step::Op(PlannedOp {
                kind: draft.kind,
                operands,
                results,
                slots: SmallVec::from_slice(&draft.slots),
                discardable: draft.discardable,
                regions: sketch.all_regions(ctx),
                successors: sketch.all_successors(),
            })
        })
    }

    /// The operands of its ops, if it has only ops with neither regions nor successors.
    pub(crate) fn plain_operands(&mut self) -> Option<impl Iterator<Item = &mut Term>> {
        let is_plain = |step: &Step| matches!(step, Step::Op(op) if op.regions.is_empty() && op.successors.is_empty());
        self.steps.iter().all(is_plain).then(|| {
            self.steps.iter_mut().flat_map(|step| match step {
                Step::Op(op) => &mut op.operands[..],
                _ => &mut [],
            })
        })
    }

    /// Whether `region` holds just what would be built, whatever its locations.
    pub(crate) fn matches(&self, ir: &Ir<'_>, region: Region) -> bool {
        self.matches_after(ir, region, &[])
    }

    fn matches_after(&self, ir: &Ir<'_>, region: Region, outer: &[Value]) -> bool {
        let (Some(block), Some(outer)) = (region.only_block(ir), outer.get(..self.first)) else {
            return false;
        };
        let mut values = SmallVec::<[Value; 16]>::from_slice(outer);
        values.extend_from_slice(block.arguments(ir));
        let mut ops = block.ops(ir);
        for step in &self.steps {
            let (Step::Op(planned), Some(op)) = (step, ops.next()) else { return false };
            if values.len() != self.first + planned.results.start
                || !planned.matches(ir, op, &values)
            {
                return false;
            }
            values.extend_from_slice(op.results(ir));
        }
        ops.next().is_none()
            && values[self.first..]
                .iter()
                .map(|value| value.ty(ir))
                .eq(self.term_types.iter().copied())
    }
}

impl PlannedOp {
    /// But for the types of its results. `values` are the planned terms that it may use.
    fn matches(&self, ir: &Ir<'_>, op: Op, values: &[Value]) -> bool {
        let operands = self.operands.iter().map(|term| match term.0 {
            TermSource::Planned(number) => values.get(number as usize).copied(),
            TermSource::Existing(value) => Some(value),
            TermSource::Constant(_) => None,
        });
        let holds = |(region, contents): (&Region, &Contents)| match contents {
            Contents::Empty => region.is_empty(ir),
            Contents::Planned(plan) => plan.matches_after(ir, *region, values),
            Contents::Existing(existing) => existing == region,
        };
        op.kind(ir) == self.kind
            && op.operands(ir).iter().copied().map(Some).eq(operands)
            && *op.slots(ir) == *self.slots
            && op.discardable_attrs(ir) == self.discardable
            && op
                .successors(ir)
                .iter()
                .map(|&it| Label::from(it))
                .eq(self.successors.iter().copied())
            && op.regions(ir).len() == self.regions.len()
            && op.regions(ir).iter().zip(&self.regions).all(holds)
    }
}

impl Sketch {
    fn all_successors(&self) -> Vec<Label> {
        if self.draft.successors.is_empty() {
            return Vec::new();
        }
        let of_group = |(index, group): (usize, &Group<Block>)| {
            let given = self.labels.iter().rfind(|it| it.0 == index).map(|it| it.1.clone());
            given.unwrap_or_else(|| group.items.iter().copied().map(Label::from).collect())
        };
        self.draft.successors.iter().enumerate().flat_map(of_group).collect()
    }

    /// A region that was not given has its default contents, or none.
    fn all_regions(&self, ctx: &Context) -> Vec<Contents> {
        let fields = self.draft.kind.def(ctx).map_or(&[][..], |def| def.regions);
        let given = |group| self.regions.iter().rfind(|it| it.0 == group).map(|it| it.1.clone());
        if self.draft.layout.is_none()
            && let Some(all) = given(0)
        {
            return all;
        }
        let mut regions = Vec::new();
        for (group, field) in fields.iter().enumerate() {
            let default = || {
                self.draft
                    .bodies
                    .iter()
                    .find(|it| it.0 == group)
                    .map(|it| vec![Contents::Planned(Arc::clone(&it.1))])
            };
            match given(group).or_else(default).unwrap_or_default() {
                none if none.is_empty() && field.arity == Arity::Single => {
                    regions.push(Contents::Empty)
                }
                some => regions.extend(some),
            }
        }
        regions
    }
}
