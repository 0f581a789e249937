//! Choosing the constants, the attributes and the inputs for an outline that has its types.

use fastrand::Rng;
use odsl_ir::__private::Scalar;
use odsl_ir::{Attr, Context, FloatKind, Type};

use super::outline::{Origin, Outline};
use super::program::Choices;
use super::samples::{Domain, element};
use crate::model::rule::Literal;

const VALUES_PER_POISON: usize = 12;

/// One way to type an outline.
pub(super) struct Typed<'a> {
    pub(super) outline: &'a Outline,
    pub(super) types: &'a [Type],
    /// By value.
    pub(super) domains: Vec<Domain>,
    /// By op and slot.
    pub(super) attributes: Vec<Vec<Vec<Option<Attr>>>>,
}

impl Typed<'_> {
    pub(super) fn domains_of(&self, origin: Origin) -> impl Iterator<Item = &Domain> {
        self.domains
            .iter()
            .zip(&self.outline.values)
            .filter(move |it| it.1.origin == origin)
            .map(|it| it.0)
    }

    /// With the values of the constants that are no literals. Absent if a literal does not suit its type.
    pub(super) fn choose(
        &self,
        ctx: &Context,
        chooser: &mut Chooser<'_>,
    ) -> Option<(Choices<'_>, Vec<Option<Scalar>>)> {
        let (mut constants, mut values) = (Vec::new(), Vec::new());
        for ((slot, domain), &ty) in self.outline.values.iter().zip(&self.domains).zip(self.types) {
            let scalar = match slot.origin {
                Origin::Constant(None) => Some(chooser.number(domain)),
                Origin::Constant(Some(Literal::Int(value))) => Some(Scalar::int(value.into())),
                Origin::Constant(Some(Literal::Bool(value))) => Some(Scalar::int(value.into())),
                Origin::Constant(Some(Literal::Float(bits))) => {
                    Some(Scalar::float(FloatKind::F64, bits.into()))
                }
                Origin::Variable | Origin::Result => None,
            };
            constants.push(scalar.as_ref().map(|it| it.to_attr(ctx, ty)).transpose().ok()?);
            values.push(scalar.filter(|_| slot.origin == Origin::Constant(None)));
        }
        // A flag that is wrongly kept shows where all the ops have it.
        let shared = chooser.shared_position();
        let of_op = |slots: &Vec<Vec<_>>| {
            slots
                .iter()
                .map(|all| {
                    all[shared.map_or_else(|| chooser.below(all.len()), |it| it % all.len())]
                })
                .collect()
        };
        Some((
            Choices {
                types: self.types,
                constants,
                attributes: self.attributes.iter().map(of_op).collect(),
            },
            values,
        ))
    }

    /// As in `with x = 1, y = 2 of type i3, `.
    pub(super) fn describe(
        &self,
        ctx: &Context,
        values: &[Option<Scalar>],
        index_width: u32,
    ) -> String {
        let named = values.iter().zip(&self.outline.values).zip(self.types);
        let named: Vec<_> = named
            .filter_map(|((value, slot), &ty)| {
                Some((&slot.name, value.as_ref()?, element(ctx, ty)))
            })
            .collect();
        let runs = named.chunk_by(|a, b| a.2 == b.2).map(|run| {
            let values = run.iter().map(|(name, value, ty)| {
                format!("{name} = {}", value.display(ty.width().unwrap_or(index_width)))
            });
            format!("{} of type {}, ", Vec::from_iter(values).join(", "), run[0].2.display(ctx))
        });
        let narrow = (index_width != 64).then(|| format!("an index of {index_width} bits, "));
        let parts: Vec<_> = runs.chain(narrow).collect();
        if parts.is_empty() { String::new() } else { format!("with {}", parts.join("and ")) }
    }
}

/// Makes choices by the digits of a number, so that counting tries them all, or else at random.
pub(super) struct Chooser<'r> {
    pub(super) rest: Option<usize>,
    pub(super) random: &'r mut Rng,
}

impl Chooser<'_> {
    pub(super) fn below(&mut self, count: usize) -> usize {
        match &mut self.rest {
            Some(rest) => std::mem::replace(rest, *rest / count) % count,
            None => self.random.usize(..count),
        }
    }

    /// Every other random choice takes the same position in all lists of attributes.
    fn shared_position(&mut self) -> Option<usize> {
        (self.rest.is_none() && self.random.bool()).then(|| self.random.usize(..1 << 16))
    }

    pub(super) fn number(&mut self, domain: &Domain) -> Scalar {
        match domain.size() {
            Some(size) => domain.nth(self.below(size)),
            None => domain.pick(self.random),
        }
    }

    /// A number, or poison.
    pub(super) fn input(&mut self, domain: &Domain) -> Scalar {
        let size = domain.size().unwrap_or(VALUES_PER_POISON);
        match self.below(size + 1) {
            index if index == size => Scalar::POISON,
            index if domain.size().is_some() => domain.nth(index),
            _ => domain.pick(self.random),
        }
    }
}
