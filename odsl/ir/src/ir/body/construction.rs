//! Carries a description out.

use smallvec::SmallVec;

use super::{BodyPlan, Contents, Label, LabelSource, PlannedOp, Step, Term, TermSource};

use crate::base::{bail, few};
use crate::ir::{Form, OpParts};
use crate::{
    Block, BlockPoint, InsertPoint, Ir, Location, Mapping, Op, OpKind, Region, Result, Type, Use,
    Value,
};

type Values = SmallVec<[Value; 4]>;

/// The state of building one description, with those inside it.
pub(crate) struct Construction<'a, 'ctx> {
    ir: &'a mut Ir<'ctx>,
    location: Location,
    /// The values of the terms that are constants.
    pub(crate) constants: Values,
    /// The new blocks, which are in no region until they are entered.
    pub(crate) blocks: Vec<Block>,
    /// The regions that are moved, sorted. Any others are copied.
    pub(crate) movable: Vec<Region>,
    /// What the values of inlined blocks have become.
    mapping: Mapping,
    /// The values of planned terms, by number.
    values: SmallVec<[Value; 16]>,
    /// The ops that were built, or given an operand of another type.
    pub(crate) unverified: SmallVec<[Op; 8]>,
    /// Blocks that have lost their ops, and can go once nothing branches to them.
    pub(crate) emptied: Vec<Block>,
}

impl<'a, 'ctx> Construction<'a, 'ctx> {
    pub(crate) fn new(ir: &'a mut Ir<'ctx>, location: Location) -> Self {
        Self {
            ir,
            location,
            constants: Values::new(),
            blocks: Vec::new(),
            movable: Vec::new(),
            mapping: Mapping::new(),
            values: SmallVec::new(),
            unverified: SmallVec::new(),
            emptied: Vec::new(),
        }
    }

    /// A region of one block that holds what `plan` describes.
    pub(crate) fn region(&mut self, plan: &BodyPlan) -> Result<Region> {
        let region = self.ir.create_region();
        let block = self.ir.append_block(region);
        // Terms that were planned after this block was have the numbers of its own.
        let later: Values = self.values.drain(plan.first.min(self.values.len())..).collect();
        let outer = self.values.len();
        for &ty in &plan.term_types[..plan.argument_count] {
            self.values.push(self.ir.add_argument(block, ty, self.location));
        }
        self.take_steps(plan, InsertPoint::End(block))?;
        self.values.truncate(outer);
        self.values.extend(later);
        Ok(region)
    }

    pub(crate) fn take_steps(&mut self, plan: &BodyPlan, mut point: InsertPoint) -> Result<()> {
        // The first of the ops that wait for the last of the blocks that are entered in a row.
        let mut tail = None;
        for (position, step) in plan.steps.iter().enumerate() {
            match step {
                Step::Op(planned) => {
                    self.build(planned, &plan.term_types[planned.results.clone()], point)?
                }
                Step::Inline { block, arguments } => self.inline(*block, arguments, point),
                Step::Splice { region, exits, jump, results } => {
                    point = self.splice(
                        *region,
                        exits,
                        *jump,
                        &plan.term_types[results.clone()],
                        point,
                    )?;
                }
                Step::Absorb { block, arguments } => {
                    self.move_contents(*block, arguments, None, point);
                    self.emptied.push(*block);
                }
                Step::AbsorbRegion { region, arguments } => self.absorb(*region, arguments, point),
                Step::Enter(index) => {
                    let block = self.blocks[*index];
                    tail = self.enter(block, point).or(tail);
                    point = InsertPoint::End(block);
                    if !enters_next(&plan.steps[position + 1..]) {
                        self.ir.move_ops_from(tail, block, None);
                        point = tail.take().map_or(point, InsertPoint::Before);
                    }
                }
                Step::Redirect { uses, from, to } => {
                    self.redirect(uses, self.mapping.value(*from), self.value(*to))
                }
                Step::InsertBefore(op) if op.is_erased(self.ir) => {
                    bail!("it builds before an exit that it has replaced")
                }
                Step::InsertBefore(op) => point = InsertPoint::Before(*op),
            }
        }
        Ok(())
    }

