//! Questions about attributes, and ways to make them.

use smallvec::SmallVec;

use super::{extent, ints, show, types};
use crate::base::key::Key;
use crate::base::{bail, byte_text};
use crate::context::dialect::field::Storage;
use crate::context::dialect::parametric::{Params, Sort};
use crate::context::number::IntFormat;
use crate::hook::{Cx, extension};
use crate::{AffineMap, Attr, AttrKind, DenseArray, Diagnostic, Name, NamedAttr, Result, Type};

/// Whether a slot of this storage can hold it.
#[inline]
pub fn is_stored(cx: &Cx<'_>, attr: Attr, storage: Storage) -> bool {
    storage.accepts(cx.context(), attr)
}

/// Whether it is an integer of any type, `true` and `false` included.
pub fn is_int_attr(cx: &Cx<'_>, attr: Attr) -> bool {
    matches!(
        attr.kind(cx.context()),
        AttrKind::Int { .. } | AttrKind::WideInt { .. } | AttrKind::Bool(_)
    )
}

/// Whether it is a float.
pub fn is_float_attr(cx: &Cx<'_>, attr: Attr) -> bool {
    matches!(attr.kind(cx.context()), AttrKind::Float { .. })
}

/// Whether it is dense, sparse or resource data of a shaped type.
pub fn is_elements(cx: &Cx<'_>, attr: Attr) -> bool {
    is_dense(cx, attr)
        || matches!(
            attr.kind(cx.context()),
            AttrKind::Sparse { .. } | AttrKind::DenseResource { .. }
        )
}

/// Whether it is `dense<...>` data.
pub fn is_dense(cx: &Cx<'_>, attr: Attr) -> bool {
    matches!(attr.kind(cx.context()), AttrKind::Dense(_) | AttrKind::DenseStrings { .. })
}

/// Whether it is dense data with one value for all elements.
pub fn is_splat(cx: &Cx<'_>, attr: Attr) -> bool {
    match attr.kind(cx.context()) {
        AttrKind::Dense(dense) => dense.is_splat(),
        AttrKind::DenseStrings { values, .. } => values.len() == 1,
        _ => false,
    }
}

/// Whether it is a `strided<...>` layout.
pub fn is_strided(cx: &Cx<'_>, attr: Attr) -> bool {
    matches!(attr.kind(cx.context()), AttrKind::Strided { .. })
}

/// The type of an attribute that has one.
#[inline]
pub fn attr_type(cx: &Cx<'_>, attr: Attr) -> Option<Type> {
    attr.ty(cx.context())
}

/// The value of an integer, sign-extended unless it is unsigned or `i1`.
#[inline]
pub fn as_int(cx: &Cx<'_>, attr: Attr) -> Result<i64> {
    attr.as_int(cx.context()).ok_or_else(|| wrong_attr(cx, "an integer that fits in 64 bits", attr))
}

/// The value of a float.
pub fn as_float(cx: &Cx<'_>, attr: Attr) -> Result<f64> {
    attr.as_float(cx.context()).ok_or_else(|| wrong_attr(cx, "a float", attr))
}

/// The value of `true` or `false`.
#[inline]
pub fn as_bool(cx: &Cx<'_>, attr: Attr) -> Result<bool> {
    attr.as_bool().ok_or_else(|| wrong_attr(cx, "true or false", attr))
}

/// The text of a string, or the last name of a symbol reference.
pub fn as_str<'a>(cx: &Cx<'a>, attr: Attr) -> Result<&'a str> {
    let name = match attr.kind(cx.context()) {
        AttrKind::String { value, .. } => value,
        AttrKind::SymbolRef { root, nested } => nested.last().copied().unwrap_or(root),
        _ => return Err(wrong_attr(cx, "a string or a symbol", attr)),
    };
    Ok(name.as_hook_text(cx.context()))
}

