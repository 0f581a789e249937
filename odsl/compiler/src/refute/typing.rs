//! The types that the values of an outline can have. The verifiers of its ops say which.

use std::collections::HashMap;
use std::rc::Rc;

use odsl_ir::{Context, Ir, Location, Type};

use super::outline::Outline;
use super::program::{add_op, add_variable};
use super::samples::attributes;
use crate::model::sketch::Sketch;
use crate::model::{Definition, DefinitionId, Field, FieldKind, Model};

/// Narrow ones first, so that the first counterexample is easy to follow.
const QUICK: &str = "i3 i1 f8E5M2 complex<f8E5M2> i5 i8 i32 index i64 f16 f32 f64 complex<f32>";
const DEEP: &str = "i2 i16 i128 bf16 f4E2M1FN f8E4M3FN f8E5M2FNUZ f128 complex<f64>";
/// A meaning is about one element, so these show only whether a rule makes valid ops of shaped types.
pub(super) const CONTAINERS: [&str; 3] = ["{}", "tensor<1x{}>", "vector<2x{}>"];
/// With more types to choose than this, an op is tried with two different ones at most.
const FREE_CHOICES: usize = 3;
const MAX_TYPINGS: usize = 20_000;

/// The types of the operands and then the results with which each op verifies, by container.
#[derive(Default)]
pub(super) struct Signatures(HashMap<(DefinitionId, &'static str), Rc<[Vec<Type>]>>);

impl Signatures {
    /// Each has a type for every value of the outline.
    pub(super) fn typings(
        &mut self,
        model: &Model,
        ctx: &Context,
        outline: &Outline,
        container: &'static str,
        is_deep: bool,
    ) -> Vec<Vec<Type>> {
        let mut typings = vec![vec![None; outline.values.len()]];
        for node in &outline.ops {
            let find = || {
                signatures(model, ctx, &model[node.id], &candidates(ctx, container, is_deep)).into()
            };
            let signatures = self.0.entry((node.id, container)).or_insert_with(find);
            let extend = |typing: &Vec<Option<Type>>, signature: &Vec<Type>| {
                let mut places = node.operands.iter().chain(&node.results).zip(signature);
                let mut typing = places
                    .clone()
                    .all(|(&value, &ty)| typing[value].is_none_or(|it| it == ty))
                    .then(|| typing.clone())?;
                places.all(|(&value, &ty)| *typing[value].get_or_insert(ty) == ty).then_some(typing)
            };
            let extended = typings
                .iter()
                .flat_map(|typing| signatures.iter().filter_map(|it| extend(typing, it)));
            typings = extended.take(MAX_TYPINGS).collect();
        }
        typings.into_iter().map(|typing| typing.into_iter().flatten().collect()).collect()
    }
}

fn candidates(ctx: &Context, container: &str, is_deep: bool) -> Vec<Type> {
    let elements = QUICK.split(' ').chain(DEEP.split(' ').filter(|_| is_deep));
    elements.filter_map(|element| ctx.parse_type(&container.replace("{}", element)).ok()).collect()
}

fn signatures(
    model: &Model,
    ctx: &Context,
    op: &Definition,
    candidates: &[Type],
) -> Vec<Vec<Type>> {
    let fields: Vec<&Field> =
        op.fields_of(FieldKind::Operand).chain(op.fields_of(FieldKind::Result)).collect();
    let model_of = |position: usize| match &fields[position].sketch {
        Sketch::SameAs(name) => fields[..position].iter().position(|it| it.name == *name),
        _ => None,
    };
    let mut choices = vec![Vec::<Type>::new()];
    let is_wide = (0..fields.len()).filter(|&it| model_of(it).is_none()).count() > FREE_CHOICES;
    for position in 0..fields.len() {
        let extend = |chosen: &Vec<Type>| {
            let other = chosen.iter().find(|&&it| it != chosen[0]).filter(|_| is_wide);
            let options = match (model_of(position), other) {
                (Some(earlier), _) => vec![chosen[earlier]],
                (_, Some(&other)) => vec![chosen[0], other],
                _ => candidates.to_vec(),
            };
            Vec::from_iter(options.into_iter().map(|ty| [&chosen[..], &[ty]].concat()))
        };
        choices = choices.iter().flat_map(extend).take(MAX_TYPINGS).collect();
    }

    let mut ir = Ir::new(ctx);
    let (_, block) = ir.create_module(Location::UNKNOWN);
    let variables: HashMap<_, _> =
        candidates.iter().map(|&ty| (ty, add_variable(&mut ir, block, ty))).collect();
    choices.retain(|types| {
        let (operands, results) = types.split_at(op.fields_of(FieldKind::Operand).count());
        let operands: Vec<_> = operands.iter().map(|ty| variables[ty]).collect();
        let first = op
            .fields_of(FieldKind::Attr)
            .map(|field| attributes(model, ctx, op, field, types[0]).first().copied().flatten());
        add_op(&mut ir, block, op, &operands, first, results).is_some_and(|op| ir.erase(op).is_ok())
    });
    choices
}
