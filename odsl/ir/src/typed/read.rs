//! What typed getters do.
//!
//! They return plain values, since a verified op has every field that its description names. On
//! another op they panic, and say which field is at fault.

use super::TypedOp;
use super::convert::Leaf;
use crate::hook::Cx;
use crate::{
    AffineMap, Attr, AttrKind, Block, Context, Ir, Op, Parametric, Region, Result, Type, TypeKind,
    Value,
};

/// The one operand of a group.
#[inline]
#[track_caller]
pub fn operand(ir: &Ir<'_>, op: Op, group: usize) -> Value {
    only(ir, op, op.operand_group(ir, group), "an operand")
}

/// The one result of a group.
#[inline]
#[track_caller]
pub fn result(ir: &Ir<'_>, op: Op, group: usize) -> Value {
    only(ir, op, op.result_group(ir, group), "a result")
}

/// The one region of a group.
#[inline]
#[track_caller]
pub fn region(ir: &Ir<'_>, op: Op, group: usize) -> Region {
    only(ir, op, op.region_group(ir, group), "a region")
}

/// The one successor of a group.
#[inline]
#[track_caller]
pub fn successor(ir: &Ir<'_>, op: Op, group: usize) -> Block {
    only(ir, op, op.successor_group(ir, group), "a successor")
}

#[inline]
#[track_caller]
fn only<T: Copy>(ir: &Ir<'_>, op: Op, group: &[T], what: &str) -> T {
    match group {
        [first, ..] => *first,
        [] => panic!("'{}' lacks {what}; verify an op before reading its fields", op.name(ir)),
    }
}

/// The attribute in a slot, or else its default.
#[inline]
#[track_caller]
pub fn attr<'ctx, T: Stored<'ctx>>(ir: &Ir<'ctx>, op: Op, slot: usize) -> T {
    match T::load_slot(ir.context(), op.slot_or_default(ir, slot)) {
        Some(value) => value,
        None => bad_attr(ir, op, slot),
    }
}

#[cold]
#[track_caller]
fn bad_attr(ir: &Ir<'_>, op: Op, slot: usize) -> ! {
    let name = op.info(ir).map_or("", |info| info.def.attrs[slot].name);
    panic!("'{}' has no valid '{name}'; verify an op before reading its fields", op.name(ir))
}

/// A parameter of a dialect's type.
#[track_caller]
pub fn type_param<'ctx, T: Stored<'ctx>>(ctx: &'ctx Context, ty: Type, slot: usize) -> T {
    let TypeKind::Dialect(ty) = ty.kind(ctx) else { panic!("{ty:?} belongs to another context") };
    param(ctx, ty, slot)
}

/// A parameter of a dialect's attribute.
#[track_caller]
pub fn attr_param<'ctx, T: Stored<'ctx>>(ctx: &'ctx Context, attr: Attr, slot: usize) -> T {
    let AttrKind::Dialect(attr) = attr.kind(ctx) else {
        panic!("{attr:?} belongs to another context")
    };
    param(ctx, attr, slot)
}

#[track_caller]
fn param<'ctx, T: Stored<'ctx>>(ctx: &'ctx Context, owner: Parametric<'_>, slot: usize) -> T {
    T::load_slot(ctx, owner.slot_or_default(ctx, slot)).unwrap_or_else(|| {
        panic!("'{}' has no valid '{}'", owner.name(ctx), owner.def(ctx).params[slot].name)
    })
}

/// The attribute that a view fixes.
pub type Fixed = fn(&Cx<'_>) -> Result<Attr>;

/// The value of what a view fixes.
pub fn fixed(ctx: &Context, value: Fixed) -> Result<Attr> {
    value(&Cx::new(ctx))
}

/// Whether `attr` is what a view fixes.
pub fn is_fixed(ctx: &Context, attr: Attr, value: Fixed) -> bool {
    fixed(ctx, value).is_ok_and(|fixed| fixed == attr)
}

/// `op` in the struct of a view, if each of these slots reads as what the view fixes.
#[inline]
pub fn view<T: TypedOp, V>(
    ir: &Ir<'_>,
    op: Op,
    wrap: fn(T) -> V,
    slots: &[(i64, Fixed)],
) -> Option<V> {
    op.cast(ir).filter(|_| has_fixed(ir, op, slots)).map(wrap)
}

fn has_fixed(ir: &Ir<'_>, op: Op, slots: &[(i64, Fixed)]) -> bool {
    slots.iter().all(|&(slot, value)| {
        op.slot_or_default(ir, slot as usize)
            .is_some_and(|attr| is_fixed(ir.context(), attr, value))
    })
}

/// A Rust type that an attribute is read as.
pub trait Stored<'ctx>: Sized {
    /// The value of `attr`, unless it is of another kind.
    fn load(ctx: &'ctx Context, attr: Attr) -> Option<Self>;

    /// The value of a slot that may be empty.
    #[inline]
    fn load_slot(ctx: &'ctx Context, slot: Option<Attr>) -> Option<Self> {
        Self::load(ctx, slot?)
    }

    /// The values of dense data.
    fn load_dense(_: &'ctx Context, _: Attr) -> Option<Vec<Self>> {
        None
    }
}

/// A plain value without parts that an attribute can hold.
pub trait Scalar: Sized {
    /// The value of an empty slot.
    const EMPTY: Option<Self> = None;

    /// The value of `attr`, unless it is of another kind.
    fn load(ctx: &Context, attr: Attr) -> Option<Self>;

    /// The values of dense data.
    fn load_dense(_: &Context, _: Attr) -> Option<Vec<Self>> {
        None
    }
}

impl<T: Leaf<Plain: Scalar>> Stored<'_> for T {
    #[inline]
    fn load(ctx: &Context, attr: Attr) -> Option<Self> {
        T::from_plain(ctx, None, Scalar::load(ctx, attr)?)
    }

    #[inline]
    fn load_slot(ctx: &Context, slot: Option<Attr>) -> Option<Self> {
        T::from_plain(ctx, None, slot.map_or(Scalar::EMPTY, |attr| Scalar::load(ctx, attr))?)
    }

    fn load_dense(ctx: &Context, attr: Attr) -> Option<Vec<Self>> {
        let values = T::Plain::load_dense(ctx, attr)?;
        values.into_iter().map(|value| T::from_plain(ctx, None, value)).collect()
    }
}

