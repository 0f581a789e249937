//! The prelude and the dialects that ship with odsl, embedded so that an installed compiler can
//! import them.

/// The path and the text of every `.odsl` file, in order of path. Paths are relative, with `/`
/// between their parts.
pub static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
