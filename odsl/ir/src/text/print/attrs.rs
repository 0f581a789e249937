//! Builtin attributes, apart from dense data, affine maps and locations.

use num_bigint::BigInt;

use super::Printer;
use super::affine::{print_affine_map, print_affine_set};
use super::alias::{Aliased, alias_or};
use super::dense::{is_elided, print_dense_array, print_elements, print_sparse};
use super::dialect::print_parametric;
use super::location::print_location_in_full;
use super::memo::memoized;
use super::opaque::print_opaque;
use super::resources::print_resource_key;
use super::types::{print_dimension, print_type};
use crate::context::dialect::parametric::Sort;
use crate::{Attr, AttrKind, NamedAttr, Type};

/// When an attribute is followed by `: type`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TypeSuffix {
    Always,
    /// Not when the literal would get that type anyway.
    UnlessDefault,
    Never,
}

/// Writes an attribute, or its alias.
pub(crate) fn print_attr(printer: &mut Printer<'_>, attr: Attr) {
    print_attr_with(printer, attr, TypeSuffix::Always);
}

/// Writes an attribute without `: i64` or `: f64`, as in an array.
pub(crate) fn print_attr_without_default_type(printer: &mut Printer<'_>, attr: Attr) {
    print_attr_with(printer, attr, TypeSuffix::UnlessDefault);
}

/// Writes an attribute without `: type`, for a reader that knows the type.
pub(crate) fn print_attr_without_type(printer: &mut Printer<'_>, attr: Attr) {
    print_attr_with(printer, attr, TypeSuffix::Never);
}

/// Writes `key = value`, or only the key if the value is `unit`.
pub(crate) fn print_entry(printer: &mut Printer<'_>, entry: NamedAttr) {
    printer.keyword_or_string(entry.name.as_bytes(printer.ctx));
    if entry.value != Attr::UNIT {
        printer.write(" = ");
        print_attr(printer, entry.value);
    }
}

/// Writes `{key = value, key}`.
pub(crate) fn print_dictionary(
    printer: &mut Printer<'_>,
    entries: impl IntoIterator<Item = NamedAttr>,
) {
    printer.write("{");
    printer.comma_separated(entries, print_entry);
    printer.write("}");
}

fn print_attr_with(printer: &mut Printer<'_>, attr: Attr, suffix: TypeSuffix) {
    let in_full = |printer: &mut Printer<'_>| print_attr_in_full(printer, attr, suffix);
    if !attr.is_interned() && attr != Attr::UNKNOWN_LOCATION {
        in_full(printer);
    } else if suffix == TypeSuffix::Always {
        memoized(printer, Aliased::Attr(attr), in_full);
    } else {
        alias_or(printer, Aliased::Attr(attr), in_full);
    }
}

pub(super) fn print_attr_in_full(printer: &mut Printer<'_>, attr: Attr, suffix: TypeSuffix) {
    let kind = attr.kind(printer.ctx);
    let implied = print_attr_body(printer, attr, kind);
    let Some(ty) =
        attr.ty(printer.ctx).filter(|&ty| ty != Type::NONE && !matches!(kind, AttrKind::Bool(_)))
    else {
        return;
    };
    if suffix == TypeSuffix::Always || suffix == TypeSuffix::UnlessDefault && implied != Some(ty) {
        printer.write(" : ");
        print_type(printer, ty);
    }
}

/// Writes all but the `: type`. For a number, returns the type that it would be read as.
fn print_attr_body(printer: &mut Printer<'_>, attr: Attr, kind: AttrKind<'_>) -> Option<Type> {
    match kind {
        AttrKind::Int { value, .. } => {
            printer.int(value);
            return Some(Type::I64);
        }
        AttrKind::Float { kind, bits } => {
            let is_hex = kind.write(bits, &mut printer.out);
            return Some(if is_hex { Type::I64 } else { Type::F64 });
        }
        AttrKind::WideInt { bytes, .. } => {
            printer.write(&BigInt::from_signed_bytes_le(bytes).to_string())
        }
        AttrKind::Unit => printer.write("unit"),
        AttrKind::Bool(value) => print_boolean(printer, value),
        AttrKind::String { value, .. } => printer.string(value.as_bytes(printer.ctx)),
        AttrKind::SymbolRef { root, nested } => {
            printer.symbol_name(root);
            for &name in nested {
                printer.write("::");
                printer.symbol_name(name);
            }
        }
        AttrKind::Type(ty) => print_type(printer, ty),
        AttrKind::Array(elements) => {
            printer.write("[");
            printer.comma_separated(elements.iter().copied(), print_attr_without_default_type);
            printer.write("]");
        }
        AttrKind::Dictionary(entries) => print_dictionary(printer, entries.iter().copied()),
        AttrKind::DenseArray(array) => {
            print_angled(printer, "array", |printer| print_dense_array(printer, array))
        }
        AttrKind::Dense(_) | AttrKind::DenseStrings { .. } | AttrKind::Sparse { .. }
            if is_elided(printer, kind) =>
        {
            printer.write("dense_resource<__elided__>")
        }
        AttrKind::Dense(_) | AttrKind::DenseStrings { .. } => {
            print_angled(printer, "dense", |printer| print_elements(printer, kind))
        }
        AttrKind::DenseResource { resource, .. } => {
            print_angled(printer, "dense_resource", |printer| {
                print_resource_key(printer, "builtin", resource)
            })
        }
        AttrKind::Sparse { indices, values, .. } => {
            print_angled(printer, "sparse", |printer| print_sparse(printer, indices, values))
        }
        AttrKind::Strided { strides, offset } => {
            print_angled(printer, "strided", |printer| print_strided(printer, strides, offset))
        }
        AttrKind::AffineMap(map) => {
            print_angled(printer, "affine_map", |printer| print_affine_map(printer, map))
        }
        AttrKind::AffineSet(set) => {
            print_angled(printer, "affine_set", |printer| print_affine_set(printer, set))
        }
        AttrKind::Location(location) => print_location_in_full(printer, location),
        AttrKind::Distinct { id, referenced } => print_distinct(printer, id, referenced),
        AttrKind::Dialect(parametric) => print_parametric(printer, Aliased::Attr(attr), parametric),
        AttrKind::Opaque { opaque, .. } => print_opaque(printer, Sort::Attr, opaque),
    }
    None
}

pub(super) fn print_boolean(printer: &mut Printer<'_>, value: bool) {
    printer.write(if value { "true" } else { "false" });
}

fn print_angled<'a>(
    printer: &mut Printer<'a>,
    keyword: &str,
    inner: impl FnOnce(&mut Printer<'a>),
) {
    printer.write(keyword);
    printer.write("<");
    inner(printer);
    printer.write(">");
}

fn print_strided(printer: &mut Printer<'_>, strides: &[i64], offset: i64) {
    printer.write("[");
    printer.comma_separated(strides.iter().copied(), print_dimension);
    printer.write("]");
    if offset != 0 {
        printer.write(", offset: ");
        print_dimension(printer, offset);
    }
}

pub(super) fn distinct_number(printer: &mut Printer<'_>, id: u32) {
    if !printer.is_collecting() && !printer.give_up_if_aside() {
        let next = printer.first_distinct + printer.distinct.len() as u64;
        let number = *printer.distinct.entry(id).or_insert(next);
        printer.decimal(number);
    }
}

fn print_distinct(printer: &mut Printer<'_>, id: u32, referenced: Attr) {
    printer.write("distinct[");
    distinct_number(printer, id);
    printer.write("]<");
    if referenced != Attr::UNIT {
        print_attr(printer, referenced);
    }
    printer.write(">");
}
