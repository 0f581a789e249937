//! The two crates in `probes/`: the same ops in odsl and in pliron, for rustc to compile and for a
//! program to build.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::inputs;
use crate::measure::{Side, recreate, run};
use crate::tools::Tools;

pub struct Probe<'a> {
    tools: &'a Tools,
    name: &'static str,
    /// The Rust of a single op.
    one_op: PathBuf,
}

impl<'a> Probe<'a> {
    pub fn odsl(tools: &'a Tools) -> Result<Self> {
        let (definitions, rust) = (tools.work.join("one-op.odsl"), tools.work.join("one-op.rust"));
        recreate(&definitions)?;
        inputs::write_odsl_ops(&definitions, 1)?;
        let one_op = rust.join("mod.rs");
        tools.generate_from(&definitions, rust).run()?;
        Ok(Self { tools, name: "odsl", one_op })
    }

    /// `None` if pliron cannot be downloaded.
    pub fn pliron(tools: &'a Tools) -> Result<Option<Self>> {
        let probe = Self { tools, name: "pliron", one_op: tools.work.join("one-op.rs") };
        if let Err(error) = run(probe.cargo("fetch", &probe.one_op).arg("--locked"), None) {
            eprintln!("note: pliron is not available, so odsl is measured alone: {error}");
            return Ok(None);
        }
        inputs::write_pliron_ops(&probe.one_op, 1)?;
        Ok(Some(probe))
    }

    /// Compiles the Rust in `ops` from scratch, with all that it depends on built before.
    pub fn compile(&self, ops: &Path, profile: &str) -> Result<Side> {
        let build = |ops| {
            let mut cargo = self.cargo("build", ops);
            cargo.args(["--lib", "--profile", profile]);
            cargo
        };
        run(&mut build(&self.one_op), None)?;
        let mut clean = self.cargo("clean", ops);
        clean.args(["--package", &format!("{}-probe", self.name), "--profile", profile]);
        Ok(Side { reset: Some(clean), commands: vec![build(ops)], ..Side::default() })
    }

    /// Builds `count` ops in an optimized program, which erases them whenever there are `longest`.
    pub fn build_ops(&self, count: usize, longest: usize) -> Result<Side> {
        run(self.cargo("build", &self.one_op).arg("--release"), None)?;
        let program = format!("{}-build-ops", self.name);
        let mut command = Command::new(self.target().join("release").join(&program));
        command.args([count, longest].map(|it| it.to_string()));
        Ok(Side::printing(command, self.tools.work.join(program + ".out")))
    }

    /// Writes the crate with `ops` in it to `output`, with its macros expanded.
    pub fn expand(&self, ops: &Path, output: &Path) -> Result<()> {
        run(self.cargo("build", &self.one_op).arg("--lib"), None)?;
        let (deps, prefix) = (self.target().join("debug/deps"), format!("lib{}-", self.name));
        let is_library = |name: &str| name.starts_with(&prefix) && name.ends_with(".rlib");
        let library = (fs::read_dir(&deps)?.flatten())
            .filter(|file| file.file_name().to_str().is_some_and(is_library))
            .max_by_key(|file| file.metadata().and_then(|it| it.modified()).ok())
            .with_context(|| format!("{} lacks {}", deps.display(), self.name))?;
        // Not through cargo, which would build everything anew for the sake of the variable.
        let mut rustc = Command::new("rustc");
        rustc.env("RUSTC_BOOTSTRAP", "1").env("BENCH_OPS", ops).current_dir(self.folder());
        rustc.args(["ops.rs", "--edition=2024", "--crate-type=lib", "-Zunpretty=expanded", "-L"]);
        rustc.arg(deps).arg(format!("--extern={}={}", self.name, library.path().display()));
        run(&mut rustc, Some(output)).map(drop)
    }

    fn cargo(&self, action: &str, ops: &Path) -> Command {
        let mut cargo = Command::new("cargo");
        cargo.arg(action).current_dir(self.folder()).env("CARGO_TARGET_DIR", self.target());
        cargo.env("BENCH_OPS", ops).env("CARGO_INCREMENTAL", "0");
        cargo
    }

    fn folder(&self) -> PathBuf {
        self.tools.root.join("tests/bench/probes").join(self.name)
    }

    fn target(&self) -> PathBuf {
        self.tools.work.join(format!("{}-target", self.name))
    }
}
