//! Questions about types, and ways to make them.

use super::{extent, lists, show};
use crate::base::bail;
use crate::base::intern::FastSet;
use crate::base::key::Key;
use crate::context::dialect::parametric::{Params, Sort};
use crate::hook::{Cx, extension};
use crate::{Attr, Diagnostic, Result, Signedness, Type, TypeKind};

/// Whether it is an integer type of any signedness; `index` is not.
#[inline]
pub fn is_integer(ty: Type) -> bool {
    ty.is_int()
}

/// Whether it is a signed integer type.
#[inline]
pub fn is_signed(ty: Type) -> bool {
    ty.signedness() == Some(Signedness::Signed)
}

/// Whether it is an unsigned integer type.
#[inline]
pub fn is_unsigned(ty: Type) -> bool {
    ty.signedness() == Some(Signedness::Unsigned)
}

/// Whether it is a signless integer type.
#[inline]
pub fn is_signless(ty: Type) -> bool {
    ty.signedness() == Some(Signedness::Signless)
}

/// Whether it is a float type.
#[inline]
pub fn is_float(ty: Type) -> bool {
    ty.is_float()
}

/// Whether it is a vector.
pub fn is_vector(cx: &Cx<'_>, ty: Type) -> bool {
    matches!(ty.kind(cx.context()), TypeKind::Vector { .. })
}

/// Whether it is a tensor, ranked or not.
pub fn is_tensor(cx: &Cx<'_>, ty: Type) -> bool {
    matches!(ty.kind(cx.context()), TypeKind::Tensor { .. } | TypeKind::UnrankedTensor { .. })
}

/// Whether it is a memref, ranked or not.
pub fn is_memref(cx: &Cx<'_>, ty: Type) -> bool {
    matches!(ty.kind(cx.context()), TypeKind::MemRef { .. } | TypeKind::UnrankedMemRef { .. })
}

/// Whether it is a complex type.
pub fn is_complex(cx: &Cx<'_>, ty: Type) -> bool {
    matches!(ty.kind(cx.context()), TypeKind::Complex(_))
}

/// Whether it is a tuple.
pub fn is_tuple(cx: &Cx<'_>, ty: Type) -> bool {
    matches!(ty.kind(cx.context()), TypeKind::Tuple(_))
}

/// Whether it is a function type.
pub fn is_function(cx: &Cx<'_>, ty: Type) -> bool {
    matches!(ty.kind(cx.context()), TypeKind::Function { .. })
}

/// Whether it is a vector, a tensor, a memref or a `Shaped` type of a dialect.
#[inline]
pub fn is_shaped(cx: &Cx<'_>, ty: Type) -> bool {
    ty.element(cx.context()).is_some()
}

/// Whether it is shaped and has a rank.
#[inline]
pub fn is_ranked(cx: &Cx<'_>, ty: Type) -> bool {
    ty.shape(cx.context()).is_some()
}

/// Whether it is a vector with a scalable dimension.
pub fn is_scalable(cx: &Cx<'_>, ty: Type) -> bool {
    matches!(ty.kind(cx.context()), TypeKind::Vector { scalable, .. } if scalable.contains(&true))
}

/// The bits of an integer or float type.
#[inline]
pub fn width(cx: &Cx<'_>, ty: Type) -> Result<i64> {
    ty.width().map(i64::from).ok_or_else(|| wrong_type(cx, "an integer or float type", ty))
}

/// The sizes of a ranked type.
#[inline]
pub fn shape<'a>(cx: &Cx<'a>, ty: Type) -> Result<&'a [i64]> {
    ty.shape(cx.context()).ok_or_else(|| wrong_type(cx, "a ranked type", ty))
}

/// The number of dimensions of a ranked type.
#[inline]
pub fn rank(cx: &Cx<'_>, ty: Type) -> Result<i64> {
    Ok(lists::len(shape(cx, ty)?))
}

/// One size of a ranked type.
#[inline]
pub fn dim(cx: &Cx<'_>, ty: Type, index: i64) -> Result<i64> {
    let shape = shape(cx, ty)?;
    let size = usize::try_from(index).ok().and_then(|index| shape.get(index).copied());
    size.ok_or_else(|| wrong_type(cx, show::format(cx, &[&"a type with a dimension ", &index]), ty))
}