/// The type that a type attribute holds.
#[inline]
pub fn as_type(cx: &Cx<'_>, attr: Attr) -> Result<Type> {
    attr.as_type(cx.context()).ok_or_else(|| wrong_attr(cx, "a type", attr))
}

/// The map that an affine map attribute holds.
pub fn as_map(cx: &Cx<'_>, attr: Attr) -> Result<AffineMap> {
    attr.as_map(cx.context()).ok_or_else(|| wrong_attr(cx, "an affine map", attr))
}

/// The values of a dense array or of dense data, of integers.
pub fn as_ints<'c>(cx: &'c Cx<'_>, attr: Attr) -> Result<&'c [i64]> {
    match attr.kind(cx.context()) {
        AttrKind::DenseArray(array) if let Some(ints) = array.ints() => Ok(ints),
        AttrKind::Dense(dense) if let Some(ints) = dense.ints() => cx.collect(ints),
        _ => Err(wrong_attr(cx, "dense integers of up to 64 bits", attr)),
    }
}

/// The values of a dense array or of dense data, of floats.
pub fn as_floats<'c>(cx: &'c Cx<'_>, attr: Attr) -> Result<&'c [f64]> {
    match attr.kind(cx.context()) {
        AttrKind::DenseArray(array) if let Some(floats) = array.floats() => cx.collect(floats),
        AttrKind::Dense(dense) if let Some(floats) = dense.floats() => cx.collect(floats),
        _ => Err(wrong_attr(cx, "dense floats", attr)),
    }
}

/// The items of an array.
pub fn as_list<'a>(cx: &Cx<'a>, attr: Attr) -> Result<&'a [Attr]> {
    attr.as_array(cx.context()).ok_or_else(|| wrong_attr(cx, "an array", attr))
}

/// The entries of a dictionary, ordered by name.
pub fn entries<'c, 'a>(cx: &'c Cx<'a>, attr: Attr) -> Result<&'c [(&'a str, Attr)]> {
    let entries =
        attr.as_dictionary(cx.context()).ok_or_else(|| wrong_attr(cx, "a dictionary", attr))?;
    cx.collect(entries.iter().map(|entry| (entry.name.as_hook_text(cx.context()), entry.value)))
}

/// The value that a dictionary has for `name`.
pub fn entry(cx: &Cx<'_>, dictionary: Attr, name: &str) -> Result<Option<Attr>> {
    let ctx = cx.context();
    let entries =
        dictionary.as_dictionary(ctx).ok_or_else(|| wrong_attr(cx, "a dictionary", dictionary))?;
    let name = byte_text::decode(name);
    let found = entries.binary_search_by_key(&&*name, |entry| entry.name.as_bytes(ctx));
    Ok(found.ok().map(|position| entries[position].value))
}

/// The values of dense data, of strings.
pub fn as_strs<'c>(cx: &'c Cx<'_>, attr: Attr) -> Result<&'c [&'c str]> {
    let AttrKind::DenseStrings { ty, values } = attr.kind(cx.context()) else {
        return Err(wrong_attr(cx, "dense strings", attr));
    };
    let count = ints::product(cx, types::shape(cx, ty)?)?;
    cx.collect(
        (0..count as usize).map(|index| values[index % values.len()].as_hook_text(cx.context())),
    )
}

/// The names in a symbol reference, from the outermost.
pub fn symbol_parts<'c>(cx: &'c Cx<'_>, attr: Attr) -> Result<&'c [&'c str]> {
    let AttrKind::SymbolRef { root, nested } = attr.kind(cx.context()) else {
        return Err(wrong_attr(cx, "a symbol reference", attr));
    };
    cx.list_of([&root].into_iter().chain(nested).map(|name| name.as_hook_text(cx.context())))
}

/// Whether it has an identity of its own.
pub fn is_distinct(cx: &Cx<'_>, attr: Attr) -> bool {
    matches!(attr.kind(cx.context()), AttrKind::Distinct { .. })
}

