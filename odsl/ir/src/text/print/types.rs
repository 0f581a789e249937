//! Builtin types.

use super::Printer;
use super::alias::Aliased;
use super::attrs::{print_attr, print_attr_without_default_type};
use super::dialect::print_parametric;
use super::memo::memoized;
use super::opaque::print_opaque;
use crate::context::dialect::parametric::Sort;
use crate::{Attr, DYNAMIC, Signedness, Type, TypeKind};

/// Writes a type, or its alias.
#[inline]
pub(crate) fn print_type(printer: &mut Printer<'_>, ty: Type) {
    match ty {
        Type::F32 => printer.write("f32"),
        Type::I32 => printer.write("i32"),
        Type::INDEX => printer.write("index"),
        _ if ty.interned_index().is_none() => print_type_in_full(printer, ty),
        _ => memoized(printer, Aliased::Type(ty), |printer| print_type_in_full(printer, ty)),
    }
}

/// Writes `a, b`.
pub(crate) fn print_types(printer: &mut Printer<'_>, types: impl IntoIterator<Item = Type>) {
    printer.comma_separated(types, print_type);
}

/// Writes `(inputs) -> results`.
pub(crate) fn print_function_type(
    printer: &mut Printer<'_>,
    inputs: impl IntoIterator<Item = Type>,
    results: impl IntoIterator<Item = Type>,
) {
    printer.write("(");
    print_types(printer, inputs);
    printer.write(") -> ");
    print_result_types(printer, results);
}

/// Writes what follows `->`: one type alone if that is unambiguous, else `(types)`.
pub(crate) fn print_result_types(printer: &mut Printer<'_>, types: impl IntoIterator<Item = Type>) {
    let mut rest = types.into_iter().fuse();
    match (rest.next(), rest.next()) {
        (Some(only), None) if !matches!(only.kind(printer.ctx), TypeKind::Function { .. }) => {
            print_type(printer, only)
        }
        (first, second) => {
            printer.write("(");
            print_types(printer, first.into_iter().chain(second).chain(rest));
            printer.write(")");
        }
    }
}

/// Writes a number, or `?` for [`DYNAMIC`].
pub(crate) fn print_dimension(printer: &mut Printer<'_>, size: i64) {
    if size == DYNAMIC { printer.write("?") } else { printer.int(size) }
}

/// Writes `2x?x3`.
pub(crate) fn print_dimensions(printer: &mut Printer<'_>, shape: &[i64]) {
    print_dimensions_with_x(printer, shape);
    if !shape.is_empty() {
        printer.out.pop();
    }
}

/// Writes `2x?x3x`.
pub(crate) fn print_dimensions_with_x(printer: &mut Printer<'_>, shape: &[i64]) {
    for &size in shape {
        print_dimension(printer, size);
        printer.write("x");
    }
}

pub(super) fn print_type_in_full(printer: &mut Printer<'_>, ty: Type) {
    match ty.kind(printer.ctx) {
        TypeKind::Int { width, signedness } => {
            printer.write(match signedness {
                Signedness::Signless => "i",
                Signedness::Signed => "si",
                Signedness::Unsigned => "ui",
            });
            printer.decimal(width);
        }
        TypeKind::Float(kind) => printer.write(kind.keyword()),
        TypeKind::Index => printer.write("index"),
        TypeKind::None => printer.write("none"),
        TypeKind::Complex(element) => {
            print_container(printer, "complex<", &[], element, None, None)
        }
        TypeKind::Tuple(types) => {
            printer.write("tuple<");
            print_types(printer, types.iter().copied());
            printer.write(">");
        }
        TypeKind::Function { inputs, results } => {
            print_function_type(printer, inputs.iter().copied(), results.iter().copied())
        }
        TypeKind::Vector { shape, scalable, element } => {
            printer.write("vector<");
            for (&size, &is_scalable) in shape.iter().zip(scalable) {
                printer.write(if is_scalable { "[" } else { "" });
                printer.int(size);
                printer.write(if is_scalable { "]x" } else { "x" });
            }
            print_type(printer, element);
            printer.write(">");
        }
        TypeKind::Tensor { shape, element, encoding } => {
            print_container(printer, "tensor<", shape, element, encoding, None)
        }
        TypeKind::UnrankedTensor { element } => {
            print_container(printer, "tensor<*x", &[], element, None, None)
        }
        TypeKind::MemRef { shape, element, layout, space } => {
            print_container(printer, "memref<", shape, element, layout, space)
        }
        TypeKind::UnrankedMemRef { element, space } => {
            print_container(printer, "memref<*x", &[], element, None, space)
        }
        TypeKind::Dialect(parametric) => print_parametric(printer, Aliased::Type(ty), parametric),
        TypeKind::Opaque(opaque) => print_opaque(printer, Sort::Type, opaque),
    }
}

fn print_container(
    printer: &mut Printer<'_>,
    opening: &str,
    shape: &[i64],
    element: Type,
    layout: Option<Attr>,
    space: Option<Attr>,
) {
    printer.write(opening);
    print_dimensions_with_x(printer, shape);
    print_type(printer, element);
    if let Some(layout) = layout {
        printer.write(", ");
        print_attr(printer, layout);
    }
    if let Some(space) = space {
        printer.write(", ");
        print_attr_without_default_type(printer, space);
    }
    printer.write(">");
}
