//! One element of a value, as meanings compute with it, and the attributes that hold such.

use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};

use crate::base::bail;
use crate::context::number::{ApFloat, IntFormat, read_u128};
use crate::{Attr, AttrKind, Context, DenseElements, FloatKind, Result, Type, TypeKind};

/// A number of any builtin type, or poison.
#[derive(Clone, Debug)]
pub struct Scalar(pub(crate) Number);

#[derive(Clone, Debug)]
pub(crate) enum Number {
    /// Only the bits that its type has count.
    Int(BigInt),
    Float(ApFloat),
    Complex(ApFloat, ApFloat),
    /// No meaning computes with these. They are only moved from one attribute to another.
    ComplexInt(Box<[BigInt; 2]>),
    Poison,
}

impl Scalar {
    /// A value that may become any other.
    pub const POISON: Self = Self(Number::Poison);

    /// An integer, which is cut to the width of the type that it is used as.
    pub fn int(value: i128) -> Self {
        Self(Number::Int(value.into()))
    }

    /// A float, from its encoding.
    pub fn float(kind: FloatKind, bits: u128) -> Self {
        Self(Number::Float(ApFloat::new(kind, bits)))
    }

    /// A complex number, from the encodings of its parts.
    pub fn complex(kind: FloatKind, real: u128, imaginary: u128) -> Self {
        Self(Number::Complex(ApFloat::new(kind, real), ApFloat::new(kind, imaginary)))
    }

    /// Whether it is poison.
    pub fn is_poison(&self) -> bool {
        matches!(self.0, Number::Poison)
    }

    /// Whether both are one value of a type whose integers have `width` bits. All NaNs are one.
    pub fn is_same(&self, other: &Self, width: u32) -> bool {
        let same = |a: &ApFloat, b: &ApFloat| a.is_nan() && b.is_nan() || a.bits() == b.bits();
        match (&self.0, &other.0) {
            (Number::Int(a), Number::Int(b)) => wrap_unsigned(a - b, width).bits() == 0,
            (Number::Float(a), Number::Float(b)) => same(a, b),
            (Number::Complex(a, b), Number::Complex(c, d)) => same(a, c) && same(b, d),
            (a, b) => matches!((a, b), (Number::Poison, Number::Poison)),
        }
    }

    /// For a message, with an integer read as a signed one of `width` bits.
    pub fn display(&self, width: u32) -> impl fmt::Display {
        let float = |it: &ApFloat| it.kind().to_f64(it.bits());
        fmt::from_fn(move |f| match &self.0 {
            Number::Int(value) if width == 1 => write!(f, "{}", value.bit(0)),
            Number::Int(value) => write!(f, "{}", wrap_signed(value.clone(), width)),
            Number::Float(value) => write!(f, "{:?}", float(value)),
            Number::Complex(real, imaginary) => {
                write!(f, "({:?}, {:?})", float(real), float(imaginary))
            }
            Number::ComplexInt(parts) => write!(f, "({}, {})", parts[0], parts[1]),
            Number::Poison => f.write_str("poison"),
        })
    }

    /// The number in a scalar, in a splat, or in the pair of floats that stands for a complex number.
    pub fn of_attr(ctx: &Context, attr: Attr) -> Option<Self> {
        Some(Self(match attr.kind(ctx) {
            AttrKind::Bool(value) => Number::Int(u8::from(value).into()),
            AttrKind::Int { value, .. } => Number::Int(value.into()),
            AttrKind::WideInt { bytes, .. } => Number::Int(BigInt::from_signed_bytes_le(bytes)),
            AttrKind::Float { kind, bits } => Number::Float(ApFloat::new(kind, bits)),
            AttrKind::Dense(dense) if dense.is_splat() => {
                return Some(Self::of_element(dense, 0));
            }
            AttrKind::Array(&[real, imaginary]) => match [real, imaginary]
                .map(|part| part.as_array(ctx).map_or_else(|| Self::of_attr(ctx, part), |_| None))
            {
                [Some(Self(Number::Float(real))), Some(Self(Number::Float(imaginary)))] => {
                    Number::Complex(real, imaginary)
                }
                [Some(Self(Number::Int(real))), Some(Self(Number::Int(imaginary)))] => {
                    Number::ComplexInt(Box::new([real, imaginary]))
                }
                _ => return None,
            },
            _ => return None,
        }))
    }

    pub(crate) fn of_element(dense: DenseElements<'_>, index: usize) -> Self {
        let (bytes, int) = (dense.element(index), |bytes| BigUint::from_bytes_le(bytes).into());
        let (real, imaginary) = bytes.split_at(bytes.len() / 2);
        match dense.layout.scalar.float_kind() {
            Some(kind) if dense.layout.is_complex => {
                Self::complex(kind, read_u128(real), read_u128(imaginary))
            }
            Some(kind) => Self::float(kind, read_u128(bytes)),
            None if dense.layout.is_complex => {
                Self(Number::ComplexInt(Box::new([real, imaginary].map(int))))
            }
            None => Self(Number::Int(int(bytes))),
        }
    }

