//! An outline with all its choices made, as IR.

use odsl_ir::{
    Attr, Block, Builder, Context, InsertPoint, Ir, Location, Op, PrintOptions, Type, Value,
};

use super::outline::{Origin, Outline};
use crate::ir_text::print;
use crate::model::{Definition, FieldKind, Model};

/// Gives the variables, and takes the results.
pub(super) const BORDER: &str = "builtin.unrealized_conversion_cast";

/// All that an outline leaves open, but for the values of its variables.
pub(super) struct Choices<'a> {
    pub(super) types: &'a [Type],
    /// For each value of the outline that is a constant.
    pub(super) constants: Vec<Option<Attr>>,
    /// For each op, by slot.
    pub(super) attributes: Vec<Vec<Option<Attr>>>,
}

pub(super) struct Program<'ctx> {
    pub(super) ir: Ir<'ctx>,
    module: Op,
    pub(super) block: Block,
    pub(super) variables: Vec<Value>,
    pub(super) root: Op,
    /// Its operands are what the program computes.
    pub(super) sink: Op,
}

impl<'ctx> Program<'ctx> {
    /// Absent unless every op verifies.
    pub(super) fn new(
        model: &Model,
        ctx: &'ctx Context,
        outline: &Outline,
        choices: &Choices<'_>,
    ) -> Option<Self> {
        let mut ir = Ir::new(ctx);
        let (module, block) = ir.create_module(Location::UNKNOWN);
        let own = model[outline.ops.last()?.id].module;
        let holders =
            || model[own].constants.iter().chain(model.modules.iter().flat_map(|it| &it.constants));
        let (mut values, mut variables, mut root) = (Vec::new(), Vec::new(), module);
        for ((slot, &ty), &constant) in
            outline.values.iter().zip(choices.types).zip(&choices.constants)
        {
            values.push(match slot.origin {
                Origin::Result => None,
                Origin::Variable => {
                    Some(add_variable(&mut ir, block, ty)).inspect(|&it| variables.push(it))
                }
                Origin::Constant(_) => {
                    let holder = holders().find_map(|&id| {
                        add_op(&mut ir, block, &model[id], &[], [constant].into_iter(), &[ty])
                    })?;
                    Some(holder.results(&ir)[0])
                }
            });
        }
        for (node, attributes) in outline.ops.iter().zip(&choices.attributes) {
            let operands: Vec<_> =
                node.operands.iter().map(|&it| values[it]).collect::<Option<_>>()?;
            let results: Vec<_> = node.results.iter().map(|&it| choices.types[it]).collect();
            root = add_op(
                &mut ir,
                block,
                &model[node.id],
                &operands,
                attributes.iter().copied(),
                &results,
            )?;
            node.results
                .iter()
                .zip(root.results(&ir))
                .for_each(|(&position, &value)| values[position] = Some(value));
        }
        let results = root.results(&ir).to_vec();
        let sink = add_border(&mut ir, block, &results, Type::NONE);
        Some(Self { ir, module, block, variables, root, sink })
    }

    /// Its ops, a line each.
    pub(super) fn text(&self) -> String {
        let text = print(&self.ir, self.module, PrintOptions::new()).unwrap_or_default();
        Vec::from_iter(
            text.lines().filter(|line| {
                line.starts_with(' ') && !line.contains("unrealized_conversion_cast")
            }),
        )
        .join("\n")
    }
}

pub(super) fn add_variable(ir: &mut Ir<'_>, block: Block, ty: Type) -> Value {
    add_border(ir, block, &[], ty).results(ir)[0]
}

fn add_border(ir: &mut Ir<'_>, block: Block, operands: &[Value], result: Type) -> Op {
    let mut builder = Builder::at(ir, InsertPoint::End(block));
    builder
        .op(BORDER)
        .and_then(|op| op.operands(operands).results(&[result]).build())
        .expect("it is builtin")
}

/// Absent, and not added, unless it verifies.
pub(super) fn add_op(
    ir: &mut Ir<'_>,
    block: Block,
    op: &Definition,
    operands: &[Value],
    attributes: impl Iterator<Item = Option<Attr>>,
    results: &[Type],
) -> Option<Op> {
    let mut builder = Builder::at(ir, InsertPoint::End(block));
    let given = op
        .fields_of(FieldKind::Attr)
        .zip(attributes)
        .filter_map(|(field, value)| Some((&field.name, value?)));
    let start = builder.op(&op.full_name).ok()?.operands(operands).results(results);
    let made = given.fold(start, |op, (name, value)| op.attr(name, value)).build().ok()?;
    if made.verify(ir).is_ok() {
        return Some(made);
    }
    ir.erase(made).ok().and(None)
}
