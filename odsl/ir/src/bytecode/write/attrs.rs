//! The compact forms of builtin attributes and of locations.

use num_bigint::{BigInt, BigUint};

use super::tables::Encoder;
use crate::bytecode::format::{AttrCode, BUILTIN};
use crate::context::number::IntFormat;
use crate::text::print::EmbeddedPrinter;
use crate::{Attr, AttrKind, Location, LocationKind, Type};

/// Says whether the attribute has a compact form. If not, nothing is recorded.
pub(super) fn record_builtin_attr<'a>(
    encoder: &mut Encoder<'_, 'a>,
    text: &mut EmbeddedPrinter<'a>,
    kind: AttrKind<'a>,
) -> bool {
    use AttrCode as Code;
    let mut start = |code: Code| encoder.out.varint(code as u64);
    match kind {
        AttrKind::Unit => start(Code::Unit),
        AttrKind::Bool(value) => record_int(encoder, Type::I1, value.into()),
        AttrKind::Int { ty, value } => record_int(encoder, ty, value.into()),
        AttrKind::WideInt { ty, bytes } => {
            record_int(encoder, ty, BigInt::from_signed_bytes_le(bytes))
        }
        AttrKind::Float { kind, bits } => {
            start(Code::Float);
            encoder.ty(Type::float(kind));
            record_bits(encoder, kind.width(), &bits.into());
        }
        AttrKind::String { value, ty: Type::NONE } => {
            start(Code::String);
            encoder.string(value);
        }
        AttrKind::String { value, ty } => {
            start(Code::TypedString);
            encoder.string(value);
            encoder.ty(ty);
        }
        AttrKind::SymbolRef { root, nested: [] } => {
            start(Code::FlatSymbol);
            encoder.name(root);
        }
        AttrKind::SymbolRef { root, nested } => {
            start(Code::Symbol);
            encoder.name(root);
            encoder.list(nested, |encoder, name| encoder.attr(Attr::symbol(name)));
        }
        AttrKind::Type(ty) => {
            start(Code::Type);
            encoder.ty(ty);
        }
        AttrKind::Array(elements) => {
            start(Code::Array);
            encoder.list(elements, Encoder::attr);
        }
        AttrKind::Dictionary(entries) => {
            start(Code::Dictionary);
            encoder.list(entries, |encoder, entry| {
                encoder.name(entry.name);
                encoder.attr(entry.value);
            });
        }
        AttrKind::DenseArray(array) => {
            start(Code::DenseArray);
            encoder.ty(array.element());
            encoder.out.count(array.len());
            encoder.out.blob(array.raw().into());
        }
        AttrKind::Dense(dense) => {
            start(Code::Dense);
            encoder.ty(dense.ty());
            encoder.out.blob(dense.raw());
        }
        AttrKind::DenseStrings { ty, values } => {
            start(Code::DenseStrings);
            encoder.ty(ty);
            encoder.out.varint((values.len() == 1).into());
            values.iter().for_each(|&value| encoder.string(value));
        }
        AttrKind::DenseResource { ty, resource } => {
            start(Code::DenseResource);
            encoder.ty(ty);
            encoder.out.count(text.mention(BUILTIN, resource));
        }
        AttrKind::Sparse { ty, indices, values } => {
            start(Code::Sparse);
            encoder.ty(ty);
            encoder.attr(indices);
            encoder.attr(values);
        }
        // The compact form of a distinct attribute could not say that it is the one in some text.
        _ => return false,
    }
    true
}

fn record_int(encoder: &mut Encoder<'_, '_>, ty: Type, value: BigInt) {
    let width = IntFormat::of(ty).expect("an integer has an integer type").width;
    encoder.out.varint(AttrCode::Int as u64);
    encoder.ty(ty);
    let bits =
        value.to_biguint().unwrap_or_else(|| (BigUint::from(1_u8) << width) - value.magnitude());
    record_bits(encoder, width, &bits);
}

fn record_bits(encoder: &mut Encoder<'_, '_>, width: u32, bits: &BigUint) {
    let mut words = bits.to_u64_digits();
    words.resize(words.len().max(1), 0);
    match width {
        ..=8 => encoder.out.bytes.push(words[0] as u8),
        9..=64 => encoder.out.signed(words[0].cast_signed()),
        _ => encoder.list(&words, |encoder, word| encoder.out.signed(word.cast_signed())),
    }
}

pub(super) fn record_location(encoder: &mut Encoder<'_, '_>, location: Location) {
    use AttrCode as Code;
    let refer = |encoder: &mut Encoder<'_, '_>, it| encoder.out.varint(encoder.tables.location(it));
    let mut start = |code: Code| encoder.out.varint(code as u64);
    match location.kind(encoder.tables.ctx) {
        LocationKind::Unknown => start(Code::UnknownLocation),
        LocationKind::File { start: at, end_line, end_column } => {
            let is_place = (at.line, at.column) == (end_line, end_column);
            start(if is_place { Code::Place } else { Code::Range });
            encoder.name(at.file);
            let number = |encoder: &mut Encoder<'_, '_>, it: u32| encoder.out.varint(it.into());
            match is_place {
                true => [at.line, at.column].into_iter().for_each(|it| number(encoder, it)),
                false => encoder.list(&[at.line, at.column, end_line, end_column], number),
            }
        }
        LocationKind::Name { name, child } => {
            start(Code::NamedLocation);
            encoder.name(name);
            refer(encoder, child);
        }
        LocationKind::CallSite { callee, caller } => {
            start(Code::CallSite);
            refer(encoder, callee);
            refer(encoder, caller);
        }
        LocationKind::Fused { metadata, locations } => {
            start(metadata.map_or(Code::Fused, |_| Code::FusedWithMetadata));
            encoder.list(locations, refer);
            metadata.inspect(|&metadata| encoder.attr(metadata));
        }
    }
}
