//! Generates the Rust that is not committed, for the features that ask for it.

use std::env;
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let features = env::var("CARGO_CFG_FEATURE").unwrap_or_default();
    // `odsl-opt` interprets the dialects that these leave out.
    println!("cargo::metadata=features={features}");
    #[cfg(feature = "generator")]
    odsl_build::__shipped::generate(features.split(','))?.write(env::var("OUT_DIR")?)?;
    Ok(())
}
