//! Runs the Rust in the documentation.

#[cfg(doctest)]
#[doc = include_str!("../docs/rust-api.md")]
mod rust_api {}

#[cfg(doctest)]
#[doc = include_str!("../docs/bytecode.md")]
mod bytecode {}

#[cfg(doctest)]
#[doc = include_str!("../docs/passes.md")]
mod passes {}

#[cfg(doctest)]
#[doc = include_str!("../docs/instruction-sets.md")]
mod instruction_sets {}
