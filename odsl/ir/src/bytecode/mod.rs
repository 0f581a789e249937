//! MLIR's bytecode.
//!
//! A file is a header and sections. Ops refer by position to tables of strings, names, types,
//! attributes and properties. A type or an attribute is stored in a compact form if its dialect
//! has one, and otherwise as text.

mod format;
mod items;
mod properties;
pub(crate) mod read;
mod use_order;
mod write;

/// Whether `bytes` start as MLIR's bytecode does, which no text can.
pub fn is_bytecode(bytes: &[u8]) -> bool {
    bytes.starts_with(format::MAGIC)
}
