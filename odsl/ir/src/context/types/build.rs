//! Constructors of composite types, and the rules that they check.

use smallvec::{SmallVec, smallvec};

use super::{DYNAMIC, Type, TypeKind};
use crate::base::bail;
use crate::base::key::Key;
use crate::{Attr, AttrKind, Context, Result};

impl Type {
    /// `complex<element>`, of integers or floats.
    pub fn complex(ctx: &Context, element: Type) -> Result<Self> {
        if !element.is_int() && !element.is_float() {
            bail!("a complex number is made of integers or floats, not '{}'", element.display(ctx));
        }
        Ok(Self::intern(ctx, TypeKind::Complex(element)))
    }

    /// `tuple<types>`
    pub fn tuple(ctx: &Context, types: &[Type]) -> Self {
        Self::intern(ctx, TypeKind::Tuple(types))
    }

    /// `(inputs) -> (results)`
    pub fn function(ctx: &Context, inputs: &[Type], results: &[Type]) -> Self {
        Self::intern(ctx, TypeKind::Function { inputs, results })
    }

    /// A vector of fixed, positive sizes.
    pub fn vector(ctx: &Context, shape: &[i64], element: Type) -> Result<Self> {
        let scalable: SmallVec<[bool; 8]> = smallvec![false; shape.len()];
        Self::scalable_vector(ctx, shape, &scalable, element)
    }

    /// A vector with a flag for each dimension, set if its size is multiplied at run time.
    pub fn scalable_vector(
        ctx: &Context,
        shape: &[i64],
        scalable: &[bool],
        element: Type,
    ) -> Result<Self> {
        if !element.is_int_or_index()
            && !element.is_float()
            && !opts_in(ctx, element, "VectorElement")
        {
            bail!("a vector cannot hold '{}'", element.display(ctx));
        }
        if shape.iter().any(|&size| size <= 0) {
            bail!("the sizes of a vector must be static and positive");
        }
        if scalable.len() != shape.len() {
            bail!(
                "a vector of rank {} needs as many scalable flags, not {}",
                shape.len(),
                scalable.len()
            );
        }
        Ok(Self::intern(ctx, TypeKind::Vector { shape, scalable, element }))
    }

    /// A ranked tensor.
    pub fn tensor(
        ctx: &Context,
        shape: &[i64],
        element: Type,
        encoding: Option<Attr>,
    ) -> Result<Self> {
        check_shape(shape)?;
        check_tensor_element(ctx, element)?;
        if encoding.is_some_and(|encoding| matches!(encoding.kind(ctx), AttrKind::Strided { .. })) {
            bail!("a strided layout belongs on a memref, not on a tensor");
        }
        static TENSOR_ENCODING: Key = Key::new("TensorEncoding");
        if let Some(encoding) = encoding
            .filter(|it| it.as_parametric(ctx).is_some_and(|it| it.lists(ctx, &TENSOR_ENCODING)))
        {
            (ctx.upcalls.verify_tensor)(ctx, encoding, shape, element)?;
        }
        Ok(Self::intern(ctx, TypeKind::Tensor { shape, element, encoding }))
    }

    /// `tensor<*xelement>`
    pub fn unranked_tensor(ctx: &Context, element: Type) -> Result<Self> {
        check_tensor_element(ctx, element)?;
        Ok(Self::intern(ctx, TypeKind::UnrankedTensor { element }))
    }

    /// A ranked memref. The layout is an affine map, a strided layout or a `MemRefLayout`, of the same rank.
    pub fn memref(
        ctx: &Context,
        shape: &[i64],
        element: Type,
        layout: Option<Attr>,
        space: Option<Attr>,
    ) -> Result<Self> {
        check_shape(shape)?;
        check_memref_element(ctx, element)?;
        let layout = layout.map_or(Ok(None), |layout| canonical_layout(ctx, layout, shape))?;
        let space = space.map_or(Ok(None), |space| canonical_space(ctx, space))?;
        Ok(Self::intern(ctx, TypeKind::MemRef { shape, element, layout, space }))
    }

    /// `memref<*xelement, space>`
    pub fn unranked_memref(ctx: &Context, element: Type, space: Option<Attr>) -> Result<Self> {
        check_memref_element(ctx, element)?;
        let space = space.map_or(Ok(None), |space| canonical_space(ctx, space))?;
        Ok(Self::intern(ctx, TypeKind::UnrankedMemRef { element, space }))
    }

    /// This shaped type with another element type; any other type is replaced by `element`.
    pub fn with_element(self, ctx: &Context, element: Type) -> Result<Self> {
        match self.kind(ctx) {
            TypeKind::Vector { shape, scalable, .. } => {
                Self::scalable_vector(ctx, shape, scalable, element)
            }
            TypeKind::Tensor { shape, encoding, .. } => Self::tensor(ctx, shape, element, encoding),
            TypeKind::UnrankedTensor { .. } => Self::unranked_tensor(ctx, element),
            TypeKind::MemRef { shape, layout, space, .. } => {
                Self::memref(ctx, shape, element, layout, space)
            }
            TypeKind::UnrankedMemRef { space, .. } => Self::unranked_memref(ctx, element, space),
            TypeKind::Dialect(ty) if ty.element(ctx).is_some() => ty.with_element(ctx, element),
            _ => Ok(element),
        }
    }

