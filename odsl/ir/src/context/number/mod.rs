//! Integers and floats of every width that MLIR has.

mod arithmetic;
mod big;
mod decimal;
mod float;
mod functions;
pub(crate) mod hex;
mod int;
mod run;

pub use arithmetic::ApFloat;
pub use big::BigInt;
pub use float::FloatKind;
pub(crate) use int::{IntFormat, IntLiteral};
pub(crate) use run::pack_run;

/// Reads up to 16 little-endian bytes.
#[inline]
pub(crate) fn read_u128(bytes: &[u8]) -> u128 {
    bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte))
}
