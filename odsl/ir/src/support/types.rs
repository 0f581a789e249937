//! Questions about types, and ways to make them.

use super::cx::Cx;
use crate::diagnostic::bail;
use crate::dialect::parametric::Params;
use crate::{Attr, Diagnostic, Result, Signedness, Type, TypeKind};

impl<'a> Cx<'a> {
    /// Whether it is an integer type of any signedness; `index` is not.
    #[inline]
    pub fn is_integer(&self, ty: Type) -> bool {
        ty.is_int()
    }

    /// Whether it is a signed integer type.
    #[inline]
    pub fn is_signed(&self, ty: Type) -> bool {
        ty.signedness() == Some(Signedness::Signed)
    }

    /// Whether it is an unsigned integer type.
    #[inline]
    pub fn is_unsigned(&self, ty: Type) -> bool {
        ty.signedness() == Some(Signedness::Unsigned)
    }

    /// Whether it is a signless integer type.
    #[inline]
    pub fn is_signless(&self, ty: Type) -> bool {
        ty.signedness() == Some(Signedness::Signless)
    }

    /// Whether it is a float type.
    #[inline]
    pub fn is_float(&self, ty: Type) -> bool {
        ty.is_float()
    }

    /// Whether it is a vector.
    pub fn is_vector(&self, ty: Type) -> bool {
        matches!(ty.kind(self.context()), TypeKind::Vector { .. })
    }

    /// Whether it is a tensor, ranked or not.
    pub fn is_tensor(&self, ty: Type) -> bool {
        matches!(ty.kind(self.context()), TypeKind::Tensor { .. } | TypeKind::UnrankedTensor { .. })
    }

    /// Whether it is a memref, ranked or not.
    pub fn is_memref(&self, ty: Type) -> bool {
        matches!(ty.kind(self.context()), TypeKind::MemRef { .. } | TypeKind::UnrankedMemRef { .. })
    }

    /// Whether it is a complex type.
    pub fn is_complex(&self, ty: Type) -> bool {
        matches!(ty.kind(self.context()), TypeKind::Complex(_))
    }

    /// Whether it is a tuple.
    pub fn is_tuple(&self, ty: Type) -> bool {
        matches!(ty.kind(self.context()), TypeKind::Tuple(_))
    }

    /// Whether it is a function type.
    pub fn is_function(&self, ty: Type) -> bool {
        matches!(ty.kind(self.context()), TypeKind::Function { .. })
    }

    /// Whether it is a vector, a tensor, a memref or a `Shaped` type of a dialect.
    #[inline]
    pub fn is_shaped(&self, ty: Type) -> bool {
        ty.element(self.context()).is_some()
    }

    /// Whether it is shaped and has a rank.
    #[inline]
    pub fn is_ranked(&self, ty: Type) -> bool {
        ty.shape(self.context()).is_some()
    }

    /// Whether it is a vector with a scalable dimension.
    pub fn is_scalable(&self, ty: Type) -> bool {
        matches!(ty.kind(self.context()), TypeKind::Vector { scalable, .. } if scalable.contains(&true))
    }

    /// The bits of an integer or float type.
    #[inline]
    pub fn width(&self, ty: Type) -> Result<i64> {
        ty.width().map(i64::from).ok_or_else(|| self.wrong_type("an integer or float type", ty))
    }

