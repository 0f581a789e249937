//! A left side as a list of ops, with its types, attributes and constants still open.

use std::collections::HashMap;

use crate::model::rule::{Literal, OpShape, Part, Rule, Shape};
use crate::model::{Arity, Definition, DefinitionId, FieldKind, Known, Model};

#[derive(Default)]
pub(super) struct Outline {
    pub(super) values: Vec<Slot>,
    /// Each after those that it uses. The last is the one that is rewritten.
    pub(super) ops: Vec<Node>,
}

pub(super) struct Slot {
    pub(super) origin: Origin,
    /// What a message calls it.
    pub(super) name: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Variable,
    Constant(Option<Literal>),
    Result,
}

/// An op, with positions among the values.
pub(super) struct Node {
    pub(super) id: DefinitionId,
    pub(super) operands: Vec<usize>,
    pub(super) results: Vec<usize>,
}

/// There are several if the left side names a trait, or an op with several results. There is none
/// unless all its ops have meanings.
pub(super) fn outlines(model: &Model, rule: &Rule) -> Vec<Outline> {
    let (mut all, mut variant, mut variants) = (Vec::new(), 0, 1);
    while variant < variants {
        let mut maker = Maker {
            model,
            rule,
            variant,
            variants,
            outline: Outline::default(),
            named: HashMap::new(),
        };
        let is_whole = maker.op(&rule.left).is_some();
        (variant, variants) = (variant + 1, maker.variants);
        all.extend(is_whole.then_some(maker.outline));
    }
    all
}

pub(super) fn has_trait(model: &Model, op: &Definition, name: &str) -> bool {
    op.traits.iter().any(|&id| model[id].full_name == name)
}

struct Maker<'a> {
    model: &'a Model,
    rule: &'a Rule,
    /// Which to take where there is a choice, and the longest choice so far.
    variant: usize,
    variants: usize,
    outline: Outline,
    /// The value that each name of the rule stands for.
    named: HashMap<usize, usize>,
}

impl Maker<'_> {
    fn choose<T: Copy>(&mut self, options: &[T]) -> Option<T> {
        self.variants = self.variants.max(options.len());
        options.get(self.variant.checked_rem(options.len())?).copied()
    }

    /// Returns one of its results.
    fn op(&mut self, shape: &OpShape) -> Option<usize> {
        let model = self.model;
        let is_fit = |id: &DefinitionId| {
            let op = &model[*id];
            let is_plain = op.fields_of(FieldKind::Operand).all(|it| it.arity == Arity::Single);
            op.is_own_op()
                && is_plain
                && (op.hooks.means.is_some() || has_trait(model, op, "ConstantLike"))
        };
        let id = match shape.known {
            Known::Definition(id) => Some(id).filter(is_fit)?,
            Known::Trait(wanted) => {
                let all = (0..model.definitions.len()).map(DefinitionId);
                self.choose(&Vec::from_iter(
                    all.filter(|id| model[*id].traits.contains(&wanted) && is_fit(id)),
                ))?
            }
        };
        let mut operands = Vec::new();
        for (index, field) in
            model[id].fields.iter().enumerate().filter(|it| it.1.kind == FieldKind::Operand)
        {
            let given = shape.parts.iter().find_map(|(part, shape)| match (part, shape) {
                (Part::Field(_, at), _) => (*at == index).then_some(shape),
                (Part::Operands, Shape::Items(items)) => items.get(field.index),
                (Part::Operands, _) => None,
            });
            operands.push(self.value(given.unwrap_or(&Shape::Any), &field.name)?);
        }
        let results: Vec<_> = model[id]
            .fields_of(FieldKind::Result)
            .map(|it| self.add(Origin::Result, &it.name))
            .collect();
        self.outline.ops.push(Node { id, operands, results: results.clone() });
        self.choose(&results)
    }

    fn value(&mut self, shape: &Shape, name: &str) -> Option<usize> {
        let rule = self.rule;
        let key = match shape {
            Shape::Named(key, _) | Shape::ResultOf(OpShape { name: Some(key), .. }) => Some(*key),
            Shape::Constant(_, inner) if let Shape::Named(key, _) = **inner => Some(key),
            _ => None,
        };
        if let Some(&known) = key.and_then(|key| self.named.get(&key)) {
            return Some(known);
        }
        let name =
            key.and_then(|key| rule.names[key].1.map(|_| &*rule.names[key].0)).unwrap_or(name);
        let value = match shape {
            Shape::Named(_, inner) => self.value(inner, name)?,
            Shape::Any => self.add(Origin::Variable, name),
            Shape::Constant(..) => self.add(Origin::Constant(None), name),
            Shape::Literal(literal) => self.add(Origin::Constant(Some(*literal)), name),
            Shape::ResultOf(op) => self.op(op)?,
            Shape::Items(_) | Shape::Present(_) | Shape::Absent => return None,
        };
        self.named.extend(key.map(|key| (key, value)));
        Some(value)
    }

    fn add(&mut self, origin: Origin, name: &str) -> usize {
        self.outline.values.push(Slot { origin, name: name.to_owned() });
        self.outline.values.len() - 1
    }
}
