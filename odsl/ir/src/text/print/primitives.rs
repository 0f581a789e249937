//! The steps that the printers of declared formats are made of. Each mirrors a `read_` method of
//! the parser.

use super::Printer;
use super::affine::print_affine_map;
use super::attrs::{print_attr, print_attr_without_type, print_boolean};
use super::dense::print_dense_array_elements;
use super::dialect::{print_stripped_attr, print_stripped_type, print_type_in};
use super::types::{
    print_dimensions, print_dimensions_with_x, print_function_type, print_type, print_types,
};
use crate::base::byte_text;
use crate::context::dialect::field::{EnumDef, Storage};
use crate::context::number::BigInt;
use crate::{AffineMap, Attr, AttrKind, FloatKind, Type};

impl Printer<'_> {
    /// Writes an integer.
    #[inline]
    pub fn write_int(&mut self, value: i64) {
        self.int(value);
    }

    /// Writes an integer of any size.
    pub fn write_bigint(&mut self, value: BigInt<'_>) {
        self.write(&value.value().to_string());
    }

    /// Writes a float so that it reads back exactly.
    pub fn write_float(&mut self, value: f64) {
        FloatKind::F64.write(value.to_bits().into(), &mut self.out);
    }

    /// Writes the value of the float type `ty` that is nearest to `value`.
    pub fn write_rounded(&mut self, value: f64, ty: Type) {
        let kind = ty.float_kind().unwrap_or(FloatKind::F64);
        kind.write(kind.from_f64(value), &mut self.out);
    }

    /// Writes `true` or `false`.
    pub fn write_bool(&mut self, value: bool) {
        print_boolean(self, value);
    }

    /// Writes a string.
    pub fn write_string(&mut self, text: &str) {
        self.string(&byte_text::decode(text));
    }

    /// Writes a word, or a string if `text` is none.
    pub fn write_keyword(&mut self, text: &str) {
        self.keyword_or_string(&byte_text::decode(text));
    }

    /// Writes `@name`.
    pub fn write_symbol(&mut self, name: &str) {
        self.write("@");
        self.write_keyword(name);
    }

    /// Writes a case of an enum or, for flags, several with separators.
    pub fn write_case(&mut self, def: &EnumDef, value: i64) {
        let Some(keywords) = def.keywords(value) else { return self.int(value) };
        if keywords.is_empty() {
            self.write_string("");
        }
        for (index, keyword) in keywords.into_iter().enumerate() {
            self.write(def.separator.filter(|_| index > 0).unwrap_or_default());
            self.write_keyword(keyword);
        }
    }

    /// Writes a type.
    #[inline]
    pub fn write_type(&mut self, ty: Type) {
        print_type(self, ty);
    }

    /// Writes types with commas.
    pub fn write_types(&mut self, types: &[Type]) {
        print_types(self, types.iter().copied());
    }

    /// Writes a registered type without its `!dialect.mnemonic`.
    pub fn write_short_type(&mut self, ty: Type) {
        print_stripped_type(self, ty);
    }

    /// Writes a type, without its `!dialect.` if it is of `dialect`.
    pub fn write_type_in(&mut self, dialect: &str, is_first: bool, ty: Type) {
        print_type_in(self, dialect, is_first, ty);
    }

    /// Writes `(inputs) -> results`.
    pub fn write_function_type(&mut self, inputs: &[Type], results: &[Type]) {
        print_function_type(self, inputs.iter().copied(), results.iter().copied());
    }

    /// Writes an attribute.
    pub fn write_attr(&mut self, attr: Attr) {
        print_attr(self, attr);
    }

    /// Writes an attribute without whatever `storage` makes redundant.
    pub fn write_stored(&mut self, attr: Attr, storage: Storage) {
        match storage {
            Storage::Int(_) | Storage::Float(_) | Storage::String => {
                print_attr_without_type(self, attr)
            }
            Storage::DenseArray(_) if let AttrKind::DenseArray(array) = attr.kind(self.ctx) => {
                print_dense_array_elements(self, array)
            }
            // Several flags go in one string, so that they are a single token of the format.
            Storage::Enum(def)
                if let Some(keywords) =
                    attr.as_bits(self.ctx).and_then(|bits| def.keywords(bits.cast_signed())) =>
            {
                match keywords[..] {
                    [keyword] => self.write_keyword(keyword),
                    _ => self.write_string(&keywords.join(def.separator.unwrap_or_default())),
                }
            }
            Storage::Dialect(_) | Storage::DialectEnum(..) => print_stripped_attr(self, attr),
            _ => print_attr(self, attr),
        }
    }

    /// Like [`Self::write_stored`], without a space that the attribute's own syntax starts with.
    pub fn write_bare(&mut self, attr: Attr, storage: Storage) {
        let start = self.hold();
        self.write_stored(attr, storage);
        if self.out.get(start) == Some(&b' ') {
            self.out.remove(start);
        }
        self.release();
    }

    /// Writes the attributes of a region's argument. As in MLIR, they bring no alias about.
    pub fn write_argument_attrs(&mut self, dictionary: Attr) {
        if !self.is_collecting() {
            print_attr(self, dictionary);
        }
    }

    /// Writes an attribute without its `: type`.
    pub fn write_untyped(&mut self, attr: Attr) {
        print_attr_without_type(self, attr);
    }

    /// Writes `(d0) -> (d0)`.
    pub fn write_map(&mut self, map: AffineMap) {
        print_affine_map(self, map.view(self.ctx));
    }

    /// Writes `4x?x8`.
    pub fn write_dimensions(&mut self, sizes: &[i64]) {
        print_dimensions(self, sizes);
    }

    /// Writes what stands before an element type: `4x?x`, nothing, or `*x` for no shape.
    pub fn write_shape(&mut self, shape: Option<&[i64]>) {
        match shape {
            Some(shape) => print_dimensions_with_x(self, shape),
            None => self.write("*x"),
        }
    }
}