    /// This shaped type with another shape. A vector keeps its scalable dimensions and a memref its
    /// layout, so with either of those the rank cannot change.
    pub fn with_shape(self, ctx: &Context, shape: &[i64]) -> Result<Self> {
        match self.kind(ctx) {
            TypeKind::Vector { scalable, element, .. } if scalable.contains(&true) => {
                Self::scalable_vector(ctx, shape, scalable, element)
            }
            TypeKind::Vector { element, .. } => Self::vector(ctx, shape, element),
            TypeKind::Tensor { element, encoding, .. } => {
                Self::tensor(ctx, shape, element, encoding)
            }
            TypeKind::UnrankedTensor { element } => Self::tensor(ctx, shape, element, None),
            TypeKind::MemRef { element, layout, space, .. } => {
                Self::memref(ctx, shape, element, layout, space)
            }
            TypeKind::UnrankedMemRef { element, space } => {
                Self::memref(ctx, shape, element, None, space)
            }
            TypeKind::Dialect(ty) if ty.element(ctx).is_some() => ty.with_shape(ctx, shape),
            _ => bail!("'{}' is not a shaped type", self.display(ctx)),
        }
    }
}

fn check_shape(shape: &[i64]) -> Result<()> {
    match shape.iter().find(|&&size| size < 0 && size != DYNAMIC) {
        Some(size) => bail!("a size cannot be negative, but one is {size}"),
        None => Ok(()),
    }
}

pub(crate) fn check_tensor_element(ctx: &Context, element: Type) -> Result<()> {
    use TypeKind::{Complex, Dialect, Float, Index, Int, Opaque, Vector};
    match element.kind(ctx) {
        Int { .. } | Float(_) | Index | Complex(_) | Vector { .. } | Dialect(_) | Opaque(_) => {
            Ok(())
        }
        _ => bail!("a tensor cannot hold '{}'", element.display(ctx)),
    }
}

pub(crate) fn check_memref_element(ctx: &Context, element: Type) -> Result<()> {
    use TypeKind::{Complex, Float, Index, Int, MemRef, UnrankedMemRef, Vector};
    match element.kind(ctx) {
        Int { .. }
        | Float(_)
        | Index
        | Complex(_)
        | Vector { .. }
        | MemRef { .. }
        | UnrankedMemRef { .. } => Ok(()),
        _ if opts_in(ctx, element, "MemRefElement") => Ok(()),
        _ => bail!("a memref cannot hold '{}'", element.display(ctx)),
    }
}

/// Whether a dialect type has a trait. One that a partial dialect leaves undefined may have any.
fn opts_in(ctx: &Context, ty: Type, trait_name: &str) -> bool {
    match ty.kind(ctx) {
        TypeKind::Dialect(ty) => ty.def(ctx).traits.contains(&trait_name),
        TypeKind::Opaque(opaque) => opaque.is_of_partial_dialect(ctx),
        _ => false,
    }
}

/// Whether a memref takes `attr` for its layout.
pub(crate) fn is_layout(ctx: &Context, attr: Attr) -> bool {
    static MEMREF_LAYOUT: Key = Key::new("MemRefLayout");
    match attr.kind(ctx) {
        AttrKind::AffineMap(_) | AttrKind::Strided { .. } => true,
        AttrKind::Dialect(it) => it.lists(ctx, &MEMREF_LAYOUT),
        _ => false,
    }
}

fn canonical_layout(ctx: &Context, layout: Attr, shape: &[i64]) -> Result<Option<Attr>> {
    let rank = shape.len();
    let (layout_rank, is_identity) = match layout.kind(ctx) {
        AttrKind::AffineMap(map) => (map.dims as usize, map.is_identity()),
        AttrKind::Strided { strides, .. } => (strides.len(), false),
        _ if is_layout(ctx, layout) => {
            ((ctx.upcalls.layout_map)(ctx, layout, shape)?.dims(ctx) as usize, false)
        }
        _ => bail!(
            "a layout is an affine map, `strided<...>` or a `MemRefLayout`, not {}",
            layout.display(ctx)
        ),
    };
    if layout_rank != rank {
        bail!("the memref has rank {rank}, but its layout has rank {layout_rank}");
    }
    Ok((!is_identity).then_some(layout))
}

fn canonical_space(ctx: &Context, space: Attr) -> Result<Option<Attr>> {
    use AttrKind::{Bool, Dialect, Dictionary, Int, Opaque, String, WideInt};
    match space.kind(ctx) {
        Int { value: 0, .. } | Bool(false) => Ok(None),
        Int { .. } | WideInt { .. } | Bool(_) | String { .. } | Dictionary(_) | Dialect(_) => {
            Ok(Some(space))
        }
        Opaque { opaque, .. } if opaque.is_of_partial_dialect(ctx) => Ok(Some(space)),
        _ => bail!(
            "a memory space is an integer, a string, a dictionary or an attribute of a registered dialect, not {}",
            space.display(ctx)
        ),
    }
}
