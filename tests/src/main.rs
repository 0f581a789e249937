//! Compiles the Rust that is generated for the dialects in `dialects/`, and runs it.

mod builders;
mod bytecode;
mod canonical;
mod declared_passes;
mod externs;
mod fuzzed;
mod gfx1011;
mod interpreted;
mod language;
mod lossless;
mod manual;
mod names;
mod patterns;
mod query;
mod random;
mod riscv;
mod saved;
mod shared_parts;
mod shipped;
mod support;
mod typed;

#[deny(warnings)]
mod dialects {
    include!(concat!(env!("OUT_DIR"), "/odsl/mod.rs"));
}
