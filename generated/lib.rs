//! The dialects that ship with odsl. Each has a module, and a cargo feature of the same name.
//!
//! ```
//! let mut ctx = odsl::Context::new();
//! odsl_dialects::register_all(&mut ctx)?;
//! # Ok::<(), odsl::Diagnostic>(())
//! ```
//!
//! Everything in `src/` is the output of `odslc gen defs -o generated/src`.

#![allow(unexpected_cfgs, reason = "under `all`, a new dialect works before it has a feature")]

include!("src/mod.rs");
