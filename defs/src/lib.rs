//! The prelude and the dialects that ship with odsl, embedded so that an installed compiler can
//! import them.

/// The path and the text of every `.odsl` file, in order of path. Paths are relative, with `/`
/// between their parts.
pub static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The dialects and passes whose Rust is not committed. `odsl-dialects` generates it when a cargo
/// feature asks for it. No other module may import one of them.
#[rustfmt::skip]
pub static ON_REQUEST: &[&str] = &[
    "acc", "affine_to_scf", "amdgpu_to_rocdl", "amx", "arm_neon", "arm_sme", "arm_sve", "async",
    "bufferization", "directives", "emitc", "irdl", "llvm", "ml_program", "mpi", "nvgpu", "nvvm", "omp", "pdl",
    "pdl_interp", "ptr", "rocdl", "shape", "shard", "smt", "sparse_tensor", "spirv", "to_llvm",
    "tosa_to_spirv", "transform", "vector", "wasmssa", "x86vector", "xegpu", "xevm",
];