    /// The sizes of a ranked type.
    #[inline]
    pub fn shape(&self, ty: Type) -> Result<&'a [i64]> {
        ty.shape(self.context()).ok_or_else(|| self.wrong_type("a ranked type", ty))
    }

    /// The number of dimensions of a ranked type.
    #[inline]
    pub fn rank(&self, ty: Type) -> Result<i64> {
        Ok(self.len(self.shape(ty)?))
    }

    /// One size of a ranked type.
    #[inline]
    pub fn dim(&self, ty: Type, index: i64) -> Result<i64> {
        let shape = self.shape(ty)?;
        let size = usize::try_from(index).ok().and_then(|index| shape.get(index).copied());
        size.ok_or_else(|| self.wrong_type(self.format(&[&"a type with a dimension ", &index]), ty))
    }

    /// The element type of a shaped type; any other type is its own.
    #[inline]
    pub fn element(&self, ty: Type) -> Type {
        ty.element(self.context()).unwrap_or(ty)
    }

    /// The type of the two parts of a complex type.
    pub fn part(&self, ty: Type) -> Result<Type> {
        match ty.kind(self.context()) {
            TypeKind::Complex(part) => Ok(part),
            _ => Err(self.wrong_type("a complex type", ty)),
        }
    }

    /// For each dimension of a vector, whether it is scalable.
    pub fn scalable_dims(&self, ty: Type) -> Result<&'a [bool]> {
        match ty.kind(self.context()) {
            TypeKind::Vector { scalable, .. } => Ok(scalable),
            _ => Err(self.wrong_type("a vector", ty)),
        }
    }

    /// The encoding of a ranked tensor.
    pub fn encoding(&self, ty: Type) -> Option<Attr> {
        match ty.kind(self.context()) {
            TypeKind::Tensor { encoding, .. } => encoding,
            _ => None,
        }
    }

    /// The inputs of a function type.
    pub fn inputs(&self, ty: Type) -> Result<&'a [Type]> {
        match ty.kind(self.context()) {
            TypeKind::Function { inputs, .. } => Ok(inputs),
            _ => Err(self.wrong_type("a function type", ty)),
        }
    }

    /// The results of a function type.
    pub fn outputs(&self, ty: Type) -> Result<&'a [Type]> {
        match ty.kind(self.context()) {
            TypeKind::Function { results, .. } => Ok(results),
            _ => Err(self.wrong_type("a function type", ty)),
        }
    }

    /// The members of a tuple.
    pub fn members(&self, ty: Type) -> Result<&'a [Type]> {
        match ty.kind(self.context()) {
            TypeKind::Tuple(members) => Ok(members),
            _ => Err(self.wrong_type("a tuple", ty)),
        }
    }

    /// The same container with another element type; for a scalar, that type itself.
    pub fn with_element(&self, ty: Type, element: Type) -> Result<Type> {
        ty.with_element(self.context(), element)
    }

    /// The same container with another shape.
    pub fn with_shape(&self, ty: Type, shape: &[i64]) -> Result<Type> {
        ty.with_shape(self.context(), shape)
    }

    /// The signless integer type of a width.
    pub fn integer_type(&self, width: i64) -> Result<Type> {
        match u32::try_from(width) {
            Ok(width @ ..=Type::MAX_INT_WIDTH) => Ok(Type::int(width)),
            _ => bail!("cannot make an integer type of {} bits", self.format(&[&width])),
        }
    }

    /// A vector. `scalable` has a flag for each size, or is empty if none is scalable.
    pub fn vector_type(&self, shape: &[i64], element: Type, scalable: &[bool]) -> Result<Type> {
        match scalable {
            [] => Type::vector(self.context(), shape, element),
            _ => Type::scalable_vector(self.context(), shape, scalable, element),
        }
    }

    /// A tensor, which is unranked if it has no shape.
    pub fn tensor_type(
        &self,
        shape: Option<&[i64]>,
        element: Type,
        encoding: Option<Attr>,
    ) -> Result<Type> {
        match (shape, encoding) {
            (Some(shape), _) => Type::tensor(self.context(), shape, element, encoding),
            (None, None) => Type::unranked_tensor(self.context(), element),
            (None, Some(_)) => bail!("an unranked tensor cannot have an encoding"),
        }
    }

    /// A memref, which is unranked if it has no shape.
    pub fn memref_type(
        &self,
        shape: Option<&[i64]>,
        element: Type,
        layout: Option<Attr>,
        space: Option<Attr>,
    ) -> Result<Type> {
        match (shape, layout) {
            (Some(shape), _) => Type::memref(self.context(), shape, element, layout, space),
            (None, None) => Type::unranked_memref(self.context(), element, space),
            (None, Some(_)) => bail!("an unranked memref cannot have a layout"),
        }
    }

    /// `complex<part>`
    pub fn complex_type(&self, part: Type) -> Result<Type> {
        Type::complex(self.context(), part)
    }

    /// `tuple<members>`
    pub fn tuple_type(&self, members: &[Type]) -> Result<Type> {
        self.afford_type(Type::tuple(self.context(), members))
    }

    /// `(inputs) -> (results)`
    pub fn function_type(&self, inputs: &[Type], results: &[Type]) -> Result<Type> {
        self.afford_type(Type::function(self.context(), inputs, results))
    }

    /// The type that MLIR text spells.
    pub fn parse_type(&self, text: &str) -> Result<Type> {
        self.context()
            .parse_type(text)
            .map_err(|error| self.error(&format!("cannot read `{text}` as a type: {error}")))
    }

    /// The registered type with this full name. Absent parameters take their defaults.
    pub fn defined_type(&self, name: &str, params: &[Option<Attr>]) -> Result<Type> {
        let ctx = self.context();
        self.afford_type(Params::for_type(ctx, name)?.filled(params)?.into_type(ctx)?)
    }

    /// Whether it is the registered type with this full name.
    #[inline]
    pub fn type_is(&self, ty: Type, name: &str) -> bool {
        ty.as_parametric(self.context()).is_some_and(|ty| ty.name(self.context()) == name)
    }

    /// Whether it is a registered type with this trait.
    pub fn type_has_trait(&self, ty: Type, name: &str) -> bool {
        ty.as_parametric(self.context())
            .is_some_and(|ty| ty.def(self.context()).traits.contains(&name))
    }

    /// A parameter of a registered type, or its default.
    pub fn type_param(&self, ty: Type, slot: i64) -> Option<Attr> {
        ty.as_parametric(self.context())?.slot_or_default(self.context(), slot.try_into().ok()?)
    }

    #[cold]
    pub(super) fn wrong_type(&self, wanted: &str, ty: Type) -> Diagnostic {
        self.error(self.format(&[&"needs ", &wanted, &", not '", &ty, &"'"]))
    }
}
