//! The contents of `array<...>`, `dense<...>` and `sparse<...>`.

use num_bigint::BigUint;

use super::Printer;
use super::attrs::print_boolean;
use super::types::print_type;
use crate::context::number::{IntFormat, read_u128};
use crate::{Attr, AttrKind, DenseArray, DenseElements, Type};

/// Numbers are written in hexadecimal when there are more than this many.
const MAX_DECIMAL_ELEMENTS: usize = 100;

/// Writes `[1, 2]`, the short form of a dense array whose element type is known.
pub(crate) fn print_dense_array_elements(printer: &mut Printer<'_>, array: DenseArray<'_>) {
    printer.write("[");
    print_array_elements(printer, array);
    printer.write("]");
}

pub(super) fn print_dense_array(printer: &mut Printer<'_>, array: DenseArray<'_>) {
    print_type(printer, array.element);
    if !array.is_empty() {
        printer.write(": ");
        print_array_elements(printer, array);
    }
}

fn print_array_elements(printer: &mut Printer<'_>, array: DenseArray<'_>) {
    let size = array.element.width().unwrap_or(0).div_ceil(8) as usize;
    printer.comma_separated(array.elements(), |printer, words| match words {
        [word] => print_scalar(printer, array.element, &word.to_le_bytes()[..size]),
        _ => {
            let bytes: Vec<u8> =
                words.iter().flat_map(|word| word.to_le_bytes()).take(size).collect();
            print_scalar(printer, array.element, &bytes);
        }
    });
}

pub(super) fn print_sparse(printer: &mut Printer<'_>, indices: Attr, values: Attr) {
    if let AttrKind::Dense(indices) = indices.kind(printer.ctx)
        && let Some(shape @ [1..=i64::MAX, ..]) = indices.ty().shape(printer.ctx)
    {
        // A lone index is read as one row, which cannot go with values that differ.
        let values = values.kind(printer.ctx);
        let has_one_value = match values {
            AttrKind::Dense(dense) => dense.is_splat(),
            other => matches!(other, AttrKind::DenseStrings { values: [_], .. }),
        };
        if has_one_value && indices.is_splat() {
            print_element(printer, indices, 0);
        } else {
            print_nested_lists(printer, shape, |printer, index| {
                print_element(printer, indices, index)
            });
        }
        printer.write(", ");
        print_elements(printer, values);
    }
}

/// Whether it lists more elements than the printer is to show. A splat never does.
pub(super) fn is_elided(printer: &Printer<'_>, kind: AttrKind<'_>) -> bool {
    printer.max_elements.is_some_and(|max| match kind {
        AttrKind::Dense(dense) => dense.len() > max && !dense.is_splat(),
        AttrKind::DenseStrings { values, .. } => values.len() > max.max(1),
        AttrKind::Sparse { indices, values, .. } => {
            [indices, values].iter().any(|part| is_elided(printer, part.kind(printer.ctx)))
        }
        _ => false,
    })
}

/// Writes what is inside `dense<...>`.
pub(super) fn print_elements(printer: &mut Printer<'_>, kind: AttrKind<'_>) {
    match kind {
        _ if printer.is_collecting() => {}
        AttrKind::Dense(dense) if dense.len() > MAX_DECIMAL_ELEMENTS && !dense.is_splat() => {
            print_hex_elements(printer, dense)
        }
        AttrKind::Dense(dense) => print_decimal_elements(printer, dense),
        AttrKind::DenseStrings { values: [], .. } => {}
        AttrKind::DenseStrings { values: [splat], .. } => {
            printer.string(splat.as_bytes(printer.ctx))
        }
        AttrKind::DenseStrings { ty, values } => {
            let shape = ty.shape(printer.ctx).unwrap_or_default();
            print_nested_lists(printer, shape, |printer, index| {
                printer.string(values[index].as_bytes(printer.ctx))
            });
        }
        _ => unreachable!("only dense attributes have elements"),
    }
}

fn print_hex_elements(printer: &mut Printer<'_>, dense: DenseElements<'_>) {
    printer.write("\"0x");
    printer.hex_digits(&dense.raw());
    printer.write("\"");
}

fn print_decimal_elements(printer: &mut Printer<'_>, dense: DenseElements<'_>) {
    if dense.is_splat() {
        print_element(printer, dense, 0);
    } else if !dense.is_empty() {
        let shape = dense.ty().shape(printer.ctx).unwrap_or_default();
        print_nested_lists(printer, shape, |printer, index| print_element(printer, dense, index));
    }
}

/// Writes lists of this shape, where `element` writes the one at a row-major index.
fn print_nested_lists<'a>(
    printer: &mut Printer<'a>,
    shape: &[i64],
    mut element: impl FnMut(&mut Printer<'a>, usize),
) {
    // A dimension of size zero is an empty list in the place of each element.
    let filled = shape.iter().position(|&size| size == 0).unwrap_or(shape.len());
    let (outer, is_empty) = (&shape[..filled], filled < shape.len());
    let mut position = vec![0; outer.len()];
    let mut closed = outer.len();
    for index in 0.. {
        printer.out.extend(std::iter::repeat_n(b'[', closed));
        if is_empty {
            printer.write("[]")
        } else {
            element(printer, index)
        }
        let advance = |(coordinate, size): (&mut i64, &i64)| {
            *coordinate = (*coordinate + 1) % size;
            *coordinate != 0
        };
        closed = position.iter_mut().zip(outer).rev().position(advance).unwrap_or(outer.len());
        printer.out.extend(std::iter::repeat_n(b']', closed));
        if closed == outer.len() {
            break;
        }
        printer.write(", ");
    }
}

fn print_element(printer: &mut Printer<'_>, dense: DenseElements<'_>, index: usize) {
    let (ty, bytes) = (dense.layout.scalar, dense.element(index));
    if !dense.layout.is_complex {
        return print_scalar(printer, ty, bytes);
    }
    let (real, imaginary) = bytes.split_at(bytes.len() / 2);
    printer.write("(");
    print_scalar(printer, ty, real);
    printer.write(",");
    print_scalar(printer, ty, imaginary);
    printer.write(")");
}

/// Writes little-endian `bytes` as a number of type `ty`.
fn print_scalar(printer: &mut Printer<'_>, ty: Type, bytes: &[u8]) {
    match (ty.float_kind(), IntFormat::of(ty)) {
        (Some(kind), _) => _ = kind.write(read_u128(bytes), &mut printer.out),
        (_, Some(format)) if format.width == 1 => print_boolean(printer, bytes[0] != 0),
        (_, Some(format)) if format.width > 64 => {
            printer.write(&format.read(BigUint::from_bytes_le(bytes)).to_string())
        }
        (_, Some(format)) if format.is_unsigned() => printer.decimal(read_u128(bytes) as u64),
        (_, Some(format)) => printer.int(format.wrap(read_u128(bytes) as i64)),
        _ => unreachable!("packed data holds only numbers"),
    }
}
