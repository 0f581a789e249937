//! The compiler as a step of a cargo build.

use std::error::Error;
use std::path::Path;
use std::{env, process};

use crate::Compiler;

impl Compiler {
    /// Does all that a build script needs: checks the definitions, writes their Rust to the folder
    /// `odsl` under `OUT_DIR`, passes warnings on to cargo, and tells it what to watch.
    ///
    /// ```no_run
    /// // In `main` of build.rs:
    /// odsl_build::Compiler::new().path("dialects").build();
    /// ```
    ///
    /// ```ignore
    /// // In src/lib.rs:
    /// include!(concat!(env!("OUT_DIR"), "/odsl/mod.rs"));
    /// ```
    ///
    /// On an error, this prints it and ends the process with status 1. To handle errors or to
    /// choose the folder, use [`check`](Self::check).
    pub fn build(&self) {
        if let Err(error) = self.try_build() {
            eprintln!("{error}");
            process::exit(1);
        }
    }

    fn try_build(&self) -> Result<(), Box<dyn Error>> {
        let out_dir = env::var_os("OUT_DIR")
            .ok_or("error: `Compiler::build` is for build scripts, but OUT_DIR is not set")?;
        let checked = self.check()?;
        for path in checked.dependencies() {
            println!("cargo::rerun-if-changed={}", path.display());
        }
        for line in checked.warnings().to_string().lines() {
            println!("cargo::warning={line}");
        }
        let written = checked.generate()?.write(Path::new(&out_dir).join("odsl"));
        written.map(drop).map_err(|error| format!("error: {error}").into())
    }
}
