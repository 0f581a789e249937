//! The dialects that ship with odsl. Each has a module, and a cargo feature of the same name.
//!
//! ```
//! let mut ctx = odsl::Context::new();
//! odsl_dialects::register_all(&mut ctx)?;
//! # Ok::<(), odsl::Diagnostic>(())
//! ```
//!
//! Everything in `src/` is the output of `odslc gen defs -o generated/src`. The Rust of the larger
//! and rarer dialects is not there, and is generated when a feature asks for it.

#![allow(unexpected_cfgs, reason = "by default, a new dialect works before it has a feature")]

include!("src/mod.rs");

#[cfg(feature = "generator")]
mod on_request {
    include!(concat!(env!("OUT_DIR"), "/mod.rs"));
}
