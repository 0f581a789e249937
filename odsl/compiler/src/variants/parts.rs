//! A case, and the op in it as plain lists that an edit can change at will.

use odsl_ir::{
    Attr, Block, BlockPoint, Builder, Context, InsertPoint, Ir, Location, Op, PrintOptions, Region,
    Result, Source, Type, Value,
};

use crate::ir_text::print;
use crate::model::{Arity, Definition, FieldKind};

const CAST: &str = "builtin.unrealized_conversion_cast";

/// A module in generic form, which may be invalid.
#[derive(Clone)]
pub(super) struct Case {
    pub(super) text: String,
    /// The position of the op under test, among those with its name.
    position: usize,
    /// Why a valid module has no faithful text, if it has none.
    pub(super) print_error: Option<odsl_ir::Diagnostic>,
}

impl Case {
    /// A case for each use of the op in an example.
    pub(super) fn all_in(ctx: &Context, definition: &Definition, example: &str) -> Vec<Case> {
        let mut ir = Ir::new(ctx);
        let Ok(module) = ir.parse_snippet(Source::new("example", example)) else {
            return Vec::new();
        };
        let uses = module.walk(&ir).filter(|op| op.name(&ir) == definition.full_name);
        uses.filter_map(|op| Case::of(&ir, module, op)).collect()
    }

    pub(super) fn of(ir: &Ir<'_>, module: Op, op: Op) -> Option<Case> {
        let mut alike = module.walk(ir).filter(|it| it.kind(ir) == op.kind(ir));
        let position = alike.position(|it| it == op)?;
        match print(ir, module, PrintOptions::new().generic(true)) {
            Ok(text) => Some(Case { text, position, print_error: None }),
            Err(error) => module.verify(ir).is_ok().then(|| Case {
                text: module.display(ir).to_string(),
                position,
                print_error: Some(error),
            }),
        }
    }

    /// The module, and the op under test.
    pub(super) fn parse(&self, ir: &mut Ir<'_>, definition: &Definition) -> Option<(Op, Op)> {
        let module = ir.parse(Source::new("variant", &self.text)).ok()?;
        let mut alike = module.walk(ir).filter(|op| op.name(ir) == definition.full_name);
        Some((module, alike.nth(self.position)?))
    }

    pub(super) fn size(&self) -> usize {
        self.text.len()
    }
}

/// An operand: a value that is there, or a new one of a type.
#[derive(Clone, Copy)]
pub(super) enum Input {
    Old(Value),
    New(Type),
}

impl Input {
    pub(super) fn ty(self, ir: &Ir<'_>) -> Type {
        match self {
            Input::Old(value) => value.ty(ir),
            Input::New(ty) => ty,
        }
    }
}

/// What an op is made from. Operands and results are by group.
#[derive(Default)]
pub(super) struct Parts {
    pub(super) operands: Vec<Vec<Input>>,
    pub(super) results: Vec<Vec<Type>>,
    /// Without segment sizes.
    pub(super) attrs: Vec<(String, Attr)>,
    pub(super) regions: Vec<Region>,
    pub(super) successors: Vec<Block>,
}

impl Parts {
    pub(super) fn of(ir: &Ir<'_>, op: Op, definition: &Definition) -> Parts {
        let ctx = ir.context();
        let groups = |kind| definition.fields_of(kind).map(|field| field.index);
        let operands =
            |group| op.operand_group(ir, group).iter().copied().map(Input::Old).collect();
        let results = |group| op.result_group(ir, group).iter().map(|it| it.ty(ir)).collect();
        let discardable = op.discardable_attrs(ir).as_dictionary(ctx).unwrap_or_default();
        let attrs = op.inherent_attrs(ir).chain(discardable.iter().copied());
        let attrs = attrs.map(|entry| (entry.name.as_str(ctx).to_owned(), entry.value));
        Parts {
            operands: groups(FieldKind::Operand).map(operands).collect(),
            results: groups(FieldKind::Result).map(results).collect(),
            attrs: attrs.filter(|(name, _)| !name.ends_with("SegmentSizes")).collect(),
            regions: op.regions(ir).to_vec(),
            successors: op.successors(ir).to_vec(),
        }
    }

    pub(super) fn set_attr(&mut self, name: &str, value: Option<Attr>) {
        self.attrs.retain(|entry| entry.0 != name);
        self.attrs.extend(value.map(|value| (name.to_owned(), value)));
    }

