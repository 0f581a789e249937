//! Shuffles and arithmetic on vectors of one dimension.

use odsl::prelude::*;
use odsl::{Attr, Builder, Op, Result, Type, Value};
use odsl_dialects::llvm;

/// In the mask of a shuffle, a lane whose value does not matter.
const ANY_LANE: i64 = -1;

/// An `i64`.
pub(super) fn constant(builder: &mut Builder, value: i64) -> Result<Value> {
    let value = Attr::int(builder.context(), Type::I64, value);
    Ok(llvm::MlirConstantOp::of(value).insert(builder)?.res(builder.ir()))
}

pub(super) fn add(builder: &mut Builder, lhs: Value, rhs: Value, is_float: bool) -> Result<Value> {
    Ok(if is_float {
        llvm::FaddOp::builder(lhs, rhs).insert(builder)?.res(builder.ir())
    } else {
        llvm::AddOp::builder(lhs, rhs).insert(builder)?.res(builder.ir())
    })
}

pub(super) fn multiply(
    builder: &mut Builder,
    lhs: Value,
    rhs: Value,
    is_float: bool,
) -> Result<Value> {
    Ok(if is_float {
        llvm::FmulOp::builder(lhs, rhs).insert(builder)?.res(builder.ir())
    } else {
        llvm::MulOp::builder(lhs, rhs).insert(builder)?.res(builder.ir())
    })
}

/// `length` copies of one lane of `vector`.
pub(super) fn splat(builder: &mut Builder, vector: Value, lane: i64, length: i64) -> Result<Value> {
    shuffle(builder, vector, vector, (0..length).map(|_| lane))
}

/// `vector` in pieces of `size` lanes.
pub(super) fn split(builder: &mut Builder, vector: Value, size: i64) -> Result<Vec<Value>> {
    match length(builder, vector) / size {
        1 => Ok(vec![vector]),
        count => {
            (0..count).map(|i| shuffle(builder, vector, vector, i * size..(i + 1) * size)).collect()
        }
    }
}

/// The pieces, of which there is at least one, end to end. The new ops are added to `created`.
pub(super) fn join(
    builder: &mut Builder,
    pieces: &[Value],
    created: &mut Vec<Op>,
) -> Result<Value> {
    if let &[only] = pieces {
        return Ok(only);
    }
    // A balanced tree keeps the masks short. Its first half is never the shorter.
    let (front, back) = pieces.split_at(pieces.len().div_ceil(2));
    let (front, mut back) = (join(builder, front, created)?, join(builder, back, created)?);
    let (long, short) = (length(builder, front), length(builder, back));
    if short < long {
        // A shuffle takes two vectors of one type.
        back = shuffle(builder, back, back, (0..short).chain((short..long).map(|_| ANY_LANE)))?;
        created.extend(back.defining_op(builder.ir()));
    }
    let joined = shuffle(builder, front, back, 0..long + short)?;
    created.extend(joined.defining_op(builder.ir()));
    Ok(joined)
}

fn shuffle(
    builder: &mut Builder,
    first: Value,
    second: Value,
    mask: impl Iterator<Item = i64>,
) -> Result<Value> {
    let mask: Vec<_> = mask.collect();
    Ok(llvm::ShufflevectorOp::builder(first, second, &mask).insert(builder)?.res(builder.ir()))
}

fn length(builder: &Builder, vector: Value) -> i64 {
    vector.ty(builder.ir()).element_count(builder.context()).expect("a vector has a fixed length")
}
