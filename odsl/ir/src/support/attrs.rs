//! Questions about attributes, and ways to make them.

use smallvec::SmallVec;

use super::cx::Cx;
use crate::diagnostic::bail;
use crate::dialect::field::Storage;
use crate::dialect::parametric::Params;
use crate::number::IntFormat;
use crate::{AffineMap, Attr, AttrKind, DenseArray, Diagnostic, Name, NamedAttr, Result, Type};

impl<'a> Cx<'a> {
    /// Whether a slot of this storage can hold it.
    #[inline]
    pub fn is_stored(&self, attr: Attr, storage: Storage) -> bool {
        storage.accepts(self.context(), attr)
    }

    /// Whether it is an integer of any type, `true` and `false` included.
    pub fn is_int_attr(&self, attr: Attr) -> bool {
        matches!(
            attr.kind(self.context()),
            AttrKind::Int { .. } | AttrKind::WideInt { .. } | AttrKind::Bool(_)
        )
    }

    /// Whether it is a float.
    pub fn is_float_attr(&self, attr: Attr) -> bool {
        matches!(attr.kind(self.context()), AttrKind::Float { .. })
    }

    /// Whether it is dense, sparse or resource data of a shaped type.
    pub fn is_elements(&self, attr: Attr) -> bool {
        self.is_dense(attr)
            || matches!(
                attr.kind(self.context()),
                AttrKind::Sparse { .. } | AttrKind::DenseResource { .. }
            )
    }

    /// Whether it is `dense<...>` data.
    pub fn is_dense(&self, attr: Attr) -> bool {
        matches!(attr.kind(self.context()), AttrKind::Dense(_) | AttrKind::DenseStrings { .. })
    }

    /// Whether it is dense data with one value for all elements.
    pub fn is_splat(&self, attr: Attr) -> bool {
        match attr.kind(self.context()) {
            AttrKind::Dense(dense) => dense.is_splat(),
            AttrKind::DenseStrings { values, .. } => values.len() == 1,
            _ => false,
        }
    }

    /// Whether it is a `strided<...>` layout.
    pub fn is_strided(&self, attr: Attr) -> bool {
        matches!(attr.kind(self.context()), AttrKind::Strided { .. })
    }

    /// The type of an attribute that has one.
    #[inline]
    pub fn attr_type(&self, attr: Attr) -> Option<Type> {
        attr.ty(self.context())
    }

    /// The value of an integer, sign-extended unless it is unsigned or `i1`.
    #[inline]
    pub fn as_int(&self, attr: Attr) -> Result<i64> {
        attr.as_int(self.context())
            .ok_or_else(|| self.wrong_attr("an integer that fits in 64 bits", attr))
    }

    /// The value of a float.
    pub fn as_float(&self, attr: Attr) -> Result<f64> {
        attr.as_float(self.context()).ok_or_else(|| self.wrong_attr("a float", attr))
    }

    /// The value of `true` or `false`.
    #[inline]
    pub fn as_bool(&self, attr: Attr) -> Result<bool> {
        attr.as_bool().ok_or_else(|| self.wrong_attr("true or false", attr))
    }

