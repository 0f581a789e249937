//! The compact forms of builtin types.

use super::cursor::Cursor;
use super::declared::unknown_encoding;
use super::entries::Entries;
use crate::base::bail;
use crate::bytecode::format::{BUILTIN, FLOATS, SIGNEDNESS, TypeCode};
use crate::context::dialect::parametric::Sort;
use crate::{Result, Type};

pub(super) fn read_builtin_type(
    entries: &mut Entries<'_>,
    cursor: &mut Cursor<'_>,
) -> Result<Type> {
    use TypeCode as Code;
    let (ctx, number) = (entries.ctx, cursor.varint()?);
    let unknown = || unknown_encoding(BUILTIN, Sort::Type, number);
    let code = Code::of(number).ok_or_else(unknown)?;
    // A memory space or an encoding comes before all else.
    let has_attr =
        matches!(code, Code::MemRefInSpace | Code::EncodedTensor | Code::UnrankedMemRefInSpace);
    let attr = has_attr.then(|| entries.attr(cursor)).transpose()?;
    let mut types = |cursor: &mut Cursor<'_>| cursor.list(|cursor| entries.ty(cursor));
    let shape = |cursor: &mut Cursor<'_>| cursor.list(Cursor::signed);
    match code {
        Code::Int => read_integer(cursor),
        Code::Index => Ok(Type::INDEX),
        Code::None => Ok(Type::NONE),
        Code::Function => Ok(Type::function(ctx, &types(cursor)?, &types(cursor)?)),
        Code::Tuple => Ok(Type::tuple(ctx, &types(cursor)?)),
        Code::Complex => Type::complex(ctx, entries.ty(cursor)?),
        Code::MemRef | Code::MemRefInSpace => Type::memref(
            ctx,
            &shape(cursor)?,
            entries.ty(cursor)?,
            Some(entries.attr(cursor)?),
            attr,
        ),
        Code::UnrankedMemRef | Code::UnrankedMemRefInSpace => {
            Type::unranked_memref(ctx, entries.ty(cursor)?, attr)
        }
        Code::Tensor | Code::EncodedTensor => {
            Type::tensor(ctx, &shape(cursor)?, entries.ty(cursor)?, attr)
        }
        Code::UnrankedTensor => Type::unranked_tensor(ctx, entries.ty(cursor)?),
        Code::Vector => Type::vector(ctx, &shape(cursor)?, entries.ty(cursor)?),
        Code::ScalableVector => {
            let scalable = cursor.list(Cursor::bool)?;
            Type::scalable_vector(ctx, &shape(cursor)?, &scalable, entries.ty(cursor)?)
        }
        _ => FLOATS.iter().find(|it| it.0 == code).map(|it| Type::float(it.1)).ok_or_else(unknown),
    }
}

fn read_integer(cursor: &mut Cursor<'_>) -> Result<Type> {
    let bits = cursor.varint()?;
    let width = u32::try_from(bits >> 2).ok().filter(|&width| width <= Type::MAX_INT_WIDTH);
    match (width, SIGNEDNESS.get(bits as usize & 3)) {
        (Some(width), Some(&signedness)) => Ok(Type::integer(width, signedness)),
        _ => bail!("{bits} stands for no integer type"),
    }
}
