//! Makes the image of the dialects that `odsl-opt` interprets.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use odsl_build::__shipped::Image;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let compiled = env::var("DEP_ODSL_DIALECTS_FEATURES")?;
    let (names, image) = Image::encode(&Vec::from_iter(compiled.split(',')))?;
    let row = |name| format!("({name:?}, |ctx| IMAGE.register(ctx, {name:?})),");
    let out_dir = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out_dir.join("image"), image)?;
    fs::write(
        out_dir.join("names.rs"),
        format!("&[{}]", String::from_iter(names.iter().map(row))),
    )?;
    Ok(())
}