/// The element type of a shaped type; any other type is its own.
#[inline]
pub fn element(cx: &Cx<'_>, ty: Type) -> Type {
    ty.element(cx.context()).unwrap_or(ty)
}

/// The type of the two parts of a complex type.
pub fn part(cx: &Cx<'_>, ty: Type) -> Result<Type> {
    match ty.kind(cx.context()) {
        TypeKind::Complex(part) => Ok(part),
        _ => Err(wrong_type(cx, "a complex type", ty)),
    }
}

/// For each dimension of a vector, whether it is scalable.
pub fn scalable_dims<'a>(cx: &Cx<'a>, ty: Type) -> Result<&'a [bool]> {
    match ty.kind(cx.context()) {
        TypeKind::Vector { scalable, .. } => Ok(scalable),
        _ => Err(wrong_type(cx, "a vector", ty)),
    }
}

/// The encoding of a ranked tensor.
pub fn encoding(cx: &Cx<'_>, ty: Type) -> Option<Attr> {
    match ty.kind(cx.context()) {
        TypeKind::Tensor { encoding, .. } => encoding,
        _ => None,
    }
}

/// The inputs of a function type.
pub fn inputs<'a>(cx: &Cx<'a>, ty: Type) -> Result<&'a [Type]> {
    match ty.kind(cx.context()) {
        TypeKind::Function { inputs, .. } => Ok(inputs),
        _ => Err(wrong_type(cx, "a function type", ty)),
    }
}

/// The results of a function type.
pub fn outputs<'a>(cx: &Cx<'a>, ty: Type) -> Result<&'a [Type]> {
    match ty.kind(cx.context()) {
        TypeKind::Function { results, .. } => Ok(results),
        _ => Err(wrong_type(cx, "a function type", ty)),
    }
}

/// The members of a tuple.
pub fn members<'a>(cx: &Cx<'a>, ty: Type) -> Result<&'a [Type]> {
    match ty.kind(cx.context()) {
        TypeKind::Tuple(members) => Ok(members),
        _ => Err(wrong_type(cx, "a tuple", ty)),
    }
}

/// A type and all those inside it, each once: elements, members, inputs, results and parameters.
pub fn nested_types<'c>(cx: &'c Cx<'_>, ty: Type) -> Result<&'c [Type]> {
    let ctx = cx.context();
    let (mut found, mut seen) = (Vec::new(), FastSet::default());
    let mut pending = vec![ty];
    while let Some(ty) = pending.pop() {
        cx.spend(1)?;
        if !seen.insert(ty) {
            continue;
        }
        found.push(ty);
        match ty.kind(ctx) {
            TypeKind::Tuple(members) => pending.extend(members),
            TypeKind::Function { inputs, results } => pending.extend(inputs.iter().chain(results)),
            TypeKind::Complex(element) => pending.push(element),
            TypeKind::Dialect(it) => {
                for param in it.params().iter().flatten() {
                    let items = param.as_array(ctx).unwrap_or(std::slice::from_ref(param));
                    pending.extend(items.iter().filter_map(|item| item.as_type(ctx)));
                }
            }
            _ => pending.extend(ty.element(ctx)),
        }
    }
    cx.list_of(found.into_iter())
}

/// The same container with another element type; for a scalar, that type itself.
pub fn with_element(cx: &Cx<'_>, ty: Type, element: Type) -> Result<Type> {
    ty.with_element(cx.context(), element)
}

/// The same container with another shape.
pub fn with_shape(cx: &Cx<'_>, ty: Type, shape: &[i64]) -> Result<Type> {
    ty.with_shape(cx.context(), shape)
}

/// The signless integer type of a width.
pub fn integer_type(cx: &Cx<'_>, width: i64) -> Result<Type> {
    match u32::try_from(width) {
        Ok(width @ ..=Type::MAX_INT_WIDTH) => Ok(Type::int(width)),
        _ => bail!("cannot make an integer type of {} bits", show::format(cx, &[&width])),
    }
}

