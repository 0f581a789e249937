//! The numbers and the attributes that a rule is tried on.

use fastrand::Rng;
use odsl_ir::__private::{Cx, Key, Scalar, attrs};
use odsl_ir::{Attr, Context, FloatKind, Type, TypeKind};

use super::outline::has_trait;
use crate::model::{Arity, Definition, Enum, Field, Model, Storage};

/// A type of up to so many bits has all its values tried.
const NARROW: u32 = 5;
const FLOATS: [f64; 14] =
    [0.0, 1.0, 2.0, 0.5, 3.0, 1.5, 0.1, 255.0, 1e-7, 1e-40, 65504.0, 3e38, 1e308, f64::INFINITY];

/// The element type.
pub(super) fn element(ctx: &Context, ty: Type) -> Type {
    ty.element(ctx).unwrap_or(ty)
}

/// The values of one type.
pub(super) struct Domain {
    ty: Type,
    part: Option<FloatKind>,
    /// Those at which something tends to change, or all that there are.
    edges: Vec<u128>,
    is_whole: bool,
    width: u32,
    /// The encoding of 1 in a float type, and else 0.
    one: u128,
}

impl Domain {
    pub(super) fn of(ctx: &Context, ty: Type) -> Self {
        let ty = element(ctx, ty);
        let part =
            if let TypeKind::Complex(part) = ty.kind(ctx) { part.float_kind() } else { None };
        let width = part.map(FloatKind::width).or(ty.width()).unwrap_or(64);
        let edges = match part.or(ty.float_kind()) {
            _ if width <= NARROW => (0..1 << width).collect(),
            Some(kind) => {
                let numbers = FLOATS
                    .iter()
                    .flat_map(|&it| [it, -it])
                    .chain([f64::NAN])
                    .map(|it| kind.from_f64(it));
                let largest = kind.from_f64(f64::INFINITY).saturating_sub(1);
                numbers.chain([1, largest, kind.from_f64(1.0) + 1]).collect()
            }
            None => {
                // `index` may be of either width.
                let tops = [width, if ty == Type::INDEX { 32 } else { width / 2 }]
                    .map(|it| 1_u128 << (it - 1));
                let near = tops.into_iter().flat_map(|top| {
                    [top - 1, top, top + 1, top.wrapping_mul(2), top.wrapping_neg()]
                });
                let small = [0, 1, -1, 2, -2, 3, 4, 7, 8, 0, 1, -1].map(i128::cast_unsigned);
                small.into_iter().chain([width - 1, width].map(u128::from)).chain(near).collect()
            }
        };
        let one = part.or(ty.float_kind()).map_or(0, |kind| kind.from_f64(1.0));
        Self { ty, part, edges, width, one, is_whole: width <= NARROW && part.is_none() }
    }

    /// How many values there are, if they are few enough to try them all.
    pub(super) fn size(&self) -> Option<usize> {
        self.is_whole.then_some(self.edges.len())
    }

    pub(super) fn nth(&self, index: usize) -> Scalar {
        self.scalar(self.edges[index], 0)
    }

    pub(super) fn pick(&self, random: &mut Rng) -> Scalar {
        let mut bits = || match random.u8(..4) {
            0 if !self.is_whole && random.bool() => random.u128(..),
            // A few bits far apart are what rounding twice goes wrong on.
            0 if !self.is_whole => {
                (0..3).fold(self.one, |bits, _| bits ^ 1 << random.u32(..self.width))
            }
            _ => self.edges[random.usize(..self.edges.len())],
        };
        self.scalar(bits(), bits())
    }

    fn scalar(&self, bits: u128, more: u128) -> Scalar {
        let cut = |bits: u128, kind: FloatKind| bits & (u128::MAX >> (128 - kind.width()));
        match (self.part, self.ty.float_kind()) {
            (Some(kind), _) => Scalar::complex(kind, cut(bits, kind), cut(more, kind)),
            (_, Some(kind)) => Scalar::float(kind, cut(bits, kind)),
            _ => Scalar::int(bits.cast_signed()),
        }
    }
}

/// The values that an attribute is tried with, in an op whose first operand or result has the type `ty`.
pub(super) fn attributes(
    model: &Model,
    ctx: &Context,
    op: &Definition,
    field: &Field,
    ty: Type,
) -> Vec<Option<Attr>> {
    let numbers = |ty| {
        [0, 1, 2, -1, 7]
            .into_iter()
            .filter_map(|it| Scalar::int(it).to_attr(ctx, ty).ok())
            .collect()
    };
    let case = |cases: &Enum, value| Attr::int(ctx, cases.storage, value);
    let is_needed = field.arity == Arity::Single && field.default.is_none();
    let values: Vec<Attr> = match field.storage {
        Storage::Unit => vec![Attr::UNIT],
        Storage::Bool => vec![Attr::bool(false), Attr::bool(true)],
        Storage::Int(ty) | Storage::Float(ty) => numbers(ty),
        Storage::Enum(id) => cases(&model[id]).map(|it| case(&model[id], it)).collect(),
        Storage::DialectEnum(wrapper, id) => {
            let (cx, name) = (Cx::new(ctx), Key::intern(&model[wrapper].full_name));
            cases(&model[id])
                .filter_map(|it| attrs::defined_attr(&cx, name, &[Some(case(&model[id], it))]).ok())
                .collect()
        }
        // A constant op holds data of its result's type, and other ops hold bounds for their elements.
        Storage::Any if is_needed && has_trait(model, op, "ConstantLike") => numbers(ty),
        Storage::Any if is_needed => numbers(element(ctx, ty)),
        _ => Vec::new(),
    };
    let absent =
        (field.arity == Arity::Optional || field.storage == Storage::Unit || values.is_empty())
            .then_some(None);
    absent.into_iter().chain(values.into_iter().map(Some)).collect()
}

/// Of flags: none, all, each alone, and all but each.
fn cases(declared: &Enum) -> impl Iterator<Item = i64> {
    let mut values: Vec<_> = declared.cases.iter().map(|case| case.value).collect();
    if declared.separator.is_some() {
        let all = values.iter().fold(0, |all, it| all | it);
        values = [0].into_iter().chain(values.iter().flat_map(|&it| [it, all & !it])).collect();
        values.sort_unstable();
        values.dedup();
    }
    values.into_iter()
}
