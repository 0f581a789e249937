//! Builtin attributes, apart from dense data, affine maps and locations.

use num_bigint::BigInt;

use super::Printer;
use super::alias::Aliased;
use crate::dialect::parametric::Sort;
use crate::{Attr, AttrKind, NamedAttr, Type};

/// When an attribute is followed by `: type`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TypeSuffix {
    Always,
    /// Not when the literal would get that type anyway.
    UnlessDefault,
    Never,
}

impl Printer<'_> {
    /// Writes an attribute, or its alias.
    pub(crate) fn attr(&mut self, attr: Attr) {
        self.attr_with(attr, TypeSuffix::Always);
    }

    /// Writes an attribute without `: i64` or `: f64`, as in an array.
    pub(crate) fn attr_without_default_type(&mut self, attr: Attr) {
        self.attr_with(attr, TypeSuffix::UnlessDefault);
    }

    /// Writes an attribute without `: type`, for a reader that knows the type.
    pub(crate) fn attr_without_type(&mut self, attr: Attr) {
        self.attr_with(attr, TypeSuffix::Never);
    }

    /// Writes `key = value`, or only the key if the value is `unit`.
    pub(crate) fn entry(&mut self, entry: NamedAttr) {
        self.keyword_or_string(entry.name.as_bytes(self.ctx));
        if entry.value != Attr::UNIT {
            self.write(" = ");
            self.attr(entry.value);
        }
    }

    /// Writes `{key = value, key}`.
    pub(crate) fn dictionary(&mut self, entries: impl IntoIterator<Item = NamedAttr>) {
        self.write("{");
        self.comma_separated(entries, Self::entry);
        self.write("}");
    }

    fn attr_with(&mut self, attr: Attr, suffix: TypeSuffix) {
        let in_full = |printer: &mut Self| printer.attr_in_full(attr, suffix);
        if !attr.is_interned() && attr != Attr::UNKNOWN_LOCATION {
            in_full(self);
        } else if suffix == TypeSuffix::Always {
            self.memoized(Aliased::Attr(attr), in_full);
        } else {
            self.alias_or(Aliased::Attr(attr), in_full);
        }
    }

    pub(super) fn attr_in_full(&mut self, attr: Attr, suffix: TypeSuffix) {
        let kind = attr.kind(self.ctx);
        let implied = self.attr_body(attr, kind);
        let Some(ty) =
            attr.ty(self.ctx).filter(|&ty| ty != Type::NONE && !matches!(kind, AttrKind::Bool(_)))
        else {
            return;
        };
        if suffix == TypeSuffix::Always
            || suffix == TypeSuffix::UnlessDefault && implied != Some(ty)
        {
            self.write(" : ");
            self.ty(ty);
        }
    }

    /// Writes all but the `: type`. For a number, returns the type that it would be read as.
    fn attr_body(&mut self, attr: Attr, kind: AttrKind<'_>) -> Option<Type> {
        match kind {
            AttrKind::Int { value, .. } => {
                self.int(value);
                return Some(Type::I64);
            }
            AttrKind::Float { kind, bits } => {
                let is_hex = kind.write(bits, &mut self.out);
                return Some(if is_hex { Type::I64 } else { Type::F64 });
            }
            AttrKind::WideInt { bytes, .. } => {
                self.write(&BigInt::from_signed_bytes_le(bytes).to_string())
            }
            AttrKind::Unit => self.write("unit"),
            AttrKind::Bool(value) => self.boolean(value),
            AttrKind::String { value, .. } => self.string(value.as_bytes(self.ctx)),
            AttrKind::SymbolRef { root, nested } => {
                self.symbol_name(root);
                for &name in nested {
                    self.write("::");
                    self.symbol_name(name);
                }
            }
            AttrKind::Type(ty) => self.ty(ty),
            AttrKind::Array(elements) => {
                self.write("[");
                self.comma_separated(elements.iter().copied(), Self::attr_without_default_type);
                self.write("]");
            }
            AttrKind::Dictionary(entries) => self.dictionary(entries.iter().copied()),
            AttrKind::DenseArray(array) => {
                self.angled("array", |printer| printer.dense_array(array))
            }
            AttrKind::Dense(_) | AttrKind::DenseStrings { .. } => {
                self.angled("dense", |printer| printer.elements(kind))
            }
            AttrKind::DenseResource { resource, .. } => {
                self.angled("dense_resource", |printer| printer.resource_key(resource))
            }
            AttrKind::Sparse { indices, values, .. } => {
                self.angled("sparse", |printer| printer.sparse(indices, values))
            }
            AttrKind::Strided { strides, offset } => {
                self.angled("strided", |printer| printer.strided(strides, offset))
            }
            AttrKind::AffineMap(map) => {
                self.angled("affine_map", |printer| printer.affine_map(map))
            }
            AttrKind::AffineSet(set) => {
                self.angled("affine_set", |printer| printer.affine_set(set))
            }
            AttrKind::Location(location) => self.location_in_full(location),
            AttrKind::Distinct { id, referenced } => self.distinct(id, referenced),
            AttrKind::Dialect(parametric) => self.parametric(Aliased::Attr(attr), parametric),
            AttrKind::Opaque { opaque, .. } => self.opaque(Sort::Attr, opaque),
        }
        None
    }

    pub(super) fn boolean(&mut self, value: bool) {
        self.write(if value { "true" } else { "false" });
    }

    fn angled(&mut self, keyword: &str, inner: impl FnOnce(&mut Self)) {
        self.write(keyword);
        self.write("<");
        inner(self);
        self.write(">");
    }

    fn strided(&mut self, strides: &[i64], offset: i64) {
        self.write("[");
        self.comma_separated(strides.iter().copied(), Self::dimension);
        self.write("]");
        if offset != 0 {
            self.write(", offset: ");
            self.dimension(offset);
        }
    }

    pub(super) fn distinct_number(&mut self, id: u32) {
        if !self.is_collecting() && !self.give_up_if_aside() {
            let next = self.distinct.len();
            let number = *self.distinct.entry(id).or_insert(next);
            self.decimal(number);
        }
    }

    fn distinct(&mut self, id: u32, referenced: Attr) {
        self.write("distinct[");
        self.distinct_number(id);
        self.write("]<");
        if referenced != Attr::UNIT {
            self.attr(referenced);
        }
        self.write(">");
    }
}