/// Whether it has the full `name`, and no dialect defines it.
pub fn is_unregistered_attr(cx: &Cx<'_>, attr: Attr, name: &str) -> bool {
    let ctx = cx.context();
    matches!(attr.kind(ctx), AttrKind::Opaque { opaque, .. } if opaque.is_called(ctx, name))
}

/// The same for a type.
pub fn is_unregistered_type(cx: &Cx<'_>, ty: Type, name: &str) -> bool {
    let ctx = cx.context();
    matches!(ty.kind(ctx), crate::TypeKind::Opaque(opaque) if opaque.is_called(ctx, name))
}

/// What a distinct attribute refers to.
pub fn distinct_payload(cx: &Cx<'_>, attr: Attr) -> Result<Attr> {
    match attr.kind(cx.context()) {
        AttrKind::Distinct { referenced, .. } => Ok(referenced),
        _ => Err(wrong_attr(cx, "a distinct attribute", attr)),
    }
}

/// The zero-extended value of an integer, or of a registered attribute around one.
pub fn as_case(cx: &Cx<'_>, attr: Attr) -> Result<i64> {
    attr.as_case(cx.context()).ok_or_else(|| wrong_attr(cx, "the value of an enum", attr))
}

/// `unit` for true.
#[inline]
pub fn unit_attr(is_present: bool) -> Option<Attr> {
    is_present.then_some(Attr::UNIT)
}

/// What a `flag` is stored as.
pub fn flag_attr(is_set: bool) -> Attr {
    if is_set { Attr::UNIT } else { Attr::bool(false) }
}

/// Whether a stored `flag` is set.
pub fn as_flag(attr: Attr) -> bool {
    attr != Attr::bool(false)
}

/// `true` or `false`
#[inline]
pub fn bool_attr(value: bool) -> Attr {
    Attr::bool(value)
}

/// An integer, which must fit `ty` as a signed or an unsigned number.
#[inline]
pub fn int_attr(cx: &Cx<'_>, value: i64, ty: Type) -> Result<Attr> {
    check_ints(cx, &[value], ty)?;
    Ok(Attr::int(cx.context(), ty, value))
}

/// The float of type `ty` that is nearest to `value`.
pub fn float_attr(cx: &Cx<'_>, value: f64, ty: Type) -> Result<Attr> {
    if ty.is_float() {
        Ok(Attr::float(cx.context(), ty, value))
    } else {
        Err(types::wrong_type(cx, "a float type", ty))
    }
}

/// `"text"`
pub fn str_attr(cx: &Cx<'_>, text: &str) -> Attr {
    Attr::from_name(Name::from_hook_text(cx.context(), text))
}

/// `@name`
pub fn symbol_attr(cx: &Cx<'_>, name: &str) -> Attr {
    Attr::symbol(Name::from_hook_text(cx.context(), name))
}

/// `@outer::@inner`
pub fn symbol_ref_attr(cx: &Cx<'_>, names: &[&str]) -> Result<Attr> {
    let names = cx.collect(names.iter().map(|name| Name::from_hook_text(cx.context(), name)))?;
    let Some((&root, nested)) = names.split_first() else {
        bail!("makes a symbol reference with no name")
    };
    Ok(Attr::intern(cx.context(), AttrKind::SymbolRef { root, nested }))
}

/// A type as an attribute.
pub fn type_attr(cx: &Cx<'_>, ty: Type) -> Attr {
    Attr::from_type(cx.context(), ty)
}

/// An affine map as an attribute.
pub fn map_attr(map: AffineMap) -> Attr {
    map.to_attr()
}

/// `[items]`
pub fn list_attr(cx: &Cx<'_>, items: &[Attr]) -> Result<Attr> {
    extent::afford_attr(cx, Attr::array(cx.context(), items))
}

/// A dictionary, whose names must differ.
pub fn dictionary_attr(cx: &Cx<'_>, entries: &[(&str, Attr)]) -> Result<Attr> {
    let named =
        |&(name, value)| NamedAttr { name: Name::from_hook_text(cx.context(), name), value };
    let entries: SmallVec<[_; 8]> = entries.iter().map(named).collect();
    extent::afford_attr(cx, Attr::dictionary(cx.context(), &entries)?)
}

