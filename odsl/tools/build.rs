//! Prepares `odsl-opt` to start quickly: makes the image of the dialects that it interprets, and says how to link it.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use odsl_build::__shipped::Image;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    link_at_a_fixed_address()?;
    write_image()
}

/// The tables of the compiled dialects hold about 100,000 pointers, which the loader would otherwise adjust on every run.
fn link_at_a_fixed_address() -> Result<(), env::VarError> {
    let features = env::var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default();
    // A static program is linked with `-static-pie`, which this flag would contradict.
    if env::var("TARGET")?.ends_with("-linux-gnu") && !features.contains("crt-static") {
        println!("cargo::rustc-link-arg-bin=odsl-opt=-no-pie");
    }
    Ok(())
}

fn write_image() -> Result<(), Box<dyn Error>> {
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
