//! The ways in which one case becomes another.

use fastrand::Rng;
use odsl_ir::{
    Attr, BlockPoint, Builder, Context, InsertPoint, Ir, Location, Mapping, Op, Region, Type, Value,
};

use super::judge;
use super::parts::{self, Case, Input, Parts, new_value};
use super::samples::Samples;
use crate::model::{Arity, Definition, Field, FieldKind, Model};

/// A name that any op may have as a discardable attribute.
const EXTRA: &str = "test.extra";

/// How many edits are tried for one step of shrinking.
const SHRINKING_EDITS: u64 = 48;

pub(super) struct Editor<'a> {
    pub(super) ctx: &'a Context,
    pub(super) model: &'a Model,
    pub(super) op: &'a Definition,
    pub(super) samples: &'a Samples,
}

/// An op while it is edited. An edit gives `None` if it does not apply.
struct Subject<'s, 'ctx> {
    editor: &'s Editor<'s>,
    ir: &'s mut Ir<'ctx>,
    op: Op,
    parts: Parts,
    random: &'s mut Rng,
}

impl Editor<'_> {
    /// Cases to start from for an op with no example, each with one type wherever that is open.
    pub(super) fn seeds_by_constraints(&self) -> Vec<Case> {
        let &Self { ctx, model, op, samples } = self;
        let case = |open: Type| {
            let (mut ir, mut parts) = (Ir::new(ctx), Parts::default());
            for field in &op.fields {
                let count = usize::from(field.arity != Arity::Optional);
                let types =
                    samples.fitting(ctx, model, &field.sketch, open).into_iter().take(count);
                match field.kind {
                    FieldKind::Operand => parts.operands.push(types.map(Input::New).collect()),
                    FieldKind::Result => parts.results.push(types.collect()),
                    FieldKind::Attr if count == 1 && field.default.is_none() => {
                        let values = samples.stored(ctx, model, &field.storage, None);
                        parts.set_attr(&field.name, values.first().copied());
                    }
                    FieldKind::Region => parts.regions.push(ir.create_region()),
                    FieldKind::Attr | FieldKind::Successor => {}
                }
            }
            parts::alone(&mut ir, op, parts)
        };
        samples.types.iter().copied().filter_map(case).collect()
    }

    /// `case` after one edit.
    pub(super) fn at_random(&self, case: &Case, random: &mut Rng) -> Option<Case> {
        self.edited(case, |ir, op| {
            let parts = Parts::of(ir, op, self.op);
            let mut subject = Subject { editor: self, ir, op, parts, random };
            (0..16).find_map(|_| subject.edit())?;
            let Subject { parts, .. } = subject;
            parts.replace(ir, self.op, op).ok()
        })
    }

    /// `case` with the result types that a builder infers, which may make it valid.
    pub(super) fn with_inferred_results(&self, case: &Case) -> Option<Case> {
        self.op.fields_of(FieldKind::Result).find(|field| field.is_inferred)?;
        self.edited(case, |ir, op| {
            let is_given = |field: &Field| field.kind != FieldKind::Result || !field.is_inferred;
            let inferred = judge::rebuild(ir, self.op, op, is_given).ok()?;
            let results = Parts::of(ir, inferred, self.op).results;
            ir.erase(inferred).ok()?;
            Parts { results, ..Parts::of(ir, op, self.op) }.replace(ir, self.op, op).ok()
        })
    }

    /// Shorter cases that are one edit away, or have lost another op.
    pub(super) fn smaller_than(&self, case: &Case) -> Vec<Case> {
        let without = |position: usize| {
            self.edited(case, |ir, op| {
                let module = op.ancestors(ir).last()?;
                let other =
                    module.walk(ir).nth(position).filter(|other| !other.contains(ir, op))?;
                let types: Vec<_> = other.results(ir).iter().map(|it| it.ty(ir)).collect();
                let mut builder = Builder::at(ir, InsertPoint::Before(other));
                let values = types.into_iter().map(|ty| new_value(&mut builder, ty).ok());
                let values: Vec<_> = values.collect::<Option<_>>()?;
                ir.replace_op(other, &values).ok().map(|()| op)
            })
        };
        let edited =
            (0..SHRINKING_EDITS).filter_map(|seed| self.at_random(case, &mut Rng::with_seed(seed)));
        let all = (0..case.text.lines().count()).filter_map(without).chain(edited);
        all.filter(|it| it.size() < case.size()).collect()
    }

    fn edited(
        &self,
        case: &Case,
        edit: impl FnOnce(&mut Ir<'_>, Op) -> Option<Op>,
    ) -> Option<Case> {
        let mut ir = Ir::new(self.ctx);
        let (module, op) = case.parse(&mut ir, self.op)?;
        let op = edit(&mut ir, op)?;
        parts::tidy(&mut ir, module).ok()?;
        Case::of(&ir, module, op)
    }
}