    pub(crate) fn value(&self, term: Term) -> Value {
        match term.0 {
            TermSource::Planned(number) => self.values[number as usize],
            TermSource::Existing(value) => self.mapping.value(value),
            TermSource::Constant(index) => self.constants[index as usize],
        }
    }

    fn block(&self, label: Label) -> Block {
        match label.0 {
            LabelSource::Planned(index) => self.blocks[index as usize],
            LabelSource::Existing(block) => block,
        }
    }

    /// Puts `block` after the one that `point` is in, and returns the op that follows `point`.
    fn enter(&mut self, block: Block, point: InsertPoint) -> Option<Op> {
        let (current, next) = point.resolve(self.ir);
        self.ir.move_block(block, BlockPoint::After(current));
        self.values.extend_from_slice(block.arguments(self.ir));
        next
    }

    fn absorb(&mut self, region: Region, arguments: &[Term], point: InsertPoint) {
        let (current, _) = point.resolve(self.ir);
        self.take_blocks(region, BlockPoint::After(current));
        let entry = current.next(self.ir).expect("the region has a block");
        self.move_contents(entry, arguments, None, point);
        self.emptied.push(entry);
    }

    fn redirect(&mut self, uses: &[Use], from: Value, to: Value) {
        for &Use { user, index } in uses {
            if !user.is_erased(self.ir) && user.operands(self.ir)[index] == from {
                self.unverified.extend((from.ty(self.ir) != to.ty(self.ir)).then_some(user));
                self.ir.set_operand(user, index, to);
            }
        }
    }

    fn build(
        &mut self,
        planned: &PlannedOp,
        result_types: &[Type],
        point: InsertPoint,
    ) -> Result<()> {
        let operands: Values = few(&planned.operands, |&term| self.value(term));
        let mut regions = SmallVec::<[Region; 2]>::new();
        for contents in &planned.regions {
            regions.push(self.fill(contents)?);
        }
        let successors: SmallVec<[Block; 2]> = few(&planned.successors, |&it| self.block(it));
        let op = self.ir.create_op(&OpParts {
            kind: planned.kind,
            location: self.location,
            operands: &operands,
            result_types,
            slots: &planned.slots,
            discardable: planned.discardable,
            regions: &regions,
            successors: &successors,
        });
        self.ir.move_op(op, point);
        op.results(self.ir).iter().for_each(|&result| self.values.push(result));
        self.unverified.push(op);
        Ok(())
    }

    fn fill(&mut self, contents: &Contents) -> Result<Region> {
        match contents {
            Contents::Planned(plan) => self.region(plan),
            Contents::Empty => Ok(self.ir.create_region()),
            Contents::Existing(source) => {
                let region = self.ir.create_region();
                self.take_blocks(*source, BlockPoint::End(region));
                Ok(region)
            }
        }
    }

    fn take_blocks(&mut self, source: Region, point: BlockPoint) {
        match self.movable.binary_search(&source).is_ok() {
            true => self.ir.inline_region(source, point),
            false => self.ir.clone_region(source, point, &mut self.mapping),
        }
    }

    fn inline(&mut self, block: Block, arguments: &[Term], point: InsertPoint) {
        let terminator = block.terminator(self.ir);
        if block
            .parent_region(self.ir)
            .is_some_and(|region| self.movable.binary_search(&region).is_ok())
        {
            self.move_contents(block, arguments, terminator, point);
        } else {
            self.bind(block, arguments);
            for op in block.ops(self.ir).filter(|&op| Some(op) != terminator).collect::<Vec<_>>() {
                let copy = self.ir.clone_op(op, &mut self.mapping);
                self.ir.move_op(copy, point);
            }
        }
        let given = terminator.iter().flat_map(|op| op.operands(self.ir));
        self.values.extend(given.map(|&value| self.mapping.value(value)));
    }