    /// Makes the op at `point`, with the blocks of the regions moved into it.
    pub(super) fn create(
        mut self,
        ir: &mut Ir<'_>,
        definition: &Definition,
        point: InsertPoint,
    ) -> Result<Op> {
        self.fit_rows(ir.context(), definition);
        let mut regions = Vec::new();
        for &old in &self.regions {
            regions.push(ir.create_region());
            ir.inline_region(old, BlockPoint::End(regions[regions.len() - 1]));
        }
        let mut builder = Builder::at(ir, point);
        let mut groups = Vec::new();
        for group in &self.operands {
            let value = |input: &Input| match *input {
                Input::Old(value) => Ok(value),
                Input::New(ty) => new_value(&mut builder, ty),
            };
            groups.push(group.iter().map(value).collect::<Result<Vec<_>>>()?);
        }
        let mut op = builder.op(&definition.full_name)?.successors(&self.successors);
        op = groups.iter().fold(op, |op, values| op.operands(values));
        op = self.results.iter().fold(op, |op, types| op.results(types));
        let op = regions.into_iter().fold(op, |op, region| op.region(region)).build()?;
        // Unlike a builder, this takes an attribute of the wrong kind.
        self.attrs.iter().try_for_each(|(name, value)| ir.set_attr(op, name, *value))?;
        Ok(op)
    }

    /// Lets the last row of each nested group make up for the operands that came or went.
    fn fit_rows(&mut self, ctx: &Context, definition: &Definition) {
        for field in definition.fields_of(FieldKind::Operand) {
            let Arity::Nested(name) = &field.arity else { continue };
            let sizes = self.attrs.iter().find(|entry| entry.0 == *name);
            let mut sizes = sizes.and_then(|it| it.1.as_ints(ctx)).unwrap_or_default().to_vec();
            let missing = self.operands[field.index].len() as i64 - sizes.iter().sum::<i64>();
            match sizes.last_mut() {
                Some(last) => *last += missing,
                None => sizes.extend((missing > 0).then_some(missing)),
            }
            self.set_attr(name, Some(Attr::int_array(ctx, Type::I32, &sizes)));
        }
    }

    /// Puts a new op in the place of `old`. Those that used a result keep one of its type.
    pub(super) fn replace(self, ir: &mut Ir<'_>, definition: &Definition, old: Op) -> Result<Op> {
        let new = self.create(ir, definition, InsertPoint::Before(old))?;
        for (position, result) in old.results(ir).to_vec().into_iter().enumerate() {
            let ty = result.ty(ir);
            let heir = match new.results(ir).get(position).filter(|it| it.ty(ir) == ty) {
                Some(&heir) => heir,
                None => new_value(&mut Builder::at(ir, InsertPoint::Before(new)), ty)?,
            };
            ir.replace_all_uses(result, heir);
        }
        ir.erase(old).map(|()| new)
    }
}

/// A value of which nothing is known but its type.
pub(super) fn new_value(builder: &mut Builder<'_, '_>, ty: Type) -> Result<Value> {
    let cast = builder.op(CAST)?.results(&[ty]).build()?;
    Ok(cast.results(builder.ir())[0])
}

/// Erases the new values that nothing uses.
pub(super) fn tidy(ir: &mut Ir<'_>, module: Op) -> Result<()> {
    let sources = module.walk(ir).filter(|op| op.name(ir) == CAST && op.operands(ir).is_empty());
    for source in sources.collect::<Vec<_>>() {
        let mut builder = Builder::at(ir, InsertPoint::Before(source));
        for result in source.results(builder.ir()).to_vec() {
            if result.is_used(builder.ir()) {
                let ty = result.ty(builder.ir());
                let own = new_value(&mut builder, ty)?;
                builder.ir_mut().replace_all_uses(result, own);
            }
        }
        ir.erase(source)?;
    }
    Ok(())
}

/// A module with just a new op in it.
pub(super) fn alone(ir: &mut Ir<'_>, definition: &Definition, parts: Parts) -> Option<Case> {
    let (module, body) = ir.create_module(Location::UNKNOWN);
    let op = parts.create(ir, definition, InsertPoint::End(body)).ok()?;
    Case::of(ir, module, op)
}
