//! The compact forms of builtin types.

use super::tables::Encoder;
use crate::bytecode::format::{FLOATS, SIGNEDNESS, TypeCode};
use crate::{AffineMap, Attr, Type, TypeKind};

/// Says whether the type has a compact form. If not, nothing is recorded.
pub(super) fn record_builtin_type(encoder: &mut Encoder<'_, '_>, kind: TypeKind<'_>) -> bool {
    use TypeCode as Code;
    let mut start = |code: Code| encoder.out.varint(code as u64);
    match kind {
        TypeKind::Int { width, signedness } => {
            start(Code::Int);
            let low = SIGNEDNESS.iter().take_while(|&&it| it != signedness).count();
            encoder.out.varint(u64::from(width) << 2 | low as u64);
        }
        TypeKind::Float(kind) if let Some(&(code, _)) = FLOATS.iter().find(|it| it.1 == kind) => {
            start(code)
        }
        TypeKind::Index => start(Code::Index),
        TypeKind::None => start(Code::None),
        TypeKind::Complex(element) => {
            start(Code::Complex);
            encoder.ty(element);
        }
        TypeKind::Tuple(types) => {
            start(Code::Tuple);
            encoder.list(types, Encoder::ty);
        }
        TypeKind::Function { inputs, results } => {
            start(Code::Function);
            encoder.list(inputs, Encoder::ty);
            encoder.list(results, Encoder::ty);
        }
        TypeKind::Vector { shape, scalable, element } => {
            if scalable.contains(&true) {
                start(Code::ScalableVector);
                encoder.list(scalable, |encoder, flag| encoder.out.bytes.push(flag.into()));
            } else {
                start(Code::Vector);
            }
            record_shape(encoder, shape, element);
        }
        TypeKind::Tensor { shape, element, encoding } => {
            start_with(encoder, encoding, [Code::Tensor, Code::EncodedTensor]);
            record_shape(encoder, shape, element);
        }
        TypeKind::UnrankedTensor { element } => {
            start(Code::UnrankedTensor);
            encoder.ty(element);
        }
        TypeKind::MemRef { shape, element, layout, space } => {
            start_with(encoder, space, [Code::MemRef, Code::MemRefInSpace]);
            record_shape(encoder, shape, element);
            let identity = || AffineMap::identity(encoder.tables.ctx, shape.len() as u32).to_attr();
            encoder.attr(layout.unwrap_or_else(identity));
        }
        TypeKind::UnrankedMemRef { element, space } => {
            start_with(encoder, space, [Code::UnrankedMemRef, Code::UnrankedMemRefInSpace]);
            encoder.ty(element);
        }
        TypeKind::Float(_) | TypeKind::Dialect(_) | TypeKind::Opaque(_) => return false,
    }
    true
}

/// Records the code for a type without `attr`, or that for one with it and then the attribute.
fn start_with(encoder: &mut Encoder<'_, '_>, attr: Option<Attr>, codes: [TypeCode; 2]) {
    encoder.out.varint(codes[usize::from(attr.is_some())] as u64);
    attr.inspect(|&attr| encoder.attr(attr));
}

fn record_shape(encoder: &mut Encoder<'_, '_>, shape: &[i64], element: Type) {
    encoder.list(shape, |encoder, size| encoder.out.signed(size));
    encoder.ty(element);
}