    /// As a scalar or a splat of `ty`.
    pub fn to_attr(&self, ctx: &Context, ty: Type) -> Result<Attr> {
        if ty.element(ctx).is_some() {
            return dense(ctx, ty, [Ok(self.clone())].into_iter());
        }
        if let (Number::ComplexInt(parts), TypeKind::Complex(part)) = (&self.0, ty.kind(ctx)) {
            let [real, imaginary] =
                parts.clone().map(|it| Self(Number::Int(it)).to_attr(ctx, part));
            return Ok(Attr::array(ctx, &[real?, imaginary?]));
        }
        let float = |value: ApFloat| Attr::float_from_bits(ctx, value.kind(), value.bits());
        Ok(match (self.converted(ctx, ty)?.0, IntFormat::of(ty)) {
            (Number::Int(value), Some(format)) => {
                match format.read(wrap_unsigned(value, format.width).into_parts().1) {
                    value if format.width > 64 => Attr::big_int(ctx, ty, &value),
                    value => Attr::int(ctx, ty, i128::try_from(value).unwrap_or_default() as i64),
                }
            }
            (Number::Float(value), _) => float(value),
            (Number::Complex(real, imaginary), _) => {
                Attr::array(ctx, &[float(real), float(imaginary)])
            }
            _ => bail!("has poison where a number is needed"),
        })
    }

    /// As a number of the type `element`: rounded, if that is a float.
    pub(crate) fn converted(&self, ctx: &Context, element: Type) -> Result<Self> {
        let part =
            if let TypeKind::Complex(part) = element.kind(ctx) { part.float_kind() } else { None };
        Ok(Self(match (&self.0, element.float_kind(), part) {
            (Number::Poison, ..) => Number::Poison,
            (Number::Int(value), ..) if element.is_int_or_index() => Number::Int(value.clone()),
            (Number::Int(value), Some(kind), _) => Number::Float(ApFloat::from_int(value, kind)),
            (Number::Int(value), _, Some(kind)) => Number::Complex(
                ApFloat::from_int(value, kind),
                ApFloat::plain(0.0).rounded_to(kind),
            ),
            (Number::Float(value), Some(kind), _) => Number::Float(value.rounded_to(kind)),
            (Number::Complex(real, imaginary), _, Some(kind)) => {
                Number::Complex(real.rounded_to(kind), imaginary.rounded_to(kind))
            }
            _ => bail!("has a number that is no value of '{}'", element.display(ctx)),
        }))
    }
}

/// Whether a [`Scalar`] can be of this type.
pub(crate) fn is_number(ctx: &Context, ty: Type) -> bool {
    ty.is_int_or_index()
        || ty.is_float()
        || matches!(ty.kind(ctx), TypeKind::Complex(part) if part.is_float())
}

/// Dense data from all its elements, or from one for all.
pub(crate) fn dense(
    ctx: &Context,
    ty: Type,
    elements: impl Iterator<Item = Result<Scalar>>,
) -> Result<Attr> {
    let element = ty.element(ctx).unwrap_or(ty);
    let mut bytes = Vec::new();
    for scalar in elements {
        encode(ctx, &scalar?, element, &mut bytes)?;
    }
    Attr::dense(ctx, ty, bytes)
}

fn encode(ctx: &Context, scalar: &Scalar, element: Type, bytes: &mut Vec<u8>) -> Result<()> {
    if let (Number::ComplexInt(parts), TypeKind::Complex(part)) = (&scalar.0, element.kind(ctx)) {
        return parts
            .iter()
            .try_for_each(|it| encode(ctx, &Scalar(Number::Int(it.clone())), part, bytes));
    }
    let mut push = |it: ApFloat| {
        bytes.extend(&it.bits().to_le_bytes()[..it.kind().width().div_ceil(8) as usize])
    };
    match (scalar.converted(ctx, element)?.0, IntFormat::of(element)) {
        (Number::Float(value), _) => push(value),
        (Number::Complex(real, imaginary), _) => [real, imaginary].into_iter().for_each(push),
        (Number::Int(value), Some(IntFormat { width, .. })) => {
            let end = bytes.len() + width.div_ceil(8).max(1) as usize;
            bytes.extend(wrap_unsigned(value, width).magnitude().to_bytes_le());
            bytes.resize(end, 0);
        }
        _ => bail!("has poison where a number is needed"),
    }
    Ok(())
}

/// The number from 0 up that has the same lowest bits.
pub(crate) fn wrap_unsigned(value: BigInt, width: u32) -> BigInt {
    match i128::try_from(&value) {
        _ if value.sign() != Sign::Minus && value.bits() <= width.into() => value,
        Ok(small) if width < 127 => (small & ((1 << width) - 1)).into(),
        _ => value & ((BigInt::from(1) << width) - 1),
    }
}

/// The number nearest to 0 that has the same lowest bits.
pub(crate) fn wrap_signed(value: BigInt, width: u32) -> BigInt {
    match i128::try_from(&value) {
        _ if value.bits() < width.into() => value,
        _ if width == 0 => BigInt::ZERO,
        Ok(small) if width <= 128 => (small << (128 - width) >> (128 - width)).into(),
        _ => {
            let half = BigInt::from(1) << (width - 1);
            wrap_unsigned(value + &half, width) - half
        }
    }
}