    /// The text of a string, or the last name of a symbol reference.
    pub fn as_str(&self, attr: Attr) -> Result<&'a str> {
        let name = match attr.kind(self.context()) {
            AttrKind::String { value, .. } => value,
            AttrKind::SymbolRef { root, nested } => nested.last().copied().unwrap_or(root),
            _ => return Err(self.wrong_attr("a string or a symbol", attr)),
        };
        Ok(name.as_hook_text(self.context()))
    }

    /// The type that a type attribute holds.
    #[inline]
    pub fn as_type(&self, attr: Attr) -> Result<Type> {
        attr.as_type(self.context()).ok_or_else(|| self.wrong_attr("a type", attr))
    }

    /// The map that an affine map attribute holds.
    pub fn as_map(&self, attr: Attr) -> Result<AffineMap> {
        attr.as_map(self.context()).ok_or_else(|| self.wrong_attr("an affine map", attr))
    }

    /// The values of a dense array or of dense data, of integers.
    pub fn as_ints(&self, attr: Attr) -> Result<&[i64]> {
        match attr.kind(self.context()) {
            AttrKind::DenseArray(array) if let Some(ints) = array.ints() => Ok(ints),
            AttrKind::Dense(dense) if let Some(ints) = dense.ints() => self.collect(ints),
            _ => Err(self.wrong_attr("dense integers of up to 64 bits", attr)),
        }
    }

    /// The values of a dense array or of dense data, of floats.
    pub fn as_floats(&self, attr: Attr) -> Result<&[f64]> {
        match attr.kind(self.context()) {
            AttrKind::DenseArray(array) if let Some(floats) = array.floats() => {
                self.collect(floats)
            }
            AttrKind::Dense(dense) if let Some(floats) = dense.floats() => self.collect(floats),
            _ => Err(self.wrong_attr("dense floats", attr)),
        }
    }

    /// The items of an array.
    pub fn as_list(&self, attr: Attr) -> Result<&'a [Attr]> {
        attr.as_array(self.context()).ok_or_else(|| self.wrong_attr("an array", attr))
    }

    /// The entries of a dictionary, ordered by name.
    pub fn entries(&self, attr: Attr) -> Result<&[(&'a str, Attr)]> {
        let entries = attr
            .as_dictionary(self.context())
            .ok_or_else(|| self.wrong_attr("a dictionary", attr))?;
        self.collect(
            entries.iter().map(|entry| (entry.name.as_hook_text(self.context()), entry.value)),
        )
    }

    /// The zero-extended value of an integer, or of a registered attribute around one.
    pub fn as_case(&self, attr: Attr) -> Result<i64> {
        let integer = match attr.kind(self.context()) {
            AttrKind::Dialect(wrapper) => wrapper.slot_or_default(self.context(), 0),
            _ => Some(attr),
        };
        let bits = integer.and_then(|integer| integer.as_bits(self.context()));
        bits.map(u64::cast_signed).ok_or_else(|| self.wrong_attr("the value of an enum", attr))
    }

    /// `unit` for true.
    #[inline]
    pub fn unit_attr(&self, is_present: bool) -> Option<Attr> {
        is_present.then_some(Attr::UNIT)
    }

    /// `true` or `false`
    #[inline]
    pub fn bool_attr(&self, value: bool) -> Attr {
        Attr::bool(value)
    }

    /// An integer, which must fit `ty` as a signed or an unsigned number.
    #[inline]
    pub fn int_attr(&self, value: i64, ty: Type) -> Result<Attr> {
        self.check_ints(&[value], ty)?;
        Ok(Attr::int(self.context(), ty, value))
    }

    /// The float of type `ty` that is nearest to `value`.
    pub fn float_attr(&self, value: f64, ty: Type) -> Result<Attr> {
        if ty.is_float() {
            Ok(Attr::float(self.context(), ty, value))
        } else {
            Err(self.wrong_type("a float type", ty))
        }
    }

    /// `"text"`
    pub fn str_attr(&self, text: &str) -> Attr {
        Attr::from_name(Name::from_hook_text(self.context(), text))
    }

    /// `@name`
    pub fn symbol_attr(&self, name: &str) -> Attr {
        Attr::symbol(Name::from_hook_text(self.context(), name))
    }

    /// A type as an attribute.
    pub fn type_attr(&self, ty: Type) -> Attr {
        Attr::from_type(self.context(), ty)
    }

    /// An affine map as an attribute.
    pub fn map_attr(&self, map: AffineMap) -> Attr {
        map.to_attr()
    }

    /// `[items]`
    pub fn list_attr(&self, items: &[Attr]) -> Result<Attr> {
        self.afford_attr(Attr::array(self.context(), items))
    }

    /// A dictionary, whose names must differ.
    pub fn dictionary_attr(&self, entries: &[(&str, Attr)]) -> Result<Attr> {
        let named =
            |&(name, value)| NamedAttr { name: Name::from_hook_text(self.context(), name), value };
        let entries: SmallVec<[_; 8]> = entries.iter().map(named).collect();
        self.afford_attr(Attr::dictionary(self.context(), &entries)?)
    }

    /// `array<element: values>`, where each value must fit.
    pub fn int_array_attr(&self, values: &[i64], element: Type) -> Result<Attr> {
        DenseArray::check_element(self.context(), element)?;
        self.check_ints(values, element)?;
        if element.width() > Some(64) {
            return Err(self.wrong_type("an integer type of up to 64 bits", element));
        }
        Ok(Attr::int_array(self.context(), element, values))
    }

    /// `array<element: values>`, of floats.
    pub fn float_array_attr(&self, values: &[f64], element: Type) -> Result<Attr> {
        Attr::float_array(self.context(), element, values)
    }

    /// `dense<values> : ty`, with all its values or one for all. Each must fit.
    pub fn dense_attr(&self, values: &[i64], ty: Type) -> Result<Attr> {
        let element = self.element(ty);
        self.check_ints(values, element)?;
        self.spend(values.len().saturating_mul(DenseArray::words_per_element(element)))?;
        Attr::dense_ints(self.context(), ty, values)
    }

    /// `strided<[strides], offset: offset>`
    pub fn strided_attr(&self, strides: &[i64], offset: i64) -> Result<Attr> {
        self.spend(strides.len())?;
        Ok(Attr::strided(self.context(), strides, offset))
    }

    /// The attribute that MLIR text spells.
    pub fn parse_attr(&self, text: &str) -> Result<Attr> {
        self.context()
            .parse_attr(text)
            .map_err(|error| self.error(&format!("cannot read `{text}` as an attribute: {error}")))
    }

    /// The registered attribute with this full name. Absent parameters take their defaults.
    pub fn defined_attr(&self, name: &str, params: &[Option<Attr>]) -> Result<Attr> {
        let ctx = self.context();
        self.afford_attr(Params::for_attr(ctx, name)?.filled(params)?.into_attr(ctx)?)
    }

    /// Whether it is the registered attribute with this full name.
    #[inline]
    pub fn attr_is(&self, attr: Attr, name: &str) -> bool {
        attr.as_parametric(self.context()).is_some_and(|attr| attr.name(self.context()) == name)
    }

    /// Whether it is a registered attribute with this trait.
    pub fn attr_has_trait(&self, attr: Attr, name: &str) -> bool {
        attr.as_parametric(self.context())
            .is_some_and(|attr| attr.def(self.context()).traits.contains(&name))
    }

    /// A parameter of a registered attribute, or its default.
    pub fn attr_param(&self, attr: Attr, slot: i64) -> Option<Attr> {
        attr.as_parametric(self.context())?.slot_or_default(self.context(), slot.try_into().ok()?)
    }

    #[inline]
    fn check_ints(&self, values: &[i64], ty: Type) -> Result<()> {
        let format = IntFormat::of(ty).ok_or_else(|| self.wrong_type("an integer type", ty))?;
        match values.iter().find(|&&value| !format.has_room_for(value)) {
            Some(value) => bail!(
                "{}",
                self.format(&[
                    &"has the value ",
                    value,
                    &", which is out of range for '",
                    &ty,
                    &"'"
                ])
            ),
            None => Ok(()),
        }
    }

    #[cold]
    fn wrong_attr(&self, wanted: &str, attr: Attr) -> Diagnostic {
        self.error(self.format(&[&"needs ", &wanted, &", not ", &attr]))
    }
}
