//! The contents of `array<...>`, `dense<...>` and `sparse<...>`.

use num_bigint::BigUint;

use super::Printer;
use crate::number::{IntFormat, read_u128};
use crate::{Attr, AttrKind, DenseArray, DenseElements, Type};

/// Numbers are written in hexadecimal when there are more than this many.
const MAX_DECIMAL_ELEMENTS: usize = 100;

impl Printer<'_> {
    /// Writes `[1, 2]`, the short form of a dense array whose element type is known.
    pub(crate) fn dense_array_elements(&mut self, array: DenseArray<'_>) {
        self.write("[");
        self.array_elements(array);
        self.write("]");
    }

    pub(super) fn dense_array(&mut self, array: DenseArray<'_>) {
        self.ty(array.element);
        if !array.is_empty() {
            self.write(": ");
            self.array_elements(array);
        }
    }

    fn array_elements(&mut self, array: DenseArray<'_>) {
        let size = array.element.width().unwrap_or(0).div_ceil(8) as usize;
        self.comma_separated(array.elements(), |printer, words| match words {
            [word] => printer.scalar(array.element, &word.to_le_bytes()[..size]),
            _ => {
                let bytes: Vec<u8> =
                    words.iter().flat_map(|word| word.to_le_bytes()).take(size).collect();
                printer.scalar(array.element, &bytes);
            }
        });
    }

    pub(super) fn sparse(&mut self, indices: Attr, values: Attr) {
        if let AttrKind::Dense(indices) = indices.kind(self.ctx)
            && let Some(shape @ [1..=i64::MAX, ..]) = indices.ty().shape(self.ctx)
        {
            // A lone index is read as one row, which cannot go with values that differ.
            let values = values.kind(self.ctx);
            let has_one_value = match values {
                AttrKind::Dense(dense) => dense.is_splat(),
                other => matches!(other, AttrKind::DenseStrings { values: [_], .. }),
            };
            if has_one_value && indices.is_splat() {
                self.element(indices, 0);
            } else {
                self.nested_lists(shape, |printer, index| printer.element(indices, index));
            }
            self.write(", ");
            self.elements(values);
        }
    }

    /// Writes what is inside `dense<...>`.
    pub(super) fn elements(&mut self, kind: AttrKind<'_>) {
        match kind {
            _ if self.is_collecting() => {}
            AttrKind::Dense(dense) if dense.len() > MAX_DECIMAL_ELEMENTS && !dense.is_splat() => {
                self.hex_elements(dense)
            }
            AttrKind::Dense(dense) => self.decimal_elements(dense),
            AttrKind::DenseStrings { values: [], .. } => {}
            AttrKind::DenseStrings { values: [splat], .. } => self.string(splat.as_bytes(self.ctx)),
            AttrKind::DenseStrings { ty, values } => {
                let shape = ty.shape(self.ctx).unwrap_or_default();
                self.nested_lists(shape, |printer, index| {
                    printer.string(values[index].as_bytes(printer.ctx))
                });
            }
            _ => unreachable!("only dense attributes have elements"),
        }
    }

    fn hex_elements(&mut self, dense: DenseElements<'_>) {
        self.write("\"0x");
        if dense.layout.is_packed_in_hex() {
            let pack = |bits: &[u8]| bits.iter().rev().fold(0, |byte, &bit| byte << 1 | bit);
            self.hex_digits(&dense.bytes().chunks(8).map(pack).collect::<Vec<u8>>());
        } else {
            self.hex_digits(dense.bytes());
        }
        self.write("\"");
    }

    fn decimal_elements(&mut self, dense: DenseElements<'_>) {
        if dense.is_splat() {
            self.element(dense, 0);
        } else if !dense.is_empty() {
            let shape = dense.ty().shape(self.ctx).unwrap_or_default();
            self.nested_lists(shape, |printer, index| printer.element(dense, index));
        }
    }

    /// Writes lists of this shape, where `element` writes the one at a row-major index.
    fn nested_lists(&mut self, shape: &[i64], mut element: impl FnMut(&mut Self, usize)) {
        // A dimension of size zero is an empty list in the place of each element.
        let filled = shape.iter().position(|&size| size == 0).unwrap_or(shape.len());
        let (outer, is_empty) = (&shape[..filled], filled < shape.len());
        let mut position = vec![0; outer.len()];
        let mut closed = outer.len();
        for index in 0.. {
            self.out.extend(std::iter::repeat_n(b'[', closed));
            if is_empty {
                self.write("[]")
            } else {
                element(self, index)
            }
            let advance = |(coordinate, size): (&mut i64, &i64)| {
                *coordinate = (*coordinate + 1) % size;
                *coordinate != 0
            };
            closed = position.iter_mut().zip(outer).rev().position(advance).unwrap_or(outer.len());
            self.out.extend(std::iter::repeat_n(b']', closed));
            if closed == outer.len() {
                break;
            }
            self.write(", ");
        }
    }

    fn element(&mut self, dense: DenseElements<'_>, index: usize) {
        let (ty, bytes) = (dense.layout.scalar, dense.element(index));
        if !dense.layout.is_complex {
            return self.scalar(ty, bytes);
        }
        let (real, imaginary) = bytes.split_at(bytes.len() / 2);
        self.write("(");
        self.scalar(ty, real);
        self.write(",");
        self.scalar(ty, imaginary);
        self.write(")");
    }

    /// Writes little-endian `bytes` as a number of type `ty`.
    fn scalar(&mut self, ty: Type, bytes: &[u8]) {
        match (ty.float_kind(), IntFormat::of(ty)) {
            (Some(kind), _) => _ = kind.write(read_u128(bytes), &mut self.out),
            (_, Some(format)) if format.width == 1 => self.boolean(bytes[0] != 0),
            (_, Some(format)) if format.width > 64 => {
                self.write(&format.read(BigUint::from_bytes_le(bytes)).to_string())
            }
            (_, Some(format)) if format.is_unsigned() => self.decimal(read_u128(bytes) as u64),
            (_, Some(format)) => self.int(format.wrap(read_u128(bytes) as i64)),
            _ => unreachable!("packed data holds only numbers"),
        }
    }
}