    /// Has the arguments of a block stand for `arguments`, and returns the pairs.
    fn bind(&mut self, block: Block, arguments: &[Term]) -> Vec<(Value, Value)> {
        let given = arguments.iter().map(|&term| self.value(term));
        let pairs: Vec<_> = block.arguments(self.ir).iter().copied().zip(given).collect();
        pairs.iter().for_each(|&(old, new)| self.mapping.map_value(old, new));
        pairs
    }

    fn move_contents(
        &mut self,
        block: Block,
        arguments: &[Term],
        until: Option<Op>,
        point: InsertPoint,
    ) {
        for (old, new) in self.bind(block, arguments) {
            if old.ty(self.ir) != new.ty(self.ir) {
                self.unverified.extend(old.users(self.ir));
            }
            self.ir.replace_all_uses(old, new);
        }
        while let Some(op) = block.first_op(self.ir).filter(|&op| Some(op) != until) {
            self.ir.move_op(op, point);
        }
    }

    fn splice(
        &mut self,
        region: Region,
        exits: &[Block],
        jump: OpKind,
        results: &[Type],
        point: InsertPoint,
    ) -> Result<InsertPoint> {
        let (head, tail) = self.split_before(point);
        self.take_blocks(region, BlockPoint::Before(tail));
        let entry = head.next(self.ir).expect("the tail follows");
        self.jump(jump, head, entry, &[])?;
        for &exit in exits {
            let exit = self.mapping.block(exit);
            let Some(last) = exit.last_op(self.ir) else { continue };
            self.jump(jump, exit, tail, &Values::from_slice(last.operands(self.ir)))?;
            self.ir.erase(last)?;
        }
        for &ty in results {
            self.values.push(self.ir.add_argument(tail, ty, self.location));
        }
        Ok(tail.first_op(self.ir).map_or(InsertPoint::End(tail), InsertPoint::Before))
    }

    /// The shorter side moves, so splitting a block from either end is linear. But a block that this
    /// description may have named, or whose arguments it may have, keeps its start.
    fn split_before(&mut self, point: InsertPoint) -> (Block, Block) {
        let (tail, first) = point.resolve(self.ir);
        let mut after = std::iter::successors(first, |op| op.next(self.ir));
        let is_own = |value: &Value| {
            value.defining_op(self.ir).is_none() && value.parent_block(self.ir) == Some(tail)
        };
        if self.blocks.contains(&tail)
            || self.values.iter().any(|value| !value.is_erased(self.ir) && is_own(value))
            || tail.ops(self.ir).take_while(|&op| Some(op) != first).any(|_| after.next().is_none())
        {
            return (tail, self.ir.split_block(point));
        }
        let head = self.ir.create_block();
        self.ir.move_block(head, BlockPoint::Before(tail));
        self.ir.replace_all_branches(tail, head);
        let old = tail.arguments(self.ir).to_vec();
        let new = old
            .iter()
            .map(|it| self.ir.add_argument(head, it.ty(self.ir), it.location(self.ir)).into());
        let new: Vec<Term> = new.collect();
        self.move_contents(tail, &new, first, InsertPoint::End(head));
        for index in (0..old.len()).rev() {
            self.ir.erase_argument(tail, index).expect("its uses have moved");
        }
        (head, tail)
    }

    fn jump(&mut self, kind: OpKind, from: Block, to: Block, values: &[Value]) -> Result<()> {
        let mut draft = self.ir.start_draft(kind, self.location, Form::Grouped);
        draft.operands[0].set(values.iter().map(|&value| value.into()));
        draft.successors[0].set([to]);
        let op = self.ir.finish_draft(draft)?;
        self.ir.move_op(op, InsertPoint::End(from));
        self.unverified.push(op);
        Ok(())
    }
}

/// Whether `steps` only add ops until they enter a block.
fn enters_next(steps: &[Step]) -> bool {
    let other = steps.iter().find(|step| !matches!(step, Step::Op(_) | Step::Inline { .. }));
    matches!(other, Some(Step::Enter(_)))
}