/// A vector. `scalable` has a flag for each size, or is empty if none is scalable.
pub fn vector_type(cx: &Cx<'_>, shape: &[i64], element: Type, scalable: &[bool]) -> Result<Type> {
    match scalable {
        [] => Type::vector(cx.context(), shape, element),
        _ => Type::scalable_vector(cx.context(), shape, scalable, element),
    }
}

/// A tensor, which is unranked if it has no shape.
pub fn tensor_type(
    cx: &Cx<'_>,
    shape: Option<&[i64]>,
    element: Type,
    encoding: Option<Attr>,
) -> Result<Type> {
    match (shape, encoding) {
        (Some(shape), _) => Type::tensor(cx.context(), shape, element, encoding),
        (None, None) => Type::unranked_tensor(cx.context(), element),
        (None, Some(_)) => bail!("an unranked tensor cannot have an encoding"),
    }
}

/// A memref, which is unranked if it has no shape.
pub fn memref_type(
    cx: &Cx<'_>,
    shape: Option<&[i64]>,
    element: Type,
    layout: Option<Attr>,
    space: Option<Attr>,
) -> Result<Type> {
    match (shape, layout) {
        (Some(shape), _) => Type::memref(cx.context(), shape, element, layout, space),
        (None, None) => Type::unranked_memref(cx.context(), element, space),
        (None, Some(_)) => bail!("an unranked memref cannot have a layout"),
    }
}

/// `complex<part>`
pub fn complex_type(cx: &Cx<'_>, part: Type) -> Result<Type> {
    Type::complex(cx.context(), part)
}

/// `tuple<members>`
pub fn tuple_type(cx: &Cx<'_>, members: &[Type]) -> Result<Type> {
    extent::afford_type(cx, Type::tuple(cx.context(), members))
}

/// `(inputs) -> (results)`
pub fn function_type(cx: &Cx<'_>, inputs: &[Type], results: &[Type]) -> Result<Type> {
    extent::afford_type(cx, Type::function(cx.context(), inputs, results))
}

/// The type that MLIR text spells.
pub fn parse_type(cx: &Cx<'_>, text: &str) -> Result<Type> {
    cx.context()
        .parse_type(text)
        .map_err(|error| cx.error(&format!("cannot read `{text}` as a type: {error}")))
}

/// Like [`parse_type`], for text that is read once in each context.
#[inline]
pub fn pooled_type(cx: &Cx<'_>, text: &Key) -> Result<Type> {
    let ctx = cx.context();
    let parse = || parse_type(cx, text.text()).map(|ty| Attr::from_type(ctx, ty));
    Ok(ctx.constants.get(text, parse)?.as_type(ctx).expect("the text spells a type"))
}

/// The registered type with this full name. Absent parameters take their defaults.
pub fn defined_type(cx: &Cx<'_>, name: &Key, params: &[Option<Attr>]) -> Result<Type> {
    let ctx = cx.context();
    extent::afford_type(cx, Params::by_key(ctx, Sort::Type, name)?.filled(params)?.into_type(ctx)?)
}

/// Whether it is the registered type with this full name.
#[inline]
pub fn type_is(cx: &Cx<'_>, ty: Type, name: &Key) -> bool {
    ty.as_parametric(cx.context()).is_some_and(|ty| ty.is(cx.context(), name))
}

/// Whether it is a registered type with this trait.
pub fn type_has_trait(cx: &Cx<'_>, ty: Type, name: &Key) -> Result<bool> {
    extension::type_has_trait(cx, ty, name)
}

/// A parameter of a registered type, or its default.
pub fn type_param(cx: &Cx<'_>, ty: Type, slot: i64) -> Option<Attr> {
    ty.as_parametric(cx.context())?.slot_or_default(cx.context(), slot.try_into().ok()?)
}

#[cold]
pub(super) fn wrong_type(cx: &Cx<'_>, wanted: &str, ty: Type) -> Diagnostic {
    cx.error(show::format(cx, &[&"needs ", &wanted, &", not '", &ty, &"'"]))
}
