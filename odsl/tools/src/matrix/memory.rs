//! Loads and stores of the columns of a matrix.

use std::cmp::Ordering;

use odsl::prelude::*;
use odsl::{Builder, Result, Type, Value};
use odsl_dialects::llvm;

use super::vectors;

/// The width of a pointer in LLVM's default data layout.
const POINTER_BITS: u32 = 64;

/// A matrix in memory, whose column `i` starts `i * stride` elements after `base`.
pub(super) struct Columns {
    base: Value,
    /// An `i64`.
    stride: Value,
    element: Type,
    is_volatile: bool,
}

impl Columns {
    pub(super) fn new(
        builder: &mut Builder,
        base: Value,
        stride: Value,
        element: Type,
        is_volatile: bool,
    ) -> Result<Self> {
        // A stride is unsigned, and a narrow one would overflow when it is multiplied.
        let stride = match stride.ty(builder.ir()).width().cmp(&Type::I64.width()) {
            Ordering::Less => {
                llvm::ZextOp::builder(stride, Type::I64).insert(builder)?.res(builder.ir())
            }
            Ordering::Equal => stride,
            Ordering::Greater => {
                llvm::TruncOp::builder(stride, Type::I64).insert(builder)?.res(builder.ir())
            }
        };
        Ok(Self { base, stride, element, is_volatile })
    }

    pub(super) fn load(&self, builder: &mut Builder, column: i64, ty: Type) -> Result<Value> {
        let load = llvm::LoadOp::builder(self.address(builder, column)?, ty);
        let load = load.alignment(self.alignment()).volatile(self.is_volatile).insert(builder)?;
        Ok(load.res(builder.ir()))
    }

    pub(super) fn store(&self, builder: &mut Builder, column: i64, value: Value) -> Result<()> {
        let store = llvm::StoreOp::builder(value, self.address(builder, column)?);
        store.alignment(self.alignment()).volatile(self.is_volatile).insert(builder).map(drop)
    }

    fn address(&self, builder: &mut Builder, column: i64) -> Result<Value> {
        let offset = match column {
            0 => return Ok(self.base),
            1 => self.stride,
            _ => {
                let column = vectors::constant(builder, column)?;
                llvm::MulOp::builder(column, self.stride).insert(builder)?.res(builder.ir())
            }
        };
        let address = llvm::GetelementptrOp::at_offset(self.base, offset, self.element);
        Ok(address.insert(builder)?.res(builder.ir()))
    }

    /// That of an element. Without it, LLVM would assume the larger one of a whole column.
    fn alignment(&self) -> i64 {
        self.element.width().unwrap_or(POINTER_BITS).div_ceil(8).next_power_of_two().into()
    }
}