impl Scalar for bool {
    /// A `unit` attribute that is absent.
    const EMPTY: Option<Self> = Some(false);

    #[inline]
    fn load(_: &Context, attr: Attr) -> Option<Self> {
        attr.as_bool().or((attr == Attr::UNIT).then_some(true))
    }
}

impl Scalar for i64 {
    #[inline]
    fn load(ctx: &Context, attr: Attr) -> Option<Self> {
        match attr.kind(ctx) {
            AttrKind::Int { value, .. } => Some(value),
            AttrKind::Bool(value) => Some(value.into()),
            // A `ui64` with its top bit set.
            AttrKind::WideInt { bytes, .. } => Some(i64::from_le_bytes(*bytes.first_chunk()?)),
            // The attribute around an enum.
            AttrKind::Dialect(wrapper) => Scalar::load(ctx, (*wrapper.params().first()?)?),
            _ => None,
        }
    }

    fn load_dense(ctx: &Context, attr: Attr) -> Option<Vec<Self>> {
        crate::primitive::attrs::as_ints(&Cx::new(ctx), attr).ok().map(<[_]>::to_vec)
    }
}

impl Scalar for f64 {
    fn load(ctx: &Context, attr: Attr) -> Option<Self> {
        attr.as_float(ctx)
    }

    fn load_dense(ctx: &Context, attr: Attr) -> Option<Vec<Self>> {
        crate::primitive::attrs::as_floats(&Cx::new(ctx), attr).ok().map(<[_]>::to_vec)
    }
}

impl Scalar for Type {
    #[inline]
    fn load(ctx: &Context, attr: Attr) -> Option<Self> {
        attr.as_type(ctx)
    }
}

impl Scalar for AffineMap {
    fn load(ctx: &Context, attr: Attr) -> Option<Self> {
        crate::primitive::attrs::as_map(&Cx::new(ctx), attr).ok()
    }
}

impl Scalar for Attr {
    #[inline]
    fn load(_: &Context, attr: Attr) -> Option<Self> {
        Some(attr)
    }
}

impl<'ctx> Stored<'ctx> for &'ctx str {
    fn load(ctx: &'ctx Context, attr: Attr) -> Option<Self> {
        attr.as_symbol().or_else(|| attr.as_name(ctx)).map(|name| name.as_str(ctx))
    }
}

impl<'ctx> Stored<'ctx> for &'ctx [i64] {
    #[inline]
    fn load(ctx: &'ctx Context, attr: Attr) -> Option<Self> {
        attr.as_ints(ctx)
    }
}

impl<'ctx> Stored<'ctx> for &'ctx [Attr] {
    fn load(ctx: &'ctx Context, attr: Attr) -> Option<Self> {
        attr.as_array(ctx)
    }
}

impl<'ctx, T: Stored<'ctx>> Stored<'ctx> for Vec<T> {
    fn load(ctx: &'ctx Context, attr: Attr) -> Option<Self> {
        match attr.as_array(ctx) {
            Some(items) => items.iter().map(|&item| T::load(ctx, item)).collect(),
            None => T::load_dense(ctx, attr),
        }
    }
}

impl<'ctx, T: Stored<'ctx>> Stored<'ctx> for Option<T> {
    fn load(ctx: &'ctx Context, attr: Attr) -> Option<Self> {
        T::load(ctx, attr).map(Some)
    }

    #[inline]
    fn load_slot(ctx: &'ctx Context, slot: Option<Attr>) -> Option<Self> {
        slot.map_or(Some(None), |attr| Self::load(ctx, attr))
    }
}
