//! Constructors of attributes other than dense data.

use num_bigint::BigInt;
use smallvec::SmallVec;

use super::{
    Attr, AttrKind, NamedAttr, SMALL_BIAS, SMALL_I32, SMALL_I64, SMALL_INDEX, STRING, SYMBOL,
};
use crate::base::bail;
use crate::base::intern::Tagged;
use crate::context::number::IntFormat;
use crate::{Context, FloatKind, Name, Result, Type};

impl Attr {
    /// An integer, wrapped to the width of `ty`.
    ///
    /// # Panics
    /// If `ty` is neither an integer type nor `index`.
    #[inline]
    pub fn int(ctx: &Context, ty: Type, value: i64) -> Self {
        let small_tag = match ty {
            Type::I1 => return Self::bool(value & 1 != 0),
            Type::I32 => Some(SMALL_I32),
            Type::I64 => Some(SMALL_I64),
            Type::INDEX => Some(SMALL_INDEX),
            _ => None,
        };
        let format =
            IntFormat::of(ty).expect("an integer attribute needs an integer type or `index`");
        let value = format.wrap(value);
        match small_tag {
            Some(tag) if (-SMALL_BIAS..SMALL_BIAS).contains(&value) => {
                Self(Tagged::new(tag, (value + SMALL_BIAS) as u32))
            }
            _ if value < 0 && format.is_unsigned() => {
                Self::big_int(ctx, ty, &(BigInt::from(value) + (BigInt::from(1) << format.width)))
            }
            _ => Self::intern(ctx, AttrKind::Int { ty, value }),
        }
    }

    /// An integer that is in the range of `ty`.
    pub(crate) fn big_int(ctx: &Context, ty: Type, value: &BigInt) -> Self {
        match i64::try_from(value) {
            Ok(value) => Self::int(ctx, ty, value),
            Err(_) => {
                Self::intern(ctx, AttrKind::WideInt { ty, bytes: &value.to_signed_bytes_le() })
            }
        }
    }

    /// The float of type `ty` that is nearest to `value`.
    ///
    /// # Panics
    /// If `ty` is not a float type.
    pub fn float(ctx: &Context, ty: Type, value: f64) -> Self {
        let kind = ty.float_kind().expect("a float attribute needs a float type");
        Self::float_from_bits(ctx, kind, kind.from_f64(value))
    }

    /// The float with this encoding. Bits past the width of `kind` are ignored.
    pub fn float_from_bits(ctx: &Context, kind: FloatKind, bits: u128) -> Self {
        Self::intern(
            ctx,
            AttrKind::Float { kind, bits: bits & (u128::MAX >> (128 - kind.width())) },
        )
    }

    /// `"text"`
    pub fn string(ctx: &Context, text: &str) -> Self {
        Self::from_name(Name::new(ctx, text))
    }

    /// The string whose value is `name`.
    pub(crate) const fn from_name(name: Name) -> Self {
        Self(Tagged::new(STRING, name.index()))
    }

    /// `"value" : ty`
    pub fn typed_string(ctx: &Context, value: Name, ty: Type) -> Self {
        if ty == Type::NONE {
            Self::from_name(value)
        } else {
            Self::intern(ctx, AttrKind::String { value, ty })
        }
    }

    /// `@name`
    pub const fn symbol(name: Name) -> Self {
        Self(Tagged::new(SYMBOL, name.index()))
    }

    /// `@root::@nested`
    pub fn symbol_ref(ctx: &Context, root: Name, nested: &[Name]) -> Self {
        if nested.is_empty() {
            Self::symbol(root)
        } else {
            Self::intern(ctx, AttrKind::SymbolRef { root, nested })
        }
    }

    /// A type as an attribute.
    pub fn from_type(ctx: &Context, ty: Type) -> Self {
        Self::intern(ctx, AttrKind::Type(ty))
    }

    /// `[a, b]`
    pub fn array(ctx: &Context, elements: &[Attr]) -> Self {
        Self::intern(ctx, AttrKind::Array(elements))
    }

    /// A dictionary of `entries` in any order. Keys must be distinct and not empty.
    pub fn dictionary(ctx: &Context, entries: &[NamedAttr]) -> Result<Self> {
        let mut sorted = SmallVec::<[NamedAttr; 8]>::from_slice(entries);
        sorted.sort_unstable_by_key(|entry| entry.name.as_bytes(ctx));
        if let Some([repeated, _]) = sorted.array_windows().find(|[a, b]| a.name == b.name) {
            bail!("the key '{}' appears twice", repeated.name.as_str(ctx));
        }
        match sorted.first() {
            None => Ok(Self::EMPTY_DICTIONARY),
            Some(first) if first.name.as_bytes(ctx).is_empty() => bail!("a key cannot be empty"),
            Some(_) => Ok(Self::intern(ctx, AttrKind::Dictionary(&sorted))),
        }
    }

    /// `strided<[strides], offset: offset>`
    pub fn strided(ctx: &Context, strides: &[i64], offset: i64) -> Self {
        Self::intern(ctx, AttrKind::Strided { strides, offset })
    }

    /// A new attribute that refers to `referenced` and equals no other.
    pub fn distinct(ctx: &Context, referenced: Attr) -> Self {
        Self::intern(ctx, AttrKind::Distinct { id: ctx.new_distinct_id(), referenced })
    }
}
