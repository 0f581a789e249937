//! Generates Rust for the test dialects, and for random ones.

mod random;

use std::path::PathBuf;
use std::{env, fs};

use odsl_build::Compiler;

/// The variable `RANDOM_DIALECTS` asks for more, for a longer search.
const RANDOM_DIALECTS: u64 = 24;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    Compiler::new().path("dialects").deny_warnings(true).build();

    println!("cargo::rerun-if-env-changed=RANDOM_DIALECTS");
    let count = env::var("RANDOM_DIALECTS").map_or(Ok(RANDOM_DIALECTS), |count| count.parse())?;
    let folder = PathBuf::from(env::var("OUT_DIR")?).join("random");
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder)?;
    for seed in 0..count {
        fs::write(folder.join(format!("random{seed}.odsl")), random::dialect(seed))?;
    }
    Compiler::new().path(&folder).check()?.generate()?.write(folder.join("rust"))?;
    Ok(())
}