impl<'s> Subject<'s, '_> {
    fn edit(&mut self) -> Option<()> {
        match self.random.u8(..20) {
            0..2 => self.retype_operand(),
            2..4 => self.retype_result(),
            4..8 => self.retype_alike(),
            8..10 => self.recount_operands(),
            10 => self.recount_results(),
            11..15 => self.change_attr(),
            15 => self.remove_attr(),
            16 => self.add_attr(),
            17..19 => self.change_region(),
            _ => recount(&mut self.parts.successors, None, self.random),
        }
    }

    fn field(&mut self, kind: FieldKind) -> Option<&'s Field> {
        self.random.choice(self.editor.op.fields_of(kind).collect::<Vec<_>>())
    }

    /// One that is near `old`, that the field may take, or any.
    fn other_type(&mut self, field: &Field, old: Type) -> Option<Type> {
        let &Editor { ctx, model, samples, .. } = self.editor;
        let types = match self.random.u8(..6) {
            0 => samples.types.clone(),
            1..3 => samples.fitting(ctx, model, &field.sketch, old),
            _ => samples.near(ctx, old),
        };
        self.random.choice(types)
    }

    fn retype_operand(&mut self) -> Option<()> {
        let field = self.field(FieldKind::Operand)?;
        let position = self.random.choice(0..self.parts.operands[field.index].len())?;
        let ty = self.other_type(field, self.parts.operands[field.index][position].ty(self.ir))?;
        self.parts.operands[field.index][position] = Input::New(ty);
        Some(())
    }

    fn retype_result(&mut self) -> Option<()> {
        let field = self.field(FieldKind::Result)?;
        let position = self.random.choice(0..self.parts.results[field.index].len())?;
        let ty = self.other_type(field, self.parts.results[field.index][position])?;
        self.parts.results[field.index][position] = ty;
        Some(())
    }

    /// Changes a type, an element type or a size wherever the op has it, which keeps many valid.
    fn retype_alike(&mut self) -> Option<()> {
        let Editor { ctx, samples, .. } = *self.editor;
        let operands = self.parts.operands.iter().flatten().map(|it| it.ty(self.ir));
        let types: Vec<_> = operands.chain(self.parts.results.concat()).collect();
        let old = self.random.choice(types)?;
        let new = self.random.choice(samples.near(ctx, old))?;
        let element = |ty: Type| ty.element(ctx).unwrap_or(ty);
        let sizes = old.shape(ctx).zip(new.shape(ctx)).filter(|(old, new)| old.len() == new.len());
        let resized =
            sizes.and_then(|(old, new)| old.iter().zip(new).find(|(old, new)| old != new));
        let change = |ty: Type| match (resized, ty.shape(ctx)) {
            (Some((from, to)), Some(shape)) => {
                let shape: Vec<_> =
                    shape.iter().map(|it| *if it == from { to } else { it }).collect();
                ty.with_shape(ctx, &shape).unwrap_or(ty)
            }
            _ if ty == old => new,
            _ if ty == element(old) => element(new),
            _ if element(ty) == element(old) => ty.with_element(ctx, element(new)).unwrap_or(ty),
            _ => ty,
        };
        for input in self.parts.operands.iter_mut().flatten() {
            let ty = input.ty(self.ir);
            *input = if change(ty) == ty { *input } else { Input::New(change(ty)) };
        }
        self.parts.results.iter_mut().flatten().for_each(|ty| *ty = change(*ty));
        for value in inner_values(self.ir, self.op) {
            self.ir.set_type(value, change(value.ty(self.ir)));
        }
        Some(())
    }

    fn recount_operands(&mut self) -> Option<()> {
        let field = self.field(FieldKind::Operand)?;
        let new = self.other_type(field, Type::INDEX).map(Input::New);
        recount(&mut self.parts.operands[field.index], new, self.random)
    }

    fn recount_results(&mut self) -> Option<()> {
        let field = self.field(FieldKind::Result)?;
        let new = self.other_type(field, Type::INDEX);
        recount(&mut self.parts.results[field.index], new, self.random)
    }

    fn change_attr(&mut self) -> Option<()> {
        let (field, &Editor { ctx, model, samples, .. }) =
            (self.field(FieldKind::Attr)?, self.editor);
        let values = match self.random.u8(..12) {
            0 => samples.attrs.clone(),
            _ => samples.stored(ctx, model, &field.storage, self.op.attr(self.ir, &field.name)),
        };
        self.parts.set_attr(&field.name, Some(self.random.choice(values)?));
        Some(())
    }

    fn remove_attr(&mut self) -> Option<()> {
        let position = self.random.choice(0..self.parts.attrs.len())?;
        self.parts.attrs.remove(position);
        Some(())
    }

    fn add_attr(&mut self) -> Option<()> {
        let value = self.random.choice(&self.editor.samples.attrs)?;
        self.parts.set_attr(EXTRA, Some(*value));
        Some(())
    }

    fn change_region(&mut self) -> Option<()> {
        let position = self.random.choice(0..self.parts.regions.len())?;
        let (ir, region) = (&mut *self.ir, self.parts.regions[position]);
        let Some(entry) = region.entry(ir) else {
            let (_, mut builder) = (ir.append_block(region), Builder::new(ir));
            builder.set_point(region.entry(builder.ir()).map(InsertPoint::End));
            let terminator = self.editor.op.terminator.map(|id| &self.editor.model[id].full_name);
            terminator.inspect(|name| drop(builder.create(name, &[])));
            return Some(());
        };
        match self.random.u8(..9) {
            0 => self.parts.regions[position] = ir.create_region(),
            1 => drop(self.parts.regions.remove(position)),
            2 => self.parts.regions.push(copy_of(ir, region)),
            3 => {
                self.parts.regions[position] = ir.create_region();
                ir.append_block(self.parts.regions[position]);
            }
            4 => drop(ir.add_argument(entry, Type::INDEX, Location::UNKNOWN)),
            5 => {
                let (index, &argument) = entry.arguments(ir).iter().enumerate().next_back()?;
                let ty = argument.ty(ir);
                let heir = new_value(&mut Builder::at(ir, InsertPoint::Start(entry)), ty).ok()?;
                ir.replace_all_uses(argument, heir);
                ir.erase_argument(entry, index).ok()?;
            }
            6 => {
                let argument = *self.random.choice(entry.arguments(ir))?;
                ir.set_type(argument, *self.random.choice(&self.editor.samples.scalars)?);
            }
            7 => ir.set_attr(entry.last_op(ir)?, EXTRA, Attr::UNIT).ok()?,
            _ => {
                let last = entry.last_op(ir)?;
                let mut operands = last.operands(ir).to_vec();
                recount(&mut operands, entry.arguments(ir).first().copied(), self.random)?;
                ir.set_operands(last, &operands);
            }
        }
        Some(())
    }
}

/// Takes one item or all away, or adds one: the last again, or else `new`.
fn recount<T: Copy>(items: &mut Vec<T>, new: Option<T>, random: &mut Rng) -> Option<()> {
    match (items.last().copied(), random.u8(..5)) {
        (None, _) => items.push(new?),
        (Some(_), 0) => items.clear(),
        (Some(_), 1..3) => drop(items.pop()),
        (Some(last), _) => items.push(last),
    }
    Some(())
}

pub(super) fn copy_of(ir: &mut Ir<'_>, region: Region) -> Region {
    let copy = ir.create_region();
    ir.clone_region(region, BlockPoint::End(copy), &mut Mapping::new());
    copy
}

/// The values that are defined inside `op`.
fn inner_values(ir: &Ir<'_>, op: Op) -> Vec<Value> {
    let blocks = op.walk(ir).flat_map(|it| it.regions(ir)).flat_map(|it| it.blocks(ir));
    let results = op.walk(ir).skip(1).flat_map(|it| it.results(ir));
    blocks.flat_map(|block| block.arguments(ir)).chain(results).copied().collect()
}