/// `array<element: values>`, where each value must fit.
pub fn int_array_attr(cx: &Cx<'_>, values: &[i64], element: Type) -> Result<Attr> {
    DenseArray::check_element(cx.context(), element)?;
    check_ints(cx, values, element)?;
    if element.width() > Some(64) {
        return Err(types::wrong_type(cx, "an integer type of up to 64 bits", element));
    }
    Ok(Attr::int_array(cx.context(), element, values))
}

/// `array<element: values>`, of floats.
pub fn float_array_attr(cx: &Cx<'_>, values: &[f64], element: Type) -> Result<Attr> {
    Attr::float_array(cx.context(), element, values)
}

/// `dense<values> : ty`, with all its values or one for all. Each must fit.
pub fn dense_attr(cx: &Cx<'_>, values: &[i64], ty: Type) -> Result<Attr> {
    let element = types::element(cx, ty);
    check_ints(cx, values, element)?;
    cx.spend(values.len().saturating_mul(DenseArray::words_per_element(element)))?;
    Attr::dense_ints(cx.context(), ty, values)
}

/// `strided<[strides], offset: offset>`
pub fn strided_attr(cx: &Cx<'_>, strides: &[i64], offset: i64) -> Result<Attr> {
    cx.spend(strides.len())?;
    Ok(Attr::strided(cx.context(), strides, offset))
}

/// The attribute that MLIR text spells.
pub fn parse_attr(cx: &Cx<'_>, text: &str) -> Result<Attr> {
    cx.context()
        .parse_attr(text)
        .map_err(|error| cx.error(&format!("cannot read `{text}` as an attribute: {error}")))
}

/// Like [`parse_attr`], for text that is read once in each context.
#[inline]
pub fn pooled_attr(cx: &Cx<'_>, text: &Key) -> Result<Attr> {
    cx.context().constants.get(text, || parse_attr(cx, text.text()))
}

/// The registered attribute with this full name. Absent parameters take their defaults.
pub fn defined_attr(cx: &Cx<'_>, name: &Key, params: &[Option<Attr>]) -> Result<Attr> {
    let ctx = cx.context();
    extent::afford_attr(cx, Params::by_key(ctx, Sort::Attr, name)?.filled(params)?.into_attr(ctx)?)
}

/// Whether it is the registered attribute with this full name.
#[inline]
pub fn attr_is(cx: &Cx<'_>, attr: Attr, name: &Key) -> bool {
    attr.as_parametric(cx.context()).is_some_and(|attr| attr.is(cx.context(), name))
}

/// Whether it has this trait.
pub fn attr_has_trait(cx: &Cx<'_>, attr: Attr, name: &Key) -> Result<bool> {
    extension::attr_has_trait(cx, attr, name)
}

/// A parameter of a registered attribute, or its default.
pub fn attr_param(cx: &Cx<'_>, attr: Attr, slot: i64) -> Option<Attr> {
    attr.as_parametric(cx.context())?.slot_or_default(cx.context(), slot.try_into().ok()?)
}

#[inline]
fn check_ints(cx: &Cx<'_>, values: &[i64], ty: Type) -> Result<()> {
    let format = IntFormat::of(ty).ok_or_else(|| types::wrong_type(cx, "an integer type", ty))?;
    match values.iter().find(|&&value| !format.has_room_for(value)) {
        Some(value) => bail!(
            "{}",
            show::format(
                cx,
                &[&"has the value ", value, &", which is out of range for '", &ty, &"'"]
            )
        ),
        None => Ok(()),
    }
}

#[cold]
pub(super) fn wrong_attr(cx: &Cx<'_>, wanted: &str, attr: Attr) -> Diagnostic {
    cx.error(show::format(cx, &[&"needs ", &wanted, &", not ", &attr]))
}
